"""A data fortress's sheet."""

from dataclasses import replace

from rules_core import Block, Button, Buttons, Facts, Form, Note, Outcome, Panel, Result, action, listed, sheet
from rules_core.dice import Roller

from ...data.opposition import Threat
from ...rules.map.generating import generated, with_a_plan
from ...rules.map.plans import drawn_from
from ...rules.run.scene import side_from
from ...rules.sheets.fortress import Fortress
from ..calculators.fortresses import cost_steps, home_made_note
from ..examples import HALCYON
from ..netrun.actions.setup import Cpus, Danger, Seed, recipe, seed_from
from ..netrun.views.board import plan_board
from .common import loadout_blocks, roll_blocks, summary_blocks


@action("Replace this sheet")
def generate_sheet(
    system: Fortress, cpus: Cpus = 3, threat: Danger = Threat.MEDIUM, seed: Seed = None, *, roller: Roller
) -> Outcome[Fortress]:
    """Our generator replaces everything on this sheet but its name, and draws a new plan. Undo brings it all back."""
    dice = Roller(seed := seed_from(seed, roller))
    made = with_a_plan(generated(cpus, threat, dice), dice)
    return Outcome(replace(made, name=system.name), f"Generated a new fortress: {recipe(cpus, threat, seed)}.")


@action("Forget the plan")
def forget_plan(system: Fortress) -> Outcome[Fortress]:
    return Outcome(replace(system, plan=None), "Forgot the plan.")


def _plan(system: Fortress) -> Block:
    if not system.plan:
        return Note("No plan yet. Draw one in a run, and tap Save plan.", tone="muted")
    side = drawn_from(side_from(system), system.plan)
    return Panel(
        "Plan",
        plan_board(side) if side.drawn else None,
        Note(f"Files: {listed(each.name for each in side.files)}.") if side.files else None,
        Buttons(Button("Forget the plan", forget_plan)),
    )


@sheet("Data fortress", example=HALCYON, blank=Fortress())
def fortress_sheet(system: Fortress) -> Result:
    """A system's hardware, mind and programs."""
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
    return Result(
        *summary_blocks(system),
        home_made_note(hardware),
        Facts(body | mind),
        Facts({score.label: scores.by_score[score] for score in system.skills}, title="STEEP"),
        *roll_blocks(system),
        *loadout_blocks(system),
        _plan(system),
        Buttons(Form("Generate a fortress", generate_sheet, detail="ours")),
        cost_steps(system.cost, "fortress-cost"),
    )
