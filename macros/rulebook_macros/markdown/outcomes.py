"""Wraps each outcome that follows a roll, so that the page can mark the one that comes up."""

from collections import defaultdict
from itertools import count, groupby

from rules_core.dice.plans import compact, outcomes_plan
from rules_core.dice.prose.finding import Found
from rules_core.dice.prose.meanings import Meanings
from rules_core.dice.prose.outcomes import Passage, outcomes_in

from .html.runs import Run
from .html.tree import HEADINGS, Node

_BREAKS = {*HEADINGS, "hr", "table", "td", "th", "section", "dt"}


def mark_outcomes(
    page: Node, runs: list[Run], rolls: list[list[Found]], meanings: Meanings
) -> dict[tuple[Run, Found], str]:
    """Returns what the button of each roll that has outcomes needs to know about them."""
    if not any(rolls):
        return {}
    plans: dict[tuple[Run, Found], str] = {}
    stretches: dict[Run, list[tuple[int, int, Node]]] = defaultdict(list)
    sections, numbers = _sections(page), count(1)
    for _, group in groupby(zip(runs, rolls, strict=True), lambda each: sections[each[0].nodes[0]]):
        section = list(group)
        passages = [Passage(run.text, found, _is_item(run)) for run, found in section]
        for passage, found, outcomes in outcomes_in(passages):
            number, keys = next(numbers), tuple(dict.fromkeys(each.spans for each in outcomes))
            for spans, at, start, end in outcomes:
                wrapper = Node("span", {"data-outcome": f"{number}.{keys.index(spans)}"})
                stretches[section[at][0]].append((start, end, wrapper))
            plan = outcomes_plan((found.notation, *meanings.ways(found.notation).values()), keys)
            plans[section[passage][0], found] = compact({"number": number, **plan})
    for run, wanted in stretches.items():
        run.wrap(wanted)
    return plans


def _sections(page: Node) -> dict[Node, tuple[int, Node | None]]:
    """Something that is the same for the nodes under one heading, or in one cell."""
    sections: dict[Node, tuple[int, Node | None]] = {}
    breaks = 0
    for node in page.walk():
        breaks += node.tag in _BREAKS
        outer_cell = sections[node.parent][1] if node.parent in sections and node.parent else None
        sections[node] = breaks, node if node.tag in ("td", "th") else outer_cell
    return sections


def _is_item(run: Run) -> bool:
    return any(node.tag == "li" for node in run.nodes[0].ancestors())
