"""The slicer's sheet."""

from rules_core import Bars, Facts, Headline, Note, Result, counted, listed, sheet

from ..data.dice import Difficulty
from ..rules.actions import defensive_slicing
from ..rules.odds import pool_chances
from ..rules.pools import Pool, build_check
from ..rules.slicers import Slicer, gear_modifier
from .pictures import pool_in_words, pool_row


@sheet("Slicer", example=Slicer("Vex", intellect=4, computers=2, defensive_slicing=1), blank=Slicer())
def slicer(slicer: Slicer) -> Result:
    """Enter a slicer once, then pick them in any slicing tool."""
    pools = {each: build_check(slicer.skill, each, [gear_modifier(slicer.gear_boost)]).pool for each in Difficulty}
    own, defence = pools[Difficulty.SIMPLE], defensive_slicing(slicer.defensive_slicing, slicer.improved)
    upgrades = defence.difficulty_upgrades
    guard = [
        pool_in_words(defence.dice) if defence.dice != Pool() else "",
        counted(upgrades, "difficulty upgrade") if upgrades else "",
    ]
    idle = Note("Improved Defensive Slicing does nothing without a rank of Defensive Slicing.", tone="warn")
    return Result(
        Headline(pool_in_words(own), f"{slicer.name}'s Computers pool"),
        pool_row(own, "Your dice"),
        Facts(
            {
                "Opponents add": pool_in_words(slicer.skill.opposing_dice),
                "Intruders in your system add": listed(guard) or "Nothing",
            }
        ),
        idle if slicer.improved and not slicer.defensive_slicing else None,
        Bars({each.label: pool_chances(pool).success for each, pool in pools.items()}, title="Chance to pass a roll"),
        pool=str(own),
    )
