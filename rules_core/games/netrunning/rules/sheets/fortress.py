"""A data fortress's sheet."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, Sum, Term

from ...data.checks import Score
from ..checks import Scores
from ..fortresses.hardware import Hardware, Training, fortress_cost
from ..fortresses.layout import Figures, Plan
from ..programs.loadouts import Loadout, price_paid, renamed

_SKILLS, _EVEN = "Skills", "Blank for an even share."


@dataclass(frozen=True)
class Mind:
    """A system's Reasoning Attributes, and the skills that contests use. Its other M Trait points are Mnemonic.

    A blank Attribute has an even share of the M Trait, so it follows the number of CPUs.
    """

    mrcap: Annotated[int | None, Field("MRCap", min=0, max=300, help=_EVEN)] = None
    mrpow: Annotated[int | None, Field("MRPow", min=0, max=300, help=_EVEN)] = None
    mrspd: Annotated[int | None, Field("MRSpd", min=0, max=300, help=_EVEN)] = None
    combat_bought: Annotated[int, Field("Combat, Computer: bought", min=0, max=80, fold=_SKILLS)] = 0
    combat_bonus: Annotated[
        int | None, Field("Combat, Computer: bonus", min=0, max=300, help="Blank for MRCap.", fold=_SKILLS)
    ] = None
    knowledge_bought: Annotated[int, Field("System Knowledge: bought", min=0, max=80, fold=_SKILLS)] = 0
    knowledge_bonus: Annotated[int, Field("System Knowledge: bonus", min=0, max=300, fold=_SKILLS)] = 0
    interface_bought: Annotated[int, Field("Interface: bought", min=0, max=80, fold=_SKILLS)] = 0
    interface_bonus: Annotated[int, Field("Interface: bonus", min=0, max=300, fold=_SKILLS)] = 0
    others_bought: Annotated[int, Field("Other skills: bought", min=0, max=2000, fold=_SKILLS)] = 0


@dataclass(frozen=True)
class Fortress:
    """`saved_from` has, by the id of a system in a run, the figures that Save plan has already brought from it."""

    name: Annotated[str, Field("Name", min=1, max=40)] = "New fortress"
    hardware: Annotated[Hardware, Field("Hardware")] = Hardware()
    mind: Annotated[Mind, Field("Mind")] = Mind()
    programs: Loadout = ()
    plan: Plan | None = None
    saved_from: tuple[tuple[int, Figures], ...] = ()
    story: Annotated[str, Field("Story", max=1_000, fold="Story")] = ""

    @property
    def memory(self) -> int:
        return self.hardware.memory

    @property
    def wall(self) -> int:
        return self.hardware.wall

    @property
    def m_trait(self) -> int:
        return self.hardware.m_trait

    def renaming(self, program: str, new: str) -> "Fortress":
        plan = self.plan.renaming(program, new) if self.plan else None
        return replace(self, programs=renamed(self.programs, program, new), plan=plan)

    def _attribute(self, chosen: int | None) -> int:
        return self.hardware.even_attribute if chosen is None else chosen

    @property
    def skills(self) -> dict[Score, Training]:
        mind, trait = self.mind, self.m_trait
        combat_bonus = self._attribute(mind.mrcap) if mind.combat_bonus is None else mind.combat_bonus
        return {
            Score.INTERFACE: Training(trait, mind.interface_bought, mind.interface_bonus),
            Score.SYSTEM_KNOWLEDGE: Training(trait, mind.knowledge_bought, mind.knowledge_bonus),
            Score.COMBAT: Training(trait, mind.combat_bought, combat_bonus),
        }

    @property
    def scores(self) -> Scores:
        steeps = {score.id: skill.steep if self.hardware.skills else 0 for score, skill in self.skills.items()}
        mrcap, mrpow, mrspd = map(self._attribute, (self.mind.mrcap, self.mind.mrpow, self.mind.mrspd))
        return Scores(**steeps, mrcap=mrcap, mrpow=mrpow, mrspd=mrspd)

    @property
    def mnemonic(self) -> int:
        return self.m_trait - self.scores.mr_category

    @property
    def skill_points(self) -> int:
        return sum(skill.bought for skill in self.skills.values()) + self.mind.others_bought

    @property
    def cost(self) -> Sum:
        return Sum(*fortress_cost(self.hardware, self.skill_points), Term("Programs", price_paid(self.programs)))
