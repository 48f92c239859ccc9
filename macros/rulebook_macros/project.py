"""One site's settings and books, read without MkDocs."""

import contextlib
import importlib
import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from mergedeep import merge
from yaml_env_tag import construct_env_tag

import rules_core
from rules_core.api.books import Contents
from rules_core.api.data import collections, spreadsheets
from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.language import speak, tr
from rules_core.bridge import book_of, handle
from rules_core.dice.prose.meanings import Meanings, meanings_in

from .answers import Answers
from .errors import BuildError, explained
from .language.catalogues import Language
from .sources.files import text_of
from .sources.privacy import EXCERPT_ENDS

if TYPE_CHECKING:
    from markdown import Extension, Markdown
    from pathspec import GitIgnoreSpec

    from .collections.library import Library
    from .notes.notebook import Notebook
    from .runtime.packages import Package

CORE = Path(rules_core.__file__).parent
DEFAULT_RULES = "rules"
# The collection that a vault's stat blocks make.
STAT_BLOCKS = "stat_blocks"
SETTINGS = (
    *("notes", "rules", "rules_files", "runtime", "packages", "relay", "screen", "words", "typefaces"),
    *("dice", "dice_meanings", "roll_tables", "collections"),
)
_USUAL_EXTENSIONS = ("pymdownx.superfences", "md_in_html")
_STRUCTURAL = re.compile(
    r"abbr|footnotes|md_in_html|pymdownx\.(arithmatex|blocks\.\w+|details|snippets|superfences|tabbed)"
)
NEEDED_EXTENSIONS = ["admonition", "attr_list", "def_list", "tables"]


@dataclass
class Project:
    """`rules` is the folder, relative to `root`, that holds one folder for each book."""

    root: Path
    rules: str = DEFAULT_RULES
    # Any rules files that are kept outside that folder.
    rules_files: Sequence[str] = ()
    docs: str = "docs"
    # Whether the pages were written for Obsidian or the like, and not for MkDocs.
    notes: bool = False
    report: Callable[[str], None] = lambda _: None
    site: str = "site"
    name: str = "Rulebook"
    directory_urls: bool = True
    runtime: str = ""
    dice: bool = True
    roll_tables: bool = True
    dice_meanings: Mapping[str, object] = field(default_factory=dict)
    packages: Sequence[str] = ()
    typefaces: Sequence[str] = ()
    relay: str = ""
    screen: bool = True
    # The theme's language, and the author's own words or the path of their catalogue.
    language_code: str = "en"
    words: str | Mapping[str, object] = field(default_factory=dict)
    collections: Mapping[str, object] = field(default_factory=dict)
    # The site's own Markdown extensions, with their settings.
    extensions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Patterns of the pages that the site leaves out.
    excluded: str = ""
    # The same, where the site's builder has read them already.
    exclusions: Sequence["GitIgnoreSpec"] = ()
    # The settings of a plugin that encrypts pages, if the site has one.
    encryption: Mapping[str, Any] | None = None
    # Comments that a plugin reads from the finished page.
    kept_comments: Sequence[str] = (EXCERPT_ENDS,)
    answers: defaultdict[str, Answers] = field(default_factory=lambda: defaultdict(Answers), init=False)
    _is_in_english: bool = field(default=False, init=False)

    @classmethod
    def from_config(cls, path: Path) -> "Project":
        config = read_config(path)
        own = _listed(config.get("plugins")).get("rulebook", {})
        return cls(
            path.resolve().parent,
            docs=config.get("docs_dir") or "docs",
            site=config.get("site_dir") or "site",
            name=config.get("site_name") or "Rulebook",
            directory_urls=config.get("use_directory_urls", True),
            language_code=_language_of(config.get("theme")),
            extensions=_structural(config, path.resolve().parent),
            encryption=_listed(config.get("plugins")).get("encryptcontent"),
            excluded="\n".join(str(config.get(name) or "") for name in ("exclude_docs", "draft_docs")),
            **{name: own[name] for name in SETTINGS if own.get(name) is not None},
        )

    @classmethod
    def shipped(cls) -> "Project":
        """The books that were installed with the generator."""
        return cls(CORE.parent, f"{CORE.name}/games")

    @property
    def rules_folder(self) -> Path:
        return self.root / self.rules

    @property
    def docs_folder(self) -> Path:
        return self.root / self.docs

    @property
    def package(self) -> str:
        return ".".join(Path(self.rules).parts)

    @cached_property
    def books(self) -> dict[str, str]:
        """Each book's package, by its id, even if it is only a rules file. A site of Markdown alone has none."""
        return {id: f"{self.package}.{id}" for id in sorted({*self.python_books, *self.rules_paths})}

    @cached_property
    def rules_paths(self) -> dict[str, Path]:
        """Each rules file, by its book's id."""
        settings = (each.get("path") if isinstance(each, dict) else each for each in self.collections.values())
        data = {self.root / str(each) for each in settings}
        loose = (each for each in sorted(self.rules_folder.glob("[!_.]*")) if each.suffix.lower() in (".yaml", ".yml"))
        paths: dict[str, Path] = {}
        for path in (*(each for each in loose if each not in data), *(self.root / each for each in self.rules_files)):
            name = os.path.relpath(path, self.root)
            if not path.is_file():
                raise BuildError(f"There is no rules file {quoted(name)}.")
            if not re.fullmatch("[a-z_][a-z0-9_]*", path.stem):
                raise BuildError(f"{name}: Its name is its book's id, so use a-z, digits and underscores.")
            if paths.setdefault(path.stem, path) != path:
                raise BuildError(f"{name}: The book {quoted(path.stem)} has another rules file. Join them into one.")
        return paths

    @cached_property
    def python_books(self) -> list[str]:
        if not all(part.isidentifier() for part in Path(self.rules).parts):
            raise BuildError(
                f"The rules folder {quoted(self.rules)} must be beside mkdocs.yml or below it, "
                "and be named with letters, digits and underscores."
            )
        if not self.rules_folder.is_dir():
            if self.rules == DEFAULT_RULES:
                return []
            raise BuildError(f"There is no folder {quoted(self.rules)}. Put each book in a folder inside it.")
        books = []
        for folder in sorted(self.rules_folder.iterdir()):
            if folder.is_dir() and not folder.name.startswith(("_", ".")) and any(folder.glob("*.py")):
                if not (folder.name.isidentifier() and folder.name.isascii()):
                    raise BuildError(
                        f"{self.rules}/{folder.name}: Name a book's folder with a-z, digits and underscores."
                    )
                if not (folder / "__init__.py").exists():
                    raise BuildError(
                        f'{self.rules}/{folder.name}: A book needs an __init__.py with: book = Book("Its title")'
                    )
                books.append(folder.name)
        if not books and any(self.rules_folder.glob("*.py")):
            raise BuildError(f"There is no book in {quoted(self.rules)}. Each book is a folder of its own inside it.")
        return books

    @cached_property
    def meanings(self) -> Meanings:
        try:
            return Meanings({**meanings_in(self.language_code), **self.dice_meanings})
        except RuleError as error:
            raise BuildError(f"The “dice_meanings” setting has a mistake. {error}") from None

    @cached_property
    def bundled(self) -> list["Package"]:
        """The packages that go to the browser with the books."""
        if not self.packages:
            return []
        from .runtime.packages import installed  # Most sites never pay for this import.

        return installed(self.packages)

    @cached_property
    def surveyed(self) -> dict[tuple[str, str, bool], Any]:
        """The tables found on each page, which rules files and then the pages themselves both ask for."""
        return {}

    @cached_property
    def notebook(self) -> "Notebook | None":
        if not self.notes:
            return None
        # A book that was written for MkDocs never pays for these imports.
        from .notes.folder import Folder
        from .notes.notebook import Notebook

        speak(self.language.spoken)
        folder = Folder(self.docs_folder, dict(self._data_library.chapters()))
        return Notebook(folder, self.name, self.publishes, self.report, directory_urls=self.directory_urls)

    @cached_property
    def library(self) -> "Library":
        with self.explained():
            if self.notebook and (creatures := self.notebook.bestiary.creatures):
                entries = [(each.fields, each.note.path) for each in creatures]
                self._data_library.gather(STAT_BLOCKS, tr("Stat blocks"), entries)
        return self._data_library

    @cached_property
    def _data_library(self) -> "Library":
        """The collections that the settings name. They are read before the notes, since one may be in a note."""
        from .collections.library import Library  # `rulebook roll` has no use for it.

        speak(self.language.spoken)
        with self.explained():
            return Library(
                self.collections,
                self.root,
                self.docs_folder,
                directory_urls=self.directory_urls,
                markdown=self.markdown,
                publishes=self.publishes,
            )

    @cached_property
    def language(self) -> Language:
        with self.explained():
            return Language(self.language_code, self.words, self.root)

    @contextlib.contextmanager
    def in_english(self) -> Iterator[None]:
        speak(None)
        self._is_in_english = True
        try:
            yield
        finally:
            self._is_in_english = False
            speak(self.language.spoken)

    def publishes(self, path: str) -> bool:
        return not any(each.match_file(path) for each in (self._exclusions, *self.exclusions))

    @cached_property
    def _exclusions(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec  # `rulebook calc` has no use for it.

        return GitIgnoreSpec.from_lines([".*", *["/templates/"] * (not self.notes), *self.excluded.splitlines()])

    def markdown(self, *more: "Extension") -> "Markdown":
        """Reads a page as the site's builder would."""
        from markdown import Markdown  # `rulebook calc` has no use for it.

        names = dict.fromkeys([*self.extensions, *NEEDED_EXTENSIONS])
        return Markdown(extensions=[*names, *more], extension_configs=self.extensions)

    def load(self) -> None:
        """Forget any earlier import of the rules, so that the next one sees today's files."""
        self.answers.clear()
        speak(self.language.spoken)
        collections.source[1:] = [lambda name: self.library.data(name)]
        collections.paths_read.clear()
        spreadsheets.read_text[1:] = [text_of]
        top = self.package.partition(".")[0]
        forgotten = self.package if top == CORE.name else top
        for name in [name for name in sys.modules if f"{name}.".startswith(f"{forgotten}.")]:
            del sys.modules[name]
        with contextlib.suppress(ValueError):
            sys.path.remove(str(self.root))
        sys.path.insert(0, str(self.root))
        importlib.invalidate_caches()
        # Cached bytecode is stamped in whole seconds, so it can hide a quick edit that keeps a file's length.
        sys.dont_write_bytecode = True

    def explained(self, place: str = "", otherwise: str = "") -> contextlib.AbstractContextManager[None]:
        return explained(self.root, self.rules_folder, place, otherwise)

    def book(self, book_id: str) -> Contents:
        return book_of(self.books, book_id)

    def book_with(self, tool_id: str) -> Contents:
        """The book that has this tool, or an error that offers the nearest tool of any book."""
        if tool_id.partition(".")[0] not in self.books:
            books = [self.book(book_id) for book_id in self.books]
            ids = [book.id_of(tool) for book in books for tool in book.tools.values()]
            raise AuthorError(f"There is no tool {quoted(tool_id)}. {did_you_mean(tool_id, ids)}")
        return self.book(tool_id)

    def ask(self, op: str, **request: object) -> dict[str, Any]:
        question = json.dumps({"op": op, "books": self.books, **request})
        response: dict[str, Any] = self.remembered(str(request.get("tool")), question, lambda: handle(question))
        return response

    def remembered(self, tool_id: str, question: str, work_out: Callable[[], str]) -> Any:
        """JSON from a tool. One is often asked the same for its chapter, the page of all tools and the next build."""
        # A rule's words change with the language, and an example is also tried in English.
        answers = self.answers[tool_id.partition(".")[0]]
        return json.loads(answers.to(f"{self._is_in_english or self._words_digest} {question}", work_out))

    @cached_property
    def _words_digest(self) -> str:
        return sha256(json.dumps(self.language.spoken).encode()).hexdigest()


class _Loader(yaml.SafeLoader):
    """Reads !ENV as MkDocs does. Other tags are read as nothing: none of the settings wanted here needs them."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_constructor("!relative", lambda loader, node: f"{node.value or '$docs_dir'}")
_Loader.add_multi_constructor("", lambda loader, tag, node: None)


def uses_rulebook(path: Path) -> bool:
    return "rulebook" in _listed(read_config(path).get("plugins"))


def read_config(path: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Any]:
    try:
        config = yaml.load(path.read_bytes(), Loader=_Loader)
    except (OSError, yaml.YAMLError) as error:
        raise BuildError(f"{path.name} cannot be read: {error}") from None
    if not isinstance(config, dict):
        raise BuildError(f"{path.name} holds no settings.")
    if path.resolve() in heirs:
        raise BuildError(f"{path.name} inherits from itself.")
    if parent := config.pop("INHERIT", None):
        return dict(merge(read_config(path.parent / parent, (*heirs, path.resolve())), config))
    return config


def _language_of(theme: object) -> str:
    return str(theme.get("language") or theme.get("locale") or "en") if isinstance(theme, dict) else "en"


def _listed(entries: object) -> dict[str, dict[str, Any]]:
    """Plugins or extensions with their settings, whether they were written as a list or as a mapping."""
    listed = {}
    for entry in entries if isinstance(entries, list) else [entries or {}]:
        for name, settings in entry.items() if isinstance(entry, dict) else [(entry, None)]:
            listed[str(name)] = settings if isinstance(settings, dict) else {}
    return listed


def _structural(config: dict[str, Any], root: Path) -> dict[str, dict[str, Any]]:
    """The site's extensions that decide what is text, what is code and what is a table."""
    listed = _listed(config.get("markdown_extensions"))
    kept: dict[str, dict[str, Any]] = {
        name: {} for name in (*_USUAL_EXTENSIONS, *listed) if _STRUCTURAL.fullmatch(name)
    }
    if snippets := listed.get("pymdownx.snippets"):
        bases = snippets.get("base_path") or ["."]
        docs = str(config.get("docs_dir") or "docs")
        paths = (
            base.replace("$config_dir", ".").replace("$docs_dir", docs)
            for base in ([bases] if isinstance(bases, str) else bases)
        )
        kept["pymdownx.snippets"] = {"base_path": [str(root / path) for path in paths]}
    return kept
