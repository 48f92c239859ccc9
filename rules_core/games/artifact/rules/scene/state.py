"""What a scene remembers between rolls. These names are in readers' saves, so a change needs a migration."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, ClassVar, Self

from rules_core import Actor, Field, Member, Pending, RuleError, Scene, Timer, counted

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
from ..actions import actions_in_turn, shield_strength
from ..attacks import Defences, Shot
from ..checks import Attempt, Modifier, impairments_of
from ..entries import same_name
from ..gear import item_named
from ..sheets import Approach, Character, Vehicle, Weapon
from ..social import Exchange
from ..wounds import Wear, Wounds, less, shifted

# What the players are given in place of someone whom they cannot see.
NOBODY, UNSEEN = 0, "someone out of sight"

DamageTaken = Annotated[int, Field("Damage taken", min=0, max=MOST_TALLIED)]
ArmorLeft = Annotated[int, Field("Armor HP left", min=0, max=MOST_POINTS)]


@dataclass(frozen=True)
class Influence(Timer):
    """A social condition and who caused it. It holds at once, even if its count `starts_in` the next turn."""

    condition: Condition
    source: str
    task: str = ""

    @property
    def turns_after_this(self) -> int:
        return MOST_TALLIED if self.rounds is None else self.rounds + self.starts_in - 1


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
class Ride(Member):
    """A vehicle in the scene. Damage to gear changes its sheet at once, and other wear when the session ends."""

    masked: ClassVar[bool] = False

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

    def updated(self, sheet: Vehicle) -> Self:
        old = self.sheet
        return replace(
            self,
            sheet=replace(sheet, rolled=()),
            generators=shifted(self.generators, old.working_generators, sheet.working_generators),
            armor_hp=shifted(self.armor_hp, old.defences.armor_hp, sheet.defences.armor_hp),
            damage=shifted(self.damage, old.wear.damage, sheet.wear.damage),
            criticals=shifted(self.criticals, old.wear.criticals, sheet.wear.criticals),
        )

    def session_ended(self) -> Self:
        lost = less(self.sheet.armor_hp, self.armor_hp), less(self.sheet.generators, self.generators)
        return replace(self, sheet=replace(self.sheet, wear=Wear(self.damage, self.criticals, *lost)))

    def with_shields_down(self) -> Self:
        raised = tuple(shield.arc for shield in self.shields for _ in range(shield.layers))
        return replace(self, shields=(), last_raised=raised or self.last_raised)


@dataclass(frozen=True)
class Participant(Actor):
    """A character in the scene, and the vehicle that they pilot. Relationships and gear change their sheet at once.

    In the players' copy of a scene, whatever is `masked` holds placeholders, from which nothing may be worked out.
    """

    masked: ClassVar[bool] = False
    actions_masked: ClassVar[bool] = False

    sheet: Character
    shield: Annotated[int, Field("Shield HP left", min=0, max=MOST_POINTS)]
    armor_hp: ArmorLeft
    damage: DamageTaken = 0
    physical_stress: Annotated[int, Field("Physical stress", min=0, max=MOST_TALLIED)] = 0
    mental_stress: Annotated[int, Field("Mental stress", min=0, max=MOST_TALLIED)] = 0
    obeying: Annotated[bool, Field("Obeying Coercion this turn")] = False
    ride: Ride | None = None
    opponent: int | None = None
    opponent_arc: str | None = None
    player: Annotated[bool, Field("A player's character")] = False
    unseen: Annotated[bool, Field("Out of the players' sight")] = False
    _: KW_ONLY
    timers: tuple[Influence, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def conditions(self) -> list[Influence]:
        return [timer for timer in self.timers if not timer.over]

    def is_under(self, condition: Condition, source: str | None = None) -> bool:
        sources = [each.source for each in self.conditions if each.condition is condition]
        return any(source is None or same_name(each, source) for each in sources)

    def calling(self, old: str, new: str) -> Self:
        """This character, once someone in the scene has changed their name."""
        timers = tuple(replace(each, source=new) if same_name(each.source, old) else each for each in self.timers)
        return replace(self, sheet=self.sheet.calling(old, new), timers=timers)

    def updated(self, sheet: Character) -> Self:
        old = self.sheet
        return replace(
            self,
            sheet=replace(sheet, rolled=()),
            shield=shifted(self.shield, old.defences.shield, sheet.defences.shield),
            armor_hp=shifted(self.armor_hp, old.defences.armor_hp, sheet.defences.armor_hp),
            damage=shifted(self.damage, old.wounds.damage, sheet.wounds.damage),
            physical_stress=shifted(self.physical_stress, old.wounds.physical_stress, sheet.wounds.physical_stress),
            mental_stress=shifted(self.mental_stress, old.wounds.mental_stress, sheet.wounds.mental_stress),
        )

    def session_ended(self) -> Self:
        lost = less(self.sheet.shield, self.shield), less(self.sheet.armor_hp, self.armor_hp)
        wounds = Wounds(self.damage, self.physical_stress, self.mental_stress, *lost)
        return replace(self, sheet=replace(self.sheet, wounds=wounds))

    def round_begun(self) -> Self:
        return replace(self, obeying=False, ride=self.ride and self.ride.with_shields_down())

    @property
    def actions(self) -> int:
        passive, defying = self.is_under(Condition.PASSIVE), self.is_under(Condition.COERCION) and not self.obeying
        generators = self.ride.generators if self.ride else 0
        return actions_in_turn(self.sheet.actions, passive=passive, defying=defying, generators=generators).total

    @property
    def weapons(self) -> list[Weapon]:
        """Their own and their vehicle's, apart from any that are broken."""
        sheets: list[Character | Vehicle] = [self.sheet, self.ride.sheet] if self.ride else [self.sheet]
        return [each for sheet in sheets for each in sheet.weapons if not item_named(sheet.gear, each.name).broken]

    @property
    def defences(self) -> Defences:
        return Defences(self.shield, self.sheet.armor_rating, self.armor_hp)

    def check(self, approach: Approach, modifiers: tuple[Modifier, ...] = (), hostile_to: str = "") -> Attempt:
        """Attachment impairs hostile acts against its source, and Aggression impairs IQ and Intuition."""
        if self.is_under(Condition.ATTACHMENT, hostile_to):
            modifiers += impairments_of(ATTACHMENT_IMPAIRMENT, reason=Condition.ATTACHMENT.label)
        if self.is_under(Condition.AGGRESSION) and approach.attribute in AGGRESSION_IMPAIRS:
            modifiers += impairments_of(AGGRESSION_IMPAIRMENT, reason=Condition.AGGRESSION.label)
        return approach.check(tuple(sorted(modifiers, key=lambda modifier: -modifier.sign)))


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
    damage: Annotated[int, Field("Damage", min=0, max=MOST_POINTS)]
    rounds: Annotated[int, Field("Rounds fired", min=1, max=MOST_ROUNDS)] = 1
    beam: bool = False
    beam_targets: Annotated[int, Field("Beam targets", min=1, max=MOST_BEAM_TARGETS)] = 1
    rounds_landed: Annotated[int, Field("Rounds landed", min=0, max=MOST_ROUNDS)] = 0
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
class Encounter(Scene[Participant]):
    """The draft has no initiative. Anyone may act while they have an action left in the turn."""

    round_name = "Turn"
    takes_turns = False

    actors: Annotated[tuple[Participant, ...], Field("Characters", count=(0, MOST_IN_SCENE))] = ()
    offer: Offer | None = None
    strike: Strike | None = None
    last_hit: LastHit | None = None
    _: KW_ONLY
    round: Annotated[int, Field("Turn", min=1, max=99_999)] = 1

    def renamed(self, old: str, new: str) -> Self:
        if any(each.name == old for each in self.actors) or all(each.name != new for each in self.actors):
            return self  # It was a vehicle.
        return self.with_members(*(each.calling(old, new) for each in self.actors))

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
        return [each for each in others if actor.is_under(Condition.AGGRESSION, each.name)] or others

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
