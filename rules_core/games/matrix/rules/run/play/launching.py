"""A decker's tests during a run, other than attacks, and what they leave behind, such as a cloud or a frame."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, RuleError

from ....data import ATTACKS, MAX_POOL, SABOTEURS, Harm, IcKind, UtilityKind
from ....rulings import SmokeClouds
from ...execution import (
    MODIFIERS,
    Execution,
    Hindrance,
    Modifier,
    Pool,
    SuccessTest,
    execute,
    execution_roll,
    pool_limit,
    system_target,
)
from ...utilities.effects import frame_load, hides, misleads, relocate_rolls, sleaze_roll, sleaze_target, smoke_penalty
from ..state.personas import Persona, Piece, frame_name
from ..state.pieces import Cloud, Ic
from ..state.scene import Challenge, Run
from ..state.utilities import Loaded, loaded
from .challenges import past_challenge
from .operations import decrypted, searched


def companions(run: Run, place: int) -> dict[int, str]:
    """The utilities that could share a Complex Action with this one."""
    decker = run.decker
    ready = (it for it in decker.usable if decker.loadout[it].current_rating and not decker.loadout[it].active)
    return {} if decker.acted else {other: decker.loadout[other].name for other in ready if other != place}


@dataclass(frozen=True)
class Effort:
    """What a decker puts into one use of a utility."""

    pool: Pool = 0
    alongside: Annotated[
        tuple[int, ...], Field("Launched in the same action", choices=companions, when=companions, fold=MODIFIERS)
    ] = ()
    modifier: Modifier = 0


def usual_pool(run: Run, place: int) -> int:
    """As many pool dice as last time if the decker still can."""
    utility = run.decker.loadout[place]
    limit = pool_limit(utility.current_rating, utility.utility)
    return min(utility.last_pool, run.decker.free_dice, MAX_POOL if limit is None else limit)


def may_launch(decker: Persona, place: int) -> bool:
    """Once the Complex Action is used, only the rest of a shared launch can follow."""
    return not decker.acted or place in decker.owed


def launch_group(decker: Persona, place: int, alongside: tuple[int, ...] = ()) -> tuple[int, ...]:
    return decker.together if decker.acted and place in decker.owed else (place, *alongside)


def hindrance(run: Run, place: int, effort: Effort, target: Piece | None = None) -> Hindrance:
    decker = run.decker
    decker.check_pool(effort.pool, "pool")
    load = decker.workload(launch_group(decker, place, effort.alongside)).burden
    return Hindrance(decker.wounds, load.penalty, run.smoke(decker.at_utility(place), target), effort.modifier)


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
    if utility.utility in SABOTEURS:
        return True
    return (isinstance(target, Persona) and not target.owner) or ATTACKS.get(utility.utility) is Harm.MATRIX


def targets(run: Run, place: int) -> list[Piece]:
    """What this utility can be used on from here, gray and black IC first."""
    utility = run.decker.loadout[place]
    found = [piece for piece in run.within(run.decker.at_utility(place), utility.reach) if can_affect(utility, piece)]
    return sorted(found, key=lambda piece: 0 if isinstance(piece, Ic) and not piece.kind.white else 1)


def execution_of(run: Run, successes: int) -> Execution:
    return execute(successes, run.here.colour)


def launch_roll(run: Run, place: int, effort: Effort) -> SuccessTest:
    utility, target = run.decker.loadout[place], system_target(run.here.rating)
    burdens = hindrance(run, place, effort)
    return execution_roll(utility.current_rating, effort.pool, target, burdens, utility=utility.utility)


def used(run: Run, place: int, effort: Effort) -> Run:
    """After a utility that acts once, or fails: its pool dice are spent until the next action."""
    return _acted(run, run.decker.spending(effort.pool), place, effort)


def _acted(run: Run, decker: Persona, place: int, effort: Effort) -> Run:
    """A Mobile utility is back with its persona once it has taken effect."""
    if decker.acted and place in decker.owed:
        decker = replace(decker, owed=tuple(other for other in decker.owed if other != place))
    else:
        decker = replace(decker.having_acted(), together=(place, *effort.alongside), owed=effort.alongside)
    utility = decker.loadout[place].fired()
    decker = decker.with_loaded(place, last_pool=effort.pool, wear=utility.wear)
    scouts = tuple(replace(it, square=decker.square) if it.place == place else it for it in decker.scouts)
    run = run.with_members(replace(decker, scouts=scouts)).with_pen()
    return run if utility.current_rating else run.told(f"{utility.name} is spent.")


def running(run: Run, place: int, effort: Effort, net: int) -> Run:
    """A utility that stays on holds its pool dice."""
    security = run.here.colour.security
    decker = run.decker.with_loaded(place, running=True, net=net, security=security, held=effort.pool)
    return _acted(run, decker, place, effort)


def with_own_effect(run: Run, utility: Loaded, works: bool) -> Run:
    return run.told(utility.own_effect) if works else run


def launched(run: Run, place: int, effort: Effort, successes: int, *, keep_running: bool = False) -> Run:
    execution, utility = execution_of(run, successes), run.decker.loadout[place]
    run = with_own_effect(run, utility, execution.runs)
    if utility.utility is UtilityKind.SMOKE:
        return _smoked(run, place, effort, successes)
    if execution.net and utility.utility is UtilityKind.BROWSE:
        run = searched(run)
    if execution.net and utility.utility is UtilityKind.DECRYPT:
        run = decrypted(run, run.within(run.decker.at_utility(place), utility.reach))
    if execution.runs and utility.utility is UtilityKind.SCANNER:
        unseen = (each for each in run.personas if each.hidden_from(run.decker.id) and not each.out)
        run = run.told(*(f"Sleaze hides {each.name} from it." for each in unseen))
    stays = execution.runs and (utility.stays_on or keep_running)
    return running(run, place, effort, execution.net) if stays else used(run, place, effort)


def switched_off(run: Run, persona: Persona, place: int) -> Run:
    """A Free Action. The dice that the utility held are free at once."""
    return run.with_members(persona.with_utility(place, persona.loadout[place].switched_off().fired()))


def sleaze_attempt(run: Run, place: int, effort: Effort, target: Piece) -> SuccessTest:
    decker, burdens = run.decker, hindrance(run, place, effort, target)
    rating, earlier = decker.loadout[place].current_rating, decker.sleaze_on(target.id).earlier_turns
    barrier = isinstance(target, Ic) and target.kind is IcKind.BARRIER
    base = sleaze_target(_sleaze_rating(target) or 0, run.node_of(decker).rating, barrier=barrier)
    return sleaze_roll(rating, effort.pool, base, earlier, burdens)


def sleazed(run: Run, place: int, effort: Effort, target: Piece, successes: int) -> Run:
    decker, hidden = run.decker, hides(execution_of(run, successes))
    sleaze = replace(decker.sleaze_on(target.id), hidden=hidden, due=False)
    sleazes = (*(it for it in decker.sleazes if it.target != target.id), sleaze)
    run = used(with_own_effect(run, decker.loadout[place], hidden), place, effort).update(decker, sleazes=sleazes)
    return past_challenge(run, Challenge(decker.id, target.id)) if hidden else run


def relocate_attempt(run: Run, place: int, effort: Effort, trace: Ic) -> tuple[SuccessTest, SuccessTest]:
    """The decker's test, and Trace's."""
    rating, burdens = run.decker.loadout[place].current_rating, hindrance(run, place, effort, trace)
    return relocate_rolls(rating, effort.pool, trace.current_rating, run.decker.masking, burdens)


def relocated(run: Run, place: int, effort: Effort, trace: Ic, successes: int, resisted: int) -> Run:
    misled = misleads(execution_of(run, successes), resisted)
    run = with_own_effect(run, run.decker.loadout[place], misled)
    return used(run, place, effort).update(trace, misled=trace.misled or misled)


def squares_aimed(utility: Loaded) -> int:
    """How many squares the decker picks on the map before using this utility."""
    if utility.utility in ATTACKS and utility.area_effect:
        return 1 + utility.area_effect
    return int(utility.utility is UtilityKind.SMOKE and utility.range > 0 and SmokeClouds.NET.holds())


def _smoked(run: Run, place: int, effort: Effort, successes: int) -> Run:
    """The cloud stays in its square, wherever the decker goes."""
    aimed = run.pen.marks and squares_aimed(run.decker.loadout[place])
    source = run.decker.at_utility(place) if SmokeClouds.NET.holds() else run.decker
    square = run.pen.marks[0] if aimed else source.square
    penalty = smoke_penalty(execution_of(run, successes))
    run = used(run, place, effort)
    return replace(run, clouds=(*run.clouds, Cloud(square, penalty))) if penalty else run


def _frame_of(run: Run, decker: Persona) -> Persona | None:
    return next((each for each in run.personas if each.owner == decker.id), None)


def frame_contents(run: Run) -> dict[int, str]:
    """The utilities that the acting decker could put in a frame."""
    utilities = run.decker.loadout.items()
    return {
        place: it.name for place, it in utilities if it.utility is not UtilityKind.AUTO_EXECUTE and it.current_rating
    }


def frame_controller(run: Run) -> int | None:
    """The place of the best idle Auto Execute, if the acting decker can launch a frame. Each runs one at a time."""
    decker = run.decker
    if decker.owner or ((frame := _frame_of(run, decker)) and not frame.out):
        return None
    idle = (
        place
        for place, each in decker.loadout.items()
        if each.utility is UtilityKind.AUTO_EXECUTE and each.current_rating and not each.running
    )
    return max(idle, key=lambda place: decker.loadout[place].rating, default=None)


def frame_ratings(run: Run, contents: tuple[int, ...]) -> list[int]:
    if not contents:
        raise RuleError("Tick the utilities that go in the frame.", "contents")
    return [run.decker.loadout[place].rating for place in contents]


def framed(run: Run, controller: int, contents: tuple[int, ...], effort: Effort, successes: int) -> Run:
    """The frame starts in its decker's square, on the same count. It takes the place of one that has stopped."""
    decker = run.decker
    load = frame_load(execution_of(run, successes), decker.deck.mpcp, frame_ratings(run, contents))
    if not load.fits:
        return used(run, controller, effort).told(f"The frame needs {load.points}, so it does not start.")
    frame = Persona(
        frame_name(decker.name),
        **decker.aptitudes,
        deck=replace(decker.deck, hardening=0),
        utilities=tuple(loaded(decker.loadout[place]) for place in contents),
        square=decker.square,
        owner=decker.id,
        controller=controller,
        rival=decker.rival,
        initiative=decker.initiative,
    )
    # All that its Auto Execute controls is in the frame, so it covers nothing on the deck.
    run, old = running(run, controller, effort, 0), _frame_of(run, decker)
    run = run.with_members(replace(frame, id=old.id, name=old.name)) if old else run.join(frame)
    return run.told("The frame is on the map.")
