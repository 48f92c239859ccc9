"""Buying spends with the symbols left on a roll."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules_core import Ruling, listed

from ..data.dice import REPAIRS, Damage, Symbol
from ..data.encounters import Role
from ..data.spends import NAMED_DROID_LOST_SKILL, Price, Spend, Subject, Tier
from ..rulings import BackdoorUses, EarlierTables, LostSkill, OwnThisSystem, QuickAccess, RepeatSpends
from .dice.rolls import Throw

Budget = Mapping[Symbol, int]

# What a form and a saved roll call each count of symbols, apart from Successes.
SPENDABLE = {
    Symbol.ADVANTAGE: "advantage",
    Symbol.THREAT: "threat",
    Symbol.TRIUMPH: "triumphs",
    Symbol.DESPAIR: "despairs",
}
MISHAPS = Symbol.THREAT, Symbol.DESPAIR
# Outside the basic rules, one of these pays for one row of the lesser symbol, whatever its price.
STAND_INS = {Symbol.ADVANTAGE: Symbol.TRIUMPH, Symbol.THREAT: Symbol.DESPAIR}
# The rows that one of our readings changes, and what each then says besides.
_RULED_ROWS: dict[Spend, tuple[Ruling, str]] = {
    Spend.QUICK_ACCESS: (QuickAccess.BUYER, "By our ruling, only your own checks do."),
    Spend.I_OWN_THIS_SYSTEM: (OwnThisSystem.BUYER, "By our ruling, it waits for a check of yours."),
    Spend.LOST_SKILL: (LostSkill.NAMED, "By our ruling, an NPC droid must have a name to count."),
    Spend.PERMANENT_BACKDOOR: (BackdoorUses.REUSABLE, "By our ruling, it is reusable."),
}


class Menu(NamedTuple):
    """The tables in use, and what is known of whoever rolled."""

    tiers: tuple[Tier, ...]
    role: Role
    passed: bool
    subject: Subject = Subject.ANYTHING

    def lists(self, spend: Spend) -> bool:
        terms = spend.terms
        return (
            terms.tier in self.tiers
            and terms.role in (None, self.role)
            and terms.passed in (None, self.passed)
            and not (terms.droid and self.subject is Subject.COMPUTER)
        )


class Purchase(NamedTuple):
    spend: Spend
    paid: Price


class Bill(NamedTuple):
    """What has been bought and what is left. `unpaid` spends were asked for, but this roll cannot buy them."""

    purchases: tuple[Purchase, ...]
    left: Budget
    unpaid: tuple[Spend, ...] = ()

    @property
    def bought(self) -> tuple[Spend, ...]:
        return tuple(purchase.spend for purchase in self.purchases)


def tiers_in_play(tier: Tier, *, with_basic: bool, with_intermediate: bool) -> tuple[Tier, ...]:
    """A set of rules, and whichever of the earlier sets are stacked with it."""
    always = EarlierTables.ALWAYS.holds()
    stacked = {Tier.BASIC: with_basic, Tier.INTERMEDIATE: with_intermediate}
    earlier = list(Tier)[: list(Tier).index(tier)]
    return (*(each for each in earlier if always or stacked[each]), tier)


def budget_of(roll: Throw, spare_successes: int = 0) -> Budget:
    """Advantage and Threat cancel. Triumphs and Despairs never do. Only the basic rules spend Successes."""
    return {
        Symbol.SUCCESS: spare_successes,
        Symbol.ADVANTAGE: max(0, roll.net_advantage),
        Symbol.TRIUMPH: roll.count_of(Symbol.TRIUMPH),
        Symbol.THREAT: max(0, -roll.net_advantage),
        Symbol.DESPAIR: roll.count_of(Symbol.DESPAIR),
    }


def symbols_in_words(symbols: Budget) -> str:
    return listed(symbol.times(count) for symbol, count in symbols.items() if count)


def effect_of(spend: Spend) -> str:
    """What a row does under the rulings in force."""
    reading, addition = _RULED_ROWS.get(spend, (None, ""))
    return f"{spend.terms.effect} {addition}" if reading and reading.holds() else spend.terms.effect


def settle(menu: Menu, budget: Budget, wanted: Iterable[Spend]) -> Bill:
    """Buy each spend in turn, setting aside any that the roll does not allow."""
    bill, unpaid = Bill((), budget), []
    for spend in wanted:
        if larger := _with(spend, menu, budget, bill):
            bill = larger
        else:
            unpaid.append(spend)
    return bill._replace(unpaid=tuple(unpaid))


def offers(menu: Menu, budget: Budget, bill: Bill) -> list[Purchase]:
    """What can be bought next, in table order, and what each would be paid with."""
    return [
        Purchase(spend, price if price.amount <= bill.left[price.symbol] else Price(1, STAND_INS[price.symbol]))
        for spend in Spend
        if _with(spend, menu, budget, bill)
        for price in [_price(spend, menu, again=spend in bill.bought)]
    ]


def hard_crash_repair(despairs: int) -> int:
    """Purple dice: the usual repair for Major damage, and one more for each Despair spent."""
    return REPAIRS[Damage.MAJOR].dice + despairs


def _with(spend: Spend, menu: Menu, budget: Budget, bill: Bill) -> Bill | None:
    if not menu.lists(spend):
        return None
    if spend in bill.bought and not spend.terms.repeats and RepeatSpends.ONCE.holds():
        return None
    return _pay((*bill.bought, spend), menu, budget)


def _price(spend: Spend, menu: Menu, *, again: bool) -> Price:
    """A spend that asks for further symbols takes them one at a time."""
    if spend is Spend.LOST_SKILL and (menu.subject is Subject.NAMED_DROID or LostSkill.EVERY_DROID.holds()):
        return NAMED_DROID_LOST_SKILL
    return Price(1, spend.price.symbol) if again and spend.terms.repeats else spend.price


def _pay(spends: Sequence[Spend], menu: Menu, budget: Budget) -> Bill | None:
    """Pay for the whole lot afresh, so that the order of buying never costs you an option.

    A Triumph or Despair stands in only where the lesser symbol runs out, and then for the dearest row.
    """
    prices = [_price(spend, menu, again=spend in spends[:index]) for index, spend in enumerate(spends)]
    left = dict(budget)
    for price in prices:
        left[price.symbol] -= price.amount
    for index, price in sorted(enumerate(prices), key=lambda entry: -entry[1].amount):
        greater = STAND_INS.get(price.symbol)
        if greater and left[price.symbol] < 0 and spends[index].terms.tier is not Tier.BASIC:
            left[price.symbol] += price.amount
            left[greater] -= 1
            prices[index] = Price(1, greater)
    return Bill(tuple(map(Purchase, spends, prices)), left) if min(left.values()) >= 0 else None
