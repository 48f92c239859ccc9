"""What a generated fortress is called, and why a netrunner would break in. All of it is ours."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_core.dice import Roller

from ..fortresses.layout import File

_NAMES = ("Iron Orchard", "Salt Keep", "Paper Moon", "Black Abbey", "Winter Palace", "Sunken Bank", "Hornet's Nest")
_PATRONS = ("A union organiser", "A director's heir", "A rival firm", "A pirate broadcaster", "A detective", "A fence")
_MOTIVES = {
    "Accounts": "to show the tax office the second set of books",
    "Payroll": "to find an engineer who has been moved to a safe house",
    "Guard rota": "to walk out of the building with something heavy",
    "Prototype": "to reach the patent office first",
    "Board mail": "to force a resignation before Monday's vote",
    "Contracts": "to learn who paid for a fire at the docks",
}
_CATCHES = (
    "The memory will be wiped at midnight.",
    "There is no fee if you are traced.",
    "The sysop is an old friend of yours.",
    "Somebody else has been offered the same job.",
    "The client wants a second file left in its place.",
    "The last netrunner to try is still in hospital.",
)


class Story(NamedTuple):
    name: str
    text: str


def story_of(owner: str, files: Sequence[File], roller: Roller) -> Story:
    """Roll this last, so that it never changes the fortress that a seed gives."""
    name, patron, catch = map(roller.pick, (_NAMES, _PATRONS, _CATCHES))
    prize = roller.pick([each.name for each in files])
    job = f"{patron} wants the file “{prize}”, {_MOTIVES[prize]}. {catch}"
    return Story(f"The {name}", f"The {name} belongs to {owner}. {job} (This story is ours, not the original's.)")
