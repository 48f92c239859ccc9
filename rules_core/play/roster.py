"""Who and what is in a scene. Each has an id that outlasts renaming, reordering and the removal of others."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar
from zlib import crc32

from ..api.errors import AuthorError
from ..api.forms.fields import LONGEST_TEXT, Field, record_inputs
from ..api.language import Later
from .nested_records import UNSAVED, held, places, rebuilt

M = TypeVar("M", bound="Member")
_seed: ContextVar[int | None] = ContextVar("ids", default=None)


@contextmanager
def ids_from(seed: int) -> Iterator[None]:
    """In play, ids are drawn at random. Counting up would give a newcomer the id of someone who was undone."""
    token = _seed.set(seed)
    try:
        yield
    finally:
        _seed.reset(token)


def fresh_id(taken: Collection[int]) -> int:
    seed = _seed.get()
    # Ids in a row would tell a player how many hidden members lie between two that they know.
    drawn = count(1) if seed is None else (crc32(f"{seed}{' ' * tries}".encode()) for tries in count())
    return next(number for number in drawn if number not in taken)


def unused_name(name: str, taken: Iterable[str], longest: int = LONGEST_TEXT) -> str:
    """A name that is taken, in any letter case, gains a number. A long one gives up its end to make room."""
    folded = {each.casefold() for each in taken}
    # After Moth and Moth 2 comes Moth 3. With no plain Sector, the 7 of Sector 7 is part of its name.
    stem = stem_of(name) if stem_of(name).casefold() in folded else name
    return next(
        each
        for each in chain([name], (numbered(stem, number, longest) for number in count(2)))
        if each.casefold() not in folded
    )


def stem_of(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def numbered(name: str, number: int, longest: int) -> str:
    suffix = f" {number}"
    return (name[: max(longest - len(suffix), 0)].rstrip() + suffix).strip()


def longest_name(record_type: type) -> int:
    limits = (entry.field.max for entry in record_inputs(record_type) if entry.name == "name")
    return next(limits, None) or LONGEST_TEXT


@dataclass(frozen=True)
class Gain:
    """One change to a tally on a member's sheet, which `was` called something else if this renames it.

    One that may be on the sheet already never takes it past `reaches`.
    """

    id: int
    name: str
    amount: int
    reaches: int | None = None
    was: str = ""


@dataclass(frozen=True, kw_only=True)
class Member:
    """Someone or something in a scene. It has a `name`, and may carry a copy of its `sheet`."""

    id: int = 0
    gains: tuple[Gain, ...] = ()
    # How much of their gains the member still holds, and has not written on their copy of the sheet.
    _noted: tuple[tuple[str, int], ...] = ()

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...

    def updated(self, sheet: Any) -> Self:
        """This member, once edits to their sheet have been brought into the scene."""
        return replace(self, sheet=sheet)  # type: ignore[call-arg]

    def session_ended(self) -> Self:
        """This member, with the wounds and spent resources that outlast a session written on their `sheet`."""
        return self


def with_name(record: Any, name: str, taken: Iterable[str] = ()) -> Any:
    """A member's name is its own, or else its sheet's. One that is worked out is left to the game."""
    if "name" in record.__dataclass_fields__:
        return replace(record, name=unused_name(name, taken, longest_name(type(record))))
    return replace(record, sheet=with_name(record.sheet, name, taken)) if hasattr(record, "sheet") else record


@dataclass(frozen=True)
class Roster:
    """A state that keeps members in any of its lists. `news` is for the log line of the action under way."""

    name: Annotated[str, Field(Later("Name"), min=1, max=60)] = "New scene"
    news: tuple[str, ...] = field(default=(), kw_only=True, compare=False, metadata=UNSAVED)
    _left: tuple[Member, ...] = field(default=(), kw_only=True, compare=False, repr=False, metadata=UNSAVED)

    @cached_property
    def _members(self) -> dict[int, Member]:
        return {member.id: member for member in held(self, Member)}

    def told(self, *sentences: str) -> Self:
        """The scene, with more to say in the log."""
        news = tuple(filter(None, sentences))
        return replace(self, news=(*self.news, *news)) if news else self

    def with_members(self, *changed: Member) -> Self:
        by_id = {member.id: member for member in changed}
        return rebuilt(self, Member, lambda member: by_id.get(member.id, member))

    def update(self, who: Member, /, **changes: Any) -> Self:
        """Change some of a member's fields. The others stay as the scene has them now, however old `who` is."""
        return self.with_members(replace(self._members[who.id], **changes))

    def enrolled(self, member: M) -> M:
        """A newcomer, with an id of their own and a name that no other of their kind has."""
        taken = [each.name for each in self._members.values() if type(each) is type(member)]
        return replace(with_name(member, member.name, taken), id=fresh_id(self._members))  # type: ignore[no-any-return]

    def join(self, *newcomers: Member) -> Self:
        scene = self
        for member in newcomers:
            lists = [name for name, place in places(self, Member).items() if place == (type(member), True)]
            if not lists:
                kind = type(member).__name__
                raise AuthorError(f"{type(self).__name__} needs a member of type tuple[{kind}, ...] to join.")
            longer: dict[str, Any] = {lists[0]: (*getattr(scene, lists[0]), scene.enrolled(member))}
            scene = replace(scene, **longer)
        return scene

    def leave(self, who: Member) -> Self:
        scene, last = rebuilt(self, Member, lambda member: None if member.id == who.id else member), self._members
        return replace(scene, _left=(*self._left, *(each for id, each in last.items() if id not in scene._members)))

    def session_ended(self) -> Self:
        """This scene, less whatever it holds that lasts only for a session. Its members are asked afterwards."""
        return self

    def renamed(self, old: str, new: str) -> Self:
        """Called once a member's name has changed, for a game that also keeps the name elsewhere."""
        return self
