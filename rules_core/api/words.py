"""How names and numbers are spelled, the same on every Python."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count
from math import gcd
from typing import Self

from .language import localised, tr
from .numerals import numeral_in

MINUS = "−"
_SIGN_NAMES = {"+": "plus", "-": "minus", MINUS: "minus", "#": "sharp", "*": "star", **dict.fromkeys("(),.:", " ")}
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "œ": "oe", "æ": "ae", "þ": "th"})
# Straight after a number, and not the start of a unit such as km or MB.
_MULTIPLE = re.compile(r" ?([kK]|M|Mio|bn)(?![^\W\d])")


class Amount(str):
    """A number as its author wrote it, where the text alone would not say what it comes to."""

    number: Fraction

    def __new__(cls, text: str, number: Fraction) -> Self:
        amount = super().__new__(cls, text)
        amount.number = number
        return amount


def slug(text: str, *, for_address: bool = False) -> str:
    """The input spelling of a name: "Wizard's Book" is `wizards_book`, or in an address `wizards-book`."""

    # People read addresses, so those also keep ß, and the vowel signs of Indian scripts.
    def kept(sign: re.Match[str]) -> str:
        return sign[0] if for_address and unicodedata.category(sign[0]).startswith("M") else " "

    plain = re.sub("['’]", "", text.lower() if for_address else text.casefold())
    return ("-" if for_address else "_").join(re.sub(r"[\W_]", kept, plain).split())


def distinct_slugs(names: Sequence[str]) -> list[str]:
    """A slug for each name. Of names that would share one, the first keeps it, and the others spell out their signs."""
    slugs = list(map(slug, names))
    taken = {"", *slugs}
    if len(taken) > len(slugs):
        return slugs
    seen = {""}
    for index, name in enumerate(names):
        if slugs[index] in seen:
            spelled = slug(re.sub(r"[^\w\s'’]", _sign_name, name)) or "blank"
            numbers = (spelled if number == 1 else f"{spelled}_{number}" for number in count(1))
            slugs[index] = next(each for each in numbers if each not in taken)
            taken.add(slugs[index])
        seen.add(slugs[index])
    return slugs


def _sign_name(sign: re.Match[str]) -> str:
    # Unicode's own names differ between Pythons, which know different editions of it.
    return f" {_SIGN_NAMES.get(sign[0]) or f'u{ord(sign[0]):x}'} "


def folded(text: str) -> str:
    """Text as it is compared: without its letter case, Latin accents, apostrophes or spare spaces."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(plain.translate(_PLAIN_LETTERS).split())


def capitalised(text: str) -> str:
    """Text with a capital first letter. Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def number_in(value: object) -> Fraction | None:
    """The number that a value is or starts with, such as 1,200, −3, 0,5, 1/4 or 1½. Dice are not a number."""
    if isinstance(value, bool) or value is None:
        return None
    if isinstance(value, int | Fraction | Amount):
        return value.number if isinstance(value, Amount) else Fraction(value)
    if not (numeral := numeral_in(str(value))):
        return None
    # A fraction is written in its lowest terms. Anything else, such as a range of 20/60, goes by its first number.
    if numeral.part and gcd(*numeral.part) > 1:
        return numeral.sign * (numeral.amount or Fraction(numeral.part[0]))
    if multiple := _MULTIPLE.match(numeral.unit):
        # 2M may be millions or metres.
        return numeral.number * 1000 if multiple[1] in "kK" else None
    return numeral.number


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", class_name).lower()


def signed(number: int) -> str:
    """A modifier as a rulebook prints it: +2, +0 or −3."""
    return localised(f"{number:+,}").replace("-", MINUS)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 turn", "2 successes" or, given its plural, "3 dice"."""
    return f"{shown(number)} {noun if number == 1 else plural or noun + ('es' if noun[-1:] in 'sx' else 's')}"


def listed(items: Iterable[object]) -> str:
    """Items with commas between them, leaving out any that are None or empty."""
    return ", ".join(shown(item) for item in items if item not in (None, ""))


def sentences(*parts: str | None) -> str:
    """Sentences with spaces between them, leaving out any that are None or empty."""
    return " ".join(filter(None, parts))


def percent(chance: Fraction) -> str:
    """A chance to one decimal place, halves rounding up. Only a certainty reads 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = (chance.numerator * 2000 // chance.denominator + 1) // 2
    if tenths == 0:
        return localised("<0.1%")
    if tenths == 1000:
        return localised(">99.9%")
    return localised(f"{tenths // 10}.{tenths % 10}%")


def percents(chances: Iterable[Fraction]) -> list[str]:
    """As `percent`, for the parts of one whole. Halves round up only as far as the parts still add up to it."""
    exact = list(chances)
    tenths = [chance * 1000 // 1 for chance in exact]
    by_remainder = sorted(range(len(exact)), key=lambda place: (tenths[place] - exact[place] * 1000, -exact[place]))
    for place in by_remainder[: (sum(exact) * 2000 + 1) // 2 - sum(tenths)]:
        tenths[place] += 1
    rounded = (Fraction(each, 1000) if 0 < each < 1000 else chance for each, chance in zip(tenths, exact, strict=True))
    return list(map(percent, rounded))


def shown(value: object) -> str:
    """Any value that a block may hold, as the reader sees it."""
    if value is None:
        return "—"
    if isinstance(value, bool):
        return tr("Yes") if value else tr("No")
    if isinstance(value, int):
        return localised(f"{value:,}").replace("-", MINUS)
    if isinstance(value, Fraction):
        whole, hundredths = divmod(abs(value) * 100, 100)
        exact_decimal = hundredths == int(hundredths)
        digits = f"{whole:,}.{int(hundredths):02}".rstrip("0").rstrip(".") if exact_decimal else str(abs(value))
        return localised(MINUS + digits if value < 0 else digits)
    return str(value)
