"""The base game's narrative dice."""

from rules_core import Choice, counted
from rules_core.dice import SymbolDie


class Symbol(Choice):
    SUCCESS = "Success", "Successes"
    ADVANTAGE = "Advantage", "Advantage"
    TRIUMPH = "Triumph", "Triumphs"
    FAILURE = "Failure", "Failures"
    THREAT = "Threat", "Threat"
    DESPAIR = "Despair", "Despairs"
    LIGHT = "Light side point", "Light side points"
    DARK = "Dark side point", "Dark side points"

    def times(self, count: int) -> str:
        """A number of these, in words."""
        return counted(count, *self.value)


_S, _A, _F, _T = (Symbol.SUCCESS,), (Symbol.ADVANTAGE,), (Symbol.FAILURE,), (Symbol.THREAT,)
_TRIUMPH, _DESPAIR = (Symbol.TRIUMPH,), (Symbol.DESPAIR,)
_LIGHT, _DARK = (Symbol.LIGHT,), (Symbol.DARK,)


class DieType(Choice):
    """In the order that a pool is written. The Success within a Triumph is not listed again on its face."""

    PROFICIENCY = (
        "Proficiency",
        "yellow",
        "y",
        ((), _S, _S, _S * 2, _S * 2, _A, _S + _A, _S + _A, _S + _A, _A * 2, _A * 2, _TRIUMPH),
    )
    ABILITY = "Ability", "green", "g", ((), _S, _S, _S * 2, _A, _A, _S + _A, _A * 2)
    BOOST = "Boost", "blue", "b", ((), (), _S, _S + _A, _A * 2, _A)
    CHALLENGE = (
        "Challenge",
        "red",
        "r",
        ((), _F, _F, _F * 2, _F * 2, _T, _T, _F + _T, _F + _T, _T * 2, _T * 2, _DESPAIR),
    )
    DIFFICULTY = "Difficulty", "purple", "p", ((), _F, _F * 2, _T, _T, _T, _T * 2, _F + _T)
    SETBACK = "Setback", "black", "k", ((), (), _F, _F, _T, _T)
    FORCE = "Force", "white", "w", (*[_DARK] * 6, _DARK * 2, _LIGHT, _LIGHT, *[_LIGHT * 2] * 3)

    def __init__(self, label: str, colour: str, letter: str, faces: tuple[tuple[Symbol, ...], ...]) -> None:
        self.colour, self.letter, self.die = colour, letter, SymbolDie(label, faces)


# What other dice rollers call each die, beyond its name, its colour and its letter.
OTHER_SPELLINGS = {
    DieType.PROFICIENCY: ("pro",),
    DieType.ABILITY: ("a",),
    DieType.BOOST: ("boo",),
    DieType.CHALLENGE: ("c",),
    DieType.DIFFICULTY: ("d", "diff"),
    DieType.SETBACK: ("s", "sb", "blk"),
    DieType.FORCE: ("f",),
}


class Difficulty(Choice):
    SIMPLE = "Simple", 0
    EASY = "Easy", 1
    AVERAGE = "Average", 2
    HARD = "Hard", 3
    DAUNTING = "Daunting", 4
    FORMIDABLE = "Formidable", 5

    def __init__(self, label: str, dice: int) -> None:
        self.dice = dice


class Damage(Choice):
    """The base game's levels of damage to an item."""

    NONE = "Undamaged"
    MINOR = "Minor damage"
    MODERATE = "Moderate damage"
    MAJOR = "Major damage"


REPAIRS = {Damage.MINOR: Difficulty.EASY, Damage.MODERATE: Difficulty.AVERAGE, Damage.MAJOR: Difficulty.HARD}
