"""Typst: it measures, it sets type, and it knows which letters its fonts have."""

import hashlib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import BuildError
from .pieces import string

_STYLE = Path(__file__).with_name("book.typ")
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH", "BOPOMOFO")
_EAST_ASIAN_SIGNS = range(0x3000, 0x3400)
_BATCH = 150
_EMOJI = range(0x1F000, 0x1FB00)


def require() -> None:
    if not (find_spec("typst") and find_spec("segno")):
        raise BuildError(
            "A PDF needs the optional extra “pdf”, which is not installed. "
            'In the folder that you installed Live Rulebook from, run: pip install ".[pdf]"\n'
            "From anywhere else, this does the same: pip install typst segno"
        )


class Picture(NamedTuple):
    code: str
    width: float
    height: float


class Typesetter:
    """Typst can read only what is put in its `folder`."""

    def __init__(self, folder: Path, font_folders: Sequence[Path]) -> None:
        import typst

        self._folder, self.failure = folder, typst.TypstError
        self._fonts = typst.Fonts(font_paths=list(font_folders))
        self._compiler = typst.Compiler(root=folder, font_paths=self._fonts)
        self._pictures: dict[str, Picture | None] = {}
        self._preamble = ""

    def use(self, settings: str) -> None:
        self._preamble = f"#let book = {settings}\n{_STYLE.read_text('utf-8')}\n"

    def _source(self, text: str) -> Path:
        (source := self._folder / "main.typ").write_text(text, "utf-8")
        return source

    def _value(self, code: str, preamble: str = "") -> Any:
        import typst

        source = self._source(f"{preamble}#context [#metadata({code})<value>]")
        return json.loads(typst.query(source, "<value>", "value", one=True, root=self._folder, font_paths=self._fonts))

    def picture(self, data: bytes) -> Picture | None:
        """None if Typst cannot read it."""
        name = hashlib.sha256(data).hexdigest()
        if name not in self._pictures:
            (self._folder / name).write_bytes(data)
            try:
                size = self._value(f'measure(image("{name}")).values().map(length.pt)')
                self._pictures[name] = Picture(f'"{name}"', *size) if all(size) else None
            except RuntimeError:
                self._pictures[name] = None
        return self._pictures[name]

    def heights(self, sized: Iterable[tuple[str, float]]) -> list[float]:
        """That of each piece of code, at its width."""
        calls, heights = [f"height-of({code},{width:.2f}pt),\n" for code, width in sized], []
        for start in range(0, len(calls), _BATCH):
            heights += self._value(f"({''.join(calls[start : start + _BATCH])})", self._preamble)
            # Typst keeps every layout that it has made, and forgets old ones only when it compiles.
            self._compiler.compile(self._source(""), format="svg")
        return heights

    def pdf(self, code: str) -> bytes:
        made = self._compiler.compile(self._source(f"{self._preamble}#{{\n{code}\n}}"))
        assert isinstance(made, bytes)
        return made

    def missing_fonts(self, letters: Iterable[str]) -> dict[str, str]:
        """The letters that no font here has, under the name of one that has them."""
        unusual = sorted(each for each in set(letters) if each > "\x7f" and unicodedata.category(each)[0] in "LNPS")
        try:
            # Only an archival PDF is refused for a letter that cannot be drawn.
            probe = "".join(f"#par({string(letter)})\n" for letter in unusual)
            self._compiler.compile(self._source(probe), pdf_standards=["a-2b"])
        except self.failure as error:
            fonts: dict[str, str] = defaultdict(str)
            for letter in re.findall(r'the text `"(.)"` could not be displayed', error.diagnostic):
                fonts[_font_for(letter)] += letter
            return fonts
        return {}


def _font_for(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    if script.startswith(_EAST_ASIAN) or ord(letter) in _EAST_ASIAN_SIGNS:
        return "Noto Sans CJK"
    if ord(letter) in _EMOJI or unicodedata.east_asian_width(letter) == "W":
        return "Noto Color Emoji"
    return f"Noto Sans {script.title()}" if letter.isalpha() and script != "MATHEMATICAL" else "Noto Sans Symbols"
