"""The decorators that turn functions into tools."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar

from .errors import AuthorError
from .forms.fields import hints_of, is_record, parameter_names, source_of, union_members
from .forms.signatures import Signature
from .results import Block, Outcome, Result, Rolling

S = TypeVar("S")
Fill = Callable[[Any], Mapping[str, object]]
Migration = Callable[[dict[str, Any]], dict[str, Any]]
Blocks = Iterable[Block | None]


class Declared:
    """A titled function, which can still be called as one."""

    def __init__(self, function: Callable[..., Any], title: str) -> None:
        self.function, self.title, self.name = function, title, function.__name__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    @property
    def summary(self) -> str:
        """The first paragraph of the docstring, shown under the title."""
        return " ".join((self.function.__doc__ or "").strip().split("\n\n")[0].split())


class Calculator(Declared):
    def __init__(
        self, function: Callable[..., Any], title: str, kind: Literal["calculator", "table"], fills: Mapping[str, Fill]
    ) -> None:
        super().__init__(function, title)
        self.kind, self.fills = kind, fills

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.function, allow_fixed=False)

    @cached_property
    def fill_types(self) -> dict[str, tuple[type, ...]]:
        """The kinds of sheet that each picker offers, read from its function's annotation."""
        types = {}
        for label, fill in self.fills.items():
            types[label] = union_members(hints_of(fill).get(parameter_names(fill)[0]))
            if not all(map(is_record, types[label])):
                raise AuthorError("Annotate this function's parameter with the sheet that it reads.", source_of(fill))
        return types


class Action(Declared):
    # Whether the state that it returns is stored as a new save, leaving the open one as it is.
    begins_save = False

    def __init__(
        self,
        function: Callable[..., Any],
        title: str,
        preview: Callable[..., Iterable[Block | None]] | None,
        in_turn: bool,
    ) -> None:
        super().__init__(function, title)
        self.preview, self.in_turn = preview, in_turn

    @cached_property
    def signature(self) -> Signature:
        """Its first fixed parameter takes the state."""
        signature = Signature(self.function, allow_fixed=True)
        if not signature.fixed:
            raise AuthorError("An action takes the scene as its first parameter.", source_of(self.function))
        return signature


class Tracker(Declared):
    """A saved state with a view. A sheet is a tracker whose fields are on show, and which other tools can read."""

    # For a fight that a link can start: the buttons that add one sheet to its party, and that add the link's foes.
    meeting: tuple[Any, Any] | None = None

    def __init__(
        self,
        function: Callable[..., Any],
        title: str,
        kind: Literal["tracker", "sheet"],
        example: Any,
        blank: Any,
        migrations: Iterable[Migration],
        seats: Callable[[Any, Any], object] | None = None,
        paper: Callable[[Any], Blocks] | None = None,
        handout: Callable[[Any, Any], Blocks] | None = None,
        prints_fields: bool = True,
    ) -> None:
        super().__init__(function, title)
        if not (dataclasses.is_dataclass(example) and isinstance(getattr(example, "name", None), str)):
            raise AuthorError("The example must be a frozen dataclass with a “name”.", source_of(function))
        self.kind, self.seats, self.paper, self.handout = kind, seats, paper, handout
        self.prints_fields = prints_fields
        self.example: Any = example
        self.blank: Any = example if blank is None else blank
        self.state_type: type = type(example)
        self.migrations = tuple(migrations)
        self.version = len(self.migrations) + 1
        self.brief: Callable[[Any], Result] | None = None

    def in_brief(self, view: Callable[[S], Result]) -> Callable[[S], Result]:
        """Say how an adventure prints a state of this tool: as a keyed map, a cast or a stat block."""
        self.brief = view
        return view


Tool = Calculator | Tracker


def _title(title: str) -> str:
    if not isinstance(title, str):
        raise AuthorError('Give the decorator a title, as in @calculator("Falling damage").')
    return title


def calculator(
    title: str, *, sheets: Mapping[str, Fill] | None = None
) -> Callable[[Callable[..., Result | Rolling]], Calculator]:
    """Make a form from a function's signature. Each of `sheets` is a picker that fills inputs from a saved sheet."""
    _title(title)
    return lambda function: Calculator(function, title, "calculator", sheets or {})


def table(title: str) -> Callable[[Callable[..., Result]], Calculator]:
    """Make a printed table or card: a result with no form."""
    _title(title)
    return lambda function: Calculator(function, title, "table", {})


def action(
    title: str, *, preview: Callable[..., Iterable[Block | None]] | None = None, in_turn: bool = False
) -> Callable[[Callable[..., Outcome[Any] | Rolling]], Action]:
    """Make a move in a tracker or on a sheet. `preview` shows blocks while its form is open.

    One that is `in_turn` belongs to the turn in which it was offered, and is refused once that has passed.
    """
    _title(title)
    return lambda function: Action(function, title, preview, in_turn)


def tracker(
    title: str,
    *,
    example: S,
    blank: S | None = None,
    migrations: Iterable[Migration] = (),
    seats: Callable[[S, Any], object] | None = None,
    paper: Callable[[S], Blocks] | None = None,
    handout: Callable[[S, Any], Blocks] | None = None,
) -> Callable[[Callable[[S], Result]], Tracker]:
    """Make a tracker from the view of a frozen state. It opens on `example`; "New" starts from `blank`.

    `seats` takes the state and a Seat, and returns what is Known there. `paper` gives the blocks to print in place of
    the view's, and `handout`, which also takes the players' Seat, gives those to print for them.
    """
    _title(title)
    return lambda view: Tracker(view, title, "tracker", example, blank, migrations, seats, paper, handout)


def sheet(
    title: str,
    *,
    example: S,
    blank: S | None = None,
    migrations: Iterable[Migration] = (),
    paper: Callable[[S], Blocks] | None = None,
    handout: Callable[[S, Any], Blocks] | None = None,
    prints_fields: bool = True,
) -> Callable[[Callable[[S], Result]], Tracker]:
    """Make a named record that readers fill in once and then pick in other tools.

    It prints as a tracker does, beneath its fields unless `prints_fields` is false.
    """
    _title(title)
    return lambda view: Tracker(view, title, "sheet", example, blank, migrations, None, paper, handout, prints_fields)
