"""How prices, multipliers and ranges are written."""

from fractions import Fraction

from rules_core import shown


def times(multiplier: Fraction) -> str:
    return f"× {shown(multiplier)}"


def bucs(amount: int) -> str:
    return f"{amount:,} BUCs"


def span(low: int, high: int) -> str:
    if low > high:
        return "none"
    return str(low) if low == high else f"{low}–{high}"


def needing_at_most(highest: int) -> str:
    return f"needing {highest} or less" if highest > 0 else "with no chance"
