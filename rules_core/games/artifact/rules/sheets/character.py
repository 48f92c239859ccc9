"""A character's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from rules_core import Field, RuleError

from ...data import HIGHEST_ATTRIBUTE, MOST_RELATIONSHIPS, PRESENTED_WITH, RESISTING_ATTRIBUTES, Attribute, Condition
from ...rulings import DefenderSkill
from ..actions import ActionsATurn
from ..attacks.damage import Defences
from ..attacks.unspent import RolledAttacks
from .arms import UNNAMED_WEAPON, ArmorHP, ArmorRating, ShieldHP, Weapon, tie_by_name
from .gear import Kit, damage_tallies, label_of, with_damage_tallies
from .names import Name, require_distinct, same_name, with_entry
from .relationships import Relationship, in_order_of, merged
from .skills import Approach, Skill
from .wounds import Wounds, less


def _score(attribute: Attribute) -> Field:
    return Field(attribute.label, min=1, max=HIGHEST_ATTRIBUTE, group="Attributes")


@dataclass(frozen=True)
class Character:
    name: Name = "New character"
    constitution: Annotated[int, _score(Attribute.CONSTITUTION)] = 3
    strength: Annotated[int, _score(Attribute.STRENGTH)] = 3
    reflex: Annotated[int, _score(Attribute.REFLEX)] = 3
    agility: Annotated[int, _score(Attribute.AGILITY)] = 3
    dexterity: Annotated[int, _score(Attribute.DEXTERITY)] = 3
    charisma: Annotated[int, _score(Attribute.CHARISMA)] = 3
    intuition: Annotated[int, _score(Attribute.INTUITION)] = 3
    iq: Annotated[int, _score(Attribute.IQ)] = 3
    psyche: Annotated[int, _score(Attribute.PSYCHE)] = 3
    actions: ActionsATurn = 2
    shield: ShieldHP = 0
    armor_rating: ArmorRating = 0
    armor_hp: ArmorHP = 0
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    relationships: tuple[Relationship, ...] = ()
    gear: Kit = ()
    wounds: Wounds = Wounds()
    rolled: RolledAttacks = field(default=(), compare=False)

    def __post_init__(self) -> None:
        tie_by_name(self, self.skills)
        require_distinct(self.relationships)
        if len(self.formed_relationships) > MOST_RELATIONSHIPS:
            raise RuleError(f"A character keeps {MOST_RELATIONSHIPS} relationships at most. Drop one first.", "times")

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute.id)
        return score

    def approaches(self, attributes: tuple[Attribute, ...] = tuple(Attribute)) -> list[Approach]:
        """Each skill that goes with one of these attributes, and then the attributes alone."""
        skilled = [
            Approach(attribute, self.score(attribute), skill)
            for skill in self.skills
            for attribute in attributes
            if attribute in (skill.attributes or attributes)
        ]
        return skilled + [Approach(attribute, self.score(attribute)) for attribute in attributes]

    def social_approaches(self, attributes: tuple[Attribute, ...]) -> list[Approach]:
        """The strongest first. Skills not marked for the leading attribute, Cha or Psy, may not fit, so come last."""

        def rank(each: Approach) -> tuple[bool, int]:
            doubtful = each.skill is not None and attributes[0] not in each.skill.attributes
            return doubtful, -sum(column.target or 0 for column in each.check().columns)

        return sorted(self.approaches(attributes), key=rank)

    def presenting(self, condition: Condition) -> list[Approach]:
        """What the initiator of an exchange can roll."""
        return self.social_approaches(PRESENTED_WITH[condition])

    def resistances(self) -> list[Approach]:
        """What the defender in an exchange can roll."""
        ways = self.social_approaches(RESISTING_ATTRIBUTES)
        return [each for each in ways if not each.skill or DefenderSkill.ADDED.holds()]

    def approach(self, approach_id: str) -> Approach:
        return {each.id: each for each in self.approaches()}[approach_id]

    def with_skills(self, approach: Approach, names: tuple[str, ...]) -> Approach:
        return approach._replace(more=tuple(each for each in self.skills if each.name in names))

    def approach_for(self, weapon: Weapon) -> Approach:
        """The weapon's skill if the character has it. The draft names no attribute for attacks, so Dex is preferred."""
        ways = self.approaches() if weapon.skill else []
        skilled = (each for each in ways if each.skill and same_name(each.skill.name, weapon.skill))
        unskilled = Approach(Attribute.DEXTERITY, self.dexterity)
        return min(skilled, key=lambda each: each.attribute is not unskilled.attribute, default=unskilled)

    @property
    def defences(self) -> Defences:
        """What is left of them."""
        shield, armor_hp = less(self.shield, self.wounds.shield_lost), less(self.armor_hp, self.wounds.armor_lost)
        return Defences(shield, self.armor_rating, armor_hp)

    @property
    def formed_relationships(self) -> list[Relationship]:
        return [each for each in self.relationships if each.formed]

    def relationship(self, person: str, condition: Condition) -> Relationship:
        none_yet = Relationship(person, condition, 0)
        return next((each for each in self.relationships if same_name(each.name, none_yet.name)), none_yet)

    @property
    def tallies(self) -> dict[str, int]:
        """The counts that a scene can add to."""
        return {each.name: each.times for each in self.relationships} | damage_tallies(self.gear) | self.wounds.tallies

    tally_label = staticmethod(label_of)

    def with_tallies(self, tallies: Mapping[str, int]) -> "Character":
        counted = (Relationship.tallied(name, times) for name, times in tallies.items())
        kept = merged(each for each in counted if each and (each.times or each in self.relationships))
        gear, wounds = with_damage_tallies(self.gear, tallies), self.wounds.with_tallies(tallies)
        return replace(self, relationships=in_order_of(self.relationships, kept), gear=gear, wounds=wounds)

    def calling(self, old: str, new: str) -> "Character":
        """Relationships follow a person to a new name."""
        bonds = (replace(each, person=new) if same_name(each.person, old) else each for each in self.relationships)
        return replace(self, relationships=merged(bonds))

    def must_make_room(self, person: str, condition: Condition) -> bool:
        """Whether one more accepted exchange would form a sixth relationship."""
        bond = self.relationship(person, condition)
        return bond.plus(1).formed and not bond.formed and len(self.formed_relationships) == MOST_RELATIONSHIPS

    def credited(self, person: str, condition: Condition, dropping: str = "") -> "Character":
        """Count an accepted exchange. A sixth relationship is declined, unless another is dropped for it."""
        if self.must_make_room(person, condition) and not dropping:
            return self
        kept = tuple(each for each in self.relationships if each.name != dropping)
        return replace(self, relationships=kept).counted_once_more(self.relationship(person, condition))

    def counted_once_more(self, bond: Relationship) -> "Character":
        return replace(self, relationships=with_entry(self.relationships, bond.plus(1)))


def non_player(base: Character, score: int, main_skill: Skill | None, damage: int) -> Character:
    """Someone with one score for every attribute and one main skill. They attack with it if it goes with Dex."""
    skills = (main_skill,) if main_skill else ()
    aim = main_skill.name if main_skill and Attribute.DEXTERITY in main_skill.attributes else ""
    weapons = (Weapon(UNNAMED_WEAPON, damage, skill=aim),) if damage else ()
    scores: dict[str, Any] = {attribute.id: score for attribute in Attribute}
    return replace(base, skills=skills, weapons=weapons, **scores)
