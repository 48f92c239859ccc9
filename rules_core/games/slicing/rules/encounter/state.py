"""What an encounter remembers. These names are in readers' saves, so a change needs a migration."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Self

from rules_core import Actor, Choice, Field, Member, Pending, Scene, Timer

from ...data.dice import Damage, Difficulty, Symbol
from ...data.encounters import FULL_SIGNATURE, Action, Goal, Role
from ...data.spends import Spend, Tier
from ..actions import Security
from ..pools import Pool, Skill
from ..rolls import Throw
from ..slicers import Computers, DefensiveSlicing, GearBoost, Improved, Intellect, Name, Programs
from ..spending import Bill, Budget, Menu, budget_of, settle, symbols_in_words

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
class Effect(Timer):
    """Something that stays with a slicer after the roll that bought it."""

    scope: Scope
    boost: Annotated[int, Field("Boost", min=0, max=10)] = 0
    setback: Annotated[int, Field("Setback", min=0, max=10)] = 0
    difficulty: Annotated[int, Field("Purple dice", min=0, max=10)] = 0
    action: Action | None = None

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
class Participant(Actor):
    """A slicer in the encounter. `tried` is every slicing action that they have taken in it, in order."""

    name: Name
    role: Role
    intellect: Intellect = 2
    computers: Computers = 0
    gear_boost: GearBoost = 0
    gear: Annotated[Damage, Field("Gear")] = Damage.NONE
    access: Annotated[Access, Field("Access")] = Access.OUT
    authorised: Annotated[bool, Field("Authorised")] = False
    backdoor: Annotated[bool, Field("Has a backdoor")] = False
    tried: tuple[Action, ...] = ()
    leads: tuple[Lead, ...] = ()
    _: KW_ONLY
    timers: Annotated[tuple[Effect, ...], Field("Effects", count=(0, 40))] = ()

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

    def effects(self, *scopes: Scope) -> list[Effect]:
        return [effect for effect in self.timers if effect.in_force and effect.scope in scopes]


@dataclass(frozen=True)
class LastRoll(Pending):
    """The symbols from the check just made by the slicer whose turn it is, and what they have bought."""

    passed: bool
    advantage: Annotated[int, Field("Advantage", min=0, max=99)] = 0
    threat: Annotated[int, Field("Threat", min=0, max=99)] = 0
    triumphs: Annotated[int, Field("Triumphs", min=0, max=99)] = 0
    despairs: Annotated[int, Field("Despairs", min=0, max=99)] = 0
    bought: tuple[Spend, ...] = ()

    @classmethod
    def of(cls, who: int, budget: Budget, passed: bool, bought: tuple[Spend, ...] = ()) -> LastRoll:
        advantage, threat, triumphs, despairs = (budget[symbol] for symbol in _SPENDABLE)
        return cls(who, passed, advantage, threat, triumphs, despairs, bought)

    @property
    def budget(self) -> Budget:
        counts = (self.advantage, self.threat, self.triumphs, self.despairs)
        return budget_of(Throw(dict(zip(_SPENDABLE, counts, strict=True))))

    def menu(self, scene: Encounter) -> Menu:
        return Menu(Tier.ENCOUNTER, scene.who(self.who).role, self.passed)

    def bill(self, scene: Encounter) -> Bill:
        return settle(self.menu(scene), self.budget, self.bought)

    def loss(self, scene: Encounter) -> str:
        unspent = symbols_in_words(self.bill(scene).left)
        return unspent and f"{scene.who(self.who).name} leaves {unspent} unspent."


@dataclass(frozen=True)
class Encounter(Scene[Participant]):
    name: SystemName = "New system"
    rating: Rating = Difficulty.AVERAGE
    programs: Programs = 0
    defensive_slicing: DefensiveSlicing = 0
    improved: Improved = False
    lockdown: Annotated[bool, Field("Locked down")] = False
    slicers: Annotated[tuple[Participant, ...], Field("Slicers", count=(0, 8))] = ()
    last_roll: LastRoll | None = None
    _: KW_ONLY
    round: Annotated[int, Field("Round", min=1, max=99_999)] = 1

    @property
    def security(self) -> Security:
        return Security(self.rating, self.defensive_slicing, self.improved)

    def opponents(self, slicer: Participant) -> list[Participant]:
        return [each for each in self.slicers if each.role is not slicer.role]

    def join(self, *newcomers: Member) -> Self:
        return super().join(*newcomers)._with_leads()

    def leave(self, who: Member) -> Self:
        return super().leave(who)._with_leads()

    def renamed(self, old: str, new: str) -> Self:
        """All that opponents have learned follows a slicer to their new name."""
        scene = self
        for each in self.slicers:
            scene = scene.update(
                each, leads=tuple(replace(it, name=new) if it.name == old else it for it in each.leads)
            )
        return scene

    def _with_leads(self) -> Self:
        """One lead per opponent, even an empty one, so that the GM has a number to overrule."""
        scene = self
        for each in self.slicers:
            scene = scene.update(each, leads=tuple(each.lead_on(other.name) for other in self.opponents(each)))
        return scene
