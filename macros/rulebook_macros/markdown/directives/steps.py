"""Plays a page's steps in a tracker, one after another, and checks each against the rules."""

import json
import re
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from rules_core.api.blocks.kinds import Board, Button, Form, walk
from rules_core.api.books import Contents
from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.forms.decoding import items, named_options
from rules_core.api.tools import Tracker
from rules_core.engine.trackers.open_save import PRACTICE, TYPED
from rules_core.engine.trackers.session import TrackerSession
from rules_core.engine.widgets.session import Event

from ...project import Project


class Step(NamedTuple):
    """`fragment` opens the scene as it stands before the step, and `key` names the button to press."""

    log: str
    fragment: str
    key: str


class Walkthrough:
    """The scene is played under several seeds, which shows up any die that the step has not typed."""

    def __init__(self, project: Project, book: Contents, tool: Tracker) -> None:
        self._project, self._tool_id = project, book.id_of(tool)
        self._sessions = [TrackerSession.on_example(book, tool) for _ in range(4)]
        self.steps: list[Mapping[str, str]] = []
        self._played = 0

    def step(self, lines: Mapping[str, str]) -> Step:
        def caught_up() -> str:
            return json.dumps([self._play(each) for each in self.steps[self._played :]][-1])

        self.steps.append(lines)
        return Step(*self._project.remembered(self._tool_id, json.dumps([self._tool_id, self.steps]), caught_up))

    def _play(self, lines: Mapping[str, str]) -> Step:
        key, self._played = _key_of(self._sessions[0], lines), self._played + 1
        inputs = {PRACTICE: key, **{TYPED + name: text for name, text in _typed(lines).items()}}
        fragment = self._sessions[0].link()._replace(inputs=inputs).fragment(self._tool_id)
        seeds = count(1000 * self._played, 100)
        log, *others = (played(each, lines, next(seeds)) for each in self._sessions)
        if any(other != log for other in others):
            raise RuleError(f"This step leaves a die to chance, so type every die. It gave: {log}")
        if not lines.get("expect"):
            raise RuleError(f"A step must say what it expects. Add expect: with some of these words: {log}")
        if _normal(lines["expect"]) not in _normal(log):
            raise RuleError(f"The step expects {quoted(lines['expect'])}, but the log says: {log}", "expect")
        return Step(log, fragment, key)


def _key_of(session: TrackerSession, lines: Mapping[str, str]) -> str:
    buttons = session.view().buttons
    button = _tapped(session, lines["tap"]) if "tap" in lines else _pressed(buttons, lines.get("press", ""))
    return next(key for key, each in buttons.items() if each is button)


def _typed(lines: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in lines.items() if name not in ("press", "tap", "expect")}


def played(session: TrackerSession, lines: Mapping[str, str], seed: int) -> str:
    key = _key_of(session, lines)
    button = session.view().buttons[key]
    typed = _typed(lines)
    if typed and not isinstance(button, Form):
        raise RuleError(f"{quoted(button.label)} has no form to fill in.", next(iter(typed)))
    session.notice = None
    events: list[Event] = [{"type": "press", "key": key}]
    session.apply(events, seed)
    if isinstance(button, Form):
        session.apply([{"type": "edit", "scope": key, "values": typed}], seed)
        _check_typed(session, button, typed)
        session.apply([{"type": "do", "name": "submit"}], seed)
    if session.refusal:
        raise session.refusal
    if session.notice and session.notice.tone == "bad":
        raise RuleError(session.notice.text)
    return session.notice.text if session.notice else session.save.log[-1]


def _pressed(buttons: Mapping[str, Button], wanted: str) -> Button:
    offered = [button for button in buttons.values() if not button.disabled]
    label, nth = wanted, 1
    if all(button.label != wanted for button in offered) and (numbered := re.fullmatch(r"(.*) #([1-9]\d?)", wanted)):
        label, nth = numbered[1], int(numbered[2])
    if len(matches := [button for button in offered if button.label == label]) < nth:
        if not wanted:
            raise RuleError("A step needs a line such as press: End turn, or tap: 2, 4.")
        offer = did_you_mean(label, dict.fromkeys(button.label for button in offered))
        raise RuleError(f"There is no button {quoted(wanted)} to press just now. {offer}", "press")
    return matches[nth - 1]


def _tapped(session: TrackerSession, place: str) -> Button:
    for board in walk(session.view().result.blocks):
        for cell in board.cells if isinstance(board, Board) else ():
            if cell.button and not cell.button.disabled and place.replace(" ", "") == f"{cell.x},{cell.y}":
                return cell.button
    raise RuleError(f"There is no square {quoted(place)} to tap just now. Give its x and y, counting from 0.", "tap")


def _check_typed(session: TrackerSession, button: Button, typed: Mapping[str, str]) -> None:
    """A page would pass over an unknown input, and swap an unknown choice for another."""
    controls = session.move(button, session.memory.action).form.controls
    for name, text in typed.items():
        if name not in controls:
            raise RuleError(f"This form has no input {quoted(name)}. {did_you_mean(name, controls)}", name)
        entry, options = controls[name].entry, controls[name].options
        for item in items(entry, text) if entry.many else filter(None, [text]):
            if options and len(named_options(item, options)) != 1:
                offer = did_you_mean(item, [option.label for option in options])
                raise RuleError(f"{quoted(item)} is not on offer. {offer}", name)


def _normal(text: str) -> str:
    return " ".join(text.casefold().replace("−", "-").split())
