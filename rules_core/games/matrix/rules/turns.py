"""Initiative, and the passing of actions and turns."""

from dataclasses import replace
from typing import NamedTuple

from rules_core import RuleError
from rules_core.dice import Die, Roller

from .drawing import without_piece
from .effects import thinned
from .pieces import MAX_COUNT, Ic, Persona, Piece
from .scene import Run

COUNTS_PER_ACTION = 10
INITIATIVE_DIE = Die(6)


class InitiativeRoll(NamedTuple):
    """`base` is Reaction less wounds."""

    piece: Piece
    base: int
    dice: int

    def total(self, rolled: int) -> int:
        """Wounds that leave no Reaction leave no actions either."""
        if not self.dice <= rolled <= self.dice * INITIATIVE_DIE.sides:
            raise RuleError(f"{self.piece.name} rolls {self.dice}d6, which cannot total {rolled}.", "totals")
        return self.base + rolled if self.base > 0 else 0


def initiative_rolls(run: Run) -> list[InitiativeRoll]:
    """Who rolls what (base game), deckers first."""
    deckers = [
        InitiativeRoll(each, each.reflexes.reaction - each.wounds, each.reflexes.initiative_dice)
        for each in run.personas
        if not each.out
    ]
    ic = [
        InitiativeRoll(each, run.node_of(each).colour.ic_initiative + each.rating - each.wounds, 1)
        for each in run.ic
        if each.acts
    ]
    return deckers + ic


def throw_initiative(run: Run, totals: tuple[int, ...], roller: Roller) -> list[tuple[int, ...]]:
    """The dice of everyone whose total was not typed."""
    rolls = initiative_rolls(run)
    if len(totals) > len(rolls):
        raise RuleError(f"Only {len(rolls)} roll for initiative.", "totals")
    return [roller.roll(INITIATIVE_DIE, roll.dice) for roll in rolls[len(totals) :]]


def new_turn(run: Run, totals: tuple[int, ...]) -> Run:
    """Smoke thins, a Sleaze beside its target falls due, and the highest initiative acts."""
    rolls = zip(initiative_rolls(run), totals, strict=True)
    counts = {roll.piece.key: roll.total(rolled) for roll, rolled in rolls}
    clouds = (replace(cloud, penalty=thinned(cloud.penalty)) for cloud in run.clouds)
    run = replace(run, turn=run.turn + 1, clouds=tuple(cloud for cloud in clouds if cloud.penalty))
    run = run.with_pieces(*(_sleazes_aged(run, persona) for persona in run.personas))
    return _passed_on(run.with_pieces(*(replace(each, initiative=counts.get(each.key, 0)) for each in run.pieces)))


def _sleazes_aged(run: Run, persona: Persona) -> Persona:
    beside = run.beside(persona)
    sleazes = (
        replace(each, due=each.hidden, earlier_turns=min(each.earlier_turns + 1, MAX_COUNT))
        if each.target in beside
        else each
        for each in _lapsed(persona).sleazes
    )
    return replace(persona, sleazes=tuple(sleazes))


def _lapsed(persona: Persona) -> Persona:
    sleazes = (replace(each, hidden=False, due=False) if each.due else each for each in persona.sleazes)
    return replace(persona, sleazes=tuple(sleazes))


def _alert_ic(run: Run, persona: Persona) -> list[Ic]:
    """The IC that could act on this persona: moving IC in its node, and any that could have it in reach."""
    hunters = [each for each in run.ic if each.acts and not each.misled and not persona.hidden_from(each.key)]
    node = run.node_of(persona)
    chasing = [each for each in hunters if each.movement and run.node_of(each) is node]
    if not (others := [each for each in hunters if each not in chasing]):
        return chasing
    furthest = max(each.movement + each.reach for each in others)
    away = run.floor.distances(persona.square, furthest, run.closed_to(others[0]))
    return chasing + [each for each in others if away.get(each.square, furthest + 1) <= each.movement + each.reach]


def order(run: Run) -> list[Piece]:
    """Highest count first, and deckers win ties. Idle IC is left out, so that a large system does not slow the turn."""
    deckers = [each for each in run.personas if not each.out]
    alert = {each.key for persona in deckers for each in _alert_ic(run, persona)}
    pieces: list[Piece] = [*deckers, *(each for each in run.ic if each.key in alert)]
    return sorted(pieces, key=lambda piece: -piece.initiative)


def begin_action(run: Run, key: int) -> Run:
    """A decker's Hacking Pool refills at the start of each action."""
    piece = run.piece(key)
    run = run.with_pieces(replace(piece, spent=0)) if isinstance(piece, Persona) else run
    return _handed_to(run, key)


def _handed_to(run: Run, key: int | None) -> Run:
    return replace(run.with_pen(), acting=key, moved=0, acted=False, challengers=(), together=())


def end_action(run: Run) -> Run:
    """You act again 10 counts later, for as long as that is above 0."""
    piece = run.piece(run.acting)
    piece = _lapsed(piece) if isinstance(piece, Persona) else piece
    return _passed_on(run.with_pieces(replace(piece, initiative=max(piece.initiative - COUNTS_PER_ACTION, 0))))


def leave(run: Run, key: int) -> Run:
    """If it was their action, the turn goes on with whoever is next."""
    without = without_piece(run, key)
    return _passed_on(without) if run.acting == key else without


def end_turn(run: Run) -> Run:
    """Everyone gives up the actions that they have left."""
    return _passed_on(run.with_pieces(*(replace(each, initiative=0) for each in run.pieces)))


def _passed_on(run: Run) -> Run:
    waiting = [piece for piece in order(run) if piece.initiative]
    count = waiting[0].initiative if waiting else 0
    run = run.with_pieces(*(replace(each, initiative=_caught_up(each.initiative, count)) for each in run.pieces))
    return begin_action(run, waiting[0].key) if waiting else _handed_to(run, None)


def _caught_up(initiative: int, count: int) -> int:
    """Whoever was passed over loses the actions that came before this count."""
    while initiative > count:
        initiative -= COUNTS_PER_ACTION
    return max(initiative, 0)
