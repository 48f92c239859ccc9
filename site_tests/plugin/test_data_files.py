"""Files as people really save them are read right, or refused with the cause."""

import json
from fractions import Fraction

import pytest

from rulebook_macros.collections.layout import summary
from rulebook_macros.errors import BuildError
from rulebook_macros.project import Project
from rules_core.api.words import number_in
from site_tests.support.authoring import write, write_fight
from site_tests.support.drivers import BOOKS, Widget


def column(collection, name):
    return [each.fields[name] for each in collection.entries]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łuk długi", "cp1250"),
        ("Длинный лук", "cp1251"),
        ("ロングボウ", "shift_jis"),
        ("Wizard’s Book", "cp1252"),
        ("Großschwert", "cp1252"),
        ("Épée", "utf-16"),
    ],
)
def test_a_file_is_read_in_its_own_encoding(charms, name, encoding):
    assert column(charms(f"name,cost\n{name},50\n".encode(encoding), "csv"), "name") == [name]


def test_an_author_can_name_the_encoding(charms):
    assert column(charms("name\nRüstung".encode("cp850"), "csv", ", encoding: cp850"), "name") == ["Rüstung"]


@pytest.mark.parametrize(
    ("text", "more", "numbers"),
    [
        ("Name;Preis;Gewicht\nA;1.200;1,5\nB;2,125;2", "", [1200, Fraction(2125, 1000)]),
        ("Name;Preis\nA;1.200 GM\nB;2,125 kg\nC;0,5", "", [1200, Fraction(2125, 1000), Fraction(1, 2)]),
        ('Name,Preis\nA,1.200\nB,"2,125"', "", [Fraction(6, 5), 2125]),
        ("Name;Preis\nA;1.200\nB;2,125", ', decimal: ","', [1200, Fraction(2125, 1000)]),
    ],
)
def test_the_whole_file_decides_its_decimal_mark(charms, text, more, numbers):
    assert list(map(number_in, column(charms(text, "csv", more), "Preis"))) == numbers


@pytest.mark.parametrize(
    ("suffix", "text", "more", "message"),
    [
        ("csv", "Name;Preis\nA;1.200\nB;3", "", "charms.csv:2: “1.200” may be a whole number or a decimal"),
        ("csv", "name\nA", ", encoding: runes", "cannot be read as text .unknown encoding: runes"),
        ("json", '{"authors": [{"name": "Ann"}], "monsters": {"Rat": {"hp": 1}}}', "", "keys: authors, monsters"),
        ("json", '{"about": {"by": "Ann"}, "monsters": {"Rat": {"hp": 1}}}', "", "keys: about, monsters"),
        ("json", '{"monsters": [{"name": "Rat"}]}', ", key: monster", "Did you mean “monsters”"),
    ],
)
def test_a_file_that_could_mean_two_things_is_refused(charms, suffix, text, more, message):
    with pytest.raises(BuildError, match=message):
        charms(text, suffix, more)


@pytest.mark.parametrize(
    ("suffix", "text", "more"),
    [
        ("tsv", "name\tgear, arms, coin\nRat\ta, b, c\nBat\td, e, f\n", ""),
        ("json", '{"by": [{"name": "Ann"}], "all": {"foes": {"Rat": {"hp": 1}, "Bat": {"hp": 2}}}}', ", key: all.foes"),
        ("json", '{"Rat": {"scores": {"hp": 1}}, "Bat": {"scores": {"hp": 2}}}', ""),
        ("yaml", "base: &base {hp: 1}\nRat: {<<: *base}\nBat: {<<: *base, hp: 2}", ""),
        ("yaml", "base: &base {hp: 1}\nfoes:\n  Rat: {<<: *base}\n  Bat: {<<: *base}", ""),
        ("yaml", "- &base {hp: 1}\n- {<<: *base, name: Rat}\n- {<<: *base, name: Bat}", ""),
        ("yaml", "a: &a {hp: 1}\nb: &b {<<: *a, hp: 2}\nfoes: [{<<: *b, name: Rat}, {<<: [*b, *a], name: Bat}]", ""),
        ("yaml", "Rat: &rat {name: Rat, hp: 1}\nBat: {<<: *rat}", ""),
        ("csv", f"name,text\nRat,{'x' * 131_073}\nBat,y", ""),
    ],
    ids=lambda value: value[:20],
)
def test_the_entries_are_found(charms, suffix, text, more):
    assert [each.name for each in charms(text, suffix, more).entries] == ["Rat", "Bat"]


def test_a_field_is_shown_whatever_it_is_called_and_a_null_keeps_its_place(charms, convert):
    fields = {"key": "Brass", "parent": "Ash", "layout": "Ring", "index": 7, "uses": "/day", "saves": [1, None, 3]}
    charms(json.dumps([{"name": "Ember", **fields}]))
    assert convert(":: entry Ember").text == "Ember Key Brass Parent Ash Layout Ring Index 7 Uses /day Saves 1, —, 3"


def test_a_preview_keeps_the_star_that_multiplies(charms):
    found = charms(json.dumps([{"name": "A", "loot": "3d6*10 gp", "text": "**Rich**, *very*: (d4+1) * 5 `x` a_b"}]))
    assert summary(found.entries[0], found) == "Loot: 3d6*10 gp · Rich, very: (d4+1) * 5 x a_b"


def test_a_folders_meta_file_gives_its_entries_and_pages_their_defaults(book, charms, convert):
    files = {".meta.yml": "level: 1", "a.md": "A", "b.md": "---\nlevel: 2\n---\nB", "wip/.meta.yml": "draft: true"}
    assert column(charms({**files, "wip/c.md": "C"}, ""), "level") == [1, 2]
    write(book, {"docs/.meta.yml": "dice: false"})
    assert convert("Roll 2d6.").having("data-dice") == []


def test_a_databases_monster_reads_as_a_stat_block(charms, convert):
    scores = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 9)
    bite = {
        "name": "Bite",
        "desc": "+4 to hit, for 1d4 + 2 piercing damage.",
        "attack_bonus": 4,
        "damage": [{"damage_type": {"name": "Piercing", "url": "/api/types/piercing"}, "damage_dice": "1d4+2"}],
        "usage": {"type": "per day", "times": 3},
    }
    rat = {"name": "Rat", "size": "Tiny", "type": "beast", "alignment": "unaligned", **scores, "actions": [bite]}
    rat |= {"hit_points": 7, "hit_dice": "2d4", "hit_points_roll": "2d4+2", "challenge_rating": 0.25}
    rat["proficiencies"] = [{"value": 4, "proficiency": {"name": f"Skill: {each}"}} for each in ("Stealth", "Gnawing")]
    charms(json.dumps([rat]))
    assert convert(":: entry Rat").text == (
        "Rat Tiny beast, unaligned STR 9 DEX 9 CON 9 INT 9 WIS 9 CHA 9 Hit points 7 ( 2d4+2 ) Challenge rating 1/4 "
        "Skill Stealth +4, Gnawing +4 Actions Bite (3 per day). +4 to hit, for 1d4 + 2 piercing damage."
    )


def test_a_saved_scene_keeps_its_monster_when_namesakes_are_added_reordered_or_edited(book, monkeypatch):
    write_fight(book / "rules/lantern")
    monkeypatch.setitem(BOOKS, "lantern", "rules.lantern")

    def edition(*rats):
        rows = [{"name": "Rat", "health": health, "armour": armour} for health, armour in rats]
        write(book, {"data/monsters.yaml": json.dumps(rows)})
        Project.from_config(book / "mkdocs.yml").load()

    edition((3, 10))
    scene = Widget("lantern.brawl").act("Add a monster", initiative=9)
    for rats, health in (([(20, 15), (3, 10)], 3), ([(4, 10), (20, 15)], 4), ([(20, 15), (4, 10)], 4)):
        edition(*rats)
        assert f"Rat {health} hp" in scene.send().text
