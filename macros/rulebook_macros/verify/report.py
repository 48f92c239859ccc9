"""Reports what came alive on the pages, and what nearly did."""

from collections import Counter
from collections.abc import Iterator

from rules_core.api.errors import quoted

from ..markdown.directives.writer import PageWriter
from ..markdown.html.findings import Finding, Lines


def report(writers: list[PageWriter]) -> Iterator[str]:
    """The lines that say what rolls and what nearly does. A page that only joins other pages is left out."""
    alive, nearly = list[str](), list[str]()
    counts: Counter[str] = Counter()
    suggested: dict[str, list[str]] = {}
    for writer in writers:
        findings = writer.text.findings
        lines = {kind: Lines(writer.pages.source(writer.path)) for kind in {finding.kind for finding in findings}}
        placed = [(finding.line or lines[finding.kind].of(finding.place), finding) for finding in findings]
        dice: dict[int | None, list[str]] = {}
        rows: list[tuple[int | None, bool, str]] = []
        for line, finding in placed:
            if line is None and writer.joins_pages:
                continue
            counts[finding.kind] += not finding.cause
            if finding.kind == "phrase":
                where = writer.pages.where(writer.path, line)
                suggested.setdefault(str(finding.cause), []).append(f"{where}: {quoted(finding.what)}")
            elif finding.kind == "dice" and not finding.cause:
                dice.setdefault(line, []).append(finding.what)
            else:
                rows.append((line, bool(finding.cause), _described(finding)))
        rows += [(line, False, ", ".join(written)) for line, written in dice.items()]
        for line, failed, text in sorted(rows, key=lambda row: row[0] or 0):
            (nearly if failed else alive).append(f"  {writer.pages.where(writer.path, line)}: {text}")
    if alive:
        yield from (
            "",
            f"Came alive. Dice: {counts['dice']}. Tables: {counts['table']}. Generators: {counts['generator']}.",
            *alive,
        )
    if nearly:
        yield from ("", f"Nearly came alive: {len(nearly)}.", *nearly)
    if suggested:
        yield from ("", "These phrases could roll too.")
        for first, *others in suggested.values():
            yield f"  {first}, and {len(others)} more like it" if others else f"  {first}"
        yield from ("If this is what they mean in your game, add it to the plugin's settings:", "  dice_meanings:")
        yield from (f"    {setting}" for setting in suggested)


def _described(finding: Finding) -> str:
    if not finding.cause:
        return f"The {finding.kind} {finding.what}"
    if finding.kind == "table":
        return (
            f"{f'The table under {quoted(finding.what)}' if finding.what else 'A table'} stays still. {finding.cause}"
        )
    return f"{quoted(finding.what)} stays text. {finding.cause}"
