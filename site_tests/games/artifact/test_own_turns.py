"""Players dodge, repair and finish their turns from their phones."""

import pytest

from site_tests.games.secrecy import check_odds
from site_tests.support.drivers import Player, Widget, played_once


@pytest.fixture
@played_once
def gm():
    return Widget("artifact.scene").do("copy")


def ilsa_in(gm):
    return gm.send().state["actors"][0]


def shot_at(gm, target="Ilsa"):
    """The sentry has three successes. Ilsa's Ref of 5 gives targets of 5, 2 and 1."""
    return Player(gm.send().act("Laser", target=target, roll=1), "Ilsa")


def test_a_dodge_costs_an_action_and_is_rolled_once_against_each_attack(gm):
    ilsa = shot_at(gm).act("Dodge", roll=2)
    assert (ilsa_in(gm)["acted"], ilsa_in(gm)["damage"], gm.state["strike"]["successes"]) == (1, 0, 1)
    assert ilsa.log[-1] == "Ilsa dodges: The attack keeps 1 success (rolled 2)."
    assert ("Dodge" in ilsa.labels, "Dodge" in gm.labels, "Laser" in ilsa.received) == (False, False, False)
    gm.press("26 damage")
    assert "Dodge" in shot_at(gm).labels


def test_a_dodge_that_takes_every_success_ends_the_attack(gm):
    assert "Cannon" in shot_at(gm).act("Dodge", roll=1).labels
    assert (ilsa_in(gm)["damage"], gm.state["strike"]) == (0, None)


def test_a_pilot_dodges_with_a_skill_and_sees_the_true_odds(gm):
    assert "Targets 9 / 5 / 2 / 1" in shot_at(gm, "Crawler (Rear)").press("Dodge").text
    check_odds(gm.send(), "Ilsa", "Dodge")


def test_only_the_target_is_offered_a_dodge(gm):
    shot_at(gm.act("Add an NPC", name="Bram", player=True))
    assert "Dodge" not in Player(gm, "Bram").labels


def test_an_attacker_who_is_out_of_sight_is_not_given_away_by_a_dodge(gm):
    gm.act("Add an opponent", name="Lurker", unseen=True).act("Carbine", target="Ilsa", roll=1)
    assert "Dodge" not in Player(gm, "Ilsa").labels
    assert "Lurker" not in Player(gm.send().act("Dodge", roll=5), "Ilsa").received


def test_ending_a_turn_gives_up_its_actions_and_so_the_dodge(gm):
    ilsa = Player(gm, "Ilsa").press("End turn")
    assert (ilsa.log, ilsa.labels, shot_at(gm).labels) == (["Ilsa has finished acting."], ["Check"], ["Check"])
    gm.send().press("26 damage").press("Next turn")
    assert "Cannon" in ilsa.send().labels


@pytest.mark.parametrize(("target", "item"), [("Ilsa", "Rifle"), ("Crawler (Rear)", "Cannon")])
def test_a_player_repairs_their_own_gear_for_an_action(gm, target, item):
    gm.act("Add an NPC", name="Bram", player=True).act("Laser", target=target, roll=2).act("Damage gear", item=item)
    assert f"Repair {item}" not in Player(gm, "Bram").labels
    ilsa = Player(gm, "Ilsa").press(f"Repair {item}")
    assert (ilsa.log[-1], item in ilsa.labels, ilsa_in(gm)["acted"]) == (f"Ilsa repairs {item}.", True, 1)
    assert f"Repair {item}" not in gm.labels


def test_a_player_mends_a_generator_unless_the_vehicles_numbers_are_a_secret(gm):
    ilsa = Player(gm.overrule("Ilsa › Crawler", generators=0), "Ilsa").press("Mend a generator")
    assert (ilsa_in(gm)["ride"]["generators"], ilsa_in(gm)["acted"]) == (1, 1)
    gm.act("Reveal or hide", subject="Crawler (Ilsa)", exposure="seen")
    assert "Mend a generator" not in ilsa.send().labels
