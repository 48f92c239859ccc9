"""A data file in, entries and their HTML out."""

import json

import pytest

from rulebook_macros.errors import BuildError
from rulebook_macros.project import Project
from site_tests.support.authoring import write
from site_tests.support.drivers import parse_html

CHARMS = {
    "json": """[{"name": "Ember", "level": 1, "lore": {"name": "Fire"}},
                {"name": "Ember", "level": 3}, {"name": "Brûlure d'été", "level": 0.25}]""",
    "yaml": "charms:\n- {name: Ember, level: 1, lore: {name: Fire}}\n- {name: Ember, level: 3}\n"
    "- {name: Brûlure d'été, level: 0.25}\n",
    "csv": "Our charms;;\n\nname;level;lore.name\nEmber;1;Fire\nEmber;3;\nBrûlure d'été;0.25;\n",
}


def tagged(page, *tags):
    return page.find_all(lambda element: element.tag in tags)


@pytest.mark.parametrize("suffix", CHARMS)
def test_each_format_gives_the_same_table_and_an_address_for_every_entry(charms, convert, suffix):
    charms(CHARMS[suffix], suffix)
    page = convert(":: collection charms\n    columns: level, lore.name")
    rows = [[cell.text for cell in row.children] for row in tagged(page, "tr")]
    assert rows == [
        ["Name", "Level", "Lore"],
        ["Ember", "1", "Fire"],
        ["Ember", "3", "—"],
        ["Brûlure d'été", "0.25", "—"],
    ]
    addresses = ["./charms/ember/", "./charms/ember-2/", "./charms/br%C3%BBlure-d%C3%A9t%C3%A9/"]
    assert [link.attrs["href"] for link in tagged(page, "a")] == addresses


def test_plain_facts_come_through_unchanged_beside_those_whose_dice_and_names_come_alive(charms, convert):
    facts = {"name": "Ember", "note": "a --> b & c", "harm": "2d6", "range": "Near", "foil": "[[Ore wight]]"}
    charms(json.dumps([facts]))
    page = convert(":: entry ember\n\n<dl><div>\n<dt>Cost</dt>\n<dd>1</dd>\n</div></dl>\n\nThen d4.")
    assert [each.text for each in tagged(page, "dd")] == ["a --> b & c", "2d6", "Near", "Ore wight", "1"]
    assert [each.text for each in tagged(page, "button", "a")] == ["Ember", "2d6", "Ore wight", "d4"]


def test_a_folder_of_markdown_is_read_as_another_site_builder_left_it(charms, convert):
    files = {
        "ash-cloak.md": "---\nlayout: default\nlevel: 2\n---\n\n# Cloak of Ash\n\nAs [Ember](ember.md) (d6)\n- Hides",
        "ember.md": "Just words.",
        "index.md": "# All charms",
    }
    assert [entry.name for entry in charms(files, "").entries] == ["Cloak of Ash", "ember"]
    page = convert(":: entry cloak of ash")
    assert page.text == "Cloak of Ash Level 2 As Ember ( d6 ) Hides"
    assert [link.attrs["href"] for link in tagged(page, "a")] == ["./charms/ash-cloak/", "./charms/ember/"]
    assert len(tagged(page, "li")) == 1


def test_an_entrys_links_and_pictures_lead_to_the_sites_own_files(book, charms):
    write(book, {"docs/art/flame.svg": "<svg/>"})
    charms(json.dumps([{"name": "Ember", "text": "![A flame](art/flame.svg) in [the mine](mine.md#finds)"}]))
    library = Project.from_config(book / "mkdocs.yml").library
    image, link = tagged(parse_html(library.html(library.find("Ember"), "../../")), "img", "a")
    assert (image.attrs["src"], link.attrs["href"]) == ("../../art/flame.svg", "../../mine/#finds")


def test_yaml_keeps_what_was_written_and_shares_what_was_merged(charms):
    text = "No: &base {range: 010, time: 1:30, ritual: true, since: 2020-01-02}\nOn: {<<: *base, range: 5}"
    first, second = charms(text, "yaml").entries
    assert (first.name, first.fields) == ("No", {"range": "010", "time": "1:30", "ritual": True, "since": "2020-01-02"})
    assert (second.name, second.fields["range"], second.fields["time"]) == ("On", 5, "1:30")


def test_addresses_keep_other_scripts_and_never_collide(charms):
    names = ["火球", "आग", "अग", "Torch +1", "Torch -1", "torch-1-2", "Index", "???", "../up"]
    slugs = [entry.slug for entry in charms(json.dumps([{"name": name} for name in names])).entries]
    assert slugs == ["火球", "आग", "अग", "torch-1", "torch-1-3", "torch-1-2", "index-2", "entry", "up"]


NASTY = (
    "<script>x</script> {{ 7 * 7 }} {% raw %} [go](javascript:x) [go](java&#115;cript:x) ![x](//example.invalid/x)"
    '\n{: onclick="x"}\n\n:: calculator lantern.fall\n\n--8<-- "mkdocs.yml"'
    '\n\n<div onclick="x">Deals **2d6 + 1** harm.</div>'
)


@pytest.mark.parametrize(
    "template", ["", '<p title="{{ text }}">{{ name }}</p>\n\n{{ text }}\n\n- {{ tags | join(", ") }}']
)
def test_a_fields_markdown_comes_alive_and_its_markup_stays_text(book, charms, convert, template):
    write(book, {"charm.jinja": template})
    entry = {"name": "<i>Ember</i>", "text": NASTY, "tags": ["<b>"]}
    charms(json.dumps([entry]), more=", template: charm.jinja" if template else "")
    page = convert(":: entry charms/i-ember-i\n\n:: collection charms\n    columns: text, tags")
    assert not tagged(page, "script", "img", "b", "i", "rule-widget") and not page.having("onclick")
    assert all(words in page.text for words in ("<script>x</script> {{ 7 * 7 }}", ":: calculator", "--8<--", "<b>"))
    assert not [link for link in tagged(page, "a") if "cript" in link.attrs["href"]]
    assert page.having("data-dice")[0].text == "2d6 + 1"


def test_the_usual_layout_shows_every_field_and_rolls_a_table_given_as_lines(charms, convert):
    entry = {
        "index": "ember",
        "name": "Ember",
        "desc": ["Roll a d4.", "| d4 | Colour |", "|---|---|", "| 1-3 | Red |", "| 4 | Blue |"],
        "castingTime": "1 round",
        "school": {"index": "fire", "name": "Fire", "url": "/api/fire"},
        "ward": [{"type": "natural", "value": 17}],
        "uses": [{"name": "Flare", "desc": "Deals 1d6.", "cost": 2}],
        "rare": False,
        "nothing": [],
    }
    charms(json.dumps([entry]))
    page = convert(":: entry Ember")
    assert page.text.startswith("Ember Casting time 1 round School Fire Ward 17 (natural) Rare No Roll a d4")
    assert page.text.endswith("Uses Flare. Deals 1d6 . Cost 2")
    assert page.having("data-roll")[0].attrs["data-roll"] in ("d4", "1d4")


def test_a_name_links_to_its_entry_with_a_preview_and_a_doubtful_one_is_listed(charms, convert, rulebook):
    charms(CHARMS["json"])
    page = convert("[[brulure d’ete]], [[charms/ember-2|the big one]], [[Ember]], [[Lamp mouth]].")
    links = [(link.text, link.attrs["data-meaning"]) for link in tagged(page, "a")]
    assert links == [("brulure d’ete", "Level: 0.25"), ("the big one", "Level: 3")]
    assert page.text.endswith("[[Ember]], [[Lamp mouth]].")
    status, report, _ = rulebook("check")
    assert status == 0
    assert "2 entries are named “Ember”. Write [[charms/ember]] or [[charms/ember-2]]." in report
    assert "Did you mean “Lamp moth”?" in report


def test_a_rolled_result_links_to_the_entry_that_it_names(convert):
    page = convert("| d2 | Foe |\n|---|---|\n| 1 | A [[Lamp moth]] |\n| 2 | None |")
    (plan,) = json.loads(page.having("data-table-plans")[0].attrs["data-table-plans"]).values()
    words, link = plan["listings"][0]["rows"][0]["results"][0]
    assert (words, link["name"], link["link"]["href"]) == ("A ", "Lamp moth", "./monsters/lamp-moth/")


BOMB = "- name: Big\n  a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f"  a{step + 1}: &a{step + 1} [{', '.join([f'*a{step}'] * 10)}]\n" for step in range(12)
)


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("json", '[{"name": "Ember",\n "level": 1,}]', "charms.json:2: This is not valid JSON.*“Ember”"),
        ("json", '[{"name": "Ember", "level": 1, "level": 2}]', "“level” is given twice in “Ember”"),
        ("json", '[{"name": "Ember"}, {"nme": "Frost"}]', "charms.json: entry 2: .*no text in “name”.*“nme”"),
        ("json", '[{"name": "Ember"}, 7]', "entry 2: An entry has named fields"),
        ("json", '{"a": [{"name": "A"}], "b": [{"name": "B"}]}', "under any of these keys: a, b"),
        ("json", "[]", "It has no entries"),
        pytest.param("json", "[" * 100_000, "nested more than 30 deep", id="deep json"),
        pytest.param("yaml", "[" * 100_000, "nest", id="deep yaml"),
        ("yaml", "- &loop {name: Ember, again: *loop}", "nested more than 30 deep"),
        pytest.param("yaml", BOMB, "past the limit of 5,000,000 values", id="repeating yaml"),
        ("yaml", "- name: Ember\n  text: it: burns", "charms.yaml:2: This is not valid YAML"),
        ("yaml", "- name: Ember\n  level: 1\n  level: 2", "“level” is given twice in “Ember”"),
        ("csv", "name,level\nEmber,1\nFrost,1,200\nGale,2", "charms.csv:3: This row has more cells"),
        ("csv", "name,level,Level\nEmber,1,2", "Two columns are headed “level”"),
        ("txt", "Ember", "A collection is a .json"),
        ("", {"a.md": "---\nlevel: [1\n---\n"}, "charms/a.md:3: This is not valid YAML"),
    ],
)
def test_a_broken_file_names_its_place_and_its_cause(charms, suffix, text, message):
    with pytest.raises(BuildError, match=message):
        charms(text, suffix)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (":: collection charms\n    columns: level, lore.nme", "index.md:2: charms.json: .*Did you mean “lore.name”"),
        (":: collection charms\n    filter: level", "Did you mean “filters”"),
        (":: collection charm", "Did you mean “charms”"),
        (":: entry Ember", "2 entries are named"),
        (":: entry charms/ember", "charm.jinja:2: With the entry “Ember”: .*“levl”. Did you mean “level”"),
    ],
)
def test_an_unknown_name_stops_the_build_and_offers_the_nearest(book, charms, convert, page, message):
    write(book, {"charm.jinja": "{{ lore.name }}\n{{ levl }}"})
    with pytest.raises(BuildError, match=message):
        charms(CHARMS["json"], more=", template: charm.jinja" * ("jinja" in message))
        convert(page)
