"""Dice and symbols in pictures and in words, and the blocks that show a pool, its odds and a roll."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rules_core import (
    Bars,
    Block,
    Dice,
    Face,
    Headline,
    Icon,
    Note,
    Panel,
    Result,
    Step,
    Steps,
    Verdict,
    listed,
    percent,
    signed,
)
from rules_core.dice import Odds

from ...data.dice import DieType, Symbol
from ...data.jobs import Task
from ...rules.dice.odds import Chances, CheckOdds, symbol_chance
from ...rules.dice.pools import Handful, Pool
from ...rules.dice.rolls import Shown, Throw
from ...rules.spending import budget_of, symbols_in_words
from ...rules.tasks import budget_after

# A tick, a rising arrow and a crown; a cross, a lightning bolt and a skull; a ring and a disc.
_PATHS = {
    Symbol.SUCCESS: "M1 13.5 4.8 9.7 9 13.9 19.2 3.2 23 7 9 21.5Z",
    Symbol.ADVANTAGE: "M12 1 22.5 13H16V23H8V13H1.5Z",
    Symbol.TRIUMPH: "M1 5 7.5 11 12 2 16.5 11 23 5 20.5 17H3.5ZM3.5 19H20.5V22H3.5Z",
    Symbol.FAILURE: "M2 5.8 5.8 2 12 8.2 18.2 2 22 5.8 15.8 12 22 18.2 18.2 22 12 15.8 5.8 22 2 18.2 8.2 12Z",
    Symbol.THREAT: "M10 1H19L14.5 9H21L6.5 23.5 9.5 14H3.5Z",
    Symbol.DESPAIR: (
        "M2 11A10 10 0 0 1 22 11V15L18 17.5V23H15V20H13.5V23H10.5V20H9V23H6V17.5L2 15Z"
        "M5 11.5A2.8 2.8 0 0 0 10.6 11.5 2.8 2.8 0 0 0 5 11.5Z"
        "M13.4 11.5A2.8 2.8 0 0 0 19 11.5 2.8 2.8 0 0 0 13.4 11.5Z"
    ),
    Symbol.LIGHT: "M2 12A10 10 0 0 1 22 12 10 10 0 0 1 2 12ZM5.5 12A6.5 6.5 0 0 0 18.5 12 6.5 6.5 0 0 0 5.5 12Z",
    Symbol.DARK: "M2 12A10 10 0 0 1 22 12 10 10 0 0 1 2 12Z",
}
_BY_NAME = DieType.BOOST, DieType.SETBACK, DieType.FORCE
_LAST_BAR = 5
FORCE_POINTS = Symbol.LIGHT, Symbol.DARK


def icon(symbol: Symbol) -> Icon:
    return Icon(symbol.label, _PATHS[symbol])


def symbol_row(symbols: Mapping[Symbol, int], title: str = "") -> Dice | None:
    faces = [Face(0, icon(symbol)) for symbol, count in symbols.items() for _ in range(count)]
    return Dice(faces, title=title) if faces else None


def pool_row(pool: Pool, title: str = "") -> Dice:
    """Each die bears its letter, since two kinds share each shape."""
    faces = (Face(kind.die.sides, kind.letter, colour=kind.colour, name=kind.label) for kind in pool.dice)
    return Dice(faces, title=title or pool_in_words(pool))


def rolled_row(dice: Iterable[Shown], title: str = "") -> Dice | None:
    faces = [Face(kind.die.sides, *map(icon, face), colour=kind.colour, name=kind.label) for kind, face in dice]
    return Dice(faces, title=title) if faces else None


def pool_in_words(pool: Pool, *, signs: bool = False) -> str:
    """As players say it: Boost, Setback and Force by name, and the rest by colour."""
    words = [
        f"{count:{'+' if signs else ''}} {kind.label if kind in _BY_NAME else kind.colour}"
        for kind, count in zip(DieType, pool, strict=True)
        if count
    ]
    return ", ".join(words).replace("-", "−") or ("No change" if signs else "No dice")


def change_in_words(dice: Pool, symbols: Sequence[Symbol]) -> str:
    """Dice and symbols that are added to a check, or nothing if there are none."""
    added = [f"+{each.times(symbols.count(each))}" for each in dict.fromkeys(symbols)]
    return listed([pool_in_words(dice, signs=True) if any(dice) else None, *added])


def check_in_words(check: Handful) -> str:
    """The dice, and then each symbol that is added to them, with its source: no die shows it."""
    sources: dict[str, list[Symbol]] = {}
    for term in check.terms:
        sources.setdefault(term.source, []).extend(term.symbols)
    added = [f"{change_in_words(Pool(), symbols)} from {source}" for source, symbols in sources.items() if symbols]
    return listed([pool_in_words(check.pool), *added])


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
