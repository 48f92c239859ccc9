"""Works out what a seat knows. Nothing that is sent to a player may come from anywhere else."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...api.blocks.kinds import Note
from ...api.choices import Ruling, ruled
from ...api.errors import AuthorError, RuleError
from ...api.forms.fields import source_of
from ...api.language import tr
from ...api.tools import Tracker
from ...play.roster import Member, with_name
from ...play.seats import Known, Seat
from ...play.turns import Scene
from ..caching import ByIdentity
from ..saves.gm_notes import GmNotes, members_of
from .defaults import nothing_unless_revealed, only_buttons


def _known(state: Any, tool: Tracker, gm_notes: GmNotes, who: int | None, readings: tuple[Ruling, ...]) -> Known:
    seat = gm_notes.seat(who)
    try:
        with ruled(readings):
            known = _asked(tool, state, seat)
            if (plausible := _without_gaps(state, members_of(known.scene), gm_notes)) is not state:
                now, known = known, _asked(tool, plausible, seat)
                if getattr(plausible, "turns_passed", 0) != getattr(state, "turns_passed", 0):
                    known.meanwhile = now
    except RuleError:
        # Its message might give something away.
        return Known(tool.blank, Note(tr("The game master has something to put right in this scene."), tone="warn"))
    if who is None:
        known.blocks = only_buttons(known.blocks, ())
    return known


known_by = ByIdentity(_known, size=16)


def _asked(tool: Tracker, state: Any, seat: Seat) -> Known:
    known = tool.seats(state, seat) if tool.seats else nothing_unless_revealed(tool, state, seat)
    if not isinstance(known, Known):
        raise AuthorError("A tracker's seats function must return a Known.", source_of(tool.seats))
    return known


def _without_gaps(state: Any, seen: dict[int, Member], gm_notes: GmNotes) -> Any:
    """A number in a name, or a turn that is nobody's, would tell the players that someone is hidden."""
    if members_of(state).keys() <= seen.keys():
        return state
    return _past_hidden_turns(_renumbered(state, seen, gm_notes), seen)


def _renumbered(state: Any, seen: dict[int, Member], gm_notes: GmNotes) -> Any:
    """Of Cultist, Cultist 2 and Cultist 3, those who are seen take the first names, in the order they were revealed."""
    families: dict[tuple[type, str], list[tuple[int, Member]]] = {}
    for member in members_of(state).values():
        stem, number = re.fullmatch(r"(.*?)(?: (\d{1,6}))?", member.name, re.DOTALL).groups()  # type: ignore[union-attr]
        families.setdefault((type(member), stem.casefold()), []).append((int(number or 1), member))
    revealed = {id: place for place, (id, _) in enumerate(gm_notes.exposures)}
    changes: list[tuple[Member, str]] = []
    for family in families.values():
        members = [member for _, member in sorted(family, key=lambda each: each[0])]
        if any(each.id in seen for each in members) and any(each.id not in seen for each in members):
            ranked = sorted(members, key=lambda each: (each.id not in seen, revealed.get(each.id, -1)))
            changes += [(member, named.name) for member, named in zip(ranked, members, strict=True) if member != named]
    # Each passes through a spare name, since another may still hold the one that it is to take.
    spare = [(member.id, f"#{member.id}") for member, _ in changes]
    for id, name in (*spare, *((member.id, name) for member, name in changes)):
        member = members_of(state)[id]
        state = state.with_members(with_name(member, name)).renamed(member.name, name)
    return state


def _past_hidden_turns(state: Any, seen: dict[int, Member]) -> Any:
    """The scene as it will stand at the next turn of someone who is seen, unless a roll waits on one."""
    if not isinstance(state, Scene) or any(id in seen for each in state.pending for id in each.people):
        return state
    later = state
    with suppress(RuleError):
        for _ in range(2 * len(state.everyone)):
            if later.acting is None or later.acting in seen:
                return later if later is state else replace(later, news=())
            later = later.end_turn()
    return state
