"""A decker's tests during a run, other than attacks, and what they leave behind."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, Sum, Term

from ..data import ATTACKS, MAX_POOL, Harm, IcKind, Option, UtilityKind
from ..rulings import SmokeClouds
from .challenges import past_challenge
from .dice import SuccessTest, pool_term
from .effects import hides, misleads, relocate_roll, sleaze_roll, smoke_penalty, trace_roll
from .execution import Execution, Hindrance, execute, execution_roll, pool_limit, system_target
from .pieces import Cloud, Ic, Loaded, Persona, Piece
from .scene import Run


def companions(run: Run, place: int) -> dict[int, str]:
    """The utilities that could share a Complex Action with this one."""
    return {other: each.name for other, each in enumerate(run.decker.utilities) if other != place}


@dataclass(frozen=True)
class Effort:
    """What a decker puts into one use of a utility."""

    pool: Annotated[int, Field("Pool dice", min=0, max=MAX_POOL)] = 0
    alongside: Annotated[
        tuple[int, ...], Field("Launched in the same action", choices=companions, when=companions, fold="Modifiers")
    ] = ()
    modifier: Annotated[int, Field("Other target modifier", min=-10, max=20, fold="Modifiers")] = 0


def usual_effort(run: Run, place: int) -> Effort:
    """As many pool dice as last time if the decker still can, and the rest of any shared launch under way."""
    utility = run.decker.utilities[place]
    limit = pool_limit(utility.current_rating, utility.utility)
    pool = min(utility.last_pool, run.decker.free_dice, MAX_POOL if limit is None else limit)
    sharing = companions(run, place) if place in run.decker.together else {}
    return Effort(pool, tuple(other for other in sharing if other in run.decker.together))


def hindrance(run: Run, place: int, effort: Effort, target: Piece | None = None) -> Hindrance:
    decker = run.decker
    decker.check_pool(effort.pool, "pool")
    load = decker.workload((place, *effort.alongside)).burden
    return Hindrance(decker.wounds, load.penalty, run.smoke(decker, target), effort.modifier)


def _sleaze_rating(target: Piece) -> int | None:
    if isinstance(target, Persona):
        scanner = target.best(UtilityKind.SCANNER)
        return scanner.rating if scanner else None
    return target.current_rating if target.kind in (IcKind.ACCESS, IcKind.BARRIER) else None


def can_affect(utility: Loaded, target: Piece) -> bool:
    if utility.utility is UtilityKind.SLEAZE:
        return _sleaze_rating(target) is not None
    if utility.utility is UtilityKind.RELOCATE:
        return isinstance(target, Ic) and target.kind is IcKind.TRACE
    return isinstance(target, Persona) or ATTACKS.get(utility.utility) is Harm.MATRIX


def targets(run: Run, place: int) -> list[Piece]:
    """What this utility can be used on from here, gray and black IC first."""
    utility = run.decker.utilities[place]
    found = [piece for piece in run.within(run.decker, utility.reach) if can_affect(utility, piece)]
    return sorted(found, key=lambda piece: 0 if isinstance(piece, Ic) and not piece.kind.white else 1)


def execution_of(run: Run, successes: int) -> Execution:
    return execute(successes, run.node_of(run.decker).colour)


def launch_roll(run: Run, place: int, effort: Effort) -> SuccessTest:
    utility, target = run.decker.utilities[place], system_target(run.node_of(run.decker).rating)
    burdens = hindrance(run, place, effort)
    return execution_roll(utility.current_rating, effort.pool, target, burdens, utility=utility.utility)


def used(run: Run, place: int, effort: Effort) -> Run:
    """After a utility that acts once, or fails: its pool dice are spent until the next action."""
    return _acted(run, run.decker.spending(effort.pool), place, effort)


def _acted(run: Run, decker: Persona, place: int, effort: Effort) -> Run:
    run = run.with_members(decker.with_loaded(place, last_pool=effort.pool)).with_pen()
    return run.update(decker, acted=1, together=(place, *effort.alongside))


def launched(run: Run, place: int, effort: Effort, successes: int, *, keep_running: bool = False) -> Run:
    """A utility that stays on holds its pool dice."""
    execution, utility = execution_of(run, successes), run.decker.utilities[place]
    if utility.utility is UtilityKind.SMOKE:
        return _smoked(run, place, effort, successes)
    if not (execution.runs and (utility.stays_on or keep_running)):
        return used(run, place, effort)
    decker = run.decker.with_loaded(
        place, running=True, net=execution.net, security=execution.colour.security, held=effort.pool
    )
    return _acted(run, decker, place, effort)


def sleaze_attempt(run: Run, place: int, effort: Effort, target: Piece) -> SuccessTest:
    decker, burdens = run.decker, hindrance(run, place, effort, target)
    rating, earlier = decker.utilities[place].current_rating, decker.sleaze_on(target.id).earlier_turns
    return sleaze_roll(rating, effort.pool, _sleaze_rating(target) or 0, run.node_of(decker).rating, earlier, burdens)


def sleazed(run: Run, place: int, effort: Effort, target: Piece, successes: int) -> Run:
    decker, hidden = run.decker, hides(execution_of(run, successes))
    sleaze = replace(decker.sleaze_on(target.id), hidden=hidden, due=False)
    run = used(run, place, effort).update(
        decker, sleazes=(*(it for it in decker.sleazes if it.target != target.id), sleaze)
    )
    return past_challenge(run, decker, target.id) if hidden else run


def relocate_attempt(run: Run, place: int, effort: Effort, trace: Ic) -> tuple[SuccessTest, SuccessTest]:
    """The decker's test, and Trace's."""
    rating = run.decker.utilities[place].current_rating
    mine = relocate_roll(rating, effort.pool, trace.rating, hindrance(run, place, effort, trace))
    return mine, trace_roll(trace.rating, run.decker.masking)


def relocated(run: Run, place: int, effort: Effort, trace: Ic, successes: int, resisted: int) -> Run:
    return used(run, place, effort).update(
        trace, misled=trace.misled or misleads(execution_of(run, successes), resisted)
    )


def squares_aimed(utility: Loaded) -> int:
    """How many squares the decker picks on the map before using this utility."""
    if utility.utility in ATTACKS and utility.area_effect:
        return 1 + utility.area_effect
    travels = utility.range > 0 or Option.MOBILITY in utility.options
    return int(utility.utility is UtilityKind.SMOKE and travels and SmokeClouds.current() is SmokeClouds.NET)


def _smoked(run: Run, place: int, effort: Effort, successes: int) -> Run:
    """The cloud stays in its square, wherever the decker goes."""
    aimed = run.pen.marks and squares_aimed(run.decker.utilities[place])
    square = run.pen.marks[0] if aimed else run.decker.square
    penalty = smoke_penalty(execution_of(run, successes))
    run = used(run, place, effort)
    return replace(run, clouds=(*run.clouds, Cloud(square, penalty))) if penalty else run


def other_roll(run: Run, dice: int, target: int, pool: int) -> SuccessTest:
    """A test that needs no utility, such as a system operation, still suffers from those that are running."""
    decker = run.decker
    decker.check_pool(pool, "pool")
    burdens = Hindrance(decker.wounds, decker.workload().burden.penalty, run.smoke(decker))
    return SuccessTest(
        Sum(
            Term("Base dice", dice, "system-operations"),
            pool_term(pool, dice, "no more than the base dice", "hacking-pool"),
        ),
        Sum(Term("Base target", target, "system-operations"), *burdens.terms),
    )


def tested(run: Run, pool: int) -> Run:
    return run.with_members(run.decker.spending(pool)).update(run.decker, acted=1)
