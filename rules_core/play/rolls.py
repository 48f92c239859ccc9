"""One handful of dice in a check: where the reader types it, how the page throws it, and its odds."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, Self, cast

from ..api.blocks.kinds import Dice, Face, Steps
from ..api.errors import RuleError
from ..api.forms.fields import Field
from ..api.language import tr
from ..api.results import Block
from ..api.words import shown
from ..dice.expressions import Expression
from ..dice.notation import parse, reach_of
from ..dice.numbered import Pool
from ..dice.odds import Odds
from ..dice.rolling import Roller
from .roster import Member
from .sums import Sum, Term

# Exploding dice have no last total, but a form and a chart need one.
_FARTHEST, _MORE_EXPLOSIONS = 200, 4


class Rolled(NamedTuple):
    """What a roll came to, the blocks that picture it, and what the log says was rolled."""

    score: Any
    blocks: Sequence[Block | None] = ()
    words: str = ""


class Roll:
    """Dice whose total is typed into the input `name`, and that score that total plus any `terms`.

    It is made only `when` the scores of the check's earlier rolls call for it; otherwise it scores 0. For dice that
    are read in another way, a subclass overrides `fields`, `settle`, `odds` and `working`.
    """

    _thrower: int | None = None

    def __init__(
        self,
        name: str,
        label: str,
        dice: Expression | str = "0",
        *terms: Term,
        when: Callable[..., object] | None = None,
        title: str = "",
        colour: str = "white",
        fold: str = "",
    ) -> None:
        self.name, self.label, self.when, self.title, self.colour, self.fold = name, label, when, title, colour, fold
        self._written, self._terms = dice, Sum(*terms)

    def by(self, who: Member | None) -> Self:
        """Say whose dice these are. Only that player may type them, and an opponent's are kept from the table.

        None stands for the game master.
        """
        roll = copy(self)
        roll._thrower = who.id if who else 0
        return roll

    @cached_property
    def _dice(self) -> Expression:
        return parse(self._written) if isinstance(self._written, str) else self._written

    @property
    def _bounds(self) -> tuple[int, int]:
        low, high = self._dice._low, self._dice._high
        if low > -inf and high < inf:
            return int(low), int(high)
        reach, dice = reach_of(self._dice), sum(cast(Pool, pool)._count for pool in self._dice._leaves())
        far = max(reach + _MORE_EXPLOSIONS * reach // dice, _FARTHEST)
        return -far if low == -inf else int(low), far if high == inf else int(high)

    def fields(self) -> dict[str, Field]:
        """The inputs for the reader's own dice. One with a `count` takes a list."""
        low, high = self._bounds
        if low == high:
            return {self.name: Field(self.label, min=0, max=_FARTHEST, when=lambda: False)}
        return {self.name: Field(self.label, min=low, max=high, fold=self.fold)}

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        """The reader's own dice, or else the page's, or else None while nobody has rolled."""
        pools, total = cast(list[Pool], list(self._dice._leaves())), typed.get(self.name)
        if total is not None:
            if not pools:
                raise RuleError(tr("This roll is not made here, so leave it blank."), self.name)
            if self._dice.at_least(total) == self._dice.at_least(total + 1):
                raise RuleError(tr("These dice cannot total {total}.", total=shown(total)), self.name)
            # A total shows how the dice lay only when there is just one.
            thrown = (
                [(total,)] if [pool._count for pool in pools] == [1] and self._bounds == (1, pools[0]._high) else []
            )
        elif roller or not pools:
            thrown = [roller.roll(pool._die, pool._count) for pool in pools if roller]
            total = self._dice._total(iter(thrown))
        else:
            return None
        faces = [
            Face(pool._die.sides, face, colour=self.colour, name=self.title)
            for pool, shows in zip(pools, thrown, strict=False)
            for face in shows
        ]
        return Rolled(total + self._terms.total, [Dice(faces)] if faces else [], shown(total) if pools else "")

    def odds(self) -> Odds[Any]:
        low, high = self._bounds
        return self._dice.odds(down_to=low, up_to=high).map(lambda total: total + self._terms.total)

    def working(self) -> Block | None:
        steps = self._terms.steps(
            tr("Added to {written}", written=self._written) if isinstance(self._written, str) else tr("Added")
        )
        return Steps(*steps, title=self.title or self.label) if self._terms.terms else None
