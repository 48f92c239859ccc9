"""Whom IC can act on during a run, and its challenge."""

from dataclasses import replace

from ..data import UtilityKind
from .dice import SuccessTest
from .effects import challenge_roll, notices
from .execution import Hindrance
from .pieces import Ic, Persona
from .scene import Run


def quarry(run: Run, key: int) -> list[Persona]:
    """The personas that this IC can challenge or attack: those in reach, and one that has just stepped past it."""
    ic = run.countermeasure(key)
    near = [piece.key for piece in run.within(ic, ic.reach)] + ([run.acting] if key in run.challengers else [])
    return [each for each in run.personas if each.key in near and not each.out and not each.hidden_from(key)]


def waiting_challengers(run: Run) -> list[Ic]:
    """The IC that the acting persona has stepped past, and that has yet to challenge it."""
    return [each for each in run.ic if each.key in run.challengers and each.acts and quarry(run, each.key)]


def ic_hindrance(run: Run, ic: Ic, target: Persona, modifier: int) -> Hindrance:
    return Hindrance(ic.wounds, smoke=run.smoke(ic, target), other=modifier)


def challenge_attempt(run: Run, key: int, target: int, modifier: int) -> SuccessTest:
    ic, persona = run.countermeasure(key), run.persona(target)
    return challenge_roll(ic.rating, persona.masking, ic_hindrance(run, ic, persona, modifier))


def challenged(run: Run, key: int, target: int, successes: int) -> Run:
    """A successful roll against Masking wears Cloak."""
    if notices(successes):
        run = run.with_pieces(run.persona(target).wearing((UtilityKind.CLOAK,)))
    challengers = tuple(each for each in run.challengers if each != key)
    return replace(run, challengers=challengers, acted=run.acted or run.acting == key)
