"""A success test as a roll that a reader types or the page makes."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, Self

from rules_core import Block, Dice, Face, Field, Note, Roll, Rolled, RuleError, Step, Steps, counted
from rules_core.dice import Odds, Roller

from ...rules.execution import D6, SuccessTest, Throw
from ..inputs.fields import MAX_DICE


def dice_of(count: int) -> str:
    return counted(count, "die", "dice")


def summary(test: SuccessTest) -> str:
    return f"{dice_of(test.dice)}, target {test.target}"


class Sixes(Roll):
    """A success test, typed as a count of successes or die by die. It scores the successes.

    Whoever rolls `blind` does not know the target number, so they give each die and are not told which ones count.
    """

    blind = False

    def __init__(
        self,
        test: SuccessTest,
        title: str,
        name: str = "successes",
        label: str = "Successes rolled",
        when: Callable[..., object] | None = None,
    ) -> None:
        super().__init__(name, label, title=title, when=when)
        self.test, self.faces = test, "faces" if name == "successes" else f"{name}_faces"

    def blinded(self) -> Self:
        roll = copy(self)
        roll.blind = True
        return roll

    def fields(self) -> dict[str, Field]:
        fold, hint, rolled = "Type each die instead", "Such as 2 5 9, where 9 is a 6 and a 3.", lambda: self.test.dice
        if self.blind:
            label, hint = f"{self.title}: {dice_of(self.test.dice)}", f"Roll each 6 again and add. {hint}"
            return {self.faces: Field(label, min=1, max=99, count=(0, MAX_DICE), help=hint, when=rolled)}
        return {
            self.name: Field(self.label, min=0, max=MAX_DICE, when=rolled),
            self.faces: Field(self.title, min=1, max=99, count=(0, MAX_DICE), fold=fold, help=hint, when=rolled),
        }

    def throw(self, typed: Mapping[str, Any], roller: Roller | None) -> Throw | None:
        successes, faces = typed.get(self.name), typed.get(self.faces) or ()
        if self.blind and any(face % D6.sides == 0 for face in faces):
            raise RuleError("Roll each 6 again, and enter that die's total.", self.faces)
        if successes is not None and faces:
            raise RuleError("Type the successes or each die, but not both.", self.name)
        if successes is not None:
            return self.test.counted(successes, self.name)
        if faces or not self.test.dice:
            return self.test.read(faces, self.faces)
        return self.test.read(roller.roll(D6, self.test.dice)) if roller else None

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        roll = self.throw(typed, roller)
        return Rolled(roll.successes, self.pictured(roll)) if roll else None

    def pictured(self, roll: Throw) -> list[Block | None]:
        title, faces = self.title, [Face(D6.sides, face) for face in roll.faces]
        if not self.blind:
            # A six is only worth rolling again when the target is above it.
            shown = roll.faces if roll.target > D6.sides else [min(face, D6.sides) for face in roll.faces]
            faces = [Face(D6.sides, face, tone="good" if face >= roll.target else "muted") for face in shown]
            title += f", target {roll.target}"
        mishap = Note("All ones: the game master adds a mishap.", tone="bad")
        return [Dice(faces, title=title) if faces else None, mishap if roll.all_ones else None]

    def odds(self) -> Odds[int]:
        return self.test.odds()

    def working(self) -> Steps | None:
        test = self.test
        steps = [*test.dice_terms.steps("Dice"), *test.target_terms.steps("Target number")]
        if test.target != test.target_terms.total:
            steps.append(Step("Never below 2", test.target, rule="success-tests", total=True))
        return Steps(*steps, title=self.title) if test.dice else None
