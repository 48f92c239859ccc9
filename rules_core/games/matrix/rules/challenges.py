"""Whom IC can act on during a run, and its challenge."""

from dataclasses import replace

from ..data import UtilityKind
from .dice import SuccessTest
from .effects import challenge_roll, notices
from .execution import Hindrance
from .personas import Persona
from .pieces import Ic
from .scene import Challenge, Run


def quarry(run: Run, ic: Ic) -> list[Persona]:
    """The personas that this IC can challenge or attack: those in reach, and any that has just stepped past it."""
    near = [piece.id for piece in run.within(ic, ic.reach)] + [each.who for each in run.challenges if each.ic == ic.id]
    return [each for each in run.personas if each.id in near and not each.out and not each.hidden_from(ic.id)]


def waiting_challengers(run: Run, persona: Persona) -> list[Ic]:
    return [each for each in run.ic if Challenge(persona.id, each.id) in run.challenges and each.acts]


def past_challenge(run: Run, persona: Persona, ic: int) -> Run:
    return replace(run, challenges=tuple(each for each in run.challenges if each != Challenge(persona.id, ic)))


def ic_hindrance(run: Run, ic: Ic, target: Persona, modifier: int) -> Hindrance:
    return Hindrance(ic.wounds, smoke=run.smoke(ic, target), other=modifier)


def challenge_attempt(run: Run, ic: Ic, target: Persona, modifier: int) -> SuccessTest:
    return challenge_roll(ic.current_rating, target.masking, ic_hindrance(run, ic, target, modifier))


def challenged(run: Run, ic: Ic, target: Persona, successes: int) -> Run:
    """A successful roll against Masking wears Cloak and raises the alert. A passing challenge takes no action."""
    run = run.with_members(ic.having_acted()) if run.acting == ic.id else run
    if notices(successes):
        run = run.with_members(target.wearing((UtilityKind.CLOAK,))).told(ic.effect).alarmed()
    return past_challenge(run, target, ic.id)
