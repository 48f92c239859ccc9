"""Reads one entry of a spreadsheet or a collection as the dataclass that an author has declared for it."""

import dataclasses
import re
from collections.abc import Callable, Container, Iterator
from fractions import Fraction
from functools import partial
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from ..choices import Choice
from ..errors import AuthorError, RuleError, did_you_mean, quoted
from ..forms.decoding import flag, pick, whole_number
from ..forms.fields import hints_of, is_record, options_of, source_of, union_members
from ..numerals import numeral_in
from ..words import slug

# The one key of a value that is a pair: a number as its author wrote it, and what it comes to.
AMOUNT = ""


class Missing(RuleError):
    """An entry has nothing for a member that needs something."""


def values_at(data: object, path: str, *, gaps: bool = False) -> list[Any]:
    """All that a path such as `classes.name` leads to, through any lists. With `gaps`, a null keeps its place."""
    if isinstance(data, list):
        found = ([None] if gaps and item is None else values_at(item, path, gaps=gaps) for item in data)
        return [value for some in found for value in some]
    if not path:
        return [] if data is None or data == "" else [data]
    if not isinstance(data, dict):
        return []
    step, _, rest = (path, "", "") if path in data else path.partition(".")
    return values_at(data.get(step), rest, gaps=gaps)


def paths_in(data: object, above: str = "") -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from paths_in(item, above)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield above + key
            yield from paths_in(value, f"{above}{key}.")


def path_named(name: str, paths: dict[str, None]) -> str:
    """A field, in any letter case, and with a space or an underscore between its words."""
    alike = [name] if name in paths else [each for each in paths if slug(each) == slug(name)]
    if not alike:
        raise RuleError(f"No entry has a field {quoted(name)}. {did_you_mean(name, paths)}")
    return alike[0]


class RowReader:
    """Gives the members of a `record_type`, apart from those that are `given`. A RuleError's `field` is the path.

    `samples` show which fields there are, and `mark` is the decimal mark.
    """

    def __init__(self, record_type: type, samples: list[Any], *, given: Container[str] = (), mark: str = ".") -> None:
        self._type, self._samples, self._mark = record_type, samples, mark
        # Every path that is read, those inside other records included.
        self.paths: set[str] = set()
        known, self._members = dict.fromkeys(paths_in(samples)), []
        for member in (each for each in dataclasses.fields(record_type) if each.name not in given):
            hint, name = declared(record_type, member.name)
            try:
                path = path_named(name, known)
            except RuleError as error:
                raise AuthorError(str(error), source_of(record_type)) from None
            self.paths.add(path)
            self._members.append((member, path, hint, self._converter(hint, path)))

    def __call__(self, entry: Any) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for member, path, hint, convert in self._members:
            found = values_at(entry, path, gaps=get_origin(hint) is tuple)
            try:
                if get_origin(hint) is tuple:
                    if None in found and NoneType not in union_members(get_args(hint)[0]):
                        raise RuleError(
                            f"Its list has a gap. Fill that in, or let the items of “{member.name}” be None."
                        )
                    values[member.name] = tuple(None if each is None else convert(each) for each in found)
                elif len(found) > 1:
                    raise RuleError(f"It has {len(found)} values. Make “{member.name}” a tuple.")
                elif found:
                    values[member.name] = convert(found[0])
                elif member.default is dataclasses.MISSING:
                    if NoneType not in union_members(hint):
                        raise Missing(f"It is missing. Fill it in, or give “{member.name}” a default.")
                    values[member.name] = None
            except RuleError as error:
                error.field = f"{path}.{error.field}" if error.field else path
                raise
        return values

    def _converter(self, hint: Any, path: str) -> Callable[[Any], Any]:
        base = union_members(get_args(hint)[0] if get_origin(hint) is tuple else hint)[0]
        if is_record(base):
            inner = RowReader(base, values_at(self._samples, path), mark=self._mark)
            self.paths |= {f"{path}.{each}" for each in inner.paths}
            return lambda value: base(**inner(value))
        if isinstance(base, type) and issubclass(base, Choice):
            return lambda value: pick(_text(value), options_of(base))
        readers: dict[Any, Callable[[str], Any]] = {
            str: str,
            bool: flag,
            int: partial(_integer, mark=self._mark),
            Fraction: partial(_fraction, mark=self._mark),
        }
        if base not in readers:
            kinds = "int, Fraction, bool, str, a Choice, a dataclass, or a tuple of one of those"
            raise AuthorError(f"A row cannot hold {hint}. Use {kinds}.", source_of(self._type))
        return lambda value: readers[base](_text(value, as_number=base is not str))


def declared(record_type: type, member: str) -> tuple[Any, str]:
    """A member's type, and the field or column that it comes from, which `Annotated` may name."""
    hint = hints_of(record_type)[member]
    base, *extras = get_args(hint) if get_origin(hint) is Annotated else [hint]
    return base, next((each for each in extras if isinstance(each, str)), member)


def _text(value: object, *, as_number: bool = False) -> str:
    if isinstance(value, dict) and AMOUNT in value:
        return str(value[AMOUNT][as_number])
    if isinstance(value, dict):
        raise RuleError(f"It has fields of its own. Name one of them: {', '.join(value)}.")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _integer(text: str, mark: str) -> int:
    if (numeral := numeral_in(text)) and numeral.power:
        raise RuleError(f"{quoted(text)} may have been rounded. Format it as a plain number and save again.")
    return whole_number(text, mark)


def _fraction(text: str, mark: str) -> Fraction:
    numeral = numeral_in(text, mark)
    if numeral is None or re.search(r"[^\W\d]", numeral.unit):
        raise RuleError(f"{quoted(text)} is not a number.")
    return numeral.number
