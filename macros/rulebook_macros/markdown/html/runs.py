"""A page's text as a reader sees it: runs of words that go on through bold and italics."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from rules_core.dice.prose.tokens import OPAQUE

from .findings import Place
from .tree import HEADINGS, Node, replace_all

NO_DICE = "no-dice"
LEFT_ALONE = {
    *("a", "button", "code", "kbd", "label", "math", "pre", "samp", "script", "select", "style", "summary", "svg"),
    *("textarea", *HEADINGS),
}
_SEEN_THROUGH = {"abbr", "b", "em", "font", "i", "ins", "mark", "small", "span", "strong", "u"}
_IN_LINE = {"a", "button", "code", "del", "img", "kbd", "s", "samp", "sub", "sup", "svg", *_SEEN_THROUGH}


class Run:
    """Text and its nodes. Whatever stands in the line but is left alone, such as a link, counts as one character."""

    def __init__(self, nodes: list[Node]) -> None:
        self._hold(nodes)

    def _hold(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        pieces = [OPAQUE if node.tag else node.own_text for node in nodes]
        self.text, self._ends = "".join(pieces), list(accumulate(map(len, pieces)))

    def _spans(self, start: int, end: int) -> Iterator[tuple[Node, int, int]]:
        """Each node that has a part in this stretch, with where it starts and ends."""
        for index in range(bisect_right(self._ends, start), len(self.nodes)):
            if (first := self._ends[index - 1] if index else 0) >= end:
                return
            yield self.nodes[index], first, self._ends[index]

    def read(self, start: int, end: int) -> str:
        """Part of the run, with the words of its links and code put back."""
        return "".join(
            node.text if node.tag else node.own_text[max(start - first, 0) : end - first]
            for node, first, _ in self._spans(start, end)
        )

    def place(self, start: int, end: int) -> Place:
        return Place(self.read(start, end), self.read(max(start - 60, 0), start), self.read(end, end + 60))

    def splits_a_word(self, start: int, end: int) -> bool:
        return any(
            first > start and self.text[first - 1 : first + 1].isalnum() for _, first, _ in self._spans(start, end)
        )

    def replace(self, replacements: list[tuple[int, int, Node]]) -> None:
        """Put each node in place of a stretch of the text, where that stretch begins. They come in order."""
        pieces: dict[Node, list[Node]] = {}
        rests: dict[Node, tuple[int, int]] = {}
        for start, end, replacement in replacements:
            for node, first, past in self._spans(start, end):
                kept = Node(text=self.text[rests.get(node, (first,))[0] : start])
                pieces.setdefault(node, []).extend([kept, replacement] if start >= first else [])
                rests[node] = end, past
        replace_all({node: [*new, Node(text=self.text[slice(*rests[node])])] for node, new in pieces.items()})

    def wrap(self, stretches: list[tuple[int, int, Node]]) -> None:
        """Put each element round a stretch of the text. They come in order. The run stays as it reads."""
        self._cut(sorted({place for start, end, _ in stretches for place in (start, end)}))
        pieces: list[tuple[Node, list[Node]]] = []
        for start, end, wrapper in stretches:
            nodes = [node for node, _, _ in self._spans(start, end)]
            inside = set(nodes)
            # Bold type that is wholly inside goes in whole. Where it is only partly inside, the wrapper is in pieces.
            tops = dict.fromkeys(_outermost(node, inside) for node in nodes)
            groups = groupby(tops, lambda node: node.parent)
            pieces += [(Node(wrapper.tag, wrapper.attributes), list(siblings)) for _, siblings in groups]
        replace_all({node: [piece] * (node is siblings[0]) for piece, siblings in pieces for node in siblings})
        for piece, siblings in pieces:
            piece.append(*siblings)

    def _cut(self, places: list[int]) -> None:
        """Part the text's nodes, so that one begins at each of these places."""
        pieces: dict[Node, list[Node]] = {}
        for node, first, past in self._spans(0, len(self.text)):
            if not node.tag and (cuts := places[bisect_right(places, first) : bisect_left(places, past)]):
                pieces[node] = [Node(text=self.text[start:end]) for start, end in pairwise([first, *cuts, past])]
        replace_all(pieces)
        self._hold([piece for node in self.nodes for piece in pieces.get(node, [node])])


def _outermost(node: Node, inside: set[Node]) -> Node:
    """The largest piece of type round a node that holds nothing but what is `inside`."""
    while (parent := node.parent) and parent.tag in _SEEN_THROUGH and _is_within(parent, inside):
        node = parent
    return node


def _is_within(node: Node, inside: set[Node]) -> bool:
    return node in inside or (node.tag in _SEEN_THROUGH and all(_is_within(each, inside) for each in node.children))


def is_left_alone(node: Node) -> bool:
    return node.tag in LEFT_ALONE or node.has_class("admonition-title") or node.has_class("arithmatex")


def runs_of(element: Node, *, for_dice: bool = False) -> Iterator[Run]:
    line: list[Node] = []
    for node in _pieces(element, for_dice):
        if node:
            line.append(node)
        elif line:
            yield Run(line)
            line = []
    if line:
        yield Run(line)


def _pieces(element: Node, for_dice: bool) -> Iterator[Node | None]:
    """Text and opaque nodes, with None wherever the line breaks."""
    for node in list(element.children):
        if not node.tag or (node.tag == "!" and node.own_text):
            yield node
        elif node.tag != "!":
            closed = is_left_alone(node) or (for_dice and node.has_class(NO_DICE))
            if node.tag in _SEEN_THROUGH and not closed:
                yield from _pieces(node, for_dice)
            elif node.tag in _IN_LINE:
                yield node
            else:
                yield None
                yield from () if closed else _pieces(node, for_dice)
                yield None
