"""Lists of named entries, in which letter case does not tell two names apart."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Protocol, TypeVar

from rules_core import Field, RuleError

from ...data import LONGEST_NAME

Name = Annotated[str, Field("Name", min=1, max=LONGEST_NAME)]


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


@dataclass(frozen=True)
class Listed:
    """An entry that others on its sheet refer to by name. A copy with a new name still knows what it was `made_as`."""

    name: Name = ""
    made_as: str = field(default="", kw_only=True, compare=False, repr=False, metadata={"saved": False})

    def __post_init__(self) -> None:
        object.__setattr__(self, "made_as", self.made_as or self.name)


def new_names(entries: Iterable[Listed]) -> dict[str, str]:
    """Those of the entries that have just been renamed, by their old names in lower case."""
    return {each.made_as.casefold(): each.name for each in entries if each.made_as != each.name}


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_N = TypeVar("_N", bound=_Named)


def with_entry(entries: tuple[_N, ...], entry: _N) -> tuple[_N, ...]:
    """A list with the entry of that name replaced, or else with the entry added."""
    if any(same_name(each.name, entry.name) for each in entries):
        return tuple(entry if same_name(each.name, entry.name) else each for each in entries)
    return (*entries, entry)


def require_distinct(*lists: Iterable[_Named | str], field: str = "name") -> None:
    for entries in lists:
        seen = set()
        for name in (each if isinstance(each, str) else each.name for each in entries):
            if name.casefold() in seen:
                raise RuleError(f"“{name}” is already listed. Use another name.", field=field)
            seen.add(name.casefold())
