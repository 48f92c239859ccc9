from fractions import Fraction
from itertools import product

import pytest

from rules_core.games.netrunning.data.programs import CATALOGUE, LISTINGS
from site_tests.support.drivers import Refused, answer, calc

PRINTED = [
    ("Hammer", "Intrusion", 16, None, 1, 400),
    ("Jackhammer", "Intrusion", 8, None, 2, 360),
    ("Worm", "Intrusion", 8, None, 5, 660),
    ("Code Cracker", "Decryptor", 12, None, 2, 380),
    ("Wizard's Book", "Decryptor", 16, 24, 2, 400),
    ("Raffles", "Decryptor", 20, None, 3, 560),
    ("Watchdog", "Detect/Alarm", 16, None, 5, 610),
    ("Bloodhound", "Detect/Alarm", 12, None, 5, 700),
    ("Pit Bull", "Detect/Alarm", 8, None, 6, 780),
    ("SeeYa", "Detect/Alarm", 12, None, 1, 280),
    ("Hidden Virtue", "Detect/Alarm", 12, None, 1, 280),
    ("Speedtrap", "Detect/Alarm", 16, None, 4, 600),
    ("Flatline", "Anti-System", 12, None, 2, 570),
    ("Poison Flatline", "Anti-System", 8, None, 2, 540),
    ("Krash", "Anti-System", 12, None, 2, 570),
    ("DecKrash", "Anti-System", 16, None, 2, 600),
    ("Virizz", "Anti-System", 16, None, 2, 600),
    ("VIRAL 15", "Anti-System", 16, None, 2, 590),
    ("Murphy", "Anti-System", 12, None, 2, 600),
    ("Invisibility", "Evasion", 12, None, 1, 300),
    ("Stealth", "Evasion", 16, None, 3, 480),
    ("Replicator", "Evasion", 12, 16, 2, 320),
    ("Shield", "Protection", 12, None, 1, 150),
    ("Force Shield", "Protection", 16, None, 2, 160),
    ("Reflector", "Protection", 20, None, 2, 160),
    ("Armor", "Protection", 16, None, 2, 170),
    ("Flack", "Protection", 16, 8, 2, 180),
    ("Killer II", "Anti-IC", 8, None, 5, 1320),
    ("Killer IV", "Anti-IC", 16, None, 5, 1400),
    ("Killer VI", "Anti-IC", 24, None, 5, 1480),
    ("Manticore", "Anti-IC", 8, None, 3, 880),
    ("Hydra", "Anti-IC", 12, None, 3, 920),
    ("Dragon", "Anti-IC", 16, None, 3, 960),
    ("Aardvark", "Anti-IC", 16, None, 3, 1000),
    ("Stun", "Anti-Personnel", 12, None, 3, 6000),
    ("Hellbolt", "Anti-Personnel", 16, None, 4, 6750),
    ("Sword", "Anti-Personnel", 12, None, 4, 6250),
    ("Brainwipe", "Anti-Personnel", 12, None, 4, 6500),
    ("Zombie", "Anti-Personnel", 20, None, 4, 7500),
    ("Liche", "Anti-Personnel", 16, None, 4, 7250),
    ("Firestarter", "Anti-Personnel", 16, None, 4, 6250),
    ("Hellhound", "Anti-Personnel", 24, None, 6, 10000),
    ("Spazz", "Anti-Personnel", 16, None, 3, 6250),
    ("Glue", "Anti-Personnel", 20, None, 4, 6500),
    ("Knockout", "Anti-Personnel", 16, None, 3, 6250),
    ("JackAttack", "Anti-Personnel", 12, None, 3, 6000),
    ("Viddy Master", "Controller", 16, None, 1, 140),
    ("Soundmachine", "Controller", 16, None, 1, 140),
    ("Open Sesame", "Controller", 12, None, 1, 130),
    ("Genie", "Controller", 20, None, 1, 150),
    ("Hotwire", "Controller", 12, None, 1, 130),
    ("Dee-2", "Controller", 12, None, 1, 130),
    ("Crystal Ball", "Controller", 16, None, 1, 140),
    ("News at 8", "Controller", 16, None, 1, 140),
    ("Phone Home", "Controller", 20, 8, 1, 150),
    ("Databaser", "Utility", 32, None, 2, 180),
    ("Alias", "Utility", 24, None, 2, 160),
    ("ReRezz", "Utility", 12, None, 1, 130),
    ("Instant Replay", "Utility", 32, None, 2, 180),
    ("Gatemaster", "Utility", 20, None, 1, 150),
    ("PadLock", "Utility", 16, None, 2, 160),
    ("ElectroLock", "Utility", 28, None, 2, 170),
    ("FileLocker", "Utility", 16, None, 1, 140),
    ("NetMap", "Utility", 16, None, 1, 150),
    ("Packer", "Utility", 16, None, 1, 140),
    ("Backup", "Utility", 16, None, 1, 140),
    ("Imp II", "Demon", 12, None, 3, 1000),
    ("Afreet II", "Demon", 12, None, 4, 1160),
    ("Succubus II", "Demon", 16, None, 4, 1200),
    ("Balron II", "Demon", 20, None, 5, 1240),
]


@pytest.mark.parametrize(("name", "kind", "strength", "second_strength", "memory", "price"), PRINTED)
def test_a_program_has_its_printed_figures(name, kind, strength, second_strength, memory, price):
    values = calc("netrunning.listed_program", program=name)
    assert (values["strength"], values["memory"], values["price"]) == (strength, memory, price)
    assert (LISTINGS[name].kind, LISTINGS[name].split_strength) == (kind, second_strength)


def test_the_catalogue_lists_those_seventy_and_no_others():
    assert [listing.name for listing in CATALOGUE] == [row[0] for row in PRINTED]


def test_a_program_that_names_its_targets_names_real_ones():
    named = {name for listing in CATALOGUE if listing.only for name in listing.only.split("/")}
    assert named - set(LISTINGS) == {"Demon"}


@pytest.mark.parametrize(
    ("demon", "room", "listed", "full"),
    [("Imp II", 2, 12, 4), ("Afreet II", 3, 12, 0), ("Succubus II", 4, 16, 0), ("Balron II", 4, 20, 4)],
)
def test_a_listed_demon_weakens_only_if_its_strength_is_read_as_empty(demon, room, listed, full):
    tool = "netrunning.listed_program"
    assert calc(tool, program=demon, aboard=room)["strength"] == listed
    assert calc(tool, program=demon, aboard=room, rulings={"listed_demons": "empty"})["strength"] == full
    with pytest.raises(Refused, match=f"carries {room} programs"):
        calc(tool, program=demon, aboard=room + 1)


@pytest.mark.parametrize(("reading", "lock"), [("as_printed", 3), ("scaled", 12)])
def test_the_electrolock_ruling_reaches_the_catalogue_and_the_contest(reading, lock):
    rulings = {"electro_lock": reading}
    assert f"would. The lock has STR {lock}." in answer("netrunning.catalogue", rulings=rulings)["text"]
    assert calc("netrunning.contest", defence_program="ElectroLock", rulings=rulings)["defender"] == lock


@pytest.mark.parametrize(
    ("program", "armor", "roll", "headline"),
    [
        ("Hammer", False, 30, "30 STR lost"),
        ("Krash", False, 3, "CPU crashed for 4 turns"),
        ("Hellbolt", False, 17, "17 PD"),
        ("Hellbolt", True, 17, "8 PD"),
        ("Hellbolt", True, 5, "0 PD"),
        ("Zombie", True, 12, "3 M Trait lost"),
        ("Stun", True, 1, "Frozen for 1 turn"),
        ("Knockout", False, 4, "In a coma for 4 hours"),
    ],
)
def test_a_hit_does_what_its_dice_say(program, armor, roll, headline):
    assert answer("netrunning.program_effect", program=program, armor=armor, roll=roll)["headline"] == headline


def test_the_average_through_armor_matches_every_throw_of_the_dice():
    total = sum(max(0, sum(dice) - 9) for dice in product(range(1, 11), repeat=3))
    assert calc("netrunning.program_effect", program="Hellbolt", armor=True)["mean"] == str(Fraction(total, 1000))


@pytest.mark.parametrize(
    ("inputs", "field"), [({"program": "Sword", "armor": True}, "armor"), ({"program": "Hammer", "roll": 7}, "roll")]
)
def test_an_impossible_hit_is_refused(inputs, field):
    with pytest.raises(Refused) as refusal:
        calc("netrunning.program_effect", **inputs)
    assert refusal.value.field == field
