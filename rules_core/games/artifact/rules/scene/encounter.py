"""A scene, and the decisions that wait in it. These names are in readers' saves, so a change needs a migration."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, ClassVar, Self

from rules_core import Field, Member, Pending, RuleError, Scene, counted

from ...data import MOST_IN_SCENE, MOST_SUCCESSES, Condition
from ..attacks.damage import Defences, Shot
from ..attacks.unspent import BeamTargets, Damage, Rounds, RoundsLanded
from ..sheets.names import same_name
from ..social import Exchange
from .members import Participant, Ride

# What the players are given in place of someone whom they cannot see.
NOBODY, UNSEEN = 0, "someone out of sight"


@dataclass(frozen=True)
class Offer(Pending):
    """A condition that has been presented, and awaits the defender's answer.

    The initiator can still change to any condition that it is `open_to`. It may have `counted` for a relationship.
    If it would form a sixth, the initiator may have said which they are `dropping`. While it is `unresisted`, the
    defender has yet to roll.
    """

    defender: int
    condition: Annotated[Condition, Field("Condition presented")]
    successes: Annotated[int, Field("Successes left over", min=1, max=MOST_SUCCESSES)]
    open_to: tuple[Condition, ...] = ()
    counted: bool = False
    task: str = ""
    dropping: str = ""
    unresisted: bool = False

    @property
    def name(self) -> str:
        return "Exchange in progress"

    def answered(self, taken: Condition) -> Exchange:
        return Exchange(self.successes, 0, rejected=taken is not self.condition)

    @property
    def people(self) -> tuple[int, ...]:
        return self.who, self.defender

    def loss(self, scene: "Encounter") -> str:
        return f"{scene.who(self.who).name}'s {self.condition} goes unanswered."


@dataclass(frozen=True)
class Target:
    """An actor, or with an `arc`, that side of their vehicle."""

    who: int
    arc: str = ""

    @property
    def id(self) -> str:
        return f"{self.who}:{self.arc}" if self.arc else str(self.who)


@dataclass(frozen=True)
class Strike(Pending):
    """An attack that has been rolled, and still has successes to spend. Between targets, `target` is None.

    It cannot spread to those who are `spared`, because it was rolled without the Impairment of Attachment to them.
    """

    masked: ClassVar[bool] = False

    target: Target | None
    successes: Annotated[int, Field("Successes to spend", min=0, max=MOST_SUCCESSES)]
    damage: Damage
    rounds: Rounds = 1
    beam: bool = False
    beam_targets: BeamTargets = 1
    rounds_landed: RoundsLanded = 0
    struck: tuple[Target, ...] = ()
    spared: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        self.shot.require_rounds_left()

    @property
    def name(self) -> str:
        return "Attack in progress"

    @property
    def shot(self) -> Shot:
        return Shot(self.damage, self.rounds, self.rounds_landed, self.beam_targets)

    @property
    def people(self) -> tuple[int, ...]:
        return (self.who, self.target.who) if self.target else (self.who,)

    def loss(self, scene: "Encounter") -> str:
        unspent = f", with {counted(self.successes, 'success')} unspent" if self.successes else ""
        return f"{scene.who(self.who).name}'s attack ends{unspent}."


@dataclass(frozen=True)
class LastHit:
    """What this turn's latest hit did to a character or a vehicle, for the players who know its numbers."""

    body: int
    effects: str


@dataclass(frozen=True)
class Departed:
    """Someone in a relationship, who has left the scene. If the players never saw them, the name is still a secret."""

    id: int
    name: str
    unseen: bool


@dataclass(frozen=True)
class Encounter(Scene[Participant]):
    """The draft has no initiative. Anyone may act while they have an action left in the turn."""

    round_name = "Turn"
    takes_turns = False

    actors: Annotated[tuple[Participant, ...], Field("Characters", count=(0, MOST_IN_SCENE))] = ()
    offer: Offer | None = None
    strike: Strike | None = None
    last_hit: LastHit | None = None
    departed: tuple[Departed, ...] = ()
    _: KW_ONLY
    round: Annotated[int, Field("Turn", min=1, max=99_999)] = 1

    def renamed(self, old: str, new: str) -> Self:
        scene, hit = self, self.last_hit
        if hit and any(each.id == hit.body and each.name == new for each in self.bodies):
            scene = replace(self, last_hit=LastHit(hit.body, new + hit.effects.removeprefix(old)))
        if any(each.name == old for each in self.actors) or all(each.name != new for each in self.actors):
            return scene  # It was a vehicle.
        return scene.with_members(*(each.calling(old, new) for each in self.actors))

    def leave(self, who: Member) -> Self:
        scene, leaver = super().leave(who), self.find(who.id)
        bonds = (bond for each in scene.actors for bond in each.sheet.relationships)
        if not (leaver and any(same_name(bond.person, leaver.name) for bond in bonds)):
            return scene
        others = (each for each in self.departed if not same_name(each.name, leaver.name))
        return replace(scene, departed=(*others, Departed(leaver.id, leaver.name, leaver.unseen)))

    @property
    def bodies(self) -> list[Participant | Ride]:
        return [*self.actors, *(each.ride for each in self.actors if each.ride)]

    def next_round(self) -> Self:
        dropped = (f"{each.ride.name}'s shields drop." for each in self.actors if each.ride and each.ride.shields)
        return replace(super().next_round(), last_hit=None).told(*dropped)

    def spend_action(self, who: Participant, actions: int = 1) -> Self:
        # A player's buttons stay on offer while a decision that they cannot see waits.
        if self.pending:
            raise RuleError("An exchange or an attack must be settled first.")
        return super().spend_action(who, actions)

    def open_to_hostility(self, actor: Participant) -> list[Participant]:
        """Anyone else. Aggression allows only its source, while they are in the scene."""
        others = self.others(actor)
        return actor.sources_among(others, Condition.AGGRESSION) or others

    def require_open_to_hostility(self, actor: Participant, victim: Participant, field: str) -> None:
        if victim.id not in (each.id for each in self.open_to_hostility(actor)):
            raise RuleError(f"Under Aggression, {actor.name} can be hostile only to whoever caused it.", field=field)

    def called(self, id: int) -> str:
        return UNSEEN if id == NOBODY else self.who(id).name

    def ride_at(self, target: Target) -> Ride | None:
        return self.who(target.who).ride if target.arc else None

    def body_at(self, target: Target) -> Participant | Ride:
        return self.ride_at(target) or self.who(target.who)

    def name_of(self, target: Target) -> str:
        ride = self.ride_at(target)
        return f"{ride.name} ({target.arc})" if ride else self.who(target.who).name

    def defences_of(self, target: Target) -> Defences:
        ride = self.ride_at(target)
        return ride.defences(target.arc) if ride else self.who(target.who).defences
