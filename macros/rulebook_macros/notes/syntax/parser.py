"""The one parser for every note."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from rules_core.api.words import capitalised

from ...sources.privacy import without_comments
from .homebrewery import homebrewery
from .kramdown import kramdown
from .obsidian import LOOKS, as_callout, obsidian
from .tokens import INTERRUPTS, html, line_at, one_line, partner

_TASK = re.compile(r"\[(.)\](?:\s+|$)")
_CONTAINER = re.compile(r"\s*\{?\s*\.?(?:callout-)?([\w-]+)[^}\[\s]*(?:[^}]*\})?\s*\[?(.*?)\]?\s*")


class Dialect(NamedTuple):
    """With `breaks`, the end of a line is a line break."""

    is_vault: bool = False
    breaks: bool = False
    is_brew: bool = False


@cache
def parser() -> MarkdownIt:
    md = MarkdownIt("gfm-like", {"maxNesting": 30})
    # Only an address with its scheme becomes a link. "notes.md" is the name of a file, and not of a host.
    md.core.ruler.disable("linkify")
    md.use(footnote_plugin).use(deflist_plugin).use(admon_plugin)
    md.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True)
    md.use(container_plugin, "fenced", validate=lambda written, _: bool(_CONTAINER.fullmatch(written)))
    md.use(obsidian).use(homebrewery).use(kramdown)
    md.block.ruler.before("table", "directive", _directive, {"alt": INTERRUPTS})
    md.block.ruler.after("container_fenced", "spare_colons", one_line(_spare_colons), {"alt": INTERRUPTS})
    md.inline.ruler.before("emphasis", "times", _times)
    md.core.ruler.after("block", "admonition_fences", _admonition_fences)
    md.core.ruler.before("inline", "containers", _containers)
    md.core.ruler.before("inline", "tasks", _tasks)
    return md


def parsed(text: str, dialect: Dialect) -> list[Token]:
    return parser().parse(text, {"dialect": dialect})


def _directive(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.env["dialect"].is_brew or not re.match(r":: +[a-z]+\b", line_at(state, line)):
        return False
    past = line + 1
    while past < end and not state.isEmpty(past) and state.sCount[past] > state.sCount[line]:
        past += 1
    if not silent:
        state.push("directive", "", 0).content = state.getLines(line, past, state.sCount[line], False)
        state.line = past
    return True


def _spare_colons(_: StateBlock, line: str) -> Token | None:
    """One container inside another of the same length leaves its closing line over."""
    return html("") if re.fullmatch(":{3,}", line) else None


def _times(state: StateInline, silent: bool) -> bool:
    """The star of 2d6*10 multiplies."""
    if not re.compile(r"(?<=[\d)])\*(?=[\d(]|[dD]\d)").match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _containers(state: StateCore) -> None:
    tokens = state.tokens
    for place in range(len(tokens) - 1, -1, -1):
        if (opening := tokens[place]).type == "container_fenced_open":
            kind, title = _CONTAINER.fullmatch(opening.info).groups()  # type: ignore[union-attr]
            closing, kind = tokens[partner(tokens, place)], kind.lower()
            if title or kind in (*LOOKS, "details", "spoiler"):
                fold = "-" * (kind in ("details", "spoiler"))
                tokens[place + 1 : place + 1] = as_callout(
                    opening, closing, kind, title or capitalised(kind), fold=fold
                )
            else:
                opening.type, closing.type = "aside_open", "aside_close"
                opening.attrs |= {"class": "rb-aside", "data-aside": kind}


def _admonition_fences(state: StateCore) -> None:
    """Before it had callouts, Obsidian had a plugin that wrote them as code."""
    tokens, place = state.tokens, 0
    while place < len(tokens):
        if (fence := tokens[place]).type == "fence" and fence.info.startswith("ad-"):
            content = without_comments(fence.content)
            head = re.match(r"(?:(?:title|collapse|icon|color):.*\n)*", content)[0]  # type: ignore[index]
            settings, kind = dict(re.findall(r"(\w+): *(.*)", head)), fence.info[3:].strip()
            fold = {"open": "+", "none": "", "false": ""}.get(settings.get("collapse", "none").strip(), "-")
            opening, closing, inside = Token("", "", 1), Token("", "", -1), list[Token]()
            state.md.block.parse(content[len(head) :], state.md, state.env, inside)
            title = as_callout(opening, closing, kind, settings.get("title") or capitalised(kind), fold=fold)
            tokens[place : place + 1] = [opening, *title, *inside, closing]
        place += 1


def _tasks(state: StateCore) -> None:
    """In Obsidian, any character between the brackets marks a task as done."""
    for item, words in zip(state.tokens, state.tokens[2:], strict=False):
        box = item.type == "list_item_open" and words.type == "inline" and _TASK.match(words.content)
        if box and (state.env["dialect"].is_vault or box[1] in " xX"):
            item.attrJoin("class", "rb-task")
            ticked = " checked" * (box[1] != " ")
            words.content = f'<label><input type="checkbox"{ticked}> {words.content[box.end() :]}</label>'
