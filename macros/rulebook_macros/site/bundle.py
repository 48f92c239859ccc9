"""Gathers what the browser needs: the runtime, the compiled rules, and our scripts.

Every file but the loader and the stylesheet has its content in its name. So a cache can never pair the files of two
builds, and a runtime that has not changed is never downloaded again.
"""

import json
import posixpath
import re
from pathlib import Path

from ..markdown.pages import Pages
from ..rules_files.schema import SCHEMA, schema_text
from ..runtime.download import Report, fetch
from ..runtime.pins import LIBRARIES
from .browser_files import GENERATOR, STATIC, Files, digest, files_in
from .launcher import tool_list
from .python_archives import python_files
from .styling import style_files

FOLDER = "rulebook"
LOADER, STYLESHEET = f"{FOLDER}/rulebook.js", f"{FOLDER}/rulebook.css"
WORDS = f"{FOLDER}/words/"
# The XZ decoder is published only for Node's way of importing.
_AS_A_MODULE = b"const exports = {}, module = {}, require = () => self;\n%b\nexport default module.exports;\n"


class Bundle:
    """`files` are by their path in the site. When `serving`, books go uncompiled so that an edit shows at once."""

    def __init__(self, pages: Pages, build: str, rules: Files, report: Report, *, serving: bool) -> None:
        project, self.build = pages.project, build
        python, files = python_files(project, report, serving=serving) if project.books else ({"books": {}}, {})
        manifest = {"build": self.build, "offline": not serving, "relay": project.relay, **python}
        scripts = {name: _lean(data) for name, data in files_in(STATIC / "app", "").items()}
        scripts.update(_libraries(report) if project.books else {})
        scripts["manifest.js"] = f"export default {json.dumps(manifest)};\n".encode()
        self.tools = tool_list(pages)
        scripts["tool-list.js"] = f"export default {json.dumps(self.tools)};\n".encode()
        styles, beside_styles = style_files(project, rules, report)
        self.version = digest(scripts, {"build": self.build.encode(), "styles": styles})
        self.first_scripts, self.tool_scripts = (
            [f"{FOLDER}/app-{self.version}/{name}" for name in _imported(first, scripts)]
            for first in (["main.js"], ["main.js", "tools/define.js"])
        )
        self.head = _lean((STATIC / "head.js").read_bytes()).decode().strip()
        self.files: Files = {
            LOADER: _lean((STATIC / "loader.js").read_bytes()).replace(b"APP_FOLDER", f"app-{self.version}".encode()),
            STYLESHEET: styles,
            **{f"{FOLDER}/app-{self.version}/{name}": data for name, data in scripts.items()},
            **{f"{FOLDER}/{name}": data for name, data in (files | beside_styles).items()},
        }
        if project.rules_paths:
            self.files[f"{FOLDER}/{SCHEMA}"] = schema_text().encode()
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


def _libraries(report: Report) -> Files:
    files: Files = {}
    for place, library in LIBRARIES.items():
        shipped = GENERATOR / f"runtime/{library.name}-{library.version}"
        folder = fetch(library, report, folder=shipped if shipped.is_dir() else None)
        parts = ((folder / name).read_bytes() for name in library.hashes)
        files.update(zip((f"{place}.js", f"{place}-licence.txt"), parts, strict=False))
    files["python/xz.js"] = _AS_A_MODULE % files["python/xz.js"]
    return files


def _imported(first: list[str], scripts: Files) -> list[str]:
    """Scripts and all that they import. A page that names them fetches them together, not one after another."""
    names = list(first)
    for name in names:
        for path in re.findall(r'(?: from|import) "(.+?)";', scripts[name].decode()):
            if (imported := posixpath.normpath(posixpath.join(posixpath.dirname(name), path))) not in names:
                names.append(imported)
    return names


def _lean(script: bytes) -> bytes:
    """Without its indents and its lines of comment, but with each line at its own number."""
    return re.sub(rb"(?m)^ *(?://.*|/\*\*.*\*/)?", b"", script)
