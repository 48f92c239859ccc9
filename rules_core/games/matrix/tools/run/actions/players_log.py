"""What the players hear. A line holds no rating, since an action cannot tell whose numbers they have been shown."""

from collections.abc import Callable
from functools import cache

from rules_core import Check, Verdict

from ....data import Alert
from ....rules.run.state.personas import Persona
from ....rules.run.state.scene import Run


def utility_heard(persona: Persona, place: int) -> str:
    return "a utility" if persona.rival else persona.loadout[place].label


def alert_heard(before: Run, after: Run) -> str:
    if after.alert is before.alert:
        return ""
    return "The alert is over." if after.alert is Alert.NONE else f"{after.alert} from now on."


def fall_heard(after: Run, id: int) -> str:
    piece = after.who(id)
    is_decker = isinstance(piece, Persona) and not piece.owner
    return f"{piece.name} {'is out of the run' if is_decker else 'crashes'}." if piece.out else ""


def then_heard(check: Check, deed: str, consequence: Callable[..., Run], line: Callable[[Verdict, Run], str]) -> Check:
    """As `Check.then`. The players' `line` is made from the verdict and the run that follows."""
    consequence = cache(consequence)

    def aloud(*scores: object) -> str:
        assert check.read
        return line(check.read(*scores), consequence(*scores))

    return check.then(deed, consequence, aloud=aloud)


def success_heard(verdict: Verdict) -> str:
    return "Success" if verdict.good else "No effect"
