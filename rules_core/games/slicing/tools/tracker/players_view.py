"""The encounter as a player sees it."""

from rules_core import Block, Button, Headline, Known, Seat

from ...rules.tracker.people import Participant
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import KnownEncounter, as_known
from .actions import make_check
from .jobs import do_job
from .panels import initiative_panel, standings, turn_buttons
from .set_up import bring_slicer
from .spotlight import headline, spotlight, system_in_words, waits_for_the_gm
from .turns import roll_initiative


def known_to(scene: Encounter, seat: Seat) -> Known:
    """A check whose odds rest on a secret shows only the player's own dice, so every check may show its preview."""
    known = as_known(scene, seat)
    party = [each for each in known.slicers if each.id in known.party]
    waiting = f"Round {known.round}: the GM" if known.in_rounds else "Over to the GM"
    return Known(
        known,
        headline(known) if known.acting else Headline(waiting, system_in_words(known)),
        *(_turn(known, party) if known.acting in known.party and known.acting == seat.who else []),
        initiative_panel(known, [each for each in party if seat.plays(each) and not each.initiative]),
        *standings(known),
        party=party,
        odds=[make_check, do_job, roll_initiative],
        joining=Button("Join", bring_slicer),
    )


def _turn(known: KnownEncounter, party: list[Participant]) -> list[Block | None]:
    """A slot belongs to a side, so its holder can hand it to a friend who has yet to act."""
    actor = known.actor
    friends = [each for each in party if each.id != actor.id and each.role is actor.role]
    if known.in_rounds:
        friends = [each for each in friends if not (each.acted or actor.acted)]
    return [spotlight(known), None if waits_for_the_gm(known) else turn_buttons(known, friends)]
