"""How prices, multipliers and ranges are written."""

from fractions import Fraction


def times(multiplier: Fraction) -> str:
    """A multiplier of whole hundredths, such as "× 2.5"."""
    whole, hundredths = divmod(int(multiplier * 100), 100)
    return f"× {whole}.{hundredths:02}".rstrip("0").rstrip(".")


def bucs(amount: int) -> str:
    return f"{amount:,} BUCs"


def span(low: int, high: int) -> str:
    if low > high:
        return "none"
    return str(low) if low == high else f"{low}–{high}"


def needing_at_most(highest: int) -> str:
    return f"needing {highest} or less" if highest > 0 else "with no chance"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
