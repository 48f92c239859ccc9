"""The map, and the buttons that draw on it."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rules_core import Board, Button, Cell, Form, Note, Panel, Square, Tone, counted, listed

from ....data.net import Unit
from ....rules.fortresses.layout import all_squares, box_round, square_name
from ....rules.map.movement import spaces_left
from ....rules.map.plans import sheet_for, with_plan_saved
from ....rules.net.remotes import all_remotes, holder_of
from ....rules.players.secrets import NOWHERE, KnownRun, Stranger
from ....rules.run.scene import Netrun, Side
from ..actions import map_taps, player_moves, setup
from ..actions.map_taps import GATE, MOVE, PUT, RUB, WALL, Stroke

_LOOKS = {Unit.CPU: ("C", "purple"), Unit.MEMORY: ("M", "blue"), Unit.REMOTE: ("R", "green")}
_KEY = "Grey: wall, with its STR once it is hit. G: gate. C: CPU. M: memory. R: remote."
_PLAYERS_KEY = "?: not seen yet. Grey: wall, with × once it is hit. G: gate. C: CPU. M: memory. R: remote."
_TOOLS = {WALL: "Wall", GATE: "Gate", Unit.CPU.id: "CPU", Unit.MEMORY.id: "Memory", RUB: "Rub out"}


class Mark(NamedTuple):
    text: str = ""
    colour: str = ""
    name: str = ""
    tone: Tone = "plain"


_FLOOR = Mark()


def _ground(scene: Netrun) -> dict[Square, Mark]:
    marks: dict[Square, Mark] = {}
    for side in (each.as_mapped for each in scene.sides):
        marks |= dict.fromkeys(side.walls, Mark("", "grey", "Data Wall"))
        for it in side.barriers:
            if it.square and it.is_open:
                marks[it.square] = Mark(name=f"{it.name}, open")
            elif it.square and isinstance(side, Stranger):
                marks[it.square] = Mark("G", "orange", it.name) if it.gate else Mark("×", "grey", f"{it.name}, hit")
            elif it.square:
                text, colour = (f"G{it.name[5:7]}", "orange") if it.gate else (str(it.strength), "grey")
                marks[it.square] = Mark(text, colour, f"{it.name}, STR {it.strength}")
        for fitting in side.fittings:
            marks[fitting.square] = Mark(*_LOOKS[fitting.unit], str(fitting.device or fitting.unit))
    return marks


def _tokens(scene: Netrun) -> Iterator[tuple[Square, Mark]]:
    """Netrunners come first, so that they show when a square is shared."""
    present = [side for side in scene.sides if side.present]
    for it in present:
        if it.runner and NOWHERE not in it.places():
            yield it.square, Mark(it.name[:2], name=it.name, tone="good" if it.friendly else "bad")
    for side in present:
        for post in side.live_posts:
            name = post.program + (" (hidden)" if post.program in side.hidden else "")
            yield post.square, Mark(name[:2], name=name, tone="warn" if side.friendly else "bad")


def prompt(scene: Netrun, stroke: Stroke | None) -> str:
    if not stroke:
        return "No netrunner can move just now."
    if stroke.kind == MOVE:
        return f"Tap a dot to move {stroke.piece}: {counted(spaces_left(stroke.side, stroke.what), 'space')} left."
    if stroke.kind == WALL:
        return "Now tap the opposite corner." if scene.pen.marks else "Tap one corner of a room, or one end of a wall."
    return {PUT: f"Tap a square for {stroke.piece}.", RUB: "Tap what you want to rub out."}.get(
        stroke.kind, "Tap a square to draw it there."
    )


def in_hand(scene: Netrun) -> bool:
    return bool(scene.pen.tool and scene.find(scene.pen.subject))


def _tap_button(scene: Netrun, stroke: Stroke | None, square: Square, label: str, on_offer: bool) -> Button:
    if stroke and isinstance(scene, KnownRun):
        args = {"who": stroke.side, "program": stroke.what, "x": square.x, "y": square.y}
        return Button(label, player_moves.step, args, disabled=not on_offer)
    meaning = {"tool": f"{stroke.kind}:{stroke.what}", "side": stroke.side.id} if stroke else {"tool": "", "side": 0}
    return Button(label, map_taps.tap, {"x": square.x, "y": square.y, **meaning}, disabled=not on_offer)


def board(scene: Netrun, stroke: Stroke | None) -> Board:
    taps, ground, fog = map_taps.tappable(scene, stroke), _ground(scene), scene.fog
    standing: dict[Square, list[Mark]] = {}
    for square, token in _tokens(scene):
        standing.setdefault(square, []).append(token)
    moving = stroke is not None and stroke.kind == MOVE

    def cell(square: Square) -> Cell:
        if square in fog:
            return Cell(*square, "?", label="Not seen", region="net", tone="muted")
        floor, here, on_offer = ground.get(square, _FLOOR), standing.get(square, ()), square in taps
        if not (here or on_offer or floor.name):
            return Cell(*square, colour=floor.colour, region="net")
        text = here[0].text + "+" * (len(here) > 1) if here else floor.text or ("•" if on_offer and moving else "")
        label = listed([square_name(square), floor.name or None, *(each.name for each in here)])
        tone = "warn" if square in scene.pen.marks else here[0].tone if here else "plain"
        # A board with no button at all is drawn smaller, and would jump under the reader's finger.
        button = _tap_button(scene, stroke, square, label, on_offer) if on_offer or here else None
        return Cell(*square, text, label=label, colour=floor.colour, region="net", tone=tone, button=button)

    return Board(map(cell, all_squares(*scene.size)), title=scene.name)


def map_key(scene: Netrun) -> Panel:
    theirs = isinstance(scene, KnownRun)
    # The players cannot tell who else holds a remote.
    held = (it for it in all_remotes(scene) if not theirs or holder_of(scene, it).id == it.fitting.holder)
    lines = (
        f"{_PLAYERS_KEY if theirs else _KEY} Columns run from A at the left, and rows from 1 at the top.",
        " ".join(f"{token.text}: {token.name} at {square_name(square)}." for square, token in _tokens(scene)),
        " ".join(f"{it.fitting.name} obeys {holder_of(scene, it).name}." for it in held),
    )
    return Panel("Key to the map", *(Note(line) for line in lines if line), folded=True)


def pen_buttons(scene: Netrun, stroke: Stroke | None, sides: Iterable[Side]) -> Iterator[Button]:
    """One for each other piece of these sides that can move, and one to put the pen down."""
    for side in sides if scene.mapped and (not stroke or stroke.kind == MOVE) else ():
        for name in ("", *(each.name for each in side.programs if each.mobile and not each.carrier)):
            if spaces_left(side, name) and not (stroke and (stroke.side.id, stroke.what) == (side.id, name)):
                args = {"who": side, "tool": f"{MOVE}:{name}"}
                yield Button(f"Move {name or side.name}", map_taps.take_pen, args, detail=side.name if name else "")
    if in_hand(scene):
        yield Button("Done", map_taps.put_pen_down, tone="good")


def drawing_tools(scene: Netrun, side: Side) -> Iterator[Button]:
    for tool, label in _TOOLS.items():
        yield Button(label, map_taps.take_pen, {"who": side, "tool": tool}, on=scene.pen.tool == tool)
    yield Form("Remote", map_taps.take_remote, {"who": side}, on=scene.pen.tool.startswith(Unit.REMOTE.id))
    yield Form("Map size", setup.resize, inputs=dict(zip(("columns", "rows"), scene.size, strict=True)))


def plan_board(side: Side) -> Board:
    """A fortress by itself, with nothing to tap."""
    scene = Netrun(sides=(side,))
    marks = _ground(scene) | dict(_tokens(scene))
    squares = ((square, marks.get(square, _FLOOR)) for square in box_round(marks))
    return Board(Cell(*at, it.text, label=it.name, colour=it.colour, region="net", tone=it.tone) for at, it in squares)


def map_buttons(scene: Netrun, side: Side) -> Iterator[Button]:
    """The set-up buttons that put a side on the map."""
    args = {"who": side}
    if not side.runner:
        yield Button("Draw", map_taps.take_pen, {**args, "tool": WALL}, detail="on the map above")
        yield Form("Draw it for me", setup.lay_out, args, detail="ours")
        if side.drawn:
            yield Button("Clear its map", setup.clear_map, args)
            merge = partial(with_plan_saved, side=side)
            yield Button("Save plan", sheet=sheet_for(side), merge=merge, detail="to its sheet")
    elif scene.mapped and side.present:
        yield Button("Place", map_taps.take_pen, {**args, "tool": PUT}, detail="on the map above")
    if scene.mapped and not side.runner and map_taps.loose_programs(side):
        yield Form("Place a program", map_taps.take_program, args)
