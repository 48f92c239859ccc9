"""Numbers that carry their working."""

from collections.abc import Iterator
from typing import NamedTuple

from ..api.blocks.kinds import Step
from ..api.words import signed


class Term(NamedTuple):
    """One named part of a sum. `rule` is the id of the heading that explains it."""

    label: str
    value: int
    rule: str = ""
    note: str = ""


class Sum:
    """Terms that add up. One that is None is left out."""

    def __init__(self, *terms: Term | None) -> None:
        self.terms = [term for term in terms if term]
        self.total = sum(term.value for term in self.terms)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def steps(self, total: str = "", rule: str = "", *, after: bool = False) -> list[Step]:
        """The working, less any modifier of 0, ending on a line named `total`. With `after`, other steps come first."""
        terms = [term for place, term in enumerate(self.terms) if term.value or not (place or after)]
        if total and len(terms) == 1 and not after:
            note = terms[0].note or ("" if terms[0].label == total else terms[0].label)
            return [Step(total, self.total, note, rule=terms[0].rule or rule, total=True)]
        steps = [
            Step(term.label, signed(term.value) if place or after else term.value, term.note, rule=term.rule or rule)
            for place, term in enumerate(terms)
        ]
        return [*steps, Step(total, self.total, total=True)] if total else steps
