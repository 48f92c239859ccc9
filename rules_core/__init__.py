"""Everything an author needs to write a rule. Dice are in `rules_core.dice`; all other modules are private."""

from .api.blocks.kinds import (
    Bars,
    Board,
    Button,
    Buttons,
    Cell,
    Clock,
    Dice,
    Face,
    Facts,
    Form,
    Headline,
    Icon,
    Lineup,
    Note,
    Panel,
    Spotlight,
    Step,
    Steps,
    Table,
    Token,
    Tone,
    Track,
)
from .api.blocks.rich_text import Text
from .api.books import Book
from .api.choices import AS_WRITTEN, Choice, Ruling
from .api.data.bands import Bands
from .api.data.collections import read_collection
from .api.data.spreadsheets import read_csv
from .api.entries import Entry
from .api.errors import RuleError
from .api.forms.fields import Field
from .api.forms.from_sheet import from_sheet
from .api.results import Block, Outcome, Result
from .api.tools import action, calculator, sheet, table, tracker
from .api.words import capitalised, counted, listed, percent, percents, sentences, shown, signed
from .play.checks import Check, Verdict
from .play.controls import end_turn, interrupt, lineup, next_round, removal, turn_order
from .play.grid import Grid, Pen, Square
from .play.nested_records import swapped
from .play.pending import Pending
from .play.rolls import Roll, Rolled
from .play.roster import Member, unused_name
from .play.seats import Known, Seat
from .play.secrecy import VISIBLE, outline
from .play.sums import Sum, Term
from .play.timers import Timer
from .play.turns import Actor, Scene
from .rules_files import read_declared

__all__ = [
    "AS_WRITTEN",
    "VISIBLE",
    "Actor",
    "Bands",
    "Bars",
    "Block",
    "Board",
    "Book",
    "Button",
    "Buttons",
    "Cell",
    "Check",
    "Choice",
    "Clock",
    "Dice",
    "Entry",
    "Face",
    "Facts",
    "Field",
    "Form",
    "Grid",
    "Headline",
    "Icon",
    "Known",
    "Lineup",
    "Member",
    "Note",
    "Outcome",
    "Panel",
    "Pen",
    "Pending",
    "Result",
    "Roll",
    "Rolled",
    "RuleError",
    "Ruling",
    "Scene",
    "Seat",
    "Spotlight",
    "Square",
    "Step",
    "Steps",
    "Sum",
    "Table",
    "Term",
    "Text",
    "Timer",
    "Token",
    "Tone",
    "Track",
    "Verdict",
    "action",
    "calculator",
    "capitalised",
    "counted",
    "end_turn",
    "from_sheet",
    "interrupt",
    "lineup",
    "listed",
    "next_round",
    "outline",
    "percent",
    "percents",
    "read_collection",
    "read_csv",
    "read_declared",
    "removal",
    "sentences",
    "sheet",
    "shown",
    "signed",
    "swapped",
    "table",
    "tracker",
    "turn_order",
    "unused_name",
]
