"""The netrunner's sheet and the fortress's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Facts,
    Field,
    Form,
    Headline,
    Note,
    Outcome,
    Panel,
    Result,
    action,
    counted,
    listed,
    removal,
    sheet,
)
from rules_core.dice import Roller

from ..data.hardware import TERMS, Stat
from ..data.opposition import Threat
from ..rules.decks import Deck, buy_points, can_work_on, points_on_sale, work_difficulty, work_on
from ..rules.generating import generated, with_a_plan
from ..rules.harm import MOST_PD
from ..rules.loadouts import memory_used, with_changed
from ..rules.pieces import File
from ..rules.plans import drawn_from
from ..rules.scene import side_from
from ..rules.sheets import Fortress, Netrunner, warnings_for
from .decks import work_roll, work_text
from .examples import HALCYON, MOTH
from .fortresses import cost_steps, home_made_note
from .loadouts import loadout_blocks
from .netrun.board import plan_board
from .netrun.filing import file_facts
from .rolling import roll_blocks
from .seeds import Cpus, Danger, Seed, recipe, seed_from
from .showing import bucs


def _summary(owner: Netrunner | Fortress) -> Iterator[Block]:
    warnings = list(warnings_for(owner))
    detail = f"{bucs(owner.cost.total)} spent" + (f". {counted(len(warnings), 'warning')} below" if warnings else "")
    yield Headline(f"{memory_used(owner.programs)} of {owner.memory} MU", detail, tone="warn" if warnings else "plain")
    yield from (Note(warning, tone="warn") for warning in warnings)


def _shop_preview(runner: Netrunner, stat: Stat, points: int) -> list[Block]:
    upgrade = buy_points(runner.deck, stat, points, "points")
    return [Headline(bucs(upgrade.cost), work_text(runner.deck, upgrade.deck, stat))]


@action("Buy upgrade", preview=_shop_preview)
def buy_upgrade(
    runner: Netrunner, stat: Stat, points: Annotated[int, Field("Points", min=1, max=99)] = 1
) -> Outcome[Netrunner]:
    upgrade = buy_points(runner.deck, stat, points, "points")
    return Outcome(runner.upgraded(upgrade), f"{work_text(runner.deck, upgrade.deck, stat)} for {bucs(upgrade.cost)}.")


@action("Make the check")
def work_on_deck(runner: Netrunner, stat: Stat) -> Check:
    check = work_roll(runner.deck, stat, runner.cyberdeck_design)
    return check.then(f"Work on {stat}", lambda score: runner.upgraded(work_on(runner.deck, stat, *score)))


def _shop_button(deck: Deck, stat: Stat) -> Form:
    on_sale = points_on_sale(deck, stat) > 0
    detail = bucs(TERMS[stat].shop_price) if on_sale else _why_not(deck, stat)
    return Form(stat.label, buy_upgrade, {"stat": stat}, detail=detail, disabled=not on_sale)


def _work_button(deck: Deck, stat: Stat) -> Form:
    possible = can_work_on(deck, stat)
    detail = work_difficulty(stat, deck.checks(stat)).label if possible else _why_not(deck, stat)
    return Form(stat.label, work_on_deck, {"stat": stat}, detail=detail, disabled=not possible)


def _why_not(deck: Deck, stat: Stat) -> str:
    return "Locked" if stat in deck.locked else "At the limit"


@action("Heal")
def heal(runner: Netrunner, points: Annotated[int, Field("PD healed", min=1, max=MOST_PD)] = 1) -> Outcome[Netrunner]:
    """Your Mythus rules say how fast wounds heal."""
    left = max(0, runner.damage - points)
    return Outcome(replace(runner, damage=left), f"Healed {runner.damage - left} PD, leaving {left}.")


@action("Restore")
def restore(runner: Netrunner, program: str) -> Outcome[Netrunner]:
    programs = with_changed(runner.programs, program, damage=0)
    return Outcome(replace(runner, programs=programs), f"{program} is back at full STR.")


def _harm(runner: Netrunner) -> Panel | None:
    buttons = [
        *([Form("Heal", heal, detail=f"{runner.damage} PD taken")] if runner.damage else []),
        *(
            Button(f"Restore {each.name}", restore, {"program": each.name}, detail=f"{each.damage} STR lost")
            for each in runner.programs
            if each.damage
        ),
    ]
    lasting = Note(f"{listed(each.label for each in runner.lasting)}.", tone="bad") if runner.lasting else None
    if not (buttons or lasting):
        return None
    return Panel("Carried from earlier runs", lasting, Buttons(*buttons) if buttons else None, tone="warn")


def _file_note(file: File) -> Note:
    facts = listed(filter(None, [file_facts(file), file.word and f"code word {file.word}"]))
    return Note(
        file.name + (f" ({facts})" if facts else "") + (f": “{file.contents}”" if file.contents else " is empty.")
    )


def _files(runner: Netrunner) -> Panel | None:
    if not runner.files:
        return None
    removals = (removal(each, label=f"Remove {each.name}") for each in runner.files)
    return Panel("Files", *map(_file_note, runner.files), Buttons(*removals))


@sheet("Netrunner and deck", example=MOTH, blank=Netrunner())
def netrunner_sheet(runner: Netrunner) -> Result:
    """Your scores, your deck and its programs."""
    return Result(
        *_summary(runner),
        Facts({"MR Category": runner.scores.mr_category}),
        _harm(runner),
        *roll_blocks(runner),
        *loadout_blocks(runner),
        _files(runner),
        Buttons(*(_shop_button(runner.deck, stat) for stat in Stat), title="Buy an upgrade"),
        Buttons(*(_work_button(runner.deck, stat) for stat in Stat), title="Do it yourself"),
        cost_steps(runner.cost, ""),
    )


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
        *_summary(system),
        home_made_note(hardware),
        Facts(body | mind),
        Facts({score.label: scores.by_score[score] for score in system.skills}, title="STEEP"),
        *roll_blocks(system),
        *loadout_blocks(system),
        _plan(system),
        Buttons(Form("Generate a fortress", generate_sheet, detail="ours")),
        cost_steps(system.cost, "fortress-cost"),
    )
