"""Obsidian's links, embeds, highlights, tags, block ids and callouts."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules_core.api.words import capitalised

from .tokens import partner

WIKILINK = re.compile(r"(!?)\[\[((?:[^][\n]|\[[^][\n]*\])+)\]\](?!\()")
_HIGHLIGHT = re.compile(r"==(?![\s=])(.+?)(?<!\s)==", re.DOTALL)
_TAG = re.compile(r"(?<![^\s(])#((?:[\w/-]|[^\x00-\u2bff\u3000-\u303f\uff00-\uffef])+)")
_BLOCK_ID = re.compile(r"(?:\A|(?P<own_line>\n)|[ \t]+|(?<=\]\]))\^(?P<id>[\w-]+)\s*\Z")
_CALLOUT = re.compile(r"\[!([^]\n]+)\]([+-]?)[ \t]*(.*)\n?")
# Dataview's fields, and Templater's commands.
_FIELD = re.compile(r"(?m)^([*_]*\w[\w *-]*?)::(?= |$)|\[(\w[\w -]*):: ?((?:[^][]|\[\[[^]]*\]\])*)\]")
_COMMAND = re.compile(r"<%.*?%>", re.DOTALL)
_KINDS = {
    "note": "note",
    "abstract": "abstract summary tldr",
    "info": "info todo",
    "tip": "tip hint important",
    "success": "success check done",
    "question": "question help faq",
    "warning": "warning caution attention",
    "failure": "failure fail missing",
    "danger": "danger error",
    "quote": "quote cite read-aloud readaloud",
    **{own: own for own in ("bug", "example", "ruling", "erratum", "base-game", "gap")},
}
# The theme's look for each kind of callout.
LOOKS = {kind: look for look, kinds in _KINDS.items() for kind in kinds.split()}


def obsidian(md: MarkdownIt) -> None:
    md.inline.ruler.before("link", "wikilink", _wikilink)
    md.inline.ruler.before("emphasis", "highlight", _highlight)
    md.inline.ruler.push("tag", _tag)
    md.inline.ruler.before("html_inline", "command", _command)
    md.core.ruler.before("block", "links_in_rows", _links_in_rows)
    md.core.ruler.after("block", "callouts", _callouts)
    md.core.ruler.after("block", "block_ids", _block_ids)
    md.core.ruler.before("inline", "fields", _fields)


def with_plain_comments(text: str) -> str:
    """In a book, the signs of 100%% belong to the number. In a vault, they open or close a comment even there."""
    return re.sub(r"(?<=[0-9dDW])%%", " %%", text) if "%%" in text else text


def link_parts(written: str) -> dict[str, str]:
    """The note, the heading or block within it, and the words to show."""
    address, _, label = (part.strip() for part in written.replace("\\|", "|").partition("|"))
    note, fragment = re.fullmatch(r"([^#^]*)#?(.*)", address, re.DOTALL).groups()  # type: ignore[union-attr]
    steps = [note.rpartition("/")[2].removesuffix(".md"), *(each for each in fragment.split("#") if each[:1] != "^")]
    usual = " › ".join(filter(None, map(str.strip, steps))) or fragment.lstrip("^")
    return {"note": note.strip(), "fragment": fragment.strip(), "label": label or usual, "given": label}


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (match := WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        token.content, token.meta = match[0], {"embeds": bool(match[1]), **link_parts(match[2])}
    state.pos = match.end()
    return True


def within(state: StateInline, start: int, end: int, tag: str, past: int) -> None:
    """Read a stretch of the line inside an element, and go on from `past`."""
    state.push(f"{tag}_open", tag, 1)
    outer, state.pos, state.posMax = state.posMax, start, end
    state.md.inline.tokenize(state)
    state.pos, state.posMax = past, outer
    state.push(f"{tag}_close", tag, -1)


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not (match := _HIGHLIGHT.match(state.src, state.pos, min(state.posMax, state.pos + 2000))):
        return False
    within(state, *match.span(1), "mark", match.end())
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    match = state.env["dialect"].is_vault and _TAG.match(state.src, state.pos, state.posMax)
    if not match or match[1].isdecimal() or state.linkLevel:
        return False
    if not silent:
        state.push("tag", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _command(state: StateInline, silent: bool) -> bool:
    if not (state.env["dialect"].is_vault and (match := _COMMAND.match(state.src, state.pos, state.posMax))):
        return False
    if not silent:
        state.push("unrun", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _links_in_rows(state: StateCore) -> None:
    """The bar within a link does not end its cell."""

    def escaped(row: re.Match[str]) -> str:
        return WIKILINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row[0])

    if "[[" in state.src:
        state.src = re.sub(r"(?m)^[ \t>]*\|.*\[\[.*", escaped, state.src)


def _fields(state: StateCore) -> None:
    dialect = state.env["dialect"]
    for token in state.tokens if dialect.is_vault and not dialect.is_brew else ():
        if token.type == "inline" and "::" in token.content and "`" not in token.content:
            token.content = _FIELD.sub(lambda it: f"{it[1]}:" if it[1] else f"{it[2]}: {it[3]}", token.content)


def _block_ids(state: StateCore) -> None:
    """An id ends its paragraph or its item. On a line of its own, it names the whole of the block above."""
    tokens = state.tokens
    for place in range(len(tokens) - 1, -1, -1):
        token = tokens[place] if place < len(tokens) else None
        if not (
            token and token.type == "inline" and "^" in token.content and (match := _BLOCK_ID.search(token.content))
        ):
            continue
        token.content, owner = token.content[: match.start()].rstrip(), place - 1
        if not token.content and tokens[place - 2].type == "tr_open":
            # Straight beneath a table, it has been read as a last row.
            del tokens[place - 2 : partner(tokens, place - 2) + 1]
            owner = next(at for at in range(place - 3, -1, -1) if tokens[at].type == "table_open")
        elif not token.content and place > 1 and tokens[place - 2].nesting < 1:
            del tokens[place - 1 : place + 2]
            owner = partner(tokens, place - 2)
        elif match["own_line"]:
            end = place + 1
            while end + 1 < len(tokens) and tokens[end + 1].nesting < 0:
                end += 1
            owner = partner(tokens, end)
        elif tokens[place - 2].type == "list_item_open":
            owner = place - 2
        tokens[owner].meta["block"] = match["id"].lower()
        if tokens[owner].type != "heading_open":
            tokens[owner].attrSet("id", f"block-{match['id'].lower()}")


def _callouts(state: StateCore) -> None:
    tokens = state.tokens
    for place in range(len(tokens) - 3, -1, -1):
        quote, first = tokens[place], tokens[place + 2]
        if quote.type == "blockquote_open" and first.type == "inline" and (match := _CALLOUT.match(first.content)):
            kind, first.content = match[1].partition("|")[0].strip().lower(), first.content[match.end() :]
            closing = tokens[partner(tokens, place)]
            title = as_callout(quote, closing, kind, match[3] or capitalised(kind.replace("-", " ")), fold=match[2])
            tokens[place + 1 : place + (1 if first.content else 4)] = title


def as_callout(opening: Token, closing: Token, kind: str, title: str, *, fold: str = "") -> list[Token]:
    """Makes a pair of tokens the theme's admonition, and returns the tokens of its title. With "-" it starts folded."""
    look = LOOKS.get(kind, "note")
    opening.type, closing.type = "callout_open", "callout_close"
    opening.tag = closing.tag = "details" if fold else "div"
    opening.attrs |= {"class": look if fold else f"admonition {look}", "data-callout": kind}
    opening.attrs |= {"open": ""} if fold == "+" else {}
    tag, attributes = ("summary", {}) if fold else ("p", {"class": "admonition-title"})
    words = Token("inline", "", 0, content=title, children=[])
    return [Token("title_open", tag, 1, attrs={**attributes}), words, Token("title_close", tag, -1)]
