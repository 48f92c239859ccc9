"""Gathers what the browser needs: the runtime, the compiled rules, and our scripts.

Every file but the loader and the stylesheet has its content in its name. So a cache can never pair the files of two
builds, and a runtime that has not changed is never downloaded again.
"""

import gzip
import json
import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from ..project import Project
from ..runtime.compiler import SOURCE, Compiler, best_compiler, unzipped, zipped
from ..runtime.download import Report, cache_folder, fetch, write_whole
from ..runtime.pins import LIBRARIES, NOT_AT_START_UP, PYODIDE, START_UP
from .browser_files import GENERATOR, STATIC, Files, book_files, core_files, digest, files_in, package_files

FOLDER = "rulebook"
LOADER, STYLESHEET = f"{FOLDER}/rulebook.js", f"{FOLDER}/rulebook.css"
WORDS = f"{FOLDER}/words/"
LIBRARY = "library"
_RUNTIME = f"pyodide-{PYODIDE.version}"


class Bundle:
    """`files` are by their path in the site. When `serving`, books go uncompiled so that an edit shows at once."""

    def __init__(self, project: Project, build: str, report: Report, *, serving: bool) -> None:
        self.build = build
        python, files = _python(project, report, serving=serving) if project.books else ({"books": {}}, {})
        manifest = {"build": self.build, "offline": not serving, "relay": project.relay, **python}
        scripts = {name: _lean(data) for name, data in files_in(STATIC / "app", "").items()}
        scripts.update(_libraries(report) if project.books else {})
        scripts["manifest.js"] = f"export default {json.dumps(manifest)};\n".encode()
        self.version = digest(scripts, {"build": self.build.encode()})
        self.first_scripts = [f"{FOLDER}/app-{self.version}/{name}" for name in _imported("main.js", scripts)]
        self.files: Files = {
            LOADER: _lean((STATIC / "loader.js").read_bytes()).replace(b"APP_FOLDER", f"app-{self.version}".encode()),
            STYLESHEET: _styles(),
            **{f"{FOLDER}/app-{self.version}/{name}": data for name, data in scripts.items()},
            **{f"{FOLDER}/{name}": data for name, data in files.items()},
        }
        # Each language's words have files of their own, so that a site can be built in several.
        self.words: list[str] = []
        if project.language.words:
            for_rules = f"{WORDS}{digest({'': project.language.for_rules})}.json"
            script = project.language.script(for_rules)
            self.words = [f"{WORDS}{digest({'': script})}.js"]
            self.files |= {for_rules: project.language.for_rules, self.words[0]: script}

    def join_words_to_loader(self) -> None:
        """For pages that another builder has made, which name only the loader."""
        self.files[LOADER] = b"".join([*map(self.files.__getitem__, self.words), self.files[LOADER]])

    def write(self, site: Path) -> None:
        for stale in set(filter(Path.is_file, (site / FOLDER).rglob("*"))) - {site / name for name in self.files}:
            if stale.relative_to(site / FOLDER).parts[0].startswith(("app-", "python", "pyodide-")):
                stale.unlink()
        for name, data in self.files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(data)


def _styles() -> bytes:
    """One file, since a browser would fetch each import only after the index."""
    sheets = files_in(STATIC / "styles", "")
    return re.sub(rb'@import "(.+)";', lambda match: sheets[match[1].decode()], sheets["index.css"])


def _libraries(report: Report) -> Files:
    files = {}
    for place, library in LIBRARIES.items():
        shipped = GENERATOR / f"runtime/{library.name}-{library.version}"
        folder = fetch(library, report, folder=shipped if shipped.is_dir() else None)
        files[f"{place}.js"], files[f"{place}-licence.txt"] = ((folder / name).read_bytes() for name in library.hashes)
    return files


def _imported(first: str, scripts: Files) -> list[str]:
    """A script and all that it imports. A page that names them fetches them together, not one after another."""
    names = [first]
    for name in names:
        for path in re.findall(r' from "(.+?)";', scripts[name].decode()):
            if (imported := posixpath.normpath(posixpath.join(posixpath.dirname(name), path))) not in names:
                names.append(imported)
    return names


def _lean(script: bytes) -> bytes:
    """Without its indents and its lines of comment, but with each line at its own number."""
    return re.sub(rb"(?m)^ *(?://.*|/\*\*.*\*/)?", b"", script)


def _python(project: Project, report: Report, *, serving: bool) -> tuple[dict[str, object], Files]:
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
    if packages := package_files(project):
        archives.add_files("packages", packages)
    modules = b"|".join(re.escape(module.encode()) for package in project.bundled for module in package.modules)
    needs = {}
    for book_id in project.books:
        files = book_files(project, book_id, for_browser=True)
        archives.add_files(f"book-{book_id}", files, compiled=not serving)
        uses_packages = packages and any(re.search(rb"\b(?:%b)\b" % modules, data) for data in files.values())
        needs[book_id] = [*(["packages"] if uses_packages else []), f"book-{book_id}"]
    built = archives.build()
    names = {name: f"python/{name}-{digest({name: data})}.bin" for name, data in built.items()}
    manifest: dict[str, object] = {
        "compiler": compiler.name,
        "runtime": f"{_RUNTIME}/",
        "wasmBytes": (runtime / "pyodide.asm.wasm").stat().st_size,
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
    return manifest, {
        f"{_RUNTIME}/NOTICES.txt": (GENERATOR / "runtime/NOTICES.txt").read_bytes(),
        **{names[name]: data for name, data in built.items()},
        **{
            f"{_RUNTIME}/{name}": (runtime / name).read_bytes() for name in PYODIDE.hashes if not name.endswith(".json")
        },
    }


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
        try:
            self._built[name] = _checked(cached.read_bytes())
        except (OSError, EOFError, zlib.error):
            self._waiting[name] = cached, files()

    def add_files(self, name: str, files: Files, *, compiled: bool = True) -> None:
        if compiled:
            self.add(name, digest(files), lambda: files)
        else:
            self._built[name] = _archive(name, files)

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
            write_whole(cached, self._built[name])
        return self._built


def _checked(archive: bytes) -> bytes:
    gzip.decompress(archive)
    return archive


def _archive(name: str, files: Files) -> bytes:
    """A line of JSON with each file's size, then the files, gzipped."""
    if name == LIBRARY:
        # Pyodide takes its library as a zip, which is far smaller gzipped whole than file by file.
        files = {"library.zip": zipped(files, zipfile.ZIP_STORED)}
    index = json.dumps({file: len(data) for file, data in files.items()}).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), mtime=0)
