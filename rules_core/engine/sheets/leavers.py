"""Members who have left a scene. What happened to them still has to reach their sheets."""

from collections.abc import Mapping
from dataclasses import replace
from textwrap import wrap
from typing import Any

from ...api.books import Contents
from ...play.roster import Roster
from ..saves.gm_notes import GmNotes, Leaver
from ..saves.packing import pack, unpack
from ..saves.records import LONGEST_STRING
from ..saves.save import Save
from .gains import caught_up, noted, taken_away

# Of those with no sheet of the reader's, who are mostly fallen foes. Each holds a whole sheet.
MOST_UNTIED = 20


def with_leavers(
    gm_notes: GmNotes, book: Contents, ties: Mapping[int, str], before: Any, after: Any, seed: int
) -> GmNotes:
    if not isinstance(after, Roster):
        return gm_notes
    # `leave` keeps the last form of someone who was wounded and removed by one action.
    last, leavers = {each.id: each for each in after._left}, []
    for id, old in before._members.items():
        if id not in after._members and (tool := book.sheets.get(type(taken_away(old)))):
            member = caught_up(noted(old, last.get(id, old), seed))
            if member.gains or id in ties:
                snapshot = Save(book.id_of(tool), tool, taken_away(member) or taken_away(old)).snapshot()
                sheet = tuple(wrap(pack(snapshot), LONGEST_STRING, break_on_hyphens=False))
                leavers.append(Leaver(id, member.name, book.id_of(tool), member.gains, sheet))
    if not leavers:
        return gm_notes
    every = [*(each for each in gm_notes.leavers if each.id not in before._members), *leavers]
    surplus = [each for each in every if each.id not in ties][:-MOST_UNTIED]
    return replace(gm_notes, leavers=tuple(each for each in every if each not in surplus))


def after_a_session(gm_notes: GmNotes, ties: Mapping[int, str]) -> GmNotes:
    """One with no sheet is offered until the next session has ended too. For one with a sheet, the gains are enough."""
    kept = (each for each in gm_notes.leavers if each.id in ties or not each.offered)
    return replace(
        gm_notes,
        leavers=tuple(replace(each, offered=True, sheet=() if each.id in ties else each.sheet) for each in kept),
    )


def snapshot_of(leaver: Leaver) -> str:
    return unpack("".join(leaver.sheet))
