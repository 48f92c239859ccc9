"""The framework's words in a site's language: a gettext catalogue, with the author's own words laid over it."""

import gettext
import io
import json
import re
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_core.api.errors import AuthorError, did_you_mean, quoted

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

GENERATOR = Path(__file__).parent.parent
CATALOGUES = Path(__file__).with_name("locale")
Words = dict[str, str | list[str]]

_IN_STYLES = re.compile(r'var\((--rb-say-[\w-]+), "([^"]+)"\)')


@cache
def in_styles() -> dict[str, str]:
    """A stylesheet takes its words from custom properties."""
    return dict(
        pair
        for path in GENERATOR.glob("static/styles/**/*.css")
        for pair in _IN_STYLES.findall(path.read_text("utf-8"))
    )


def phrases() -> dict[str, str]:
    """Every phrase that the framework shows, with its plural if it has one. A test keeps each catalogue whole."""
    ids: Any = (message.id for message in _parsed(CATALOGUES / "de.po") if message.id)
    return dict((each, "") if isinstance(each, str) else each for each in ids)


def _parsed(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po  # A site in English never pays for this import.

    try:
        # Babel knows only one spelling of this header.
        text = re.sub(rb"(?i)\b(nplurals|plural)\s*=\s*", lambda each: each[1].lower() + b"=", path.read_bytes())
        catalogue = read_po(io.BytesIO(text), abort_invalid=True)
        gettext.c2py(catalogue.plural_expr)
    except (OSError, ValueError, PoFileError) as error:
        raise AuthorError(f"This catalogue cannot be read: {error}", str(path)) from None
    return catalogue


def read_catalogue(path: Path) -> tuple[Words, str, int]:
    """Its finished translations, the plural form of each number up to 199, and how many forms there are."""
    catalogue = _parsed(path)
    form_of = gettext.c2py(catalogue.plural_expr)
    words: Words = {}
    for message in catalogue:
        texts: Any = message.string
        if message.id and not message.fuzzy and (all(texts) if message.pluralizable else texts):
            words[message.id[0] if message.pluralizable else str(message.id)] = (
                list(texts) if message.pluralizable else texts
            )
    return words, "".join(str(form_of(number)) for number in range(200)), catalogue.num_plurals


class Language:
    """`own` is the “words” setting: the path of a catalogue, or a mapping from English phrases."""

    def __init__(self, code: str, own: str | Mapping[str, object], root: Path) -> None:
        self.words: Words = {}
        self.forms = "".join("0" if number == 1 else "1" for number in range(200))
        self._plurals = 2
        shipped = CATALOGUES / f"{re.split('[-_]', code)[0].lower()}.po"
        if shipped.is_file():
            self.words, self.forms, self._plurals = read_catalogue(shipped)
        if isinstance(own, str):
            theirs, self.forms, self._plurals = read_catalogue(root / own)
            # A catalogue that was written for an earlier release may have phrases that are no longer shown.
            known = phrases()
            own = {english: text for english, text in theirs.items() if english in known}
        self.words |= self._checked(own)

    def _checked(self, own: Mapping[str, object]) -> Words:
        known, words = phrases() if own else {}, Words()
        for key, wanted in own.items():
            # YAML reads a bare Yes or No as true or false.
            english = {True: "Yes", False: "No"}[key] if isinstance(key, bool) else str(key)
            where = f"The “words” setting, for {quoted(english)}"
            if english not in known:
                raise AuthorError(f"The framework has no such phrase. {did_you_mean(english, known)}", where)
            texts: list[Any] = wanted if isinstance(wanted, list) else [wanted]
            needed = self._plurals if known[english] else 1
            if len(texts) != needed or not all(isinstance(each, str) for each in texts):
                shape = f"a list of its {needed} plural forms" if known[english] else "its text, in quotes"
                raise AuthorError(f"Give {shape}.", where)
            blanks = {"{count}"} if known[english] else set()
            blanks |= set(re.findall(r"\{\w+\}", english + known[english]))
            for stray in set(re.findall(r"\{[^{}]*\}|[{}]", " ".join(texts))) - blanks:
                raise AuthorError(f"{quoted(stray)} stands for nothing. {did_you_mean(stray, sorted(blanks))}", where)
            words[english] = texts if known[english] else texts[0]
        return words

    @property
    def spoken(self) -> dict[str, object] | None:
        return {"words": self.words, "forms": self.forms} if self.words else None

    @cached_property
    def for_rules(self) -> bytes:
        return json.dumps(self.spoken, ensure_ascii=False).encode()

    def script(self, for_rules: str) -> bytes:
        """Runs before the framework's own scripts. `for_rules` is where they find Python's words."""
        code = "".join(path.read_text("utf-8") for path in GENERATOR.glob("static/**/*.js"))
        words = {english: text for english, text in self.words.items() if f'"{english}"' in code}
        spoken = json.dumps({"words": words, "forms": self.forms, "forRules": for_rules}, ensure_ascii=False)
        styles = (
            f'document.documentElement.style.setProperty("{name}", JSON.stringify({json.dumps(text)}));\n'
            for name, english in in_styles().items()
            if (text := self.words.get(english))
        )
        return f"self.rulebookLanguage = {spoken};\n{''.join(styles)}".encode()
