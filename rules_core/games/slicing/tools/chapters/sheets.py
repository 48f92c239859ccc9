"""The slicer's sheet."""

from rules_core import Bars, Buttons, Check, Form, Headline, Note, Result, action, counted, listed, sheet

from ...data.dice import Damage, Difficulty
from ...rules.dice.odds import pass_chance
from ...rules.dice.pools import Pool, build_check
from ...rules.encounters.actions import defensive_slicing
from ...rules.slicers import UNUSABLE, Slicer, gear_modifiers, initiative_check
from ..rolling.checks import initiative_roll, pool_check
from ..rolling.inputs import Extras, Opposition
from ..rolling.reports import pool_in_words, pool_row


@action("Roll")
def roll_computers(slicer: Slicer, opposition: Opposition = Opposition(), extras: Extras = Extras()) -> Check:
    gear = gear_modifiers(slicer.gear_boost, slicer.gear)
    check = build_check(slicer.skill, opposition.against, [*gear, *extras.modifiers()])
    return pool_check(check).then(f"{slicer.name}: Computers", lambda _: slicer)


@action("Roll")
def roll_initiative(slicer: Slicer, extras: Extras = Extras()) -> Check:
    check = initiative_check(slicer.poise, slicer.readiness, extras.modifiers())
    return initiative_roll(check).then(f"{slicer.name}: initiative", lambda _: slicer)


@sheet("Slicer", example=Slicer("Vex", intellect=4, computers=2, defensive_slicing=1), blank=Slicer())
def slicer(slicer: Slicer) -> Result:
    """Enter a slicer once, then pick them in any slicing tool."""
    gear = gear_modifiers(slicer.gear_boost, slicer.gear)
    checks = {each: build_check(slicer.skill, each, gear) for each in Difficulty}
    own, defence = checks[Difficulty.SIMPLE].pool, defensive_slicing(slicer.defensive_slicing, slicer.improved)
    upgrades = defence.difficulty_upgrades
    guard = [
        pool_in_words(defence.dice) if defence.dice != Pool() else "",
        counted(upgrades, "difficulty upgrade") if upgrades else "",
    ]
    opposing, intruders = slicer.skill.opposing_dice, f"Intruders in your system add {listed(guard) or 'nothing'}"
    idle = Note("Improved Defensive Slicing does nothing without a rank of Defensive Slicing.", tone="warn")
    broken = Note(f"{UNUSABLE}. These dice are for other gear.", tone="warn")
    return Result(
        Headline(pool_in_words(own), f"{slicer.name}'s Computers pool"),
        pool_row(own, "Your dice"),
        Buttons(Form("Computers", roll_computers), Form("Initiative", roll_initiative), title="Tap to roll"),
        pool_row(opposing, f"Opponents add {pool_in_words(opposing)}"),
        pool_row(defence.dice, intruders) if any(defence.dice) else Note(intruders),
        broken if slicer.gear is Damage.MAJOR else None,
        idle if slicer.improved and not slicer.defensive_slicing else None,
        Bars({each.label: pass_chance(check) for each, check in checks.items()}, title="Chance to pass a roll"),
        pool=str(own),
    )
