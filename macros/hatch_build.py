"""Puts the browser's libraries in the wheel, so that a machine with no network needs only Pyodide's folder."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FetchLibraries(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path[:0] = [self.root, str(Path(self.root, "macros"))]
        from rulebook_macros.errors import BuildError
        from rulebook_macros.runtime.download import fetch
        from rulebook_macros.runtime.pins import LIBRARIES

        for library in LIBRARIES.values():
            try:
                folder = fetch(library, self.app.display_info)
            except BuildError:
                self.app.display_warning(f"{library} could not be fetched. The first build of a site will try again.")
            else:
                build_data["force_include"][str(folder)] = f"rulebook_macros/runtime/{folder.name}"
