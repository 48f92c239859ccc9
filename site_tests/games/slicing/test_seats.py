"""What the players know and do. In the example, they have not noticed Warden or detected the system's defences."""

import pytest

from site_tests.games.secrecy import check_odds, check_secrets
from site_tests.games.slicing import table
from site_tests.games.slicing.scenes import Scene
from site_tests.support.drivers import THOROUGH, Player, Widget

WAITING = "The GM spends your Threat and Despair"


def exposed(scene, subject="The scene", exposure="revealed"):
    return scene.send().act("Reveal or hide", subject=subject, exposure=exposure)


def effect(name, scope, **more):
    return {"name": name, "scope": scope, **more}


def other_secrets(state, exposures, chance):
    party = [each for each in state["slicers"] if exposures.get(each["id"], is_pc(each)) in (True, "party")]
    if not (exposures.get(0) or state["scouted"] or any(each["role"] == "defender" for each in party)):
        inside = any(each["access"] != "out" for each in party)
        state["programs"] = chance.randint(1, 9) if state["programs"] or not inside else 0
        state.update(rating=chance.choice(["simple", "daunting"]), defensive_slicing=chance.randint(0, 4))
        state["improved"] = not state["improved"]
        state["commands"] = [{**each, "difficulty": "formidable"} for each in state["commands"] if inside]
    if not exposures.get(0):
        state["conditions"].append(effect("Malicious code", "infected", by=77))
    for each in state["droids"]:
        if exposures.get(each["id"]) != "revealed":
            each.update(strain=chance.randint(1, 9), lost=["Piloting"])
    for each in list(state["slicers"]):
        if each not in party and exposures.get(each["id"]) != "revealed":
            disguise(state, each, exposures.get(each["id"]), chance)
    if len(state["slicers"]) < 8:
        state["slicers"].insert(0, {"id": 77, "name": "Lurker", "role": "defender", "access": "in"})
    state["turns_passed"] += 3


def is_pc(slicer):
    return slicer["role"] == "intruder" and not slicer["npc"]


def disguise(state, slicer, exposure, chance):
    slicer.update(intellect=chance.randint(1, 6), computers=chance.randint(0, 5), gear_boost=2, gear="minor", strain=5)
    slicer.update(tried=["trace"], backdoor=True, poise=5, initiative={"successes": chance.randint(0, 4)})
    slicer["timers"] += [effect("Spread Decoys", "hunted", setback=2), effect("Leave No Trace", "concealed")]
    for lead in slicer["leads"]:
        lead.update(fragments=chance.randint(0, 4), traced=["location"])
    if state["last_roll"] and state["last_roll"]["who"] == slicer["id"]:
        state["last_roll"].update(advantage=9, passed=not state["last_roll"]["passed"])
    leads = [lead for each in state["slicers"] for lead in each["leads"] if lead["name"] == slicer["name"]]
    if slicer["role"] == "intruder" or exposure == "seen" or any("identity" in each["traced"] for each in leads):
        return
    for each in (slicer, *leads):
        each["name"] = f"Agent {slicer['id']}"
    unnoticed = not (slicer["noticed"] or any(each["fragments"] or each["traced"] for each in leads))
    slips = any(each["scope"] == "exposed" for each in slicer["timers"])
    if unnoticed and not slips and state["acting"] != slicer["id"] and chance.random() < 0.5:
        state["slicers"].remove(slicer)


@pytest.mark.parametrize("seed", range(2))
def test_no_secret_of_the_example_reaches_a_player(seed):
    check_secrets(Scene().do("copy"), other_secrets, seed, steps=10 if THOROUGH else 4)


@pytest.mark.parametrize(("seed", "programs"), [(2, 0), (3, 2)])
def test_no_secret_of_a_crowded_system_reaches_a_player(seed, programs):
    scene = Scene().act("Choose the rules", with_intermediate=True)
    scene.act("Generate a system", seed=5, defenders_stay=True, defended=False)
    scene.act("Add a defender", ready_made="imperial_analyst").act("Add an intruder", ready_made="clerk")
    scene.act("Add a droid").overrule("Vex", access="in").overrule("Warden", noticed=True)
    check_secrets(scene.act("Set up the system", programs=programs), other_secrets, seed, steps=2 if THOROUGH else 1)


def test_no_marked_word_in_a_secret_reaches_a_player(inside):
    inside.act("Choose the rules", with_basic=True, with_intermediate=True).overrule("Warden", name="MARKED name")
    inside.act("Add a droid", name="R5").act("Add a droid", name="MARKED droid")
    phones = Player(exposed(inside, "MARKED droid", "hidden"), "Vex"), Player(inside)
    inside.send().press("Skip turn").act("Reprogram a droid (R5)", successes=3, advantage=2, despairs=1)
    inside.act("Lucky Find", found="MARKED find").act("Lost Skill", skill="MARKED skill")
    inside.act("How does the droid change?", words="MARKED answer")
    inside.act("Something else", idea="MARKED idea", boost=1).turn_of("MARKED name")
    inside.act("Design a training game", lesson="MARKED lesson", successes=1)
    inside.turn_of("MARKED name")
    for label in ("Expel User", "End session", "Generate a system"):
        assert "MARKED" in inside.send().act(label).text
        assert not any("MARKED" in phone.received for phone in phones)


def test_a_player_types_only_the_good_dice_against_an_unknown_system():
    scene = Scene()
    vex = Player(scene, "Vex").press("Access System").fill(successes=8)
    assert vex.controls()[-3:] == ["successes", "advantage", "triumphs"]
    assert "2 yellow, 2 green Roll only these" in vex.text
    assert not any(words in vex.text for words in ("%", "Hard", "Average", "purple", "Warden", "These odds"))
    # Three purple dice and a Setback show 3 × 2 + 1 = 7 Failures at most.
    assert vex.do("submit").log[-1].endswith("Vex is in.")
    assert "(2 yellow, 2 green, 3 purple, 1 Setback): Pass" in scene.send().log[-1]
    assert "purple" not in vex.received
    assert "at least one program running" in Player(scene.press("End turn")).text


def test_the_unseen_dice_count_against_the_player():
    def passes(seed):
        return "Pass" in Player(Scene(seed=seed), "Vex").act("Access System", successes=2).log[-1]

    assert {passes(seed) for seed in range(8)} == {True, False}


def test_a_player_sees_only_their_own_rolled_dice():
    (outcome,) = Player(Scene(), "Vex").act("Access System").page.of_class("rb-outcome")
    assert len(outcome.of_class("rb-die")) == 4


def test_the_odds_are_shown_once_every_number_behind_them_is_known(inside):
    exposed(inside.act("Choose the rules", with_basic=True).overrule("Warden", noticed=True))
    for label in ("Enact Command", "Lockdown", "Search files", "Initiative: Vex"):
        check_odds(inside, "Vex", label)
    assert "Expel User Odds unknown" in Player(inside, "Vex").text
    check_odds(exposed(inside, "Warden"), "Vex", "Expel User")


def test_a_hidden_defenders_slip_still_counts_in_the_odds(inside):
    inside.act("Choose the rules", tier="basic").press("Warden").act("Search files", despairs=1)
    exposed(exposed(inside.press("Expose Your System").press("Vex")), "Warden", "hidden")
    check_odds(inside, "Vex", "Search files")


def test_a_player_never_types_the_roll_of_an_opponent():
    scene = Scene(rulings={"slicing.opposed_checks": "both_roll"}).overrule("Vex", access="in")
    exposed(exposed(scene.overrule("customs house", programs=0)), "Warden")
    check_odds(scene, "Vex", "Expel User")
    vex = Player(scene, "Vex").press("Expel User")
    assert "opponent_successes" not in vex.controls()
    # Warden's two yellow dice and a green show 6 Successes at most.
    assert vex.fill(successes=7).do("submit").log[-1].endswith("Warden is thrown out.")


def test_a_players_job_takes_the_true_rating_and_does_not_ask_for_it():
    scene = Scene().act("Choose the rules", tier="basic")
    vex = Player(scene, "Vex").press("Search files")
    assert "difficulty" not in vex.controls()
    vex.do("submit")
    assert "3 purple, 1 Setback" in scene.send().log[-1]


def test_a_trace_is_silent_but_an_expulsion_gives_the_defender_away(inside):
    vex = Player(inside, "Vex").press("Skip turn")
    inside.send().act("Trace User", successes=1, advantage=2).press("Signature Spotted").press("End turn")
    assert vex.send().log == ["Vex takes no slicing action. Round 2. Vex's turn."]
    assert "defender" not in vex.received
    inside.press("Skip turn").act("Expel User", successes=1)
    assert vex.send().log[-1].startswith("Unknown defender tries to expel Vex. Vex is thrown out.")
    assert vex.log[-1].endswith("Unknown defender's turn.")
    assert "Warden" not in vex.received


def test_what_a_noticed_defender_learns_is_not_heard(inside):
    inside.overrule("Warden", noticed=True).press("Skip turn")
    phone = Player(inside)
    before = phone.log
    inside.act("Initiative: Vex", successes=0).do("undo").act("Initiative: Warden", successes=2)
    inside.act("Trace User", goal="location", successes=1, advantage=3).press("Spread Decoys")
    inside.act("Where is the opponent?", words="Dock 4")
    assert phone.send().log == before


def test_a_trace_of_identity_gives_the_name(inside):
    vex = Player(inside.overrule("Warden", noticed=True), "Vex").act("Trace User", goal="identity", successes=9)
    assert "Warden, defender: has access Computers ?" in vex.text
    inside.send().act("Who is the opponent?", words="A customs sergeant")
    assert "A customs sergeant" in vex.send().log[-1]


def test_noticing_the_defences_shows_the_system_and_its_defender():
    scene = Scene().act("Choose the rules", tier="basic").act("Search files", advantage=1)
    vex = Player(scene, "Vex").press("Notice Defences")
    assert all(words in vex.text for words in ("Security Hard", "Defensive Slicing 1", "Unknown defender"))
    assert "Security ?" in Player(scene.send().act("Generate a system")).text


def test_the_count_of_programs_is_not_heard(inside):
    vex = Player(inside.overrule("customs house", programs=3), "Vex").act("Disable Security Program", successes=8)
    assert vex.log[-1].endswith("One security program stops.")
    assert "2 programs" not in vex.received


def test_the_gm_spends_a_players_threat_before_they_go_on():
    scene = exposed(Scene())
    vex = Player(scene, "Vex").act("Access System", successes=1, threat=2)
    assert (vex.labels, WAITING in vex.text) == (["Initiative: Vex"], True)
    scene.send().press("Suffer strain").act("Something else", idea="A false address")
    assert vex.send().log[-2:] == ["The GM spends 1 Threat. Vex suffers 1 strain.", "The GM spends 1 Threat."]
    assert "End turn" in vex.labels


def test_the_gms_slicers_are_not_seats():
    scene = Scene().act("Add an intruder", ready_made="clerk").act("Add an intruder", name="Mole", npc=True)
    assert [each["name"] for each in Player(scene).scene["party"]] == ["Vex"]
    phone = Player(scene.act("Choose the rules", side="defender"))
    assert [each["name"] for each in phone.scene["party"]] == ["Warden"]
    assert ("Security Hard" in phone.text, "Vex" in phone.received) == (True, False)


@pytest.mark.parametrize(
    ("exposure", "shown", "seats"),
    [("hidden", None, 1), ("seen", "?", 1), ("revealed", "2 yellow, 1 green", 1), ("party", "2 yellow, 1 green", 2)],
)
def test_the_gm_overrules_what_is_known_of_a_slicer(exposure, shown, seats):
    phone = Player(exposed(Scene().overrule("Warden", noticed=True), "Warden", exposure))
    assert f"Warden, defender: has access Computers {shown}" in phone.text if shown else "defender" not in phone.text
    assert len(phone.scene["party"]) == seats


def test_a_player_joins_in_the_middle_of_a_round_and_acts_in_it():
    scene = Scene().press("Skip turn")
    rook = Player(scene).bring(Widget("slicing.slicer").do("new").fill(name="Rook", intellect=3, gear="minor"))
    scene.send().press("Skip turn")
    assert "Rook: Access System: Pass" in rook.send().act("Access System", successes=9).log[-1]
    assert "(3 green, 3 purple, 2 Setback)" in scene.send().log[-1]


def test_a_player_hands_their_slot_to_a_friend():
    scene = Scene().act("Add an intruder", name="Rook")
    assert Player(scene, "Vex").press("Rook").log == ["Rook's turn."]
    assert "Access System" in Player(scene, "Rook").labels


def test_three_players_play_a_round():
    gm = Scene()
    table.prepare(gm)
    players = {name: Player(gm, name) for name in table.NAMES}
    heard = table.play_round(gm, players, lambda: None)
    assert table.SECRET in gm.send().text
    for phone in players.values():
        assert table.SECRET not in phone.received
        assert heard in phone.log
