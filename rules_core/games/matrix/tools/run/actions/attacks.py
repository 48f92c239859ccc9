"""Attacks during a run, on one target or on an area."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from rules_core import (
    Check,
    Field,
    Panel,
    Result,
    Rolled,
    RuleError,
    Table,
    Verdict,
    action,
    percent,
    sentences,
    swapped,
)
from rules_core.dice import Roller

from ....data import MAX_POOL, Damage
from ....rules.combat import Exchange, Strike
from ....rules.execution import Modifier, Throw
from ....rules.run.play import fighting, launching
from ....rules.run.play.launching import Effort
from ....rules.run.state.personas import Persona, Piece
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run
from ...checks.attacks import (
    attack_check,
    both_summaries,
    opening_check,
    opening_verdict,
    resistance_check,
    resistance_rolls,
    staging_blocks,
    verdict_of,
)
from ...checks.successes import Sixes
from ...inputs.fields import ResistModifier, ResistPool
from .players_log import fall_heard, then_heard
from .utilities import Quarry, Target

Waits = Annotated[bool, Field("Let the target's player resist", when=lambda target: isinstance(target, Persona))]
PoolUnlessWaiting = Annotated[
    int,
    Field(
        "Pool dice to resist", min=0, max=MAX_POOL, when=lambda target, waits: isinstance(target, Persona) and not waits
    ),
]


def landed(run: Run, fight: Exchange, target: Piece, blow: Strike) -> Run:
    run = fighting.landed(run, fight, target, blow)
    if (after := run.who(target.id)).out:
        return run.told(fall_heard(run, after.id))
    if not (isinstance(target, Persona) and isinstance(after, Persona)):
        return run
    pairs = zip(target.utilities, after.utilities, strict=True)
    return run.told(*(f"{new.name} wears to {new.current_rating}." for old, new in pairs if new.wear != old.wear))


def _struck(run: Run, fight: Exchange, target: Piece, effect: str, *scores: int) -> Run:
    """`effect` is what a table's own utility or IC does on a hit, besides damage."""
    blow = fight.strike(*scores)
    return landed(run.told(effect if blow.hit else ""), fight, target, blow)


def _harming(check: Check, deed: str, target: Piece, consequence: Callable[..., Run]) -> Check:
    def line(verdict: Verdict, after: Run) -> str:
        return sentences(f"{deed}: {verdict.text}.", fall_heard(after, target.id))

    return then_heard(check, deed, consequence, line)


def _attacking(after: Run, fight: Exchange, target: Piece, effect: str, resist_modifier: int, *, waits: bool) -> Check:
    """An attack that `waits` leaves a persona to choose its pool dice and resist afterwards."""
    deed = f"{after.actor.name} attacks {target.name}"
    if not (waits and isinstance(target, Persona)):
        return _harming(attack_check(fight, target), deed, target, partial(_struck, after, fight, target, effect))
    opened = partial(fighting.awaiting, after, fight, target, resist_modifier, effect)
    return _harming(opening_check(fight), deed, target, opened)


@action("Resist", in_turn=True)
def resist(run: Run, target: Persona, resist_pool: ResistPool = 0) -> Check:
    if not (blow := run.blow_at(target)):
        raise RuleError(f"{target.name} has nothing to resist.")
    fight, after = fighting.resisting(blow, target, resist_pool), replace(run, blows=swapped(run.blows, blow, None))
    consequence = partial(_struck, after, fight, target, blow.effect, blow.successes)
    return _harming(resistance_check(fight, blow.successes), f"{target.name} resists", target, consequence)


@action("Attack", in_turn=True)
def attack(
    run: Run,
    place: int,
    target: Target,
    effort: Effort = Effort(),
    waits: Waits = False,
    resist_pool: PoolUnlessWaiting = 0,
    resist_modifier: ResistModifier = 0,
) -> Check:
    fight = fighting.decker_exchange(run, place, effort, target, resist_pool, resist_modifier)
    effect = run.decker.loadout[place].own_effect
    return _attacking(launching.used(run, place, effort), fight, target, effect, resist_modifier, waits=waits)


@action("Attack", in_turn=True)
def ic_attack(
    run: Run,
    ic: Ic,
    target: Quarry,
    waits: Waits = False,
    resist_pool: PoolUnlessWaiting = 0,
    resist_modifier: ResistModifier = 0,
    modifier: Modifier = 0,
) -> Check:
    fight = fighting.ic_exchange(run, ic, target, modifier, resist_pool, resist_modifier)
    return _attacking(run.with_members(ic.having_acted()), fight, target, ic.effect, resist_modifier, waits=waits)


class _Volley(Sixes):
    """One roll, which is read against each target's own number. It scores the successes against each."""

    def __init__(self, fights: list[Exchange]) -> None:
        super().__init__(fights[0].attack, "Attack", label="Attack successes")
        self.tests = [fight.attack for fight in fights]

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        if not (roll := self.throw(typed, roller)):
            return None
        if not roll.faces and any(test.target != roll.target for test in self.tests):
            raise RuleError("The target numbers differ, so type each die instead.", self.name)
        rolls: list[Throw] = [test.read(roll.faces) if roll.faces else roll for test in self.tests]
        return Rolled([each.successes for each in rolls], self.pictured(max(rolls, key=lambda it: it.target)))


def _personas_caught(run: Run, place: int) -> list[Piece]:
    return [each for each in fighting.caught(run, place) if isinstance(each, Persona)]


@action("Attack the area", in_turn=True)
def area_attack(
    run: Run,
    place: int,
    targets: tuple[Piece, ...],
    effort: Effort = Effort(),
    waits: Annotated[bool, Field("Let each persona's player resist", when=_personas_caught)] = False,
    resist_pools: Annotated[
        tuple[int, ...],
        Field(
            "Pool dice to resist",
            min=0,
            max=MAX_POOL,
            help="One number for each persona, in the order below.",
            when=lambda run, place, waits: _personas_caught(run, place) and not waits,
        ),
    ] = (),
    resist_modifier: ResistModifier = 0,
) -> Check:
    """One roll is read against each target's own number."""
    return area_check(run, place, targets, targets, effort, resist_pools, resist_modifier, waits=waits)


def area_check(
    run: Run,
    place: int,
    targets: tuple[Piece, ...],
    seen: tuple[Piece, ...],
    effort: Effort,
    resist_pools: tuple[int, ...] = (),
    resist_modifier: int = 0,
    *,
    waits: bool,
) -> Check:
    """The players hear how it ends for the targets that are `seen`. If it `waits`, those personas resist afterwards."""
    if len(resist_pools) > len(personas := _personas_caught(run, place)):
        raise RuleError(f"Enter at most one number for each persona, which makes {len(personas)}.", "resist_pools")
    pools = {each.id: pool for each, pool in zip(personas, resist_pools, strict=False)}
    fights = [fighting.decker_exchange(run, place, effort, it, pools.get(it.id, 0), resist_modifier) for it in targets]
    shots = list(zip(range(len(targets)), targets, fights, strict=True))
    later = [(at, each, fight) for at, each, fight in shots if waits and each in seen and isinstance(each, Persona)]
    at_once = [shot for shot in shots if shot not in later]
    utility, deed = run.decker.loadout[place], f"{run.decker.name} attacks an area"

    def forecast(*_: object) -> Result:
        rows = (
            (each.name, percent(1 - fight.damage_odds()[Damage.NONE]), both_summaries(fight))
            for _, each, fight in shots
        )
        return Result(Table(("Target", "Damage", "Rolls"), rows))

    def blows(attack: list[int], *answers: int) -> list[tuple[Piece, Exchange, Strike]]:
        scores = zip(at_once, answers[::2], answers[1::2], strict=True)
        return [(each, fight, fight.strike(attack[at], *rolled)) for (at, each, fight), *rolled in scores]

    def reaches(at: int, attack: list[int], *_: int) -> bool:
        return fights[at].gets_through(attack[at])

    def openings(attack: list[int], *_: int) -> list[str]:
        return [f"{each.name}: {opening_verdict(fight, attack[at]).text}." for at, each, fight in later]

    def read(*scores: Any) -> Verdict:
        ends, waiting = blows(*scores), sum(reaches(at, *scores) for at, _, _ in later)
        hurt, detail = (
            sum(blow.level is not Damage.NONE for _, _, blow in ends),
            f"{waiting} to resist" if waiting else "",
        )
        cards = (Panel(it.name, *staging_blocks(blow, run.here.colour), folded=True) for it, _, blow in ends)
        return Verdict(f"{hurt} of {len(targets)} hurt", hurt + waiting > 0, detail, *cards)

    def consequence(*scores: Any) -> Run:
        hits = any(blow.hit for _, _, blow in blows(*scores))
        after = launching.with_own_effect(launching.used(run, place, effort), utility, hits)
        for each, fight, blow in blows(*scores):
            verdict = verdict_of(blow, fight.colour)
            after = landed(after.told(f"{each.name}: {verdict.text} ({verdict.detail})."), fight, each, blow)
        for at, each, fight in later:
            after = fighting.awaiting(after, fight, each, resist_modifier, utility.own_effect, scores[0][at])
        return after.told(*openings(*scores))

    def aloud(*scores: Any) -> str:
        after = consequence(*scores)
        ends = ((each, verdict_of(blow, fight.colour)) for each, fight, blow in blows(*scores) if each in seen)
        lines = (sentences(f"{it.name}: {end.text}.", fall_heard(after, it.id)) for it, end in ends)
        return sentences(f"{deed}.", *lines, *openings(*scores))

    answers = (
        roll.by(each)
        for at, each, fight in at_once
        for roll in resistance_rolls(fight, partial(reaches, at), f"{each.name}: ", f"_{each.id}")
    )
    return Check(_Volley(fights), *answers, read=read, forecast=forecast).then(deed, consequence, aloud=aloud)
