"""Calculators and tables for a turn's actions, and the shields that they buy."""

from typing import Annotated

from rules_core import (
    Button,
    Buttons,
    Field,
    Headline,
    Result,
    Steps,
    Sum,
    Table,
    Term,
    calculator,
    counted,
    from_sheet,
    table,
)

from ..data import MOST_ACTIONS, MOST_ARCS, MOST_LAYERS, MOST_POINTS
from ..rules.actions import WorkingGenerators, actions_in_turn, shield_cost, shield_strength
from ..rules.sheets.character import Character
from ..rules.sheets.vehicle import Vehicle

LAYER_NAMES = ("Down", "Single", "Double")


from_pilot = from_sheet(Character, pilot_actions="actions")
from_vehicle = from_sheet(
    Vehicle, "shield", generators="working_generators", layers=lambda vehicle: (0,) * len(vehicle.arc_names)
)


@calculator("Actions and shields", sheets={"Pilot": from_pilot, "Vehicle": from_vehicle})
def vehicle_actions(
    pilot_actions: Annotated[int, Field("Pilot's actions", min=0, max=MOST_ACTIONS)] = 2,
    generators: WorkingGenerators = 0,
    shield: Annotated[int, Field("Single shield HP", min=0, max=MOST_POINTS)] = 0,
    layers: Annotated[
        tuple[int, ...],
        Field("Shields on each arc", min=0, max=MOST_LAYERS, count=(0, MOST_ARCS), help="0, 1 or 2 for each arc"),
    ] = (0, 0, 0, 0),
    passive: Annotated[bool, Field("Passive", fold="The pilot's conditions")] = False,
    defying: Annotated[bool, Field("Defying Coercion", fold="The pilot's conditions")] = False,
) -> Result:
    """What a pilot has left to act with, once this turn's shields are paid for."""
    actions = actions_in_turn(pilot_actions, passive=passive, defying=defying, generators=generators)
    cost = shield_cost(layers, generators, actions.total)
    terms = Sum(*actions, Term("Shields", -cost, "shields"))
    left = terms.total

    def arc_button(arc: int, raised: int) -> Button:
        can_rise = generators and left and raised < MOST_LAYERS
        changed = (*layers[:arc], raised + 1 if can_rise else 0, *layers[arc + 1 :])
        strength = f", {shield_strength(raised, shield):,} HP" if raised and shield else ""
        return Button(
            f"Arc {arc + 1}",
            inputs={"layers": changed},
            detail=LAYER_NAMES[raised] + strength,
            on=bool(raised),
            disabled=changed == layers,
        )

    return Result(
        Headline(f"{counted(left, 'action')} left", f"Shields take {cost} of {actions.total}"),
        Buttons(*(arc_button(*each) for each in enumerate(layers)), title="Tap to raise or drop") if layers else None,
        Steps(*terms.steps("Actions left")),
        actions_left=left,
        actions=actions.total,
        shield_hp=[shield_strength(raised, shield) for raised in layers],
    )


@table("Shields on one arc")
def shields_table() -> Result:
    rows = [
        (LAYER_NAMES[layers], shield_cost((layers,), 1, MOST_ACTIONS), f"×{shield_strength(layers, 1)}")
        for layers in range(1, MOST_LAYERS + 1)
    ]
    return Result(Table(["Shield", "Actions each turn", "Shield HP"], rows))
