"""Getting a system ready: by hand, from the generator, and from the ready-made opponents."""

import json
import os
from itertools import pairwise, product

import pytest

from rules_core.games.matrix.data import Colour, NodeKind
from rules_core.games.matrix.rules.deckers import Decker, warnings
from rules_core.games.matrix.rules.ic import load_of
from rules_core.games.matrix.rules.run.setup.drawing import new_corners, shifted
from rules_core.games.matrix.rules.run.setup.generating import Difficulty, SystemSize, generated
from rules_core.games.matrix.rules.run.setup.ready_made import OPPONENTS
from rules_core.games.matrix.rules.run.state.scene import Run
from site_tests.games.matrix.test_run import offered
from site_tests.support.drivers import ROOT, Widget


@pytest.fixture
def run():
    return Widget("matrix.run")


class Thumb:
    """Counts taps: one for a button, square or fold, two for a drop-down, and one for each step of a number."""

    def __init__(self, run):
        self.run, self.taps = run, 0

    def _reach(self, element):
        while element := element.parent:
            self.taps += element.tag == "details" and "open" not in element.attrs

    def act(self, label, **values):
        key = dict(self.run.buttons)[label]
        self._reach(self.run.page.find_all(lambda each: each.attrs.get("data-press") == key)[0])
        self.run.press(label)
        for name, value in values.items():
            control = self.run.page.of_class("rb-action")[0].find_all(lambda it, n=name: it.attrs.get("name") == n)[0]
            self._reach(control)
            steps = abs(value - int(control.attrs["value"])) if isinstance(value, int) else 1
            self.taps += 2 if control.tag == "select" else steps
            self.run.fill({name: value})
        assert not self.run.do("submit").errors
        self.taps += 2

    def tap(self, square):
        self.run.tap(*square)
        self.taps += 1


def test_three_nodes_two_ic_and_a_decker_take_under_35_taps(run):
    thumb = Thumb(run.do("new"))
    thumb.taps += 1
    thumb.act("Add a node", rating=3)
    thumb.act("Add a node", colour="orange")
    thumb.act("Add a node", rating=2)
    san, spu, _ = run.state["nodes"]
    thumb.act("Add IC", kind="access", rating=3)
    thumb.tap(run.state["datalines"][0]["start"])
    thumb.act("Add IC", rating=5, damage="moderate")
    thumb.tap(spu["squares"][-1])
    thumb.act("Add a decker")
    thumb.tap(san["squares"][0])
    assert [each["name"] for each in run.state["nodes"]] == ["SAN", "SPU", "Datastore"]
    assert [len(run.state[name]) for name in ("datalines", "ic", "personas")] == [2, 2, 1]
    assert "Start the turn" in run.labels
    assert thumb.taps == 25


def check_datalines(run):
    for line in run.datalines:
        assert line.square in line.way and run.floor.nodes.keys().isdisjoint(line.way)
        assert all(other in one.sides() for one, other in pairwise((line.start, *line.way, line.end)))
        assert all(end in run.floor.nodes[end].edge() for end in (line.start, line.end))


@pytest.mark.parametrize(("size", "difficulty"), list(product(SystemSize, Difficulty)))
def test_generated_systems_are_legal_compact_and_all_joined(size, difficulty):
    for seed in range(6 if os.environ.get("RULEBOOK_THOROUGH") else 2):
        run = generated(Run(), size, difficulty, seed)
        check_datalines(run)
        assert len(run.floor.grid.steps(run.nodes[0].squares[0], 200)) == len(run.floor.squares)
        assert [node.kind for node in run.nodes].count(NodeKind.CPU) == 1
        width, height = (max(square[axis] for square in run.floor.nodes) + 1 for axis in (0, 1))
        assert max(width, height) <= 2.5 * min(width, height)
        for node in run.nodes:
            guards = [each for each in run.ic if each.square in node.squares]
            assert len(node.squares) == node.rating * (list(Colour).index(node.colour) + 1)
            assert 0 < sum(load_of(it.kind, it.rating, it.damage) for it in guards) <= len(node.squares)
            assert bool(node.files) == (node.kind is NodeKind.DATASTORE)
        check_datalines(shifted(run, run.nodes[1], new_corners(run, run.nodes[1])[-1]))


def test_the_logged_seed_gives_the_same_system_again(run):
    def system():
        return [[{**each, "id": 0} for each in run.state[name]] for name in ("nodes", "datalines", "ic")]

    seed = run.do("new").act("Generate a system").log[-1].split("seed ")[1].split(")")[0]
    first = system()
    run.do("new").act("Generate a system", seed=seed)
    assert system() == first
    run.do("new").act("Generate a system", seed=int(seed) + 1)
    assert system() != first


def test_a_dataline_goes_round_a_node_in_its_way(run):
    run.press("Add a dataline").tap(0, 0).tap(2, 6)
    floor = [square for node in run.state["nodes"] for square in node["squares"]]
    way = run.state["datalines"][-1]["way"]
    assert len(way) > 7 and not any(square in floor for square in way)


def test_a_node_moves_with_all_that_is_in_it(run):
    run.tap(1, 2).act("Move or redraw a node", node="SAN")
    assert (3, 0) not in offered(run)
    run.tap(0, 8)
    line = run.state["datalines"][0]
    assert (run.state["ic"][2]["squares"], line["start"]) == ([[1, 9]], [1, 9])
    assert run.state["personas"][0]["square"] == line["square"]


@pytest.mark.parametrize(
    "begin",
    [
        lambda run: run.act("Add IC"),
        lambda run: run.act("Add IC", kind="barrier").tap(0, 4).tap(0, 5),
        lambda run: run.act("Add a decker"),
        lambda run: run.act("Add an opponent"),
        lambda run: run.act("Add a node", by_hand=True).tap(5, 6),
        lambda run: run.press("Add a dataline").tap(0, 0),
        lambda run: run.act("Place a piece", piece="Killer-4"),
        lambda run: run.act("Place a piece", piece="Barrier-6").tap(0, 4).tap(0, 5),
        lambda run: run.act("Spread a Barrier").tap(2, 4),
        lambda run: run.act("Move or redraw a node"),
        lambda run: run.act("Move or redraw a node", redraw=True).tap(0, 0).tap(3, 0),
    ],
)
def test_every_placement_can_be_cancelled(run, begin):
    before = run.do("copy").state
    assert begin(run).press("Cancel").state == before
    assert run.headline == "Phul Throttle"


def test_a_barriers_squares_must_touch(run):
    assert offered(run.act("Spread a Barrier")) == {(3, 4), (3, 5), (2, 3), (2, 4), (2, 5), (2, 6)}
    assert "cut the Barrier in two" in run.tap(2, 4).tap(1, 4).tap(2, 4).errors[0]


@pytest.mark.parametrize("opponent", OPPONENTS, ids=lambda each: each.name)
def test_each_ready_made_opponent_is_legal_and_joins_the_run(run, opponent):
    assert run.act("Add an opponent", opponent=opponent.name).tap(0, 4).log[-1].startswith(f"Placed {opponent.name}")
    if isinstance(opponent.design, Decker):
        assert warnings(opponent.design) == []


def test_an_old_scene_learns_its_nodes_types_and_its_datalines_ways():
    _, text, _ = json.loads((ROOT / "site_tests/released/saves/matrix.run.v1.json").read_text("utf-8")).values()
    run = Widget("matrix.run", saves={"matrix.run/old": text}).fill(save="matrix.run/old").do("copy")
    assert [node["kind"] for node in run.state["nodes"][:3]] == ["san", "spu", "datastore"]
    assert [line["way"] for line in run.state["datalines"][:2]] == [[[1, 2]], [[4, 4], [4, 3]]]
