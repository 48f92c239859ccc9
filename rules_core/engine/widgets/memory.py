"""What a widget remembers between requests. The page stores it as JSON, and sends it back with the next."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .open_action import OpenAction

Texts = dict[str, str]
_TYPED = "typed "
_NULLABLE = ("rulings", "seed", "thrown")


class _Stored:
    """JSON from the reader's device, which may hold anything. A member of the wrong kind is read as empty."""

    def __init__(self, stored: object) -> None:
        self.members: Mapping[str, Any] = stored if isinstance(stored, dict) else {}

    def text(self, name: str) -> str:
        return each if isinstance(each := self.members.get(name), str) else ""

    def number(self, name: str) -> int | None:
        return each if isinstance(each := self.members.get(name), int) else None

    def texts(self, name: str) -> Texts:
        return {key: each for key, each in _Stored(self.members.get(name)).members.items() if isinstance(each, str)}

    def link(self) -> dict[str, Any]:
        rulings = self.texts("rulings") if isinstance(self.members.get("rulings"), dict) else None
        return {"shared": bool(self.members.get("shared")), "rulings": rulings}

    def action(self) -> OpenAction:
        inputs, shown, held = map(self.texts, ("inputs", "shown", "held"))
        return OpenAction(self.text("open"), inputs, shown, held, self.text("revision"))


def _action_members(action: OpenAction) -> dict[str, Any]:
    members = action._asdict()
    return {"open": members.pop("key"), **members} if action.key else {}


def _without_blanks(members: Mapping[str, Any]) -> dict[str, Any]:
    # A link with no rulings still outranks the reader's, and 0 is a seed like any other.
    return {name: each for name, each in members.items() if (each is not None if name in _NULLABLE else each)}


@dataclass
class Memory:
    """A widget that is `shared` shows a link. That brings its own `rulings`, and leaves the reader's alone."""

    shared: bool = False
    rulings: Texts | None = None


@dataclass
class CalculatorMemory(Memory):
    inputs: Texts = field(default_factory=dict)
    # The seed of the page's roll, and a checksum of what was thrown with it.
    seed: int | None = None
    thrown: int | None = None
    # The snapshots of the sheets that a link brought, by their keys.
    lent: Texts = field(default_factory=dict)
    # By each picker's label: the key of its sheet, and the values that were last copied from that.
    picked: Texts = field(default_factory=dict)
    filled: Texts = field(default_factory=dict)
    # The memory of the calculator that this one has handed its result to, which names its own `tool`.
    handed: CalculatorMemory | None = None
    tool: str = ""

    @classmethod
    def read(cls, data: object) -> CalculatorMemory:
        stored = _Stored(data)
        return cls(
            **stored.link(),
            **{name: stored.texts(name) for name in ("inputs", "lent", "picked", "filled")},  # type: ignore[arg-type]
            seed=stored.number("seed"),
            thrown=stored.number("thrown"),
            handed=cls.read(handed) if (handed := stored.members.get("handed")) else None,
            tool=stored.text("tool"),
        )

    def as_json(self) -> dict[str, Any]:
        return _without_blanks({**vars(self), "handed": self.handed and self.handed.as_json()})


@dataclass
class TrackerMemory(Memory):
    # The key of the open save, or of the one that was open until it was `deleted`.
    save: str = ""
    deleted: str = ""
    # The name of the save that edits typed before Python started will begin.
    draft: str = ""
    # A link's scene, until the first change makes it the reader's own.
    snapshot: str = ""
    # The button that a step of a quick start presses, and what it types there.
    practice: str = ""
    suggested: Texts = field(default_factory=dict)
    action: OpenAction = OpenAction()
    # The id of the record that the overrule panel shows, and what is typed but not yet applied to each record.
    part: str = ""
    typed: dict[str, Texts] = field(default_factory=dict)
    pen: object = None
    # The keys of the members' sheets, so that the page sends those with the next request.
    tied: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, data: object) -> TrackerMemory:
        stored = _Stored(data)
        typed = (name for name in stored.members if name.startswith(_TYPED))
        return cls(
            **stored.link(),
            **{name: stored.text(name) for name in ("save", "deleted", "draft", "snapshot", "practice", "part")},  # type: ignore[arg-type]
            suggested=stored.texts("suggested"),
            action=stored.action(),
            typed={name.removeprefix(_TYPED): stored.texts(name) for name in typed},
            pen=stored.members.get("pen"),
        )

    def as_json(self) -> dict[str, Any]:
        members = {name: each for name, each in vars(self).items() if name not in ("action", "typed")}
        typed = {_TYPED + id: texts for id, texts in self.typed.items()}
        return _without_blanks({**members, **_action_members(self.action), **typed})


@dataclass
class GuestMemory:
    """A press made during a hidden member's turn is `waiting`, with the `number` of its event."""

    action: OpenAction = OpenAction()
    pen: object = None
    waiting: OpenAction = OpenAction()
    number: int = 0

    @classmethod
    def read(cls, data: object) -> GuestMemory:
        stored = _Stored(data)
        waiting = _Stored(stored.members.get("waiting"))
        return cls(stored.action(), stored.members.get("pen"), waiting.action(), waiting.number("number") or 0)

    def as_json(self) -> dict[str, Any]:
        waiting = self.waiting.key and {**_action_members(self.waiting), "number": self.number}
        return _without_blanks({**_action_members(self.action), "pen": self.pen, "waiting": waiting})
