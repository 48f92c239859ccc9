"""Rolls the dice that a page's text names, such as 8d6 or 1d6+1."""

from ..api.blocks import Dice, Face, Headline
from ..api.errors import RuleError, quoted
from ..api.results import Block
from ..api.words import DICE, MINUS, percent, shown
from ..dice import Die, Roller


def roll_notation(notation: str, seed: int) -> list[Block]:
    match = DICE.fullmatch(notation.strip().lower())
    if not match:
        raise RuleError(f"{quoted(notation)} is not a roll. Write up to 99 dice, such as 3d6 or 1d10+2.")
    count, die, bonus = int(match["count"]), Die(int(match["sides"])), int((match["bonus"] or "0").replace(MINUS, "-"))
    faces = Roller(seed).roll(die, count)
    total = sum(faces) + bonus
    detail = match[0]
    if count * die.sides <= 200:
        detail += f": {percent(die.total(count).at_least(sum(faces)))} of rolls reach {shown(total)}"
    return [Headline(total, detail), Dice(Face(die.sides, face) for face in faces)]
