"""Dice and symbols, in pictures and in words."""

from collections.abc import Iterable, Mapping, Sequence

from rules_core import Dice, Face, Icon, listed

from ...data.dice import DieType, Symbol
from ...rules.dice.pools import Handful, Pool
from ...rules.dice.rolls import Shown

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
