"""Declared encounters, played through the bridge by a game master and by players."""

import re
from urllib.parse import quote

import pytest

from site_tests.support.drivers import Player, Widget
from site_tests.support.hosting import ROOT

FIGHT = """
sheets:
  hero:
    fields:
      hp: {min: 1, max: 30, default: 4}
      might: {min: 0, max: 18, default: 9, current: true}
      armour: {min: 0, max: 3}
      bite: d6
      pack: {items: {note: {type: text}, uses: {track: 3}}}
    actions:
      pray: {roll: d6}
encounters:
  fight:
    party: hero
    foes: monsters
    players_see: names
    initiative: d20
    health: [hp, might]
    armour: armour
    wounded: {might: save}
    out: might = 0 or has(actor, "Down")
    conditions: {Down: , Dazed: 2}
    actions:
      attack:
        target: foe
        effects: {damage: bite}
      daze:
        target: foe
        when: not has(target, "Dazed")
        effects: {condition: Dazed}
      howl:
        by: foes
        target: foe
        effects: {ask: nerve, with: {needs: 15}}
      nerve:
        inputs: {needs: 10}
        roll: d20
        outcomes: {roll >= needs: Holds, otherwise: {text: Flees, effects: {condition: Dazed, until: actor}}}
      save:
        roll: d20
        outcomes:
          roll <= might: Stands
          otherwise:
            text: Falls
            effects: [condition: Down, {add: Scar, to: pack, with: {note: "Round {round}"}}]
"""


def shown(widget):
    return widget.response["text"]


def meet(fight, foes):
    return fight.follow(f"burrow.fight?meet.foes={quote(foes)}")


def wound(fight, name, damage):
    return fight.act(next(each for each in fight.labels if each.startswith(f"{name}, HP")), damage=damage)


def begun(foes="Wolf", dice=(20, 1), saves=None):
    sheet = Widget("burrow.hero", saves=saves).do("new").fill(name="Ada")
    fight = meet(Widget("burrow.fight", saves=sheet.saves), foes)
    if dice:
        boxes = [f"initiative_{each['id']}" for each in fight.state["party"] + fight.state["foes"]]
        fight.act("Roll initiative", **dict(zip(boxes, dice, strict=False)))
    return sheet, fight


def test_a_line_of_foes_starts_a_fight_with_the_readers_own_party(declare):
    declare(FIGHT)
    _, fight = begun("2 rats, d1 + 1 Wolves, Toad, Giant", dice=None)
    assert [each["name"] for each in fight.state["party"] + fight.state["foes"]] == [
        "Ada",
        *("Rat", "Rat 2", "Wolf", "Wolf 2", "Toad, Giant"),
    ]
    assert "It gnaws for 1d4 + 1" in fight.text
    assert "1d4 + 1" in [each.text for each in fight.page.having("data-dice")]
    assert "room for 100" in meet(fight, "500 Rat").errors[0]
    assert "Did you mean “Wolf”?" in meet(fight, "Wlof").errors[0]
    assert len(fight.state["foes"]) == 5


def test_foes_join_a_fight_under_way_and_replace_those_of_one_that_is_over(declare):
    declare(FIGHT)
    _, fight = begun("Rat")
    assert len(meet(fight, "Wolf").state["foes"]) == 2
    wound(fight.do("undo"), "Rat", 20)
    state = meet(fight, "Wolf").state
    assert ([each["name"] for each in state["foes"]], state["round"]) == (["Wolf"], 0)


def test_damage_passes_through_armour_and_one_pool_into_the_next_and_calls_for_a_save(declare):
    declare(FIGHT)
    sheet, fight = begun()
    fight.act("Attack", damage=5)
    assert fight.log[-1] == "Ada, Attack → Wolf: 5 damage (rolled 5). Wolf: armour stops 1, HP 11 → 7. Wolf's turn."
    fight.act("Attack", damage=5)
    assert "Ada: HP 4 → 0, Might 9 → 7. Ada must roll: Save." in fight.log[-1]
    assert (fight.headline, "Attack" in fight.labels) == ("Wolf", False)
    fight.act("Ada: Save", roll=8)
    assert "Ada is out. Round 2. Wolf's turn." in fight.log[-1]
    for _ in range(2):
        fight.act("End session")
        assert "HP 0 of 4, Might 7 of 9" in shown(sheet.send())
        assert [(each["name"], each["note"]) for each in sheet.state["pack"]] == [("Scar", "Round 1")]
        fight.do("undo")


def test_an_edit_to_the_sheet_in_mid_fight_stands_beside_the_wounds(declare):
    declare(FIGHT)
    sheet, fight = begun()
    wound(fight, "Ada", 3)
    sheet.fill(hp=10).act("Add", name="Rope")
    fight.send().act("End session")
    assert "HP 7 of 10" in shown(sheet.send())
    assert [each["name"] for each in sheet.state["pack"]] == ["Rope"]


def test_only_the_fields_that_last_reach_the_sheet(declare):
    declare(FIGHT + "    lasts: [might]\n")
    sheet, fight = begun()
    assert "HP 0 of 4, Might 7 of 9" in shown(wound(fight, "Ada", 6))
    fight.act("End session")
    assert "HP 4 of 4, Might 7 of 9" in shown(sheet.send())
    assert "The sheet differs" not in fight.text


def test_a_wound_follows_its_field_to_a_new_name(declare):
    declare(FIGHT)
    sheet, fight = begun()
    wound(fight, "Ada", 3)
    renamed = FIGHT.replace("hp: {", "grit: {was: hp, ").replace("[hp,", "[grit,")
    declare(renamed + "    foe: {grit: hp}\n")
    assert "Wolf, Grit 11 of 11" in shown(fight.send().act("End session"))
    assert "Grit 1 of 4" in shown(sheet.send())


def test_the_wear_on_an_item_follows_its_field_to_a_new_name(declare):
    declare(FIGHT)
    sheet, fight = begun()
    fight.act("Add", name="Rope", note="Frayed").press("Uses 2")
    renamed = FIGHT.replace("uses: {", "wear: {was: uses, ").replace("{note: {", "{about: {was: note, ")
    declare(renamed.replace("with: {note", "with: {about"))
    fight.send().act("End session")
    assert "Rope About Frayed, Wear 2 of 3" in shown(sheet.send())


def test_a_condition_wears_off_and_a_guard_keeps_its_target_off_the_list(declare):
    declare(FIGHT)
    _, fight = begun()
    fight.act("Daze").press("End turn")
    assert "Daze" not in fight.labels
    assert "Dazed (1 round)" in shown(fight)
    assert "Ended for Wolf: Dazed." in fight.press("End turn").press("End turn").log[-1]


def test_a_player_takes_their_turn_and_makes_their_own_save(declare):
    declare(FIGHT)
    _, fight = begun()
    ada = Player(fight, "Ada").act("Attack", damage=4)
    assert ada.log[-1] == "Ada, Attack → Wolf: 4 damage (rolled 4). Wolf's turn."
    assert "Attack" not in ada.labels
    fight.send().act("Howl")
    assert "30.0%: Holds" in ada.send().press("Ada: Nerve").text
    assert "Flees" in ada.fill(roll=14).do("submit").log[-1]
    assert fight.send().headline == "Ada"
    assert "Ada, Pray: 6" in ada.act("Pray", roll=6).log[-1]


@pytest.mark.parametrize(("told", "seen"), [("nothing", []), ("names", ["Toad"]), ("numbers", ["Toad", "613"])])
def test_players_learn_only_what_the_file_allows(declare, told, seen):
    declare(FIGHT.replace("players_see: names", f"players_see: {told}"))
    _, fight = begun("Toad, Giant", dice=(1, 20))
    ada = Player(fight, "Ada")
    wound(fight.send().act("Attack"), "Toad, Giant", 3)
    words = ada.received
    if told != "nothing":
        words += ada.press("Attack").received + ada.do("submit").received
    assert [each for each in ("Toad", "613") if each in re.sub(r"\d{5,}", "", words)] == seen


def test_a_phone_builds_every_attribute_that_a_sheet_is_drawn_with(declare):
    declare(FIGHT.replace("pray: {", "pray: {buttons: might, "))
    page = Player(begun()[1].act("Add", name="Rope"), "Ada").page
    drawn = {name for each in page.find_all(lambda _: True) for name in each.attrs if name.startswith("data-")}
    script = (ROOT / "macros/rulebook_macros/static/app/seats/trees.js").read_text("utf-8")
    assert "data-look" in drawn
    assert drawn - set(re.findall(r"[\w-]+", script)) == set()


def test_a_hidden_foe_is_no_target(declare):
    declare(FIGHT)
    _, fight = begun()
    fight.act("Add foes", kind="rat", lurking=True).act("Add your own foe", name="Imp", foe_hp=2, foe_might=3)
    words = Player(fight, "Ada").press("Attack").received
    assert ("Rat" in words, "Imp" in words) == (False, True)


def test_each_weapon_can_have_its_own_button(declare):
    swing = "{by: party, target: foe, buttons: pack, when: dice_in(score), effects: {damage: dice_in(score)}}"
    declare(f"{FIGHT}      swing: {swing}\n")
    _, fight = begun()
    fight.act("Add", name="Rope").act("Add", name="Axe (d8)")
    assert "Swing (Rope)" not in fight.send().text
    assert "Wolf, HP 4 of 11" in shown(fight.act("Swing (Axe (d8))", damage=8))


def test_sides_roll_once_each_and_again_every_round(declare):
    declare(FIGHT + "    turns: sides\n    reroll: true\n")
    _, fight = begun("2 Rat", dice=(3, 5))
    assert [fight.headline, fight.press("End turn").headline, fight.press("End turn").headline] == [
        "Rat",
        "Rat 2",
        "Ada",
    ]
    assert fight.press("End turn").act_with_dice("Roll initiative", 4, 4).headline == "Ada"


def test_with_no_turns_anyone_acts_at_any_time(declare):
    declare(FIGHT.replace("initiative: d20", "turns: none"))
    _, fight = begun(dice=None)
    fight.act("Attack", damage=2).act("Attack", who=fight.state["foes"][0]["id"], damage=1)
    Player(fight, "Ada").act("Attack", damage=3)
    assert "Ada, HP 2 of 4" in shown(fight.send())
    assert "Wolf, HP 8 of 11" in shown(fight)
