"""What End session carries from a run to a decker's sheet, and from there into the next run."""

import re

import pytest

from site_tests.support.drivers import Widget


@pytest.fixture
def sheet():
    """Kev, who already has 1 Physical box marked."""
    return Widget("matrix.decker").do("new").fill(name="Kev", physical=1)


def entered(sheet, seed=1):
    run = Widget("matrix.run", saves=sheet.saves, seed=seed).do("copy")
    return run.act("Add a decker", decker=sheet.ui["save"]).tap(4, 2)


def carried(record):
    return [record[name] for name in ("physical", "stun", "data")]


def test_wounds_are_shown_first_and_count_once(sheet):
    run = entered(sheet).overrule("Kev", physical=4, stun=3, boxes=6).press("End session")
    assert "Physical boxes 1 4 Stun boxes 0 3" in run.text
    assert carried(sheet.state) == [1, 0, 0]
    run.do("submit").press("End action").act("End session")
    assert carried(sheet.state) == [4, 3, 0]
    # Two Moderate wounds take 4 off a Reaction of 3, and add 4 to a target of 4.
    assert "Initiative 0 + 1d6" in sheet.send().text
    assert "target 8" in sheet.press("Computer 4").text


def test_an_ending_that_is_undone_is_put_right_by_the_next(sheet):
    run = entered(sheet).overrule("Kev", physical=6).act("End session").do("undo").do("undo")
    run.overrule("Kev", stun=1).act("End session")
    assert carried(sheet.state) == [1, 1, 0]


def test_the_next_run_starts_with_the_body_hurt_and_the_persona_whole(sheet):
    entered(sheet).overrule("Kev", physical=4, boxes=6).act("End session")
    second = entered(sheet.send().fill(physical=3), seed=7)
    kev = second.state["personas"][1]
    assert (carried(kev), kev["boxes"]) == ([3, 0, 0], 0)
    second.overrule("Kev", physical=6).act("End session")
    assert carried(sheet.state) == [6, 0, 0]


def test_a_download_takes_up_storage_until_it_is_erased_from_the_sheet(sheet):
    run = entered(sheet).overrule("Payroll", found=True).press("Kev acts")
    run.act("System operation", operation="download", successes=2).act("End session")
    assert (carried(sheet.state), "420 Mp of storage left" in run.text) == ([1, 0, 80], True)
    assert carried(entered(sheet, seed=7).state["personas"][1]) == [1, 0, 80]
    sheet.send().fill(data=0)
    assert run.send().press("Update Kev").state["personas"][1]["downloads"] == []


def test_healing_on_the_sheet_leaves_the_wounds_taken_since(sheet):
    run = entered(sheet).overrule("Kev", physical=4)
    sheet.send().fill(physical=0).act("Add a utility")
    kev = run.send().press("Update Kev").state["personas"][1]
    assert (kev["physical"], len(kev["utilities"])) == (3, 1)
    run.act("End session")
    assert carried(sheet.state) == [3, 0, 0]


def test_a_sheet_that_is_healed_after_an_undone_ending_stays_healed(sheet):
    run = entered(sheet).overrule("Kev", physical=4).overrule("Payroll", found=True).press("Kev acts")
    run.act("System operation", operation="download", successes=2).act("End session").do("undo").act("End session")
    assert carried(sheet.state) == [4, 0, 80]
    sheet.send().fill(physical=0, data=0)
    run.send().press("End action").act("End session")
    assert carried(sheet.state) == [0, 0, 0]
    run.press("Update Kev").act("End session")
    assert (carried(sheet.state), carried(run.state["personas"][1])) == ([0, 0, 0], [0, 0, 0])


def test_a_run_and_its_copy_write_a_wound_once(sheet):
    run = entered(sheet).overrule("Kev", physical=4)
    first = run.ui["save"]
    run.do("copy").act("End session").fill(save=first).act("End session")
    assert carried(sheet.state) == [4, 0, 0]


def test_a_decker_who_is_renamed_and_then_removed_takes_their_wounds_home(sheet):
    run = entered(sheet).overrule("Kev", stun=3).overrule("Kev", name="Ghost").press("Ghost")
    assert "Stun boxes 0 3" in run.press("End session").text
    run.do("submit")
    assert (sheet.state["name"], carried(sheet.state)) == ("Kev", [1, 3, 0])


def test_the_recap_tells_of_the_run_and_not_of_edits_to_the_map():
    run = Widget("matrix.run").act("Add a node", name="Annex").act("Add IC", kind="barrier").tap(0, 4).tap(0, 5)
    run.press("Done").act("Add a file").act("Remove a file", file="Paydata")
    run.act("Remove a node", node="Annex").act("Remove a dataline")
    run.act("Add an opponent").press("Cancel").act("Add IC").press("Done").tap(2, 4).act("End session")
    recap = run.page.of_class("rb-recap")[0].text
    assert re.findall(r"- (.*?\.)", recap) == ["Phul Throttle moves 1 square, in SPU.", "Session ended."]
