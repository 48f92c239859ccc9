"""A scene, and the decisions that wait in it. These names are in readers' saves, so a change needs a migration."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, NamedTuple, Self

from rules_core import Field, Member, Pending, RuleError, Scene, counted

from ...data import MOST_IN_SCENE, MOST_SUCCESSES, Condition
from ..actions import shield_cost
from ..attacks.damage import Defences, Shot
from ..attacks.unspent import BeamTargets, Damage, Rounds, RoundsLanded
from ..sheets.character import Character
from ..sheets.names import same_name, with_entry
from ..sheets.vehicle import Vehicle
from ..social import Exchange
from .members import Participant, Ride, mask

# What the players are given in place of someone whom they cannot see.
NOBODY, UNSEEN = 0, "someone out of sight"

# The decision as it was shown, and then the members whom it concerns. The first makes a button lapse once the decision
# has moved on, and the others keep the deed from players who cannot see them. A player's copy of the decision has its
# secrets taken out, so an action reads the scene's own.
Cue = tuple[Pending | Member, ...]


@dataclass(frozen=True)
class Offer(Pending):
    """A condition that has been presented, and awaits the defender's answer.

    The initiator can still change to any condition that it is `open_to`. It may have `counted` for a relationship.
    If it would form a sixth, the initiator may have said which they are `dropping`. While it is `unresisted`, the
    defender has yet to roll.
    """

    name = "Exchange in progress"

    defender: int
    condition: Annotated[Condition, Field("Condition presented")]
    successes: Annotated[int, Field("Successes left over", min=1, max=MOST_SUCCESSES)]
    open_to: tuple[Condition, ...] = ()
    counted: bool = False
    task: str = ""
    dropping: str = ""
    unresisted: bool = False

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


class Harm(NamedTuple):
    """What one hit takes from a target's defences, and adds to their wounds."""

    shield: int
    armor: int
    damage: int
    physical_stress: int
    mental_stress: int
    criticals: int


@dataclass(frozen=True)
class Strike(Pending):
    """An attack that has been rolled, and still has successes to spend. Between targets, `target` is None.

    It cannot spread to those who are `spared`, because it was rolled without the Impairment of Attachment to them.
    The `dodgers` have had their one roll to dodge it. One that has `landed` keeps nobody waiting, but its harm can
    be taken back, for other picks or a dodge, until someone next uses an action.
    """

    name = "Attack in progress"

    target: Target | None
    successes: Annotated[int, Field("Successes to spend", min=0, max=MOST_SUCCESSES)]
    damage: Damage
    rounds: Rounds = 1
    beam: bool = False
    beam_targets: BeamTargets = 1
    rounds_landed: RoundsLanded = 0
    struck: tuple[Target, ...] = ()
    spared: tuple[int, ...] = ()
    dodgers: tuple[int, ...] = ()
    landed: Harm | None = None
    masked: bool = mask()

    def __post_init__(self) -> None:
        self.shot.require_rounds_left()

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
        scene, leaver = super().leave(who).moved_on(), self.find(who.id)
        bonds = (bond for each in scene.actors for bond in each.sheet.relationships)
        if not (leaver and any(same_name(bond.person, leaver.name) for bond in bonds)):
            return scene
        others = (each for each in self.departed if not same_name(each.name, leaver.name))
        return replace(scene, departed=(*others, Departed(leaver.id, leaver.name, leaver.unseen)))

    @property
    def bodies(self) -> list[Participant | Ride]:
        return [body for each in self.actors for body in each.bodies]

    @property
    def pending(self) -> list[Pending]:
        return [each for each in super().pending if not (isinstance(each, Strike) and each.landed)]

    def moved_on(self) -> Self:
        """A hit that has landed now stands."""
        return replace(self, strike=None) if self.strike and self.strike.landed else self

    def next_round(self) -> Self:
        dropped = (f"{each.ride.name}'s shields drop." for each in self.actors if each.ride and each.ride.shields)
        return replace(super().next_round(), last_hit=None).told(*dropped)

    def spend_action(self, who: Participant, actions: int = 1) -> Self:
        # A player's buttons stay on offer while a decision that they cannot see waits.
        if self.pending:
            raise RuleError("An exchange or an attack must be settled first.")
        return super().spend_action(who, actions).moved_on()

    def open_to_hostility(self, actor: Participant) -> list[Participant]:
        """Anyone else. Aggression allows only its source, while they are in the scene."""
        others = self.others(actor)
        return actor.sources_among(others, Condition.AGGRESSION) or others

    def may_be_hostile(self, actor: Participant, victim: Participant) -> bool:
        return any(each.id == victim.id for each in self.open_to_hostility(actor))

    def require_open_to_hostility(self, actor: Participant, victim: Participant, field: str) -> None:
        if not self.may_be_hostile(actor, victim):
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


def entering(character: Character, *, player: bool = False, unseen: bool = False) -> Participant:
    """They bring the wounds that are on their sheet."""
    left, wounds = character.defences, character.wounds
    hurt = wounds.damage, wounds.physical_stress, wounds.mental_stress
    return Participant(replace(character, rolled=()), left.shield, left.armor_hp, *hurt, player=player, unseen=unseen)


def boarded(scene: Encounter, pilot: Participant, vehicle: Vehicle) -> Encounter:
    scene, wear = scene.moved_on().update(pilot, ride=None), vehicle.wear
    vehicle = replace(vehicle, rolled=())
    ride = Ride(vehicle, vehicle.working_generators, vehicle.defences.armor_hp, wear.damage, wear.criticals)
    return scene.update(pilot, ride=scene.enrolled(ride))


def shields_raised(scene: Encounter, pilot: Participant, ride: Ride, arcs: tuple[str, ...]) -> Encounter:
    """Add a layer to each of these arcs, for an action each."""
    cost = shield_cost(tuple(map(arcs.count, dict.fromkeys(arcs))), ride.generators, pilot.actions_left)
    shields = ride.shields
    for shield in map(ride.shield, arcs):
        shields = with_entry(shields, replace(shield, layers=shield.layers + arcs.count(shield.arc)))
    return scene.spend_action(pilot, cost).update(ride, shields=shields)


def absent_acquaintances(scene: Encounter) -> list[str]:
    """The people in anyone's relationships who are not in the scene."""
    known = {bond.person.casefold(): bond.person for each in scene.actors for bond in each.sheet.relationships}
    present = [each.name for each in scene.actors]
    present += [nickname for each in scene.actors for name, nickname in each.nicknames if name in present]
    return [name for name in known.values() if not any(same_name(name, each) for each in present)]
