"""Runs a rule under a table's rulings, and finds which of the switched ones made a difference."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from ..api.books import Contents
from ..api.choices import Ruling, default_reading, ruled, ruling_name
from ..api.errors import RuleError, did_you_mean, quoted
from ..api.forms.decoding import pick
from ..api.forms.fields import options_of
from ..api.language import tr

T = TypeVar("T")


def read_rulings(book: Contents, typed: Mapping[str, str], *, strict: bool) -> list[Ruling]:
    """The switched readings that names such as `soft_landings: after` pick. Stored ones may be out of date."""
    readings: list[Ruling] = []
    for full_name, text in typed.items():
        name = full_name.removeprefix(f"{book.id}.")
        try:
            if name not in book.rulings:
                raise RuleError(
                    tr("There is no ruling {name}. {offer}", name=quoted(name), offer=did_you_mean(name, book.rulings))
                )
            readings.append(pick(text, options_of(book.rulings[name])))
        except RuleError as error:
            if strict:
                raise RuleError(str(error), f"ruling.{name}") from None
    return [reading for reading in readings if reading is not default_reading(type(reading))]


def spell_rulings(readings: Sequence[Ruling]) -> dict[str, str]:
    return {ruling_name(type(reading)): reading.id for reading in readings}


class Ruled(Generic[T]):
    """What a rule gave or why it refused, the rulings that it asked about, and the switched ones that mattered.

    `gist` reduces an answer to something that can be compared with the answer under other rulings.
    """

    def __init__(self, rule: Callable[[], T], readings: Sequence[Ruling], gist: Callable[[T], object]) -> None:
        def attempt(readings: Sequence[Ruling]) -> T | RuleError:
            with ruled(readings) as in_force:
                try:
                    return rule()
                except RuleError as error:
                    return error
                finally:
                    self.consulted.update(in_force.consulted)

        def differs(others: Sequence[Ruling]) -> bool:
            answers = (self.answer, attempt(others))
            mine, theirs = (str(answer) if isinstance(answer, RuleError) else gist(answer) for answer in answers)
            return mine != theirs

        self.consulted: dict[type[Ruling], None] = {}
        self.answer = attempt(readings)
        asked = [reading for reading in readings if type(reading) in self.consulted]
        self.mattered: list[Ruling] = []
        if len(asked) > 1:
            self.mattered = [each for each in asked if differs([other for other in readings if other is not each])]
        # Two rulings may each be enough on their own, so that dropping either changes nothing.
        if asked and not self.mattered and differs([]):
            self.mattered = asked
