"""How the pieces stand: initiative, condition monitors, and each persona's deck."""

from collections.abc import Sequence

from rules_core import Block, Button, Buttons, Facts, Note, Panel, listed, signed

from ....rules.run.state.personas import Persona
from ....rules.run.state.pieces import Ic, Piece
from ....rules.run.state.scene import Run
from ...checks.monitors import body_monitors, monitor
from .controls import off_switch


def initiative(in_play: Sequence[Piece]) -> Facts | None:
    counts = {piece.name: piece.initiative or None for piece in in_play}
    return Facts(counts, title="Initiative") if any(counts.values()) else None


def monitors(piece: Piece) -> list[Block]:
    if isinstance(piece, Ic) or piece.owner:
        return [monitor(piece.name, piece.boxes)]
    return [monitor(f"{piece.name}: persona", piece.boxes), *body_monitors(piece)]


def off_switches(run: Run, persona: Persona) -> list[Button]:
    """Whoever is acting has these among their utilities."""
    running = (place for place, each in persona.loadout.items() if each.active and run.acting != persona.id)
    return [off_switch(run, persona, place) for place in running]


def deck_panel(run: Run, persona: Persona, buttons: Sequence[Button]) -> Panel:
    def boosted(base: int, bonus: int) -> str:
        return f"{base} {signed(bonus)}" if bonus else str(base)

    deck, defence = persona.attributes, persona.defence
    fooled = (each for each in run.everyone if persona.hidden_from(each.id) and not each.out)
    hidden = listed(each.name if isinstance(each, Ic) else f"{each.name}'s Scanner" for each in fooled)
    files = listed(each.name for each in persona.downloads)
    facts = {
        "Bod": boosted(deck.bod, defence.armor),
        "Evasion": boosted(deck.evasion, defence.mirrors),
        "Masking": boosted(deck.masking, persona.masking - deck.masking),
        "Hardening": boosted(deck.hardening, defence.shield.bonus),
        "Pool free": persona.free_dice,
        "Held": persona.held,
        "Spent": persona.spent,
        "Running utilities": signed(persona.workload().burden.penalty),
    }
    return Panel(
        persona.name if persona.owner else f"{persona.name}'s deck",
        Facts(facts),
        Note(f"Hidden from {hidden}.") if hidden else None,
        Note(f"Downloaded {files}. {persona.free_storage:,} Mp of storage left.") if files else None,
        Buttons(*buttons) if buttons else None,
        folded=True,
    )
