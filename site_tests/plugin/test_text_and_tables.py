"""Dice, tables and generators in a book of Markdown alone."""

import json
import re
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import Markdown

from rulebook_macros.errors import BuildError
from rulebook_macros.markdown.html.tree import parse_html as parse_tree
from rulebook_macros.markdown.tables.keys import read_key
from site_tests.support.authoring import write
from site_tests.support.drivers import parse_html
from site_tests.support.tabling import looked_up, numbered, plans, table


@pytest.fixture
def site(tmp_path, monkeypatch):
    write(tmp_path, {"mkdocs.yml": "site_name: Mine\nplugins: [rulebook]\n"})
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def convert(site):
    def convert(text, **others):
        write(site, {"docs/index.md": text, **{f"docs/{name}.md": page for name, page in others.items()}})
        return parse_html(Markdown(extensions=["md_in_html", "toc", "footnotes", "rulebook"]).convert(dedent(text)))

    return convert


def buttons(page):
    return [button.text for button in page.having("data-dice")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- 18d10 + 36\n\n> d6\n\n" + table("a;b", "2W6;x"), ["18d10 + 36", "d6", "2W6"]),
        ("3d6&times;10, 1d6&nbsp;+&nbsp;2, 1d20&minus;1, 2d6\\*5", ["3d6×10", "1d6 + 2", "1d20−1", "2d6*5"]),
        ("3d6*10 or 2d6*5, 2*d4 or 3*d8, and *1d6* or **2d4**", ["3d6*10", "2d6*5", "2*d4", "3*d8", "1d6", "2d4"]),
        ("**1d6** + *2* and 1d4 <b>+ 1</b> and 1d8 +\n3", ["1d6 + 2", "1d4 + 1", "1d8 + 3"]),
        ("1d6 + [Might](x) or 1d6 + `STR` or **2**d6 or 1d6 + **STR**", ["1d6 + STR"]),
        ("1d6[^1] and 2d6<sup>2</sup>\n\n[^1]: Or d8.", ["1d6", "2d6", "d8"]),
        ('# 1d6\n\n`1d6` [1d6](x) <a href="x">1d6</a> <code>d6</code> ![d6](d6.png)\n\n    1d6\n\n<!-- d6 -->', []),
        ("<details><summary>d4</summary>\nRoll 1d8 + 1.\n</details>\n\n<script>a = 1 < d6</script>", ["1d8 + 1"]),
        ('*1d6*{ .no-dice } or <span class="no-dice">d8</span> or d10', ["d10"]),
        (":: flow Attack\n    Hit: Roll 1d20 + 2 -> A 1 misses", ["1d20 + 2"]),
        ("---\ndice: false\n---\n\n1d6", []),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_dice_are_whole_across_entities_and_emphasis_and_left_alone_in_code_links_and_headings(convert, text, expected):
    assert buttons(convert(text)) == expected


def test_the_next_paragraph_can_say_which_dice_to_keep(convert):
    page = convert("In order, roll **3d6**.\n\nKeep the **two highest dice** results for a value.\n\nRoll 2d6.")
    plans = [json.loads(each.attrs["data-plan"]) for each in page.having("data-dice")]
    assert plans == [{"dice": 3, "faces": 6, "keep": [1, 3]}, {"dice": 2, "faces": 6}]


def test_the_site_can_opt_out_and_say_what_its_dice_mean(convert, site):
    write(
        site, {"mkdocs.yml": "plugins: [{rulebook: {dice: false, roll_tables: false, dice_meanings: {dX+dX: 2dXkh1}}}]"}
    )
    page = convert("d8+d8\n\n" + numbered("d4;Thing", 4))
    assert (buttons(page), plans(page)) == ([], [])
    (button,) = convert("---\ndice: true\n---\n\nd8+d8").having("data-dice")
    assert (button.text, json.loads(button.attrs["data-plan"])) == ("d8+d8", {"dice": 2, "faces": 8, "keep": [1, 2]})


SQUARE = table(";1;2;3;4-6", *(f"{row};{row}a;{row}b;{row}c;{row}d" for row in range(1, 7)))
D66 = [f"{tens}{ones};R{tens}{ones}" for tens in range(1, 7) for ones in range(1, 7)]
ROLLING = {
    "any dash": (table("d10;X", "1-2;a", "3–4;b", "5 — 6;c", "7 to 8;d", "9‑10;e"), "d10", {2: "a", 6: "c", 9: "e"}),
    "lists and bold": (table("1d6;X", "**1, 3**;a", "*2 or 6*;b", "4,5;c"), "1d6", {3: "a", 6: "b", 5: "c"}),
    "00 is a hundred": (table("d%;X", "01–09;a", "10–95;b", "96–00;c"), "d%", {1: "a", 9: "a", 100: "c"}),
    "00 alone": (table("d100;X", "01–99;a", "00;b"), "d100", {99: "a", 100: "b"}),
    "00 comes first": (table("d100;X", "00–49;a", "50–99;b"), "d100", {0: "a", 99: "b"}),
    "a d10's 0": (table("d10;X", "1–7;a", "8–0;b"), "d10", {7: "a", 10: "b"}),
    "negative keys": (table("1d3 − 2;X", "−1;a", "0;b", "+1;c"), "1d3 − 2", {-1: "a", 0: "b", 1: "c"}),
    "Fate": (table("8dF;X", "-8 to -3;a", "−2–−1;b", "0;c", "1+;d"), "8dF", {-8: "a", -2: "b", 0: "c", 8: "d"}),
    "open ends": (table("Roll (2d6);X", "≤4;a", "5-11;b", "12+;c"), "2d6", {-1: "a", 12: "c", 15: "c"}),
    "ends in words": (table("d6!;X", "2 or less;a", "3-7;b", "8 or more;c"), "d6!", {2: "a", 99: "c"}),
    "rows for modifiers": (numbered("d6;X", 9, first=0), "d6", {0: "Thing 0", 8: "Thing 8"}),
    "named above": ("## Omens (2d4)\n\n### Birds\n\n" + numbered(";", 7, first=2), "2d4", {8: "Thing 8"}),
    "named in the text": ("Roll 2d6 + Nerve.\n\n" + table("Result;X", "6-;a", "7–9;b", "10+;c"), "2d6", {3: "a"}),
    "named nowhere": (numbered(";", 8), "d8", {8: "Thing 8"}),
    "two to twelve": (numbered("Roll;X", 11, first=2), "2d6", {12: "Thing 12"}),
    "the higher of two": ("Roll 2d6 and take the higher.\n\n" + numbered("d6;X", 6), "2d6kh1", {6: "Thing 6"}),
    "other dice as damage": ("You take 2d6 damage, and then:\n\n" + numbered("d6;X", 6), "d6", {6: "Thing 6"}),
    "full-width keys": (table("2D6;X", "2～6;a", "７～１２;b"), "2D6", {6: "a", 7: "b"}),
    "no header": (table("1;a", "2;b", "3;c", "4;d"), "d4", {1: "a", 4: "d"}),
    "side by side": (table(";;;", "1;a;4;d", "2;b;5-6;e", "3;c;;"), "d6", {3: "c", 4: "d", 6: "e"}),
    "side by side across": (table("d4;X;;d4;X", "1;a;;2;b", "3;c;;4;d"), "d4", {2: "b", 3: "c"}),
    "side by side, half headed": (table("**d4**;X;;", "1;a;3;c", "2;b;4;d"), "d4", {2: "b", 3: "c"}),
    "remarks in rows": (table("D3;X", "**Near**;", "1-2;a", "3*;b", "* Rare.;"), "1D3", {2: "a", 3: "b"}),
    "a column a die": (
        table("d4;d3;X", *(f"{a if b == 1 else ''};{b};R{a}{b}" for a in (1, 2, 3, 4) for b in (1, 2, 3))),
        "d4 × 10 + d3",
        {11: "R11", 43: "R43"},
    ),
    "d66 with dashes": (table("d66;X", *(f"{row[0]}-{row[1:]}" for row in D66)), "d66", {31: "R31"}),
    "other dice in the text": (
        "Every 1d4 hours, roll on this table.\n\n" + numbered("Result;X", 6),
        "d6",
        {6: "Thing 6"},
    ),
    "several columns": (table("d4;Who;HP;Gear", "1-2;a;3;b", "3-4;c;4;d"), "d4", {2: "a;3;b", 4: "c;4;d"}),
    "keys on the right": (table("Who;d4", "a;1-3", "b;4"), "d4", {3: "a", 4: "b"}),
    "keys along the top": (table("d6;1-2;3-5;6", "Sky;a;b;c", "Wind;d;e;f"), "d6", {1: "a;d", 6: "c;f"}),
    "along the top, below an empty header": (table(";;", "1;2-3;4", "a;b;c"), "d4", {3: "b"}),
    "along the top, twice": (table("1;2;3", "a;b;c", "4;5;6", "d;e;f"), "d6", {3: "c", 4: "d"}),
    "d66": (table("d66;X", *D66), "d66", {11: "R11", 66: "R66"}),
    "d66, unnamed": (table(";", "11-16;a", "21-36;b", "41-66;c"), "d66", {16: "a", 31: "b"}),
    "a square": (SQUARE, "d66", {11: "1a", 23: "2c", 65: "6d"}),
    "raw HTML": ("<table><tr><th>W4<th>X<tr><td>1-3<td>a<tr><td>4<td>b</table>", "1W4", {4: "b"}),
    "forced": (numbered("Level;X", 7, first=2) + '{ data-roll="2d4" }', "2d4", {2: "Thing 2"}),
    "forced after a gap": (numbered("Level;X", 7) + "\n{: data-roll }", "d7", {7: "Thing 7"}),
    "forced, with no keys": (table("Names", "a", "b", "c") + "\n{ data-roll }", "d3", {1: "a", 3: "c"}),
    "forced by its heading": ('## A { data-roll="d4" }\n\n' + numbered("Level;X", 4), "d4", {4: "Thing 4"}),
}


@pytest.mark.parametrize("kind", ROLLING)
def test_a_table_rolls_as_its_author_wrote_it(convert, kind):
    text, dice, results = ROLLING[kind]
    page = convert(text)
    ((listing,),) = [plan["listings"] for plan in plans(page)]
    assert [(each.tag, each.attrs["data-roll"]) for each in page.having("data-roll") if each.tag != "h2"] == [
        ("table", dice)
    ]
    assert {total: looked_up(listing, total) for total in results} == results
    assert len(page.having("data-roll-table")) == 1
    assert "data-roll" not in page.text


STILL = {
    "levels": ("## Fighter (d10)\n\nRoll d10 each level.\n\n" + numbered("Level;Feature", 10), "headed “Level”"),
    "prices": (table("Cost;Item", "1;a", "2;b", "3;c", "4;d"), "headed “Cost”"),
    "an unknown heading": ("Roll 3d6 for each.\n\n" + numbered("STR;X", 16, first=3), "headed “STR”"),
    "hit dice": (numbered("Hit Dice;X", 8), "headed “Hit Dice”"),
    "a price list": ("Weapons do d6 damage.\n\n" + numbered("No.;Price", 6), "the column “Price”"),
    "damage above an open end": (
        "You take 1d10 damage and must roll.\n\n" + table("Roll;X", "5-;a", "6+;b"),
        "every number",
    ),
    "the best of several": ("Roll two d6 and take the lowest.\n\n" + numbered(";", 6), "“take the lowest”"),
    "keys for other dice": (table("d10;X", "01-50;a", "51-00;b"), "does not suit d10"),
    "only numbers": (table(";", "1;100", "2;2,000", "3;4000 xp", "4;8000"), "all numbers"),
    "steps": ("## Order of play\n\n" + numbered("#;What", 6), "suggests that it is a list"),
    "looked up": ("Look up the harm that you took.\n\n" + numbered(";", 12), "says “Look up”"),
    "seven rows": (numbered(";", 7), "no usual ones roll 1 to 7"),
    "an open end and no dice": (table("Roll;X", "1-5;a", "6+;b"), "no usual ones"),
    "a gap": (table("d6;X", "1-2;a", "4-6;b"), "can roll 3"),
    "too short": (numbered("d8;X", 6), "can roll 7"),
    "an overlap": (table("d6;X", "1-3;a", "3-6;b"), "1 to 3 and 3 to 6 overlap"),
    "an overlap side by side": (table("d8;X;d8;X", "1;a;4;e", "2;b;5;f", "3;c;6;g", "4;d;7;h"), "overlap"),
    "a slip in a key": (table("d6;X", "1-2;a", "3-x;b", "5-6;c"), "“3-x” is not a number"),
    "a row with no key": (table("d4;X", "1-2;a", ";b", "3-4;c"), "“b” has no key"),
    "sixty-six rows": (numbered("d66;X", 66), "never rolls 17"),
    "other dice above": ("Roll 1d6.\n\n" + numbered(";", 8), "names 1d6, but its keys suit d8"),
    "a ladder": (table(";", "+4;Great", "+3;Good", "+2;Fair", "+1;Average"), "Its keys have signs"),
    "perhaps two halves": (numbered(";", 4) + "\nAt night:\n\n" + numbered(";", 4, first=5), "may be half of one"),
    "the higher, in German": ("Wirf 2W6 und nimm den höheren.\n\n" + numbered("W6;X", 6), "keys suit one die"),
    "the higher, in Finnish": ("Heitä 2d6 ja valitse suurempi.\n\n" + numbered("d6;X", 6), "keys suit one die"),
    "the best, under dice": ("Roll twice and take the best.\n\n" + numbered("d6;X", 6), "“take the best”"),
    "keys both ways": (table(";1;2;3;4", *(f"{row};a;b;c;d" for row in range(1, 5))), "both along its top and down"),
    "halved dice": (numbered("1d6/2;X", 6), "not all there is"),
    "no blank line": ("Roll.\n" + numbered("d4;X", 4), "Put a blank line above it"),
    "forbidden": (numbered("d4;X", 4) + '{ data-roll="no" }', None),
    "forbidden on the page": ("---\nroll_tables: false\n---\n\n" + numbered("d4;X", 4), None),
    "no numbers": (table("Item;Cost", "Rope;1", "Lamp;2", "Oil;3", "Axe;4"), None),
}


@pytest.mark.parametrize("kind", STILL)
def test_a_table_that_is_not_clearly_random_stays_still_and_check_says_why(convert, rulebook, kind):
    text, cause = STILL[kind]
    page = convert(text)
    assert page.having("data-roll") + page.having("data-roll-table") == []
    status, report, _ = rulebook("check")
    assert status == 0
    assert cause in report.partition("Nearly came alive")[2] if cause else "Nearly" not in report


def test_columns_with_dice_of_their_own_are_separate_and_each_row_has_its_chance(convert):
    (plan,) = plans(convert(table("d4;Hair;2d2;Eyes", "1-3;a;2;c", "4;b;3-4;d")))
    chances = [(each["dice"], each["columns"], [row["chance"] for row in each["rows"]]) for each in plan["listings"]]
    assert chances == [("d4", ["Hair"], ["75.0%", "25.0%"]), ("2d2", ["Eyes"], ["25.0%", "75.0%"])]


def test_each_column_of_keys_is_a_roll_of_its_own(convert):
    (plan,) = plans(convert("Roll d6.\n\n" + table("Day;Night;Who", "1-4;1;Farmer", "5-6;—;Hawk", "—;2-6;Wolf")))
    found = [(each["dice"], each["columns"], [looked_up(each, total) for total in (1, 5)]) for each in plan["listings"]]
    assert found == [("d6", ["Day"], ["Farmer", "Hawk"]), ("d6", ["Night"], ["Farmer", "Wolf"])]


def test_a_weapon_keeps_its_die_and_see_is_a_link(convert):
    text = (
        table("d4;Find", "1;a sword (d8)", "2;d6 coins", "3-4;see [[Death]]") + "\n## Death\n\n" + numbered("d4;X", 4)
    )
    find = next(plan for plan in plans(convert(text)) if plan["name"] == "Find")
    sword, coins, death = (row["results"][0] for row in find["listings"][0]["rows"])
    assert (sword[1].get("waits"), coins[0].get("waits")) == (True, None)
    assert (death[1]["link"]["href"], "tables" in death[1]) == ("./#table-death", False)


GEMS = "# Loot\n\n## Gems (d4)\n\n" + table(";", "1-3;2d6 pearls", "4;a ruby and [[Curses]]")
CURSES = "## Curses\n\n" + table("d4;Curse", "1-3;warts", "4;[[Curses]] and [[Gems]]")


def test_a_page_carries_every_table_that_it_can_come_to_roll_and_names_are_links(convert):
    page = convert(
        ":: generator Hoard\n    1d6 sacks of [[gems]].\n\nSee [[Loot: Gems]] or [[Jewels]].", loot=GEMS, hex=CURSES
    )
    assert [plan["name"] for plan in plans(page)] == ["Gems", "Curses"]
    assert [link.attrs["href"] for link in page.having("href")] == ["./loot/#table-gems"]
    assert page.text.endswith("See Loot: Gems or [[Jewels]].")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (table("Omen;X", "1-2;a", "4-6;b") + '{ data-roll="d6" }', 6, "d6 can roll 3"),
        ('<table data-roll="d6">\n<tr><td>1-4<td>a\n<tr><td>4-6<td>b\n</table>', 5, "overlap"),
        (numbered("d4;X", 4) + '{ data-roll="d4 or so" }', 3, "is not a roll"),
        (numbered("d4;X", 4) + '{ roll="d4" }', 3, "Did you mean “data-roll”?"),
        (":: generator A\n    One.\n    Two [[Gem]].", 5, "No rollable table is named “Gem”. Did you mean “Gems”?"),
        (
            ":: generator [[Omens]]\n\n## Omens (d6)\n\n" + table("d6;X", "1-2;a", "4-6;b"),
            3,
            "The table “Omens” in index.md does not roll. It has a gap: d6 can roll 3",
        ),
        (":: generator A\n    Two [[Gems].", 4, "two square brackets"),
        (":: generator A\n    Nothing.", 4, "no dice and no [[table]]"),
        (":: generator [[Curses]]", 3, "2 tables answer to “Curses”, in hex.md, more.md"),
        (
            table("d4;Ping", "1-3;[[Pong]]", "4;[[Ping]]") + "\n" + table("d4;Pong", "1-2;[[Ping]]", "3-4;[[Pong]]"),
            8,
            "for ever",
        ),
        (table("d4;Hydra", "1-3;[[Hydra]] [[Hydra]]", "4;a head"), 3, "for ever: “Home”"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_mistake_in_what_the_author_declared_fails_with_its_page_line_and_cause(convert, text, line, cause):
    with pytest.raises(BuildError) as mistake:
        convert(f"# Home\n\n{text}\n", loot=GEMS, hex=CURSES, more=CURSES)
    assert str(mistake.value).startswith(f"docs/index.md:{line}: ")
    assert cause in str(mistake.value)


def test_check_tells_like_dice_apart(site, rulebook):
    write(site, {"docs/index.md": "A club: 1d6.\n\nA club: 1d6.\n\n1d6\n\n" + table("a;b", "x;1d6", "y;1d6")})
    assert re.findall(r"md:(\d+): 1d6$", rulebook("check")[1], re.MULTILINE) == ["1", "3", "5", "9", "10"]


def test_check_lists_what_came_alive_and_what_nearly_did_by_line(site, rulebook):
    text = "---\ntitle: d6\n---\n# A d6\n\nTake 1d6.\n\n```\n1d6\n```\n\n- 1d6 coins\n- 1d8 + luck\n\nSee [[Gemz]].\n\n"
    write(site, {"docs/index.md": text + table("d6;X", "1;a", "3-6;b"), "docs/loot.md": GEMS, "docs/hex.md": CURSES})
    lines = [line.strip() for line in rulebook("check")[1].splitlines()]
    assert "Came alive. Dice: 5. Tables: 2. Generators: 0." in lines
    assert {"docs/index.md:6: 1d6", "docs/index.md:12: 1d6", "docs/loot.md:7: The table Gems (d4)"} <= set(lines)
    assert [line for line in lines if " stays " in line] == [
        "docs/index.md:13: “1d8” stays text. It goes on with “+ luck”, which cannot be rolled.",
        "docs/index.md:15: “[[Gemz]]” stays text. No rollable table is named “Gemz”. Did you mean “Gems”?",
        "docs/index.md:20: The table under “A d6” stays still. It has a gap: d6 can roll 2, and no row has that.",
    ]


KEYS = [
    "",
    "1",
    "2",
    "3",
    "4",
    "1-2",
    "3–4",
    "00",
    "0",
    "4+",
    "-1",
    "≤2",
    "1,2",
    "d4",
    "2d2",
    "d66",
    "a",
    "[[T]]",
    "9" * 12,
]


@settings(max_examples=150)
@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(st.sampled_from(KEYS), min_size=n, max_size=n), min_size=2, max_size=5)
    )
)
def test_any_table_rolls_one_row_for_each_total_or_stays_still(convert, rows):
    try:
        page = convert("## T\n\n" + table(*map(";".join, rows)))
    except BuildError as mistake:
        assert "for ever" in str(mistake)
        return
    for listing in (listing for plan in plans(page) for listing in plan["listings"]):
        faces = listing["plan"]["faces"]
        for total in faces if isinstance(faces, list) else range(listing["range"][0], listing["range"][1] + 1):
            looked_up(json.loads(json.dumps(listing), object_hook=lambda part: part.get("name", part)), total)


@given(st.text("0123456789-–+,. <≥%tor", max_size=12))
def test_any_text_is_a_key_or_is_not(text):
    assert all(low <= high for low, high in read_key(text) or ())


@given(
    st.lists(
        st.sampled_from(["<p>", "</p>", "<br/>", "<td a='>'>", "&amp;", "&x", "<", "\n", "<!--a-->", "</b>", "é"])
    ).map("".join)
)
def test_html_that_is_not_changed_is_written_back_exactly(html):
    assert parse_tree(html).html() == html
