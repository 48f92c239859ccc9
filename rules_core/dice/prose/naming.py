"""Tells a number that is named in a roll, as in "2d6 + Cool", from other words after a sign, as in "1d6 + poison"."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ..names import ABILITIES
from .wording import HARM, any_of

_WORD = r"[^\W\d]+(?:['’]s)?(?![\w'’])"
_WORDS = re.compile(rf"{_WORD}(?:\s{_WORD}){{0,6}}")
_MEASURE = re.compile(
    any_of(
        "modifier mod bonus dm level rank rating score tier size speed stat attribute ability skill trait "
        "proficiency hd stufe modifikator niveau modificateur nivel modificador"
    ),
    re.IGNORECASE,
)
_OWN = re.compile(any_of("your deine?n? votre tu"), re.IGNORECASE)
_ANOTHERS = re.compile(any_of("the an? any its their his her that"), re.IGNORECASE)
_GRAMMAR = re.compile(
    any_of(
        "an? the and or of to in on at as by for from with if when per each every is are it its you your they their "
        "this that then vs against versus instead but plus minus times half twice double one two three no any all "
        "some more yours them number total und oder et ou y o gegen contre contra"
    ),
    re.IGNORECASE,
)
# What an attack does besides its dice, and what a roll is called.
_NO_NUMBER = re.compile(
    rf"{HARM}|"
    + any_of(
        r"paraly\w+ petrif\w+ disease drain venom stun special grab bleed(?:ing)? burn(?:ing)? curse knockdown "
        "swallow web blast effect (?:dis)?advantage saves? saving checks? tests? rolls? dice die"
    ),
    re.IGNORECASE,
)
_SPENT = re.compile(any_of("spent suffered answered invested"))
_CHOICE = re.compile(r"(?: or \+?[A-Z][A-Za-z]+\b(?! [A-Z])){1,5}")
# The name is only the start of what is added.
_UNFINISHED = re.compile(
    r"[-'’][^\W\d]|\s+(?:per|of|squared|divided|multiplied|halved|doubled|saves?|saving|checks?|tests?|rolls?|die|dice"
    r"|lost|taken|left|remaining|used)\b"
    r"|\s*(?:,|/|,? or)\s*\+?\s?(?:your |[A-Z]{2,4}\b)| or \+?[A-Z]| [0-9]+(?![-–+:/0-9])"
)
_FINISHED = re.compile(
    rf"\s*(?:[^\w\s]|\Z)|\s+(?:{HARM}|{any_of('and if when for to on as at against vs instead with')})\b", re.IGNORECASE
)
_LEADING = re.compile(
    rf"(?:(?P<told>\b(?i:rolls?|rolling)\s|[:=]\s*)|\A\s*|[.,;(]\s*|\b(?:is|equals?|equal to|deals?)\s)"
    rf"(?=(?P<name>{_WORD}(?:\s{_WORD}){{0,3}})(?:\+|\s\+\s))"
)


class Name(NamedTuple):
    """One that `is_plain` could only be a number. Any other needs the words round it to say so."""

    text: str
    end: int
    is_plain: bool


def name_at(text: str, start: int) -> Name | None:
    """The whole name that starts here, if one does."""
    if not (match := _WORDS.match(text, start)):
        return None
    words = match[0].split()
    is_own, is_anothers = bool(_OWN.fullmatch(words[0])), bool(_ANOTHERS.fullmatch(words[0]))
    rest = words[is_own or is_anothers :]
    measured = _measured(rest)
    count = measured or (0 if is_anothers else _unmeasured(rest))
    if not (count and rest[0][0].isalpha()):
        return None
    count += bool(rest[count:] and _SPENT.fullmatch(rest[count]))
    name = " ".join(words[: len(words) - len(rest) + count])
    end = start + len(name)
    if choice := _CHOICE.match(text, end):
        name, end = name + choice[0], choice.end()
    if _UNFINISHED.match(text, end) or not (measured or rest[0][0].isupper() or _FINISHED.match(text, end)):
        return None
    is_short_form = rest[0].isupper() and len(rest[0]) > 1
    return Name(name, end, bool(measured) or is_own or is_short_form or rest[0].lower() in ABILITIES)


def _measured(words: list[str]) -> int:
    """How many words make a name that ends in a word such as "modifier" or "level"."""
    phrase = list(takewhile(lambda word: not _GRAMMAR.fullmatch(word), words[:4]))
    return max((count for count, word in enumerate(phrase, 1) if _MEASURE.fullmatch(word)), default=0)


def _unmeasured(words: list[str]) -> int:
    """One word, or several that are written as a title, such as Sleight of Hand."""

    def may_name(word: str) -> bool:
        return word.isalpha() and not (_GRAMMAR.fullmatch(word) or _NO_NUMBER.fullmatch(word))

    if not (words and may_name(words[0])):
        return 0
    count = 1
    for place, word in enumerate(words[1:4] if words[0].istitle() else (), 2):
        if word.istitle() and may_name(word):
            count = place
        elif word != "of":
            break
    return count


def leading_names(text: str) -> Iterator[tuple[int, Name]]:
    """Each name that starts a sum, as in "Initiative is DEX + 1d6", and where it stands."""
    for match in _LEADING.finditer(text) if "+" in text else ():
        name = name_at(text, start := match.start("name"))
        # A sentence's first word has a capital anyway, so "Add level + 1d6" names no "Add level".
        is_one_word = " " not in match["name"] or bool(_OWN.match(match["name"]))
        if name and name.end == match.end("name") and (match["told"] or (name.is_plain and is_one_word)):
            yield start, name
