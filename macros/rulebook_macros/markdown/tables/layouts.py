"""The ways that a table's keys and results can be laid out."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise, product
from typing import NamedTuple

from rules_core.api.errors import quoted
from rules_core.dice.prose.finding import Found, find_dice
from rules_core.dice.prose.meanings import Meanings

from ..html.tree import Node
from .keys import Span, read_key


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    node: Node


Grid = list[list[Cell]]


class Entry(NamedTuple):
    spans: list[Span]
    key: Cell | None
    results: list[Cell]


class Listing(NamedTuple):
    """The entries that one roll chooses among. `heading` stands over their keys, and `columns` over their results."""

    heading: str
    columns: list[str]
    entries: list[Entry]


class Still(Exception):
    """Why a table that looks like a random one cannot be rolled, and the cell at fault if one is."""

    def __init__(self, cause: str, cell: Cell | None = None) -> None:
        super().__init__(cause)
        self.cell = cell


def extent_of(listing: Listing) -> tuple[int, int]:
    """Its lowest and highest keys. An open end is infinite."""
    spans = [span for entry in listing.entries for span in entry.spans]
    return min(low for low, _ in spans), max(high for _, high in spans)  # type: ignore[return-value]


def dice_named(text: str) -> list[Found]:
    return [found for found in find_dice(text, Meanings({}), named=False) if found.notation]


def heading_dice(heading: str) -> list[Found]:
    """Over a column of keys, D30, 2D and d88 can only be dice."""
    text = re.sub(r"^([1-9])[dD]$", r"\1d6", re.sub(r"^[DW](?=[0-9]+$)", lambda letter: f"1{letter[0]}", heading))
    return dice_named(re.sub(r"^1?d(4|8)\1$", r"d\1, d\1", text))


def layouts(grid: Grid) -> Iterator[list[Listing] | Still]:
    """Each way to read the grid as a random table, or to nearly read it so."""
    rows = [row for row in grid if any(cell.text for cell in row)]
    if stacked := _stacked(rows):
        yield stacked
        return
    rows = rows[1:] if len(rows) > 2 and "colspan" in rows[0][0].node.attributes else rows
    columns = [list(column) for column in zip(*rows, strict=True) if any(cell.text for cell in column)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if len(rows) < 2 or len(columns) < 2:
        return
    try:
        if square := _square(rows):
            yield [square]
            return
    except Still as still:
        yield still
        return
    for lines in (rows, columns):
        try:
            if listings := _keys_down(lines):
                yield listings
        except Still as still:
            yield still


def numbered_in_order(grid: Grid) -> list[Listing]:
    """A table with no keys, whose rows count from 1."""
    header, *rows = grid if grid[0][0].node.tag == "th" else [[cell._replace(text="") for cell in grid[0]], *grid]
    filled = [row for row in rows if any(cell.text for cell in row)]
    entries = [Entry([(number, number)], None, row) for number, row in enumerate(filled, 1)]
    return [Listing("", [cell.text for cell in header], entries)] if entries else []


def numbered_from(start: str, items: list[Cell]) -> Listing:
    """A list's items, which count from its `start`."""
    first = int(start) if re.fullmatch("-?[0-9]{1,9}", start) else 1
    return Listing("", [""], [Entry([(number, number)], None, [item]) for number, item in enumerate(items, first)])


def _stacked(rows: Grid) -> list[Listing]:
    """Several tables in one, each under a header or a subheading of its own, whose keys start again."""
    listings: list[Listing] = []
    header: list[Cell] = []
    title = ""
    for is_body, group in groupby(rows, lambda row: bool(read_key(row[0].text))):
        lines = list(group)
        if is_body:
            if not (header and header[0].text and header[1:] and lines[1:]):
                return []
            try:
                found = _keys_down([header, *lines])
            except Still:
                return []
            listings += [each._replace(columns=[_under(title, name, each) for name in each.columns]) for each in found]
            continue
        title = ""
        for line in lines:
            if _is_remark(line):
                title = line[0].text
                header = [line[0], *(header or line)[1:]] if heading_dice(title) else header
            elif not header or heading_dice(line[0].text) or line[0].text == header[0].text:
                header = line
            else:
                return []
    is_stacked = len({each.entries[0].key.row for each in listings if each.entries[0].key}) > 1
    starts_again = all(extent_of(other)[0] <= extent_of(one)[1] for one, other in pairwise(listings))
    return listings if is_stacked and starts_again else []


def _under(title: str, column: str, listing: Listing) -> str:
    return f"{title}, {column}" if title and listing.columns[1:] else title or column


def _all_keys(cells: list[Cell]) -> list[list[Span]]:
    """The keys of some cells, or none unless each that is filled holds one."""
    keys = [read_key(cell.text) for cell in cells if cell.text]
    return [key for key in keys if key] if all(keys) else []


def _extent(keys: list[list[Span]]) -> Span | None:
    """From the first total to the last, if the keys follow on from each other."""
    spans = sorted(span for key in keys for span in key)
    follow_on = all(one[1] + 1 == other[0] for one, other in pairwise(spans))
    return (spans[0][0], spans[-1][1]) if spans and follow_on else None


def _square(rows: Grid) -> Listing | None:
    """One die picks the row and another the column."""
    (corner, *top), side = rows[0], [row[0] for row in rows[1:]]
    across, down = _all_keys(top), _all_keys(side)
    named = [found.notation.lower() for found in dice_named(corner.text)]
    two_dice = len(named) > 1 or any(each.endswith("66") for each in named) or named == ["2d6"]
    if len(across) < max(len(top), 2) or len(down) < max(len(side), 2) or (corner.text and not two_dice):
        return None
    if not _extent(across) == _extent(down) == (1, 6):
        if named == ["2d6"] or not _extent(across):
            return None
        raise Still("It has keys both along its top and down its side. Only a grid of d6 by d6 can be rolled.")

    entries = [
        Entry([(10 * tens + ones,) * 2 for tens in _faces(row_key, 6) for ones in _faces(column_key, 6)], None, [cell])
        for row_key, row in zip(down, rows[1:], strict=True)
        for column_key, cell in zip(across, row[1:], strict=True)
    ]
    return Listing("d66" if corner.text else "", [""], entries)


def _is_remark(line: list[Cell]) -> bool:
    """A subheading or a footnote, in a row of its own."""
    return not any(cell.text for cell in line[1:]) and not re.match(r"[-−+<>≤≥]?[0-9]", line[0].text)


def _keys_in_digits(headings: list[str], body: Grid) -> Listing | None:
    """Keys such as "3-5" under d66."""
    is_so = headings[0].lower() == "d66" and all(re.fullmatch(r"[1-6]\W{1,2}[1-6]", line[0].text) for line in body)
    if len(body) <= 9 or not is_so:
        return None
    entries = [Entry([(int(line[0].text[0] + line[0].text[-1]),) * 2], line[0], line[1:]) for line in body]
    return Listing(headings[0], headings[1:], entries)


def _a_column_for_each_die(headings: list[str], body: Grid) -> Listing | None:
    """One die picks a group of rows, and another picks among those. A group of one row needs no second key."""
    dice = [re.fullmatch("1?[dw]([2-9]|1[02]|20)", heading.lower()) for heading in headings[:2]]
    if not (len(headings) > 2 and dice[0] and dice[1]):
        return None
    sides, base = (int(dice[0][1]), int(dice[1][1])), 10 if int(dice[1][1]) < 10 else 100
    firsts: Iterator[str] = accumulate([line[0].text for line in body], lambda above, own: own or above)
    entries, pairs = [], list[tuple[int, int]]()
    for first, line in zip(firsts, body, strict=True):
        keys = read_key(first), read_key(line[1].text if line[1].text.strip("-–—") else "1+")
        if not (keys[0] and keys[1]):
            return None
        own = list(product(_faces(keys[0], sides[0]), _faces(keys[1], sides[1])))
        entries.append(Entry([(tens * base + ones,) * 2 for tens, ones in own], line[1], line[2:]))
        pairs += own
    # Two dice that each have a key for every row are a choice of dice, and so leave most pairs out.
    if not all(each.spans for each in entries) or len(set(pairs)) * 4 < sides[0] * sides[1] * 3:
        return None
    return Listing("d66" if sides == (6, 6) else f"{headings[0]} × {base} + {headings[1]}", headings[2:], entries)


def _faces(key: list[Span], sides: int) -> list[int]:
    return [face for face in range(1, sides + 1) if any(low <= face <= high for low, high in key)]


def _keys_down(lines: Grid) -> list[Listing]:
    headed = not read_key(lines[0][0].text)
    headings = [cell.text if headed else "" for cell in lines[0]]
    body = [line for line in lines[headed:] if [cell.text for cell in line] != headings and not _is_remark(line)]
    if in_digits := _a_column_for_each_die(headings, body) or _keys_in_digits(headings, body):
        return [in_digits]
    columns = [list(column) for column in zip(*body, strict=True)]
    if len(body) < 2:
        return []
    if alternatives := _with_other_keys(headings, columns):
        return alternatives
    # Under dice, a row whose key is a dash cannot come up.
    rolled = [line for line in body if line[0].text not in ("-", "–", "—")]
    if 1 < len(rolled) < len(body) and heading_dice(headings[0]):
        return _keys_down([lines[0], *rolled])
    keys = list(map(_all_keys, columns))
    if not keys[0]:
        named = [
            index
            for index, heading in enumerate(headings)
            if keys[index] and (heading_dice(heading) or heading.lower() == "roll")
        ]
        if len(named) == 1 and not heading_dice(headings[0]):
            order = [*named, *(index for index in range(len(headings)) if index not in named)]
            return [_listing(headings, body, order)]
        strays = [cell for cell in columns[0] if cell.text and not read_key(cell.text)]
        if strays and len(strays) * (1 if heading_dice(headings[0]) else 2) < len(body):
            raise Still(f"The key {quoted(strays[0].text)} is not a number or a range.", strays[0])
        return []

    def starts_a_group(index: int) -> bool:
        goes_on = not headings[index] and keys[index] and min(keys[index]) > min(keys[0])
        return bool(keys[index] and (headings[index] == headings[0] or heading_dice(headings[index]) or goes_on))

    width = len(headings)
    stride = next(
        (step for step in range(2, width) if width % step == 0 and all(map(starts_a_group, range(step, width, step)))),
        width,
    )
    groups = [_listing(headings, body, list(range(start, start + stride))) for start in range(0, width, stride)]
    starts = [min(span for entry in group.entries for span in entry.spans)[0] for group in groups]
    if len(set(starts)) == len(groups) and all(group.heading in ("", groups[0].heading) for group in groups):
        return [groups[0]._replace(entries=[entry for group in groups for entry in group.entries])]
    return groups


def _with_other_keys(headings: list[str], columns: Grid) -> list[Listing]:
    """One list of results with several columns of keys, such as Day and Night. A dash means that it cannot come up."""
    keyed = [[cell for cell in column if cell.text.strip("-–—")] for column in columns]
    keys = list(map(_all_keys, keyed))
    extents = list(map(_extent, keys))
    first = next((extent for extent in extents if extent), None)
    alike = [index for index, extent in enumerate(extents) if extent and extent == first]
    ranged = [index for index in alike[1:] if any(low < high for key in keys[index] for low, high in key)]
    if not ranged or len(alike) == len(columns) or alike[-1] - alike[0] >= len(alike):
        return []
    if not all(headings[index] for index in alike):
        raise Still("More than one of its columns could be the keys.")
    others = [index for index in range(len(columns)) if index not in alike]
    listings = []
    for index in alike:
        lines = ([cell, *(columns[other][columns[index].index(cell)] for other in others)] for cell in keyed[index])
        entries = [Entry(key, line[0], line[1:]) for key, line in zip(keys[index], lines, strict=True)]
        names = [f"{headings[index]}, {headings[other]}" if others[1:] else headings[index] for other in others]
        listings.append(Listing(headings[index] if heading_dice(headings[index]) else "", names, entries))
    return listings


def _listing(headings: list[str], body: Grid, columns: list[int]) -> Listing:
    """The first of `columns` holds the keys."""
    entries = []
    for key, *results in ([line[index] for index in columns] for line in body):
        if spans := read_key(key.text):
            entries.append(Entry(spans, key, results))
        elif filled := next((cell for cell in results if cell.text), None):
            raise Still(f"The result {quoted(filled.text)} has no key.", filled)
    return Listing(headings[columns[0]], [headings[index] for index in columns[1:]], entries)
