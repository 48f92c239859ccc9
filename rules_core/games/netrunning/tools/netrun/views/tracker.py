"""What the tracker shows: the map, whoever acts, a card for each side, then the set-up."""

from collections.abc import Iterator

from rules_core import Button, Buttons, Form, Note, Panel, Result, Spotlight, Table, removal, tracker

from ....migrations import with_ids_and_timers
from ....rules.run.scene import Netrun, Side
from ...examples import BREAK_IN
from ..actions import fighting, map_taps, menu, setup
from .board import board, drawing_tools, in_hand, map_buttons, map_key, pen_buttons, prompt
from .cards import action_buttons, card, connection, headline
from .seats import known_to


@tracker("Netrun", example=BREAK_IN, blank=Netrun(), migrations=[with_ids_and_timers], seats=known_to)
def netrun(scene: Netrun) -> Result:
    """Play a run turn by turn."""
    stroke, on_paper = map_taps.stroke_of(scene), scene.mapped or in_hand(scene)
    lit = scene.first_up if not stroke or stroke.kind == map_taps.MOVE else []
    return Result(
        headline(scene),
        board(scene, stroke) if on_paper else None,
        _spotlight(scene, stroke, lit) if scene.sides else None,
        *(card(scene, side, in_spotlight=side in lit) for side in scene.sides),
        map_key(scene) if on_paper else None,
        Panel(
            "Set up the run",
            Buttons(
                Form("Add from a sheet", setup.add_side),
                Form("Add an opponent", setup.add_opponent, detail="ready-made, ours"),
                Form("Generate a fortress", setup.generate, detail="ours"),
            ),
            *(block for side in scene.sides for block in _setup(scene, side)),
            folded=scene.round > 0,
        ),
    )


def _spotlight(scene: Netrun, stroke: map_taps.Stroke | None, lit: list[Side]) -> Spotlight:
    drawing = stroke and stroke.kind not in (map_taps.MOVE, map_taps.PUT)
    next_turn = Form("Next turn", menu.next_turn, detail="Roll initiative", tone="plain" if scene.first_up else "good")
    return Spotlight(
        fighting.defence_buttons(scene, scene.incoming) if scene.incoming else None,
        *(Buttons(*action_buttons(scene, side), title=side.name) for side in lit),
        Buttons(*drawing_tools(scene, stroke.side), title=f"Drawing {stroke.side.name}")
        if stroke and drawing
        else None,
        Note(prompt(scene, stroke)) if scene.mapped or in_hand(scene) else None,
        Buttons(next_turn, *pen_buttons(scene, stroke, scene.sides)),
    )


def _setup(scene: Netrun, side: Side) -> Iterator[Buttons | Table]:
    args = {"who": side}
    yield Buttons(
        Form("Add LDL", setup.add_ldl, args) if side.runner else None,
        Button("Drop last LDL", setup.drop_ldl, {**args, "route": side.route}) if side.route else None,
        connection(side) if side.route and side.present else None,
        Form("Add program", setup.add_listed, args),
        Form("Add wall or gate", setup.add_barrier, args),
        Form("Add a file", menu.add_file, args),
        Form("Hide or show a program", setup.conceal, args) if side.programs else None,
        *map_buttons(scene, side),
        removal(side, label="Remove"),
        title=side.name,
    )
    if side.files:
        removals = (removal(each, side, detail=menu.file_facts(each)) for each in side.files)
        yield Buttons(*removals, title=f"{side.name}'s files: tap one to remove it")
    if side.route:
        rows = ((ldl.name, ldl.security_level, ldl.trace_value) for ldl in side.route)
        yield Table(["LDL", "Security", "Trace"], rows, title=f"{side.name}'s route")
