"""Reads a collection's file or folder into plain records, each with its place for messages."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.spreadsheets import decoded, named_rows

from ...markdown.syntax import FRONT_MATTER

LARGEST_FILE, MOST_ENTRIES, MOST_VALUES, DEEPEST = 50_000_000, 50_000, 5_000_000, 30
# The text of an entry that is a Markdown file.
BODY = "text"
_WHOLE = "0|-?[1-9][0-9]{0,17}"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\ufffc]")


class Record(NamedTuple):
    """`key` is what the file itself calls the entry, if it does: a mapping's key, or a file's name."""

    fields: dict[str, Any]
    where: str
    key: str = ""


def read_records(path: Path) -> list[Record]:
    """Raises AuthorError, with the file and the place in it."""
    if not path.exists():
        beside = [each.name for each in path.parent.glob("*")]
        raise AuthorError(f"There is no such file or folder. {did_you_mean(path.name, beside)}", str(path))
    readers = {".json": _json, ".yaml": _yaml, ".yml": _yaml, ".csv": _csv, ".tsv": _csv}
    read = _folder if path.is_dir() else readers.get(path.suffix.lower())
    if read is None:
        raise AuthorError("A collection is a .json, .yaml, .csv or .tsv file, or a folder of Markdown.", str(path))
    records, tidier = list[Record](), _Tidier()
    for record in read(_within_limit(path)):
        if len(records) == MOST_ENTRIES:
            raise AuthorError(f"It is past the limit of {MOST_ENTRIES:,} entries.", str(path))
        try:
            records.append(record._replace(fields=tidier.tidy(record.fields), key=tidier.tidy(record.key)))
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
        if value is None or isinstance(value, int):
            return value
        return unicodedata.normalize("NFC", _CONTROLS.sub("", str(value))).strip()


def _text(path: Path) -> str:
    try:
        return decoded(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except RuleError as error:
        raise AuthorError(str(error), str(path)) from None


def _unique(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        entry = f" in {quoted(str(fields['name']))}" if "name" in fields else ""
        raise RuleError(f"{quoted(str(twice))} is given twice{entry}, and one would be lost.")
    return fields


def _json(path: Path) -> Iterator[Record]:
    try:
        # Decimals stay as they were written, so that none is rounded.
        data = json.loads(_text(path), object_pairs_hook=_unique, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        names = re.findall(r'"name"\s*:\s*"([^"\n]+)"', error.doc[: error.pos])
        near = f" The last name before it is {quoted(names[-1])}." if names else ""
        cause = f"This is not valid JSON, at column {error.colno}: {error.msg}.{near}"
        raise AuthorError(cause, f"{path}:{error.lineno}") from None
    except RecursionError:
        raise AuthorError(f"It is nested more than {DEEPEST} deep.", str(path)) from None
    except ValueError as error:
        raise AuthorError(str(error), str(path)) from None
    return _entries_in(data, path)


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML would read `no` as false, `010` as 8 and `1:30` as 90. Here those stay as they were written."""

    yaml_implicit_resolvers: dict[str, Any] = {}  # noqa: RUF012

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        try:
            _unique([(key.value, value.value) for key, value in node.value if isinstance(key.value, str)])
        except RuleError as error:
            raise yaml.MarkedYAMLError(problem=str(error).rstrip("."), problem_mark=node.start_mark) from None
        return super().construct_mapping(node, deep)


for _tag, _pattern in {
    "null": "~|null|",
    "bool": "[Tt]rue|[Ff]alse",
    "int": _WHOLE,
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


def _yaml(path: Path) -> Iterator[Record]:
    documents = _documents(_text(path), path)
    return _entries_in(documents[0] if len(documents) == 1 else documents, path)


def _entries_in(data: Any, path: Path) -> Iterator[Record]:
    """The entries are a list, or the one list of records in the file, or a mapping from their names."""
    if isinstance(data, dict):
        lists = [
            key
            for key, value in data.items()
            if isinstance(value, list) and any(isinstance(each, dict) for each in value)
        ]
        if len(lists) > 1:
            raise AuthorError(
                f"It has several lists of entries: {', '.join(map(str, lists))}. Give each its own file.", str(path)
            )
        inner = list(data.values())
        if lists or (
            len(inner) == 1 and isinstance(inner[0], dict) and all(isinstance(each, dict) for each in inner[0].values())
        ):
            yield from _entries_in(data[lists[0]] if lists else inner[0], path)
            return
    elif not isinstance(data, list):
        raise AuthorError("It should hold a list of entries.", str(path))
    items = data.items() if isinstance(data, dict) else (("", each) for each in data)
    for number, (key, fields) in enumerate(items, 1):
        where = f"{path}: entry {number}"
        if not isinstance(fields, dict):
            raise AuthorError(f"An entry has named fields, but this is {quoted(str(fields))}.", where)
        yield Record(fields, where, str(key))


def _csv(path: Path) -> Iterator[Record]:
    for where, cells in named_rows(path):
        yield Record({name: int(text) if re.fullmatch(_WHOLE, text) else text for name, text in cells.items()}, where)


def _folder(folder: Path) -> Iterator[Record]:
    """A file's first heading is its name, unless its front matter gives one."""
    for path in sorted(folder.rglob("*.[mM][dD]")):
        hidden = any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
        if hidden or path.stem.lower() in ("index", "readme"):
            continue
        text = _text(_within_limit(path)).lstrip() + "\n"
        front = FRONT_MATTER.match(text)
        fields: Any = next(iter(_documents(front[1], path, 2)), {}) if front else {}
        if not isinstance(fields, dict) or (not front and re.match(r"---\s*\n\w+:", text)):
            raise AuthorError("Its front matter should be lines of name: value, between two lines of ---.", str(path))
        body = text[front.end() if front else 0 :].strip()
        heading = re.match(r"#\s+(.+?)[\s#]*(?:\n|$)|(.+)\n=+\s*(?:\n|$)", body)
        named = {"name", "title"} & {str(key).lower() for key in fields}
        name = {} if named else {"name": heading[1] or heading[2] if heading else path.stem}
        body = "\n\n".join(filter(None, (str(fields.get(BODY) or ""), body[heading.end() if heading else 0 :])))
        yield Record({**name, **fields, BODY: body}, str(path), path.stem)
