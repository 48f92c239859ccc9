"""A data fortress's sheet."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core import Block, Button, Buttons, Facts, Form, Note, Outcome, Panel, Result, Seat, action, listed, sheet
from rules_core.dice import Roller

from ...data.opposition import Threat
from ...rules.map.generating import generated, with_a_plan
from ...rules.map.plans import drawn_from
from ...rules.map.stories import story_of
from ...rules.run.scene import Side, side_from
from ...rules.sheets.fortress import Fortress
from ..calculators.fortresses import cost_steps, home_made_note
from ..examples import HALCYON
from ..netrun.actions.setup import Cpus, Danger, Seed, recipe, seed_from
from ..netrun.views.board import plan_board
from ..netrun.views.paper import bare_walls, keyed_plan
from .common import loadout_blocks, roll_blocks, summary_blocks


@action("Replace this sheet")
def generate_sheet(
    system: Fortress, cpus: Cpus = 3, threat: Danger = Threat.MEDIUM, seed: Seed = None, *, roller: Roller
) -> Outcome[Fortress]:
    """Our generator replaces all but this sheet's name, and adds a plan and a story. Undo brings it all back."""
    dice = Roller(seed := seed_from(seed, roller))
    made = with_a_plan(generated(cpus, threat, dice), dice)
    story = story_of(
        made.name if system.name.startswith(Fortress.name) else system.name, made.plan.files if made.plan else (), dice
    )
    line = f"Generated a new fortress: {recipe(cpus, threat, seed)}."
    return Outcome(replace(made, name=system.name, story=story.text), line)


@action("Forget the plan")
def forget_plan(system: Fortress) -> Outcome[Fortress]:
    return Outcome(replace(system, plan=None), "Forgot the plan.")


def _plan(system: Fortress) -> Block:
    if not system.plan:
        return Note("No plan yet. Draw one in a run, and tap Save plan.", tone="muted")
    side = _drawn(system)
    return Panel(
        "Plan",
        plan_board(side) if side.drawn else None,
        Note(f"Files: {listed(each.name for each in side.files)}.") if side.files else None,
        Buttons(Button("Forget the plan", forget_plan)),
    )


def _figures(system: Fortress) -> Iterator[Block]:
    hardware, scores = system.hardware, system.scores
    body = {
        "Actions": hardware.actions,
        "Data Wall": hardware.wall,
        "Code gates": len(hardware.all_gates),
        "K/S areas": hardware.skills,
    }
    mind = {
        "M Trait": hardware.m_trait,
        "AI": hardware.is_ai,
        "MRCap": scores.mrcap,
        "MRPow": scores.mrpow,
        "MRSpd": scores.mrspd,
        "MR Category": scores.mr_category,
        "MM Category": system.mnemonic,
    }
    yield Facts(body | mind)
    yield Facts({score.label: scores.by_score[score] for score in system.skills}, title="STEEP")


def _drawn(system: Fortress) -> Side:
    return drawn_from(side_from(system), system.plan) if system.plan else side_from(system)


def _on_paper(system: Fortress) -> list[Block]:
    """What is needed in a run, without the points that were spent to get it."""
    hardware = Facts({"CPUs": system.hardware.cpus, "Gates' STR": listed(system.hardware.all_gates)})
    story = [Note(system.story)] if system.story else []
    return [*story, *_figures(system), hardware, *keyed_plan(_drawn(system)), *loadout_blocks(system)]


def _for_players(system: Fortress, _seat: Seat) -> list[Block]:
    return [*bare_walls([_drawn(system)])] or [Note("This fortress has no plan yet.")]


@sheet("Data fortress", example=HALCYON, blank=Fortress(), paper=_on_paper, handout=_for_players, prints_fields=False)
def fortress_sheet(system: Fortress) -> Result:
    """A system's hardware, mind and programs."""
    return Result(
        *summary_blocks(system),
        home_made_note(system.hardware),
        Note(system.story) if system.story else None,
        *_figures(system),
        *roll_blocks(system),
        *loadout_blocks(system),
        _plan(system),
        Buttons(Form("Generate a fortress", generate_sheet, detail="ours")),
        cost_steps(system.cost, "fortress-cost"),
    )
