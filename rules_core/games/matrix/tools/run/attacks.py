"""Attacks during a run: on IC, on personas, and over an area."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from rules_core import Check, Field, Panel, Result, Rolled, RuleError, Table, Verdict, action, percent
from rules_core.dice import Roller

from ...data import MAX_POOL, Damage
from ...rules import fighting, launching
from ...rules.combat import Exchange, Strike, damage_odds, gets_through, strike
from ...rules.dice import Throw
from ...rules.launching import Effort
from ...rules.personas import Persona
from ...rules.pieces import Ic, Piece
from ...rules.scene import Run
from ..fields import Modifier, ResistModifier
from ..showing import Sixes, dice_shown, summary
from ..strikes import attack_check, resistance_rolls, resistance_summary, staging_blocks, verdict_of
from .utilities import Quarry, Target

ResistPool = Annotated[
    int, Field("Pool dice to resist", min=0, max=MAX_POOL, when=lambda target: isinstance(target, Persona))
]


def _landed(run: Run, fight: Exchange, target: Piece, blow: Strike) -> Run:
    run = fighting.landed(run, fight, target, blow)
    if (after := run.who(target.id)).out:
        is_decker = isinstance(after, Persona) and not after.owner
        return run.told(f"{after.name} {'is out of the run' if is_decker else 'crashes'}.").with_frames_checked()
    if not (isinstance(target, Persona) and isinstance(after, Persona)):
        return run
    pairs = zip(target.utilities, after.utilities, strict=True)
    return run.told(*(f"{new.name} wears to {new.current_rating}." for old, new in pairs if new.wear != old.wear))


def _attacking(after: Run, fight: Exchange, target: Piece, effect: str) -> Check:
    """`effect` is what a table's own utility or IC does on a hit, besides damage."""

    def consequence(*scores: int) -> Run:
        blow = strike(fight, *scores)
        return _landed(after.told(effect if blow.hit else ""), fight, target, blow)

    return attack_check(fight).then(f"{after.actor.name} attacks {target.name}", consequence)


@action("Attack", in_turn=True)
def attack(
    run: Run,
    place: int,
    target: Target,
    effort: Effort = Effort(),
    resist_pool: ResistPool = 0,
    resist_modifier: ResistModifier = 0,
) -> Check:
    fight = fighting.decker_exchange(run, place, effort, target, resist_pool, resist_modifier)
    own = run.decker.utilities[place].own
    return _attacking(launching.used(run, place, effort), fight, target, own.effect if own else "")


@action("Attack", in_turn=True)
def ic_attack(
    run: Run,
    ic: Ic,
    target: Quarry,
    resist_pool: ResistPool = 0,
    resist_modifier: ResistModifier = 0,
    modifier: Modifier = 0,
) -> Check:
    fight = fighting.ic_exchange(run, ic, target, modifier, resist_pool, resist_modifier)
    return _attacking(run.with_members(ic.having_acted()), fight, target, ic.effect)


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
        return Rolled([each.successes for each in rolls], dice_shown(max(rolls, key=lambda it: it.target), self.title))


def _personas_caught(run: Run, place: int) -> list[Piece]:
    return [each for each in fighting.caught(run, place) if isinstance(each, Persona)]


@action("Attack the area", in_turn=True)
def area_attack(
    run: Run,
    place: int,
    targets: tuple[Piece, ...],
    effort: Effort = Effort(),
    resist_pools: Annotated[
        tuple[int, ...],
        Field(
            "Pool dice to resist",
            min=0,
            max=MAX_POOL,
            help="One number for each persona, in the order below.",
            when=_personas_caught,
        ),
    ] = (),
    resist_modifier: ResistModifier = 0,
) -> Check:
    """One roll is read against each target's own number."""
    if len(resist_pools) > len(personas := _personas_caught(run, place)):
        raise RuleError(f"Enter at most one number for each persona, which makes {len(personas)}.", "resist_pools")
    pools = {each.id: pool for each, pool in zip(personas, resist_pools, strict=False)}
    fights = [fighting.decker_exchange(run, place, effort, it, pools.get(it.id, 0), resist_modifier) for it in targets]
    pairs = list(zip(targets, fights, strict=True))

    def forecast(*_: object) -> Result:
        odds = (damage_odds(it, it.attack.odds(), it.resistance.odds(), it.dodge.odds()) for it in fights)
        rows = [
            (each.name, percent(1 - chances[Damage.NONE]), f"{summary(fight.attack)}. {resistance_summary(fight)}")
            for (each, fight), chances in zip(pairs, odds, strict=True)
        ]
        return Result(Table(("Target", "Damage", "Rolls"), rows))

    def blows(attack: list[int], *answers: int) -> list[tuple[Piece, Exchange, Strike]]:
        scores = zip(pairs, attack, answers[::2], answers[1::2], strict=True)
        return [(each, fight, strike(fight, *rolled)) for (each, fight), *rolled in scores]

    def read(*scores: Any) -> Verdict:
        ends = blows(*scores)
        hurt = sum(blow.level is not Damage.NONE for _, _, blow in ends)
        cards = (
            Panel(each.name, *staging_blocks(blow, it.colour, from_ic=False), folded=True) for each, it, blow in ends
        )
        return Verdict(f"{hurt} of {len(ends)} hurt", hurt > 0, "", *cards)

    def consequence(*scores: Any) -> Run:
        hits = any(blow.hit for _, _, blow in blows(*scores))
        after = launching.with_own_effect(launching.used(run, place, effort), run.decker.utilities[place], hits)
        for each, fight, blow in blows(*scores):
            verdict = verdict_of(blow, fight.colour)
            after = _landed(after.told(f"{each.name}: {verdict.text} ({verdict.detail})."), fight, each, blow)
        return after

    def reaches(index: int, attack: list[int], *_: int) -> bool:
        return gets_through(fights[index], attack[index])

    answers = (
        roll
        for index, (each, fight) in enumerate(pairs)
        for roll in resistance_rolls(fight, partial(reaches, index), f"{each.name}: ", f"_{each.id}")
    )
    check = Check(_Volley(fights), *answers, read=read, forecast=forecast)
    return check.then(f"{run.decker.name} attacks an area", consequence)
