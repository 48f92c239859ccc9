"""Condition monitors (base game), and the steps of an attack from target numbers to boxes."""

from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from rules_core import Choice, RuleError, Sum, Term
from rules_core.dice import Odds

from ..data import TRACK_BOXES, Colour, Damage, Harm, UtilityKind
from ..rulings import DefenceWear, KillerTarget, ResistancePool, SecurityInCombat
from .execution import Hindrance, SuccessTest, execute, pool_term
from .ic import check_killer_damage
from .utilities.effects import Guard


def wound_level(boxes: int) -> Damage:
    """The worst level whose boxes a monitor has reached."""
    return [level for level in Damage if level.boxes <= boxes][-1]


def wound_modifier(*tracks: int) -> int:
    """What wounds add to target numbers. Each monitor adds its own; a full one is out of the fight instead."""
    return sum(wound_level(boxes).modifier or 0 for boxes in tracks)


def is_full(boxes: int) -> bool:
    return boxes >= TRACK_BOXES


def marked(boxes: int, level: Damage) -> int:
    """A monitor after a hit."""
    return min(boxes + level.boxes, TRACK_BOXES)


def overflow(boxes: int, level: Damage) -> int:
    """The boxes of a hit that do not fit on the monitor."""
    return max(boxes + level.boxes - TRACK_BOXES, 0)


AREA_DICE = 2
SUCCESSES_PER_STAGE = 2


class Attacker(Choice):
    KILLER = "Killer"
    OTHER_IC = "Other IC"
    DECKER = "Decker"


class Weapon(NamedTuple):
    """An attack utility, or IC that attacks."""

    rating: int
    damage: Damage
    wielder: Attacker = Attacker.DECKER
    area_effect: bool = False
    harm: Harm = Harm.MATRIX


class IcDefence(NamedTuple):
    rating: int
    hardened: bool = False


class PersonaDefence(NamedTuple):
    """`armor` and `mirrors` are the bonuses that those utilities give now."""

    bod: int
    evasion: int
    hardening: int
    mpcp: int
    armor: int = 0
    mirrors: int = 0
    shield: Guard = Guard()


class Exchange(NamedTuple):
    """The three rolls of one attack. The target's pool dice are rolled apart, for the clean miss."""

    weapon: Weapon
    colour: Colour
    attack: SuccessTest
    resistance: SuccessTest
    dodge: SuccessTest

    @property
    def by_ic(self) -> bool:
        return self.weapon.wielder is not Attacker.DECKER

    def gets_through(self, attack: int) -> bool:
        """Whether the target has to resist at all."""
        return past_security(attack, self.colour, self.by_ic) is not None

    def strike(self, attack: int, resistance: int, dodge: int) -> "Strike":
        return resolve(self.weapon.damage, self.colour, attack, resistance + dodge, dodge, by_ic=self.by_ic)

    def damage_odds(self, *scores: int | None) -> Odds[Damage]:
        """Each level's chance, given any scores. Folding in a roll at a time is far less work than every triple."""

        def lead(counted: int | None, dodged: int) -> int | None:
            return None if counted is None or is_clean_miss(counted, dodged) else counted - dodged

        tests = zip_longest((self.attack, self.resistance, self.dodge), scores)
        attack, resistance, dodge = (test.odds() if score is None else Odds({score: 1}) for test, score in tests)
        leads = attack.map(lambda successes: past_security(successes, self.colour, self.by_ic)).against(dodge, lead)
        margins = leads.against(resistance, lambda ahead, resisted: None if ahead is None else ahead - resisted)
        return margins.map(lambda margin: Damage.NONE if margin is None else staged(self.weapon.damage, margin))


class Ending(Choice):
    MISS = "Miss"
    STOPPED = "Stopped by the node"
    CLEAN_MISS = "Clean miss"
    HIT = "Hit"


class Strike(NamedTuple):
    """How an attack ends. `counted` is the attacker's successes once the node has had its say."""

    verdict: Ending
    base: Damage
    attacker: int
    defender: int
    defender_pool: int
    counted: int = 0
    level: Damage = Damage.NONE

    @property
    def hit(self) -> bool:
        return self.verdict is Ending.HIT

    @property
    def margin(self) -> int:
        return self.counted - self.defender


def aims_at_bod(wielder: Attacker) -> bool:
    return wielder is Attacker.KILLER and KillerTarget.BOD.holds()


def attack_roll(weapon: Weapon, pool: int, target: IcDefence | PersonaDefence, hindrance: Hindrance) -> SuccessTest:
    """The rating in dice, and as many pool dice again, against IC's rating or a persona's Evasion."""
    if pool and weapon.wielder is not Attacker.DECKER:
        raise RuleError("IC has no Hacking Pool.", "pool")
    if weapon.wielder is Attacker.KILLER:
        check_killer_damage(weapon.damage)
    dice = Sum(
        Term("Attacker's rating", weapon.rating, "attack-test"),
        pool_term(pool, weapon.rating, "no more than the utility's rating", "attack-test"),
    )
    if isinstance(target, IcDefence):
        base = [Term("IC's rating", target.rating, "attack-test")]
    elif aims_at_bod(weapon.wielder):
        base = [Term("Bod", target.bod, "killer"), Term("Armor", target.armor, "defences")]
    else:
        base = [Term("Evasion", target.evasion, "attack-test"), Term("Mirrors", target.mirrors, "defences")]
    return SuccessTest(dice, Sum(*base, *hindrance.terms))


def resistance_roll(weapon: Weapon, target: IcDefence | PersonaDefence, modifier: int = 0) -> SuccessTest:
    """IC rolls its rating and a persona its Bod, against the attack's rating less Hardening. Wounds do not count."""
    rating = Term("Attacker's rating", weapon.rating, "resistance-test")
    other = Term("Other modifiers", modifier, "resistance-test")
    spread = Term("Area-Effect", AREA_DICE if weapon.area_effect else 0, "area-effect")
    if isinstance(target, IcDefence):
        dice = Sum(Term("IC's rating", target.rating, "resistance-test"), spread if target.hardened else None)
        return SuccessTest(dice, Sum(rating, other))
    shield = target.shield.doubled if weapon.area_effect else target.shield.bonus
    return SuccessTest(
        Sum(Term("Bod", target.bod, "resistance-test"), Term("Armor", target.armor, "defences"), spread),
        Sum(
            rating, Term("Hardening", -target.hardening, "resistance-test"), Term("Shield", -shield, "defences"), other
        ),
    )


def dodge_dice(target: IcDefence | PersonaDefence, pool: int) -> Term:
    """The pool dice that a decker adds to resist."""
    limited = partial(pool_term, pool, rule="resistance-test", field="resist_pool")
    if isinstance(target, IcDefence):
        return limited(0, "IC has no Hacking Pool")
    if ResistancePool.BOD.holds():
        return limited(target.bod + target.armor, "no more than Bod with Armor")
    return limited(target.mpcp if ResistancePool.MPCP.holds() else None, "no more than the MPCP")


def exchange(
    weapon: Weapon,
    target: IcDefence | PersonaDefence,
    colour: Colour,
    hindrance: Hindrance = Hindrance(),
    pool: int = 0,
    resist_pool: int = 0,
    resist_modifier: int = 0,
) -> Exchange:
    attack = attack_roll(weapon, pool, target, hindrance)
    resistance = resistance_roll(weapon, target, resist_modifier)
    dodge = SuccessTest(Sum(dodge_dice(target, resist_pool)), resistance.target_terms)
    return Exchange(weapon, colour, attack, resistance, dodge)


def faces_security(by_ic: bool) -> bool:
    return not by_ic and not SecurityInCombat.IGNORE.holds()


def past_security(successes: int, colour: Colour, by_ic: bool) -> int | None:
    """The successes that count, or None if the attack fails. A decker's must reach the Security Rating."""
    if not successes:
        return None
    if not faces_security(by_ic):
        return successes
    execution = execute(successes, colour)
    if not execution.runs:
        return None
    return execution.net if SecurityInCombat.SUBTRACT.holds() else successes


def is_clean_miss(counted: int, defender_pool: int) -> bool:
    """The target's pool dice alone beat the attack."""
    return defender_pool > counted


def stages(margin: int) -> int:
    """One level for every two full successes, in either direction, so losing by one changes nothing."""
    steps = abs(margin) // SUCCESSES_PER_STAGE
    return steps if margin > 0 else -steps


def staged(base: Damage, margin: int) -> Damage:
    levels = list(Damage)
    return levels[min(max(levels.index(base) + stages(margin), 0), len(levels) - 1)]


def resolve(
    base: Damage, colour: Colour, attacker: int, defender: int, defender_pool: int = 0, *, by_ic: bool = False
) -> Strike:
    """Compare the successes. `defender` is the target's total, pool dice included."""
    if defender_pool > defender:
        raise RuleError("Pool successes are part of the target's total, so they cannot exceed it.", "defender_pool")
    rolled = (base, attacker, defender, defender_pool)
    counted = past_security(attacker, colour, by_ic)
    if counted is None:
        return Strike(Ending.STOPPED if attacker else Ending.MISS, *rolled)
    if is_clean_miss(counted, defender_pool):
        return Strike(Ending.CLEAN_MISS, *rolled, counted)
    return Strike(Ending.HIT, *rolled, counted, staged(base, counted - defender))


def worn_by(wielder: Attacker) -> tuple[UtilityKind, ...]:
    """The defences that lose a point when this attacker hits, even for no damage."""
    if DefenceWear.ALL.holds():
        return UtilityKind.ARMOR, UtilityKind.MIRRORS, UtilityKind.SHIELD
    return UtilityKind.ARMOR if aims_at_bod(wielder) else UtilityKind.MIRRORS, UtilityKind.SHIELD
