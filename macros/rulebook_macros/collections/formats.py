"""Reads a collection's file or folder into plain records, each with its place for messages."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from rules_core.api.data.spreadsheets import named_rows
from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.words import Amount, slug

from ..sources.files import text_of
from ..sources.front_matter import FRONT_MATTER, META
from ..sources.privacy import PRIVATE_TAG, is_locked, is_withheld, without_comments
from .decimals import WHOLE, with_numbers
from .markdown_files.headings import Chapter
from .markdown_files.plain import plain_markdown
from .markdown_files.stat_lines import read_stats

LARGEST_FILE, MOST_ENTRIES, MOST_VALUES, DEEPEST = 50_000_000, 50_000, 5_000_000, 30
# The text of an entry that is a Markdown file.
BODY = "text"
# What picks one entry out is not handed on to another.
_NOT_MERGED = ("id", "slug", "name")
_TEMPLATE = re.compile(r"[_.].*|x-.*|(?:base|defaults?|templates?|common)(?:[_-]\w+)?")
DATA_SUFFIXES = (".json", ".yaml", ".yml")
MARKDOWN_SUFFIXES = (".md", ".markdown")
_ABOUT_THE_FOLDER = ("license", "licence", "changelog", "contributing")
_ABOUT_THE_FILE = re.compile(r"[_$].*|version|meta|schema")
_BAD_FRONT_MATTER = "Its front matter should be lines of name: value, between two lines of ---."
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\ufffc]")


class Record(NamedTuple):
    """`key` is what the file itself calls the entry, if it does: a mapping's key, or a file's name.

    `prose` is what is left to show of a Markdown file's text, once its stat lines are fields.
    """

    fields: dict[str, Any]
    where: str
    key: str = ""
    prose: str | None = None


class Source(NamedTuple):
    """`key` leads to the entries inside a larger file. The decimal mark is `decimal`, or else the `usual` one."""

    path: Path
    key: str = ""
    encoding: str = ""
    decimal: str = ""
    usual_decimal: str = "."
    # The level of the entries' headings in a Markdown file, if the author has said.
    heading: int = 0
    publishes: Callable[[Path], bool] = lambda _: True

    def text(self, path: Path) -> str:
        return (
            text_of(_within_limit(path), self.encoding)
            .replace("\r\n", "\n")
            .replace("\r", "\n")
            .lstrip("\ufeff")
            .removesuffix("\x1a")
        )


class NoKey(AuthorError):
    """A file lacks the collection's `key`."""


def read_records(source: Source) -> list[Record]:
    """Those that are to be published. Raises AuthorError, with the file and the place in it."""
    path = source.path
    if not path.exists():
        beside = [each.name for each in path.parent.glob("*")]
        raise AuthorError(f"There is no such file or folder. {did_you_mean(path.name, beside)}", str(path))
    read = _folder if path.is_dir() else _READERS.get(path.suffix.lower())
    if read is None:
        raise AuthorError("A collection is a .json, .yaml, .csv, .tsv or .md file, or a folder.", str(path))
    records, tidier = list[Record](), _Tidier()
    for record in (each for each in read(source) if not is_withheld(each.fields)):
        if len(records) == MOST_ENTRIES:
            raise AuthorError(f"It is past the limit of {MOST_ENTRIES:,} entries.", str(path))
        try:
            fields, key, prose = map(tidier.tidy, (record.fields, record.key, record.prose))
            records.append(Record(fields, record.where, key, prose))
        except RuleError as error:
            raise AuthorError(str(error), record.where) from None
    if not records:
        raise AuthorError("It has no entries.", str(path))
    return records


def _within_limit(path: Path) -> Path:
    if path.stat().st_size > LARGEST_FILE:
        raise AuthorError(f"It is past the limit of {LARGEST_FILE // 10**6} MB.", str(path))
    return path


class _Tidier:
    """Counts as it goes, since a few lines of YAML can repeat themselves without end."""

    def __init__(self) -> None:
        self._count = 0

    def tidy(self, value: Any, depth: int = 0) -> Any:
        self._count += 1
        if depth > DEEPEST:
            raise RuleError(f"It is nested more than {DEEPEST} deep.")
        if self._count > MOST_VALUES:
            raise RuleError(f"The file is past the limit of {MOST_VALUES:,} values.")
        if isinstance(value, dict):
            return {self.tidy(str(key)): self.tidy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | set):
            return [self.tidy(item, depth + 1) for item in value]
        if value is None or isinstance(value, int | Amount):
            return value
        return without_comments(unicodedata.normalize("NFC", _CONTROLS.sub("", str(value)))).strip()


def _unique(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        entry = f" in {quoted(str(fields['name']))}" if "name" in fields else ""
        raise RuleError(f"{quoted(str(twice))} is given twice{entry}, and one would be lost.")
    return fields


def _json(source: Source) -> Iterator[Record]:
    return _entries_in(_at_key(_json_data(source), source), source.path)


def _json_data(source: Source) -> Any:
    path = source.path
    try:
        # Decimals stay as they were written, so that none is rounded.
        return json.loads(source.text(path), object_pairs_hook=_unique, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        names = re.findall(r'"name"\s*:\s*"([^"\n]+)"', error.doc[: error.pos])
        near = f" The last name before it is {quoted(names[-1])}." if names else ""
        cause = f"This is not valid JSON, at column {error.colno}: {error.msg}.{near}"
        raise AuthorError(cause, f"{path}:{error.lineno}") from None
    except RecursionError:
        raise AuthorError(f"It is nested more than {DEEPEST} deep.", str(path)) from None
    except ValueError as error:
        raise AuthorError(str(error), str(path)) from None


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML would read `no` as false, `010` as 8 and `1:30` as 90. Here those stay as they were written."""

    yaml_implicit_resolvers: dict[str, Any] = {}  # noqa: RUF012

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """Its own fields come first, and may replace merged ones but not each other."""
        if getattr(node, "is_flat", False):
            return
        own = [pair for pair in node.value if pair[0].tag != "tag:yaml.org,2002:merge"]
        try:
            names = _unique([(key.value, value.value) for key, value in own if isinstance(key.value, str)])
        except RuleError as error:
            raise yaml.MarkedYAMLError(problem=str(error).rstrip("."), problem_mark=node.start_mark) from None
        super().flatten_mapping(node)
        merged = {key.value: (key, value) for key, value in node.value if key.value not in (*names, *_NOT_MERGED)}
        node.value, node.is_flat = [*own, *merged.values()], True  # type: ignore[attr-defined]


for _tag, _pattern in {
    "null": "~|null|",
    "bool": "[Tt]rue|[Ff]alse",
    "int": WHOLE,
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def _documents(text: str, path: Path, first_line: int = 1) -> list[Any]:
    try:
        depth = 0
        # The fast parser would overflow the stack before it could be stopped.
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST + 3:
                raise AuthorError(f"It is nested more than {DEEPEST} deep.", str(path))
        return [each for each in yaml.load_all(text, _Loader) if each is not None]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + first_line if error.problem_mark else first_line
        raise AuthorError(f"This is not valid YAML: {error.problem}.", f"{path}:{line}") from None
    except yaml.YAMLError as error:
        raise AuthorError(f"This is not valid YAML: {error}", str(path)) from None


def _yaml(source: Source) -> Iterator[Record]:
    data, text = _yaml_data(source)
    return _entries_in(_without_templates(_at_key(data, source), text), source.path)


def _yaml_data(source: Source) -> tuple[Any, str]:
    documents = _documents(text := source.text(source.path), source.path)
    return documents[0] if len(documents) == 1 else documents, text


def _without_templates(data: Any, text: str) -> Any:
    """What is only there for entries to merge is not an entry."""
    if "<<" not in text:
        return data
    if isinstance(data, list):
        is_named = [isinstance(each, dict) and "name" in each for each in data]
        anchored = re.findall(r"(?m)^- *(&?)", text)
        is_template = [any(is_named) and not named for named in is_named] if len(anchored) == len(data) else []
        return [each for place, each in enumerate(data) if not (is_template and is_template[place] and anchored[place])]
    if not isinstance(data, dict):
        return data
    kept = {key: value for key, value in data.items() if not _TEMPLATE.fullmatch(str(key))}
    return {key: _without_templates(value, text) for key, value in kept.items()} if len(kept) == 1 else kept


def _at_key(data: Any, source: Source) -> Any:
    """A key with a dot in its own name is found too, and a number picks from a list. A draft has no entries."""
    rest = source.key.strip(".")
    while rest:
        keyed = {str(key): each for key, each in data.items()} if isinstance(data, dict) else {}
        if is_withheld(keyed):
            return []
        keyed = {str(place): each for place, each in enumerate(data)} if isinstance(data, list) else keyed
        steps = [key for key in keyed if f"{rest}.".startswith(f"{key}.")]
        if not steps:
            step = rest.partition(".")[0]
            raise NoKey(f"It has no key {quoted(step)}. {did_you_mean(step, keyed)}", str(source.path))
        step = max(steps, key=len)
        data, rest = keyed[step], rest[len(step) + 1 :]
    return data


def _groups_in(data: dict[Any, Any]) -> list[Any]:
    """The keys that hold entries: a list of records, or records under names that no neighbour uses as a field."""
    fields = Counter(name for value in data.values() if isinstance(value, dict) for name in value)
    return [
        key
        for key, value in data.items()
        if (isinstance(value, list) and any(isinstance(each, dict) for each in value))
        or (
            isinstance(value, dict)
            and value
            and all(isinstance(value[name], dict) and fields[name] == 1 for name in value)
        )
    ]


def _entries_in(data: Any, path: Path) -> Iterator[Record]:
    """The entries are a list, or a mapping from their names, or the one such thing in the file."""
    if isinstance(data, dict):
        if is_withheld(data):
            return
        groups = _groups_in(data)
        rivals = [key for key, value in data.items() if key in groups or isinstance(value, dict)]
        if groups[1:] or (groups and rivals[1:] and isinstance(data[groups[0]], dict)):
            raise AuthorError(
                f"Its entries could be under any of these keys: {', '.join(map(str, rivals))}. "
                f"Choose one with the collection's setting, as in key: {groups[-1]}",
                str(path),
            )
        if groups:
            yield from _entries_in(data[groups[0]], path)
            return
    elif not isinstance(data, list):
        raise AuthorError("It should hold a list of entries.", str(path))
    items = data.items() if isinstance(data, dict) else (("", each) for each in data)
    for number, (key, fields) in enumerate(items, 1):
        where = f"{path}: entry {number}"
        if not isinstance(fields, dict):
            raise AuthorError(f"An entry has named fields, but this is {quoted(str(fields))}.", where)
        yield Record(fields, where, str(key))


def _csv(source: Source) -> Iterator[Record]:
    separator, rows = named_rows(source.path, source.text)
    # A spreadsheet writes semicolons where commas are for decimals, but not only there.
    usual = "." if separator != ";" and source.usual_decimal == "." else ""
    return (Record(fields, where) for where, fields in with_numbers(rows, named=source.decimal, usual=usual))


def _fields_in(text: str, path: Path, first_line: int) -> dict[str, Any]:
    fields: Any = next(iter(_documents(text, path, first_line)), {})
    if not isinstance(fields, dict):
        raise AuthorError(_BAD_FRONT_MATTER, str(path))
    return fields


def _front_matter(source: Source, path: Path) -> tuple[dict[str, Any], str]:
    """Its fields, and the text beneath it."""
    text = source.text(path).lstrip() + "\n"
    if not (front := FRONT_MATTER.match(text)) and re.match(r"---\s*\n\w+:", text):
        raise AuthorError(_BAD_FRONT_MATTER, str(path))
    return (_fields_in(front[1], path, 2), text[front.end() :]) if front else ({}, text)


def _folder(source: Source) -> Iterator[Record]:
    """It is one of Markdown or one of data, whichever it has more of. The other files are not entries."""
    folder = source.path
    shared = {path.parent: _fields_in(source.text(path), path, 1) for path in folder.rglob(META)}
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
        and path.stem.lower() not in ("index", "readme")
    ]
    pages = [path for path in files if path.suffix.lower() == ".md"]
    data = [path for path in files if path.suffix.lower() in DATA_SUFFIXES and path.is_file()]
    is_data = len(data) > sum(path.stem.lower() not in _ABOUT_THE_FOLDER for path in pages)
    without_key: list[NoKey] = []
    for path in filter(source.publishes, data if is_data else pages):
        above = {name: value for each in reversed(path.parents) for name, value in shared.get(each, {}).items()}
        try:
            records = list(_data_file(source._replace(path=path))) if is_data else [_page(source, path, above)]
        except NoKey as error:
            without_key.append(error)
            continue
        yield from (each._replace(fields=above | each.fields) if is_data else each for each in records)
    if without_key and len(without_key) == len(data):
        raise without_key[0]


def _data_file(source: Source) -> Iterator[Record]:
    """A file in a folder is one entry, unless it has only a list of them, or only entries under their names."""
    path = source.path
    whole, text = (_json_data(source), "") if path.suffix.lower() == ".json" else _yaml_data(source)
    data = _at_key(whole, source)
    own = (
        [each for key, each in data.items() if not _ABOUT_THE_FILE.fullmatch(str(key))]
        if isinstance(data, dict)
        else []
    )
    if any(not isinstance(each, dict | list) for each in own) or (own and "name" in data):
        fields = {key: value for key, value in data.items() if key != "$schema"}
        yield Record(fields, str(path), path.stem)
    else:
        yield from _entries_in(_without_templates(data, text), path)


def _page(source: Source, path: Path, above: dict[str, Any]) -> Record:
    """A file's first heading is its name, unless its front matter gives one."""
    own, text = _front_matter(source, path)
    fields, body = above | own, without_comments(text).strip()
    heading = re.match(r"#\s+(.+?)[\s#]*(?:\n|$)|(.+)\n=+\s*(?:\n|$)", body)
    taken = {slug(str(key)) for key in fields}
    name = {} if {"name", "title"} & taken else {"name": heading[1] or heading[2] if heading else path.stem}
    body = "\n\n".join(filter(None, (str(fields.get(BODY) or ""), body[heading.end() if heading else 0 :])))
    stats, prose = read_stats(plain := plain_markdown(body))
    if taken.intersection(map(slug, stats)):
        stats, prose = {}, plain
    return Record({**name, **fields, **stats, BODY: body}, str(path), path.stem, prose)


def chapter_of(source: Source) -> Chapter:
    try:
        return Chapter(source.text(source.path), source.key, source.heading)
    except RuleError as error:
        raise AuthorError(str(error), str(source.path)) from None


def _headed(source: Source) -> Iterator[Record]:
    """One Markdown file, with an entry under each heading."""
    front, text = _front_matter(source, source.path)
    is_tagged = re.search(r"(?i)\bprivate\b", str(front.get("tags"))) or PRIVATE_TAG.search(
        re.split("(?m)^#+ ", text)[0]
    )
    if is_withheld(front) or is_locked(front) or is_tagged:
        raise AuthorError("It is marked to be kept from readers, so its entries cannot be published.", str(source.path))
    chapter = chapter_of(source)
    labels = Counter(label for entry in chapter.entries for label in entry.stats[0])
    # One entry's "Component" is the others' "Components".
    usual = {slug(label).removesuffix("s"): label for label, _ in reversed(labels.most_common()) if label[0] != "_"}
    spellings = {label: usual[slug(label).removesuffix("s")] for label in labels if label[0] != "_"}
    for entry in (each for each in chapter.entries if not each.is_withheld):
        own = entry.stats[0]
        stats = {label if spellings.get(label, label) in own else spellings[label]: each for label, each in own.items()}
        fields = {"name": entry.title, **stats, "section": stats.get("section") or chapter.group_of(entry)}
        kept = {key: each for key, each in fields.items() if each != ""}
        yield Record({**kept, BODY: entry.prose}, f"{source.path}:{entry.lines.start + 1}")


_READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    ".json": _json,
    ".yaml": _yaml,
    ".yml": _yaml,
    ".csv": _csv,
    ".tsv": _csv,
    **dict.fromkeys(MARKDOWN_SUFFIXES, _headed),
}
