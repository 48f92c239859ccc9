"""What an encounter remembers. These names are in readers' saves, so a change needs a migration."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, ClassVar, Self

from rules_core import VISIBLE, Field, Member, Pending, Scene, counted, listed

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...data.questions import Question
from ...data.spends import Price, Spend, Subject, Tier
from ..dice.rolls import Throw
from ..encounters.actions import Command, Security
from ..slicers import DefensiveSlicing, Improved, Programs
from ..spending import SPENDABLE, Bill, Budget, Menu, budget_of, settle, symbols_in_words, tiers_in_play
from .effects import Effect, Scope, Span
from .people import Access, Droid, Lead, Participant

SystemName = Annotated[str, Field("System", min=1, max=60)]
Rating = Annotated[Difficulty, Field("Security")]
Side = Annotated[Role, Field("Each player is")]
MOST_COMMANDS = 12


@dataclass(frozen=True)
class LastRoll(Pending):
    """The symbols from the check just made by the slicer whose turn it is, and what they have bought.

    It is `settled` if passing has already changed the scene. `tracing` is the id of an opponent whom it has traced,
    while the slicer has yet to choose what they learn. `decoyed` means that it was made against Spread Decoys.
    A roll that only `reads` its droid's memory is not reprogramming it.
    """

    passed: bool
    advantage: Annotated[int, Field("Advantage", min=0, max=99)] = 0
    threat: Annotated[int, Field("Threat", min=0, max=99)] = 0
    triumphs: Annotated[int, Field("Triumphs", min=0, max=99)] = 0
    despairs: Annotated[int, Field("Despairs", min=0, max=99)] = 0
    bought: tuple[Spend, ...] = ()
    successes: Annotated[int, Field("Net Successes", min=0, max=999)] = 0
    settled: bool = True
    droid: int | None = None
    minutes: int | None = None
    tracing: int | None = None
    decoyed: bool = False
    questions: tuple[Question, ...] = ()
    reads: bool = False

    @classmethod
    def of(cls, who: int, roll: Throw) -> LastRoll:
        advantage, threat, triumphs, despairs = (budget_of(roll)[symbol] for symbol in SPENDABLE)
        return cls(who, roll.passed, advantage, threat, triumphs, despairs, successes=max(roll.net_success, 0))

    @property
    def people(self) -> tuple[int, ...]:
        return (self.who,) if self.droid is None else (self.who, self.droid)

    def budget(self, scene: Encounter) -> Budget:
        spare = max(self.successes - 1, 0) if Tier.BASIC in scene.tiers else 0
        return budget_of(Throw({symbol: getattr(self, SPENDABLE[symbol]) for symbol in SPENDABLE}), spare)

    def less(self, price: Price) -> LastRoll:
        name = SPENDABLE.get(price.symbol, "successes")
        return replace(self, **{name: getattr(self, name) - price.amount})

    def menu(self, scene: Encounter) -> Menu:
        droid = scene.droid(self.droid)
        subject = Subject.COMPUTER if not droid else Subject.NAMED_DROID if droid.named else Subject.ANYTHING
        return Menu(scene.tiers, scene.who(self.who).role, self.passed, subject)

    def bill(self, scene: Encounter) -> Bill:
        return settle(self.menu(scene), self.budget(scene), self.bought)

    def loss(self, scene: Encounter) -> str:
        unspent = symbols_in_words(self.bill(scene).left)
        unspent = listed([unspent or None, "a trace" if self.tracing else None])
        return unspent and f"{scene.who(self.who).name} leaves {unspent} unspent."


@dataclass(frozen=True)
class Encounter(Scene[Participant]):
    """`side` is the players' side. The system is `scouted` once they have detected its defences."""

    behind_the_screen: ClassVar[bool] = True

    name: SystemName = "New system"
    rating: Rating = Difficulty.AVERAGE
    programs: Programs = 0
    defensive_slicing: DefensiveSlicing = 0
    improved: Improved = False
    lockdown: Annotated[bool, Field("Locked down"), VISIBLE] = False
    slicers: Annotated[tuple[Participant, ...], Field("Slicers", count=(0, 8))] = ()
    last_roll: LastRoll | None = None
    tier: Annotated[Tier, VISIBLE] = Tier.ENCOUNTER
    with_basic: Annotated[bool, VISIBLE] = False
    with_intermediate: Annotated[bool, VISIBLE] = False
    droids: Annotated[tuple[Droid, ...], Field("Droids", count=(0, 4))] = ()
    commands: Annotated[tuple[Command, ...], Field("Commands", count=(0, MOST_COMMANDS))] = ()
    conditions: Annotated[tuple[Effect, ...], Field("Effects on machines", count=(0, 40))] = ()
    side: Annotated[Side, VISIBLE] = Role.INTRUDER
    scouted: Annotated[bool, Field("The players know its defences")] = False
    _: KW_ONLY
    round: Annotated[int, Field("Round", min=1, max=99_999), VISIBLE] = 1

    @property
    def security(self) -> Security:
        return Security(self.rating, self.defensive_slicing, self.improved)

    @property
    def defences(self) -> str:
        programs = counted(self.programs, "program") if self.programs else "no programs"
        return f"{self.rating} security, {programs} running and {self.security.talents}"

    @property
    def tiers(self) -> tuple[Tier, ...]:
        return tiers_in_play(self.tier, with_basic=self.with_basic, with_intermediate=self.with_intermediate)

    @property
    def in_rounds(self) -> bool:
        """Only the encounter rules ration checks, to one a turn."""
        return self.tier is Tier.ENCOUNTER

    @property
    def defences_known(self) -> bool:
        return self.behind_the_screen or self.scouted

    def knows(self, member: Member) -> bool:
        """Whether a member's numbers here are their true ones."""
        return True

    def is_pc(self, slicer: Participant) -> bool:
        return slicer.role is self.side and not slicer.npc

    def openings(self) -> list[Effect]:
        """What the defenders have let slip, which helps every intruder's slice of the system."""
        return [it for each in self.slicers if each.role is Role.DEFENDER for it in each.effects(Scope.EXPOSED)]

    def noticing(self, *slicers: Participant) -> Self:
        return self.with_members(*(replace(self.who(each.id), noticed=True) for each in slicers))

    def slots(self) -> list[Participant]:
        """By Successes, then Advantage, then intruders first. Those who have not rolled follow, as they joined."""

        def rank(each: Participant) -> tuple[int, ...]:
            roll = each.initiative
            return (0, -roll.successes, -roll.advantage, each.role is Role.DEFENDER) if roll else (1,)

        return sorted(self.slicers, key=rank)

    def order(self) -> list[Participant]:
        """A slot belongs to a side. Whoever acts early has used their side's first slot, and not their own."""
        slots = self.slots()
        if not any(each.initiative for each in slots):
            return slots
        queue = sorted(slots, key=lambda each: not each.acted)
        sides = {role: iter([each for each in queue if each.role is role]) for role in Role}
        return [next(sides[slot.role]) for slot in slots]

    def droid(self, id: int | None) -> Droid | None:
        return next((each for each in self.droids if each.id == id), None)

    def conditions_of(self, droid: int | None, *scopes: Scope) -> list[Effect]:
        """The effects on the droid with this id, or else on the system."""
        return [each for each in self.conditions if each.droid == droid and each.scope in scopes]

    def granting(self, effect: Effect, *bearers: Participant) -> Self:
        effect = replace(effect, once=effect.scope.once)
        return self.with_members(*(self.who(each.id).with_timer(effect) for each in bearers))

    def afflicted(self, effect: Effect) -> Self:
        return replace(self, conditions=(*self.conditions, replace(effect, once=effect.scope.once)))

    def with_roll(self, **changes: Any) -> Self:
        """The scene, with changes to its last roll if it has one."""
        return replace(self, last_roll=replace(self.last_roll, **changes)) if self.last_roll else self

    @property
    def questions(self) -> tuple[Question, ...]:
        """They wait with the last roll, and lapse with it if nobody answers."""
        return self.last_roll.questions if self.last_roll else ()

    def asking(self, *questions: Question | None) -> Self:
        return self.with_roll(questions=tuple(dict.fromkeys(filter(None, (*self.questions, *questions)))))

    def answered(self, question: Question) -> Self:
        return self.with_roll(questions=tuple(each for each in self.questions if each is not question))

    def without(self, ends: Callable[[Effect], bool]) -> Self:
        """The scene, with these effects gone from everyone and everything."""
        slicers = (replace(each, timers=tuple(it for it in each.timers if not ends(it))) for each in self.slicers)
        return replace(self, slicers=tuple(slicers), conditions=tuple(it for it in self.conditions if not ends(it)))

    def encounter_ended(self, *, with_session: bool = False) -> Self:
        """The intruders leave, and what lasted until now expires. Backdoors, fragments, strain and damage remain."""
        spans = (Span.ENCOUNTER, Span.SESSION) if with_session else (Span.ENCOUNTER,)
        loss = self.last_roll.loss(self) if self.last_roll else ""
        scene = self.without(lambda effect: effect.scope.span in spans or effect.rounds is not None)
        for each in scene.slicers:
            access = Access.OUT if each.role is Role.INTRUDER else each.access
            scene = scene.update(each, access=access, tried=(), worked=(), initiative=None)
        # The next encounter stands ready, but the log does not announce a round that may never be played.
        return replace(replace(scene, round=0).next_round(), news=self.news).told(loss)

    def session_ended(self) -> Self:
        """An encounter does not outlast its session."""
        return self.encounter_ended(with_session=True)

    @property
    def gms_defenders(self) -> list[Participant]:
        return [each for each in self.slicers if each.role is Role.DEFENDER and not self.is_pc(each)]

    def allies(self, slicer: Participant) -> list[Participant]:
        """Everyone on this slicer's side, the slicer included."""
        return [each for each in self.slicers if each.role is slicer.role]

    def opponents(self, slicer: Participant) -> list[Participant]:
        return [each for each in self.slicers if each.role is not slicer.role]

    def join(self, *newcomers: Member) -> Self:
        return super().join(*newcomers)._with_leads()

    def leave(self, who: Member) -> Self:
        return super().leave(who).without(lambda effect: effect.droid == who.id)._with_leads()

    def renamed(self, old: str, new: str) -> Self:
        """All that opponents have learned follows a slicer to their new name. A droid may have shared the old one."""
        if any(each.name == old for each in self.slicers):
            return self
        return self._leads(lambda each: (replace(it, name=new) if it.name == old else it for it in each.leads))

    def _with_leads(self) -> Self:
        """One lead per opponent, even an empty one, so that the GM has a number to overrule."""
        return self._leads(lambda each: (each.lead_on(other.name) for other in self.opponents(each)))

    def _leads(self, of: Callable[[Participant], Iterable[Lead]]) -> Self:
        return self.with_members(*(replace(each, leads=tuple(of(each))) for each in self.slicers))
