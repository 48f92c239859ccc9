"""Turns the game master's buttons into a player's, which leave out overrules and an opponent's choices."""

from typing import cast

from rules_core import Block, Button, Buttons, Form, Spotlight, end_turn

from ....rules.combat.attacks import faces_security
from ....rules.run.play import launching
from ....rules.run.play.challenges import quarry
from ....rules.run.secrets import KnownRun, Unrated
from ....rules.run.state.pieces import Ic, Piece
from ....rules.utilities.frames import frames_face_security
from ..actions.areas import area_attack
from ..actions.attacks import attack, ic_attack, resist
from ..actions.operations import system_operation
from ..actions.setup import cancel_pen, drop_pen
from ..actions.utilities import (
    aim,
    challenge,
    launch,
    launch_frame,
    reload,
    sabotage,
    send,
    switch_off,
    use_relocate,
    use_sleaze,
)
from .actions import blind, finish, operate, roll_own_initiative, sweep

_UNCHANGED = (aim, cancel_pen, drop_pen, reload, send, switch_off)
_NO_MODIFIER: dict[str, object] = {"modifier": 0}
_TARGET_RESISTS = {**_NO_MODIFIER, "waits": True, "resist_pool": 0, "resist_modifier": 0}
# Each test that a player can make, with the inputs that are not theirs to choose.
_TESTS = {
    **dict.fromkeys((challenge, launch, launch_frame, sabotage, sweep, use_relocate, use_sleaze), _NO_MODIFIER),
    **dict.fromkeys((attack, ic_attack), _TARGET_RESISTS),
    **{test: {} for test in (operate, resist)},
}
_BLIND = {test: blind(test) for test in _TESTS}
# A test that rests on a secret is offered as its blind twin, which is never among these.
TRUE_ODDS = (*_TESTS, roll_own_initiative)


def _are_rated(pieces: list[Piece]) -> bool:
    return not any(isinstance(each, Unrated) for each in pieces)


def _odds_are_known(run: KnownRun, button: Button) -> bool:
    deed, actor = button.action, run.find(run.acting)
    if deed is resist:
        blow = run.blow_at(cast(Piece, button.args["target"]))
        actor = run.find(blow.who) if blow else None
    if not actor or isinstance(actor, Unrated) or deed is area_attack:
        return False
    if isinstance(actor, Ic):
        return deed is resist or _are_rated([*quarry(run, actor)])
    ignores_node = (deed in (attack, resist) and not faces_security(by_ic=False)) or (
        deed is launch_frame and not frames_face_security()
    )
    if not (ignores_node or (actor.square in run.floor and run.is_rated(actor.square))):
        return False
    if deed in (attack, sabotage, use_relocate, use_sleaze):
        return _are_rated(launching.targets(run, cast(int, button.args["place"])))
    return True


def _offer(run: KnownRun, button: Button) -> Button | None:
    deed, args, inputs = button.action, button.args, button.inputs
    if deed in _UNCHANGED:
        return button
    if deed is end_turn:
        waits = any(each.who == run.acting for each in run.blows)
        detail = "The target has yet to resist" if waits else button.detail
        return Button(button.label, finish, detail=detail, tone=button.tone, disabled=waits)
    if deed is system_operation:
        deed, inputs = operate, {"operation": inputs["operation"]}
    elif deed is area_attack:
        deed = sweep
    if deed is None or deed not in _TESTS or (deed is challenge and "target" in args):
        return None
    test = deed if _odds_are_known(run, button) else _BLIND[deed]
    return Form(
        button.label,
        test,
        args | _TESTS[deed],
        inputs=inputs,
        detail=button.detail,
        tone=button.tone,
        disabled=button.disabled,
    )


def offered(run: KnownRun, block: Block | None) -> Block | None:
    if isinstance(block, Spotlight):
        return Spotlight(*(offered(run, each) for each in block.blocks))
    return Buttons(*(_offer(run, each) for each in block.buttons)) if isinstance(block, Buttons) else block
