"""Other ways to throw a game's usual dice, such as a d20 with advantage."""

import re
from collections.abc import Iterable, Mapping

from ...api.errors import RuleError, quoted
from ...api.language import tr
from ..notation import DICE, parse
from .wording import NEAR, as_chosen

_DICE = re.compile(rf"(?<![\w.]){DICE}", re.IGNORECASE)
_AND_MORE = re.compile(r"\s*\+\s*N$")
_TERM = re.compile(r"\b(?P<against>dis)?advantage\b", re.IGNORECASE)
_ON_ROLLS = re.compile(r"\b(dis|)advantage on (?:\w+ ){0,3}(?:attack rolls?|saving throws?|checks?)\b", re.IGNORECASE)
_COUNTS = {"two": "2", "three": "3"}


class Ways:
    """What some dice may be thrown as instead, by label. With "+ N", only a roll that adds something has them."""

    def __init__(self, written: str, ways: Mapping[object, object]) -> None:
        self._must_add = bool(_AND_MORE.search(written))
        if not _DICE.fullmatch(dice := _AND_MORE.sub("", written).strip()):
            raise RuleError(f"Only plain dice, such as d20 or 2d6, can have ways to roll. {quoted(written)} cannot.")
        self.plan, self._ways = parse(dice)._plan(), dict[str, str]()
        for label, meant in ways.items():
            if not isinstance(meant, str):
                raise RuleError(f"Give {quoted(str(label))} some notation, such as 2d20kh1.")
            parse(meant := _AND_MORE.sub("", meant).strip())
            self._ways[str(label)] = meant

    def of(self, notation: str) -> dict[str, str]:
        """A roll has them if it starts with these dice, and only adds to them."""
        dice = _DICE.search(notation)
        if not dice or parse(dice[0])._plan() != self.plan or re.search(r"[*×,]|x\W*[0-9]", notation):
            return {}
        if self._must_add and dice[0] == notation.strip():
            return {}
        before, after = notation[: dice.start()], notation[dice.end() :]
        return {
            label: before + (way if _DICE.fullmatch(way) or not (before or after) else f"({way})") + after
            for label, way in self._ways.items()
        }


def advantage_in(texts: Iterable[str]) -> dict[str, dict[str, str]]:
    """The meanings that a book's own words give to advantage. In some games it is the lower die, so none is assumed."""
    defined: dict[tuple[str, bool], set[str]] = {}
    spoken_of: set[str] = set()
    for text in texts:
        for paragraph in re.split(r"\n\s*\n|\n(?=[-*|#] )", text) if "dvantage" in text else ():
            paragraph = " ".join(re.sub(r"[*_`]", "", paragraph).split())
            spoken_of.update(against.lower() for against in _ON_ROLLS.findall(paragraph))
            for usual, is_against, way in _definitions(paragraph):
                defined.setdefault((usual, is_against), set()).add(way)
    labels, meanings = (tr("Advantage"), tr("Disadvantage")), dict[str, dict[str, str]]()
    for (usual, is_against), ways in sorted(defined.items()):
        if len(ways) == 1 and ways != defined.get((usual, not is_against)):
            meanings.setdefault(usual, {})[labels[is_against]] = ways.pop()
    if not defined and len(spoken_of) == 2:
        # Where a bonus is added to a d20, a higher roll is a better one.
        return {"d20 + N": dict(zip(labels, ("2d20kh1 + N", "2d20kl1 + N"), strict=True))}
    return meanings


def _definitions(paragraph: str) -> Iterable[tuple[str, bool, str]]:
    """Such as "With advantage, roll two d20s and use the higher": one more die is thrown than counts."""
    terms = list(_TERM.finditer(paragraph))
    for term, following in zip(terms, [*(each.start() for each in terms[1:]), len(paragraph)], strict=False):
        if re.search(r"advantage(?: or| and|/) ?\Z", paragraph[: term.start()], re.IGNORECASE):
            continue
        words = paragraph[term.end() : min(following, term.end() + 2 * NEAR)]
        words = re.sub(r"\b(two|three) (d[0-9]+)s?", lambda dice: _COUNTS[dice[1]] + dice[2], words)
        if not (dice := re.search(r"\b([2-4])d([0-9]{1,3})(?:[kd][hl][0-9]?)?\b", words)):
            continue
        usual = f"{int(dice[1]) - 1}d{dice[2]}".removeprefix("1")
        after = re.sub(r"^(?: ?\+ ?\w+| instead(?: of \w+)?)+", "", words[dice.end() :])
        try:
            way = as_chosen(dice[0], parse(dice[0]), after) or dice[0]
            kept = next(parse(way)._leaves())._plan()
        except RuleError:
            continue
        assert isinstance(kept, dict)
        if kept.get("keep") in ([1, int(dice[1])], [0, int(dice[1]) - 1]):
            yield (
                usual,
                bool(term["against"]),
                f"{dice[1]}d{dice[2]}k{'h' if kept['keep'][0] else 'l'}{int(dice[1]) - 1}",
            )
