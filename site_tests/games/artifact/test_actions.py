import pytest

from rules_core import RuleError
from rules_core.games.artifact.rules.actions import actions_in_turn, shield_cost, shield_strength


@pytest.mark.parametrize(
    ("own", "passive", "defying", "generators", "total"),
    [
        pytest.param(3, True, False, 0, 1, id="Passive takes two"),
        pytest.param(3, False, True, 0, 2, id="Coercion takes one"),
        pytest.param(1, True, True, 0, 0, id="never below none"),
        pytest.param(2, False, False, 2, 4, id="each generator adds one"),
        pytest.param(1, True, False, 2, 2, id="a vehicle is never Passive"),
    ],
)
def test_actions_in_a_turn(own, passive, defying, generators, total):
    assert actions_in_turn(own, passive=passive, defying=defying, generators=generators).total == total


def test_a_double_shield_costs_two_actions_and_is_twice_as_strong():
    assert (shield_cost((2,), generators=1, actions=2), shield_strength(2, 150)) == (2, 300)


def test_shields_come_out_of_the_pilots_and_the_vehicles_actions():
    actions = actions_in_turn(2, generators=2)
    assert actions.total - shield_cost((2, 1), generators=2, actions=actions.total) == 1


@pytest.mark.parametrize(
    ("layers", "generators", "reason"), [((1,), 0, "generator"), ((3,), 1, "double"), ((2, 2), 1, "cost 4")]
)
def test_shields_have_limits(layers, generators, reason):
    with pytest.raises(RuleError, match=reason):
        shield_cost(layers, generators, actions=3)
