"""The netrunner, the fortress and the scene that the tools open on, and our ready-made opponents."""

from dataclasses import replace

from rules_core import Square

from ..data.net import Unit
from ..data.programs import LISTINGS, Device
from ..rules.checks import Scores
from ..rules.combat.turns import next_turn
from ..rules.decks import Deck
from ..rules.fortresses.hardware import Hardware
from ..rules.fortresses.layout import File
from ..rules.map.drawing import outline, with_fitting, with_gate, with_walls
from ..rules.map.movement import placed
from ..rules.map.plans import system_from
from ..rules.programs.loadouts import Loadout
from ..rules.programs.program import copy_of
from ..rules.run.pieces import Ldl
from ..rules.run.scene import Netrun, Side, side_from
from ..rules.sheets.fortress import Fortress, Mind
from ..rules.sheets.netrunner import Netrunner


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

OPPONENTS: dict[str, Netrunner | Fortress] = {
    "Corner clinic (2 CPUs)": Fortress(
        "Corner clinic", Hardware(2), Mind(knowledge_bought=10), _bought("Watchdog", "DecKrash", "ElectroLock")
    ),
    "Precinct house (4 CPUs)": Fortress(
        "Precinct house",
        Hardware(4, 8, (16, 12)),
        Mind(combat_bought=20, knowledge_bought=35, interface_bought=25),
        _bought("Watchdog", "Pit Bull", "Glue", "JackAttack", "Killer IV", "Genie", "FileLocker"),
    ),
    "Black lab (7 CPUs)": Fortress(
        "Black lab",
        Hardware(7, 12, (24,) * 7),
        Mind(combat_bought=35, knowledge_bought=55, interface_bought=50),
        _bought("SeeYa", "Bloodhound", "Hellhound", "Brainwipe", "Killer VI", "Dragon", "Flatline", "FileLocker"),
    ),
    "Night sysop (netrunner)": Netrunner(
        "Night sysop",
        scores=Scores(interface=40, system_knowledge=45, combat=35, mrcap=14, mrpow=13, mrspd=12),
        programs=_bought("SeeYa", "Stun", "Killer II", "Shield"),
    ),
    "Hired hunter (netrunner)": Netrunner(
        "Hired hunter",
        m_trait=100,
        scores=Scores(interface=65, system_knowledge=55, combat=65, mrcap=18, mrpow=17, mrspd=17),
        deck=Deck(memory=20, speed=2, wall=20, memory_bought=10),
        programs=_bought("Bloodhound", "Hellbolt", "Killer IV", "Reflector", "Stealth", "Shield"),
    ),
}


def _halcyon() -> Side:
    side = with_walls(system_from(HALCYON), outline(Square(0, 2), Square(5, 7)))
    for gate in (Square(3, 2), Square(5, 4), Square(3, 7)):
        side = with_gate(side, gate)
    for unit, squares in {Unit.CPU: ((1, 5), (1, 6), (2, 6)), Unit.MEMORY: ((2, 5), (4, 6))}.items():
        for square in squares:
            side = with_fitting(side, unit, Square(*square))
    side = with_fitting(side, Unit.REMOTE, Square(4, 3), Device.CAMERA)
    for program, x, y in (("Watchdog", 3, 6), ("Bloodhound", 1, 3), ("Killer II", 4, 5)):
        side = placed(side, program, Square(x, y))
    files = (
        File("Manifests", "Crate 19 lands at Pier 4 on Friday, unlisted.", square=Square(2, 5)),
        File("Payoffs", "Six customs officers and their prices.", lock=20, word="albatross", square=Square(4, 6)),
    )
    return replace(side, files=files)


_ROUTE = (Ldl("Harbour", 2, 2), Ldl("Midland", 2, 2), Ldl("Summit", 3, 3))
_RUN = Netrun("The Halcyon job").join(
    placed(side_from(MOTH).with_runner(online=True, route=_ROUTE), "", Square(3, 0)), _halcyon()
)
BREAK_IN = next_turn(
    _RUN, [side.initiative_modifier.total + roll for side, roll in zip(_RUN.sides, (2, 9), strict=True)]
)
