"""Checks a worked example against its rule."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules_core.api.choices import default_reading, question
from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.forms.decoding import whole_number
from rules_core.api.tools import Calculator, Tool
from rules_core.api.words import MINUS, slug
from rules_core.engine.forms.dice import inputs_of
from rules_core.engine.saves.links import Link

from ...project import Project


class Example(NamedTuple):
    headline: str
    detail: str
    fragment: str
    # How it reads each ruling that makes a difference to it.
    readings: list[dict[str, str]]


def as_inputs(tool: Tool, lines: Mapping[str, str]) -> Mapping[str, str]:
    """An author may spell an input as their rules file does, so STR is `str`, and "Hit dice" is `hit_dice`."""
    if not isinstance(tool, Calculator) or all(name == slug(name) or "." in name for name in lines):
        return lines
    names = {each.name for each in inputs_of(tool)}
    return {slug(name) if name not in names and slug(name) in names else name: text for name, text in lines.items()}


def checked_example(project: Project, tool_id: str, lines: Mapping[str, str]) -> Example:
    expected = {name: text for name, text in lines.items() if name.partition(".")[0] == "expect"}
    rulings = {name.removeprefix("ruling."): text for name, text in lines.items() if name.startswith("ruling.")}
    inputs = {name: text for name, text in lines.items() if name not in expected and not name.startswith("ruling.")}
    answer = answered(project, tool_id, inputs, rulings)
    if not expected:
        raise RuleError(f"An example must say what it expects, as in: expect: {answer['headline']}")
    try:
        _compare(answer, expected)
    except RuleError:
        if not project.language.words:
            raise
        # An example may also spell what it expects as English does.
        with project.in_english():
            _compare(answered(project, tool_id, inputs, rulings), expected)
    readings = list(_readings(project, tool_id, inputs, answer))
    return Example(answer["headline"], answer["detail"], Link(inputs, rulings, {}).fragment(tool_id), readings)


def _compare(answer: Mapping[str, Any], expected: Mapping[str, str]) -> None:
    values, labels = answer["values"], answer["labels"]
    for line, text in expected.items():
        name = line.removeprefix("expect").removeprefix(".")
        name = name if name in values else next((each for each in values if slug(each) == slug(name)), name)
        if name and name not in values:
            raise RuleError(f"The result has no value {quoted(name)}. {did_you_mean(name, values)}", line)
        named = [name] if name else list(values)[:1]
        spellings = [
            *([] if name else [answer["headline"], *re.findall(r"^[<>\d.,]+%", answer["headline"])]),
            *(each[key] for key in named for each in (values, labels)),
        ]
        if _normal(text) not in map(_normal, spellings):
            found = _spelled(spellings[0])
            raise RuleError(f"The example expects {quoted(text)}, but the rule gives {quoted(found)}.", line)


def _readings(
    project: Project, tool_id: str, inputs: Mapping[str, str], answer: dict[str, Any]
) -> Iterator[dict[str, str]]:
    book = project.book(tool_id)
    for name, used in answer["consulted"].items():
        ruling = book.rulings[name]
        others = (
            project.ask("calc", tool=tool_id, inputs=inputs, rulings={**answer["consulted"], name: each.id})
            for each in ruling
            if each.id != used
        )
        if any(other.get(part) != answer[part] for other in others for part in ("values", "headline", "detail")):
            label = next(each.label for each in ruling if each.id == used)
            usual = default_reading(ruling).id
            yield {"ruling": f"{book.id}.{name}", "used": used, "usual": usual, "said": f"{question(ruling)} {label}."}


def answered(project: Project, tool_id: str, inputs: Mapping[str, str], rulings: Mapping[str, str]) -> dict[str, Any]:
    answer = project.ask("calc", tool=tool_id, inputs=inputs, rulings=rulings)
    if "refused" in answer:
        field = answer["field"]
        raise RuleError(f"{field}: {answer['refused']}" if field in inputs else answer["refused"], field)
    return answer


def _spelled(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_spelled, value))
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _normal(value: object) -> str:
    text = _spelled(value)
    try:
        if not isinstance(value, list):
            return str(whole_number(text))
    except RuleError:
        pass
    return " ".join(text.casefold().replace(MINUS, "-").replace("_", " ").replace(",", ", ").split())
