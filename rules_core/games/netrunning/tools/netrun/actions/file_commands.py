"""The Menu's commands for files and remotes. Each takes an action and no roll."""

from dataclasses import replace
from typing import Annotated

from rules_core import Choice, Field, Outcome, action, listed

from ....data.net import Unit
from ....rules.fortresses.layout import Contents, File, FileName, square_name
from ....rules.net import files
from ....rules.net.files import Found
from ....rules.net.remotes import all_remotes
from ....rules.run.scene import Netrun
from ....rules.run.sides import Side
from .players_log import openly


class Command(Choice):
    READ = "Read"
    COPY = "Copy"
    EDIT = "Edit"
    ERASE = "Erase or Delete"


def file_facts(file: File) -> str:
    lock = file.lock and f"lock STR {file.lock}"
    facts = (file.square and square_name(file.square), lock, file.alias and f"looks like {file.alias}")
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
