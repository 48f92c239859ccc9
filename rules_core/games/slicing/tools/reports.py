"""The blocks that show a pool, its odds and a roll."""

from collections.abc import Mapping
from fractions import Fraction

from rules_core import Bars, Block, Headline, Note, Panel, Result, Step, Steps, percent, signed

from ..data.dice import Symbol
from ..rules.odds import Chances, check_chances, net_success_odds, threat_chance
from ..rules.pools import Check
from ..rules.rolls import Roll, beyond_the_pool
from ..rules.spending import budget_of
from .pictures import pool_in_words, pool_row, rolled_row, symbols_in_words

_LAST_BAR = 5


def pool_working(check: Check) -> Steps | None:
    steps = [
        Step(term.source, pool_in_words(term.change, signs=True), term.how, rule=term.rule) for term in check.terms
    ]
    return Steps(*steps, title="Where the dice come from") if steps else None


def pool_pictures(check: Check) -> list[Block | None]:
    rival = check.rival
    return [
        pool_row(check.pool, "Your pool" if check.terms else ""),
        None if rival is None else pool_row(rival, f"Your opponent rolls {pool_in_words(rival)}"),
        Note("That is harder than Formidable. No rule caps it.", tone="warn") if check.pool.past_formidable else None,
    ]


def odds_headline(check: Check, chances: Chances) -> Headline:
    """A pool that the page built is part of the answer. One that the reader typed leaves room for more odds."""
    rest = {Symbol.ADVANTAGE: chances.advantage, Symbol.TRIUMPH: chances.triumph, Symbol.DESPAIR: chances.despair}
    more = " · ".join(f"{symbol} {percent(chance)}" for symbol, chance in rest.items() if chance)
    detail = pool_in_words(check.pool) if check.terms else more
    return Headline(f"{percent(chances.success)} to pass", detail)


def symbol_chart(check: Check, chances: Chances, more: Mapping[str, Fraction] | None = None) -> Bars:
    bars = {
        "Pass": chances.success,
        **(more or {}),
        "Advantage": chances.advantage,
        "Threat": threat_chance(check.pool),
        "Triumph": chances.triumph,
        "Despair": chances.despair,
    }
    return Bars(bars, title="Odds after cancelling", mark=["Pass"])


def success_chart(check: Check) -> Bars:
    odds = net_success_odds(check)
    passing = {str(net): odds[net] for net in range(1, _LAST_BAR)} | {f"{_LAST_BAR}+": odds.at_least(_LAST_BAR)}
    return Bars({"Fail": odds.at_most(0), **passing}, title="Net Successes", mark=passing)


def verdict(roll: Roll) -> str:
    return f"Pass with {Symbol.SUCCESS.times(roll.net_success)}" if roll.passed else "Fail"


def spare_symbols(roll: Roll) -> str:
    return symbols_in_words(budget_of(roll))


def roll_headline(roll: Roll) -> Headline:
    spare = spare_symbols(roll)
    return Headline(verdict(roll), f"{spare or 'Nothing'} to spend", tone="good" if roll.passed else "bad")


def roll_working(roll: Roll) -> Steps:
    def term(symbol: Symbol, sign: int, note: str = "") -> Step | None:
        count = roll.count_of(symbol)
        return Step(symbol.label, signed(sign * count), note) if count else None

    rival = roll.rival_successes
    return Steps(
        term(Symbol.SUCCESS, +1),
        term(Symbol.TRIUMPH, +1, "Each is a Success too"),
        term(Symbol.FAILURE, -1),
        term(Symbol.DESPAIR, -1, "Each is a Failure too"),
        None if rival is None else Step("Opponent's Successes", signed(-rival), rule="opposed"),
        Step("Net Successes", roll.net_success, "You need 1", rule="reading", total=True),
        term(Symbol.ADVANTAGE, +1),
        term(Symbol.THREAT, -1),
        Step(f"Net {'Threat' if roll.net_advantage < 0 else 'Advantage'}", abs(roll.net_advantage), total=True),
        title="Reading the roll",
    )


def roll_pictures(check: Check, roll: Roll) -> list[Block | None]:
    """The dice that the page rolled, or a warning if typed ones cannot have come from the pool."""
    extra = " and ".join(symbol.label for symbol in beyond_the_pool(roll, check.pool))
    return [
        rolled_row(roll.dice),
        rolled_row(roll.rival_dice, "Your opponent's roll"),
        Note(f"That is more {extra} than this pool can show. It is counted as typed.", tone="warn") if extra else None,
    ]


def roll_values(roll: Roll | None) -> dict[str, object]:
    return {name: getattr(roll, name, None) for name in ("passed", "net_success", "net_advantage")}


def check_result(
    check: Check,
    roll: Roll | None,
    *notes: Block | None,
    more: Mapping[str, Fraction] | None = None,
    **values: object,
) -> Result:
    """The odds until there is a roll, and then the roll, with the odds folded away."""
    chances = check_chances(check)
    odds, chart = odds_headline(check, chances), symbol_chart(check, chances, more)
    values = {**chances._asdict(), **values, "pool": str(check.pool), **roll_values(roll)}
    if roll is None:
        by_successes = Panel("Odds of each number of Successes", success_chart(check), folded=True)
        return Result(odds, *pool_pictures(check), *notes, chart, pool_working(check), by_successes, **values)
    return Result(
        roll_headline(roll),
        *roll_pictures(check, roll),
        *notes,
        roll_working(roll),
        Panel(f"The pool: {odds.text}", *pool_pictures(check), chart, pool_working(check), folded=True),
        **values,
    )
