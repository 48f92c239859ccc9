"""A social exchange in a scene: each side's roll, the defender's answer, and the initiator's choices."""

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
    sentences,
)

from ...data import LONGEST_TASK, Condition
from ...rules.scene.encounter import Cue, Encounter, Offer
from ...rules.scene.exchanges import answered, presented, resisted
from ...rules.scene.members import Participant
from ...rules.sheets.skills import Approach
from ...rules.social import Exchange, alternatives_to, is_hostile, leverage
from ..checks.blocks import plain_check
from ..checks.inputs import Bribe, ModifierInputs, further_skills, modifiers_of, more_skills_field, percentages
from ..social.blocks import effect_of, exchange_check, growth_of
from .cards import said

Task = Annotated[str, Field("The task", max=LONGEST_TASK, when=lambda condition: condition is Condition.COERCION)]


def _resistances(defender: Participant) -> list[Approach]:
    return defender.sheet.resistances()


def _at_once(later: bool) -> bool:
    return not later


def _may_be_hostile(who: Participant, defender: Participant, condition: Condition) -> bool:
    return who.is_under(Condition.ATTACHMENT, defender.name) and not is_hostile(condition)


@action("Exchange", in_turn=True)
def start_exchange(
    scene: Encounter,
    who: Participant,
    by_player: bool,
    *,
    defender: Annotated[Participant, Field("With", choices=lambda scene, who: scene.others(who))],
    condition: Annotated[Condition, Field("Presenting")] = Condition.ATTACHMENT,
    approach: Annotated[Approach, Field("Rolling", choices=lambda who, condition: who.sheet.presenting(condition))],
    more_skills: Annotated[
        tuple[str, ...], more_skills_field(lambda who, approach: further_skills(who.sheet, approach))
    ] = (),
    later: Annotated[bool, Field("The defender rolls separately")] = False,
    defender_approach: Annotated[Approach, Field("Resisting with", choices=_resistances, when=_at_once)],
    hostile: Annotated[bool, Field("This is hostile, despite Attachment", when=_may_be_hostile)] = False,
    task: Task = "",
    bribe: Bribe = 0,
    typed: ModifierInputs = ModifierInputs(),
    defender_advantages: Annotated[tuple[int, ...], percentages("Defender's Advantages", _at_once)] = (),
    defender_impairments: Annotated[tuple[int, ...], percentages("Defender's Impairments", _at_once)] = (),
) -> Check:
    if hostile := hostile or is_hostile(condition, bribe):
        scene.require_open_to_hostility(who, defender, field="condition")
    approach = who.sheet.with_skills(approach, more_skills)
    modifiers = leverage(condition, who.relationship(defender.name, condition).times, bribe) + typed.modifiers
    mine = who.check(approach, modifiers, defender.name if hostile else "")
    deed = f"{who.name} presents {condition} to {defender.name}"

    def offered(successes: int, resisted: int = 0) -> Encounter:
        offer = Offer(who.id, defender.id, condition, Exchange(successes, resisted).turns, task=task, unresisted=later)
        after = presented(scene, offer, approach.attribute, bribed=bool(bribe), hostile=hostile)
        if by_player and defender.name not in who.met:
            after = after.update(who, met=(*who.met, defender.name))
        bonds = (each.relationship(defender.name, condition) for each in (who, after.who(who.id)))
        return after.told(growth_of(who.name, *bonds))

    if later:
        return plain_check(mine, who, aim="to pass, before they resist").then(deed, offered)
    theirs = defender.check(defender_approach, modifiers_of(defender_advantages, defender_impairments, "defender_"))
    return exchange_check(condition, mine, theirs, who, defender).then(deed, offered)


def exchange_form(scene: Encounter, who: Participant, *, disabled: bool, by_player: bool) -> Form:
    """With only one other character in the scene, there is no need to ask with whom.

    A player neither chooses nor rolls for the defender, so theirs is always resisted separately.
    """
    focus = {each.id for each in scene.open_to_hostility(who)}
    others = sorted(scene.others(who), key=lambda each: (each.id not in focus, each.player == who.player))
    likely = {"defender": others[0]} if others else {}
    args = {"who": who, "by_player": by_player, **(likely if len(others) == 1 else {})}
    args |= {"later": True} if by_player else {}
    return Form("Exchange", start_exchange, args, inputs=likely, disabled=disabled)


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
    approach: Annotated[Approach, Field("Resisting with", choices=_resistances)],
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    offer, attempt = _waiting(scene), defender.check(approach, typed.modifiers)

    def read(successes: int) -> Verdict:
        turns = Exchange(offer.successes, successes).turns
        return Verdict(f"{offer.condition} for {counted(turns, 'turn')}" if turns else "No effect", not turns)

    check = plain_check(attempt, defender, "to shrug it off", read)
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
        return said(after, f"{defender.name} rejects {offer.condition}, and takes {lasting} and {cost}.")
    accepted = f"{defender.name} accepts {lasting}."
    bonds = (each.who(offer.who).relationship(defender.name, taken) for each in (scene, after))
    log = sentences(accepted, dropping and f"{initiator.name} drops {dropping}.", growth_of(initiator.name, *bonds))
    return Outcome(after, log, aloud=accepted)


@action("Present")
def present_instead(scene: Encounter, cue: Cue, condition: Condition, task: Task = "") -> Outcome[Encounter]:
    offer = replace(_waiting(scene), condition=condition, task=task, dropping="")
    return said(replace(scene, offer=offer), f"{scene.who(offer.who).name} presents {condition} instead.")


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
    title = f"{scene.who(offer.defender).name} {'resists' if offer.unresisted else 'answers'}"
    return Panel(title, terms, *choices, tone="warn")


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
