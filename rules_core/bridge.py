"""The one door into the rules: the browser, the build and the command line all come through `handle`."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from .api.blocks.kinds import Table, headline_of, walk
from .api.books import Contents
from .api.choices import Ruling, default_reading, ruled, ruling_name
from .api.errors import AuthorError, RuleError, did_you_mean, quoted
from .api.forms.decoding import pick
from .api.forms.fields import options_of
from .api.language import speak, tr
from .api.results import Result
from .api.tools import Calculator, Tracker
from .api.words import shown
from .dice.plans import chart_of, compact, plan_of
from .dice.prose.meanings import Meanings
from .engine.calculators import CalculatorSession, calculate, check_names, filled_form
from .engine.displays import calculator_display, tracker_display
from .engine.guests import MOST_EVENTS, Guest, joining_sheets
from .engine.printing.printouts import printout
from .engine.rulings import read_rulings, spell_rulings
from .engine.saves.fingerprints import recalled
from .engine.saves.importing import import_save, rename_save
from .engine.saves.links import LONGEST_LINK
from .engine.saves.records import plain, read_record
from .engine.saves.sheet_numbers import numbers_of
from .engine.saves.storage import SaveNeeded, Storage
from .engine.sheets.ledgers import Claim, write_gains
from .engine.trackers.end_of_session import is_ending
from .engine.trackers.session import TrackerSession
from .engine.widgets.memory import CalculatorMemory, GuestMemory, TrackerMemory
from .play.roster import Member
from .render.paper import printout_html
from .render.rich_text import Page
from .render.tables import row_ids
from .render.widgets.calculators import calculator_html, chat_text
from .render.widgets.seats import seat_html
from .render.widgets.trackers import tracker_html
from .rules_files import open_book

Message = dict[str, Any]


def handle(request_json: str) -> str:
    """Answer one request. Refused input is part of the answer; a fault in a book is raised.

    Every request has an `op`, and `books`, which maps each book's id to its package.
    """
    request = json.loads(request_json)
    if "language" in request:
        speak(request["language"])
    try:
        response = _OPERATIONS[request["op"]](request)
    except SaveNeeded as needed:
        response = {"need": needed.args}
    except RuleError as error:
        response = {"refused": str(error), "field": error.field}
    return json.dumps(response)


def book_of(books: Mapping[str, str], tool_id: str) -> Contents:
    """Open the book that a tool's id names, and no other."""
    book_id = tool_id.partition(".")[0]
    if book_id not in books:
        raise AuthorError(f"There is no book {quoted(book_id)}. {did_you_mean(book_id, books)}")
    return open_book(books[book_id])


@lru_cache(maxsize=8)
def _meanings(setting: str) -> Meanings:
    return Meanings(json.loads(setting))


def _widget(request: Message) -> Message:
    """Apply a widget's events, and render it."""
    book = book_of(request["books"], request["tool"])
    tool = book.tool(request["tool"])
    seed, dom, meanings = request.get("seed", 0), str(request.get("dom", request["tool"])), request.get("meanings", {})
    page = Page(dom, request.get("links", {}), None if meanings is None else _meanings(json.dumps(meanings)))
    storage = _storage(request, book)
    ui, rulings, events = request.get("ui", {}), request.get("rulings", {}), request.get("events", [])
    session: CalculatorSession | TrackerSession
    response: Message = {}
    if isinstance(tool, Calculator):
        session = CalculatorSession(book, tool, storage, CalculatorMemory.read(ui), rulings, request.get("preset", {}))
        session.apply(events, seed)
        display = calculator_display(session)
        rendered = calculator_html(display, page)
        response["consulted"] = [f"{book.id}.{ruling_name(ruling)}" for ruling in display.calculation.consulted]
    else:
        session = TrackerSession(book, tool, storage, TrackerMemory.read(ui), rulings)
        session.apply(events, seed)
        playing = request.get("playing", False)
        rendered = tracker_html(tracker_display(session, playing=playing), page, playing=playing)
        # The browser's own Print command cannot wait for an answer, so a sheet's printout always comes with it.
        if "paper" in request or (tool.kind == "sheet" and not session.unreadable):
            response["paper"] = printout_html(printout(session, request.get("paper", "whole")))
        if tool.kind == "sheet" and session.key and not (storage.writes or session.unreadable):
            # The sheet may have been saved by an edition that stored other numbers with it, or none.
            response["numbers"] = {session.key: numbers_of(tool, session.save.state)}
    # Making a link takes as long as filling the form or packing the scene, so it waits to be asked for.
    if session.memory.shared or request.get("link"):
        link = session.link().fragment(request["tool"])
        response["link"] = link if len(link) <= LONGEST_LINK else ""
    return {**response, **rendered._asdict(), "ui": session.memory.as_json(), **_stored(storage)}


def _seats(request: Message) -> Message:
    """Apply any events of the guests at a scene, and render what each of them is to see."""
    book = book_of(request["books"], request["tool"])
    storage, tool = _storage(request, book), _saving_tool(book, request["save"])
    host = TrackerSession(book, tool, storage, TrackerMemory(save=request["save"]), {})
    if host.unreadable:
        raise RuleError(host.unreadable)
    guests: list[Guest] = []
    for each in request["guests"]:
        guests.append(Guest(host, each["id"], each.get("who"), GuestMemory.read(each.get("ui")), guests))
    for index, (guest, asked) in enumerate(zip(guests, request["guests"], strict=True)):
        guest.apply(asked.get("events", []), request.get("seed", 0) + index * MOST_EVENTS)
    known = host.known(None)
    return {
        "name": known.scene.name,
        "party": [{"id": each.id, "name": each.name} for each in known.party],
        "sheets": [book.id_of(book.sheets[kind]) for kind in joining_sheets(known.joining)],
        "rested": is_ending(next(filter(None, reversed(host.save.aloud)), "")),
        "guests": [_seat(guest) for guest in guests],
        **_stored(storage),
    }


def _seat(guest: Guest) -> Message:
    html = seat_html(guest.display(), "seat")
    gains = [member.gains for member in guest.known.party if member.id == guest.who]
    facts = {"revision": guest.revision, "who": guest.who, "ui": guest.memory.as_json(), "gains": plain(sum(gains, ()))}
    return {"html": html, "refusal": str(guest.refusal or ""), **facts}


def _credit(request: Message) -> Message:
    """Write what a player's character has gained in someone else's scene on the player's own sheet."""
    book = book_of(request["books"], request["book"])
    storage, key = _storage(request, book), request["key"]
    tool = _saving_tool(book, key)
    if not storage.holds(tool, key):
        raise RuleError(tr("That sheet has been deleted."))
    member = read_record(Member, {"id": request["who"], "gains": request["gains"]})
    changes = write_gains(storage, tool, key, Claim(request["scene"], member.id, member.gains), request["name"])
    return {"changes": changes, "writes": storage.writes if request["write"] else {}}


def _dice(request: Message) -> Message:
    """Notation that a reader has typed, compiled as the dice in a book's text are."""
    return {"plan": compact(plan_of(request["notation"])), "odds": compact(chart_of(request["notation"]))}


def _calc(request: Message) -> Message:
    """Work out one answer, refusing anything that a page would hide or drop."""
    book = book_of(request["books"], request["tool"])
    tool = book.tool(request["tool"])
    typed, readings = request.get("inputs", {}), read_rulings(book, request.get("rulings", {}), strict=True)
    storage, seat = Storage(book), request.get("seat")
    if seat and tool.kind != "tracker":
        raise RuleError(f"A {tool.kind} has no seats.", "--seat")
    if isinstance(tool, Calculator):
        with ruled(readings):
            form = filled_form(tool, typed, storage.sheet_options, strict=True)
        check_names(tool, typed, form)
        _, _, result, mattered, consulted, _ = calculate(tool, form, readings, request.get("seed"))
        if result is None:
            name, message = next(iter(form.errors.items()))
            raise RuleError(message, name or None)
    else:
        if typed:
            raise RuleError(f"A {tool.kind} takes no inputs.", next(iter(typed)))
        host = TrackerSession.on_example(book, tool, spell_rulings(readings))
        view = host.own_view()
        result, mattered, consulted = view.result, view.mattered, ()
        if seat:
            party: dict[object, str] = {each.id: each.name for each in host.known(None).party}
            who = pick(seat, options_of({"players": "players", **party}))
            result, mattered = Result(*Guest(host, "", who, GuestMemory()).display().blocks), ()
    headline = headline_of(result.blocks)
    return {
        "values": {name: _reported(name, value) for name, value in result.values.items()},
        "labels": {name: shown(value) for name, value in result.values.items()},
        "headline": shown(headline.text) if headline else "",
        "detail": headline.detail if headline else "",
        "text": chat_text(tool.title, result.blocks, mattered, everything=True),
        "rulings": spell_rulings(mattered),
        "consulted": spell_rulings([*map(default_reading, consulted), *readings]),
    }


def _rows(request: Message) -> Message:
    """The rows of a table's catalogues, for search and for previews. One is `ruled` if a ruling would change it."""
    book = book_of(request["books"], request["tool"])
    tool = book.tool(request["tool"])
    assert isinstance(tool, Calculator)

    def listed(rulings: Mapping[str, str]) -> tuple[list[Message], Sequence[type[Ruling]]]:
        calculation = CalculatorSession(
            book, tool, Storage(book), CalculatorMemory(), rulings, request["preset"]
        ).calculation()
        rows = [
            {
                "id": dom,
                "kind": shown(table.columns[0]),
                "name": shown(row[0]),
                "cells": [[shown(label), shown(cell)] for label, cell in zip(table.columns[1:], row[1:], strict=True)],
            }
            for table in walk(calculation.blocks)
            if isinstance(table, Table) and table.catalogue
            for dom, row in zip(row_ids(request["dom"], table), table.rows, strict=True)
        ]
        return rows, calculation.consulted

    rows, consulted = listed({})
    switched = [listed(spell_rulings([each]))[0] for ruling in consulted for each in list(ruling)[1:] if rows]
    return {"rows": [{**row, "ruled": any(row not in other for other in switched)} for row in rows]}


def _reported(name: str, value: object) -> object:
    try:
        return plain(value)
    except AuthorError as error:
        raise AuthorError(f"The value “{name}”: {error}") from None


def _storage(request: Message, book: Contents) -> Storage:
    snapshots, histories = request.get("snapshots", {}), request.get("histories", {})
    named = request.get("fingerprints", {})
    for key, fingerprint in named.items():
        if lines := recalled(fingerprint):
            snapshots[key], histories[key] = lines
    if forgotten := [key for key in named if key not in snapshots]:
        raise SaveNeeded(*forgotten)
    seed, names = request.get("seed", 0), request.get("names")
    return Storage(book, snapshots, histories, seed, names, out_of_reach=request.get("outOfReach", False))


def _stored(storage: Storage) -> Message:
    return {"writes": storage.writes, "fingerprints": storage.fingerprints}


def _saving_tool(book: Contents, key: str) -> Tracker:
    tool_id, _, own_name = key.partition("/")
    tool = book.tools.get(tool_id.removeprefix(f"{book.id}."))
    if not (isinstance(tool, Tracker) and own_name):
        raise RuleError(tr("It belongs to a tool that this site does not have."))
    return tool


def _import(request: Message) -> Message:
    """Say what is to become of some exported saves of one book. Each is a key and a snapshot."""
    book = book_of(request["books"], request["book"])
    storage, homes = _storage(request, book), dict(request.get("homes", {}))

    def imported(key: str, snapshot: str) -> Message:
        try:
            result = import_save(storage, _saving_tool(book, key), key, snapshot, request.get("rulings"), homes)
            homes[key] = result.key
            return result._asdict()
        except RuleError as error:
            return {"refused": str(error)}

    # A scene can only follow its sheets once they have come in.
    results = {key: imported(key, text) for key, text in sorted(request["incoming"], key=lambda it: '"ties":' in it[1])}
    return {"imported": [results[key] for key, _ in request["incoming"]]}


def _rename(request: Message) -> Message:
    book = book_of(request["books"], request["book"])
    storage, tool = _storage(request, book), _saving_tool(book, request["key"])
    if not storage.holds(tool, request["key"]):
        raise RuleError(tr("This save has been deleted."))
    rename_save(storage, tool, request["key"], request["name"])
    return {"writes": storage.writes}


_OPERATIONS = {
    "widget": _widget,
    "calc": _calc,
    "rows": _rows,
    "import": _import,
    "rename": _rename,
    "seats": _seats,
    "credit": _credit,
    "dice": _dice,
}
