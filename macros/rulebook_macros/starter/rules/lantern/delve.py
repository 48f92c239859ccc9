from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Button, Buttons, Field, Form, Headline, Outcome, Result, Track, action, tracker
from rules_core.dice import Roller

from .nerve import D6

FULL_FLASK = 6


@dataclass(frozen=True)
class Delve:
    name: Annotated[str, Field("Name", min=1)] = "The old tin mine"
    depth: Annotated[int, Field("Depth in metres", min=0, max=1000)] = 0
    oil: Annotated[int, Field("Oil", min=0, max=FULL_FLASK)] = FULL_FLASK


@action("Descend")
def descend(
    scene: Delve,
    die: Annotated[int | None, Field("Your d6", min=1, max=6, rolled=True)] = None,
    *,
    roller: Roller,
) -> Outcome[Delve]:
    metres = die or roller.roll(D6)[0]
    return Outcome(replace(scene, depth=scene.depth + metres, oil=scene.oil - 1), f"Down {metres} m.")


@action("Refill")
def refill(scene: Delve) -> Outcome[Delve]:
    return Outcome(replace(scene, oil=FULL_FLASK), "The lantern is refilled.")


@tracker("Delve", example=Delve())
def delve(scene: Delve) -> Result:
    return Result(
        Headline(f"{scene.depth} m down"),
        Track([""] * FULL_FLASK, title="Oil burnt", filled=FULL_FLASK - scene.oil),
        Buttons(Form("Descend", descend, disabled=not scene.oil), Button("Refill", refill)),
    )
