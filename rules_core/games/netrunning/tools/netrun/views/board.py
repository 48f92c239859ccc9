"""The map, and the buttons that draw on it."""

from collections.abc import Iterator
from functools import lru_cache, partial

from rules_core import Board, Button, Cell, Form, Square, Tone, counted, listed

from ....data.net import Unit
from ....rules.fortresses.layout import all_squares, box_round
from ....rules.map.movement import destinations, spaces_left
from ....rules.map.plans import sheet_for, with_plan_saved
from ....rules.players.secrets import KnownRun
from ....rules.run.scene import Netrun, Side
from ..actions import map_taps, player_moves, setup
from ..actions.map_taps import GATE, MOVE, PUT, RUB, WALL, Stroke
from .tokens import fighters, fixtures

_TOOLS = {WALL: "Wall", GATE: "Gate", Unit.CPU.id: "CPU", Unit.MEMORY.id: "Memory", RUB: "Rub out"}


def _ground(scene: Netrun) -> dict[Square, tuple[str, str]]:
    """The colour and the name of each square of wall or gate. Pieces are drawn over it."""
    ground: dict[Square, tuple[str, str]] = {}
    for side in (each.as_mapped for each in scene.sides):
        ground |= dict.fromkeys(side.walls, ("grey", "Data Wall"))
        for it in side.barriers:
            if it.square:
                colour = "orange" if it.gate else "" if it.is_open else "grey"
                ground[it.square] = colour, f"{it.title}, open" if it.is_open else ""
    return ground


@lru_cache(maxsize=2048)
def _bare(square: Square, colour: str) -> Cell:
    return Cell(*square, colour=colour, region="net")


def prompt(scene: Netrun, stroke: Stroke) -> str:
    if stroke.kind == MOVE:
        left = counted(spaces_left(stroke.side, stroke.what), "space")
        if scene.round and stroke.side not in scene.first_up and not stroke.what:
            return f"{stroke.piece} can still move {left} this turn."
        return f"Drag {stroke.piece}, or tap a dot: {left} left."
    if stroke.kind == WALL:
        return "Now tap the opposite corner." if scene.pen.marks else "Tap one corner of a room, or one end of a wall."
    return {PUT: f"Tap a square for {stroke.piece}.", RUB: "Tap what you want to rub out."}.get(
        stroke.kind, "Tap a square to draw it there."
    )


def in_hand(scene: Netrun) -> bool:
    return bool(scene.pen.tool and scene.find(scene.pen.subject))


def on_paper(scene: Netrun) -> bool:
    return scene.mapped or (in_hand(scene) and scene.pen.tool != map_taps.ACT)


def _tap_button(scene: Netrun, stroke: Stroke, square: Square, label: str) -> Button:
    if isinstance(scene, KnownRun):
        args = {"who": stroke.side, "program": stroke.what, "x": square.x, "y": square.y}
        return Button(label, player_moves.step, args)
    meaning = {"tool": f"{stroke.kind}:{stroke.what}", "side": stroke.side.id}
    return Button(label, map_taps.tap, {"x": square.x, "y": square.y, **meaning})


def board(scene: Netrun, stroke: Stroke | None) -> Board:
    taps, ground, fog = map_taps.tappable(scene, stroke), _ground(scene), scene.fog
    costs = destinations(scene, stroke.side, stroke.what) if stroke and stroke.kind == MOVE else {}

    def cell(square: Square) -> Cell:
        if square in fog:
            return Cell(*square, "?", label="Not seen", region="net", tone="muted")
        colour, floor = ground.get(square, ("", ""))
        if not (stroke and square in taps):
            return _bare(square, colour)
        button = _tap_button(scene, stroke, square, listed([square.name, floor]))
        tone: Tone = "warn" if square in scene.pen.marks else "plain"
        return Cell(*square, colour=colour, region="net", tone=tone, button=button, cost=costs.get(square))

    tokens = (*fixtures(scene), *fighters(scene, stroke))
    return Board(map(cell, all_squares(*scene.size)), title=scene.name, tokens=tokens, axes="lettered")


def move_buttons(scene: Netrun, stroke: Stroke | None, side: Side) -> Iterator[Button]:
    """One for each of this side's pieces that can move, apart from the one in hand."""
    if scene.mapped and (not stroke or stroke.kind == MOVE):
        for name in ("", *(each.name for each in side.programs if each.mobile and not each.carrier)):
            if spaces_left(side, name) and not (stroke and (stroke.side.id, stroke.what) == (side.id, name)):
                yield map_taps.pick_up(side, name)


def done_button(scene: Netrun) -> Button | None:
    return Button("Done", map_taps.put_pen_down, tone="good") if in_hand(scene) else None


def drawing_tools(scene: Netrun, side: Side) -> Iterator[Button]:
    for tool, label in _TOOLS.items():
        yield Button(label, map_taps.take_pen, {"who": side, "tool": tool}, on=scene.pen.tool == tool)
    yield Form("Remote", map_taps.take_remote, {"who": side}, on=scene.pen.tool.startswith(Unit.REMOTE.id))
    yield Form("Map size", setup.resize, inputs=dict(zip(("columns", "rows"), scene.size, strict=True)))


def plan_board(side: Side) -> Board:
    """A fortress by itself, with nothing to tap."""
    scene = Netrun(sides=(side,))
    ground, tokens = _ground(scene), [*fixtures(scene), *fighters(scene, None)]
    squares = box_round((*side.drawn, *(post.square for post in side.posts)))
    return Board((_bare(it, ground.get(it, ("", ""))[0]) for it in squares), tokens=tokens)


def map_buttons(scene: Netrun, side: Side) -> Iterator[Button]:
    """The set-up buttons that put a side on the map."""
    args = {"who": side}
    if not side.runner:
        yield Button("Draw", map_taps.take_pen, {**args, "tool": WALL}, detail="on the map")
        yield Form("Draw it for me", setup.lay_out, args, detail="ours")
        if side.drawn:
            yield Button("Clear its map", setup.clear_map, args)
            merge = partial(with_plan_saved, side=side)
            yield Button("Save plan", sheet=sheet_for(side), merge=merge, detail="to its sheet")
    elif scene.mapped and side.present:
        yield Button("Place", map_taps.take_pen, {**args, "tool": PUT}, detail="on the map")
    if scene.mapped and not side.runner and map_taps.loose_programs(side):
        yield Form("Place a program", map_taps.take_program, args)
