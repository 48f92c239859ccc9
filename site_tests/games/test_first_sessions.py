"""Each book as a newcomer meets it: its main calculators, and its example scene over several turns."""

from site_tests.support.drivers import Widget


def test_the_artifacts_check_and_attack():
    assert Widget("artifact.check").fill(attribute=1, skill="3, 2, 1, 1", roll=1).headline == "4 successes"
    attack = Widget("artifact.attack").fill(successes=3, damage=50, shield=10, armor_rating=8, armor_hp=5)
    assert attack.press("54 damage").headline == "54 damage"
    assert [box.attrs["value"] for box in attack.page.having("name") if box.attrs["name"] == "extra_damage"] == ["2"]
    assert attack.fill(successes=1, extra_damage=1, lower_damage=1).headline == "3 damage"


def test_a_scene_of_the_artifact_runs_three_turns_and_saves_its_relationship():
    scene = Widget("artifact.scene").press("Front").act("Exchange", roll=2, defender_roll=3).press("Accept")
    assert "now gives a 20% Advantage" in scene.log[-1]
    assert "Attachment, 1 turn" in scene.press("Next turn").text
    scene.act("Laser", target="1", roll=3, extra_dice=4).press("26 damage")
    assert "Ilsa: 26 damage, 10 stress" in scene.log[-1]
    scene.press("Next turn").act("Cannon", roll=3).press("85 damage")
    assert (scene.headline, "Attachment, 1 turn" in scene.page.of_class("rb-result")[0].text) == ("Turn 3", False)
    assert "Saved to the sheet “Ilsa”" in scene.press("Save to Ilsa's sheet").text


def test_the_matrix_calculators_give_the_books_figures():
    area = Widget("matrix.node_area").fill(colour="red", rating=7)
    (drawn,) = [each for each in area.page.of_class("rb-squares") if each.attrs["data-colour"] == "red"]
    assert (area.headline, drawn.attrs["d"].count("z")) == ("28 squares", 28)

    size = Widget("matrix.utility_size")
    assert size.fill(rating=5, damage="deadly").headline == "200 Mp"
    assert size.fill(utility="black_hammer", rating=4, damage="moderate").headline == "2,520 Mp"
    assert "80,000¥" in size.text

    staging = Widget("matrix.attack_staging")
    assert staging.fill(damage="moderate", attacker=3, defender=1).headline == "Serious"
    assert staging.fill(defender=4, defender_pool=4).headline == "Clean miss"

    odds = Widget("matrix.attack_odds")
    assert odds.fill(pool=4, damage="moderate", colour="orange").headline == "91.0% to do damage"
    assert odds.fill(running=1).headline == "17.8% to do damage"


def test_a_program_and_a_fortress_are_priced():
    tool = Widget("netrunning.program_cost").fill(strength=20, icon=1)
    assert (tool.headline, "3 MU, 608 BUCs" in tool.text) == ("Final Cost 81", True)
    tool.fill(functions="anti_personnel", strength=24, options="movement,trace,recognition", icon=20)
    assert "5 MU, 40,000 BUCs" in tool.text
    assert tool.fill(programming=60).headline == "Final Cost 130"
    assert Widget("netrunning.fortress").fill(cpus=4, wall_added=4, gates="12, 8, 8, 8, 8").headline == "44,000 BUCs"


def test_a_break_in_is_played_over_three_turns():
    run = Widget("netrunning.netrun")
    assert "Moth moves 2 spaces to C2." in run.tap(2, 1).log[-1]
    assert "41.0% to win" in run.press("Clear its map").press("Hammer").text
    assert "14 STR lost, leaving 6" in run.fill(attack_roll=20, defence_roll=70, effect_roll=14).do("submit").log[-1]
    assert "Traced (rolled 68)" in run.act("Trace", roll=68).log[-1]
    assert run.act("Stun", attack_roll=5, defence_roll=95, effect_roll=1).headline == "Turn 1 is over"
    assert run.act("Next turn", d10_1=1, d10_2=10).headline == "Turn 2: Halcyon Freight"
    assert "8 PD" in run.act("Hellbolt", attack_roll=5, defence_roll=95, effect_roll=17).log[-1]
    assert run.act("Next turn", d10_1=1, d10_2=10).headline == "Turn 3: Moth"
    assert "breached" in run.act("Hammer", attack_roll=20, defence_roll=70).log[-1]


def test_a_slicers_boost_for_the_next_check_applies_exactly_once():
    scene = Widget("slicing.encounter").act("Access System", successes=2, failures=1, advantage=1)
    assert "(1 Advantage to spend). Vex is in." in scene.log[-1]
    scene.press("Opportunity Identified").press("End turn").act("Trace User", successes=1)
    assert "(nothing to spend). Warden holds 1 of 4 fragments on Vex." in scene.log[-1]
    assert scene.press("End turn").headline == "Round 2: Vex"

    (preview,) = scene.press("Disable Security Program").page.of_class("rb-preview")
    assert "Opportunity Identified" in preview.text
    scene.fill(successes=1, failures=1).do("submit")
    assert "(2 yellow, 2 green, 1 Boost, 3 purple, 1 Setback): Fail" in scene.log[-1]
    scene.press("End turn").act("Expel User", failures=2)
    assert "(2 yellow, 1 green, 1 Boost, 2 red, 2 purple): Fail" in scene.log[-1]

    scene.press("End turn").act("Disable Security Program")
    assert "(2 yellow, 2 green, 3 purple, 1 Setback)" in scene.log[-1]
    assert len(scene.page.of_class("rb-outcome")[0].of_class("rb-die")) == 8
