"""What must hold for every tool of every book, whatever its rules."""

import json
import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from rulebook_macros.verify.trials import bound_inputs
from site_tests.support.drivers import THOROUGH, Widget, book_with, tools_of_kind


@pytest.mark.parametrize("tool_id", [tool_id for tool_id, _ in tools_of_kind("calculator")])
def test_a_calculator_answers_or_explains_at_its_bounds_and_its_link_gives_the_same(tool_id):
    tool = book_with(tool_id).tool(tool_id)
    for typed in bound_inputs(tool):
        widget = Widget(tool_id).send({"type": "edit", "scope": "inputs", "values": typed})
        if tool.signature.rolls and not typed:
            widget.do("roll")
        assert widget.headline, typed
        if widget.headline != "No answer yet":
            assert Widget(tool_id).follow(widget.link).response["text"] == widget.response["text"], typed


@pytest.mark.parametrize("tool_id", [tool_id for tool_id, _ in tools_of_kind("calculator")])
def test_a_calculator_opens_on_an_answer(tool_id):
    assert Widget(tool_id).headline not in ("", "No answer yet")


def any_value(form, name, chance):
    """Something that a reader could enter in a control."""
    controls = form.find_all(lambda element: element.attrs.get("name") == name)
    first = controls[0]
    if first.tag == "select":
        return chance.choice([option.attrs["value"] for option in first.children] or [""])
    if "data-flag" in first.attrs:
        return chance.choice(["true", "false"])
    if first.attrs.get("type") in ("radio", "checkbox"):
        return chance.choice(controls).attrs["value"]
    if "data-min" in first.attrs:
        low, high = int(first.attrs["data-min"]), int(first.attrs["data-max"])
        return str(chance.choice([low, high, chance.randint(low, min(high, low + 8))]))
    return chance.choice(["", "1", "3 5", "Zoë <b>"])


class Play(RuleBasedStateMachine):
    """Taps, types and overrules at random. Every step must save, load, undo and redo exactly."""

    tool_id, rulings = "", ()

    @initialize(seed=st.integers(0, 999))
    def start(self, seed):
        chance = random.Random(seed)
        rulings = {name: chance.choice(list(ruling)).id for name, ruling in self.rulings}
        self.scene = Widget(self.tool_id, rulings=rulings, seed=seed).do("copy" if seed % 4 else "new")

    def fill_in(self, kind, chance):
        for form in self.scene.page.having("data-scope"):
            if kind(form):
                names = sorted({element.attrs["name"] for element in form.having("name")})
                values = {name: any_value(form, name, chance) for name in names if chance.random() < 0.3}
                return self.scene.send({"type": "edit", "scope": form.attrs["data-scope"], "values": values})
        return self.scene

    def checked(self, step):
        before = self.scene.state, self.scene.log
        step()
        after = self.scene.state, self.scene.log
        assert "cannot be opened" not in self.scene.response["html"]
        shown = self.scene.response["text"]
        reloaded = Widget(self.tool_id, rulings=self.scene.rulings, saves=json.loads(json.dumps(self.scene.saves)))
        reloaded.ui = dict(self.scene.ui)
        assert reloaded.send().response["text"] == shown
        if len(after[1]) > len(before[1]):
            assert (reloaded.do("undo").state, reloaded.log) == before
            assert (reloaded.do("redo").state, reloaded.log) == after

    @rule(seed=st.integers(0, 10**6))
    def act(self, seed):
        chance = random.Random(seed)
        for _ in range(3):
            actions = {}
            for _, key in self.scene.buttons:
                actions.setdefault(key.partition("{")[0], []).append(key)
            if actions:
                key = chance.choice(chance.choice(list(actions.values())))
                self.checked(lambda key=key: self.scene.send({"type": "press", "key": key}))
            if self.scene.ui.get("open"):
                self.checked(lambda: self.fill_in(lambda form: "rb-action" in form.attrs["class"], chance).do("submit"))

    @rule(seed=st.integers(0, 10**6))
    def overrule(self, seed):
        chance = random.Random(seed)
        for picker in self.scene.page.find_all(lambda element: element.attrs.get("data-scope") == "part"):
            part = any_value(picker, "part", chance)
            self.scene.send({"type": "edit", "scope": "part", "values": {"part": part}})
            self.checked(lambda p=part: self.fill_in(lambda form: form.attrs["data-scope"] == p, chance).do("overrule"))
        if self.scene.page.of_class("rb-inputs"):
            self.checked(lambda: self.fill_in(lambda form: form.attrs["data-scope"] == "/", chance))

    @rule(name=st.sampled_from(["undo", "redo"]))
    def step(self, name):
        assert "cannot be opened" not in self.scene.do(name).text


@pytest.mark.parametrize("tool_id", [tool_id for tool_id, _ in tools_of_kind("tracker", "sheet")])
def test_any_sequence_of_actions_saves_loads_and_undoes_exactly(tool_id):
    machine = type("Play", (Play,), {"tool_id": tool_id, "rulings": tuple(book_with(tool_id).rulings.items())})
    run_state_machine_as_test(machine, settings=settings(max_examples=4 if THOROUGH else 2, stateful_step_count=10))
