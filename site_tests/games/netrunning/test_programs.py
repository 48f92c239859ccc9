"""Each catalogue entry and design option, played in the tracker."""

from dataclasses import replace

import pytest

from rules_core.games.netrunning.data.programs import CATALOGUE
from rules_core.games.netrunning.rules.programs.program import copy_of
from rules_core.games.netrunning.tools.examples import BREAK_IN
from rules_core.games.netrunning.tools.netrun.views.cards import action_buttons
from site_tests.games.netrunning.netruns import (
    LOSE,
    MOTH,
    SYSTEM,
    WIN,
    Widget,
    effects,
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


def files(run, who):
    return [each["name"] for each in side(run, who)["files"]]


def test_every_program_has_a_button_unless_it_defends_or_carries():
    moth = replace(BREAK_IN.sides[0], programs=tuple(map(copy_of, CATALOGUE)))
    labels = {it.label for it in action_buttons(BREAK_IN.with_members(moth), moth)}
    assert {each.kind for each in CATALOGUE if each.name not in labels} == {"Protection", "Demon"}


def test_phone_home_intercepts_at_str_8_and_calls_at_20(run):
    assert "Needing 50 or less" in give(run, MOTH, "phone_home").press("Phone Home").text
    assert "Needing 20 or less" in run.fill(intercept=True).text


def test_a_hellhound_wounds_every_turn_waits_and_stops_when_killed(run):
    give(run, SYSTEM, "hellhound").act("Hellhound", **WIN, effect_roll=30)
    assert turn(run, 20).log[-1].endswith(f"Hellhound deals Moth {20 - 9} PD, {30 - 9 + 20 - 9} in all.")
    assert "Hellhound" not in turn(run.act("Log off", roll=1)).log[-1]
    assert "Hellhound deals" in turn(run.act("Dial route", roll=1, route_roll=100)).log[-1]
    assert "free of Hellhound" in run.act("Killer IV", target="Hellhound (24)", **WIN, effect_roll=24).log[-1]


@pytest.mark.parametrize(("reading", "damage"), [("stops", 0), ("returns", 17)])
def test_reflector_sends_an_attack_back_as_written(reading, damage):
    run = give(unmapped(rulings={"reflection": reading}), MOTH, "hellbolt").act(
        "Add an opponent", opponent="Hired hunter (netrunner)"
    )
    run.act("Hellbolt", target="Hired hunter behind Reflector (20)", **LOSE, effect_roll=17)
    assert side(run, MOTH)["runner"]["damage"] == damage


def test_viral_15_erases_one_file_a_turn(run):
    give(run, MOTH, "viral_15").act("VIRAL 15", **WIN)
    assert [files(turn(run, 2), SYSTEM), files(turn(run), SYSTEM)] == [["Manifests"], []]


def test_poison_flatline_takes_the_files_and_the_programs_too(run):
    give(run, SYSTEM, "hellhound").act("Hellhound", **WIN, effect_roll=30)
    turn(give(run, MOTH, "poison_flatline").act("Poison Flatline", **WIN))
    assert (files(run, SYSTEM), side(run, SYSTEM)["programs"]) == ([], [])
    assert side(run, MOTH)["runner"]["damage"] == 30 - 9


def test_murphy_picks_the_first_program_of_each_turn(run):
    turn(give(run, MOTH, "murphy").act("Murphy", **WIN), 3)
    assert run.log[-1].endswith("Murphy makes Halcyon Freight launch Stun.")
    assert {"Stun", "Hellbolt", "Trace"} & set(run.labels) == {"Stun"}
    assert "Hellbolt" in run.act("Stun", **LOSE).labels


def test_liche_asks_who_its_victim_becomes(run):
    give(run, SYSTEM, "liche").act("Liche", **WIN, personality="A loyal clerk.")
    assert run.log[-1].endswith("Personality replaced. GM: A loyal clerk.")


def test_a_hidden_netrunner_must_be_detected_before_being_attacked(run):
    assert not {"Hellbolt", "Trace", "Killer II"} & set(run.press("Invisibility").labels)
    assert run.act("Watchdog", **WIN).log[-1].endswith("Detected, and Halcyon Freight is alerted.")
    assert "Hellbolt" in run.labels


@pytest.mark.parametrize(("program", "hidden"), [("Worm", True), ("Hammer", False)])
def test_a_worm_is_silent_and_a_hammer_is_not(run, program, hidden):
    turn(give(run, MOTH, "worm").press("Invisibility")).act(program, **WIN)
    assert ("hidden" in effects(run, MOTH)) is hidden


def test_seeya_shows_a_hidden_program_to_the_killers(run):
    give(run, MOTH, "seeya").act("Hide or show a program", SYSTEM, program="Stun")
    assert "Stun (12)" not in targets(run, "Killer IV")
    assert "Stun (12)" in targets(turn(run.act("SeeYa", **WIN)), "Killer IV")


@pytest.mark.parametrize(("program", "field", "needs"), [("Hidden Virtue", "real", 30), ("NetMap", "chart", 40)])
def test_a_program_that_needs_the_gm_asks_and_logs_the_answer(run, program, field, needs):
    give(run, MOTH, program).act(program, roll=needs, **{field: "The red door."})
    assert run.log[-1].endswith(f"(needing {needs} or less): It works (rolled {needs}). GM: The red door.")
    assert "red door" not in turn(run).act(program, roll=needs + 1, **{field: "The red door."}).log[-1]


def test_utilities_store_rename_and_lock_a_file(run):
    for listing in ("databaser", "alias", "electrolock", "filelocker"):
        give(run, MOTH, listing)
    run.act("Databaser", roll=1, name="Diary", pages=10_000)
    turn(run).act("Alias", roll=1, alias="Recipes")
    assert side(turn(run).act("ElectroLock", roll=1), MOTH)["files"][0]["lock"] == 3
    (file,) = side(turn(run).act("FileLocker", roll=1, word="plum"), MOTH)["files"]
    assert [file[each] for each in ("name", "alias", "pages", "lock", "word")] == [
        "Diary",
        "Recipes",
        10_000,
        20,
        "plum",
    ]


def test_padlock_wants_its_word_before_anyone_logs_on(run):
    turn(turn(give(run, MOTH, "padlock").act("PadLock", roll=1, word="plum")).act("Log off", roll=1))
    assert run.press("Dial route").fill(roll=1, route_roll=100).do("submit").errors == [
        "PadLock refuses that code word."
    ]
    assert side(run.fill(word="plum").do("submit"), MOTH)["runner"]["online"]


def test_packer_halves_a_program(run):
    assert give(run, MOTH, "packer").act("Packer", roll=1, subject="Krash").log[-1].endswith("packed into 1 MU.")
    assert "Krash Unpack" in turn(run).text


def test_a_backup_chip_reloads_a_de_rezzed_program(run):
    give(run, MOTH, "backup").act("Backup", roll=1, subject="Armor")
    turn(run.act("Killer II", target="Armor (16)", **WIN, effect_roll=24))
    assert "Armor (16)" in run.press("Reload Armor").text


@pytest.mark.parametrize(
    ("restriction", "expected"),
    [
        ({"restriction": "type", "target_type": "detection"}, ["Watchdog (16)", "Bloodhound (12)"]),
        ({"restriction": "program", "target_program": "stun"}, ["Stun (12)"]),
    ],
)
def test_a_restriction_binds(restriction, expected):
    run = with_design(functions="anti_program", **restriction)
    assert targets(run, "Shrike") == [f"Halcyon Freight's {each}" for each in expected]


def test_restricted_protection_guards_against_only_its_program():
    run = with_design(functions="protection", restriction="program", target_program="Stun")
    assert ["Moth 2 behind Shrike (12)" in targets(run, each) for each in ("Stun", "Hellbolt")] == [True, False]


@pytest.mark.parametrize(("roll", "damage"), [(4, 12), (5, 0)])
def test_auto_re_rez_rebuilds_on_a_5_or_6(roll, damage):
    run = with_design(functions="utility", options="auto_re_rez")
    run.act("Killer II", target="Moth 2's Shrike (12)", **WIN, effect_roll=24)
    assert side(turn(run, 1, roll), 2)["programs"][-1]["damage"] == damage


@pytest.mark.parametrize(("options", "fooled"), [("", True), ("recognition", False)])
def test_recognition_ignores_replicators_decoys(options, fooled):
    run = give(with_design(SYSTEM, functions="detection", options=options), MOTH, "replicator")
    assert ("Detect Moth behind Replicator (12)" in targets(run, "Shrike")) is fooled


def test_memory_ignores_the_evasion_of_anyone_once_detected():
    run = with_design(SYSTEM, functions="detection", options="memory")
    assert targets(run.act("Shrike", **WIN), "Shrike") == ["Detect Moth (0)"]


def test_a_pseudo_intellect_talks_and_thinks_for_a_dull_owner():
    run = with_design(SYSTEM, functions="detection", options="pseudo_intellect")
    assert run.act("Shrike", 1, words="Halt.").log[-1].endswith("Shrike says: “Halt.”")
    run.overrule("Halcyon Freight 2 › Scores", mrcap=5, mrpow=5, mrspd=5)
    assert f"{12 + 40 // 2 + 30} against" in run.press("Shrike").text


def test_a_destructive_design_destroys_the_part_that_it_names():
    run = with_design(functions="anti_system", wrecks=True)
    assert files(run.act("Shrike", **WIN, part="Memory"), SYSTEM) == []
    assert "CPUs 2 of 3" in turn(turn(run).act("Shrike", **WIN, part="CPU")).text


def test_a_tap_on_a_sheet_rolls_with_its_numbers():
    sheet = Widget("netrunning.netrunner_sheet").act("Interface", difficulty="difficult", roll=27)
    assert sheet.log[-1] == "Interface at Difficult (needing 27 or less): Success (rolled 27)."
    assert "14 STR lost" in sheet.act("Hammer", rival=90, **WIN, effect_roll=14).text
    assert f"({16 + 50 + 15} against 90)" in sheet.log[-1]
    assert f"({24 + 50 + 15} against 80)" in sheet.act("Wizard's Book", second=True).log[-1]
    assert f"(80 against {16 + 25 + 55})" in sheet.act("Armor").log[-1]
    assert "needing 40 or less" in sheet.act("Crystal Ball").log[-1]
    assert f"({16 + 20 + 45} against 80)" in Widget("netrunning.fortress_sheet").act("Watchdog").log[-1]


DEMON = {"functions": "compiler", "strength": 24}


def test_each_subprogram_has_its_own_restriction():
    cargo = {"subprograms": "anti_program,intrusion,protection", "subprogram_targets": "detection, any, Stun"}
    designer = Widget("netrunning.program_cost", **DEMON, **cargo)
    assert designer.headline == f"Final Cost {40 + 24 + (80 - 10 + 60 + 40 - 15) // 2}"
    assert designer.press("Anti-Program").headline == f"Final Cost {40 + 24 + (60 + 40 - 15) // 2}"
    run = with_design(**DEMON, **cargo)
    aims = [each.removeprefix("Halcyon Freight's ") for each in targets(run, "Shrike") if "Halcyon" in each]
    assert aims == ["Watchdog (16)", "Bloodhound (12)", "Data Wall (20)"]
    assert ["Moth 2 behind Shrike (12)" in targets(run, each) for each in ("Stun", "Hellbolt")] == [True, False]


@pytest.mark.parametrize(("aims", "count"), [("Stun, Hellbolt", 2), ("Stun, any", 5)])
def test_two_subprograms_of_one_type_each_add_their_targets(aims, count):
    run = with_design(**DEMON, subprograms="anti_program,anti_program", subprogram_targets=aims)
    assert sum("Halcyon" in each for each in targets(run, "Shrike")) == count


@pytest.mark.parametrize(
    ("function", "bought", "dc", "program", "stakes"),
    [
        ("anti_program", {"subprogram_kills": True}, 80 + 25, "Shrike", "On a win: de-rezzed"),
        ("anti_system", {"subprogram_wrecks": True}, 60 + 5, "Shrike", "On a win: one part destroyed"),
        ("protection", {"subprogram_absorb": 4}, 40 + 12, "Hellbolt", "On a win: 3d10 − 4 PD"),
    ],
)
def test_a_subprogram_buys_a_sub_option_at_half_price(function, bought, dc, program, stakes):
    design = DEMON | bought | {"subprograms": function}
    assert Widget("netrunning.program_cost", **design).headline == f"Final Cost {40 + 24 + dc // 2}"
    run = with_design(**design).press(program)
    assert stakes in run.fill({"target": "Moth 2 behind Shrike (20)"} if program == "Hellbolt" else {}).text
