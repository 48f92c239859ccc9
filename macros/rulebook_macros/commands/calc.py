"""`rulebook calc`: works out one answer."""

import argparse
import json
import secrets
from collections.abc import Sequence

from rules_core.api.choices import literal_reading
from rules_core.api.errors import RuleError, quoted

from ..errors import BuildError
from ..rules_files.loading import load_rules
from .describe import describe_tool
from .projects import nearest_project


def _pairs(arguments: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        name = name.strip().lower()
        if not (name and equals):
            raise RuleError(f"{quoted(argument)} should be written as name=value.")
        if name in pairs:
            raise RuleError("This is given twice.", name)
        pairs[name] = value
    return pairs


def run(options: argparse.Namespace) -> str:
    if not options.tool:
        if options.help:
            return str(options.usage())
        raise RuleError("Name a tool. `rulebook list` shows them.")
    tool_id = options.tool.lower()
    project = nearest_project(tool_id.partition(".")[0])
    load_rules(project)
    with project.explained():
        books = [project.book(each) for each in project.books if each == tool_id.partition(".")[0]]
    try:
        with project.explained():
            book = books[0] if books else project.book_with(tool_id)
            tool = book.tool(tool_id)
    except BuildError as error:
        raise RuleError(str(error)) from None
    inputs, rulings = _pairs(options.inputs), _pairs(options.ruling)
    if options.as_written:
        literal = {name: reading.id for name, ruling in book.rulings.items() if (reading := literal_reading(ruling))}
        rulings = literal | {name.removeprefix(f"{book.id}."): reading for name, reading in rulings.items()}
    with project.explained():
        if options.help:
            return describe_tool(book, tool)
        seed = secrets.randbits(48) if options.roll else None
        answer = project.ask("calc", tool=tool_id, inputs=inputs, rulings=rulings, seed=seed, seat=options.seat)
    if "refused" in answer:
        raise RuleError(answer["refused"], answer["field"])
    chances = {name: each for name, each in answer["values"].items() if name == "chances"}
    return json.dumps({"values": answer["values"], **chances}) if options.json else str(answer["text"])
