"""What an encounter remembers. These names are in readers' saves, so they are permanent.

Slicers refer to each other by name, so a name has no Field: `turns.rename` changes it everywhere at once.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Choice, Field, RuleError

from ...data.dice import Damage, Difficulty, Symbol
from ...data.encounters import FULL_SIGNATURE, Action, Goal, Role
from ...data.spends import Spend
from ..actions import Security
from ..pools import Pool, Skill
from ..rolls import Roll
from ..slicers import Computers, DefensiveSlicing, GearBoost, Improved, Intellect, Programs
from ..spending import Budget, budget_of

MOST_SLICERS = 8
MOST_EFFECTS = 40
_SPENDABLE = (Symbol.ADVANTAGE, Symbol.THREAT, Symbol.TRIUMPH, Symbol.DESPAIR)

SystemName = Annotated[str, Field("System", min=1, max=60)]
Rating = Annotated[Difficulty, Field("Security")]


class Scope(Choice):
    """Which checks an effect touches, and whether the first of them uses it up."""

    NEXT_CHECK = "on their next check", True
    NEXT_OPPOSED = "on their next opposed check", True
    TELLTALE = "a downgrade per fragment on their next opposed check", True
    NEXT_COMMAND = "one more command on their next Enact Command", True
    SAVED = "on one check of their choice", True
    HIDING = "on checks to hide their location", False
    ACTION = "on one action", False
    EXPELLED = "on Access System", False
    HUNTED = "on checks to expel or trace them", False
    SIGNATURE = "on checks to identify their signature", False
    BARRED = "barred from one action for a round", False
    REMINDER = "for the GM to play out", False

    def __init__(self, label: str, once: bool) -> None:
        self.once = once

    @property
    def outlasts_encounter(self) -> bool:
        """Dice for one check wait until they are used. A script is good for this encounter only."""
        return self.once and self is not Scope.NEXT_COMMAND


class Access(Choice):
    OUT = "No access"
    IN = "Has access"
    BACKDOOR = "In by a backdoor"


@dataclass(frozen=True)
class Effect:
    """Something that stays with a slicer after the roll that bought it."""

    name: str
    scope: Scope
    boost: Annotated[int, Field("Boost", min=0, max=10)] = 0
    setback: Annotated[int, Field("Setback", min=0, max=10)] = 0
    difficulty: Annotated[int, Field("Purple dice", min=0, max=10)] = 0
    action: Action | None = None
    round: Annotated[int | None, Field("Only in round", min=1, max=1000)] = None

    @property
    def dice(self) -> Pool:
        return Pool(boost=self.boost, difficulty=self.difficulty, setback=self.setback)


@dataclass(frozen=True)
class Lead:
    """What a slicer knows about the opponent of this name."""

    name: str
    fragments: Annotated[int, Field("Fragments held", min=0, max=FULL_SIGNATURE)] = 0
    traced: tuple[Goal, ...] = ()


@dataclass(frozen=True)
class Participant:
    """A slicer in the encounter. `tried` is every slicing action that they have taken in it, in order."""

    name: str
    role: Role
    intellect: Intellect = 2
    computers: Computers = 0
    gear_boost: GearBoost = 0
    gear: Annotated[Damage, Field("Gear")] = Damage.NONE
    access: Annotated[Access, Field("Access")] = Access.OUT
    authorised: Annotated[bool, Field("Authorised")] = False
    backdoor: Annotated[bool, Field("Has a backdoor")] = False
    acted: Annotated[bool, Field("Has acted this round")] = False
    tried: tuple[Action, ...] = ()
    leads: tuple[Lead, ...] = ()
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        if len(self.effects) > MOST_EFFECTS:
            raise RuleError(f"{self.name} can carry at most {MOST_EFFECTS} effects. Remove one first.")

    @property
    def skill(self) -> Skill:
        return Skill(self.intellect, self.computers)

    @property
    def has_access(self) -> bool:
        return self.access is not Access.OUT

    def lead_on(self, name: str) -> Lead:
        return next((lead for lead in self.leads if lead.name == name), Lead(name))

    def with_lead(self, lead: Lead) -> Participant:
        leads = {each.name: each for each in (*self.leads, lead)}
        return replace(self, leads=tuple(leads.values()))

    def has_effect(self, scope: Scope) -> bool:
        return any(effect.scope is scope for effect in self.effects)

    def with_effect(self, effect: Effect) -> Participant:
        return replace(self, effects=(*self.effects, effect))


@dataclass(frozen=True)
class LastRoll:
    """The symbols from the check just made by the slicer whose turn it is, and what they have bought."""

    passed: bool
    advantage: Annotated[int, Field("Advantage", min=0, max=99)] = 0
    threat: Annotated[int, Field("Threat", min=0, max=99)] = 0
    triumphs: Annotated[int, Field("Triumphs", min=0, max=99)] = 0
    despairs: Annotated[int, Field("Despairs", min=0, max=99)] = 0
    bought: tuple[Spend, ...] = ()

    @classmethod
    def of(cls, budget: Budget, passed: bool, bought: tuple[Spend, ...] = ()) -> LastRoll:
        advantage, threat, triumphs, despairs = (budget[symbol] for symbol in _SPENDABLE)
        return cls(passed, advantage, threat, triumphs, despairs, bought)

    @property
    def budget(self) -> Budget:
        counts = (self.advantage, self.threat, self.triumphs, self.despairs)
        return budget_of(Roll(dict(zip(_SPENDABLE, counts, strict=True))))


@dataclass(frozen=True)
class Encounter:
    name: SystemName = "New system"
    rating: Rating = Difficulty.AVERAGE
    programs: Programs = 0
    defensive_slicing: DefensiveSlicing = 0
    improved: Improved = False
    lockdown: Annotated[bool, Field("Locked down")] = False
    round: Annotated[int, Field("Round", min=1, max=999)] = 1
    slicers: tuple[Participant, ...] = ()
    turn: str = ""
    last_roll: LastRoll | None = None

    def __post_init__(self) -> None:
        names = [each.name for each in self.slicers]
        if len(set(names)) < len(names):
            raise RuleError("Two slicers cannot share a name.", field="name")
        if len(names) > MOST_SLICERS:
            raise RuleError(f"An encounter holds at most {MOST_SLICERS} slicers.")
        if names and self.turn not in names:
            raise RuleError("The turn must belong to a slicer in the encounter.")

    @property
    def security(self) -> Security:
        return Security(self.rating, self.defensive_slicing, self.improved)

    @property
    def actor(self) -> Participant:
        """The slicer whose turn it is."""
        return self.slicer(self.turn)

    def slicer(self, name: str) -> Participant:
        for each in self.slicers:
            if each.name == name:
                return each
        raise RuleError("That slicer is not in this encounter.")

    def opponents(self, slicer: Participant) -> list[Participant]:
        return [each for each in self.slicers if each.role is not slicer.role]

    def with_slicer(self, changed: Participant) -> Encounter:
        return replace(self, slicers=tuple(changed if each.name == changed.name else each for each in self.slicers))
