"""Reports what came alive on the pages, and what nearly did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from rules_core.api.errors import quoted

from ..markdown.directives.writer import PageWriter
from ..markdown.html.findings import Finding, Lines
from .causes import Cause, cause_of

_EXAMPLES = 3
# What came alive is listed unasked only while it takes no more lines than this.
_SHORT_LIST = 20


class _Placed(NamedTuple):
    where: str
    finding: Finding


def report(writers: list[PageWriter], *, everything: bool = False) -> Iterator[str]:
    """A summary, and then what nearly came alive, by its cause. With `everything`, no finding is left out."""
    placed = [each for writer in writers for each in _placed(writer)]
    alive = [each for each in placed if not each.finding.cause]
    groups: dict[Cause, list[_Placed]] = defaultdict(list)
    for each in placed:
        if each.finding.cause and each.finding.kind != "phrase":
            groups[cause_of(each.finding)].append(each)
    phrases = _by_meaning(placed)
    listed = list(_alive_lines(alive))
    is_listed = everything or len(listed) <= _SHORT_LIST

    yield from _summary(alive, groups, phrases)
    if not (everything or (is_listed and all(len(group) <= _EXAMPLES for group in groups.values()))):
        yield "To list everything, run: rulebook check --all"
    if listed and is_listed:
        yield from ("", "These came alive.", *listed)
    for cause, group in sorted(groups.items(), key=lambda each: _urgency(*each)):
        yield from ("", *_group_lines(cause, group, everything))
    if phrases:
        yield from ("", "These phrases could roll too.")
        for group in phrases.values():
            *examples, last = (f"  {where}: {quoted(each.what)}" for where, each in _examples(group, everything))
            others = len(group) - len(examples) - 1
            yield from (*examples, f"{last}, and {others:,} more like it" if others else last)
        yield from ("If this is what they mean in your game, add it to the plugin's settings:", "  dice_meanings:")
        yield from (f"    {setting}" for setting in phrases)


def suggested_meanings(writers: Iterable[PageWriter]) -> list[str]:
    """The lines of YAML to put under `dice_meanings`, with no indent. One may end in a comment."""
    findings = (finding for writer in writers for finding in writer.text.findings)
    return list(dict.fromkeys(str(finding.cause) for finding in findings if finding.kind == "phrase"))


def _placed(writer: PageWriter) -> list[_Placed]:
    """In the order of the page. What it only joins from other pages is left out."""
    findings = writer.text.findings
    unplaced = {finding.kind for finding in findings if not finding.line}
    lines = {kind: Lines(writer.pages.source(writer.path)) for kind in unplaced}
    numbered = [(finding.line or lines[finding.kind].of(finding.place), finding) for finding in findings]
    return [
        _Placed(writer.pages.where(writer.path, line), finding)
        for line, finding in sorted(numbered, key=lambda each: each[0] or 0)
        if line or not writer.joins_pages
    ]


def _by_meaning(placed: list[_Placed]) -> dict[str, list[_Placed]]:
    phrases = defaultdict(list)
    for each in placed:
        if each.finding.kind == "phrase":
            phrases[str(each.finding.cause)].append(each)
    return phrases


def _summary(alive: list[_Placed], groups: dict[Cause, list[_Placed]], phrases: dict[str, list[_Placed]]) -> list[str]:
    counts = Counter(each.finding.kind for each in alive)
    came = f"Came alive. Dice: {counts['dice']:,}. Tables: {counts['table']:,}. Generators: {counts['generator']:,}."
    came += "".join(f" {kind.title()}s: {counts[kind]:,}." for kind in ("link", "block") if counts[kind])
    nearly = f"Nearly came alive: {sum(map(len, groups.values())):,}. Causes: {len(groups)}."
    could = f"Phrases that could roll: {sum(map(len, phrases.values())):,}."
    return [line for line, wanted in ((came, alive), (nearly, groups), (could, phrases)) if wanted]


def _alive_lines(alive: list[_Placed]) -> Iterator[str]:
    """The dice of one line are listed together. A link that works is only counted."""
    for (where, kind), group in groupby(alive, lambda each: (each.where, each.finding.kind)):
        written = [each.finding.what for each in group]
        if kind == "dice":
            yield f"  {where}: {', '.join(written)}"
        elif kind != "link":
            yield from (f"  {where}: The {kind} {what}" for what in written)


def _urgency(cause: Cause, group: list[_Placed]) -> tuple[bool, bool, int]:
    """A whole note that is missing from the site comes first."""
    return group[0].finding.kind != "note", cause.likely_meant, -len(group)


def _examples(group: list[_Placed], everything: bool) -> list[_Placed]:
    """The things that are written most often, since mending those does most good, and then other places."""
    if everything or len(group) <= _EXAMPLES:
        return group
    firsts = {each.finding.what: each for each in reversed(group)}
    commonest = [firsts[what] for what, _ in Counter(each.finding.what for each in group).most_common(_EXAMPLES)]
    taken = {each.where for each in commonest}
    return [*commonest, *{each.where: each for each in group if each.where not in taken}.values()][:_EXAMPLES]


def _group_lines(cause: Cause, group: list[_Placed], everything: bool) -> Iterator[str]:
    yield f"{len(group):,} × {cause.title}"
    examples = _examples(group, everything)
    yield from (f"  {where}: {_described(finding)}" for where, finding in examples)
    if others := len(group) - len(examples):
        yield f"  … and {others:,} more."
    if cause.mend:
        ((commonest, _),) = Counter(each.finding.what for each in group).most_common(1)
        yield f"  To mend: {cause.mend.replace('{what}', commonest)}"


def _described(finding: Finding) -> str:
    if finding.kind == "table":
        table = f"The table under {quoted(finding.what)}" if finding.what else "A table"
        return f"{table} stays still. {finding.cause}"
    if finding.kind in ("dice", "name"):
        return f"{quoted(finding.what)} stays text. {finding.cause}"
    return finding.what
