"""The catalogue, and what its programs do."""

from itertools import groupby
from typing import Annotated

from rules_core import (
    Bars,
    Check,
    Facts,
    Field,
    Headline,
    Note,
    Result,
    RuleError,
    Ruling,
    Step,
    Steps,
    Table,
    Verdict,
    calculator,
    capitalised,
    counted,
    sentences,
    signed,
    table,
)

from ...data.checks import read_throw
from ...data.programs import CATALOGUE, LISTINGS, Effect, Function, Listing
from ...rules.programs.design import bare_build
from ...rules.programs.effects import DRAINS, Hit, hit_of
from ...rules.programs.program import copy_of, lock_strength, packed_memory, working_strength, works_against
from ...rulings import ArmorAndStun, Flack, MindDeath, MindDrain, Reflection, Replicator, Spazz
from ..rolls import effect_dice
from ..words import bucs

_ARMOR = LISTINGS["Armor"]
_LOSSES = ("STR", "PD")
_DRAIN_READINGS: list[tuple[Ruling, str, str]] = [
    (MindDrain.EACH_ATTRIBUTE, "Each Attribute loses the whole roll.", "The Attributes share the loss"),
    (MindDeath.AT_ONCE, "Any loss is the end.", "The end comes at M Trait 0"),
]
# A program's reading as written, what its entry then says, and what it says by our ruling.
_READINGS: dict[str, list[tuple[Ruling, str, str]]] = {
    **dict.fromkeys(("Brainwipe", "Zombie"), _DRAIN_READINGS),
    "Armor": [(ArmorAndStun.NINE_OFF, "", "If it loses to Stun, it does nothing")],
    "Reflector": [(Reflection.RETURNS, "A netrunner who attacks takes the hit.", "It sends nothing back")],
    "Flack": [(Flack.DOGS_TOO, "It also defends against a Dog's search.", "It does not stop a Dog's search")],
    "Replicator": [
        (
            Replicator.ATTACKS_TOO,
            "It also defends against Anti-Personnel programs.",
            "It defends only against detection",
        )
    ],
    "Spazz": [(Spazz.ALL, "Deck Speed and movement are halved too.", "Deck Speed and movement are not halved")],
}


def _unit(effect: Effect) -> str:
    return "from each Mental Attribute" if effect in DRAINS and MindDrain.EACH_ATTRIBUTE.holds() else effect.unit


def _drain_text(effect: Effect, size: str, amount: int | None) -> str:
    loss = f"{size} lost {_unit(effect)}" if MindDrain.EACH_ATTRIBUTE.holds() else f"{size} {effect.unit} lost"
    if amount == 0 or not MindDeath.AT_ONCE.holds():
        return loss
    return f"{loss} ({DRAINS[effect].label.lower()}{' by any loss' if amount is None else ''})"


def hit_text(hit: Hit, amount: int | None = None) -> str:
    """What a hit does, with its dice, or with their `amount` once they are rolled."""
    effect, name = hit.effect, hit.effect.label
    name = name if name.startswith("CPU") else name[0].lower() + name[1:]
    if not effect.unit:
        return name
    if amount == 0 and effect.unit == "turns":
        return "no effect"
    size = str(amount) if amount is not None else f"{hit.throw}{f' − {hit.absorbed}' if hit.absorbed else ''}"
    if effect in DRAINS:
        return _drain_text(effect, size, amount)
    if effect.unit in _LOSSES:
        return f"{size} {effect.unit}" if effect is Effect.WOUNDED else f"{size} {effect.unit} lost"
    unit = effect.unit.removesuffix("s") if size == "1" else effect.unit
    return f"{name} {'in' if effect is Effect.TUNNELLED else 'for'} {size} {unit}"


def description(listing: Listing) -> str:
    """A program's summary, and the figures that depend on a ruling or an occasion."""
    program, parts = copy_of(listing), [listing.summary]
    whose = " (our ruling)" if listing.ruled else ""
    if listing.split:
        parts.append(f"STR {listing.split_strength} {listing.split}{whose}.")
    if (lock := lock_strength(program)) is not None:
        parts.append(f"The lock has STR {lock}{whose if lock == listing.lock else ''}.")
    for reading, as_written, ours in _READINGS.get(listing.name, ()):
        parts.append(as_written if reading.holds() else f"{ours} (our ruling).")
    if listing.carries:
        parts.append(f"STR {working_strength(program, listing.carries)} when full.")
    return sentences(*parts)


def _class_of(listing: Listing) -> str:
    """The design rules name some classes differently, and a reader may know either name."""
    return listing.kind if listing.kind == listing.function.label else f"{listing.kind} ({listing.function.label})"


@table("Programs")
def catalogue() -> Result:
    rows = (
        (each.name, _class_of(each), each.strength, each.memory, each.price, description(each)) for each in CATALOGUE
    )
    return Result(Table(["Program", "Class", "STR", "MU", "BUCs", "Effect"], rows, catalogue=True))


@calculator("Catalogue program")
def listed_program(
    program: Annotated[Listing, Field("Program", choices=CATALOGUE)] = CATALOGUE[0],
    aboard: Annotated[int, Field("Programs aboard", min=0, max=9, when=lambda program: program.carries)] = 0,
) -> Result:
    """One program's printed figures, beside what the design formula would charge for it."""
    if aboard > program.carries:
        raise RuleError(f"{program.name} carries {counted(program.carries, 'program')}.", field="aboard")
    strength, bare = working_strength(copy_of(program), aboard), bare_build(program)
    return Result(
        Headline(f"STR {strength}, {program.memory} MU", f"{program.kind}, {bucs(program.price)}"),
        Note(description(program)),
        Facts({"Packed": f"{packed_memory(program.memory)} MU"}),
        Steps(
            Step(program.function.label, program.function.dc, rule="functions"),
            Step("STR", signed(program.strength), rule="final-cost"),
            Step("Final Cost", bare.final_cost, f"{bare.memory} MU", total=True),
            Step("Price by both charts", bare.price.both_charts, rule="black-market"),
            Step("Price by type alone", bare.price.type_only, rule="black-market"),
            Step("Printed price", program.price, "this one stands", rule="printed-prices", total=True),
            title="By the formula, with no options",
        ),
        strength=strength,
        memory=program.memory,
        price=program.price,
        lock=lock_strength(copy_of(program)),
    )


def _rolls_dice() -> list[Listing]:
    return [listing for listing in CATALOGUE if read_throw(listing.dice).dice]


def _armor_helps(program: Listing) -> bool:
    return program.function is Function.ANTI_PERSONNEL and works_against(copy_of(_ARMOR), copy_of(program))


def _hit_bars(hit: Hit) -> Bars:
    odds = hit.odds
    amounts = sorted(odds)
    stride = -(-len(amounts) // 10)
    return Bars({f"{amount}+": odds.at_least(amount) for amount in amounts[::stride]}, title="At least")


@calculator("Effect of a hit")
def program_effect(
    program: Annotated[Listing, Field("Program", choices=_rolls_dice)] = CATALOGUE[0],
    armor: Annotated[bool, Field("Armor was defending", when=_armor_helps)] = False,
) -> Check:
    """Roll the damage or the duration, once a program has won its contest."""
    if armor and not _armor_helps(program):
        raise RuleError(f"Armor does nothing against {program.name}.", field="armor")
    hit = hit_of(copy_of(program), program.function, copy_of(_ARMOR) if armor else None)
    mean = hit.odds.mean()
    odds = Result(
        Headline(capitalised(hit_text(hit)), f"About {(mean * 2 + 1) // 2} on average"), _hit_bars(hit), mean=mean
    )

    def read(rolled: int) -> Verdict:
        working = Steps(
            Step(str(hit.throw._replace(plus=0)), rolled, rule="effects"),
            Step(program.name, signed(hit.throw.plus)) if hit.throw.plus else None,
            Step("Armor", signed(-hit.absorbed), "to no less than 0", rule="protection") if hit.absorbed else None,
            Step(capitalised(_unit(hit.effect)), hit.amount(rolled), total=True),
        )
        return Verdict(capitalised(hit_text(hit, hit.amount(rolled))), True, "", working)

    roll = effect_dice(program.name, hit.throw, "roll")
    return Check(roll, read=read, summary=program.name, forecast=lambda _: odds).adding(amount=hit.amount)


@table("Printed prices against the formula")
def price_gap_table() -> Result:
    rows = []
    for kind, group in groupby(CATALOGUE, key=lambda listing: listing.kind):
        prices = [(listing.price, bare_build(listing).price) for listing in group]
        cheaper = sum(printed < formula.both_charts for printed, formula in prices)
        rows.append((kind, len(prices), cheaper, sum(printed == formula.type_only for printed, formula in prices)))
    return Result(Table(["Class", "Programs", "Under both charts", "Equal to type alone"], rows))
