"""Makes the PDF: pieces are written, measured, shared out among pages, and set."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from rules_core.api.errors import quoted
from rules_core.api.language import tr

from ..errors import BuildError
from ..markdown.html.tree import Node
from .blocks import Blocks, anchors_in
from .chapters import Chapters
from .drawings import die
from .manuscript import Converted, Manuscript
from .pagination import LEEWAY, Band, Page, paginate, steps
from .paper import GUTTER, Paper
from .pieces import GAP, PLACE, Frame, Piece, framed, stacked, string
from .stills import Stills, having
from .text import Text, short_address
from .typesetter import Typesetter, require

_COLOUR = "#3d3f8f"
_MOST_STRETCH = 4
# A page number as wide as any, for measuring.
_SOMEWHERE = "(page:888,y:0pt,near:false)"
Places = Mapping[str, tuple[int, float]]


class Typeset(NamedTuple):
    """`faults` say what could not be printed."""

    pdf: bytes
    pages: int
    faults: list[str]


def typeset(manuscript: Manuscript, book: str, paper: Paper, *, as_written: bool = False) -> Typeset:
    require()
    stills = Stills(manuscript.pages, as_written=as_written)
    pages = [(chapter, page) for chapter in manuscript.printed(book) if (page := stills.page(chapter.html))]
    if not pages:
        raise BuildError("There is nothing to print. Every page is private, or is in no menu, or says pdf: false.")
    with tempfile.TemporaryDirectory(prefix="rulebook-") as scratch:
        fonts = manuscript.pages.project.root / "fonts"
        typesetter = Typesetter(Path(scratch), [fonts])
        try:
            return _Book(manuscript, book, paper, pages, typesetter).typeset(as_written=as_written)
        except typesetter.failure as error:
            raise BuildError(f"Typst could not set the book: {error.message}") from None


class _Book:
    def __init__(
        self, site: Manuscript, book: str, paper: Paper, pages: Sequence[tuple[Converted, Node]], typesetter: Typesetter
    ) -> None:
        self._site, self._paper, self._pages, self._typesetter = site, paper, pages, typesetter
        self._project, (self._front, front) = site.pages.project, pages[0]
        known = {key for chapter, page in pages for key in anchors_in(site.pages.address(chapter.path), page)}
        self._text = Text(site, typesetter, known)
        self._is_whole_site = not book or (len(self._project.books) == 1 and book in self._project.books)
        titles = [self._project.name] if self._is_whole_site else [each.text for each in having(front, "h1")]
        self._title = titles[0] if titles else book
        self._heights: dict[Piece | Frame, float] = {}

    def typeset(self, *, as_written: bool) -> Typeset:
        edition = self._edition(as_written=as_written)
        self._typesetter.use(self._settings(tr("As written") if as_written and edition else ""))
        chapters = Chapters(self._site, Blocks(self._text, self._paper), self._title, self._pages)
        pieces = self._measured(chapters.pieces(edition))
        page_of = {key: page for key, (page, _) in self._places(paginate(pieces, self._heights, self._paper)).items()}
        pieces += self._measured(chapters.index(page_of))
        pages = paginate(pieces, self._heights, self._paper)
        places = self._places(pages)
        code = "\n".join(["cover()", *self._set(pages, places)])
        faults = [f"{fault} It belongs on page {places.get(key, (1,))[0]}." for key, fault in self._text.faults]
        faults += [
            f"No font here has {quoted(letters[:12])}, so boxes stand in for such letters. Install {font}, or put it "
            "in a folder called fonts beside mkdocs.yml."
            for font, letters in self._typesetter.missing_fonts(code + self._title).items()
        ]
        return Typeset(self._typesetter.pdf(code), len(pages) + 1, faults)

    def _edition(self, *, as_written: bool) -> str:
        books = {self._site.pages.book_id(chapter.path) for chapter, _ in self._pages} - {""}
        if not any(self._project.book(book).rulings for book in books):
            return ""
        if as_written:
            return tr(
                "This copy reads every ruling as written. Where the text differs from a ruling, the ruling holds."
            )
        return tr("This copy follows the default rulings.")

    def _settings(self, edition: str) -> str:
        """A front page's `pdf` setting can give its book a subtitle, a colour and a picture."""
        own = self._site.pages.settings(self._front.path).get("pdf")
        own = {name: str(value) for name, value in own.items()} if isinstance(own, dict) else {}
        where = self._site.pages.where(self._front.path, None)
        for name in own.keys() - {"subtitle", "colour", "cover"}:
            raise BuildError(f"{where}: The setting “pdf” takes subtitle, colour and cover, and not {quoted(name)}.")
        if not re.fullmatch("#[0-9a-fA-F]{6}", colour := own.get("colour", _COLOUR)):
            raise BuildError(f'{where}: Write the colour in quotes, as in colour: "{_COLOUR}"')
        self._text.begin(self._front.path)
        data = self._text.read(f"/{own['cover']}") if "cover" in own else die()
        cover = self._typesetter.picture(data.replace(b"currentColor", colour.encode())) if data else None
        if "cover" in own and not cover:
            self._text.fault(f"The cover's picture {quoted(own['cover'])} is missing, or cannot be read.")
        self._text.anchors.clear()
        language = re.split("[-_]", self._project.language_code)[0].lower()
        words = {
            "title": self._title,
            "subtitle": own.get("subtitle", self._site.description if self._is_whole_site else ""),
            "author": self._site.author,
            "edition": edition,
            "address": "" if is_local(self._site.url) else short_address(self._site.url),
            "language": language if re.fullmatch("[a-z]{2,3}", language) else "en",
            "see": tr("p. {page}", page="#"),
            "colour": colour,
        }
        lengths = {**self._paper._asdict(), "down": self._paper.down, "gutter": GUTTER}
        fields = [f"{name}:{string(text)}" for name, text in words.items()]
        fields += [f"{name}:{length:.2f}pt" for name, length in lengths.items() if name != "columns"]
        return f"({','.join(fields)},cover:{cover.code if cover else 'none'})"

    def _measured(self, pieces: list[Piece]) -> list[Piece]:
        """What a frame adds is its height with nothing in it."""
        _widen(pieces)
        sized: dict[Piece | Frame, tuple[str, float]] = {}
        for piece in pieces:
            width = self._paper.across if piece.wide else self._paper.column
            sized[piece] = framed(piece.code, piece.frames), width
            for depth, frame in enumerate(piece.frames, 1):
                sized.setdefault(frame, (framed("", piece.frames[:depth]), width))
        codes = ((PLACE.sub(_SOMEWHERE, code), width) for code, width in sized.values())
        outer = dict(zip(sized, self._typesetter.heights(codes), strict=True))
        for piece in pieces:
            around = [0, *(outer[frame] for frame in piece.frames)]
            self._heights[piece] = outer[piece] - around[-1]
            for frame, outside in zip(piece.frames, around, strict=False):
                self._heights[frame] = outer[frame] - outside
        return pieces

    def _places(self, pages: Sequence[Page]) -> Places:
        """The page of each anchor, and how far down it is. The cover is page 1."""
        places: dict[str, tuple[int, float]] = {}
        for number, page in enumerate(pages, 2):
            for top, column in ((band.top, column) for band in page.bands for column in band.columns):
                for piece, down in zip(column, accumulate(steps(column, self._heights), initial=top), strict=False):
                    for key in piece.anchors:
                        places.setdefault(key, (number, down + self._paper.top))
        return places

    def _set(self, pages: Sequence[Page], places: Places) -> Iterator[str]:
        def found(mark: re.Match[str]) -> str:
            # An anchor with nothing printed after it stands for the start of its page.
            page, down = places.get(mark[1]) or places.get(mark[1].partition("#")[0] + "#", (2, 0))
            return f"(page:{page},y:{down:.0f}pt,near:{str(page == number).lower()})"

        heads, begun = (self._title, ""), set[Frame]()
        for number, page in enumerate(pages, 2):
            # A page is named after the first chapter that starts in its upper half, or else the one that runs on to it.
            opened = [
                (band.top, piece.heads)
                for band in page.bands
                for column in band.columns
                for piece in column
                if piece.heads
            ]
            shown = opened[0][1] if opened and opened[0][0] < self._paper.down / 2 else heads
            heads = opened[-1][1] if opened else heads
            bands = ",\n".join(self._band(band, begun) for band in page.bands)
            yield PLACE.sub(found, f"leaf({number},{','.join(map(string, shown))},\n{bands})")

    def _band(self, band: Band, begun: set[Frame]) -> str:
        def column(pieces: list[Piece]) -> str:
            height, room = sum(steps(pieces, self._heights)), self._paper.down - band.top
            gaps = sum(piece.gap >= GAP and not {*piece.frames} & {*last.frames} for last, piece in pairwise(pieces))
            stretch = min((band.room - height) / gaps, _MOST_STRETCH) if gaps and band.room > height else 0
            code = f"plain({stacked(pieces, begun, stretch)})"
            return f"squeezed({room / height * 100:.1f}%,{code})" if height > room + LEEWAY else code

        return f"band({band.top:.2f}pt,{','.join(map(column, band.columns))})"


def _widen(pieces: Sequence[Piece]) -> None:
    """A wide table takes its heading along, and a lone paragraph, which would leave a column empty."""
    for index in range(len(pieces) - 2, 0, -1):
        before, piece, after = pieces[index - 1 : index + 2]
        if after.wide and not (piece.frames or after.heads):
            piece.wide = piece.wide or piece.sticky or before.wide


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in (None, "localhost", "127.0.0.1")
