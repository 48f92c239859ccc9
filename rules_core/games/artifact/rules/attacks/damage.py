"""What an attack's successes buy, and the damage that follows."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules_core import Choice, RuleError

from ...data import ARMOR_RATING_LEFT, BURST_SHARE, EXTRA_DAMAGE, GEAR_SHARE, LOWER_DAMAGE, MOST_PICKS, SHIELD_LEFT
from ...rulings import AttackStress, BurstRounding, BurstSuccesses, LowerDamageOrder
from ..checks import share_of


class Chooser(Choice):
    ATTACKER = "Attacker"
    DEFENDER = "Defender"
    REFEREE = "Game master"


class Shot(NamedTuple):
    """What is fired. `rounds_landed` have already hit other targets."""

    damage: int
    rounds: int = 1
    rounds_landed: int = 0
    beam_targets: int = 1

    @property
    def rounds_left(self) -> int:
        return self.rounds - self.rounds_landed

    @property
    def splits(self) -> int:
        """Each added target of a beam takes one Lower Damage, and is the condition that it earns."""
        return self.beam_targets - 1

    def require_rounds_left(self) -> None:
        if self.rounds_left < 1:
            raise RuleError("No rounds are left to hit this target.", field="rounds_landed")

    def on_next_target(self, spare: int) -> int:
        """The successes for another target. A split beam hits it for free, which is as good as one more."""
        return spare + bool(self.splits)


class Defences(NamedTuple):
    shield: int = 0
    armor_rating: int = 0
    armor_hp: int = 0
    vehicle: bool = False


class Picks(NamedTuple):
    """How many times each attack condition is picked against one target."""

    target_hit: int = 1
    avoid_armor: int = 0
    avoid_shields: int = 0
    damage_gear: int = 0
    wear_down: int = 0
    extra_damage: int = 0
    lower_damage: int = 0

    @property
    def paid(self) -> int:
        return sum(self) - self.lower_damage

    @property
    def cost(self) -> int:
        """Each Lower Damage pays for one other pick, but never for the first Target Hit."""
        return max(1, self.paid - self.lower_damage) if any(self) else 0

    def spare(self, successes: int) -> int:
        return successes - self.cost

    def unused(self, successes: int) -> int:
        """How many more conditions could be picked, counting any that Lower Damage has earned."""
        return successes + self.lower_damage - self.paid


def compulsory_hits(successes: int) -> int:
    """The first success, if there is one, must buy Target Hit."""
    return min(1, successes)


def require_legal(picks: Picks, successes: int, shot: Shot) -> None:
    """The first success buys Target Hit, and the picks cannot cost more successes than were rolled."""
    shot.require_rounds_left()
    if any(picks) and not successes:
        raise RuleError("With no successes the attack misses, and buys no conditions.", field="successes")
    if picks.target_hit < compulsory_hits(successes):
        raise RuleError("The first success must buy Target Hit.", field="target_hit")
    if picks.lower_damage + shot.splits > MOST_PICKS:
        raise RuleError("Damage can be lowered only twice, and each added beam target is once.", field="lower_damage")
    if picks.cost > successes:
        raise RuleError(f"These picks cost {picks.cost} successes, and you have {successes}.", field="successes")


def fifths_landed(shot: Shot, picks: Picks) -> int:
    """Each Target Hit lands a fifth of a burst. Under one ruling, so does each success that buys something else."""
    return max(picks.target_hit, picks.cost) if shot.rounds > 1 and BurstSuccesses.EVERY.holds() else picks.target_hit


def rounds_hitting(shot: Shot, picks: int) -> int:
    """Each Target Hit lands one round in five, and no round lands twice."""
    if not picks:
        return 0
    match BurstRounding.current():
        case BurstRounding.DOWN:
            hits = picks * max(1, share_of(shot.rounds, BURST_SHARE))
        case BurstRounding.UP:
            hits = picks * -share_of(-shot.rounds, BURST_SHARE)
        case BurstRounding.ONCE:
            hits = max(1, share_of(shot.rounds * picks, BURST_SHARE))
    return min(hits, shot.rounds_left)


def spread(rounds: int, picks_per_target: Iterable[int]) -> tuple[int, ...]:
    """The rounds that hit each target of one burst, in order."""
    hits: list[int] = []
    for picks in picks_per_target:
        if picks and sum(hits) == rounds:
            raise RuleError(f"No rounds are left for target {len(hits) + 1}.", field="picks")
        hits.append(rounds_hitting(Shot(0, rounds, sum(hits)), picks))
    return tuple(hits)


def attack_stress() -> int:
    """The stress of a damaging hit, and of each Wear Down."""
    return 10 if AttackStress.TEN.holds() else 1


class Hit:
    """An attack on one target. What each defence `stopped` is a total over all the rounds that hit.

    Each round meets the shield, any gear, the Armor Rating and the armor's hit points, in that order.
    """

    def __init__(self, shot: Shot, defences: Defences, picks: Picks) -> None:
        self.shot, self.defences, self.picks = shot, defences, picks
        self.fifths = fifths_landed(shot, picks)
        self.hits = rounds_hitting(shot, self.fifths)
        self.halvings = picks.lower_damage + shot.splits
        self.lowered_first = LowerDamageOrder.BEFORE.holds()
        whole, lowered = LOWER_DAMAGE[0], LOWER_DAMAGE[self.halvings]
        early, late = (lowered, whole) if self.lowered_first else (whole, lowered)
        self.round_damage = share_of(shot.damage, early)
        self.shield_in_play = share_of(defences.shield, SHIELD_LEFT[picks.avoid_shields])
        self.armor_rating = share_of(defences.armor_rating, ARMOR_RATING_LEFT[picks.avoid_armor])
        extra, gear_share = EXTRA_DAMAGE[picks.extra_damage], GEAR_SHARE[picks.damage_gear]
        self.multiplier = extra if self.lowered_first else extra * late

        past_shield = _soaked([(self.hits, self.round_damage)], self.shield_in_play)
        past_gear = [(rounds, damage - share_of(damage, gear_share)) for rounds, damage in past_shield]
        past_rating = [(rounds, max(0, damage - self.armor_rating)) for rounds, damage in past_gear]
        past_armor = _soaked(past_rating, defences.armor_hp)
        self.incoming, self.through = self.hits * self.round_damage, _total(past_armor)
        after_shield, after_gear, after_rating = _total(past_shield), _total(past_gear), _total(past_rating)
        self.shield_stopped, self.diverted = self.incoming - after_shield, after_shield - after_gear
        self.rating_stopped, self.armor_stopped = after_gear - after_rating, after_rating - self.through
        self.shield_left = defences.shield - self.shield_stopped
        self.armor_hp_left = defences.armor_hp - self.armor_stopped
        self.gear_damage = _total(_shares(_shares(past_shield, gear_share), late))
        self.damage_taken = _total(_shares(past_armor, self.multiplier))

    @property
    def hit_stress(self) -> int:
        """A person who takes any damage takes physical stress, once for the whole attack."""
        return attack_stress() if self.damage_taken and not self.defences.vehicle else 0

    @property
    def wear_stress(self) -> int:
        """Wear Down stresses a person even when no damage gets through."""
        return 0 if self.defences.vehicle else self.picks.wear_down * attack_stress()

    @property
    def stress(self) -> int:
        return self.hit_stress + self.wear_stress

    @property
    def criticals(self) -> int:
        """Wear Down gives a vehicle a critical hit only if the vehicle takes damage."""
        return self.picks.wear_down if self.defences.vehicle and self.damage_taken else 0

    def can_go_on(self, successes: int, targets_struck: int) -> bool:
        """A split beam goes on to all its targets. A burst can go on while it has both a success and a round left."""
        if self.shot.splits:
            return targets_struck < self.shot.beam_targets
        return self.picks.spare(successes) > 0 and self.hits < self.shot.rounds_left

    @property
    def next_shot(self) -> Shot:
        """What is left for another target."""
        return self.shot if self.shot.splits else self.shot._replace(rounds_landed=self.shot.rounds_landed + self.hits)

    @property
    def location_chooser(self) -> Chooser | None:
        """Extra Damage gives the attacker the hit location and Lower Damage the defender, unless both apply."""
        if not self.hits:
            return None
        if bool(self.picks.extra_damage) == bool(self.halvings):
            return Chooser.REFEREE
        return Chooser.DEFENDER if self.halvings else Chooser.ATTACKER


# Pairs of (rounds, damage of each), in firing order. However long the burst, there are only a few.
_Volley = list[tuple[int, int]]


def _soaked(volley: _Volley, hit_points: int) -> _Volley:
    """The rounds that get past a pool of hit points, which wears away as it absorbs them."""
    past: _Volley = []
    for rounds, damage in volley:
        if rounds * damage <= hit_points:
            hit_points -= rounds * damage
        else:
            stopped, dent = divmod(hit_points, damage)
            past += [(1, damage - dent), (rounds - stopped - 1, damage)]
            hit_points = 0
    return past


def _shares(volley: _Volley, share: Fraction) -> _Volley:
    return [(rounds, share_of(damage, share)) for rounds, damage in volley]


def _total(volley: _Volley) -> int:
    return sum([rounds * damage for rounds, damage in volley])
