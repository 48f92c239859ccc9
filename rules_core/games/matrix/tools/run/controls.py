"""The buttons for whoever is acting, and for each of the map's pens."""

from rules_core import Block, Button, Buttons, Facts, Form, Headline, Note, counted, end_turn, listed, signed

from ...data import ATTACKS, DEFENCES, UtilityKind
from ...rules import fighting, launching, movement, pens
from ...rules.challenges import quarry, waiting_challengers
from ...rules.execution import capacity
from ...rules.pieces import Ic, Loaded, Persona
from ...rules.scene import Run, Tap
from ..showing import dice_of
from .attacks import area_attack, attack, ic_attack
from .setup import drop_pen
from .turns import roll_initiative
from .utilities import aim, challenge, launch, switch_off, system_operation, use_relocate, use_sleaze

_TARGETED = {UtilityKind.SLEAZE: use_sleaze, UtilityKind.RELOCATE: use_relocate} | dict.fromkeys(ATTACKS, attack)


def off_switch(persona: Persona, place: int) -> Button:
    utility = persona.utilities[place]
    if utility.utility in DEFENCES:
        effect = f"{DEFENCES[utility.utility]} {signed(utility.guard.bonus)}"
    elif utility.utility is UtilityKind.AUTO_EXECUTE:
        effect = counted(capacity(utility.net, persona.deck.mpcp), "point")
    else:
        effect = f"net {utility.net}"
    facts = (
        f"On: {effect}",
        f"holds {dice_of(utility.held)}" if utility.held else "",
        _worn(utility).lower(),
        "covered" if place in persona.workload().covered else "",
    )
    args = {"persona": persona, "place": place}
    return Button(utility.name, switch_off, args, detail=listed(facts), on=True)


def _worn(utility: Loaded) -> str:
    return f"Worn to {utility.current_rating}" if utility.wear else ""


def _opening(effort: launching.Effort) -> dict[str, object]:
    return {"pool": effort.pool, "alongside": effort.alongside}


def _utility_button(run: Run, place: int) -> Button:
    decker, args = run.decker, {"place": place}
    utility = decker.utilities[place]
    if utility.active:
        return off_switch(decker, place)
    if not utility.current_rating:
        return Form(utility.name, launch, args, detail="Worn out", disabled=True)
    effort = launching.usual_effort(run, place)
    penalty = decker.workload((place, *effort.alongside)).burden.penalty
    detail = listed((_worn(utility), f"{signed(penalty)} to target" if penalty else ""))
    if launching.squares_aimed(utility):
        return Button(utility.name, aim, args, detail=detail)
    inputs = _opening(effort)
    if targeted := _TARGETED.get(utility.utility):
        stranded = not launching.targets(run, place)
        return Form(
            utility.name, targeted, args, inputs=inputs, detail="No target" if stranded else detail, disabled=stranded
        )
    return Form(utility.name, launch, args, inputs=inputs, detail=detail)


def _status(run: Run, piece: Persona | Ic) -> dict[str, object]:
    return {
        "Moves": f"{movement.movement_left(piece)} of {piece.movement}",
        **({"Wounds": signed(piece.wounds)} if piece.wounds else {}),
        **({"Smoke": signed(run.smoke(piece))} if run.smoke(piece) else {}),
    }


def _end(run: Run) -> Button:
    acted = run.actor.acted
    return Button(
        "End action", end_turn, detail="Complex Action used" if acted else "", tone="good" if acted else "plain"
    )


def _decker_controls(run: Run, decker: Persona) -> list[Block | None]:
    due = [piece.name for each in decker.sleazes if each.due and (piece := run.find(each.target)) and not piece.out]
    challenges = [
        Form(f"{each.name} challenges", challenge, {"ic": each, "target": decker}, tone="warn")
        for each in waiting_challengers(run, decker)
    ]
    operation = {"dice": max(decker.computer, 1), "target": run.node_of(decker).rating}
    return [
        Facts({"Pool": f"{decker.free_dice} of {decker.reflexes.hacking_pool}", **_status(run, decker)}),
        Note(f"Sleaze {listed(due)} again in this action, or be seen.", tone="warn") if due else None,
        Buttons(
            *challenges,
            *(_utility_button(run, place) for place in range(len(decker.utilities))),
            Form("System operation", system_operation, inputs=operation),
            _end(run),
        ),
    ]


def _ic_controls(run: Run, ic: Ic) -> list[Block | None]:
    stranded, args = not quarry(run, ic), {"ic": ic}
    detail = "No target" if stranded else ""
    return [
        Facts(_status(run, ic)),
        Buttons(
            Form("Attack", ic_attack, args, detail=detail, disabled=stranded) if ic.kind.harm else None,
            Form("Challenge", challenge, args, detail=detail, disabled=stranded) if ic.acts else None,
            _end(run),
        ),
    ]


def play_controls(run: Run) -> list[Block | None]:
    piece = run.find(run.acting)
    if not run.personas and not piece:
        advice = "Add a decker to play it" if run.nodes else "Add a node to begin"
        return [Headline(counted(len(run.nodes), "node"), advice)]
    if not piece and all(each.out for each in run.personas):
        return [Headline("The run is over", "Every decker is out. Add another, or undo")]
    if not piece:
        headline = Headline(f"Turn {run.round} is over" if run.round else "Ready")
        return [headline, Buttons(Form("Start the turn", roll_initiative, detail="Roll initiative", tone="good"))]
    node = run.node_of(piece)
    headline = Headline(piece.name, f"Turn {run.round}, count {piece.initiative}, in {node.name} ({node.code})")
    if piece.out:
        return [headline, Note(f"{piece.name} is out of action.", tone="bad"), Buttons(_end(run))]
    return [headline, *(_decker_controls(run, piece) if isinstance(piece, Persona) else _ic_controls(run, piece))]


def _aim_controls(run: Run, utility: Loaded) -> list[Block | None]:
    args, inputs = {"place": run.pen.subject}, _opening(launching.usual_effort(run, run.pen.subject))
    if utility.utility in ATTACKS:
        caught = tuple(fighting.caught(run, run.pen.subject))
        detail = listed(each.name for each in caught) or "No target"
        fire = Form(
            "Attack the area",
            area_attack,
            {**args, "targets": caught},
            inputs=inputs,
            detail=detail,
            disabled=not caught,
        )
    else:
        fire = Form("Launch", launch, args, inputs=inputs, disabled=not run.pen.marks)
    headline = Headline(
        f"{len(run.pen.marks)} of {counted(launching.squares_aimed(utility), 'square')}", f"Aim {utility.name}"
    )
    return [headline, Buttons(fire, Button("Cancel", drop_pen))]


def pen_controls(run: Run) -> list[Block | None]:
    piece, node = run.find(run.pen.subject), pens.subject_node(run)
    if utility := pens.aimed_utility(run):
        return _aim_controls(run, utility)
    if run.pen.tool == Tap.DRAW and node:
        advice = f"{node.name}, {node.code}. Tap to add or rub out a square"
        headline = Headline(
            f"{len(node.squares)} of {counted(node.area, 'square')}",
            advice,
            tone="good" if len(node.squares) == node.area else "warn",
        )
    elif run.pen.tool == Tap.JOIN:
        headline = Headline("New dataline", f"Tap the edge of {'another' if run.pen.marks else 'a'} node")
    elif run.pen.tool == Tap.SPREAD and isinstance(piece, Ic):
        advice = f"{piece.name} over {counted(len(piece.squares), 'square')}. Tap to add or remove one"
        headline = Headline(f"Rating {piece.current_rating}", advice)
    elif run.pen.tool == Tap.PLACE and piece:
        headline = Headline(f"Place {piece.name}", "Tap its square")
    else:
        headline = Headline(run.pen.tool, "That no longer applies")
    return [headline, Buttons(Button("Done", drop_pen))]
