"""The dice of a rule that returns a Check: their place in its form, and its answer."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ...api.choices import ruled
from ...api.errors import AuthorError, RuleError
from ...api.forms.fields import LONGEST_LIST, Input, source_of
from ...api.forms.signatures import Signature
from ...api.tools import Calculator
from ...play.checks import Check
from .filling import FilledForm


def check_of(signature: Signature, values: Mapping[str, Any]) -> Check:
    """`values` may hold typed dice as well as the rule's own inputs."""
    own = {*signature.fixed, *signature.groups, *(entry.name for entry in signature.inputs)}
    check = signature.call({name: value for name, value in values.items() if name in own}, None)
    if not isinstance(check, Check):
        raise AuthorError(f"This must return a Check, not {type(check).__name__}.", source_of(signature.function))
    return check


def dice_inputs(signature: Signature, form: FilledForm, thrower: int | None = None) -> list[Input] | None:
    """The inputs for the dice that the form calls for as it stands, or None if the rule refuses it.

    A player, who is the `thrower`, gets none for the dice of anyone else.
    """
    if signature.is_check and (values := form.usable_values()) is not None:
        with suppress(RuleError):
            inputs: list[Input] = []
            for roll in check_of(signature, values).rolls:
                if thrower and roll._thrower not in (None, thrower):
                    continue
                for name, field in roll.fields().items():
                    if name in values or name in (entry.name for entry in inputs):
                        raise AuthorError(f"Two inputs are named “{name}”.", source_of(signature.function))
                    field.rolled, many = True, field.count != (0, LONGEST_LIST)
                    inputs.append(Input(name, field, "number", (int,), many, not many, () if many else None))
            return sorted(inputs, key=lambda entry: bool(entry.field.fold))
    return None


@lru_cache(maxsize=256)
def usual_dice(tool: Calculator) -> list[Input]:
    with ruled([]):
        return dice_inputs(tool.signature, FilledForm(tool.signature.inputs, {}, lambda _: [])) or []


def inputs_of(tool: Calculator) -> list[Input]:
    """A calculator's own inputs, and those of the dice that it rolls with its defaults."""
    return [*tool.signature.inputs, *usual_dice(tool)] if tool.signature.is_check else tool.signature.inputs
