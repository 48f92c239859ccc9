"""Spending the symbols from one roll."""

from typing import Annotated

from rules_core import (
    Button,
    Buttons,
    Check,
    Field,
    Headline,
    Icon,
    Note,
    Result,
    RuleError,
    Step,
    Steps,
    Tone,
    calculator,
    listed,
)

from ...data.dice import Symbol
from ...data.encounters import Role
from ...data.jobs import Task
from ...data.spends import Price, Spend, Subject, Tier
from ...rules import spending
from ...rules.dice.rolls import Throw
from ...rules.spending import SPENDABLE, Bill, Budget, Menu, Purchase, symbols_in_words, tiers_in_play
from ...rules.tasks import budget_after
from ..rolling.checks import MOST_SYMBOLS
from ..rolling.inputs import stacks_by_choice
from ..rolling.reports import icon, symbol_row

_MOST_PURCHASES = 40
_TABLES = "Tables in use"


def price_tag(offer: Purchase) -> str:
    return f"{offer.paid}: {spending.effect_of(offer.spend)}"


def cost_icons(price: Price) -> list[Icon]:
    return [icon(price.symbol)] * price.amount


def tone_of(spend: Spend) -> Tone:
    return "bad" if spend.price.symbol in spending.MISHAPS else "good"


def _intermediate(table: Tier, with_intermediate: bool) -> bool:
    return Tier.INTERMEDIATE in tiers_in_play(table, with_basic=False, with_intermediate=with_intermediate)


def _buys_time(table: Tier, with_basic: bool, passed: bool) -> bool:
    return passed and Tier.BASIC in tiers_in_play(table, with_basic=with_basic, with_intermediate=False)


@calculator("Spend your symbols")
def symbol_spending(
    advantage: Annotated[int, Field("Advantage", min=0, max=MOST_SYMBOLS, rolled=True)] = 0,
    threat: Annotated[int, Field("Threat", min=0, max=MOST_SYMBOLS, rolled=True)] = 0,
    triumphs: Annotated[int, Field("Triumphs", min=0, max=MOST_SYMBOLS, rolled=True)] = 0,
    despairs: Annotated[int, Field("Despairs", min=0, max=MOST_SYMBOLS, rolled=True)] = 0,
    passed: Annotated[bool, Field("The check passed")] = False,
    table: Annotated[Tier, Field("Table", fold=_TABLES)] = Tier.ENCOUNTER,
    with_basic: Annotated[
        bool, Field("Stack the basic table", when=lambda table: stacks_by_choice(table, Tier.BASIC), fold=_TABLES)
    ] = False,
    with_intermediate: Annotated[
        bool,
        Field(
            "Stack the intermediate table", when=lambda table: stacks_by_choice(table, Tier.INTERMEDIATE), fold=_TABLES
        ),
    ] = False,
    extra_successes: Annotated[
        int, Field("Successes past the first", min=0, max=2 * MOST_SYMBOLS, rolled=True, when=_buys_time)
    ] = 0,
    role: Annotated[Role, Field("Who rolled", when=lambda table: table is Tier.ENCOUNTER)] = Role.INTRUDER,
    subject: Annotated[Subject, Field("Working on", when=_intermediate)] = Subject.ANYTHING,
    bought: Annotated[tuple[Spend, ...], Field("Bought", count=(0, _MOST_PURCHASES), hidden=True, rolled=True)] = (),
) -> Result:
    """What the symbols that you rolled can buy. Tap a spend to buy it, and tap it again to take it back."""
    if extra_successes and not passed:
        raise RuleError("A failed check has no Successes to spend.", field="extra_successes")
    roll = Throw(
        {Symbol.ADVANTAGE: advantage, Symbol.THREAT: threat, Symbol.TRIUMPH: triumphs, Symbol.DESPAIR: despairs}
    )
    tiers = tiers_in_play(table, with_basic=with_basic, with_intermediate=with_intermediate)
    menu, budget = Menu(tiers, role, passed, subject), spending.budget_of(roll, extra_successes)
    bill = spending.settle(menu, budget, bought)
    offered = spending.offers(menu, budget, bill)
    crashes = bill.bought.count(Spend.HARD_CRASH)
    return Result(
        _headline(bill, offered),
        _set_aside(bill),
        symbol_row(bill.left),
        _buttons(bill, offered),
        Note(f"Repairing the Hard Crash takes {spending.hard_crash_repair(crashes)} purple dice.") if crashes else None,
        _working(budget, bill, cancelled=min(advantage, threat)),
        options=[offer.spend.label for offer in offered],
        bought=[spend.label for spend in bill.bought],
        **{f"{symbol.id}_left": count for symbol, count in bill.left.items()},
    )


def _headline(bill: Bill, offered: list[Purchase]) -> Headline:
    if left := symbols_in_words(bill.left):
        return Headline(f"{left} left", f"{len(offered) or 'Nothing'} to choose from")
    if bill.purchases:
        return Headline("Nothing left", f"{len(bill.purchases)} bought")
    return Headline("Nothing to spend", "Enter the symbols that you rolled", tone="muted")


def _set_aside(bill: Bill) -> Note | None:
    """Changing the table after buying is normal, so what it no longer allows is named, and the rest stands."""
    names = listed(dict.fromkeys(bill.unpaid))
    return Note(f"Not bought, because this roll does not allow it: {names}.", tone="warn") if names else None


def _buttons(bill: Bill, offered: list[Purchase]) -> Buttons | None:
    """In table order, so that a spend keeps its place once it is bought."""
    bought, buttons = bill.bought, []
    for spend in Spend:
        for index, purchase in enumerate(bill.purchases):
            if purchase.spend is spend:
                rest = bought[:index] + bought[index + 1 :]
                buttons.append(_toggle(spend.label, price_tag(purchase), purchase, rest, on=True))
        for offer in (each for each in offered if each.spend is spend):
            label, detail = (f"{spend} again", str(offer.paid)) if spend in bought else (spend.label, price_tag(offer))
            buttons.append(_toggle(label, detail, offer, (*bought, spend), on=False))
    if bill.purchases or bill.unpaid:
        buttons.append(Button("Take everything back", inputs={"bought": ()}))
    return Buttons(*buttons) if buttons else None


def _toggle(label: str, detail: str, purchase: Purchase, bought: tuple[Spend, ...], *, on: bool) -> Button:
    cost, tone, too_many = cost_icons(purchase.paid), tone_of(purchase.spend), len(bought) > _MOST_PURCHASES
    return Button(label, inputs={"bought": bought}, detail=detail, icons=cost, tone=tone, on=on, disabled=too_many)


def _working(budget: Budget, bill: Bill, *, cancelled: int) -> Steps | None:
    if not (cancelled or bill.purchases):
        return None
    note = f"{cancelled} Advantage and {cancelled} Threat cancel" if cancelled else ""
    return Steps(
        Step("To spend", symbols_in_words(budget) or "Nothing", note, rule="spending"),
        *(Step(each.spend.label, f"−{each.paid}", rule=each.spend.terms.tier.heading) for each in bill.purchases),
        Step("Left", symbols_in_words(bill.left) or "Nothing", total=True),
    )


def spendable(check: Check, task: Task | None = None, **preset: object) -> Check:
    """For a calculator: the roll's values, and a button that leads to spending exactly its symbols."""

    def hand_over(roll: Throw) -> Buttons | None:
        budget = budget_after(task, roll, buys_time=True)
        counts = {name: budget[each] for each, name in SPENDABLE.items()}
        inputs = {**counts, "passed": roll.passed, "extra_successes": budget[Symbol.SUCCESS], **preset}
        return Buttons(Button("Spend this roll", to=symbol_spending, inputs=inputs)) if any(budget.values()) else None

    return check.adding(
        hand_over,
        passed=lambda roll: roll.passed,
        net_success=lambda roll: roll.net_success,
        net_advantage=lambda roll: roll.net_advantage,
    )
