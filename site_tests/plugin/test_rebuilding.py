"""What a rebuild may take on trust, and what a built site's search holds."""

import json

import pytest

from rulebook_macros.compiler import compile_site
from rulebook_macros.errors import BuildError
from rulebook_macros.project import Project
from site_tests.support.authoring import edit, rule, write
from site_tests.support.drivers import parse_html
from site_tests.support.hosting import run


@pytest.fixture
def rebuild(book, tmp_path, monkeypatch):
    """Checks the book as a build does, and returns the wounds of its default fall."""
    monkeypatch.setenv("RULEBOOK_CACHE", str(tmp_path / "cache"))

    def rebuild():
        return compile_site(Project(book)).pages.project.ask("calc", tool="lantern.fall")["headline"]

    return rebuild


def test_a_quick_edit_of_the_same_length_shows_and_old_records_go(book, rebuild, tmp_path):
    assert [rebuild(), rebuild(), rebuild()] == ["4 wounds"] * 3
    edit(book / "rules/lantern/falling.py", "SAFE_DROP = 2", "SAFE_DROP = 4")
    assert [rebuild(), rebuild()] == ["2 wounds"] * 2
    assert len(list((tmp_path / "cache").rglob("links.json"))) == 1


def test_a_rebuild_repeats_no_answer_once_its_rule_or_its_language_has_changed(book):
    write(book, {"rules/lantern/extra.py": rule(body="Result(Headline(shown(1234)))")})
    write(book, {"docs/extra.md": ":: calculator lantern.extra"})

    def headline():
        assert run("mkdocs", "build", cwd=book).returncode == 0
        return parse_html((book / "site/extra/index.html").read_text("utf-8")).having("data-headline")[0].text

    assert [headline(), headline()] == ["1,234"] * 2
    edit(book / "rules/lantern/extra.py", "1234", "4321")
    assert headline() == "4,321"
    edit(book / "mkdocs.yml", "  name: material", "  name: material\n  language: de")
    assert headline() == "4 321"


def test_a_mistake_in_a_book_that_had_passed_fails_every_rebuild(book, rebuild):
    rebuild()
    write(book, {"rules/lantern/extra.py": rule(above="import yaml")})
    for _ in range(2):
        with pytest.raises(BuildError, match="The browser has no module “yaml”"):
            rebuild()


def test_a_heading_lost_from_a_page_is_missed_though_the_rules_are_the_same(book, rebuild):
    steps = 'Result(Headline("Done"), Steps(Step("Drop", 1, rule="drop")))'
    write(book, {"rules/lantern/extra.py": rule(body=steps), "docs/extra.md": "# Drop {#drop}"})
    rebuild()
    write(book, {"docs/extra.md": "# Drop"})
    with pytest.raises(BuildError, match=r"extra.py:8: No heading .*#drop"):
        rebuild()


def test_search_holds_the_words_of_a_table_and_none_of_a_calculator(book):
    plain = 'Result(Table(["Light", "Reach"], [["Glow worm", "One pace"]]))'
    source = rule(body=plain).replace("@calculator", "@table")
    write(
        book,
        {"rules/lantern/extra.py": source, "docs/index.md": ":: table lantern.extra\n\n:: calculator lantern.fall"},
    )
    assert run("mkdocs", "build", cwd=book).returncode == 0
    entries = json.loads((book / "site/search/search_index.json").read_bytes())["docs"]
    words = " ".join(" ".join(entry["text"] for entry in entries if not entry["location"]).split())
    assert "Glow worm One pace" in words
    assert "4 wounds" not in words
    assert "Copy result" not in words
    page = (book / "site/index.html").read_text("utf-8")
    assert page.index("Glow worm</th>") < page.index("4 wounds") < page.index("Copy result")
