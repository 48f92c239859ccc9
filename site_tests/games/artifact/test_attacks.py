from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core import RuleError
from rules_core.games.artifact.rules.attacks.damage import (
    Chooser,
    Defences,
    Hit,
    Picks,
    Shot,
    require_legal,
    spread,
)
from rules_core.games.artifact.rules.attacks.ranking import prospects, ranked
from rules_core.games.artifact.rules.checks import Attempt
from rules_core.games.artifact.rulings import AttackStress, BurstRounding, LowerDamageOrder
from site_tests.support.drivers import THOROUGH

TROOPER = Defences(shield=10, armor_rating=8, armor_hp=5)


@pytest.mark.parametrize(
    ("defences", "picks", "damage"),
    [
        (Defences(armor_rating=40), Picks(), 60),
        (Defences(armor_rating=40), Picks(avoid_armor=1), 80),
        (Defences(armor_rating=40), Picks(avoid_armor=2), 90),
        (Defences(armor_hp=40), Picks(avoid_armor=2), 60),
        (Defences(shield=40), Picks(avoid_shields=1), 80),
        (Defences(shield=40), Picks(avoid_shields=2), 100),
        (Defences(), Picks(damage_gear=1), 50),
        (Defences(), Picks(damage_gear=2), 0),
        (Defences(), Picks(extra_damage=1), 150),
        (Defences(), Picks(extra_damage=2), 200),
        (Defences(), Picks(lower_damage=1), 50),
        (Defences(), Picks(lower_damage=2), 25),
    ],
)
def test_each_condition_does_what_the_draft_says_to_100_damage(defences, picks, damage):
    assert Hit(Shot(100), defences, picks).damage_taken == damage


def test_extra_damage_multiplies_what_gets_through():
    hit = Hit(Shot(50), TROOPER, Picks(extra_damage=2))
    assert (hit.damage_taken, hit.stress, hit.location_chooser) == (54, 10, Chooser.ATTACKER)


@pytest.mark.parametrize(("order", "damage"), [(LowerDamageOrder.BEFORE, 3), (LowerDamageOrder.AFTER, 20)])
def test_lower_damage_pays_for_extra_damage(order, damage):
    picks = Picks(lower_damage=1, extra_damage=1)
    with order.applied():
        hit = Hit(Shot(50), TROOPER, picks)
    assert (picks.cost, hit.damage_taken, hit.location_chooser) == (1, damage, Chooser.REFEREE)


@pytest.mark.parametrize(("order", "expected"), [(LowerDamageOrder.BEFORE, (0, 0)), (LowerDamageOrder.AFTER, (5, 10))])
def test_lower_damage_pierces_armor_only_if_it_comes_afterwards(order, expected):
    with order.applied():
        hit = Hit(Shot(20), Defences(armor_rating=20), Picks(lower_damage=1, avoid_armor=1))
    assert (hit.damage_taken, hit.stress) == expected


def test_gear_is_inside_the_shield_and_outside_the_armor():
    hit = Hit(Shot(25), Defences(shield=4, armor_rating=5), Picks(damage_gear=1))
    assert (hit.gear_damage, hit.damage_taken) == (10, 6)


def test_damage_to_gear_alone_causes_no_stress():
    hit = Hit(Shot(25), Defences(), Picks(damage_gear=2, extra_damage=2))
    assert (hit.gear_damage, hit.stress) == (25, 0)


def test_an_avoided_shield_keeps_its_hit_points():
    assert Hit(Shot(50), Defences(shield=11), Picks(avoid_shields=1)).shield_left == 6


@pytest.mark.parametrize(
    ("damage", "vehicle", "stress", "criticals"),
    [(5, False, 10, 0), (15, False, 20, 0), (5, True, 0, 0), (15, True, 0, 1)],
)
def test_wear_down_needs_damage_only_on_a_vehicle(damage, vehicle, stress, criticals):
    hit = Hit(Shot(damage), Defences(armor_rating=10, vehicle=vehicle), Picks(wear_down=1))
    assert (hit.stress, hit.criticals) == (stress, criticals)


def test_a_table_can_scale_attack_stress_down():
    with AttackStress.ONE.applied():
        assert Hit(Shot(15), Defences(), Picks(wear_down=2)).stress == 3


@pytest.mark.parametrize(("targets", "damage"), [(2, 50), (3, 25)])
def test_a_split_beam_lowers_the_damage_to_each_target(targets, damage):
    hit = Hit(Shot(100, beam_targets=targets), Defences(), Picks())
    assert (hit.damage_taken, hit.location_chooser) == (damage, Chooser.DEFENDER)


@pytest.mark.parametrize(
    ("rounding", "rounds", "picks", "hits"),
    [
        (BurstRounding.DOWN, 10, [2, 1], (4, 2)),
        (BurstRounding.DOWN, 3, [2], (2,)),
        (BurstRounding.ONCE, 3, [2], (1,)),
        (BurstRounding.DOWN, 12, [3, 1], (6, 2)),
        (BurstRounding.UP, 12, [3, 1], (9, 3)),
        (BurstRounding.ONCE, 12, [3, 1], (7, 2)),
        (BurstRounding.DOWN, 10, [4, 3], (8, 2)),
    ],
)
def test_each_target_hit_lands_a_fifth_of_a_burst(rounding, rounds, picks, hits):
    with rounding.applied():
        assert spread(rounds, picks) == hits


def test_a_single_shot_cannot_hit_two_targets():
    with pytest.raises(RuleError, match="target 2"):
        spread(1, [1, 1])


@pytest.mark.parametrize(
    ("picks", "successes", "shot", "field"),
    [
        pytest.param(Picks(lower_damage=1), 0, Shot(20), "successes", id="Lower Damage cannot buy the first hit"),
        pytest.param(Picks(0, extra_damage=1), 2, Shot(20), "target_hit", id="Target Hit comes first"),
        pytest.param(Picks(extra_damage=2), 2, Shot(20), "successes", id="each pick costs a success"),
        pytest.param(Picks(extra_damage=1), 1, Shot(20, beam_targets=2), "successes", id="a split earns no pick"),
        pytest.param(Picks(lower_damage=1), 1, Shot(20, beam_targets=3), "lower_damage", id="a split is a lowering"),
        pytest.param(Picks(), 1, Shot(20, 5, rounds_landed=5), "rounds_landed", id="no round lands twice"),
    ],
)
def test_illegal_picks_are_refused(picks, successes, shot, field):
    with pytest.raises(RuleError) as refusal:
        require_legal(picks, successes, shot)
    assert refusal.value.field == field


def round_by_round(shot, defences, picks, rounding, order):
    """The damage taken, and the armor HP and shield HP lost, worked as at the table with a pencil."""
    hits = {
        BurstRounding.DOWN: picks.target_hit * max(1, shot.rounds // 5),
        BurstRounding.UP: picks.target_hit * ((shot.rounds + 4) // 5),
        BurstRounding.ONCE: max(1, picks.target_hit * shot.rounds // 5),
    }[rounding]
    divisor = 2 ** (picks.lower_damage + shot.beam_targets - 1)
    early, late = (divisor, 1) if order is LowerDamageOrder.BEFORE else (1, divisor)
    shield, armor, taken = [defences.shield, defences.shield // 2, 0][picks.avoid_shields], defences.armor_hp, 0
    shield_before = shield
    for _ in range(min(hits, shot.rounds)):
        damage = shot.damage // early
        damage, shield = max(0, damage - shield), max(0, shield - damage)
        damage -= damage * picks.damage_gear // 2
        damage = max(0, damage - defences.armor_rating // 2**picks.avoid_armor)
        damage, armor = max(0, damage - armor), max(0, armor - damage)
        taken += damage * (2 + picks.extra_damage) // (2 * late)
    return taken, defences.armor_hp - armor, shield_before - shield


def every_legal_spend(successes, shot):
    for hit, armor, shields, gear, wear, extra, lower in product(range(1, successes + 3), *[range(3)] * 6):
        if hit + armor + shields + gear + wear + extra <= successes + lower and lower + shot.beam_targets <= 3:
            yield Picks(hit, armor, shields, gear, wear, extra, lower)


shots = st.builds(Shot, st.integers(0, 90), st.integers(1, 23), st.just(0), st.integers(1, 3))
targets = st.builds(Defences, st.integers(0, 120), st.integers(0, 40), st.integers(0, 60))
readings = st.tuples(st.sampled_from(BurstRounding), st.sampled_from(LowerDamageOrder))


@settings(derandomize=True, max_examples=300 if THOROUGH else 80, deadline=None)
@given(shots, targets, st.builds(Picks, st.integers(1, 9), *[st.integers(0, 2)] * 6), readings)
def test_a_burst_matches_working_it_round_by_round(shot, defences, picks, reading):
    picks = picks._replace(lower_damage=min(picks.lower_damage, 3 - shot.beam_targets))
    with reading[0].applied(), reading[1].applied():
        hit = Hit(shot, defences, picks)
    assert (hit.damage_taken, hit.armor_stopped, hit.shield_stopped) == round_by_round(shot, defences, picks, *reading)


@settings(derandomize=True, max_examples=60 if THOROUGH else 15, deadline=None)
@given(shots, targets, st.integers(1, 9), readings)
def test_the_ranking_matches_trying_every_legal_spend(shot, defences, successes, reading):
    results = {picks: round_by_round(shot, defences, picks, *reading) for picks in every_legal_spend(successes, shot)}
    merit = {picks: result[:1] if result[0] else result for picks, result in results.items()}

    def wasteful(picks):
        parts = product(*(range(count + 1) for count in picks))
        return any(part != picks and merit.get(part, ()) >= merit[picks] for part in parts)

    with reading[0].applied(), reading[1].applied():
        ranking = ranked(shot, defences, successes, most=1000)
    worth_listing = {picks: merit[picks] for picks in merit if not wasteful(picks)}
    assert {hit.picks: hit.damage_taken for hit in ranking} == {picks: merit[picks][0] for picks in worth_listing}
    assert [merit[hit.picks] for hit in ranking] == sorted(worth_listing.values(), reverse=True)
    assert merit[ranking[0].picks] == max(merit.values())


def test_when_nothing_gets_through_the_best_spend_wears_the_armor_most():
    best = ranked(Shot(50), Defences(armor_rating=16, armor_hp=100), 2, most=1)[0]
    assert (best.picks, best.armor_stopped) == (Picks(avoid_armor=1), 42)


def test_a_miss_has_nothing_to_rank():
    assert ranked(Shot(50), TROOPER, 0, most=5) == []


def test_the_odds_of_damage_assume_the_best_spend_of_each_roll():
    damage = prospects(Shot(50), TROOPER, Attempt(4).odds()).damage
    assert {dealt: damage[dealt] for dealt in damage} == {
        0: Fraction(6, 10),
        27: Fraction(2, 10),
        40: Fraction(1, 10),
        54: Fraction(1, 10),
    }
