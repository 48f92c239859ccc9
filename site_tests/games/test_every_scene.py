"""What must hold in every tracker, with two tabs open and either of them out of date."""

import random
import re

import pytest

from site_tests.games.test_every_tool import any_value
from site_tests.support.drivers import Widget, tools_of_kind
from site_tests.support.sweeps import sweep

# Each tracker's lists of people, a button that adds one, and the buttons that pass the turn.
SCENES = {
    "artifact.scene": (["actors"], "Add an NPC", {"Next turn"}),
    "matrix.run": (["personas", "ic"], "Add IC", {"End action", "Start the turn"}),
    "netrunning.netrun": (["sides"], "Add from a sheet", {"Next turn"}),
    "slicing.encounter": (["slicers"], "Add an intruder", {"End turn", "Skip turn"}),
}
GONE = "That is no longer on offer, so nothing was done."


def people(tab):
    return {each["id"]: each for name in SCENES[tab.tool][0] for each in tab.state[name]}


def named(person):
    return person if "name" in person else person.get("sheet", person)


def two_tabs(tool_id, seed=1):
    first = Widget(tool_id, seed=seed).do("copy")
    return first, Widget(tool_id, saves=first.saves, seed=seed + 500).fill(save=first.ui["save"])


def removals(tab):
    found = (re.fullmatch(r"remove\{'entry': (\d+), 'owner': None}", key) for _, key in tab.buttons)
    return {int(each[1]): each[0] for each in found if each and int(each[1]) in people(tab)}


def test_every_tracker_is_listed():
    assert list(SCENES) == [tool_id for tool_id, _ in tools_of_kind("tracker")]


@pytest.mark.parametrize("tool_id", SCENES)
def test_pressing_remove_in_two_tabs_removes_one_person(tool_id):
    first, second = two_tabs(tool_id)
    (_, key), *others = removals(first).items()
    for tab in (first, second):
        tab.send({"type": "press", "key": key})
    assert (list(people(second)), second.errors) == ([id for id, _ in others], [GONE])


def test_an_open_form_never_turns_on_someone_else():
    first, second = two_tabs("artifact.scene")
    first.act("Add an NPC").press("Cannon")
    second.send().press("Remove Sentry")
    before = second.log
    assert first.fill(roll=1).do("submit").errors
    assert first.log == before


def test_a_form_whose_choice_has_gone_asks_again():
    first, second = two_tabs("artifact.scene")
    first.act("Add an NPC").act("Add an NPC").press("Cannon")
    second.send().press("Remove Sentry")
    assert first.do("submit").errors == ["Sentry is no longer on offer. Choose again."]
    assert first.fill(target="Guard 2", roll=10).do("submit").log[-1].startswith("Ilsa attacks Guard 2")


@pytest.mark.parametrize(
    ("tool_id", "label"),
    [("matrix.run", "End action"), ("slicing.encounter", "Skip turn"), ("artifact.scene", "Next turn")],
)
def test_ending_a_turn_in_two_tabs_ends_one_turn(tool_id, label):
    first, second = two_tabs(tool_id)
    once = first.press(label).state
    assert (second.press(label).state, second.errors) == (once, [GONE])


def check_turns(tool_id, before, was, after, now):
    """Judged from the saved numbers alone, by each book's own rule."""
    stayed = [(was[id], now[id]) for id in was if id in now]
    assert after["round"] - before["round"] in (0, 1)
    assert after["acting"] is None or after["acting"] in now
    if tool_id == "slicing.encounter" and after["acting"] != before["acting"]:
        waiting = [old["id"] for old, _ in stayed if not old["acted"] and old["id"] != before["acting"]]
        assert (after["round"] > before["round"]) == (bool(stayed) and not waiting)
        if any(each["initiative"] for each in now.values()):
            assert after["acting"] in (waiting or now)
        else:
            assert after["acting"] == (waiting or list(now) or [None])[0]
    if tool_id == "matrix.run" and after["round"] == before["round"] and not before["interrupted"]:
        count = now[after["acting"]]["initiative"] if after["acting"] else 0
        for old, new in stayed:
            if "utilities" in old:
                assert new["initiative"] == max(old["initiative"] - 10 * (old["id"] == before["acting"]), 0)
                assert new["initiative"] <= count or max(new["boxes"], new["physical"], new["stun"]) >= 10


@pytest.mark.parametrize("seed", sweep(range(3)))
@pytest.mark.parametrize("tool_id", SCENES)
def test_random_play_keeps_every_turn_and_every_person(tool_id, seed):
    chance, tabs, (_, add, passing) = random.Random(seed), list(two_tabs(tool_id, seed)), SCENES[tool_id]

    def press(tab, key):
        tab.send({"type": "press", "key": key})
        for form in tab.page.of_class("rb-action"):
            chosen = [name for name in tab.controls() if name == "name" or chance.random() < 0.1]
            values = {name: f"N{step}" if name == "name" else any_value(form, name, chance) for name in chosen}
            tab.send({"type": "edit", "scope": form.attrs["data-scope"], "values": values}).do("submit")
            if tab.ui.get("open"):
                tab.do("cancel")

    for step in range(70):
        tab, move = chance.choice(tabs), chance.choice("aaaaattttjjrnuuo")
        before, was, log = tab.state, people(tab), tab.log
        keys = {
            "a": [
                key
                for _, key in tab.buttons
                if not key.startswith(("remove", "end_encounter", "end_session", "generate_system"))
            ],
            "t": [key for label, key in tab.buttons if label in passing],
            "j": [key for label, key in tab.buttons if label in (add, "Done")],
            "r": list(removals(tab).values()),
        }.get(move)
        if keys:
            press(tab, key := chance.choice(keys))
            after, now = tab.state, people(tab)
            removed = {int(id) for id in re.findall(r"'entry': (\d+),", key)}
            assert was.keys() - now.keys() == removed & was.keys()
            if GONE in tab.errors:
                assert (after, tab.log) == (before, log)
            elif move == "t" or (move == "r" and before["acting"] in removed):
                check_turns(tool_id, before, was, after, now)
            elif move in "rj" and before["acting"]:
                assert (after["acting"], after["round"]) == (before["acting"], before["round"])
            for id in map(
                int, re.findall(r"'who': (\d+)[,}]", key) if key.startswith(("use_action", "other_")) else ()
            ):
                assert [each for each in was if was[each] != now[each]] in ([], [id])
        elif move == "n" and was and "name" in named(person := chance.choice(list(was.values()))):
            label = f"{person['sheet']['name']} › Character" if "name" not in person else person["name"]
            now = people(tab.send().overrule(label, name=f"R{step}"))
            assert [id for id, each in now.items() if named(each).get("name") == f"R{step}"] == [person["id"]]
            assert tab.state["acting"] == before["acting"]
        elif move == "u":
            tab.do(chance.choice(["undo", "undo", "redo"]))
        elif move == "o":
            tabs[tabs.index(tab)] = tab = Widget(tool_id, saves=tab.saves, seed=step).fill(save=tab.ui["save"])
        assert "cannot be opened" not in tab.text
