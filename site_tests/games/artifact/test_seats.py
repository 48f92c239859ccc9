"""What the players see, hear and can do. Ilsa is a player's character, and the sentry is the game master's."""

from copy import deepcopy
from itertools import pairwise

import pytest

from site_tests.games.artifact import table
from site_tests.games.secrecy import check_odds, check_secrets
from site_tests.support.drivers import THOROUGH, Player, Widget, played_once

ILSA, SENTRY = 0, 1
NOT_NOW = "That cannot be done just now. Ask the game master."


@pytest.fixture
@played_once
def gm():
    return Widget("artifact.scene").do("copy")


@pytest.fixture
def ilsa(gm):
    return Player(gm, "Ilsa")


def expose(gm, subject, exposure):
    return gm.send().act("Reveal or hide", subject=subject, exposure=exposure)


def with_lurker(gm):
    """A raider, whose Dex of 3 and skill give targets of 4 and 2."""
    return gm.send().act("Add an opponent", name="Lurker", unseen=True)


def actor(gm, place):
    return gm.send().state["actors"][place]


def other_secrets(state, exposures, chance):
    def points():
        return chance.randint(1, 40)

    def disguise(body, **numbers):
        body |= {"damage": points(), "armor_hp": points(), "gains": [{"id": 5, "name": "Fuse (damage)", "amount": 1}]}
        body["sheet"] |= {"armor_rating": points(), "shield": points(), "armor_hp": points(), **numbers}
        body["sheet"]["weapons"] = [{"name": "Hidden blade", "damage": points()}]
        body["sheet"]["gear"] = [{"name": "Fuse", "hit_points": points(), "damage": points()}]
        if (state["last_hit"] or {}).get("body") == body["id"]:
            state["last_hit"]["effects"] = "Something else"

    all_open, hidden = exposures.get(0) == "revealed", []
    for each in state["actors"]:
        usual = "hidden" if each["unseen"] else "party" if each["player"] else "revealed" if all_open else "seen"
        exposure = exposures.get(each["id"], usual)
        if (ride := each["ride"]) and (its := exposures.get(ride["id"], exposure)) in ("seen", "hidden"):
            disguise(ride, generators=chance.randint(0, 3))
            ride |= {"generators": chance.randint(0, 3), "criticals": points(), "last_raised": ["Rear"] * 2}
            ride["shields"] = [{"arc": "Front", "layers": chance.randint(0, 2)}]
            ride["sheet"]["name"] += "!" * (its == "hidden")
            if (state["strike"] or {}).get("who") == each["id"]:
                state["strike"]["damage"] = points()
        if exposure in ("seen", "hidden"):
            bonds = [{"person": "Ilsa", "times": chance.randint(0, 9)}]
            disguise(each, psyche=chance.randint(1, 10), dexterity=9, actions=5, skills=[], relationships=bonds)
            each |= {"shield": points(), "physical_stress": points(), "mental_stress": points(), "acted": 1}
            if (state["strike"] or {}).get("who") == each["id"]:
                state["strike"] |= {"damage": points(), "rounds": 99, "beam": True}
            if (state["offer"] or {}).get("who") == each["id"]:
                state["offer"] |= {"open_to": [], "counted": True, "dropping": "Oda (Passive)"}
        if exposure == "hidden":
            hidden.append(each)
            each["sheet"]["name"] += " the second"
    if not (state["offer"] or state["strike"]):
        gone = [each for each in hidden if not (each["ride"] and each["ride"]["id"] in exposures)]
        state["actors"] = [each for each in state["actors"] if each not in gone]
    ghost = {**deepcopy(state["actors"][0]), "id": 77, "unseen": True, "ride": None}
    ghost["sheet"]["name"] = "Ghost"
    state["actors"].insert(chance.randint(0, 1), ghost)


@pytest.mark.parametrize("seed", range(2))
def test_the_examples_secrets_change_nothing_for_the_players(gm, seed):
    check_secrets(gm, other_secrets, seed, steps=5 if THOROUGH else 2)


@pytest.mark.parametrize(
    ("seed", "opening"),
    [
        (2, lambda gm: gm.act("Rifle", target="Skimmer (Front)", roll=2)),
        (5, lambda gm: gm.act("Laser", target="Ilsa", roll=1).act("Dodge", roll=10)),
        (6, lambda gm: gm.act("Laser", target="Ilsa", roll=2).act("Damage gear", item="Rifle")),
        (3, lambda gm: gm.act("Exchange", 3, defender="Ilsa", later=True, roll=1)),
        (4, lambda gm: gm.act("Beam turret", target="Ilsa", roll=1)),
    ],
)
def test_nor_do_those_of_a_scene_with_vehicles_a_lurker_and_a_waiting_decision(gm, seed, opening):
    opening(with_lurker(gm.act("Add an opponent", opponent="Skimmer pilot")))
    check_secrets(gm, other_secrets, seed, steps=4 if THOROUGH else 1)


def test_a_player_is_shown_the_true_odds_and_no_damage_against_unknown_defences(gm, ilsa):
    check_odds(Widget("artifact.scene").do("copy").press("Remove Sentry"), "Ilsa", "Check")
    # Dex 4 and Gunnery give a first target of 7, and Cha 8 and Persuade one of 9.
    form = ilsa.press("Cannon").page.of_class("rb-action")[0].text
    assert ("70.0% to hit" in form, "amage" in form) == (True, False)
    assert "90.0% to pass, before they resist" in ilsa.press("Exchange").text
    assert not [name for name in ilsa.controls() if name.startswith("defender") or name == "later"]
    check_odds(expose(gm, "Sentry", "revealed"), "Ilsa", "Cannon")
    check_odds(gm.act("Exchange", SENTRY, later=True, roll=1), "Ilsa", "Resist")


def test_a_player_spends_successes_without_knowing_what_they_will_do(gm, ilsa):
    ilsa.act("Cannon", roll=4)
    assert "Dodge or cover" not in ilsa.labels
    assert [each.text for each in ilsa.press("Other picks").page.of_class("rb-headline")][
        -1
    ] == "1 pick left Target Hit"
    assert ilsa.press("Target Hit, Extra Damage").log == [
        "Ilsa attacks Sentry with Cannon: 2 successes (rolled 4).",
        "Sentry is hit, and takes damage (Target Hit, Extra Damage). The attacker picks the hit location.",
    ]
    assert (actor(gm, SENTRY)["damage"], "85" in ilsa.text) == ((80 - 10 - 8 - 5) * 3 // 2, False)


def test_a_player_names_the_gear_that_they_aim_at(gm, ilsa):
    assert "Laser" not in ilsa.act("Cannon", roll=4).press("Damage gear").received
    ilsa.fill(unlisted="laser").do("submit")
    (laser,) = actor(gm, SENTRY)["sheet"]["gear"]
    assert (laser["name"], laser["hit_points"], laser["damage"]) == ("Laser", 25, (80 - 10) // 2)


def test_a_player_learns_what_a_hit_did_to_them_and_not_what_made_it(gm, ilsa):
    gm.act("Check", SENTRY, roll=1).act("Laser", target="Ilsa", roll=6)
    assert ilsa.send().log == [
        "Sentry makes a check: 3 successes.",
        "Sentry attacks Ilsa: 1 success. Ilsa is hit, and takes damage (Target Hit).",
    ]
    assert ("Last hit. Ilsa: 26 damage, 10 stress" in ilsa.text, "Laser" in ilsa.received) == (True, False)


def test_each_side_of_an_exchange_rolls_its_own_die(gm, ilsa):
    ilsa.act("Exchange", approach="charisma", roll=2)
    assert not {"Resist", "Accept"} & set(ilsa.labels)
    gm.send().act("Resist", roll=3).press("Accept").act("Exchange", SENTRY, condition="passive", later=True, roll=1)
    # Her Psy of 4 cancels both of the sentry's successes on a 2 or less.
    assert "20.0% to shrug it off" in ilsa.send().press("Resist").fill(approach="psyche").text
    assert ilsa.fill(roll=4).do("submit").press("Conformity").log == [
        "Ilsa presents Attachment to Sentry: 3 successes (rolled 2).",
        "Sentry resists: Attachment for 2 turns.",
        "Sentry accepts Attachment for 2 turns.",
        "Sentry presents Passive to Ilsa: 2 successes.",
        "Ilsa resists: Passive for 1 turn (rolled 4).",
        "Ilsa rejects Passive, and takes Conformity for 1 turn and 1 mental stress.",
    ]


def test_a_player_chooses_which_relationship_makes_room():
    sheet = Widget("artifact.character")
    for person in "ABCD":
        sheet.act("Add a relationship", person=person)
    gm = Widget("artifact.scene", saves=sheet.saves).do("new").act("Add from a sheet").act("Add an NPC", name="Sentry")
    Player(gm, "Ilsa").act("Exchange", roll=1).press("Drop B (Attachment)")
    gm.send().act("Resist", roll=10).press("Accept")
    assert [each["person"] for each in actor(gm, ILSA)["sheet"]["relationships"]] == ["Sentry", "Quartermaster", *"ACD"]


def test_nothing_is_heard_of_an_attack_on_someone_hidden_and_it_holds_the_players_up(gm, ilsa):
    before = Player(with_lurker(gm), "Ilsa").received
    gm.act("Laser", target="Lurker", roll=1)
    assert Player(gm, "Ilsa").received == before
    assert Player(gm.press("Dodge or cover"), "Ilsa").received == before
    assert ilsa.send().press("Cannon").fill(roll=1).do("submit").errors == [NOT_NOW]
    gm.send().act("Other picks")
    assert Player(gm, "Ilsa").received == before
    gm.press("Come into sight")
    assert ilsa.send().log == ["Lurker comes into sight."]


def test_a_player_answers_someone_whom_they_cannot_see(gm, ilsa):
    with_lurker(gm).act("Exchange", 2, defender="Ilsa", roll=1, defender_roll=10)
    assert ("Ilsa must answer someone out of sight" in ilsa.send().text, "Lurker" in ilsa.received) == (True, False)
    assert "Lurker" not in ilsa.press("Accept").act("Check", roll=1).received
    assert actor(gm, ILSA)["timers"][0]["source"] == "Lurker"


def ilsa_wins_over(gm, person, **more):
    return gm.send().act("Exchange", defender=person, roll=1, defender_roll=10, **more).press("Accept")


def gains(phone):
    return [(each["name"], each["amount"]) for each in phone.send().response["gains"]]


@pytest.mark.parametrize(
    "hiding", [with_lurker, lambda gm: expose(gm.act("Add an NPC", name="Lurker"), "Lurker", "hidden")]
)
@pytest.mark.parametrize(
    "afterwards",
    [
        pytest.param(lambda gm: gm, id="still there"),
        pytest.param(lambda gm: gm.press("Remove Lurker"), id="removed"),
        pytest.param(lambda gm: gm.overrule("Lurker › Character", name="Skulker"), id="renamed"),
    ],
)
def test_a_relationship_with_someone_unseen_does_not_name_them(gm, ilsa, hiding, afterwards):
    afterwards(ilsa_wins_over(ilsa_wins_over(hiding(gm.send()), "Lurker"), "Sentry"))
    assert ("Lurker" in ilsa.received, "Skulker" in ilsa.received) == (False, False)
    assert gains(ilsa) == [("Sentry (Attachment)", 1)]


def test_the_player_is_given_it_once_that_person_is_seen(gm, ilsa):
    ilsa_wins_over(with_lurker(gm), "Lurker").press("Come into sight")
    assert (gains(ilsa), "Lurker (Attachment) 1" in ilsa.text) == ([("Lurker (Attachment)", 1)], True)
    with_lurker(gm.send().press("Remove Lurker"))
    assert gains(ilsa) == [("Lurker (Attachment)", 1)]


def test_a_relationship_already_on_the_sheet_does_not_show_that_its_person_is_hiding(gm, ilsa):
    gm.send().act("Add someone known", unseen=True)
    ilsa_wins_over(gm, "Quartermaster", condition="coercion").overrule("Quartermaster › Character", name="Traitor")
    assert (gains(ilsa), "Quartermaster (Coercion) 6" in ilsa.text, "Traitor" in ilsa.received) == ([], True, False)


def rename(gm, *names):
    for old, new in pairwise(names):
        gm.send().overrule(f"{old} › Character", name=new)
    return gm


def counts(sheet):
    return {each["person"]: each["times"] for each in sheet.state["relationships"]}


@pytest.mark.parametrize("names", [("Lurker", "Bram"), ("Lurker", "Skulker", "Bram")])
def test_someone_who_comes_into_sight_brings_none_of_their_old_names(gm, ilsa, names):
    rename(ilsa_wins_over(with_lurker(gm), "Lurker"), *names).press("Come into sight")
    assert ("Lurker" in ilsa.received, "Skulker" in ilsa.received) == (False, False)
    assert gains(ilsa) == [("Bram (Attachment)", 1)]


def test_nor_does_someone_unseen_who_turns_out_to_be_an_old_acquaintance(gm, ilsa):
    rename(ilsa_wins_over(with_lurker(gm), "Lurker", condition="coercion"), "Lurker", "Quartermaster")
    assert gains(ilsa) == []
    gm.press("Come into sight")
    assert gains(ilsa) == [("Quartermaster (Coercion)", 1)]


def test_a_relationship_on_a_players_own_sheet_follows_each_name_that_they_see(gm):
    sheet = Widget("artifact.character").do("copy").fill(name="Marek")
    marek = Player(gm.press("Remove Ilsa").act("Add an NPC")).bring(sheet)
    for person in ("Guard", "Sentry"):
        gm.send().act("Exchange", 2, defender=person, roll=1, defender_roll=10).press("Accept")
    assert counts(marek.update(sheet)) == {"Sentry": 3, "Guard": 1, "Quartermaster": 6}
    rename(rename(gm, "Guard", "Bram"), "Sentry", "Skulker", "Oda")
    assert counts(marek.update(sheet)) == {"Oda": 3, "Bram": 1, "Quartermaster": 6}
    assert "Skulker" not in marek.received
    gm.send().do("undo").do("undo").do("undo")
    assert counts(marek.update(sheet)) == {"Sentry": 3, "Guard": 1, "Quartermaster": 6}


def test_a_player_keeps_what_they_won_from_someone_who_then_hides(gm, ilsa):
    ilsa.act("Exchange", roll=1)
    expose(gm.send().act("Resist", roll=10).press("Accept"), "Sentry", "hidden")
    assert gains(ilsa) == [("Sentry (Attachment)", 1)]


def test_the_number_in_a_name_gives_no_hidden_namesake_away(gm, ilsa):
    gm.send().act("Add an opponent", number=2, unseen=True).act("Add an opponent")
    ilsa_wins_over(expose(gm, "Raider 3", "revealed"), "Raider 3").act("Cannon", target="Raider 3", roll=7)
    gm.act("Other picks")
    assert (gains(ilsa), "Last hit. Raider: " in ilsa.text) == ([("Raider (Attachment)", 1)], True)
    assert "Raider 3" not in ilsa.received


def test_nor_does_meeting_one_of_several_namesakes(gm, ilsa):
    gm.send().act("Add an opponent", number=2, unseen=True).act("Add an opponent")
    ilsa.send().act("Exchange", defender="Raider", roll=1)
    ilsa_wins_over(gm.send().act("Resist", roll=10).press("Accept"), "Raider 2")
    assert (gains(ilsa), "Raider 3" in ilsa.received) == ([("Raider (Attachment)", 1)], False)


def test_a_player_is_sent_their_own_wounds_and_nobody_elses(gm, ilsa):
    gm.send().act("Cannon", roll=7).press("57 damage").act("Laser", target="Ilsa", roll=6).press("26 damage")
    assert dict(gains(ilsa)) == {"Damage taken": 26, "Physical stress": 10, "Armor HP lost": 20}


def test_a_burst_does_not_wait_for_a_target_who_is_hidden(gm, ilsa):
    with_lurker(gm)
    ilsa.send().act("Rifle", roll=1).act("Other picks")
    assert gm.send().state["strike"] is None


def test_each_exposure_is_honoured_for_a_character_and_for_a_vehicle(gm):
    table = Player(gm.act("Add an opponent", opponent="Skimmer pilot"))

    def shows(*words):
        return [each in table.received for each in words]

    assert shows("Skimmer pilot", "Beam turret", "Gunnery") == [True, False, False]
    expose(expose(gm, "Skimmer pilot", "hidden"), "Skimmer (Skimmer pilot)", "revealed")
    assert shows("Skimmer pilot", "Beam turret", "Guard duty") == [False, True, False]
    expose(gm, "The scene", "revealed")
    assert shows("Skimmer pilot", "Guard duty") == [False, True]
    assert "Laser" in Player(expose(gm, "Sentry", "party"), "Sentry").labels
    ilsa = Player(expose(gm, "Crawler (Ilsa)", "hidden"), "Ilsa")
    assert ("Actions ?" in ilsa.text, "Crawler" in ilsa.received, "Cannon" in ilsa.received) == (True, False, False)
    assert [each["name"] for each in Player(expose(gm, "Ilsa", "seen")).scene["party"]] == ["Sentry"]


def test_an_opponents_sheet_is_no_seat(gm):
    gm.act("Add an opponent's sheet").act("Add from a sheet")
    assert [each["name"] for each in Player(gm).scene["party"]] == ["Ilsa", "Ilsa 3"]


def test_a_player_joins_hurt_in_the_middle_of_an_attack_and_then_acts(gm):
    sheet = Widget("artifact.character").do("new").fill(name="Marek", damage=7)
    marek = Player(Player(gm, "Ilsa").act("Cannon", roll=7).table).bring(sheet)
    assert ("Marek Actions 2 of 2 Damage 7" in marek.text, marek.labels) == (True, ["Check"])
    gm.send().press("57 damage")
    assert marek.send().act("Attack", roll=10).log[-1] == "Marek attacks Sentry: Miss (rolled 10)."


def test_three_players_play_a_turn_from_their_phones(gm):
    table.prepare(gm)
    players, pauses = {name: Player(gm, name) for name in table.NAMES}, []
    heard = table.play_round(gm, players, lambda: pauses.append(gm.send().state["round"]))
    assert (pauses, gm.headline, table.SECRET in gm.text) == ([1], "Turn 2", True)
    for phone in players.values():
        assert (heard in " ".join(phone.send().log), table.SECRET in phone.received) == (True, False)
