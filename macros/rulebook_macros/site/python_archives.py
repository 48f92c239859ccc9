"""Packs what the browser's Python needs: the runtime, part of the standard library, and the compiled rules."""

import json
import lzma
import os
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

from ..project import Project
from ..runtime.compiler import SOURCE, Compiler, best_compiler, unzipped, zipped
from ..runtime.download import Report, cache_folder, fetch, read_checked, write_checked
from ..runtime.pins import NOT_AT_START_UP, PYODIDE, START_UP
from .browser_files import GENERATOR, Files, book_files, core_files, digest, files_in, formula_files, package_files

LIBRARY = "library"
_WASM = "pyodide.asm.wasm"
_RUNTIME = f"pyodide-{PYODIDE.version}"


def python_files(project: Project, report: Report, *, serving: bool) -> tuple[dict[str, object], Files]:
    """The runtime and the compiled rules, and what the manifest says of them."""
    runtime = runtime_folder(project, report)
    compiler = best_compiler(runtime)
    if compiler is SOURCE:
        report(
            "No compiler was found, so calculators will start about three times slower. "
            "Install Node.js, or build with Python 3.14."
        )
    archives = _Archives(compiler, report)
    archives.add(LIBRARY, PYODIDE.version, lambda: _start_up(runtime))
    archives.add_files("core", core_files())
    if project.rules_paths:
        archives.add_files("formulas", formula_files())
    if packages := package_files(project):
        archives.add_files("packages", packages)
    modules = b"|".join(re.escape(module.encode()) for package in project.bundled for module in package.modules)
    needs = {}
    for book_id in project.books:
        files = book_files(project, book_id, for_browser=True)
        archives.add_files(f"book-{book_id}", files, compiled=not serving)
        uses_packages = packages and any(re.search(rb"\b(?:%b)\b" % modules, data) for data in files.values())
        needs[book_id] = [*(["packages"] if uses_packages else []), *["formulas"] * (book_id in project.rules_paths)]
        needs[book_id].append(f"book-{book_id}")
    built, wasm = archives.build(), _packed_wasm(runtime, report)
    names = {name: f"python/{name}-{digest({name: data})}.bin" for name, data in built.items()}
    manifest: dict[str, object] = {
        "compiler": compiler.name,
        "runtime": f"{_RUNTIME}/",
        "wasm": f"{_RUNTIME}/{_WASM}.xz",
        "startUpBytes": len(wasm) + len(built[LIBRARY]) + len(built["core"]),
        "lock": {"info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
        "library": names[LIBRARY],
        "core": names["core"],
        "trackers": [
            book.id_of(tool)
            for book in map(project.book, project.books)
            for tool in book.tools.values()
            if tool.kind == "tracker"
        ],
        "books": {
            book_id: {
                "package": package,
                "files": [names[each] for each in needs[book_id]],
            }
            for book_id, package in project.books.items()
        },
    }
    loose = (name for name in PYODIDE.hashes if not name.endswith((".json", ".wasm")))
    return manifest, {
        f"{_RUNTIME}/NOTICES.txt": (GENERATOR / "runtime/NOTICES.txt").read_bytes(),
        **{names[name]: data for name, data in built.items()},
        f"{_RUNTIME}/{_WASM}.xz": wasm,
        **{f"{_RUNTIME}/{name}": (runtime / name).read_bytes() for name in loose},
    }


def _packed_wasm(runtime: Path, report: Report) -> bytes:
    cached = cache_folder() / f"{PYODIDE.hashes[_WASM]}.xz"
    if not (packed := read_checked(cached)):
        report("Packing the runtime for the browser. This happens once.")
        write_checked(cached, packed := _packed((runtime / _WASM).read_bytes()))
    return packed


def runtime_folder(project: Project, report: Report) -> Path:
    named = project.runtime or os.environ.get("RULEBOOK_RUNTIME")
    return fetch(PYODIDE, report, folder=project.root / named if named else None)


def _start_up(runtime: Path) -> Files:
    """The part of the standard library that start-up needs, with a list of the modules left out."""
    files = unzipped((runtime / "python_stdlib.zip").read_bytes())
    folders = tuple(name for name in START_UP if name.endswith("/"))
    sources = [name for name in files if name.endswith(".py")]
    needed = [name for name in sources if name.startswith(folders) or name.removesuffix(".py") in START_UP]
    kept = {name: files[name] for name in needed if not name.endswith(NOT_AT_START_UP)}
    others = (
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in sources if name not in kept
    )
    return {**kept, "others.txt": " ".join(others).encode()}


class _Archives:
    """Compiles whichever archives are not in the cache together, since the compiler is slow to start."""

    def __init__(self, compiler: Compiler, report: Report) -> None:
        self._compiler, self._report = compiler, report
        # A change to how we compile or pack must not be served from an older cache.
        method = digest(files_in(GENERATOR / "runtime", ""), {"bundler": Path(__file__).read_bytes()})
        self._cache = cache_folder() / f"compiled-{compiler.name}-{method}"
        self._built: Files = {}
        self._waiting: dict[str, tuple[Path, Files]] = {}

    def add(self, name: str, key: str, files: Callable[[], Files]) -> None:
        cached = self._cache / f"{name}-{key}.bin"
        if archive := read_checked(cached):
            self._built[name] = archive
        else:
            self._waiting[name] = cached, files()

    def add_files(self, name: str, files: Files, *, compiled: bool = True) -> None:
        if compiled:
            self.add(name, digest(files), lambda: files)
        else:
            self._built[name] = _archive(name, files, quickly=True)

    def build(self) -> Files:
        if self._waiting and self._compiler is not SOURCE:
            self._report(f"Compiling for the browser with {self._compiler.name}: {', '.join(self._waiting)}.")
        sources = {name: data for _, files in self._waiting.values() for name, data in files.items()}
        # A rule's docstring is its help, and Pyodide reads its own as it starts. The library's are only weight.
        library = self._waiting[LIBRARY][1] if LIBRARY in self._waiting else {}
        standard = {name: sources.pop(name) for name in library if not name.startswith(("pyodide/", "_pyodide/"))}
        compiled = self._compiler.compile(sources) | self._compiler.compile(standard, docstrings=False)
        for name, (cached, files) in self._waiting.items():
            own = {each: compiled[each] for file in files for each in (file, f"{file}c") if each in compiled}
            self._built[name] = _archive(name, own)
            write_checked(cached, self._built[name])
        return self._built


def _packed(data: bytes, *, quickly: bool = False) -> bytes:
    return lzma.compress(data, check=lzma.CHECK_CRC32, preset=0 if quickly else 6)


def _archive(name: str, files: Files, *, quickly: bool = False) -> bytes:
    """A line of JSON with each file's size, and then the files."""
    if name == LIBRARY:
        # Pyodide takes its library as a zip, which is far smaller packed whole than file by file.
        files = {"library.zip": zipped(files, zipfile.ZIP_STORED)}
    index = json.dumps({file: len(data) for file, data in files.items()}).encode()
    return _packed(b"".join([index, b"\n", *files.values()]), quickly=quickly)
