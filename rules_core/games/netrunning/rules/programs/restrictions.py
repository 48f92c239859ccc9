"""The one program, or the one type of program, that a subprogram works against."""

from dataclasses import dataclass

from rules_core import RuleError

from ...data.catalogue import CATALOGUE
from ...data.design import Function, Restriction

ANY = "any"
# A type goes by its function's name or by the catalogue's. "Stealth" is read as the type, not the program.
_TYPES = {each.kind.casefold(): each.function for each in reversed(CATALOGUE)} | {
    each.label.casefold(): each for each in Function
}


@dataclass(frozen=True)
class Limit:
    """What one function of a program works against."""

    function: Function
    restriction: Restriction = Restriction.NONE
    against: str = ""

    @property
    def label(self) -> str:
        return f"{self.function} only against {self.against}" if self.against else self.function.label


def read_limits(subprograms: tuple[Function, ...], targets: str) -> tuple[Limit, ...]:
    """`targets` has an entry for each subprogram in order, parted by commas. Any left out work against anything."""
    names = [each.strip() for each in targets.split(",")]
    if any(name.casefold() not in ("", ANY) for name in names[len(subprograms) :]):
        raise RuleError("There are more targets here than subprograms.", field="subprogram_targets")
    return tuple(map(_limit, subprograms, names + [""] * len(subprograms)))


def _limit(function: Function, name: str) -> Limit:
    if name.casefold() in ("", ANY):
        return Limit(function)
    if kind := _TYPES.get(name.casefold()):
        return Limit(function, Restriction.TYPE, kind.label)
    return Limit(function, Restriction.PROGRAM, name)


def written(limits: tuple[Limit, ...]) -> str:
    """The text that `read_limits` reads."""
    return ", ".join(each.against or ANY for each in limits) if any(each.against for each in limits) else ""
