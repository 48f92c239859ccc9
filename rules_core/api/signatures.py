"""Reads a rule's signature once, and calls the rule with decoded values."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from .decoding import check_default
from .errors import AuthorError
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
        for name, parameter in inspect.signature(function).parameters.items():
            hint, field = split_hint(hints.get(name))
            has_default = parameter.default is not parameter.empty
            if seeded := [each for each in union_members(hint) if each in Seeded.__subclasses__()]:
                self.roller, self._roller_type = name, seeded[0]
            elif field:
                if not has_default:
                    raise self._mistake(f"The input “{name}” needs a default, so that the page opens on an answer.")
                self.inputs.append(read_input(name, hint, field, parameter.default, function))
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

    def _mistake(self, message: str) -> AuthorError:
        return AuthorError(message, source_of(self.function))

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Decoded values as the function takes them, each group gathered into its record."""
        arguments = dict(values)
        for name, default in self.groups.items():
            members = {member.name: arguments.pop(member.name) for member in record_inputs(type(default))}
            arguments[name] = dataclasses.replace(default, **members)
        return arguments

    def call(self, values: Mapping[str, Any], seed: int | None) -> Any:
        arguments = self.arguments(values)
        if self.roller:
            arguments[self.roller] = None if seed is None else self._roller_type(seed)
        return self.function(**arguments)
