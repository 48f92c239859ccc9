"""Folders of data, entries under headings, and stat lines."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook_macros.collections.markdown_files.headings import Chapter
from rulebook_macros.collections.markdown_files.plain import plain_markdown
from rulebook_macros.collections.markdown_files.stat_lines import read_stats
from rulebook_macros.errors import BuildError
from site_tests.support.authoring import write
from site_tests.support.hosting import run


def names(collection):
    return [each.name for each in collection.entries]


@pytest.mark.parametrize(
    ("files", "more"),
    [
        ({"a.json": '{"name": "Rat", "bites": [{"name": "Nip"}]}', "b/c.yml": "name: Bat", "LICENSE.md": "MIT"}, ""),
        ({"Rat.yaml": "hp: 1\nbites: [{name: Nip}]", "more.json": '{"version": 2, "foes": [{"name": "Bat"}]}'}, ""),
        (
            {
                "all.yaml": "Rat: {hp: 1}\nBat: {hp: 2}",
                "_old.json": "[",
                "wip/.meta.yml": "draft: true",
                "wip/a.yml": "hp: 1",
            },
            "",
        ),
        (
            {"a.json": '{"foes": [{"name": "Rat"}]}', "b.json": '{"by": "Ann"}', "c.yaml": "foes: [name: Bat]"},
            ", key: foes",
        ),
        ({"a.md": "# Rat", "b.md": "# Bat", "settings.json": '{"name": "Theme"}'}, ""),
    ],
)
def test_a_folder_of_data_has_an_entry_or_a_list_in_each_file(charms, files, more):
    assert names(charms(files, "", more)) == ["Rat", "Bat"]


@pytest.mark.parametrize("key", ["packs.1.foes", "'v1.2'"])
def test_a_key_reaches_through_a_list_and_may_have_a_dot_of_its_own(charms, key):
    data = {"packs": [{}, {"foes": [{"name": "Rat"}]}], "v1": {}, "v1.2": {"Rat": {"hp": 1}}}
    assert names(charms(json.dumps(data), "json", f", key: {key}")) == ["Rat"]


@pytest.mark.parametrize(
    ("suffix", "text", "more", "message"),
    [
        ("", {"a.json": '{"name": "Rat"}', "b.json": "{\n,"}, "", "charms/b.json:2: This is not valid JSON"),
        ("", {"a.json": '{"foes": []}'}, ", key: foe", "a.json: It has no key “foe”. Did you mean “foes”"),
        ("md", "# Foes\n\n## Rat", ", key: Fos", "charms.md: It has no heading “Fos”. Did you mean “Foes”"),
        ("md", "No headings.", "", "It has no entries"),
        ("md", "## Rat", ", heading: two", "a level from 1 to 6"),
        ("md", "---\nprivate: true\n---\n## Rat", "", "kept from readers"),
        ("md", "#private\n\n## Rat", "", "kept from readers"),
    ],
)
def test_a_mistake_names_its_file_and_its_cause(charms, suffix, text, more, message):
    with pytest.raises(BuildError, match=message):
        charms(text, suffix, more)


SCORES = """<table><tr><th><th><th>MOD<th>SAVE<th><th><th>MOD<th>SAVE
<tr><td><strong>STR</strong><td>19<td>+4<td>+6<td><strong>DEX</strong><td>9<td>−1<td>−1</table>"""


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        (
            "**AC** 13 **Initiative** +1 (11) <br>\n**HP** 9 (2d8)",
            {"AC": 13, "Initiative": "+1 (11)", "HP": 9, "HP roll": "2d8"},
        ),
        (
            "**CR** 1/2 (XP 100; PB +2)\n\n**Senses** darkvision",
            {"CR": "1/2", "XP": 100, "PB": "+2", "Senses": "darkvision"},
        ),
        (
            "___\n- **Range**: 30 feet\n- **Cost:** a **rare** pearl,\n  ground up",
            {"Range": "30 feet", "Cost": "a **rare** pearl, ground up"},
        ),
        ("Range: Near\nschool:: Fire\n**Armor Class** :: 15", {"Range": "Near", "school": "Fire", "Armor Class": 15}),
        (
            "_Large Beast (Fish), Unaligned_",
            {"size": "Large", "type": "Beast", "subtype": "Fish", "alignment": "Unaligned"},
        ),
        ("_Evocation Cantrip (Bard, Wizard)_", {"level": 0, "school": "Evocation", "classes": ["Bard", "Wizard"]}),
        ("*2nd-level illusion (ritual)*", {"level": 2, "school": "Illusion", "ritual": True}),
        ("4 HP, 8 STR, 12 DEX, sling (d6), _swarm_", {"HP": 4, "STR": 8, "DEX": 12, "attacks": "sling (d6), _swarm_"}),
        (":::stats\n**Huge**  \n15hp, STR 15, Armour 1\n:::", {"kind": "Huge", "HP": 15, "STR": 15, "Armour": 1}),
        ("| STR | Luck |\n|:-:|:-:|\n| 8 (-1) | 3 |", {"STR": 8, "mod": {"STR": "-1"}, "Luck": 3}),
        (SCORES, {"STR": 19, "DEX": 9, "mod": {"STR": "+4", "DEX": "−1"}, "save": {"STR": "+6", "DEX": "−1"}}),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_stat_lines_are_fields(lines, fields):
    assert read_stats(plain_markdown(f"{lines}\n\nIt **bites**.")) == (fields, "It **bites**.")


@pytest.mark.parametrize(
    "text",
    [
        "**Goblins** are small",
        "**Bite.** 1d6 damage",
        "*Beware the deep*\n\nIt lurks.",
        "Note: it never sleeps.",
        "3 Goblins, 2 Orcs, 1 Troll",
        "| d4 | Mood |\n|-|-|\n| 1-2 | Calm |\n| 3-4 | Wild |",
        "**Name:** Bob",
    ],
)
def test_prose_is_not_taken_for_stats(text):
    assert read_stats(text) == ({}, text)


def test_stats_may_follow_a_picture_and_a_description_and_one_may_be_long():
    immune = ", ".join(["poison"] * 20)
    text = f"![Rat](rat.png)\n\nIt is grey.\n\n### Stats\n\n**AC** 9\n\n**Immune** {immune}\n\n"
    text += "**CR** 0 (10 XP)\n\nIt bites."
    fields = {"AC": 9, "Immune": immune, "CR": 0, "XP": 10}
    assert read_stats(text) == (fields, "![Rat](rat.png)\n\nIt is grey.\n\nIt bites.")


SCRAPS = [
    "# A",
    "## B",
    "### C",
    "### Stats",
    "---",
    "",
    "",
    "**HP** 3",
    "**_x:** 1",
    "mod: 2",
    "*Kind*",
    "and so",
    "|",
    "|-|",
]
SCRAPS += [
    "| STR | mod |",
    "| mod | STR |",
    "| 1 | 2 (+1) |",
    "<table><td>",
    "<tr><th>",
    "</table>",
    "Draft: yes",
    "```",
    "<!--",
]


@given(st.lists(st.sampled_from(SCRAPS), max_size=14))
def test_in_any_markdown_an_entry_is_taken_off_its_page_whole(lines):
    chapter = Chapter("\n".join(lines))
    for entry in chapter.entries:
        assert (
            entry.title
            and set(entry.lines) <= chapter.taken_lines()[1]
            and "Draft" not in entry.prose * (not entry.is_withheld)
        )


def test_a_cell_that_spans_others_moves_none_to_another_column():
    html = '<table><tr><th colspan="2">A<th>B<tr><td rowspan="2">1<td>x|y<td><em>z</em><tr><td>p<td>q</table>'
    rows = ["| A |  | B |", "| --- | --- | --- |", r"| 1 | x\|y | *z* |", "|  | p | q |"]
    assert plain_markdown(html).strip().splitlines() == rows


SPELLS = """\
# Magic

## Casting

#### Slots

A caster has a few.

## First circle

#### Ember

**Range:** Near
**Components:** V

As [Frost](#frost), for 1d6. <!-- SECRET -->

```
#### Not a heading
```

#### Call Hound

**Range:** Far
**Component:** S
**_Source:** SECRET

It uses the Ash Hound's stats.

## Ash Hound

**AC** 12

#### Actions

It bites.

#### Doom SECRET

**Range:** Far
**Draft:** yes

#### Actions

SECRET

%%
#### Gloom SECRET

**Range:** Near
%%

## Second circle

#### Frost

**Range:** Near
**Components:** V

It chills.

##### Twist

Private: true

SECRET

#### Ruin

#private SECRET

#### Wish

Nobody knows.
"""


def test_each_heading_with_the_usual_stats_is_an_entry_and_takes_in_its_parts(charms, convert):
    spells = charms(SPELLS, "md")
    assert [(each.name, each.fields.get("Components"), each.fields["section"]) for each in spells.entries] == [
        ("Ember", "V", "First circle"),
        ("Call Hound", "S", "First circle"),
        ("Frost", "V", "Second circle"),
        ("Wish", None, "Second circle"),
    ]
    assert convert(":: entry Call Hound").text.endswith("stats. Ash Hound AC 12 Actions It bites.")
    assert convert(":: entry Ember").having("href")[1].attrs["href"] == "./charms/frost/"


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("# Foes\n\nSome.\n\n## Rat\n\nIt bites.\n\n### Lair\n\nA hole.\n\n## Bat\n\nIt flies.", ""),
        ("## Rat\n### Look\nGrey.\n### Lair\nA hole.\n## Bat\n### Look\nBlack.\n### Lair\nA cave.", ""),
        ("## Small\n### Rat\nIt bites.\n## Winged\n### Bat\nIt flies.", ""),
        ("Rat\n---\n\nIt bites.\n\nBat\n---\n\nIt flies.\n\n---\n", ""),
        ("> ## **Rat** {#rat}\n> **HP** 1\n\n> ## Bat ##\n> **HP** 2", ""),
        ("## Foes\n### Rat\nA.\n### Bat\nB.\n## Gear\n### Rope\nC.", ", key: foes"),
        ("## Small\nA.\n### Rat\nB.\n## Winged\nC.\n### Bat\nD.", ", heading: 3"),
    ],
)
def test_the_level_of_the_entries_is_found(charms, text, more):
    assert names(charms(text, "md", more)) == ["Rat", "Bat"]


@pytest.mark.parametrize("notes", ["false", "true"])
def test_a_built_site_has_nothing_that_the_new_kinds_of_file_keep_back(tmp_path, notes):
    settings = f"{{notes: {notes}, collections: {{spells: docs/magic.md, foes: docs/foes}}}}"
    files = {
        "mkdocs.yml": f"site_name: A\ntheme: material\nplugins: [search, rulebook: {settings}]",
        "docs/index.md": "# Home\n\n![[magic]]",
        "docs/magic.md": SPELLS,
        "docs/foes/rat.yaml": "# SECRET\nname: Rat\n_plan: SECRET\ntext: Grey. %% SECRET %%",
        "docs/foes/bat.json": '{"name": "SECRET", "draft": true}',
        "docs/foes/pack.json": '{"private": true, "name": "Pack", "foes": [{"name": "SECRET"}]}',
        "docs/foes/_old.json": '{"name": "SECRET"}',
    }
    write(tmp_path, files)
    built = run("mkdocs", "build", "--strict", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    site = tmp_path / "site"
    assert [path for path in site.rglob("*.*") if path.is_file() and b"SECRET" in path.read_bytes()] == []
    chapter = (site / "magic/index.html").read_text("utf-8")
    assert all(words in chapter for words in ("A caster has a few.", 'href="../spells/ember/"'))
    assert "It chills" not in chapter and "Grey." in (site / "foes/rat/index.html").read_text("utf-8")
    assert 'href="magic/"' in (site / "index.html").read_text("utf-8")


def test_a_files_stat_line_is_shown_once_and_rules_still_have_its_whole_text(charms, convert):
    (rat,) = charms({"rat.md": "# Rat\n\n2 HP, 4 STR, 9 DEX, 3 WIL, bite (d4)\n\n- Grey."}, "").entries
    assert rat.fields["text"].startswith("2 HP, 4 STR") and rat.fields["HP"] == 2
    assert convert(":: entry Rat").text == "Rat HP 2 STR 4 DEX 9 WIL 3 Attacks bite ( d4 ) Grey."


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        (
            {"size": "Tiny", "type": "beast", "hp": 7, "hit_dice": "2d4 + 2", "stats": [1, 2, 3, 4, 5, 6], "cr": 1},
            "Tiny beast HP 7 ( 2d4 + 2 ) STR 1 DEX 2 CON 3 INT 4 WIS 5 CHA 6 CR 1",
        ),
        ({"hp": 9, "hit_dice": "2d4", "bite": "2d4"}, "HP 9 Hit dice 2d4 Bite 2d4"),
        ({"saves": [{"dexterity": 3}], "skillsaves": [{"stealth": 4}]}, "Saves Dexterity +3 Skills Stealth +4"),
        ({"saves": [{"death": 12}]}, "Saves death 12"),
        ({"attributes": {"edge": 1, "heart": "d8", "iron": 3}}, "Edge 1 Heart d8 Iron 3"),
    ],
)
def test_any_systems_fields_read_as_a_stat_block(charms, convert, fields, text):
    charms(json.dumps([{"name": "Rat", **fields}]))
    assert convert(":: entry Rat").text == f"Rat {text}"
