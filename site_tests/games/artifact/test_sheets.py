from site_tests.drivers import Widget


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


def test_a_tap_on_a_weapon_rolls_its_skill_damage_and_burst():
    sheet = Widget("artifact.character").act("Rifle", armor_rating=1, armor_hp=38, roll=7)
    assert sheet.log[-1].startswith("Rifle (Targets 7 / 4 / 2 / 1): ")
    assert f": {2 * 20} damage" in sheet.act("Rifle", armor_rating=0, armor_hp=0, roll=7).log[-1]


def test_a_vehicles_weapon_is_rolled_with_its_gunners_skill():
    line = Widget("artifact.vehicle").act("Cannon", roll=7).log[-1]
    assert line.startswith("Ilsa fires Cannon (Targets 7 / 4 / 2 / 1): 80 damage")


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


def test_converting_over_a_sheet_keeps_its_skills_and_gear():
    sheet = Widget("artifact.character").do("copy").fill(name="Marek")
    Widget("artifact.convert_character", saves=sheet.saves).fill(name="Marek", iq=70).press("Save as a sheet")
    assert (len(sheet.saves), sheet.state["iq"], len(sheet.state["skills"]), len(sheet.state["gear"])) == (1, 7, 3, 2)
