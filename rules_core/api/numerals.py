"""The one reader of written numbers. Forms, spreadsheets, collections and catalogues each decide what they accept."""

import re
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

PLAIN_SIGNS = str.maketrans("−–—‐‑－＋", "------+")
_FRACTIONS = {sign: " " + normalize("NFKC", sign).replace("⁄", "/") for sign in "½⅓⅔¼¾⅛⅜⅝⅞"}
_SPELT_OUT = str.maketrans(_FRACTIONS) | PLAIN_SIGNS
_OTHER_MARK = {".": ",", ",": "."}
_NUMERAL = re.compile(
    r"""(?P<currency>[$€£¥]?) \s* (?P<sign>[-+]?) \s*
    (?:
        (?P<whole> [1-9]\d{0,2} (?P<gap>[,.\s'’]) \d{3} (?P<more>(?:(?P=gap)\d{3}){0,8}) (?!(?P=gap)\d)
            | \d{1,30} | (?=\.\d) )
        (?: (?P<mark>[.,]) (?P<decimals>\d{1,30}) )? (?<=\d) (?![\d/])
        (?: [eE] (?P<power>[-+]?\d{1,2}) $ )?
    )?
    (?: \s* (?P<above>\d{1,9}) / (?P<below>[1-9]\d{0,9}) )?
    (?!d?\d) (?P<unit>.*)""",
    re.VERBOSE | re.DOTALL,
)


class Numeral(NamedTuple):
    """A number as it was written. In "12 1/2 lb", the `amount` is 12, the `part` is (1, 2) and the `unit` is " lb"."""

    sign: int
    amount: Fraction
    part: tuple[int, int] | None
    currency: str
    unit: str
    # The digits after the decimal mark, and the power of ten after those.
    decimals: str
    power: str
    # The decimal mark that the text itself shows: a comma in 1,5 and in 1.200.000, and none in 1,200 or .45.
    mark: str
    # Whether it would be another number under the other decimal mark, as 1,200 would.
    is_unclear: bool

    @property
    def number(self) -> Fraction:
        return self.sign * (self.amount + Fraction(*self.part or (0,)))


def numeral_in(text: str, mark: str = ".") -> Numeral | None:
    """The number that some text starts with. Dice are not one. The decimal `mark` settles only what is unclear."""
    match = _NUMERAL.match(text.translate(_SPELT_OUT).strip())
    if not match or (match["whole"] is None and not match["above"]):
        return None
    whole, gap, decimals = match["whole"] or "0", match["gap"] or "", match["decimals"] or ""
    is_unclear = gap in _OTHER_MARK and not (match["more"] or decimals)
    if is_unclear and gap == mark:
        whole, decimals = whole.split(mark)
    amount = Fraction(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals))
    return Numeral(
        sign=-1 if match["sign"] == "-" else 1,
        amount=amount * Fraction(10) ** int(match["power"]) if match["power"] else amount,
        part=(int(match["above"]), int(match["below"])) if match["above"] else None,
        currency=match["currency"],
        unit=match["unit"],
        decimals=decimals,
        power=match["power"] or "",
        mark="" if is_unclear or not match["whole"] else match["mark"] or _OTHER_MARK.get(gap, ""),
        is_unclear=is_unclear,
    )
