"""The records that readers keep between runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, Sum, Term

from ..data.catalogue import Effect
from ..data.checks import Score
from ..data.hardware import HIGHEST_ATTRIBUTE, HIGHEST_CATEGORY
from ..data.net import Link
from . import harm, haul
from .combat import HIGHEST_STEEP, Scores
from .decks import Deck, Upgrade
from .fortresses import Hardware, Training, fortress_cost, skill_points_problem, wall_problem
from .loadouts import Loadout, memory_used, price_paid, renamed
from .pieces import MOST_FILES, Figures, File, Plan

_SKILLS, _HARM, _EVEN = "Skills", "Wounds and lasting harm", "Blank for an even share."


@dataclass(frozen=True)
class Netrunner:
    name: Annotated[str, Field("Name", min=1, max=40)] = "New netrunner"
    m_trait: Annotated[int, Field("M Trait", min=0, max=300)] = 80
    programming: Annotated[int, Field("Programming", min=0, max=HIGHEST_STEEP)] = 0
    cyberdeck_design: Annotated[int, Field("Cyberdeck Design", min=0, max=HIGHEST_STEEP)] = 0
    link: Annotated[Link, Field("Connected by")] = Link.PLUGS
    deck_cost: Annotated[int, Field("Spent on the deck", min=0, max=9_999_999)] = 0
    scores: Annotated[Scores, Field("Scores for the Net")] = Scores()
    deck: Annotated[Deck, Field("Cyberdeck")] = Deck()
    programs: Loadout = ()
    damage: Annotated[int, Field(harm.PD, min=0, max=harm.MOST_PD, fold=_HARM)] = 0
    lasting: Annotated[tuple[Effect, ...], Field("Lasting effects", choices=harm.LASTING, fold=_HARM)] = ()
    # Two runs may together bring back more than a deck holds, so a sheet has no limit.
    files: tuple[File, ...] = ()

    @property
    def tallies(self) -> dict[str, int]:
        return harm.counts(self.damage, self.m_trait, self.scores, self.programs, self.lasting) | haul.counts(
            self.files
        )

    def with_tallies(self, counts: Mapping[str, int]) -> "Netrunner":
        counts = {**self.tallies, **counts}
        return replace(
            self,
            damage=harm.within(counts[harm.PD], harm.MOST_PD),
            m_trait=harm.within(counts[harm.M_TRAIT], 300),
            scores=harm.scores_from(self.scores, counts),
            programs=harm.programs_from(self.programs, counts),
            lasting=tuple(each for each in harm.LASTING if counts[each.label] > 0),
            files=haul.files_from(counts),
        )

    @property
    def memory(self) -> int:
        return self.deck.memory

    @property
    def wall(self) -> int:
        return self.deck.wall

    @property
    def cost(self) -> Sum:
        return Sum(Term("Deck and upgrades", self.deck_cost), Term("Programs", price_paid(self.programs)))

    def renaming(self, program: str, new: str) -> "Netrunner":
        return replace(self, programs=renamed(self.programs, program, new))

    def upgraded(self, upgrade: Upgrade) -> "Netrunner":
        return replace(self, deck=upgrade.deck, deck_cost=self.deck_cost + upgrade.cost)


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


def files_problem(runner: Netrunner) -> str:
    """Why these files cannot go into a run, if they cannot."""
    if (over := len(runner.files) - MOST_FILES) > 0:
        return f"A deck takes {MOST_FILES} files into a run. Remove {over} from {runner.name}'s sheet."
    return ""


def warnings_for(owner: Netrunner | Fortress) -> Iterator[str]:
    """What on a sheet is against the rules. The game master may allow any of it."""
    scores = owner.scores
    if (over := memory_used(owner.programs) - owner.memory) > 0:
        yield f"The programs need {over} MU more than there is."
    if (over := scores.mr_category - owner.m_trait) > 0:
        yield f"The MR Category is {over} more than the whole M Trait."
    for program in owner.programs:
        if program.restricted and not program.features.against:
            yield f"{program.name} does not say what it works against. Reopen it in the designer, and name its target."
    if isinstance(owner, Netrunner):
        yield from filter(None, [files_problem(owner)])
        return
    if problem := wall_problem(owner.hardware):
        yield problem
    if max(scores.mrcap, scores.mrpow, scores.mrspd) > HIGHEST_ATTRIBUTE:
        yield f"An Attribute is above {HIGHEST_ATTRIBUTE}, the usual ceiling in Mythus."
    elif owner.mnemonic > HIGHEST_CATEGORY:
        yield f"That leaves {owner.mnemonic} for the MM Category, whose usual ceiling in Mythus is {HIGHEST_CATEGORY}."
    if max(scores.mrpow, scores.mrspd) > scores.mrcap:
        yield "MRPow or MRSpd is above MRCap. Check that your Mythus rules allow it."
    yield from (f"{score}: {skill.problem}" for score, skill in owner.skills.items() if skill.problem)
    if problem := skill_points_problem(owner.hardware, owner.skill_points):
        yield problem
