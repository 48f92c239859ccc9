"""How an adventure prints its system and its slicers."""

from rules_core import Facts, Result, Table

from ..data.dice import Difficulty
from ..rules.dice.pools import build_check
from ..rules.encounters.actions import security_dice
from ..rules.slicers import Slicer, gear_modifiers, initiative_check
from ..rules.tracker.people import Participant
from ..rules.tracker.scene import Encounter
from .chapters.sheets import slicer
from .rolling.reports import pool_in_words
from .tracker.view import encounter


def _stat_block(who: Slicer | Participant) -> Facts:
    own = build_check(who.skill, Difficulty.SIMPLE, gear_modifiers(who.gear_boost, who.gear))
    facts = {
        "Intellect": who.intellect,
        "Computers": who.computers,
        "Rolls": pool_in_words(own.pool),
        "Opponents add": pool_in_words(who.skill.opposing_dice),
        "Initiative": pool_in_words(initiative_check(who.poise, who.readiness, []).pool),
    }
    return Facts(facts, title=who.name)


@slicer.in_brief
def slicer_in_brief(who: Slicer) -> Result:
    return Result(_stat_block(who))


@encounter.in_brief
def system_in_brief(scene: Encounter) -> Result:
    guard = pool_in_words(security_dice(scene.security).pool)
    return Result(
        Facts({"Defences": scene.defences, "Against a break-in": guard}, title="The system"),
        Table(("Command", "Difficulty"), ((each.name, each.difficulty) for each in scene.commands)),
        *(_stat_block(each) for each in scene.slicers if not scene.is_pc(each)),
    )
