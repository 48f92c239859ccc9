"""Exact odds and a roller for any game's dice, both drawn from one definition of each die."""

from .decks import Deck
from .expressions import Expression, highest, lowest
from .faces import Faces
from .notation import parse
from .numbered import Die
from .odds import Odds
from .rolling import Roller
from .symbols import SymbolDie, symbol_odds

__all__ = [
    "Deck",
    "Die",
    "Expression",
    "Faces",
    "Odds",
    "Roller",
    "SymbolDie",
    "highest",
    "lowest",
    "parse",
    "symbol_odds",
]
