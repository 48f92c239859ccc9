"""The tokens of the opening scene, whose map is drawn in test_run.py."""

import pytest

from site_tests.support.drivers import Player, Widget

PHUL, ATTACK = "Phul Throttle", "Attack(M)-5"


@pytest.fixture
def run():
    return Widget("matrix.run").do("copy")


def tokens(view, name, within="rb-grid"):
    drawn = view.page.of_class(within)[0].of_class("rb-token")
    return [each for each in drawn if each.attrs["aria-label"].partition(":")[0] == name]


def looks(token):
    """Its side, its icon, its rating, and how much of its bar is left."""
    ratings, bars = token.of_class("rb-rating"), token.of_class("rb-health")
    icon = token.of_class("rb-disc")[0].attrs["data-icon"]
    return (
        token.attrs["data-side"],
        icon,
        *(each.attrs["data-text"] for each in ratings),
        *(each.attrs["style"] for each in bars),
    )


def path_to(view, x, y):
    """What a drag to this square costs, and the squares that it shows, from the far end."""
    squares = {f"{it.attrs['data-x']} {it.attrs['data-y']}": it.attrs for it in view.page.having("data-cost")}
    path = [f"{x} {y}"]
    while path[-1] in squares:
        path.append(squares[path[-1]]["data-via"])
    return int(squares[path[0]]["data-cost"]), path


def test_a_token_shows_its_rating_and_wounds_and_keeps_its_side_whoever_acts(run):
    run.act(ATTACK, successes=3, resisted=1).press("End action")
    for place in ("rb-grid", "rb-lineup"):
        (phul,), (killer,) = tokens(run, PHUL, place), tokens(run, "Killer-4", place)
        assert looks(phul) == ("0", "material/account", "5", "--share:100%")
        assert looks(killer) == ("1", "material/sword", "4", "--share:40%")
        assert "6 of 10 boxes, wounds +3" in killer.attrs["data-meaning"]
    assert [each.attrs["aria-label"].partition(":")[0] for each in run.page.having("data-drag")] == ["Killer-4"]


def test_a_tap_on_a_foe_inspects_or_targets_it_and_never_moves(run):
    (killer,) = tokens(run, "Killer-4")
    assert ("data-meaning" in killer.attrs, "data-press" in killer.attrs) == (True, False)
    run.tap(2, 4).press(ATTACK)
    picks = {name: [it.attrs.get("data-option") for it in tokens(run, name)] for name in ("Barrier-6", "Access-3")}
    assert picks == {"Barrier-6": ["6", "6"], "Access-3": [None]}


def test_a_spread_barrier_passes_a_pen_on_to_each_of_its_squares(run):
    _, lower = tokens(run.act("Spread a Barrier"), "Barrier-6")
    run.send({"type": "press", "key": lower.attrs["data-press"]})
    assert run.state["ic"][1]["squares"] == [[3, 4]]


def test_crashed_ic_stays_on_the_map_but_not_in_the_way(run):
    (killer,) = tokens(run.act(ATTACK, successes=7, resisted=0), "Killer-4")
    assert "data-out" in killer.attrs
    assert run.send({"type": "press", "key": killer.attrs["data-press"]}).state["personas"][0]["square"] == [2, 5]


def test_a_path_follows_a_dataline_that_bends(run):
    run.press("Armor-4").tap(2, 4).act("Sleaze-5", successes=5)
    assert path_to(run, 4, 1) == (4, ["4 1", "4 2", "4 4", "3 4", "2 4"])


def test_smoke_is_a_neutral_token(run):
    (smoke,) = tokens(run.act("Smoke-4", pool=1, successes=5), "Smoke +1")
    assert looks(smoke) == ("2", "material/weather-fog", "+1")


def test_a_players_tokens_and_paths_count_from_their_own_corner(run):
    run.act("Reveal or hide", subject="SAN", exposure="hidden")
    phul = Player(run, PHUL)
    assert tokens(phul, PHUL)[0].attrs["style"] == "--left:100;--top:200;--size:100"
    assert path_to(phul, 1, 0) == (2, ["1 0", "1 1", "1 2"])
    assert (len(phul.page.having("data-drag")), Player(run).page.having("data-drag")) == (1, [])


def test_players_see_no_numbers_on_a_foe_until_it_is_revealed(run):
    run.act("Add IC", kind="trace", rating=9, title="Marmoset").tap(0, 5)
    run.act("Reveal or hide", subject="Marmoset-9", exposure="hidden").act(ATTACK, target=5, successes=3, resisted=1)
    phul = Player(run, PHUL)
    (killer,) = tokens(phul, "Killer")
    assert (looks(killer), killer.attrs["data-meaning"]) == (("1", "material/sword"), "rating ?")
    assert not any(secret in phul.received for secret in ("Marmoset", "material/radar"))
    run.send().act("Reveal or hide", subject="Killer-4", exposure="revealed")
    assert looks(tokens(phul.send(), "Killer-4")[0]) == ("1", "material/sword", "4", "--share:40%")


def counts(view):
    strip = view.page.of_class("rb-lineup")[0].of_class("rb-token")
    return [(each.text, *(it.attrs["data-text"] for it in each.of_class("rb-count"))) for each in strip]


def test_the_order_of_play_gives_each_count_and_shows_players_a_foe_only_while_it_acts(run):
    assert counts(run) == [(PHUL, "16"), ("Killer-4", "14")]
    assert counts(phul := Player(run, PHUL)) == [(PHUL, "16")]
    assert counts(phul.press("End action")) == [("Killer",), (PHUL, "6")]


def test_the_map_gives_each_nodes_colour_and_rating_in_words_but_not_to_players(run):
    def tags(view):
        return {each.text for each in view.page.of_class("rb-cell")} - {""}

    assert tags(run) == {"SAN", "G-3", "SPU", "O-4", "Dat", "G-2"}
    assert tags(Player(run, PHUL)) == {"SAN", "SPU", "?"}
