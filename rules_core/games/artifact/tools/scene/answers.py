"""A condition that has been presented in a scene: the defender's roll and answer, and the initiator's choices."""

from dataclasses import replace
from typing import Annotated

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Field,
    Form,
    Note,
    Outcome,
    Panel,
    RuleError,
    Verdict,
    action,
    counted,
)

from ...data import Condition
from ...rules.scene.encounter import Encounter, Offer
from ...rules.scene.exchanges import answered, resisted
from ...rules.scene.members import Participant
from ...rules.sheets.skills import Approach
from ...rules.social import Exchange, alternatives_to
from ..checks.blocks import D10s, check_summary
from ..checks.inputs import Advantages, Impairments, modifiers_of
from ..social.blocks import effect_of, growth_of
from .cues import Cue
from .exchanges import Task, resistances


def _waiting(scene: Encounter) -> Offer:
    if scene.offer is None:
        raise RuleError("No exchange is waiting for an answer.")
    return scene.offer


def _cue(scene: Encounter, offer: Offer) -> Cue:
    return offer, *filter(None, map(scene.find, offer.people))


@action("Resist")
def resist(
    scene: Encounter,
    cue: Cue,
    defender: Participant,
    approach: Annotated[Approach, Field("Resisting with", choices=resistances)],
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    offer, attempt = _waiting(scene), defender.check(approach, modifiers_of(advantages, impairments))

    def read(successes: int) -> Verdict:
        turns = Exchange(offer.successes, successes).turns
        return Verdict(f"{offer.condition} for {counted(turns, 'turn')}" if turns else "No effect", not turns)

    check = Check(D10s(attempt).by(defender), read=read, aim="to shrug it off", summary=check_summary(attempt))
    return check.then(f"{defender.name} resists", lambda successes: resisted(scene, offer, successes))


@action("Answer")
def answer_offer(scene: Encounter, cue: Cue, taken: Condition, dropping: str) -> Outcome[Encounter]:
    offer = _waiting(scene)
    exchange = offer.answered(taken)
    dropping = "" if exchange.rejected else dropping or offer.dropping
    after = answered(scene, offer, taken, dropping)
    initiator, defender = after.who(offer.who), after.who(offer.defender)
    lasting = f"{taken} for {counted(exchange.turns, 'turn')}"
    if exchange.rejected:
        cost = f"{exchange.mental_stress} mental stress"
        log = f"{defender.name} rejects {offer.condition}, and takes {lasting} and {cost}."
        return Outcome(after, log, aloud=log)
    accepted = f"{defender.name} accepts {lasting}."
    dropped = f" {initiator.name} drops {dropping}." if dropping else ""
    growth = growth_of(
        initiator.name, *(each.who(offer.who).relationship(defender.name, taken) for each in (scene, after))
    )
    return Outcome(after, f"{accepted}{dropped} {growth}".strip(), aloud=accepted)


@action("Present")
def present_instead(scene: Encounter, cue: Cue, condition: Condition, task: Task = "") -> Outcome[Encounter]:
    offer = replace(_waiting(scene), condition=condition, task=task, dropping="")
    log = f"{scene.who(offer.who).name} presents {condition} instead."
    return Outcome(replace(scene, offer=offer), log, aloud=log)


@action("Make room")
def make_room(scene: Encounter, cue: Cue, dropping: str) -> Outcome[Encounter]:
    offer = replace(_waiting(scene), dropping=dropping)
    log = f"{scene.who(offer.who).name} will drop {dropping or 'no relationship'} if this is accepted."
    return Outcome(replace(scene, offer=offer), log, aloud="", recap=False)


def offer_panel(scene: Encounter, offer: Offer) -> Panel:
    """The game master can answer for either side."""
    initiator, cue = scene.who(offer.who), _cue(scene, offer)
    swaps = [_answer(cue, f"Drop {name}", offer.condition, name) for name in _droppable(scene, offer)]
    room = f"Drops {offer.dropping}" if offer.dropping else "Declines a sixth relationship"
    changes = _changes(offer, cue)
    making_room = Buttons(*swaps, title=f"Or accept, and {initiator.name} makes room") if swaps else None
    return _panel(
        scene,
        offer,
        *_defenders_choices(scene, offer, making_room, detail=room if swaps else ""),
        Panel(f"{initiator.name} picks another condition", Buttons(*changes), folded=True) if changes else None,
    )


def players_offer_panel(scene: Encounter, offer: Offer, who: Participant) -> Panel:
    if who.id == offer.defender:
        return _panel(scene, offer, *_defenders_choices(scene, offer))
    cue = _cue(scene, offer)

    def swap(name: str) -> Button:
        chosen = name == offer.dropping
        return Button(f"Drop {name}", make_room, {"cue": cue, "dropping": "" if chosen else name}, on=chosen)

    swaps, changes = list(map(swap, _droppable(scene, offer))), _changes(offer, cue)
    return _panel(
        scene,
        offer,
        Buttons(*swaps, title="If this is accepted, you can make room for a sixth relationship") if swaps else None,
        Buttons(*changes, title="Until then, you can pick another condition") if changes else None,
    )


def _panel(scene: Encounter, offer: Offer, *choices: Block | None) -> Panel:
    effect = effect_of(offer.condition, scene.called(offer.who), offer.task)
    lasting = "up to " * offer.unresisted + counted(offer.answered(offer.condition).turns, "turn")
    terms = Note(f"{offer.condition} for {lasting}. {effect}")
    return Panel(
        f"{scene.who(offer.defender).name} {'resists' if offer.unresisted else 'answers'}", terms, *choices, tone="warn"
    )


def _answer(cue: Cue, label: str, taken: Condition, dropping: str = "", detail: str = "") -> Button:
    return Button(label, answer_offer, {"cue": cue, "taken": taken, "dropping": dropping}, detail=detail)


def _defenders_choices(
    scene: Encounter, offer: Offer, making_room: Buttons | None = None, detail: str = ""
) -> list[Buttons | None]:
    cue, others = _cue(scene, offer), alternatives_to(offer.condition)
    if offer.unresisted:
        return [Buttons(Form("Resist", resist, {"cue": cue, "defender": scene.who(offer.defender)}))]
    rejecting = f"Or reject, for {offer.answered(others[0]).mental_stress} mental stress"
    return [
        Buttons(_answer(cue, "Accept", offer.condition, detail=detail)),
        making_room,
        Buttons(*(_answer(cue, other.label, other) for other in others), title=rejecting),
    ]


def _droppable(scene: Encounter, offer: Offer) -> list[str]:
    initiator = scene.who(offer.who)
    bond = initiator.relationship(scene.who(offer.defender).name, offer.condition)
    full = initiator.sheet.must_make_room(bond.person, bond.condition)
    return [each.name for each in initiator.sheet.formed_relationships] if full else []


def _changes(offer: Offer, cue: Cue) -> list[Button]:
    def change(condition: Condition) -> Button:
        label, args = f"Present {condition}", {"cue": cue, "condition": condition}
        if condition is Condition.COERCION:
            return Form(label, present_instead, args)
        return Button(label, present_instead, {**args, "task": ""})

    return [change(each) for each in offer.open_to if each is not offer.condition]
