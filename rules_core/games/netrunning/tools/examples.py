"""The netrunner, the fortress and the scene that the tools open on."""

from ..data.catalogue import LISTINGS
from ..rules.combat import Scores
from ..rules.decks import Deck
from ..rules.fortresses import Hardware
from ..rules.loadouts import Loadout
from ..rules.programs import copy_of
from ..rules.scene import Ldl, Netrun, side_from
from ..rules.sheets import Fortress, Mind, Netrunner
from ..rules.turns import next_turn


def _bought(*names: str) -> Loadout:
    return tuple(copy_of(LISTINGS[name]) for name in names)


MOTH = Netrunner(
    "Moth",
    m_trait=90,
    programming=60,
    cyberdeck_design=40,
    deck_cost=10_500,
    scores=Scores(interface=55, system_knowledge=50, combat=50, mrcap=16, mrpow=15, mrspd=14),
    deck=Deck(memory=15, speed=4, wall=12, memory_bought=5),
    programs=_bought("Hammer", "Wizard's Book", "Killer IV", "Krash", "Crystal Ball", "Armor", "Invisibility"),
)

HALCYON = Fortress(
    "Halcyon Freight",
    Hardware(cpus=3, wall_added=8, gates=(12, 8, 8)),
    Mind(combat_bought=15, knowledge_bought=20, interface_bought=20),
    _bought("Watchdog", "Bloodhound", "Stun", "Hellbolt", "Killer II"),
)

_ROUTE = (Ldl("Harbour", 2, 2), Ldl("Midland", 2, 2), Ldl("Summit", 3, 3))
_RUN = Netrun("The Halcyon job").join(side_from(MOTH).with_runner(online=True, route=_ROUTE), side_from(HALCYON))
BREAK_IN = next_turn(
    _RUN, [side.initiative_modifier.total + roll for side, roll in zip(_RUN.sides, (2, 9), strict=True)]
)
