"""A decker's tests during a run, other than attacks, and what they leave behind."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, RuleError

from ..data import ATTACKS, MAX_POOL, Harm, IcKind, Option, UtilityKind
from ..rulings import SmokeClouds
from .dice import SuccessTest, Term, pool_term, terms
from .effects import hides, misleads, relocate_roll, sleaze_roll, smoke_penalty, trace_roll
from .execution import Execution, Hindrance, execute, execution_roll, pool_limit, system_target
from .pieces import Cloud, Ic, Loaded, Persona, Piece, Sleaze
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
    sharing = companions(run, place) if place in run.together else {}
    return Effort(pool, tuple(other for other in sharing if other in run.together))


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
    decker = run.decker.spending(effort.pool)
    decker = decker.with_loaded(place, replace(decker.utilities[place], last_pool=effort.pool))
    return replace(run.with_pieces(decker).with_pen(), acted=True, together=(place, *effort.alongside))


def launched(run: Run, place: int, effort: Effort, successes: int, *, keep_running: bool = False) -> Run:
    """A utility that stays on holds its pool dice."""
    execution, utility = execution_of(run, successes), run.decker.utilities[place]
    if utility.utility is UtilityKind.SMOKE:
        return _smoked(run, place, effort, successes)
    if not (execution.runs and (utility.stays_on or keep_running)):
        return used(run, place, effort)
    running = replace(utility, running=True, net=execution.net, held=effort.pool, last_pool=effort.pool)
    return replace(
        run.with_pieces(run.decker.with_loaded(place, running)), acted=True, together=(place, *effort.alongside)
    )


def switched_off(run: Run, key: int, place: int) -> Run:
    """A Free Action. The dice that the utility held are free at once."""
    persona = run.persona(key)
    return run.with_pieces(persona.with_loaded(place, persona.utilities[place].switched_off()))


def sleaze_attempt(run: Run, place: int, effort: Effort, key: int) -> SuccessTest:
    decker, target = run.decker, run.piece(key)
    if (target_rating := _sleaze_rating(target)) is None:
        raise RuleError("Sleaze works only on Access, Barrier or a Scanner.", "target")
    earlier = decker.sleaze_on(key) or Sleaze(key)
    return sleaze_roll(
        decker.utilities[place].current_rating,
        effort.pool,
        target_rating,
        run.node_of(decker).rating,
        earlier.earlier_turns,
        hindrance(run, place, effort, target),
    )


def sleazed(run: Run, place: int, effort: Effort, key: int, successes: int) -> Run:
    run = used(run, place, effort)
    decker, hidden = run.decker, hides(execution_of(run, successes))
    sleaze = replace(decker.sleaze_on(key) or Sleaze(key), hidden=hidden, due=False)
    sleazes = (*(each for each in decker.sleazes if each.target != key), sleaze)
    challengers = tuple(each for each in run.challengers if not (hidden and each == key))
    return replace(run.with_pieces(replace(decker, sleazes=sleazes)), challengers=challengers)


def relocate_attempt(run: Run, place: int, effort: Effort, key: int) -> tuple[SuccessTest, SuccessTest]:
    """The decker's test, and Trace's."""
    decker, trace = run.decker, run.countermeasure(key)
    rating = decker.utilities[place].current_rating
    mine = relocate_roll(rating, effort.pool, trace.rating, hindrance(run, place, effort, trace))
    return mine, trace_roll(trace.rating, decker.masking)


def relocated(run: Run, place: int, effort: Effort, key: int, successes: int, resisted: int) -> Run:
    trace = run.countermeasure(key)
    misled = trace.misled or misleads(execution_of(run, successes), resisted)
    return used(run, place, effort).with_pieces(replace(trace, misled=misled))


def squares_aimed(utility: Loaded) -> int:
    """How many squares the decker picks on the map before using this utility."""
    if utility.utility in ATTACKS and utility.area_effect:
        return 1 + utility.area_effect
    travels = utility.range > 0 or Option.MOBILITY in utility.options
    return int(utility.utility is UtilityKind.SMOKE and travels and SmokeClouds.current() is SmokeClouds.NET)


def _smoked(run: Run, place: int, effort: Effort, successes: int) -> Run:
    """The cloud stays in its square, wherever the decker goes."""
    aimed = run.marks and squares_aimed(run.decker.utilities[place])
    square = run.marks[0] if aimed else run.decker.square
    penalty = smoke_penalty(execution_of(run, successes))
    run = used(run, place, effort)
    return replace(run, clouds=(*run.clouds, Cloud(square, penalty))) if penalty else run


def other_roll(run: Run, dice: int, target: int, pool: int) -> SuccessTest:
    """A test that needs no utility, such as a system operation, still suffers from those that are running."""
    decker = run.decker
    decker.check_pool(pool, "pool")
    burdens = Hindrance(decker.wounds, decker.workload().burden.penalty, run.smoke(decker))
    return SuccessTest(
        terms(
            Term("Base dice", dice, "system-operations"),
            pool_term(pool, dice, "no more than the base dice", "hacking-pool"),
        ),
        terms(Term("Base target", target, "system-operations"), *burdens.terms),
    )


def tested(run: Run, pool: int) -> Run:
    return replace(run.with_pieces(run.decker.spending(pool)), acted=True)
