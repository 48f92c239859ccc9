"""What one book answered in the last build. A rule is a pure function, so the same files give the same answers."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from .runtime.download import read_checked, write_checked


class Answers:
    """The `file` must be named after everything that an answer rests on. With none, they last only for this build."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._earlier: dict[str, str] = json.loads((file and read_checked(file)) or "{}")
        self._used: dict[str, str] = {}

    def to(self, question: str, work_out: Callable[[], str]) -> str:
        key = sha256(question.encode(errors="surrogatepass")).hexdigest()
        if key not in self._used:
            self._used[key] = self._earlier[key] if key in self._earlier else work_out()
        return self._used[key]

    def keep(self) -> None:
        if self._file and self._used.keys() != self._earlier.keys():
            write_checked(self._file, json.dumps(self._used).encode())
