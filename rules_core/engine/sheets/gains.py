"""Notes what happens to a character at the moment that it happens, so that every copy of the scene shares the note.

A game may keep a wound on the member's copy of their sheet, or on the member until `session_ended` moves it there.
Either way, what the member would take away is `session_ended().sheet`, and a gain is any change in that.
"""

import dataclasses
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from operator import attrgetter
from typing import Any
from zlib import crc32

from ...api.errors import RuleError, quoted
from ...api.forms.fields import is_record
from ...api.language import tr
from ...play.roster import Gain, Member, Roster
from ...play.tallies import Tallies, difference, renamed_tallies, tallies_of, with_numbers
from ..caching import ByIdentity
from ..saves.gm_notes import members_of
from ..saves.records import read_record


def _taken_away(member: Member) -> Any:
    with suppress(RuleError):
        sheet = getattr(member.session_ended(), "sheet", None)
        return sheet if is_record(sheet.__class__) else None


# The sheet that a member would take away if the session ended now, if they have one.
taken_away = ByIdentity(_taken_away, size=200)


def _ahead(member: Member) -> Tallies:
    """What the member holds that their copy of the sheet does not."""
    sheet = taken_away(member)
    return difference(tallies_of(sheet), tallies_of(getattr(member, "sheet", None))) if sheet else {}


def _unnoted(member: Member) -> Tallies:
    """What no action gave: a wound that they arrived with or that an old save holds, or a reward for each session."""
    return difference(_ahead(member), dict(member._noted))


def _gaining(member: Member, amounts: Mapping[str, int], seed: int | None, was: Mapping[str, str] = {}) -> Member:
    """With no `seed`, the ids come from the member alone, so that two copies of a scene arrive at the same ones."""
    gains, counts = list(member.gains), tallies_of(getattr(member, "sheet", None))
    for name, amount in amounts.items():
        source = f"{member.id} {name} {amount} {counts.get(name) if seed is None else seed}"
        taken = {each.id for each in gains}
        id = next(id for tries in count() if (id := crc32(f"{source} {tries}".encode())) not in taken)
        gains.append(Gain(id, name, amount, was=was.get(name, "")))
    return replace(member, gains=tuple(gains)) if amounts else member


def _leaving_unnoted(member: Member, unnoted: Mapping[str, int]) -> Member:
    noted = tuple(difference(_ahead(member), unnoted).items())
    return member if noted == member._noted else replace(member, _noted=noted)


def noted(old: Member, new: Member, seed: int | None, *, by_hand: bool = False) -> Member:
    """A changed member, with a gain for each tally that has changed. Only an edit `by_hand` can rename a tally."""
    if (new.gains, new._noted) != (old.gains, old._noted):
        new = replace(new, gains=old.gains, _noted=old._noted)
    if not taken_away(old) or type(taken_away(old)) is not type(taken_away(new)):
        return new
    before, after = tallies_of(taken_away(old)), tallies_of(taken_away(new))
    names = renamed_tallies(before, after) if by_hand else {}
    amounts = difference(after, {names.get(name, name): amount for name, amount in before.items()})
    unnoted = {names.get(name, name): amount for name, amount in _unnoted(old).items()}
    was = {now: name for name, now in names.items()}
    return _gaining(_leaving_unnoted(new, unnoted), {**dict.fromkeys(was, 0), **amounts}, seed, was)


def settled(before: Any, after: Any, seed: int | None, *, by_hand: bool = False) -> Any:
    """What follows from any change to a scene. Gains are noted, and a new name must be free and is passed on."""
    if not isinstance(after, Roster):
        return after
    changed = _changed(before, after)
    after = _with_gains(after, changed, seed, by_hand=by_hand)
    for old, new in changed:
        if old.name != new.name:
            peers = (each for each in after._members.values() if type(each) is type(new) and each.id != new.id)
            if any(each.name.casefold() == new.name.casefold() for each in peers):
                raise RuleError(tr("{name} is already in this scene. Use another name.", name=quoted(new.name)), "name")
            renamed = after.renamed(old.name, new.name)
            after = _with_gains(renamed, _changed(after, renamed), seed, by_hand=True)
    return after


def _with_gains(scene: Roster, changed: list[tuple[Member, Member]], seed: int | None, *, by_hand: bool) -> Roster:
    gained = ((new, noted(old, new, seed, by_hand=by_hand)) for old, new in changed)
    return _with_each(scene, {new.id: each for new, each in gained if each is not new})


def _with_each(scene: Roster, members: Mapping[int, Member]) -> Roster:
    return scene.with_members(*members.values()) if members else scene


def _changed(before: Roster, after: Roster) -> list[tuple[Member, Member]]:
    olds = before._members
    return [(olds[id], new) for id, new in after._members.items() if olds.get(id, new) is not new]


def caught_up(member: Member) -> Member:
    """With a gain for all that they already hold. A reward that each session's end brings must wait for that."""
    if not (unnoted := _unnoted(member)):
        return member
    rewards = {name: amount for name, amount in unnoted.items() if name in _ahead(member.session_ended())}
    return _gaining(_leaving_unnoted(member, rewards), difference(unnoted, rewards), None)


def at_sessions_end(member: Member) -> Member:
    ended, ahead = member.session_ended(), _ahead(member)
    if ended is member:
        return member
    # What the game has not moved to the copy is still held, and still noted.
    still = tuple((name, amount) for name, amount in member._noted if _ahead(ended).get(name) == ahead.get(name))
    return replace(ended, gains=_gaining(member, _unnoted(member), None).gains, _noted=still)


def session_over(scene: Any) -> Any:
    if isinstance(scene, Roster):
        scene = settled(scene, scene.session_ended(), None)
    for id in members_of(scene):
        if (member := members_of(scene).get(id)) and (ended := at_sessions_end(member)) is not member:
            scene = scene.with_members(ended)
    return scene


def brought_up_to(member: Member, sheet: Any) -> Member:
    """A member who is `caught_up`, changed to agree with a sheet that has all of their gains."""
    updated = _fitted(_on_their_copy(member).updated(sheet), tallies_of(sheet))
    return _leaving_unnoted(replace(updated, gains=member.gains), _unnoted(member))


def _on_their_copy(member: Member) -> Member:
    """The member with their wounds moved to their copy of the sheet, and nothing else that a session's end does."""

    def sheets(each: Any) -> tuple[Any, Any]:
        return each.sheet, taken_away(each)

    moved = member.session_ended()
    for field in dataclasses.fields(member):
        if getattr(moved, field.name) != (value := getattr(member, field.name)):
            with suppress(RuleError):
                if sheets(restored := replace(moved, **{field.name: value})) == sheets(moved):
                    moved = restored
    return moved


def _fitted(member: Member, wanted: Mapping[str, int]) -> Member:
    """Finds the number on the member that each tally comes from, by trying each, and sets it to agree."""

    def gaps(each: Member) -> Tallies:
        return difference(wanted, tallies_of(taken_away(each)))

    for name, gap in gaps(member).items():
        mended: Collection[str] = gaps(member).keys() - {name}
        for path, sign in ((path, sign) for path in _number_paths(member) for sign in (1, -1)):
            with suppress(RuleError):
                tried = read_record(type(member), with_numbers(member, {path: attrgetter(path)(member) + sign * gap}))
                if gaps(tried).keys() == mended:
                    member = tried
                    break
    return member


def _number_paths(record: Any) -> Iterator[str]:
    for field in dataclasses.fields(record):
        value = getattr(record, field.name)
        if type(value) is int and field.name != "id":
            yield field.name
        elif is_record(value.__class__) and field.name != "sheet" and not isinstance(value, Member):
            yield from (f"{field.name}.{path}" for path in _number_paths(value))
