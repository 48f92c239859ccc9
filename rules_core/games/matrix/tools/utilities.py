"""Calculators for what each utility does."""

from typing import Annotated

from rules_core import Facts, Field, Note, Result, Step, Table, Track, calculator, signed
from rules_core.dice import Roller

from ..data import DEFENCES, MAX_RATING, Colour, UtilityKind
from ..rules.deckers import Mpcp
from ..rules.effects import (
    Guard,
    frame_load,
    frame_roll,
    hides,
    misleads,
    relocate_odds,
    relocate_roll,
    sleaze_roll,
    sleaze_uses_target,
    smoke_by_turn,
    smoke_penalty,
    trace_roll,
)
from ..rules.execution import capacity, cover, execute
from . import fills
from .fields import (
    Launch,
    Masking,
    Modifiers,
    NodeColour,
    OwnDice,
    PickedDecker,
    Pool,
    Rating,
    RatingUnlessCarried,
    Successes,
    TraceSuccesses,
    rating_in_deck,
)
from .showing import Reading, Stakes, listed, plural
from .stakes import (
    auto_execute_stakes,
    defence_stakes,
    relocate_forecast,
    relocate_outcome,
    relocate_working,
    sleaze_stakes,
    smoke_stakes,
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
    own: OwnDice = OwnDice(),
    hits: Annotated[int, Field("Hits since launch", min=0, max=MAX_RATING)] = 0,
    roller: Roller | None = None,
) -> Result:
    """The bonus that a defence gives, and how it wears."""
    rating, colour = rating_in_deck(decker, utility) or rating, launch.colour
    test = launch.test(rating, modifiers, utility)
    stakes, roll = defence_stakes(test, colour, utility, rating), own.roll(test, roller)
    if not roll:
        return Result(*stakes.forecast(), bonus=None, rating=rating, chance=stakes.chance)
    fresh = Guard(rating, execute(roll.successes, colour).net)
    now = fresh.worn(hits)
    rows = [(count, fresh.worn(count).rating, signed(fresh.worn(count).bonus)) for count in range(rating + 1)]
    wear = Table(("Hits", "Rating", DEFENCES[utility]), rows, title="Wear", mark=min(hits, rating))
    return Result(
        *defence_stakes(test, colour, utility, now.rating).blocks(roll, wear if fresh.net else None),
        bonus=now.bonus,
        rating=now.rating,
        chance=stakes.chance,
    )


@calculator("Auto Execute", sheets={"Decker": fills.auto_execute})
def auto_execute(
    rating: Rating = 4,
    mpcp: Mpcp = 6,
    launch: Launch = Launch(),
    modifiers: Modifiers = Modifiers(),
    own: OwnDice = OwnDice(),
    others: OtherRatings = (),
    roller: Roller | None = None,
) -> Result:
    """How many rating points of other utilities it controls."""
    test, colour = launch.test(rating, modifiers), launch.colour
    stakes, roll = auto_execute_stakes(test, colour, mpcp), own.roll(test, roller)
    if not roll:
        return Result(*stakes.forecast(), capacity=None, covered=None, chance=stakes.chance)
    points = capacity(execute(roll.successes, colour).net, mpcp)
    covered = [others[place] for place in cover(points, others)]
    which = f", rated {listed(covered)}" if covered else ""
    note = Note(f"It covers {len(covered)} of your {len(others)}{which}.") if others else None
    return Result(
        *stakes.blocks(roll, note),
        capacity=points,
        covered=len(covered),
        chance=stakes.chance,
    )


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
    own: OwnDice = OwnDice(),
    roller: Roller | None = None,
) -> Result:
    """A frame's attributes, and whether its Auto Execute controls everything in it."""
    contents = (armor, cloak, mirrors, *others)

    def read(successes: int) -> Reading:
        load = frame_load(successes, mpcp, contents)
        steps = (
            Step("Successes", successes, rule="frames"),
            Step("MPCP", f"× {mpcp}", rule="auto-execute"),
            Step("Rating points controlled", load.capacity, total=True),
            Step("In the frame", load.points, "All controlled" if load.fits else "Not all controlled", rule="frames"),
        )
        return Reading(plural(load.capacity, "rating point"), load.fits, steps)

    test = frame_roll(rating, pool, modifiers.hindrance)
    stakes, roll = Stakes("Execution Test", test, "to control it all", read), own.roll(test, roller)
    load = frame_load(roll.successes, mpcp, contents) if roll else None
    return Result(
        *stakes.blocks(roll),
        Facts({"Bod": armor, "Masking": cloak, "Evasion": mirrors}, title="The frame"),
        capacity=load and load.capacity,
        fits=load and load.fits,
        chance=stakes.chance,
    )


@calculator("Relocate", sheets={"Decker": fills.relocate})
def relocate(
    rating: Rating = 4,
    pool: Pool = 0,
    trace_rating: Annotated[int, Field("Trace's rating", min=1, max=MAX_RATING)] = 4,
    masking: Masking = 4,
    colour: NodeColour = Colour.BLUE,
    modifiers: Modifiers = Modifiers(),
    successes: Successes = None,
    resisted: TraceSuccesses = None,
    roller: Roller | None = None,
) -> Result:
    """Whether Trace IC follows a false trail."""
    mine, trace = relocate_roll(rating, pool, trace_rating, modifiers.hindrance), trace_roll(trace_rating, masking)
    roll, answer = mine.roll_if_asked(roller, successes), trace.roll_if_asked(roller, resisted, "resisted")
    chance = relocate_odds(mine.odds(), trace.odds(), colour)[True]
    if not (roll and answer):
        waiting = Note("These odds count the successes typed so far.") if roll or answer else None
        return Result(*relocate_forecast(mine, trace, colour, roll, answer), waiting, misled=None, chance=chance)
    misled = misleads(execute(roll.successes, colour), answer.successes)
    return Result(*relocate_outcome(colour, roll, answer), *relocate_working(mine, trace), misled=misled, chance=chance)


@calculator("Sleaze", sheets={"Decker": fills.rating_of(UtilityKind.SLEAZE)})
def sleaze(
    rating: Rating = 4,
    pool: Pool = 0,
    target_rating: Annotated[int, Field("Target's rating", min=1, max=MAX_RATING, when=sleaze_uses_target)] = 4,
    earlier_turns: Annotated[int, Field("Earlier turns beside it", min=0, max=20)] = 0,
    colour: NodeColour = Colour.BLUE,
    system_rating: Annotated[
        int, Field("System Rating", min=1, max=MAX_RATING, when=lambda: not sleaze_uses_target())
    ] = 4,
    modifiers: Modifiers = Modifiers(),
    own: OwnDice = OwnDice(),
    roller: Roller | None = None,
) -> Result:
    """Whether Access, Barrier or a Scanner loses sight of you."""
    test = sleaze_roll(rating, pool, target_rating, system_rating, earlier_turns, modifiers.hindrance)
    stakes, roll = sleaze_stakes(test, colour), own.roll(test, roller)
    hidden = hides(execute(roll.successes, colour)) if roll else None
    return Result(*stakes.blocks(roll), hidden=hidden, target=test.target, chance=stakes.chance)


@calculator("Smoke", sheets={"Decker": fills.rating_of(UtilityKind.SMOKE)})
def smoke(
    rating: Rating = 4,
    launch: Launch = Launch(),
    modifiers: Modifiers = Modifiers(),
    own: OwnDice = OwnDice(),
    roller: Roller | None = None,
) -> Result:
    """How thick a cloud is, turn by turn."""
    test, colour = launch.test(rating, modifiers), launch.colour
    stakes, roll = smoke_stakes(test, colour), own.roll(test, roller)
    penalty = smoke_penalty(execute(roll.successes, colour)) if roll else None
    thinning = (
        Track(map(signed, smoke_by_turn(penalty)), title="This turn and those after", mark=0) if penalty else None
    )
    return Result(*stakes.blocks(roll, thinning), penalty=penalty, chance=stakes.chance)
