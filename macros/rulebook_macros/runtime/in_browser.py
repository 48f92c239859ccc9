"""Runs inside Pyodide, between the worker and the bridge."""

import gc
import json
import random
import sys
import zipimport
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec

from rules_core.bridge import handle
from rules_core.rules_files import open_book

START_UP_LIBRARY = "/lib/python{}{}.zip".format(*sys.version_info)
WHOLE_LIBRARY = "/lib/whole_library.zip"


class NotYet(BaseException):
    """A book wants more of the library while it is preloaded. Its own `except` clauses must not catch this."""


class RestOfLibrary:
    """Start-up needs little of the standard library. This fetches the rest the first time that a rule asks for any."""

    def __init__(self) -> None:
        self.modules = set(zipimport.zipimporter(START_UP_LIBRARY).get_data("others.txt").decode().split())
        self.fetch: Callable[[str], None] | None = None

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        if self.fetch is None:
            raise NotYet
        self.fetch(WHOLE_LIBRARY)
        return zipimport.zipimporter("/".join([WHOLE_LIBRARY, *name.split(".")[:-1]])).find_spec(name)


rest_of_library = RestOfLibrary()


def preload(package: str) -> None:
    """Do the work that a memory snapshot can keep. A book that fails here is imported again when it is used."""
    sys.meta_path.append(rest_of_library)
    before = set(sys.modules)
    try:
        if package:
            open_book(package)
    except (Exception, NotYet):
        # A package that was cut short leaves modules behind, and would come back without them.
        for name in set(sys.modules) - before:
            if name.partition(".")[0] not in sys.stdlib_module_names:
                del sys.modules[name]


def start(fetch: Callable[[str], None]) -> None:
    """Do what a snapshot cannot keep: hold a JavaScript function, and be random anew on every visit."""
    rest_of_library.fetch = fetch
    random.seed()
    # A view makes thousands of small objects, and nearly all go by their reference counts. Sweeps only slow it.
    gc.freeze()
    gc.set_threshold(50_000)


def answer(request: str, new_files: bool) -> str:
    if new_files:
        # importlib.invalidate_caches would do, but it imports a good deal of the library.
        sys.path_importer_cache.clear()
    try:
        return handle(request)
    except Exception as error:
        return json.dumps({"fault": f"{type(error).__name__}: {error}"})
