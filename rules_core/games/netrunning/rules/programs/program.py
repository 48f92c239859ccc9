"""A program that someone owns: what it can do, and how strong it is."""

from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, Term

from ...data.checks import Contest, Score
from ...data.hardware import MENTAL_ATTRIBUTES
from ...data.programs import (
    FREE_DICE,
    LISTINGS,
    MOST_DICE,
    MOST_INVISIBILITY,
    MOST_SPEED,
    PSEUDO_M_TRAIT,
    SCALED_LOCK,
    Device,
    Effect,
    Function,
    Job,
    Listing,
    Option,
    Restriction,
    Split,
)
from ...rulings import ElectroLock, FileLocker, Flack, ListedDemons, Replicator
from .design import Costing, Design, Limit, deals_damage, loaded_strength

ATTACKS = {
    **dict.fromkeys((Function.DETECTION, Function.ALARM), Contest.DETECTION),
    **dict.fromkeys((Function.INTRUSION, Function.DECRYPTION, Function.ANTI_SYSTEM), Contest.SYSTEM),
    Function.ANTI_PERSONNEL: Contest.PERSONNEL,
    Function.ANTI_PROGRAM: Contest.PROGRAM,
}
HIDING = (Function.EVASION, Function.STEALTH)
DEFENDERS = {Contest.DETECTION: HIDING, Contest.PERSONNEL: (Function.PROTECTION,)}


@dataclass(frozen=True)
class Features:
    """What a program can do. `blueprint` is the design that it was built from, and `limits` bind its subprograms.

    `programming` is its writer's STEEP: 0 for a bought program, and None in a save that did not record it.
    """

    functions: tuple[Function, ...] = ()
    options: tuple[Option, ...] = ()
    restriction: Restriction = Restriction.NONE
    damage_dice: Annotated[int, Field("Damage dice (d6)", min=1, max=MOST_DICE)] = FREE_DICE
    absorbs: Annotated[int, Field("Damage absorbed", min=0, max=99)] = 0
    invisibility: Annotated[int, Field("Invisibility", min=0, max=MOST_INVISIBILITY)] = 0
    speed: Annotated[int, Field("Speed option", min=0, max=MOST_SPEED)] = 0
    carries: Annotated[int, Field("Room for subprograms", min=0, max=9)] = 0
    instant_kill: bool = False
    wrecks: bool = False
    against: Annotated[str, Field("Works only against", max=40)] = ""
    blueprint: Design | None = None
    limits: tuple[Limit, ...] = ()
    programming: int | None = None


@dataclass(frozen=True)
class Program:
    """A copy of the catalogue program named `listed`, or else a designed one. `carrier` names the Demon it is in."""

    name: str
    strength: Annotated[int, Field("STR", min=0, max=99)] = 0
    damage: Annotated[int, Field("STR lost", min=0, max=99)] = 0
    memory: Annotated[int, Field("MU", min=0, max=99)] = 0
    price: Annotated[int, Field("Price paid", min=0, max=9_999_999)] = 0
    listed: str = ""
    design: Features | None = None
    carrier: str = ""
    packed: bool = False

    @property
    def listing(self) -> Listing | None:
        return LISTINGS.get(self.listed)

    @property
    def features(self) -> Features:
        if row := self.listing:
            return Features((row.function,), absorbs=row.absorbs)
        return self.design or Features()

    @property
    def effect(self) -> Effect | None:
        """What the catalogue says it does."""
        return row.effect if (row := self.listing) else None

    @property
    def job(self) -> Job | None:
        return row.job if (row := self.listing) else None

    @property
    def restricted(self) -> bool:
        return self.design is not None and self.design.restriction is not Restriction.NONE

    def limits_on(self, *functions: Function) -> tuple[Limit, ...]:
        """What it must be facing to use any of these functions. If one of them is free, there are no limits."""
        if self.design is None:
            return ()
        limits = tuple(each for each in self.design.limits if each.function in functions)
        bound = {each.function for each in limits}
        return limits if all(each in bound for each in functions if self.does(each)) else ()

    def needs_a_program(self, *functions: Function) -> bool:
        """Whether these functions are restricted, and so do nothing to a wall, a remote or a bare netrunner."""
        return self.restricted or bool(self.limits_on(*functions))

    @property
    def mobile(self) -> bool:
        return row.mobile if (row := self.listing) else self.has(Option.MOVEMENT)

    @property
    def dog(self) -> bool:
        return row.dog if (row := self.listing) else False

    @property
    def tireless(self) -> bool:
        """Whether it follows a netrunner beyond its own fortress."""
        return self.dog or self.has(Option.ENDURANCE)

    def has(self, *options: Option) -> bool:
        return self.design is not None and any(option in self.design.options for option in options)

    def controls(self, device: Device) -> bool:
        """A designed Controller works any device."""
        return device.id in row.devices.split("/") if (row := self.listing) else self.does(Function.CONTROLLER)

    @property
    def traces(self) -> bool:
        return row.traces if (row := self.listing) else Option.TRACE in self.features.options

    @property
    def carries(self) -> int:
        source = self.listing or self.design
        return source.carries if source else 0

    def does(self, *functions: Function) -> bool:
        if row := LISTINGS.get(self.listed):
            return row.function in functions
        return any(function in functions for function in self.features.functions)


def copy_of(listing: Listing) -> Program:
    """A catalogue program keeps its printed figures, whatever the design formula says."""
    return Program(listing.name, listing.strength, memory=listing.memory, price=listing.price, listed=listing.name)


def built_from(costing: Costing, name: str) -> Program:
    """A designed program. Writing your own costs only time."""
    design = costing.design
    free = {*design.functions, *(each.function for each in design.limits if not each.against)}
    features = Features(
        tuple(dict.fromkeys((*design.functions, *design.built_in))),
        options=tuple(dict.fromkeys((*design.options, *design.subprogram_extras))),
        restriction=design.restriction,
        damage_dice=design.damage_dice if deals_damage(design.functions) else design.subprogram_dice,
        absorbs=design.absorb or design.subprogram_absorb,
        invisibility=design.invisibility,
        speed=design.speed,
        carries=len(design.subprograms) - len(design.built_in),
        instant_kill=design.instant_kill or design.subprogram_kills,
        wrecks=design.wrecks or design.subprogram_wrecks,
        against=design.against,
        blueprint=design,
        limits=tuple(each for each in design.limits if each.function not in free),
        programming=costing.programming,
    )
    strength = loaded_strength(design.strength, len(design.built_in))
    price = 0 if costing.programming else costing.price.asked
    return Program(name, strength, memory=costing.memory, price=price, design=features)


def blueprint_of(program: Program) -> Design:
    """A designed program's choices. One saved without them is read back from what it can do."""
    made = program.features
    return made.blueprint or Design(
        made.functions,
        program.strength,
        made.options,
        invisibility=made.invisibility,
        speed=made.speed,
        restriction=made.restriction,
        absorb=made.absorbs,
        wrecks=made.wrecks,
        instant_kill=made.instant_kill,
        damage_dice=made.damage_dice,
    )


def packed_memory(memory: int) -> int:
    """Packer halves a program's size, rounding up."""
    return (memory + 1) // 2


def working_strength(program: Program, aboard: int = 0) -> int:
    """The STR at which a program fights, after damage and the cost of any subprograms aboard."""
    if aboard and program.listing and ListedDemons.LOADED.holds():
        aboard = 0
    return max(0, loaded_strength(program.strength, aboard) - program.damage)


def lock_strength(program: Program) -> int | None:
    """The STR of the lock that a program puts on a file, if it locks files."""
    if program.listed == "ElectroLock" and ElectroLock.SCALED.holds():
        return SCALED_LOCK
    if program.listed == "FileLocker" and FileLocker.OWN_STRENGTH.holds():
        return LISTINGS[program.listed].strength
    return program.listing.lock if program.listing else None


def strength_term(program: Program, occasion: Split | None = None) -> Term:
    """A program's STR, or its second STR on the occasion for that. Damage and Demons are already counted in it."""
    row = program.listing
    if row and row.split_strength is not None and row.split is occasion and not program.carrier:
        second = max(0, program.strength + row.split_strength - row.strength)
        return Term(f"{program.name} STR", second, note=str(occasion))
    return Term(f"{program.name} STR", program.strength)


def scores_with(program: Program | None, owners: dict[Score, int]) -> dict[Score, int]:
    """A Pseudo-Intellect thinks with its own M Trait, evenly shared, where that beats its owner's."""
    if not (program and program.has(Option.PSEUDO_INTELLECT)):
        return owners
    attribute = PSEUDO_M_TRAIT // MENTAL_ATTRIBUTES
    own = {Score.MRPOW: attribute, Score.MR_CATEGORY: 3 * attribute}
    return {score: max(value, own.get(score, 0)) for score, value in owners.items()}


def _is_named(other: Program, restriction: Restriction, against: str) -> bool:
    against, name = against.casefold(), other.name.casefold()
    if restriction is Restriction.TYPE:
        return any(function.label.casefold() == against for function in other.features.functions)
    # A second copy is called "Stun 2", and is still a Stun.
    return against in (name, other.listed.casefold(), name.rstrip(" 0123456789"))


def works_against(program: Program, other: Program, *functions: Function) -> bool:
    """Some programs, or the subprograms that have these functions, work only against what they name."""
    limits = program.limits_on(*functions)
    if limits and not any(_is_named(other, each.restriction, each.against) for each in limits):
        return False
    if program.restricted and program.features.against:
        return _is_named(other, program.features.restriction, program.features.against)
    row = program.listing
    if not (row and row.only):
        return True
    named = row.only.split("/")
    return other.listed in named or ("Demon" in named and other.does(Function.COMPILER))


def defends_both_ways(program: Program) -> bool:
    """As written, Flack also meets a Dog's search, and Replicator also meets an attack on its netrunner."""
    if program.listed == "Flack":
        return Flack.DOGS_TOO.holds()
    return program.job is Job.DECOYS and Replicator.ATTACKS_TOO.holds()


def can_defend(contest: Contest, defender: Program, attacker: Program | None) -> bool:
    """Whether a program can be the defender in a contest, against this attacker if one is known."""
    if contest in DEFENDERS:
        functions = DEFENDERS[contest]
        if attacker and defender.job is Job.DECOYS and attacker.has(Option.RECOGNITION):
            return False
        if defender.does(*functions):
            return attacker is None or works_against(defender, attacker, *functions)
        return (contest is Contest.PERSONNEL or attacker is None or attacker.dog) and defends_both_ways(defender)
    if contest is Contest.PROGRAM:
        return attacker is None or works_against(attacker, defender, Function.ANTI_PROGRAM)
    return lock_strength(defender) is not None and (attacker is None or attacker.does(Function.DECRYPTION))


def defence_term(contest: Contest, defender: Program, attacker: Program | None) -> Term:
    """The STR that a defending program adds to its side's total."""
    if contest is Contest.SYSTEM:
        return Term(f"{defender.name} lock STR", lock_strength(defender) or 0)
    # Only a Dog's search is met by a Protection program.
    only_dogs = contest is Contest.DETECTION and not defender.does(*HIDING)
    dog = contest in DEFENDERS and (attacker.dog if attacker else only_dogs)
    term = strength_term(defender, Split.DOGS if dog else None)
    if contest is Contest.DETECTION and (levels := defender.features.invisibility):
        return Term(term.label, term.value + levels, note=f"with Invisibility {levels}")
    return term
