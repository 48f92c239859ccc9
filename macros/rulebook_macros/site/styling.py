"""The stylesheet: our own styles, the typefaces that a site asks for, and the icons that its rules name."""

import re
from collections.abc import Iterator
from importlib.resources import files
from urllib.parse import quote

from rules_core.api.errors import did_you_mean, quoted

from ..errors import BuildError
from ..project import Project
from ..runtime.download import Report, fetch
from ..runtime.typefaces import TYPEFACES
from .browser_files import STATIC, Files, files_in

_ICON = re.compile(rb"material/(?<=[\"',]material/)[\w-]+(?=[\"',\r\n])")
_FACE = '@font-face{font-family:"%s";font-weight:%s;font-style:%s;font-display:swap;src:url("%s")}'


def style_files(project: Project, python_rules: Files, report: Report) -> tuple[bytes, Files]:
    """The stylesheet, and the files that go beside it."""
    sheets = files_in(STATIC / "styles", "")
    # One file, since a browser would fetch each import only after the index.
    own = re.sub(rb'@import "(.+)";', lambda match: sheets[match[1].decode()], sheets["index.css"])
    rules, beside = list(_icons(python_rules)), Files()
    if rules:
        beside["icons-licence.txt"] = (files("material") / "templates/.icons/material/LICENSE").read_bytes()
    for family in project.typefaces:
        if family not in TYPEFACES:
            raise BuildError(f"There is no typeface {quoted(family)}. {did_you_mean(family, TYPEFACES)}")
        package = TYPEFACES[family]
        folder = fetch(package, report)
        for name in package.hashes:
            path = f"fonts/{package.name.rpartition('/')[2]}-{package.version}/{name.removeprefix('files/')}"
            beside[path] = (folder / name).read_bytes()
            if face := re.search(r"(\d+)-(\w+)\.woff2", name):
                rules.append(_FACE % (family, *face.groups(), path))
    return own + "\n".join(rules).encode(), beside


def _icons(sources: Files) -> Iterator[str]:
    """A rule names an icon as the theme's settings do, and only those that are named are sent."""
    named = {name.decode(): path for path, data in sources.items() for name in re.findall(_ICON, data)}
    for name, path in sorted(named.items()):
        file = files("material") / f"templates/.icons/{name}.svg"
        if not file.is_file():
            known = (
                f"material/{each.name[:-4]}" for each in (files("material") / "templates/.icons/material").iterdir()
            )
            raise BuildError(f"{path}: There is no icon {quoted(name)}. {did_you_mean(name, known)}")
        yield f'[data-icon="{name}"]{{--rb-icon:url("data:image/svg+xml,{quote(file.read_text(), safe=" /=:")}")}}'
