"""Reads a rule's signature once, and calls the rule with decoded values."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ..entries import is_entry
from ..errors import AuthorError
from ..results import Rolling
from .decoding import check_default, is_dynamic
from .fields import Input, hints_of, is_record, read_input, record_inputs, source_of, split_hint, union_members


class Seeded:
    """A parameter of such a type is not an input: it is made from the request's seed."""

    def __init__(self, seed: int) -> None:
        self._seed = seed


class Signature:
    """A function's inputs, its groups of inputs, the parameter that takes dice, and those that a button must fix."""

    def __init__(self, function: Callable[..., Any], *, allow_fixed: bool) -> None:
        self.function = function
        self.inputs: list[Input] = []
        self.groups: dict[str, Any] = {}
        self.fixed: list[str] = []
        self.roller: str | None = None
        hints = hints_of(function)
        self.is_check = hints.get("return") in Rolling.__subclasses__()
        for name, parameter in inspect.signature(function).parameters.items():
            hint, field = split_hint(hints.get(name))
            has_default = parameter.default is not parameter.empty
            if any(each in Seeded.__subclasses__() for each in union_members(hint)):
                self.roller = name
            elif field:
                entry = read_input(name, hint, field, parameter.default if has_default else None, function)
                # An action's form can open on the first of whatever the scene or the saves offer.
                is_offered = entry.kind == "sheet" or is_dynamic(entry) or is_entry(entry.types[0])
                if not has_default and not (allow_fixed and is_offered):
                    raise self._mistake(f"The input “{name}” needs a default, so that the page opens on an answer.")
                self.inputs.append(entry._replace(default=()) if entry.many and not has_default else entry)
            elif is_record(hint) and has_default:
                self.groups[name] = parameter.default
                self.inputs += [
                    member._replace(default=getattr(parameter.default, member.name)) for member in record_inputs(hint)
                ]
            elif allow_fixed and not has_default:
                self.fixed.append(name)
            else:
                raise self._mistake(f'The input “{name}” needs a Field, as in {name}: Annotated[int, Field("…")].')
        names = [each.name for each in self.inputs]
        for each in self.inputs:
            if names.count(each.name) > 1:
                raise self._mistake(f"Two inputs are named “{each.name}”.")
            if problem := check_default(each):
                raise self._mistake(f"The default of “{each.name}” is not a valid input: {problem}")

    @property
    def rolls(self) -> bool:
        return self.is_check or self.roller is not None

    def _mistake(self, message: str) -> AuthorError:
        return AuthorError(message, source_of(self.function))

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Decoded values as the function takes them, each group gathered into its record."""
        arguments = dict(values)
        for name, default in self.groups.items():
            members = {member.name: arguments.pop(member.name) for member in record_inputs(type(default))}
            arguments[name] = dataclasses.replace(default, **members)
        return arguments

    def call(self, values: Mapping[str, Any], roller: Seeded | None) -> Any:
        arguments = self.arguments(values)
        if self.roller:
            arguments[self.roller] = roller
        return self.function(**arguments)
