"""Makes a button of each roll in a page's text."""

from collections.abc import Iterator
from itertools import takewhile

from rules_core.dice.prose.finding import MAY_HAVE_DICE, Found, find_dice
from rules_core.dice.prose.meanings import Meanings
from rules_core.dice.prose.wording import NEAR, chooses
from rules_core.render.rolls import dice_button

from .html.findings import Finding
from .html.runs import Run, runs_of
from .html.tree import Node


def dice_in(run: Run, meanings: Meanings, following: str = "") -> Iterator[Found]:
    """The `following` paragraph may say which of the dice to keep."""
    text = f"{run.text} {following[:NEAR]}" if run.text.endswith(".") and chooses(following[:NEAR]) else run.text
    for found in takewhile(lambda found: found.start < len(run.text), find_dice(text, meanings)):
        if not found.problem and run.splits_a_word(found.start, found.end):
            yield found._replace(problem="Bold or italic type starts or ends in the middle of it.")
        else:
            yield found


def mark_dice(page: Node, meanings: Meanings) -> Iterator[Finding]:
    charted: set[str] = set()
    runs = [run for run in runs_of(page, for_dice=True) if run.text.strip()]
    for run, following in zip(runs, [*(each.text for each in runs[1:]), ""], strict=False):
        if not MAY_HAVE_DICE.search(run.text):
            continue
        buttons = []
        for found in dice_in(run, meanings, following):
            written = " ".join(run.text[found.start : found.end].split())
            place = run.place(found.start, found.end)
            yield Finding("dice", written, place, found.problem)
            if not found.problem:
                # One button of each kind carries the odds for all of them.
                html = dice_button(written, found.notation, with_odds=written not in charted)
                buttons.append((found.start, found.end, Node.raw(html, written)))
                charted.add(written)
        run.replace(buttons)
