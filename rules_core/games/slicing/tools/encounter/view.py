"""The encounter as the table sees it: whose turn it is, what they can do, then everyone's standing."""

from rules_core import (
    Block,
    Button,
    Buttons,
    Form,
    Headline,
    Note,
    Panel,
    Result,
    RuleError,
    end_turn,
    listed,
    percent,
    tracker,
)

from ...data.dice import Difficulty, Symbol
from ...data.encounters import Action, Goal, Role
from ...migrations import with_ids_and_timers
from ...rules.encounter.checks import Plan, can_use_backdoor, can_walk_in, hindrance, planned_check, targets, worthwhile
from ...rules.encounter.earlier_spends import TIMED
from ...rules.encounter.people import Access, Participant
from ...rules.encounter.purchases import Offer, bill_of, open_offers
from ...rules.encounter.state import Encounter, LastRoll
from ...rules.odds import pass_chance
from ...rules.spending import symbols_in_words
from ..spending import price_tag, tone_of
from .checks import first_goal, learn, log_in, make_check, use_backdoor
from .jobs import job_blocks
from .purchases import ASKS, answer, buy, improvise, symbols_left, take_strain
from .standing import set_up, standings, system_panel, upkeep
from .turns import give_turn, skip_turn
from .words import programs_running

_CUSTOMS_HOUSE = Encounter("Imperial customs house", Difficulty.HARD, programs=1, defensive_slicing=1).join(
    Participant("Vex", Role.INTRUDER, intellect=4, computers=2),
    Participant("Warden", Role.DEFENDER, intellect=3, computers=2, access=Access.IN, authorised=True),
)


@tracker("Slicing encounter", example=_CUSTOMS_HOUSE, blank=Encounter(), migrations=[with_ids_and_timers])
def encounter(scene: Encounter) -> Result:
    """Pick an action, roll or type your dice, spend the symbols, and end the turn."""
    if not scene.acting:
        return Result(Headline("No slicers yet", _system(scene)), set_up(scene), system_panel(scene), round=scene.round)
    under_way = scene.round > 1 or bool(scene.actor.acted or scene.last_roll or scene.opponents(scene.actor))
    return Result(
        _headline(scene),
        *_play(scene),
        _turn_order(scene),
        *standings(scene),
        Panel("Set up", set_up(scene), *upkeep(scene), folded=under_way),
        round=scene.round,
    )


def _play(scene: Encounter) -> list[Block | None]:
    """Outside an encounter, one check follows another with no turn to end."""
    if not scene.in_rounds:
        return [*_spending(scene), *job_blocks(scene)]
    if scene.actor.acted:
        return [Buttons(Button("End turn", end_turn), _backdoor(scene)), *_spending(scene)]
    return [*_acting(scene), *job_blocks(scene)]


def _system(scene: Encounter) -> str:
    if not scene.in_rounds:
        return f"{scene.rating} system"
    return f"{scene.rating} system, {'locked down' if scene.lockdown else programs_running(scene)}"


def _headline(scene: Encounter) -> Headline:
    if scene.last_roll and (scene.actor.acted or not scene.in_rounds):
        passed, left = scene.last_roll.passed, symbols_in_words(bill_of(scene).left)
        text = f"{scene.actor.name} {'passes' if passed else 'fails'}"
        return Headline(text, f"{left or 'Nothing'} left to spend", tone="good" if passed else "bad")
    if not scene.in_rounds:
        return Headline(f"{scene.actor.name}'s check", _system(scene))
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
    plans = [Plan(action, each, first_goal()) for each in targets(scene, action)] or [Plan(action)]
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
    if not (roll := scene.last_roll):
        return []
    paid = listed(f"{each.spend} ({each.paid})" for each in bill_of(scene).purchases)
    blocks: list[Block | None] = [Note(f"Bought: {paid}.") if paid else None]
    if traced := scene.find(roll.tracing):
        goals = (Button(goal.label, learn, {"target": traced, "goal": goal}) for goal in Goal)
        blocks.append(Buttons(*goals, title=f"Learn {traced.name}'s"))
    if roll.questions:
        asked = (Form(each.label, answer, {"question": each}) for each in roll.questions)
        blocks.append(Buttons(*asked, title="For the GM, if you want it in the log"))
    if not (symbols := symbols_left(scene)):
        return blocks
    offers, stacked = open_offers(scene), len(scene.tiers) > 1
    for tier in reversed(scene.tiers):
        listing = [each for each in offers if each.purchase.spend.terms.tier is tier]
        buttons = [_spend(each, _crowded(scene, each), roll) for each in listing]
        blocks.append(Buttons(*buttons, title=f"{tier} spends" if stacked else "Spend") if buttons else None)
    strain = Button("Suffer strain", take_strain, detail="1 Threat: 1 strain, as in the base game.", tone="bad")
    own_idea = Form("Something else", improvise, inputs={"symbol": symbols[0], "bearer": scene.actor})
    return [*blocks, Buttons(_decoys(scene, roll), strain if Symbol.THREAT in symbols else None, own_idea)]


def _decoys(scene: Encounter, roll: LastRoll) -> Form | None:
    mishaps = [each for each in symbols_left(scene) if each in (Symbol.THREAT, Symbol.DESPAIR)]
    if not (roll.decoyed and mishaps):
        return None
    inputs = {"symbol": mishaps[0], "bearer": scene.actor}
    return Form("False information", improvise, inputs=inputs, detail="The GM says what the decoys show.", tone="bad")


def _crowded(scene: Encounter, offer: Offer) -> bool:
    return offer.target is not None and sum(each.role is offer.target.role for each in scene.slicers) > 1


def _spend(offer: Offer, name_the_target: bool, roll: LastRoll) -> Button:
    spend, actions = offer.purchase.spend, offer.actions
    inputs: dict[str, object] = {"minutes": roll.minutes} if spend in TIMED else {}
    if actions:
        inputs["chosen"] = Action.ENACT if Action.ENACT in actions else actions[-1]
    return (Form if actions or spend in ASKS else Button)(
        f"{spend}: {offer.target.name}" if name_the_target and offer.target else spend.label,
        buy,
        {"spend": spend, "target": offer.target, "actions": actions},
        inputs=inputs,
        detail=price_tag(offer.purchase),
        tone=tone_of(spend),
    )


def _turn_order(scene: Encounter) -> Buttons | None:
    buttons = [
        Button(each.name, give_turn, {"who": each}, detail=_readiness(scene, each))
        for each in scene.slicers
        if each.id != scene.acting
    ]
    return Buttons(*buttons, title="Give the turn to") if buttons else None


def _readiness(scene: Encounter, slicer: Participant) -> str:
    return "" if not scene.in_rounds else "Has acted" if slicer.acted else "Yet to act"
