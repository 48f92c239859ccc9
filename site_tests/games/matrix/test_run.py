"""The tracker, played through the engine from its opening scene.

   0 1 2 3 4 5
0  . . .          SAN, Green-3, with Access-3 (A)
1  . A .   . .    Datastore, Green-2
2    |     . .
3    . .
4  . . . B +      + and | are datalines
5  . P K B        SPU, Orange-4, with Phul (P), Killer-4 (K) and Barrier-6 (B)
6    . .
"""

import pytest

from site_tests.support.drivers import Widget

ATTACK = "Attack(M)-5"


@pytest.fixture
def run():
    return Widget("matrix.run")


def offered(run):
    return {
        (int(c.attrs["data-x"]), int(c.attrs["data-y"]))
        for c in run.page.having("data-x")
        if "aria-disabled" not in c.attrs
    }


def preview(run, label, **inputs):
    text = run.press(label).fill(inputs).page.of_class("rb-action")[0].text
    run.do("cancel")
    return text


def refusal(run, label, **inputs):
    return " ".join(run.press(label).fill(inputs).do("submit").errors)


def phul(run):
    return run.state["personas"][0]


def next_turn(run):
    """Phul gets one action, and gets it first."""
    run.press("End the turn").act_with_dice("Start the turn", 12).overrule("Phul Throttle", initiative=9)
    assert run.headline == "Phul Throttle"
    return run


def with_rival(run):
    """A second decker from the same sheet, named Kev, one square from Phul."""
    return run.act("Add a decker").tap(0, 5).overrule("Phul Throttle 2", name="Kev")


def test_switching_armor_off_frees_its_dice_and_drops_the_two(run):
    assert "Pool 9 of 13" in run.text
    assert "17.8% to score the 3 successes" in preview(run, ATTACK)
    run.press("Armor-4")
    assert "Pool 13 of 13" in run.text
    assert "91.0% to score the 3 successes" in preview(run, ATTACK)


def test_an_attack_takes_two_taps_and_marks_the_ic(run):
    run.press(ATTACK).fill(successes=3, resisted=1).do("submit")
    assert run.log[-1].endswith("attacks Killer-4 (9 dice, target 6): Serious (3 against 1, 6 boxes).")
    assert run.state["ic"][0]["boxes"] == 6
    assert "Pool 5 of 13" in run.text


def test_the_page_rolls_what_is_left_blank(run):
    assert len(run.act(ATTACK, successes=4).page.of_class("rb-die")) == 4


def test_spent_dice_return_with_the_next_action_but_held_dice_do_not(run):
    run.act(ATTACK, pool=5, successes=0).press("End action")
    assert run.headline == "Killer-4"
    assert "Phul Throttle has only 4 free" in refusal(run, "Attack", resist_pool=5)
    assert "Pool 9 of 13" in run.do("cancel").press("End action").text


def test_everyone_acts_every_ten_counts_and_idle_ic_is_passed_over(run):
    for _ in range(4):
        run.press("End action")
    assert run.log == [
        "Killer-4 acts on 14.",
        "Phul Throttle acts on 6.",
        "Killer-4 acts on 4.",
        "Nobody has an action left this turn.",
    ]
    run.overrule("Killer-4", boxes=3).act_with_dice("Start the turn", 4, 6)
    assert run.log[-1] == f"Turn 2. Killer-4 acts on {7 + 4 - 2 + 6}. Then Phul Throttle on {7 + 4}."


def test_the_initiative_dice_are_shown_above_the_map(run):
    text = run.press("End the turn").act("Start the turn").page.of_class("rb-result")[0]
    shown = text.find_all(lambda element: {"rb-die", "rb-board"} & set((element.attrs.get("class") or "").split()))
    assert "rb-board" in shown[-1].attrs["class"]
    assert len(shown) == 2 + 1 + 1


def test_initiative_that_the_dice_cannot_show_is_refused(run):
    assert "use 2 to 12" in refusal(run.press("End the turn"), "Start the turn", dice_4=13)


def test_wounds_that_leave_no_reaction_leave_no_actions(run):
    run.overrule("Phul Throttle", boxes=6, physical=6, stun=1).press("End the turn").act_with_dice(
        "Start the turn", 12, 1
    )
    assert phul(run)["initiative"] == 0


def test_killers_hits_wear_armor_until_it_stops_and_a_reboot_restores_it(run):
    run.press("End action")
    for target in (6, 6, 6, 5):
        run.act("Attack", successes=1, resisted=4)
        assert f"(4 dice, target {target}): No damage (1 against 4" in run.log[-1]
        run.press("Allow another")
    assert "Armor-4 wears to 0" in run.log[-2]
    assert "Pool 13 of 13" in run.press("End action").text
    assert "Armor-4" not in run.labels
    assert "Armor-4" in run.press("Reboot").labels


@pytest.mark.parametrize(
    ("rulings", "wear"),
    [({}, 1), ({"killer_target": "evasion"}, 0), ({"killer_target": "evasion", "defence_wear": "all"}, 1)],
)
def test_armor_wears_by_the_ruling(rulings, wear):
    run = Widget("matrix.run", rulings=rulings).press("End action").act("Attack", successes=1, resisted=1)
    assert (phul(run)["utilities"][1]["wear"], phul(run)["boxes"]) == (wear, 1)


def test_a_clean_miss_spends_pool_dice_and_wears_nothing(run):
    run.press("End action").act("Attack", resist_pool=3, successes=2, resisted=0, dodged=3)
    assert (phul(run)["spent"], phul(run)["utilities"][1]["wear"], phul(run)["boxes"]) == (3, 0, 0)


def test_a_worn_defence_is_launched_at_its_worn_rating(run):
    run.overrule("Armor-4", wear=3).press("Armor-4")
    assert "2 dice, target 4" in preview(run, "Armor-4")


def test_a_launch_holds_its_dice_only_if_it_runs(run):
    run.act("Shield-3", pool=3, successes=2)
    assert (phul(run)["spent"], phul(run)["utilities"][2]["running"]) == (3, False)
    run.press("Allow another").act("Shield-3", pool=2, successes=5)
    assert "On: Hardening +2, holds 2 dice" in run.text
    assert "Resisted by 6 dice, target 2" in preview(run.press("End action"), "Attack")


@pytest.mark.parametrize(("net", "target"), [(0, 10), (1, 8), (2, 6), (3, 6)])
def test_auto_execute_covers_the_smallest_utilities_first(run, net, target):
    """Shield-3, Armor-4 and Attack-5 are in use, on MPCP 5."""
    run.overrule("Shield-3", running=True).overrule("Auto Execute-4", running=True, net=net)
    assert f"target {target}." in preview(run, ATTACK)


@pytest.mark.parametrize(("reading", "target"), [("once", 8), ("launch_on_top", 10), ("running_only", 6)])
def test_both_rolls_of_a_shared_launch_have_the_same_target(reading, target):
    run = Widget("matrix.run", rulings={"counting_utilities": reading})
    run.act("Shield-3", alongside=[0], pool=0, successes=3).act(ATTACK, successes=0)
    assert all(f"target {target})" in line for line in run.log)


def test_a_shared_launch_is_remembered_until_the_action_ends(run):
    run.press("Armor-4").act("Smoke-4", alongside=[0], successes=0)
    assert "9 dice, target 6" in preview(run, ATTACK)
    assert "9 dice, target 4" in preview(run.press("End action").press("End action"), ATTACK)


def test_running_utilities_hinder_a_system_operation(run):
    assert "6 dice, target 4" in preview(run, "System operation")
    run.overrule("Shield-3", running=True).act("System operation", pool=2, successes=4)
    assert run.log[-1].endswith("(8 dice, target 6): Succeeds, net 1 (4 successes).")


def test_movement_stops_at_barriers_and_a_dataline_is_one_square(run):
    assert not {(3, 4), (3, 5), (4, 4)} & offered(run)
    run.tap(1, 2)
    assert run.log[-1] == "Phul Throttle moves 3 squares, in the dataline from SAN to SPU. Challenged by Access-3."
    assert "Moves 1 of 6" in run.tap(0, 0).text
    assert offered(run) == {(1, 0), (0, 1), (1, 1)}


@pytest.mark.parametrize(("reading", "cost"), [("adjacent", "1 square"), ("apart", "2 squares")])
def test_a_diagonal_step_follows_the_ruling(reading, cost):
    assert f"moves {cost}" in Widget("matrix.run", rulings={"diagonals": reading}).tap(2, 4).log[-1]


def test_nobody_slips_between_a_barrier_and_a_wall(run):
    run.act("Place a piece", piece="Barrier-6").tap(1, 4).tap(2, 5).tap(0, 4).tap(2, 6).press("Done")
    assert offered(run) == {(0, 5), (1, 6)}


def test_a_spread_barrier_fights_at_its_thinned_rating_and_falls_whole(run):
    run.press("Armor-4").tap(2, 4)
    assert "9 dice, target 3. Resisted by 3 dice" in preview(run, ATTACK, target=6)
    run.act(ATTACK, target=6, successes=5, resisted=1)
    assert run.log[-1].endswith("Barrier-6 crashes.")
    assert {(3, 4), (3, 5), (4, 4), (4, 2)} <= offered(run)


def test_a_ranged_attack_cannot_go_round_a_barrier_until_it_is_sleazed(run):
    run.overrule(ATTACK, range=4).act("Place a piece", piece="Killer-4").tap(2, 4).act(
        "Place a piece", piece="Phul Throttle"
    ).tap(0, 4)
    assert "Killer-4" in preview(run, ATTACK)
    run.act("Place a piece", piece="Barrier-6").tap(1, 4).press("Done")
    assert "Killer-4" not in preview(run, ATTACK)
    assert "Killer-4" in preview(run.act("Sleaze-5", successes=4).press("Allow another"), ATTACK)


def test_an_area_takes_in_a_barrier_but_does_not_spread_past_it(run):
    run.overrule(ATTACK, area_effect=3).press(ATTACK).tap(2, 4).tap(3, 4)
    assert (3, 5) in offered(run)
    assert (4, 4) not in offered(run)


def test_sleaze_gets_harder_each_turn_and_starts_afresh_after_leaving(run):
    run.press("Armor-4").tap(2, 4)
    for target in (3, 4, 5):
        run.act("Sleaze-5", successes=4)
        assert run.log[-1].endswith(f"on Barrier-6 (5 dice, target {target}): Hidden (4 successes).")
        assert (4, 2) in offered(run)
        assert "Sleaze Barrier-6 again" in next_turn(run).text
    assert "5 dice, target 3" in preview(run.tap(1, 4).tap(2, 4), "Sleaze-5")


def test_a_sleaze_that_is_not_renewed_lapses(run):
    next_turn(run.tap(2, 4).act("Sleaze-5", successes=4))
    assert "Hidden from Barrier-6" in run.text
    assert "Hidden from" not in run.press("End action").text


def test_white_ic_challenges_a_persona_that_only_passes_through(run):
    run.overrule("Shield-3", utility="cloak", running=True, net=2).overrule("Phul Throttle", intelligence=9)
    run.act("Place a piece", piece="Access-3").tap(1, 3).tap(0, 0).act("Access-3 challenges", successes=1)
    assert run.log[-1].startswith("Access-3 challenges Phul Throttle (3 dice, target 6): Noticed (1 success).")
    assert phul(run)["utilities"][2]["wear"] == 1
    assert "Access-3 challenges" not in run.labels


def test_sleazed_access_makes_no_challenge(run):
    run.overrule("Sleaze-5", range=1).tap(1, 3).act("Sleaze-5", target=7, successes=4).tap(1, 1)
    assert run.state["challenges"] == []


def test_smoke_stays_in_its_square_hinders_both_sides_and_thins(run):
    run.press("Armor-4").act("Smoke-4", pool=4, successes=7).press("Allow another")
    assert "target 6." in preview(run, ATTACK)
    assert "4 dice, target 6." in preview(run.press("End action"), "Attack")
    assert "target 5." in preview(next_turn(run), ATTACK)
    assert "target 4." in preview(run.tap(1, 4), ATTACK)
    assert next_turn(run).state["clouds"] == []


@pytest.mark.parametrize(("reading", "smoke"), [("net", 1), ("literal", 4)])
def test_two_clouds_in_one_square_follow_the_ruling(reading, smoke):
    run = Widget("matrix.run", rulings={"smoke_clouds": reading})
    run.act("Smoke-4", pool=1, successes=5).press("Allow another").act("Smoke-4", pool=1, successes=5)
    assert f"Smoke +{smoke}" in run.page.of_class("rb-facts")[0].text


def test_an_absurd_target_number_is_refused_instead_of_worked_out():
    run = Widget("matrix.run", rulings={"smoke_clouds": "literal"})
    run.act("Smoke-4", successes=4).press("Allow another").act("Smoke-4", successes=4).press("Allow another").overrule(
        "Cloud 1", penalty=99
    )
    assert "only up to 150" in run.overrule("Cloud 2", penalty=99).press(ATTACK).errors[0]


def test_smoke_with_range_is_aimed_unless_read_to_the_letter(run):
    run.overrule("Smoke-4", range=1).press("Smoke-4").tap(1, 3).act("Launch", pool=1, successes=5)
    assert run.state["clouds"] == [{"square": [1, 3], "penalty": 1}]
    literal = Widget("matrix.run", rulings={"smoke_clouds": "literal"}).overrule("Smoke-4", range=1)
    assert literal.act("Smoke-4", successes=4).state["clouds"] == [{"square": [1, 5], "penalty": 2}]


def test_relocate_takes_trace_out_of_the_turn(run):
    run.overrule("Killer-4", kind="trace").overrule("Smoke-4", utility="relocate")
    run.act("Relocate-4", pool=1, successes=5, resisted=1)
    assert run.log[-1].endswith("Misled (2 net against 1).")
    assert run.press("End action").headline == "Phul Throttle"


def test_area_effect_reads_one_roll_against_each_target(run):
    run.press("Armor-4").overrule(ATTACK, area_effect=1).press(ATTACK).tap(2, 5).tap(3, 5)
    assert offered(run) == {(2, 5), (3, 5)}
    assert "type each die" in refusal(run, "Attack the area", successes=3)
    run.do("cancel").act("Attack the area", pool=0, faces=[3, 3, 4, 4, 5], resisted_5=2, resisted_6=0)
    assert [each["boxes"] for each in run.state["ic"]] == [3, 10, 0]


def test_killjoy_stuns_a_rival_decker_and_the_excess_is_physical(run):
    with_rival(run).overrule("Kev", stun=7).overrule(f"Phul Throttle › {ATTACK}", utility="killjoy")
    assert "Killer-4" not in preview(run, "Killjoy(M)-5")
    kev = run.act("Killjoy(M)-5", successes=3, resisted=1).state["personas"][1]
    assert (kev["boxes"], kev["stun"], kev["physical"]) == (0, 10, 3)
    assert run.log[-1].endswith("Kev is out of the run.")


def test_a_system_is_drawn_joined_guarded_and_entered(run):
    run.do("new").act("Add a node", name="SAN", colour="blue", rating=2)
    run.act("Add a node", name="CPU", colour="orange", rating=1, by_hand=True).tap(4, 0).tap(5, 0).tap(5, 1)
    assert run.headline == "3 of 3 squares"
    assert "has an area of 3" in run.tap(6, 0).errors[0]
    assert "cut the node in two" in run.tap(5, 0).errors[0]
    run.press("Done").press("Add a dataline").tap(1, 0).tap(4, 0)
    run.act("Add IC", kind="barrier", rating=2).tap(5, 0).tap(5, 1)
    assert run.headline == "Rating 1"
    assert "more squares than its rating" in run.tap(4, 0).errors[0]
    run.press("Done").act("Add a decker").tap(0, 0).act_with_dice("Start the turn", 2)
    assert run.tap(4, 0).log[-1] == "Phul Throttle moves 3 squares, in CPU."


def test_namesakes_are_told_apart_on_the_map(run):
    run.act("Add a node", name="SPU").act("Add a decker").press("Done")
    for row in ("SP1 SPU, Orange-4", "SP2 SPU 2, Green-4"):
        assert row in run.text
    assert [each.attrs["data-text"] for each in run.page.of_class("rb-grid")[0].of_class("rb-token-mark")] == [
        "P1",
        "P2",
    ]


def test_a_dataline_ends_only_on_an_edge(run):
    run.press("Add a dataline")
    assert {(1, 4), (2, 4), (1, 5), (2, 5)}.isdisjoint(offered(run))
    assert (0, 4) in offered(run)


def test_a_node_of_the_wrong_area_is_pointed_out(run):
    assert "SPU has 12 squares, but Orange-5 calls for 15" in run.overrule("SPU", rating=5).text


def test_a_node_goes_with_its_datalines_but_not_from_under_a_piece(run):
    assert "Access-3 is there" in run.press("Remove a node").fill(node="SAN").do("submit").errors[0]
    run.submit({"node": "Datastore"})
    assert (len(run.state["nodes"]), len(run.state["datalines"])) == (2, 1)


def test_overruling_a_utility_while_it_is_aimed_leaves_a_way_out(run):
    run.overrule(ATTACK, area_effect=1).press(ATTACK).tap(2, 5).overrule(ATTACK, utility="armor")
    assert run.press("Done").headline == "Phul Throttle"


def test_removing_the_ic_that_is_acting_leaves_the_rest_of_the_turn(run):
    assert run.press("End action").headline == "Killer-4"
    run.press("Killer-4")
    assert (run.log[-1], run.headline) == ("Removed Killer-4. Phul Throttle acts on 6.", "Phul Throttle")
    assert run.page.of_class("rb-count")[0].attrs["data-text"] == "6"


def test_a_decker_wins_a_tie_with_ic(run):
    assert run.overrule("Killer-4", initiative=6).press("End action").headline == "Phul Throttle"
    assert run.press("End action").headline == "Killer-4"


def test_a_dataline_belongs_to_the_larger_of_its_nodes(run):
    assert "in SPU (Orange-4)" in run.tap(1, 2).text


def test_a_challenge_that_is_passed_over_is_logged(run):
    run.tap(1, 2).tap(0, 0)
    assert "Access-3 challenges" in run.labels
    assert run.press("End action").log[-1].startswith("Access-3's challenge is not rolled. ")


def test_with_every_decker_out_there_is_no_next_turn(run):
    run.overrule("Phul Throttle", physical=10).press("End action")
    assert (run.headline, "Start the turn" in run.labels) == ("The run is over", False)


def test_acting_out_of_order_refunds_nothing_to_whoever_was_interrupted(run):
    run.tap(2, 4).act(ATTACK, pool=5, successes=0).press("Killer-4 acts").press("End action")
    assert (run.headline, run.state["ic"][0]["initiative"]) == ("Phul Throttle", 4)
    assert [phul(run)[name] for name in ("initiative", "moved", "spent", "acted")] == [16, 1, 5, 1]


def test_ic_that_runs_out_of_moves_with_no_target_ends_its_own_action(run):
    run.overrule("Killer-4", rating=1).press("End action").tap(2, 4)
    assert run.headline == "Killer-1"
    run.do("undo").act("Place a piece", piece="Killer-1").tap(2, 4).tap(2, 3)
    assert run.log[-1].endswith("It has no target, so its action ends. Phul Throttle acts on 6.")


def test_ic_that_cannot_move_or_see_anyone_is_passed_over(run):
    run.overrule("Access-3", range=9, initiative=15)
    assert run.press("End action").headline == "Access-3"
    assert (
        run.do("undo").act("Place a piece", piece="Barrier-6").tap(1, 3).press("Done").press("End action").headline
        == "Killer-4"
    )


def test_an_attack_and_its_resistance_can_be_typed_die_by_die(run):
    run.act(ATTACK, pool=0, faces=[6, 6, 6, 1, 2], resisted_faces=[5, 1, 1, 2])
    assert run.log[-1].endswith("Serious (3 against 1, 6 boxes).")


def test_the_pen_is_not_saved_logged_or_undone(run):
    run.press("End action").press("Add a dataline").tap(0, 4)
    assert (run.log, "pen" in run.state) == (["Killer-4 acts on 14."], False)
    assert Widget("matrix.run", saves=run.saves).fill(save=run.ui["save"]).headline == "Killer-4"
