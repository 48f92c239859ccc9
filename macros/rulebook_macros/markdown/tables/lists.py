"""Works out which dice a list is rolled with. Most numbered lists are steps, so numbers alone are not enough."""

import re
from contextlib import suppress

from rules_core.api.errors import RuleError
from rules_core.api.words import MINUS
from rules_core.dice import parse
from rules_core.dice.prose.finding import Found
from rules_core.dice.prose.wording import chooses

from .fitting import ROLL_THESE, Fit, Surroundings, declared_fit, fit, one_of_several
from .layouts import Listing, Still, dice_named, extent_of
from .modifiers import adds_of, in_last_sentence, with_modifier

_STEPS = re.compile(
    r"\b(?:steps?|stages?|phases?|in (?:this )?order|in turn|order of|procedure|sequence|do the following|follow these"
    r"|(?:all|each) of (?:these|the following)|hit di[c]?e|levels|ranks|tiers|schritte?|étapes?|pasos?)\b",
    re.IGNORECASE,
)
_THEN = re.compile(r"(?:first,|then|next,|finally|lastly|repeat)(?!\w)", re.IGNORECASE)
_ORDER = re.compile(
    r"(?:roll|add|subtract|compare|choose|pick|determine|check|declare|describe|apply|resolve|write|record|if)\b",
    re.IGNORECASE,
)
# Dice that count something, or hurt someone, pick no item.
_AN_AMOUNT = re.compile(
    r"\W*(?:for |as )?(?:\w+ )?(?:damage|hp|hit points|initiative)\b| (?:of|times|rounds|turns|hours|days)\b",
    re.IGNORECASE,
)
_HARM = re.compile(r"\b(?:damage|attack|deals?|takes?)\W*$", re.IGNORECASE)
_POINTS_BELOW = re.compile(r"(?i)\b(?:results?|consult|table|list|below|see|choose|pick)\b[^.!?]*:$")
# A list that is this many items from suiting its dice is probably a slip, and is reported.
_NEAR_MISS = 2
# A list of so many items may be meant for a die that goes without saying, and is reported too.
_USUAL_DICE = (6, 8, 10, 12, 20, 100)


def declared_list(listing: Listing, notation: str) -> tuple[Listing, Fit]:
    """With no `notation`, any item is as likely as another."""
    if notation:
        listing = _by_totals(listing, notation)
        return listing, declared_fit(listing, notation, Surroundings("", []))
    count, past = len(listing.entries), extent_of(listing)[0] - 1
    # A d66 is two dice that are read as digits.
    halves = count in (66, 666)
    die, past = (f"d{count // 2} + {count // 2} × d2", past - count // 2) if halves else (f"d{count}", past)
    return listing, fit(listing, f"{die} {'+' if past > 0 else MINUS} {abs(past)}" if past else die)


def guessed_list(listing: Listing, around: Surroundings) -> tuple[Listing, Fit] | None:
    """None for a list that is plainly not a random one."""
    named = _dice_above(around)
    count = len(listing.entries)
    if not (named or count in _USUAL_DICE) or count < 2 or _is_steps(listing, around):
        return None
    if not named:
        raise Still(f"No dice are named for this list, though its items would suit a d{count}.")
    if chooses(around.lead) and (chosen := one_of_several(listing, around)):
        return listing, chosen
    fits = {}
    for found in named:
        with suppress(Still):
            keyed = listing if found.problem else _by_totals(listing, found.notation)
            each = fit(keyed, found.notation, adds_of(found))
            if all(each.chances) or (each.adds and in_last_sentence(found, around.lead)):
                fits[tuple(each.chances)] = keyed, each
    if len(fits) > 1:
        raise Still(f"It could be rolled with {' or with '.join(each.notation for _, each in fits.values())}.")
    if not fits and count > 3 and 0 < abs(len(_totals(named[0].notation)) - count) <= _NEAR_MISS:
        raise Still(f"The text above it names {named[0].notation}, but it has {count} items.")
    return next(iter(fits.values()), None)


def _dice_above(around: Surroundings) -> list[Found]:
    lead = around.lead

    def is_for_the_list(found: Found) -> bool:
        if ROLL_THESE.search(lead, 0, found.start):
            # A colon at the end ties the list to the last sentence, which may be about something else.
            return not lead.endswith(":") or in_last_sentence(found, lead) or bool(_POINTS_BELOW.search(lead))
        is_title = found.start == 0 and len(lead) < 80 and not re.search(r"\.( |$)", lead)
        is_set_off = lead[: found.start].endswith(("(", "[", ", ", "– ", "— "))
        return is_title or (is_set_off and bool(re.fullmatch(r"[)\]]\W*|:?", lead[found.end :])))

    if named := list(filter(is_for_the_list, _not_amounts(lead))):
        return named
    if lead.endswith(":") and len(lead) > 40 and not _POINTS_BELOW.search(lead):
        return []
    return next(filter(None, map(_not_amounts, around.titles)), [])


def _not_amounts(text: str) -> list[Found]:
    named = (each for each in dice_named(text) if not _HARM.search(text, 0, each.start))
    return [with_modifier(found, text) for found in named if not _AN_AMOUNT.match(text, found.end)]


def _is_steps(listing: Listing, around: Surroundings) -> bool:
    items = [entry.results[0].text for entry in listing.entries]
    orders = sum(bool(_ORDER.match(item)) for item in items)
    is_named_so = any(map(_STEPS.search, (around.lead, *around.titles[:1])))
    return is_named_so or any(map(_THEN.match, items)) or orders * 2 >= len(items)


def _totals(notation: str) -> list[int]:
    with suppress(RuleError):
        roll = parse(notation)
        if roll._high - roll._low < 1000:
            return sorted(roll.odds())
    return []


def _by_totals(listing: Listing, notation: str) -> Listing:
    """Markdown counts a list from 1, though its author wrote 2 to 12 under 2d6, or 11 to 66 under d66."""
    totals = _totals(notation)
    if len(totals) != len(listing.entries) or extent_of(listing)[0] not in (1, totals[0]):
        return listing
    entries = [entry._replace(spans=[(total, total)]) for total, entry in zip(totals, listing.entries, strict=True)]
    return listing._replace(entries=entries)
