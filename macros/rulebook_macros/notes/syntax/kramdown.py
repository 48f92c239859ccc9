"""Attributes in braces, as Jekyll, mdBook and MkDocs write them."""

import re

from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .obsidian import LOOKS
from .tokens import INTERRUPTS, one_line, partner

_ATTRIBUTES = re.compile(r"\{:([^{}\n]*)\}")
_OF_HEADING = re.compile(r"[ \t]*\{:? *([#.][^{}]*)\}$")
_MARKDOWN_INSIDE = re.compile(r"""<\w[^<>]*\smarkdown(?:=["']?(?:1|block)["']?)?[\s>]""")


def kramdown(md: MarkdownIt) -> None:
    md.core.ruler.before("block", "markdown_inside", _markdown_inside)
    md.block.ruler.before("table", "attributes", one_line(_line), {"alt": INTERRUPTS})
    md.inline.ruler.before("emphasis", "attributes", _after_a_span)
    md.core.ruler.before("inline", "attributes", _apply)


def _markdown_inside(state: StateCore) -> None:
    """A tag can say that it holds Markdown. CommonMark wants a blank line to say so."""
    if "markdown" in state.src and _MARKDOWN_INSIDE.search(state.src):
        ends = rf"(?m)^ {{0,3}}(?={_MARKDOWN_INSIDE.pattern}|.*</summary>$).*>$"
        state.src = re.sub(ends, "\\g<0>\n", state.src)


def _line(_: StateBlock, line: str) -> Token | None:
    match = _ATTRIBUTES.fullmatch(line)
    return Token("attributes", "", 0, content=match[1], hidden=True) if match else None


def _after_a_span(state: StateInline, silent: bool) -> bool:
    if not (match := _ATTRIBUTES.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and not state.pending and state.tokens and state.tokens[-1].type == "image":
        _set(state.tokens[-1], match[1])
    state.pos = match.end()
    return True


def _set(token: Token, written: str) -> None:
    for name, value in get_attrs_and_remainder(written)[0]:
        if name == "." and value in (*LOOKS, "highlight", "new") and token.tag in ("p", "blockquote"):
            token.attrs |= {"class": "rb-aside", "data-aside": value}
        elif name == ".":
            token.attrJoin("class", value or "")
        else:
            token.attrSet(name, value or "")


def _apply(state: StateCore) -> None:
    """A line of attributes belongs to the block that it touches."""
    tokens, lines = state.tokens, state.src.split("\n")
    for place in range(len(tokens) - 1, -1, -1):
        token = tokens[place]
        if token.type == "heading_open" and (match := _OF_HEADING.search(tokens[place + 1].content)):
            tokens[place + 1].content = tokens[place + 1].content[: match.start()]
            _set(token, match[1])
        elif token.type == "attributes" and token.map:
            above = partner(tokens, place - 1) if place and tokens[place - 1].nesting < 1 else None
            is_apart = not (token.map[0] and lines[token.map[0] - 1].strip(" >"))
            if token.content.strip() == "toc" and above is not None:
                tokens[above:place] = [Token("attributes", "", 0)] * (place - above)
                token.type = "contents"
            elif above is not None and not is_apart:
                _set(tokens[above], token.content)
            elif place + 1 < len(tokens):
                _set(tokens[place + 1], token.content)
    tokens[:] = [token for token in tokens if token.type != "attributes"]
