"""The board that pictures a scene, for the game master and for the players."""

import pytest

from site_tests.support.drivers import Player, Widget, played_once


@pytest.fixture
@played_once
def gm():
    return Widget("artifact.scene").do("copy")


def tokens(tab):
    (board,) = tab.page.of_class("rb-board")
    return {each.attrs["aria-label"].partition(":")[0]: each for each in board.of_class("rb-token")}


def badges(token):
    return [each.attrs["data-text"] for name in ("rb-token-mark", "rb-rating") for each in token.of_class(name)]


def ties(tab):
    return [each.text for each in tab.page.of_class("rb-cell") if each.text[0] in "↑↓"]


def shield_arcs(token):
    """Where each starts, with the token's middle at 0, 0."""
    paths = [path.attrs["d"] for each in token.of_class("rb-shields") for path in each.children]
    return [tuple(map(float, arc.partition("A")[0].split())) for path in paths for arc in path.split("M")[1:]]


def test_each_person_and_vehicle_has_a_token_on_their_side(gm):
    sides = {name: each.attrs["data-side"] for name, each in tokens(gm).items()}
    assert sides == {"Ilsa": "0", "Crawler": "0", "Sentry": "1"}


def test_a_token_shows_damage_armor_and_actions_left(gm):
    shown = tokens(gm.act("Laser", target="Ilsa", roll=6).press("26 damage"))
    assert (badges(shown["Ilsa"]), badges(shown["Sentry"])) == (["−26", "4"], ["1"])
    assert shown["Ilsa"].of_class("rb-health")[0].attrs["style"] == "--share:0%"


def test_a_shield_is_drawn_on_its_own_side_until_it_is_spent(gm):
    ((x, _),) = shield_arcs(tokens(gm.press("Left"))["Crawler"])
    assert x < 0
    assert len(shield_arcs(tokens(gm.press("Left"))["Crawler"])) == 2
    for _ in range(2):
        gm.act("Laser", target="Crawler (Left)", roll=6).act("Other picks")
    assert shield_arcs(tokens(gm)["Crawler"]) == []


def test_conditions_and_relationships_are_written_between_the_sides(gm):
    assert ties(gm) == ["↑ Attachment 2/3"]
    gm.act("Exchange", roll=2, defender_roll=3).press("Accept")
    assert ties(gm) == ["↑ Attachment (2) +20%"]
    gm.act("Exchange", roll=2, extra_dice=10, defender_roll=10).press("Passive")
    assert ties(gm) == ["↑ Attachment (2) +20%, Passive (3)"]


@pytest.mark.parametrize("seat", [lambda gm: gm, lambda gm: Player(gm, "Ilsa")])
def test_targets_are_picked_on_the_board(gm, seat):
    tab = seat(gm.act("Add an opponent", opponent="Skimmer pilot"))
    offered = {name: each.attrs for name, each in tokens(tab.press("Cannon")).items() if "data-pick" in each.attrs}
    assert list(offered) == ["Sentry", "Skimmer pilot", "Skimmer"]
    tab.fill(target=offered["Skimmer"]["data-option"], roll=10).do("submit")
    assert tab.log[-1].startswith("Ilsa attacks Skimmer (Front)")
    assert tokens(tab.press("Exchange"))["Sentry"].attrs["data-pick"] == "defender"


def test_a_tap_on_a_token_takes_a_burst_to_its_next_target(gm):
    gm.act("Add an NPC").act("Rifle", roll=2).act("Other picks", target_hit=2)
    gm.send({"type": "press", "key": tokens(gm)["Guard"].attrs["data-press"]})
    assert gm.log[-1] == "The attack moves to Guard."


def test_players_see_no_numbers_on_an_opponent_and_no_token_for_someone_hidden(gm):
    gm.act("Add an opponent", name="Lurker", unseen=True).act("Cannon", roll=7).press("57 damage")
    gm.act("Exchange", defender="Lurker", roll=1, defender_roll=10).press("Accept")
    ilsa = Player(gm, "Ilsa")
    sentry = tokens(ilsa)["Sentry"]
    assert (badges(sentry), sentry.of_class("rb-health"), sentry.attrs["data-meaning"]) == ([], [], "Defences unknown")
    assert ("Lurker" in tokens(gm), "Lurker" in ilsa.received, ties(ilsa)) == (True, False, ["↑ Attachment 2/3"])


def test_a_relationship_is_drawn_only_for_its_own_player(gm):
    gm.act("Add an NPC", name="Bram", player=True)
    assert ties(Player(gm, "Bram")) == ties(Player(gm)) == []


def test_a_full_scene_gives_everyone_a_square_and_a_caption_of_their_own(gm):
    gm.act("Add an opponent", opponent="Skimmer pilot", number=10)
    assert len({each.attrs["style"] for each in tokens(gm).values()}) == 23
    assert len({each.text for each in gm.page.of_class("rb-cell")}) == 23 + len(ties(gm))


def test_adding_and_removing_are_folded_away_once_anyone_is_there(gm):
    def folded():
        return "Characters and vehicles" in [each.text for each in gm.page.find_all(lambda each: each.tag == "summary")]

    gm.do("new")
    assert not folded()
    gm.act("Add an NPC")
    assert folded()
