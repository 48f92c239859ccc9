"""Calculators and tables for building a data fortress."""

from typing import Annotated

from rules_core import (
    Facts,
    Field,
    Headline,
    Note,
    Result,
    RuleError,
    Step,
    Steps,
    Sum,
    Table,
    calculator,
    counted,
    from_sheet,
    signed,
    table,
)

from ...data import hardware as data
from ...rules.fortresses.hardware import Hardware, Training, cpu_cost, fortress_cost, skill_points_problem, wall_problem
from ...rules.sheets.fortress import Fortress
from ..words import bucs


def cost_steps(cost: Sum, rule: str) -> Steps:
    return Steps(*cost.steps("Total cost", rule), title="Cost in BUCs")


def home_made_note(hardware: Hardware) -> Note | None:
    limit = data.TERMS[data.Stat.WALL].shop_limit
    text = f"STR above {limit} cannot be bought. It is do-it-yourself work, and is not in this cost."
    return Note(text, tone="warn") if hardware.home_made else None


@calculator("Data fortress", sheets={"Fortress": from_sheet(Fortress, *vars(Hardware()), "skill_points")})
def fortress(
    hardware: Hardware = Hardware(),
    skill_points: Annotated[int, Field("Skill points bought", min=0, max=2500)] = 0,
) -> Result:
    """What a system's CPUs give it, and what it all costs."""
    if problem := wall_problem(hardware):
        raise RuleError(problem, field="wall_added")
    if problem := skill_points_problem(hardware, skill_points):
        raise RuleError(problem, field="skill_points")
    cpus, cost = hardware.cpus, fortress_cost(hardware, skill_points)
    wall = f"{cpus} × {data.WALL_PER_CPU}" + (f" + {hardware.wall_added}" if hardware.wall_added else "")
    mind = f"{'An AI, ' if hardware.is_ai else ''}M Trait {hardware.m_trait}"
    return Result(
        Headline(bucs(cost.total), f"{mind}, {counted(hardware.actions, 'action')}"),
        home_made_note(hardware),
        Steps(
            Step("M Trait", hardware.m_trait, f"{cpus} × {data.M_TRAIT_PER_CPU}", rule="cpus"),
            Step("AI", hardware.is_ai, f"from M Trait {data.AI_M_TRAIT}", rule="ai"),
            Step("Actions a turn", hardware.actions, rule="actions"),
            Step("Data Wall STR", hardware.wall, wall, rule="walls-and-gates"),
            Step("Code gates", len(hardware.all_gates), f"{cpus} free", rule="walls-and-gates"),
            Step("K/S areas", hardware.skills, rule="system-skills"),
            Step("MU", hardware.memory, f"{cpus} × {data.MEMORY_PER_CPU}", rule="cpus"),
            title="The system",
        ),
        cost_steps(cost, "fortress-cost"),
        m_trait=hardware.m_trait,
        ai=hardware.is_ai,
        actions=hardware.actions,
        wall=hardware.wall,
        gates=len(hardware.all_gates),
        skills=hardware.skills,
        memory=hardware.memory,
        cpu_cost=cpu_cost(hardware).value,
        cost=cost.total,
    )


@calculator("A system's skill", sheets={"Fortress": from_sheet(Fortress, "cpus")})
def system_skill(
    cpus: Annotated[int, Field("CPUs", min=1, max=data.MOST_CPUS)] = 2,
    bonus: Annotated[int, Field("Bonuses", min=0, max=300, help="From Attributes and cross-applications.")] = 0,
    bought: Annotated[int, Field("Points bought", min=0, max=300)] = 0,
) -> Result:
    """One K/S area's STEEP and price."""
    skill = Training(Hardware(cpus).m_trait, bought, bonus)
    if skill.problem:
        raise RuleError(skill.problem, field="bought")
    best, capped = skill.best, skill.steep < skill.base + bonus
    return Result(
        Headline(f"STEEP {skill.steep}", bucs(skill.cost)),
        Steps(
            Step("Starting STEEP", data.BASE_STEEP, rule="system-skills"),
            Step("Bought", signed(bought), f"{data.STEEP_PRICE} BUCs each", rule="system-skills"),
            Step("Bonuses", signed(bonus), rule="system-skills"),
            Step("STEEP", skill.steep, "held to the M Trait" if capped else "", total=True),
        ),
        Facts({"Points": best.bought, "STEEP": best.steep, "BUCs": best.cost}, title="The most you can buy"),
        steep=skill.steep,
        cost=skill.cost,
        best_base=best.base,
        best_steep=best.steep,
        best_cost=best.cost,
    )


@table("Fortresses by CPUs")
def fortress_table() -> Result:
    systems = [Hardware(cpus) for cpus in range(1, data.MOST_CPUS + 1)]
    rows = (
        (each.cpus, f"{each.m_trait}{' AI' * each.is_ai}", each.actions, each.wall, each.skills, cpu_cost(each).value)
        for each in systems
    )
    return Result(Table(["CPUs", "M Trait", "Acts", "Wall", "Skills", "BUCs"], rows))
