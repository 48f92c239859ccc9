"""The first release is checked out and played. Today's books give its answers and open its saves."""

import json

import pytest

from rules_core.engine.saves.packing import unpack
from site_tests.released.surface import FOLDER
from site_tests.support.drivers import Widget, calc, tools_of_kind
from site_tests.support.hosting import FIRST_RELEASE, check_out, printed_by

CALCULATORS = [
    line.split()[1].rstrip(":")
    for line in (FOLDER / "names.txt").read_text("utf-8").splitlines()
    if line.startswith("calculator ")
]

# Values that the release got wrong, by tool. Each has a test of its right value among its book's tests.
CORRECTED = {
    "artifact": {},
    "matrix": {"defence": {"chance", "rating"}, "attack_on_persona": {"resist_target"}},
    "netrunning": {},
    "slicing": {},
}

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    return printed_by(check_out(FIRST_RELEASE, tmp_path_factory.mktemp("first")), FOLDER / "first_release.py")


def answers(record):
    return [(tool_id, case) for tool_id in CALCULATORS for case in record.get(tool_id, ())]


def played(record):
    return [(tool_id, case) for tool_id, _ in tools_of_kind("tracker") for case in record[tool_id]]


def opened(tool_id, save):
    return Widget(tool_id, saves={f"{tool_id}/old": save}).fill(save=f"{tool_id}/old")


def differences(record):
    found = []
    for tool_id, case in answers(record):
        today = calc(tool_id, seed=case["seed"], **case["inputs"])
        found += [(tool_id, name, case) for name, value in case["values"].items() if today[name] != value]
    return found


def test_todays_calculators_give_the_values_that_it_gave(record):
    assert len(answers(record)) > 300
    corrected = {
        (f"{book}.{tool}", name) for book, tools in CORRECTED.items() for tool in tools for name in tools[tool]
    }
    assert [each for each in differences(record) if each[:2] not in corrected] == []


def gist(tool_id, state):
    """What a player would look for, read from either version by the names that it uses."""
    old = "turn" in state

    def pick(record, *names):
        return [record[name] for name in names]

    if tool_id == "matrix.run":
        key, pieces = "key" if old else "id", [*state["personas"], *state["ic"]]
        holder = state if old else next((each for each in pieces if each["id"] == state["acting"]), state)
        return [
            state["turn" if old else "round"],
            pick(state, "acting", "clouds"),
            [pick(each, "start", "end", "square") for each in state["datalines"]],
            [pick(each, key, "name", "colour", "rating", "squares") for each in state["nodes"]],
            [pick(each, key, "square", "spent", "sleazes", "deck", "stun") for each in state["personas"]],
            [
                pick(it, "utility", "rating", "damage", "options", "running", "net", "held", "wear", "last_pool")
                for each in state["personas"]
                for it in each["utilities"]
            ],
            [pick(each, key, "kind", "squares", "number", "misled") for each in state["ic"]],
            [pick(each, "initiative", "boxes") for each in pieces],
            state["acting"] and pick(holder, "moved", "acted"),
            state["challengers"] if old else [each["ic"] for each in state["challenges"]],
        ]
    if tool_id == "netrunning.netrun":
        timers = [
            [pick(it, "effect", "turns", "waiting") for it in each["conditions"]]
            if old
            else [pick(it, "effect", "rounds", "starts_in") for it in each["timers"] if it["effect"]]
            for each in state["sides"]
        ]
        sides = [
            [
                pick(each, "name", "initiative", "acted", "runner", "programs"),
                [pick(it, "name", "strength", "gate", "opened", "opens_in") for it in each["barriers"]],
            ]
            for each in state["sides"]
        ]
        return [state["turn" if old else "round"], sides, timers]
    if tool_id == "slicing.encounter":
        slicers = [pick(each, "name", "acted", "access", "leads", "tried", "gear") for each in state["slicers"]]
        effects = [
            [pick(it, "name", "scope", "boost") for it in each["effects" if old else "timers"]]
            for each in state["slicers"]
        ]
        turn = (
            state["turn"]
            if old
            else "".join(each["name"] for each in state["slicers"] if each["id"] == state["acting"])
        )
        roll = state["last_roll"] and pick(state["last_roll"], "advantage", "threat", "triumphs", "despairs", "bought")
        return [pick(state, "round", "programs", "lockdown"), slicers, effects, turn, roll]
    names = {place if old else each["id"]: each["sheet"]["name"] for place, each in enumerate(state["actors"])}
    offer, strike = state["offer"], state["strike"]
    bodies = [*state["actors"], *(each["ride"] for each in state["actors"] if each["ride"])]
    return [
        state["turn" if old else "round"],
        [{"gear": [], **each["sheet"], "wounds": None, "wear": None, "rolled": None} for each in bodies],
        [pick(each, "damage", "armor_hp", "actions_spent" if old else "acted") for each in state["actors"]],
        [each["ride"] and pick(each["ride"], "armor_hp", "shields") for each in state["actors"]],
        [
            pick(it, "condition", "source", *(("turns", "held_over") if old else ("rounds", "starts_in")))
            for each in state["actors"]
            for it in each["timers"]
        ],
        offer and [names[offer["initiator" if old else "who"]], names[offer["defender"]]],
        strike and [names[strike["attacker" if old else "who"]], strike["target"] and names[strike["target"]["who"]]],
    ]


def test_its_scenes_open_whole_with_every_step_of_their_history_and_so_do_their_links(record):
    for tool_id, case in played(record):
        snapshot, history = map(json.loads, case["save"].split("\n"))
        scene = opened(tool_id, case["save"]).do("redo")
        assert gist(tool_id, scene.state) == gist(tool_id, json.loads(unpack(history["redo"][-1][0])))
        assert (gist(tool_id, scene.do("undo").state), scene.log) == (gist(tool_id, snapshot["state"]), history["log"])
        for step in reversed(history["undo"]):
            assert gist(tool_id, scene.do("undo").state) == gist(tool_id, json.loads(unpack(step)))
        assert gist(tool_id, Widget(tool_id).follow(case["link"]).do("copy").state) == gist(tool_id, snapshot["state"])
