"""A netrunner's sheet."""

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
    listed,
    removal,
    sheet,
)

from ...data.hardware import TERMS, Stat
from ...rules.decks import Deck, buy_points, can_work_on, points_on_sale, work_difficulty, work_on
from ...rules.fortresses.layout import File
from ...rules.programs.loadouts import with_changed
from ...rules.sheets.netrunner import MOST_PD, Netrunner
from ..calculators.decks import work_roll, work_text
from ..calculators.fortresses import cost_steps
from ..examples import MOTH
from ..netrun.actions.menu import file_facts
from ..words import bucs
from .common import loadout_blocks, roll_blocks, summary_blocks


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


def _on_paper(runner: Netrunner) -> list[Block | None]:
    damaged = (Note(f"{each.name} has lost {each.damage} STR.") for each in runner.programs if each.damage)
    figures = Facts({"MR Category": runner.scores.mr_category})
    return [figures, *summary_blocks(runner), *loadout_blocks(runner), *damaged, _files(runner)]


@sheet("Netrunner and deck", example=MOTH, blank=Netrunner(), paper=_on_paper)
def netrunner_sheet(runner: Netrunner) -> Result:
    """Your scores, your deck and its programs."""
    return Result(
        *summary_blocks(runner),
        Facts({"MR Category": runner.scores.mr_category}),
        _harm(runner),
        *roll_blocks(runner),
        *loadout_blocks(runner),
        _files(runner),
        Buttons(*(_shop_button(runner.deck, stat) for stat in Stat), title="Buy an upgrade"),
        Buttons(*(_work_button(runner.deck, stat) for stat in Stat), title="Do it yourself"),
        cost_steps(runner.cost, ""),
    )
