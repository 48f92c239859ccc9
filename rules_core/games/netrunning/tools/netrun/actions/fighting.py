"""Actions that run a program against another side."""

from typing import Annotated

from rules_core import Check, Field, action

from ....data.catalogue import Effect
from ....rules.combat import hits
from ....rules.combat.attacks import Attack, listed_attacks, quarries, trace_test_for, tracers
from ....rules.combat.turns import after_running
from ....rules.map.sight import meeting, memorised
from ....rules.programs.program import Program
from ....rules.run.scene import Netrun
from ....rules.run.sides import Side
from ...calculators.net import trace_roll
from . import defending
from .contests import attack_check, parts, target_label
from .players_log import thrown_by


def _targets(scene: Netrun, who: Side, program: str) -> dict[Attack, str]:
    return {it: target_label(scene, it) for it in listed_attacks(scene, who, program)}


def _rewrites(target: Attack) -> bool:
    return bool(target) and target.hit.effect is Effect.REWRITTEN


@action("Run", in_turn=True)
def run_program(
    scene: Netrun,
    who: Side,
    program: str,
    target: Annotated[Attack, Field("Target (STR)", choices=_targets)],
    part: Annotated[str, Field("Part to destroy", choices=parts, when=parts)] = "",
    personality: Annotated[str, Field("GM: who do they become?", when=_rewrites)] = "",
    ask: Annotated[bool, Field("Their player rolls the defence, on a phone", when=defending.can_ask)] = False,
) -> Check:
    if ask:
        return defending.sent(scene, who, target, part, personality)
    return attack_check(scene, who, target, part, personality)


@action("Trace", in_turn=True)
def run_trace(
    scene: Netrun,
    who: Side,
    program: Annotated[Program, Field("Program", choices=tracers)],
    quarry: Annotated[Side, Field("Netrunner", choices=quarries)],
) -> Check:
    test, noticed = trace_test_for(who, program, quarry), program.name not in who.hidden

    def consequence(roll: int) -> Netrun:
        after = memorised(meeting(scene, quarry, who, program.name) if noticed else scene, quarry)
        found = after.who(quarry.id)
        found = hits.after_trace(who, program, found) if test.finds(roll) else found
        after = after_running(after, who, program.name).with_members(found)
        return after.told("" if found.present else f"{quarry.name} is cut off for as long as {program.name} survives.")

    def aloud(roll: int) -> str:
        if who.friendly or (quarry.friendly and noticed):
            return " ".join((f"{deed}: {'traced' if test.finds(roll) else 'not traced'}.", *consequence(roll).news))
        return f"{quarry.name} is traced." if quarry.friendly and test.finds(roll) else ""

    deed = f"{who.name}'s {program.name} follows {quarry.name}"
    return thrown_by(trace_roll(test), who).then(deed, consequence, aloud=aloud)
