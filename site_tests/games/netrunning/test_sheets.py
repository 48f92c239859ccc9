import json

import pytest

from site_tests.support.drivers import Widget

RUNNER, FORTRESS = "netrunning.netrunner_sheet", "netrunning.fortress_sheet"
SHOP, HOME = 0, 1


def rows(widget):
    return [row.text for row in widget.page.find_all(lambda element: element.tag == "tr")]


def saved_programs(saves):
    (save,) = saves.values()
    return json.loads(save.partition("\n")[0])["state"]["programs"]


def designer(saves, **inputs):
    widget = Widget("netrunning.program_cost", saves=saves, **inputs)
    (picker,) = widget.page.find_all(lambda element: element.attrs.get("name") == "owner")
    return widget.fill(owner=next(each.attrs["value"] for each in picker.children if "Moth" in each.text))


def test_a_loadout_counts_memory_and_money_and_warns_without_forbidding():
    sheet = Widget(RUNNER).do("new").act("Add program", listing="hellhound")
    assert (sheet.headline, "more than there is" in sheet.text) == ("6 of 10 MU", False)
    sheet.act("Add program", listing="hellhound")
    assert sheet.headline == "12 of 10 MU"
    assert "20,000 BUCs spent" in sheet.text
    assert "need 2 MU more" in sheet.text
    assert sheet.act("Remove program", program="Hellhound 2").headline == "6 of 10 MU"


def test_a_packed_program_takes_half_its_memory_rounded_up():
    sheet = Widget(RUNNER).do("new").act("Add program", listing="worm").act("Add program", listing="packer")
    assert sheet.act("Pack or unpack", program="Worm").headline == "4 of 10 MU"


@pytest.mark.parametrize(("reading", "strength"), [("loaded", 12), ("empty", 8)])
def test_a_program_in_a_demon_has_its_strength_and_takes_no_memory(reading, strength):
    sheet = Widget(RUNNER, rulings={"listed_demons": reading}).do("new")
    sheet.act("Add program", listing="raffles").act("Add program", listing="imp_ii").act("Load a Demon")
    assert rows(sheet)[1:] == [f"Raffles (in Imp II) {strength} 0 560", f"Imp II {strength} 3 1,000"]
    assert rows(sheet.act("Remove program", program="Imp II"))[1:] == ["Raffles 20 3 560"]


def test_a_deck_remembers_its_count_of_checks_and_its_lock():
    sheet = Widget(RUNNER).do("new").fill(cyberdeck_design=40)
    for roll in (90, 50, 100):
        sheet.act("Speed", HOME, roll=roll)
    assert sheet.log[-1].endswith("Special Failure (rolled 100; Speed goes from 9 to 10, and is locked).")
    deck = sheet.state["deck"]
    assert (deck["speed_checks"], deck["locked"], sheet.state["deck_cost"]) == (3, ["speed"], 600)
    assert "Speed" not in sheet.labels


def test_home_fitted_memory_leaves_the_shop_allowance_whole():
    sheet = (
        Widget(RUNNER).do("new").fill(cyberdeck_design=40).act("Memory", HOME, roll=1).act("Memory", SHOP, points=10)
    )
    assert (sheet.headline, sheet.state["deck_cost"]) == ("0 of 22 MU", 5100)
    assert sheet.labels.count("Memory") == 1


@pytest.mark.parametrize(("programming", "memory", "price"), [(0, 3, 2910), (60, 2, 0)])
def test_a_design_is_saved_into_a_loadout_bought_or_home_written(programming, memory, price):
    saves = {}
    widget = designer(saves, functions="anti_program", strength=14, damage_dice=4, programming=programming)
    widget.fill(name="Shrike", **({"roll": 50} if programming else {})).press("Save Shrike to Moth")
    shrike = saved_programs(saves)[-1]
    assert (shrike["name"], shrike["strength"], shrike["memory"], shrike["price"]) == ("Shrike", 14, memory, price)
    assert shrike["design"]["damage_dice"] == 4


def test_a_design_replaces_its_namesake_only_when_asked():
    saves = {}
    widget = designer(saves).press("Save New program to Moth").fill(strength=20)
    assert widget.labels == ["Save New program 2 to Moth", "Replace Moth's New program", "Reopen New program"]
    widget.press("Replace Moth's New program")
    assert not widget.errors
    assert [each["strength"] for each in saved_programs(saves) if each["design"]] == [20]


@pytest.mark.parametrize(
    ("reading", "strength", "room", "functions"),
    [("half_their_dc", 16, 0, ["compiler", "intrusion"]), ("shell_only", 20, 1, ["compiler"])],
)
def test_a_saved_demon_has_its_subprograms_or_room_for_them(reading, strength, room, functions):
    saves = {}
    inputs = {"functions": "compiler", "strength": 20, "subprograms": "intrusion"}
    designer(saves, rulings={"demon_design": reading}, **inputs).press("Save New program to Moth")
    demon = saved_programs(saves)[-1]
    assert (demon["strength"], demon["design"]["carries"], demon["design"]["functions"]) == (strength, room, functions)


def test_a_fortress_adds_up_its_hardware_skills_and_programs():
    cost = 30_000 + 8 * 250 + 4 * 250 + 55 * 10 + 610 + 700 + 6000 + 6750 + 1320
    sheet = Widget(FORTRESS)
    assert sheet.headline == "22 of 120 MU"
    assert f"{cost:,} BUCs spent" in sheet.text


def test_blank_attributes_follow_the_cpus_and_combat_adds_mrcap():
    sheet = Widget(FORTRESS).do("new").fill(cpus=5)
    assert "MRSpd 25 MR Category 75 MM Category 75" in sheet.text
    assert "Combat, Computer 45" in sheet.text
    assert "Combat, Computer 50" in sheet.fill(mrcap=30).text
    assert "Combat, Computer 20" in sheet.fill(combat_bonus=0).text


@pytest.mark.parametrize(
    ("sheet", "values", "warning"),
    [
        (RUNNER, {"m_trait": 40}, "MR Category is 5 more than the whole M Trait"),
        (FORTRESS, {"mrcap": 70}, "MR Category is 10 more than the whole M Trait"),
        (FORTRESS, {"cpus": 1}, "Combat, Computer: STEEP stops at the M Trait of 30"),
        (FORTRESS, {"cpus": 9}, "An Attribute is above 40"),
        (FORTRESS, {"cpus": 8, "mrspd": 39}, "leaves 121 for the MM Category"),
        (FORTRESS, {"others_bought": 296}, "5 skills have room for 350 points"),
    ],
)
def test_a_sheet_against_the_rules_is_warned(sheet, values, warning):
    assert warning in Widget(sheet).fill(values).text


def test_a_saved_design_keeps_its_options_and_its_restriction():
    saves = {}
    widget = designer(saves, options="movement,auto_re_rez", restriction="type")
    assert not widget.labels
    widget.fill(target_type="detection").press("Save New program to Moth")
    sheet = Widget(RUNNER, saves=saves).fill(save=next(iter(saves)))
    assert "New program: Intrusion, Movement, Auto Re-Rez, only against Detection." in sheet.text


@pytest.mark.parametrize(("roll", "saved"), [(None, False), (99, False), (50, True)])
def test_only_a_program_that_was_written_successfully_can_be_saved(roll, saved):
    assert ("Save New program to Moth" in designer({}, programming=40).fill(roll=roll).labels) is saved


def test_subprograms_keep_the_options_and_dice_that_they_pay_for():
    saves, cargo = {}, {"subprograms": "anti_program", "subprogram_extras": "trace", "subprogram_dice": 5}
    widget = designer(saves, functions="compiler", **cargo)
    assert widget.headline == f"Final Cost {40 + 12 + (80 + 8 + 6) // 2}"
    widget.press("Save New program to Moth")
    design = saved_programs(saves)[-1]["design"]
    assert (design["options"], design["damage_dice"]) == (["trace"], 5)
    assert "cannot be saved yet" in widget.fill(subprogram_options=-15).text


def test_a_design_is_renamed_and_reopened_as_it_was_saved():
    saves = {}
    widget = designer(saves, functions="compiler", strength=28, icon=4, subprograms="intrusion,utility", speed=2)
    cost = widget.press("Save New program to Moth").headline
    Widget(RUNNER, saves=saves).fill(save=next(iter(saves))).act("Rename a design", name="Mule")
    again = Widget("netrunning.program_cost", saves=saves).fill(owner=next(iter(saves))).press("Reopen Mule")
    assert (again.headline, "Replace Moth's Mule" in again.labels) == (cost, True)


@pytest.mark.parametrize(("reading", "steep"), [("five", 20), ("none", 0)])
def test_a_lone_cpu_has_skills_only_by_our_ruling(reading, steep):
    assert f"STEEP Interface {steep}" in Widget(FORTRESS, rulings={"lone_cpu": reading}).do("new").text


HUNTER = {"functions": "anti_personnel", "strength": 24, "options": "movement,trace", "icon": 19}
DESIGNS = [
    HUNTER | {"programming": 60},
    HUNTER,
    {"functions": "protection,anti_system", "absorb": 4, "wrecks": True, "programming": 31, "invisibility": 3},
    {"functions": "anti_program", "instant_kill": True, "restriction": "type", "target_type": "alarm"},
    {"functions": "anti_program", "damage_dice": 1, "restriction": "program", "target_program": "Worm"},
    {
        "functions": "compiler",
        "strength": 30,
        "programming": 90,
        "subprograms": "anti_program,protection",
        "subprogram_targets": "Worm, any",
        "subprogram_extras": "trace",
        "subprogram_absorb": 2,
        "subprogram_dice": 5,
        "subprogram_options": 3,
    },
]


@pytest.mark.parametrize("design", DESIGNS)
def test_a_design_reopens_the_same_whatever_the_designer_held(design):
    saves, roll = {}, {"roll": 1} if "programming" in design else {}
    designer(saves, **design).fill(roll).press("Save New program to Moth")
    saved = saved_programs(saves)[-1]
    again = Widget("netrunning.program_cost", saves=saves, programming=80, speed=4).fill(owner=next(iter(saves)))
    assert again.press("Reopen New program").headline == Widget("netrunning.program_cost", **design).headline
    again.fill(roll).press("Replace Moth's New program")
    assert saved_programs(saves)[-1] == saved


def test_a_design_that_did_not_record_its_writer_reopens_with_its_owners_programming():
    saves = {}
    designer(saves, **HUNTER, programming=60).fill(roll=1).press("Save New program to Moth")
    ((key, text),) = saves.items()
    saves[key] = text.replace(',"programming":60}', "}")
    assert "programming" not in saved_programs(saves)[-1]["design"]
    again = Widget("netrunning.program_cost", saves=saves).fill(owner=key).press("Reopen New program")
    assert again.headline == f"Final Cost {80 + 20 + 8 + 19 + 24 - 60 // 2}"


def test_a_replaced_design_stays_in_its_demon():
    saves = {}
    widget = designer(saves).press("Save New program to Moth")
    sheet = Widget(RUNNER, saves=saves).fill(save=next(iter(saves))).act("Add program", listing="imp_ii")
    sheet.act("Load a Demon", program="New program", demon="Imp II")
    widget.fill(strength=20).press("Replace Moth's New program")
    assert [saved_programs(saves)[-2][each] for each in ("strength", "carrier")] == [20, "Imp II"]
