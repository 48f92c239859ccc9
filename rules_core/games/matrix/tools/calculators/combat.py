"""Calculators for attacks and their damage."""

from typing import Annotated

from rules_core import (
    Check,
    Field,
    Headline,
    Note,
    Result,
    RuleError,
    Step,
    Steps,
    Table,
    calculator,
    capitalised,
    counted,
    listed,
    signed,
    table,
)

from ...data import MAX_POOL, MAX_RATING, TRACK_BOXES, Colour, Damage
from ...rules import combat
from ...rules.combat import Attacker, Exchange, IcDefence, PersonaDefence, Weapon
from ...rules.deckers import Bod, Evasion, Hardening
from ...rules.execution import MODIFIERS, Hindrance, Modifier, Pool
from ...rules.utilities.effects import Guard
from ...rulings import ResistancePool
from ..checks.attacks import attack_check, monitor, staging_blocks, verdict_of
from ..inputs import fills
from ..inputs.fields import (
    MAX_DICE,
    BaseDamage,
    IcRating,
    Modifiers,
    NodeColour,
    Rating,
    ResistModifier,
    ResistPool,
    Smoke,
)

_DEFENCES = "Running defences"
Area = Annotated[bool, Field("Area-Effect", fold=MODIFIERS)]


@calculator("Attack staging", sheets={"Attacking decker": fills.base_damage})
def attack_staging(
    attacker: Annotated[int, Field("Attacker's successes", min=0, max=MAX_DICE)] = 0,
    defender: Annotated[int, Field("Target's successes", min=0, max=MAX_DICE)] = 0,
    damage: BaseDamage = Damage.NONE,
    by_ic: Annotated[bool, Field("The attacker is IC")] = False,
    colour: Annotated[Colour, Field("Node colour", when=lambda by_ic: not by_ic)] = Colour.BLUE,
    defender_pool: Annotated[int, Field("Target's, from pool", min=0, max=MAX_DICE)] = 0,
) -> Result:
    """Turn the successes on the table into damage."""
    blow = combat.resolve(damage, colour, attacker, defender, defender_pool, by_ic=by_ic)
    verdict = verdict_of(blow, colour)
    return Result(
        Headline(verdict.text, capitalised(verdict.detail), tone="good" if verdict.good else "muted"),
        *staging_blocks(blow, colour, from_ic=by_ic),
        level=blow.level,
        boxes=blow.level.boxes,
        hit=blow.hit,
    )


def _fought(fight: Exchange) -> Check:
    return attack_check(fight).adding(
        dice=fight.attack.dice,
        target=fight.attack.target,
        resist_dice=fight.resistance.dice + fight.dodge.dice,
        resist_target=fight.resistance.target,
        level=lambda *scores: fight.strike(*scores).level,
        boxes=lambda *scores: fight.strike(*scores).level.boxes,
    )


@calculator("Attack on IC", sheets={"Decker": fills.attack_on_ic})
def attack_odds(
    rating: Rating = 5,
    pool: Pool = 0,
    ic_rating: IcRating = 4,
    damage: BaseDamage = Damage.NONE,
    colour: NodeColour = Colour.BLUE,
    modifiers: Modifiers = Modifiers(),
    area: Area = False,
    hardened: Annotated[bool, Field("The IC is hardened", fold=MODIFIERS, when=lambda area: area)] = False,
    resist_modifier: ResistModifier = 0,
) -> Check:
    """A decker's whole attack: the odds first, then your dice or the page's."""
    weapon, target = Weapon(rating, damage, area_effect=area), IcDefence(ic_rating, hardened)
    return _fought(combat.exchange(weapon, target, colour, modifiers.hindrance, pool, resist_modifier=resist_modifier))


_IF_BLANK = "If blank, its bonus plus this node's Security Rating."
ShieldRolled = Annotated[
    int | None,
    Field("Shield's successes rolled", min=1, max=MAX_DICE, fold=MODIFIERS, when=lambda area: area, help=_IF_BLANK),
]


def _shield_doubles(area: bool, shield: int, shield_rolled: int | None) -> bool:
    return area and bool(shield or shield_rolled)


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
    resist_pool: ResistPool = 0,
    mpcp: Annotated[int, Field("Target's MPCP", min=1, max=MAX_RATING, when=ResistancePool.MPCP.holds)] = 6,
    armor: Annotated[int, Field("Armor's bonus", min=0, max=MAX_RATING, fold=_DEFENCES)] = 0,
    mirrors: Annotated[int, Field("Mirrors' bonus", min=0, max=MAX_RATING, fold=_DEFENCES)] = 0,
    shield: Annotated[int, Field("Shield's bonus", min=0, max=MAX_RATING, fold=_DEFENCES)] = 0,
    wound_boxes: Annotated[int, Field("Attacker's wound boxes", min=0, max=TRACK_BOXES - 1, fold=MODIFIERS)] = 0,
    utility_modifier: Annotated[int, Field("Several utilities", min=0, max=20, fold=MODIFIERS, when=_is_decker)] = 0,
    smoke: Smoke = 0,
    modifier: Modifier = 0,
    resist_modifier: ResistModifier = 0,
    area: Area = False,
    shield_rolled: ShieldRolled = None,
    shield_rating: Annotated[
        int | None, Field("Shield's rating now", min=1, max=MAX_RATING, fold=MODIFIERS, when=_shield_doubles)
    ] = None,
) -> Check:
    """IC or a rival decker attacks a persona, which resists with Bod and pool dice."""
    rolled, least = shield_rolled or (shield and shield + colour.security), max(shield, 1)
    if area and rolled and (shield_rating or 0) < least:
        raise RuleError(f"Enter Shield's current rating, at least {least}: it limits the doubling.", "shield_rating")
    if rolled < shield:
        raise RuleError(f"A bonus of {shield} takes more successes than that.", "shield_rolled")
    guard, weapon = Guard(shield_rating or shield, shield, rolled), Weapon(rating, damage, attacker, area)
    target = PersonaDefence(bod, evasion, hardening, mpcp, armor, mirrors, guard)
    burdens = Hindrance(combat.wound_modifier(wound_boxes), utility_modifier, smoke, modifier)
    fight = combat.exchange(weapon, target, colour, burdens, pool, resist_pool, resist_modifier)
    wear = Note(f"If running, these lose a point of rating: {listed(combat.worn_by(attacker))}.")
    return _fought(fight).adding(lambda *scores: wear if fight.strike(*scores).hit else None)


@table("Damage by margin and base level")
def staging_table() -> Result:
    margins = {"−8 or less": -8, "−6, −7": -6, "−4, −5": -4, "−2, −3": -2, "−1 to +1": 0}
    margins |= {"+2, +3": 2, "+4, +5": 4, "+6, +7": 6, "+8 or more": 8}

    def letter(level: Damage) -> str | None:
        return None if level is Damage.NONE else level.label[0]

    rows = [(label, *(letter(combat.staged(base, margin)) for base in Damage)) for label, margin in margins.items()]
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
    total = combat.marked(boxes, damage)
    modifier = None if combat.is_full(total) else combat.wound_modifier(total)
    if modifier is None:
        headline = Headline("Crashed", "The monitor is full", tone="bad")
    else:
        effect = f"{signed(modifier)} to target numbers, {signed(-modifier)} to the next initiative roll"
        headline = Headline(counted(total, "box"), effect)
    return Result(
        headline,
        monitor("Condition monitor", total),
        Steps(
            Step("Already marked", boxes),
            Step("New damage", signed(damage.boxes), damage.label, rule="condition-monitors"),
            Step("Boxes", total, f"Wound level: {combat.wound_level(total)}", rule="condition-monitors", total=True),
        ),
        boxes=total,
        modifier=modifier,
        crashed=combat.is_full(total),
    )
