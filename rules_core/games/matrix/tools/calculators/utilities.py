"""Calculators for what each utility does."""

from typing import Annotated

from rules_core import Check, Facts, Field, Note, Table, Track, calculator, listed, signed

from ...data import DEFENCES, MAX_RATING, Colour, UtilityKind
from ...rules.deckers import Mpcp
from ...rules.execution import Pool, capacity, cover, execute
from ...rules.utilities import effects
from ...rules.utilities.effects import FrameLoad, Guard
from ...rulings import FrameSecurity, SleazeTarget
from ..checks import stakes
from ..inputs import fills
from ..inputs.fields import (
    Launch,
    Masking,
    Modifiers,
    NodeColour,
    PickedDecker,
    Rating,
    RatingUnlessCarried,
    rating_in_deck,
)

OtherRatings = Annotated[
    tuple[int, ...], Field("Ratings of other utilities", min=1, max=MAX_RATING, count=(0, 20), help="Such as 4 5.")
]


@calculator("Armor, Cloak, Mirrors and Shield")
def defence(
    decker: PickedDecker = None,
    utility: Annotated[UtilityKind, Field("Defence", choices=tuple(DEFENCES))] = UtilityKind.ARMOR,
    rating: RatingUnlessCarried = 4,
    launch: Launch = Launch(),
    modifiers: Modifiers = Modifiers(),
    hits: Annotated[int, Field("Hits since launch", min=0, max=MAX_RATING)] = 0,
) -> Check:
    """The bonus that a defence gives, and how it wears."""
    rating, colour = rating_in_deck(decker, utility) or rating, launch.colour

    def guard(successes: int, hits: int) -> Guard:
        return Guard(rating, execute(successes, colour).net).worn(hits)

    def wear(successes: int) -> Table | None:
        rows = [(count, (left := guard(successes, count)).rating, signed(left.bonus)) for count in range(rating + 1)]
        table = Table(("Hits", "Rating", DEFENCES[utility]), rows, title="Wear", mark=min(hits, rating))
        return table if guard(successes, 0).net else None

    now = Guard(rating).worn(hits).rating
    check = stakes.defence(launch.test(rating, modifiers, utility), colour, utility, now)
    return check.adding(wear, bonus=lambda successes: guard(successes, hits).bonus, rating=now)


@calculator("Auto Execute", sheets={"Decker": fills.auto_execute})
def auto_execute(
    rating: Rating = 4,
    mpcp: Mpcp = 6,
    launch: Launch = Launch(),
    modifiers: Modifiers = Modifiers(),
    others: OtherRatings = (),
) -> Check:
    """How many rating points of other utilities it controls."""

    def points(successes: int) -> int:
        return capacity(execute(successes, launch.colour).net, mpcp)

    def covered(successes: int) -> int:
        return cover(points(successes), sorted(others))

    def note(successes: int) -> Note | None:
        count = covered(successes)
        which = f", rated {listed(sorted(others)[:count])}" if count else ""
        return Note(f"It covers {count} of your {len(others)}{which}.") if others else None

    check = stakes.auto_execute(launch.test(rating, modifiers), launch.colour, mpcp)
    return check.adding(note, capacity=points, covered=covered)


@calculator("Frame", sheets={"Decker": fills.auto_execute})
def frame(
    rating: Annotated[int, Field("Auto Execute", min=1, max=MAX_RATING)] = 4,
    mpcp: Mpcp = 6,
    armor: Annotated[int, Field("Armor", min=0, max=MAX_RATING)] = 0,
    cloak: Annotated[int, Field("Cloak", min=0, max=MAX_RATING)] = 0,
    mirrors: Annotated[int, Field("Mirrors", min=0, max=MAX_RATING)] = 0,
    others: OtherRatings = (),
    pool: Pool = 0,
    modifiers: Modifiers = Modifiers(),
    colour: Annotated[Colour, Field("Node colour", when=FrameSecurity.SUBTRACTED.holds)] = Colour.BLUE,
) -> Check:
    """A frame's attributes, and whether its Auto Execute controls everything in it."""
    contents = (armor, cloak, mirrors, *others)

    def load(successes: int) -> FrameLoad:
        return effects.frame_load(execute(successes, colour), mpcp, contents)

    return stakes.frame(effects.frame_roll(rating, pool, modifiers.hindrance), colour, mpcp, contents).adding(
        Facts({"Bod": armor, "Masking": cloak, "Evasion": mirrors}, title="The frame"),
        capacity=lambda successes: load(successes).capacity,
        fits=lambda successes: load(successes).fits,
    )


@calculator("Relocate", sheets={"Decker": fills.relocate})
def relocate(
    rating: Rating = 4,
    pool: Pool = 0,
    trace_rating: Annotated[int, Field("Trace's rating", min=1, max=MAX_RATING)] = 4,
    masking: Masking = 4,
    colour: NodeColour = Colour.BLUE,
    modifiers: Modifiers = Modifiers(),
) -> Check:
    """Whether Trace IC follows a false trail."""
    check = stakes.relocate(*effects.relocate_rolls(rating, pool, trace_rating, masking, modifiers.hindrance), colour)
    return check.adding(misled=lambda successes, resisted: effects.misleads(execute(successes, colour), resisted))


@calculator("Sleaze", sheets={"Decker": fills.sleaze})
def sleaze(
    rating: Rating = 4,
    pool: Pool = 0,
    barrier: Annotated[bool, Field("The target is a Barrier", when=SleazeTarget.BARRIER_ONLY.holds)] = True,
    target_rating: Annotated[int, Field("Target's rating", min=1, max=MAX_RATING, when=effects.sleaze_uses_target)] = 4,
    earlier_turns: Annotated[int, Field("Turns since your first Sleaze", min=0, max=20)] = 0,
    colour: NodeColour = Colour.BLUE,
    system_rating: Annotated[
        int, Field("System Rating", min=1, max=MAX_RATING, when=lambda barrier: not effects.sleaze_uses_target(barrier))
    ] = 4,
    modifiers: Modifiers = Modifiers(),
) -> Check:
    """Whether Access, Barrier or a Scanner loses sight of you."""
    target = effects.sleaze_target(target_rating, system_rating, barrier=barrier)
    test = effects.sleaze_roll(rating, pool, target, earlier_turns, modifiers.hindrance)
    check = stakes.sleaze(test, colour)
    return check.adding(hidden=lambda hits: effects.hides(execute(hits, colour)), target=test.target)


@calculator("Smoke", sheets={"Decker": fills.smoke})
def smoke(rating: Rating = 4, launch: Launch = Launch(), modifiers: Modifiers = Modifiers()) -> Check:
    """How thick a cloud is, turn by turn."""

    def penalty(successes: int) -> int:
        return effects.smoke_penalty(execute(successes, launch.colour))

    def thinning(successes: int) -> Track | None:
        turns = [effects.thinned(penalty(successes), passed) for passed in range(penalty(successes) + 1)]
        return Track(map(signed, turns), title="This turn and those after", mark=0) if turns[0] else None

    return stakes.smoke(launch.test(rating, modifiers), launch.colour).adding(thinning, penalty=penalty)
