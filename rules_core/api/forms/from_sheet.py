"""Filling a calculator's inputs from a sheet, by name."""

import dataclasses
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from ..errors import AuthorError


def from_sheet(
    kind: Any, /, *names: str, **sources: str | Callable[[Any], object]
) -> Callable[[Any], Mapping[str, object]]:
    """Each of `names` is an input, and the name of its value on the sheet or on a record that the sheet holds.

    Each of `sources` gives an input's value another name, or a function of the sheet. None leaves an input as it is.
    """

    def fill(sheet: Any) -> dict[str, object]:
        values = {
            name: _named(sheet, source) if isinstance(source, str) else source(sheet)
            for name, source in {**{name: name for name in names}, **sources}.items()
        }
        return {name: value for name, value in values.items() if value is not None}

    fill.__annotations__ = {"sheet": kind}
    return fill


def _named(sheet: Any, path: str) -> object:
    name = path.partition(".")[0]
    for holder in (sheet, *filter(dataclasses.is_dataclass, vars(sheet).values())):
        if hasattr(holder, name):
            return attrgetter(path)(holder)
    raise AuthorError(f"{type(sheet).__name__} has no “{name}” to fill an input from.")
