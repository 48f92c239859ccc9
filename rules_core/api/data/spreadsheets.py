"""CSV files as typed rows, however a spreadsheet or a person saved them."""

from __future__ import annotations

import contextlib
import csv
import dataclasses
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, get_origin

from ..errors import AuthorError, RuleError, did_you_mean, quoted
from ..forms.decoding import whole_number
from ..forms.fields import is_record, source_of, union_members
from ..numerals import Numeral, numeral_in
from ..words import slug
from .rows import Missing, RowReader, declared

R = TypeVar("R")
LARGEST_FILE = 2_000_000
_TOTAL = re.compile("(grand_|sub_?)?totals?|sum|summe|gesamt|somme|suma|totale|totaal")
# The build puts a function here that knows other encodings, and gives the browser each file as UTF-8.
read_text: list[Callable[[Path], str]] = [lambda path: path.read_text("utf-8-sig")]
Row = tuple[int, list[str]]
# A row type's members, by their columns.
Members = dict[str, dataclasses.Field[Any]]


def read_csv(path: str | Path, row_type: type[R]) -> tuple[R, ...]:
    """One `row_type` for each row. Columns are matched to the dataclass's members by name."""
    path = Path(path)
    if not is_record(row_type):
        raise AuthorError("read_csv needs a dataclass that describes one row.")
    if not path.is_file():
        beside = [each.name for each in path.parent.glob("*.csv")]
        offer = did_you_mean(path.name, beside) if beside else "Find yours with Path(__file__).with_name(…)."
        raise AuthorError(f"There is no file {quoted(path.name)}. {offer}")
    if path.stat().st_size > LARGEST_FILE:
        raise AuthorError(f"The file is over the limit of {LARGEST_FILE:,} bytes.", str(path))
    members: Members = {}
    for member in dataclasses.fields(row_type):  # type: ignore[arg-type]
        hint, heading = declared(row_type, member.name)
        if get_origin(hint) is tuple or is_record(union_members(hint)[0]):
            kinds = "int, Fraction, bool, str or a Choice"
            raise AuthorError(f"A column cannot hold {hint}. Use {kinds}.", source_of(row_type))
        members[slug(heading)] = member
    (header_line, header), *rows = _rows_from_header(_text(path, read_text[-1]), set(members), path)
    columns = [slug(cell) for cell in header]
    _check_header(header, members, f"{path}:{header_line}")

    has_commas = decimal_marks(cell for _, cells in rows for cell in cells) == {","}
    records, read = [], RowReader(row_type, [dict.fromkeys(members)], mark="," if has_commas else ".")
    for where, cells in _body(rows, columns, path):
        try:
            records.append(row_type(**read(dict(zip(columns, cells, strict=False)))))
        except Missing as error:
            first = quoted(next(filter(None, cells)))
            advice = f"Fill it in, or delete the row that starts {first} if it is a total or a note."
            raise AuthorError(f"Column “{error.field}”: The cell is empty. {advice}", where) from None
        except RuleError as error:
            raise AuthorError(f"Column “{error.field}”: {error}" if error.field else str(error), where) from None
    return tuple(records)


def figure_in(cell: str, mark: str = ".") -> Numeral | None:
    """The number in a cell that holds one, with at most a currency and a short unit."""
    numeral = numeral_in(cell, mark)
    is_plain = numeral and not (numeral.part or numeral.power)
    return numeral if numeral and is_plain and re.fullmatch(r"[^\d.,/]{0,13}", numeral.unit) else None


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells plainly use for decimals."""
    return {figure.mark for figure in map(figure_in, cells) if figure and figure.mark}


def named_rows(path: Path, read: Callable[[Path], str]) -> tuple[str, list[tuple[str, dict[str, str]]]]:
    """The separator, then each row's place and its cells by their headings, when nothing says what those should be.

    The header is the first row that is nearly as full as any, under the separator that gives most rows one length.
    """

    def regularity(separator: str) -> tuple[int, bool, int]:
        lengths = Counter(len(cells) for _, cells in readings[separator][0] if len(cells) > 1)
        # Nobody types a tab into a cell, but they do type commas.
        return max(((rows, separator == "\t", length) for length, rows in lengths.items()), default=(0, False, 0))

    text = _text(path, read)
    is_tabbed = path.suffix.lower() == ".tsv" and "\t" in text
    readings = {each: _read(text, each, tidy=str.strip) for each in ("\t" if is_tabbed else ",;\t|")}
    rows, unclosed = readings[separator := max(readings, key=regularity)]
    if unclosed:
        raise AuthorError("A quotation mark is opened and never closed.", f"{path}:{unclosed}")
    filled = [sum(map(bool, cells)) for _, cells in rows[:20]]
    start = next((index for index, count in enumerate(filled) if count * 2 > max(filled)), 0)
    (line, header), *rows = rows[start:] or [(1, [])]
    header = [" ".join(cell.split()) for cell in header]
    for heading, count in Counter(map(str.casefold, filter(None, header))).items():
        if count > 1:
            raise AuthorError(f"Two columns are headed {quoted(heading)}.", f"{path}:{line}")
    named = []
    for where, cells in _body(rows, list(map(slug, header)), path):
        pairs = list(zip(header, cells, strict=False))
        # A data frame numbers its rows in a first column that has no heading.
        if stray := [
            cell
            for index, (heading, cell) in enumerate(pairs)
            if cell and not heading and (index or not cell.isdigit())
        ]:
            raise AuthorError(f"{quoted(stray[0])} is in a column that has no heading.", where)
        named.append((where, {heading: cell for heading, cell in pairs if heading}))
    return separator, named


def _body(rows: list[Row], columns: list[str], path: Path) -> Iterator[tuple[str, list[str]]]:
    """The rows under a header with their places, less any repeat of it and any total."""
    above = list[list[str]]()
    usual_length = min((len(cells) for _, cells in rows), default=0) if len(rows) > 1 else 0
    for line, cells in rows:
        where = f"{path}:{line}"
        # A spare empty cell is harmless, unless it was pushed there by the comma in a number such as 1,320.
        split_number = len(cells) > max(len(columns), usual_length) and re.search(
            r"\|\d{1,3}\|\d{3}\|", "|".join(cells)
        )
        if any(cells[len(columns) :]) or split_number:
            raise AuthorError("This row has more cells than the header. Put quotes round text with commas.", where)
        if [slug(cell) for cell in cells] == columns:
            continue
        may_be_total = line == rows[-1][0] or _TOTAL.fullmatch(slug(next(filter(None, cells))))
        if above and may_be_total and _is_total(cells, above, where):
            continue
        above.append(cells)
        yield where, cells


def _check_header(header: list[str], members: Members, where: str) -> None:
    columns = [slug(cell) for cell in header]
    unknown = {slug(cell): cell for cell in header if cell and slug(cell) not in members}
    for name, member in members.items():
        if columns.count(name) > 1:
            raise AuthorError(f"Two columns are headed “{name}”.", where)
        if name in columns:
            continue
        if member.default is dataclasses.MISSING:
            found = ", ".join(filter(None, header))
            raise AuthorError(f"No column is headed “{name}”. The headings are: {found}.", where)
        # Ignoring a misspelt optional heading would quietly give every row the default.
        if unknown:
            from difflib import get_close_matches  # Most files never pay for this import.

            if near := get_close_matches(name, unknown, n=1, cutoff=0.8):
                heading = quoted(unknown[near[0]])
                raise AuthorError(f"The heading {heading} looks like “{name}”. Correct it, or rename it.", where)


def _text(path: Path, read: Callable[[Path], str]) -> str:
    if path.read_bytes().startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise AuthorError("This is a workbook, not a CSV file. Save it as CSV.", str(path))
    return unicodedata.normalize("NFC", read(path)).removesuffix("\x1a")


def _rows_from_header(text: str, names: set[str], path: Path) -> list[Row]:
    """The header and the rows below it, under whichever separator finds the most of the wanted headings."""

    def header_at(rows: list[Row]) -> tuple[int, int]:
        found = [len(names & {slug(cell) for cell in cells}) for _, cells in rows[:20]] or [0]
        return max(found), found.index(max(found))

    readings = [_read(text, separator) for separator in ",;\t|"]
    rows, unclosed = max(readings, key=lambda reading: header_at(reading[0])[0])
    found, start = header_at(rows)
    if not found:
        raise AuthorError(f"No header row was found. It should name: {', '.join(sorted(names))}.", str(path))
    if unclosed:
        raise AuthorError("A quotation mark is opened and never closed.", f"{path}:{unclosed}")
    return rows[start:]


def _one_line(cell: str) -> str:
    return " ".join(cell.split())


def _read(text: str, separator: str, *, tidy: Callable[[str], str] = _one_line) -> tuple[list[Row], int]:
    """The rows that have something in them, and the line of any row whose quotation marks run on."""
    lines = io.StringIO(text, newline=None).readlines()
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=separator != "\t")
    rows, done = [], 0
    try:
        for cells in (every := reader(lines)):
            # Within one line, `"Lucky" coin` is clear enough. A cell of several lines must be quoted properly.
            if every.line_num > done + 1:
                list(reader(lines[done : every.line_num], strict=True))
            done = every.line_num
            if any(cells := list(map(tidy, cells))) and not cells[0].startswith("```"):
                rows.append((done, cells))
    except csv.Error:
        return rows, done + 1
    return rows, 0


def _is_total(cells: list[str], above: list[list[str]], where: str) -> bool:
    """Whether a row only adds up those above it. If that is not clear, the author is asked."""
    label = next(filter(None, cells))
    named = _TOTAL.fullmatch(slug(label))
    sums = []
    for index, cell in enumerate(cells):
        with contextlib.suppress(RuleError, IndexError):
            sums.append(whole_number(cell) == sum(whole_number(row[index] or "0") for row in above) != 0)
    if named and sums and all(sums):
        return True
    if (named and sums) or (len(above) > 2 and len(sums) > 1 and all(sums)):
        advice = f"If it is one, delete the row that starts {quoted(label)}. If not, rename it or move it up."
        raise AuthorError(f"This row looks like a total. {advice}", where)
    return False
