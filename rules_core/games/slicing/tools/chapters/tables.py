"""The printed tables: those of each chapter, and then the parts of the two reference cards."""

from typing import Annotated

from rules_core import Dice, Face, Field, Note, Result, Table, table

from ...data.dice import DieType, Difficulty, Symbol
from ...data.encounters import FULL_SIGNATURE, SLICING_ACTIONS, TYPICAL_SYSTEMS, Action, Role, SignatureEvent
from ...data.jobs import Task
from ...data.spends import Spend, Tier
from ...rules.dice.pools import Pool
from ...rules.encounters.actions import blocked_by_programs, defensive_slicing, fragment_boost
from ...rules.encounters.generator import Opponent
from ...rules.spending import STAND_INS, effect_of
from ...rules.tasks import outcome_of
from ...rulings import OpposedChecks
from ..rolling.reports import icon, pool_in_words, pool_row


@table("Symbols")
def symbol_key() -> Result:
    return Result(
        *(
            Dice((Face(0, icon(symbol)) for symbol in side), title=", ".join(symbol.label for symbol in side))
            for side in (list(Symbol)[:3], list(Symbol)[3:6], list(Symbol)[6:])
        )
    )


@table("The dice")
def dice_table() -> Result:
    rows = ((kind.label, kind.colour.capitalize(), kind.die.sides, kind.letter) for kind in DieType)
    one_of_each = pool_row(Pool(*(1 for _ in DieType)), "Each die, with its letter")
    return Result(one_of_each, Table(("Die", "Colour", "Sides", "Letter"), rows))


@table("Difficulties")
def difficulty_table() -> Result:
    return Result(Table(("Difficulty", "Purple dice"), ((each.label, each.dice) for each in Difficulty)))


@table("Spends")
def spend_table(tier: Annotated[Tier, Field("Table")] = Tier.ENCOUNTER) -> Result:
    rows = ((each.label, _cost(each, show_role=True), effect_of(each)) for each in Spend if each.terms.tier is tier)
    return Result(Table(("Spend", "Cost", "Effect"), rows, catalogue=True))


def _cost(spend: Spend, *, show_role: bool = False) -> str:
    terms = spend.terms
    outcome = {None: "", True: "passed check", False: "failed check"}[terms.passed]
    role = f"{terms.role.id} only" if show_role and terms.role else ""
    return ", ".join(filter(None, (str(spend.price), outcome, role)))


@table("Tasks")
def task_table() -> Result:
    return Result(Table(("Task", "On a pass"), ((task.label, outcome_of(task)) for task in Task), catalogue=True))


@table("Typical systems")
def security_table() -> Result:
    rows = ((each.label, each.dice, systems) for each, systems in TYPICAL_SYSTEMS.items())
    return Result(Table(("Security", "Purple", "Such as"), rows))


@table("Slicing actions")
def action_table(role: Annotated[Role, Field("Role")] = Role.INTRUDER) -> Result:
    marked = [action for action in SLICING_ACTIONS if role is Role.INTRUDER and blocked_by_programs(action)]
    rows = ((f"{each}{' *' if each in marked else ''}", each.against.label, each.on_a_pass) for each in Action)
    footnote = Note("* Denied to intruders while a security program is running.", tone="muted")
    return Result(Table(("Action", "Check", "On a pass"), rows), footnote if marked else None)


@table("Our ready-made opponents")
def opponent_table() -> Result:
    rows = (
        (it.name, it.intellect, it.computers, it.gear_boost, f"{it.defensive_slicing}{', Improved' * it.improved}")
        for it in (each.slicer for each in Opponent)
    )
    return Result(Table(("Opponent", "Intellect", "Computers", "Gear Boost", "Defensive Slicing"), rows))


@table("Making a check")
def check_reminders() -> Result:
    opposed = (
        "Your opponent rolls too, and you need more net Successes than they get."
        if OpposedChecks.BOTH_ROLL.holds()
        else "Add a red die for each of your opponent's yellow dice, and a purple for each green."
    )
    plain, improved = defensive_slicing(1, improved=False), defensive_slicing(1, improved=True)
    rows = {
        "Your dice": "The higher of Intellect and Computers is how many. The lower is how many are yellow.",
        "Opposed": opposed,
        "Signature": f"Each fragment you hold, up to {FULL_SIGNATURE}, is {fragment_boost(1)} Boost on opposed checks "
        f"against that slicer. Replacing some gear changes {-SignatureEvent.SOME_GEAR.change} fragments; "
        "replacing it all changes them all.",
        "Defensive Slicing": f"Each of the administrator's ranks gives intruders {pool_in_words(plain.dice)}; "
        f"if Improved, a difficulty upgrade {'as well' if improved.dice.setback else 'instead'}.",
        "The roll": "Failures cancel Successes, and you need one left. Threat cancels Advantage. "
        "A Triumph is a Success too, and a Despair a Failure.",
    }
    return Result(Table(("Rule", "In brief"), rows.items()))


@table("Spends")
def role_spends(role: Annotated[Role, Field("Role")] = Role.INTRUDER) -> Result:
    spends = [each for each in Spend if each.terms.tier is Tier.ENCOUNTER and each.terms.role in (None, role)]

    def listing(lesser: Symbol) -> Table:
        greater = STAND_INS[lesser]
        # A card's columns are narrow, and would otherwise part a price from its symbol.
        rows = (
            (each.label, _cost(each).replace(" ", "\N{NO-BREAK SPACE}", 1), effect_of(each))
            for each in spends
            if each.price.symbol in (lesser, greater)
        )
        return Table(("Spend", "Cost", "Effect"), rows, title=f"{greater.times(1)} buys any one {lesser} row")

    return Result(*map(listing, STAND_INS))
