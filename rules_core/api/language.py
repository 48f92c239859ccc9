"""The framework's own words, in the site's language. The build compiles them from a gettext catalogue.

A {name} in a phrase is filled from the values. A book's own words are never translated.
"""

from collections.abc import Callable, Mapping
from typing import Any

_spoken: dict[str, Any] = {"words": {}}
# Whatever remembers finished text must forget it when the language changes.
on_change: list[Callable[[], object]] = []


def speak(language: Mapping[str, Any] | None) -> None:
    """`words` maps each English phrase to its text, or to its plural forms. `forms` picks one for 0 to 199."""
    wanted = dict(language or {"words": {}})
    if wanted != _spoken:
        _spoken.clear()
        _spoken.update(wanted)
        for forget in on_change:
            forget()


def tr(english: str, /, **values: object) -> str:
    text: str = _spoken["words"].get(english, english)
    return text.format_map(values) if values else text


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    if forms := _spoken["words"].get(one):
        text: str = forms[int(_spoken["forms"][abs(count) if abs(count) < 200 else 100 + abs(count) % 100])]
    else:
        text = one if count == 1 else many
    return text.format_map({"count": localised(f"{count:,}"), **values})


def localised(digits: str) -> str:
    """A number that is written in English, with this language's marks for thousands and for decimals."""
    sample = tr("1,000.5")
    return digits if sample == "1,000.5" else digits.translate({44: sample[1:-5], 46: sample[-2]})


class Later(str):
    """A phrase that is declared before the language is known, such as a field's label. `str` translates it."""

    __slots__ = ()

    def __str__(self) -> str:
        return tr(str.__str__(self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
