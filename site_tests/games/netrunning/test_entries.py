"""All seventy programs, played in the tracker. The figures are typed from the original's table."""

from copy import deepcopy

import pytest

from rules_core.games.netrunning.data.programs import LISTINGS, Device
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
)

# What Moth and Halcyon Freight add to a STR.
BREAKING, HOLDING, HUNTING, GUARDING, LOOKING, HIDING = 50 + 15, 25 + 45, 50 + 20, 25 + 55, 20 + 45, 50 + 15

# Program: its STR, its dice, the lowest that they show, and what that does.
ON_MACHINES = {
    "Hammer": (16, "8d6", 8, "8 STR lost, leaving 12"),
    "Jackhammer": (8, "4d6", 4, "4 STR lost, leaving 16"),
    "Worm": (8, "", 0, "Opens in 2 turns"),
    "Code Cracker": (12, "", 0, "Opened"),
    "Wizard's Book": (24, "", 0, "Opened"),
    "Raffles": (20, "", 0, "Opened"),
    "Killer II": (8, "4d6", 4, "4 STR lost, leaving 12"),
    "Killer IV": (16, "4d6", 4, "4 STR lost, leaving 12"),
    "Killer VI": (24, "4d6", 4, "4 STR lost, leaving 12"),
}
# Program: its STR, its dice, and the effect on a deck with the turns that a 1 gives.
ON_DECKS = {
    "Flatline": (12, "", "cpu_destroyed", None),
    "Poison Flatline": (8, "", "wiped", None),
    "Krash": (12, "1d6", "cpu_crashed", 2),
    "DecKrash": (16, "1d6", "deck_crashed", 1),
    "Virizz": (16, "", "tied_up", None),
    "VIRAL 15": (16, "", "erasing", None),
    "Murphy": (12, "", "haywire", None),
}
ON_MINDS = {
    "Stun": (12, "1d6", "stunned", 1),
    "Liche": (16, "", "rewritten", None),
    "Firestarter": (16, "", "killed", None),
    "Spazz": (16, "1d6", "slowed", 1),
    "Glue": (20, "1d10", "glued", 1),
    "Knockout": (16, "1d6", "comatose", 60 * 60),
    "JackAttack": (12, "1d6", "jacked", 1),
}
# Program: its STR and dice, and the PD and M Trait of a victim with 90 when they show 12.
HARMFUL = {
    "Hellbolt": (16, "3d10", 12, 90),
    "Sword": (12, "3d6", 12, 90),
    "Hellhound": (24, "6d10", 12, 90),
    "Brainwipe": (12, "3d6", 0, 78),
    "Zombie": (20, "3d6", 0, 78),
}
SLAYERS = {
    "Manticore": (8, "Imp II"),
    "Hydra": (12, "Afreet II"),
    "Dragon": (16, "Balron II"),
    "Aardvark": (16, "Worm"),
}
WATCHERS = {"Watchdog": (16, False), "Bloodhound": (12, True), "Pit Bull": (8, True), "SeeYa": (12, False)}
EVADERS = {"Invisibility": (12, 12), "Stealth": (16, 16), "Replicator": (12, 16)}
# Program: its STR against Stun, Sword and Hellhound, where it defends at all.
GUARDS = {
    "Shield": (12, 12, 12),
    "Force Shield": (16, 16, 16),
    "Reflector": (20, None, None),
    "Armor": (16, None, 16),
    "Flack": (16, 16, 8),
}
CONTROLLERS = {
    "Viddy Master": (16, {"Video board"}),
    "Soundmachine": (16, {"Microphone"}),
    "Open Sesame": (12, {"Door"}),
    "Genie": (20, {"Door", "Lift"}),
    "Hotwire": (12, {"Vehicle"}),
    "Dee-2": (12, {"Robot"}),
    "Crystal Ball": (16, {"Camera"}),
    "News at 8": (16, {"Screamsheet box"}),
    "Phone Home": (20, {"Phone"}),
}
DEMONS = {"Imp II": (12, 2), "Afreet II": (12, 3), "Succubus II": (16, 4), "Balron II": (20, 4)}
# Each of these does something of its own, and has a test in test_programs.py, test_netrun.py or test_map.py.
ONE_OF_A_KIND = (
    "Hidden Virtue/Speedtrap/Databaser/Alias/ReRezz/Instant Replay/Gatemaster/PadLock/ElectroLock/FileLocker/NetMap/"
    "Packer/Backup"
)


def holding(who, program):
    """A run in which the last button with this name is that side's."""
    run = unmapped()
    return run if any(it["name"] == program for it in side(run, who)["programs"]) else give(run, who, program)


def wins(run, program, who, dice, roll, **fields):
    """The log's line for a win, once the form has named these dice."""
    assert dice in run.press(program, -who).text.partition("On a win:")[2][:40]
    assert not run.fill(**fields, **WIN).fill({"effect_roll": roll} if dice else {}).do("submit").errors
    return run.log[-1]


def test_no_program_is_left_out():
    tables = (ON_MACHINES, ON_DECKS, ON_MINDS, HARMFUL, SLAYERS, WATCHERS, EVADERS, GUARDS, CONTROLLERS, DEMONS)
    assert sorted([*(name for table in tables for name in table), *ONE_OF_A_KIND.split("/")]) == sorted(LISTINGS)


@pytest.mark.parametrize("program", ON_MACHINES)
def test_an_attack_on_a_wall_a_gate_or_a_program(program):
    strength, dice, roll, result = ON_MACHINES[program]
    line = wins(holding(MOTH, program), program, MOTH, dice, roll)
    assert f"({strength + BREAKING} against" in line
    assert result in line


@pytest.mark.parametrize("program", [*ON_DECKS, *ON_MINDS])
def test_an_attack_that_leaves_an_effect(program):
    strength, dice, effect, turns = (ON_DECKS | ON_MINDS)[program]
    run = holding(SYSTEM, program)
    assert f"({strength + (BREAKING if program in ON_DECKS else HUNTING)} against" in wins(
        run, program, SYSTEM, dice, 1
    )
    assert [(it["effect"], it["rounds"]) for it in side(run, MOTH)["timers"]] == [(effect, turns)]


@pytest.mark.parametrize("program", HARMFUL)
def test_an_attack_that_harms(program):
    (strength, dice, *left), run = HARMFUL[program], holding(SYSTEM, program)
    assert f"({strength + HUNTING} against {GUARDING})" in wins(run, program, SYSTEM, dice, 12, target="Moth (0)")
    assert [side(run, MOTH)["runner"][each] for each in ("damage", "m_trait")] == left


@pytest.mark.parametrize("program", SLAYERS)
def test_a_slayer_de_rezzes_only_its_prey(program):
    strength, prey = SLAYERS[program]
    run = give(holding(MOTH, program), SYSTEM, prey)
    assert [each.partition(" (")[0] for each in targets(run, program)] == [prey]
    assert f"({strength + BREAKING} against" in wins(run, program, MOTH, "", 0)
    assert f"{prey} (de-rezzed)" in run.text


@pytest.mark.parametrize("program", WATCHERS)
def test_a_watcher_finds_a_hidden_netrunner_and_may_trace(program):
    (strength, traces), run = WATCHERS[program], holding(SYSTEM, program).press("Invisibility")
    assert f"({strength + LOOKING} against {12 + HIDING})" in wins(run, program, SYSTEM, "", 0)
    assert effects(run, MOTH) == ["detected"]
    assert any(program in each for each in targets(run, "Trace", "program")) is traces


@pytest.mark.parametrize("program", EVADERS)
def test_an_evader_hides_you_and_defends(program):
    run = give(holding(MOTH, program), SYSTEM, "seeya").press(program)
    assert effects(run, MOTH) == ["hidden"]
    for watcher, strength in zip(("SeeYa", "Watchdog"), EVADERS[program], strict=True):
        assert f"Detect Moth behind {program} ({strength})" in targets(run, watcher)


@pytest.mark.parametrize("program", GUARDS)
def test_a_guard_stops_the_attacks_that_it_covers(program):
    run = give(give(holding(MOTH, program), SYSTEM, "sword"), SYSTEM, "hellhound")
    for attacker, strength in zip(("Stun", "Sword", "Hellhound"), GUARDS[program], strict=True):
        offered = [each for each in targets(run, attacker) if f"behind {program} " in each]
        assert offered == ([f"Moth behind {program} ({strength})"] if strength else [])
    assert effects(run.act("Stun", target=f"Moth behind {program} ({GUARDS[program][0]})", **LOSE), MOTH) == []


@pytest.fixture(scope="module")
def every_remote():
    run = unmapped().press("Draw")
    for index, device in enumerate(Device):
        run.act("Remote", device=device.id).tap(index % 7, 3 + index // 7)
    return run.press("Done")


@pytest.mark.parametrize("program", CONTROLLERS)
def test_a_controller_takes_its_own_kind_of_remote(every_remote, program):
    (strength, devices), run = CONTROLLERS[program], deepcopy(every_remote)
    give(run, MOTH, program)
    assert {each[:-3] for each in targets(run, program, "remote") if each[-1:].isdigit()} == devices
    assert "Moth controls" in run.act(program, roll=strength * 5 // 2).log[-1]


@pytest.mark.parametrize("program", DEMONS)
def test_a_demon_carries_its_number_of_programs(program):
    (strength, room), sheet = DEMONS[program], Widget("netrunning.netrunner_sheet").act("Add program", listing=program)
    for cargo in ("Hammer", "Krash", "Armor", "Killer IV")[:room]:
        sheet.act("Load a Demon", program=cargo, demon=program)
    assert f"Hammer (in {program}) {strength} 0" in sheet.text
    assert "Invisibility" not in targets(sheet, "Load a Demon", "program")


def test_aardvark_finds_the_worm_of_a_hidden_netrunner():
    run = turn(give(holding(MOTH, "Worm"), SYSTEM, "aardvark").press("Invisibility")).act("Worm", **WIN)
    turn(turn(run.act("Aardvark", **WIN)))
    assert not side(run, SYSTEM)["barriers"][0]["opened"]


def test_a_drained_mind_loses_its_reasoning_attributes_in_proportion():
    run = holding(SYSTEM, "Zombie").act("Zombie", target="Moth (0)", **WIN, effect_roll=18)
    assert [side(run, MOTH)["scores"][each] for each in ("mrcap", "mrpow", "mrspd")] == [16 - 3, 15 - 3, 14 - 2]


def test_a_hellhound_leaves_the_net_with_its_owner():
    run = holding(MOTH, "Hellhound").act("Add an opponent", opponent="Night sysop (netrunner)")
    turn(run.act("Hellhound", **WIN, effect_roll=10), 1, 10).act("Log off", roll=1)
    assert "Night sysop is free of Hellhound" in turn(run).log[-1]


@pytest.mark.parametrize("program", ["VIRAL 15", "Murphy"])
def test_a_deck_that_has_left_the_net_can_be_switched_off_to_clear_it(program):
    run = holding(SYSTEM, program).act(program, **WIN).act("Log off", roll=1).press("Power down")
    assert effects(run, MOTH) == []
    assert "Power down" not in run.labels


def test_the_owner_of_a_wiped_deck_can_switch_it_off():
    run = turn(holding(SYSTEM, "Poison Flatline").act("Poison Flatline", **WIN)).press("Power down")
    assert not side(run, MOTH)["runner"]["online"]


def test_a_deck_with_no_cpu_cannot_move():
    run = give(Widget("netrunning.netrun"), SYSTEM, "flatline").act("Wizard's Book", **WIN)
    run.tap(2, 4).act("Flatline", **WIN)
    assert not turn(run).page.having("data-cost")
