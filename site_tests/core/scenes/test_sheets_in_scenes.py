"""What an author's own tracker does with sheets and seats when it overrides nothing."""

import json

import pytest

from site_tests.support.drivers import Player, Widget, import_saves


@pytest.fixture
def bob():
    return Widget("brawl.hero").do("new")


def brawl_with(sheet, kind="Plain"):
    return Widget("brawl.brawl", saves=sheet.saves, seed=7).do("new").act(kind, who=sheet.ui["save"])


def facts(tab):
    return tab.page.of_class("rb-facts")[0].text


@pytest.mark.parametrize("kind", ["Mirrored", "Added"])
def test_healing_on_the_sheet_comes_into_the_scene_and_is_not_proposed_again(bob, kind):
    scene = brawl_with(bob, kind).overrule("Bob", hurt=3).press("Save to Bob's sheet")
    bob.send().fill(wounds=1)
    assert facts(scene.send().press("Update Bob")) == "Bob 1"
    assert "No sheet will change" in scene.press("End session").text


def test_an_update_keeps_what_has_not_been_saved(bob):
    scene = brawl_with(bob, "Mirrored").overrule("Bob", hurt=3)
    bob.send().fill(wounds=2)
    assert facts(scene.send().press("Update Bob")) == "Bob 5"
    assert (scene.act("End session").log[-1], bob.state["wounds"]) == (
        "Session ended. Written on Bob's sheet: Wounds +3.",
        5,
    )


def test_a_number_goes_below_nought_and_stops_at_its_bounds(bob):
    scene = brawl_with(bob).press("Bob shouts").press("Bob shouts")
    bob.send().fill(luck=-2)
    scene.send().act("End session")
    assert bob.state["luck"] == -3
    scene.do("undo").do("undo").do("undo").act("End session")
    assert bob.state["luck"] == -2


def test_a_wound_that_comes_with_the_removal_is_kept(bob):
    assert "Wounds 0 9" in brawl_with(bob).act("Slay").press("End session").text


def test_someone_with_no_sheet_who_has_left_can_be_given_one_until_the_next_session_ends():
    scene = Widget("brawl.brawl").act("Plain").act("Slay").act("End session")
    later = Widget(scene.tool, saves=dict(scene.saves)).fill(save=scene.ui["save"]).press("Tidy").act("End session")
    assert "Save to Bob's sheet" not in later.labels
    scene.press("Save to Bob's sheet")
    assert [json.loads(text.partition("\n")[0])["state"].get("wounds") for text in scene.saves.values()] == [None, 9]


def test_an_arrival_that_is_undone_takes_its_wounds_back(bob):
    scene = brawl_with(bob).overrule("Bob › Hero", wounds=4).act("End session").do("undo").do("undo").do("undo")
    scene.act("End session")
    assert bob.state["wounds"] == 0


def test_a_second_member_from_one_sheet_is_another_person(bob):
    scene = brawl_with(bob).act("Plain", who=bob.ui["save"])
    scene.overrule("Bob › Hero", wounds=1).overrule("Bob 2 › Bob", wounds=5).act("End session")
    assert bob.state["wounds"] == 1


def test_an_imported_scene_follows_the_sheet_that_came_with_it(bob):
    scene = brawl_with(bob).overrule("Bob › Hero", wounds=3)
    exported = dict(reversed(bob.saves.items()))
    bob.send().fill(luck=2)
    homes = import_saves(bob.saves, exported, 5)
    scene.fill(save=homes[scene.ui["save"]]).act("End session")
    assert (bob.state["wounds"], bob.fill(save=homes[bob.ui["save"]]).state) == (
        0,
        {"name": "Bob 2", "wounds": 3, "luck": 0},
    )
    assert import_saves(bob.saves, exported, 6).keys() == homes.keys()


def test_a_button_replaces_only_the_sheet_that_it_was_made_from(bob):
    stranger = Widget("brawl.brawl", saves=bob.saves, seed=3).act("Plain", who="brawl.hero/example")
    stranger.press("Keep Bob").press("Keep Bob")
    sheets = [json.loads(text.partition("\n")[0])["state"] for key, text in bob.saves.items() if "hero" in key]
    assert [(each["name"], each["luck"]) for each in sheets] == [("Bob", 0), ("Bob 2", 3)]
    brawl_with(bob).overrule("Bob › Hero", wounds=2).press("Keep Bob").act("End session")
    assert bob.state == {"name": "Bob", "wounds": 2, "luck": 3}


def test_a_link_opens_a_sheet_of_the_readers_own(bob):
    tab = Widget(bob.tool, saves=bob.saves).follow(f"brawl.hero?open={bob.ui['save']}")
    assert (tab.ui["save"], "shared" in tab.ui) == (bob.ui["save"], False)


def test_the_steps_of_a_quick_start_share_one_scene_and_lose_nothing():
    link = Widget("brawl.brawl").act("Plain").link + "&practice=1"
    tab = Widget("brawl.brawl").follow(link).press("Bob shouts").press("Bob shouts")
    tab.follow(link).press("Tidy")
    assert (len(tab.saves), tab.state["plain"][0]["sheet"]["luck"]) == (1, 0)
    assert tab.do("undo").do("undo").state["plain"][0]["sheet"]["luck"] == -2


def test_a_player_who_comes_back_is_the_same_character_and_brings_their_changes(bob):
    scene = Widget("brawl.brawl", seed=3).do("new")
    phone = Player(scene).bring(bob)
    scene.send().overrule("Bob › Hero", wounds=3)
    assert phone.update(bob).state["wounds"] == 3
    bob.fill(wounds=1, name="Robert")
    again = Player(scene).bring(bob, who=phone.who)
    assert (again.who, facts(scene.send())) == (phone.who, "Bob 1")
    assert again.update(bob).state["wounds"] == 1


def test_the_same_sheet_on_another_phone_takes_the_seat_only_if_it_is_free(bob):
    scene = Widget("brawl.brawl", seed=3).do("new")
    first = Player(scene).bring(bob)
    assert Player(scene).bring(bob).who == first.who
    assert [each["name"] for each in Player(scene, beside=[first]).bring(bob).scene["party"]] == ["Bob", "Bob 2"]


def test_two_players_who_press_at_once_both_count(bob):
    scene = brawl_with(bob).act("Plain")
    for name in ("Bob", "Bob 2"):
        scene.act("Reveal or hide", subject=name, exposure="party")
    phones = [Player(scene, "Bob"), Player(scene, "Bob 2")]
    assert [phone.press(phone.labels[0]).errors for phone in phones] == [[], []]
    assert [each["sheet"]["luck"] for each in scene.state["plain"]] == [-1, -1]


@pytest.fixture
def ambush(bob):
    """Bob, and three cultists whose numbers are marked, as the scene's trap is."""
    cultist = Widget("brawl.hero", saves=bob.saves, seed=5).do("new").fill(name="Cultist", wounds=87)
    scene = brawl_with(bob).overrule("New scene", trap="MARKED")
    for _ in range(3):
        scene.act("Plain", who=cultist.ui["save"])
    return scene.press("Next round")


def test_players_get_nothing_until_the_game_master_says_so(ambush):
    table = Player(ambush)
    assert table.scene["party"] == []
    assert not any(word in table.received for word in ("Bob", "Cultist", "MARKED"))
    ambush.act("Reveal or hide", subject="Bob", exposure="party").act(
        "Reveal or hide", subject="Cultist", exposure="seen"
    )
    ambush.act("Slay", foe="Cultist 2")
    phone = Player(ambush, "Bob")
    assert ([each["name"] for each in phone.scene["party"]], "Also here Cultist" in phone.text) == (["Bob"], True)
    assert not any(word in phone.text for word in ("87", "MARKED", "Cultist 2"))
    assert "Wounds 87" in Player(ambush.act("Reveal or hide", subject="Cultist", exposure="revealed")).text


def test_neither_a_number_nor_a_turn_implies_someone_hidden(ambush):
    for name, exposure in (("Bob", "party"), ("Cultist 3", "revealed"), ("The scene", "revealed")):
        ambush.act("Reveal or hide", subject=name, exposure=exposure)
    table, seen = Player(ambush), []
    for _ in range(3):
        ambush.press("End turn")
        seen.append((table.send().headline, table.log))
    assert seen == [("Cultist", ["Cultist's turn."])] * 3
    assert "Cultist 3" not in table.received
    assert "Cultist 3 Cultist" in ambush.text


def test_set_up_is_left_out_of_the_recap(bob):
    scene = brawl_with(bob).press("Tidy").press("Bob shouts").act("Add a note", text="Rain").act("End session")
    lines = scene.page.of_class("rb-recap")[0].children[0].splitlines()
    assert lines[2:4] == ["- Bob joins.", "- A shout."]


def test_a_choice_is_removed_by_its_label_from_any_record_that_holds_it():
    scene = Widget("brawl.brawl").press("Peckish")
    assert (scene.log, scene.state["kit"]) == (["Removed Peckish."], {"moods": []})


def test_a_copy_of_a_numbered_save_counts_on():
    assert Widget("brawl.brawl").do("new").do("new").do("copy").state["name"] == "New scene 3"


def test_early_edits_that_are_sent_twice_start_one_sheet():
    sheet = Widget("brawl.hero")
    for _ in range(2):
        sheet.ui = {"draft": "abc"}
        sheet.fill(name="Isa")
    assert (list(sheet.saves), sheet.state["name"]) == (["brawl.hero/abc"], "Isa")


def test_a_step_of_a_quick_start_fills_in_its_form():
    scene = Widget("cliff.ascent")
    link = f"{scene.link}&practice={dict(scene.buttons)['Climb']}&typed.die=4"
    assert scene.follow(link).act("Climb").log == ["Climbed 4."]
