import pytest

IMP = """\
```statblock
layout: Basic
name: Imp
hp: 7
hit_dice: 2d6
stats: [8, 14, 10, 9, 11, 12]
grudge: "[[Miller]]"
actions:
  - name: Bite
    desc: "`dice: 1d4+2` damage."
```
"""
FIGHT = """\
sheets:
  hero:
    fields:
      hp: {min: 1, max: 9, current: true}
encounters:
  fight:
    party: hero
    foes: stat_blocks
    initiative: d20
    health: hp
"""
AMBUSH = "```encounter\nname: Ambush\ncreatures:\n  - 3: Imp\n  - 1d4: [[Imp]]\n```\n"


@pytest.mark.parametrize(
    ("formula", "notation"),
    [
        ("dice: 2d6 + 1", "2d6 + 1"),
        ("dice-mod: 1d20|noform", "1d20"),
        ("dice: 4d6k3", "4d6kh3"),
        ("dice: 4d6d1", "4d6dl1"),
        ("dice: 1d[1,8]", "1d8"),
    ],
)
def test_dice_roller_rolls_as_it_would(vault, formula, notation):
    assert vault({"A.md": f"Take `{formula}` now."}).dice("A.md") == [notation]


def test_dice_that_explode_just_once_are_not_given_our_endless_kind(vault):
    pages = vault({"A.md": "Take `dice: 2d6!` now."})
    assert (pages.dice("A.md"), list(pages.causes)) == ([], ["dice: 2d6!"])


@pytest.mark.parametrize(
    "table",
    ["| dice: 1d4 | Sky |\n|--|--|\n| 1-3 | Fog |\n| 4 | Hail |", "| Sky |\n|--|\n| Fog |\n| Hail |", "- Fog\n- Hail"],
)
def test_dice_roller_rolls_a_table_in_another_note(vault, table):
    pages = vault({"A.md": "Today: `dice: [[Skies^sky]]`", "Skies.md": f"{table}\n\n^sky"})
    assert (len(pages.tags("A.md", "rule-generator")), pages.causes) == (1, {})
    (plans,) = pages["A.md"].having("data-table-plans")
    assert all(word in plans.attrs["data-table-plans"] for word in ("Fog", "Hail"))


def test_one_table_rolls_another_of_the_same_note(vault):
    tables = "| dice: d4 | Sky |\n|--|--|\n| 1-3 | Fog |\n| 4 | `dice: [[#^wind]]` |\n^sky\n\n- Gust\n- Gale\n\n^wind"
    pages = vault({"A.md": "`dice: [](Big%20skies.md#^sky)`", "Big skies.md": f"# Big skies\n{tables}"})
    (plans,) = pages["A.md"].having("data-table-plans")
    assert ("Gale" in plans.attrs["data-table-plans"], pages.causes) == (True, {})


def test_a_compendium_shows_each_average_and_rolls_its_dice_once(vault):
    block = """\
```statblock
"name": "Imp"
"saves": {"Dexterity": !!int "4"}
"skillsaves": [{"name": "[Stealth](/A.md)", "desc": "+6"}]
"actions": [{"name": "[Bite](/A.md)", "desc": "dice: d20+4 (+4) to hit: dice:1d6 + 2|text(5) (1d6 + 2)"}]
```
"""
    pages = vault({"A.md": "7 (`2d6`), `dice:1d8+1|noform|avg|text(5)` (`1d8 + 1`), `3d6`", "Imp.md": block})
    assert pages["A.md"].text.startswith("A 7 ( 2d6 ), 5 ( 1d8+1 ), 3d6")
    assert (pages.dice("A.md"), pages.dice("Imp.md")) == (["2d6", "1d8+1"], ["d20+4", "1d6 + 2"])
    assert "Saves Dexterity +4 Skills Stealth +6 Actions Bite. d20+4 to hit: 5 ( 1d6 + 2 )" in pages["Imp.md"].text


def test_a_table_with_a_gap_stays_still_and_the_rest_of_its_note_rolls(vault):
    table = "| dice: 1d6 | Sky |\n|--|--|\n| 1-2 | Fog |\n| 5-6 | Hail |\n^sky\n\nTake 2d8."
    pages = vault({"A.md": "`dice: [[Skies^sky]]`", "Skies.md": table})
    assert (pages.tags("A.md", "rule-generator"), pages.tags("Skies.md", "rule-roll")) == ([], [])
    assert "2d8" in pages.dice("Skies.md")


def test_stat_blocks_are_live_and_form_a_collection(vault):
    boss = "```statblock\nmonster: Imp\nname: Imp Boss\nhp: 30\n```"
    pages = vault({"Imp.md": IMP.replace("  ", "\xa0\xa0"), "Den.md": boss, "Miller.md": "Flour."})
    assert (pages.dice("Imp.md"), pages.links("Imp.md")["Miller"]) == (["2d6", "1d4+2"], "../Miller/")
    assert all(words in pages["Den.md"].text for words in ("Imp Boss", "HP 30", "DEX 14", "Bite"))
    assert "Basic" not in pages["Imp.md"].text
    assert [each.name for each in pages.project.library.collection("stat_blocks").entries] == ["Imp", "Imp Boss"]


def test_an_encounter_lists_its_foes_and_starts_a_fight_where_the_book_has_one(vault):
    listed = vault({"Imp.md": IMP, "Road.md": AMBUSH})
    assert listed["Road.md"].text == "Road Ambush 3 Imp 1d4 Imp"
    fought = vault({"rules/fen.yaml": FIGHT, "Fight.md": ":: tracker fen.fight"})
    assert "An encounter block" in listed.causes.keys() - fought.causes.keys()
    assert any(address.startswith("../Fight/") for address in fought.links("Road.md").values())


def test_what_cannot_be_run_is_reported_and_not_shown(vault):
    blocks = "```dataview\nLIST\n```\n```leaflet\nid: m\n```\n```statblock\nname: [\n```\n`= 1 + 1` <% tp.x %>\n"
    pages = vault({"A.md": f"{blocks}```python\nkept = 1\n```"})
    assert (pages["A.md"].text, len(pages.causes)) == ("A kept = 1", 5)


def test_fields_that_only_serve_a_layout_are_gathered(vault):
    block = """\
```statblock
name: Imp
trait_01: Fiend
trait_02: Tiny
abilityMods: [1, 2, 0, -1, 3, 4]
ac: 15
armorclass: [{name: AC, desc: "15; __Fort__ +5"}]
skills: [{name: Skills, desc: Stealth +7}]
abilities_top: [{name: ""}, {name: "**Sting** `pf2:1`", desc: Sharp.<br>Hot.}]
```
"""
    assert vault({"A.md": block})["A.md"].text == (
        "A Imp Keywords Fiend, Tiny STR +1 DEX +2 CON +0 INT −1 WIS +3 CHA +4 AC 15 Defences Fort +5 "
        "Skills Stealth +7 Abilities Sting ◆. Sharp. Hot."
    )
