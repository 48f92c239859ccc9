"""Exact odds and a roller for any game's dice, both drawn from one definition of each die."""

from .numbered import Die
from .odds import Odds
from .rolling import Roller
from .symbols import SymbolDie, symbol_odds

__all__ = ["Die", "Odds", "Roller", "SymbolDie", "symbol_odds"]
