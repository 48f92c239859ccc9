"""Finding files, and the Menu's commands for them."""

from dataclasses import replace
from typing import Any, NamedTuple

from rules_core import RuleError, Square, swapped, unused_name

from ...data.net import Unit
from ..fortresses.layout import File
from ..map.movement import distance
from ..run.scene import Netrun, Side


class Found(NamedTuple):
    owner: Side
    file: File

    @property
    def id(self) -> str:
        """Players are sent this, so it has no true name, and counts no file that is kept elsewhere."""
        title, square = self.file.title, self.file.square
        namesakes = [it for it in self.owner.files if (it.title, it.square) == (title, square)]
        place = next(place for place, it in enumerate(namesakes) if it is self.file)
        return f"{self.owner.id}/{title}/{square.name if square else ''}/{place}"


def is_inside(scene: Netrun, who: Side, owner: Side, square: Square | None = None) -> bool:
    """You reach a memory from its square or the next. A machine with none drawn needs an open wall or gate."""
    if who.id == owner.id:
        return True
    if not (who.present and owner.present):
        return False
    if memories := (square,) if square else owner.squares_of(Unit.MEMORY):
        return bool(who.places()) and distance(scene, who.places(), memories, 1) is not None
    return any(each.is_open for each in owner.barriers) and distance(scene, who.places(), owner.places()) is not None


def within_reach(scene: Netrun, who: Side) -> list[Found]:
    """Other sides' files first, and then your own."""
    found: list[Found] = []
    for owner in (*scene.others(who), who):
        near = {square for square in {it.square for it in owner.files} if is_inside(scene, who, owner, square)}
        found += (Found(owner, file) for file in owner.files if file.square in near)
    return found


def refuse_if_locked(who: Side, found: Found, word: str = "") -> None:
    """A lock never stops its owner, or someone who gives its code word."""
    file = found.file
    if file.lock and found.owner.id != who.id and not (file.word and word.casefold() == file.word.casefold()):
        ways = "Give its code word, or break" if file.word else "Break"
        raise RuleError(f"{file.title} is locked. {ways} the lock with a Decryptor.")


def can_lock(who: Side, found: Found) -> bool:
    """Only its owner locks a file in a deck, so a netrunner never carries a code word that they do not know."""
    return found.owner.id == who.id or not (found.file.lock or found.owner.runner)


def newest_file(scene: Netrun, owner: Side) -> str:
    """The name that the last file to arrive was given, which has a number if the name was taken."""
    return scene.who(owner.id).files[-1].name


def with_file(scene: Netrun, owner: Side, file: File) -> Netrun:
    """Its name need only differ from those on show beside it. Any other clash would give a secret away."""
    files = scene.who(owner.id).files
    name = unused_name(file.name, [it.title for it in files if it.square == file.square], 40)
    return scene.update(owner, files=(*files, replace(file, name=name)))


def edited(scene: Netrun, found: Found, **changes: Any) -> Netrun:
    return scene.update(found.owner, files=swapped(found.owner.files, found.file, replace(found.file, **changes)))


def erased(scene: Netrun, found: Found) -> Netrun:
    return scene.update(found.owner, files=swapped(found.owner.files, found.file, None))


def copied(scene: Netrun, who: Side, file: File) -> Netrun:
    """A copy has its true name and no lock. A file in your own deck is no secret from you."""
    return with_file(scene, who, replace(file, lock=0, word="", alias="", square=None))
