"""What on a sheet is against the rules."""

from collections.abc import Iterator

from ...data.hardware import HIGHEST_ATTRIBUTE, HIGHEST_CATEGORY
from ..fortresses.hardware import skill_points_problem, wall_problem
from ..fortresses.layout import MOST_FILES
from ..programs.loadouts import memory_used
from .fortress import Fortress
from .netrunner import Netrunner


def files_problem(runner: Netrunner) -> str:
    """Why these files cannot go into a run, if they cannot."""
    if (over := len(runner.files) - MOST_FILES) > 0:
        return f"A deck takes {MOST_FILES} files into a run. Remove {over} from {runner.name}'s sheet."
    return ""


def warnings_for(owner: Netrunner | Fortress) -> Iterator[str]:
    """What on a sheet is against the rules. The game master may allow any of it."""
    scores = owner.scores
    if (over := memory_used(owner.programs) - owner.memory) > 0:
        yield f"The programs need {over} MU more than there is."
    if (over := scores.mr_category - owner.m_trait) > 0:
        yield f"The MR Category is {over} more than the whole M Trait."
    for program in owner.programs:
        if program.restricted and not program.features.against:
            yield f"{program.name} does not say what it works against. Reopen it in the designer, and name its target."
    if isinstance(owner, Netrunner):
        yield from filter(None, [files_problem(owner)])
        return
    if problem := wall_problem(owner.hardware):
        yield problem
    if max(scores.mrcap, scores.mrpow, scores.mrspd) > HIGHEST_ATTRIBUTE:
        yield f"An Attribute is above {HIGHEST_ATTRIBUTE}, the usual ceiling in Mythus."
    elif owner.mnemonic > HIGHEST_CATEGORY:
        yield f"That leaves {owner.mnemonic} for the MM Category, whose usual ceiling in Mythus is {HIGHEST_CATEGORY}."
    if max(scores.mrpow, scores.mrspd) > scores.mrcap:
        yield "MRPow or MRSpd is above MRCap. Check that your Mythus rules allow it."
    yield from (f"{score}: {skill.problem}" for score, skill in owner.skills.items() if skill.problem)
    if problem := skill_points_problem(owner.hardware, owner.skill_points):
        yield problem
