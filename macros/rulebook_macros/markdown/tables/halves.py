"""Joins a table or a list that a page or a column has split in two, or in more."""

from collections.abc import Iterable, Iterator

from rules_core.api.words import slug
from rules_core.dice import parse

from .layouts import Cell, Entry, Grid, Listing, Still, extent_of, heading_dice
from .written import CONTINUED, Written


def in_wholes(written: Iterable[Written]) -> Iterator[list[Written]]:
    """Each table or list, with any that go on from it."""
    whole: list[Written] = []
    for each in written:
        if whole and not _goes_on(whole, each):
            yield whole
            whole = []
        whole.append(each)
    yield from [whole] * bool(whole)


def joined(halves: list[Written]) -> tuple[Grid, list[list[Listing] | Still]]:
    """One grid, whose rows count on through all the halves, and the ways to read it."""
    first, *others = halves
    if not others:
        return first.grid, first.readings
    grid, listings = first.grid, _listings(first)
    for half in others:
        listings = [
            listing._replace(entries=[*listing.entries, *(_lowered(each, len(grid)) for each in more.entries)])
            for listing, more in zip(listings, _listings(half), strict=True)
        ]
        grid = [*grid, *half.grid]
    return grid, [listings]


def _lowered(entry: Entry, rows: int) -> Entry:
    def lowered(cell: Cell) -> Cell:
        return cell._replace(row=cell.row + rows)

    return Entry(entry.spans, entry.key and lowered(entry.key), list(map(lowered, entry.results)))


def _listings(written: Written) -> list[Listing]:
    return next((each for each in written.readings if isinstance(each, list)), [])


def _goes_on(whole: list[Written], other: Written) -> bool:
    first, last = whole[0], whole[-1]
    if first.node.tag != other.node.tag or (other.is_list and "start" not in other.node.attributes):
        return False
    if any(first.settings.get(name, value) != value for name, value in other.settings.items() if name != "id"):
        return False
    if not _listings(other) or len(_listings(last)) != len(_listings(other)):
        return False
    return all(
        _follows(before, after) and _is_headed_alike(top, after) and (not other.is_apart or _falls_short(top, before))
        for top, before, after in zip(_listings(first), _listings(last), _listings(other), strict=True)
    )


def _follows(before: Listing, after: Listing) -> bool:
    """Under d66, 41 comes after 36."""
    high, low = extent_of(before)[1], extent_of(after)[0]
    return low == high + 1 or (high > 10 and high % 10 == 6 and low == high + 5)


def _is_headed_alike(top: Listing, after: Listing) -> bool:
    ours, theirs = ([slug(CONTINUED.sub("", text)) for text in (each.heading, *each.columns)] for each in (top, after))
    return len(ours) == len(theirs) and all(other in ("", own) for own, other in zip(ours, theirs, strict=True))


def _falls_short(top: Listing, before: Listing) -> bool:
    """Across a heading or a paragraph, only dice that need the later rows show that the two are one."""
    named = [found for found in heading_dice(top.heading) if found.rest or not found.problem]
    return len(named) == 1 and extent_of(before)[1] < parse(named[0].notation)._high
