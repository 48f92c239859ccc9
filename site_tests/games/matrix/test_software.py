import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc

OPTIONS = {
    "area_effect": {"area_effect": 1},
    "range": {"range": 1},
    **{name: {"options": [name]} for name in ("link", "mobility", "one_shot", "penetration")},
}
ALLOWED = {
    "attack": set(OPTIONS),
    "black_hammer": set(OPTIONS) - {"link"},
    "killjoy": set(OPTIONS) - {"link"},
    **{name: {"link"} for name in ("armor", "auto_execute", "cloak", "mirrors", "shield")},
    "relocate": {"link", "range"},
    "sleaze": {"link", "range"},
    "smoke": {"link", "mobility", "one_shot", "range"},
}


def size(**inputs):
    return calc("matrix.utility_size", **inputs)["size"]


@pytest.mark.parametrize(
    ("damage", "mp"), [("none", 50), ("light", 72), ("moderate", 98), ("serious", 128), ("deadly", 200)]
)
def test_attack_grows_with_its_damage_level(damage, mp):
    assert size(utility="attack", rating=5, damage=damage) == mp


@pytest.mark.parametrize(
    ("utility", "mp"),
    {
        "armor": 48,
        "auto_execute": 16,
        "black_hammer": 1120,
        "cloak": 48,
        "killjoy": 960,
        "mirrors": 48,
        "relocate": 32,
        "shield": 64,
        "sleaze": 48,
        "smoke": 32,
        "browse": 16,
        "medic": 64,
    }.items(),
)
def test_sizes_at_rating_four(utility, mp):
    assert size(utility=utility, rating=4) == mp


def test_an_old_attack_with_serious_staging_is_attack_s():
    assert answer("matrix.utility_size", utility="attack", rating=5, damage="serious")["detail"].startswith(
        "Attack(S)-5"
    )


def test_damage_area_and_range_all_go_inside_the_square():
    assert size(utility="attack", rating=4, damage="light", area_effect=2, range=3) == 10 * 10 * 2


@pytest.mark.parametrize(("reading", "mp"), [("by_damage", 2520), ("flat", 1120)])
def test_black_hammers_damage_level_follows_the_ruling(reading, mp):
    rulings = {"hammer_size": reading}
    assert size(utility="black_hammer", rating=4, damage="moderate", rulings=rulings) == mp
    assert size(utility="attack", rating=5, damage="moderate", rulings=rulings) == 98


@pytest.mark.parametrize(("utility", "allowed"), ALLOWED.items())
def test_a_utility_takes_only_its_listed_options(utility, allowed):
    def takes(option):
        try:
            return size(utility=utility, rating=2, **OPTIONS[option]) > 0
        except Refused:
            return False

    assert set(filter(takes, OPTIONS)) == allowed


@pytest.mark.parametrize(
    ("inputs", "field", "reason"),
    [
        ({"utility": "sleaze", "rating": 3, "range": 4}, "range", "more than the rating"),
        ({"utility": "attack", "area_effect": 1, "options": ["penetration"]}, "options", "cannot be combined"),
        ({"utility": "black_hammer", "options": ["link"]}, "options", "cannot take Link"),
        ({"utility": "armor", "damage": "light"}, "damage", "no Damage Level"),
        ({"utility": "attack", "options": ["range"]}, "options", "bought in points"),
        ({"utility": "armor", "rating": 2, "options": ["link"], "adjustment": -12}, "adjustment", "no size"),
    ],
)
def test_an_impossible_utility_is_refused_with_the_reason(inputs, field, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        size(**inputs)
    assert refusal.value.field == field


def test_the_reader_supplies_the_size_of_an_unchanged_option():
    linked = {"utility": "armor", "rating": 4, "options": ["link"]}
    assert "The size leaves out Link" in answer("matrix.utility_size", **linked)["text"]
    assert size(**linked, adjustment=5) == 53


@pytest.mark.parametrize(
    ("utility", "nuyen", "street"), [("black_hammer", 80_000, "24 / 30 days"), ("killjoy", 60_000, "20 / 21 days")]
)
def test_black_hammer_and_killjoy_sell_by_the_rating_point(utility, nuyen, street):
    assert calc("matrix.utility_size", utility=utility, rating=4, damage="deadly")["price"] == nuyen
    assert f"Availability {street} Street Index 5" in Widget("matrix.utility_size", utility=utility).text


@pytest.mark.parametrize(
    ("reading", "rating", "damage", "nuyen"),
    [
        ("standard", 3, "deadly", 12_800),
        ("by_sizing_rating", 3, "deadly", 128 * 500),
        ("standard", 4, "none", 6_400),
        ("dearer", 4, "none", 16_000),
        ("standard", 10, "none", 200_000),
    ],
)
def test_other_utilities_sell_by_the_megapulse(reading, rating, damage, nuyen):
    assert (
        calc("matrix.utility_size", rating=rating, damage=damage, rulings={"utility_prices": reading})["price"] == nuyen
    )


def test_a_loadout_adds_up_memory_and_nuyen():
    sheet = Widget("matrix.decker")
    assert sheet.headline == f"{98 + 48 + 36 + 16 + 75 + 32} of 350 Mp"
    assert f"{(98 + 48 + 16 + 75 + 32) * 200 + 36 * 100:,}¥" in sheet.text
    assert sheet.press("Remove Smoke-4").headline == "273 of 350 Mp"


def test_an_overfull_deck_warns_without_forbidding():
    sheet = Widget("matrix.decker").act("Add a utility", utility="killjoy", rating=6)
    assert sheet.headline == "2,465 of 350 Mp"
    assert "2,115 Mp over active memory" in sheet.text
    assert "may not allow: Killjoy-6" in sheet.text
    assert "The persona programs total 17; this MPCP carries 15" in sheet.fill(bod=6).text


def test_a_designed_utility_goes_into_a_loadout():
    saves = {}
    designer = Widget("matrix.utility_size", saves=saves, utility="cloak", rating=3).fill(decker="Phul Throttle")
    designer.press("Add to Phul Throttle's loadout")
    assert "Cloak-3" in Widget("matrix.run", saves=saves).act("Add a decker").press("Done").text


@pytest.mark.parametrize(
    ("tool", "shown"),
    [
        ("attack_odds", "5 dice, target 4"),
        ("attack_on_persona", "Resisted by 4 dice, target 3"),
        ("auto_execute", "5 rating points"),
        ("decker_figures", "Hacking Pool 13"),
        ("defence", "Bod +3"),
        ("frame", "5 rating points"),
        ("ic_challenge", "4 dice, target 4"),
        ("relocate", "Trace: 4 dice, target 4"),
        ("sleaze", "5 dice, target 4"),
        ("smoke", "4 dice, target 4"),
    ],
)
def test_a_sheet_fills_in_each_calculator_that_it_fits(tool, shown):
    assert shown in with_phul(tool).text


def with_phul(tool, **inputs):
    widget = Widget(f"matrix.{tool}", **inputs)
    picker = widget.page.find_all(lambda element: element.tag == "select" and "Phul Throttle" in element.text)[0]
    widget.fill({picker.attrs["name"]: picker.children[-1].attrs["value"]})
    assert not widget.errors
    return widget


def test_a_sheet_gives_staging_its_attacks_damage_level():
    assert with_phul("attack_staging", attacker=3, defender=1).headline == "Serious"


@pytest.mark.parametrize("tool", ["defence", "execution_test"])
def test_the_rating_follows_the_utility_picked_from_a_deck(tool):
    widget = with_phul(tool, rating=9)
    assert "3 dice, target 4" in widget.fill(utility="shield").text
    assert "4 dice, target 4" in widget.fill(utility="armor").text


def test_a_defence_that_the_deck_lacks_takes_the_rating_typed():
    assert "7 dice, target 4" in with_phul("defence").fill(utility="cloak", rating=7).text
