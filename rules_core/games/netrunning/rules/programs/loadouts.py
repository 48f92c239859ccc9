"""The programs in one machine's memory."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from typing import Any

from rules_core import RuleError, swapped, unused_name

from ...data.programs import Function, Listing
from .program import Program, copy_of, packed_memory, working_strength

Loadout = tuple[Program, ...]
MOST_PROGRAMS = 40


def find(loadout: Loadout, name: str) -> Program:
    for program in loadout:
        if program.name == name:
            return program
    raise RuleError(f"There is no program called {name}.")


def with_program(loadout: Loadout, program: Program) -> Loadout:
    if len(loadout) >= MOST_PROGRAMS:
        raise RuleError(f"A loadout lists {MOST_PROGRAMS} programs at most.")
    return _with_one_more(loadout, program)


def _with_one_more(loadout: Loadout, program: Program) -> Loadout:
    return (*loadout, replace(program, name=unused_name(program.name, [each.name for each in loadout])))


def without(loadout: Loadout, name: str) -> Loadout:
    """Remove a program. Anything that it carried goes back into memory."""
    return tuple(replace(each, carrier="") if each.carrier == name else each for each in loadout if each.name != name)


def with_copies(loadout: Loadout, listing: Listing, number: int) -> Loadout:
    """Exactly this many of a catalogue program, even past the limit on a list. The newest copies go first."""
    copies = [each.name for each in loadout if each.listed == listing.name]
    return reduce(
        _with_one_more, [copy_of(listing)] * (number - len(copies)), reduce(without, copies[number:], loadout)
    )


def with_changed(loadout: Loadout, name: str, /, **changes: Any) -> Loadout:
    return swapped(loadout, program := find(loadout, name), replace(program, **changes))


def redesigned(loadout: Loadout, old: Program, new: Program) -> Loadout:
    """A new design takes the old one's name and place: in its Demon, or round as much of its cargo as still fits."""
    carrier = "" if new.does(Function.COMPILER) else old.carrier
    spilled = [each for each in loadout if each.carrier == old.name][new.carries :]
    loadout = tuple(replace(each, carrier="") if each in spilled else each for each in loadout)
    return swapped(loadout, old, replace(new, name=old.name, carrier=carrier, packed=old.packed))


def renamed(loadout: Loadout, name: str, new: str) -> Loadout:
    """Rename a program. Anything that it carries stays aboard."""
    if any(each.name.casefold() == new.casefold() and each.name != name for each in loadout):
        raise RuleError(f"Another program is already called {new}.", field="name")
    moved = tuple(replace(each, carrier=new) if each.carrier == name else each for each in loadout)
    return with_changed(moved, name, name=new)


def _has_room(loadout: Loadout, demon: Program) -> bool:
    return demon.carries > 0 and sum(each.carrier == demon.name for each in loadout) < demon.carries


def carriers_for(loadout: Loadout, program: Program) -> Loadout:
    """The Demons that hold this program or have room for it. A Demon cannot carry another."""
    if program.does(Function.COMPILER):
        return ()
    return tuple(each for each in loadout if each.name == program.carrier or _has_room(loadout, each))


def memory_of(program: Program) -> int:
    """A subprogram takes no memory beyond its Demon's."""
    if program.carrier:
        return 0
    return packed_memory(program.memory) if program.packed else program.memory


def memory_used(loadout: Loadout) -> int:
    return sum(map(memory_of, loadout))


def price_paid(loadout: Loadout) -> int:
    return sum(program.price for program in loadout)


def as_run(loadout: Loadout) -> Loadout:
    """Each program at the STR that it fights with. A subprogram has its Demon's, and is packed away with it."""
    if not any(each.carrier or each.damage for each in loadout):
        return loadout
    aboard = Counter(each.carrier for each in loadout)
    demons = {each.name: each for each in loadout if each.name in aboard}

    def running(program: Program) -> Program:
        host = demons.get(program.carrier, program)
        if not (program.damage or host.name in demons):
            return program
        return replace(program, strength=working_strength(host, aboard[host.name]), damage=0, packed=host.packed)

    return tuple(map(running, loadout))


def ready(loadout: Loadout) -> Loadout:
    """The programs that can run now: neither packed nor de-rezzed."""
    return tuple(program for program in as_run(loadout) if program.strength and not program.packed)


def derezzed(loadout: Loadout) -> Loadout:
    """The programs that damage has destroyed. A subprogram comes back with its Demon, so it is not listed."""
    pairs = zip(loadout, as_run(loadout), strict=True)
    return tuple(each for each, running in pairs if each.damage and not (running.strength or each.carrier))
