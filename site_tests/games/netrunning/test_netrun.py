import pytest

from rules_core import RuleError
from rules_core.games.netrunning.rules.programs.program import Program
from rules_core.games.netrunning.rules.run.scene import Netrun, Side
from site_tests.games.netrunning.netruns import (
    LOSE,
    MOTH,
    SYSTEM,
    WIN,
    Widget,
    give,
    side,
    targets,
    turn,
    unmapped,
    with_design,
)


@pytest.fixture
def run():
    return unmapped()


def test_the_lowest_initiative_acts_first_and_a_system_acts_twice(run):
    run.act_with_dice("Next turn", 7, 3)
    assert run.log[-1] == "Turn 2. Initiative: Halcyon Freight −12, Moth −3."
    headlines = [run.headline, *(run.press("Other action").headline for _ in range(3))]
    assert headlines == ["Turn 2: Halcyon Freight", "Turn 2: Halcyon Freight", "Turn 2: Moth", "Turn 2 is over"]
    assert "Hammer" not in run.labels


def test_sides_that_tie_act_together(run):
    assert run.act_with_dice("Next turn", 1, 6).headline == "Turn 2: Moth and Halcyon Freight"


def test_a_contest_is_summed_from_the_sheets_before_the_roll(run):
    assert "41.0% to win 81 against 90" in run.press("Hammer").text
    assert "On a win: 8d6 STR lost." in run.text


def test_the_odds_narrow_as_each_die_is_typed(run):
    assert "81.0% to win" in run.press("Hammer").fill(attack_roll=10).text
    assert "Hammer loses" in run.fill(defence_roll=19).text
    assert "100% to win" in run.fill(defence_roll=20).text


def test_a_wall_wears_down_and_is_breached_at_zero(run):
    run.act("Hammer", **WIN, effect_roll=14)
    assert run.log[-1] == (
        "Moth attacks Data Wall (81 against 90): Hammer wins (rolled 1, then 100, then 14; margin 80 against −10). "
        "14 STR lost, leaving 6."
    )
    assert "81 against 76" in turn(run).press("Hammer").text
    run.do("cancel").act("Hammer", **WIN, effect_roll=8)
    assert "breached" in run.log[-1]
    assert "Hammer" not in turn(run).labels


def test_a_lost_contest_costs_the_action_and_nothing_else(run):
    run.act("Hammer", **LOSE)
    assert (side(run, MOTH)["acted"], side(run, SYSTEM)["barriers"][0]["strength"]) == (1, 20)


def test_blank_dice_are_rolled_and_shown(run):
    run.act("Hammer", **WIN)
    assert len(run.page.of_class("rb-die")) == 2 + 8
    assert side(run, SYSTEM)["barriers"][0]["strength"] <= 20 - 8


def test_wizards_book_opens_a_gate_at_its_higher_strength(run):
    assert "89 against 82" in run.press("Wizard's Book").text
    run.do("cancel").act("Wizard's Book", **WIN)
    assert targets(turn(run), "Wizard's Book") == ["Gate 2 (8)", "Gate 3 (8)", "Payoffs file (20)"]


@pytest.mark.parametrize(("reading", "lock"), [("as_printed", 3), ("scaled", 12)])
def test_with_no_files_listed_a_locking_program_is_a_target_for_a_decryptor(reading, lock):
    run = give(unmapped(rulings={"electro_lock": reading}), SYSTEM, "electrolock")
    run.act("Remove a file").act("Remove a file")
    assert targets(run, "Wizard's Book")[-1] == f"ElectroLock file ({lock})"


def test_a_worm_opens_the_wall_two_turns_after_it_wins(run):
    give(run, MOTH, "worm").act("Worm", **WIN)
    assert [side(turn(run), SYSTEM)["barriers"][0]["opened"] for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("worms", "opened"), [(1, False), (2, True)])
def test_de_rezzing_the_last_worm_stops_its_tunnel(run, worms, opened):
    for _ in range(worms):
        give(run, MOTH, "worm")
    give(run, SYSTEM, "aardvark").act("Worm", **WIN).act("Aardvark", **WIN)
    assert side(turn(turn(run)), SYSTEM)["barriers"][0]["opened"] is opened


@pytest.mark.parametrize(("roll", "strength"), [(30, 16), (31, "de-rezzed")])
def test_rerezz_rebuilds_a_de_rezzed_program_at_full_strength(run, roll, strength):
    give(run, MOTH, "rerezz").act("Killer II", target="Armor (16)", **WIN, effect_roll=10)
    assert "ReRezz" not in run.labels
    run.act("Killer II", target="Armor (6)", **WIN, effect_roll=24)
    assert f"Armor ({strength})" in run.act("ReRezz", roll=roll).text


@pytest.mark.parametrize(("roll", "effects"), [(50, ["traced"]), (51, ["tied_up", "erasing", "traced"])])
def test_gatemaster_clears_viruses_even_with_the_action_that_virizz_ties_up(run, roll, effects):
    give(give(give(run, MOTH, "gatemaster"), SYSTEM, "virizz"), SYSTEM, "viral_15")
    assert "Gatemaster" not in run.labels
    turn(run.act("Virizz", **WIN).act("VIRAL 15", **WIN)).act("Trace", roll=100)
    assert "Hammer" not in run.labels
    assert [each["effect"] for each in side(run.act("Gatemaster", roll=roll), MOTH)["timers"]] == effects
    assert not {"Hammer", "Gatemaster"} & set(run.labels)


def test_a_run_refuses_a_seventh_side_or_a_101st_program(run):
    for _ in range(4):
        run.act("Add from a sheet")
    assert run.press("Add from a sheet").do("submit").errors == ["Sides: there is room for 6 at most."]
    crowd = Side("Crowd", programs=(Program("Filler"),) * 25)
    with pytest.raises(RuleError, match="100 programs"):
        Netrun().join(*[crowd] * 4, Side("Late", programs=crowd.programs[:1]))


def test_a_program_loses_strength_and_de_rezzes_at_zero(run):
    run.act("Killer IV", target="Watchdog (16)", **WIN, effect_roll=10)
    assert side(run, SYSTEM)["programs"][0]["damage"] == 10
    assert targets(turn(run), "Killer IV")[-1] == "Watchdog (6)"
    run.act("Killer IV", target="Watchdog (6)", **WIN, effect_roll=6)
    assert "Watchdog (de-rezzed)" in run.text


def test_a_demon_falls_with_everything_in_it():
    saves = {}
    sheet = Widget("netrunning.fortress_sheet", saves=saves).do("new")
    sheet.act("Add program", listing="sword").act("Add program", listing="imp_ii").act("Load a Demon")
    run = unmapped(saves=saves).act("Add from a sheet", sheet="New fortress")
    assert targets(give(run, MOTH, "dragon"), "Dragon") == ["New fortress's Imp II (12)"]
    assert "Sword (de-rezzed)" in run.act("Dragon", **WIN).text


def test_armor_absorbs_nine_but_only_from_the_programs_it_names(run):
    assert targets(run, "Hellbolt") == ["Moth behind Armor (16)", "Moth (0)"]
    assert side(run.act("Hellbolt", **WIN, effect_roll=17), MOTH)["runner"]["damage"] == 8
    assert targets(give(run, SYSTEM, "sword"), "Sword") == ["Moth (0)"]
    assert side(run.act("Sword", **WIN, effect_roll=17), MOTH)["runner"]["damage"] == 25


@pytest.mark.parametrize(("acted_first", "can_act"), [(False, [False, True, True]), (True, [False, False, True])])
def test_a_stun_costs_its_victim_exactly_that_many_turns(run, acted_first, can_act):
    if acted_first:
        run.press("Other action")
    run.act("Stun", **WIN, effect_roll=2)
    assert "Hammer" not in run.labels
    assert ["Hammer" in turn(run).labels for _ in range(3)] == can_act


def test_a_crashed_cpu_costs_an_action_from_the_next_turn(run):
    run.act("Krash", **WIN, effect_roll=1)
    assert "2 of 2" in run.text
    assert ["CPUs 2 of 3" in turn(run).text for _ in range(3)] == [True, True, False]


def test_virizz_ties_up_an_action_until_the_effect_is_ended(run):
    turn(turn(give(run, MOTH, "virizz").act("Virizz", **WIN)))
    assert "2 of 2" not in run.text
    assert "2 of 2" in run.press("One action tied up").text


def test_deckrash_works_only_on_decks_and_drops_their_user(run):
    give(give(run, MOTH, "deckrash"), SYSTEM, "deckrash")
    assert run.labels.count("DecKrash") == 1
    assert not side(turn(run.act("DecKrash", **WIN, effect_roll=3)), MOTH)["runner"]["online"]


def test_spazz_halves_mrspd_for_initiative(run):
    turn(give(run, SYSTEM, "spazz").act("Spazz", **WIN, effect_roll=2))
    assert side(run, MOTH)["initiative"] == 1 + 4 - 7


@pytest.mark.parametrize(("program", "end"), [("Brainwipe", "killed"), ("Zombie", "mindless")])
def test_a_drained_mind_ends_at_zero(run, program, end):
    give(run, SYSTEM, program).overrule("Moth › Runner", m_trait=5).act(program, **WIN, effect_roll=14)
    assert [each["effect"] for each in side(run, MOTH)["timers"]] == [end]


@pytest.mark.parametrize(("roll", "conditions"), [(67, []), (68, ["traced"])])
def test_a_trace_follows_the_route(run, roll, conditions):
    run.act("Trace", roll=roll)
    assert [each["effect"] for each in side(run, MOTH)["timers"]] == conditions


def test_a_longer_route_is_harder_to_dial_and_to_trace(run):
    run.act("Add LDL", name="Orbit", security_level=3, trace_value=4)
    assert "55 against 50" in run.press("Dial route").text
    assert "Trace value 10 × (2 + 2 + 3 + 4) 110" in run.press("Trace").text


def test_a_pit_bull_cuts_the_line_until_it_is_killed(run):
    give(run, SYSTEM, "pit_bull").act("Trace", program="Pit Bull", roll=100)
    assert "Hellbolt" not in run.labels
    assert not side(run.act("Dial route", roll=100, route_roll=1), MOTH)["runner"]["online"]
    assert turn(run).act("Dial route", roll=1, route_roll=100).log[-1].endswith("Pit Bull cuts the line again.")
    assert not side(run, MOTH)["runner"]["online"]
    run.overrule("Pit Bull", damage=8)
    assert side(turn(run).act("Dial route", roll=1, route_roll=100), MOTH)["runner"]["online"]


def test_jackattack_bars_logging_off_until_it_ends(run):
    give(run, SYSTEM, "jackattack").act("JackAttack", **WIN, effect_roll=1)
    assert "Log off" not in run.labels
    assert not side(turn(run).act("Log off", roll=99), MOTH)["runner"]["online"]


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ({"roll": 40}, "It works"),
        ({"roll": 41}, "It fails"),
        ({"holder": 12, "roll": 60, "holder_roll": 57}, "You take control"),
    ],
)
def test_a_controller_rolls_alone_or_against_a_holder(run, dice, verdict):
    assert f"): {verdict} (" in run.act("Crystal Ball", **dice).log[-1]


def test_a_new_run_is_built_from_sheets_with_their_designs_and_packed_programs():
    saves = {}
    sheet = Widget("netrunning.netrunner_sheet", saves=saves).act("Add program", listing="packer")
    sheet.act("Pack or unpack", program="Hammer")
    design = Widget("netrunning.program_cost", saves=saves, functions="utility", speed=3)
    design.fill(owner=sheet.ui["save"], name="Greaser").press("Save Greaser to Moth")
    run = Widget("netrunning.netrun", saves=saves).do("new")
    run.act("Add from a sheet", sheet=sheet.ui["save"]).act("Add from a sheet", sheet="Halcyon Freight")
    turn(turn(run.press("Log on")).press("Hammer"))
    assert "Ready in 1 turn" in run.text
    turn(run.act("Greaser", roll=1))
    assert side(run, MOTH)["initiative"] == 1 + 4 - 3 - 14
    assert targets(run, "Hammer") == ["Data Wall (20)"]


def test_a_third_side_types_its_d10_in_the_list(run):
    run.act("Add from a sheet").act_with_dice("Next turn", 5, 5, 9)
    assert run.log[-1] == "Turn 2. Initiative: Halcyon Freight −10, Moth −5, Moth 2 −1."


@pytest.mark.parametrize(
    ("design", "stakes"),
    [
        ({"functions": "intrusion"}, "3d6 STR lost"),
        ({"functions": "decryption"}, "opened"),
        ({"functions": "alarm"}, "detected"),
        ({"functions": "anti_system"}, "disabled for 1d6 turns"),
        ({"functions": "anti_system", "wrecks": True}, "one part destroyed"),
        ({"functions": "anti_program", "damage_dice": 5}, "5d6 STR lost"),
        ({"functions": "anti_program", "instant_kill": True}, "de-rezzed"),
        ({"functions": "anti_personnel", "damage_dice": 10}, "10d6 PD"),
        ({"functions": "anti_personnel", "instant_kill": True}, "killed"),
    ],
)
def test_a_designed_program_does_what_it_was_designed_to(design, stakes):
    run = with_design(**design)
    assert f"On a win: {stakes}." in run.press("Shrike").text
    assert "Shrike wins" in run.fill(WIN).do("submit").log[-1]


def test_a_demon_that_attacks_can_also_run_its_controller():
    run = with_design(functions="compiler", strength=24, subprograms="intrusion,controller")
    assert run.act("Shrike", 1, roll=40).log[-1] == "Moth 2 runs Shrike (needing 40 or less): It works (rolled 40)."


def test_a_design_with_the_trace_option_can_trace():
    run = with_design(functions="detection", options="trace")
    assert run.act("Trace", 1, roll=58).log[-1].endswith("follows Moth (needing 58 or more): Traced (rolled 58).")


def test_invisibility_adds_a_point_a_level_against_detection():
    run = with_design(functions="stealth", strength=12, invisibility=8)
    assert "Detect Moth 2 behind Shrike (20)" in targets(run, "Watchdog")


def test_designed_protection_absorbs_damage_from_any_attacker():
    run = with_design(functions="protection", strength=20, absorb=4)
    run, target = give(run, SYSTEM, "sword"), "Moth 2 behind Shrike (20)"
    assert side(run.act("Sword", target=target, **WIN, effect_roll=10), 2)["runner"]["damage"] == 6


def test_an_attack_opens_aimed_at_the_fortress_and_not_at_a_fellow_netrunner(run):
    run.do("new")
    for kind in ("netrunner", "netrunner", "fortress"):
        run.act("Add from a sheet", sheet=f"netrunning.{kind}_sheet/example")
    assert "Dial in, then roll initiative" in run.text
    run.press("Log on").press("Log on")
    assert "Dial in" not in run.text
    listed = targets(run.act_with_dice("Next turn", 1, 5, 10), "Hammer")
    assert listed[0].startswith("Halcyon Freight's")
    assert listed[-1].startswith("Moth 2's")


def test_real_dice_that_show_zeros_are_read_as_their_top_face(run):
    run.act_with_dice("Next turn", "0", 3)
    assert run.log[-1] == "Turn 2. Initiative: Halcyon Freight −12, Moth 0."
    assert "(rolled 100)" in run.act("Log off", roll="00").log[-1]


@pytest.mark.parametrize("program", ["Virizz", "Flatline"])
def test_a_netrunner_left_with_no_action_can_power_down(run, program):
    assert "Power down" not in run.labels
    turn(give(run, SYSTEM, program).act(program, **WIN)).press("Power down")
    assert not side(run, MOTH)["runner"]["online"]
    # Virizz lasts only until the deck is switched off, but a dead CPU stays dead.
    assert ("Dial route" in run.labels, "Power down" in run.labels) == (program == "Virizz", False)


def test_a_stunned_netrunner_cannot_reach_the_switch(run):
    assert "Power down" not in run.act("Stun", **WIN, effect_roll=3).labels


def test_damage_dice_bought_for_programs_do_not_count_against_walls():
    run = with_design(functions="intrusion,anti_program", damage_dice=10).press("Shrike")
    assert "On a win: 10d6 STR lost." in run.text
    assert "On a win: 3d6 STR lost." in run.fill(target="Halcyon Freight's Data Wall (20)").text
