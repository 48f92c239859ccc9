"""The rolls that a tap on a sheet makes."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from rules_core import Block, Buttons, Check, Field, Form, Note, Sum, Term, action

from ...data.catalogue import Job, Split
from ...data.checks import Difficulty, Score
from ...data.design import Function
from ...rules.checks import Opposed, check
from ...rules.programs.effects import hit_of
from ...rules.programs.loadouts import find, ready
from ...rules.programs.program import (
    ATTACKERS,
    DEFENDERS,
    Program,
    defence_term,
    defends_both_ways,
    scores_with,
    strength_term,
)
from ...rules.scores import contest_total
from ...rules.sheets.fortress import Fortress
from ...rules.sheets.netrunner import Netrunner
from ..calculators.combat import CONTEST_RULES
from ..calculators.net import control_remote
from ..calculators.programs import hit_text
from ..rolls import effect_dice, opposed_roll, skill_roll
from ..words import sentence

Owner = TypeVar("Owner", Netrunner, Fortress)
_ATTACKS = {function: contest for contest, functions in ATTACKERS.items() for function in functions}
_DEFENCES = {function: contest for contest, functions in DEFENDERS.items() for function in functions}


def _skills(owner: Owner) -> dict[str, int]:
    scores = owner.scores.by_score
    skills = {each.label: scores[each] for each in (Score.INTERFACE, Score.SYSTEM_KNOWLEDGE, Score.COMBAT)}
    if isinstance(owner, Netrunner):
        skills |= {"Programming": owner.programming, "Cyberdeck Design": owner.cyberdeck_design}
    return skills


@action("Roll")
def roll_skill(
    owner: Owner, skill: str, difficulty: Annotated[Difficulty, Field("Difficulty Rating")] = Difficulty.HARD
) -> Check:
    roll = skill_roll(check(_skills(owner)[skill], difficulty), skill, "skill-checks")
    return roll.then(f"{skill} at {difficulty}", lambda *_: owner)


def _jobs(program: Program) -> list[Function]:
    also = (Function.EVASION, Function.PROTECTION) if defends_both_ways(program) else ()
    return [each for each in dict.fromkeys((*program.features.functions, *also)) if each is not Function.COMPILER]


def _uses(owner: Owner, name: str) -> list[Function]:
    return _jobs(find(owner.programs, name))


def _has_choice(owner: Owner, name: str) -> bool:
    return len(_uses(owner, name)) > 1


def _opposed(owner: Owner, name: str, use: Function | None) -> bool:
    use = use or _uses(owner, name)[0]
    return (use in _ATTACKS or use in _DEFENCES) and find(owner.programs, name).job is not Job.SEES_REAL


def _split(owner: Owner, name: str) -> Split | None:
    return row.split if (row := find(owner.programs, name).listing) else None


@action("Roll")
def roll_program(
    owner: Owner,
    name: str,
    use: Annotated[Function, Field("Use", choices=_uses, when=_has_choice)],
    second: Annotated[bool, Field("Use its second STR (gates, Dogs or intercepts)", when=_split)] = False,
    rival: Annotated[int, Field("The other side's total", min=0, max=999, when=_opposed)] = 80,
) -> Check:
    program, use = find(ready(owner.programs), name), use or _uses(owner, name)[0]
    strength, scores = strength_term(program, _split(owner, name) if second else None), owner.scores.by_score
    scores, theirs = scores_with(program, scores), Sum(Term("Total", rival))
    if not _opposed(owner, name, use):
        roll: Check = control_remote(strength.value)
    elif contest := _DEFENCES.get(use):
        strength = strength if second else defence_term(contest, program, None)
        test = Opposed(theirs, contest_total(strength, contest.defence, scores))
        roll = opposed_roll(test, CONTEST_RULES[contest], names=("Attacker", name))
    else:
        test, hit = Opposed(contest_total(strength, _ATTACKS[use].attack, scores), theirs), hit_of(program, use)

        def effect(attack_roll: int, defence_roll: int, rolled: int) -> Note | None:
            wins = test.attacker_wins(attack_roll, defence_roll)
            return Note(f"{sentence(hit_text(hit, hit.amount(rolled)))}.") if wins else None

        dice = effect_dice(name, hit.throw, when=test.attacker_wins)
        roll = opposed_roll(test, CONTEST_RULES[_ATTACKS[use]], dice, names=(name, "Defender")).adding(effect)
    return roll.then(name, lambda *_: owner)


def roll_blocks(owner: Owner) -> Iterator[Block]:
    skills = (Form(skill, roll_skill, {"skill": skill}, detail=str(steep)) for skill, steep in _skills(owner).items())
    yield Buttons(*skills, title="Roll a skill")
    if programs := [each for each in ready(owner.programs) if _jobs(each)]:
        forms = (Form(each.name, roll_program, {"name": each.name}, detail=f"STR {each.strength}") for each in programs)
        yield Buttons(*forms, title="Roll a program")
