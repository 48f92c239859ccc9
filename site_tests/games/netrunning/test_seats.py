"""What the players know of a run, and what they can do from their phones."""

import re

import pytest

from site_tests.games.netrunning import table
from site_tests.games.netrunning.netruns import LOSE, MOTH, SYSTEM, WIN, give, side, targets, tokens, turn
from site_tests.games.secrecy import check_odds, check_secrets
from site_tests.support.drivers import Player, Widget

PROGRAMS = ("Watchdog", "Bloodhound", "Stun", "Hellbolt", "Killer II")


@pytest.fixture
def run():
    return Widget("netrunning.netrun").do("copy").do("watch")


def inside(run):
    return turn(run.act("Wizard's Book", **WIN)).tap(2, 4)


def squares(phone, text):
    cells = (it for it in phone.send().page.of_class("rb-cell") if it.text == text)
    places = (re.findall(r"\d+", it.attrs["style"]) for it in cells)
    return {(int(left) // 100, int(top) // 100) for left, top in places}


def piece(phone, name):
    token = tokens(phone.send()).get(name)
    return token and tuple(int(it) // 100 for it in re.findall(r"\d+", token.attrs["style"])[:2])


def disguise(state, exposures, chance):
    """The corner at F8 changes only while nobody can have seen it."""
    party = [it for it in state["sides"] if exposures.get(it["id"], "party" * is_friendly(it)) in ("party", "revealed")]
    met = {name for each in party for _, name in each["met"]}
    outside = all(it["runner"] and it["square"][1] < 2 and not (it["posts"] or it["seen"][7:]) for it in party)
    for each in state["sides"]:
        if each in party:
            continue
        each["scores"] = {name: chance.randint(0, 99) for name in each["scores"]}
        each["running"], each["padlock"], each["chips"] = "Other", "sesame", ["Other"]
        each["next_d10"], each["befell"], each["seen"] = chance.randint(1, 10), ["Something"], [255] * 9
        each["timers"].append({"name": "Traced", "effect": "traced"})
        if each["runner"]:
            each["runner"] |= {"damage": 7, "m_trait": chance.randint(1, 99), "deck_speed": 1, "route": [{}]}
        for barrier in each["barriers"]:
            barrier["strength"] += chance.randint(1, 9) * bool(barrier["strength"])
        placed = {post["program"] for post in each["posts"]}
        each["programs"] = [it for it in each["programs"] if it["name"] in met | placed]
        for program in each["programs"]:
            program["strength"] += chance.randint(1, 9) * (program["strength"] > program["damage"])
        each["programs"] += [{"name": "Liche", "listed": "Liche", "strength": 9}, {"name": "Lurker", "strength": 9}]
        each["hidden"].append("Lurker")
        each["posts"].append({"program": "Lurker", "square": [3, 1]})
        for file in each["files"]:
            file |= {"alias": file["alias"] or file["name"], "name": f"True {file['name']}"[:40], "contents": "Other"}
            file |= {"lock": file["lock"] * 2, "word": file["word"] and "gull"}
        if [5, 7] in each["walls"] and outside and exposures.get(0) != "revealed":
            each["walls"].remove([5, 7])
            each["fittings"].append({"unit": "memory", "square": [5, 7]})
            each["files"].append({"name": "Unfound", "square": [5, 7]})
    if state["incoming"]:
        state["incoming"] |= {"attack_roll": chance.randint(1, 100), "effect_roll": 5}
    state["sides"] = [each for each in state["sides"] if exposures.get(each["id"]) != "hidden"]
    ghost = {"name": "Ghost", "id": 77, "opponent": True, "initiative": -99, "runner": {"online": True}}
    state["sides"].append(ghost | {"square": [2, 0], "timers": [{"name": "Hidden", "effect": "hidden"}]})


def is_friendly(each):
    return bool(each["runner"]) and not each["opponent"]


@pytest.mark.parametrize("seed", range(2))
def test_changing_the_examples_secrets_changes_nothing_for_the_players(run, seed):
    check_secrets(run, disguise, seed, steps=3)


@pytest.mark.parametrize("seed", range(2))
def test_nor_does_it_inside_the_fortress_with_a_rival_and_an_attack_waiting(run, seed):
    give(inside(run), MOTH, "seeya").act("Add an opponent", opponent="Hired hunter (netrunner)").press("Place", 1)
    run.tap(3, 3).act("Add an opponent").act("Reveal or hide", subject="Corner clinic", exposure="hidden")
    if seed:
        run.press("Act out of turn").act("Stun", ask=True)
    check_secrets(run, disguise, seed, steps=2, avoid=("remove", "expose"))


def test_from_outside_only_the_near_wall_is_known(run):
    moth = Player(run, "Moth")
    assert squares(moth, "?") == {(0, 2), (6, 2), *((x, y) for x in range(7) for y in range(3, 9))}
    assert targets(moth, "Wizard's Book") == ["Gate D3"]
    assert "%" not in moth.press("Hammer").text
    assert moth.controls() == ["target", "attack_roll", "effect_roll"]
    assert not [word for word in (*PROGRAMS, "Manifests", "Camera", "CPUs") if word in moth.received]


def test_an_open_gate_shows_what_is_in_line_and_the_map_remembers_it(run):
    # A margin of 89 − 1 beats the gate's 82, whatever its die shows.
    moth = Player(run, "Moth").act("Wizard's Book", attack_roll=1)
    assert moth.log == ["Moth attacks Halcyon Freight's Gate D3: Wizard's Book wins (rolled 1). Opened."]
    assert (piece(moth, "Watchdog"), piece(moth, "Bloodhound")) == ((3, 6), None)
    moth.tap(0, 0)
    assert (piece(moth, "Watchdog"), (3, 6) in squares(moth, "?")) == (None, False)
    assert moth.log[-1] == "Moth moves 3 spaces to A1."


def test_a_player_sends_a_killer_ahead_and_sees_from_there(run):
    moth = Player(run.act("Wizard's Book", **WIN), "Moth")
    key = dict(moth.buttons)["D4"].replace("'program': ''", "'program': 'Killer IV'")
    moth.press("Move Killer IV").send({"type": "press", "key": key})
    assert (piece(moth, "Bloodhound"), side(run, MOTH)["square"]) == ((1, 3), [3, 0])


def test_a_program_in_memory_is_known_once_it_has_attacked(run):
    moth = Player(inside(run), "Moth")
    assert "Hellbolt" not in moth.received
    run.act("Hellbolt", **WIN, effect_roll=17)
    assert moth.send().log[-1] == "Halcyon Freight attacks Moth: Hellbolt wins (Moth rolled 100). 8 PD."
    assert ("Hellbolt" in targets(moth, "Killer IV"), "Stun" in moth.received) == (True, False)


@pytest.mark.parametrize(("guard", "damage"), [("Armor", 17 - 9), ("No program", 17)])
def test_a_player_chooses_and_rolls_their_own_defence(run, guard, damage):
    moth = Player(inside(run).act("Hellbolt", ask=True, attack_roll=2, effect_roll=17), "Moth")
    assert (moth.labels, moth.press("Defend").controls()) == (["Defend"], ["guard", "defence_roll"])
    moth.fill(guard=guard, defence_roll=99).do("submit")
    assert moth.log[-1] == f"Moth defends: Hellbolt wins (Moth rolled 99). {damage} PD."
    assert (side(run, MOTH)["runner"]["damage"], side(run, SYSTEM)["acted"], run.state["incoming"]) == (damage, 1, None)


def test_the_game_master_can_answer_a_waiting_attack_or_let_it_lapse(run):
    inside(run).act("Killer II", ask=True, attack_roll=100).act("Defend", defence_roll=1)
    assert "Killer II loses" in run.log[-1]
    assert "Stun's attack goes unanswered" in turn(run.act("Stun", ask=True)).log[-1]


def test_a_hidden_program_that_looks_is_not_named(run):
    inside(run).act("Hide or show a program", SYSTEM, program="Watchdog")
    moth = Player(run, "Moth")
    before = moth.log
    run.act("Watchdog", **LOSE).act("Watchdog", **WIN)
    assert (moth.send().log, "Watchdog" in moth.received) == ([*before, "Moth is detected."], False)


def test_a_search_that_loses_looks_like_one_with_nothing_to_find(run):
    give(inside(run), MOTH, "seeya").overrule("Halcyon Freight › Scores", system_knowledge=300)
    moth = Player(run, "Moth")
    empty = moth.act("SeeYa", attack_roll=90).text
    run.send().do("undo").act("Hide or show a program", SYSTEM, program="Stun")
    assert moth.send().act("SeeYa", attack_roll=90).text == empty
    run.send().do("undo").overrule("Halcyon Freight › Scores", system_knowledge=0, mrpow=0)
    run.overrule("Moth › Scores", system_knowledge=300)
    moth.send().act("SeeYa", attack_roll=1)
    assert (moth.log[-1], "Stun" in moth.text) == ("Moth searches with SeeYa: something is found (rolled 1).", True)


def test_files_are_known_when_found_and_their_contents_when_read(run):
    moth = Player(inside(run).overrule("Manifests", alias="Menus"), "Moth")
    sent = moth.press("Files").received
    assert [word in sent for word in ("Menus", "Manifests", "Payoffs")] == [True, False, False]
    assert "which is really Manifests: “Crate 19" in moth.do("submit").log[-1]
    turn(run.send())
    moth.send().tap(4, 5).press("Files").fill(word="gull").do("submit")
    assert ("is locked" in moth.errors[0], "albatross" in moth.received) == (True, False)
    assert "customs" in moth.fill(word="albatross").do("submit").log[-1]


def test_locate_remote_puts_the_remotes_on_the_map(run):
    assert piece(Player(run, "Moth").press("Locate Remote"), "Camera E4") == (4, 3)


def test_a_player_hears_what_befalls_them_but_not_the_systems_initiative(run):
    give(inside(run), SYSTEM, "hellhound").act("Hellhound", **WIN, effect_roll=10)
    moth = Player(turn(run, 31), "Moth")
    assert (moth.log[-1], "Hellhound deals Moth 22 PD, 23 in all." in moth.text) == ("Turn 3.", True)
    assert moth.text.count("Initiative") == 1


@pytest.mark.parametrize("label", ["Log off", "Databaser"])
def test_a_netrunner_knows_their_own_odds(run, label):
    check_odds(give(run, MOTH, "databaser"), "Moth", label)


@pytest.mark.parametrize("label", ["Hammer", "Crystal Ball"])
def test_a_revealed_fortress_gives_true_odds(run, label):
    give(inside(run), SYSTEM, "crystal_ball").overrule("Halcyon Freight", acted=2)
    assert "%" not in Player(run, "Moth").press(label).text
    check_odds(run.act("Reveal or hide", subject="Halcyon Freight", exposure="revealed"), "Moth", label)


def test_the_game_master_can_lift_the_fog_or_hide_the_fortress(run):
    watcher = Player(run.act("Reveal or hide", subject="The scene", exposure="revealed"))
    assert (squares(watcher, "?"), "Hellbolt" in watcher.received, "STR 20" in watcher.text) == (set(), False, False)
    assert "STR" not in watcher.text.partition("Programs seen")[2]
    run.act("Reveal or hide", subject="Halcyon Freight", exposure="hidden")
    assert "Halcyon Freight" not in watcher.received


def test_an_opponent_has_no_seat_and_no_deck_on_show_until_the_game_master_says(run):
    run.act("Add an opponent", opponent="Night sysop (netrunner)").act("Add from a sheet", opponent=True)
    watcher = Player(run)
    assert [each["name"] for each in watcher.scene["party"]] == ["Moth"]
    assert [word in watcher.received for word in ("Night sysop", "SeeYa", "Moth 2")] == [True, False, False]
    sysop = Player(run.act("Reveal or hide", subject="Night sysop", exposure="party"), "Night sysop")
    assert sysop.act("Stun").log[-1].startswith("Night sysop attacks Moth: Stun")


def test_a_player_joins_in_mid_turn_and_acts(run):
    sheet = Widget("netrunning.netrunner_sheet").fill(name="Wren")
    wren = Player(run.press("Other action")).bring(sheet).press("Log on").act("Initiative", d10=2)
    run.send().act_with_dice("Next turn", 9, 9)
    assert side(run, 2)["initiative"] == 2 + 4 - 14
    assert (wren.send().headline, "Hammer" in wren.labels) == ("Turn 2: Wren", True)


def test_a_player_waits_for_a_lower_initiative_to_act_or_pass(run):
    # Moth has 10 + 4 − 14 = 0, and the system 1 − 15.
    moth = Player(inside(run).act_with_dice("Next turn", 10, 1), "Moth")
    assert (moth.labels, "wait for Halcyon Freight to act or pass" in moth.text) == (["Initiative"], True)
    key = f"other_action{{'who': {moth.who}}}"
    assert moth.send({"type": "press", "key": key}).errors
    run.send().act("Stun", ask=True, attack_roll=100)
    assert moth.send().act("Defend", defence_roll=1).labels == ["Initiative"]
    run.send().press("Other action")
    assert ("Other action", key) in moth.send().buttons
    assert "Hammer" in Player(run.act_with_dice("Next turn", 10, 1).press("Pass"), "Moth").labels


def test_ties_act_together_and_nobody_waits_for_a_netrunner_who_is_offline(run):
    run.act("Add from a sheet").act("Add from a sheet").act_with_dice("Next turn", 2, 7, 1, 3)
    # Moth and the system tie on −8, between Moth 2's −9 and Moth 3's −7.
    phones = {"Moth": "Hammer", "Moth 2": "Log on", "Moth 3": "Log on"}
    assert [label in Player(run, name).labels for name, label in phones.items()] == [True, True, False]


def test_a_player_cannot_bring_a_fortress(run):
    assert Player(run).bring(Widget("netrunning.fortress_sheet").fill(name="Keep")).errors


def test_three_players_play_a_turn():
    gm = Widget("netrunning.netrun")
    table.prepare(gm)
    players, calls = {name: Player(gm, name) for name in table.NAMES}, []
    heard = table.play_round(gm, players, lambda: calls.append(gm.state["round"]))
    assert (calls, gm.state["round"], table.SECRET in gm.text) == ([1], 2, True)
    for phone in players.values():
        assert (heard in phone.send().log, table.SECRET in phone.received) == (True, False)
