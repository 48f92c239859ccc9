"""`rulebook pdf`, judged by what a reader of the file finds in it."""

import base64
import json
import re
import shutil
from functools import cached_property

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from rulebook_macros.pdf import typesetter
from rulebook_macros.pdf.book import typeset
from rulebook_macros.pdf.pagination import LEEWAY, paginate, steps
from rulebook_macros.pdf.paper import PAPERS
from rulebook_macros.pdf.pieces import Frame, Piece
from rulebook_macros.plugin import read_manuscript
from site_tests.support.authoring import write
from site_tests.support.drivers import SHIPPED
from site_tests.support.hosting import ROOT, run

SETTINGS = """
site_name: Cliffs
site_url: https://example.org/cliffs/
copyright: By the <b>Climbing Club</b>
exclude_docs: excluded.md
theme: {name: material, font: false}
plugins:
  - rulebook:
      collections: {beasts: beasts.json}
"""
DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
AWKWARD = 'Costs #panic("x") $5 \\ @home <3 // so /* it */ goes'
ROWS = "".join(f"| {number} | Ledge {number} |\n" for number in range(1, 141))
PICTURES = "![Dot](dot.png) ![The crag](lost.png) ![Torn](torn.png)"
PAGES = {
    "index": """
        # Welcome
        See [falling](rules.md#falling), or [the club](https://example.org/club). <!-- SECRET -->
        <span class="screen-only">Tap here.</span> <span hidden>SECRET</span> %% SECRET %%

        ## Gestures { .screen-only }
        Tap twice.

        ## Credits
        Drawn by the club.
        """,
    "ledges": f"# Ledges\n\n| Roll | Resting place |\n|-|-|\n{ROWS}\n{PICTURES}",
    "rules": f"""
        # Rules
        ## Falling {{#falling}}
        Mind the overhang. Привет. `{AWKWARD}`

        :: table cliff.falls

        :: ruling cliff.halving

        :: example cliff.fall
            metres: 41
            expect: 20

        :: calculator cliff.fall

        :: calculator cliff.hold

        :: tracker cliff.ascent
        """,
    "glossary": "# Glossary\n\noverhang\n:   Rock above you.",
    "draft": "---\ndraft: true\n---\n# SECRET",
    "locked": "---\npassword: rope\n---\n# SECRET",
    "unsought": "---\nsearch: {exclude: true}\n---\n# SECRET",
    "online": "---\npdf: false\n---\n# SECRET",
    "excluded": "# SECRET",
}


class Book:
    def __init__(self, file):
        self.reader = PdfReader(file)

    @cached_property
    def pages(self):
        return [" ".join(page.extract_text().replace("\xad\n", "").split()) for page in self.reader.pages]

    @property
    def text(self):
        return " ".join(self.pages)

    def numbers(self, words):
        return [number for number, page in enumerate(self.pages, 1) if words in page]

    def links(self, number):
        """Web addresses, and the numbers of pages."""
        for link in (each.get_object() for each in self.reader.pages[number - 1].get("/Annots", ())):
            if "/Dest" in link:
                yield self.reader.get_page_number(link["/Dest"][0].get_object()) + 1
            else:
                yield link["/A"]["/URI"]


def printed(manuscript, folder, book="", paper="a4", **options):
    made = typeset(manuscript, book, PAPERS[paper], **options)
    (folder / "book.pdf").write_bytes(made.pdf)
    return Book(folder / "book.pdf"), made.faults


@pytest.fixture(scope="module")
def cliffs(tmp_path_factory):
    """The book in A4, what could not be printed, and the book in A5 as written."""
    folder = tmp_path_factory.mktemp("cliffs")
    shutil.copytree(ROOT / "site_tests/samples/cliff", folder / "rules/cliff")
    beasts = [
        {"name": f"Goat {n}", "horns": n, "text": f"{'It climbs. ' * 20 * n}Its end is {n}."} for n in range(1, 9)
    ]
    files = {"beasts.json": json.dumps([*beasts, {"name": "SECRET", "draft": True}]), "docs/torn.png": "No picture."}
    write(folder, {"mkdocs.yml": SETTINGS, **files, **{f"docs/{name}.md": text for name, text in PAGES.items()}})
    (folder / "docs/dot.png").write_bytes(DOT)
    done = run("rulebook_macros", "pdf", "--out", "a4.pdf", cwd=folder)
    literal = run("rulebook_macros", "pdf", "cliff", "--out", "a5.pdf", "--paper", "A5", "--as-written", cwd=folder)
    assert (done.returncode, literal.returncode) == (0, 0), done.stderr + literal.stderr
    return Book(folder / "a4.pdf"), done.stderr, Book(folder / "a5.pdf")


# One test, since each worker of a parallel run would otherwise typeset the book for itself.
def test_a_site_becomes_a_book(cliffs):
    book, faults, literal = cliffs
    (falling,) = book.numbers("Mind the overhang")
    (welcome,) = book.numbers("See falling")
    (glossary,) = book.numbers("Rock above you")

    assert book.pages[0].startswith("Cliffs")
    assert re.search(rf"Falling[ .]+{falling}\b", book.pages[1])
    assert book.numbers("Drawn by the club. By the Climbing Club") == [2]
    assert f"falling (p. {falling})" in book.pages[welcome - 1]
    assert {falling, "https://example.org/club"} <= {*book.links(welcome)}
    assert f"overhang {', '.join(map(str, sorted({falling, glossary})))}" in book.pages[-1]
    marks = {
        each.title: book.reader.get_destination_page_number(each) + 1
        for each in book.reader.outline
        if isinstance(each, dict)
    }
    assert (marks["Contents"], marks["Rules"]) == (2, falling)

    assert re.findall(r"Ledge (\d+)", book.text) == [str(number) for number in range(1, 141)]
    assert len(book.numbers("Ledge ")) > 1
    assert book.numbers("Roll Resting place") == book.numbers("Ledge ")
    for number in range(1, 9):
        (page,) = book.numbers(f"Its end is {number}.")
        assert f"Goat {number} Horns" in book.pages[page - 1]

    assert "Привет" in book.text
    assert AWKWARD.replace(" ", "") in book.text.replace(" ", "")
    assert not re.search("(?i)secret|tap|try it|copy link|reset", book.text)
    assert "https://example.org/cliffs/rules/#cliff.fall" in book.links(falling)
    # Two dice show a 5 or a 6 with a chance of 1 − (2/3)².
    assert "55.6%" in book.text

    (lost,) = book.numbers("[The crag]")
    assert f"docs/ledges.md: The picture “lost.png” is missing. It belongs on page {lost}." in faults
    assert "torn.png” cannot be read" in faults
    assert "dot.png" not in faults

    assert all(words in book.text for words in ("Mast 21 10", "Drop the half."))
    assert not re.search("Count the half|another reading", book.text)
    assert all(words in literal.text for words in ("Mast 21 11", "Count the half.", "follows another reading"))
    assert [round(each.reader.pages[0].mediabox.width) for each in (book, literal)] == [595, 420]


def test_a_folder_of_notes_prints_and_names_the_font_that_it_lacks(tmp_path, rulebook, monkeypatch):
    import typst

    fonts = typst.Fonts
    monkeypatch.setattr(typst, "Fonts", lambda **_: fonts(include_system_fonts=False))
    endless = "<table><tr><td>" + "Deeper. " * 1500 + "Bottom.</td></tr></table>"
    write(tmp_path / "notes", {"Cave.md": f"Go to [[Pit]]. 火 ไทย\n\n{'Dark. ' * 2500}Light.", "Pit.md": endless})
    status, _, faults = rulebook("pdf", str(tmp_path / "notes"), "--out", str(tmp_path / "new/notes.pdf"))
    book = Book(tmp_path / "new/notes.pdf")
    assert status == 0
    assert re.findall(r"Install ([\w ]+),", faults) == ["Noto Sans Thai", "Noto Sans CJK"]
    assert (book.text.count("Dark."), book.text.count("Deeper.")) == (2500, 1500)


def test_stat_blocks_under_headings_stay_whole_and_a_roll_stays_in_its_sentence(tmp_path, rulebook):
    flight = "It flits.\n\n"
    beasts = (f"## Bat {n}\n\n**AC** {n} **HP** 4\n\n{flight * n}### Actions\n\nBite {n}.\n" for n in range(12, 24))
    dark = (
        "Roll `dice: [[Dark#^finds]]`, and go on.\n\n| dice: 1d2 | Find |\n|-|-|\n| 1 | Bone |\n| 2 | Ash |\n^finds\n"
    )
    write(tmp_path / "notes", {"Beasts.md": "\n".join(beasts), "Dark.md": dark})
    assert rulebook("pdf", str(tmp_path / "notes"), "--out", str(tmp_path / "notes.pdf"), "--paper", "a5")[0] == 0
    book = Book(tmp_path / "notes.pdf")
    for number in range(12, 24):
        assert book.numbers(f"Bite {number}.") == book.numbers(f"Bat {number} AC") != []
    assert any("Roll Finds, and go on." in page.extract_text() for page in book.reader.pages)


def test_a_build_publishes_the_pdf_and_links_to_it_only_when_it_is_there(tmp_path, monkeypatch):
    write(tmp_path, {"mkdocs.yml": "site_name: Notes\nplugins: [rulebook]", "docs/index.md": "# Start\n\nRoll 1d6."})

    def links(paper):
        monkeypatch.setenv("RULEBOOK_PDF", paper)
        assert run("mkdocs", "build", "--strict", cwd=tmp_path).returncode == 0
        return 'href="book.pdf"' in (tmp_path / "site/index.html").read_text("utf-8")

    assert not links("")
    assert links("letter")
    assert "Roll 1d6." in Book(tmp_path / "site/book.pdf").text
    assert "book.pdf" not in (tmp_path / "site/rulebook-offline.js").read_text("utf-8")


def test_mistakes_are_explained(tmp_path, rulebook, monkeypatch):
    write(tmp_path, {"mkdocs.yml": "site_name: Notes\nplugins: [rulebook]", "docs/lore/index.md": "# Lore"})
    monkeypatch.chdir(tmp_path)
    assert "Did you mean “lore”?" in rulebook("pdf", "lor", "--out", "book.pdf")[2]
    assert rulebook("pdf", "--out", "mkdocs.yml")[0] == 2
    write(tmp_path, {"docs/lore/index.md": "---\npdf: {colour: green}\n---\n# Lore"})
    assert "docs/lore/index.md: Write the colour" in rulebook("pdf", "--out", "book.pdf")[2]
    monkeypatch.setattr(typesetter, "find_spec", lambda _: None)
    assert 'pip install ".[pdf]"' in rulebook("pdf", "--out", "book.pdf")[2]
    assert not (tmp_path / "book.pdf").exists()


@given(st.lists(st.tuples(st.sampled_from("ppphbtc"), st.integers(1, 70)), min_size=1, max_size=40))
@settings(max_examples=150, derandomize=True, deadline=None)
def test_pages_hold_every_piece_in_order_and_none_is_overfull_or_nearly_empty(parts):
    paper, pieces, heights = PAPERS["a4"], [], {}
    for kind, size in parts:
        frame = Frame(kind, whole=1 if kind == "b" else 0.4)
        heights[frame] = 12
        new = {
            "p": [Piece("paragraph")],
            "h": [Piece("heading", sticky=True), Piece("paragraph")],
            "c": [Piece("chapter", wide=True, sticky=True, needs=0.3), Piece("paragraph")],
            "b": [Piece("boxed", (frame,)) for _ in range(size // 2 + 1)],
            "t": [Piece("row", (frame,), gap=0, wide=True) for _ in range(size)],
        }[kind]
        heights |= {piece: 14 if piece.frames or piece.sticky else size * 2 for piece in new}
        pieces += new
    pages = paginate(pieces, heights, paper)
    columns = [(band, column) for page in pages for band in page.bands for column in band.columns]
    assert [piece for _, column in columns for piece in column] == pieces
    assert all(band.top + sum(steps(column, heights)) <= paper.down + LEEWAY for band, column in columns)
    assert not any(column[-1].code == "heading" for _, column in columns if column)
    assert not any(page.bands[-1].columns[0][-1].code == "chapter" for page in pages)
    assert all(page.used > paper.down / 4 for page in pages[:-1])


@pytest.mark.thorough
def test_our_books_print_whole_and_say_nothing_of_taps(tmp_path):
    manuscript = read_manuscript(ROOT / "mkdocs.yml")
    for name in SHIPPED:
        book, faults = printed(manuscript, tmp_path, name)
        assert faults == []
        assert re.findall(r"(?i).{0,30}\b(?:tap|click)\b.{0,30}", book.text) == []
        assert min(len(page.split()) for page in book.pages[1:-1]) > 100
        assert name != "matrix" or len(book.pages) <= 24
