"""The pure-Python packages that a site's rules need, taken from those installed beside the generator."""

import ast
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from rules_core.api.errors import quoted

from ..errors import BuildError
from .pins import MISSING, PYTHON

LARGEST = 20_000_000
_VERSION = ".".join(map(str, PYTHON))
_BROWSER = {
    "python_version": _VERSION,
    "python_full_version": f"{_VERSION}.0",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
}


class Package(NamedTuple):
    """`files` are by the name that they have in the browser, and include the package's licence."""

    name: str
    files: dict[str, Path]

    @property
    def modules(self) -> set[str]:
        return {name.partition("/")[0].removesuffix(".py") for name in self.files if name.endswith(".py")}


def installed(requirements: Iterable[str]) -> list[Package]:
    """These packages and all that they depend on. A BuildError says why one cannot run in the browser."""
    packages: dict[str, Package] = {}
    seen: set[tuple[str, frozenset[str]]] = set()
    try:
        waiting = [(Requirement(line), "") for line in requirements]
    except InvalidRequirement as error:
        raise BuildError(f"The “packages” setting names something that is not a package: {error}") from None
    while waiting:
        requirement, needed_by = waiting.pop(0)
        name = canonicalize_name(requirement.name)
        if (name, frozenset(requirement.extras)) in seen:
            continue
        seen.add((name, frozenset(requirement.extras)))
        try:
            distribution = metadata.distribution(name)
            packages[name] = Package(name, _files(distribution, requirement))
        except (metadata.PackageNotFoundError, BuildError) as error:
            cause = str(error) if isinstance(error, BuildError) else f"It is not installed. Run: pip install {name}"
            whose = f", which {quoted(needed_by)} needs," if needed_by else ""
            raise BuildError(f"The package {quoted(name)}{whose} cannot go to the browser. {cause}") from None
        for needed in map(Requirement, distribution.requires or ()):
            settings = ({**_BROWSER, "extra": extra} for extra in ("", *requirement.extras))
            if needed.marker is None or any(map(needed.marker.evaluate, settings)):
                waiting.append((needed, name))
    return list(packages.values())


def _files(distribution: metadata.Distribution, requirement: Requirement) -> dict[str, Path]:
    if not requirement.specifier.contains(distribution.version, prereleases=True):
        raise BuildError(f"Version {distribution.version} is installed, where {requirement} is asked for.")
    if f"{_VERSION}.0" not in SpecifierSet((distribution.metadata.get_all("Requires-Python") or [""])[0]):
        raise BuildError(f"It does not support Python {_VERSION}, which the browser runs.")
    files = {
        file.as_posix(): Path(str(file.locate()))
        for file in sorted(distribution.files or ())
        if file.parts[0] != ".."
        and file.suffix not in (".pyc", ".pth", ".pyi")
        # These describe the build machine's own install.
        and file.name not in ("RECORD", "direct_url.json", "INSTALLER", "REQUESTED")
    }
    if compiled := next((name for name in files if name.endswith((".so", ".pyd", ".dll", ".dylib"))), None):
        raise BuildError(f"It has compiled code ({compiled}), and only pure Python can be bundled.")
    if not any(name.endswith(".py") and not name.startswith("__editable__") for name in files):
        raise BuildError("Its install lists no Python files. If it was installed with pip -e, install it without.")
    if sum(path.stat().st_size for path in files.values()) > LARGEST:
        raise BuildError(f"It is past the limit of {LARGEST // 1_000_000} MB.")
    _check_imports(files)
    return files


def _check_imports(files: dict[str, Path]) -> None:
    """Follows the imports that always run. One inside a function, an `if` or a `try` may never be reached."""
    modules = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): name
        for name in files
        if name.endswith(".py")
    }
    waiting = [module for module in modules if "." not in module]
    for module in waiting:
        package = modules[module].split("/")[:-1]
        for node in ast.parse(files[modules[module]].read_bytes()).body:
            for imported in imported_by(node, package):
                if (top := imported.partition(".")[0]) in MISSING:
                    raise BuildError(f"{modules[module]} imports {top}, which the browser does not have.")
                waiting += [
                    each for each in (imported, imported.rpartition(".")[0]) if each in modules and each not in waiting
                ]


def imported_by(node: ast.AST, package: list[str]) -> list[str]:
    """The full name of each thing that a statement in this package imports."""
    if isinstance(node, ast.ImportFrom):
        base = package[: len(package) - node.level + 1] if node.level else []
        return [".".join([*base, *filter(None, [node.module]), alias.name]) for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
