"""Who owns a generated system, what they call it, and why a decker would break in. All of it is ours."""

from typing import NamedTuple

from rules_core.dice import Roller

from ..state.scene import Run

_OWNERS = (
    "Kestrel Freight, a haulier that never loses a crate by accident",
    "Ambergate Clinics, which repossesses its implants",
    "Northlight Soy, which feeds half the city",
    "Tallow and Finch, a law firm with one client",
    "Redwater Security, which is paid by the arrest",
    "Pinnacle Housing, landlord to nine thousand people",
    "Oriel Trideo, whose news is made to order",
    "Greyling Biotech, twice fined and twice renamed",
)
_NAMES = ("Glasshouse", "Counting Room", "Lighthouse", "Beehive", "Cold Store", "Sundial", "Dry Dock", "Bell Tower")
_PATRONS = ("A rival firm", "A reporter", "A sacked manager", "A nervous fixer", "An insurer", "A gang boss")
# By the file that is wanted. One that is not here is worth nothing.
_MOTIVES = {
    "Payroll": "to prove that somebody is drawing a dead worker's pay",
    "Guard roster": "to get a team through the fence next week",
    "Door codes": "to reach a prisoner before the codes are changed",
    "Shipping list": "to be waiting on the road when a certain truck goes by",
    "Board minutes": "to buy shares before the news is out",
    "Lab notes": "to stop a product that goes on sale in ten days",
}
_CATCHES = (
    "It must be done by dawn.",
    "The fee is halved if an alert is raised.",
    "Another decker took the job first, and has not been heard from.",
    "The original must be erased afterwards.",
    "The client has asked you not to read it.",
    "Half of the fee has been paid, and you have already spent it.",
)


class Story(NamedTuple):
    name: str
    text: str


def story_of(run: Run, seed: int) -> Story:
    """It has dice of its own, so that it never changes the map that a seed gives."""
    roller = Roller(seed)
    owner, name, patron, catch = map(roller.pick, (_OWNERS, _NAMES, _PATRONS, _CATCHES))
    # The first datastore lies behind the CPU, so the job takes the decker right through the system.
    prize = next(file.name for node in run.nodes for file in node.files if file.name in _MOTIVES)
    job = f"{patron} wants the file “{prize}”, {_MOTIVES[prize]}. {catch}"
    return Story(f"The {name}", f"The {name} belongs to {owner}. {job} (This story is ours, not the original's.)")
