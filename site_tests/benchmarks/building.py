"""What the plugin adds to a build, and how that grows with a book."""

import os
import re
import shutil
import subprocess
import sys
import time

from site_tests.support.drivers import SHIPPED
from site_tests.support.hosting import ROOT, STARTER


def cost(config, site):
    """The seconds and the megabytes that one build takes."""
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "-f", config, "-d", site]
    start = time.perf_counter()
    # An installed generator has bytecode, as MkDocs does, so this checkout may write its own.
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1", "PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen(command, cwd=ROOT, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def quickest(bench, configs, site, times=9):
    """The cost of each site's quickest build, taken in turns. A shared machine only ever adds time."""
    runs = [[cost(config, site / config.stem) for config in configs] for _ in range(bench.times(times))]
    return [min(costs) for costs in zip(*runs, strict=True)]


def beside(ours, plain):
    return f"{ours[0] / plain[0]:.2f} times ({ours[0]:.1f} s against {plain[0]:.1f})"


def rebuild(bench):
    settings = (ROOT / "mkdocs.yml").read_text("utf-8")
    settings = re.sub(r"  - rulebook:\n(      .*\n)*", "", settings).replace("!relative $config_dir", str(ROOT))
    settings = settings.replace("  - md_in_html", "  - admonition\n  - attr_list\n  - def_list\n  - md_in_html")
    plain = bench.scratch / "plain.yml"
    plain.write_text(f"docs_dir: {ROOT / 'docs'}\n{settings}", "utf-8")
    costs = quickest(bench, (ROOT / "mkdocs.yml", plain), bench.scratch / "rebuilt")
    yield "Rebuild, beside no plugin", beside(*costs), "1.8 times"


def copies(folder, count):
    """A site of our four books, each this many times over, with the starter's settings."""
    for number in range(count):
        for book_id in SHIPPED:
            shutil.copytree(ROOT / "rules_core/games" / book_id, folder / f"rules/{book_id}{number}")
            pages = shutil.copytree(ROOT / "docs/rulebooks" / book_id, folder / f"docs/{book_id}{number}")
            for page in (*pages.glob("*.md"), *pages.glob("*.yaml")):
                text = re.sub(rf"(?::: \w+|tracker:) {book_id}", rf"\g<0>{number}", page.read_text("utf-8"))
                page.write_text(text, "utf-8")
    shutil.copytree(STARTER / "data", folder / "data")
    return shutil.copy(STARTER / "mkdocs.yml", folder)


def scale(bench):
    costs = []
    for count in (1, bench.times(9) + 1):
        config, site = copies(bench.scratch / f"times{count}", count), bench.scratch / "scaled"
        # The first build compiles; the second is the one that counts.
        costs.append([cost(config, site) for _ in range(bench.times(2))][-1])
    (seconds, megabytes), (more_seconds, more_megabytes) = costs
    result = f"{more_seconds / seconds:.1f} times the time ({more_seconds:.0f} s against {seconds:.0f}), "
    result += f"{more_megabytes / megabytes:.1f} times the memory"
    yield "Rebuild of ten times our books", result, "10 times"
