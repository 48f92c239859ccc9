"""One action, as a button of the view offers it: its form, its preview and its outcome."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...api.blocks.kinds import Button
from ...api.blocks.plain_text import blocks_text
from ...api.choices import Ruling, question
from ...api.errors import AuthorError, RuleError, did_you_mean
from ...api.forms.fields import call_by_name, parameter_names, source_of
from ...api.language import tr
from ...api.results import Block, Outcome
from ...api.tools import Action
from ...dice.rolling import Roller
from ...play.roster import Roster, ids_from
from ..rulings import Ruled
from .dice import check_of, dice_inputs
from .filling import FilledForm, SheetOptions


class Move:
    def __init__(
        self,
        button: Button,
        state: Any,
        typed: Mapping[str, str],
        sheets: SheetOptions,
        held: Mapping[str, str],
        *,
        thrower: int | None = None,
    ) -> None:
        if not isinstance(button.action, Action):
            raise AuthorError(f"The button “{button.label}” needs a function decorated with @action.")
        self.button, self.action = button, button.action
        signature = self.action.signature
        names = [*signature.fixed[1:], *signature.groups, *(entry.name for entry in signature.inputs)]
        for name in (*button.args, *button.inputs):
            if name not in names:
                raise self._mistake(f"passes “{name}”, which this action does not take. {did_you_mean(name, names)}")
        for name in signature.fixed[1:]:
            if name not in button.args:
                raise self._mistake(f"must pass “{name}”.")
        if isinstance(state, Roster) and (state.news or state._left):
            # An example may have been built by playing.
            state = replace(state, news=(), _left=())
        self.state, self._fixed = state, {signature.fixed[0]: state, **button.args}
        inputs = [entry for entry in signature.inputs if entry.name not in button.args]
        self.form = FilledForm(inputs, typed, sheets, known=self._fixed, start=button.inputs, held=held)
        self.form.add(dice_inputs(signature, self.form, thrower) or ())

    def _mistake(self, cause: str) -> AuthorError:
        return AuthorError(f"The button “{self.button.label}” {cause}", source_of(self.action.function))

    @property
    def rolls(self) -> bool:
        """Whether the engine would roll now, because no dice have been typed."""
        rolled = [control for control in self.form.controls.values() if control.entry.field.rolled]
        return bool(self.action.signature.rolls and rolled) and not any(control.text.strip() for control in rolled)

    def preview(self, readings: Sequence[Ruling]) -> tuple[list[Block], list[Ruling]]:
        """The blocks to show in the form, and the rulings that changed them."""
        preview = self.action.preview
        # Half-typed dice should not take the odds away.
        needed = set(self.form.errors) - {n for n, control in self.form.controls.items() if control.entry.field.rolled}
        if needed or not (preview or self.action.signature.is_check):
            return [], []
        if preview and set(self.form.errors) & set(parameter_names(preview)):
            return [], []

        def blocks() -> list[Block]:
            defaults = {entry.name: entry.default for entry in self.action.signature.inputs}
            values = {**defaults, **self._fixed, **self.form.values}
            if preview is None:
                check = check_of(self.action.signature, values)
                with suppress(RuleError):
                    return check._result(values, None).blocks
                return check._result({}, None).blocks
            return list(filter(None, call_by_name(preview, {**values, **self.action.signature.arguments(values)})))

        ruled = Ruled(blocks, readings, lambda blocks: blocks_text(blocks, everything=True))
        if isinstance(ruled.answer, RuleError):
            self.form.refuse(ruled.answer)
            return [], ruled.mattered
        return ruled.answer, ruled.mattered

    def require_filled(self) -> None:
        for name, message in self.form.errors.items():
            raise RuleError(message, name)

    def play(self, readings: Sequence[Ruling], seed: int) -> Outcome[Any]:
        """Do the action. Its log line names any switched ruling that changed it."""
        self.require_filled()

        def outcome() -> Outcome[Any]:
            signature, values, roller = self.action.signature, {**self._fixed, **self.form.values}, Roller(seed)
            with ids_from(seed):
                check = check_of(signature, values) if signature.is_check else None
                answer = check._outcome(values, roller) if check else signature.call(values, roller)
            if not isinstance(answer, Outcome):
                raise AuthorError(
                    "An action must return an Outcome, or be annotated with -> Check and return one.",
                    source_of(self.action.function),
                )
            answer.log = " ".join(
                filter(None, (answer.log, *(answer.state.news if isinstance(answer.state, Roster) else ())))
            )
            return answer

        ruled = Ruled(outcome, readings, lambda outcome: (outcome.state, outcome.log))
        if isinstance(ruled.answer, RuleError):
            raise ruled.answer
        for reading in ruled.mattered:
            ruled.answer.log += f" ({tr('Ruling')}: {question(type(reading))} {reading.label}.)"
        return ruled.answer
