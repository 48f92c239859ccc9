"""Reads the numbers that head a table's rows, such as 3–5, 96–00, "4, 5" or 12+."""

import re
from math import inf

# The lowest and highest totals. An open end is infinite.
Span = tuple[float, float]
LONGEST_KEY = 80

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒―~〜ー", "-"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}
_DIGIT = re.compile("[0-9]")
_NUMBER = r"([-+]?[0-9]{1,9})"
_MORE = "more|higher|above|over|greater|up|better|mehr|plus|más"
_LESS = "less|lower|below|under|fewer|down|worse|weniger|moins|menos"
_OR = "or|and|&|oder|ou|o"
_RANGE = re.compile(rf"{_NUMBER} ?(?:-|\.{{2,3}}|…|to|through|bis|à|a) ?{_NUMBER}(\+?)")
_OPEN = [
    (re.compile(pattern), low, high)
    for pattern, low, high in (
        (rf"{_NUMBER} ?(?:\+|以上|(?:{_OR}) (?:{_MORE}))", 0, inf),
        (rf"(?:>=|≥|at least) ?{_NUMBER}", 0, inf),
        (rf"(?:>|over|above|more than) ?{_NUMBER}", 1, inf),
        (rf"{_NUMBER} ?(?:-|以下|(?:{_OR}) (?:{_LESS}))", -inf, 0),
        (rf"(?:<=|≤|up to|at most) ?{_NUMBER}", -inf, 0),
        (rf"(?:<|under|below|less than) ?{_NUMBER}", -inf, -1),
    )
]


def read_key(text: str) -> list[Span] | None:
    """The totals that a key stands for, or None if it is not a key."""
    if len(text) > LONGEST_KEY or not _DIGIT.search(text := text.translate(_FULL_WIDTH)):
        return None
    key = re.sub(r"(?<=[0-9])(?:[.:)]$|[*†‡]+$| ?%|,(?=000\b))", "", " ".join(text.translate(_DASHES).lower().split()))
    key = re.sub(r"^([0-9]+ ?)--", r"\1-", key)
    if whole := _span(key):
        return [whole]
    spans = [_span(item) for item in re.split(rf" ?[,;/] ?(?:(?:{_OR}) )?| (?:{_OR}) (?=[-+0-9])", key)]
    return [span for span in spans if span] if all(spans) else None


def _span(key: str) -> Span | None:
    if re.fullmatch(_NUMBER, key):
        return _highest(key), _highest(key)
    if match := _RANGE.fullmatch(key):
        low, high = int(match[1]), _highest(match[2])
        # A d10 shows its ten as 0.
        high = 10 if high == 0 < low < 10 else high
        if low > high and high >= 0:
            return None
        return min(low, high), inf if match[3] else max(low, high)
    for pattern, below, above in _OPEN:
        if match := pattern.fullmatch(key):
            return int(match[1]) + below, int(match[1]) + above
    return None


def _highest(digits: str) -> int:
    """Percentile dice show 100 as 00."""
    return int(f"1{digits}") if digits in ("00", "000", "0000") else int(digits)


def spelled(span: Span) -> str:
    low, high = span
    if low == -inf and high == inf:
        return "every number"
    if low == -inf or high == inf:
        return f"{high:.0f} or less" if low == -inf else f"{low:.0f} or more"
    return f"{low:.0f}" if low == high else f"{low:.0f} to {high:.0f}"
