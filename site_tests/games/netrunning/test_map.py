import pytest

from rules_core import Square
from rules_core.dice import Roller
from rules_core.games.netrunning.data.net import Unit
from rules_core.games.netrunning.data.opposition import Threat
from rules_core.games.netrunning.rules.map.generating import generated, laid_out, stocked
from rules_core.games.netrunning.rules.map.movement import distance
from rules_core.games.netrunning.rules.run.scene import Netrun, side_from
from rules_core.games.netrunning.rules.sheets.warnings import warnings_for
from rules_core.games.netrunning.tools.examples import OPPONENTS
from site_tests.games.netrunning.netruns import (
    MOTH,
    SYSTEM,
    WIN,
    Widget,
    give,
    side,
    targets,
    tokens,
    turn,
    with_design,
)


@pytest.fixture
def run():
    return Widget("netrunning.netrun")


def dots(run):
    return {
        (int(it.attrs["data-x"]), int(it.attrs["data-y"]))
        for it in run.page.having("data-x")
        if "data-press" in it.attrs and "aria-disabled" not in it.attrs
    }


def inside(run):
    """Moth opens the top gate, and starts the next turn beside the first memory."""
    return turn(run.act("Wizard's Book", **WIN)).tap(2, 4)


def test_you_move_five_spaces_a_turn_round_walls_and_keep_your_action(run):
    outside = {(x, y) for x in range(7) for y in range(9) if y < 2 or x == 6}
    assert dots(run) == {(x, y) for x, y in outside if 0 < abs(x - 3) + y <= 5}
    assert run.tap(0, 0).log[-1] == "Moth moves 3 spaces to A1."
    assert dots(run) == {(1, 0), (2, 0), (0, 1), (1, 1)}
    assert "Hammer" in run.labels
    assert (5, 0) in dots(turn(run))


def test_a_shut_gate_blocks_sight_both_ways(run):
    assert targets(run, "Wizard's Book") == ["Gate 1 (12)"]
    assert not {"Killer IV", "Watchdog", "Hellbolt", "Trace"} & set(run.labels)
    assert "6 spaces away" in run.act("Wizard's Book", **WIN).press("Watchdog").text


@pytest.mark.parametrize(("row", "spaces"), [(20, 20), (21, None)])
def test_a_program_reaches_twenty_spaces(row, spaces):
    system = laid_out(side_from(OPPONENTS["Corner clinic (2 CPUs)"]), 0, Roller(1))
    assert distance(Netrun(rows=26).join(system), [Square(6, 0)], [Square(6, row)]) == spaces


def test_each_square_of_wall_is_breached_by_itself(run):
    run.act("Hammer", target="Wall C3 (20)", **WIN, effect_roll=12)
    assert {"Wall C3 (8)", "Wall E3 (20)"} <= set(targets(turn(run), "Hammer"))
    assert (2, 3) not in dots(run)
    assert (2, 3) in dots(run.act("Hammer", target="Wall C3 (8)", **WIN, effect_roll=8))


def test_glue_holds_a_netrunner_for_its_turns(run):
    give(turn(run.act("Wizard's Book", **WIN)).tap(4, 3), SYSTEM, "glue").act("Glue", **WIN, effect_roll=2)
    assert [bool(dots(turn(run))) for _ in range(2)] == [False, True]


def test_only_a_dog_leaves_its_fortress(run):
    run.act("Wizard's Book", **WIN)
    for program, far in (("Killer II", False), ("Bloodhound", True)):
        run.act("Place a program", program=program).tap(3, 3).press(f"Move {program}")
        assert ((3, 1) in dots(run), (3, 0) in dots(run)) == (True, far)
    assert "Move Watchdog" not in run.labels


def test_a_killer_is_sent_ahead_to_what_its_owner_cannot_see(run):
    turn(run.act("Wizard's Book", **WIN))
    assert "Bloodhound (12)" not in targets(run, "Killer IV")
    assert "Bloodhound (12)" in targets(run.press("Move Killer IV").tap(3, 3), "Killer IV")


def test_a_file_is_found_read_copied_edited_and_erased(run):
    assert inside(run).log[-1] == "Moth moves 5 spaces to C5, and finds Manifests."
    assert "Pier 4" in run.act("Files").log[-1]
    turn(run).act("Files", command="copy")
    turn(run).act("Files", command="edit", contents="Nothing ships.")
    assert side(run, SYSTEM)["files"][0]["contents"] == "Nothing ships."
    turn(run).act("Files", command="erase")
    assert [each["name"] for each in side(run, SYSTEM)["files"]] == ["Payoffs"]
    assert "Pier 4" in side(run, MOTH)["files"][0]["contents"]


def test_a_locked_file_takes_its_word_or_a_decryptor(run):
    run.press("Place").tap(4, 5)
    assert "is locked" in run.press("Files").fill(word="gull").do("submit").errors[0]
    assert "customs" in run.fill(word="Albatross").do("submit").log[-1]
    assert (
        f"{16 + 50 + 15} against {20 + 25 + 45}"
        in turn(run).press("Wizard's Book").fill(target="Payoffs file (20)").text
    )
    assert "customs" in turn(run.fill(WIN).do("submit")).act("Files").log[-1]


def test_a_controller_takes_a_remote_of_its_kind_from_the_systems_own(run):
    give(give(inside(run), SYSTEM, "crystal_ball"), MOTH, "genie")
    assert "remote" not in run.press("Genie").controls()
    run.do("cancel").act("Crystal Ball", roll=1, holder_roll=100, answer="The feed loops.")
    assert "(16 against 16)" in run.log[-1]
    assert run.log[-1].endswith("Moth controls Camera E4. GM: The feed loops.")
    assert tokens(run)["Camera E4"].attrs["aria-label"] == "Camera E4: Obeys Moth"


@pytest.mark.parametrize(("square", "senses"), [((6, 5), False), ((4, 6), True)])
def test_speedtrap_finds_a_hidden_program_within_ten_spaces(run, square, senses):
    give(run, MOTH, "speedtrap").act("Hide or show a program", SYSTEM, program="Killer II")
    run.act("Place a program", program="Killer II").tap(*square).press("Place").tap(0, 0)
    assert ("Speedtrap" in run.labels) is senses
    if senses:
        assert side(run.act("Speedtrap", **WIN), SYSTEM)["hidden"] == []


def test_instant_replay_plays_back_the_route_and_each_move(run):
    give(run, MOTH, "instant_replay").act("Instant Replay", roll=80).tap(0, 0)
    assert turn(run).act("Instant Replay", roll=1).log[-1].endswith("Harbour, Midland, Summit, D1, A1.")


def test_a_fortress_is_drawn_by_hand(run):
    run.do("new").act("Add from a sheet", sheet="Halcyon Freight").press("Draw").tap(1, 1).tap(4, 4)
    run.press("Gate").tap(2, 1).press("CPU").tap(2, 2).press("Memory").tap(3, 3).act("Remote", device="lift").tap(3, 2)
    run.press("Rub out").tap(4, 4).press("Done").act("Add a file", name="Plans", lock=3)
    system = side(run, 0)
    assert (len(system["walls"]), system["barriers"][1]["square"], system["files"][0]["square"]) == (10, [2, 1], [3, 3])
    assert [each["device"] or each["unit"] for each in system["fittings"]] == ["cpu", "memory", "lift"]


@pytest.mark.parametrize(("options", "leaves"), [("movement", False), ("movement,endurance", True)])
def test_a_design_moves_with_movement_and_leaves_home_with_endurance(options, leaves):
    run = with_design(SYSTEM, functions="detection", options=options).act("Draw it for me", 1, seed=1)
    run.act("Place a program", 1, program="Shrike").tap(3, 1).press("Move Shrike")
    assert ((4, 1) in dots(run), (3, 0) in dots(run)) == (True, leaves)


@pytest.mark.parametrize("threat", Threat)
def test_every_generated_fortress_is_legal_and_can_be_entered(threat):
    for seed in range(80):
        cpus, dice = 1 + seed % 8, Roller(seed)
        fortress = generated(cpus, threat, dice)
        system = stocked(laid_out(side_from(fortress), 0, dice), dice)
        assert (list(warnings_for(fortress)), fortress.hardware.home_made) == ([], False)
        assert len(system.squares_of(Unit.CPU)) == sum(bool(each.square) for each in system.barriers) == cpus
        assert len(set(system.drawn)) == len(system.drawn)
        reached, frontier = set(), {Square(0, 0)}
        while frontier:
            reached |= frontier
            near = {it for square in frontier for it in square.sides() if 0 <= it.x < 7 and 0 <= it.y < 14}
            frontier = near - reached - set(system.walls)
        assert {each.square for each in (*system.fittings, *system.files)} <= reached


def test_a_seed_from_the_log_gives_the_same_fortress(run):
    first = side(run.do("new").act("Generate a fortress", cpus=5), 0)
    seed = run.log[-1].split("seed ")[1].rstrip(").")
    assert side(run.do("new").act("Generate a fortress", cpus=5, seed=seed), 0) | {"id": 0} == first | {"id": 0}


@pytest.mark.parametrize("name", OPPONENTS)
def test_a_ready_made_opponent_is_legal_and_joins_the_run(run, name):
    assert list(warnings_for(OPPONENTS[name])) == []
    assert side(run.act("Add an opponent", opponent=name), 2)["name"] == OPPONENTS[name].name
