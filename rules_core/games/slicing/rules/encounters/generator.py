"""Ready-made opponents, and systems made up at random. All of this is ours."""

from typing import NamedTuple

from rules_core import Choice
from rules_core.dice import Roller

from ...data.dice import Difficulty
from ..slicers import Slicer
from .actions import Command


class Opponent(Choice):
    """From the weakest to the strongest. Each has Intellect, Computers, Boost from gear and Defensive Slicing."""

    CLERK = "Night clerk", 2, 0, 0, 0
    TECHNICIAN = "Ship's technician", 2, 1, 0, 0
    SECURITY_DROID = "Security droid", 3, 1, 0, 1
    SYNDICATE_SLICER = "Syndicate slicer", 3, 2, 1, 1
    IMPERIAL_ANALYST = "Imperial analyst", 4, 3, 0, 2
    MASTER_SLICER = "Master slicer", 5, 4, 1, 2

    def __init__(self, label: str, intellect: int, computers: int, gear: int, ranks: int) -> None:
        self.slicer = Slicer(
            label, intellect, computers, gear, ranks, improved=computers > 3, is_droid=label.endswith("droid")
        )


class Size(Choice):
    """The fewest and the most security programs, and how many things are worth commanding."""

    SMALL = "Small", 0, 1, 2
    MEDIUM = "Medium", 1, 2, 3
    LARGE = "Large", 2, 4, 5

    def __init__(self, label: str, fewest: int, most: int, commands: int) -> None:
        self.programs, self.commands = range(fewest, most + 1), commands


_PLACES = {
    Difficulty.SIMPLE: ("Public timetable kiosk", "Unlocked cargo scanner", "Market notice board"),
    Difficulty.EASY: ("Cantina terminal", "Dockhand's datapad", "Boarding house register"),
    Difficulty.AVERAGE: ("Freighter's computer", "Passenger liner's computer", "Private yacht's computer"),
    Difficulty.HARD: ("Garrison network", "Local HoloNet hub", "Smuggling ring's network", "Patrol cruiser's network"),
    Difficulty.DAUNTING: ("Imperial datavault", "Regional HoloNet hub", "Crime lord's private network"),
    Difficulty.FORMIDABLE: ("Ancient archive", "Flagship's network", "Sector headquarters network"),
}
# Each command, how many steps harder than the system's security it is, and whether it gets information.
_COMMANDS = (
    ("Read the visitor log", -2, True),
    ("Dim the lights", -2, False),
    ("Open a locked door", -1, False),
    ("Copy the recent messages", -1, True),
    ("Loop a camera", -1, False),
    ("Silence an alarm", 0, False),
    ("Forge a record", 0, False),
    ("Copy the owner's private files", 0, True),
    ("Divert a payment", 1, False),
    ("Overload the power supply", 1, False),
)


class System(NamedTuple):
    name: str
    programs: int
    administrator: Slicer
    commands: tuple[Command, ...]


def random_system(rating: Difficulty, size: Size, roller: Roller) -> System:
    """An unsecured system runs no programs. The administrator is a match for the rating, or one step weaker."""
    name, programs = roller.pick(_PLACES[rating]), roller.pick(size.programs)
    administrator = roller.pick(list(Opponent)[max(rating.dice - 1, 0) : rating.dice + 1])
    ladder, picked = list(Difficulty), roller.shuffle(list(_COMMANDS))[: size.commands]
    commands = tuple(
        Command(command, ladder[max(0, min(rating.dice + steps, Difficulty.FORMIDABLE.dice))], for_data)
        for command, steps, for_data in sorted(picked, key=_COMMANDS.index)
    )
    return System(name, programs if rating.dice else 0, administrator.slicer, commands)
