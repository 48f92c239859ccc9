"""Reads a directive: a `::` line, and the indented `name: value` lines beneath it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.api.errors import RuleError, quoted

_FENCED = re.compile(r"^[ \t]*(`{3,}|~{3,}).*?^[ \t]*\1[ \t]*$", re.MULTILINE | re.DOTALL)
_FOLDED = " (folded)"
START = re.compile(r"^ {0,3}::(?!:|ruling::)(?= *[A-Za-z])", re.MULTILINE)


class Directive(NamedTuple):
    """Values stay text: YAML would read `no` as false and `010` as 8. A few kinds have `sentences` instead."""

    kind: str
    subject: str
    values: dict[str, str]
    sentences: tuple[str, ...] = ()
    folded: bool = False


def split_block(block: str) -> tuple[str, list[str], str]:
    """What comes before a block's first directive, the directive's own lines, and what follows."""
    start = START.search(block)
    assert start
    lines = block[start.start() :].split("\n")
    indent = len(lines[0]) - len(lines[0].lstrip())
    length = 1
    while length < len(lines) and (_indented(lines[length], indent) or re.match(r"\s*[a-z_.]+:(\s|$)", lines[length])):
        length += 1
    return block[: start.start()], lines[:length], "\n".join(lines[length:])


def _indented(line: str, indent: int) -> bool:
    return line.startswith(" " * (indent + 1)) and bool(line.strip())


def parse_directive(lines: list[str]) -> Directive:
    """A RuleError's field is the start of the line that is at fault."""
    kind, _, subject = lines[0].strip().removeprefix("::").strip().partition(" ")
    if kind.lower() in ("generator", "encounter", "screen"):
        return Directive(kind.lower(), subject.strip(), {}, tuple(line.strip() for line in lines[1:]))
    values: dict[str, str] = {}
    for line in lines[1:]:
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not (name and colon):
            raise RuleError(f"{quoted(line.strip())} should be written as name: value.", line.strip())
        if name in values:
            raise RuleError(f"{quoted(name)} is given twice.", name)
        values[name] = value
    folded = kind.lower() == "calculator" and subject.endswith(_FOLDED)
    return Directive(kind.lower(), (subject.removesuffix(_FOLDED) if folded else subject).strip(), values, (), folded)


def without_code(text: str) -> str:
    """The text with its fenced code blanked, and every line still in its place."""
    return _FENCED.sub(lambda match: "\n" * match[0].count("\n"), text)


def has_directive(source: str, pattern: str) -> bool:
    return "::" in source and bool(re.search(rf"(?m)^ *:: *{pattern} *$", without_code(source)))


def subjects_of(source: str, kind: str) -> list[str]:
    return re.findall(rf"(?m)^[ \t>]*:: *{kind} +(.*\S)", without_code(source)) if "::" in source else []


def line_of(source: str, lines: list[str], field: str | None) -> int | None:
    """Where a directive stands in its page's file, or the line of it that sets `field`."""
    wanted = [line.split() for line in lines]
    offset = next((i for i, line in enumerate(lines) if i and line.partition(":")[0].strip() == field), 0)
    return next((start + offset + 1 for start in _starts(without_code(source).split("\n"), wanted)), None)


def _starts(source: list[str], wanted: list[list[str]]) -> Iterator[int]:
    for start, line in enumerate(source):
        if "::" in line and line[line.index("::") :].split() == wanted[0]:
            following = [each.split() for each in source[start + 1 : start + len(wanted)]]
            if following == wanted[1:]:
                yield start
