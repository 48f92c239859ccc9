"""The blocks that show a pool, its odds and a roll."""

from collections.abc import Mapping
from fractions import Fraction

from rules_core import Bars, Block, Headline, Note, Panel, Result, Step, Steps, Verdict, percent, signed
from rules_core.dice import Odds

from ...data.dice import Symbol
from ...data.jobs import Task
from ...rules.dice.odds import Chances, CheckOdds, symbol_chance
from ...rules.dice.pools import Handful
from ...rules.dice.rolls import Throw
from ...rules.spending import budget_of, symbols_in_words
from ...rules.tasks import budget_after
from .pictures import change_in_words, check_in_words, pool_in_words, pool_row

_LAST_BAR = 5
FORCE_POINTS = Symbol.LIGHT, Symbol.DARK


def pool_working(check: Handful) -> Steps | None:
    steps = [
        Step(term.source, change_in_words(term.change, term.symbols) or "No change", term.how, rule=term.rule)
        for term in check.terms
    ]
    return Steps(*steps, title="Where the dice come from") if steps else None


def pool_pictures(check: Handful) -> list[Block | None]:
    rival = check.rival
    return [
        pool_row(check.pool, "Your pool" if check.terms else ""),
        None if rival is None else pool_row(rival, f"Your opponent rolls {pool_in_words(rival)}"),
        Note("That is harder than Formidable. No rule caps it.", tone="warn") if check.pool.past_formidable else None,
    ]


def odds_headline(check: Handful, chances: Chances) -> Headline:
    """A pool that the page built is part of the answer. One that the reader typed leaves room for more odds."""
    rest = {Symbol.ADVANTAGE: chances.advantage, Symbol.TRIUMPH: chances.triumph, Symbol.DESPAIR: chances.despair}
    more = " · ".join(f"{symbol} {percent(chance)}" for symbol, chance in rest.items() if chance)
    detail = check_in_words(check) if check.terms else more
    return Headline(f"{percent(chances.success)} to pass", detail)


def symbol_chart(check: Handful, odds: CheckOdds, more: Mapping[str, Fraction] | None = None) -> Bars:
    chances = odds.chances
    bars = {
        "Pass": chances.success,
        **(more or {}),
        "Advantage": chances.advantage,
        "Threat": odds.threat,
        "Triumph": chances.triumph,
        "Despair": chances.despair,
        **{each.label: symbol_chance(each, check.pool) for each in FORCE_POINTS if check.pool.force},
    }
    return Bars(bars, title="Odds after cancelling", mark=["Pass"])


def success_chart(odds: Odds[int]) -> Bars:
    """There is no bar for failing: rounded among these, it might not add up with the chance to pass."""
    passing = {str(net): odds[net] for net in range(1, _LAST_BAR)} | {f"{_LAST_BAR}+": odds.at_least(_LAST_BAR)}
    return Bars(passing, title="Net Successes", mark=passing)


def roll_working(roll: Throw) -> Steps:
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


def forecast(check: Handful, more: Mapping[str, Fraction] | None = None) -> Result:
    odds = CheckOdds(check)
    return Result(
        odds_headline(check, odds.chances),
        *pool_pictures(check),
        symbol_chart(check, odds, more),
        pool_working(check),
        Panel("Odds of each number of Successes", success_chart(odds.net_success), folded=True),
        **odds.chances._asdict(),
    )


def verdict(roll: Throw, task: Task | None = None, *, buys_time: bool = False) -> Verdict:
    return _verdict(roll, f"{symbols_in_words(budget_after(task, roll, buys_time=buys_time)) or 'nothing'} to spend")


def bare_verdict(roll: Throw) -> Verdict:
    """For a roll whose symbols are not spent here."""
    return _verdict(roll, symbols_in_words(budget_of(roll)))


def initiative_verdict(roll: Throw) -> Verdict:
    text = f"{Symbol.SUCCESS.times(max(roll.net_success, 0))}, {Symbol.ADVANTAGE.times(max(roll.net_advantage, 0))}"
    return Verdict(text, True, _force_points(roll))


def _verdict(roll: Throw, symbols: str) -> Verdict:
    text = f"Pass with {Symbol.SUCCESS.times(roll.net_success)}" if roll.passed else "Fail"
    return Verdict(text, roll.passed, "; ".join(filter(None, (symbols, _force_points(roll)))), roll_working(roll))


def _force_points(roll: Throw) -> str:
    return symbols_in_words({each: roll.count_of(each) for each in FORCE_POINTS})
