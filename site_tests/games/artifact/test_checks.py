import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_core import RuleError
from rules_core.games.artifact.data import COLUMN_SHARES, SAMPLE_ATTRIBUTES, SAMPLE_SKILL
from rules_core.games.artifact.rules.checks import (
    Attempt,
    Throw,
    advantages_of,
    converted,
    impairments_of,
    legal_skill,
    lowest_attribute,
    success_columns,
)
from rules_core.games.artifact.rulings import AdvantageRolls, SkillColumns
from site_tests.support.drivers import Refused, Widget, calc

PILOT = (3, 2, 1, 1)


def targets(check):
    return [column.target for column in check.columns]


def successes_by_roll(check):
    return [Throw(check, die).successes for die in range(1, 11)]


def test_the_sample_character_has_the_printed_columns():
    assert {attribute.label: success_columns(score) for attribute, score in SAMPLE_ATTRIBUTES.items()} == {
        "Con": (3, 1, None, None),
        "Str": (2, 1, None, None),
        "Ref": (5, 2, 1, None),
        "Agi": (6, 3, 1, None),
        "Dex": (4, 2, 1, None),
        "Cha": (8, 4, 2, 1),
        "Int": (1, None, None, None),
        "IQ": (3, 1, None, None),
        "Psy": (4, 2, 1, None),
    }


def test_the_sample_skill_has_the_printed_values():
    assert SAMPLE_SKILL == PILOT


def test_columns_open_at_1_2_4_and_8():
    assert [lowest_attribute(share) for share in COLUMN_SHARES] == [1, 2, 4, 8]


@pytest.mark.parametrize(("percentile", "attribute"), [(10, 1), (1, 1), (14, 1), (15, 2), (25, 3), (64, 6), (100, 10)])
def test_a_percentile_score_converts_to_the_nearest_tenth(percentile, attribute):
    assert converted(percentile) == attribute


def test_a_skill_adds_to_each_column():
    assert targets(Attempt(6, PILOT)) == [9, 5, 2, 1]
    assert successes_by_roll(Attempt(6, PILOT)) == [4, 3, 2, 2, 2, 1, 1, 1, 1, 0]


def test_a_skill_opens_blank_columns():
    assert targets(Attempt(1, PILOT)) == [4, 2, 1, 1]
    assert successes_by_roll(Attempt(1, PILOT)) == [4, 2, 1, 1, 0, 0, 0, 0, 0, 0]


def test_a_table_can_keep_blank_columns_closed():
    with SkillColumns.EXISTING_ONLY.applied():
        assert successes_by_roll(Attempt(1, PILOT)) == [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]


def test_a_target_of_ten_or_more_always_passes():
    assert targets(Attempt(8, PILOT)) == [11, 6, 3, 2]
    assert Throw(Attempt(8, PILOT), 10).successes == 1


@pytest.mark.parametrize("values", [(3, 2, 1), (1, 2, 0, 0)])
def test_a_skill_has_four_values_that_never_rise(values):
    with pytest.raises(RuleError) as refusal:
        legal_skill(values)
    assert refusal.value.field == "skill"


@pytest.mark.parametrize(
    ("attribute", "modifiers", "die", "extra_dice", "successes"),
    [
        pytest.param(5, impairments_of(40), 2, (4,), 1, id="an Impairment takes a success"),
        pytest.param(5, impairments_of(40), 2, (5,), 2, id="an Impairment misses"),
        pytest.param(3, advantages_of(20), 9, (2,), 1, id="an Advantage rescues a failed roll"),
        pytest.param(8, advantages_of(20, 30), 1, (2, 3), 6, id="Advantages pass four successes"),
        pytest.param(3, impairments_of(40), 9, (1,), 0, id="successes stop at none"),
        pytest.param(3, impairments_of(40) + advantages_of(20), 9, (1, 1), 0, id="they cancel before the floor"),
    ],
)
def test_each_advantage_and_impairment_has_its_own_die(attribute, modifiers, die, extra_dice, successes):
    assert Throw(Attempt(attribute, (), modifiers), die, extra_dice).successes == successes


def test_a_table_can_shift_the_targets_instead():
    with AdvantageRolls.SHIFT_TARGETS.applied():
        assert targets(Attempt(6, PILOT, advantages_of(20) + impairments_of(40))) == [7, 3, None, None]
        assert targets(Attempt(3, (), advantages_of(20))) == [5, 3, 2, 2]
        with SkillColumns.EXISTING_ONLY.applied():
            assert targets(Attempt(3, (), advantages_of(20))) == [5, 3, None, None]


def test_a_percentage_must_fit_a_d10():
    with pytest.raises(RuleError, match="25%"):
        advantages_of(25)


@pytest.mark.parametrize("attribute", [1, 4, 10])
def test_the_odds_match_a_count_of_every_roll(attribute):
    column_targets = [attribute // 2**index + bonus for index, bonus in enumerate(PILOT)]
    counts = Counter(
        max(0, sum(die <= target for target in column_targets) + (help <= 3) - (hindrance <= 4))
        for die, help, hindrance in product(range(1, 11), repeat=3)
    )
    odds = Attempt(attribute, PILOT, advantages_of(30) + impairments_of(40)).odds()
    assert {count: odds[count] for count in odds} == {count: Fraction(ways, 1000) for count, ways in counts.items()}


def test_typed_dice_are_kept_and_blank_ones_rolled():
    scene = Widget("artifact.scene").act("Check", advantages=[20, 20], roll=7)
    assert re.search(r"rolled 7, Advantage \d+, Advantage \d+\)", scene.log[-1])


def test_a_typed_roll_needs_its_extra_dice():
    with pytest.raises(Refused, match="2 in all"):
        calc("artifact.check", advantages=[20, 20], roll=7, extra_dice=[1])


def test_a_0_on_any_d10_is_a_10():
    assert calc("artifact.check", attribute=9, advantages=90, roll=0, extra_dice=0)["successes"] == 0
