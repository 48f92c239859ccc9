"""A small map: a climber who moves up to three squares and shoves, and goats that stand in the way."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import (
    Actor,
    Board,
    Button,
    Buttons,
    Cell,
    Field,
    Form,
    Grid,
    Headline,
    Outcome,
    Result,
    Scene,
    Spotlight,
    Square,
    Token,
    action,
    end_turn,
    tracker,
)

FLOOR = [Square(x, y) for x in range(12) for y in range(4)]


@dataclass(frozen=True)
class Walker(Actor):
    name: Annotated[str, Field("Name", min=1)]
    square: Square
    hurt: Annotated[int, Field("Wounds", min=0, max=4)] = 0


@dataclass(frozen=True)
class Ledge(Scene[Walker]):
    walkers: tuple[Walker, ...] = ()


@action("Walk", in_turn=True)
def walk(scene: Ledge, x: int, y: int) -> Outcome[Ledge]:
    return Outcome(scene.update(scene.actor, square=Square(x, y)), f"Walked to {x + 1}, {y + 1}.")


def _near(scene: Ledge) -> list[Walker]:
    return [each for each in scene.others(scene.actor) if each.square.x < 6]


@action("Shove", in_turn=True)
def shove(scene: Ledge, who: Annotated[Walker, Field("Target", choices=_near)]) -> Outcome[Ledge]:
    return Outcome(scene.update(who, hurt=who.hurt + 1), f"Shoved {who.name}.")


def _token(scene: Ledge, who: Walker) -> Token:
    is_acting, is_goat = who.id == scene.acting, who.name != "Ada"
    icon = "material/paw" if is_goat else "material/hiking"
    about = f"{who.hurt} wounds"
    return Token(
        who, who.square, icon=icon, side=is_goat, wounds=(who.hurt, 4), about=about, acting=is_acting, drags=is_acting
    )


_GOATS = (Walker("Billy", Square(4, 1)), Walker("Nanny", Square(4, 1)), Walker("Kid", Square(11, 3)))


@tracker("Ledge", example=Ledge("Goat ledge").join(Walker("Ada", Square(0, 0)), *_GOATS).next_round())
def ledge(scene: Ledge) -> Result:
    if not scene.acting:
        return Result(Headline("Nobody walks"))
    costs = Grid(FLOOR, diagonals=False).steps(scene.actor.square, 3)
    cells = (
        Cell(*at, button=Button(f"To {at.x}, {at.y}", walk, at._asdict()), cost=cost)
        if (cost := costs.get(at))
        else Cell(*at, colour="grey")
        for at in FLOOR
    )
    return Result(
        Headline(scene.actor.name),
        Board(cells, tokens=(_token(scene, each) for each in scene.walkers), axes=True),
        Spotlight(Buttons(Form("Shove", shove), Button("Fly", end_turn, disabled=True), Button("End turn", end_turn))),
    )
