"""A place in a rules file: what is written there, and its line."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from ..api.errors import AuthorError, RuleError, did_you_mean, quoted
from ..api.forms.decoding import flag, whole_number
from ..api.words import capitalised, slug
from ..formulas.checking import Scope
from ..formulas.formula import Formula, Template
from ..formulas.reading import WORDS, read_formula

MOST_NAMES = 200
COMMAS = "Between braces, put quotes round anything that has a comma."


class Place:
    """`written` is a line and a value: a text, None, or a list or a mapping of more such pairs."""

    def __init__(self, file: str, key: str, written: Any) -> None:
        self.file, self.key = file, key
        self.line, self.value = written

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> Place:
        """A key that is absent is empty, and has the line of what should hold it."""
        return Place(self.file, key, (self.value if self.is_mapping else {}).get(key, (self.line, None)))

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_text(self) -> bool:
        return isinstance(self.value, str)

    @property
    def name(self) -> str:
        return slug(self.key)

    @property
    def label(self) -> str:
        return self["label"].text() or titled(self.key)

    @property
    def title(self) -> str:
        return self["title"].text() or capitalised(self.key.replace("_", " "))

    def saying(self, value: Any) -> Place:
        """What the file is taken to mean here."""
        return Place(self.file, self.key, (self.line, value))

    def mistake(self, message: str) -> AuthorError:
        return AuthorError(message, self.where)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            raise self.mistake(f"{quoted(self.key)}: {error}") from None

    @property
    def _slip(self) -> str:
        """Advice, if this key is only a scrap that YAML has split from its neighbour."""
        if self or self.key.isidentifier():
            return ""
        return "Put a space after its colon." if ":" in self.key else COMMAS

    def only(self, keys: Collection[str]) -> Place:
        for each in self.entries():
            if each.key not in keys:
                offer = each._slip or did_you_mean(each.key, keys)
                raise each.mistake(f"{quoted(self.key)} has no key {quoted(each.key)}. {offer}")
        return self

    def entries(self) -> list[Place]:
        if self and not self.is_mapping:
            how = "with no dash before it" if isinstance(self.value, list) else "with a space after the colon"
            raise self.mistake(f"Beneath {quoted(self.key)}, write each entry on its own line as name: value, {how}.")
        return [self[key] for key in self.value or ()]

    def named(self, *taken: Collection[str]) -> dict[str, Place]:
        """Entries whose keys are to be names in formulas."""
        places: dict[str, Place] = {}
        for each in self.entries():
            if len(places) == MOST_NAMES:
                raise each.mistake(f"{quoted(self.key)} is past the limit of {MOST_NAMES} entries.")
            if not _is_name(each.name):
                advice = each._slip or "Start it with a letter, and use a word that is not dice."
                raise each.mistake(f"{quoted(each.key)} cannot be a name. {advice}")
            if ":" in each.key:
                raise each.mistake(f"{quoted(each.key)} needs a space after its colon.")
            if any(each.name in some for some in (places, *taken)):
                raise each.mistake(f"The name {quoted(each.key)} is already in use here. Choose another.")
            places[each.name] = each
        return places

    def listed(self) -> list[Place]:
        """One value alone is a list of one."""
        if isinstance(self.value, list):
            return [Place(self.file, self.key, each) for each in self.value]
        return [self] if self else []

    def text(self, default: str = "") -> str:
        if self and not self.is_text:
            raise self.mistake(f"{quoted(self.key)} should be text. If it has a brace or a colon, put quotes round it.")
        return self.value.strip() if self else default

    def required(self, example: str) -> Place:
        if not self:
            raise self.mistake(f"{quoted(self.key)} is missing. Write it as in {self.key}: {example}")
        return self

    def number(self, default: int = 0) -> int:
        with self.blamed():
            return whole_number(self.text()) if self else default

    def flag(self, *, default: bool = False) -> bool:
        with self.blamed():
            return flag(self.text()) if self else default

    def one_of(self, names: Collection[str], default: str = "") -> str:
        if self and slug(self.text()) not in names:
            offer = did_you_mean(self.text(), names)
            raise self.mistake(f"{quoted(self.key)} cannot be {quoted(self.text())}. {offer}")
        return slug(self.text()) if self else default

    def formula(self, scope: Scope, *, listing: bool = False) -> Formula:
        return Formula(self.required("1 + 1").text(), self.where, scope, listing=listing)

    def fixed(self, scope: Scope) -> Formula:
        return self.formula(scope).without_dice("Roll them in a step of a calculator or an action.")

    def template(self, scope: Scope) -> Template:
        return Template(self.text(), self.where, scope)

    def literal(self) -> Any:
        """A number or a truth where the text is one, and otherwise the text."""
        text = self.text()
        if re.fullmatch(r"[-+−]?[0-9]{1,12}(\.[0-9]{1,9})?", text):
            number = Fraction(text.replace("−", "-"))
            return number.numerator if number.denominator == 1 else number
        return {"true": True, "false": False}.get(text.lower(), text) if self else None


def titled(key: str) -> str:
    """A name of two letters, such as hp, is taken for initials."""
    return key.upper() if re.fullmatch("[a-z]{2}", key) else capitalised(key.replace("_", " "))


def _is_name(name: str) -> bool:
    try:
        return name not in WORDS and read_formula(name).kind == "name"
    except RuleError:
        return False
