"""Finding one's way in a flat list of tokens."""

from collections.abc import Callable, Iterator, Sequence

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

# What a rule for one line of a block may break into.
INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
BlockRule = Callable[[StateBlock, int, int, bool], bool]


def partner(tokens: Sequence[Token], place: int) -> int:
    """The place of the token that closes or opens this one. One that does neither is its own partner."""
    depth = step = int(tokens[place].nesting)
    while depth:
        place += step
        depth += tokens[place].nesting
    return place


def every(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or ()


def words_of(token: Token) -> str:
    """An inline token as plain text."""

    def words(each: Token) -> str:
        if each.type == "wikilink":
            return "" if each.meta["embeds"] else str(each.meta["label"])
        is_text = each.type in ("text", "code_inline", "math_inline")
        return each.content.removeprefix("dice:") if is_text else " " * each.type.endswith("break")

    return " ".join("".join(map(words, token.children or ())).split())


def line_at(state: StateBlock, line: int) -> str:
    return "" if state.is_code_block(line) else state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def one_line(read: Callable[[StateBlock, str], Token | None]) -> BlockRule:
    """A rule for a line that stands by itself."""

    def rule(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
        if not (token := read(state, line_at(state, line).rstrip())):
            return False
        if not silent:
            token.block, token.level, token.map = True, state.level, [line, line + 1]
            state.tokens.append(token)
            state.line = line + 1
        return True

    return rule


def html(content: str) -> Token:
    return Token("html_block", "", 0, content=f"{content}\n")
