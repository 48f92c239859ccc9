"""Play mode, and the players' view with no relay."""

import base64
import json
import random
import zlib

import pytest
from playwright.sync_api import expect

from site_tests.support.sharing import Phone, players_dialog

WAKE_LOCK = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
    const lock = { held: true, released: false, release() { [lock.held, lock.released] = [false, true]; } };
    locks.push(lock);
    return lock;
} } });"""


@pytest.fixture
def camp(climber):
    """Isa, and a lurking wolf."""
    return climber.tool("cliff.camp", "camp/")


def test_play_mode_keeps_the_screen_awake_and_outlasts_a_reload(climber):
    climber.add_script(WAKE_LOCK)
    climber.tool("cliff.camp", "camp/").press("Play mode")
    camp = climber.reload("cliff.camp")
    assert camp.element.bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 740}
    assert camp.element.get_by_role("button", name="Keep watch").bounding_box()["y"] > 740 * 0.55
    camp.press("Leave")
    assert climber.page.evaluate("locks.map((each) => each.held)") == [False]
    assert climber.page.locator("[inert], [data-playing]").count() == 0


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_a_tap(climber, camp):
    camp.press("Play mode")
    climber.add_script(WAKE_LOCK.replace("const lock", "if (!window.event) throw new Error('No tap'); const lock"))
    camp = climber.reload("cliff.camp")
    assert climber.page.evaluate("locks.length") == 0
    camp.press("Keep watch").press("Cancel")
    assert climber.page.evaluate("locks.map((each) => each.held)") == [True]


def test_copy_link_hands_out_no_secret_and_offers_a_file_when_the_scene_is_too_large(climber, camp):
    camp.press("Copy link")
    expect(climber.page.locator(".rb-toast")).to_contain_text("what the players see")
    held = zlib.decompress(base64.urlsafe_b64decode(climber.clipboard().partition("players.view=")[2] + "==")).decode()
    assert ("Isa" in held, "Wolf" in held) == (True, False)
    chance = random.Random(1)
    for _ in range(16):
        camp.act("Add a note", text="".join(chr(chance.randint(0x20000, 0x2A000)) for _ in range(2000)), shown=True)
    camp.press("Link with secrets")
    with climber.page.expect_download():
        climber.page.locator(".rb-toast").get_by_role("button", name="Save as a file").click()


def test_a_second_window_follows_the_scene_without_its_secrets(climber, camp):
    dialog = players_dialog(camp)
    with climber.context.expect_page() as opened:
        dialog.get_by_role("button", name="Open a window for a TV").click()
    tv = Phone(opened.value)
    expect(tv.element).to_contain_text("Isa")
    assert "Wolf" not in tv.page.content()
    dialog.get_by_role("button", name="Close").click()
    camp.act("Keep watch", watch=20)
    expect(tv.element).to_contain_text("Isa, Wolf")
    camp.press("Undo")
    expect(tv.element).not_to_contain_text("Wolf")
    assert tv.element.locator("a, button:not(.rb-token[data-meaning])").all_inner_texts() == ["Close"]


def test_the_game_master_looks_through_a_players_eyes(camp):
    players_dialog(camp).get_by_role("button", name="Isa").click()
    eyes = camp.page.get_by_role("dialog", name="Through a player's eyes")
    expect(eyes.get_by_role("button", name="Keep watch")).to_be_visible()
    expect(eyes).not_to_contain_text("Wolf")


def test_a_link_holds_only_the_players_view_and_needs_no_python(camp, newcomer):
    dialog = players_dialog(camp.act("Add a note", text="The ferryman lies"))
    dialog.get_by_role("button", name="Make a link or QR code").click()
    expect(dialog.get_by_role("img", name="QR code")).to_be_visible()
    link = dialog.get_by_label("Link", exact=True).input_value()
    held = zlib.decompress(base64.urlsafe_b64decode(link.partition("players.view=")[2] + "==")).decode()
    assert [word for word in ("Isa", "Wolf", "ferryman") if word in held] == ["Isa"]
    newcomer.page.goto(link)
    expect(Phone(newcomer.page).element).to_contain_text("By the fire")
    assert newcomer.runtimes == []
    newcomer.page.goto(link[:-20])
    expect(Phone(newcomer.page).status).to_contain_text("damaged or cut short")


def test_a_link_that_is_too_long_says_so_and_offers_a_file(camp, newcomer, tmp_path):
    for start in (0, 1, 2):
        noise = "".join(f"{zlib.crc32(bytes([start, each])):08x}" for each in range(200))
        camp.act("Add a note", text=noise, shown=True)
    dialog = players_dialog(camp)
    dialog.get_by_role("button", name="Make a link or QR code").click()
    expect(dialog).to_contain_text("too long for a QR code or a chat message")
    assert dialog.get_by_role("img").count() == 0
    with camp.page.expect_download() as download:
        dialog.get_by_role("button", name="Save as a file").click()
    page = download.value.path().read_text("utf-8")
    assert (noise in page, "Wolf" in page, "<script" in page) == (True, False, False)


def test_a_view_from_elsewhere_can_run_load_and_link_to_nothing(newcomer):
    tree = [
        ["script", {}, "window.ran = true"],
        ["img", {"src": "missing.png", "onerror": "window.ran = true"}],
        ["a", {"href": "javascript:ran = true", "style": "background:url(missing.png)", "class": "md-header"}, "Go"],
        ["form", {"action": "missing/"}, ["button", {"onclick": "ran = true", "formaction": "missing/"}, "<i>Tap</i>"]],
    ]
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps({"name": "<u>", "tree": tree}).encode())).decode()
    newcomer.page.goto(f"{newcomer.site}camp/#players.view={packed.rstrip('=')}")
    body = newcomer.page.locator("rule-seat .rb-body")
    expect(body).to_contain_text("Tap")
    expected = (
        "<div>window.ran = true</div><div></div><div>Go</div><form><button>&lt;i&gt;Tap&lt;/i&gt;</button></form>"
    )
    assert body.inner_html() == expected
