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


# The letter for each symbol on a die's face, below. A blank face is a dash.
_MARKS = dict(zip("SA!FT?LD", Symbol, strict=True))


class DieType(Choice):
    """In the order that a pool is written. The Success within a Triumph is not listed again on its face.

    After its colour, letter and faces comes whatever else other dice rollers call it.
    """

    PROFICIENCY = "Proficiency", "yellow", "y", "- S S SS SS A SA SA SA AA AA !", "pro"
    ABILITY = "Ability", "green", "g", "- S S SS A A SA AA", "a"
    BOOST = "Boost", "blue", "b", "- - S SA AA A", "boo"
    CHALLENGE = "Challenge", "red", "r", "- F F FF FF T T FT FT TT TT ?", "c"
    DIFFICULTY = "Difficulty", "purple", "p", "- F FF T T T TT FT", "d", "diff"
    SETBACK = "Setback", "black", "k", "- - F F T T", "s", "sb", "blk"
    FORCE = "Force", "white", "w", "D D D D D D DD L L LL LL LL", "f"

    def __init__(self, label: str, colour: str, letter: str, faces: str, *aliases: str) -> None:
        self.colour, self.letter, self.spellings = colour, letter, (letter, colour, label.lower(), *aliases)
        self.die = SymbolDie(label, [tuple(_MARKS[mark] for mark in face.strip("-")) for face in faces.split()])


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
