"""Initiative, and the passing of turns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...utilities.effects import thinned
from ..state.personas import Persona, Piece
from ..state.scene import Run


class InitiativeRoll(NamedTuple):
    """`base` is Reaction less wounds."""

    piece: Piece
    base: int
    dice: int

    def total(self, rolled: int) -> int:
        """Wounds that leave no Reaction leave no actions either."""
        return self.base + rolled if self.base > 0 else 0


def initiative_of(persona: Persona) -> InitiativeRoll:
    return InitiativeRoll(persona, persona.reflexes.reaction - persona.wounds, persona.reflexes.initiative_dice)


def may_roll(run: Run, persona: Persona) -> bool:
    """A player rolls for the next turn once they have no action left in this one."""
    return not (persona.out or persona.initiative or persona.rolled or run.acting == persona.id)


def with_roll(run: Run, persona: Persona, rolled: int) -> Run:
    """The dice wait for the next turn, but a decker who has come late joins the one that is under way."""
    if persona.late and run.acting:
        return run.update(persona, initiative=initiative_of(persona).total(rolled), late=False)
    return run.update(persona, rolled=rolled, late=False)


def initiative_rolls(run: Run) -> list[InitiativeRoll]:
    """Who rolls what (base game), deckers first."""
    return [initiative_of(it) for it in run.personas if not it.out] + [
        InitiativeRoll(it, run.node_of(it).colour.ic_initiative + it.current_rating - it.wounds, 1)
        for it in run.ic
        if it.acts
    ]


def new_turn(run: Run, counts: Mapping[int, int]) -> Run:
    """Smoke thins, a Sleaze beside its target falls due, and the highest initiative acts."""
    for persona in run.personas:
        beside, sleazes = run.beside(persona), (each.lapsed() for each in persona.sleazes)
        run = run.update(persona, sleazes=tuple(each.aged() if each.target in beside else each for each in sleazes))
    clouds = tuple(replace(cloud, penalty=left) for cloud in run.clouds if (left := thinned(cloud.penalty)))
    return _on_counts(replace(run, clouds=clouds), counts).next_round()


def cut_short(run: Run) -> Run:
    """Everyone gives up the actions that they have left."""
    return _on_counts(replace(run, interrupted=()), {}).end_turn()


def _on_counts(run: Run, counts: Mapping[int, int]) -> Run:
    return run.with_members(*(replace(each, initiative=counts.get(each.id, 0)) for each in run.everyone))
