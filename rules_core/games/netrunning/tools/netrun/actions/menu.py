"""Actions that pass time, and the Menu's commands."""

from dataclasses import replace
from typing import Annotated

from rules_core import Check, Choice, Field, Note, Outcome, Pen, Result, Roll, action, listed, percent, shown

from ....data.net import Unit
from ....rules.combat import turns
from ....rules.combat.turns import duties
from ....rules.fortresses.layout import Contents, File, FileName
from ....rules.initiative import initiative_odds, race
from ....rules.map.movement import memorised
from ....rules.net import files
from ....rules.net.files import Found
from ....rules.net.remotes import all_remotes
from ....rules.net.rolls import log_off_check, route_test
from ....rules.run.scene import Netrun, Side
from ...calculators.net import route_roll
from ...rolls import skill_roll, thrown_by
from .map_taps import ACT


def openly(who: Side, after: Netrun, line: str, aloud: str = "") -> Outcome[Netrun]:
    """The players hear what their own netrunners do."""
    return Outcome(after, line, aloud=(aloud or line) if who.friendly else None)


Word = Annotated[str, Field("PadLock's code word", max=40, when=lambda who: who.padlock)]


@action("Next turn", in_turn=True)
def next_turn(scene: Netrun) -> Check:
    begun = scene.next_round()
    sides, owed = begun.sides, list(duties(begun))

    def forecast(*_: int | None) -> Result:
        if len(sides) != 2 or any(side.next_d10 for side in scene.sides):
            return Result()
        order = race(*(initiative_odds(side.initiative_modifier) for side in sides))
        return Result(Note(f"{percent(order.first)} that {sides[0].name} acts first."))

    def consequence(*scores: int) -> Netrun:
        after = turns.next_turn(scene, scores[: len(sides)])
        after = replace(after, pen=Pen()) if after.pen.tool == ACT else after
        order = sorted(after.sides, key=lambda side: side.initiative or 0)
        after = after.told(f"Initiative: {listed(f'{side.name} {shown(side.initiative)}' for side in order)}.")
        for duty, score in zip(owed, scores[len(sides) :], strict=True):
            after = duty.apply(after, score)
        return after

    # A player may have rolled already.
    dice = {side.id: str(side.next_d10 or "d10") for side in scene.sides}
    rolls = (
        Roll(f"d10_{it.id}", f"{it.name}'s d10", dice[it.id], *it.initiative_modifier, title=it.name) for it in sides
    )
    return Check(*rolls, *(Roll(it.name, it.label, it.dice) for it in owed), forecast=forecast).then("", consequence)


@action("Other action", in_turn=True)
def other_action(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return openly(who, scene.spend_action(who), f"{who.name} spends an action.")


@action("Pass", in_turn=True)
def pass_turn(scene: Netrun, who: Side) -> Outcome[Netrun]:
    return openly(who, scene.with_members(who.turn_ended()), f"{who.name} passes.")


def _dropped(scene: Netrun, who: Side) -> Netrun:
    scene = memorised(scene, who)
    return scene.with_members(scene.who(who.id).offline()).spend_action(who)


def _arrival(after: Netrun, who: Side) -> str:
    return f"{who.name} logs on" + ("." if after.who(who.id).present else ", and is cut off again.")


@action("Log on", in_turn=True)
def log_on(scene: Netrun, who: Side, word: Word = "") -> Outcome[Netrun]:
    after = turns.logged_on(scene, who, word)
    return openly(who, after, f"{who.name} logs on.", _arrival(after, who))


@action("Dial route", in_turn=True)
def dial_route(scene: Netrun, who: Side, word: Word = "") -> Check:
    test = route_test(who.scores.interface, [ldl.security_level for ldl in who.route])
    return thrown_by(route_roll(test), who, None).then(
        f"{who.name} dials in",
        lambda *rolls: turns.logged_on(scene, who, word) if test.attacker_wins(*rolls) else _dropped(scene, who),
    )


@action("Log off", in_turn=True)
def leave_net(scene: Netrun, who: Side) -> Check:
    check = log_off_check(who.scores.interface)
    roll = thrown_by(skill_roll(check, "Interface", "log-off"), who)
    return roll.then(
        f"{who.name} tries to log off",
        lambda roll: _dropped(scene, who) if check.grade(roll).passed else scene.spend_action(who),
    )


@action("Power down")
def power_down(scene: Netrun, who: Side) -> Outcome[Netrun]:
    scene = memorised(scene, who)
    return openly(who, scene.with_members(turns.powered_down(scene.who(who.id))), f"{who.name} switches the deck off.")


class Command(Choice):
    READ = "Read"
    COPY = "Copy"
    EDIT = "Edit"
    ERASE = "Erase or Delete"


def file_facts(file: File) -> str:
    lock = file.lock and f"lock STR {file.lock}"
    facts = (file.square and file.square.name, lock, file.alias and f"looks like {file.alias}")
    return listed(filter(None, facts))


def _files(scene: Netrun, who: Side) -> dict[Found, str]:
    return {
        it: f"{it.file.title}{' (own)' if it.owner.id == who.id else ' (locked)' if it.file.lock else ''}"
        for it in files.within_reach(scene, who)
    }


def _needs_word(who: Side, file: Found) -> bool:
    return bool(file and file.file.lock and file.file.word) and file.owner.id != who.id


@action("Use the file", in_turn=True)
def use_file(
    scene: Netrun,
    who: Side,
    file: Annotated[Found, Field("File", choices=_files)],
    command: Annotated[Command, Field("Command")] = Command.READ,
    contents: Annotated[str, Field("New contents", max=500, when=lambda command: command is Command.EDIT)] = "",
    word: Annotated[str, Field("Code word", max=40, when=_needs_word)] = "",
    aloud: Annotated[bool, Field("The players hear this")] = False,
) -> Outcome[Netrun]:
    files.refuse_if_locked(who, file, word)
    after, line = _used(scene, who, file, command, contents)
    return Outcome(after, line, aloud=line if aloud else "")


def _used(scene: Netrun, who: Side, file: Found, command: Command, contents: str) -> tuple[Netrun, str]:
    after, it = scene.spend_action(who), file.file
    opened = it.title + (f", which is really {it.name}" if it.alias else "")
    match command:
        case Command.COPY:
            after = files.copied(after, who, it)
            renamed = f" The copy is called {name}." if (name := files.newest_file(after, who)) != it.name else ""
            return after, f"{who.name} copies {opened}: {_quoted(it.contents)}{renamed}"
        case Command.EDIT:
            return files.edited(after, file, contents=contents), f"{who.name} edits {it.title}: {_quoted(contents)}"
        case Command.ERASE:
            return files.erased(after, file), f"{who.name} erases {it.title}."
    return after, f"{who.name} reads {opened}: {_quoted(it.contents)}"


def _quoted(contents: str) -> str:
    return f"“{contents}”" if contents else "it is empty."


def _machines(scene: Netrun, who: Side) -> list[Side]:
    return [side for side in (*scene.others(who), who) if files.is_inside(scene, who, side)]


@action("Create", in_turn=True)
def create_file(
    scene: Netrun,
    who: Side,
    machine: Annotated[Side, Field("Store it with", choices=_machines)],
    name: FileName = "New file",
    contents: Contents = "",
) -> Outcome[Netrun]:
    near = (it for it in machine.squares_of(Unit.MEMORY) if files.is_inside(scene, who, machine, it))
    after = files.with_file(scene.spend_action(who), machine, File(name, contents, square=next(near, None)))
    return openly(who, after, f"{who.name} creates {files.newest_file(after, machine)}.")


@action("Locate Remote", in_turn=True)
def locate_remote(scene: Netrun, who: Side) -> Outcome[Netrun]:
    found = listed(each.fitting.name for each in all_remotes(scene)) or "no remotes"
    after = scene.spend_action(who).update(who, located=True)
    return openly(who, after, f"{who.name} locates {found}.", f"{who.name} looks for remotes. Any now show on the map.")


def _memories(who: Side) -> dict[str, str]:
    return {each.name: each.name for each in who.fittings if each.unit is Unit.MEMORY}


@action("Add a file")
def add_file(
    scene: Netrun,
    who: Side,
    memory: Annotated[str, Field("Kept in", choices=_memories, when=_memories)] = "",
    file: File = File(),
) -> Outcome[Netrun]:
    square = next((each.square for each in who.fittings if each.name == memory), None)
    after = files.with_file(scene, who, replace(file, square=square))
    return Outcome(after, f"{who.name} gains the file {files.newest_file(after, who)}.", recap=who.friendly)


def _own_files(who: Side) -> dict[Found, str]:
    return {Found(who, it): it.name + (f" ({facts})" if (facts := file_facts(it)) else "") for it in who.files}


@action("Remove")
def remove_file(scene: Netrun, who: Side, file: Annotated[Found, Field("File", choices=_own_files)]) -> Outcome[Netrun]:
    return Outcome(files.erased(scene, file), f"{who.name} loses {file.file.name}.")
