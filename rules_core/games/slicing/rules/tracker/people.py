"""Who is in an encounter. These names are in readers' saves, so a change needs a migration."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any

from rules_core import VISIBLE, Actor, Choice, Field, Member

from ...data.dice import Damage, Symbol
from ...data.encounters import FULL_SIGNATURE, Action, Goal, Role
from ..dice.pools import Skill
from ..slicers import Computers, Gear, GearBoost, Intellect, IsDroid, Name, Poise, Readiness, Slicer, Strain
from .effects import Effect, Scope

Named = Annotated[bool, Field("A PC or a named NPC")]
_FROM_THE_SHEET = "intellect", "computers", "gear_boost", "is_droid", "poise", "readiness", "strain", "gear"


class Access(Choice):
    OUT = "No access"
    IN = "Has access"
    BACKDOOR = "In by a backdoor"


@dataclass(frozen=True)
class Lead:
    """What a slicer knows about the opponent of this name."""

    name: str
    fragments: Annotated[int, Field("Fragments held", min=0, max=FULL_SIGNATURE)] = 0
    traced: tuple[Goal, ...] = ()


@dataclass(frozen=True)
class Initiative:
    successes: Annotated[int, Field("Successes", min=0, max=99)] = 0
    advantage: Annotated[int, Field("Advantage", min=0, max=99)] = 0

    def __str__(self) -> str:
        return f"{Symbol.SUCCESS.times(self.successes)}, {Symbol.ADVANTAGE.times(self.advantage)}"


@dataclass(frozen=True)
class Participant(Actor):
    """A slicer in the encounter.

    `tried` is every slicing action that they have taken in it, and `worked` names each job or task done in the system.
    """

    name: Name
    role: Annotated[Role, VISIBLE]
    intellect: Intellect = 2
    computers: Computers = 0
    gear_boost: GearBoost = 0
    gear: Gear = Damage.NONE
    access: Annotated[Access, Field("Access")] = Access.OUT
    authorised: Annotated[bool, Field("Authorised")] = False
    backdoor: Annotated[bool, Field("Has a backdoor")] = False
    tried: tuple[Action, ...] = ()
    leads: tuple[Lead, ...] = ()
    strain: Strain = 0
    is_droid: IsDroid = False
    poise: Poise = 2
    readiness: Readiness = 0
    initiative: Initiative | None = None
    npc: Annotated[bool, Field("The GM plays them")] = False
    noticed: Annotated[bool, Field("Noticed by the other side")] = False
    sheet: Slicer | None = None
    worked: tuple[str, ...] = ()
    _: KW_ONLY
    timers: Annotated[tuple[Effect, ...], Field("Effects", count=(0, 40))] = ()

    @classmethod
    def of(cls, slicer: Slicer, role: Role) -> Participant:
        """Defenders are authorised."""
        return cls(slicer.name, role, authorised=role is Role.DEFENDER, **_numbers(slicer))

    @property
    def skill(self) -> Skill:
        return Skill(self.intellect, self.computers)

    @property
    def has_access(self) -> bool:
        return self.access is not Access.OUT

    def lead_on(self, name: str) -> Lead:
        return next((lead for lead in self.leads if lead.name == name), Lead(name))

    def with_lead(self, lead: Lead) -> Participant:
        return replace(self, leads=tuple({each.name: each for each in (*self.leads, lead)}.values()))

    def is_barred_from(self, action: Action) -> bool:
        return any(each.action is action for each in self.effects(Scope.BARRED))

    def effects(self, *scopes: Scope) -> list[Effect]:
        return [effect for effect in self.timers if effect.in_force and effect.scope in scopes]

    def session_ended(self) -> Participant:
        """Strain and damage go on the sheet. Someone who was typed in gets one if they have been hurt."""
        if self.sheet:
            return replace(self, sheet=replace(self.sheet, strain=self.strain, gear=self.gear))
        sheet = Slicer(self.name, **_numbers(self))
        return replace(self, sheet=sheet) if any(sheet.tallies.values()) and not self.npc else self

    def updated(self, sheet: Slicer) -> Participant:
        return replace(self, sheet=sheet, **_numbers(sheet))


def _numbers(slicer: Slicer | Participant) -> dict[str, Any]:
    return {name: getattr(slicer, name) for name in _FROM_THE_SHEET}


@dataclass(frozen=True)
class Droid(Member):
    """A droid that slicers can work on. `lost` has a skill for each rank that it has lost."""

    name: Name
    named: Annotated[Named, VISIBLE] = False
    strain: Strain = 0
    lost: tuple[str, ...] = ()
