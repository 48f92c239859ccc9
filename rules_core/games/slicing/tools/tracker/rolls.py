"""A check in an encounter, whether the GM rolls it or a player does."""

from collections.abc import Callable, Mapping
from typing import Any

from rules_core import Check, Field, Headline, Note, Result, Rolled, Verdict
from rules_core.dice import Roller

from ...data.dice import Symbol
from ...rules.dice.pools import Handful, Pool
from ...rules.dice.rolls import Throw, roll_check
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import Hand
from ..rolling.checks import Symbols, pool_check
from ..rolling.pictures import check_in_words, pool_row
from ..rolling.reports import forecast

_BAD_SYMBOLS = "failures", "threat", "despairs"


class OwnSymbols(Symbols):
    """A player rolls or types their `own` part of a pool. The page rolls the rest, and any dice of an opponent's."""

    def __init__(self, whole: Handful, own: Pool) -> None:
        super().__init__(Handful(own, whole.terms))
        self.own, self.rest = own, Handful(whole.pool.minus(own), rival=whole.rival)

    def fields(self) -> dict[str, Field]:
        fields = super().fields()
        return {name: fields[name] for name in fields if not (self.own.unopposed and name in _BAD_SYMBOLS)}

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        own = super().settle(typed, roller)
        if not (own and roller):
            return None
        rest = roll_check(self.rest, roller)
        symbols = {each: own.score.count_of(each) + rest.count_of(each) for each in Symbol}
        return own._replace(score=Throw(symbols, rest.rival_successes))


def check_in(scene: Encounter, dice: Handful, hand: Hand, read: Callable[[Throw], Verdict]) -> Check:
    blind = hand is Hand.BLIND
    if blind and not scene.behind_the_screen:
        # The other dice come from placeholders.
        dice = Handful(dice.pool.good, dice.terms)
    whole = pool_check(dice, fold="", read=read)
    if hand is Hand.GM or (hand is Hand.OPEN and dice.rival is None):
        return whole
    return Check(
        OwnSymbols(dice, dice.pool.good if blind else dice.pool),
        # What a player types is only a part of the roll, so their form has nothing to read.
        read=read if scene.behind_the_screen else None,
        summary=whole.summary,
        forecast=lambda _: _own_dice(dice) if blind else forecast(dice),
    )


def _own_dice(check: Handful) -> Result:
    own = check._replace(pool=check.pool.good)
    unseen = Note("The dice against you are rolled unseen, so the odds are unknown.", tone="muted")
    return Result(Headline(check_in_words(own), "Roll only these"), pool_row(own.pool, "Your dice"), unseen)
