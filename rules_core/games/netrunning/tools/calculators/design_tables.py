"""The tables behind the program designer."""

from rules_core import Note, Result, Table, signed, table

from ...data import design as data
from ...data.design import Function, Option, Restriction
from ...rulings import BlackMarket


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
    if BlackMarket.current() is BlackMarket.TYPE_ONLY:
        return Result(Table(["Final Cost", "DR"], data.DIFFICULTIES))
    rows = ((costs, difficulty, difficulty.markup) for costs, difficulty in data.DIFFICULTIES)
    return Result(Table(["Final Cost", "DR", "Price ×"], rows))


@table("Size by Final Cost")
def size_table() -> Result:
    return Result(Table(["Final Cost", "MU"], data.SIZES))
