from site_tests.support.drivers import Widget


def test_a_skill_shows_its_targets_and_can_be_removed():
    sheet = Widget("artifact.character").do("new").fill(agility=6)
    sheet.act("Add a skill", name="Pilot", values="3,2,1,1", attributes="agility")
    assert "Agi 9 / 5 / 2 / 1" in sheet.text
    assert sheet.press("Remove Pilot").state["skills"] == []


def test_a_weapon_whose_skill_is_misspelt_is_pointed_out():
    assert "not on this sheet" not in Widget("artifact.character").text
    sheet = Widget("artifact.character").act("Add a weapon", name="Pistol", skill="Gunery")
    assert "Pistol uses the skill “Gunery”, which is not on this sheet." in sheet.text


def test_a_sixth_relationship_is_refused():
    sheet = Widget("artifact.character").do("new")
    for person in "ABCDE":
        sheet.act("Add a relationship", person=person)
    sheet.press("Add a relationship").fill(person="F").do("submit")
    assert sheet.errors == ["A character keeps 5 relationships at most. Drop one first."]


def test_a_vehicles_arcs_have_different_names():
    assert Widget("artifact.vehicle").fill(arcs="Front, front").errors == [
        "“front” is already listed. Use another name."
    ]


def test_a_like_name_never_replaces_a_weapon():
    sheet = Widget("artifact.vehicle").press("Add a weapon").fill(name="cannon", damage=90).do("submit")
    assert (sheet.errors, sheet.saves) == (["“cannon” is already listed. Use another name."], {})


def test_a_tap_on_a_skill_or_an_attribute_rolls_it():
    sheet = Widget("artifact.character").act("Pilot Automobile", roll=4).act("An attribute", approach="Cha", roll=1)
    assert sheet.log[-2:] == [
        "Agi + Pilot Automobile (Targets 9 / 5 / 2 / 1): 2 successes (rolled 4).",
        "Cha (Targets 8 / 4 / 2 / 1): 4 successes (rolled 1).",
    ]


def test_a_tap_on_a_weapon_rolls_its_skill_and_offers_the_best_spends():
    sheet = Widget("artifact.character").act("Rifle", armor_rating=5, roll=7)
    assert sheet.log[-1] == "Rifle (Targets 7 / 4 / 2 / 1): 1 success (rolled 7)."
    assert sheet.press(f"{2 * (20 - 5)} damage").log[-1] == "Rifle: 30 damage, 10 stress (Target Hit)."
    assert "Spend" not in sheet.labels
    assert "Spend" not in sheet.act("Rifle", roll=7).act("Rifle", roll=8).labels


def test_a_vehicles_weapon_is_rolled_with_its_gunners_skill_and_spent_as_they_choose():
    sheet = Widget("artifact.vehicle").act("Cannon", armor_hp=30, roll=4)
    assert sheet.log[-1].startswith("Ilsa fires Cannon (Targets 7 / 4 / 2 / 1): 2 successes")
    assert set(sheet.press("Spend").fill(wear_down=2).do("submit").errors) == {
        "These picks cost 3 successes, and you have 2."
    }
    line = sheet.fill(wear_down=1).do("submit").log[-1]
    assert line == "Cannon: 50 damage, 20 stress, armor −30 HP (Target Hit, Wear Down)."


def test_a_burst_from_a_sheet_goes_on_to_another_target_with_the_rounds_that_are_left():
    sheet = Widget("artifact.character").act("Rifle", rounds=3, roll=1).act("Spend", target_hit=2)
    assert "Rifle: spend 2 successes on another target" in sheet.text
    assert sheet.act("Spend", target_hit=2, armor_rating=8).log[-1].startswith(f"Rifle: {20 - 8} damage")
    assert "Spend" not in sheet.labels


def test_a_beam_from_a_sheet_is_split_between_targets():
    sheet = Widget("artifact.character").act("Add a weapon", name="Laser", damage=50, beam=True).act("Laser", roll=4)
    sheet.act("Spend", beam_targets=2).act("Spend", armor_rating=4)
    assert ([line.split()[1] for line in sheet.log[-2:]], "Spend" in sheet.labels) == (["25", "21"], False)


def test_an_unspent_roll_on_a_sheet_is_no_concern_of_a_scenes():
    sheet = Widget("artifact.character").do("copy").fill(name="Ilsa").act("Rifle", roll=1)
    scene = Widget("artifact.scene", saves=sheet.saves).do("new").act("Add from a sheet")
    assert ("Update Ilsa" in scene.labels, "Attack in progress" in scene.text) == (False, False)
    sheet.press("End the attack")
    assert "Update Ilsa" not in scene.send().labels


def test_a_relationship_is_rolled_and_counted_on_the_sheet():
    sheet = Widget("artifact.character").act("Quartermaster (Coercion)", roll=10, extra_dice=3, defender_roll=10)
    assert "Coercion for 1 turn" in sheet.log[-1]
    assert sheet.act("Count an acceptance").log[-1].endswith("now gives a 20% Advantage.")


def test_a_sheets_relationship_counts_in_the_calculator_against_someone_with_no_sheet():
    exchange = Widget("artifact.exchange").fill(condition="coercion", initiator="artifact.character/example")
    assert "30% Advantage (relationship)" in exchange.fill(person="Quartermaster").text
    assert "(relationship)" not in exchange.fill(condition="passive").text


def test_a_percentile_character_is_converted_and_saved_from_one_form():
    form = Widget("artifact.convert_character").fill(name="Marek", reflex=45, agility=64, intuition=4, psyche=100)
    (key,) = form.press("Save as a sheet").saves
    sheet = Widget("artifact.character", saves=form.saves).fill(save=key).state
    assert [sheet[each] for each in ("name", "reflex", "agility", "intuition", "psyche")] == ["Marek", 5, 6, 1, 10]


def test_converting_under_a_name_that_is_taken_keeps_both_sheets():
    sheet = Widget("artifact.character").do("copy").fill(name="Marek")
    before = sheet.state
    form = Widget("artifact.convert_character", saves=sheet.saves).fill(name="Marek", iq=70).press("Save as a sheet")
    (key,) = sheet.saves.keys() - {sheet.ui["save"]}
    new = Widget("artifact.character", saves=sheet.saves).fill(save=key).state
    assert (sheet.state, new["name"], new["iq"]) == (before, "Marek 2", 7)
    assert "Saved to the sheet “Marek 2”." in form.text
