"""A scene as the game master sees it: what can be done now, and a card for each character and vehicle."""

from rules_core import Block, Button, Buttons, Panel, Result, Spotlight, next_round, tracker

from ...migrations import with_ids_and_gains
from ...rules.scene.encounter import Encounter, Target, boarded, entering
from ...rules.scene.members import Participant, Ride
from ..examples import CRAWLER, ILSA, SENTRY
from ..sheets.blocks import relationships_of
from .attacks import onward_buttons, strike_panel
from .cards import card, turn_headline
from .cast import cast_panel, come_into_sight
from .exchanges import offer_panel
from .moves import free_moves, moves_of, repairs
from .picture import picture
from .seats import seat_view

_ON_FOOT = Encounter("The checkpoint").join(entering(ILSA, player=True), entering(SENTRY))
CHECKPOINT = boarded(_ON_FOOT, _ON_FOOT.actors[0], CRAWLER)


@tracker("Scene", example=CHECKPOINT, blank=Encounter(), migrations=[with_ids_and_gains], seats=seat_view)
def scene(state: Encounter) -> Result:
    """Exchanges, conditions, stress, attacks and shields, turn by turn."""
    onward = onward_buttons(state)
    decision = _decision(state, onward)
    return Result(
        turn_headline(state, "" if state.actors else "Add a character to begin"),
        *picture(state, onward),
        Spotlight(*(decision if state.pending else _turn(state, decision))) if state.actors else None,
        _meanwhile(state) if state.pending else None,
        *(card(body, repairs(body), _unveiling(body), pilot=each) for each in state.actors for body in each.bodies),
        _relationships(state),
        cast_panel(state),
        turn=state.round,
    )


def _turn(state: Encounter, landed: list[Block | None]) -> list[Block | None]:
    usual, shields, rare = zip(*(moves_of(state, actor, by_player=False) for actor in state.actors), strict=True)
    passing = Buttons(Button("Next turn", next_round))
    # A phone shows about three rows.
    first = [*usual, passing] if len(usual) < 3 else [passing, *usual]
    return [*first[:3], *landed, *first[3:], *shields, Panel("Other actions", *rare, folded=True)]


def _decision(state: Encounter, onward: dict[Target, Button]) -> list[Block | None]:
    offer, strike = state.offer, state.strike
    return [offer_panel(state, offer) if offer else None, strike_panel(state, strike, onward) if strike else None]


def _meanwhile(state: Encounter) -> Panel:
    rows = (Buttons(*free_moves(actor, by_player=False), title=actor.name) for actor in state.actors)
    return Panel("Make a check meanwhile", *rows, folded=True)


def _unveiling(body: Participant | Ride) -> Buttons | None:
    showing = Button("Come into sight", come_into_sight, {"who": body}, detail="Players cannot see them yet")
    return Buttons(showing) if isinstance(body, Participant) and body.unseen else None


def _relationships(state: Encounter) -> Panel | None:
    tables = [relationships_of(actor.sheet, actor.name) for actor in state.actors]
    return Panel("Relationships", *tables, folded=True) if any(tables) else None
