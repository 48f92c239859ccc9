"""Measures speed, size and memory side by side in one run, and prints a Markdown table.

Name some of the measures to run only those.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from site_tests.benchmarks import building, playing, starting
from site_tests.benchmarks.bench import Bench
from site_tests.hosting import Host, launch_chromium

MEASURES = {
    "start": starting.start_up,
    "bytes": starting.bytes_sent,
    "odds": starting.odds,
    "calculators": playing.calculators,
    "trackers": playing.trackers,
    "slowest": playing.slowest,
    "crowds": playing.crowds,
    "memory": playing.memory,
    "rebuild": building.rebuild,
    "scale": building.scale,
}

if unknown := set(sys.argv[1:]) - set(MEASURES):
    sys.exit(f"There is no measure {', '.join(unknown)}. Choose from: {', '.join(MEASURES)}.")
with Host(compress=True) as host, sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    bench = Bench(launch_chromium(playwright), host, Path(scratch))
    print(f"Chromium {bench.browser.version}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| Measure | Result | Target |\n|---|---|---|")
    for name in sys.argv[1:] or MEASURES:
        for row in MEASURES[name](bench):
            print(f"| {' | '.join(row)} |", flush=True)
