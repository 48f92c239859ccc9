"""What a netrunner takes away from a run, counted as the tallies on their sheet."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ...data.catalogue import Effect
from ..programs.loadouts import Loadout
from ..scores import Scores

LASTING = (Effect.KILLED, Effect.MINDLESS, Effect.REWRITTEN, Effect.CPU_DESTROYED, Effect.WIPED)
PD, M_TRAIT = "PD taken", "M Trait"
ATTRIBUTES = {"MRCap": "mrcap", "MRPow": "mrpow", "MRSpd": "mrspd"}
MOST_PD = 99_999


def _strength_lost(name: str) -> str:
    return f"{name}: STR lost"


def counts(damage: int, m_trait: int, scores: Scores, programs: Loadout, effects: Collection[object]) -> dict[str, int]:
    return {
        PD: damage,
        M_TRAIT: m_trait,
        **{label: getattr(scores, name) for label, name in ATTRIBUTES.items()},
        **{_strength_lost(each.name): each.damage for each in programs},
        **{each.label: int(each in effects) for each in LASTING},
    }


def within(count: int, most: int) -> int:
    return max(0, min(count, most))


def scores_from(scores: Scores, tallies: Mapping[str, int]) -> Scores:
    return replace(scores, **{name: within(tallies[label], 300) for label, name in ATTRIBUTES.items()})


def programs_from(programs: Loadout, tallies: Mapping[str, int]) -> Loadout:
    return tuple(
        replace(each, damage=within(tallies.get(_strength_lost(each.name), each.damage), 99)) for each in programs
    )
