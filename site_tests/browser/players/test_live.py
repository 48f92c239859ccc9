"""Live play through a real relay, on the manual's fight. Brann has the turn, and Brann 2 is next."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from site_tests.support.sharing import Phone, Relay, invite, players_dialog

# A stand-in for a phone that does not keep to the rules. It has a real player's key, and hears all that the relay does.
# Its serials are far ahead of the real phone's, whose heartbeats would otherwise make some of its messages look old.
MEDDLER = """async (address) => {
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    const own = (ending) => import(loaded.find((name) => name.endsWith(ending)));
    const [{ default: mqtt }, { channelOf, newSecret }] = await Promise.all([own("/mqtt.js"), own("/keys.js")]);
    const client = await mqtt.connectAsync(address);
    const { secret } = JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(":guest"))[1]);
    const [up, down] = [await channelOf(secret, "up"), await channelOf(secret, "down")];
    const other = await channelOf(newSecret(), "up");
    const { build } = (await own("/manifest.js")).default;
    let serial = 2 * Date.now();
    window.overheard = [];
    client.on("message", async (topic, bytes) => {
        overheard.push([topic, bytes]);
        window.answer = (await down.open(bytes)) ?? window.answer;
    });
    await client.subscribeAsync("#");
    const sealed = (message, channel = up) => channel.seal({ serial: ++serial, build, ...message });
    const publish = (bytes, topic = up.topic) => client.publishAsync(topic, bytes, { qos: 1 });
    window.meddler = { up, down, other, sealed, publish };
}"""


@pytest.fixture
def relay():
    with Relay() as relay:
        yield relay


@pytest.fixture
def fight(climber):
    fight = climber.tool("cliff.fight", "fight/").act("Add a fighter", initiative=15)
    fight.act("Add a fighter", initiative=7)
    for member in fight_state(climber)["fighters"]:
        fight.act("Reveal or hide", subject=member["id"], exposure="party")
    return fight.press("Next round")


@pytest.fixture
def phone(revisit, lab):
    return lambda: Phone(revisit(lab).page)


def save_of(gm):
    (text,) = (text for key, text in gm.saves().items() if key.startswith("cliff.fight/"))
    return list(map(json.loads, text.split("\n")))


def fight_state(gm):
    return save_of(gm)[0]["state"]


def log_of(gm):
    return [line for line in save_of(gm)[1]["log"] if "A player's character" not in line]


def test_no_sharing_code_loads_and_no_socket_opens_until_someone_asks(fight, relay, phone):
    def loaded(page):
        return page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")

    assert not [name for name in loaded(fight.page) if "/players/" in name]
    players_dialog(fight).get_by_role("button", name="Close").click()
    assert not [name for name in loaded(fight.page) if "/live/" in name]
    page, sockets = phone().page, []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(invite(fight, relay))
    expect(page.locator(".rb-lobby")).to_contain_text(f"relay at {urlsplit(relay.address).netloc}")
    assert (sockets, [name for name in loaded(page) if "/live/" in name]) == ([], [])
    page.get_by_role("button", name="Join").click()
    expect(page.locator(".rb-connection")).to_have_text("Connected")
    assert sockets == [relay.address]
    assert not [name for name in loaded(page) if "pyodide" in name or name.endswith("/worker.js")]


def test_a_turn_outlasts_reloads_on_both_sides_and_a_restart_of_the_relay(climber, fight, relay, phone):
    brann = phone().join(invite(fight, relay), "Brann")
    expect(fight.element.locator("[data-players]")).to_contain_text("1 live")
    brann.press("Attack").fill(to_hit=13)
    brann.page.reload()
    fight = climber.reload("cliff.fight")
    expect(brann.element.locator('[name="to_hit"]')).to_have_value("13")
    brann.fill(damage=5)

    relay.stop()
    expect(brann.status).to_contain_text("Not connected")
    expect(fight.element.locator("[data-players]")).to_contain_text("no relay")
    brann.element.locator('[data-do="submit"]').click()
    expect(brann.status).to_contain_text("is kept, and will be sent")
    brann.page.reload()
    fight.act("Add a note", text="The game master plays on")
    relay.start()
    expect(brann.headline).to_have_text("Brann 2")
    assert log_of(climber)[3:] == [
        "Added a secret note: The scene.",
        "Brann attacks Brann 2: 5 damage (rolled 13, then 5). Brann 2's turn.",
    ]
    fight.press("Undo")
    expect(brann.headline).to_have_text("Brann")


def test_a_press_that_the_scene_has_overtaken_is_refused_in_words(climber, fight, relay, phone):
    brann = phone().join(invite(fight, relay), "Brann")
    relay.stop()
    brann.element.get_by_role("button", name="End turn").click()
    fight.press("End turn").press("End turn")
    relay.start()
    expect(brann.status).to_contain_text("The scene changed just as you pressed")
    assert len(log_of(climber)) == 5


def test_seats_sheets_removal_and_the_end(climber, fight, relay, phone, revisit, lab):
    invitation = invite(fight, relay)
    brann, guest = phone().join(invitation, "Brann"), revisit(lab)
    guest.tool("cliff.hero", "hero/").press("New").fill(name="<b>Isa</b>")
    isa = Phone(guest.page).join(invitation, "<b>Isa</b>")
    expect(isa.element.locator(".rb-title")).to_have_text("<b>Isa</b>")
    expect(fight.result).to_contain_text("<b>Isa</b>")
    isa.element.get_by_role("button", name="Seat").click()
    expect(isa.element.get_by_role("button", name="Brann (taken)")).to_be_disabled()

    dialog = players_dialog(fight)
    dialog.get_by_role("button", name="Remove Brann", exact=True).click()
    expect(brann.status).to_contain_text("has removed you")
    expect(dialog.get_by_label("Link", exact=True)).not_to_have_value(invitation)
    brann.page.reload()
    brann.element.get_by_role("button", name="Join").click()
    expect(brann.status).to_contain_text("ask for a new invitation")
    isa.element.locator(".rb-lobby").get_by_role("button", name="Brann", exact=True).click()
    expect(isa.element.locator(".rb-title")).to_have_text("Brann")
    expect(dialog.get_by_role("button", name="Remove")).to_have_count(1)
    expect(brann.element.locator(".rb-body")).to_be_empty()

    dialog.get_by_role("button", name="Stop sharing").click()
    expect(isa.status).to_contain_text("has stopped sharing")
    assert not [key for key in climber.stored() if key.endswith(":table")]


def test_a_freed_seat_can_be_taken_on_another_device(climber, fight, relay, phone):
    invitation = invite(fight, relay)
    lost = phone().join(invitation, "Brann")
    lost.page.close()
    # A reload forgets who was heard from, which is quicker than waiting out their silence.
    fight = climber.reload("cliff.fight")
    players_dialog(fight).get_by_role("button", name="Free the seat").click()
    phone().join(invitation, "Brann").press("End turn")
    expect(fight.headline).to_have_text("Brann 2")


def test_a_second_tab_of_the_game_masters_takes_over_when_the_first_closes(climber, fight, relay, phone):
    brann = phone().join(invite(fight, relay), "Brann")
    climber.page = climber.context.new_page()
    second = climber.tool("cliff.fight", "fight/")
    brann.press("End turn")
    expect(second.headline).to_have_text("Brann 2")
    fight.page.close()
    second.press("End turn")
    expect(brann.headline).to_have_text("Brann")
    brann.press("End turn")
    assert log_of(climber)[3:] == ["Brann 2's turn.", "Round 2. Brann's turn.", "Brann 2's turn."]


def test_bad_messages_change_nothing_and_the_relay_reads_nothing(climber, fight, relay, phone):
    invitation = invite(fight, relay)
    brann, second = phone().join(invitation, "Brann"), phone().join(invitation, "Brann 2")
    for each in (brann, second):
        each.page.evaluate(MEDDLER, relay.address)
    key = brann.element.get_by_role("button", name="End turn").get_attribute("data-press")
    brann.press("End turn")
    fight.press("Undo")
    expect(brann.headline).to_have_text("Brann")
    before, revision = log_of(climber), int(brann.element.get_attribute("data-revision"))
    press = {"type": "press", "key": key, "revision": revision, "number": 10**11}

    def meddle(phone, script):
        phone.page.evaluate(
            f"""async (press) => {{
                const {{ up, down, other, sealed, publish }} = meddler;
                {script}
            }}""",
            press,
        )

    # A flood is so many messages in so many seconds, so the game master's clock stands still for it.
    fight.page.evaluate("window.stoppedAt = performance.now(); performance.now = () => stoppedAt; 0")
    meddle(
        brann,
        """for (const [topic, bytes] of [...overheard]) await publish(bytes, topic);
        await publish(new Uint8Array(40));
        await publish(await sealed({ events: [press] }, other));
        await publish(await sealed({ events: [press] }, down));
        await publish(await sealed({ events: [press], serial: 5 }));
        await publish(await sealed({ events: [press], padding: "x".repeat(100_001) }));
        await publish(await sealed({ events: [{ ...press, number: 5 }] }));
        const undo = { ...press, type: "do", name: "undo", number: press.number + 1 };
        await publish(await sealed({ events: [press, undo] }));
        await publish(await sealed({ events: [{ ...press, key: {} }] }));
        await publish(await sealed({ events: [null] }));
        await publish(await sealed({ events: [{ ...press, number: 2 ** 50 }] }));
        await publish(await sealed({ events: [press], build: "older" }));
        const flood = await Promise.all([...Array(41).fill([]), [press]].map((events) => sealed({ events })));
        await Promise.all(flood.map((bytes) => publish(bytes)));""",
    )
    # Another player tries that press as Brann. Messages are taken in order, so once this is answered, so are those.
    meddle(second, "await publish(await sealed({ who: 1, events: [press] }));")
    second.page.wait_for_function("(number) => window.answer?.number === number", arg=press["number"])
    assert log_of(climber) == before
    fight.page.evaluate("stoppedAt += 60_000")
    meddle(brann, "await publish(await sealed({ events: [press] }));")
    expect(second.headline).to_have_text("Brann 2")
    heard = brann.page.evaluate("overheard.map(([topic, bytes]) => topic + new TextDecoder().decode(bytes)).join()")
    assert len(heard) > 10_000
    assert not [word for word in ("Brann", "cliff", "serial", "press") if word in heard]

    meddle(second, 'await publish(await sealed({ build: "newer", number: 0 }, down), down.topic);')
    expect(second.status).to_contain_text("Both of you should reload")


def meddling(page, pattern, *, up=None, down=None):
    """Stands between a page and our relay. `up` says whether to hang up on a packet, and `down` rewrites one."""

    def connect(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda packet: socket.close() if up and up(packet) else server.send(packet))
        server.on_message(lambda packet: socket.send(down(packet) if down else packet))

    page.route_web_socket(pattern, connect)


def sharing(fight, address):
    dialog = players_dialog(fight)
    dialog.get_by_label("Relay").fill(address)
    dialog.get_by_role("button", name="Invite players").click()
    return dialog


def test_a_relay_that_refuses_a_subscription_is_named_as_the_cause(climber, relay):
    meddling(climber.page, relay.address, down=lambda packet: packet[:-1] + b"\x80" if packet[0] == 0x90 else packet)
    fight = climber.tool("cliff.fight", "fight/")
    expect(sharing(fight, relay.address)).to_contain_text("does not let this site subscribe")


def test_a_view_that_is_too_large_for_the_relay_is_held_back_with_a_message(climber, relay, phone):
    meddling(climber.page, relay.address, up=lambda packet: len(packet) > 1500)
    fight = climber.tool("cliff.fight", "fight/").act("Add a note", text="Rain. " * 300, shown=True)
    dialog, player = sharing(fight, relay.address), phone()
    player.page.goto(dialog.get_by_label("Link", exact=True).input_value())
    player.element.get_by_role("button", name="Join").click()
    expect(dialog).to_contain_text("too large for this relay")


def test_a_relay_may_have_an_ipv6_address_and_a_password(climber, relay):
    heard = []

    def broker(socket):
        def answer(packet):
            heard.append(packet)
            if packet[0] in (0x10, 0x82):
                socket.send(b"\x20\x02\0\0" if packet[0] == 0x10 else b"\x90\x03" + packet[2:4] + b"\0")

        socket.on_message(answer)

    climber.page.route_web_socket(lambda url: url == f"ws://[::1]:{relay.port}/mqtt", broker)
    fight = climber.tool("cliff.fight", "fight/")
    dialog = sharing(fight, f"ws://gm:p%40ss@[::1]:{relay.port}/mqtt")
    expect(dialog).to_contain_text("Sharing through [::1]")
    expect(dialog).to_contain_text("The invitation holds the relay's user name and password")
    assert heard[0].endswith(b"\0\x02gm\0\x04p@ss")


def test_the_tab_in_use_takes_over_from_one_that_is_frozen_and_clocks_may_go_back(climber, fight, relay, phone):
    brann = phone().join(invite(fight, relay), "Brann")
    paused = climber.context.new_cdp_session(fight.page)
    paused.send("Debugger.enable")
    paused.send("Debugger.pause")
    earlier = "const now = Date.now; Date.now = () => now() - 3_600_000"
    climber.add_script(earlier)
    brann.page.add_init_script(earlier)
    brann.page.reload()
    climber.page = climber.context.new_page()
    second = climber.tool("cliff.fight", "fight/")
    brann.press("End turn")
    expect(second.headline).to_have_text("Brann 2")


def test_sharing_ends_after_twelve_idle_hours_and_a_phone_that_missed_it_gives_up(fight, relay, newcomer):
    # A fake clock cannot be taken out again, so this phone is not one that other tests share.
    brann = Phone(newcomer.page)
    brann.page.clock.install()
    brann.join(invite(fight, relay), "Brann")
    relay.stop()
    fight.page.evaluate("const now = Date.now; Date.now = () => now() + 13 * 3_600_000")
    fight.page.wait_for_function("!Object.keys(localStorage).some((key) => key.endsWith(':table'))")
    brann.page.clock.run_for(320_000)
    expect(brann.status).to_contain_text("has not answered for five minutes")


def test_a_players_wounds_outlast_the_sharing_and_they_come_back_as_themselves(climber, fight, relay, revisit, lab):
    guest = revisit(lab)
    guest.tool("cliff.hero", "hero/").press("New").fill(name="Isa")
    isa = Phone(guest.page).join(invite(fight, relay), "Isa")
    fight.fill(part=f"/fighters/{fight_state(climber)['fighters'][2]['id']}/sheet").fill(health=5).press("Apply")
    expect(isa.element).to_contain_text("Hit points5")
    dialog = players_dialog(fight)
    dialog.get_by_role("button", name="Stop sharing").click()
    dialog.get_by_role("button", name="Close").click()
    expect(isa.status).to_contain_text("has stopped sharing")
    isa.page.reload()
    for label in ("Update my sheet", "Write this on my sheet"):
        isa.element.get_by_role("button", name=label).click()
    expect(isa.element).to_contain_text("Written on your sheet: Hit points 12 → 5")
    isa.page.goto("about:blank")
    isa.page.goto(invite(fight, relay))
    isa.element.get_by_role("button", name="Join").click()
    isa.element.locator(".rb-lobby").get_by_role("button", name="Isa", exact=True).last.click()
    expect(isa.element.locator(".rb-title")).to_have_text("Isa")
    assert [each["name"] for each in fight_state(climber)["fighters"]] == ["Brann", "Brann 2", "Isa"]
