"""Compiles Python to the browser's bytecode, which is most of what makes start-up quick."""

import importlib.util
import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import BuildError
from .pins import BYTECODE_MAGIC, PYTHON


class Compiler(NamedTuple):
    """A command that replaces the sources in a zip file with their bytecode. With no command, sources are shipped."""

    name: str
    command: tuple[str, ...] = ()

    def compile(self, files: Mapping[str, bytes], *, docstrings: bool = True) -> dict[str, bytes]:
        """The same files, each .py replaced by its .pyc."""
        sources = {name: data for name, data in files.items() if name.endswith(".py")}
        if not (self.command and sources):
            return dict(files)
        with tempfile.TemporaryDirectory() as scratch:
            archive = Path(scratch, "sources.zip")
            archive.write_bytes(zipped(sources))
            # Column numbers for tracebacks are a fifth of the download, and no reader sees a traceback.
            lean = {**os.environ, "PYTHONNODEBUGRANGES": "1", "PYTHONOPTIMIZE": "" if docstrings else "2"}
            run = subprocess.run([*self.command, archive], env=lean, capture_output=True, text=True, errors="replace")
            if run.returncode:
                errors = [
                    line for line in run.stderr.splitlines() if ("Error" in line or "File " in line) and len(line) < 300
                ]
                raise BuildError(f"Compiling with {self.name} failed: {' '.join(errors[-2:]) or run.returncode}")
            compiled = unzipped(archive.read_bytes())
        # Bytecode from another Python would compile without complaint, and then fail in the browser.
        if not all(compiled.get(f"{name}c", b"").startswith(BYTECODE_MAGIC) for name in sources):
            raise BuildError(f"{self.name} did not produce bytecode for Python {PYTHON[0]}.{PYTHON[1]}.")
        # The twelve bytes after the magic date the source. Blanking them makes builds repeatable.
        undated = {name: BYTECODE_MAGIC + bytes(12) + data[16:] for name, data in compiled.items()}
        return {**{name: data for name, data in files.items() if name not in sources}, **undated}


SOURCE = Compiler("source")


def best_compiler(runtime: Path) -> Compiler:
    if importlib.util.MAGIC_NUMBER == BYTECODE_MAGIC and importlib.util.find_spec("pyodide_build"):
        return Compiler("pyodide-build", (sys.executable, "-m", "pyodide_cli", "py-compile", "--silent"))
    if (node := shutil.which("node")) and _major_version(node) >= 18:
        return Compiler("node", (node, str(Path(__file__).with_name("compile.mjs")), str(runtime)))
    return SOURCE


def _major_version(node: str) -> int:
    major = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.lstrip("v").partition(".")[0]
    return int(major) if major.isdigit() else 0


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip with no dates in it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method, compresslevel=9)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
