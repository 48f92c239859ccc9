"""Whose turn it is and what they can do, for the GM or for the player whose turn it is."""

from rules_core import (
    Block,
    Button,
    Buttons,
    Form,
    Headline,
    Note,
    Panel,
    RuleError,
    Spotlight,
    end_turn,
    listed,
    percent,
)

from ...data.dice import Symbol
from ...data.encounters import Action, Goal
from ...data.jobs import Job, Task
from ...data.spends import Price, Spend
from ...rules.dice.odds import pass_chance
from ...rules.spending import MISHAPS, symbols_in_words
from ...rules.tracker import jobs
from ...rules.tracker.actions import Plan, can_use_backdoor, can_walk_in, hindrance, planned_check, targets, worthwhile
from ...rules.tracker.jobs import Errand
from ...rules.tracker.people import Participant
from ...rules.tracker.purchases import ASKS, TIMED, Offer, bill_of, mishaps_left, open_offers
from ...rules.tracker.scene import Encounter, LastRoll
from ...rules.tracker.secrets import Hand, hand_for_errand, hand_for_plan
from ..chapters.spending import cost_icons, price_tag, tone_of
from ..rolling.reports import symbol_row
from .checks import do_job, first_goal, make_check
from .purchases import answer, buy, improvise, symbols_left, take_strain
from .turns import learn, log_in, skip_turn, use_backdoor
from .words import system_in_words


def spotlight(scene: Encounter) -> Spotlight:
    """Outside an encounter, one check follows another with no turn to end."""
    if waits_for_the_gm(scene):
        return Spotlight(
            Note("The GM spends your Threat and Despair before you go on.", tone="warn"), *_spending(scene)
        )
    if not scene.in_rounds:
        return Spotlight(*_spending(scene), *_jobs(scene))
    if scene.actor.acted:
        return Spotlight(Buttons(Button("End turn", end_turn), _backdoor(scene)), *_spending(scene))
    return Spotlight(*_acting(scene), *_jobs(scene))


def waits_for_the_gm(scene: Encounter) -> bool:
    """Unspent symbols lapse, so a player who went on would be rid of the bad ones."""
    return not scene.behind_the_screen and bool(mishaps_left(scene))


def headline(scene: Encounter) -> Headline:
    if scene.last_roll and (scene.actor.acted or not scene.in_rounds):
        passed, left = scene.last_roll.passed, symbols_in_words(bill_of(scene).left)
        text = f"{scene.actor.name} {'passes' if passed else 'fails'}"
        return Headline(text, f"{left or 'Nothing'} left to spend", tone="good" if passed else "bad")
    if not scene.in_rounds:
        return Headline(f"{scene.actor.name}'s check", system_in_words(scene))
    return Headline(
        f"Round {scene.round}: {scene.actor.name}", system_in_words(scene), tone="warn" if scene.lockdown else "plain"
    )


def _acting(scene: Encounter) -> list[Block | None]:
    forms: list[Button] = []
    denied: dict[str, list[str]] = {}
    for action in worthwhile(scene):
        if reason := hindrance(scene, action):
            denied.setdefault(reason, []).append(action.label)
        else:
            forms += _forms(scene, action)
    walks_in = hand_for_plan(scene, Plan(Action.ACCESS)) is not Hand.BLIND and can_walk_in(scene)
    reasons = [Note(f"{reason}: {listed(actions)}.", tone="muted") for reason, actions in denied.items()]
    return [
        Buttons(
            _backdoor(scene),
            Button("Log in, with no roll", log_in) if walks_in else None,
            *forms,
            Button("Skip turn", skip_turn, tone="muted"),
        ),
        Panel("Not possible now", *reasons, tone="muted", folded=True) if reasons else None,
    ]


def _forms(scene: Encounter, action: Action) -> list[Form]:
    """The form asks for the opponent. Those whose numbers are secret get a second form, which rolls blind."""
    if not action.opposed:
        args = {"attempt": action, "target": None, "hand": hand_for_plan(scene, Plan(action))}
        return [Form(action.label, make_check, args, detail=_first_look(scene, Plan(action)))]
    hands: dict[Hand, list[Participant]] = {}
    for each in targets(scene, action):
        hands.setdefault(hand_for_plan(scene, Plan(action, each)), []).append(each)
    return [
        Form(
            f"{action}: {listed(each.name for each in foes)}" if len(hands) > 1 else action.label,
            make_check,
            {"attempt": action, "hand": hand},
            detail=f"{len(foes)} targets" if foes[1:] else _first_look(scene, Plan(action, foes[0], first_goal())),
        )
        for hand, foes in hands.items()
    ]


def _first_look(scene: Encounter, plan: Plan) -> str:
    """The chance to pass, with the form as it opens."""
    check = planned_check(scene, plan)
    if hand_for_plan(scene, plan) is Hand.BLIND:
        return "Odds unknown"
    try:
        chance = percent(pass_chance(check))
    except RuleError:
        return "Too many dice"
    return f"{chance} if {plan.command}" if plan.action is Action.ENACT else f"{chance} to pass"


def _job_form(scene: Encounter, errand: Errand) -> Form:
    job, task = (errand.work, None) if isinstance(errand.work, Job) else (None, errand.work)
    inputs: dict[str, object] = {"difficulty": errand.difficulty}
    if task is Task.TRAINING_GAME:
        inputs["players"] = tuple(scene.allies(scene.actor))
    args = {"job": job, "task": task, "target": errand.target, "droid": errand.droid}
    return Form(errand.label, do_job, {**args, "hand": hand_for_errand(scene, errand)}, inputs=inputs)


def _jobs(scene: Encounter) -> list[Block | None]:
    """In an encounter these fold away, so that the slicing actions stay on one screen."""
    groups: dict[str, list[Form]] = {"Computers checks": [], "Tasks": [], "Checks of other skills": []}
    denied: dict[str, None] = {}
    for errand in jobs.errands(scene):
        if reason := jobs.hindrance(scene, errand):
            denied[reason] = None
        else:
            kind = "Tasks" if isinstance(errand.work, Task) else "Computers checks"
            groups[kind if errand.computers else "Checks of other skills"].append(_job_form(scene, errand))
    panels = [
        Panel(title, Buttons(*forms), folded=scene.in_rounds or title != "Computers checks")
        for title, forms in groups.items()
        if forms
    ]
    return [*panels, *(Note(f"{reason}, so some checks are not offered.", tone="muted") for reason in denied)]


def _backdoor(scene: Encounter) -> Button | None:
    return Button("Use the backdoor", use_backdoor, tone="good") if can_use_backdoor(scene) else None


def _spending(scene: Encounter) -> list[Block | None]:
    if not (roll := scene.last_roll):
        return []
    bill = bill_of(scene)
    paid = listed(f"{each.spend} ({each.paid})" for each in bill.purchases)
    blocks: list[Block | None] = [symbol_row(bill.left, "Left to spend"), Note(f"Bought: {paid}.") if paid else None]
    if traced := scene.find(roll.tracing):
        goals = (Button(goal.label, learn, {"target": traced, "goal": goal}) for goal in Goal)
        blocks.append(Buttons(*goals, title=f"Learn {traced.name}'s"))
    if roll.questions:
        asked = (Form(each.label, answer, {"question": each}) for each in roll.questions)
        blocks.append(Buttons(*asked, title="For the GM, if you want it in the log"))
    if not (symbols := symbols_left(scene)):
        return blocks
    gm, stacked = scene.behind_the_screen, len(scene.tiers) > 1
    offers = [each for each in open_offers(scene) if gm or each.purchase.spend.price.symbol not in MISHAPS]
    for tier in reversed(scene.tiers):
        buttons = [_spend(scene, each, roll) for each in offers if each.purchase.spend.terms.tier is tier]
        blocks.append(Buttons(*buttons, title=f"{tier} spends" * stacked) if buttons else None)
    if not gm:
        return blocks
    cost, detail = cost_icons(Price(1, Symbol.THREAT)), "1 Threat: 1 strain, as in the base game."
    strain = Button("Suffer strain", take_strain, detail=detail, icons=cost, tone="bad")
    own_idea = Form("Something else", improvise, inputs={"symbol": symbols[0], "bearer": scene.actor})
    return [*blocks, Buttons(_decoys(scene, roll), strain if Symbol.THREAT in symbols else None, own_idea)]


def _decoys(scene: Encounter, roll: LastRoll) -> Form | None:
    mishaps = mishaps_left(scene)
    if not (roll.decoyed and mishaps):
        return None
    inputs = {"symbol": mishaps[0], "bearer": scene.actor}
    return Form("False information", improvise, inputs=inputs, detail="The GM says what the decoys show.", tone="bad")


def _spend(scene: Encounter, offer: Offer, roll: LastRoll) -> Button:
    """Only the GM is asked what is found, and how much time is saved."""
    spend, actions, gm = offer.purchase.spend, offer.actions, scene.behind_the_screen
    asks = spend in ASKS if gm else spend is Spend.FAMILIAR_CODE
    inputs: dict[str, object] = {"minutes": roll.minutes} if gm and spend in TIMED else {}
    if actions:
        inputs["chosen"] = Action.ENACT if Action.ENACT in actions else actions[-1]
    return (Form if actions or asks else Button)(
        f"{spend}: {offer.target.name}" if offer.target and len(scene.allies(offer.target)) > 1 else spend.label,
        buy,
        {"spend": spend, "target": offer.target, "actions": actions},
        inputs=inputs,
        detail=price_tag(offer.purchase),
        icons=cost_icons(offer.purchase.paid),
        tone=tone_of(spend),
    )
