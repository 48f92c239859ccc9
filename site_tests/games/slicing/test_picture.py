"""The picture of the system, and dice and costs as they are drawn."""

import re

from site_tests.games.slicing.scenes import Scene
from site_tests.support.drivers import Player, Widget


def tokens(view):
    """Those on the board, by name."""
    drawn = [each for board in view.page.of_class("rb-grid") for each in board.of_class("rb-token")]
    return {each.attrs["aria-label"].partition(":")[0]: each for each in drawn}


def about(view, name):
    return tokens(view)[name].attrs["data-meaning"]


def rating(view, name):
    return "".join(each.attrs["data-text"] for each in tokens(view)[name].of_class("rb-rating"))


def column(view, name):
    return int(re.search(r"--left:(\d+)", tokens(view)[name].attrs["style"])[1]) // 100


def lines(view):
    return view.page.of_class("rb-lines")[0].attrs["d"].count("M")


def offered(view):
    return {name: each.attrs["data-option"] for name, each in tokens(view).items() if "data-pick" in each.attrs}


def symbols(view):
    return [each.attrs["aria-label"] for each in view.page.of_class("rb-symbol")]


def test_a_slicer_crosses_the_wall_and_keeps_their_side():
    scene = Scene()
    outside = column(scene, "Vex")
    scene.act("Access System", successes=1).press("End turn")
    assert outside < column(scene, "Vex") < column(scene, "Imperial customs house") < column(scene, "Warden")
    assert [tokens(scene)[name].attrs["data-side"] for name in ("Vex", "Warden")] == ["0", "1"]
    assert about(scene, "Vex") == "Intruder, has access, rolls 2 yellow, 2 green"


def test_programs_are_drawn_one_by_one_until_there_are_too_many():
    scene = Scene().overrule("customs house", programs=4)
    assert sum(name.startswith("Security program ") for name in tokens(scene)) == 4
    assert rating(scene.overrule("customs house", programs=20), "Security programs") == "20"


def test_a_lockdown_puts_everyone_outside(inside):
    inside.act("Lockdown", successes=1)
    assert column(inside, "Vex") < column(inside, "Lockdown") < column(inside, "Warden")


def test_backdoors_and_traces_are_lines(inside):
    assert lines(inside) == 0
    inside.act("Trace User", successes=1, advantage=3)
    assert (lines(inside), rating(inside, "Vex's traces")) == (1, "1")
    assert about(inside, "Vex's traces") == "On Warden, 1 fragment"
    assert lines(inside.press("Permanent Backdoor")) == 2
    assert "Vex's backdoor" in tokens(inside)


def test_the_board_widens_for_a_defenders_backdoor():
    scene = Scene().overrule("Warden", backdoor=True)
    columns = int(re.search(r"--columns:(\d+)", scene.page.of_class("rb-grid")[0].attrs["style"])[1])
    assert column(scene, "Warden") < column(scene, "Warden's backdoor") < columns


def test_only_legal_targets_can_be_picked(inside):
    inside.act("Add a defender", name="Glitch", access=False)
    assert not offered(inside)
    assert list(offered(inside.press("Expel User"))) == ["Warden"]
    choices = offered(inside.press("Trace User"))
    assert (list(choices), inside.controls()[0]) == (["Warden", "Glitch"], "target")
    assert "Trace User on Glitch" in inside.fill(target=choices["Glitch"]).do("submit").log[-1]


def test_a_player_cannot_roll_in_the_open_against_a_secret_opponent(inside):
    inside.act("Add a defender", name="Glitch").overrule("Glitch", noticed=True).act("Reveal or hide")
    vex = Player(inside.act("Reveal or hide", subject="Warden", exposure="revealed"), "Vex")
    secret = offered(vex.press("Trace User: Unknown defender"))
    assert list(secret) == ["Unknown defender"]
    assert list(offered(vex.press("Trace User: Warden"))) == ["Warden"]
    vex.fill(target=secret["Unknown defender"], successes=9).do("submit")
    assert not any("Trace User on Glitch" in line for line in inside.send().log)


def test_the_players_picture_holds_no_secret(inside):
    inside.overrule("customs house", programs=3).overrule("Warden", name="MARKED", backdoor=True, gear="minor")
    inside.press("Skip turn").act("Trace User", successes=1)
    phone = Player(inside)
    assert list(tokens(phone)) == ["Imperial customs house", "Security programs", "Vex"]
    assert rating(phone, "Imperial customs house") == rating(phone, "Security programs") == "?"
    inside.send().overrule("MARKED", noticed=True)
    assert "MARKED" not in phone.received
    assert (about(phone, "Unknown defender"), rating(phone, "Unknown defender")) == ("Defender, has access", "")
    assert not (lines(phone) or phone.page.of_class("rb-health"))


def test_rules_without_access_have_no_board():
    assert not tokens(Scene().act("Choose the rules", tier="basic"))


def test_typed_symbols_are_drawn():
    assert symbols(Widget("slicing.pool_odds").fill(successes=2, threat=1)) == ["Success", "Success", "Threat"]


def test_a_spend_shows_what_pays_for_it():
    def cost(view, label):
        (button,) = [each for each in view.page.having("data-press") if each.children[0].text == label]
        return len(button.having("d"))

    tool = Widget("slicing.symbol_spending", advantage=2, triumphs=1)
    assert tool.page.having("name")[0].attrs["name"] == "advantage"
    assert (cost(tool, "Cover the Tracks"), cost(tool, "Permanent Backdoor")) == (2, 1)
    assert symbols(tool.press("Cover the Tracks")) == ["Triumph"]
    assert cost(Scene().act("Access System", successes=1, advantage=3), "Permanent Backdoor") == 3
