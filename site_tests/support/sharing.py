"""A real relay on loopback, and the devices round a table."""

import socket
import subprocess
import sys

from playwright.sync_api import expect

from site_tests.support.hosting import ROOT
from site_tests.support.reading import Tool


class Relay:
    def __init__(self):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.address = f"ws://127.0.0.1:{self.port}/"

    def __enter__(self):
        self._process = subprocess.Popen(
            [sys.executable, ROOT / "macros/relay.py", str(self.port)], stdout=subprocess.PIPE
        )
        assert self._process.stdout.readline(), "The relay did not start."
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.kill()

    start, stop = __enter__, __exit__


def invite(scene, relay):
    """Share a game master's scene, and return the invitation."""
    dialog = players_dialog(scene)
    dialog.get_by_label("Relay").fill(relay.address)
    dialog.get_by_role("button", name="Invite players").click()
    expect(dialog).to_contain_text("Sharing through")
    link = dialog.get_by_label("Link", exact=True).input_value()
    dialog.get_by_role("button", name="Close").click()
    return link


def players_dialog(scene):
    scene.element.locator("[data-players]").click()
    return scene.page.get_by_role("dialog", name="Players", exact=True)


class Phone(Tool):
    """A player's seat, worked like a tracker."""

    def __init__(self, page):
        super().__init__(page, "")
        self.element = page.locator("rule-seat")
        self.headline, self.status = self.element.locator("[data-headline]"), self.element.locator(".rb-connection")
        self.log = self.element.locator(".rb-log li")

    def join(self, invitation, name=None):
        self.page.goto(invitation)
        self.element.get_by_role("button", name="Join").click()
        self.element.locator(".rb-lobby").get_by_role("button", name=name or "Just watch", exact=True).click()
        expect(self.element.locator(".rb-lobby")).to_be_empty()
        return self.settled()

    def settled(self):
        self.element.and_(self.page.locator(":not([data-waiting])")).wait_for(state="attached")
        return self

    def send(self):
        """Typing nothing is answered with the scene as it now stands."""
        self.element.evaluate("(seat) => seat.act({ type: 'edit', scope: '', values: {} })")
        return self.settled()
