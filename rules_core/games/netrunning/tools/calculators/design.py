"""The program designer, and the tables behind it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Facts,
    Field,
    Headline,
    Note,
    Panel,
    Result,
    Roll,
    Step,
    Steps,
    Table,
    calculator,
    from_sheet,
    percent,
    signed,
    table,
)

from ...data import programs as data
from ...data.checks import Grade
from ...data.programs import Function, Option, Restriction
from ...rules.checks import HIGHEST_STEEP
from ...rules.programs.design import (
    Costing,
    Design,
    arms_subprograms,
    cost_design,
    deals_damage,
    loaded_strength,
    pays_for,
    written,
)
from ...rules.programs.loadouts import MOST_PROGRAMS, redesigned, with_program
from ...rules.programs.program import Program, blueprint_of, built_from
from ...rules.sheets.fortress import Fortress
from ...rules.sheets.netrunner import Netrunner
from ...rulings import BlackMarket
from ..rolls import check_steps, grade_bars
from ..words import bucs, times

_OPTIONS, _ABOARD, _SAVE = "Options and ICON", "Subprograms' options", "Save to a sheet, or reopen"
_TARGETS = "In order, each a program, a type or any. Such as: Worm, any, Detection."


def _is_demon(functions: tuple[Function, ...]) -> bool:
    return Function.COMPILER in functions


def _armed(functions: tuple[Function, ...], subprograms: tuple[Function, ...]) -> bool:
    return pays_for(subprograms) and arms_subprograms(functions, subprograms)


def _aboard(function: Function) -> Callable[..., bool]:
    def applies(functions: tuple[Function, ...], subprograms: tuple[Function, ...]) -> bool:
        return pays_for(subprograms) and function in subprograms and function not in functions

    return applies


@calculator("Program cost", sheets={"Designer": from_sheet(Netrunner, "programming")})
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
    subprogram_extras: Annotated[tuple[Option, ...], Field("Their options", fold=_ABOARD, when=pays_for)] = (),
    subprogram_targets: Annotated[
        str, Field("What each works against", max=300, help=_TARGETS, fold=_ABOARD, when=pays_for)
    ] = "",
    subprogram_absorb: Annotated[
        int, Field("Damage that they absorb", min=0, max=99, fold=_ABOARD, when=_aboard(Function.PROTECTION))
    ] = 0,
    subprogram_wrecks: Annotated[
        bool, Field("They destroy one part for good", fold=_ABOARD, when=_aboard(Function.ANTI_SYSTEM))
    ] = False,
    subprogram_kills: Annotated[bool, Field("They kill outright", fold=_ABOARD, when=_armed)] = False,
    subprogram_dice: Annotated[
        int, Field("Their damage dice (d6)", min=1, max=data.MOST_DICE, fold=_ABOARD, when=_armed)
    ] = data.FREE_DICE,
    subprogram_options: Annotated[
        int, Field("Their ICON points and other DC", min=-999, max=999, fold=_ABOARD, when=pays_for)
    ] = 0,
    options: Annotated[tuple[Option, ...], Field("Options", fold=_OPTIONS)] = (),
    icon: Annotated[int, Field("ICON points", min=0, max=data.MOST_ICON, fold=_OPTIONS)] = 0,
    invisibility: Annotated[int, Field("Invisibility levels", min=0, max=data.MOST_INVISIBILITY, fold=_OPTIONS)] = 0,
    speed: Annotated[int, Field("Speed levels", min=0, max=data.MOST_SPEED, fold=_OPTIONS)] = 0,
    restriction: Annotated[Restriction, Field("Works against", fold=_OPTIONS)] = Restriction.NONE,
    target_type: Annotated[
        Function | None, Field("Which type", fold=_OPTIONS, when=lambda restriction: restriction is Restriction.TYPE)
    ] = None,
    target_program: Annotated[
        str, Field("Which program", max=40, fold=_OPTIONS, when=lambda restriction: restriction is Restriction.PROGRAM)
    ] = "",
    owner: Annotated[Netrunner | Fortress | None, Field("Sheet", fold=_SAVE)] = None,
    name: Annotated[str, Field("Program's name", min=1, max=30, fold=_SAVE)] = "New program",
) -> Check:
    """Design a program, then write it yourself or buy it."""
    extras = options, icon, invisibility, speed, restriction, absorb, wrecks, instant_kill, damage_dice
    cargo = subprograms, subprogram_options, subprogram_extras, subprogram_dice
    aims = target_type, target_program, subprogram_targets, subprogram_absorb, subprogram_wrecks, subprogram_kills
    choices = *extras, *cargo, *aims
    costing = cost_design(Design(functions, strength, *choices), programming)

    def forecast(roll: int | None) -> Result:
        grade = costing.writing_check.grade(roll) if roll else None
        return _costed(costing, grade, list(_sheet_blocks(costing, grade, owner, name)) if owner else [])

    return Check(Roll("roll", "Programming d100", "d100" if programming else "0"), forecast=forecast)


def _costed(costing: Costing, grade: Grade | None, saving: list[Block]) -> Result:
    design, programming, price = costing.design, costing.programming, costing.price
    return Result(
        _headline(costing, grade),
        *(_cargo(design) if _is_demon(design.functions) else ()),
        *saving,
        Facts(
            {
                "DR": costing.difficulty,
                "MU": costing.memory,
                "Hours": costing.hours(grade),
                "Price, both charts": price.both_charts,
                "Price, type alone": price.type_only,
            }
        ),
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
    text, price = f"Final Cost {costing.final_cost}", bucs(costing.price.asked)
    if grade:
        verdict = "it runs" if grade.passed else "the hours are lost"
        return Headline(text, f"{grade}: {verdict}. {price} to buy", tone="good" if grade.passed else "bad")
    if costing.programming:
        chance = percent(costing.writing_check.pass_chance)
        return Headline(text, f"{price} to buy, or {chance} to write in {costing.memory} MU")
    return Headline(text, f"{costing.memory} MU, {price}")


def _drop(design: Design, index: int) -> Button:
    """A subprogram leaves with its target."""
    aboard, limits = design.subprograms, design.limits
    inputs: dict[str, object] = {"subprograms": aboard[:index] + aboard[index + 1 :]}
    if written(limits):
        inputs["subprogram_targets"] = written(limits[:index] + limits[index + 1 :])
    limit = limits[index] if limits else None
    detail = f"{limit.restriction}: {limit.against}" if limit and limit.against else ""
    return Button(aboard[index].label, inputs=inputs, detail=detail, on=True)


def _cargo(design: Design) -> Iterator[Block]:
    aboard = design.subprograms
    yield Note(f"With {len(aboard)} aboard, the Demon fights at STR {design.working_strength}.")
    if aboard:
        yield Buttons(*(_drop(design, index) for index in range(len(aboard))), title="Aboard: tap to remove")
    if loaded_strength(design.strength, len(aboard) + 1) < 1:
        yield Note("Raise its STR to carry another subprogram.", tone="muted")
        return
    jobs = (each for each in Function if each is not Function.COMPILER)
    yield Buttons(
        *(Button(job.label, inputs={"subprograms": (*aboard, job)}) for job in jobs), title="Add a subprogram"
    )


def _sheet_blocks(costing: Costing, grade: Grade | None, owner: Netrunner | Fortress, name: str) -> Iterator[Block]:
    """A program that you write yourself can be saved only once its Programming check has passed."""
    if problem := costing.design.unfinished:
        yield Note(f"It cannot be saved yet. {problem}", tone="warn")
    elif costing.programming and not (grade and grade.passed):
        yield Note("Pass the Programming check to save it, or set Programming to 0 to buy it.", tone="warn")
    else:
        yield _save_buttons(costing, owner, name)
    if designs := [each for each in owner.programs if each.design]:
        yield Buttons(*(_reopen(each, owner) for each in designs))


def _reopen(program: Program, owner: Netrunner | Fortress) -> Button:
    """Where a save does not say who wrote a program, its owner did, with at least the skill that its STR needs."""
    design, programming = blueprint_of(program), program.features.programming
    if programming is None:
        programming = 0 if program.price else max(getattr(owner, "programming", 0), 2 * design.strength)
    return Button(f"Reopen {program.name}", inputs={**vars(design), "programming": programming, "name": program.name})


def _save_buttons(costing: Costing, owner: Netrunner | Fortress, name: str) -> Buttons:
    """A design never takes the place of its namesake unless the reader asks for that."""
    program = built_from(costing, name)
    detail = f"{program.memory} MU, {bucs(program.price) if program.price else 'home-written'}"
    loadouts = {}
    if len(owner.programs) < MOST_PROGRAMS:
        longer = with_program(owner.programs, program)
        loadouts[f"Save {longer[-1].name} to {owner.name}"] = longer
    for old in owner.programs:
        if old.design and old.name.casefold() == name.casefold():
            loadouts[f"Replace {owner.name}'s {old.name}"] = redesigned(owner.programs, old, program)
    buttons = (Button(label, sheet=replace(owner, programs=each), detail=detail) for label, each in loadouts.items())
    return Buttons(*buttons, title="" if loadouts else f"{owner.name} has no room for another program")


def _cost_steps(costing: Costing) -> Steps:
    discount = Step(
        "Half of Programming", signed(-costing.discount), f"half of {costing.programming}", rule="final-cost"
    )
    floored = costing.final_cost > costing.market_cost - costing.discount
    return Steps(
        *costing.functions.steps(rule="functions"),
        *costing.options.steps(rule="options", after=True),
        *costing.sub_options.steps(rule="sub-options", after=True),
        *costing.subprograms.steps(rule="demons", after=True),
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


@table("DC of each function")
def function_table() -> Result:
    rows = ((each.label + ("" if each.printed_markup else " *"), each.dc, each.markup) for each in Function)
    footnote = Note("* The original gives no price figure, so this one is ours.", tone="muted")
    return Result(Table(["Function", "DC", "Price ×"], rows), footnote)


@table("DC of each option")
def option_table() -> Result:
    icons = ", ".join(f"{grade} {points}" for points, grade in data.ICONS)
    rows = [
        *((each, each.dc, each.summary) for each in Option),
        (
            "Invisibility",
            f"{data.INVISIBILITY_DC} a level",
            f"+1 STR against detection; {data.MOST_INVISIBILITY} levels",
        ),
        ("Speed", f"{data.SPEED_DC} a level", f"Speed 1 lower; {data.MOST_SPEED} levels"),
        ("ICON", f"1–{data.MOST_ICON}", icons),
    ]
    return Result(Table(["Option", "DC", "Effect"], rows))


@table("DC of each sub-option")
def sub_option_table() -> Result:
    attackers = f"{Function.ANTI_PROGRAM}, {Function.ANTI_PERSONNEL}"
    rows = [
        *((f"{each} only", signed(each.dc), "Any") for each in Restriction if each.dc),
        ("Absorbs damage", f"{signed(data.ABSORB_DC)} a point", Function.PROTECTION),
        ("Disables a system for 1d6 turns", 0, Function.ANTI_SYSTEM),
        ("Destroys one part for good", signed(data.WRECK_DC), Function.ANTI_SYSTEM),
        (f"Deals {data.FREE_DICE}d6 damage", 0, attackers),
        (f"Each d6 more, up to {data.MOST_DICE}d6", signed(data.DIE_DC), attackers),
        ("Each d6 fewer, down to 1d6", signed(-data.DIE_DC), attackers),
        ("Kills outright", signed(data.INSTANT_KILL_DC), attackers),
    ]
    return Result(Table(["Sub-option", "DC", "For"], rows))


@table("Difficulty by Final Cost")
def final_cost_table() -> Result:
    if BlackMarket.TYPE_ONLY.holds():
        return Result(Table(["Final Cost", "DR"], data.DIFFICULTIES))
    rows = ((costs, difficulty, difficulty.markup) for costs, difficulty in data.DIFFICULTIES)
    return Result(Table(["Final Cost", "DR", "Price ×"], rows))


@table("Size by Final Cost")
def size_table() -> Result:
    return Result(Table(["Final Cost", "MU"], data.SIZES))
