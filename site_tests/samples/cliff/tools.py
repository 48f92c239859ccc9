from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from rules_core import (
    AS_WRITTEN,
    Bars,
    Board,
    Button,
    Buttons,
    Cell,
    Choice,
    Dice,
    Face,
    Field,
    Form,
    Headline,
    Note,
    Outcome,
    Panel,
    Result,
    RuleError,
    Ruling,
    Step,
    Steps,
    Table,
    Track,
    action,
    calculator,
    percent,
    sheet,
    table,
    tracker,
)
from rules_core.dice import Die, Roller

D6 = Die(6)


class Ground(Choice):
    EARTH = "Packed earth"
    WATER = "Water"


class Kit(Choice):
    HELMET = "Helmet"
    FLOAT = "Float"


class Halving(Ruling):
    """Which way does half a metre round?"""

    DOWN = "Down", "Drop the half."
    UP = "Up", "Count the half.", AS_WRITTEN


def half(metres):
    return (metres + (Halving.current() is Halving.UP)) // 2


@dataclass(frozen=True)
class Rope:
    length: Annotated[int, Field("Length", min=1, max=2000)] = 50


@dataclass(frozen=True)
class Climber:
    name: Annotated[str, Field("Name", min=1, max=40)] = "Climber"
    grip: Annotated[int, Field("Grip", min=1, max=10)] = 2
    rope: Rope = Rope()


@sheet("Climber", example=Climber("Ada", 4), blank=Climber())
def climber(who: Climber):
    return Result(Headline(f"Grip {who.grip}"))


def from_climber(who: Climber):
    return {"metres": who.rope.length}


@calculator("Falling", sheets={"Climber": from_climber})
def fall(
    metres: Annotated[int, Field("Height", min=-10, max=2000)] = 10,
    ground: Annotated[Ground, Field("Ground")] = Ground.EARTH,
    depth: Annotated[int, Field("Depth", min=0, max=9, when=lambda ground: ground is Ground.WATER)] = 0,
    kit: Annotated[
        tuple[Kit, ...],
        Field("Kit", fold="Kit", choices=lambda ground: list(Kit) if ground is Ground.WATER else [Kit.HELMET]),
    ] = (),
):
    """How hard you land."""
    if depth and ground is not Ground.WATER:
        raise RuleError("Only water has a depth.", "depth")
    damage = half(metres) - depth - len(kit)
    return Result(
        Headline(f"{damage} damage"),
        Steps(Step("Half the height", half(metres), rule="falling")),
        Buttons(Button("One more metre", inputs={"metres": metres + 1})),
        damage=damage,
        ground=ground,
    )


@calculator("Hold on")
def hold(
    dice: Annotated[int, Field("Dice", min=1, max=10)] = 2,
    shown: Annotated[tuple[int, ...], Field("Your dice", min=1, max=6, rolled=True)] = (),
    roller: Roller | None = None,
):
    faces = shown or (roller.roll(D6, dice) if roller else ())
    chance = D6.successes(dice, 5).at_least(1)
    headline = Headline(percent(chance)) if not faces else Headline("Held" if max(faces) >= 5 else "Slipped")
    return Result(headline, Dice(Face(6, face) for face in faces), Bars({"Hold": chance}), chance=chance, faces=faces)


@calculator("Training")
def train(who: Annotated[Climber | None, Field("Climber")] = None):
    better = who and Button("Train", sheet=replace(who, grip=who.grip + 1))
    return Result(Headline(f"Grip {who.grip}" if who else "Nobody"), Buttons(better))


@table("Falls")
def falls():
    rows = [(name, metres, half(metres)) for name, metres in (("Wall", 3), ("Mast", 21), ("Crag", 100))]
    return Result(Table(["From", "Metres", "Damage"], rows, catalogue=True))


@dataclass(frozen=True)
class Ascent:
    name: Annotated[str, Field("Name", min=1)] = "North face"
    height: Annotated[int, Field("Height", min=0, max=100)] = 0
    party: tuple[Climber, ...] = ()
    camp: tuple[int, int] = (0, 0)


def climb_odds(scene):
    return [Note(f"{percent(D6.at_least(10 - scene.height))} to reach 10 m")]


@action("Climb", preview=climb_odds)
def climb(scene: Ascent, die: Annotated[int | None, Field("d6", min=1, max=6, rolled=True)] = None, *, roller: Roller):
    metres = die or roller.roll(D6)[0]
    return Outcome(replace(scene, height=scene.height + metres), f"Climbed {metres}.", Dice([Face(6, metres)]))


@action("Slip")
def slip(scene: Ascent):
    return Outcome(replace(scene, height=half(scene.height)), "Slipped.")


@action("Join")
def join(scene: Ascent, who: Annotated[Climber, Field("Climber")] = Climber()):
    return Outcome(replace(scene, party=(*scene.party, who)), f"{who.name} joins.")


@action("Camp")
def camp(scene: Ascent, at: tuple[int, int]):
    return Outcome(replace(scene, camp=at), f"Camped at {at[0]}, {at[1]}.")


def metres_to_height(saved):
    return {"name": saved["name"], "height": saved["metres"]}


@tracker("Ascent", example=Ascent(height=5), blank=Ascent("New climb"), migrations=[metres_to_height])
def ascent(scene: Ascent):
    squares = [(x, y) for y in range(2) for x in range(3)]
    cells = (
        Cell(x, y, "C" * (scene.camp == (x, y)), colour="green", button=Button(f"Camp {x} {y}", camp, {"at": (x, y)}))
        for x, y in squares
    )
    return Result(
        Headline(f"{scene.height} m up"),
        Buttons(Form("Climb", climb), Button("Slip", slip), Form("Join", join)),
        Buttons(*(Button("Keep grip", sheet=who, merge=partial(replace, grip=who.grip)) for who in scene.party)),
        Panel("Party", *(Note(each.name) for each in scene.party), Track([""] * 10, filled=scene.height // 10)),
        Board(cells, title="Ledge"),
    )
