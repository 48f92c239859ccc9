"""An entry may hold no HTML and no other tool's marks, so what those say is put into plain Markdown."""

import re
from html.parser import HTMLParser

_TABLE = re.compile(r"<table\b.*?</table>", re.IGNORECASE | re.DOTALL)
_TYPE = {"b": "**", "strong": "**", "i": "*", "em": "*"}
# The fences of a container, and Homebrewery's breaks.
_MARK = re.compile(r"(?m)^[ \t]*(?::{3,} ?[\w-]*|\{\{[\w,]+|\}\}|\\(?:page|column)|:|<hr ?/?>)[ \t]*$")
_WIDEST_CELL = 50


def plain_markdown(text: str) -> str:
    text = _MARK.sub("", _TABLE.sub(lambda table: f"\n{_Table(table[0]).markdown()}\n", text))
    text = re.sub(r"<(b|strong|i|em)>([^<>\n]+)</\1>", lambda tag: f"{_TYPE[tag[1]]}{tag[2]}{_TYPE[tag[1]]}", text)
    return re.sub(r"(?m)^\|.*|[ \t]*(<br ?/?>)[ \t]*\n?", _without_break, text)


def _without_break(found: re.Match[str]) -> str:
    """A row of a table must stay on its line."""
    return "  \n" if found[1] else re.sub("<br ?/?>", " ", found[0])


class _Table(HTMLParser):
    """A cell that spans others is followed by empty ones, so that no later cell changes its column."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._cells: dict[tuple[int, int], str] = {}
        self._caption, self._row, self._is_headed = "", -1, False
        self._open: tuple[int, int] | None = None
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._row += tag == "tr"
        if tag not in ("td", "th"):
            self.handle_data(_TYPE.get(tag, " " * (tag in ("br", "p", "li"))))
            return
        self._is_headed |= tag == "th" and self._row == 0
        column = self._open[1] if self._open and self._open[0] == self._row else 0
        while (self._row, column) in self._cells:
            column += 1
        spans = (dict(attrs).get(name) or "" for name in ("rowspan", "colspan"))
        down, across = (
            range(min(int(span), _WIDEST_CELL) if re.fullmatch("[1-9][0-9]?", span) else 1) for span in spans
        )
        self._cells |= {(self._row + row, column + step): "" for row in down for step in across}
        self._open = self._row, column

    def handle_endtag(self, tag: str) -> None:
        self.handle_data(_TYPE.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if self._open:
            self._cells[self._open] += data.replace("|", r"\|")
        else:
            self._caption += data

    def markdown(self) -> str:
        columns = range(max((column + 1 for _, column in self._cells), default=0))
        rows = [
            [" ".join(self._cells.get((row, column), "").split()) for column in columns]
            for row in range(0 if self._is_headed else -1, self._row + 1)
        ]
        lines = [f"| {' | '.join(row)} |" for row in (*rows[:1], ["---" for _ in columns], *rows[1:]) if row]
        caption = " ".join(self._caption.replace("*", "").split())
        return "\n".join([f"**{caption}**\n"] * bool(caption) + lines)
