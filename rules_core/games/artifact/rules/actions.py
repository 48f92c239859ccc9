"""Actions in a turn: those that conditions take, those that a vehicle adds, and those that its shields cost."""

from typing import Annotated

from rules_core import Field, RuleError, Sum, Term

from ..data import COERCED_ACTIONS, MOST_ACTIONS, MOST_LAYERS, PASSIVE_ACTIONS
from ..rulings import LostActions

ActionsATurn = Annotated[int, Field("Actions a turn", min=0, max=MOST_ACTIONS)]
WorkingGenerators = Annotated[int, Field("Working generators", min=0, max=MOST_ACTIONS)]


def actions_in_turn(own: int, *, passive: bool = False, defying: bool = False, generators: int = 0) -> Sum:
    """Passive and defied Coercion cost a character actions, down to none. Each working generator adds one."""
    pooled = generators and (passive or defying) and LostActions.ANY.holds()
    at_risk = own + generators if pooled else own
    lost_to_passive = min(at_risk, PASSIVE_ACTIONS) if passive else 0
    lost_to_coercion = min(at_risk - lost_to_passive, COERCED_ACTIONS) if defying else 0
    return Sum(
        Term("Own actions", own, "vehicle-actions"),
        Term("Passive", -lost_to_passive, "passive"),
        Term("Coercion", -lost_to_coercion, "coercion"),
        Term("Working generators", generators, "vehicle-actions"),
    )


def shield_cost(layers: tuple[int, ...], generators: int, actions: int) -> int:
    """Each layer on each arc costs an action, and needs a working generator aboard."""
    cost = sum(layers)
    if cost and not generators:
        raise RuleError("A vehicle with no working generator cannot raise a shield.", field="layers")
    if max(layers, default=0) > MOST_LAYERS:
        raise RuleError("An arc holds a double shield at most.", field="layers")
    if cost > actions:
        raise RuleError(f"Not enough actions for the shields: they cost {cost}, with {actions} to spend.", "layers")
    return cost


def shield_strength(layers: int, layer_hp: int) -> int:
    """A double shield has twice the hit points."""
    return layers * layer_hp
