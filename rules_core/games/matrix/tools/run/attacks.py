"""Attacks during a run: on IC, on personas, and over an area."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules_core import Block, Field, Outcome, Panel, RuleError, Table, action, percent
from rules_core.dice import Roller

from ...data import MAX_POOL, Damage
from ...rules import fighting, launching
from ...rules.combat import Exchange, by_ic, damage_odds, gets_through, strike
from ...rules.dice import Roll
from ...rules.launching import Effort
from ...rules.pieces import Persona, Piece
from ...rules.scene import Run
from ..fields import MAX_DICE, AttackSuccesses, Modifier, OwnDice, ResistModifier
from ..showing import boxes_of, dice_shown, folded, summary
from ..strikes import attack_forecast, exchange_working, resistance_summary, staging_blocks, strike_headline, verdict_of
from .utilities import Quarry, Target


@dataclass(frozen=True)
class Rolls:
    """The target's pool dice, and whatever was rolled at the table. The page rolls the rest."""

    resist_pool: Annotated[
        int,
        Field(
            "Pool dice to resist", min=0, max=MAX_POOL, when=lambda run, target: isinstance(run.find(target), Persona)
        ),
    ] = 0
    successes: AttackSuccesses = None
    resisted: Annotated[int | None, Field("Resist successes", min=0, max=MAX_DICE, rolled=True)] = None
    dodged: Annotated[
        int | None,
        Field(
            "Pool successes",
            min=0,
            max=MAX_DICE,
            rolled=True,
            when=lambda resist_pool: resist_pool,
            help="Counted apart from Bod's.",
        ),
    ] = None
    resist_modifier: ResistModifier = 0


class Aftermath(NamedTuple):
    run: Run
    words: str
    blocks: list[Block]


def _resisted(
    run: Run, fight: Exchange, key: int, attack: Roll, resisted: int | None, dodged: int | None, roller: Roller
) -> Aftermath:
    """Let one target answer an attack."""
    resistance, dodge = fight.resistance.roll(roller, resisted, "resisted"), fight.dodge.roll(roller, dodged, "dodged")
    blow = strike(fight, attack.successes, resistance.successes, dodge.successes)
    after = fighting.landed(run, fight, key, blow)
    answered = gets_through(fight, attack.successes)
    score = f"{blow.attacker} against {blow.defender}" if answered else f"{blow.attacker} scored"
    damage = f", {boxes_of(blow.level.boxes)}" if blow.level.boxes else ""
    return Aftermath(
        after,
        f"{score}. {verdict_of(blow)}{damage}.{_consequences(run.piece(key), after.piece(key))}",
        [
            strike_headline(blow, fight.colour),
            *dice_shown(attack, "Attack"),
            *(dice_shown(resistance, "Resistance") + dice_shown(dodge, "Pool dice") if answered else []),
            *staging_blocks(blow, fight.colour, from_ic=by_ic(fight)),
            *exchange_working(fight),
        ],
    )


def _consequences(before: Piece, after: Piece) -> str:
    if after.out:
        return f" {after.name} {'is out of the run' if isinstance(after, Persona) else 'crashes'}."
    if not (isinstance(before, Persona) and isinstance(after, Persona)):
        return ""
    pairs = zip(before.utilities, after.utilities, strict=True)
    return "".join(f" {new.name} wears to {new.current_rating}." for old, new in pairs if new.wear != old.wear)


def _decker_fight(run: Run, place: int, effort: Effort, target: int, rolls: Rolls) -> Exchange:
    return fighting.decker_exchange(run, place, effort, target, rolls.resist_pool, rolls.resist_modifier)


def _attack_odds(run: Run, place: int, effort: Effort, target: int, rolls: Rolls) -> list[Block]:
    return attack_forecast(_decker_fight(run, place, effort, target, rolls))


@action("Attack", preview=_attack_odds)
def attack(
    run: Run, place: int, target: Target = 0, effort: Effort = Effort(), rolls: Rolls = Rolls(), *, roller: Roller
) -> Outcome[Run]:
    fight = _decker_fight(run, place, effort, target, rolls)
    roll = fight.attack.roll(roller, rolls.successes)
    end = _resisted(launching.used(run, place, effort), fight, target, roll, rolls.resisted, rolls.dodged, roller)
    deed = f"{run.decker.name} attacks {run.piece(target).name} ({summary(fight.attack)})"
    return Outcome(end.run, f"{deed}: {end.words}", *folded(end.blocks))


def _ic_fight(run: Run, key: int, target: int, modifier: int, rolls: Rolls) -> Exchange:
    return fighting.ic_exchange(run, key, target, modifier, rolls.resist_pool, rolls.resist_modifier)


def _ic_attack_odds(run: Run, key: int, target: int, modifier: int, rolls: Rolls) -> list[Block]:
    return attack_forecast(_ic_fight(run, key, target, modifier, rolls))


@action("Attack", preview=_ic_attack_odds)
def ic_attack(
    run: Run, key: int, target: Quarry = 0, rolls: Rolls = Rolls(), modifier: Modifier = 0, *, roller: Roller
) -> Outcome[Run]:
    fight = _ic_fight(run, key, target, modifier, rolls)
    roll = fight.attack.roll(roller, rolls.successes)
    end = _resisted(run, fight, target, roll, rolls.resisted, rolls.dodged, roller)
    deed = f"{run.piece(key).name} attacks {run.piece(target).name} ({summary(fight.attack)})"
    return Outcome(end.run, f"{deed}: {end.words}", *folded(end.blocks))


_IN_ORDER = "One number for each target, in the order below."
ResistPools = Annotated[
    tuple[int, ...],
    Field(
        "Pool dice to resist",
        min=0,
        max=MAX_POOL,
        help=_IN_ORDER,
        when=lambda run, place: any(isinstance(each, Persona) for each in fighting.caught(run, place)),
    ),
]


def _area_fights(
    run: Run, place: int, effort: Effort, resist_pools: tuple[int, ...], resist_modifier: int
) -> list[tuple[Piece, Exchange]]:
    if not (targets := fighting.caught(run, place)):
        raise RuleError("The marked squares hold nothing that this attack can hurt.")
    pools = _per_target(resist_pools, len(targets), "resist_pools")
    return [
        (each, fighting.decker_exchange(run, place, effort, each.key, pool or 0, resist_modifier))
        for each, pool in zip(targets, pools, strict=True)
    ]


def _per_target(numbers: tuple[int, ...], targets: int, field: str) -> list[int | None]:
    if len(numbers) > targets:
        raise RuleError(f"Enter at most one number for each target, which makes {targets}.", field)
    return [*numbers, *[None] * (targets - len(numbers))]


def _area_odds(
    run: Run, place: int, effort: Effort, resist_pools: tuple[int, ...], resist_modifier: int
) -> list[Block]:
    def chance(fight: Exchange) -> str:
        odds = damage_odds(fight, fight.attack.odds(), fight.resistance.odds(), fight.dodge.odds())
        return percent(odds.chance(lambda level: level is not Damage.NONE))

    rows = [
        (each.name, chance(fight), f"{summary(fight.attack)}. {resistance_summary(fight)}")
        for each, fight in _area_fights(run, place, effort, resist_pools, resist_modifier)
    ]
    return [Table(("Target", "Damage", "Rolls"), rows)]


@action("Attack the area", preview=_area_odds)
def area_attack(
    run: Run,
    place: int,
    effort: Effort = Effort(),
    resist_pools: ResistPools = (),
    own: OwnDice = OwnDice(),
    resisted: Annotated[
        tuple[int, ...], Field("Resist successes", min=0, max=MAX_DICE, rolled=True, help=_IN_ORDER)
    ] = (),
    dodged: Annotated[
        tuple[int, ...],
        Field("Pool successes", min=0, max=MAX_DICE, rolled=True, when=lambda resist_pools: any(resist_pools)),
    ] = (),
    resist_modifier: ResistModifier = 0,
    *,
    roller: Roller,
) -> Outcome[Run]:
    """One roll is read against each target's own number."""
    fights = _area_fights(run, place, effort, resist_pools, resist_modifier)
    if own.successes is not None and len({fight.attack.target for _, fight in fights}) > 1:
        raise RuleError("The target numbers differ, so type each die instead.", "successes")
    thrown = own.or_rolled(fights[0][1].attack, roller)
    answers = zip(
        _per_target(resisted, len(fights), "resisted"), _per_target(dodged, len(fights), "dodged"), strict=True
    )
    after, lines, blocks = launching.used(run, place, effort), [], list[Block]()
    for (target, fight), answer in zip(fights, answers, strict=True):
        roll = fight.attack.read(thrown.faces) if thrown.faces else thrown
        after, words, shown = _resisted(after, fight, target.key, roll, *answer, roller)
        lines.append(f"{target.name}: {words}")
        blocks.append(Panel(target.name, *shown, folded=True))
    return Outcome(after, f"{run.decker.name} attacks an area. {' '.join(lines)}", *blocks)
