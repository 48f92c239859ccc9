import base64
import json

import pytest

from site_tests.drivers import Widget, ask


def entries_of(widget):
    return {f"save:{key}": text for key, text in widget.saves.items()}


def exported(entries, **head):
    return json.dumps(
        {"format": "live-rulebook", "version": 1, "entries": entries, **head}, indent=1, ensure_ascii=False
    )


def imported(data, held=None):
    return ask(op="import", file=base64.b64encode(data).decode(), held=held or {}, seed=7)


@pytest.fixture
def entries():
    return {**entries_of(Widget("cliff.climber").fill(name="Zoë")), "ruling:cliff.halving": "up"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_export_comes_back_whole_however_it_was_saved(entries, encoding):
    response = imported(exported(entries).replace("\n", "\r\n").encode(encoding))
    assert (response["writes"], response["report"]) == (entries, "Imported 1 save and 1 ruling.")


def test_importing_twice_adds_nothing(entries):
    response = imported(exported(entries).encode(), held=entries)
    assert (response["writes"], response["report"]) == ({}, "Imported 0 saves. You already had 1.")


def test_a_save_that_clashes_comes_in_beside_the_readers_own(entries):
    held = {**entries_of(Widget("cliff.climber").fill(name="Zoë").fill(grip=9)), "ruling:cliff.halving": "down"}
    assert held.keys() == entries.keys()
    ((key, text),) = imported(exported(entries).encode(), held)["writes"].items()
    assert key not in held
    assert imported(exported(entries).encode(), {**held, key: text})["writes"] == {}
    assert json.loads(text.split("\n")[0])["state"] == {"name": "Zoë 2", "grip": 4, "rope": {"length": 50}}


def test_foreign_and_damaged_saves_are_named_and_the_rest_come_in(entries):
    response = imported(exported({**entries, "save:chess.board/1": "{}", "save:cliff.ascent/2": "{"}).encode())
    assert response["writes"] == entries
    assert "“chess.board/1” was left out. It belongs to a tool that this site does not have." in response["report"]
    assert "“cliff.ascent/2” was left out. It is damaged or cut short." in response["report"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Live Rulebook export"),
        ('{"decks": []}', "not a Live Rulebook export"),
        (exported({}, version=2), "newer edition"),
        (exported({"a": 1}), "damaged"),
        (exported({})[:-3], "cut short"),
        ('{"a":' * 100_000, "nested more than"),
        (exported(dict.fromkeys(map(str, range(5001)), "")), "limit of 5,000 entries"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_imported_says_why(text, cause):
    assert cause in imported(text.encode())["refused"]
