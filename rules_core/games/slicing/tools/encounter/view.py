"""The encounter as the table sees it: whose turn it is, what they can do, then everyone's standing."""

from rules_core import (
    Block,
    Button,
    Buttons,
    Clock,
    Facts,
    Form,
    Headline,
    Note,
    Panel,
    Result,
    RuleError,
    end_turn,
    listed,
    percent,
    removal,
    tracker,
)

from ...data.dice import Damage, Difficulty
from ...data.encounters import FULL_SIGNATURE, Action, Role
from ...migrations import with_ids_and_timers
from ...rules.encounter.checks import Plan, can_use_backdoor, can_walk_in, hindrance, planned_check, targets, worthwhile
from ...rules.encounter.purchases import Offer, bill_of, open_offers
from ...rules.encounter.state import Access, Encounter, Participant
from ...rules.odds import pass_chance
from ...rules.spending import symbols_in_words
from ..pictures import pool_in_words
from ..spending import price_tag, tone_of
from .checks import log_in, make_check, use_backdoor
from .purchases import buy, improvise, symbols_left
from .turns import add_slicer, end_encounter, give_turn, replace_gear, set_up_system, skip_turn
from .words import effect_in_words, programs_running

_CUSTOMS_HOUSE = Encounter("Imperial customs house", Difficulty.HARD, programs=1, defensive_slicing=1).join(
    Participant("Vex", Role.INTRUDER, intellect=4, computers=2),
    Participant("Warden", Role.DEFENDER, intellect=3, computers=2, access=Access.IN, authorised=True),
)


@tracker("Slicing encounter", example=_CUSTOMS_HOUSE, blank=Encounter(), migrations=[with_ids_and_timers])
def encounter(scene: Encounter) -> Result:
    """Pick an action, roll or type your dice, spend the symbols, and end the turn."""
    if not scene.acting:
        return Result(Headline("No slicers yet", _system(scene)), _set_up(scene), round=scene.round)
    under_way = scene.round > 1 or bool(scene.actor.acted or scene.opponents(scene.actor))
    return Result(
        _headline(scene),
        *(_spending(scene) if scene.actor.acted else _acting(scene)),
        _turn_order(scene),
        *(_standing(each) for each in scene.slicers),
        Panel("Set up", _set_up(scene), _changes(scene), *map(_effects_to_remove, scene.slicers), folded=under_way),
        round=scene.round,
    )


def _system(scene: Encounter) -> str:
    return f"{scene.rating} system, {'locked down' if scene.lockdown else programs_running(scene)}"


def _headline(scene: Encounter) -> Headline:
    if scene.last_roll and scene.actor.acted:
        passed, left = scene.last_roll.passed, symbols_in_words(bill_of(scene).left)
        text = f"{scene.actor.name} {'passes' if passed else 'fails'}"
        return Headline(text, f"{left or 'Nothing'} left to spend", tone="good" if passed else "bad")
    return Headline(
        f"Round {scene.round}: {scene.actor.name}", _system(scene), tone="warn" if scene.lockdown else "plain"
    )


def _acting(scene: Encounter) -> list[Block | None]:
    forms: list[Button] = []
    denied: dict[str, list[str]] = {}
    for action in worthwhile(scene):
        if reason := hindrance(scene, action):
            denied.setdefault(reason, []).append(action.label)
        else:
            forms += _forms(scene, action)
    return [
        Buttons(
            _backdoor(scene),
            Button("Log in, with no roll", log_in) if can_walk_in(scene) else None,
            *forms,
            Button("Skip turn", skip_turn, tone="muted"),
        ),
        *(Note(f"{reason}: {listed(actions)}.", tone="muted") for reason, actions in denied.items()),
    ]


def _forms(scene: Encounter, action: Action) -> list[Form]:
    plans = [Plan(action, each) for each in targets(scene, action)] or [Plan(action)]
    return [
        Form(
            f"{action}: {plan.target.name}" if plan.target and len(plans) > 1 else action.label,
            make_check,
            {"attempt": action, "target": plan.target},
            detail=_first_look(scene, plan),
        )
        for plan in plans
    ]


def _first_look(scene: Encounter, plan: Plan) -> str:
    """The chance to pass, with the form as it opens."""
    check = planned_check(scene, plan)
    try:
        chance = percent(pass_chance(check))
    except RuleError:
        return "Too many dice"
    return f"{chance} if {plan.command}" if plan.action is Action.ENACT else f"{chance} to pass"


def _backdoor(scene: Encounter) -> Button | None:
    return Button("Use the backdoor", use_backdoor, tone="good") if can_use_backdoor(scene) else None


def _spending(scene: Encounter) -> list[Block | None]:
    turn = Buttons(Button("End turn", end_turn), _backdoor(scene))
    if not scene.last_roll:
        return [turn]
    paid = listed(f"{each.spend} ({each.paid})" for each in bill_of(scene).purchases)
    receipt = Note(f"Bought: {paid}.") if paid else None
    if not (symbols := symbols_left(scene)):
        return [turn, receipt]
    crowded = len(scene.opponents(scene.actor)) > 1
    own_idea = Form("Something else", improvise, inputs={"symbol": symbols[0], "bearer": scene.actor})
    return [turn, receipt, Buttons(*(_spend(offer, crowded) for offer in open_offers(scene)), own_idea, title="Spend")]


def _spend(offer: Offer, name_the_target: bool) -> Button:
    spend, actions = offer.purchase.spend, offer.actions
    return (Form if actions else Button)(
        f"{spend}: {offer.target.name}" if name_the_target and offer.target else spend.label,
        buy,
        {"spend": spend, "target": offer.target, "actions": actions},
        inputs={"chosen": Action.ENACT if Action.ENACT in actions else actions[-1]} if actions else None,
        detail=price_tag(offer.purchase),
        tone=tone_of(spend),
    )


def _turn_order(scene: Encounter) -> Buttons | None:
    buttons = [
        Button(each.name, give_turn, {"who": each}, detail="Has acted" if each.acted else "Yet to act")
        for each in scene.slicers
        if each.id != scene.acting
    ]
    return Buttons(*buttons, title="Give the turn to") if buttons else None


def _standing(slicer: Participant) -> Panel:
    facts: dict[str, object] = {"Computers": pool_in_words(slicer.skill.dice)}
    if slicer.gear_boost:
        facts["Boost from gear"] = slicer.gear_boost
    if slicer.backdoor:
        facts["Backdoor"] = "Open"
    if slicer.gear is not Damage.NONE:
        facts["Gear"] = slicer.gear.label
    facts |= {f"Traced {lead.name}": listed(goal.label for goal in lead.traced) for lead in slicer.leads if lead.traced}
    return Panel(
        f"{slicer.name}, {slicer.role.id}: {slicer.access.label.lower()}",
        Facts(facts),
        *(
            Clock(FULL_SIGNATURE, lead.fragments, title=f"Fragments of {lead.name}'s signature")
            for lead in slicer.leads
            if lead.fragments
        ),
        *(Note(f"{effect.name}: {effect_in_words(effect)}.") for effect in slicer.timers),
    )


def _set_up(scene: Encounter) -> Buttons:
    system = {name: getattr(scene, name) for name in ("name", "rating", "programs", "defensive_slicing", "improved")}
    return Buttons(
        Form("Set up the system", set_up_system, inputs=system),
        Form("Add an intruder", add_slicer, {"role": Role.INTRUDER}),
        Form("Add a defender", add_slicer, {"role": Role.DEFENDER}, inputs={"access": True, "administrator": True}),
    )


def _changes(scene: Encounter) -> Buttons:
    return Buttons(
        Form("Replace gear", replace_gear, inputs={"slicer": scene.actor}),
        Form("End the encounter", end_encounter),
        *(removal(each, label=f"Remove {each.name}") for each in scene.slicers),
    )


def _effects_to_remove(slicer: Participant) -> Buttons | None:
    buttons = [removal(effect, slicer, label=f"Remove {effect.name}") for effect in slicer.timers]
    return Buttons(*buttons, title=f"{slicer.name}'s effects") if buttons else None
