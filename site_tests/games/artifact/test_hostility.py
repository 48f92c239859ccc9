"""Aggression confines every hostile action to its source, and Attachment impairs every one against its source."""

import pytest

from site_tests.support.drivers import Player, Widget

SENTRY = 1
CONFINED = ["Under Aggression, Sentry can be hostile only to whoever caused it."]
IMPAIRED = "40% Impairment (Attachment)"


def sentry_under(condition):
    """Ilsa has caused it, and a porter stands by."""
    scene = Widget("artifact.scene").act("Add an NPC", name="Porter", score=4, damage=5)
    return scene.act("Exchange", defender="Sentry", condition=condition, roll=1, defender_roll=10).press("Accept")


def approaches(scene, person, condition, **more):
    scene.press("Exchange", SENTRY).fill(roll=1, defender_roll=10, defender=person, condition=condition)
    return scene.fill(more).do("submit")


def changes(scene):
    return [each.removeprefix("Present ") for each in scene.labels if each.startswith("Present ")]


@pytest.mark.parametrize("condition", ["coercion", "aggression"])
def test_an_angry_character_threatens_and_goads_only_whoever_angered_them(condition):
    scene = approaches(sentry_under("aggression"), "Porter", condition)
    assert (set(scene.errors), scene.state["offer"]) == (set(CONFINED), None)
    assert approaches(scene.do("cancel"), "Ilsa", condition).state["offer"]["condition"] == condition


def test_they_can_still_bribe_someone_else():
    scene = approaches(sentry_under("aggression"), "Porter", "coercion", bribe=20, extra_dice=9)
    assert scene.state["offer"]["condition"] == "coercion"


@pytest.mark.parametrize(("under", "person"), [("aggression", "Porter"), ("attachment", "Ilsa")])
def test_a_friendly_roll_cannot_be_turned_into_a_hostile_one_that_it_would_not_have_been(under, person):
    assert changes(approaches(sentry_under(under), person, "passive")) == ["Attachment", "Conformity"]


def test_a_roll_that_bore_the_impairment_can():
    scene = approaches(sentry_under("attachment"), "Ilsa", "passive", hostile=True, extra_dice=9)
    assert changes(scene) == ["Attachment", "Aggression", "Coercion", "Conformity"]


@pytest.mark.parametrize(("condition", "impaired"), [("coercion", True), ("aggression", True), ("passive", False)])
def test_attachment_impairs_a_threat_or_a_taunt_unasked(condition, impaired):
    form = sentry_under("attachment").press("Exchange", SENTRY).fill(defender="Ilsa", condition=condition)
    assert (IMPAIRED in form.text) == impaired


def test_a_check_or_an_exchange_that_is_marked_hostile_is_confined_too():
    scene = sentry_under("aggression").act("Exchange", 2, defender="Sentry", roll=1, defender_roll=10).press("Accept")
    assert set(approaches(scene, "Porter", "passive", hostile=True).errors) == set(CONFINED)
    assert set(scene.press("Check", SENTRY).fill(hostile_to="Porter").do("submit").errors) == set(CONFINED)


def test_aggression_confines_nothing_once_its_source_has_left():
    scene = sentry_under("aggression").act("Add an NPC").press("Remove Ilsa")
    assert scene.act("Exchange", defender="Porter", condition="coercion", roll=1, defender_roll=10).state["offer"]


def test_a_player_is_confined_by_someone_whom_they_cannot_see():
    gm = Widget("artifact.scene").do("copy").act("Add an opponent", name="Lurker", unseen=True)
    gm.act("Exchange", 2, defender="Ilsa", condition="aggression", roll=1, defender_roll=10).press("Accept")
    ilsa = Player(gm, "Ilsa").press("Exchange").fill(roll=1, condition="coercion").do("submit")
    assert ilsa.errors == ["That cannot be done just now. Ask the game master."]
