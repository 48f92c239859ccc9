"""Pairs a roll with the outcomes that follow it. Where they may belong to other dice, it is left without any."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..expressions import Expression
from ..notation import parse_named
from ..numbered import Pool
from ..plans import Span, holds, is_named
from .finding import Found
from .leads import Lead, leads_in
from .wording import HARM

_ROLL = r"(?:roll|throw|würf|wirf|lance|tira|rol[ae])\w*"
_TOLD = re.compile(rf"\b{_ROLL}\W+(?:\w+\W+){{0,2}}\Z", re.IGNORECASE)
_DEALT = re.compile(r"\b(?:deal|take|heal|regain|gain|suffer|lose)s? \Z", re.IGNORECASE)
_HARMING = re.compile(rf"\s*(?:\w+ )?{HARM}\b", re.IGNORECASE)
_SOMETHING_ELSE = re.compile(
    r"\b(?:rolls?|saves?|saving|checks?|tests?|attacks?|each die|any die|example|instance|so an?)\b", re.IGNORECASE
)
_CALL_FOR_A_ROLL = re.compile(r"\b(?:save|saving throw|check|test)[.:]\s*\Z", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?](?=\s|\Z)|\Z")
_NEW_SUBJECT = re.compile(
    r"(?<=[.!?;])\s+(?:either way|in (?:either|any|all|both) (?:case|event)|regardless|otherwise|whatever|no matter"
    r"|when you|to \w+,)",
    re.IGNORECASE,
)
# How much may stand between a roll and its outcomes: characters in one paragraph, and short paragraphs.
_NEAR, _SHORT, _MOST_BETWEEN = 300, 110, 3
_MOST_OUTCOMES = 20


class Passage(NamedTuple):
    """A paragraph or an item of a list, and the dice that were found in it."""

    text: str
    rolls: Sequence[Found]
    is_item: bool = False


class Outcome(NamedTuple):
    """Some totals, and where the words about them stand: in which passage, and from where to where."""

    spans: tuple[Span, ...]
    passage: int
    start: int
    end: int


class _Roll:
    """A roll, and the leads that it has gathered so far, each with the number of its passage."""

    def __init__(self, passage: int, found: Found) -> None:
        self.passage, self.found, self.between = passage, found, 0
        self.leads: list[tuple[int, Lead]] = []
        # Where the words of a later roll begin, if those cut its last outcome short.
        self.cut: int | None = None
        self.dice = None if found.problem else parse_named(found.notation)

    def can_reach(self, lead: Lead) -> bool:
        if self.dice is None or is_named(self.dice):
            return True
        low, high = self.dice._low, self.dice._high
        return all((first is None or first <= high) and (last is None or low <= last) for first, last in lead.spans)

    def covers(self, lead: Lead) -> bool:
        ends = [end for span in lead.spans for end in span if end is not None]
        return any(holds(span, end) for _, each in self.leads for span in each.spans for end in ends)

    def is_in_an_outcome(self, passage: int) -> bool:
        return bool(self.leads) and self.leads[-1][0] == passage and not self.leads[-1][1].trails


def outcomes_in(passages: Sequence[Passage]) -> Iterator[tuple[int, Found, list[Outcome]]]:
    """Each roll that has outcomes, with the number of its passage. The passages all stand under one heading."""
    for roll in _gathered(passages):
        if _is_sound(roll):
            yield roll.passage, roll.found, list(_stretches(roll, passages))


def _gathered(passages: Sequence[Passage]) -> list[_Roll]:
    rolls: list[_Roll] = []
    current: _Roll | None = None
    for number, passage in enumerate(passages):
        text, inner = passage.text, None
        leads = leads_in(text) if current or passage.rolls else []
        if current and not (leads and not re.search(r"\w", text[: leads[0].start])):
            current = current if not leads and _may_stand_between(current, passage) else None
        events: list[Found | Lead] = [*passage.rolls, *leads]
        for event in sorted(events, key=lambda each: each.start):
            if isinstance(event, Found):
                is_inside = bool(current and current.is_in_an_outcome(number))
                if _is_asked_for(event, text, plainly=is_inside):
                    rolls.append(roll := _Roll(number, event))
                    current, inner = (current, roll) if is_inside else (roll, None)
            elif current and not (event.trails and current.is_in_an_outcome(number) and not inner):
                current, inner = _owner(event, current, inner, text), None
                if current and _follows_on(current, number, event, text):
                    current.leads.append((number, event))
                else:
                    current = None
    return rolls


def _may_stand_between(roll: _Roll, passage: Passage) -> bool:
    """Such as "Then:", or a list of choices under one outcome."""
    if re.search(rf"(?i)\b{_ROLL}", passage.text) or any(found.is_phrase for found in passage.rolls):
        return False
    if roll.leads and passage.is_item:
        return True
    roll.between += 1
    return roll.between <= _MOST_BETWEEN and len(passage.text) <= _SHORT and not passage.rolls


def _is_asked_for(found: Found, text: str, *, plainly: bool) -> bool:
    """Whether the reader is to roll these dice and read the total, where other dice are only damage or treasure."""
    before, after = text[max(found.start - 40, 0) : found.start], text[found.end : found.end + 30]
    if _HARMING.match(after) or _DEALT.search(before):
        return False
    is_likely = not before.strip() or re.match(r"\)?:| roll\b", after) or found.names
    return bool(found.is_phrase or _TOLD.search(before) or (is_likely and not plainly))


def _owner(lead: Lead, outer: _Roll, inner: _Roll | None, text: str) -> _Roll | None:
    """Which roll a lead belongs to, when one of the outer roll's outcomes calls for another."""
    if not (inner and inner.can_reach(lead)):
        return outer
    if outer.can_reach(lead) and not outer.covers(lead):
        outer.leads.clear()
        return None
    ends = [each.end() for each in _SENTENCE_END.finditer(text, outer.leads[-1][1].end, inner.found.start) if each[0]]
    outer.cut = ends[-1] if ends else lead.start
    return inner


def _follows_on(roll: _Roll, passage: int, lead: Lead, text: str) -> bool:
    if len(roll.leads) > _MOST_OUTCOMES:
        return False
    if roll.leads:
        if not lead.is_label and _CALL_FOR_A_ROLL.search(text, max(lead.start - 20, 0), lead.start):
            roll.leads.clear()
            return False
        # The same totals again, further down, are another roll's.
        return not any(each.spans == lead.spans and earlier < passage for earlier, each in roll.leads)
    between = text[roll.found.end : lead.start] if passage == roll.passage else ""
    return len(between) <= _NEAR and not _SOMETHING_ELSE.search(between.removeprefix(" roll"))


def _is_sound(roll: _Roll) -> bool:
    """Whether the leads can only be about this roll's total, and not about each die, or the die before its bonus."""
    if roll.dice is None or not 0 < len(roll.leads) <= _MOST_OUTCOMES:
        return False
    leads, pools = [lead for _, lead in roll.leads], [pool for pool in roll.dice._leaves() if isinstance(pool, Pool)]
    spans = {span for lead in leads for span in lead.spans}
    ends = [end for span in spans for end in span if end is not None]
    if not all(map(roll.can_reach, leads)) or any(pool._target is not None for pool in pools):
        return False
    if any(low is not None and high is not None and low > high for low, high in spans):
        return False
    if any(lead.word for lead in leads):
        is_two_dice = [(len(pool._ranks), pool._die.sides) for pool in pools] == [(2, 6)]
        return is_two_dice and (roll.found.is_phrase or bool(spans & {(7, 9), (10, None)}))
    if all(lead.is_label for lead in leads) and not _leave_no_gap(spans, roll.dice):
        return False
    top, is_open_below = max(pool._die._top for pool in pools), any(low is None for low, _ in spans)
    if sum(len(pool._ranks) for pool in pools) > 1 and max(ends) <= top and not is_open_below:
        return False
    is_modified = not isinstance(roll.dice, Pool)
    return not (is_modified and top == 20 and all(end in (1, 2, 18, 19, 20) for end in ends))


def _leave_no_gap(spans: set[Span], dice: Expression) -> bool:
    """Labels that stop short of the dice may be numbered steps. Only what lies below 7–9 and 10+ may go unsaid."""
    ends = [end for span in spans for end in span if end is not None]
    is_open_above = any(high is None for _, high in spans)
    first, last = min(ends) if is_open_above else dice._low, max(ends) if is_open_above else dice._high
    totals = range(first, last + 1) if last - first < 1000 else ()
    return len(spans) > 1 and bool(totals) and all(any(holds(span, total) for span in spans) for total in totals)


def _stretches(roll: _Roll, passages: Sequence[Passage]) -> Iterator[Outcome]:
    done = roll.passage, roll.found.end
    for place, (number, lead) in enumerate(roll.leads):
        text, later = passages[number].text, [each for at, each in roll.leads[place + 1 :] if at == number]
        if lead.trails:
            first = done[1] if done[0] == number else 0
            breaks = [each.end() for each in re.compile(r"[.!?;,:(]\s*").finditer(text, first, lead.start)]
            start, end = max(breaks, default=lead.start), lead.end
        else:
            limit = later[0].start if later else roll.cut if place == len(roll.leads) - 1 and roll.cut else len(text)
            is_in_a_series = (
                bool(place) and done[0] == number and not re.search("[.!?\n]", text[done[1] - 1 : lead.start])
            )
            start, end = (
                lead.start,
                _end_of(text, lead, limit, is_brief=len(roll.leads) == 1 or (is_in_a_series and not later)),
            )
        yield Outcome(lead.spans, number, start, end)
        done = number, end


def _end_of(text: str, lead: Lead, limit: int, *, is_brief: bool) -> int:
    """An outcome runs on to the next. One that is alone, or ends a series in one sentence, stops with that sentence."""
    stop = (_SENTENCE_END if is_brief else _NEW_SUBJECT).search(text, lead.end, limit)
    words, depth = text[lead.end : (stop.end() if is_brief else stop.start()) if stop else limit], 0
    for bracket in re.finditer("[()]", words):
        if (depth := depth + (1 if bracket[0] == "(" else -1)) < 0:
            words = words[: bracket.start()]
            break
    return lead.end + len(re.sub(r"(?:[,;]?\s(?:and|but|or|while)|[,;]|\s[^\w\s\ufffc]+)$", "", words.rstrip()))
