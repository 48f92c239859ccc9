"""What a player sees of a run, and what they can press."""

from rules_core import Block, Button, Buttons, Form, Headline, Known, Note, Seat, Spotlight, Square, Table, listed

from ....rules.run.play.challenges import waiting_challenges
from ....rules.run.play.turns import may_roll
from ....rules.run.secrets import KnownRun, Unrated, as_known, commands
from ....rules.run.state.personas import Persona
from ....rules.run.state.scene import Run, Tap
from ..panels import controls
from ..panels.board import map_key, node_map
from ..panels.editing import pen_controls
from ..panels.tokens import order_of_play, piece_tokens
from .actions import TRUE_ODDS, jack_in, offered, roll_own_initiative, step


def seats(true: Run, seat: Seat) -> Known:
    run = as_known(true, seat)
    actor = run.find(run.acting)
    my_turn = actor is not None and commands(seat, actor)

    def square_button(label: str, square: Square, cost: int, on_offer: bool) -> Button:
        way = {"across": square.x - run.actor.square.x, "down": square.y - run.actor.square.y, "cost": cost}
        return Button(label, step, way, disabled=not on_offer)

    personas = [each for each in run.personas if not (isinstance(each, Unrated) or (each.owner and each.out))]
    personas.sort(key=lambda each: not commands(seat, each))
    tokens, aiming = piece_tokens(run), run.pen.tool != Tap.MOVE
    return Known(
        run,
        *((offered(run, each) for each in pen_controls(run)) if aiming else _turn(run, seat)),
        order_of_play(run, tokens),
        node_map(run, tokens, square_button if my_turn else None) if run.floor.squares else None,
        map_key(run) if run.nodes or run.everyone else None,
        *(block for each in personas for block in controls.monitors(each)),
        *(
            controls.deck_panel(run, each, controls.off_switches(run, each) if commands(seat, each) else ())
            for each in personas
        ),
        _files(run),
        party=map(run.who, run.party),
        odds=TRUE_ODDS,
        joining=Form("Jack in", jack_in),
    )


def _turn(run: KnownRun, seat: Seat) -> list[Block | None]:
    """When nobody whom the players see is left to act, something unseen looks like the gap between two turns."""
    actor, own = run.find(run.acting), [each for each in run.personas if commands(seat, each)]
    stage = f"Turn {run.round}" if run.round else "The run has yet to start"
    headline = controls.actor_headline(run, actor) if actor else Headline("Waiting", stage + controls.alert_status(run))
    due = ((each, each.name if each.owner else "") for each in own if may_roll(run, each))
    rolls = [Form("Roll initiative", roll_own_initiative, {"persona": it}, detail=who, tone="good") for it, who in due]
    blocks = [offered(run, controls.resistances(run, own)), Buttons(*rolls) if rolls else None]
    if actor and commands(seat, actor):
        waiting = waiting_challenges(run, actor) if isinstance(actor, Persona) else []
        if challengers := listed(dict.fromkeys(ic.name for ic, _ in waiting)):
            blocks.append(Note(f"Challenged by {challengers}. It is rolled by the end of your action.", tone="warn"))
        blocks += (offered(run, each) for each in controls.actor_controls(run, actor))
    return [headline, Spotlight(*blocks) if any(blocks) else None]


def _files(run: KnownRun) -> Table | None:
    found = [(f"{file.name}, {file.size:,} Mp", f"In {node.name}") for node in run.nodes for file in node.files]
    taken = [
        (f"{file.name}, on {each.name}'s deck", file.contents)
        for each in run.personas
        if each.id in run.ours
        for file in each.downloads
    ]
    return Table(("File", "What you know"), found + taken) if found or taken else None
