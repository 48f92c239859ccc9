"""The records inside a state that have fields of their own to edit."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, get_args

from ...api.forms.fields import is_record, is_record_list, record_inputs, split_hint, union_members
from ...api.words import snake_case
from ...play.roster import Member
from ..caching import ByIdentity
from ..saves.records import saved_members

Path = tuple[str | int, ...]


class Editable(NamedTuple):
    """`path` leads to the record in this state. `id` goes on meaning it when its neighbours come and go."""

    path: Path
    id: str
    label: str
    record: Any


def _parts(record: Any, label: str, path: Path = (), id: str = "") -> Iterator[Editable]:
    if record_inputs(type(record)):
        yield Editable(path, id or "/", label, record)
    for name, member_label in _nested(record.__class__).items():
        value, namesakes = getattr(record, name), Counter[str]()
        for index, child in enumerate(value) if isinstance(value, tuple) else [(None, value)]:
            if is_record(child.__class__):
                unnamed = member_label or _kind(child.__class__)
                unnamed += "" if index is None else f" {index + 1}"
                own = str(getattr(child, "name", "") or unnamed)
                namesakes[own] += 1
                step = child.id if isinstance(child, Member) else f"{own}/{namesakes[own]}"
                own = unnamed if own == getattr(record, "name", None) else own
                yield from editables_of(
                    child,
                    f"{label} › {own}" if path else own,
                    (*path, name) if index is None else (*path, name, index),
                    f"{id}/{name}" if index is None else f"{id}/{name}/{step}",
                )


editables_of: ByIdentity[list[Editable]] = ByIdentity(lambda *where: list(_parts(*where)))


@cache
def _kind(record_type: type) -> str:
    return snake_case(record_type.__name__).replace("_", " ").capitalize()


@cache
def _nested(record_type: type) -> dict[str, str]:
    """The members that may hold records, with any label that they give one."""
    labels = {}
    for name, annotation in saved_members(record_type).items():
        hint, field = split_hint(annotation)
        kinds = [kind for each in union_members(hint) for kind in (each, *get_args(each))]
        if any(map(is_record, kinds)) or any(hasattr(kind, "_fields") and kind is hint for kind in kinds):
            labels[name] = field.label if field and not is_record_list(hint) else ""
    return labels


def replaced(container: Any, path: Path, changes: dict[str, Any]) -> Any:
    """A copy of a state with changes made to the record at `path`."""
    if not path:
        return dataclasses.replace(container, **changes)
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*container[:step], replaced(container[step], rest, changes), *container[step + 1 :])
    return dataclasses.replace(container, **{step: replaced(getattr(container, step), rest, changes)})
