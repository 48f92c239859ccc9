"""What both kinds of sheet have: programs, the memory that they fill, and the rolls that a tap makes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, TypeVar

from rules_core import (
    Block,
    Buttons,
    Check,
    Field,
    Form,
    Headline,
    Note,
    Outcome,
    Sum,
    Table,
    Term,
    action,
    capitalised,
    counted,
    listed,
    swapped,
)

from ...data.checks import Difficulty, Score
from ...data.programs import CATALOGUE, ICONS, Function, Job, Listing, Split
from ...rules.checks import Opposed, check, contest_total
from ...rules.programs import loadouts
from ...rules.programs.effects import hit_of
from ...rules.programs.loadouts import Loadout, as_run, carriers_for, find, memory_of, memory_used, ready, with_changed
from ...rules.programs.program import (
    ATTACKS,
    DEFENDERS,
    Features,
    Program,
    copy_of,
    defence_term,
    defends_both_ways,
    lock_strength,
    scores_with,
    strength_term,
)
from ...rules.sheets.fortress import Fortress
from ...rules.sheets.netrunner import Netrunner
from ...rules.sheets.warnings import warnings_for
from ..calculators.combat import CONTEST_RULES
from ..calculators.net import control_remote
from ..calculators.programs import description, hit_text
from ..rolls import effect_dice, opposed_roll, skill_roll
from ..words import bucs

Owner = TypeVar("Owner", Netrunner, Fortress)


def _loaded(owner: Owner, programs: Loadout, log: str) -> Outcome[Owner]:
    return Outcome(replace(owner, programs=programs), log)


def _program_that(applies: Callable[[Loadout, Program], object]) -> Field:
    return Field("Program", choices=lambda owner: [it for it in owner.programs if applies(owner.programs, it)])


def _demons(owner: Owner, program: Program) -> Loadout:
    return carriers_for(owner.programs, program) if program else ()


def _listing_preview(owner: Owner, listing: Listing) -> Iterator[Block]:
    free = owner.memory - memory_used(owner.programs)
    yield Note(f"{listing.kind}: STR {listing.strength}, {listing.memory} MU, {bucs(listing.price)}.")
    yield Note(description(listing))
    if listing.memory > free:
        yield Note(f"It will not fit: {max(0, free)} MU free.", tone="warn")


@action("Add program", preview=_listing_preview)
def add_program(
    owner: Owner, listing: Annotated[Listing, Field("Program", choices=CATALOGUE)] = CATALOGUE[0]
) -> Outcome[Owner]:
    programs = loadouts.with_program(owner.programs, copy_of(listing))
    return _loaded(owner, programs, f"Added {programs[-1].name} for {bucs(listing.price)}.")


@action("Remove program")
def remove_program(owner: Owner, program: Annotated[Program, _program_that(lambda *_: True)]) -> Outcome[Owner]:
    return _loaded(owner, loadouts.without(owner.programs, program.name), f"Removed {program.name}.")


@action("Pack or unpack")
def pack_program(
    owner: Owner, program: Annotated[Program, _program_that(lambda _, it: not it.carrier)]
) -> Outcome[Owner]:
    """Packer halves a program's size, but it cannot run until it is unpacked."""
    after = replace(program, packed=not program.packed)
    log = f"{'Packed' if after.packed else 'Unpacked'} {program.name}: {memory_of(after)} MU."
    return _loaded(owner, swapped(owner.programs, program, after), log)


@action("Load a Demon")
def load_demon(
    owner: Owner,
    program: Annotated[Program, _program_that(carriers_for)],
    demon: Annotated[Program | None, Field("Carried by", choices=_demons)] = None,
) -> Outcome[Owner]:
    """A program in a Demon takes no memory of its own, and fights at the Demon's STR."""
    programs = with_changed(owner.programs, program.name, carrier=demon.name if demon else "", packed=False)
    return _loaded(owner, programs, f"{program.name} is now {f'in {demon.name}' if demon else 'on its own'}.")


@action("Rename a design")
def rename_program(
    owner: Owner,
    program: Annotated[Program, _program_that(lambda _, it: it.design)],
    name: Annotated[str, Field("New name", min=1, max=30)] = "New program",
) -> Outcome[Owner]:
    return Outcome(owner.renaming(program.name, name), f"{program.name} is now called {name}.")


def _title(program: Program) -> str:
    lock, stowed = lock_strength(program), f"in {program.carrier}" if program.carrier else "packed" * program.packed
    notes = listed([None if lock is None else f"lock STR {lock}", stowed])
    return f"{program.name} ({notes})" if notes else program.name


def _design_note(name: str, design: Features) -> Note:
    parts = [each.label for each in (*design.functions, *design.options)]
    parts += [each.label for each in design.limits]
    if design.blueprint and design.blueprint.icon:
        parts.append(f"{ICONS[design.blueprint.icon].lower()} ICON")
    if design.restriction.dc:
        parts.append(f"only against {design.against or design.restriction.label.lower()}")
    return Note(f"{name}: {', '.join(parts)}.", tone="muted")


def summary_blocks(owner: Netrunner | Fortress) -> Iterator[Block]:
    warnings = list(warnings_for(owner))
    detail = f"{bucs(owner.cost.total)} spent" + (f". {counted(len(warnings), 'warning')} below" if warnings else "")
    yield Headline(f"{memory_used(owner.programs)} of {owner.memory} MU", detail, tone="warn" if warnings else "plain")
    yield from (Note(warning, tone="warn") for warning in warnings)


def loadout_blocks(owner: Owner) -> Iterator[Block]:
    rows = [(_title(each), each.strength, memory_of(each), each.price) for each in as_run(owner.programs)]
    yield Table(["Program", "STR", "MU", "BUCs"], rows, title="Loadout") if rows else Note("No programs yet.")
    yield from (_design_note(each.name, each.design) for each in owner.programs if each.design)
    carriers = next(filter(None, (carriers_for(owner.programs, each) for each in owner.programs)), ())
    packer = any(each.listed == "Packer" or each.packed for each in owner.programs)
    yield Buttons(
        Form("Add program", add_program),
        Form("Remove program", remove_program) if rows else None,
        Form("Rename a design", rename_program) if any(each.design for each in owner.programs) else None,
        Form("Load a Demon", load_demon, inputs={"demon": carriers[0]}) if carriers else None,
        Form("Pack or unpack", pack_program) if packer else None,
    )


_DEFENCES = {function: contest for contest, functions in DEFENDERS.items() for function in functions}


def _skills(owner: Owner) -> dict[str, int]:
    scores = owner.scores.by_score
    skills = {each.label: scores[each] for each in (Score.INTERFACE, Score.SYSTEM_KNOWLEDGE, Score.COMBAT)}
    if isinstance(owner, Netrunner):
        skills |= {"Programming": owner.programming, "Cyberdeck Design": owner.cyberdeck_design}
    return skills


@action("Roll")
def roll_skill(
    owner: Owner, skill: str, difficulty: Annotated[Difficulty, Field("Difficulty Rating")] = Difficulty.HARD
) -> Check:
    roll = skill_roll(check(_skills(owner)[skill], difficulty), skill, "skill-checks")
    return roll.then(f"{skill} at {difficulty}", lambda *_: owner)


def _jobs(program: Program) -> list[Function]:
    also = (Function.EVASION, Function.PROTECTION) if defends_both_ways(program) else ()
    return [each for each in dict.fromkeys((*program.features.functions, *also)) if each is not Function.COMPILER]


def _uses(owner: Owner, name: str) -> list[Function]:
    return _jobs(find(owner.programs, name))


def _opposed(owner: Owner, name: str, use: Function | None) -> bool:
    use = use or _uses(owner, name)[0]
    return (use in ATTACKS or use in _DEFENCES) and find(owner.programs, name).job is not Job.SEES_REAL


def _split(owner: Owner, name: str) -> Split | None:
    return row.split if (row := find(owner.programs, name).listing) else None


@action("Roll")
def roll_program(
    owner: Owner,
    name: str,
    use: Annotated[Function, Field("Use", choices=_uses, when=lambda owner, name: _uses(owner, name)[1:])],
    second: Annotated[bool, Field("Use its second STR (gates, Dogs or intercepts)", when=_split)] = False,
    rival: Annotated[int, Field("The other side's total", min=0, max=999, when=_opposed)] = 80,
) -> Check:
    program, use = find(ready(owner.programs), name), use or _uses(owner, name)[0]
    strength, scores = strength_term(program, _split(owner, name) if second else None), owner.scores.by_score
    scores, theirs = scores_with(program, scores), Sum(Term("Total", rival))
    if not _opposed(owner, name, use):
        roll: Check = control_remote(strength.value)
    elif contest := _DEFENCES.get(use):
        strength = strength if second else defence_term(contest, program, None)
        test = Opposed(theirs, contest_total(strength, contest.defence, scores))
        roll = opposed_roll(test, CONTEST_RULES[contest], names=("Attacker", name))
    else:
        test, hit = Opposed(contest_total(strength, ATTACKS[use].attack, scores), theirs), hit_of(program, use)

        def effect(attack_roll: int, defence_roll: int, rolled: int) -> Note | None:
            wins = test.attacker_wins(attack_roll, defence_roll)
            return Note(f"{capitalised(hit_text(hit, hit.amount(rolled)))}.") if wins else None

        dice = effect_dice(name, hit.throw, when=test.attacker_wins)
        roll = opposed_roll(test, CONTEST_RULES[ATTACKS[use]], dice, names=(name, "Defender")).adding(effect)
    return roll.then(name, lambda *_: owner)


def roll_blocks(owner: Owner) -> Iterator[Block]:
    skills = (Form(skill, roll_skill, {"skill": skill}, detail=str(steep)) for skill, steep in _skills(owner).items())
    yield Buttons(*skills, title="Roll a skill")
    if programs := [each for each in ready(owner.programs) if _jobs(each)]:
        forms = (Form(each.name, roll_program, {"name": each.name}, detail=f"STR {each.strength}") for each in programs)
        yield Buttons(*forms, title="Roll a program")
