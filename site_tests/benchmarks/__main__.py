"""Measures speed, size and memory side by side in one run, and prints a Markdown table.

Name some of the measures to run only those. Each --book is a folder of Markdown or JSON whose dice and tables are
measured, in place of the starter's.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from site_tests.benchmarks import (
    building,
    declaring,
    growing,
    hoarding,
    listing,
    playing,
    publishing,
    rolling,
    starting,
    tabling,
    typesetting,
)
from site_tests.benchmarks.bench import Bench
from site_tests.support.hosting import STARTER, Host, launch_chromium

MEASURES = {
    "start": starting.start_up,
    "return": starting.return_visit,
    "bytes": starting.bytes_sent,
    "odds": starting.odds,
    "expressions": starting.expressions,
    "books": rolling.books,
    "named": rolling.named_roll,
    "collections": listing.collections,
    "calculators": playing.calculators,
    "trackers": playing.trackers,
    "declared": declaring.declared,
    "slowest": playing.slowest,
    "crowds": playing.crowds,
    "table": tabling.table,
    "hoard": hoarding.hoard,
    "memory": playing.memory,
    "rebuild": building.rebuild,
    "scale": building.scale,
    "vaults": publishing.vaults,
    "growth": growing.growth,
    "pdf": typesetting.pdf,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("measures", nargs="*")
parser.add_argument("--book", action="append", type=Path, metavar="FOLDER")
parser.add_argument("--smallest", action="store_true", help="only show that each measure still runs")
options = parser.parse_args()
if unknown := set(options.measures) - set(MEASURES):
    sys.exit(f"There is no measure {', '.join(unknown)}. Choose from: {', '.join(MEASURES)}.")
books = options.book or [STARTER / "docs"]
with Host(compress=True) as host, sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    bench = Bench(launch_chromium(playwright), host, Path(scratch), books, smallest=options.smallest)
    print(f"Chromium {bench.browser.version}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| Measure | Result | Target |\n|---|---|---|")
    for name in options.measures or MEASURES:
        for row in MEASURES[name](bench):
            print(f"| {' | '.join(row)} |", flush=True)
