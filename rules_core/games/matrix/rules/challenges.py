"""Whom IC can act on during a run, and its challenge."""

from dataclasses import replace

from rules_core.dice import Roller

from ..data import UtilityKind
from .dice import D6, SuccessTest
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


def all_challenged(run: Run, persona: Persona, roller: Roller) -> Run:
    """The page rolls each challenge that still waits, so that a player cannot escape one by ending their action."""
    while waiting := waiting_challengers(run, persona):
        ic, target = waiting[0], next(each for each in run.personas if each.id == persona.id)
        test = challenge_attempt(run, ic, target, 0)
        successes = test.read(roller.roll(D6, test.dice)).successes
        run = run.told(f"{ic.name} challenges {target.name}: {'Noticed' if notices(successes) else 'Unnoticed'}.")
        run = challenged(run, ic, target, successes)
    return run


def challenged(run: Run, ic: Ic, target: Persona, successes: int) -> Run:
    """A successful roll against Masking wears Cloak and raises the alert. A passing challenge takes no action."""
    run = run.with_members(ic.having_acted()) if run.acting == ic.id else run
    if notices(successes):
        run = run.with_members(target.wearing((UtilityKind.CLOAK,))).told(ic.effect).alarmed()
    return past_challenge(run, target, ic.id)
