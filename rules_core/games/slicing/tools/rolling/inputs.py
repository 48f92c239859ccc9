"""Groups of inputs that several tools share."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, from_sheet

from ...data.dice import Difficulty
from ...data.spends import Tier
from ...rules.dice.pools import Modifier, Pool, Skill
from ...rules.slicers import Slicer
from ...rulings import EarlierTables

EXTRAS = "Other dice and upgrades"


def stacks_by_choice(tier: Tier, earlier: Tier) -> bool:
    """Whether the GM has a say in stacking an earlier set of rules with this one."""
    return list(Tier).index(earlier) < list(Tier).index(tier) and EarlierTables.CHOSEN.holds()


@dataclass(frozen=True)
class Opposition:
    """A difficulty, or else an opponent's skill."""

    opposed: Annotated[bool, Field("Opposed check")] = False
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda opposed: not opposed)] = Difficulty.AVERAGE
    opponent_intellect: Annotated[int, Field("Their Intellect", min=1, max=10, when=lambda opposed: opposed)] = 2
    opponent_computers: Annotated[int, Field("Their Computers", min=0, max=10, when=lambda opposed: opposed)] = 0

    @property
    def against(self) -> Difficulty | Skill:
        return Skill(self.opponent_intellect, self.opponent_computers) if self.opposed else self.difficulty


def _extra(label: str) -> Field:
    return Field(label, min=0, max=10, fold=EXTRAS)


@dataclass(frozen=True)
class Extras:
    """Whatever else the GM, a talent or a Destiny Point does to a pool."""

    boost: Annotated[int, _extra("Add Boost")] = 0
    setback: Annotated[int, _extra("Add Setback")] = 0
    remove_setback: Annotated[int, _extra("Remove Setback")] = 0
    harder: Annotated[int, Field("Purple dice, + or −", min=-10, max=10, fold=EXTRAS)] = 0
    ability_upgrades: Annotated[int, _extra("Upgrade your dice")] = 0
    ability_downgrades: Annotated[int, _extra("Downgrade your dice")] = 0
    difficulty_upgrades: Annotated[int, _extra("Upgrade difficulty")] = 0
    difficulty_downgrades: Annotated[int, _extra("Downgrade difficulty")] = 0
    challenge: Annotated[int, _extra("Add Challenge")] = 0
    force: Annotated[int, _extra("Add Force dice")] = 0

    def modifiers(self) -> list[Modifier]:
        added = Pool(boost=self.boost, challenge=self.challenge, difficulty=max(0, self.harder), setback=self.setback)
        return [
            Modifier("Other dice", "pools", added),
            Modifier("Force dice", "force", Pool(force=self.force)),
            Modifier(
                "Your dice",
                "upgrades",
                ability_upgrades=self.ability_upgrades,
                ability_downgrades=self.ability_downgrades,
            ),
            Modifier(
                "Difficulty",
                "upgrades",
                difficulty_upgrades=self.difficulty_upgrades,
                difficulty_downgrades=self.difficulty_downgrades,
                difficulty_removed=max(0, -self.harder),
            ),
            Modifier("Setback", "upgrades", setback_removed=self.remove_setback),
        ]


as_roller = from_sheet(Slicer, "intellect", "computers", boost="gear_boost")
as_opponent = from_sheet(Slicer, opponent_intellect="intellect", opponent_computers="computers")
as_administrator = from_sheet(Slicer, "defensive_slicing", "improved")
