"""Everything an author needs to write a rule. Dice are in `rules_core.dice`; all other modules are private."""

from .api.bands import Bands
from .api.blocks import (
    Bars,
    Board,
    Button,
    Buttons,
    Cell,
    Dice,
    Face,
    Facts,
    Form,
    Headline,
    Icon,
    Note,
    Panel,
    Step,
    Steps,
    Table,
    Tone,
    Track,
)
from .api.books import Book
from .api.choices import Choice, Ruling
from .api.errors import RuleError
from .api.fields import Field
from .api.results import Block, Outcome, Result
from .api.spreadsheets import read_csv
from .api.tools import action, calculator, sheet, table, tracker
from .api.words import percent, signed

__all__ = [
    "Bands",
    "Bars",
    "Block",
    "Board",
    "Book",
    "Button",
    "Buttons",
    "Cell",
    "Choice",
    "Dice",
    "Face",
    "Facts",
    "Field",
    "Form",
    "Headline",
    "Icon",
    "Note",
    "Outcome",
    "Panel",
    "Result",
    "RuleError",
    "Ruling",
    "Step",
    "Steps",
    "Table",
    "Tone",
    "Track",
    "action",
    "calculator",
    "percent",
    "read_csv",
    "sheet",
    "signed",
    "table",
    "tracker",
]
