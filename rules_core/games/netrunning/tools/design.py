"""The program designer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rules_core import (
    Block,
    Button,
    Buttons,
    Facts,
    Field,
    Headline,
    Note,
    Panel,
    Result,
    RuleError,
    Step,
    Steps,
    calculator,
    percent,
    signed,
)
from rules_core.dice import Roller

from ..data import design as data
from ..data.checks import Grade
from ..data.design import Function, Option, Restriction
from ..rules.combat import HIGHEST_STEEP
from ..rules.design import Costing, Design, cost_design, deals_damage, loaded_strength
from ..rules.loadouts import with_design
from ..rules.programs import built_from
from ..rules.sheets import Fortress, Netrunner
from ..rulings import DemonDesign
from .showing import bucs, check_steps, die_shown, grade_bars, roll_of, term_steps, times, tone_of

_OPTIONS, _SAVE = "Options and ICON", "Save to a sheet"


def _is_demon(functions: tuple[Function, ...]) -> bool:
    return Function.COMPILER in functions


def _pays_for(subprograms: tuple[Function, ...]) -> bool:
    return bool(subprograms) and DemonDesign.current() is DemonDesign.HALF_THEIR_DC


def _designer(runner: Netrunner) -> dict[str, object]:
    return {"programming": runner.programming}


@calculator("Program cost", sheets={"Designer": _designer})
def program_cost(
    functions: Annotated[tuple[Function, ...], Field("Functions", count=(1, len(Function)))] = (Function.INTRUSION,),
    strength: Annotated[int, Field("STR", min=1, max=data.HIGHEST_STRENGTH)] = 12,
    programming: Annotated[int, Field("Programming", min=0, max=HIGHEST_STEEP, help="0 for a bought program.")] = 0,
    absorb: Annotated[
        int, Field("Damage absorbed", min=0, max=99, when=lambda functions: Function.PROTECTION in functions)
    ] = 0,
    wrecks: Annotated[
        bool, Field("Destroys one part for good", when=lambda functions: Function.ANTI_SYSTEM in functions)
    ] = False,
    instant_kill: Annotated[bool, Field("Kills outright", when=deals_damage)] = False,
    damage_dice: Annotated[
        int,
        Field(
            "Damage dice (d6)",
            min=1,
            max=data.MOST_DICE,
            when=lambda functions, instant_kill: deals_damage(functions) and not instant_kill,
        ),
    ] = data.FREE_DICE,
    subprograms: Annotated[tuple[Function, ...], Field("Subprograms", count=(0, 9), hidden=True, when=_is_demon)] = (),
    subprogram_options: Annotated[int, Field("DC of the subprograms' options", min=-999, max=999, when=_pays_for)] = 0,
    options: Annotated[tuple[Option, ...], Field("Options", fold=_OPTIONS)] = (),
    icon: Annotated[int, Field("ICON points", min=0, max=data.MOST_ICON, fold=_OPTIONS)] = 0,
    invisibility: Annotated[int, Field("Invisibility levels", min=0, max=data.MOST_INVISIBILITY, fold=_OPTIONS)] = 0,
    speed: Annotated[int, Field("Speed levels", min=0, max=data.MOST_SPEED, fold=_OPTIONS)] = 0,
    restriction: Annotated[Restriction, Field("Works against", fold=_OPTIONS)] = Restriction.NONE,
    owner: Annotated[Netrunner | Fortress | None, Field("Sheet", fold=_SAVE)] = None,
    name: Annotated[str, Field("Program's name", min=1, max=30, fold=_SAVE)] = "New program",
    roll: Annotated[
        int | None, Field("Programming d100", min=1, max=100, rolled=True, when=lambda programming: programming)
    ] = None,
    roller: Roller | None = None,
) -> Result:
    """Design a program, then write it yourself or buy it."""
    if roll and not programming:
        raise RuleError("A bought program needs no Programming check.", field="roll")
    design = Design(
        functions,
        strength,
        options,
        icon,
        invisibility,
        speed,
        restriction,
        absorb,
        wrecks,
        instant_kill,
        damage_dice,
        subprograms,
        subprogram_options,
    )
    costing = cost_design(design, programming)
    roll = roll_of(roll, roller) if programming else None
    grade = None if roll is None else costing.writing_check.grade(roll)
    price = costing.price
    return Result(
        _headline(costing, grade),
        die_shown(roll),
        _save_button(costing, owner, name) if owner else None,
        Facts(
            {
                "DR": costing.difficulty,
                "MU": costing.memory,
                "Hours": costing.hours(grade),
                "Price, both charts": price.both_charts,
                "Price, type alone": price.type_only,
            }
        ),
        Note("Enter the designer's Programming to roll for writing it.") if roller and not programming else None,
        *(_cargo(design) if _is_demon(functions) else ()),
        _cost_steps(costing),
        _price_steps(costing),
        _writing(costing) if programming else None,
        final_cost=costing.final_cost,
        difficulty=costing.difficulty,
        memory=costing.memory,
        hours=costing.hours(grade),
        price=price.asked,
        price_both_charts=price.both_charts,
        price_type_only=price.type_only,
        market_cost=costing.market_cost,
        working_strength=design.working_strength,
        chance=costing.writing_check.pass_chance if programming else None,
        grade=grade,
    )


def _headline(costing: Costing, grade: Grade | None) -> Headline:
    text = f"Final Cost {costing.final_cost}"
    if grade:
        verdict = "it runs" if grade.passed else "the hours are lost"
        return Headline(text, f"{grade}: {verdict}", tone=tone_of(grade.passed))
    if costing.programming:
        return Headline(text, f"{costing.memory} MU, {percent(costing.writing_check.pass_chance)} to write")
    return Headline(text, f"{costing.memory} MU, {bucs(costing.price.asked)}")


def _cargo(design: Design) -> Iterator[Block]:
    aboard = design.subprograms
    yield Note(f"With {len(aboard)} aboard, the Demon fights at STR {design.working_strength}.")
    if aboard:
        drops = (
            Button(each.label, inputs={"subprograms": aboard[:index] + aboard[index + 1 :]}, on=True)
            for index, each in enumerate(aboard)
        )
        yield Buttons(*drops, title="Aboard: tap to remove")
    if loaded_strength(design.strength, len(aboard) + 1) < 1:
        yield Note("Raise its STR to carry another subprogram.", tone="muted")
        return
    jobs = (each for each in Function if each is not Function.COMPILER)
    yield Buttons(
        *(Button(job.label, inputs={"subprograms": (*aboard, job)}) for job in jobs), title="Add a subprogram"
    )


def _save_button(costing: Costing, owner: Netrunner | Fortress, name: str) -> Buttons:
    program = built_from(costing, name)
    saved = replace(owner, programs=with_design(owner.programs, program))
    detail = f"{program.memory} MU, {bucs(program.price) if program.price else 'home-written'}"
    return Buttons(Button(f"Save {name} to {owner.name}", sheet=saved, detail=detail))


def _cost_steps(costing: Costing) -> Steps:
    discount = Step(
        "Half of Programming", signed(-costing.discount), f"half of {costing.programming}", rule="final-cost"
    )
    floored = costing.final_cost > costing.market_cost - costing.discount
    return Steps(
        *term_steps(costing.functions, "functions"),
        *term_steps(costing.options, "options", after=True),
        *term_steps(costing.sub_options, "sub-options", after=True),
        *term_steps(costing.subprograms, "demons", after=True),
        Step("STR", signed(costing.design.strength), rule="strength"),
        discount if costing.programming else None,
        Step("Final Cost", costing.final_cost, "never below 1" if floored else "", rule="final-cost", total=True),
        title="Final Cost",
    )


def _price_steps(costing: Costing) -> Steps:
    price = costing.price
    unprinted = "" if price.dearest.printed_markup else "our ruling"
    return Steps(
        Step("Final Cost with no designer", price.market_cost, rule="black-market"),
        Step("Market rate", times(data.PRICE_FACTOR), rule="black-market"),
        Step(price.dearest.label, f"× {price.dearest.markup}", unprinted, rule="black-market"),
        Step("Price by type alone", price.type_only, total=True),
        Step(price.difficulty.label, f"× {price.difficulty.markup}", "before rounding up", rule="black-market"),
        Step("Price by both charts", price.both_charts, total=True),
        title="Black Market price",
    )


def _writing(costing: Costing) -> Panel:
    check = costing.writing_check
    title = f"Writing it: {percent(check.pass_chance)} to succeed"
    return Panel(title, grade_bars(check), check_steps(check, "Programming", "writing"))
