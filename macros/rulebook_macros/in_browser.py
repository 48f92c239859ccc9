"""Runs inside Pyodide, between the worker and the bridge."""

import json
import random
import sys
import zipimport
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec

from rules_core.bridge import handle

START_UP_LIBRARY = "/lib/python{}{}.zip".format(*sys.version_info)
WHOLE_LIBRARY = "/lib/whole_library.zip"


class RestOfLibrary:
    """Start-up needs little of the standard library. This fetches the rest the first time that a rule asks for any."""

    def __init__(self, modules: str, fetch: Callable[[str], None]) -> None:
        self.modules, self.fetch = set(modules.split()), fetch

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        self.fetch(WHOLE_LIBRARY)
        return zipimport.zipimporter("/".join([WHOLE_LIBRARY, *name.split(".")[:-1]])).find_spec(name)


def start(fetch: Callable[[str], None]) -> None:
    others = zipimport.zipimporter(START_UP_LIBRARY).get_data("others.txt").decode()
    sys.meta_path.append(RestOfLibrary(others, fetch))
    # A memory snapshot would otherwise repeat the same "random" numbers on every visit.
    random.seed()


def answer(request: str, new_files: bool) -> str:
    if new_files:
        # importlib.invalidate_caches would do, but it imports a good deal of the library.
        sys.path_importer_cache.clear()
    try:
        return handle(request)
    except Exception as error:
        return json.dumps({"fault": f"{type(error).__name__}: {error}"})
