"""What a player may know and do. A tracker answers that with one function of its state and a seat."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from ..api.blocks.kinds import Button
from ..api.choices import Choice
from ..api.language import Later
from ..api.results import Block, present
from ..api.tools import Action
from .nested_records import held, places, rebuilt
from .pending import Pending
from .roster import Member, Roster
from .secrecy import outline
from .turns import Scene

R = TypeVar("R", bound=Roster)
Usually = Callable[[Any], bool]
# Stands for the scene itself, where a member's id would.
WHOLE_SCENE = 0


class Exposure(Choice):
    """How much of something the game master lets the players know."""

    REVEALED = Later("Revealed in full")
    SEEN = Later("Seen, but not its numbers")
    HIDDEN = Later("Hidden")
    PARTY = Later("A player's character")
    BY_THE_RULES = Later("As the rules have it")

    @property
    def label(self) -> str:
        return str(self.value)


class Seat:
    """One place at the table. `who` is the id of the character played there, or None for the view that all share.

    Each question takes the answer that the rules `usually` give, and returns it unless the game master has ruled.
    """

    def __init__(self, who: int | None, exposures: Mapping[int, Exposure]) -> None:
        self.who, self._exposures = who, exposures

    def _ruled(self, subject: object, usually: bool, *enough: Exposure) -> bool:
        exposure = self._exposures.get(subject.id if isinstance(subject, Member) else WHOLE_SCENE)
        return usually if exposure is None else exposure in enough

    def sees(self, subject: object, *, usually: bool = True) -> bool:
        """Whether the players know that a member is there."""
        return self._ruled(subject, usually, Exposure.SEEN, Exposure.REVEALED, Exposure.PARTY)

    def knows(self, subject: object, *, usually: bool = False) -> bool:
        """Whether they know the numbers of a member, or of the scene itself."""
        return self._ruled(subject, usually, Exposure.REVEALED, Exposure.PARTY)

    def in_party(self, member: Member, *, usually: bool = False) -> bool:
        """Whether a member is a player's character. Revealing one takes nobody's seat away."""
        return self._ruled(member, usually, Exposure.PARTY, *[Exposure.REVEALED] * usually)

    def plays(self, member: Member) -> bool:
        return member.id == self.who

    def known(self, scene: R, *, sees: Usually = lambda _: True, knows: Usually = lambda _: False) -> R:
        """A scene without its unseen members, and with an outline of whatever the players see but do not know."""

        def known(member: Member) -> Member | None:
            if not self.sees(member, usually=sees(member)):
                return None
            return member if self.knows(member, usually=knows(member)) else outline(member)

        scene = rebuilt(scene, Member, known)
        present = {each.id for each in held(scene, Member)}
        scene = rebuilt(scene, Pending, lambda each: each if present >= set(each.people) else None)
        if isinstance(scene, Scene) and not scene.find(scene.acting):
            scene = replace(scene, acting=None)
        shared = {*Scene.__dataclass_fields__, *places(scene, Member), *places(scene, Pending)}
        kept = {each.name: getattr(scene, each.name) for each in fields(scene) if each.name in shared}
        return scene if self.knows(scene) else outline(scene, **kept)


class Known:
    """The `scene` as a seat knows it, and the blocks that it is shown. Its forms are filled from that scene too.

    Players can take the seats of the `party`. Only the actions in `odds` show a preview, since one that rests on a
    hidden number would be wrong. `joining` is a button whose action adds a character from a player's own sheet.
    """

    # While a hidden member has the turn, a seat is shown the turn that comes after. This is what it can do until then.
    meanwhile: Known | None = None

    def __init__(
        self,
        scene: Any,
        /,
        *blocks: Block | None,
        party: Iterable[Member] = (),
        odds: Iterable[Action] = (),
        joining: Button | None = None,
    ) -> None:
        self.scene, self.blocks, self.joining = scene, present(blocks), joining
        self.party, self.odds = list(party), list(odds)
