"""A note's tokens as HTML. Whatever needs the rest of the site is `held`, and has a mark in its place."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from .cleaning import cleaned
from .contents import tag_id
from .dice_roller import formula_in, notation_of
from .linking import ELSEWHERE, KEPT_BACK, MISSING, REMOTE, Linker, Target, anchor
from .note import Note, Part
from .plugin_blocks import ACTIONS
from .syntax.obsidian import WIKILINK, link_parts
from .syntax.parser import parser

HELD = re.compile("\ue000([0-9]+)\ue001")
UNRUN = "It needs a program that the site does not have, so it is left out. Put what it shows into the note itself."
NO_ROLL = "Its formula has no equal here, so it stays text. Write it in plain dice notation, or name a table's ^id."
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
_MEDIA = {
    **dict.fromkeys((".mp3", ".wav", ".m4a", ".ogg", ".flac"), "audio"),
    **dict.fromkeys((".mp4", ".webm", ".mov", ".ogv"), "video"),
}
_SIZE = re.compile(r"(?:^|\|)\s*(\d+)(?:x(\d+))?\s*$")
# Those of a plugin that are also the names of real languages.
_PLUGINS = {"dataview", "dataviewjs", "query", "tasks", "mermaid", "base"}
_QUERY = re.compile(r"\$?= ?\S.*|(?:INPUT|VIEW|BUTTON)\[.*|button-\S+|encounter:.*", re.DOTALL)


class Held(NamedTuple):
    """Its `kind` is "embed", "directive", "statblock" or "encounter"."""

    kind: str
    what: Any


class Renderer(RendererHTML):
    """`table_named` gives the [[name]] that a formula of Dice Roller rolls, and `tags_at` the address of all tags."""

    def __init__(
        self, note: Note, linker: Linker, held: list[Held], table_named: Callable[[str], str | None], tags_at: str
    ) -> None:
        self._note, self._linker, self._held = note, linker, held
        self._table_named, self._tags_at = table_named, tags_at
        self._is_embedded = False
        self._closings: list[str] = []
        self.rules = {**parser().renderer.rules, **{name: getattr(self, name) for name in _OWN_RULES}}  # type: ignore[attr-defined]

    def html(self, part: Part | None = None, *, is_embedded: bool = False) -> str:
        tokens, self._is_embedded = self._note.tokens, is_embedded
        tokens = tokens[part.start : part.end] if part else tokens
        if is_embedded:
            tokens = tokens[: next((at for at, each in enumerate(tokens) if each.type == "footnote_block_open"), None)]
        html = self.render(tokens, parser().options, {})
        html = f"<ul>{html}</ul>" if tokens and tokens[0].type == "list_item_open" else html
        return cleaned(html, self._linker.in_html, keeps_ids=not is_embedded)

    def _hold(self, kind: str, what: Any) -> str:
        self._held.append(Held(kind, what))
        return f"\ue000{len(self._held) - 1}\ue001"

    def _unrun(self, written: str, sought: str = "") -> str:
        self._linker.remark("block", written, UNRUN, sought)
        return ""

    def renderToken(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token, note = tokens[idx], self._note
        if token.type.startswith("heading_") and (self._is_embedded or not note.own_title):
            # A page has one title, and an embedded note's headings are beneath its host's.
            drop = self._is_embedded or any(each.level == 1 for each in note.headings[:200])
            tokens, idx = [token.copy(tag=f"h{min(int(token.tag[1]) + drop, 6)}")], 0
        elif token.tag == "p" and not token.hidden and any(map(_is_embed, tokens[idx + token.nesting].children or ())):
            # A paragraph cannot hold another note's blocks.
            attributes = {**token.attrs, "class": "rb-paragraph"} if token.nesting > 0 else {}
            tokens, idx = [token.copy(tag="div", attrs=attributes)], 0
        return super().renderToken(tokens, idx, options, env)

    def softbreak(self, *_: Any) -> str:
        return "<br>\n" if self._note.dialect.breaks else "\n"

    def link_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        address = str(tokens[idx].attrs["href"])
        if REMOTE.match(address) or not address:
            # One that opens a program on the author's own computer is of no use to a reader.
            target: Target | str = Target(address) if re.match(r"(?i)https?:|mailto:|tel:|//", address) else MISSING
        else:
            target = self._linker.follow_address(address)
        self._closings.append("</span>" if isinstance(target, str) else "</a>")
        if isinstance(target, str):
            return '<span class="rb-unwritten">'
        previews = bool(self._note.file) and target.note is not self._note
        return anchor(target, previews=previews, is_alone=idx == 0 and tokens[-1].type == "link_close")

    def link_close(self, *_: Any) -> str:
        return self._closings.pop()

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        address, words = str(token.attrs["src"]), self.renderInlineAsText(token.children, options, env)
        if address.startswith("data:"):
            return f'<img src="{escape(address)}" alt="{escape(words)}">'
        if REMOTE.match(address):
            self._linker.remark("link", unquote(address), ELSEWHERE)
            words = escape(_SIZE.sub("", words) or PurePosixPath(address.partition("?")[0]).name)
            return words if self._closings else f'<a href="{escape(address)}">{words}</a>'
        width = token.attrs.get("width")
        return self._embedded(self._linker.follow_address(address), f"{words}|{width}" if width else words, words)

    def wikilink(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        token, parts = tokens[idx], tokens[idx].meta
        if not (parts["embeds"] or self._note.dialect.is_vault) and self._linker.find(parts["note"], "") == MISSING:
            # It may be the name of a table, a term or an entry.
            return f'<span class="rb-unwritten">{escape(token.content)}</span>'
        target = self._linker.follow(token.content, parts["note"], parts["fragment"])
        if parts["embeds"]:
            return self._embedded(target, parts["given"], parts["label"])
        if isinstance(target, str) or self._closings:
            return f'<span class="rb-unwritten">{escape(parts["label"])}</span>'
        return f"{anchor(target, is_alone=len(tokens) == 1)}{escape(parts['label'])}</a>"

    def _embedded(self, target: Target | str, given: str, label: str) -> str:
        size, label = _SIZE.search(given), escape(_SIZE.sub("", label))
        if isinstance(target, str):
            return "" if target == KEPT_BACK else f'<span class="rb-unwritten">{label}</span>'
        if target.note and not target.is_lost:
            return self._hold("embed", target)
        name, address = PurePosixPath(target.file), escape(target.address)
        if name.suffix.lower() in _PICTURES:
            lengths = zip(("width", "height"), size.groups(), strict=True) if size else ()
            sizes = "".join(f' {name}="{length}"' for name, length in lengths if length)
            return f'<img src="{address}" alt="{escape(_SIZE.sub("", given) or name.stem)}"{sizes} loading="lazy">'
        if kind := _MEDIA.get(name.suffix.lower()):
            return f'<{kind} src="{address}" controls preload="none"></{kind}>'
        return f'<a href="{address}">{label or escape(name.name)}</a>'

    def tag(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return tag_html(tokens[idx].content, self._tags_at)

    def unrun(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return self._unrun(tokens[idx].content)

    def directive(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return self._hold("directive", tokens[idx].content)

    def contents(self, *_: Any) -> str:
        listed = (each for each in self._note.headings if each.level == 2)
        items = (f'<li><a href="#{escape(each.id)}">{escape(each.title)}</a></li>' for each in listed)
        return f"<ul>{''.join(items)}</ul>"

    def code_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        code = tokens[idx].content
        if (formula := formula_in(code)) is not None:
            return self._rolled(formula, code)
        if self._note.dialect.is_vault and _QUERY.fullmatch(code):
            # Dataview's simplest query shows one of the note's own properties.
            name = re.fullmatch(r"= ?this\.([\w.-]+)\s*", code)
            values = {**self._note.fields, "file.name": PurePosixPath(self._note.file).stem}
            value = values.get(name[1]) if name else None
            return escape(unlinked_words(str(value))) if isinstance(value, str | int | float) else self._unrun(code)
        return ACTIONS.get(code) or f"<code>{escape(code)}</code>"

    def _rolled(self, formula: str, written: str) -> str:
        if names := self._table_named(formula):
            return f'<span data-rolls="">{escape(names)}</span>'
        if notation := notation_of(formula):
            return f"<span>{escape(notation)}</span>"
        self._linker.remark("block", written, NO_ROLL)
        return f'<span class="no-dice rb-unwritten">{escape(unlinked_words(formula))}</span>'

    def text(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """Over the keys of its lookup tables, Dice Roller reads a formula without its backticks."""
        words = tokens[idx].content
        formula = formula_in(words) if len(tokens) == 1 and words.startswith("dice:") else None
        return escape((formula and notation_of(formula)) or words, quote=False)

    def fence(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        token = tokens[idx]
        language = next(iter(token.info.lower().split()), "")
        id = f' id="{token.attrs["id"]}"' if "block" in token.meta else ""
        if language in ("statblock", "encounter", "encounter-table"):
            return f"<div{id}>{self._hold(language.partition('-')[0], token)}</div>"
        if language in _PLUGINS or (self._note.dialect.is_vault and language and not _is_a_language(language)):
            return self._unrun(f"A {language} block", token.markup + token.info)
        return f"<pre{id}><code>{escape(token.content)}</code></pre>\n"

    def footnote_ref(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        html: str = parser().renderer.rules["footnote_ref"](tokens, idx, options, env)  # type: ignore[attr-defined]
        return html.replace('href="#', f'href="{self._linker.address(self._note)}#') if self._is_embedded else html

    def math_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        from latex2mathml.converter import convert  # Few notes have any maths.

        token = tokens[idx]
        if token.type == "math_inline" and not self._note.dialect.is_vault and "\\" not in token.content:
            return escape(f"${token.content}$")
        try:
            return convert(token.content, display="inline" if token.type == "math_inline" else "block")
        except Exception:  # Its errors have no common class.
            return escape(token.content)

    math_block = math_inline_double = math_inline


_OWN_RULES = [
    *("softbreak", "link_open", "link_close", "image", "wikilink", "tag", "unrun", "directive", "contents", "text"),
    *("code_inline", "fence", "footnote_ref", "math_inline", "math_block", "math_inline_double"),
]


def tag_html(tag: str, tags_at: str) -> str:
    return f'<a class="rb-tag" href="{tags_at}#{escape(tag_id(tag))}">#{escape(tag)}</a>'


def unlinked_words(text: str) -> str:
    return WIKILINK.sub(lambda link: link_parts(link[2])["label"], text)


def _is_embed(token: Token) -> bool:
    name = token.meta["note"] if token.type == "wikilink" and token.meta["embeds"] else token.attrs.get("src")
    return name is not None and not str(name).lower().partition("#")[0].endswith(_PICTURES)


@cache
def _is_a_language(name: str) -> bool:
    from pygments.lexers import get_all_lexers

    return name in ("txt", "plain", "plaintext", "yml", "csv") or any(name in each[1] for each in get_all_lexers(False))
