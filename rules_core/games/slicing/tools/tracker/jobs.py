"""The tracker's checks under the basic and intermediate rules."""

from functools import partial
from typing import Annotated

from rules_core import Block, Buttons, Check, Field, Form, Note, Panel, RuleError, action

from ...data.dice import Difficulty
from ...data.jobs import Job
from ...data.spends import Tier
from ...data.tasks import Task
from ...rules.dice.pools import Skill
from ...rules.dice.rolls import Throw
from ...rules.tasks import outcome_of
from ...rules.tracker import jobs, purchases
from ...rules.tracker.jobs import Errand
from ...rules.tracker.people import Droid, Participant
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import Hand, hand_for_errand
from ..rolling.inputs import Extras
from ..rolling.reports import bare_verdict, verdict
from .actions import EASE, Boon, KeepsSuccesses, applied, boons, has_exceptional
from .players_log import check_heard, is_heard
from .rolls import check_in
from .words import new_effects


def _work(job: Job | None, task: Task | None) -> Job | Task:
    return job or task or Job.OTHER


def _boons(scene: Encounter, job: Job | None, task: Task | None, droid: Droid | None) -> list[Boon]:
    return boons(jobs.optional_effects(scene, Errand(_work(job, task), droid=droid)))


def _other_skill(job: Job | None) -> bool:
    return job is not None and not job.computers


@action("Make the check", in_turn=True)
def do_job(
    scene: Encounter,
    job: Job | None,
    task: Task | None,
    target: Participant | None,
    droid: Droid | None,
    hand: Hand,
    difficulty: Annotated[Difficulty, Field("Difficulty", when=lambda hand: hand is Hand.GM)] = Difficulty.AVERAGE,
    characteristic: Annotated[int, Field("Characteristic", min=1, max=10, when=_other_skill)] = 2,
    ranks: Annotated[int, Field("Skill ranks", min=0, max=10, when=_other_skill)] = 0,
    lesson: Annotated[str, Field("Skill that it teaches", max=30, when=lambda task: task is Task.TRAINING_GAME)] = "",
    players: Annotated[
        tuple[Participant, ...],
        Field(
            "Who plays it for an hour",
            choices=lambda scene: scene.slicers,
            when=lambda task: task is Task.TRAINING_GAME,
        ),
    ] = (),
    *,
    pupil: Annotated[
        Participant,
        Field("Whom it helps", choices=lambda scene: scene.slicers, when=lambda task: task is Task.USABILITY),
    ],
    use: Annotated[tuple[Boon, ...], Field("Apply to this check", choices=_boons, when=_boons)] = (),
    ease: Annotated[bool, Field(EASE, when=has_exceptional)] = False,
    extras: Extras = Extras(),
    keeps: KeepsSuccesses = False,
) -> Check:
    work, chosen = _work(job, task), applied(scene, use, ease=ease)
    pupils = (pupil,) if task is Task.USABILITY else players
    errand = Errand(work, target, droid, difficulty, Skill(characteristic, ranks), chosen, ease, pupils, lesson)
    if hand is not Hand.GM:
        errand = errand._replace(difficulty=jobs.usual_difficulty(scene, errand))

    def consequence(roll: Throw) -> Encounter:
        if task is Task.TRAINING_GAME and not lesson:
            raise RuleError("Name the skill that the game teaches.", field="lesson")
        resolve = partial(jobs.resolve, scene, errand)
        after = purchases.keeping_every_success(roll, resolve) if keeps else resolve(roll)
        return after.told(*new_effects(scene, after))

    dice = jobs.errand_check(scene, errand, extras.modifiers())
    spending = partial(verdict, task=task, buys_time=Tier.BASIC in scene.tiers)
    read = spending if errand.computers else bare_verdict
    deed = f"{scene.actor.name}: {_label(errand)}"

    def aloud(roll: Throw) -> str:
        return check_heard(deed, read(roll), *consequence(roll).news) if is_heard(scene, hand) else ""

    hint = Note(f"On a pass: {outcome_of(task)}") if task else None
    return check_in(scene, dice, hand, read).adding(hint).then(deed, consequence, aloud=aloud)


def _label(errand: Errand) -> str:
    subject = errand.target or errand.droid
    return f"{errand.work} ({subject.name})" if subject else errand.work.label


def _form(scene: Encounter, errand: Errand) -> Form:
    job, task = (errand.work, None) if isinstance(errand.work, Job) else (None, errand.work)
    inputs: dict[str, object] = {"difficulty": errand.difficulty}
    if task is Task.TRAINING_GAME:
        inputs["players"] = tuple(scene.allies(scene.actor))
    return Form(
        _label(errand),
        do_job,
        {
            "job": job,
            "task": task,
            "target": errand.target,
            "droid": errand.droid,
            "hand": hand_for_errand(scene, errand),
        },
        inputs=inputs,
    )


def job_blocks(scene: Encounter) -> list[Block | None]:
    """In an encounter these fold away, so that the slicing actions stay on one screen."""
    groups: dict[str, list[Form]] = {"Computers checks": [], "Tasks": [], "Checks of other skills": []}
    denied: dict[str, None] = {}
    for errand in jobs.errands(scene):
        if reason := jobs.hindrance(scene, errand):
            denied[reason] = None
        else:
            kind = "Tasks" if isinstance(errand.work, Task) else "Computers checks"
            groups[kind if errand.computers else "Checks of other skills"].append(_form(scene, errand))
    panels = [
        Panel(title, Buttons(*forms), folded=scene.in_rounds or title != "Computers checks")
        for title, forms in groups.items()
        if forms
    ]
    return [*panels, *(Note(f"{reason}, so some checks are not offered.", tone="muted") for reason in denied)]
