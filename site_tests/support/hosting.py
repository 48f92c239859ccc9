"""Builds sites, and serves them on this machine the way GitHub Pages would."""

import gzip
import json
import mimetypes
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from macros.dev import installed_chromium

ROOT = Path(__file__).parents[2]
STARTER = ROOT / "macros/rulebook_macros/starter"
FIRST_RELEASE = "e318596e272c42b2f24a568236621b40ba772318"
SECOND_RELEASE = "f9d07bf6849857679bdaf416fe8d8c26cb586ae3"
PACKET = 32_000
TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}


def run(*arguments, cwd=ROOT, python=sys.executable, **environment):
    """Run `python -m …` with this checkout's code."""
    path = os.pathsep.join([str(ROOT), str(ROOT / "macros")]) if python == sys.executable else ""
    return subprocess.run(
        [python, "-m", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": path, "PYTHONUTF8": "1", "NO_MKDOCS_2_WARNING": "1", **environment},
        capture_output=True,
        encoding="utf-8",
    )


def build(project, folder, url, *, strict=True, python=sys.executable):
    # A test names its own relay, so none can reach the public one that the site suggests.
    settings = {"SITE_URL": url, "RELAY": "none"}
    built = run("mkdocs", "build", "-d", folder, *["--strict"] * strict, cwd=project, python=python, **settings)
    assert built.returncode == 0, built.stderr
    return built


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    return folder


def printed_by(checkout, script, *arguments):
    """The JSON that a script prints when it is run with another checkout's code."""
    command = [sys.executable, "-c", script.read_text("utf-8"), *arguments]
    paths = {"PYTHONPATH": f"{checkout}{os.pathsep}{checkout / 'macros'}"}
    done = subprocess.run(command, cwd=checkout, env=paths, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def launch_chromium(playwright, *flags):
    """The Chromium that is installed, or else Playwright's own."""
    # Each new window would otherwise start processes for an address bar that nobody sees.
    unseen = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
    quiet = "MediaRouter,OptimizationHints,PaintHolding,Translate"
    return playwright.chromium.launch(
        executable_path=installed_chromium(), args=["--disable-gpu", f"--disable-features={unseen},{quiet}", *flags]
    )


class Host(ThreadingHTTPServer):
    """Serves each folder in `sites` under its path. `faults` maps part of an address to "missing", "moved", "cut" or
    an Event to wait for, and `requests` lists what was asked for with the bytes sent.
    """

    daemon_threads = True
    request_queue_size = 64
    bits_a_second = None
    # Every download shares one line.
    line = threading.Lock()

    def __init__(self, *, compress=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.sites, self.faults, self.requests, self.compress = {}, {}, [], compress
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    @contextmanager
    def throttled(self, bits_a_second):
        self.bits_a_second = bits_a_second
        yield
        self.bits_a_second = None

    def publish(self, project, folder, path="/some-repo/", **options):
        build(project, folder, self.origin + path, **options)
        self.sites[path] = folder
        return self.origin + path


@lru_cache(maxsize=64)
def _gzipped(data):
    return gzip.compress(data, 6)


class _Handler(BaseHTTPRequestHandler):
    # A connection and a thread for each request would be most of the cost of keeping a site offline.
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def log_message(self, *_):
        pass

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        fault = next((fault for part, fault in self.server.faults.items() if part in path), None)
        if isinstance(fault, threading.Event):
            fault.wait(60)
        files = [
            folder / path.removeprefix(base) for base, folder in self.server.sites.items() if path.startswith(base)
        ]
        file = files[0] / "index.html" if files and path.endswith("/") else next(iter(files), None)
        if fault == "moved":
            return self.reply(path, 301, b"", Location="/elsewhere/")
        if file and file.is_dir():
            return self.reply(path, 301, b"", Location=f"{path}/")
        if fault == "missing" or not (file and file.is_file()):
            return self.reply(path, 404, b"Not found")
        data = file.read_bytes()
        headers = {
            "Content-Type": TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
        }
        if fault == "cut":
            data = data[: len(data) // 2]
        if not self.server.faults:
            headers["Cache-Control"] = "max-age=600"
        if self.server.compress and file.suffix not in (".bin", ".xz", ".zip", ".png"):
            data, headers["Content-Encoding"] = _gzipped(data), "gzip"
        return self.reply(path, 200, data, **headers)

    def reply(self, path, status, data, **headers):
        self.server.requests.append((path, status, len(data)))
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(data)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if not (speed := self.server.bits_a_second):
            return self.wfile.write(data)
        for start in range(0, len(data), PACKET):
            with self.server.line:
                time.sleep(8 * len(data[start : start + PACKET]) / speed)
            self.wfile.write(data[start : start + PACKET])
        return None
