"""A plain check in a scene."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Block, Field, Outcome, action
from rules_core.dice import Roller

from ...data import Condition
from ...rules.checks import Check, Throw
from ...rules.scene.state import Scene
from ..check_blocks import count_bars, dice_against, odds_headline, roll_summary
from ..fields import Advantages, Impairments, approaches, d10, d10s, modifiers_of, needs_dice

Rolling = Annotated[str, Field("Rolling", choices=lambda scene, who: approaches(scene.actors[who].sheet))]


def _fond_of(scene: Scene, who: int) -> dict[str, str]:
    timers = scene.actors[who].conditions
    return {timer.source: timer.source for timer in timers if timer.condition is Condition.ATTACHMENT}


@dataclass(frozen=True)
class CheckPlan:
    approach: Rolling = ""
    hostile_to: Annotated[str | None, Field("Hostile to", choices=_fond_of, when=_fond_of)] = None
    advantages: Advantages = ()
    impairments: Impairments = ()

    def check(self, scene: Scene, who: int) -> Check:
        actor, modifiers = scene.actors[who], modifiers_of(self.advantages, self.impairments)
        return actor.check(actor.sheet.approach(self.approach), modifiers, self.hostile_to or "")


ExtraDice = Annotated[
    tuple[int, ...],
    d10s(
        "Extra dice",
        lambda scene, who, approach, hostile_to, advantages, impairments: needs_dice(
            *CheckPlan(approach, hostile_to).check(scene, who).modifiers, *advantages, *impairments
        ),
    ),
]


def _odds(scene: Scene, who: int, plan: CheckPlan) -> list[Block]:
    check = plan.check(scene, who)
    return [odds_headline(check), count_bars(check.odds(), "Successes")]


@action("Check", preview=_odds)
def make_check(
    scene: Scene,
    who: int,
    plan: CheckPlan = CheckPlan(),
    roll: Annotated[int | None, d10("Your d10")] = None,
    extra_dice: ExtraDice = (),
    *,
    roller: Roller,
) -> Outcome[Scene]:
    actor = scene.actors[who]
    rolled = Throw(roll, extra_dice).completed(plan.check(scene, who), roller)
    log = f"{actor.name}, {actor.sheet.approach(plan.approach).name}: {roll_summary(rolled)}."
    return Outcome(scene, log, dice_against(rolled, actor.name))
