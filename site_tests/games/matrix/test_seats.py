"""What players see and do in the opening scene, whose map is drawn in test_run.py."""

import os

import pytest

from site_tests.games.matrix import table
from site_tests.games.secrecy import check_odds, check_secrets
from site_tests.support.drivers import Player, Widget

PHUL, ATTACK = "Phul Throttle", "Attack(M)-5"
SCENE, SPU, DATASTORE, KILLER = 0, 2, 3, 5
SEEDS = range(2 if os.environ.get("RULEBOOK_THOROUGH") else 1)


@pytest.fixture
def gm():
    return Widget("matrix.run").do("copy")


def expose(gm, exposure, *subjects):
    for subject in subjects:
        gm.send().act("Reveal or hide", subject=subject, exposure=exposure)
    return gm


def shift(state, across, down):
    """Moves the whole system across the paper."""
    lines, pieces = state["datalines"], state["personas"]
    squares = [square for each in (*state["nodes"], *state["ic"]) for square in each["squares"]]
    squares += [square for each in lines for square in (each["start"], each["end"], each["square"], *each["way"])]
    squares += [each["square"] for each in (*pieces, *state["clouds"], *(it for p in pieces for it in p["scouts"]))]
    for square in squares:
        square[:] = square[0] + across, square[1] + down


def change(state, exposures, chance):
    def is_secret(member):
        return exposures.get(member["id"]) not in ("revealed", "party")

    for each in filter(is_secret, state["ic"]):
        each.update(rating=chance.randint(6, 9), damage="serious", hardened=True, effect="Stings", number=9)
        each.update(initiative=chance.randint(0, 30), moved=1, boxes=10 if each["boxes"] == 10 else 2)
    for each in filter(is_secret, state["personas"]):
        if each["rival"] and not each["owner"]:
            each.update(computer=9, intelligence=9, utilities=[], scouts=[], initiative=chance.randint(0, 30), spent=1)
            each["deck"]["evasion"] = chance.randint(1, 9)
    for node in state["nodes"]:
        node["files"] = [
            {**file, "contents": "Lies"} for file in node["files"] if file["found"] or file["found_by_rival"]
        ]
        node["files"].append({"name": "Blackmail", "size": chance.randint(1, 99)})
        if is_secret(node) and not (SCENE in exposures and node["id"] not in exposures):
            node.update(colour="red", rating=chance.randint(1, 9))
    if SCENE not in exposures:
        shift(state, 4, 3)
        state["nodes"].insert(0, {"id": 900, "name": "Vault", "squares": [[0, 0], [1, 0]]})
        state["nodes"].append({"id": 901, "name": "Annex", "squares": [[3, 0]]})
        state["datalines"].append({"start": [1, 0], "end": [3, 0], "square": [2, 0]})
        state["ic"].insert(0, {"id": 902, "kind": "killer", "squares": [[0, 0]], "initiative": 40})
    hidden = {id for id, exposure in exposures.items() if exposure == "hidden"} - {state["acting"]}
    state["ic"] = [each for each in state["ic"] if each["id"] not in hidden]
    state["turns_passed"] += 1


@pytest.mark.parametrize("seed", SEEDS)
def test_secrets_change_nothing_in_the_opening_scene(gm, seed):
    check_secrets(gm, change, seed, steps=4)


@pytest.mark.parametrize("seed", SEEDS)
def test_secrets_change_nothing_with_a_rival_hidden_ic_and_an_attack_to_resist(gm, seed):
    gm.act("Add an opponent", opponent="Night operator").tap(1, 4).act("Add IC", kind="trace").tap(0, 5)
    expose(gm, "hidden", "Trace-4").press("End action").act("Attack", waits=True, successes=2)
    check_secrets(expose(gm, "revealed", "Access-3"), change, seed, steps=4)


def test_an_unexplored_node_shows_only_as_an_exit_wherever_it_lies(gm):
    before = Player(gm, PHUL).received
    assert "an exit" in before
    assert not any(secret in before for secret in ("Datastore", "Payroll", "Killer-4", "Orange", "orange"))
    gm.send().overrule("Datastore", name="Vault").act("Move or redraw a node", node="Vault").tap(0, 8)
    assert Player(gm, PHUL).received == before
    assert "an exit" not in Player(expose(gm, "hidden", DATASTORE)).received


def test_a_player_finds_a_node_and_its_files_and_remembers_the_way(gm):
    phul = Player(gm, PHUL).press("Armor-4").tap(2, 4).act("Sleaze-5", faces=[3, 3, 3, 3, 1])
    assert "Datastore" not in phul.received
    assert "Datastore" in phul.tap(3, 4).tap(4, 2).text
    assert "Payroll" not in phul.received
    gm.send().press("Allow another")
    phul.send().act("System operation", faces=[2, 2, 1, 1, 1, 1])
    assert "night guards" not in phul.received
    gm.send().press("Allow another")
    phul.send().act("System operation", operation="read", faces=[2, 2, 1, 1, 1, 1])
    assert phul.log == [
        "Phul Throttle switches Armor off.",
        "Phul Throttle moves 1 square.",
        "Phul Throttle runs Sleaze on Barrier: Success.",
        "Phul Throttle moves 1 square.",
        "Phul Throttle moves 2 squares.",
        "Phul Throttle tries to search for files: Success. Found Payroll (80 Mp).",
        "Phul Throttle tries to read Payroll: Success. "
        "It reads: “Six of the night guards have not been paid since March.”",
    ]
    phul.tap(5, 1)
    assert ("Barrier" in phul.text, "Killer" in phul.text) == (True, False)


def test_a_player_who_lacks_the_target_number_gives_each_die_and_is_shown_no_odds(gm):
    phul = Player(gm, PHUL).press(ATTACK)
    assert (phul.controls(), "%" in phul.text) == (["target", "pool", "alongside", "faces"], False)
    assert phul.fill(pool=0, faces=[6, 1, 1, 1, 1]).do("submit").errors == [
        "Roll each 6 again, and enter that die's total."
    ]
    phul.fill(faces="").do("submit")
    assert len(phul.page.of_class("rb-outcome")[0].of_class("rb-die")) == 5
    assert not any(words in phul.response["html"] for words in ("target 6", ", counts", "does not count"))


def test_odds_are_shown_once_the_node_and_the_target_are_revealed(gm):
    check_odds(expose(gm, "revealed", SPU), PHUL, "Shield-3")
    check_odds(gm, PHUL, "System operation")
    assert "%" not in Player(gm, PHUL).press(ATTACK).text
    check_odds(expose(gm, "revealed", KILLER), PHUL, ATTACK)
    check_odds(gm.press("End action").act("Attack", waits=True, successes=2), PHUL, f"{PHUL} resists")


def test_revealing_the_scene_gives_the_plan_but_not_what_is_in_it(gm):
    text = Player(expose(gm.act("Add IC", kind="trace").tap(5, 1), "revealed", SCENE)).text
    assert ("Datastore, Green-2" in text, "Trace" in text, "Payroll" in text) == (True, False, False)


@pytest.mark.parametrize(
    ("exposure", "row"), [("seen", "Off the map Trace (rating ?)"), ("revealed", "Off the map Trace-4")]
)
def test_ic_that_is_shown_does_not_give_away_its_node(gm, exposure, row):
    text = Player(expose(gm.act("Add IC", kind="trace").tap(5, 1), exposure, "Trace-4")).text
    assert (row in text, "Datastore" in text) == (True, False)


def test_new_ic_is_unseen_until_it_is_placed(gm):
    phone = Player(gm.act("Add IC", kind="scramble"))
    assert "Scramble" not in phone.received
    gm.tap(0, 4)
    assert "Scramble" in phone.received


def test_a_rival_is_no_seat_and_keeps_its_utilities_and_its_finds(gm):
    gm.act("Add an opponent", opponent="Night operator").tap(4, 2).press("Night operator acts")
    phone = Player(expose(gm, "seen", "Night operator"))
    gm.act("System operation", successes=4).press("Allow another").act("Scanner-4", successes=4)
    assert [each["name"] for each in phone.send().scene["party"]] == [PHUL]
    assert phone.log == ["Night operator tries a system operation.", "Night operator runs a utility: Success."]
    assert not any(secret in phone.received for secret in ("Payroll", "Scanner", "Datastore"))
    assert "End action" in Player(expose(gm, "party", "Night operator"), "Night operator").labels


def test_a_player_resists_even_an_attacker_that_is_hidden(gm):
    phul = Player(expose(gm, "hidden", KILLER), PHUL).press("End action")
    gm.send().act("Attack", waits=True, successes=4)
    phul.send().act(f"{PHUL} resists", resist_pool=1, resisted_faces=[1, 1, 1, 2, 2, 5], dodged_faces=[4])
    assert "Killer" not in phul.received
    # 4 against 2 raises Light to Moderate.
    assert (phul.log[-1], gm.state["personas"][0]["boxes"]) == (f"{PHUL} resists: Moderate. {PHUL}'s turn.", 3)


def test_an_attack_on_a_rival_waits_for_the_game_master(gm):
    phul = Player(gm.act("Add an opponent", opponent="Night operator").tap(1, 4), PHUL)
    phul.act(ATTACK, target="Night operator", pool=0, faces=[7] * 5)
    assert "End action" not in phul.labels
    gm.send().act("Night operator resists", resisted=1)
    assert phul.send().log[-1] == "Night operator resists: Deadly. Night operator is out of the run."


def test_an_area_catches_hidden_ic_without_telling_of_it(gm):
    phul = Player(expose(gm.overrule(ATTACK, area_effect=1), "hidden", "Barrier-6"), PHUL)
    phul.press(ATTACK).tap(2, 5).tap(3, 5).act("Attack the area", pool=4, faces=[7] * 9)
    assert phul.log == ["Phul Throttle attacks an area. Killer: Deadly. Killer crashes."]
    assert [each["boxes"] for each in gm.state["ic"]] == [10, 10, 0]


def test_a_persona_in_an_area_chooses_its_own_pool_dice_to_resist(gm):
    gm.act("Add an opponent", opponent="Night operator").tap(2, 4).overrule(f"{PHUL} › {ATTACK}", area_effect=1)
    phul = Player(gm, PHUL).press(ATTACK).tap(2, 4).tap(2, 5).act("Attack the area", pool=0, faces=[7] * 5)
    assert phul.log == ["Phul Throttle attacks an area. Killer: Deadly. Killer crashes. Night operator: Gets through."]
    assert ("End action" in phul.labels, gm.send().state["personas"][1]["boxes"]) == (False, 0)
    gm.act("Night operator resists", resist_pool=2, resisted=5, dodged=0)
    # 5 against 5 leaves the utility's Moderate as it is.
    assert (gm.state["personas"][1]["boxes"], gm.state["personas"][1]["spent"]) == (3, 2)
    assert "End action" in phul.send().labels


def test_a_hidden_persona_in_an_area_resists_at_once_so_that_the_wait_does_not_betray_it(gm):
    gm.act("Add an opponent", opponent="Night operator").tap(2, 4).overrule(f"{PHUL} › {ATTACK}", area_effect=1)
    phul = Player(expose(gm, "hidden", "Night operator"), PHUL).press(ATTACK).tap(2, 4).tap(2, 5)
    phul.act("Attack the area", pool=0, faces=[7] * 5)
    assert ("Night operator" in phul.received, gm.send().state["blows"]) == (False, [])
    assert "Night operator: " in gm.log[-1]


def test_ending_an_action_does_not_escape_a_challenge(gm):
    phul = Player(gm.overrule("Access-3", rating=20).overrule(PHUL + " › Deck", masking=1), PHUL).tap(1, 2)
    assert "Challenged by Access." in phul.text
    assert "Passive alert from now on." in phul.press("End action").log[-1]


def test_a_player_joins_in_the_middle_of_a_turn_and_acts_in_it(gm):
    kev = Player(gm).bring(Widget("matrix.decker").do("new").fill(name="Kev"))
    kev.act("Roll initiative", dice=6)
    gm.send().press("End action").press("End action").press("End action")
    assert (kev.send().headline, "in SAN" in kev.text) == ("Kev", True)
    assert kev.page.of_class("rb-count")[0].attrs["data-text"] == "9"
    assert kev.tap(1, 0).log[-1] == "Kev moves 1 square."


def test_initiative_from_a_phone_is_kept_for_the_next_turn(gm):
    Player(gm.press("End the turn"), PHUL).act("Roll initiative", dice=12)
    assert "dice_4" not in gm.send().press("Start the turn").controls()
    assert gm.do("submit").state["personas"][0]["initiative"] == 7 + 12


def test_three_phones_play_a_turn():
    table.prepare(gm := Widget("matrix.run"))
    players, calls = {name: Player(gm, name) for name in table.NAMES}, []
    heard = table.play_round(gm, players, lambda: calls.append(table.SECRET in gm.text))
    assert (calls, gm.headline) == ([True], "Turn 1 is over")
    for phone in players.values():
        assert table.SECRET not in phone.received
        assert heard in phone.log


def test_ending_an_action_does_not_escape_the_challenge_to_a_mobile_utility(gm):
    gm.overrule(ATTACK, options=["mobility"]).overrule("Access-3", rating=20).act(
        "Place a piece", piece="Access-20"
    ).tap(2, 3)
    phul = Player(gm.overrule(PHUL + " › Deck", masking=1), PHUL).press(f"Move {ATTACK}").tap(1, 4)
    assert "Challenged by Access." in phul.text
    assert "Passive alert from now on." in phul.press("End action").log[-1]


def test_a_numbered_node_or_rival_does_not_count_those_that_are_unseen(gm):
    gm.act("Add an opponent", opponent="Night operator").tap(4, 2)
    gm.act("Add an opponent", opponent="Night operator").tap(1, 4).press("Night operator 2 acts")
    gm.overrule("Night operator 2 › Scanner-4", utility="auto_execute").act("Launch a frame", successes=2)
    gm.overrule("SPU", name="Datastore 2")
    received = Player(gm, PHUL).received
    assert ("Night operator" in received, "Datastore" in received) == (True, True)
    assert ("Night operator 2" in received, "Datastore 2" in received) == (False, False)


def test_no_marked_word_in_a_secret_reaches_a_player(gm):
    phones = [Player(gm, PHUL), Player(gm)]
    gm.send().overrule("Datastore", name="Xyzzy store").overrule("Payroll", name="Xyzzy file", contents="Xyzzy")
    gm.overrule("Killer-4", effect="Xyzzy burns.").act("Add IC", title="Xyzzy", effect="Xyzzy").tap(5, 1)
    gm.act("Add an opponent", opponent="Security chief").tap(4, 1).overrule("Security chief", name="Xyzzy chief")
    gm.act("Add an opponent", opponent="Night operator").tap(1, 4)
    own = {"title": "Xyzzy", "effect": "Xyzzy", "options": ["mobility"]}
    gm.act("Add your own utility", persona="Night operator", **own).act("Place a piece", piece="Access-3").tap(2, 3)
    steps = (
        lambda: gm.press("Night operator acts").press("Move Xyzzy-4").tap(2, 4),
        lambda: gm.act("Access-3 challenges", successes=1),
        lambda: gm.act("Xyzzy-4", target=PHUL, waits=True, successes=4),
        lambda: phones[0].send().act(f"{PHUL} resists"),
        lambda: gm.send().press("Xyzzy chief acts").act("System operation", successes=4),
        lambda: gm.press("Killer-4 acts").act("Attack", target=PHUL, successes=4, resisted=4),
        lambda: gm.act("End session"),
    )
    for step in steps:
        step()
        assert not any("xyzzy" in phone.received.casefold() for phone in phones)
    assert "Xyzzy burns." in gm.text
