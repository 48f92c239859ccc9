"""Rules that misbehave on request."""

import importlib
import random
from typing import Annotated

from rules_core import Field, Headline, Result, calculator


@calculator("Trouble")
def trouble(how: Annotated[str, Field("How", max=4000)] = "none"):
    while how == "loop":
        pass
    if how == "raise":
        raise KeyError("rope")
    if how == "random":
        return Result(Headline(random.getrandbits(40)))
    if how == "library":
        import statistics

        return Result(Headline(f"{statistics.median([1, 9, 4])} {'é'.encode('cp850')[0]}"))
    if how.startswith("import "):
        return Result(Headline(" ".join(name for name in how.split()[1:] if not importable(name)) or "All there"))
    return Result(Headline("Fine"))


def importable(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return False
