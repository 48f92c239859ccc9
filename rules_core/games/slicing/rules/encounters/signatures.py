"""Fragments of a slicer's signature."""

from ...data.encounters import EXPELLED_DIFFICULTY, FULL_SIGNATURE, SignatureEvent


def fragments_after(held: int, event: SignatureEvent) -> int:
    """You never hold more than a full signature, or less than nothing."""
    return max(0, min(FULL_SIGNATURE, held + event.change))


def fragment_boost(held: int) -> int:
    """Each fragment is 1 Boost on your traces and other opposed checks against that slicer."""
    return held


def expulsion_penalty(held: int) -> int:
    """How much harder it is to get back in for someone you expel. It takes their full signature."""
    return EXPELLED_DIFFICULTY if held == FULL_SIGNATURE else 0
