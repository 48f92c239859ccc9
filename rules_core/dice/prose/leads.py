"""Finds the words that lead into one outcome of a roll, such as "On a 7–9" or "10+:"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..plans import Span
from .wording import HARM, any_of, is_distance

_NUMBER = r"[0-9]{1,3}(?![0-9]|[dw][0-9]|[.,][0-9])"
_UP = any_of("higher more above greater over up höher mehr plus más mais più")
_DOWN = any_of("less lower fewer below under niedriger weniger moins menos meno")
_OR = any_of("or and oder ou o")
_KEY = (
    rf"(?P<key>(?P<up>{_NUMBER}(?:\+(?!\w)|\s{_OR}\s{_UP}\b)|≥\s?{_NUMBER})"
    rf"|(?P<range>{_NUMBER}(?:[-–—−]|\s(?:[-–]|to|through|bis|à|a)\s){_NUMBER})"
    rf"|(?P<down>{_NUMBER}(?:[-–−](?!\w)|\s{_OR}\s{_DOWN}\b)|≤\s?{_NUMBER})"
    rf"|{_NUMBER}(?:(?:/|,\s|,?\s(?:or|oder|ou|o)\s(?:an?\s)?){_NUMBER}){{0,5}})"
)
_LEADING = any_of(
    "on(?:_an?)?(?:_(?:roll|result|total)_of(?:_an?)?)? if_you_(?:roll|get)(?:_an?)? "
    "if_the_(?:result|roll|total)_is(?:_an?)? bei(?:_einer)? sur(?:_un)? con(?:_un)? com(?:_um)?"
).replace(" ", r"\s")
_SPOKEN = re.compile(rf"\b{_LEADING}\s(?:{_KEY}|(?P<word>hit|miss)\b)", re.IGNORECASE)
_LABEL = re.compile(
    rf"(?:\A|(?<=[\s(])){_KEY}(?=(?P<colon>\s?:(?![0-9])|\s[-–—=→]\s|\s?[—→])|[.,)]?\s+[^\W\d])", re.IGNORECASE
)
_COUNTED = re.compile(rf"\w|\s?%|-\w|\s(?:{HARM}|on\b|in [0-9]|[-+×] ?[0-9])", re.IGNORECASE)
_AFTER_A_LONE_NUMBER = re.compile(
    r"\s*(?:[^\w\s]|\Z)|\s" + any_of("you your it its the they he she an? there nothing and roll take") + r"\b"
)
_NEW_CLAUSE = re.compile(r"(?:\A|[^\w\s]|\n|\b(?:and|but|or|while|then|und|et|y|e)\s)\s*\Z", re.IGNORECASE)
# What the words mean in a game whose rolls are read as 10+, 7–9 and 6−.
_WORDS: dict[str, Span] = {"hit": (7, None), "miss": (None, 6)}


class Lead(NamedTuple):
    """One that `trails` comes after its outcome, as in "it snaps on a 1". `word` is "hit", "miss" or nothing."""

    start: int
    end: int
    spans: tuple[Span, ...]
    trails: bool = False
    word: str = ""
    is_label: bool = False


def leads_in(text: str) -> list[Lead]:
    leads: list[Lead] = []
    for lead in sorted([*_spoken(text), *_labels(text)], key=lambda lead: lead.start):
        if not leads or lead.start >= leads[-1].end:
            leads.append(lead)
    return leads


def _spoken(text: str) -> Iterator[Lead]:
    for match in _SPOKEN.finditer(text):
        after = text[match.end() : match.end() + 30]
        trails = not _NEW_CLAUSE.search(text[max(match.start() - 9, 0) : match.start()])
        if word := (match["word"] or "").lower():
            yield Lead(*match.span(), (_WORDS[word],), trails, word)
        elif not (is_distance(after) or _COUNTED.match(after)) and (
            _is_wide(match) or _AFTER_A_LONE_NUMBER.match(after)
        ):
            yield Lead(*match.span(), _spans(match), trails)


def _labels(text: str) -> Iterator[Lead]:
    for match in _LABEL.finditer(text):
        before = text[max(match.start() - 12, 0) : match.start()]
        # "Level 3:" is a level, and with no colon, a label needs a line of its own.
        if re.search(r"(?:\A|[^\w\s]|\n|d[0-9]+)\s*\Z" if match["colon"] else r"(?:\A|\n)\W*\Z", before):
            yield Lead(*match.span(), _spans(match), is_label=True)


def _is_wide(match: re.Match[str]) -> bool:
    return bool(match["up"] or match["down"] or match["range"])


def _spans(match: re.Match[str]) -> tuple[Span, ...]:
    numbers = [100 if digits == "00" else int(digits) for digits in re.findall("[0-9]+", match["key"])]
    if match["up"] or match["down"]:
        return ((numbers[0], None) if match["up"] else (None, numbers[0]),)
    if match["range"] or numbers == list(range(numbers[0], numbers[-1] + 1)):
        return ((numbers[0], numbers[-1]),)
    return tuple((number, number) for number in numbers)
