"""The encounter as the GM sees it: whose turn it is, what they can do, then everyone's standing."""

from rules_core import Headline, Panel, Result, tracker

from ...data.dice import Difficulty
from ...data.encounters import Role
from ...migrations import with_ids_and_timers
from ...rules.tracker.people import Access, Participant
from ...rules.tracker.scene import Encounter
from .panels import initiative_panel, set_up, standings, system_panel, turn_buttons, upkeep
from .players_view import known_to
from .spotlight import headline, spotlight, system_in_words

_CUSTOMS_HOUSE = Encounter("Imperial customs house", Difficulty.HARD, programs=1, defensive_slicing=1).join(
    Participant("Vex", Role.INTRUDER, intellect=4, computers=2),
    Participant("Warden", Role.DEFENDER, intellect=3, computers=2, access=Access.IN, authorised=True),
)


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
        spotlight(scene),
        turn_buttons(scene, [each for each in scene.slicers if each.id != scene.acting]),
        initiative_panel(scene, scene.slots()),
        *standings(scene),
        Panel("Set up", set_up(scene), *upkeep(scene), folded=under_way),
        round=scene.round,
    )
