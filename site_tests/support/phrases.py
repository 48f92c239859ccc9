"""Finds every phrase that the framework marks for translation."""

import ast
import re

from babel.messages.extract import extract_from_file

from rulebook_macros.language.catalogues import GENERATOR, in_styles
from site_tests.support.hosting import ROOT

MARKS = {"tr": (1,), "Later": (1,), "trn": (1, 2)}


def in_python(path):
    """Before Python 3.12, Babel cannot see inside an f-string."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and (places := MARKS.get(getattr(node.func, "id", ""))):
            texts = [getattr(node.args[place - 1], "value", None) for place in places]
            if all(isinstance(text, str) for text in texts):
                yield texts


def in_script(path):
    """Babel loses a phrase that fills a blank of another."""
    for one, *counted in re.findall(r'\btr\(\s*"([^"]+)"|\btrn\(\s*"([^"]+)",\s*"([^"]+)"', path.read_text("utf-8")):
        yield [one] if one else counted


def in_template(path):
    for _, message, *_ in extract_from_file("jinja2.ext:babel_extract", path, MARKS):
        yield [message] if isinstance(message, str) else message


def marked_phrases():
    """Each phrase, with its plural if it has one."""
    sources = (
        path for top in (ROOT / "rules_core", GENERATOR) for path in top.rglob("*.py") if "games" not in path.parts
    )
    found = [
        *(texts for path in sources for texts in in_python(path)),
        *(texts for path in GENERATOR.glob("static/**/*.js") for texts in in_script(path)),
        *(texts for path in GENERATOR.glob("markdown/templates/*.html") for texts in in_template(path)),
        *([text] for text in in_styles().values()),
    ]
    return {one: "".join(many) for one, *many in found}
