"""What the tracker shows: whose turn it is, then a card for each side, then the set-up."""

from collections.abc import Iterator

from rules_core import Button, Buttons, Form, Headline, Panel, Result, Table, counted, listed, removal, tracker

from ...migrations import with_ids_and_timers
from ...rules.pieces import File, square_name
from ...rules.scene import Netrun, Side
from ..examples import BREAK_IN
from . import filing, menu, setup
from .board import map_blocks, map_buttons
from .cards import card, connection


@tracker("Netrun", example=BREAK_IN, blank=Netrun(), migrations=[with_ids_and_timers])
def netrun(scene: Netrun) -> Result:
    """Play a run turn by turn."""
    next_turn = Form("Next turn", menu.next_turn, detail="Roll initiative", tone="plain" if scene.first_up else "good")
    return Result(
        _headline(scene),
        Buttons(next_turn) if scene.sides else None,
        *map_blocks(scene),
        *(card(scene, side) for side in scene.sides),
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


def _headline(scene: Netrun) -> Headline:
    acting = scene.first_up
    if not scene.sides:
        return Headline("Nobody here yet", "Add a netrunner and a fortress")
    if not scene.round and not acting:
        advice = "Roll initiative" if all(side.present for side in scene.sides) else "Dial in, then roll initiative"
        return Headline("Before the first turn", advice if scene.sides[1:] else "Add another side")
    if not acting:
        return Headline(f"Turn {scene.round} is over", "Start the next turn")
    detail = "They act together" if acting[1:] else f"{counted(acting[0].actions_left, 'action')} left"
    return Headline(f"Turn {scene.round}: {' and '.join(side.name for side in acting)}", detail)


def _file_facts(file: File) -> str:
    lock = file.lock and f"lock STR {file.lock}"
    facts = (file.square and square_name(file.square), lock, file.alias and f"looks like {file.alias}")
    return listed(filter(None, facts))


def _setup(scene: Netrun, side: Side) -> Iterator[Buttons | Table]:
    args = {"who": side}
    yield Buttons(
        Form("Add LDL", setup.add_ldl, args) if side.runner else None,
        Button("Drop last LDL", setup.drop_ldl, {**args, "route": side.route}) if side.route else None,
        connection(side) if side.route and side.present else None,
        Form("Add program", setup.add_listed, args),
        Form("Add wall or gate", setup.add_barrier, args),
        Form("Add a file", filing.add_file, args),
        Form("Hide or show a program", setup.conceal, args) if side.programs else None,
        *map_buttons(scene, side),
        removal(side, label="Remove"),
        title=side.name,
    )
    if side.files:
        removals = (removal(each, side, detail=_file_facts(each)) for each in side.files)
        yield Buttons(*removals, title=f"{side.name}'s files: tap one to remove it")
    if side.route:
        rows = ((ldl.name, ldl.security_level, ldl.trace_value) for ldl in side.route)
        yield Table(["LDL", "Security", "Trace"], rows, title=f"{side.name}'s route")
