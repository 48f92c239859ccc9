"""Works out which dice a table is rolled with. Where that is not clear, the table stays still."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rules_core.api.errors import RuleError, quoted
from rules_core.api.language import tr
from rules_core.api.words import MINUS, shown
from rules_core.dice import Die, Expression, parse
from rules_core.dice.prose.finding import Found
from rules_core.dice.prose.wording import chooses

from .keys import read_key, spelled
from .layouts import Listing, Still, dice_named, extent_of, heading_dice
from .modifiers import adds_of, in_last_sentence, with_modifier


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(words.split())})s?(?!\w)", re.IGNORECASE)


_ROLLING = _any_of("roll rolled rolling die dice random randomly d % würf\\w+ \\w*wurf zufall dé jet dado tirada")
_NOT_A_ROLL = re.compile(r"\b(?:hit di[c]?e|of dice|level|rank|tier|cost|price)s?\b(?!.*\broll)", re.IGNORECASE)
_LISTS = _any_of(
    "level rank tier step phase price cost xp experience advancement progression sequence order "
    "key calendar month slot clock"
)
_RESULT = _any_of("result total outcome number ergebnis résultat resultado")
_ENGLISH = re.compile(r"\b(?:the|you|your|and|then|this)\b", re.IGNORECASE)
_NUMBERING = re.compile(r"|#|no\.?|nr\.?|n°|№", re.IGNORECASE)
_LOOKING_UP = re.compile(r"look (?:\w+ )?up|based on|according to|depending on|equal to|in order", re.IGNORECASE)
ROLL_THESE = re.compile(r"\b(?:roll|throw|use|würf|wirf|lance|tira)\w*\W+(?:\w+\W+){0,3}$", re.IGNORECASE)
_USUAL = {
    **{(1, sides): f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 30, 100, 1000)},
    **{(2, 2 * sides): f"2d{sides}" for sides in (4, 6, 8, 10)},
    (0, 9): "d10",
    (0, 99): "d100",
    (3, 18): "3d6",
    (11, 66): "d66",
    (111, 666): "d666",
}


class Surroundings(NamedTuple):
    """What stands above a table: the paragraph that leads to it, and its caption and headings, the nearest first."""

    lead: str
    titles: Sequence[str]
    # The first key of the page's next table.
    next_key: float | None = None


class Fit(NamedTuple):
    """`adds` is whatever the author adds to the dice that only the reader knows, such as "+ Charm"."""

    notation: str
    roll: Expression
    chances: list[Fraction]
    adds: str = ""

    @property
    def needs_modifier(self) -> bool:
        """Whether the dice alone can miss the table, as d6 + Size can one that runs from 2 to 12."""
        return bool(self.adds) and sum(self.chances) < 1


def fit(listing: Listing, notation: str, adds: str = "") -> Fit:
    """Raises Still unless each total of the dice finds exactly one row."""
    spans = sorted((span, index) for index, entry in enumerate(listing.entries) for span in entry.spans)
    for (one, _), (other, index) in pairwise(spans):
        if other[0] <= one[1]:
            raise Still(f"The keys {spelled(one)} and {spelled(other)} overlap.", listing.entries[index].key)
    ends = [int(end) for span, _ in spans for end in span if abs(end) != inf]
    try:
        roll = parse(notation)
        if re.fullmatch("1?[dw](10+|%|00)", notation.lower()) and (spans[0][0][0], spans[-1][0][1]) == (
            0,
            roll._high - 1,
        ):
            roll = Die(range(roll._high))
        odds = roll.odds(down_to=min(ends) - 1, up_to=max(ends) + 1)
    except RuleError as error:
        raise Still(str(error)) from None
    chances, starts = [Fraction(0)] * len(listing.entries), [span[0] for span, _ in spans]
    low, high = extent_of(listing)
    # What is added may move every total onto the table, if that is as long as the dice's range.
    is_moved = bool(adds) and high - low >= roll._high - roll._low
    for total in sorted(each for each in odds if low <= each <= high or not is_moved):
        position = bisect_right(starts, total) - 1
        if position < 0 or total > spans[position][0][1]:
            next_row = listing.entries[spans[min(position + 1, len(spans) - 1)][1]]
            missing = roll._low if total < roll._low else min(total, roll._high)
            raise Still(f"It has a gap: {notation} can roll {shown(missing)}, and no row has that.", next_row.key)
        chances[spans[position][1]] += odds[total]
    for span, index in spans:
        if not chances[index] and roll._low < span[0] < roll._high:
            raise Still(f"{notation} never rolls {spelled(span)}.", listing.entries[index].key)
    return Fit(notation, roll, chances, adds)


def declared_fit(listing: Listing, notation: str, around: Surroundings) -> Fit:
    """The author has said that this rolls, and may have said with what."""
    for dice in dice_named(notation)[:1]:
        if dice.start == 0 and dice.problem and (added := with_modifier(dice, notation)) is not dice:
            return fit(listing, dice.notation, added.rest)
    if notation:
        return fit(listing, notation)
    if named := _dice_over_keys(listing, around):
        return _header_fit(listing, named)
    low, high = extent_of(listing)
    usual = _USUAL.get((low, high)) or (f"d{high}" if low == 1 and high not in (66, 666, inf) else "")
    if found := _named_nearby(listing, around) or (fit(listing, usual) if usual else None):
        return found
    raise Still('Its dice cannot be told from its keys. Name them, as in data-roll="2d6".')


def guessed_fit(listing: Listing, around: Surroundings) -> Fit:
    heading = listing.heading
    named = _dice_over_keys(listing, around)
    if _NOT_A_ROLL.search(heading) and not (named and named[0].start == 0):
        raise Still(f"Its keys are headed {quoted(heading)}, which is not a roll.")
    if chosen := one_of_several(listing, around):
        return chosen
    if named:
        return _reaching_its_rows(listing, _header_fit(listing, named))
    if around.next_key == extent_of(listing)[1] + 1 and extent_of(listing)[0] <= 3:
        raise Still("The next table goes on from its last key, so it may be half of one. Join the two.")
    if all(re.match(r"[-+−–]|0$", each.key.text) for each in listing.entries if each.key) and listing.entries[0].key:
        raise Still("Its keys have signs, as modifiers do, and no dice head them.")
    says_roll, told_to_roll = bool(_ROLLING.search(heading)), bool(_ROLLING.search(around.lead))
    if not (says_roll or _NUMBERING.fullmatch(heading) or _RESULT.fullmatch(heading)):
        raise Still(f"Its keys are headed {quoted(heading)}, which is not a roll.")
    if not (says_roll or told_to_roll) and (phrase := _LOOKING_UP.search(around.lead)):
        raise Still(f"The text above it says {quoted(phrase[0])}, and nothing of rolling.")
    if not says_roll and (column := next(filter(_LISTS.fullmatch, listing.columns), None)):
        raise Still(f"No dice head its keys, and the column {quoted(column)} suggests that it is a list.")
    if nearby := _named_nearby(listing, around):
        return nearby
    if not says_roll:
        _refuse_lists(listing, around, told_to_roll)
    low, high = extent_of(listing)
    if usual := _USUAL.get((low, high)) or (f"d{high}" if says_roll and low == 1 and high in (2, 3) else ""):
        return fit(listing, usual)
    raise Still(f"No dice are named, and no usual ones roll {spelled((low, high))}.")


def _dice_over_keys(listing: Listing, around: Surroundings) -> list[Found]:
    """The text above may say what is added to them, where the heading has only "d6" or "d6+"."""
    named = [with_modifier(found, listing.heading) for found in heading_dice(listing.heading)]
    if len(named) != 1 or named[0].rest not in ("", f"+ {tr('a modifier')}"):
        return named
    same = (each for each in _to_roll(around.lead) if _plain(each) == _plain(named[0]))
    said = [each.rest for each in same if each.rest[:1] in ("+", MINUS)]
    return [named[0]._replace(rest=said[-1])] if said else named


def _plain(found: Found) -> str:
    return found.notation.lower().removeprefix("1")


def _to_roll(lead: str) -> list[Found]:
    """“Roll a d6” is about this table, where “takes 1d6 damage” is not, though any dice would fit an open end."""
    named = (each for each in dice_named(lead) if ROLL_THESE.search(lead, 0, each.start) or len(lead) < 25)
    return [with_modifier(each, lead) for each in named]


def one_of_several(listing: Listing, around: Surroundings) -> Fit | None:
    """Keys that suit one die, under words that name several, mean that one is picked. That holds in any language."""
    for text in (listing.heading, around.lead, *around.titles[:1]):
        for found in dice_named(text):
            if found.notation.lower() != text[found.start : found.end].lower() and not found.problem:
                with suppress(Still):
                    if all((chosen := fit(listing, found.notation)).chances):
                        return chosen
            pool = re.match(r"([2-9])[dw]([0-9]+)", found.notation, re.IGNORECASE)
            is_aside = _ENGLISH.search(text) and not (ROLL_THESE.search(text, 0, found.start) or chooses(text))
            if pool and extent_of(listing) == (1, int(pool[2])) and not is_aside and text is not listing.heading:
                raise Still(
                    f"The text above it names {pool[0]}, but its keys suit one die. "
                    f'Name its dice, as in data-roll="{pool[0]}kh1".'
                )
    is_rolled_so = _ROLLING.search(around.lead) or dice_named(around.lead)
    if words := chooses(listing.heading) or (is_rolled_so and chooses(around.lead)):
        raise Still(f'Its roll has {quoted(words)} in it. Name its dice, as in data-roll="2d6kh1".')
    return None


def _reaching_its_rows(listing: Listing, found: Fit) -> Fit:
    """A few rows past the dice's reach are there for modifiers. Keys made for quite other dice are a slip."""
    low, high = extent_of(listing)
    slipped = sum(map(bool, found.chances)) == 1 or (low == 1 < found.roll._low and high == found.roll._high)
    if slipped and not found.adds and not all(found.chances):
        raise Still(f"Its keys run from {spelled((low, high))}, which does not suit {found.notation}.")
    return found


def _header_fit(listing: Listing, named: list[Found]) -> Fit:
    notations = set(map(_plain, named))
    if extent_of(listing) == (11, 66) and notations <= {"d6", "2d6", "w6", "2w6"}:
        return fit(listing, "d66")
    if len(named) == 2 and extent_of(listing) == (
        11,
        int("".join(found.notation[-1] for found in named).strip("%Ff!") or 0),
    ):
        return fit(listing, f"{named[0].notation} × 10 + {named[1].notation}")
    if len(notations) > 1:
        if only := _only_fit(listing, named):
            return only
        raise Still(f"Its keys are headed {quoted(listing.heading)}, which names more than one roll.")
    subtracts = named[0].rest.startswith(("- ", "– ")) and listing.heading.endswith(named[0].rest)
    return fit(listing, named[0].notation, named[0].rest if subtracts else adds_of(named[0]))


def _only_fit(listing: Listing, named: list[Found]) -> Fit | None:
    """Dice that are only mentioned must reach every row, unless something is added to them."""
    fits = {}
    for found in named:
        try:
            each = fit(listing, found.notation, adds_of(found))
        except Still:
            continue
        if not each.needs_modifier and ((each.adds and extent_of(listing) not in _USUAL) or all(each.chances)):
            fits[tuple(each.chances)] = each
    if len(fits) > 1:
        raise Still(f"It could be rolled with {' or with '.join(each.notation for each in fits.values())}.")
    return next(iter(fits.values()), None)


def _named_nearby(listing: Listing, around: Surroundings) -> Fit | None:
    mentioned, to_roll = dice_named(around.lead), _to_roll(around.lead)
    columns = [found for name in listing.columns if not listing.heading for found in dice_named(name)]
    titles = [[with_modifier(each, title) for each in dice_named(title)] for title in around.titles]
    is_closed = all(abs(end) < inf for end in extent_of(listing))
    near = [columns, to_roll, *titles[:1]]
    for named in (*near, *titles[1:], mentioned if is_closed else []):
        if found := _only_fit(listing, named):
            return found
    for named in filter(None, near):
        # Rows past the dice's reach are there for modifiers, unless other dice would reach them all.
        found = _header_fit(listing, named[:1])
        is_modified = found.adds and (named is not to_roll or in_last_sentence(named[0], around.lead))
        if extent_of(listing) in _USUAL and not all(found.chances) and not is_modified:
            raise Still(f"The text above it names {found.notation}, but its keys suit {_USUAL[extent_of(listing)]}.")
        return found
    return None


def _refuse_lists(listing: Listing, around: Surroundings, told_to_roll: bool) -> None:
    """With nothing to go on but numbers down its side, a table may be one of prices, levels or steps."""
    if all(
        read_key(re.sub(r"\s[^\W\d]{1,3}$|[,.]", "", cell.text)) for each in listing.entries for cell in each.results
    ):
        raise Still("No dice are named, and its results are all numbers.")
    if told_to_roll or any(_ROLLING.search(title) for title in around.titles[:1]):
        return
    for text in (*around.titles[:1], around.lead):
        if word := _LISTS.search(text):
            raise Still(f"No dice are named, and the word {quoted(word[0])} suggests that it is a list.")
