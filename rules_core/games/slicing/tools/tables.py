"""The printed tables and the two reference cards."""

from typing import Annotated

from rules_core import Dice, Face, Field, Note, Result, Table, table

from ..data.dice import DieType, Difficulty, Symbol
from ..data.encounters import FULL_SIGNATURE, SLICING_ACTIONS, TYPICAL_SYSTEMS, Action, Role, SignatureEvent
from ..data.spends import Spend, Tier
from ..data.tasks import Task
from ..rules.actions import blocked_by_programs, defensive_slicing
from ..rules.signatures import fragment_boost
from .pictures import icon, pool_in_words


@table("Symbols")
def symbol_key() -> Result:
    return Result(
        *(
            Dice((Face(0, icon(symbol)) for symbol in side), title=", ".join(symbol.label for symbol in side))
            for side in (list(Symbol)[:3], list(Symbol)[3:])
        )
    )


@table("The dice")
def dice_table() -> Result:
    rows = ((kind.label, kind.colour.capitalize(), kind.die.sides, kind.letter) for kind in DieType)
    return Result(Table(("Die", "Colour", "Sides", "Letter"), rows))


@table("Difficulties")
def difficulty_table() -> Result:
    return Result(Table(("Difficulty", "Purple dice"), ((each.label, each.dice) for each in Difficulty)))


@table("Typical systems")
def security_table() -> Result:
    return Result(_security())


@table("Tasks")
def task_table() -> Result:
    return Result(Table(("Task", "On a pass"), ((task.label, task.on_a_pass) for task in Task), catalogue=True))


@table("Slicing actions")
def action_table() -> Result:
    return Result(*_actions(Role.INTRUDER))


@table("Spends")
def spend_table(tier: Annotated[Tier, Field("Table")] = Tier.ENCOUNTER) -> Result:
    rows = ((spend.label, _cost(spend, show_role=True), spend.effect) for spend in Spend if spend.terms.tier is tier)
    return Result(Table(("Spend", "Cost", "Effect"), rows, catalogue=True))


@table("Intruder's card")
def intruder_card() -> Result:
    return _card(Role.INTRUDER)


@table("Defender's card")
def defender_card() -> Result:
    return _card(Role.DEFENDER)


def _card(role: Role) -> Result:
    spends = [each for each in Spend if each.terms.tier is Tier.ENCOUNTER and each.terms.role in (None, role)]

    def listing(title: str, *symbols: Symbol) -> Table:
        rows = ((each.label, _cost(each), each.effect) for each in spends if each.price.symbol in symbols)
        return Table(("Spend", "Cost", "Effect"), rows, title=title)

    improved = "an upgrade as well" if defensive_slicing(1, improved=True).dice.setback else "an upgrade instead"
    return Result(
        *_actions(role),
        _security(),
        Note(
            f"Each signature fragment you hold, up to {FULL_SIGNATURE}, is {fragment_boost(1)} Boost on opposed checks "
            f"against that slicer. Replacing some gear sheds {-SignatureEvent.SOME_GEAR.change} fragments; "
            "replacing it all sheds them all. "
            f"Each rank of the administrator's Defensive Slicing gives intruders "
            f"{pool_in_words(defensive_slicing(1, improved=False).dice)}; if Improved, {improved}."
        ),
        listing("Advantage: 1 Triumph buys any one Advantage row", Symbol.ADVANTAGE, Symbol.TRIUMPH),
        listing("Threat: 1 Despair buys any one Threat row", Symbol.THREAT, Symbol.DESPAIR),
    )


def _security() -> Table:
    rows = ((each.label, each.dice, systems) for each, systems in TYPICAL_SYSTEMS.items())
    return Table(("Security", "Purple", "Such as"), rows)


def _actions(role: Role) -> tuple[Table, Note | None]:
    marked = [action for action in SLICING_ACTIONS if role is Role.INTRUDER and blocked_by_programs(action)]
    rows = ((f"{each}{' *' if each in marked else ''}", each.against.label, each.on_a_pass) for each in Action)
    footnote = Note("* Denied to intruders while a security program is running.", tone="muted")
    return Table(("Action", "Check", "On a pass"), rows), footnote if marked else None


def _cost(spend: Spend, *, show_role: bool = False) -> str:
    terms = spend.terms
    outcome = {None: "", True: "passed check", False: "failed check"}[terms.passed]
    role = f"{terms.role.id} only" if show_role and terms.role else ""
    return ", ".join(filter(None, (str(spend.price), outcome, role)))
