"""Each book's adventure is opened from its link, and played to its goal."""

import json
import re
from functools import cache

import pytest

from rulebook_macros.markdown.directives.adventures.briefs import brief_html
from rulebook_macros.markdown.directives.adventures.preparing import prepared, read_adventure
from rulebook_macros.project import Project
from site_tests.support.drivers import ROOT, SHIPPED, Player, Widget, book_with, parse_html


@cache
def adventure(book):
    file = ROOT / f"docs/rulebooks/{book}/adventure.yaml"
    written, tool_id = read_adventure(Project.from_config(ROOT / "mkdocs.yml"), file)
    return prepared(book_with(tool_id), written)


def page_of(book):
    return (ROOT / f"docs/rulebooks/{book}/adventure.md").read_text("utf-8")


def opened(book, **options):
    return Widget(adventure(book).scene.tool_id, **options).follow(adventure(book).fragment())


SECRETS = {
    "artifact": ("Sable", "Shrike", "Turret", "confesses", "Wheedle"),
    "matrix": ("Night Nurse", "Surgery", "ledger", "Dawn list", "Killer", "harp"),
    "netrunning": ("Foreman", "marigold", "roster", "Canteen", "Bloodhound"),
    "slicing": ("Oriel", "Auditor", "bait", "duty roster"),
}


@pytest.mark.parametrize("book", SHIPPED)
def test_two_players_have_ready_characters_and_are_sent_no_secret(book):
    scene = opened(book)
    names = [each["name"] for each in Player(scene).scene["party"]]
    assert len(names) == 2
    assert [secret for secret in SECRETS[book] if secret not in scene.text] == []
    for name in (None, *names):
        received = Player(scene, name).received
        assert [secret for secret in SECRETS[book] if secret in received] == []


@pytest.mark.parametrize("book", SHIPPED)
def test_the_ready_sheets_break_no_rule(book):
    for sheet in adventure(book).sheets:
        key = f"{sheet.tool_id}/ready"
        page = Widget(sheet.tool_id, saves={key: sheet.text()}).follow(f"?open={key}").page
        assert sheet.state.name in page.text
        assert [each.text for each in page.of_class("rb-note") if each.attrs.get("data-tone") == "warn"] == []


@pytest.mark.parametrize("book", SHIPPED)
def test_the_page_types_no_number_of_its_own(book):
    assert re.findall(r"\d", page_of(book)) == []


@pytest.mark.parametrize("book", SHIPPED)
def test_a_player_who_searches_the_rules_finds_no_part_of_the_plot(book):
    headings = re.findall(r"(?m)^## .*", page_of(book))
    assert len(headings) == 5
    assert [each for each in headings if "data-search-exclude" not in each] == []


@pytest.mark.parametrize(
    ("book", "name", "figures"),
    [
        # Dex 6 has columns of 6, 3, 1 and none, and Gunnery adds 3, 2, 1 and 1.
        ("artifact", "Orrin", "Dex + Gunnery 9 / 5 / 2 / 1"),
        ("artifact", "The Dry Stair", "Shrike Generators 1 Arcs Front, Rear Turret 60 damage, beam"),
        # Reaction is (5 + 6) ÷ 2, and 2 for Response Increase. Computer is 6.
        ("matrix", "Sparrow", "Hacking Pool 13 Initiative 7 + 2d6"),
        ("matrix", "A Heart in Arrears", "Atrium SPU Green-5 Security Rating 2 IC Access-4 The Access IC is"),
        # Deck Speed 4, less MRSpd 15.
        ("netrunning", "Pike", "Initiative d10 −11"),
        # Three CPUs give a wall of 12, and 4 more are bought.
        ("netrunning", "The Ghost Shift", "Data Wall STR 16 Gate 1 STR 8 at C3"),
        ("slicing", "Latch", "Rolls 2 yellow, 1 green, 1 Boost Opponents add 2 red, 1 purple"),
        ("slicing", "Tessik Impound", "Against a break-in 2 purple, 1 Setback"),
    ],
)
def test_what_the_page_prints_is_worked_out_by_the_rules(book, name, figures):
    (save,) = [each for each in (adventure(book).scene, *adventure(book).sheets) if each.state.name == name]
    page = parse_html(brief_html(save, "brief"))
    assert (figures in page.text, page.having("data-press")) == (True, []), page.text


def test_it_opens_beside_a_readers_own_scenes_and_is_begun_only_once():
    scene = Widget("slicing.encounter").act("Set up the system", name="Tessik Impound")
    ((own_key, own),) = scene.saves.items()
    scene.follow(adventure("slicing").fragment()).press("Skip turn")
    assert (scene.state["name"], scene.saves[own_key]) == ("Tessik Impound 2", own)

    later = Widget("slicing.encounter", saves=scene.saves, seed=7).follow(adventure("slicing").fragment())
    assert (later.headline, len(later.saves)) == ("Round 1: Latch", 2)
    assert "This adventure is as you left it." in later.text
    assert "wants to defect" in later.text

    later.follow(adventure("slicing").fragment(afresh=True))
    assert (later.headline, len(later.saves)) == ("Round 1: Juno Tarn", 3)
    assert scene.follow(adventure("slicing").fragment()).headline == "Round 1: Latch"
    newest = Widget("slicing.encounter", saves=scene.saves).follow(adventure("slicing").fragment())
    assert newest.state["name"] == "Tessik Impound 3"


def test_it_is_played_under_the_readers_rulings():
    rulings = {"defensive_slicing_checks": list(book_with("slicing").rulings["defensive_slicing_checks"])[1].id}
    (save,) = opened("slicing", rulings=rulings).saves.values()
    assert json.loads(save.partition("\n")[0])["rulings"] == rulings


def test_a_damaged_link_stores_nothing():
    scene = Widget("slicing.encounter").follow(adventure("slicing").fragment()[:-200])
    assert ("This link cannot be opened." in scene.text, scene.saves) == (True, {})
    assert "This tool has no adventures." in Widget("matrix.node_area").follow(adventure("matrix").fragment()).text


def test_at_the_dry_stair_marr_is_won_over_and_the_turret_is_broken():
    scene = opened("artifact")
    ids = {each["sheet"]["name"]: each["id"] for each in scene.state["actors"]}
    # Charisma 7 and Persuade give 9, 5, 2 and 1, so a 2 is three successes. A 10 resists with none.
    scene.act("Exchange", defender=ids["Marr"], condition="attachment", roll=2, defender_roll=10).press("Accept")
    assert "Marr accepts Attachment" in scene.log[-1]
    scene.press("Come into sight").press("Come into sight")
    assert "Shrike" in Player(scene).text
    scene.act("Rock drill", target="Shrike (Front)", roll=2).act("Damage gear", item="Turret")
    assert "Turret" not in scene.labels
    assert "broken" in scene.text


def test_at_tessik_the_cell_opens_and_the_clamps_let_go():
    scene = opened("slicing")

    def turn(action, **inputs):
        line = scene.act(action, successes=1, **inputs).log[-1]
        scene.press("End turn")
        return line

    def defenders_wait():
        scene.press("Skip turn").press("Skip turn")

    assert "(3 yellow, 1 green, 2 purple, 1 Setback)" in turn("Access System")
    turn("Access System")
    defenders_wait()
    assert "Enact Command" not in scene.labels
    turn("Disable Security Program")
    turn("Disable Security Program")
    defenders_wait()
    assert "Open the holding cell" in turn("Enact Command", command="Open the holding cell")
    assert "(2 yellow, 1 green, 1 Boost, 3 purple, 1 Setback): Pass" in turn(
        "Enact Command", command="Release the docking clamps"
    )


def test_in_the_clinic_the_dawn_list_is_erased_and_the_ledger_taken():
    run = opened("matrix").act("Start the turn")

    def sparrow():
        """Everyone else lets their action go."""
        while True:
            run.press("End action") if "End action" in run.labels else run.act("Start the turn")
            if run.headline.startswith("Sparrow"):
                return run

    sparrow().tap(3, 4)
    sparrow().tap(6, 5).act("Sleaze-6", pool=6, successes=4)
    sparrow().tap(6, 8).act("System operation", operation="search", successes=3)
    assert "Found Dawn list (10 Mp), Private ledger (150 Mp)." in run.log[-1]
    sparrow().act("System operation", operation="erase", file="Dawn list", successes=3)
    sparrow().act("System operation", operation="download", successes=3)
    assert [each["name"] for each in run.state["nodes"][-1]["files"]] == ["Private ledger"]
    assert [each["name"] for each in run.state["personas"][0]["downloads"]] == ["Private ledger"]


def test_at_corvane_the_roster_is_copied_and_the_door_opened():
    run = opened("netrunning")
    ids = [each["id"] for each in run.state["sides"]]

    def pike():
        """He rolls lowest, and so acts first."""
        return run.act("Next turn", **{f"d10_{id}": 1 if id == ids[1] else 10 for id in ids})

    won = {"attack_roll": 10, "defence_roll": 90}
    pike().act("Wizard's Book", **won)
    pike().tap(2, 5).act("Wizard's Book", **won)
    pike().tap(6, 4).act("Files", command="copy", word="marigold")
    assert "Night roster" in run.log[-1]
    assert "Door E7" in pike().act("Genie", roll=10).log[-1]
    pike().act("Log off", roll=10)
    pike_now = run.state["sides"][1]
    assert ([each["name"] for each in pike_now["files"]], pike_now["runner"]["online"]) == (["Night roster"], False)
    assert [each["holder"] for each in run.state["sides"][0]["fittings"] if each["device"] == "door"] == [ids[1]]
