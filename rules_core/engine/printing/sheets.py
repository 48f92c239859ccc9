"""A sheet as a player would fill it in by pencil, or blank."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ...api.blocks.kinds import Note, Panel, Table, walk
from ...api.blocks.paper import Inventory, Space, Spaces
from ...api.errors import RuleError
from ...api.language import on_change
from ...api.results import Block
from ...api.tools import Tracker
from ...api.words import shown
from ..forms.editing import Edit
from .spaces import field_spaces, for_paper


def own_blocks(tool: Tracker, state: Any) -> list[Block]:
    try:
        return for_paper(tool.paper(state) if tool.paper else tool(state).blocks)
    except RuleError as error:
        return [Note(str(error), tone="bad")]


def sheet_blocks(tool: Tracker, edits: Sequence[Edit], blocks: Sequence[Block], *, blank: bool) -> list[Block]:
    """The fields, and then what `blocks` add to them."""
    fixed, lists = _tables_of(tool)
    present = {_headings(each) for each in walk(blocks) if isinstance(each, Table)}
    # A view tends to leave out a list that is empty, which is just where a pencil is wanted.
    missing = [table for headings, table in lists.items() if headings not in present]
    sheet = list(_adapted([*blocks, *missing], fixed))
    if tool.prints_fields:
        fields = [group for edit in edits for group in field_spaces(edit)]
        rows = _arranged(fields, [each for each in sheet if isinstance(each, Spaces)])
        sheet = [*rows, *(each for each in sheet if not isinstance(each, Spaces))]
    return list(_erased(sheet)) if blank else sheet


def _arranged(fields: list[Spaces], worked: list[Spaces]) -> list[Spaces]:
    """No value is given twice, and the tracks that have no heading share the last row."""
    given = [each for row in fields for each in row.spaces]
    rows = [*fields, *(Spaces((each for each in row.spaces if each not in given), row.title) for row in worked)]
    tracks = Spaces(each for row in rows if not row.title for each in row.spaces if each.look == "boxes")
    for row in (each for each in rows if not each.title):
        row.spaces = [each for each in row.spaces if each.look != "boxes"]
    return [row for row in (*rows, tracks) if row.spaces]


def _headings(table: Table) -> tuple[str, ...]:
    return tuple(map(shown, table.columns))


@lru_cache(maxsize=16)
def _tables_of(tool: Tracker) -> tuple[set[tuple[str, ...]], dict[tuple[str, ...], Table]]:
    """The tables that have the same rows in the example as in a new sheet, and the example's others, emptied."""
    example, new = (
        {_headings(each): each for each in walk(own_blocks(tool, state)) if isinstance(each, Table)}
        for state in (tool.example, tool.blank)
    )

    def rows(table: Table) -> list[object]:
        return [row[0] for row in table.rows]

    def title(table: Table) -> str:
        """As in "Contacts: 2 of 5", what follows a colon is the example's own."""
        return "" if tool.example.name in table.title else table.title.partition(":")[0]

    alike = (key for key in example if key in new and rows(example[key]) == rows(new[key]) != [])
    fixed = set() if tool.blank is tool.example else set(alike)
    return fixed, {key: Table(it.columns, (), title=title(it)) for key, it in example.items() if key not in fixed}


on_change.append(_tables_of.cache_clear)


def _adapted(blocks: Sequence[Block], fixed: Collection[tuple[str, ...]]) -> Iterator[Block]:
    """A table that can grow is a list. A muted note is advice about the screen."""
    for block in blocks:
        if isinstance(block, Table):
            columns = (Space(shown(each), "line") for each in block.columns)
            yield block if _headings(block) in fixed else Inventory(columns, block.rows, block.title)
        elif isinstance(block, Panel):
            yield Panel(block.title, *_adapted(block.blocks, fixed))
        elif not (isinstance(block, Note) and block.tone == "muted"):
            yield block


def _erased(blocks: Sequence[Block]) -> Iterator[Block]:
    """Only what has room to write in is left."""
    for block in blocks:
        if isinstance(block, Spaces):
            yield Spaces((each.erased for each in block.spaces), block.title)
        elif isinstance(block, Inventory):
            yield Inventory(block.columns, (), block.title.partition(":")[0])
        elif isinstance(block, Table):
            yield Table(block.columns, ([row[0], *[""] * (len(row) - 1)] for row in block.rows), title=block.title)
        elif isinstance(block, Panel) and (inner := list(_erased(block.blocks))):
            yield Panel(block.title, *inner)
