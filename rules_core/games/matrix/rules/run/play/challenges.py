"""Whom IC can act on during a run, and its challenge."""

from collections.abc import Collection
from dataclasses import replace

from rules_core import Square
from rules_core.dice import Roller

from ....data import UtilityKind
from ...execution import D6, Hindrance, SuccessTest
from ...ic import challenge_result, challenge_roll, notices
from ..state.personas import Persona, Piece
from ..state.pieces import Ic
from ..state.scene import Challenge, Run


def quarry(run: Run, ic: Ic) -> list[Persona]:
    """The personas that this IC can challenge or attack: those in reach, and any that has just stepped past it."""
    near = [piece.id for piece in run.within(ic, ic.reach)]
    near += (each.who for each in run.challenges if each.ic == ic.id and each.place is None)
    return [each for each in run.personas if each.id in near and not each.out and not each.hidden_from(ic.id)]


def passes(
    run: Run, start: Square, goal: Square, cost: int, closed: Collection[Square], other: Piece, limit: int
) -> bool:
    """Whether every shortest way to the goal enters a square within the limit of another piece."""
    walls = run.closed_to(other)
    watched = {near for square in other.squares for near in run.floor.grid.reach(square, limit, walls)}
    return goal in watched or goal not in run.floor.grid.steps(start, cost, watched.union(closed))


def with_challenges(
    run: Run, persona: Persona, goal: Square, cost: int, closed: Collection[Square], place: int | None = None
) -> Run:
    """White IC challenges the persona that passes it, or the Mobile utility at a `place`. Sleaze hides no utility."""
    start = persona.at_utility(place).square
    white = [each for each in run.ic if each.kind.white and each.acts and not each.misled]
    watchers = [each for each in white if place is not None or not persona.hidden_from(each.id)]
    # Only IC that is near enough is looked at closely, so that a large system does not slow each move.
    away = run.floor.grid.steps(start, cost + max((each.reach for each in watchers), default=0))
    near = (each for each in watchers if each.square in away and away[each.square] <= cost + each.reach)
    met = (Challenge(persona.id, it.id, place) for it in near if passes(run, start, goal, cost, closed, it, it.reach))
    return replace(run, challenges=tuple(dict.fromkeys((*run.challenges, *met))))


def waiting_challenges(run: Run, persona: Persona) -> list[tuple[Ic, int | None]]:
    """Each IC that has yet to roll, with the place of the Mobile utility if that is what it challenges."""
    own = [each for each in run.challenges if each.who == persona.id and each.place in (None, *persona.loadout)]
    return [(ic, each.place) for ic in run.ic if ic.acts for each in own if each.ic == ic.id]


def past_challenge(run: Run, challenge: Challenge) -> Run:
    return replace(run, challenges=tuple(each for each in run.challenges if each != challenge))


def ic_hindrance(run: Run, ic: Ic, target: Persona, modifier: int) -> Hindrance:
    return Hindrance(ic.wounds, smoke=run.smoke(ic, target), other=modifier)


def challenge_attempt(run: Run, ic: Ic, target: Persona, place: int | None, modifier: int) -> SuccessTest:
    """A Mobile utility has no Masking of its own, so it borrows its persona's."""
    return challenge_roll(ic.current_rating, target.masking, ic_hindrance(run, ic, target.at_utility(place), modifier))


def challenge_deed(ic: Ic, target: Persona, place: int | None) -> str:
    return f"{ic.name} challenges {target.name}" + ("" if place is None else f"'s {target.loadout[place].name}")


def all_challenged(run: Run, persona: Persona, roller: Roller) -> Run:
    """The page rolls each challenge that still waits, so that a player cannot escape one by ending their action."""
    while waiting := waiting_challenges(run, persona):
        (ic, place), target = waiting[0], next(each for each in run.personas if each.id == persona.id)
        test = challenge_attempt(run, ic, target, place, 0)
        successes = test.read(roller.roll(D6, test.dice)).successes
        run = run.told(f"{challenge_deed(ic, target, place)}: {challenge_result(successes)}.")
        run = challenged(run, ic, target, place, successes)
    return run


def challenged(run: Run, ic: Ic, target: Persona, place: int | None, successes: int) -> Run:
    """A successful roll against Masking wears Cloak and raises the alert. A passing challenge takes no action."""
    run = run.with_members(ic.having_acted()) if run.acting == ic.id else run
    if notices(successes):
        run = run.with_members(target.wearing((UtilityKind.CLOAK,))).told(ic.effect).alarmed()
    return past_challenge(run, Challenge(target.id, ic.id, place))
