"""Calculators for attacks and their damage."""

from typing import Annotated

from rules_core import Block, Field, Headline, Note, Result, RuleError, Step, Steps, Table, calculator, signed, table
from rules_core.dice import Roller

from ..data import MAX_POOL, MAX_RATING, TRACK_BOXES, Colour, Damage
from ..rules.combat import (
    Attacker,
    Exchange,
    IcDefence,
    PersonaDefence,
    Weapon,
    by_ic,
    damage_odds,
    exchange,
    gets_through,
    resolve,
    staged,
    strike,
    worn_by,
)
from ..rules.deckers import Bod, Evasion, Hardening
from ..rules.dice import Roll
from ..rules.effects import Guard
from ..rules.execution import Hindrance
from ..rules.wounds import is_full, marked, wound_level, wound_modifier
from ..rulings import ResistancePool
from . import fills
from .fields import (
    MAX_DICE,
    MODIFIERS,
    AttackSuccesses,
    BaseDamage,
    IcRating,
    Modifier,
    Modifiers,
    NodeColour,
    Pool,
    Rating,
    ResistModifier,
    Smoke,
)
from .showing import boxes_of, dice_shown, listed, monitor
from .strikes import exchange_working, odds_blocks, security_note, staging_blocks, strike_headline

_DEFENCES = "Running defences"
Area = Annotated[bool, Field("Area-Effect", fold=MODIFIERS)]


@calculator("Attack staging", sheets={"Attacking decker": fills.base_damage})
def attack_staging(
    damage: BaseDamage = Damage.NONE,
    attacker: Annotated[int, Field("Attacker's successes", min=0, max=MAX_DICE)] = 0,
    defender: Annotated[int, Field("Target's successes", min=0, max=MAX_DICE)] = 0,
    defender_pool: Annotated[int, Field("Of those, from pool", min=0, max=MAX_DICE)] = 0,
    by_ic: Annotated[bool, Field("The attacker is IC")] = False,
    colour: Annotated[Colour, Field("Node colour", when=lambda by_ic: not by_ic)] = Colour.BLUE,
) -> Result:
    """Turn the successes on the table into damage."""
    blow = resolve(damage, colour, attacker, defender, defender_pool, by_ic=by_ic)
    return Result(
        strike_headline(blow, colour),
        *staging_blocks(blow, colour, from_ic=by_ic),
        level=blow.level,
        boxes=blow.level.boxes,
        hit=blow.hit,
    )


def _fought(
    fight: Exchange,
    roller: Roller | None,
    successes: int | None,
    resisted: int | None,
    dodged: int | None = None,
    on_hit: Block | None = None,
) -> Result:
    """The damage once every roll is known, and until then the odds given those that are."""
    attack = fight.attack.roll_if_asked(roller, successes)
    resistance = fight.resistance.roll_if_asked(roller, resisted, "resisted")
    dodge = fight.dodge.roll_if_asked(roller, dodged if fight.dodge.dice else dodged or 0, "dodged")
    odds = damage_odds(fight, fight.attack.odds(attack), fight.resistance.odds(resistance), fight.dodge.odds(dodge))
    if attack and not gets_through(fight, attack.successes):
        resistance = dodge = Roll(0, fight.resistance.target)
    blow = None
    if attack and resistance and dodge:
        blow = strike(fight, attack.successes, resistance.successes, dodge.successes)
        blocks = [
            strike_headline(blow, fight.colour),
            *dice_shown(attack, "Attack"),
            *dice_shown(resistance, "Resistance"),
            *dice_shown(dodge, "Pool dice"),
            on_hit if blow.hit else None,
            *staging_blocks(blow, fight.colour, from_ic=by_ic(fight)),
        ]
    else:
        waiting = Note("These odds count the successes typed so far. Type the rest for the damage.")
        typed = (successes, resisted, dodged) != (None, None, None)
        blocks = [*odds_blocks(fight, odds), *([waiting] if typed else security_note(fight))]
    return Result(
        *blocks,
        *exchange_working(fight),
        **{level.id: odds[level] for level in Damage},
        dice=fight.attack.dice,
        target=fight.attack.target,
        resist_dice=fight.whole_resistance.dice,
        resist_target=fight.resistance.target,
        level=blow and blow.level,
        boxes=blow and blow.level.boxes,
    )


@calculator("Attack on IC", sheets={"Decker": fills.attack_on_ic})
def attack_odds(
    rating: Rating = 5,
    pool: Pool = 0,
    damage: BaseDamage = Damage.NONE,
    colour: NodeColour = Colour.BLUE,
    ic_rating: IcRating = 4,
    modifiers: Modifiers = Modifiers(),
    area: Area = False,
    hardened: Annotated[bool, Field("The IC is hardened", fold=MODIFIERS, when=lambda area: area)] = False,
    resist_modifier: ResistModifier = 0,
    successes: AttackSuccesses = None,
    resisted: Annotated[int | None, Field("IC's successes", min=0, max=MAX_DICE, rolled=True)] = None,
    roller: Roller | None = None,
) -> Result:
    """A decker's whole attack: the odds first, then your dice or the page's."""
    weapon, target = Weapon(rating, damage, area_effect=area), IcDefence(ic_rating, hardened)
    fight = exchange(weapon, target, colour, modifiers.hindrance, pool=pool, resist_modifier=resist_modifier)
    return _fought(fight, roller, successes, resisted)


def _mpcp_limits_pool() -> bool:
    return ResistancePool.current() is ResistancePool.MPCP


def _is_decker(attacker: Attacker) -> bool:
    return attacker is Attacker.DECKER


@calculator(
    "Attack on a persona", sheets={"Defending decker": fills.persona, "Attacking decker": fills.attacking_decker}
)
def attack_on_persona(
    attacker: Annotated[Attacker, Field("Attacker")] = Attacker.KILLER,
    rating: Annotated[int, Field("Attack's rating", min=1, max=MAX_RATING)] = 4,
    damage: BaseDamage = Damage.LIGHT,
    pool: Annotated[int, Field("Attack pool dice", min=0, max=MAX_POOL, when=_is_decker)] = 0,
    colour: Annotated[Colour, Field("Node colour", when=_is_decker)] = Colour.BLUE,
    bod: Bod = 4,
    evasion: Evasion = 4,
    hardening: Hardening = 0,
    resist_pool: Annotated[int, Field("Pool dice to resist", min=0, max=MAX_POOL)] = 0,
    mpcp: Annotated[int, Field("Target's MPCP", min=1, max=MAX_RATING, when=_mpcp_limits_pool)] = 6,
    armor: Annotated[int, Field("Armor's bonus", min=0, max=MAX_RATING, fold=_DEFENCES)] = 0,
    mirrors: Annotated[int, Field("Mirrors' bonus", min=0, max=MAX_RATING, fold=_DEFENCES)] = 0,
    shield: Annotated[int, Field("Shield's bonus", min=0, max=MAX_RATING, fold=_DEFENCES)] = 0,
    wound_boxes: Annotated[int, Field("Attacker's wound boxes", min=0, max=TRACK_BOXES - 1, fold=MODIFIERS)] = 0,
    utility_modifier: Annotated[int, Field("Several utilities", min=0, max=20, fold=MODIFIERS, when=_is_decker)] = 0,
    smoke: Smoke = 0,
    modifier: Modifier = 0,
    resist_modifier: ResistModifier = 0,
    area: Area = False,
    shield_rating: Annotated[
        int | None,
        Field("Shield's rating now", min=1, max=MAX_RATING, fold=MODIFIERS, when=lambda area, shield: area and shield),
    ] = None,
    successes: AttackSuccesses = None,
    resisted: Annotated[int | None, Field("Bod successes", min=0, max=MAX_DICE, rolled=True)] = None,
    dodged: Annotated[
        int | None, Field("Pool successes", min=0, max=MAX_DICE, rolled=True, when=lambda resist_pool: resist_pool)
    ] = None,
    roller: Roller | None = None,
) -> Result:
    """IC or a rival decker attacks a persona, which resists with Bod and pool dice."""
    if area and shield and (shield_rating or 0) < shield:
        raise RuleError(f"Enter Shield's current rating, at least {shield}: it limits the doubling.", "shield_rating")
    target = PersonaDefence(bod, evasion, hardening, mpcp, armor, mirrors, Guard(shield_rating or shield, shield))
    fight = exchange(
        Weapon(rating, damage, attacker, area),
        target,
        colour,
        Hindrance(wound_modifier(wound_boxes), utility_modifier, smoke, modifier),
        pool=pool,
        resist_pool=resist_pool,
        resist_modifier=resist_modifier,
    )
    wear = Note(f"If running, these lose a point of rating: {listed(worn_by(attacker))}.")
    return _fought(fight, roller, successes, resisted, dodged, wear)


@table("Damage by margin and base level")
def staging_table() -> Result:
    margins = {"−8 or less": -8, "−6, −7": -6, "−4, −5": -4, "−2, −3": -2, "−1 to +1": 0}
    margins |= {"+2, +3": 2, "+4, +5": 4, "+6, +7": 6, "+8 or more": 8}

    def letter(level: Damage) -> str | None:
        return None if level is Damage.NONE else level.label[0]

    rows = [(label, *(letter(staged(base, margin)) for base in Damage)) for label, margin in margins.items()]
    return Result(Table(("Margin", *(letter(base) or "None" for base in Damage)), rows, mark=4))


@table("Damage Levels (base game)")
def damage_table() -> Result:
    rows = [
        (level, level.boxes, "Out" if level.modifier is None else signed(level.modifier))
        for level in Damage
        if level.boxes
    ]
    return Result(Table(("Level", "Boxes", "Wound modifier"), rows))


@calculator("Condition monitor")
def condition_monitor(
    boxes: Annotated[int, Field("Boxes already marked", min=0, max=TRACK_BOXES)] = 0,
    damage: Annotated[Damage, Field("New damage")] = Damage.NONE,
) -> Result:
    """Mark a hit and read off the wound modifier."""
    total = marked(boxes, damage)
    modifier = None if is_full(total) else wound_modifier(total)
    return Result(
        Headline("Crashed", "The monitor is full", tone="bad")
        if modifier is None
        else Headline(boxes_of(total), f"{signed(modifier)} to target numbers, {signed(-modifier)} to initiative"),
        monitor("Condition monitor", total),
        Steps(
            Step("Already marked", boxes),
            Step("New damage", signed(damage.boxes), damage.label, rule="condition-monitors"),
            Step("Boxes", total, f"Wound level: {wound_level(total)}", rule="condition-monitors", total=True),
        ),
        boxes=total,
        modifier=modifier,
        crashed=is_full(total),
    )
