"""The encounter as a player sees it, and as the GM does: whose turn it is, what they can do, then how all stand."""

from rules_core import Block, Button, Headline, Known, Panel, Result, Seat, tracker

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...migrations import with_ids_and_timers
from ...rules.tracker.people import Access, Participant
from ...rules.tracker.scene import Encounter
from ...rules.tracker.secrets import KnownEncounter, as_known
from .checks import do_job, make_check
from .panels import initiative_panel, set_up, standings, system_panel, turn_buttons, upkeep
from .picture import pictures
from .set_up import bring_slicer
from .spotlight import headline, spotlight, waits_for_the_gm
from .turns import roll_initiative
from .words import system_in_words

_CUSTOMS_HOUSE = Encounter("Imperial customs house", Difficulty.HARD, programs=1, defensive_slicing=1).join(
    Participant("Vex", Role.INTRUDER, intellect=4, computers=2),
    Participant("Warden", Role.DEFENDER, intellect=3, computers=2, access=Access.IN, authorised=True),
)


def known_to(scene: Encounter, seat: Seat) -> Known:
    """A check whose odds rest on a secret shows only the player's own dice, so every check may show its preview."""
    known = as_known(scene, seat)
    party = [each for each in known.slicers if each.id in known.party]
    waiting = f"Round {known.round}: the GM" if known.in_rounds else "Over to the GM"
    return Known(
        known,
        headline(known) if known.acting else Headline(waiting, system_in_words(known)),
        *pictures(known),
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


@tracker(
    "Slicing encounter", example=_CUSTOMS_HOUSE, blank=Encounter(), migrations=[with_ids_and_timers], seats=known_to
)
def encounter(scene: Encounter) -> Result:
    """Pick an action, roll or type your dice, spend the symbols, and end the turn."""
    if not scene.acting:
        return Result(
            Headline("No slicers yet", system_in_words(scene)), set_up(scene), system_panel(scene), round=scene.round
        )
    under_way = scene.round > 1 or bool(scene.actor.acted or scene.last_roll or scene.opponents(scene.actor))
    return Result(
        headline(scene),
        *pictures(scene),
        spotlight(scene),
        turn_buttons(scene, [each for each in scene.slicers if each.id != scene.acting]),
        initiative_panel(scene, scene.slots()),
        *standings(scene),
        Panel("Set up", set_up(scene), *upkeep(scene), folded=under_way),
        round=scene.round,
    )
