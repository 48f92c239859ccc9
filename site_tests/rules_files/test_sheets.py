"""Declared sheets: playing from one, rolling one up, and changing the file beneath one."""

import json

import pytest

from site_tests.support.drivers import Widget

HERO = """
tables:
  kit: {Rope: {weight: 2}, Lamp: {weight: 1}}
calculators:
  lift:
    sheet: hero
    inputs: {might: 0, carried: {default: 0, from: sum(pack.weight)}}
    steps: {spare: might - carried}
sheets:
  hero:
    fields:
      class: [Scout, Cook]
      might: {min: -2, max: 9, default: 1}
      hp: {min: 1, max: 30, default: 8, current: true}
      breath: {maximum: 3 + might}
      stress: {track: 4}
      doom: {clock: 4}
      cursed: false
      pack:
        from: kit
        items: {weight: 1, uses: {track: 3}}
    steps:
      load: sum(pack.weight)
    actions:
      test:
        buttons: [might, load]
        roll: d6 + score
        outcomes: {5+: Made, 4-: {text: Missed, effects: stress += 1}}
      rest:
        when: hp < hp.max
        effects: hp += d4
      burn:
        inputs: {what: {choices: pack}}
        effects: [{remove: what, if: what.uses = 2}, what.uses += 1]
"""


def shown(sheet):
    return sheet.response["text"]


def hero_with(**fields):
    return Widget("burrow.hero").do("new").fill(fields)


def test_tracks_clocks_gauges_and_switches_are_tapped(declare):
    declare(HERO)
    sheet = hero_with(might=2)
    for label in ("Stress 3", "Increase Doom", "Increase Doom", "Decrease Doom", "Decrease Breath", "Cursed No"):
        sheet.press(label)
    assert "Might 2, HP 8 of 8, Breath 4 of 5, Stress 3 of 4, Doom 1 of 4, Cursed Yes" in shown(sheet)
    assert "Stress 2 of 4" in shown(sheet.press("Stress 3"))
    assert "Stress 3 of 4" in shown(sheet.do("undo"))
    assert "HP 0 of 8" in shown(sheet.act("HP 8 of 8", less=50))


def test_raising_a_maximum_keeps_the_wounds(declare):
    declare(HERO)
    sheet = hero_with().act("HP 8 of 8", less=3)
    assert "HP 9 of 12" in shown(sheet.fill(hp=1).fill(hp=12))


def test_buttons_roll_and_their_effects_land(declare):
    declare(HERO)
    sheet = hero_with(might=2)
    assert "Rest" not in sheet.labels
    assert "66.7%: Made" in sheet.press("Might 2: Test (Might)").text
    assert sheet.fill(roll=2).do("submit").log[-1] == "Test (Might): Missed (rolled 2; Roll 4; Stress 0 → 1)."
    assert "HP 6 of 8" in shown(sheet.act("HP 8 of 8", less=5).act("Rest", dice=3))


def test_an_actions_form_shows_its_dice_but_no_formula_that_waits_on_them(declare):
    declare(HERO + "      shove: {roll: d6 + might, steps: {yards: floor(roll / 2)}}\n")
    sheet = hero_with(might=2).press("Shove")
    assert ("d6 + 2" in sheet.text, "floor" in sheet.text) == (True, False)
    assert "floor(7 / 2)" in sheet.submit(roll=5).text


def test_items_are_picked_or_written_and_used_up(declare):
    declare(HERO)
    sheet = hero_with(might=7).act("Add", item="rope").act("Add your own", name="<Anvil>", weight=4)
    assert "Load 6" in shown(sheet)
    lift = Widget("burrow.lift", saves=sheet.saves).fill({"sheet.Hero": sheet.ui["save"]})
    assert lift.headline == "1"
    sheet.press("Uses 2").act("Burn", what="rope")
    assert [each["name"] for each in sheet.state["pack"]] == ["<Anvil>"]
    assert sheet.press("Remove <Anvil>").state["pack"] == []


def test_each_item_of_a_list_can_be_a_button(declare):
    declare("""
        sheets:
          hero:
            fields:
              calling: text
              nerve: [d4, d8]
              skills: {items: {rank: 20, ticked: false}}
            actions:
              test:
                buttons: skills
                when: score.rank > 0
                roll: d100
                outcomes: {<= score.rank: {text: Made, effects: score.ticked = true}, else: Missed}
              steel: {buttons: nerve, roll: score!}
        """)
    sheet = (
        hero_with(nerve="d8").act("Add", name="Swim", rank=0).act("Add", name="Climb").act("Add", name="Climb", rank=70)
    )
    tests = [each for each in sheet.labels if "Test" in each]
    assert [each.rpartition(": ")[2] for each in tests] == ["Test (Climb)"] * 2
    assert "70.0%: Made" in sheet.press(tests[1]).text
    assert [each["ticked"] for each in sheet.submit(roll=70).state["skills"]] == [False, False, True]
    assert "Your d8!" in sheet.press("Nerve d8: Steel (Nerve)").text
    assert sheet.state["calling"] == ""
    assert " set" not in sheet.text


def test_a_new_character_is_rolled_from_the_pages_tables_and_replaces_nobody(declare):
    page = """
        ## Trades

        | d2 | Trade | Tool |
        |---|---|---|
        | 1 | Cook | 1d1 + 2 [[Pans]] |
        | 2 | Cook | 1d1 + 2 [[Pans]] |

        ## Pans

        | d2 | Pan |
        |---|---|
        | 1 | skillets |
        | 2 | skillets |
        """
    new = """
    new:
      class: past
      past: [[Trades]]
      name: "{past} the {if(might > 3, 'Strong', 'Weak')}"
      might: d1 + 3
      hp: might * 3
      pack: [Rope, "{past.tool}", {name: Lamp, if: might < 3}]
    """
    declare(HERO + new, {"docs/index.md": page})
    sheet = hero_with(name="Old friend").press("Roll a new one")
    assert (sheet.headline, sheet.state["class_"], sheet.state["hp"]) == ("Cook the Strong", "cook", 12)
    assert [(each["name"], each["weight"]) for each in sheet.state["pack"]] == [("Rope", 2), ("3 skillets", 1)]
    names = [json.loads(each.partition("\n")[0])["state"]["name"] for each in sheet.saves.values()]
    assert sorted(names) == ["Cook the Strong", "Old friend"]


def with_fields(*fields):
    return "sheets:\n  hero:\n    fields:\n      note: {type: text}\n" + "".join(f"      {each}\n" for each in fields)


@pytest.mark.parametrize(
    ("before", "typed", "after", "now"),
    [
        ("luck: 1", "7", "wits: 2", "Wits 2"),
        ("luck: 1", "7", "fate: {was: luck, default: 1}", "Fate 7"),
        ("luck: 1", "7", "luck: {min: 0, max: 3}", "Luck 3"),
        ("luck: 1", "7", "luck: {min: 1, max: 9, current: true}", "Luck 7 of 7"),
        ("luck: 1", "7", "luck: {track: 4}", "Luck 4 of 4"),
        ("luck: 1", "7", "luck: {type: text}", "Luck 7"),
        ("luck: 1", "7", "luck: {items: {}}", "Hero"),
        ("luck: Some", "A great deal", "luck: 2", "Luck 2"),
        ("luck: [Good, Bad]", "bad", "luck: [Good, Fair]", "Luck Good"),
    ],
)
def test_changing_the_file_loses_nothing_that_was_saved(declare, before, typed, after, now):
    declare(with_fields(before))
    sheet = hero_with(luck=typed)
    saved = sheet.state["luck"]
    declare(with_fields(after))
    assert now in shown(sheet.send())
    assert not sheet.fill(note="Saved under the new file").errors
    declare(with_fields(before if "was" not in after else "luck: {was: fate, default: 1}"))
    assert sheet.send().fill(note="And under the old").state["luck"] == saved
    assert not sheet.do("undo").do("undo").errors


def test_a_maximum_is_not_read_as_ticked_boxes(declare):
    declare(with_fields("luck: {min: 1, max: 9, current: true}"))
    sheet = hero_with(luck=5)
    declare(with_fields("luck: {track: 6}"))
    assert [sheet.send().fill(note=each).state["luck"] for each in ("Once", "Twice")] == [0, 0]
    declare(with_fields("luck: {min: 1, max: 9, current: true}"))
    assert sheet.send().fill(note="Back").state["luck"] == 5


def test_what_no_longer_fits_is_shown_until_the_reader_chooses_afresh(declare):
    declare(with_fields("luck: 1", "kit: {items: {weight: 1}}"))
    sheet = hero_with(luck=7).act("Add", name="Rope", weight=5)
    declare(with_fields("luck: {min: 0, max: 3}", "gear: {was: kit, items: {bulk: {was: weight, default: 0}}}"))
    assert "Rope Bulk 5" in shown(sheet.send())
    assert "Set aside" in sheet.text
    assert "Set aside" not in sheet.fill(luck=2).send().text
    declare(with_fields("luck: 1"))
    assert "Luck 2" in shown(sheet.send())
