"""`rulebook serve`: shows a folder as a site, and follows its changes."""

import argparse
from contextlib import suppress

from .folders import config_for, run_mkdocs


def run(options: argparse.Namespace) -> str:
    with config_for(options.folder) as config, suppress(KeyboardInterrupt):
        run_mkdocs("serve", "--livereload", "--config-file", config, "--dev-addr", f"127.0.0.1:{options.port}")
    return "Stopped."
