import pytest


def sweep(cases):
    """The first case always runs, and the others only in a thorough run."""
    first, *others = cases
    return [first, *(pytest.param(each, marks=pytest.mark.thorough) for each in others)]
