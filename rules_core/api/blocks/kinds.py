"""What a rule shows. Blocks hold text and numbers, never markup.

These are plain classes because every dataclass adds to the browser's start-up time.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from ..forms.fields import option_of
from ..results import Block, present
from ..tools import Action, Calculator
from ..words import percent, percents

Tone = Literal["plain", "good", "bad", "warn", "muted"]
Point = tuple[int, int]
MOST_SEGMENTS = 24
SIDES = 6


class Headline(Block):
    """The answer, large, with a line of detail."""

    def __init__(self, text: object, detail: str = "", *, tone: Tone = "plain") -> None:
        self.text, self.detail, self.tone = text, detail, tone


class Note(Block):
    """A sentence or two."""

    def __init__(self, text: str, *, tone: Tone = "plain") -> None:
        self.text, self.tone = text, tone


class Step:
    """One term of the working. `rule` is the id of the heading that explains it."""

    def __init__(self, label: str, value: object, note: str = "", *, rule: str = "", total: bool = False) -> None:
        self.label, self.value, self.note, self.rule, self.total = label, value, note, rule, total


class Steps(Block):
    """The working, term by term."""

    def __init__(self, *steps: Step | None, title: str = "") -> None:
        self.steps, self.title = [step for step in steps if step], title


class Facts(Block):
    """A line of labelled values, like a stat block."""

    def __init__(self, facts: Mapping[str, object], *, title: str = "") -> None:
        self.facts, self.title = facts, title


class Table(Block):
    """Rows under column headings; the first cell names its row. A catalogue can be filtered, sorted and searched."""

    def __init__(
        self,
        columns: Iterable[object],
        rows: Iterable[Iterable[object]],
        *,
        title: str = "",
        mark: int | None = None,
        catalogue: bool = False,
    ) -> None:
        self.columns, self.rows = list(columns), [list(row) for row in rows]
        self.title, self.mark, self.catalogue = title, mark, catalogue
        for row in self.rows:
            if len(row) != len(self.columns):
                raise ValueError(f"A table has {len(self.columns)} columns, but a row of {len(row)}: {row!r}.")


class Bars(Block):
    """A labelled chart of chances. The labels in `mark` stand out."""

    def __init__(self, chances: Mapping[str, Fraction], *, title: str = "", mark: Iterable[str] = ()) -> None:
        self.chances, self.title, self.mark = chances, title, tuple(mark)

    @property
    def percents(self) -> dict[str, str]:
        chances = self.chances.values()
        return dict(zip(self.chances, percents(chances) if sum(chances) == 1 else map(percent, chances), strict=True))


class Track(Block):
    """A row of boxes, the first `filled` of them crossed off, and the one at index `mark` picked out."""

    def __init__(self, boxes: Iterable[object], *, title: str = "", filled: int = 0, mark: int | None = None) -> None:
        self.boxes, self.title, self.filled, self.mark = list(boxes), title, filled, mark


class Clock(Block):
    """A progress clock: a circle of `segments`, the first `filled` of them shaded."""

    def __init__(self, segments: int, filled: int = 0, *, title: str = "") -> None:
        if not 1 <= segments <= MOST_SEGMENTS:
            raise ValueError(f"A clock has 1 to {MOST_SEGMENTS} segments, not {segments}.")
        self.segments, self.filled, self.title = segments, min(max(filled, 0), segments), title


class _Value:
    """Equal to another that holds the same, so that its drawing can be kept."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))


class Icon(_Value):
    """A named symbol, drawn by SVG path data on a 24 by 24 grid."""

    def __init__(self, name: str, path: str) -> None:
        self.name, self.path = name, path


class Face(_Value):
    """One die as it lies: its outline comes from `sides`, and it shows text or icons. No sides draws icons alone."""

    def __init__(
        self, sides: int, *shows: int | str | Icon, colour: str = "white", tone: Tone = "plain", name: str = ""
    ) -> None:
        self.sides, self.shows, self.colour, self.tone, self.name = sides, shows, colour, tone, name


class Dice(Block):
    """A row of dice."""

    def __init__(self, faces: Iterable[Face], *, title: str = "") -> None:
        self.faces, self.title = list(faces), title


class Button:
    """Does one thing at a tap: runs `action` with `args`, changes a calculator's `inputs`, or stores a `sheet`.

    With `to`, the inputs are those of another calculator, which takes this one's place.
    """

    def __init__(
        self,
        label: str,
        action: Action | None = None,
        args: Mapping[str, object] | None = None,
        *,
        inputs: Mapping[str, object] | None = None,
        sheet: object = None,
        merge: Callable[[Any], object] | None = None,
        to: Calculator | None = None,
        detail: str = "",
        icons: Iterable[Icon] = (),
        tone: Tone = "plain",
        on: bool | None = None,
        disabled: bool = False,
    ) -> None:
        self.label, self.action, self.args = label, action, dict(args or {})
        self.inputs, self.sheet, self.merge, self.to = dict(inputs or {}), sheet, merge, to
        self.detail, self.icons, self.tone, self.on, self.disabled = detail, tuple(icons), tone, on, disabled


class Form(Button):
    """A button that opens an action's form. `args` are fixed; `inputs` are the values that its fields start with."""


class Buttons(Block):
    """A row of buttons. An open form, and what an action rolled, appear beneath it."""

    def __init__(self, *buttons: Button | None, title: str = "") -> None:
        self.buttons, self.title = [button for button in buttons if button], title


class Cell:
    """One square of a board. Squares of one `region` share an outline; `label` is what a screen reader says.

    A square with a `cost` is one that the acting piece can be dragged to. The path there comes `via` another square.
    """

    def __init__(
        self,
        x: int,
        y: int,
        text: str = "",
        *,
        label: str = "",
        colour: str = "",
        region: str = "",
        tone: Tone = "plain",
        button: Button | None = None,
        cost: int | None = None,
        via: Point | None = None,
    ) -> None:
        self.cost, self.via = cost, via
        self.x, self.y, self.text, self.label = x, y, text, label
        self.colour, self.region, self.tone, self.button = colour, region, tone, button


class Token:
    """A piece. `who` is a member, or a name. `wounds` are those taken and the most that it can take.

    A tap picks it in the open form, if that offers `who` or any of its `picks`. Otherwise a tap presses its `button`,
    or shows what it is `about`. It passes the tap on to a square that has a button, unless that would spend a move
    and it is not `scenery`. Its `initiative` shows in the order of play.
    """

    def __init__(
        self,
        who: object,
        *squares: Point,
        icon: str = "",
        side: int = 0,
        mark: str = "",
        rating: object = "",
        wounds: tuple[int, int] | None = None,
        shields: Sequence[int] = (),
        about: str = "",
        acting: bool = False,
        out: bool = False,
        drags: bool = False,
        scenery: bool = False,
        initiative: int | None = None,
        button: Button | None = None,
        picks: Iterable[object] = (),
    ) -> None:
        self.key, self.name, _ = option_of(who)
        self.squares, self.icon, self.side, self.mark = squares, icon, int(side) % SIDES, mark
        self.rating, self.wounds, self.shields, self.about = str(rating), wounds, tuple(shields), about
        self.acting, self.out, self.drags, self.button = acting, out, drags, button
        self.scenery, self.initiative, self.picks = scenery, initiative, [who, *picks]


class Board(Block):
    """Grid paper, just large enough for its cells, with `lines` joining squares: two ends, and any bends between."""

    def __init__(
        self,
        cells: Iterable[Cell],
        *,
        title: str = "",
        lines: Iterable[Sequence[Point]] = (),
        tokens: Iterable[Token] = (),
        axes: bool | Literal["lettered"] = False,
    ) -> None:
        self.cells, self.title, self.lines = list(cells), title, list(lines)
        self.tokens, self.axes = list(tokens), axes


class Lineup(Block):
    """A strip of tokens in their order of play."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.tokens = list(tokens)


class Panel(Block):
    """A titled card of other blocks, optionally folded away."""

    def __init__(self, title: str, *blocks: Block | None, tone: Tone = "plain", folded: bool = False) -> None:
        self.title, self.blocks, self.tone, self.folded = title, present(blocks), tone, folded


class Spotlight(Panel):
    """Who acts now, and what they can do. Play mode keeps it in view, and on a phone under the thumb."""

    def __init__(self, *blocks: Block | None) -> None:
        super().__init__("", *blocks)


class Tile:
    """One value of a sheet, whose `look` is "number", "gauge", "track", "clock", "item" or "tag".

    A tap on it presses its `button`. Its `boxes` are a track's boxes, a clock's segments, a gauge's less and more, or
    what removes an item. An item has `parts`.
    """

    def __init__(
        self,
        label: str,
        value: object,
        most: int = 0,
        *,
        look: str = "number",
        button: Button | None = None,
        boxes: Sequence[Button] = (),
        parts: Sequence["Tile"] = (),
    ) -> None:
        self.label, self.value, self.most, self.look = label, value, most, look
        self.button, self.boxes, self.parts = button, boxes, parts

    @property
    def buttons(self) -> list[Button]:
        return [*filter(None, [self.button]), *self.boxes, *(each for part in self.parts for each in part.buttons)]


class Tiles(Block):
    """Values side by side as on a character sheet, or a list of items. Only a rules file makes these."""

    def __init__(self, tiles: Iterable[Tile], *, title: str = "", is_list: bool = False) -> None:
        self.tiles, self.title, self.is_list = list(tiles), title, is_list


class Recap(Block):
    """Text for the reader to copy. Only the engine makes one."""

    def __init__(self, title: str, lines: Iterable[str]) -> None:
        self.title, self.text = title, "\n".join(lines)


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block, those inside panels too."""
    for block in blocks:
        yield block
        if isinstance(block, Panel):
            yield from walk(block.blocks)


def headline_of(blocks: Sequence[Block]) -> Headline | None:
    return next((block for block in blocks if isinstance(block, Headline)), None)


def buttons_of(block: Block) -> list[Button]:
    if isinstance(block, Board):
        pieces: list[Cell | Token] = [*block.cells, *block.tokens]
        return list(dict.fromkeys(each.button for each in pieces if each.button))
    if isinstance(block, Tiles):
        return [button for tile in block.tiles for button in tile.buttons]
    if isinstance(block, Lineup):
        return [each.button for each in block.tokens if each.button]
    return block.buttons if isinstance(block, Buttons) else []
