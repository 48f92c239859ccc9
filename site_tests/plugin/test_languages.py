"""The framework's words: one catalogue, whole in each language, with nothing left outside it."""

import ast
import re

import pytest

from rulebook_macros.language.catalogues import CATALOGUES, Language, read_catalogue
from rules_core.api.errors import AuthorError
from rules_core.api.language import speak, trn
from site_tests.core.test_manual import books  # noqa: F401
from site_tests.support.authoring import edit, write
from site_tests.support.drivers import Player, Widget, parse_html
from site_tests.support.hosting import ROOT
from site_tests.support.phrases import marked_phrases

GENERATOR = ROOT / "macros/rulebook_macros"
WORDS = re.compile(r"^[A-Z][a-z]+(?:[ .…:]|$)|^A [a-z]|[a-z]{2} [a-z]{2,}\.$")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak(None)


def blanks(*texts):
    return set(re.findall(r"\{\w+\}", " ".join(texts)))


@pytest.fixture(scope="module")
def marked():
    return marked_phrases()


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_catalogue_has_every_phrase_and_no_other(code, marked):
    (words, *_), wanted = read_catalogue(CATALOGUES / f"{code}.po"), marked
    assert sorted(wanted.keys() ^ words.keys()) == []
    for english, plural in wanted.items():
        texts = words[english] if plural else [words[english]]
        # A game's name for a round cannot be declined, so other languages do without it.
        assert [blanks(text) for text in texts] == [blanks(english) - {"{round}"}] * (2 if plural else 1), english
    assert "Model-translated" in (CATALOGUES / f"{code}.po").read_text("utf-8")


def unmarked_in_python(node):
    """Messages for authors, and docstrings, are left out."""
    called = getattr(getattr(node, "func", None), "id", None) or getattr(getattr(node, "func", None), "attr", "")
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or called in (
        "tr",
        "trn",
        "Later",
        "AuthorError",
        "TypeError",
        "ValueError",
        "_mistake",
        "TypeVar",
    ):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and WORDS.search(node.value):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from unmarked_in_python(child)


def test_no_words_for_readers_are_left_outside_the_catalogue():
    python = [path for folder in ("engine", "play", "render") for path in ROOT.glob(f"rules_core/{folder}/**/*.py")]
    found = [text for path in python for text in unmarked_in_python(ast.parse(path.read_bytes()))]
    for path in GENERATOR.glob("static/app/**/*.js"):
        code = re.sub(r"(?m)^\s*(//|/?\*).*", "", path.read_text("utf-8"))
        code = re.sub(r'\btr\(\s*"[^"]*"|\btrn\(\s*"[^"]*",\s*"[^"]*"', "", code)
        found += [text for _, text in re.findall(r'(["`])(.*?)\1', code) if WORDS.search(text)]
    for path in GENERATOR.glob("markdown/templates/*.html"):
        page = parse_html(re.sub(r"\{[{%#].*?[}%#]\}", "", path.read_text("utf-8")))
        spoken = (
            each.attrs.get(name) for each in page.find_all(bool) for name in ("aria-label", "title", "placeholder")
        )
        found += [text for text in (page.text, *spoken) if re.search("[A-Za-z]{3}", text or "")]
    for path in GENERATOR.glob("static/styles/**/*.css"):
        found += re.findall(r'content: (?:"[^"\n]*" / )?"([^"\n]*[a-z]{3}[^"\n]*)"', path.read_text("utf-8"))
    keys_and_headers = {"Escape", "Tab", "Checksum"}
    never_shown = {"The copy is not whole.", "Earlier work is still waiting.", "A site with no tools has no saves."}
    never_shown |= {"The view is nested too deeply.", "It is too large."}
    assert set(found) - keys_and_headers - never_shown == {"New scene"}


def test_a_scene_is_played_in_german():
    speak(Language("de", {}, ROOT).spoken)
    fight = Widget("manual_fight.fight").act("Add a fighter", initiative=15).act("Add a fighter", initiative=7)
    assert fight.press("Nächste Runde").log[-1] == "Runde 1. Brann ist am Zug."
    assert "40,0% to hit" in fight.press("Attack").text
    assert fight.fill(to_hit=2000).errors == ["2 000 liegt außerhalb des Bereichs: Erlaubt ist 1 bis 20."]
    assert "Wer oder was" in fight.press("Aufdecken oder verbergen").text
    assert "Ganz aufgedeckt" in fight.text
    for name in ("Brann", "Brann 2"):
        fight.do("cancel").act("Aufdecken oder verbergen", subject=name, exposure="party")
    assert Player(fight, "Brann").press("Zug beenden").log == ["Brann: Zug beenden. Brann 2 ist am Zug."]
    assert (fight.state["name"], "Rückblick" in fight.act("Sitzung beenden").text) == ("Neue Szene", True)


@pytest.mark.parametrize(
    ("start", "count"), [("nplurals=3; plural=", 3), ("nplurals = 3;plural = ", 3), ("nplurals=4; plural=", 4)]
)
def test_plurals_follow_the_catalogues_rule(tmp_path, start, count):
    """Some editors add a fourth form, for fractions, which no whole number takes."""
    rule = f"{start}(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
    words = ["wiersz", "wiersze", "wierszy", "wiersza"][:count]
    forms = "".join(f'msgstr[{index}] "{{count}} {word}"\n' for index, word in enumerate(words))
    head = f'msgid ""\nmsgstr ""\n"Plural-Forms: {rule}\\n"\n\n'
    write(tmp_path, {"pl.po": f'{head}msgid "{{count}} row"\nmsgid_plural "{{count}} rows"\n{forms}'})
    speak(Language("pl", "pl.po", tmp_path).spoken)
    said = [trn("{count} row", "{count} rows", count) for count in (1, 3, 12, 22, 301, 512, 522)]
    assert [each.split()[1] for each in said] == [
        "wiersz",
        "wiersze",
        "wierszy",
        "wiersze",
        "wierszy",
        "wierszy",
        "wiersze",
    ]
    speak(Language("fr", {}, tmp_path).spoken)
    assert trn("{count} row", "{count} rows", 0) == "0 ligne"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"Roll agian": "x"}, "Did you mean “Roll again”"),
        ({"Roll {dice}": "Wirf {würfel}"}, "“{würfel}” stands for nothing"),
        ({"{count} row": "Zeilen"}, "a list of its 2 plural forms"),
        ("absent.po", "cannot be read"),
    ],
)
def test_a_mistake_in_the_authors_words_is_explained(words, message):
    with pytest.raises(AuthorError, match=message):
        Language("en", words, ROOT)


def test_an_example_may_spell_its_chance_in_either_language(book, rulebook):
    edit(book / "mkdocs.yml", "  name: material", "  name: material\n  language: de")
    rule = 'from fractions import Fraction\nfrom rules_core import *\n@calculator("Luck")\ndef luck():\n'
    examples = (f":: example lantern.luck\n    expect: {chance}\n\n" for chance in ("12.5%", "12,5%"))
    rule += "    return Result(Headline(percent(Fraction(1, 8))))"
    write(book, {"rules/lantern/luck.py": rule, "docs/luck.md": "".join(examples) + ":: calculator lantern.luck"})
    assert rulebook("check")[0] == 0
