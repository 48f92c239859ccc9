"""What a player is shown: the known run, and their own netrunner's buttons."""

from collections.abc import Iterator
from typing import Any

from rules_core import Button, Buttons, Form, Known, Note, Seat, Spotlight

from ....data.programs import Function
from ....rules.combat.turns import can_run
from ....rules.players.aims import searches
from ....rules.players.secrets import KnownRun, Stranger, as_known, party_of
from ....rules.programs.loadouts import ready
from ....rules.run.scene import Netrun, Side
from ..actions import fighting, map_taps, menu, player_moves, utilities
from .board import board, done_button, move_buttons, prompt
from .cards import action_buttons, card, headline, turn_blocks
from .tokens import order_of_play

# The fields that are the game master's to fill in.
_FIXED: dict[Any, dict[str, object]] = {
    utilities.control: {"holder": None, "answer": ""},
    utilities.ask_gm: {"real": "", "chart": "", "answer": ""},
    menu.use_file: {"aloud": True},
}
# These rest on a netrunner's own numbers alone.
_OWN_ODDS = (
    menu.dial_route,
    menu.leave_net,
    utilities.work_on_program,
    utilities.work_on_file,
    utilities.work_on_machine,
    utilities.store,
    utilities.ask_gm,
)
_LOOKING = {Function.DETECTION, Function.ALARM}


def _own_buttons(scene: KnownRun, side: Side) -> Iterator[Button]:
    programs = ready(side.programs) if side.present else ()
    only_look = [each.name for each in programs if _LOOKING.issuperset(each.features.functions)]
    for each in filter(searches, programs):
        args = {"who": side, "program": each.name}
        yield Form(each.name, player_moves.search, args, detail="Search", disabled=not can_run(side, each))
    for button in action_buttons(scene, side):
        button.args |= _FIXED.get(button.action, {})
        if button.action is not fighting.run_program:
            yield button
        elif not (button.disabled and button.args["program"] in only_look):
            yield Form(button.label, player_moves.strike, button.args, detail=button.detail, disabled=button.disabled)


def _dock(scene: KnownRun, side: Side, stroke: map_taps.Stroke | None) -> Spotlight:
    """Once the turn's action is spent, only what can still be pressed takes up room."""
    if scene.incoming and scene.incoming.victim == side.id:
        return Spotlight(fighting.defence_buttons(scene, scene.incoming))
    roll = Form("Initiative", player_moves.roll_initiative, {"who": side}, detail="for the next turn")
    initiative = roll if side.next_d10 is None else None
    if scene.must_wait(side):
        names = " and ".join(each.name for each in scene.first_up)
        return Spotlight(
            Note(f"The lowest initiative goes first, so wait for {names} to act or pass."),
            Buttons(initiative, title=side.name) if initiative else None,
        )
    buttons = [each for each in _own_buttons(scene, side) if side.actions_left or not each.disabled]
    done = done_button(scene) if stroke and stroke.what else None
    idle = side.initiative is None or not side.actions_left
    return Spotlight(
        *turn_blocks(side, [*buttons, *move_buttons(scene, stroke, side)], done, initiative if idle else None),
        Note(prompt(scene, stroke)) if stroke and scene.mapped else None,
        None if side.actions_left else Note("You have no action left this turn.", tone="muted"),
    )


def _odds(scene: KnownRun) -> Iterator[Any]:
    yield from _OWN_ODDS
    strangers = [side for side in scene.sides if isinstance(side, Stranger) and side.present]
    if not strangers:
        yield player_moves.strike
    if not any(side.runner for side in strangers):
        yield fighting.run_trace
    if scene.rivals_known:
        yield utilities.control


def known_to(run: Netrun, seat: Seat) -> Known:
    scene = as_known(run, seat)
    own = scene.find(seat.who)
    attacked = scene.incoming and scene.incoming.victim == seat.who
    stroke = map_taps.own_stroke(scene, own) if own and not (attacked or scene.must_wait(own)) else None
    sides = sorted(scene.sides, key=lambda side: not seat.plays(side))
    return Known(
        scene,
        headline(scene),
        order_of_play(scene),
        board(scene, stroke) if scene.mapped else None,
        _dock(scene, own, stroke) if own else None,
        *(card(scene, side) for side in sides),
        party=party_of(run, seat),
        odds=_odds(scene),
        joining=Form("Join the run", player_moves.join_run),
    )
