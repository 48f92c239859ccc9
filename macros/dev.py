"""Sets this checkout up, then runs one job. It needs nothing but Python 3.11 or newer.

python macros/dev.py serve       the site, at http://127.0.0.1:8000/, with a relay for live play
python macros/dev.py test        the tests, in a real browser
python macros/dev.py lint        ruff, mypy and Biome (which needs npm)
python macros/dev.py build       the site, into site/
python macros/dev.py benchmark   speed, size and memory

Further arguments go to the job. RULEBOOK_VENV names another folder than .venv to install into.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "macros" / "pins.txt"
VENV = Path(os.environ.get("RULEBOOK_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RELAY_PORT = 8001
# The headless shell has no windows to set up, which saves a quarter of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
BIOME = "@biomejs/biome@2.6.11"


def succeeds(*command: object) -> bool:
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1", "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(list(map(str, command)), cwd=ROOT, env=environment).returncode == 0


def must(*command: object) -> None:
    if not succeeds(*command):
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def install(*, for_development: bool) -> None:
    """Install the pinned packages, unless the same ones are there already."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()).hexdigest()
    stamp = VENV / ("installed-dev" if for_development else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}. This happens once.", flush=True)
    must(sys.executable, "-m", "venv", VENV)
    must(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "-c",
        PINS.relative_to(ROOT),
        "-e",
        ".[dev]" if for_development else ".[pdf,relay]",
    )
    stamp.write_text(wanted)


def installed_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def get_browser() -> None:
    if installed_chromium():
        return
    release = Path("/etc/os-release")
    # Ubuntu's package of that name only points to a snap.
    if release.exists() and "ID=debian" in release.read_text().split():
        as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"] if shutil.which("sudo") else None
        print("Installing Debian's Chromium for the browser tests.", flush=True)
        jobs = (["update"], ["install", "--yes", "--no-install-recommends", BROWSERS[0], "fonts-liberation"])
        if as_root is not None and all(succeeds(*as_root, "apt-get", "-qq", *job) for job in jobs):
            return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("The tests need a browser. Install Chromium, or set CHROMIUM to the path of one.")


def lint() -> None:
    must(PYTHON, "-m", "ruff", "check")
    must(PYTHON, "-m", "ruff", "format", "--check")
    must(PYTHON, "-m", "mypy")
    npx = shutil.which("npx") or sys.exit("Linting the JavaScript needs npm.")
    must(npx, "--yes", BIOME, "check", "--error-on-warnings", "--config-path=.ci/biome.json", "macros")


@contextmanager
def relay() -> Iterator[None]:
    """Run a relay on this machine, and have the site suggest it."""
    os.environ["RELAY"] = f"ws://127.0.0.1:{RELAY_PORT}/"
    process = subprocess.Popen([PYTHON, ROOT / "macros/relay.py", str(RELAY_PORT)])
    try:
        yield
    finally:
        process.terminate()


def main(job: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this is what an older Python sees)
        sys.exit("Live Rulebook needs Python 3.11 or newer.")
    modules = {
        "serve": ["mkdocs", "serve", "--livereload"],
        "build": ["mkdocs", "build", "--strict"],
        "test": ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"],
        "benchmark": ["site_tests.benchmarks"],
    }
    if job not in (*modules, "lint"):
        sys.exit(__doc__)
    install(for_development=job not in ("serve", "build"))
    if job in ("test", "benchmark"):
        get_browser()
        # Dozens of builds follow. Where Python is told to write no bytecode, each would compile the generator again.
        must(PYTHON, "-m", "compileall", "-q", "-x", "starter", "rules_core", "macros/rulebook_macros")
    if job == "lint":
        lint()
    else:
        with relay() if job == "serve" else nullcontext():
            sys.exit(not succeeds(PYTHON, "-m", *modules[job], *arguments))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
