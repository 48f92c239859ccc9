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
