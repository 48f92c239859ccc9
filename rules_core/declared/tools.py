"""The engine's tools and actions, made from inputs that are listed and not read from a function's signature."""

from collections.abc import Callable, Sequence
from typing import Any

from ..api.forms.fields import Input
from ..api.forms.signatures import Signature
from ..api.tools import Action
from .places import Place

# The name under which an action is given the scene or the sheet.
STATE = "_state"


class Rule:
    """Stands where a Python book has a function."""

    def __init__(self, name: str, place: Place, function: Callable[..., Any], summary: str = "") -> None:
        self.__name__, self.__doc__, self._source, self._function = name, summary, place.where, function

    def __call__(self, /, *args: Any, **values: Any) -> Any:
        return self._function(*args, **values)


class Listed(Signature):
    def __init__(self, rule: Rule, inputs: Sequence[Input], fixed: Sequence[str] = (), *, is_check: bool) -> None:
        self.function, self.inputs, self.fixed, self.is_check = rule, list(inputs), list(fixed), is_check
        self.groups, self.roller = {}, "roller" if not is_check and "roller" in fixed else None
        self.fixed = [name for name in fixed if name != self.roller]


def listed_action(
    rule: Rule, title: str, inputs: Sequence[Input] = (), *fixed: str, is_check: bool = False, in_turn: bool = False
) -> Action:
    """One that is not a check is given dice if "roller" is among its `fixed` names."""
    action = Action(rule, title, None, in_turn)
    action.signature = Listed(rule, inputs, (STATE, *fixed), is_check=is_check)
    return action
