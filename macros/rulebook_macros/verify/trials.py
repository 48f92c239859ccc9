"""Tries each calculator at its bounds, and presses each button of each tracker's example."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from rules_core.api.books import Contents
from rules_core.api.choices import ruling_name
from rules_core.api.errors import RuleError
from rules_core.api.forms.decoding import all_options
from rules_core.api.forms.fields import Input
from rules_core.api.tools import Calculator, Tool, Tracker
from rules_core.dice.rolling import loaded
from rules_core.engine.forms.dice import inputs_of
from rules_core.engine.saves.gm_notes import members_of
from rules_core.engine.saves.storage import Storage
from rules_core.engine.sheets.gains import brought_up_to, session_over
from rules_core.engine.trackers.session import TrackerSession
from rules_core.engine.widgets.memory import TrackerMemory
from rules_core.play.tallies import tallies_of, with_tallies

from ..project import Project

Typed = dict[str, str]
MOST_COMBINATIONS = 256
# Indexes into a die's faces.
_ENDS = (-1, 0)
_FACES = range(-1, 20)


class Trial(NamedTuple):
    described: str
    request: dict[str, object]
    face: int | None = None


def extremes(entry: Input) -> list[str]:
    """What to type to reach each end of an input, lowest first, or each of its options."""
    field = entry.field
    if entry.kind == "number":
        lengths = (max(field.count[0], 1), field.count[1]) if entry.many else (1, 1)
        return [",".join([str(end)] * length) for end, length in zip((field.min, field.max), lengths, strict=True)]
    if entry.kind == "flag":
        return ["false", "true"]
    ids = [option.id for option in all_options(entry) or ()] if entry.kind == "choice" else []
    return [*ids, ",".join(ids)] if entry.many and ids else ids


def bound_inputs(tool: Calculator) -> list[Typed]:
    """The defaults, each input at each extreme on its own, and then every number at its lowest and at its highest."""
    inputs = inputs_of(tool)
    numbers = [entry for entry in inputs if entry.kind == "number"]
    return [
        {},
        *({entry.name: text} for entry in inputs for text in extremes(entry)),
        *({entry.name: extremes(entry)[end] for entry in numbers} for end in (0, 1)),
        {entry.name: extremes(entry)[1] for entry in numbers if not entry.field.rolled},
    ]


def try_table(book: Contents, tool: Tracker) -> Iterator[str]:
    """Plays what no button of the example reaches. Before each step, it says what that is."""
    storage = Storage(book)
    session = TrackerSession(book, tool, storage, TrackerMemory(), {})
    for state in (tool.blank, tool.example):
        yield "the players' view"
        for member in session.known(None, state).party:
            yield f"the seat of “{member.name}”"
            session.known(member.id, state)
    for sheet in book.sheets.values():
        yield f"a change to the tallies of “{sheet.example.name}”"
        with suppress(RuleError):
            with_tallies(sheet.example, {name: count + 1 for name, count in tallies_of(sheet.example).items()})
    yield "End session"
    for member in members_of(session_over(_with_arrivals(session))).values():
        if type(getattr(member, "sheet", None)) in book.sheets:
            yield f"Update {member.name}"
            with suppress(RuleError):
                brought_up_to(member, getattr(member, "sheet", None))


def _with_arrivals(session: TrackerSession) -> object:
    """The example, once each form that takes a sheet has been sent as it opens."""
    for key, button in session.view().buttons.items():
        if button.action and any(each.kind == "sheet" for each in button.action.signature.inputs):
            session.apply([{"type": "press", "key": key}, {"type": "do", "name": "submit"}], 1)
            for member in (None, *members_of(session.save.state)):
                session.known(member)
    return session.save.state


def try_tool(project: Project, book: Contents, tool: Tool) -> int:
    """Returns how many trials ran. A refusal passes; anything else that is raised is a mistake."""
    tool_id, trials = book.id_of(tool), 0
    for trial in _calculator_trials(book, tool) if isinstance(tool, Calculator) else _presses(book, tool):
        trials += 1
        with project.explained(f"{tool_id} with {trial.described}"), loaded(trial.face):
            # Answers are remembered by their request, so no two are alike.
            project.ask("widget", tool=tool_id, trial=trials, **trial.request)
    steps, step = (
        try_table(book, tool) if isinstance(tool, Tracker) and tool.kind == "tracker" else iter([""]),
        "its seats",
    )
    while step:
        with project.explained(f"{tool_id} with {step}"):
            step = next(steps, "")
    return trials


def _rolled(trial: Trial, faces: Iterable[int]) -> Iterator[Trial]:
    """A rule that reads a list by a die's face may only fail on one of them."""
    yield trial._replace(described=f"{trial.described} and a roll")
    for index in faces:
        face = "its highest face" if index < 0 else "its lowest face" if index == 0 else f"face {index + 1}"
        yield Trial(f"{trial.described}, when each die lands on {face}", trial.request, index)


def _spelled(typed: Typed) -> str:
    return " ".join(f"{name}={text[:30]}" for name, text in typed.items())


def _calculator_trials(book: Contents, tool: Calculator) -> Iterator[Trial]:
    for typed in [*bound_inputs(tool), *_combinations(tool)]:
        described = _spelled(typed) or "its defaults"
        yield Trial(described, {"preset": typed})
        if tool.signature.rolls:
            yield from _rolled(Trial(described, {"preset": typed, "ui": {"seed": 1}}), _ENDS if typed else _FACES)
    for ruling in book.rulings.values():
        for reading in list(ruling)[1:]:
            yield Trial(
                f"the ruling {ruling_name(ruling)}={reading.id}", {"rulings": {ruling_name(ruling): reading.id}}
            )


def _combinations(tool: Calculator) -> list[Typed]:
    """Every extreme with every other, for a tool small enough."""
    ends = {entry.name: texts for entry in inputs_of(tool) if (texts := extremes(entry))}
    if prod(map(len, ends.values())) > MOST_COMBINATIONS:
        return []
    return [dict(zip(ends, texts, strict=True)) for texts in product(*ends.values())]


def sheet_trials(book: Contents, tool: Calculator) -> Iterator[tuple[str, dict[str, object]]]:
    """Picks each example sheet wherever a calculator offers it."""
    pickers = [("sheets", f"sheet.{label}", types) for label, types in tool.fill_types.items()]
    pickers += [("inputs", entry.name, entry.types) for entry in inputs_of(tool) if entry.kind == "sheet"]
    for scope, name, types in pickers:
        for option in Storage(book).sheet_options(types):
            pick = {"type": "edit", "scope": scope, "values": {name: option.id}}
            yield f"the sheet “{option.label}”", {"events": [pick]}


def _presses(book: Contents, tool: Tracker) -> Iterator[Trial]:
    yield Trial("a new save", {"events": [{"type": "do", "name": "new"}]})
    rolled = set()
    for key, button in TrackerSession.on_example(book, tool).view().buttons.items():
        described, press, submit = (
            f"the button “{button.label}”",
            {"type": "press", "key": key},
            {"type": "do", "name": "submit"},
        )
        yield Trial(described, {"events": [press]})
        yield (done := Trial(described, {"events": [press, submit]}))
        if button.action and button.action.signature.rolls and button.action not in rolled:
            rolled.add(button.action)
            yield from _rolled(done, _FACES)
