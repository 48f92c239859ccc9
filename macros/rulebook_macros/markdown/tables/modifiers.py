"""What an author adds to a table's dice that only the reader knows, as in "Roll d6 + the town's size"."""

import re

from rules_core.api.language import tr
from rules_core.api.words import MINUS
from rules_core.dice.prose.finding import Found

from .layouts import Still

_ADDED = re.compile(
    r"[ ,(]*(?:and |then )*(?P<sign>[+±−]|(?:plus|minus|add|subtract)(?:ing)?\b) ?(?P<what>[^.,;:()!?]*?)"
    r"(?P<rest>(?: (?:to|from|on|and|for|when|if|then|against)\b[^.,;:()!?]*)?)(?:[.,;:()!?]|$)",
    re.IGNORECASE,
)
# In "roll d6 and add the find to your pack", nothing is added to the die.
_ADDED_ELSEWHERE = re.compile(r" (?:to|from) (?!it\b|(?:the|your) (?:roll|result|total|die|dice)\b|see\b|find\b)")
_LONGEST_NAME = 30


def with_modifier(found: Found, text: str) -> Found:
    """The dice, with all of whatever the `text` goes on to add to them as their `rest`."""
    if not (added := _ADDED.match(text, found.end)):
        return found
    sign, what = added["sign"].lower(), added["what"].strip()
    is_verb = sign.startswith(("add", "sub"))
    if is_verb and (_ADDED_ELSEWHERE.match(added["rest"]) or re.match(r"(?:them|it|the results?)\b", what)):
        return found
    what = what if 0 < len(what) <= _LONGEST_NAME else tr("a modifier")
    return found._replace(rest=f"{MINUS if sign.startswith((MINUS, 'minus', 'sub')) else '+'} {what}")


def adds_of(found: Found) -> str:
    """A dash and a word after the dice are more often a label than a subtraction."""
    if found.rest[:1] in ("+", MINUS) or (found.rest[:1] in ("-", "–") and found.rest.isupper()):
        return found.rest
    if found.rest[:1] in ("", "-", "–"):
        return tr("a modifier") if found.problem and not found.rest else ""
    raise Still(f"Its dice, {found.notation}, are not all there is to the roll. {found.problem}")


def in_last_sentence(found: Found, text: str) -> bool:
    return not re.search(r"[.!?] +[A-Z]", text[found.end :])
