"""Seats, notes and the end of a session, on the manual's camp, which has secrets, and its fight, which has none."""

import json

import pytest

from site_tests.core.test_manual import books  # noqa: F401
from site_tests.games.secrecy import check_odds, check_secrets
from site_tests.support.drivers import Player, Refused, Widget, ask


@pytest.fixture
def camp():
    """Isa, whose turn it is, and a lurking wolf with a Stealth of 12."""
    return Widget("manual_seats.camp").do("copy")


@pytest.fixture
def fight():
    """Two players' characters, in a scene that has been revealed."""
    fight = Widget("manual_fight.fight").act("Add a fighter", initiative=15).act("Add a fighter", initiative=7)
    for name in ("Brann", "Brann 2"):
        fight.act("Reveal or hide", subject=name, exposure="party")
    return fight.act("Reveal or hide", subject="The scene", exposure="revealed").press("Next round")


def test_players_see_only_what_the_seat_knows(camp):
    isa = Player(camp, "Isa")
    assert "Wolf" not in isa.received
    assert (isa.labels, Player(camp).labels) == (["Keep watch"], [])
    assert isa.act("Keep watch", watch=12).log == ["Isa keeps watch: All is quiet (rolled 12)."]
    assert "By the fire Isa, Wolf" in isa.act("Keep watch", watch=13).text
    assert camp.send().log[-1] == "Isa keeps watch: Something stirs (rolled 13)."


def test_odds_that_rest_on_a_secret_are_not_shown(camp):
    assert "40.0%" in camp.press("Keep watch").text
    assert "%" not in Player(camp, "Isa").press("Keep watch").text


@pytest.mark.parametrize("seed", range(3))
def test_changing_only_secrets_changes_no_byte_for_the_players(camp, seed):
    def change(state, exposures, chance):
        for each in state["figures"]:
            if each["stealth"]:
                each["stealth"] = chance.randint(1, 20)
            if each["lurking"] and exposures.get(each["id"], "hidden") == "hidden":
                each["name"] = "Bear"
        state["turns_passed"] += 1

    check_secrets(camp, change, seed)


def test_the_turn_of_someone_unseen_looks_like_the_next_that_players_know_of(camp):
    isa = Player(camp, "Isa")
    during = Player(camp.press("End turn").act("Keep watch", watch=3), "Isa").text
    assert (isa.send().log, isa.labels) == (["Round 2. Isa's turn."], ["Keep watch"])
    assert camp.send().log[-1].startswith("Wolf keeps watch")
    assert Player(camp.press("End turn"), "Isa").text == during


WAITING = "It will be played when the game master is ready."


def test_a_press_during_a_hidden_turn_is_played_once_that_turn_has_ended(camp):
    isa = Player(camp, "Isa")
    camp.press("End turn")
    assert WAITING in isa.send().act("Keep watch", watch=5).text
    camp.send().act("Keep watch", watch=3)
    assert (WAITING in isa.send().text, isa.log) == (True, ["Round 2. Isa's turn."])
    kept = isa.ui
    camp.press("End turn")
    assert (WAITING in isa.send().text, isa.log[1:]) == (False, ["Isa keeps watch: All is quiet (rolled 5)."])
    # The game master's device may have been closed before it could forget the press.
    isa.ui = kept
    assert sum(line.startswith("Isa keeps watch") for line in isa.send().table.send().log) == 1


def test_a_waiting_press_is_dropped_if_the_hidden_member_appears(camp):
    isa = Player(camp, "Isa")
    camp.press("End turn")
    isa.send().act("Keep watch", watch=5)
    camp.send().act("Reveal or hide", subject="Wolf", exposure="seen").press("End turn")
    assert isa.send().errors == ["The scene changed just as you pressed, so nothing was done. Look again."]
    assert not any(line.startswith("Isa keeps watch") for line in isa.send().table.send().log)


def test_a_waiting_press_is_withdrawn_by_the_next(camp):
    isa = Player(camp, "Isa")
    camp.press("End turn")
    isa.send().act("Keep watch", watch=5).press("Keep watch").do("cancel")
    camp.send().press("End turn")
    assert isa.send().log == ["Round 2. Isa's turn."]


def test_a_secret_roll_is_not_heard(camp):
    table = Player(camp)
    before = table.received
    camp.press("Keep watch").fill(watch=2).do("submit_secretly")
    assert (table.received, camp.log[-1]) == (before, "Isa keeps watch: All is quiet (rolled 2). (In secret.)")


def test_a_reveal_and_the_players_log_follow_undo_and_redo(camp):
    table = Player(camp)
    camp.act("Keep watch", watch=2).act("Reveal or hide", subject="Wolf", exposure="seen")
    seen = []
    for step in ("undo", "undo", "redo", "redo"):
        camp.do(step)
        seen.append(("Wolf" in table.received, len(table.log)))
    assert seen == [(False, 1), (False, 0), (False, 1), (True, 1)]
    assert "Wolf" not in Player(camp.press("Wolf", -1)).received


def test_a_player_cannot_take_the_seat_of_someone_outside_the_party(camp):
    phone = Player(camp.act("Reveal or hide", subject="Wolf", exposure="revealed").press("End turn"))
    phone.who = camp.state["acting"]
    assert (phone.send().who, phone.labels) == (None, [])


@pytest.mark.parametrize("label", ["End turn", "Remove Wolf", "End session", "Add a note"])
def test_a_player_cannot_press_the_game_masters_buttons(camp, label):
    isa, keys = Player(camp, "Isa"), dict(camp.buttons)
    before = dict(camp.saves)
    own = keys.get(label) or keys["Wolf"]
    for key in (own, own.partition("§")[0]):
        assert isa.send({"type": "press", "key": key}).errors == ["That is no longer on offer, so nothing was done."]
    for name in ("undo", "delete", "confirm_delete", "overrule", "new"):
        isa.do(name)
    assert camp.saves == before


def test_a_press_is_played_once_even_after_an_undo(fight):
    brann = Player(fight, "Brann")
    press = {"type": "press", "key": dict(brann.buttons)["End turn"], "number": 500_000}
    brann.send(press)
    fight.send().do("undo")
    brann.send().send(press)
    assert fight.send().headline == "Brann"


def test_a_press_that_could_not_be_stored_is_refused_and_the_save_still_opens(fight):
    brann = Player(fight, "Brann")
    assert brann.send({"type": "press", "key": dict(brann.buttons)["End turn"], "number": 2**50}).errors
    assert fight.send().headline == "Brann"


def test_a_press_on_a_scene_that_has_moved_on_is_refused(fight):
    brann = Player(fight, "Brann")
    fight.press("End turn").press("End turn")
    assert "The scene changed just as you pressed" in brann.press("End turn").errors[0]
    assert fight.send().headline == "Brann"


def test_a_tracker_that_declares_nothing_gives_each_player_their_own_turn(fight):
    brann, second = Player(fight, "Brann"), Player(fight, "Brann 2")
    assert (brann.labels, second.labels) == (["End turn", "Delay", "Attack"], ["Brann 2"])
    check_odds(fight, "Brann", "Attack")
    brann.act("Attack", to_hit=13, damage=5)
    assert second.send().log == ["Brann attacks Brann 2: 5 damage (rolled 13, then 5). Brann 2's turn."]
    assert "Attack" in second.labels


def test_a_hidden_member_is_kept_from_the_view_and_the_log_of_any_tracker(fight):
    table = Player(fight.overrule("Brann 2", name="Ghost").act("Reveal or hide", subject="Ghost", exposure="hidden"))
    fight.press("End turn").act("Attack", to_hit=20, damage=3)
    assert "Ghost" not in table.received
    assert "Brann 9 hp" in table.text


def test_a_player_brings_their_own_sheet_and_its_text_stays_text(fight):
    sheet = Widget("manual_fight.hero").do("new").fill(name="<img src=x>", health=20)
    phone = Player(fight).bring(sheet)
    assert phone.who == fight.state["fighters"][2]["id"]
    assert "<img src=x> 20 hp" in phone.text
    assert not phone.page.find_all(lambda element: element.tag == "img")
    assert phone.bring(sheet).errors


@pytest.mark.parametrize("sheet", ["", "[]", '{"tool": "manual_fight.fight"}', '{"tool": "manual_fight.hero"}'])
def test_a_damaged_sheet_is_refused(fight, sheet):
    assert Player(fight).send({"type": "join", "sheet": sheet}).errors
    assert len(fight.state["fighters"]) == 2


def test_notes_are_secret_until_shown_and_stay_with_their_subject(camp):
    camp.act("Add a note", about="Isa", text="Owes the\nferryman").act("Add a note", text="Rain", shown=True)
    camp.act("Add a note", about="Wolf", text="One ear", shown=True).overrule("Isa", name="Isolde")
    table = Player(camp)
    assert [each.text for each in table.page.of_class("rb-note")] == ["Rain"]
    camp.act("Isolde: secret", shown=True)
    assert "Isolde: Owes the\\nferryman" in table.received
    assert "Rain" not in camp.act("The scene: shown", text="").text
    assert "Rain" in camp.do("undo").text


def test_secret_notes_stay_out_of_links_and_chat_but_go_with_a_copy(camp):
    camp.act("Add a note", text="The ferryman lies").act("Add a note", text="Rain", shown=True)
    linked = Widget(camp.tool).follow(camp.link)
    assert ("Rain" in linked.text, "ferryman" in linked.text + camp.response["text"]) == (True, False)
    assert "ferryman" in camp.do("copy").text


def test_an_import_that_differs_only_in_its_notes_is_not_dropped(camp):
    key = camp.ui["save"]
    before = camp.saves[key].partition("\n")[0]
    noted = camp.act("Add a note", text="Rain").saves[key].partition("\n")[0]
    answer = ask(op="import", book="manual_seats", incoming=[[key, noted]], snapshots={key: before})
    assert "Rain" in json.dumps(answer["imported"][0]["snapshot"])


def test_a_recap_covers_one_session_and_the_players_has_no_secret(camp):
    camp.do("watch").act("Keep watch", watch=2).act("End session").press("End turn").press("End turn")
    camp.act("Keep watch", watch=5).act("Add a note", text="The ferryman lies").act("End session")
    own, theirs = (each.children[0] for each in camp.page.of_class("rb-recap"))
    assert all(words in own for words in ("Wolf's turn", "rolled 5", "ferryman"))
    assert "rolled 2" not in own
    assert theirs.splitlines() == [
        "First night",
        "",
        "- Round 2. Isa's turn.",
        "- Isa keeps watch: All is quiet.",
        "- Session ended.",
    ]
    camp.act("Keep watch", watch=7)
    assert [each.children[0] for each in camp.page.of_class("rb-recap")] == [own, theirs]


def test_revealing_a_players_character_leaves_them_seated(camp):
    isa = Player(camp, "Isa")
    camp.act("Reveal or hide", subject="Isa", exposure="revealed")
    assert isa.send().labels == ["Keep watch"]


def test_the_command_line_shows_a_seat():
    def text(seat):
        answer = ask(op="calc", tool="manual_seats.camp", seat=seat)
        if "refused" in answer:
            raise Refused(answer["refused"], answer["field"])
        return answer["text"]

    assert (text("players"), text("isa")) == ("Camp\nBy the fire Isa", "Camp\nBy the fire Isa\n[Keep watch]")
    with pytest.raises(Refused, match="not one of the choices"):
        text("Wolf")
