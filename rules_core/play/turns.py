"""Rounds and turns. A game says who comes first, and the scene keeps everyone's place through any coming and going."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated, ClassVar, Generic, Self, TypeVar, cast

from ..api.errors import RuleError
from ..api.forms.fields import Field
from ..api.language import Later, tr
from .nested_records import held, rebuilt
from .pending import Pending
from .roster import Member, Roster
from .timers import Timer


@dataclass(frozen=True, kw_only=True)
class Actor(Member):
    """A member who takes turns. A game overrides `actions` and `out`, and the methods that time's passing calls."""

    acted: Annotated[int, Field(Later("Actions used"), min=0, max=99)] = 0
    timers: tuple[Timer, ...] = ()

    @property
    def actions(self) -> int:
        return 1

    @property
    def out(self) -> bool:
        """Whether they have dropped out. They keep their place, but are passed over."""
        return False

    @property
    def actions_left(self) -> int:
        return 0 if self.out else max(self.actions - self.acted, 0)

    def has(self, name: str) -> bool:
        """Whether a timer of this name is in force."""
        return any(timer.name == name and timer.in_force for timer in self.timers)

    def with_timer(self, timer: Timer) -> Self:
        return replace(self, timers=(*self.timers, timer))

    def using(self, *timers: Timer) -> Self:
        """The actor after these timers have had their effect. Those that work only once are used up."""
        kept = list(self.timers)
        for timer in timers:
            if timer.once:
                kept.remove(timer)
        return replace(self, timers=tuple(kept))

    def round_begun(self) -> Self:
        return self

    def turn_begun(self) -> Self:
        return self

    def turn_ended(self) -> Self:
        """Any actions that they have left are given up."""
        return replace(self, acted=max(self.acted, self.actions, 1))

    def timer_ended(self, timer: Timer) -> Self:
        return self


A = TypeVar("A", bound=Actor)


@dataclass(frozen=True)
class Scene(Roster, Generic[A]):
    """`acting` is the id of whoever holds the turn. Those `interrupted` take theirs up again, the last of them first.

    In a game that does not `take_turns`, nobody holds the turn, and anyone with an action left may act.
    """

    round_name: ClassVar[str] = Later("Round")
    takes_turns: ClassVar[bool] = True

    _: KW_ONLY
    round: Annotated[int, Field(Later("Round"), min=0, max=99_999)] = 0
    acting: int | None = None
    interrupted: tuple[int, ...] = ()
    delaying: tuple[int, ...] = ()
    turns_passed: int = 0

    @cached_property
    def everyone(self) -> list[A]:
        """Every actor, list by list, in the order that they joined."""
        return [cast(A, member) for member in self._members.values() if isinstance(member, Actor)]

    def find(self, id: int | None) -> A | None:
        member = None if id is None else self._members.get(id)
        return cast(A, member) if isinstance(member, Actor) else None

    def who(self, id: int | None) -> A:
        if actor := self.find(id):
            return actor
        raise RuleError(tr("It is nobody's turn.") if id is None else tr("They are no longer in this scene."))

    @property
    def actor(self) -> A:
        """Whoever holds the turn."""
        return self.who(self.acting)

    def others(self, who: A) -> list[A]:
        """Everyone else who has not dropped out."""
        return [each for each in self.everyone if each.id != who.id and not each.out]

    def order(self) -> list[A]:
        """The game's ordering rule: who takes part in this round, first to last."""
        return self.everyone

    @property
    def up_next(self) -> list[A]:
        """Those who have yet to finish acting in this round, in order. Anyone who has delayed comes last."""
        places = {id: place for place, id in enumerate(self.delaying)}
        return sorted((each for each in self.order() if each.actions_left), key=lambda each: places.get(each.id, -1))

    @property
    def pending(self) -> list[Pending]:
        return list(held(self, Pending))

    def announcement(self) -> str:
        """What the log says when the turn passes to someone."""
        return tr("{name}'s turn.", name=self.actor.name)

    def spend_action(self, who: A, actions: int = 1) -> Self:
        who = self.who(who.id)
        if who.actions_left < actions:
            raise RuleError(
                tr("{name} has no action left this {round}.", name=who.name, round=str(self.round_name).lower())
            )
        return self.update(who, acted=who.acted + actions)

    def join(self, *newcomers: Member) -> Self:
        """Someone who joins during a round acts in it. If their place has passed, they act next."""
        scene = super().join(*newcomers)
        return scene._passed_on() if scene.takes_turns and scene.round and not scene.acting and scene.up_next else scene

    def leave(self, who: Member) -> Self:
        """If it was their turn, play goes on with whoever is next."""
        scene = Roster.leave(self._dropping(lambda pending: who.id in pending.people), who)
        return scene._passed_on() if who.id == self.acting else scene

    def end_turn(self) -> Self:
        scene = self._dropping(lambda pending: pending.who == self.acting)
        return scene.with_members(scene.actor.turn_ended())._passed_on()

    def delay(self) -> Self:
        """The turn's holder puts it off until everyone else has acted, or until they interrupt."""
        others = tuple(id for id in self.delaying if id != self.acting)
        return replace(self, delaying=(*others, self.actor.id))._passed_on()

    def interrupt(self, who: A) -> Self:
        """`who` takes their turn now. Then its holder goes on with theirs, exactly where they left off."""
        waiting = tuple(id for id in (*self.interrupted, self.acting) if id is not None and id != who.id)
        return replace(self, interrupted=waiting)._handed_to(who, resumes=who.id in self.interrupted)

    def give_turn(self, who: A) -> Self:
        """`who` goes next. The holder keeps any action that they have not used, for later in the round."""
        scene = self._dropping(lambda pending: pending.who == self.acting)
        return (scene if scene.up_next else scene._a_round_later())._handed_to(who)

    def round_over(self) -> Self:
        """Called when nobody has an action left. A game that rolls initiative for each round waits here instead."""
        return self.next_round() if any(not each.out for each in self.everyone) else self

    def next_round(self) -> Self:
        """Timers run down, actions come back, and the first in the order takes the turn."""
        scene = self._a_round_later()
        return scene._handed_to(first[0]) if scene.takes_turns and (first := scene.up_next) else scene

    def _a_round_later(self) -> Self:
        scene = self._dropping(lambda _: True).told(f"{self.round_name} {self.round + 1}.")
        scene = replace(scene, round=self.round + 1, acting=None, interrupted=(), delaying=())
        aged = (
            replace(each, acted=0, timers=tuple(timer.a_round_later() for timer in each.timers))
            for each in scene.everyone
        )
        # A timer would wait for ever for the turn of someone who has left or dropped out.
        able = [None, *(each.id for each in scene.everyone if not each.out)]
        scene = scene.with_members(*aged)._ending(lambda timer: timer.over or timer.until not in able)
        return scene.with_members(*(each.round_begun() for each in scene.everyone))

    def _passed_on(self) -> Self:
        paused = [each for each in map(self.find, self.interrupted) if each and not each.out]
        scene = replace(self, acting=None, interrupted=tuple(each.id for each in paused[:-1]))
        if paused:
            return scene._handed_to(paused[-1], resumes=True)
        waiting = scene.up_next
        return scene._handed_to(waiting[0]) if waiting else scene.round_over()

    def _handed_to(self, who: A, *, resumes: bool = False) -> Self:
        scene = replace(self, acting=who.id, turns_passed=self.turns_passed + 1)
        if who.id in self.delaying:
            scene = replace(scene, delaying=tuple(id for id in self.delaying if id != who.id))
        elif not resumes:
            scene = scene._ending(lambda timer: timer.until == who.id)
            scene = scene.with_members(scene.actor.turn_begun())
        return scene.told(scene.announcement())

    def _ending(self, ends: Callable[[Timer], bool]) -> Self:
        scene = self
        for actor in self.everyone:
            if ended := list(filter(ends, actor.timers)):
                actor = replace(actor, timers=tuple(timer for timer in actor.timers if timer not in ended))
                for timer in ended:
                    actor = actor.timer_ended(timer)
                scene = scene.with_members(actor).told(
                    *(tr("Ended for {name}: {other}.", name=actor.name, other=each.name) for each in ended)
                )
        return scene

    def _dropping(self, lapses: Callable[[Pending], bool]) -> Self:
        losses = [pending.loss(self) for pending in self.pending if lapses(pending)]
        return rebuilt(self, Pending, lambda pending: None if lapses(pending) else pending).told(*losses)
