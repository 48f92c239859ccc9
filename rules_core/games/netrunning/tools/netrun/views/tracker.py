"""What the tracker shows: the map, whoever acts, a card for each side, then the set-up."""

from collections.abc import Iterator

from rules_core import Block, Button, Buttons, Form, Note, Panel, Result, Spotlight, listed, removal, tracker

from ....migrations import with_ids_and_timers
from ....rules.run.scene import Netrun, Side
from ...examples import BREAK_IN
from ..actions import fighting, map_taps, menu, setup
from .board import board, done_button, drawing_tools, in_hand, map_buttons, move_buttons, on_paper, prompt
from .cards import action_buttons, card, connection, headline, turn_blocks
from .paper import keyed_maps, plan_for_players
from .seats import known_to
from .tokens import order_of_play

# Finding every program's targets is most of a view's work, so a larger run does it only for whoever acts.
_MOST_AT_HAND = 3


@tracker(
    "Netrun",
    example=BREAK_IN,
    blank=Netrun(),
    migrations=[with_ids_and_timers],
    seats=known_to,
    paper=keyed_maps,
    handout=plan_for_players,
)
def netrun(scene: Netrun) -> Result:
    """Play a run turn by turn."""
    stroke = map_taps.stroke_of(scene)
    called = [side for side in scene.sides if side.id == scene.pen.subject and side not in scene.first_up]
    called = called if len(scene.sides) > _MOST_AT_HAND and in_hand(scene) else []
    lit = [*called, *scene.first_up] if not stroke or stroke.kind == map_taps.MOVE else []
    return Result(
        headline(scene),
        order_of_play(scene),
        board(scene, stroke) if on_paper(scene) else None,
        _spotlight(scene, stroke, lit) if scene.sides else None,
        *(card(scene, side, None if side in lit else _out_of_turn(scene, stroke, side)) for side in scene.sides),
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


def _out_of_turn(scene: Netrun, stroke: map_taps.Stroke | None, side: Side) -> Block | None:
    if side.present and len(scene.sides) > _MOST_AT_HAND:
        return Buttons(Button("Act out of turn", map_taps.call_up, {"who": side}))
    buttons = [it for it in (*action_buttons(scene, side), *move_buttons(scene, stroke, side)) if not it.disabled]
    if not buttons:
        return None
    return Panel("Act out of turn", Buttons(*buttons), folded=True) if side.present else Buttons(*buttons)


def _spotlight(scene: Netrun, stroke: map_taps.Stroke | None, lit: list[Side]) -> Spotlight:
    drawing = stroke and stroke.kind not in (map_taps.MOVE, map_taps.PUT)
    next_turn = Form("Next turn", menu.next_turn, detail="Roll initiative", tone="plain" if scene.first_up else "good")

    def buttons(side: Side) -> Iterator[Button]:
        yield from action_buttons(scene, side)
        yield from move_buttons(scene, stroke, side)

    return Spotlight(
        fighting.defence_buttons(scene, scene.incoming) if scene.incoming else None,
        *(block for side in lit for block in turn_blocks(side, buttons(side), next_turn if side is lit[-1] else None)),
        Buttons(*drawing_tools(scene, stroke.side), title=f"Drawing {stroke.side.name}")
        if stroke and drawing
        else None,
        Buttons(done_button(scene), None if lit else next_turn),
        Note(prompt(scene, stroke), tone="muted") if stroke and on_paper(scene) else None,
    )


def _setup(scene: Netrun, side: Side) -> Iterator[Block]:
    args = {"who": side}
    yield Buttons(
        Form("Add LDL", setup.add_ldl, args) if side.runner else None,
        Button("Drop last LDL", setup.drop_ldl, {**args, "route": side.route}) if side.route else None,
        connection(side) if side.route and side.present else None,
        Form("Add program", setup.add_listed, args),
        Form("Add wall or gate", setup.add_barrier, args),
        Form("Add a file", menu.add_file, args),
        Form("Remove a file", menu.remove_file, args) if side.files else None,
        Form("Hide or show a program", setup.conceal, args) if side.programs else None,
        *map_buttons(scene, side),
        removal(side, label="Remove"),
        title=side.name,
    )
    if side.route:
        stops = listed(f"{it.name} (security {it.security_level}, trace {it.trace_value})" for it in side.route)
        yield Note(f"{side.name}'s route: {stops}.", tone="muted")
