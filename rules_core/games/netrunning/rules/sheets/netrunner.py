"""A netrunner's sheet, and the harm that it carries from run to run as tallies."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Field, Sum, Term

from ...data.net import Link
from ...data.programs import Effect
from ..checks import HIGHEST_STEEP, Scores
from ..decks import Deck, Upgrade
from ..fortresses.layout import File
from ..programs.loadouts import Loadout, price_paid, renamed
from ..programs.program import Program
from . import haul

LASTING = (Effect.KILLED, Effect.MINDLESS, Effect.REWRITTEN, Effect.CPU_DESTROYED, Effect.WIPED)
PD, M_TRAIT = "PD taken", "M Trait"
ATTRIBUTES = {"MRCap": "mrcap", "MRPow": "mrpow", "MRSpd": "mrspd"}
MOST_PD = 99_999


def _strength_lost(name: str) -> str:
    return f"{name}: STR lost"


def harm_tallies(
    damage: int, m_trait: int, scores: Scores, programs: Loadout, effects: Collection[object]
) -> dict[str, int]:
    return {
        PD: damage,
        M_TRAIT: m_trait,
        **{label: getattr(scores, name) for label, name in ATTRIBUTES.items()},
        **{_strength_lost(each.name): each.damage for each in programs},
        **{each.label: int(each in effects) for each in LASTING},
    }


def _within(count: int, most: int) -> int:
    return max(0, min(count, most))


def _damaged(program: Program, damage: int) -> Program:
    return program if damage == program.damage else replace(program, damage=_within(damage, 99))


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
    damage: Annotated[int, Field(PD, min=0, max=MOST_PD, fold=_HARM)] = 0
    lasting: Annotated[tuple[Effect, ...], Field("Lasting effects", choices=LASTING, fold=_HARM)] = ()
    # Two runs may together bring back more than a deck holds, so a sheet has no limit.
    files: tuple[File, ...] = ()

    @property
    def tallies(self) -> dict[str, int]:
        suffered = harm_tallies(self.damage, self.m_trait, self.scores, self.programs, self.lasting)
        return {**suffered, **haul.program_counts(self.programs), **haul.file_counts(self.files)}

    def tally_label(self, name: str) -> str:
        return haul.label(name)

    def with_tallies(self, counts: Mapping[str, int]) -> "Netrunner":
        counts = {**self.tallies, **counts}
        held = haul.programs_from(self.programs, counts)
        return replace(
            self,
            damage=_within(counts[PD], MOST_PD),
            m_trait=_within(counts[M_TRAIT], 300),
            scores=replace(self.scores, **{name: _within(counts[label], 300) for label, name in ATTRIBUTES.items()}),
            programs=tuple(_damaged(it, counts.get(_strength_lost(it.name), it.damage)) for it in held),
            lasting=tuple(each for each in LASTING if counts[each.label] > 0),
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
