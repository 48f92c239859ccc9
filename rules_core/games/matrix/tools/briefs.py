"""How an adventure prints its system and its deckers."""

from collections.abc import Iterator

from rules_core import Block, Facts, Note, Result, Text, listed

from ..rules.deckers import Decker
from ..rules.nodes.floor import Node
from ..rules.run.state.scene import Run
from .run.panels.board import node_map
from .run.panels.tokens import notes, piece_tokens
from .run.view import run
from .sheet import decker


def _stat_block(who: Decker) -> Facts:
    deck, figures = who.deck, who.reflexes
    facts = {
        "Computer": who.computer,
        "Hacking Pool": figures.hacking_pool,
        "Initiative": f"{figures.reaction} + {figures.initiative_dice}d6",
        "Movement": figures.movement,
        "MPCP": deck.mpcp,
        "Hardening": deck.hardening,
        "Bod / Evasion / Masking / Sensors": f"{deck.bod} / {deck.evasion} / {deck.masking} / {deck.sensors}",
        "Free storage": f"{deck.storage - who.memory_used - who.data:,} Mp",
        "Utilities": listed(each.name for each in who.utilities),
    }
    return Facts(facts, title=who.name)


def _entry(system: Run, node: Node) -> Iterator[Block]:
    guards = "; ".join(listed([each.name, *notes(each)]) for each in system.ic if each.square in node.squares)
    facts = {node.kind.label: node.code, "Security Rating": node.colour.security, "IC": guards or "None"}
    yield Facts(facts, title=node.name)
    yield from (Note(Text(Text.strong(each.name), f" ({each.size:,} Mp): “{each.contents}”")) for each in node.files)


@decker.in_brief
def decker_in_brief(who: Decker) -> Result:
    return Result(_stat_block(who))


@run.in_brief
def keyed_map(system: Run) -> Result:
    return Result(
        node_map(system, piece_tokens(system), None),
        *(block for node in system.nodes for block in _entry(system, node)),
        *(_stat_block(each) for each in system.personas if each.rival),
    )
