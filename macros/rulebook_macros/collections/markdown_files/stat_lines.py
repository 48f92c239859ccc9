"""Reads the stat lines that open an entry, such as "**AC** 13" or "4 HP, 8 STR, 12 DEX", as its fields."""

import re
from itertools import islice, pairwise, takewhile
from typing import Any

from ..stat_blocks import is_score

Fields = dict[str, Any]

_LABEL = r"_?[^\W\d_][\w'’/ -]{0,29}"
_BOLD = re.compile(rf"(?:^|(?<=[\s,;|]))(\*\*|__)(?P<label>{_LABEL})(?P<colon>:\1|\1 ?:{{1,2}}|\1(?= ))")
_PLAIN = re.compile(rf"(?P<label>{_LABEL}?)::? +(?P<value>\S.*)")
_SLANTED = re.compile(r"([*_]{1,3})([^*_]{2,120}?)(?<![.!?:])\1")
_NUMBER = r"[0-9]{1,6}"
_PIECE = re.compile(
    rf"(?P<number>{_NUMBER}) ?(?P<label>[A-Z][A-Za-z]+|hp)|(?P<before>[A-Z][A-Za-z]+):? (?P<after>{_NUMBER})"
)
_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
_ASIDE = r"(?: \((?P<{}>[^()]+)\))?"
_KINDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<size>{_SIZE}(?: or \w+)?) (?P<type>[^(]+?){_ASIDE.format('subtype')}, (?P<alignment>[^,]+)",
        rf"Level (?P<level>[0-9]+) (?P<school>\w+){_ASIDE.format('classes')}",
        rf"(?P<level>[0-9]+)(?:st|nd|rd|th)[- ]level (?P<school>\w+){_ASIDE.format('classes')}",
        rf"(?P<school>\w+) cantrip(?P<level>){_ASIDE.format('classes')}",
    )
]
# These would change what the entry is called, or what a save knows it by.
_RESERVED = ("name", "title", "id", "index", "slug", "key", "text")
_LONGEST_ALONE, _LATEST_START = 120, 5
# Such a heading only announces the stat lines.
STATS_HEADING = re.compile(r"(?i)#+ +(?:stats|statistics|stat ?block)\W*")


def read_stats(body: str) -> tuple[Fields, str]:
    """The fields, and the rest of the text. Three or more stats may follow a picture or a few paragraphs."""
    lines = body.split("\n")
    starts = (at for at, line in enumerate(lines) if line.strip() and not (at and lines[at - 1].strip()))
    for number, start in enumerate(islice(starts, _LATEST_START)):
        fields, rest = _leading(lines[start:])
        # A slanted line with no stats after it is more likely a motto.
        if len(fields) >= 3 or (not number and [*fields] not in ([], ["kind"])):
            return fields, "\n".join([*lines[:start], *rest]).strip("\n")
        if lines[start].startswith("#"):
            break
    return {}, body


def _leading(lines: list[str]) -> tuple[Fields, list[str]]:
    """Whatever is not plainly a stat line ends them, and stays text."""
    fields, done, at = Fields(), 0, 0
    while at < len(lines):
        if re.fullmatch(r"[\s>]*(?:[-_*]{3,})?", lines[at].rstrip()) or STATS_HEADING.fullmatch(lines[at]):
            at += 1
            continue
        rows = list(takewhile(lambda line: line.lstrip().startswith("|"), islice(lines, at, None)))
        runs_on = bool(fields) and done == at
        following = islice(filter(str.strip, lines[at + 1 : at + 5]), 2)
        is_followed = any(len(each) < _LONGEST_ALONE and _BOLD.match(_bare(each)) for each in following)
        found = _in_table(rows) or _in_line(lines[at], lines[:done], runs_on=runs_on, is_followed=is_followed)
        if not found and runs_on and lines[at].strip()[0].islower() and isinstance(fields[last := [*fields][-1]], str):
            fields[last] += f" {lines[at].strip()}"
        elif found and not any(key in fields or key.lower() in _RESERVED for key in found):
            fields |= found
        else:
            break
        done = at = at + (len(rows) or 1)
    return fields, lines[at:]


def _bare(line: str) -> str:
    return re.sub(r"^[-*+] +", "", line.strip().removesuffix("\\").strip())


def _in_line(line: str, earlier: list[str], *, runs_on: bool, is_followed: bool) -> Fields:
    """One that `runs_on` has a stat line straight above it, and one that `is_followed` a short one beneath it."""
    line = _bare(line)
    if not earlier and (slanted := _SLANTED.fullmatch(line)):
        return _kind(slanted[2])
    if pieces := _in_pieces(line):
        return pieces
    if len(line) > _LONGEST_ALONE and not (runs_on or is_followed):
        return {}
    if labels := list(_BOLD.finditer(line)) if _BOLD.match(line) else []:
        return _after_labels(line, labels, is_first=not any(_BOLD.match(_bare(each)) for each in earlier))
    plain = _PLAIN.fullmatch(line)
    is_label = plain and len(plain["label"].split()) <= 3 and (runs_on or not re.search(r"\w{4}[.!?]$", line))
    return _valued(plain["label"], plain["value"]) if plain and is_label else {}


def _after_labels(line: str, labels: list[re.Match[str]], *, is_first: bool) -> Fields:
    """Bold words inside a value are no label, unless they are written as the first one is and have a value too."""

    def is_label(found: re.Match[str]) -> bool:
        return ":" in found["colon"] or bool(re.match(r" [-+−–—0-9]", line[found.end() :]))

    labels = [labels[0], *filter(is_label, labels[1:])]
    values = [line[each.end() : following.start()].strip(" ,;|") for each, following in pairwise(labels)]
    values.append(line[labels[-1].end() :].strip())
    # "**Goblins** are small" and "**Bite** The target is held." are sentences.
    is_sentence = (is_first and values[0][:1].islower()) or re.search(r"[a-z]{4}[.!?]$", values[-1])
    is_repeated = len({each["label"] for each in labels}) < len(labels)
    if not all(values) or is_repeated or (is_sentence and ":" not in labels[0]["colon"]):
        return {}
    pairs = zip(labels, values, strict=True)
    return {key: each for label, value in pairs for key, each in _valued(label["label"].strip(), value).items()}


def _valued(label: str, value: str) -> Fields:
    """A number is parted from the roll that it stands for, and from other numbers in brackets: "2 (XP 450; PB +2)"."""
    if re.fullmatch("0|[1-9][0-9]{0,5}", value):
        return {label: int(value)}
    if rolled := re.fullmatch(rf"({_NUMBER}) \(([0-9]*d[0-9]+[-+−– 0-9]*)\)", value):
        return {label: int(rolled[1]), f"{label} roll": rolled[2]}
    if (aside := re.fullmatch(r"([0-9/]+) \((.+)\)", value)) and not label.startswith("_"):
        parts = [re.fullmatch(r"([A-Z]{2}) ([-+0-9,]+)|([0-9,]+) ([A-Z]{2})", each) for each in aside[2].split("; ")]
        if all(parts):
            more = (_valued(each[1] or each[4], each[2] or each[3]) for each in filter(None, parts))
            return _valued(label, aside[1]) | {key: each for fields in more for key, each in fields.items()}
    return {label: value}


def _kind(words: str) -> Fields:
    """Such as "Large beast, unaligned" or "Level 2 Evocation (Wizard)"."""
    found = next(filter(None, (pattern.fullmatch(words) for pattern in _KINDS)), None)
    if not found:
        return {"kind": words}
    fields: Fields = {key: value for key, value in found.groupdict().items() if value is not None}
    if "level" in fields:
        classes = fields.get("classes", "")
        aside = {"ritual": True} if classes.lower() == "ritual" else {"classes": classes.split(", ")} if classes else {}
        return {"level": int(fields["level"] or 0), "school": fields["school"].capitalize(), **aside}
    return fields


def _in_pieces(line: str) -> Fields:
    """Such as "4 HP, 1 Armor, 8 STR, spear (d6)", which must open with at least three numbers."""
    pieces = re.split(r"[,;] +| +[|·•] +", line)
    numbers = list(takewhile(bool, (_PIECE.fullmatch(each.replace("*", "")) for each in pieces)))
    fields: Fields = {
        (each["label"] or each["before"]).replace("hp", "HP"): int(each["number"] or each["after"])
        for each in filter(None, numbers)
    }
    if len(fields) < max(len(numbers), 3) or not any(map(str.isupper, fields)):
        return {}
    rest = ", ".join(pieces[len(numbers) :])
    return fields | ({"attacks" if re.search(r"\bd[0-9]|[0-9]d[0-9]", rest) else "notes": rest} if rest else {})


def _in_table(lines: list[str]) -> Fields:
    """A row of names over a row of values, or rows in which each score is followed by its numbers."""
    cells = ([cell.strip(" *_") for cell in line.strip().strip("|").split("|")] for line in lines)
    header, *rows = [row for row in cells if not re.fullmatch("[-:]+", "".join(row))] or [[]]
    if any(len(row) != len(header) for row in rows):
        return {}
    if len(rows) == 1 and len(set(header)) == len(header) and all(re.fullmatch(_LABEL, each) for each in header):
        fields, mods = Fields(), Fields()
        for label, value in zip(header, rows[0], strict=True):
            both = is_score(label) and re.fullmatch(rf"({_NUMBER}) ?\(([-+−–]?[0-9]+)\)", value)
            fields |= _valued(label, both[1] if both else value)
            mods |= {label: both[2]} if both else {}
        return {**fields, "mod": mods} if mods and "mod" not in fields else fields
    return _scores_in(header, rows)


def _scores_in(header: list[str], rows: list[list[str]]) -> Fields:
    scores, beside, name = Fields(), dict[str, Fields](), ""
    for heading, cell in ((heading, cell) for row in rows for heading, cell in zip(header, row, strict=True) if cell):
        if is_score(cell) and cell not in scores:
            name = cell
        elif not (name and re.fullmatch(rf"[-+−–]?{_NUMBER}", cell)):
            return {}
        elif name not in scores:
            scores |= _valued(name, cell)
        elif heading and name not in beside.setdefault(heading.lower(), {}):
            beside[heading.lower()][name] = cell
        else:
            return {}
    return scores | beside
