"""Update from a sheet, in the middle of a run. Kev stands beside Killer-4, and it is his action."""

import pytest

from site_tests.support.drivers import Player, Widget

LOADOUT = {"armor": 2, "auto_execute": 4, "attack": 3, "shield": 2}


@pytest.fixture
def sheet():
    sheet = Widget("matrix.decker").do("new").fill(name="Kev")
    for utility, rating in LOADOUT.items():
        sheet.act("Add a utility", utility=utility, rating=rating, options=["mobility"] * (utility == "attack"))
    return sheet


@pytest.fixture
def run(sheet):
    run = Widget("matrix.run", saves=sheet.saves).do("copy")
    return run.act("Add a decker", decker=sheet.ui["save"]).tap(1, 4).press("Kev acts")


def reordered(sheet, run):
    """Armor goes from the head of the list to its foot."""
    sheet.send().press("Remove Armor-2").act("Add a utility", utility="armor", rating=2)
    return run.send().press("Update Kev")


def with_frame(run):
    return run.act("Launch a frame", contents=[2], successes=1)


def frame(run):
    return run.state["personas"][2]


def test_a_frame_keeps_its_auto_execute_when_the_order_changes(sheet, run):
    reordered(sheet, with_frame(run)).press("Allow another").act("Armor-2", pool=2, successes=4).press("Armor-2")
    assert (frame(run)["boxes"], "On: runs a frame" in run.text, "Update Kev" in run.labels) == (0, True, False)
    assert run.press("Auto Execute-4").log[-1].endswith("Kev's frame stops.")


def test_a_frame_stops_when_its_auto_execute_leaves_the_sheet(sheet, run):
    with_frame(run).press("Allow another").act("Shield-2", pool=2, successes=4)
    sheet.send().press("Remove Auto Execute-4")
    assert run.send().press("Update Kev").log[-1].endswith("Kev's frame stops.")
    assert frame(run)["boxes"] == 10


@pytest.mark.parametrize("change", [{"running": False}, {"utility": "browse"}])
def test_a_frame_stops_when_its_auto_execute_is_overruled(run, change):
    assert frame(with_frame(run).overrule("Kev › Auto Execute-4", **change))["boxes"] == 10


def test_a_frame_follows_its_deckers_name(run):
    assert frame(with_frame(run).overrule("Kev", name="Kevin"))["name"] == "Kevin's frame"


def test_of_two_like_utilities_the_one_that_runs_is_kept(sheet, run):
    sheet.send().act("Add a utility", utility="armor", rating=2)
    run.send().press("Update Kev").act("Armor-2", nth=1, pool=2, successes=4)
    sheet.send().press("Remove Armor-2")
    assert "On: Bod +1" in run.send().press("Update Kev").text


def test_a_shared_launch_goes_on_after_the_order_changes(sheet, run):
    reordered(sheet, run.act("Armor-2", alongside=[3], successes=0))
    assert [label in run.labels for label in ("Shield-2", "Armor-2", "Attack-3")] == [True, False, False]
    assert "(2 dice, target 6)" in run.act("Shield-2", successes=0).log[-1]


def test_a_mobile_utility_stays_where_it_is_after_the_order_changes(sheet, run):
    reordered(sheet, run.press("Move Attack-3").tap(2, 6))
    assert any(label.startswith("Column 3, row 7") and "Attack-3" in label for label in run.labels)


def test_the_pen_keeps_its_utility_after_the_order_changes(sheet, run):
    assert reordered(sheet, run.press("Move Attack-3")).headline == "Move Attack-3"


def test_a_players_open_form_keeps_its_utility_after_the_order_changes(sheet, run):
    kev = Player(run, "Kev").press("Shield-2")
    reordered(sheet, run)
    kev.send().fill(faces=[1, 2]).do("submit")
    assert run.send().log[-1].startswith("Kev runs Shield-2")


def test_a_utility_that_was_added_during_the_run_outlasts_an_update(sheet, run):
    run.act("Add your own utility", persona="Kev", title="Flare", utility="other", rating=3)
    assert "Update Kev" not in run.labels
    assert "Flare-3" in reordered(sheet, run).labels
