"""Makes a button of each roll in a page's text."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile

from rules_core.dice.names import key_of, spelled, stem_of
from rules_core.dice.plans import compact, plan_of
from rules_core.dice.prose.finding import Found, find_dice
from rules_core.dice.prose.meanings import Meanings
from rules_core.dice.prose.phrases import MAY_BE_USUAL, USUAL
from rules_core.dice.prose.wording import NEAR, chooses
from rules_core.render.rolls import dice_button

from .html.findings import Finding
from .html.runs import Run, runs_of
from .html.tree import Node
from .outcomes import mark_outcomes


def dice_in(run: Run, meanings: Meanings, following: str = "", *, named: bool = True) -> Iterator[Found]:
    """The `following` paragraph may say which of the dice to keep."""
    text = f"{run.text} {following[:NEAR]}" if run.text.endswith(".") and chooses(following[:NEAR]) else run.text
    for found in takewhile(lambda found: found.start < len(run.text), find_dice(text, meanings, named=named)):
        if not found.problem and run.splits_a_word(found.start, found.end):
            yield found._replace(problem="Bold or italic type starts or ends in the middle of it.")
        else:
            yield found


def mark_dice(page: Node, meanings: Meanings, book_id: str, own: Collection[str] = ()) -> Iterator[Finding]:
    """A named number is sought on the sheets of the page's book, unless the page's subject has one of its `own`."""
    for listed in (node for node in page.walk() if '"stem":' in node.attributes.get("data-plan", "")):
        listed.set("data-book", book_id or None)
    runs = [run for run in runs_of(page, for_dice=True) if run.text.strip()]
    rolls = [
        [_as_its_own(found, own) for found in dice_in(run, meanings, following)]
        for run, following in zip(runs, [*(each.text for each in runs[1:]), ""], strict=False)
    ]
    outcomes, charted = mark_outcomes(page, runs, rolls, meanings), set[str]()
    for run, in_run in zip(runs, rolls, strict=True):
        yield from _suggestions(run, in_run, meanings)
        buttons = []
        for found in in_run:
            written = " ".join(run.text[found.start : found.end].split())
            yield Finding("dice", written, run.place(found.start, found.end), found.problem)
            if not found.problem:
                # One button of each kind carries the odds for all of them.
                plan, ways = compact(plan_of(found.notation)), meanings.ways(found.notation)
                more = {"data-outcomes": outcomes.get((run, found)), "data-book": (found.names and book_id) or None}
                html = dice_button(written, found.notation, ways=ways, with_odds=plan not in charted, more=more)
                buttons.append((found.start, found.end, Node.raw(html, written)))
                charted.add(plan)
        run.replace(buttons)


def _as_its_own(found: Found, fields: Collection[str]) -> Found:
    """In the entry of a monster that has a Strength, "1d6 + STR" does not mean the reader's."""
    for name in found.names:
        if not name.lower().startswith("your ") and stem_of(key_of(name)) in {stem_of(key_of(each)) for each in fields}:
            found = found._replace(notation=re.sub(rf"\b{spelled(name)}\b", spelled(f"its {name}"), found.notation))
    return found


def _suggestions(run: Run, rolls: list[Found], meanings: Meanings) -> Iterator[Finding]:
    """The usual phrases that the author has given no meaning. Each one's cause is the setting that would."""
    if not MAY_BE_USUAL.search(run.text):
        return
    spans = [each[:2] for each in rolls] + [each[:2] for each in meanings.phrases_in(run.text)]
    taken = {place for span in spans for place in range(*span)}
    for usual in USUAL:
        for match in usual.phrase.matches(run.text) if re.search(usual.context, run.text) else ():
            is_bonus = run.text[max(match.start - 1, 0) : match.start] in ("+", "-", "−", "–")
            if not is_bonus and taken.isdisjoint(places := range(match.start, match.end)):
                taken.update(places)
                place = run.place(match.start, match.end)
                yield Finding("phrase", " ".join(place.words.split()), place, usual.setting)
