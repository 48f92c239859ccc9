"""What blocks say, as plain text: for chat, the command line, and telling whether two answers differ."""

from collections.abc import Iterator, Sequence

from ..language import tr
from ..results import Block
from ..words import shown
from .kinds import (
    Bars,
    Board,
    Buttons,
    Clock,
    Dice,
    Face,
    Facts,
    Headline,
    Icon,
    Lineup,
    Note,
    Panel,
    Steps,
    Table,
    Tile,
    Tiles,
    Token,
    Track,
)


def blocks_text(blocks: Sequence[Block], *, everything: bool = False) -> str:
    """Chat gets the answer and its working. `everything` adds buttons, boards and folded panels."""
    return "\n".join(line for block in blocks for line in _titled(block, everything))


def part_of(some: int, whole: int) -> str:
    return tr("{some} of {whole}", some=some, whole=whole)


def face_text(face: Face) -> str:
    shows = f" {tr('and')} ".join(each.name if isinstance(each, Icon) else shown(each) for each in face.shows) or tr(
        "blank"
    )
    return f"{face.name}: {shows}" if face.name else shows


def token_text(token: Token) -> str:
    return ": ".join(filter(None, (token.name, token.about)))


def tile_text(tile: Tile) -> str:
    value = part_of(int(str(tile.value)), tile.most) if tile.look in ("gauge", "track", "clock") else shown(tile.value)
    return ", ".join([f"{tile.label} {value}".strip(), *map(tile_text, tile.parts)])


def _titled(block: Block, everything: bool) -> list[str]:
    lines = list(_lines(block, everything))
    title = getattr(block, "title", "")
    return [f"{title}:", *(f"  {line}" for line in lines)] if title and lines else lines


def _lines(block: Block, everything: bool) -> Iterator[str]:
    match block:
        case Headline():
            yield shown(block.text) + (f" ({block.detail})" if block.detail else "")
        case Note():
            yield block.text
        case Steps():
            yield from (f"{s.label}: {shown(s.value)}{f' ({s.note})' if s.note else ''}" for s in block.steps)
        case Facts():
            yield ", ".join(f"{label} {shown(value)}" for label, value in block.facts.items())
        case Table():
            yield from (" | ".join(map(shown, row)) for row in (block.columns, *block.rows))
        case Bars():
            yield from (f"{shown(label)}: {text}" for label, text in block.percents.items())
        case Track() if block.mark is None or not 0 <= block.mark < len(block.boxes):
            yield part_of(block.filled, len(block.boxes))
        case Track():
            yield " ".join(f"[{shown(box)}]" if i == block.mark else shown(box) for i, box in enumerate(block.boxes))
        case Clock():
            yield part_of(block.filled, block.segments)
        case Tiles():
            yield from map(tile_text, block.tiles) if block.is_list else [", ".join(map(tile_text, block.tiles))]
        case Dice():
            yield ", ".join(map(face_text, block.faces))
        case Panel() if everything or not block.folded:
            yield from blocks_text(block.blocks, everything=everything).splitlines()
        case Buttons() if everything:
            for button in block.buttons:
                label = f"({button.label})" if button.disabled else f"[{button.label}]"
                yield f"{label} {button.detail}".strip()
        case Board() if everything and block.cells:
            marks = {
                (c.x, c.y): (c.text or ("*" if c.tone != "plain" else "#" if c.colour else ".")) for c in block.cells
            }
            marks |= {at: each.mark or each.name[:2] for each in block.tokens for at in each.squares}
            xs, ys = [x for x, _ in marks], sorted({y for _, y in marks})
            columns = range(min(xs), min(max(xs), min(xs) + 200) + 1)
            yield from (" ".join(marks.get((x, y), " ") for x in columns).rstrip() for y in ys)
            yield from map(token_text, block.tokens)
        case Lineup() if everything:
            yield from map(token_text, block.tokens)
