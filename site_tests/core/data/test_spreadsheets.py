from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

import pytest

from rulebook_macros.sources.files import text_of
from rules_core import Bands, Choice, RuleError, read_csv
from rules_core.api.data import spreadsheets
from rules_core.api.errors import AuthorError


class Kind(Choice):
    ANTI_IC = "Anti-IC"
    TOOL = "Tool"


@dataclass(frozen=True)
class Row:
    name: str
    kind: Kind
    list_price: int
    spare: int | None = None


ROWS = (Row("Café, “deluxe”", Kind.ANTI_IC, 1320, None), Row("Rope", Kind.TOOL, -5, 2))
CLEAN = 'name,kind,list_price,spare\n"Café, “deluxe”",Anti-IC,1320,\nRope,Tool,-5,2\n'
SEMICOLONS = "name;kind;list_price;spare\nCafé, “deluxe”;Anti-IC;1,320;\nRope;Tool;-5;2\n"
SAVED = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "semicolons": SEMICOLONS.encode(),
    "Excel's hint": f"sep=;\n{SEMICOLONS}".encode(),
    "title and blank rows": ("Prices, 1995,,\n,,,\n" + CLEAN.replace("Rope", "\n,,,\nRope") + "\n").encode(),
    "untidy": ' NAME , Kind,List Price ,Spare,,\n "Café,  “deluxe”", anti-ic ,"1,320"\nRope\xa0,TOOL,−5,+2,,'.encode(),
    "reordered": 'notes,spare,list_price,kind,name\nx,,1320,Anti-IC,"Café, “deluxe”"\n,2,-5,Tool,Rope'.encode(),
    "pasted with its code fence": f"```csv\n{CLEAN}```\n".encode(),
    "a row of totals": (CLEAN + "Total,Tool,1315,2\n").encode(),
    "a quoted word in a cell": CLEAN.replace("Rope", '"Ro"pe').encode(),
    "decomposed accents": CLEAN.replace("é", "e\u0301").encode(),
}


@pytest.fixture(autouse=True)
def as_in_a_build(monkeypatch):
    monkeypatch.setattr(spreadsheets, "read_text", [text_of])


def read(tmp_path, data):
    (tmp_path / "gear.csv").write_bytes(data)
    return read_csv(tmp_path / "gear.csv", Row)


@pytest.mark.parametrize("how", SAVED)
def test_a_file_gives_the_same_rows_however_it_was_saved(tmp_path, how):
    assert read(tmp_path, SAVED[how]) == ROWS


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        (CLEAN.replace("1320", "1.320"), ":2", "“1.320” is not a whole number"),
        (CLEAN.replace("1320", "1,320"), ":2", "more cells than the header"),
        (CLEAN.replace("Tool", "Tol"), ":3", "Did you mean “tool”"),
        (CLEAN.replace("-5", ""), ":3", "The cell is empty"),
        (CLEAN.replace("Rope", ""), ":3", "“name”: The cell is empty"),
        (CLEAN + "Total,Tool,1300,2\n", ":4", "delete the row that starts “Total”"),
        (CLEAN + "Axe,Tool,5,1\nAll of it,Tool,1320,3\n", ":5", "looks like a total"),
        (CLEAN.replace("Rope", '"Rope') + "Axe,Tool,1,1\n" * 20_000, ":3", "never closed"),
        (CLEAN.replace("Rope", '"Rope') + '"Axe,Tool,1,1\n', ":3", "never closed"),
        (CLEAN.replace("1320", "1.32E+03"), ":2", "may have been rounded"),
        (CLEAN.replace("spare", "Spares"), ":1", "“Spares” looks like “spare”"),
        (CLEAN.replace("list_price", "cost"), ":1", "No column is headed “list_price”"),
        (CLEAN.replace("spare", "Kind"), ":1", "Two columns are headed “kind”"),
        (CLEAN.replace("Rope", '"Rope') + "Axe,Tool,1,1\n", ":3", "never closed"),
        ("a,b\n1,2", "", "No header row"),
        ("", "", "No header row"),
        ("PK\x03\x04", "", "workbook"),
        ("x" * 2_000_001, "", "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_file_names_its_row_and_the_cause(tmp_path, text, row, cause):
    with pytest.raises(AuthorError, match=cause) as mistake:
        read(tmp_path, text.encode())
    assert mistake.value.where.endswith(f"gear.csv{row}")


def test_a_file_whose_decimals_have_commas_has_points_between_its_thousands(tmp_path):
    text = "name;kind;list_price;weight\nAxe;Tool;1.320;1,5\n"
    assert read(tmp_path, text.encode())[0].list_price == 1320
    with pytest.raises(AuthorError, match="not a whole number"):
        read(tmp_path, text.replace("1.320", "1,320").encode())


def test_a_column_holds_fractions_and_may_have_another_heading_as_a_collections_field_does(tmp_path):
    @dataclass(frozen=True)
    class Load:
        weight: Annotated[Fraction, "Weight (kg)"]

    (tmp_path / "loads.csv").write_text("name;Weight (kg)\nAxe;1,5\nAnvil;1.200\nPin;1⅜\nCap;2/4\n", "utf-8")
    weights = [each.weight for each in read_csv(tmp_path / "loads.csv", Load)]
    assert weights == [Fraction(3, 2), 1200, Fraction(11, 8), Fraction(1, 2)]


def test_bands_are_looked_up_and_printed():
    bands = Bands([(41, None, "Hard"), (1, 39, "Easy"), (40, 40, "Even")])
    assert [bands[number] for number in (1, 39, 40, 41, 999)] == ["Easy", "Easy", "Even", "Hard", "Hard"]
    assert list(bands) == [("1–39", "Easy"), ("40", "Even"), ("41+", "Hard")]
    with pytest.raises(RuleError, match="no row for 0"):
        bands[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(1, 4), (7, 9)], "gap at 5–6"),
        ([(1, 4), (4, 9)], "overlap"),
        ([(1, None), (4, 9)], "overlap"),
        ([(4, 1)], "backwards"),
    ],
)
def test_bands_with_gaps_or_overlaps_are_refused(rows, cause):
    with pytest.raises(AuthorError, match=cause):
        Bands((low, high, "") for low, high in rows)
