"""Lists of named entries, in which letter case does not tell two names apart."""

from typing import Annotated, Protocol, TypeVar

from rules_core import Field, RuleError

from ...data import LONGEST_NAME

Name = Annotated[str, Field("Name", min=1, max=LONGEST_NAME)]


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_N = TypeVar("_N", bound=_Named)


def with_entry(entries: tuple[_N, ...], entry: _N) -> tuple[_N, ...]:
    """A list with the entry of that name replaced, or else with the entry added."""
    if any(same_name(each.name, entry.name) for each in entries):
        return tuple(entry if same_name(each.name, entry.name) else each for each in entries)
    return (*entries, entry)


def require_distinct(names: list[str], field: str) -> None:
    for index, name in enumerate(names):
        if any(same_name(name, earlier) for earlier in names[:index]):
            raise RuleError(f"“{name}” is already listed. Use another name.", field=field)
