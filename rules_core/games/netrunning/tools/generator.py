"""The choices that our fortress generator takes."""

from typing import Annotated

from rules_core import Field, counted
from rules_core.dice import Die, Roller

from ..data.opposition import Threat
from ..rules.map.generating import MOST_GENERATED_CPUS

_HIGHEST = 999_999
Cpus = Annotated[int, Field("Size in CPUs", min=1, max=MOST_GENERATED_CPUS)]
Danger = Annotated[Threat, Field("Threat")]
Seed = Annotated[int | None, Field("Seed", min=0, max=_HIGHEST, help="Blank for a new one.")]


def seed_from(typed: int | None, roller: Roller) -> int:
    if typed is not None:
        return typed
    return int("".join(str(face - 1) for face in roller.roll(Die(10), len(str(_HIGHEST)))))


def recipe(cpus: int, threat: Threat, seed: int) -> str:
    """The choices that make the same fortress again."""
    return f"{counted(cpus, 'CPU')}, {threat.label.lower()} threat, seed {seed}"
