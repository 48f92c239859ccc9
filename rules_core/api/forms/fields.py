"""Fields as authors declare them, and the neutral model that a signature or a record is read into."""

from __future__ import annotations

import dataclasses
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import FunctionType, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from ..choices import Choice
from ..entries import Entry, is_entry, rows_of
from ..errors import AuthorError, did_you_mean
from ..words import distinct_slugs, slug

Kind = Literal["number", "flag", "text", "choice", "sheet"]
LONGEST_TEXT = 200
LONGEST_LIST = 100
# A text field that takes this many characters has room for several lines.
PARAGRAPHS = 1_000


class Field:
    """How an input appears in a form, and the limits on it."""

    def __init__(
        self,
        label: str,
        *,
        min: int | None = None,
        max: int | None = None,
        count: int | tuple[int, int] = (0, LONGEST_LIST),
        help: str = "",
        choices: Iterable[object] | Callable[..., Iterable[object]] | None = None,
        when: Callable[..., object] | None = None,
        group: str = "",
        fold: str = "",
        rolled: bool = False,
        hidden: bool = False,
        boxes: int | Sequence[str] = 0,
    ) -> None:
        self.label, self.min, self.max, self.help = label, min, max, help
        self.count = (count, count) if isinstance(count, int) else count
        self.choices, self.when = choices, when
        self.group, self.fold, self.rolled, self.hidden = group, fold, rolled, hidden
        self.boxes = boxes


class Option(NamedTuple):
    id: str
    label: str
    value: object


class Input(NamedTuple):
    """One control. `types` are the annotation's own types, without its tuple or its None."""

    name: str
    field: Field
    kind: Kind
    types: tuple[Any, ...]
    many: bool
    optional: bool
    default: object


def option_of(value: object) -> Option:
    if isinstance(value, Choice):
        return Option(value.id, value.label, value)
    if isinstance(value, int):
        return Option(str(value), str(value), value)
    label = str(getattr(value, "name", value))
    return Option(str(value.id) if hasattr(value, "id") else slug(label), label, value)


def options_of(choices: Iterable[object]) -> list[Option]:
    if isinstance(choices, Mapping):
        return [
            Option(key if isinstance(key, str) else str(getattr(key, "id", None) or option_of(key).id), str(label), key)
            for key, label in choices.items()
        ]
    options = [option_of(choice) for choice in choices]
    if options and isinstance(options[0].value, Entry):
        return entry_options(each.value for each in options)  # type: ignore[misc]
    if len({"", *(option.id for option in options)}) > len(options):
        return options
    # "Torch +1" and "Torch -1" have one slug, and a name that is all emoji has none.
    slugged = [index for index, option in enumerate(options) if option.id == slug(option.label)]
    for index, distinct in zip(slugged, distinct_slugs([options[index].label for index in slugged]), strict=True):
        options[index] = options[index]._replace(id=distinct)
    return options


def entry_options(rows: Iterable[Entry]) -> list[Option]:
    """Namesakes are told apart by their ids."""
    rows = list(rows)
    counts = Counter(row.name for row in rows)
    return [Option(row.id, row.name if counts[row.name] == 1 else f"{row.name} ({row.id})", row) for row in rows]


@cache
def every_entry(row_type: type) -> list[Option]:
    return entry_options(rows_of(row_type).values())


def call_by_name(function: Callable[..., Any], known: Mapping[str, object]) -> Any:
    """Call a helper such as `when`, giving it the values that its parameters name."""
    names = parameter_names(function)
    for name in names:
        if name not in known:
            raise AuthorError(
                f"“{name}” is not an earlier input. {did_you_mean(name, known)}", where=source_of(function)
            )
    return function(**{name: known[name] for name in names})


def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    if not isinstance(function, FunctionType):
        if (needs := getattr(function, "needs", None)) is not None:
            return tuple(needs)
        # A partial or a method has some of its arguments already.
        return tuple(
            each.name
            for each in inspect.signature(function).parameters.values()
            if each.default is each.empty and each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        )
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def source_of(owner: Any) -> str:
    """The file and line where a function or a record is declared."""
    owner = getattr(owner, "func", owner)
    if isinstance(source := getattr(owner, "_source", None), str):
        return source
    if code := getattr(owner, "__code__", None):
        return f"{code.co_filename}:{code.co_firstlineno}"
    try:
        return f"{inspect.getsourcefile(owner)}:{inspect.getsourcelines(owner)[1]}"
    except (OSError, TypeError):
        return str(owner.__module__)


def hints_of(owner: Any) -> dict[str, Any]:
    try:
        return get_type_hints(getattr(owner, "func", owner), include_extras=True)
    except NameError as error:
        raise AuthorError(f"An annotation cannot be read: {error}.", source_of(owner)) from None


def split_hint(hint: Any) -> tuple[Any, Field | None]:
    """An annotation's type and its Field, if it has one."""
    if get_origin(hint) is not Annotated:
        return hint, None
    base, *extras = get_args(hint)
    return base, next((extra for extra in reversed(extras) if isinstance(extra, Field)), None)


def union_members(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def is_record(hint: Any) -> bool:
    return isinstance(hint, type) and dataclasses.is_dataclass(hint) and not is_entry(hint)


def is_record_list(hint: Any) -> bool:
    return get_origin(hint) is tuple and is_record(get_args(hint)[0])


def read_input(name: str, hint: Any, field: Field, default: object, owner: Any) -> Input:
    """Check one annotated parameter or member, and describe it."""

    def mistake(cause: str) -> AuthorError:
        return AuthorError(f"The input “{name}” {cause}", source_of(owner))

    many = get_origin(hint) is tuple and get_args(hint)[1:] == (...,)
    members = union_members(get_args(hint)[0] if many else hint)
    types = tuple(member for member in members if member is not NoneType)
    base = types[0]
    kind: Kind
    if (
        field.choices is not None
        or is_entry(base)
        or (isinstance(base, type) and issubclass(base, Choice) and len(types) == 1)
    ):
        kind = "choice"
    elif all(map(is_record, types)) and not many:
        kind = "sheet"
    elif types == (int,):
        kind = "number"
    elif types in ((bool,), (str,)) and not many:
        kind = "flag" if base is bool else "text"
    else:
        raise mistake(
            f"has the unsupported type {getattr(hint, '__name__', hint)}. "
            "Use int, bool, str, a Choice, or a tuple of ints or of Choices."
        )
    if kind == "number":
        if field.min is None or field.max is None:
            raise mistake("needs both bounds, as in Field(..., min=0, max=10).")
        if field.min > field.max:
            raise mistake("has a min above its max.")
    return Input(name, field, kind, types, many, NoneType in members, default)


_record_inputs: dict[type, list[Input]] = {}


def record_inputs(record_type: type) -> list[Input]:
    """The members of a dataclass that carry a Field. Nested records have forms of their own."""
    if record_type not in _record_inputs:
        hints, inputs = hints_of(record_type), []
        for member in dataclasses.fields(record_type):
            hint, field = split_hint(hints[member.name])
            if field and not (field.choices is None and (is_record(hint) or is_record_list(hint))):
                inputs.append(read_input(member.name, hint, field, member.default, record_type))
        _record_inputs[record_type] = inputs
    return _record_inputs[record_type]
