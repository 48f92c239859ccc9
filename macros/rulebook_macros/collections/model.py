"""A collection: its settings, and its entries with their names, ids and addresses."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from rules_core.api.data.rows import path_named, paths_in, values_at
from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.language import tr
from rules_core.api.words import capitalised, folded, slug, snake_case

from .formats import BODY, Record, Source, read_records
from .showing import for_readers
from .stat_blocks import with_fractions

_SETTINGS = ("path", "title", "name", "template", "labels", "key", "heading", "encoding", "decimal")
_NAMES = ("name", "title", "nom", "nombre", "nome", "naam", "titel", "titre", "titulo")
IDS = ("id", "index", "slug", "key")
_LONGEST_ADDRESS = 60


class Listed(NamedTuple):
    """One entry. A save holds its `id`, `slug` ends its address, and readers see only the fields that are `shown`."""

    name: str
    id: str
    slug: str
    fields: dict[str, Any]
    # The folder that its links start from.
    folder: Path
    shown: dict[str, Any]


class Collection:
    def __init__(
        self,
        name: str,
        setting: object,
        root: Path,
        publishes: Callable[[str, Path | None], bool],
        records: Sequence[Record] = (),
    ) -> None:
        """`publishes` is asked about each file of a folder, with the path that its page would have."""
        settings = _checked(name, setting)
        self.name, self.file = name, root / settings["path"]
        self.title = str(settings.get("title") or capitalised(name.replace("_", " ").replace("-", " ")))
        self.template = root / settings["template"] if settings.get("template") else None
        key, encoding, decimal = (str(settings.get(each) or "") for each in ("key", "encoding", "decimal"))
        self.source = source = Source(self.file, key, encoding, decimal, tr("1,000.5")[-2], settings.get("heading", 0))
        records = list(records) or read_records(
            source._replace(publishes=lambda file: publishes(f"{name}/{file.relative_to(self.file).as_posix()}", file))
        )
        self.paths = dict.fromkeys(paths_in([each.fields for each in records]))
        try:
            self.name_field = self.path(str(settings["name"])) if settings.get("name") else self._usual_name(records)
            self._labels = {self.path(str(path)): str(text) for path, text in settings.get("labels", {}).items()}
        except RuleError as error:
            raise AuthorError(str(error), str(self.file)) from None
        names = list(map(self._name_of, records))
        own_ids = _own_ids(records)
        slugs = _slugs(
            [each.key or name for each, name in zip(records, names, strict=True)] if self.file.is_dir() else names,
            own_ids,
        )
        fields = (each.fields for each in records)
        folders = (Path(each.where).parent if self.file.is_dir() else self.file.parent for each in records)
        shown = map(_shown, records, names)
        entries = map(Listed._make, zip(names, own_ids or slugs, slugs, fields, folders, shown, strict=True))
        self.entries = [each for each in entries if publishes(f"{name}/{each.slug}.md", None)]
        self.has_data_files = self.file.is_dir() and records[0].prose is None
        self._has_ids = bool(own_ids)

    def likeness(self, entry: Listed) -> str:
        """What tells an entry from its namesakes in a save, whatever their order, if the data gives it no id."""
        if self._has_ids:
            return ""
        fields = (
            f"{key}={value}" for key, value in list(for_readers(entry.fields).items())[:16] if key != self.name_field
        )
        return f"{crc32(_address(entry.name).encode()) % 16**6:06x}" + "".join(
            f"{crc32(each.encode()) % 16**3:03x}" for each in fields
        )

    def path(self, name: str) -> str:
        return path_named(name, self.paths)

    def _usual_name(self, records: list[Record]) -> str:
        """A field with a name's usual name. Failing that the mapping's keys, or else the first field that is words."""
        tops = {folded(path): path for path in reversed(self.paths)}
        usual = next((tops[name] for name in _NAMES if name in tops), "")
        words = (
            key
            for key, value in for_readers(records[0].fields).items()
            if re.search(r"[^\W\d]", str(value)) and isinstance(value, str)
        )
        return usual or ("" if records[0].key else next((key for key in words if key.lower() not in IDS), ""))

    def _name_of(self, record: Record) -> str:
        found = values_at(record.fields, self.name_field) if self.name_field else []
        found = found or values_at(record.fields, "name") or values_at(record.fields, "title") or [record.key]
        if isinstance(found[0], dict) or not (name := " ".join(str(found[0]).split())):
            wanted = quoted(self.name_field or "name")
            has = did_you_mean(self.name_field or "name", record.fields) if self.name_field not in record.fields else ""
            raise AuthorError(f"This entry has no text in {wanted}, which names it. {has}".strip(), record.where)
        return name

    def label(self, path: str) -> str:
        """A field as a heading: `casting_time` is Casting time, and `school.name` is School."""
        if (path := path.removeprefix(".")) not in self._labels:
            self._labels[path] = self._usual_label(path)
        return self._labels[path]

    def _usual_label(self, path: str) -> str:
        *above, last = path.split(".") if re.fullmatch(r"\w+(\.\w+)+", path) else [path]
        if above and last.lower() in ("name", "value"):
            return self.label(".".join(above))
        words = (last if " " in last or last.isupper() else snake_case(last)).replace("_", " ")
        return words.upper() if re.fullmatch("[a-z]{2}", words) else capitalised(words)

    @cached_property
    def by_slug(self) -> dict[str, Listed]:
        return {entry.slug: entry for entry in self.entries}


def _shown(record: Record, name: str) -> dict[str, Any]:
    fields = record.fields if record.prose is None else {**record.fields, BODY: record.prose}
    return with_fractions(for_readers(fields, name=name))


def _checked(name: str, setting: object) -> Mapping[str, Any]:
    settings = {"path": setting} if isinstance(setting, str) else setting
    where = f"The collection {quoted(name)}"
    if not re.fullmatch(r"\w[\w-]*", name):
        raise AuthorError("Its name is part of an address, so use only letters, digits and hyphens.", where)
    if not (isinstance(settings, dict) and isinstance(settings.get("path"), str)):
        raise AuthorError(f"Give the path of its file, as in {name}: data/{name}.json", where)
    for key in settings.keys() - _SETTINGS:
        raise AuthorError(f"There is no setting {quoted(str(key))}. {did_you_mean(str(key), _SETTINGS)}", where)
    if settings.get("decimal", ".") not in (",", "."):
        raise AuthorError('Its decimal mark is "," or ".".', where)
    if settings.get("heading", 1) not in range(1, 7):
        raise AuthorError("Its heading is a level from 1 to 6, such as 3 for ###.", where)
    if not isinstance(settings.get("labels", {}), dict):
        raise AuthorError("Write its labels as field: Label, one on a line.", where)
    return settings


def _own_ids(records: list[Record]) -> list[str]:
    """Ids from the data outlast a change of name. They count only if every entry has one of its own."""
    columns = [
        [next((v for k, v in each.fields.items() if k.lower() == name), None) for each in records] for name in IDS
    ]
    columns.append([each.key for each in records])
    for values in columns:
        if all(isinstance(each, str | int) and each != "" for each in values) and len(set(map(str, values))) == len(
            values
        ):
            return list(map(str, values))
    return []


def _address(name: str) -> str:
    return slug(name, for_address=True)[:_LONGEST_ADDRESS].strip("-") or "entry"


def _slugs(names: list[str], own_ids: list[str]) -> list[str]:
    """The first of a name has the plain address. The others add their own id, or else a number."""
    slugs = list(map(_address, names))
    # These would be the folder's own page, or on Windows no file at all.
    seen = Counter(("index", "readme", "con", "nul", "aux", "prn"))
    taken = {*slugs, *seen}
    for index, plain in enumerate(slugs):
        seen[plain] += 1
        if seen[plain] > 1:
            own = _address(own_ids[index]) if own_ids else ""
            wanted = own if own.startswith(plain) else f"{plain}-{own}" if own else plain
            numbered = (f"{plain}-{number}" for number in count(seen[plain]))
            slugs[index] = wanted if wanted not in taken else next(each for each in numbered if each not in taken)
            taken.add(slugs[index])
    return slugs
