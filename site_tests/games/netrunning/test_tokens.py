"""What each piece shows, what a tap on it does, and what the players' pieces leave out."""

import pytest

from site_tests.games.netrunning.netruns import MOTH, SYSTEM, WIN, give, side, tokens, turn
from site_tests.support.drivers import Player, Widget


def badges(token):
    return " ".join(each.attrs["data-text"] for each in token.having("data-text"))


@pytest.fixture
def run():
    return Widget("netrunning.netrun")


def inside(run):
    return turn(run.act("Wizard's Book", **WIN)).tap(2, 4)


def having(run, attribute):
    return {name for name, token in tokens(run).items() if attribute in token.attrs}


def picked(run, name):
    attrs = tokens(run)[name].attrs
    return run.fill({attrs["data-pick"]: attrs["data-option"]})


def test_a_side_keeps_its_colour_whoever_acts(run):
    sides = {"Moth": "0", "Halcyon Freight": "1", "Watchdog": "1", "Gate D3": "5", "Memory C6": "3"}
    for acting in ("Moth", "Halcyon Freight"):
        assert {name: tokens(run)[name].attrs["data-side"] for name in sides} == sides
        assert having(run, "aria-current") == {acting}
        run.press("Other action")


def test_a_piece_shows_its_strength_and_its_wounds(run):
    inside(run).act("Killer IV", target="Watchdog (16)", **WIN, effect_roll=4).act("Hellbolt", **WIN, effect_roll=17)
    dog = tokens(run)["Watchdog"]
    assert (badges(dog), dog.of_class("rb-health")[0].attrs["style"]) == (
        "12",
        "--share:75%",
    )
    assert dog.attrs["data-meaning"] == "Halcyon Freight's Detection program, STR 12"
    assert (badges(tokens(run)["Moth"]), badges(tokens(run)["Gate F5"])) == ("8 PD", "8")


def test_a_tap_walks_on_to_a_memory_but_never_on_to_a_foe(run):
    turn(inside(run))
    assert having(run, "data-press") == {"Memory C6", "Memory E7", "Camera E4"}
    assert {"Watchdog", "Halcyon Freight"} <= having(run, "data-term")


def test_a_pen_reaches_the_square_under_any_piece(run):
    run.press("Draw").press("Rub out")
    run.send({"type": "press", "key": tokens(run)["Halcyon Freight"].attrs["data-press"]})
    assert run.log[-1] == "Rubbed out C7."


def test_a_drag_costs_the_spaces_of_a_path_that_turns_no_corner_diagonally(run):
    squares = {(it.attrs["data-x"], it.attrs["data-y"]): it.attrs for it in run.page.having("data-cost")}
    assert (squares["6", "2"]["data-cost"], squares["6", "2"]["data-via"]) == ("5", "6 1")
    assert squares["5", "1"]["data-via"] in ("4 1", "5 0")
    assert (having(run, "data-drag"), having(run.press("Move Killer IV"), "data-drag")) == ({"Moth"}, {"Killer IV"})


@pytest.mark.parametrize(
    ("program", "piece", "line"),
    [
        ("Killer IV", "Bloodhound", "Moth attacks Bloodhound"),
        ("Hammer", "Wall A5", "Moth attacks Wall A5"),
        ("Wizard's Book", "Gate F5", "Moth attacks Gate 2"),
        ("Krash", "Halcyon Freight", "Moth attacks Halcyon Freight's system"),
        ("Hellbolt", "Moth", "Halcyon Freight attacks Moth behind Armor"),
        ("Crystal Ball", "Camera E4", "Moth runs Crystal Ball"),
        ("Files", "Memory C6", "Moth reads Manifests"),
    ],
)
def test_a_tap_on_a_piece_picks_it_in_the_open_form(run, program, piece, line):
    assert picked(inside(run).press(program), piece).do("submit").log[-1].startswith(line)


def test_only_legal_targets_are_ringed(run):
    assert having(run.press("Wizard's Book"), "data-pick") == {"Gate D3"}


def test_a_player_picks_a_piece_and_learns_none_of_its_numbers(run):
    inside(run).overrule("Watchdog", strength=73).overrule("Gate 2", name="Planted", strength=737)
    moth = Player(run.act("Hide or show a program", SYSTEM, program="Killer II"), "Moth")
    foes = [it for it in tokens(moth).values() if it.attrs["data-side"] == "1"]
    assert {(badges(it), it.attrs["data-meaning"]) for it in foes} == {("", "")}
    assert not [word for word in ("Planted", "737", "STR 73", "Killer II", "Payoffs") if word in moth.response["html"]]
    assert (tokens(moth)["Gate F5"].attrs["aria-label"], "Killer II" in tokens(moth)) == ("Gate F5", False)
    assert "Halcyon Freight's Watchdog" in picked(moth.press("Killer IV"), "Watchdog").do("submit").log[-1]


def test_a_player_picks_a_square_of_wall(run):
    moth = Player(run, "Moth").press("Hammer")
    assert "Halcyon Freight's Wall C3" in picked(moth, "Wall C3").do("submit").log[-1]


def test_the_strip_lists_the_lowest_initiative_first(run):
    names = run.act_with_dice("Next turn", 10, 1).page.of_class("rb-token-name")
    assert [it.text for it in names] == ["Halcyon Freight", "Moth"]
    assert [it.text for it in Player(run, "Moth").page.of_class("rb-token-name")] == ["Halcyon Freight", "Moth"]


def test_no_disabled_button_stands_outside_a_fold(run):
    for _ in range(4):
        folded = [it for fold in run.page.find_all(lambda it: it.tag == "details") for it in fold.having("data-press")]
        assert [
            it.text for it in run.page.having("aria-disabled") if it not in folded and "data-press" in it.attrs
        ] == []
        run.press("Other action") if "Other action" in run.labels else turn(run)


def test_in_a_large_run_a_side_is_called_up_to_act_out_of_turn(run):
    give(inside(run), MOTH, "worm").act("Add from a sheet").act("Add from a sheet")
    assert "Hellbolt" not in run.labels
    assert side(run.press("Act out of turn").act("Hellbolt", **WIN, effect_roll=17), MOTH)["runner"]["damage"] == 8
    assert "Hellbolt" not in run.press("Done").labels
    assert "Done" not in turn(run.press("Act out of turn"), 1, 1).labels


def test_the_game_master_removes_a_file(run):
    assert [it["name"] for it in side(run.act("Remove a file"), SYSTEM)["files"]] == ["Payoffs"]


def test_the_axes_name_a_square_as_the_log_does(run):
    columns, rows = run.page.of_class("rb-axes")[0].children
    assert (columns.text, rows.text) == ("A B C D E F G", "1 2 3 4 5 6 7 8 9")
    assert run.tap(6, 1).log[-1] == "Moth moves 4 spaces to G2."


def test_the_hint_asks_for_a_move_only_on_the_netrunners_own_turn(run):
    assert "Drag Moth, or tap a dot: 5 spaces left." in run.text
    run.tap(3, 1).press("Other action")
    assert ("Drag Moth" in run.text, "Moth can still move 4 spaces this turn." in run.text) == (False, True)


def test_a_tap_takes_up_a_program_that_can_move_on_its_own_sides_turn(run):
    assert not {"Watchdog", "Bloodhound"} & having(run, "data-press")
    assert {"Watchdog", "Bloodhound"} & having(run.press("Other action"), "data-press") == {"Bloodhound"}
    run.send({"type": "press", "key": tokens(run)["Bloodhound"].attrs["data-press"]})
    assert having(run, "data-drag") == {"Bloodhound"}
    assert run.tap(2, 4).log[-1] == "Bloodhound moves 2 spaces to C5."


def test_a_netrunners_piece_is_marked_while_they_hide_or_suffer(run):
    assert badges(tokens(run.press("Invisibility"))["Moth"]) == "H"
    assert badges(tokens(inside(run.do("undo")).act("Stun", **WIN))["Moth"]) == "!"
