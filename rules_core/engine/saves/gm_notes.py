"""What a scene keeps beside its state: notes, what is revealed or hidden, and those who have left."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ...api.language import tr
from ...play.nested_records import held
from ...play.roster import Gain, Member, Roster
from ...play.seats import WHOLE_SCENE, Exposure, Seat


@dataclass(frozen=True)
class Jotting:
    """A note `about` a member or the whole scene. It keeps that `name`, in case the member leaves."""

    id: int
    about: int
    name: str
    text: str
    shown: bool


@dataclass(frozen=True)
class Leaver:
    """`sheet` is their copy's snapshot, packed and cut into lengths. They are `offered` once a session has ended."""

    id: int
    name: str
    tool: str
    gains: tuple[Gain, ...] = ()
    sheet: tuple[str, ...] = ()
    offered: bool = False


@dataclass(frozen=True)
class GmNotes:
    notes: tuple[Jotting, ...] = ()
    exposures: tuple[tuple[int, Exposure], ...] = ()
    leavers: tuple[Leaver, ...] = ()

    def seat(self, who: int | None) -> Seat:
        return Seat(who, dict(self.exposures))

    def exposing(self, subject: int, exposure: Exposure) -> Self:
        if exposure is Exposure.REVEALED and (subject, Exposure.PARTY) in self.exposures:
            return self
        ruled = {**dict(self.exposures), subject: exposure}
        return replace(self, exposures=tuple(each for each in ruled.items() if each[1] is not Exposure.BY_THE_RULES))

    def without_secret_notes(self) -> Self:
        return replace(self, notes=tuple(note for note in self.notes if note.shown))


def members_of(state: Any) -> dict[int, Member]:
    return state._members if isinstance(state, Roster) else {}


def subjects_of(state: Any) -> dict[int, str]:
    """All that can take a note or be revealed, by id. Namesakes are told apart by whoever holds them."""
    members = members_of(state).values()
    holders = {inner.id: f" ({outer.name})" for outer in members for inner in held(outer, Member)}
    return {WHOLE_SCENE: tr("The scene"), **{each.id: each.name + holders.get(each.id, "") for each in members}}
