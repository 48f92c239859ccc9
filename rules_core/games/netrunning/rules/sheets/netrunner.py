"""A netrunner's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, Sum, Term

from ...data.catalogue import Effect
from ...data.net import Link
from ..decks import Deck, Upgrade
from ..fortresses.layout import File
from ..programs.loadouts import Loadout, price_paid, renamed
from ..scores import HIGHEST_STEEP, Scores
from . import harm, haul

_HARM = "Wounds and lasting harm"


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
        suffered = harm.counts(self.damage, self.m_trait, self.scores, self.programs, self.lasting)
        return {**suffered, **haul.program_counts(self.programs), **haul.file_counts(self.files)}

    def tally_label(self, name: str) -> str:
        return haul.label(name)

    def with_tallies(self, counts: Mapping[str, int]) -> "Netrunner":
        counts = {**self.tallies, **counts}
        return replace(
            self,
            damage=harm.within(counts[harm.PD], harm.MOST_PD),
            m_trait=harm.within(counts[harm.M_TRAIT], 300),
            scores=harm.scores_from(self.scores, counts),
            programs=harm.programs_from(haul.programs_from(self.programs, counts), counts),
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
