"""Result blocks as HTML."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from ..api.blocks.kinds import (
    Bars,
    Board,
    Button,
    Buttons,
    Clock,
    Dice,
    Facts,
    Form,
    Headline,
    Lineup,
    Note,
    Panel,
    Recap,
    Spotlight,
    Step,
    Steps,
    Table,
    Tiles,
    Token,
    Track,
    buttons_of,
)
from ..api.blocks.plain_text import part_of
from ..api.choices import Ruling, question, ruling_name
from ..api.language import on_change, tr
from ..api.results import Block
from ..api.words import shown
from ..engine.forms.filling import FilledForm
from ..play.roster import Member
from .boards import board_html
from .html import Attributes, Html, join, tag, tone_of
from .pictures import clock_svg, face_svg
from .rich_text import Page, rich_html
from .tables import table_html
from .tiles import tiles_html
from .tokens import lineup_token


class Renderer:
    """Renders one widget's blocks. What `beneath` holds for a button is put under that button's row."""

    def __init__(self, page: Page, buttons: Mapping[str, Button]) -> None:
        self.page, self.dom, self.links = page, page.dom, page.links
        self._keys = {button: key for key, button in buttons.items()}
        self.open: Button | None = None
        self.beneath: dict[Button, Html] = {}
        self.loose_form: Html | None = None
        self._form: FilledForm | None = None
        # Inside a Spotlight, the buttons that cannot be pressed are gathered here, to go under one fold.
        self._idle: list[Buttons] | None = None

    def show_form(self, button: Button, form: FilledForm, html: Html, *, in_place: bool) -> None:
        """A form that does not go `in_place`, beneath its button, waits as the `loose_form`."""
        self.open, self._form = button, form
        if in_place:
            self.beneath[button] = html
        else:
            self.loose_form = html

    def blocks(self, blocks: Sequence[Block]) -> Html:
        return join(map(self.block, blocks))

    def block(self, block: Block) -> Html:
        if isinstance(block, Panel):
            return self._panel(block)
        if isinstance(block, Buttons) and self._idle is not None:
            self._idle.append(Buttons(*(each for each in block.buttons if each.disabled), title=block.title))
            if not (
                block := Buttons(*(each for each in block.buttons if not each.disabled), title=block.title)
            ).buttons:
                return Html()
        title = getattr(block, "title", "")
        kind = type(block).__name__.lower()
        return tag(
            "div",
            {"class": f"rb-block rb-{kind}-block", "data-key": f"{kind} {title}"},
            tag("p", "rb-caption", title) if title else None,
            self._content(block),
            *(self.beneath.get(button) for button in buttons_of(block)),
        )

    def _content(self, block: Block) -> Html:
        match block:
            case Headline():
                return headline_html(block, self.page)
            case Note():
                return note_html(block, self.page)
            case Steps():
                return tag("dl", "rb-steps", *map(self._step, block.steps))
            case Facts():
                return tag(
                    "dl",
                    "rb-facts",
                    *(_fact(label, rich_html(value, self.page)) for label, value in block.facts.items()),
                )
            case Table():
                return table_html(block, self.page)
            case Bars():
                return _bars(block)
            case Track():
                boxes = tuple("" if box is None else shown(box) for box in block.boxes)
                return _track(boxes, block.title, block.filled, block.mark)
            case Clock():
                return clock_svg(block)
            case Dice():
                return tag("div", "rb-dice", *map(face_svg, block.faces))
            case Buttons():
                wide = any(len(button.detail) > 30 for button in block.buttons)
                return tag("div", {"class": "rb-buttons", "data-wide": wide}, *map(self._button, block.buttons))
            case Tiles():
                return tiles_html(block, self.page, self._button_attributes)
            case Recap():
                copy = tag(
                    "button", {"type": "button", "class": "rb-button", "data-copy": "recap"}, tr("Copy the recap")
                )
                return join([tag("p", {"class": "rb-recap", "tabindex": 0}, block.text), copy])
            case Board():
                return board_html(block, self._button_attributes, self._token_attributes)
            case Lineup():
                tokens = (lineup_token(each, self._token_attributes(each)) for each in block.tokens)
                return tag("ol", {"class": "rb-lineup", "aria-label": tr("Order of play")}, *tokens)
        raise TypeError(f"{type(block).__name__} is not one of the blocks that can be shown.")

    def _panel(self, panel: Panel) -> Html:
        attributes = {"class": "rb-panel", "data-key": f"panel {panel.title}", "data-tone": tone_of(panel.tone)}
        if isinstance(panel, Spotlight):
            return self._spotlight(panel)
        if not (content := self.blocks(panel.blocks)) and panel.blocks:
            return Html()
        if not panel.folded:
            return tag("div", attributes, tag("p", "rb-panel-title", panel.title), content)
        holds_form = any(html in content for html in self.beneath.values())
        return tag("details", {**attributes, "open": holds_form}, tag("summary", "", panel.title), content)

    def _spotlight(self, spotlight: Spotlight) -> Html:
        self._idle = idle = list[Buttons]()
        content, self._idle = self.blocks(spotlight.blocks), None
        rows = [each for each in idle if each.buttons]
        fold = self._panel(Panel(tr("Not possible now"), *rows, tone="muted", folded=True)) if rows else None
        return tag("div", {"class": "rb-spotlight", "data-key": "spotlight"}, content, fold)

    def _token_attributes(self, token: Token) -> Attributes:
        """In a scene with no turns, the one who acts is whoever the open form belongs to."""
        is_acting = self.open and _is_same(self.open.args.get("who"), token.picks[0])
        return (*[("aria-current", "true")] * bool(is_acting), *(self._picking(token) or self._tapping(token)))

    def _picking(self, token: Token) -> Attributes:
        """A tap on a token that is picked already changes nothing, though it may stand for several options."""
        for name, control in self._form.controls.items() if self._form else ():
            ids = [each.id for each in control.options if any(_is_same(each.value, own) for own in token.picks)]
            if ids and not control.entry.field.hidden:
                own = next((id for id in ids if id in control.chosen), None)
                return ("data-pick", name), ("data-option", own or ids[0]), ("aria-pressed", str(bool(own)).lower())
        return ()

    def _tapping(self, token: Token) -> Attributes:
        if token.button:
            return self._button_attributes(token.button)
        return ("data-term", token.name), ("data-meaning", token.about)

    def _step(self, step: Step) -> Html:
        label = tag("a", {"href": self.links[step.rule]}, step.label) if step.rule in self.links else step.label
        return tag(
            "div",
            {"data-total": step.total},
            tag("dt", "", label, tag("small", "", rich_html(step.note, self.page)) if step.note else None),
            tag("dd", "", rich_html(step.value, self.page)),
        )

    def _button_attributes(self, button: Button) -> Attributes:
        return (
            ("type", "button"),
            ("data-press", self._keys.get(button)),
            ("aria-pressed", None if button.on is None else str(button.on).lower()),
            ("aria-expanded", str(button is self.open).lower() if isinstance(button, Form) else None),
            # Unlike `disabled`, this lets the button keep the focus when it runs out.
            ("aria-disabled", "true" if button.disabled else None),
        )

    def _button(self, button: Button) -> Html:
        paths = tuple(icon.path for icon in button.icons)
        return _button_html(str(button.label), str(button.detail), paths, button.tone, *self._button_attributes(button))

    def rulings(self, readings: Sequence[Ruling]) -> Html:
        """Names the switched rulings that changed a result."""

        def line(reading: Ruling) -> Html:
            link = self.links.get(f"ruling-{ruling_name(type(reading))}")
            label = tag("a", {"href": link}, reading.label) if link else reading.label
            return tag("p", "rb-ruled", tag("b", "", tr("Your ruling:"), " "), question(type(reading)), " ", label)

        return join(map(line, readings))


# Most of a tracker is the same after an action as before it, so its commonest parts are drawn only once.
@lru_cache(maxsize=1024)
def _button_html(label: str, detail: str, paths: tuple[str, ...], tone: str, *attributes: tuple[str, object]) -> Html:
    icons = (tag("svg", {"viewBox": "0 0 24 24", "aria-hidden": "true"}, tag("path", {"d": path})) for path in paths)
    return tag(
        "button",
        {**dict(attributes), "class": "rb-button", "data-tone": tone_of(tone)},
        tag("span", "", label, *icons),
        join([" ", tag("small", "", detail)]) if detail else None,
    )


@lru_cache(maxsize=512)
def _fact(label: str, value: Html) -> Html:
    return tag("div", "", tag("dt", "", label), tag("dd", "", value))


def _is_same(one: object, other: object) -> bool:
    """What a player knows of a member differs from the member, and is still them."""
    return one.id == other.id if isinstance(one, Member) and isinstance(other, Member) else one == other


def headline_html(headline: Headline, page: Page, *, main: bool = False) -> Html:
    return tag(
        "p",
        {"class": "rb-headline", "data-tone": tone_of(headline.tone)},
        tag("strong", {"data-headline": main}, rich_html(headline.text, page)),
        join([" ", tag("span", "", rich_html(headline.detail, page))]) if headline.detail else None,
    )


def note_html(note: Note, page: Page) -> Html:
    return tag("p", {"class": "rb-note", "data-tone": tone_of(note.tone)}, rich_html(note.text, page))


def _bars(bars: Bars) -> Html:
    # A full bar would read as a certainty, so only a spread of small chances is magnified.
    tallest, percents = max(bars.chances.values(), default=0), bars.percents
    scale = 100 if tallest * 3 > 1 or not tallest else 70 / tallest

    def bar(label: str, chance: Fraction) -> Html:
        return tag(
            "div",
            {"data-mark": label in bars.mark},
            tag("dt", "", shown(label)),
            tag(
                "dd",
                {"style": f"--share:{int(chance * scale)}%", "title": tr("Exactly {chance}", chance=chance)},
                percents[label],
            ),
        )

    return tag("dl", "rb-bars", *(bar(label, chance) for label, chance in bars.chances.items()))


@lru_cache(maxsize=128)
def _track(boxes: tuple[str, ...], title: str, filled: int, mark: int | None) -> Html:
    marked = mark is not None and 0 <= mark < len(boxes)
    reading = tr("at {box}", box=boxes[mark or 0]) if marked else part_of(filled, len(boxes))
    return tag(
        "div",
        {
            "class": "rb-track",
            "data-even": all(len(box) <= 2 for box in boxes),
            "role": "img",
            "aria-label": f"{title or tr('Track')}: {reading}",
        },
        *(tag("span", {"data-filled": i < filled, "data-mark": i == mark}, box) for i, box in enumerate(boxes)),
    )


on_change.append(_track.cache_clear)
