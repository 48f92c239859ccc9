from copy import deepcopy

import pytest

from site_tests.support.drivers import Widget, played_once

ILSA, SENTRY = 0, 1


@pytest.fixture
@played_once
def scene():
    return Widget("artifact.scene")


def actor(scene, who):
    return scene.state["actors"][who]


def timers(scene, who):
    return [(timer["condition"], timer["rounds"]) for timer in actor(scene, who)["timers"]]


def presents(scene, condition, **dice):
    """Ilsa's three successes meet the sentry's one."""
    return scene.act("Exchange", condition=condition, approach="charisma", roll=2, defender_roll=3, **dice)


def test_an_open_form_shows_the_odds(scene):
    assert "90.0% to pass" in scene.press("Check").text


def test_a_check_is_logged_with_its_dice(scene):
    scene.act("Check", roll=4)
    assert scene.log == ["Ilsa, Agi + Pilot Automobile (Targets 9 / 5 / 2 / 1): 2 successes (rolled 4)."]


def test_an_accepted_condition_runs_down_turn_by_turn(scene):
    presents(scene, "passive").press("Accept")
    assert (timers(scene, SENTRY), "Actions 0 of 0" in scene.text) == ([("passive", 2)], True)
    assert timers(scene.press("Next turn"), SENTRY) == [("passive", 1)]
    assert timers(scene.press("Next turn"), SENTRY) == []
    assert scene.log[-1] == "Turn 3. Ended for Sentry: Passive."


def test_a_condition_on_someone_who_has_finished_acting_counts_from_the_next_turn(scene):
    presents(scene.press("Use action", SENTRY).press("Use action", SENTRY), "passive").press("Accept")
    assert "Passive, 2 turns after this one" in scene.text
    left = [timers(scene.press("Next turn"), SENTRY) for _ in range(3)]
    assert left == [[("passive", 2)], [("passive", 1)], []]


def test_a_rejected_condition_costs_stress_and_builds_no_relationship(scene):
    presents(scene, "attachment").press("Aggression")
    assert (timers(scene, SENTRY), actor(scene, SENTRY)["mental_stress"]) == ([("aggression", 2)], 2)
    assert actor(scene, ILSA)["sheet"]["relationships"][0]["times"] == 2


def test_a_tie_presents_nothing_but_still_costs_the_action(scene):
    scene.act("Exchange", approach="charisma", roll=8, defender_roll=4)
    assert (scene.state["offer"], actor(scene, ILSA)["acted"]) == (None, 1)


def test_a_repeat_keeps_the_longer_duration(scene):
    presents(scene, "conformity").press("Accept")
    scene.act("Exchange", condition="conformity", approach="charisma", roll=8, defender_roll=9).press("Accept")
    assert timers(scene, SENTRY) == [("conformity", 2)]


def test_a_third_acceptance_forms_a_relationship_that_helps_the_next_roll(scene):
    presents(scene, "attachment").press("Accept")
    assert scene.log[-1].endswith("Ilsa's relationship now gives a 20% Advantage.")
    assert presents(scene, "attachment", extra_dice=2).state["offer"]["successes"] == 3


def test_relationships_are_saved_to_the_sheet_and_wear_is_not(scene):
    scene.act("Laser", target="Ilsa", roll=6).press("26 damage")
    presents(scene, "attachment").press("Accept").press("Save to Ilsa's sheet")
    (key,) = (key for key in scene.saves if key.startswith("artifact.character/"))
    sheet = Widget("artifact.character", saves=scene.saves).fill(save=key).state
    assert (sheet["relationships"][0]["times"], sheet["armor_hp"], actor(scene, ILSA)["armor_hp"]) == (3, 20, 0)


def test_saving_keeps_what_was_written_on_the_sheet_during_the_scene(scene):
    presents(scene, "attachment").press("Accept")
    sheet = Widget("artifact.character", saves=scene.saves).fill(iq=7).act("Add a relationship", person="Oda")
    assert "Save to Ilsa's sheet" not in scene.send().act("Save to Ilsa's sheet").labels
    counts = {each["person"]: each["times"] for each in sheet.state["relationships"]}
    assert (sheet.state["iq"], counts) == (7, {"Sentry": 3, "Quartermaster": 6, "Oda": 3})


def test_saving_never_gives_a_sheet_a_sixth_relationship(scene):
    presents(scene, "attachment").press("Accept")
    sheet = Widget("artifact.character", saves=scene.saves)
    for person in "ABCD":
        sheet.act("Add a relationship", person=person)
    assert scene.send().press("Save to Ilsa's sheet").do("submit").errors == [
        "“Ilsa”: A character keeps 5 relationships at most. Drop one first."
    ]
    assert sheet.state["relationships"][0]["times"] == 2


def test_a_sixth_relationship_asks_which_to_drop():
    sheet = Widget("artifact.character")
    for person in "ABCD":
        sheet.act("Add a relationship", person=person)
    scene = Widget("artifact.scene", saves=sheet.saves).do("new").act("Add from a sheet")
    scene.act("Add an NPC", name="Sentry", score=4)
    presents(scene, "attachment").press("Drop B (Attachment)")
    people = [each["person"] for each in actor(scene, ILSA)["sheet"]["relationships"] if each["times"] >= 3]
    assert people == ["Sentry", "Quartermaster", "A", "C", "D"]


def test_attachment_impairs_attacks_on_its_source_alone(scene):
    presents(scene, "attachment").press("Accept").act("Add an NPC")
    assert "40% Impairment (Attachment)" in scene.press("Laser").text
    assert "40% Impairment (Attachment)" not in scene.fill(target="Guard").text


def test_conditions_and_relationships_follow_a_change_of_name(scene):
    presents(scene, "attachment").press("Accept")
    scene.overrule("Ilsa › Character", name="Inga").overrule("Sentry › Character", name="Bram")
    assert [each["sheet"]["name"] for each in scene.state["actors"]] == ["Inga", "Bram"]
    assert "40% Impairment (Attachment)" in scene.press("Laser").text
    # Their third accepted exchange gave an Advantage, which is the extra die.
    assert presents(scene.do("cancel"), "attachment", extra_dice=2).state["offer"]["successes"] == 3


def test_aggression_limits_targets_and_impairs_iq(scene):
    presents(scene, "aggression").press("Accept").act("Add an NPC", name="Porter").press("Laser")
    offered = scene.page.of_class("rb-action")[0].text
    assert ("Ilsa" in offered, "Porter" in offered) == (True, False)
    scene.act("Check", SENTRY, approach="iq", roll=1, extra_dice=2)
    assert "(Aggression)): 1 success" in scene.log[-1]


def test_coercion_takes_an_action_each_turn_unless_obeyed(scene):
    presents(scene, "coercion").press("Accept")
    assert "Actions 1 of 1" in scene.text
    assert "Actions 2 of 2" in scene.press("Obey").text
    assert "Actions 1 of 1" in scene.press("Next turn").text


def test_coercion_chosen_after_the_roll_still_names_its_task(scene):
    presents(scene, "passive").act("Present Coercion", task="Open the gate").press("Accept")
    assert "the task set by Ilsa: Open the gate." in scene.text


def test_an_attack_wears_the_defences_and_marks_damage_and_stress(scene):
    scene.act("Cannon", roll=3)
    sentry = actor(scene, SENTRY)
    assert [sentry[name] for name in ("damage", "physical_stress", "shield", "armor_hp")] == [85, 10, 0, 0]


def test_a_hit_lands_for_the_most_damage_and_play_goes_on(scene):
    scene.act("Cannon", roll=3)
    assert ("85 damage to Sentry" in scene.text, {"Rifle", "Next turn"} <= set(scene.labels)) == (True, True)
    assert scene.log[-1].endswith("shield −10 HP, armor −5 HP (Target Hit, Extra Damage). Ilsa picks the hit location.")


@pytest.mark.parametrize("target", ["Ilsa", "Crawler (Front)"])
def test_a_hit_that_is_dodged_after_all_leaves_no_mark(scene, target):
    before = deepcopy(actor(scene.press("Front"), ILSA))
    assert actor(scene.act("Laser", target=target, roll=6), ILSA) != before
    after = actor(scene.press("Dodge or cover"), ILSA)
    for each in (before, after, before["ride"], after["ride"]):
        del each["gains"], each["_noted"]
    assert ({**after, "opponent": None}, scene.state["last_hit"]) == (before, None)


def test_other_picks_take_the_place_of_the_first(scene):
    scene.act("Cannon", roll=3).act("Other picks", avoid_shields=1)
    sentry = actor(scene, SENTRY)
    assert [sentry[name] for name in ("damage", "physical_stress", "shield")] == [80 - 5 - 8 - 5, 10, 5]
    assert scene.log[-1].endswith("The earlier picks are taken back.")


def test_taking_back_a_hit_that_has_been_healed_leaves_no_count_below_nothing(scene):
    scene.act("Cannon", roll=7).overrule("Sentry", damage=0).press("Dodge or cover")
    assert (actor(scene, SENTRY)["damage"], actor(scene, SENTRY)["shield"]) == (0, 10)


@pytest.mark.parametrize("label", ["Front", "Next turn", "Remove Crawler"])
def test_a_hit_stands_once_play_has_moved_on(scene, label):
    scene.act("Laser", target="Crawler (Rear)", roll=6).press(label)
    assert (scene.state["strike"], "Other picks" in scene.labels, "unspent" in scene.log[-1]) == (None, False, False)


def test_wear_down_causes_the_stress_that_the_attacker_chooses(scene):
    scene.act("Cannon", roll=3).act("Other picks", wear_down=1, wear="mental")
    assert (actor(scene, SENTRY)["physical_stress"], actor(scene, SENTRY)["mental_stress"]) == (10, 10)


def test_successes_that_can_add_no_damage_go_on_wear_down(scene):
    scene.act("Other attack", damage=0, approach="dexterity", roll=1).press("0 damage")
    assert (actor(scene, SENTRY)["physical_stress"], scene.state["strike"]) == (20, None)


def test_successes_to_spare_are_kept_while_a_burst_can_reach_another_target(scene):
    scene.act("Add an NPC").act("Other attack", damage=0, rounds=10, approach="dexterity", roll=1).press("0 damage")
    assert (actor(scene, SENTRY)["physical_stress"], scene.state["strike"]["successes"]) == (0, 2)


def test_an_attack_takes_three_taps_once_the_sides_are_drawn(scene):
    scene.act("Add an NPC", damage=30).act("Cannon", target="Guard", roll=10)
    scene.press("Cannon").fill(roll=7).do("submit")
    assert actor(scene, 2)["damage"] == 80
    scene.act("Laser", target="Guard", roll=10).act("Weapon", target="Crawler (Rear)", roll=10).act("Weapon", roll=10)
    assert scene.log[-1].startswith("Guard attacks Crawler (Rear)")


def test_a_character_turns_on_whoever_attacked_them(scene):
    scene.act("Add an NPC", damage=30).act("Laser", target="Guard", roll=10).act("Weapon", roll=10)
    assert scene.log[-1].startswith("Guard attacks Sentry (Targets")


def test_a_split_beam_sweeps_on_past_a_target_who_dodges(scene):
    scene.act("Add an NPC").act("Laser", target="Ilsa", roll=6).press("3 targets").press("0 damage")
    scene.press("Crawler (Front)").press("Dodge or cover").press("Guard").press("12 damage")
    assert (actor(scene, ILSA)["ride"]["armor_hp"], actor(scene, 2)["damage"], scene.state["strike"]) == (100, 12, None)


def test_a_dodge_can_turn_a_hit_into_a_miss(scene):
    assert scene.act("Cannon", roll=7).press("Dodge or cover").state["strike"] is None


def test_a_burst_goes_on_to_a_second_target(scene):
    scene.act("Add an NPC").act("Rifle", roll=2).act("Other picks", target_hit=2).press("Guard").press("40 damage")
    assert [actor(scene, who)["damage"] for who in (SENTRY, 2)] == [33, 40]
    assert scene.state["strike"] is None


def test_a_split_beam_hits_a_second_target_for_free(scene):
    scene.act("Laser", target="Ilsa", roll=6).press("2 targets").press("1 damage").press("Crawler (Rear)").press(
        "0 damage"
    )
    assert (actor(scene, ILSA)["ride"]["armor_hp"], scene.state["strike"]) == (90, None)


def test_a_shield_covers_its_own_arc_for_one_turn(scene):
    scene.press("Front").press("Front").act("Laser", target="Crawler (Front)", roll=6).act("Other picks")
    assert ("Double, 10 HP" in scene.text, actor(scene, ILSA)["ride"]["armor_hp"]) == (True, 100)
    scene.act("Laser", target="Crawler (Rear)", roll=6).act("Other picks")
    assert actor(scene, ILSA)["ride"]["armor_hp"] == 65
    assert "Double" not in scene.press("Next turn").text
    assert "Double, 60 HP" in scene.press("As before").text
    assert scene.log[-1] == "Ilsa raises shields (double on Front): 2 actions left."


def test_shields_use_up_the_actions_for_attacking(scene):
    for arc in ("Front", "Left", "Right", "Rear"):
        scene.press(arc)
    assert not {"Cannon", "Front"} & set(scene.labels)


def test_losing_the_generators_takes_their_actions_and_the_shields(scene):
    scene.overrule("Ilsa › Crawler", generators=0)
    assert ("Actions 4 of 4" in scene.text, "Front" in scene.labels) == (False, False)


def test_the_game_master_can_end_a_condition_early(scene):
    presents(scene, "passive").press("Accept").overrule("Passive", rounds=0)
    assert "Actions 2 of 2" in scene.text


def test_a_second_character_of_one_name_is_numbered(scene):
    scene.act("Add an NPC").act("Add an NPC")
    assert scene.log[-1] == "Guard 2 joins the scene."


def test_your_own_sheet_is_offered_before_the_example():
    sheet = Widget("artifact.character").do("new").fill(name="Marek")
    scene = Widget("artifact.scene", saves=sheet.saves).do("new").act("Add from a sheet")
    assert scene.log == ["Marek joins the scene."]


def test_a_second_vehicle_of_one_name_is_numbered(scene):
    assert actor(scene.act("Add a vehicle", who="Sentry"), SENTRY)["ride"]["sheet"]["name"] == "Crawler 2"


def test_updating_from_a_sheet_keeps_wear_and_new_relationships(scene):
    presents(scene.act("Laser", target="Ilsa", roll=6).press("26 damage"), "attachment").press("Accept")
    Widget("artifact.character", saves=scene.saves).fill(armor_hp=25, charisma=9)
    ilsa = actor(scene.send().act("Update Ilsa"), ILSA)
    assert (ilsa["damage"], ilsa["armor_hp"]) == (26, 5)
    assert (ilsa["sheet"]["charisma"], ilsa["sheet"]["relationships"][0]["times"]) == (9, 3)


def test_a_roll_that_waits_for_someone_who_leaves_lapses_with_a_word(scene):
    presents(scene, "passive").press("Remove Sentry")
    assert (scene.log[-1], scene.state["offer"]) == ("Removed Sentry. Ilsa's Passive goes unanswered.", None)


def test_a_switched_ruling_reaches_the_scene():
    scene = Widget("artifact.scene", rulings={"attack_stress": "one"}).act("Cannon", roll=7).press("57 damage")
    assert actor(scene, SENTRY)["physical_stress"] == 1


def test_a_relationship_counts_against_an_npc_whom_the_sheet_names(scene):
    scene.act("Add someone known").press("Exchange").fill(defender="Quartermaster", condition="coercion")
    assert ("30% Advantage (relationship)" in scene.text, "Add someone known" in scene.labels) == (True, False)


def test_the_condition_is_chosen_after_the_roll_from_those_that_the_attribute_allows(scene):
    scene.act("Exchange", condition="passive", approach="iq", roll=1, defender_roll=10)
    assert [each for each in scene.labels if each.startswith("Present")] == ["Present Aggression", "Present Coercion"]
    assert timers(scene.act("Present Coercion").press("Accept"), SENTRY) == [("coercion", 2)]


def test_a_bribe_ties_the_initiator_to_coercion_and_its_task_is_shown(scene):
    presents(scene, "coercion", task="Open the gate", bribe=20, extra_dice=9)
    assert "Present Passive" not in scene.labels
    assert "task set by Ilsa: Open the gate." in scene.press("Accept").text


@pytest.mark.parametrize("unsparing", [False, True])
def test_a_beam_spreads_to_the_source_of_attachment_only_with_its_impairment(scene, unsparing):
    presents(scene, "attachment").press("Accept").act("Add an NPC")
    scene.act("Laser", target="Guard", unsparing=unsparing, roll=1)
    assert ("40% Impairment" in scene.log[-1], "2 targets" in scene.labels) == (unsparing, unsparing)


def test_the_log_says_who_picks_the_hit_location(scene):
    scene.act("Cannon", roll=4)
    assert scene.log[-1].endswith("Ilsa picks the hit location.")
    scene.act("Cannon", roll=7).act("Other picks", lower_damage=1)
    assert "Sentry picks the hit location." in scene.log[-1]


def test_a_damaged_vehicle_can_lose_a_generator_and_its_action(scene):
    scene.overrule("Ilsa › Crawler", criticals=1).press("Lose a generator")
    assert "Actions 3 of 3" in scene.text
    assert "Actions 4 of 4" in scene.press("Mend a generator").text


def test_ready_made_opponents_join_several_at_a_time_with_their_vehicles(scene):
    scene.act("Add an opponent", opponent="Skimmer pilot", number=2).act("Beam turret", 1, target="Sentry", roll=7)
    assert scene.log[0] == "Skimmer pilot and Skimmer pilot 2 join the scene."
    assert (scene.state["strike"]["damage"], actor(scene, 3)["ride"]["sheet"]["name"]) == (60, "Skimmer 2")


def test_more_opponents_than_the_scene_holds_are_refused(scene):
    (error,) = scene.press("Add an opponent").fill(number=11).do("submit").errors
    assert "room for 12 at most" in error
