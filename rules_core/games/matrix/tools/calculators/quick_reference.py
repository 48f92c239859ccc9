"""The quick reference's summary of every roll."""

from rules_core import Result, Table, listed, table

from ...rules.combat import Attacker, aims_at_bod, worn_by
from ...rules.utilities.effects import FRAME_TARGET, sleaze_uses_target
from ...rulings import ExecutionPool, ResistancePool, SecurityInCombat
from ..checks.stakes import smoke_counts

_SECURITY = {
    SecurityInCombat.GATE: "Needs the successes to run. Then all of them count.",
    SecurityInCombat.SUBTRACT: "Needs the successes to run. Only net successes count.",
    SecurityInCombat.IGNORE: "Needs 1 success in any node.",
}
_LAUNCH_POOL = {
    ExecutionPool.RATING: "the rating",
    ExecutionPool.NOT_DEFENSIVE: "the rating, but none on defences",
    ExecutionPool.UNLIMITED: "any number",
}
_RESIST_POOL = {
    ResistancePool.BOD: "Bod with Armor",
    ResistancePool.MPCP: "MPCP",
    ResistancePool.UNLIMITED: "any number",
}


def _sleaze_target(*, barrier: bool) -> str:
    return f"{'Its rating' if sleaze_uses_target(barrier) else 'System Rating'}, +1 a turn"


@table("Who rolls what")
def procedure_card() -> Result:
    launching, resisting = _LAUNCH_POOL[ExecutionPool.current()], _RESIST_POOL[ResistancePool.current()]
    rolls = (
        ("Launch a utility", "Rating + pool", "System Rating"),
        ("Attack IC", "Rating + pool", "IC's rating"),
        ("Attack a persona", "Rating + pool", "Evasion"),
        ("Killer attacks", "Rating", "Bod" if aims_at_bod(Attacker.KILLER) else "Evasion"),
        ("IC resists", "Rating", "Attack's rating"),
        ("A decker resists", "Bod + pool", "Attack's rating − Hardening"),
        ("Sleaze a Barrier", "Rating + pool", _sleaze_target(barrier=True)),
        ("Sleaze Access or a Scanner", "Rating + pool", _sleaze_target(barrier=False)),
        ("Relocate", "Rating + pool", "Trace's rating"),
        ("Trace resists; IC challenges", "Rating", "Masking"),
        ("Start a frame", "Auto Execute + pool", FRAME_TARGET),
    )
    reminders = (
        ("Net successes", "Successes − Security Rating."),
        ("A decker's attack", _SECURITY[SecurityInCombat.current()]),
        ("Pool limits", f"To attack, the rating. To launch, {launching}. To resist, {resisting}."),
        ("Movement", "Intelligence (without magic) for a decker, rating for gray IC. A dataline is 1 square."),
        ("Reach", "1 square, and 1 more for each point of Range."),
        ("Held dice", "Pool dice stay in a utility until it stops. Switching off is a Free Action."),
        ("Clean miss", "The target's pool dice alone beat the attack."),
        ("Defences", "Add net successes, up to the rating. Wear costs 1 rating."),
        ("Killer's hit wears", f"{listed(worn_by(Attacker.KILLER))}."),
        ("Other hits wear", f"{listed(worn_by(Attacker.OTHER_IC))}."),
        ("Auto Execute", "Covers net successes × MPCP rating points."),
        ("Smoke", f"+1 for every 2 {smoke_counts()}, thinning by 1 a turn."),
        ("Barrier", "Rating ÷ squares, to the nearest whole number."),
    )
    return Result(Table(("Test", "Dice", "Target"), rolls), Table(("Rule", "In short"), reminders))
