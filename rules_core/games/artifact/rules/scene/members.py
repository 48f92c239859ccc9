"""The characters and vehicles in a scene. These names are in readers' saves, so a change needs a migration."""

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Self

from rules_core import VISIBLE, Actor, Field, Member, Timer

from ...data import AGGRESSION_IMPAIRS, IMPAIRMENTS, MOST_LAYERS, MOST_POINTS, MOST_TALLIED, Condition
from ..actions import WorkingGenerators, actions_in_turn, shield_strength
from ..attacks.damage import Defences
from ..checks import Attempt, Modifier, impairments_of
from ..sheets.arms import Weapon
from ..sheets.character import Character
from ..sheets.gear import item_named
from ..sheets.names import same_name
from ..sheets.relationships import Relationship, people_renamed
from ..sheets.skills import Approach
from ..sheets.vehicle import Vehicle
from ..sheets.wounds import Criticals, DamageTaken, MentalStress, PhysicalStress, Wear, Wounds, less, shifted

Unseen = Annotated[bool, Field("Out of the players' sight")]
ArmorLeft = Annotated[int, Field("Armor HP left", min=0, max=MOST_POINTS)]


def mask() -> bool:
    """A flag that is set only in the players' copy of a scene, where placeholders stand in for secrets."""
    return field(default=False, kw_only=True, metadata={"saved": False})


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
    """A vehicle in the scene. Damage to gear is kept on its copy of the sheet, and other wear is kept here."""

    sheet: Annotated[Vehicle, VISIBLE]
    generators: WorkingGenerators
    armor_hp: ArmorLeft
    damage: DamageTaken = 0
    criticals: Criticals = 0
    shields: tuple[Shield, ...] = ()
    last_raised: tuple[str, ...] = ()
    masked: bool = mask()

    @property
    def name(self) -> str:
        return self.sheet.name

    def shield(self, arc: str) -> Shield:
        return next((each for each in self.shields if each.arc == arc), Shield(arc))

    def shields_less(self, arc: str, points: int) -> tuple[Shield, ...]:
        return tuple(replace(it, hp_lost=max(0, it.hp_lost + points)) if it.arc == arc else it for it in self.shields)

    def defences(self, arc: str) -> Defences:
        shield = self.shield(arc)
        left = max(0, shield_strength(shield.layers, self.sheet.shield) - shield.hp_lost)
        return Defences(left, self.sheet.armor_rating, self.armor_hp, vehicle=True)

    def updated(self, sheet: Vehicle) -> Self:
        """What is left follows the sheet's maximum. The engine fits the other counts to its tallies."""
        old = self.sheet
        return replace(
            self,
            sheet=replace(sheet, rolled=()),
            generators=shifted(self.generators, old.working_generators, sheet.working_generators),
            armor_hp=shifted(self.armor_hp, old.defences.armor_hp, sheet.defences.armor_hp),
        )

    def session_ended(self) -> Self:
        lost = less(self.sheet.armor_hp, self.armor_hp), less(self.sheet.generators, self.generators)
        return replace(self, sheet=replace(self.sheet, wear=Wear(self.damage, self.criticals, *lost)))

    def with_shields_down(self) -> Self:
        raised = tuple(shield.arc for shield in self.shields for _ in range(shield.layers))
        return replace(self, shields=(), last_raised=raised or self.last_raised)


@dataclass(frozen=True)
class Participant(Actor):
    """A character in the scene, and the vehicle that they pilot. Their copy of the sheet keeps relationships and gear.

    Nothing may be worked out from one who is `masked`. A masked vehicle leaves its pilot's `actions_masked`.
    """

    sheet: Character
    shield: Annotated[int, Field("Shield HP left", min=0, max=MOST_POINTS)]
    armor_hp: ArmorLeft
    damage: DamageTaken = 0
    physical_stress: PhysicalStress = 0
    mental_stress: MentalStress = 0
    obeying: Annotated[bool, Field("Obeying Coercion this turn")] = False
    ride: Ride | None = None
    opponent: int | None = None
    opponent_arc: str | None = None
    player: Annotated[bool, Field("A player's character")] = False
    unseen: Unseen = False
    # Each pair is someone's name in the scene, and the name that this character's sheet has since given them.
    nicknames: tuple[tuple[str, str], ...] = ()
    # Those with whom their player has started an exchange, and whose names that player therefore knows.
    met: tuple[str, ...] = ()
    _: KW_ONLY
    timers: tuple[Influence, ...] = ()
    masked: bool = mask()
    actions_masked: bool = mask()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def bodies(self) -> list[Self | Ride]:
        return [self, self.ride] if self.ride else [self]

    @property
    def conditions(self) -> list[Influence]:
        return [timer for timer in self.timers if not timer.over]

    def is_under(self, condition: Condition, source: str | None = None) -> bool:
        sources = [each.source for each in self.conditions if each.condition is condition]
        return any(source is None or same_name(each, source) for each in sources)

    def sources_among(self, people: list[Self], condition: Condition) -> list[Self]:
        return [each for each in people if self.is_under(condition, each.name)] if self.timers else []

    def calling(self, old: str, new: str) -> Self:
        """This character, once someone in the scene has changed their name."""
        timers = tuple(replace(each, source=new) if same_name(each.source, old) else each for each in self.timers)
        nicknames = tuple((new if same_name(name, old) else name, nickname) for name, nickname in self.nicknames)
        # The engine keeps its own gains in a true renaming. These are for when it renumbers someone for the players.
        gains = tuple(replace(each, name=_calling(each.name, old, new)) for each in self.gains)
        # Whoever takes a name that their player has met is not the person who was met.
        met, sheet = tuple(name for name in self.met if not same_name(name, new)), self.sheet.calling(old, new)
        return replace(self, sheet=sheet, timers=timers, nicknames=nicknames, gains=gains, met=met)

    def relationship(self, person: str, condition: Condition) -> Relationship:
        """With someone in the scene, under whichever name the sheet has for them."""
        names = [person, *(nickname for name, nickname in self.nicknames if same_name(name, person))]
        bonds = [self.sheet.relationship(name, condition) for name in names]
        return next((each for each in bonds if each.times), bonds[-1])

    def updated(self, sheet: Character) -> Self:
        old, renamed = self.sheet, people_renamed(self.sheet.relationships, sheet.relationships)
        nicknames = {name: renamed.get(nickname, nickname) for name, nickname in self.nicknames} | renamed
        return replace(
            self,
            nicknames=tuple(nicknames.items()),
            sheet=replace(sheet, rolled=()),
            shield=shifted(self.shield, old.defences.shield, sheet.defences.shield),
            armor_hp=shifted(self.armor_hp, old.defences.armor_hp, sheet.defences.armor_hp),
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
        sheets = (each.sheet for each in self.bodies)
        return [each for sheet in sheets for each in sheet.weapons if not item_named(sheet.gear, each.name).broken]

    @property
    def defences(self) -> Defences:
        return Defences(self.shield, self.sheet.armor_rating, self.armor_hp)

    def check(self, approach: Approach, modifiers: tuple[Modifier, ...] = (), hostile_to: str = "") -> Attempt:
        """Attachment impairs hostile acts against its source, and Aggression impairs IQ and Intuition."""
        if self.is_under(Condition.ATTACHMENT, hostile_to):
            modifiers += impairments_of(IMPAIRMENTS[Condition.ATTACHMENT], reason=Condition.ATTACHMENT.label)
        if self.is_under(Condition.AGGRESSION) and approach.attribute in AGGRESSION_IMPAIRS:
            modifiers += impairments_of(IMPAIRMENTS[Condition.AGGRESSION], reason=Condition.AGGRESSION.label)
        return approach.check(tuple(sorted(modifiers, key=lambda modifier: -modifier.sign)))


def _calling(tally: str, old: str, new: str) -> str:
    bond = Relationship.tallied(tally)
    return replace(bond, person=new).name if bond and same_name(bond.person, old) else tally
