"""The slicer's sheet."""

from typing import Annotated

from rules_core import Bars, Buttons, Check, Facts, Field, Form, Headline, Note, Result, action, counted, listed, sheet

from ..data.dice import Damage, Difficulty
from ..rules.actions import defensive_slicing
from ..rules.odds import pool_chances
from ..rules.pools import Modifier, Pool, Skill, build_check
from ..rules.slicers import Slicer, damage_modifier, gear_modifier, initiative_check
from .inputs import Extras
from .pictures import pool_in_words, pool_row
from .rolling import initiative_roll, pool_check


def _gear(slicer: Slicer) -> list[Modifier]:
    return [gear_modifier(slicer.gear_boost), damage_modifier(slicer.gear)]


@action("Roll")
def roll_computers(
    slicer: Slicer,
    opposed: Annotated[bool, Field("Opposed check")] = False,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda opposed: not opposed)] = Difficulty.AVERAGE,
    opponent_intellect: Annotated[int, Field("Their Intellect", min=1, max=10, when=lambda opposed: opposed)] = 2,
    opponent_computers: Annotated[int, Field("Their Computers", min=0, max=10, when=lambda opposed: opposed)] = 0,
    extras: Extras = Extras(),
) -> Check:
    against = Skill(opponent_intellect, opponent_computers) if opposed else difficulty
    check = build_check(slicer.skill, against, [*_gear(slicer), *extras.modifiers()])
    return pool_check(check).then(f"{slicer.name}: Computers", lambda _: slicer)


@action("Roll")
def roll_initiative(slicer: Slicer, extras: Extras = Extras()) -> Check:
    check = initiative_check(slicer.poise, slicer.readiness, extras.modifiers())
    return initiative_roll(check).then(f"{slicer.name}: initiative", lambda _: slicer)


@sheet("Slicer", example=Slicer("Vex", intellect=4, computers=2, defensive_slicing=1), blank=Slicer())
def slicer(slicer: Slicer) -> Result:
    """Enter a slicer once, then pick them in any slicing tool."""
    pools = {each: build_check(slicer.skill, each, _gear(slicer)).pool for each in Difficulty}
    own, defence = pools[Difficulty.SIMPLE], defensive_slicing(slicer.defensive_slicing, slicer.improved)
    upgrades = defence.difficulty_upgrades
    guard = [
        pool_in_words(defence.dice) if defence.dice != Pool() else "",
        counted(upgrades, "difficulty upgrade") if upgrades else "",
    ]
    idle = Note("Improved Defensive Slicing does nothing without a rank of Defensive Slicing.", tone="warn")
    broken = Note("Gear with Major damage cannot be used. These dice are for other gear.", tone="warn")
    return Result(
        Headline(pool_in_words(own), f"{slicer.name}'s Computers pool"),
        pool_row(own, "Your dice"),
        Buttons(Form("Computers", roll_computers), Form("Initiative", roll_initiative), title="Tap to roll"),
        Facts(
            {
                "Opponents add": pool_in_words(slicer.skill.opposing_dice),
                "Intruders in your system add": listed(guard) or "Nothing",
            }
        ),
        broken if slicer.gear is Damage.MAJOR else None,
        idle if slicer.improved and not slicer.defensive_slicing else None,
        Bars({each.label: pool_chances(pool).success for each, pool in pools.items()}, title="Chance to pass a roll"),
        pool=str(own),
    )
