"""Homebrewery's blocks and spans in double braces, and the marks with which it lays out a printed page."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .obsidian import within
from .tokens import INTERRUPTS, html, one_line, partner

_STYLES = r"""(?:"[^"\n]*"|[^\s"{}])*"""
_OPENING = re.compile(rf"\{{\{{({_STYLES})")
_BREAK = r"\\(?:page|column)(?:break)?(?:Num)?(?: *\{[^}]*\})?"
_SIGNS = re.compile(rf"(?m)^(?:{_BREAK}|\{{\{{[a-z]{_STYLES}|```metadata)[ \t]*$")
# Styles for what stands before them, a gap between a term and its meaning, and an icon of one of its fonts.
_UNSHOWN = re.compile(rf"(?<=[)}}*])\{{(?!\{{){_STYLES}\}}|::(?!:)|:(?:df|ei|gi|fa[srb]?)_\w+:")
_ASIDES = {"note", "descriptive", "monster", "quote", "spellList", "classTable"}
# What only makes sense on its own printed pages.
_FURNITURE = {"pageNumber", "footnote", "toc", "watermark", "logo", "index", "skipCounting", "resetCounting"}


def is_brew(text: str) -> bool:
    return bool(_SIGNS.search(text))


def homebrewery(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "brew_line", one_line(_line), {"alt": INTERRUPTS})
    md.inline.ruler.before("emphasis", "brew_span", _span)
    md.core.ruler.before("inline", "brew_blocks", _blocks)


def _line(state: StateBlock, line: str) -> Token | None:
    if not state.env["dialect"].is_brew:
        return None
    if re.fullmatch(_BREAK, line):
        return html('<hr class="rb-page-break">' if "page" in line[:6] else "")
    if opening := _OPENING.fullmatch(line):
        return Token("brew_open", "div", 0, meta={"classes": set(opening[1].split(","))})
    if line == "}}":
        return Token("brew_close", "div", 0)
    return html("") if re.fullmatch(rf":+|\{{(?!\{{){_STYLES}\}}", line) else None


def _blocks(state: StateCore) -> None:
    """A brew is often left with a brace too many or too few, so its blocks are paired up only here."""
    if not state.env["dialect"].is_brew:
        return
    kept: list[Token] = []
    opened: list[tuple[int, Token]] = []
    for token in state.tokens:
        if token.type == "brew_open":
            aside = next(iter(sorted(token.meta["classes"] & _ASIDES)), "")
            opened.append((len(kept), token))
            kept.append(html(f'<div class="rb-aside" data-aside="{aside}">' if aside else "<div>"))
        elif token.type == "brew_close":
            start, opening = opened.pop() if opened else (len(kept), None)
            is_furniture = opening and opening.meta["classes"] & _FURNITURE and opening.level == token.level == 0
            kept[start:] = [] if is_furniture or not opening else [*kept[start:], html("</div>")]
        elif not (token.type == "fence" and token.info.strip() in ("metadata", "css")):
            # Each line that defines a term starts afresh.
            if token.type == "inline" and "::" in token.content:
                token.content = re.sub(r" *\n", "  \n", token.content)
            kept.append(token)
    for place in range(len(kept) - 1):
        # Before its third version, a stat block was a quotation beneath a rule.
        if kept[place].type == "hr" and kept[place].markup[0] == "_" and kept[place + 1].type == "blockquote_open":
            opening, closing = kept[place + 1], kept[partner(kept, place + 1)]
            kept[place], opening.tag, closing.tag = html(""), "div", "div"
            opening.attrs |= {"class": "rb-aside", "data-aside": "monster"}
    state.tokens[:] = kept


def _span(state: StateInline, silent: bool) -> bool:
    if not state.env["dialect"].is_brew:
        return False
    if unshown := _UNSHOWN.match(state.src, state.pos, state.posMax):
        state.pos = unshown.end()
        return True
    if not (opening := _OPENING.match(state.src, state.pos, state.posMax)):
        return False
    depth = 0
    for braces in re.compile(r"\{\{|\}\}").finditer(state.src, state.pos, state.posMax):
        if not (depth := depth + (1 if braces[0] == "{{" else -1)):
            if silent or _FURNITURE & set(opening[1].split(",")):
                state.pos = braces.end()
            else:
                start = opening.end() + state.src.startswith(" ", opening.end())
                within(state, min(start, braces.start()), braces.start(), "span", braces.end())
            return True
    return False
