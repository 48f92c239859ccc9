"""Rules that the tracker applies by itself. The opening scene is pictured in test_run.py."""

import pytest

from site_tests.games.matrix.test_run import ATTACK, next_turn, offered, phul, preview, refusal, with_rival
from site_tests.support.drivers import Widget

OPERATION = "System operation"


@pytest.fixture
def run():
    return Widget("matrix.run")


def again(run):
    return run.press("Allow another")


def test_an_action_holds_one_complex_action_unless_it_is_overruled(run):
    run.act(ATTACK, successes=0)
    assert not {ATTACK, "Shield-3", OPERATION, "Launch a frame"} & set(run.labels)
    assert "Armor-4" in run.labels and offered(run)
    assert again(run).log[-1] == "Overruled: Phul Throttle may take another Complex Action."
    assert ATTACK in run.labels
    assert not {"Attack", "Challenge"} & set(run.press("End action").act("Attack", successes=0).labels)


def test_each_utility_of_a_shared_launch_rolls_once(run):
    run.act("Smoke-4", alongside=[0], successes=0)
    assert [label in run.labels for label in (ATTACK, "Smoke-4", "Shield-3")] == [True, False, False]
    assert ATTACK not in run.act(ATTACK, successes=0).labels


def test_a_one_shot_utility_is_spent_even_by_a_miss_until_it_is_reloaded(run):
    run.overrule(ATTACK, options=["one_shot"]).act(ATTACK, successes=0)
    assert run.log[-1].endswith(f"{ATTACK} is spent.")
    assert "Spent: tap to reload" in next_turn(run).press("Reboot").text
    assert ATTACK not in run.press(ATTACK).labels
    assert "9 dice" in preview(next_turn(run), ATTACK)


def test_a_mobile_utility_moves_its_rating_and_strikes_from_where_it_is(run):
    run.overrule(ATTACK, options=["mobility"], rating=1).act("Place a piece", piece="Killer-4").tap(2, 3)
    assert "Attack(M)-1" not in run.labels
    assert offered(run.press("Move Attack(M)-1")) == {(0, 4), (1, 4), (2, 4), (0, 5), (2, 5), (1, 6), (2, 6)}
    assert "Move Attack(M)-1" not in run.tap(1, 4).labels
    assert "attacks Killer-4" in run.act("Attack(M)-1", successes=0).log[-1]
    assert "Move Attack(M)-1" not in run.labels and "»" not in run.text
    assert phul(next_turn(run))["scouts"] == []


def test_a_mobile_utility_stays_in_its_deckers_sight(run):
    run.overrule(ATTACK, options=["mobility"]).press(f"Move {ATTACK}")
    assert (1, 3) in offered(run) and (1, 1) not in offered(run)
    assert run.tap(2, 6).tap(0, 0).log[-1].endswith(f"{ATTACK} is out of sight, and returns.")


def test_mobile_smoke_lands_where_it_has_gone(run):
    run.overrule("Smoke-4", options=["mobility"]).press("Move Smoke-4").tap(1, 3).act("Smoke-4", pool=1, successes=5)
    assert run.state["clouds"] == [{"square": [1, 3], "penalty": 1}]


def test_a_frame_needs_successes_times_mpcp_for_its_rating_points(run):
    """Attack-5 and Armor-4 make 9 points, on MPCP 5."""
    run.press("Armor-4").act("Launch a frame", contents=[0, 1], successes=1)
    assert "(4 dice, target 4): 5 rating points" in run.log[-1]
    assert len(run.state["personas"]) == 1
    assert len(again(run).act("Launch a frame", contents=[0, 1], successes=2).state["personas"]) == 2


def test_a_frame_fights_with_armor_for_bod_and_stops_with_its_auto_execute(run):
    run.overrule("Armor-4", rating=3).act("Launch a frame", contents=[0, 1], pool=2, successes=2)
    assert "Pool 7 of 13" in run.text
    assert run.press("End action").headline == "Phul Throttle's frame"
    assert "(5 dice, target 4)" in run.act(ATTACK, successes=0).log[-1]
    frame = run.state["personas"][1]["id"]
    assert "target 3. Resisted by 3 dice, target 4" in preview(run.press("End action"), "Attack", target=frame)
    assert run.press("Auto Execute-4").log[-1].endswith("Phul Throttle's frame stops.")
    run.press("End action").act("Launch a frame", successes=1)
    assert [each["boxes"] for each in run.state["personas"]] == [0, 0]


def test_being_noticed_raises_the_alert_and_ic_grows_by_half(run):
    run.tap(1, 2).act("Access-3 challenges", successes=1).tap(2, 4)
    assert run.state["alert"] == "passive"
    assert "target 8. Resisted by 6 dice" in preview(run, ATTACK, target=5)
    # Barrier-6 becomes 9, over two squares.
    assert "Resisted by 5 dice" in preview(run, ATTACK, target=6)
    assert "Moves 6 of 6" in run.press("End action").text
    assert run.act("Challenge", successes=1).state["alert"] == "active"
    assert "4 dice" in preview(again(run).press("End the alert"), "Attack")


def test_an_alert_is_cancelled_from_the_cpu(run):
    assert "Cancel the alert" not in preview(run.press("Raise the alert"), OPERATION)
    assert run.overrule("SPU", kind="cpu").act(OPERATION, successes=3).state["alert"] == "none"


def in_datastore(run):
    return run.act("Place a piece", piece="Phul Throttle").tap(4, 1)


def test_a_file_is_found_read_downloaded_edited_and_erased(run):
    assert in_datastore(run).act(OPERATION, successes=2).log[-1].endswith("Found Payroll (80 Mp).")
    assert "night guards" in again(run).act(OPERATION, operation="read", successes=2).log[-1]
    # The six utilities take 98 + 48 + 36 + 16 + 75 + 32 of the deck's 500 Mp.
    assert f"{500 - 305 - 80} Mp of storage" in again(run).act(OPERATION, operation="download", successes=2).log[-1]
    again(run).act(OPERATION, operation="edit", wording="All paid.", successes=2)
    assert run.state["nodes"][2]["files"][0]["contents"] == "All paid."
    assert again(run).act(OPERATION, operation="erase", successes=2).state["nodes"][2]["files"] == []
    assert "night guards" in phul(run)["downloads"][0]["contents"]


def test_a_download_must_fit_in_storage(run):
    in_datastore(run).overrule("Payroll", found=True, size=196)
    assert "195 Mp of storage free" in refusal(run, OPERATION, operation="download")


def test_scramble_guards_files_until_it_is_decrypted(run):
    in_datastore(run).act("Add IC", kind="scramble").tap(5, 1).overrule("Smoke-4", utility="browse")
    again(run.overrule("Shield-3", utility="decrypt").act("Browse-4", successes=3))
    assert "Scramble-4 guards these files" in refusal(run, OPERATION)
    again(run.do("cancel").act("Decrypt-3", successes=3))
    assert "night guards" in run.act(OPERATION, successes=2).log[-1]


@pytest.mark.parametrize(("die", "alert"), [(1, "passive"), (2, "none")])
def test_a_retry_is_two_harder_and_risks_an_alert(run, die, alert):
    again(in_datastore(run).act(OPERATION, successes=1)).act(OPERATION, successes=2, alert_die=die)
    assert f"target {2 + 2})" in run.log[-1]
    assert run.state["alert"] == alert


def test_a_combat_utility_that_does_no_damage_still_attacks_a_target_in_reach(run):
    run.press("Armor-4").overrule("Smoke-4", utility="slow").overrule("Killer-4", rating=6)
    assert run.act("Slow-4", successes=4).log[-1].endswith("on Killer-6 (4 dice, target 6): Runs, net 1 (4 successes).")
    assert "Slow-4" not in again(run).tap(0, 4).labels


def test_poison_is_rolled_against_evasion_and_wears_mirrors(run):
    with_rival(run.press("Armor-4")).overrule("Phul Throttle › Smoke-4", utility="poison")
    run.overrule("Kev › Shield-3", utility="mirrors", running=True, net=2)
    kev = run.state["personas"][1]["id"]
    assert f"target {4 + 2})" in run.act("Poison-4", target=kev, successes=3).log[-1]
    assert run.state["personas"][1]["utilities"][2]["wear"] == 1


@pytest.mark.parametrize(("successes", "hidden"), [(4, True), (3, False)])
def test_sleaze_hides_a_persona_from_a_scanner(run, successes, hidden):
    run.act("Add an opponent", opponent="night_operator").tap(0, 5).act("Sleaze-5", successes=successes)
    run.press("Night operator acts").act("Scanner-4", successes=4)
    assert run.log[-1].endswith("Sleaze hides Phul Throttle from it.") is hidden


def test_the_calculators_working_names_what_slow_is_rolled_against():
    sheet = Widget("matrix.decker").act("Add a utility", utility="slow", rating=4)
    test = Widget("matrix.execution_test", saves=sheet.saves).fill(decker=sheet.ui["save"])
    assert "IC's rating, or Evasion" in test.fill(utility="slow", system_rating=6).text


def test_slow_on_a_sheet_is_rolled_against_its_target():
    sheet = Widget("matrix.decker").act("Add a utility", utility="slow", rating=4)
    assert "(4 dice, target 6): Runs, net 1" in sheet.act("Slow-4", target_rating=6, successes=3).log[-1]


def test_a_table_adds_its_own_ic_and_utility(run):
    run.act("Add your own utility", title="Flare", multiplier=5, effect="All go blind.", utility="other", rating=3)
    assert run.log[-1] == f"Phul Throttle loads Flare-3, {3 * 3 * 5} Mp."
    assert run.act("Flare-3", successes=3).log[-1].endswith("All go blind.")
    run.act("Add IC", kind="blaster", title="Leech", speed=2, effect="It drains memory.").tap(0, 5).press(
        "Leech-4 acts"
    )
    assert "Moves 2 of 2" in run.text
    assert run.act("Attack", successes=1, resisted=1).log[-1].endswith("It drains memory.")


@pytest.mark.parametrize(
    ("label", "typed", "result"),
    [
        (ATTACK, {"pool": 4, "successes": 3, "resisted": 1}, "(9 dice, target 4): Serious"),
        ("Auto Execute-4", {"colour": "blue", "system_rating": 3, "successes": 2}, "target 3): 5 rating points"),
        ("Sleaze-5", {"target_rating": 3, "successes": 3}, "(5 dice, target 3): Hidden"),
        ("Computer 6", {"running": 1, "successes": 3}, "(6 dice, target 4): Succeeds, net 1"),
    ],
)
def test_a_tap_on_the_sheet_rolls_with_its_numbers(label, typed, result):
    assert result in Widget("matrix.decker").act(label, **typed).log[-1]


def with_mobile_attack(run):
    """Access-3 stands at the far end of the SPU, two squares from Phul."""
    return run.overrule(ATTACK, options=["mobility"]).act("Place a piece", piece="Access-3").tap(2, 3)


def test_white_ic_challenges_a_mobile_utility_that_comes_beside_it(run):
    with_mobile_attack(run).press(f"Move {ATTACK}").tap(1, 6).press(f"Move {ATTACK}")
    assert run.state["challenges"] == []
    assert run.tap(1, 4).log[-1] == f"{ATTACK} moves 2 squares. Challenged by Access-3."
    run.act("Access-3 challenges", successes=1)
    assert run.log[-1].startswith(f"Access-3 challenges Phul Throttle's {ATTACK} (3 dice, target 4): Noticed")
    assert (run.state["alert"], run.state["challenges"]) == ("passive", [])


@pytest.mark.parametrize(("guard", "challenged"), [((1, 3), False), ((1, 4), True)])
def test_white_ic_challenges_a_mobile_utility_that_cannot_go_round_it(run, guard, challenged):
    with_mobile_attack(run).act("Place a piece", piece="Phul Throttle").tap(0, 4).act(
        "Place a piece", piece="Access-3"
    ).tap(*guard)
    run.act("Place a piece", piece="Barrier-6").tap(2, 6).press("Done").press(f"Move {ATTACK}").tap(3, 4)
    assert ("Access-3 challenges" in run.labels) is challenged


def test_sleaze_hides_a_persona_but_not_its_mobile_utility(run):
    with_mobile_attack(run).overrule("Sleaze-5", range=1).act("Sleaze-5", target="Access-3", successes=4)
    assert "Access-3 challenges" in run.press(f"Move {ATTACK}").tap(1, 4).labels


def test_the_log_names_a_file_as_it_is_stored(run):
    assert run.act("Add a file", name="Payroll").log[-1] == "Stored Payroll 2 in Datastore."
    assert run.act("Remove a file").log[-1] == "Removed Payroll from Datastore."
    assert [each["name"] for each in run.state["nodes"][2]["files"]] == ["Payroll 2"]
