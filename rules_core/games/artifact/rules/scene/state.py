"""What a scene remembers between rolls. Members' names appear in saves, so they are permanent."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, RuleError

from ...data import (
    AGGRESSION_IMPAIRMENT,
    AGGRESSION_IMPAIRS,
    ATTACHMENT_IMPAIRMENT,
    MOST_ACTIONS,
    MOST_BEAM_TARGETS,
    MOST_IN_SCENE,
    MOST_LAYERS,
    MOST_POINTS,
    MOST_ROUNDS,
    MOST_SUCCESSES,
    MOST_TALLIED,
    Condition,
)
from ..actions import Actions, actions_in_turn, shield_strength
from ..attacks import Defences, Shot
from ..checks import Check, Modifier, impairments_of
from ..sheets import Approach, Character, Name, Vehicle, Weapon, require_distinct, same_name
from ..social import Exchange

DamageTaken = Annotated[int, Field("Damage taken", min=0, max=MOST_TALLIED)]
ArmorLeft = Annotated[int, Field("Armor HP left", min=0, max=MOST_POINTS)]


@dataclass(frozen=True)
class Timer:
    """A social condition, who caused it, and how long it has to run. This turn counts, unless it is `held_over`."""

    condition: Condition
    source: str
    turns: Annotated[int, Field("Turns left", min=0, max=99)]
    held_over: Annotated[bool, Field("The count starts next turn")] = False

    @property
    def turns_after_this(self) -> int:
        return self.turns if self.held_over else self.turns - 1

    @property
    def name(self) -> str:
        return f"{self.condition} ({self.source})"


@dataclass(frozen=True)
class Shield:
    """The shield raised on one arc this turn."""

    arc: str
    layers: Annotated[int, Field("Layers", min=0, max=MOST_LAYERS)] = 0
    hp_lost: Annotated[int, Field("Shield HP lost", min=0, max=MOST_LAYERS * MOST_POINTS)] = 0

    @property
    def name(self) -> str:
        return f"{self.arc} shield"


@dataclass(frozen=True)
class Ride:
    """A vehicle in the scene. Wear is kept here, so that its sheet stays as written."""

    sheet: Vehicle
    generators: Annotated[int, Field("Working generators", min=0, max=MOST_ACTIONS)]
    armor_hp: ArmorLeft
    damage: DamageTaken = 0
    criticals: Annotated[int, Field("Critical hits", min=0, max=MOST_TALLIED)] = 0
    shields: tuple[Shield, ...] = ()
    last_raised: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    def shield(self, arc: str) -> Shield:
        return next((each for each in self.shields if each.arc == arc), Shield(arc))

    def defences(self, arc: str) -> Defences:
        shield = self.shield(arc)
        left = max(0, shield_strength(shield.layers, self.sheet.shield) - shield.hp_lost)
        return Defences(left, self.sheet.armor_rating, self.armor_hp, vehicle=True)


@dataclass(frozen=True)
class Actor:
    """A character in the scene, and the vehicle that they pilot. Only relationships change their sheet.

    `counts_on_entry` are those relationships as the sheet had them, to tell later which ones the scene changed.
    `known_as` is the name that others' conditions and relationships use, to tell when it has been changed.
    """

    sheet: Character
    shield: Annotated[int, Field("Shield HP left", min=0, max=MOST_POINTS)]
    armor_hp: ArmorLeft
    damage: DamageTaken = 0
    physical_stress: Annotated[int, Field("Physical stress", min=0, max=MOST_TALLIED)] = 0
    mental_stress: Annotated[int, Field("Mental stress", min=0, max=MOST_TALLIED)] = 0
    actions_spent: Annotated[int, Field("Actions spent this turn", min=0, max=2 * MOST_ACTIONS)] = 0
    obeying: Annotated[bool, Field("Obeying Coercion this turn")] = False
    timers: tuple[Timer, ...] = ()
    ride: Ride | None = None
    opponent: str = ""
    opponent_arc: str | None = None
    counts_on_entry: tuple[tuple[str, int], ...] = ()
    known_as: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def conditions(self) -> list[Timer]:
        """The game master ends one early by setting its turns to 0."""
        return [timer for timer in self.timers if timer.turns]

    def has(self, condition: Condition, source: str | None = None) -> bool:
        return any(
            timer.condition is condition and (source is None or same_name(timer.source, source))
            for timer in self.conditions
        )

    def calling(self, old: str, new: str) -> "Actor":
        """This actor, once someone in the scene has changed their name."""

        def now(name: str) -> str:
            return new if same_name(name, old) else name

        timers = tuple(replace(timer, source=now(timer.source)) for timer in self.timers)
        sheet = self.sheet.calling(old, new)
        return replace(self, sheet=sheet, timers=timers, opponent=now(self.opponent), known_as=now(self.known_as))

    @property
    def actions(self) -> Actions:
        return actions_in_turn(
            self.sheet.actions,
            passive=self.has(Condition.PASSIVE),
            defying=self.has(Condition.COERCION) and not self.obeying,
            generators=self.ride.generators if self.ride else 0,
        )

    @property
    def actions_left(self) -> int:
        return self.actions.left_after(self.actions_spent)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.sheet.weapons + (self.ride.sheet.weapons if self.ride else ())

    @property
    def defences(self) -> Defences:
        return Defences(self.shield, self.sheet.armor_rating, self.armor_hp)

    def check(self, approach: Approach, modifiers: tuple[Modifier, ...] = (), hostile_to: str = "") -> Check:
        """Attachment impairs hostile acts against its source, and Aggression impairs IQ and Intuition."""
        if self.has(Condition.ATTACHMENT, hostile_to):
            modifiers += impairments_of(ATTACHMENT_IMPAIRMENT, reason=Condition.ATTACHMENT.label)
        if self.has(Condition.AGGRESSION) and approach.attribute in AGGRESSION_IMPAIRS:
            modifiers += impairments_of(AGGRESSION_IMPAIRMENT, reason=Condition.AGGRESSION.label)
        return approach.check(tuple(sorted(modifiers, key=lambda modifier: -modifier.sign)))


@dataclass(frozen=True)
class Offer:
    """A condition that has been presented, and awaits the defender's answer."""

    initiator: int
    defender: int
    condition: Annotated[Condition, Field("Condition presented")]
    successes: Annotated[int, Field("Successes left over", min=1, max=MOST_SUCCESSES)]

    @property
    def name(self) -> str:
        return "Exchange in progress"

    def answered(self, taken: Condition) -> Exchange:
        return Exchange(self.successes, 0, rejected=taken is not self.condition)


@dataclass(frozen=True)
class Target:
    """An actor, or with an `arc`, that side of their vehicle."""

    who: int
    arc: str = ""

    @property
    def id(self) -> str:
        return f"{self.who}:{self.arc}" if self.arc else str(self.who)


@dataclass(frozen=True)
class Strike:
    """An attack that has been rolled, and still has successes to spend. Between targets, `target` is None."""

    attacker: int
    target: Target | None
    successes: Annotated[int, Field("Successes to spend", min=0, max=MOST_SUCCESSES)]
    damage: Annotated[int, Field("Damage", min=0, max=MOST_POINTS)]
    rounds: Annotated[int, Field("Rounds fired", min=1, max=MOST_ROUNDS)] = 1
    beam: bool = False
    beam_targets: Annotated[int, Field("Beam targets", min=1, max=MOST_BEAM_TARGETS)] = 1
    rounds_landed: Annotated[int, Field("Rounds landed", min=0, max=MOST_ROUNDS)] = 0
    struck: tuple[Target, ...] = ()

    def __post_init__(self) -> None:
        if self.rounds_landed >= self.rounds:
            raise RuleError("No rounds would be left to hit with.", field="rounds_landed")

    @property
    def name(self) -> str:
        return "Attack in progress"

    @property
    def shot(self) -> Shot:
        return Shot(self.damage, self.rounds, self.rounds_landed, self.beam_targets)


@dataclass(frozen=True)
class Scene:
    """Actors are referred to by their place in `actors`, which holds still while an offer or a strike is open."""

    name: Name = "New scene"
    turn: Annotated[int, Field("Turn", min=1, max=9_999)] = 1
    actors: tuple[Actor, ...] = ()
    offer: Offer | None = None
    strike: Strike | None = None

    def __post_init__(self) -> None:
        require_distinct([actor.name for actor in self.actors], field="name")
        for renamed in [actor for actor in self.actors if actor.known_as not in ("", actor.name)]:
            actors = tuple(actor.calling(renamed.known_as, renamed.name) for actor in self.actors)
            object.__setattr__(self, "actors", actors)
        if len(self.actors) > MOST_IN_SCENE:
            raise RuleError(f"A scene holds {MOST_IN_SCENE} characters at most.")
        targets = [Target(self.offer.initiator), Target(self.offer.defender)] if self.offer else []
        if self.strike:
            targets += [Target(self.strike.attacker), *filter(None, [self.strike.target])]
        for target in targets:
            if target.who not in range(len(self.actors)) or (target.arc and not self.actors[target.who].ride):
                raise RuleError("The roll in progress involves someone who is not in the scene.")

    @property
    def waiting(self) -> bool:
        return bool(self.offer or self.strike)

    @property
    def under_way(self) -> bool:
        return self.turn > 1 or any(actor.actions_spent for actor in self.actors)

    def with_actor(self, who: int, actor: Actor) -> "Scene":
        return replace(self, actors=(*self.actors[:who], actor, *self.actors[who + 1 :]))

    def ride_at(self, target: Target) -> Ride | None:
        return self.actors[target.who].ride if target.arc else None

    def name_of(self, target: Target) -> str:
        ride = self.ride_at(target)
        return f"{ride.name} ({target.arc})" if ride else self.actors[target.who].name

    def defences_of(self, target: Target) -> Defences:
        ride = self.ride_at(target)
        return ride.defences(target.arc) if ride else self.actors[target.who].defences
