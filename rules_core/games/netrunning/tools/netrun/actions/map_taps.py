"""What a tap on the map does. A pen's tool is a stroke, a colon, and the program or device that it is for."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from rules_core import Button, Field, Outcome, Pen, RuleError, Square, action, counted, listed

from ....data.net import Unit
from ....data.programs import Device
from ....rules.fortresses.layout import all_squares
from ....rules.map import drawing, movement
from ....rules.map.movement import memorised
from ....rules.net.files import within_reach
from ....rules.run.scene import Netrun, Side

MOVE, PUT, WALL, GATE, RUB = "move", "put", "wall", "gate", "rub"
# This pen draws nothing. It brings a side's buttons out when it is not that side's turn.
ACT = "act"


class Stroke(NamedTuple):
    kind: str
    side: Side
    what: str = ""

    @property
    def piece(self) -> str:
        return self.what or self.side.name


def stroke_of(scene: Netrun) -> Stroke | None:
    """With no pen in hand, a tap moves the netrunner who is next to act, or else the first who can move."""
    kind, _, what = scene.pen.tool.partition(":")
    if kind not in ("", ACT) and (side := scene.find(scene.pen.subject)):
        return Stroke(kind, side, what)
    return next((Stroke(MOVE, side) for side in (*scene.up_next, *scene.sides) if movement.spaces_left(side)), None)


def own_stroke(scene: Netrun, side: Side) -> Stroke | None:
    """A player's tap moves their netrunner, or the program that they have picked up."""
    kind, _, what = scene.pen.tool.partition(":")
    if kind == MOVE and scene.pen.subject == side.id and movement.spaces_left(side, what):
        return Stroke(MOVE, side, what)
    return Stroke(MOVE, side) if movement.spaces_left(side) else None


def tappable(scene: Netrun, stroke: Stroke | None) -> set[Square]:
    if not stroke:
        return set()
    if stroke.kind == MOVE:
        return set(movement.destinations(scene, stroke.side, stroke.what))
    if stroke.kind == RUB:
        return set(stroke.side.drawn)
    taken = scene.obstacles if stroke.kind == PUT else {it for side in scene.others(stroke.side) for it in side.drawn}
    return set(all_squares(*scene.size)) - taken


@action("Pick up a pen")
def take_pen(scene: Netrun, who: Side, tool: str) -> Outcome[Netrun]:
    return Outcome(replace(scene, pen=Pen(tool, who.id)), "Now tap the map.")


def pick_up(side: Side, program: str) -> Button:
    return Button(f"Move {program or side.name}", take_pen, {"who": side, "tool": f"{MOVE}:{program}"})


@action("Act out of turn")
def call_up(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return Outcome(replace(scene, pen=Pen(ACT, who.id)), f"{who.name} may act out of turn.", recap=False)


@action("Done")
def put_pen_down(scene: Netrun) -> Outcome[Netrun]:
    return Outcome(replace(scene, pen=Pen()), "Done with the map.")


@action("Choose its square")
def take_remote(
    scene: Netrun, who: Side, device: Annotated[Device, Field("Device")] = Device.CAMERA
) -> Outcome[Netrun]:
    return Outcome(replace(scene, pen=Pen(f"{Unit.REMOTE.id}:{device.id}", who.id)), "Now tap the map.")


def loose_programs(who: Side) -> dict[str, str]:
    return {each.name: each.name for each in who.programs if not each.carrier}


@action("Choose its square")
def take_program(
    scene: Netrun, who: Side, program: Annotated[str, Field("Program", choices=loose_programs)] = ""
) -> Outcome[Netrun]:
    return Outcome(replace(scene, pen=Pen(f"{PUT}:{program}", who.id)), "Now tap the map.")


def moved(scene: Netrun, side: Side, program: str, square: Square, *, aloud: bool = False) -> Outcome[Netrun]:
    after = replace(movement.move(scene, side, program, square), pen=Pen())
    spaces, known = movement.destinations(scene, side, program)[square], {it.id for it in within_reach(scene, side)}
    found = listed(it.file.title for it in within_reach(after, after.who(side.id)) if it.id not in known)
    deed = f"{program or side.name} moves {counted(spaces, 'space')} to {square.name}"
    return Outcome(after, f"{deed}, and finds {found}." if found else f"{deed}.", aloud=f"{deed}." if aloud else None)


@action("Tap a square", in_turn=True)
def tap(scene: Netrun, x: int, y: int, tool: str, side: int) -> Outcome[Netrun]:
    """`tool` and `side` tie the tap to what the map offered, in case another tab has changed who is next."""
    square, stroke = Square(x, y), stroke_of(scene)
    if not stroke or square not in tappable(scene, stroke):
        raise RuleError("That square is not on offer.")
    who, at, pen = stroke.side, square.name, scene.pen._replace(marks=())
    if stroke.kind == MOVE:
        return moved(scene, who, stroke.what, square)
    if stroke.kind == PUT:
        scene = memorised(scene, who)
        who = movement.placed(scene.who(who.id), stroke.what, square)
        log, pen = f"Placed {stroke.piece} at {at}.", Pen()
    elif stroke.kind == WALL:
        if not scene.pen.marks:
            return Outcome(replace(scene, pen=pen._replace(marks=(square,))), "Now tap the opposite corner.")
        start, free = scene.pen.marks[0], tappable(scene, stroke)
        who = drawing.with_walls(who, [each for each in drawing.outline(start, square) if each in free])
        log = f"Drew a wall from {start.name} to {at}."
    elif stroke.kind == GATE:
        who, log = drawing.with_gate(who, square), f"Drew a code gate at {at}."
    elif stroke.kind == RUB:
        who, log = drawing.rubbed_out(who, square), f"Rubbed out {at}."
    else:
        device = Device[stroke.what.upper()] if stroke.what else None
        who = drawing.with_fitting(who, Unit[stroke.kind.upper()], square, device)
        log = f"Drew {who.fittings[-1].name}."
    return Outcome(replace(scene.with_members(who), pen=pen), log, recap=False)
