"""The buttons for whoever is acting, and how the pieces stand: initiative, condition monitors and decks."""

from collections.abc import Iterable, Iterator, Sequence

from rules_core import (
    Block,
    Button,
    Buttons,
    Facts,
    Form,
    Headline,
    Note,
    Panel,
    Spotlight,
    counted,
    end_turn,
    listed,
    signed,
)

from ....data import ATTACKS, DEFENCES, SABOTEURS, Alert, UtilityKind
from ....rules.execution import capacity
from ....rules.run.play import launching, movement, operations
from ....rules.run.play.challenges import quarry, waiting_challenges
from ....rules.run.state.personas import Persona, Piece
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run
from ....rules.run.state.utilities import Loaded
from ...checks.attacks import body_monitors, monitor
from ...checks.successes import dice_of
from ..actions import utilities
from ..actions.attacks import attack, ic_attack, resist
from ..actions.operations import system_operation
from ..actions.turns import allow_another, roll_initiative

# With more personas than this, their decks' figures are folded away.
_OPEN_DECKS = 2
_TARGETED = {
    UtilityKind.SLEAZE: utilities.use_sleaze,
    UtilityKind.RELOCATE: utilities.use_relocate,
    **dict.fromkeys(ATTACKS, attack),
    **dict.fromkeys(SABOTEURS, utilities.sabotage),
}


def off_switch(run: Run, persona: Persona, place: int) -> Button:
    runs_frame = any(it.owner == persona.id and it.controller == place and not it.out for it in run.personas)
    utility = persona.loadout[place]
    if utility.utility in DEFENCES:
        effect = f"{DEFENCES[utility.utility]} {signed(utility.guard.bonus)}"
    elif utility.utility is UtilityKind.AUTO_EXECUTE:
        effect = "runs a frame" if runs_frame else counted(capacity(utility.net, persona.deck.mpcp), "point")
    else:
        effect = f"net {utility.net}"
    facts = (
        f"On: {effect}",
        f"holds {dice_of(utility.held)}" if utility.held else "",
        _worn(utility).lower(),
        "covered" if place in persona.workload().covered else "",
    )
    args = {"persona": persona, "place": place}
    return Button(utility.name, utilities.switch_off, args, detail=listed(facts), on=True)


def _worn(utility: Loaded) -> str:
    return f"Worn to {utility.current_rating}" if utility.wear else ""


def _utility_button(run: Run, place: int) -> Button:
    decker, args = run.decker, {"place": place}
    utility = decker.loadout[place]
    if utility.active:
        return off_switch(run, decker, place)
    if not utility.current_rating and utility.one_shot:
        return Button(utility.name, utilities.reload, args, detail="Spent: tap to reload", disabled=bool(decker.acted))
    if not utility.current_rating or not launching.may_launch(decker, place):
        return Form(
            utility.name, utilities.launch, args, detail="" if utility.current_rating else "Worn out", disabled=True
        )
    penalty = decker.workload(launching.launch_group(decker, place)).burden.penalty
    detail = listed(
        ("One-Shot" if utility.one_shot else _worn(utility), f"{signed(penalty)} to target" if penalty else "")
    )
    if launching.squares_aimed(utility):
        return Button(utility.name, utilities.aim, args, detail=detail)
    inputs = {"pool": launching.usual_pool(run, place)}
    targeted = _TARGETED.get(utility.utility)
    stranded = bool(targeted) and not launching.targets(run, place)
    detail = "No target" if stranded else detail
    return Form(utility.name, targeted or utilities.launch, args, inputs=inputs, detail=detail, disabled=stranded)


def _status(run: Run, piece: Persona | Ic) -> dict[str, object]:
    return {
        "Moves": f"{movement.movement_left(piece)} of {piece.movement}",
        **({"Wounds": signed(piece.wounds)} if piece.wounds else {}),
        **({"Smoke": signed(run.smoke(piece))} if run.smoke(piece) else {}),
    }


def _end(run: Run) -> Button:
    if run.actor.acted:
        return Button("End action", end_turn, detail="Complex Action used", tone="good")
    return Button("End action", end_turn)


def _overrule(run: Run) -> Button | None:
    return Button("Allow another", allow_another, detail="Overrule the limit") if run.actor.acted else None


def _sendings(decker: Persona) -> Iterator[Button]:
    for place in decker.usable:
        if movement.travels(utility := decker.loadout[place]):
            left, args = movement.moves_left(decker, place), {"place": place}
            yield Button(f"Move {utility.name}", utilities.send, args, detail=f"{left} left", disabled=not left)


def _other_deeds(run: Run, decker: Persona) -> list[Button | None]:
    """What else a decker can spend the Complex Action on. A frame has only its utilities."""
    if decker.owner or decker.acted:
        return []
    start = {"operation": operations.operations(run)[0], "dice": max(decker.computer, 1), "target": run.here.rating}
    controller, contents = launching.frame_controller(run), list(launching.frame_contents(run))
    frame = Form("Launch a frame", utilities.launch_frame, {"place": controller}, inputs={"contents": contents[:1]})
    return [
        Form("System operation", system_operation, inputs=start),
        frame if controller is not None and contents else None,
    ]


def _challenge_form(decker: Persona, ic: Ic, place: int | None) -> Form:
    args, detail = {"ic": ic, "place": place, "target": decker}, "" if place is None else decker.loadout[place].name
    return Form(f"{ic.name} challenges", utilities.challenge, args, detail=detail, tone="warn")


def _decker_controls(run: Run, decker: Persona) -> list[Block | None]:
    due = [piece.name for each in decker.sleazes if each.due and (piece := run.find(each.target)) and not piece.out]
    owed = listed(decker.loadout[place].name for place in decker.owed) if decker.acted else ""
    weapons = [place for place in decker.usable if decker.loadout[place].utility in ATTACKS]
    return [
        Facts(({} if decker.owner else {"Pool": f"{decker.free_dice} of {decker.pool}"}) | _status(run, decker)),
        Note(f"Sleaze {listed(due)} again in this action, or be seen.", tone="warn") if due else None,
        Note(f"Still to roll in this Complex Action: {owed}.") if owed else None,
        Buttons(
            *(_challenge_form(decker, ic, place) for ic, place in waiting_challenges(run, decker)),
            *(_utility_button(run, place) for place in weapons),
            _end(run),
            *(_utility_button(run, place) for place in decker.usable if place not in weapons),
            *_sendings(decker),
            *_other_deeds(run, decker),
            _overrule(run),
        ),
    ]


def _ic_controls(run: Run, ic: Ic) -> list[Block | None]:
    stranded, args = not quarry(run, ic), {"ic": ic}
    detail, barred = "No target" if stranded else "", stranded or bool(ic.acted)
    return [
        Facts(_status(run, ic)),
        Buttons(
            Form("Attack", ic_attack, args, detail=detail, disabled=barred) if ic.kind.harm else None,
            Form("Challenge", utilities.challenge, {**args, "place": None}, detail=detail, disabled=barred)
            if ic.acts
            else None,
            _end(run),
            _overrule(run),
        ),
    ]


def actor_headline(run: Run, piece: Piece) -> Headline:
    node = run.node_of(piece) if piece.square in run.floor else None
    place = f", in {node.name} ({node.code})" if node else ""
    return Headline(piece.name, f"Turn {run.round}{place}{alert_status(run)}")


def alert_status(run: Run) -> str:
    return "" if run.alert is Alert.NONE else f". {run.alert}"


def actor_controls(run: Run, piece: Piece) -> list[Block | None]:
    if piece.out:
        return [Note(f"{piece.name} is out of action.", tone="bad"), Buttons(_end(run))]
    return _decker_controls(run, piece) if isinstance(piece, Persona) else _ic_controls(run, piece)


def resistances(run: Run, personas: Iterable[Persona]) -> Buttons | None:
    """A form for each of these who has an attack to resist."""
    struck = ((each, f"{dice_of(each.free_dice)} in the pool") for each in personas if run.blow_at(each))
    forms = [Form(f"{each.name} resists", resist, {"target": each}, detail=pool, tone="warn") for each, pool in struck]
    return Buttons(*forms) if forms else None


def play_controls(run: Run) -> list[Block | None]:
    piece = run.find(run.acting)
    if not run.personas and not piece:
        advice = "Add a decker to play it" if run.nodes else "Add a node, or generate a system"
        return [Headline(counted(len(run.nodes), "node"), advice)]
    if not piece and all(each.out for each in run.personas):
        return [Headline("The run is over", "Every decker is out. Add another, or undo")]
    if not piece:
        headline = Headline(f"Turn {run.round} is over" if run.round else "Ready")
        ready = listed(each.name for each in run.personas if each.rolled)
        start = Form("Start the turn", roll_initiative, detail="Roll initiative", tone="good")
        return [headline, Spotlight(Note(f"Already rolled: {ready}.") if ready else None, Buttons(start))]
    return [actor_headline(run, piece), Spotlight(resistances(run, run.personas), *actor_controls(run, piece))]


def monitors(piece: Persona) -> list[Block]:
    if piece.owner:
        return [monitor(piece.name, piece.boxes)]
    return [monitor(f"{piece.name}: persona", piece.boxes), *body_monitors(piece)]


def off_switches(run: Run, persona: Persona) -> list[Button]:
    """Whoever is acting has these among their utilities."""
    running = (place for place, each in persona.loadout.items() if each.active and run.acting != persona.id)
    return [off_switch(run, persona, place) for place in running]


def deck_panel(run: Run, persona: Persona, buttons: Sequence[Button]) -> Panel:
    def boosted(base: int, bonus: int) -> str:
        return f"{base} {signed(bonus)}" if bonus else str(base)

    deck, defence = persona.attributes, persona.defence
    fooled = (each for each in run.everyone if persona.hidden_from(each.id) and not each.out)
    hidden = listed(each.name if isinstance(each, Ic) else f"{each.name}'s Scanner" for each in fooled)
    files = listed(each.name for each in persona.downloads)
    facts = {
        "Bod": boosted(deck.bod, defence.armor),
        "Evasion": boosted(deck.evasion, defence.mirrors),
        "Masking": boosted(deck.masking, persona.masking - deck.masking),
        "Hardening": boosted(deck.hardening, defence.shield.bonus),
        "Pool free": persona.free_dice,
        "Held": persona.held,
        "Spent": persona.spent,
        "Running utilities": signed(persona.workload().burden.penalty),
    }
    return Panel(
        persona.name if persona.owner else f"{persona.name}'s deck",
        Facts(facts),
        Note(f"Hidden from {hidden}.") if hidden else None,
        Note(f"Downloaded {files}. {persona.free_storage:,} Mp of storage left.") if files else None,
        Buttons(*buttons) if buttons else None,
        folded=len(run.personas) > _OPEN_DECKS,
    )
