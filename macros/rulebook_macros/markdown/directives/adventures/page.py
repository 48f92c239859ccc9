"""An adventure on its page: the button that opens it, or its scene or its characters in brief."""

import json
from pathlib import Path
from typing import Any

from markupsafe import Markup

from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.words import slug
from rules_core.engine.saves.links import LONGEST_LINK

from ....project import Project
from ....sources.directives import Directive
from ...pages import Pages
from ...templates import render
from .briefs import brief_html
from .preparing import prepared, read_adventure

SCENE = "scene"


def adventure_html(pages: Pages, path: str, root: str, directive: Directive) -> str:
    for name in directive.values.keys() - {"show"}:
        raise RuleError(f"The only line that goes here is show: {SCENE}, or show: and a sheet's name.", name)
    tool_id, adventure = _worked_out(pages.project, _file(pages.project, path, directive.subject))
    if shown := directive.values.get("show"):
        if shown not in adventure["briefs"]:
            offer = did_you_mean(shown, adventure["briefs"])
            raise RuleError(f"This adventure has no sheet named {quoted(shown)}. {offer}", "show")
        return render("brief", body=Markup(adventure["briefs"][shown]))
    if tool_id not in pages.homes:
        if pages.is_unpublished(rf":: *tracker +{tool_id}\b"):
            return ""
        raise RuleError(f"This adventure has nowhere to open. No page has this line, spelt so: :: tracker {tool_id}")
    return render("adventure", tool_id=tool_id, home=root + pages.homes[tool_id], **adventure["links"])


def _file(project: Project, page: str, name: str) -> Path:
    folder = (project.docs_folder / page).parent
    if not name.endswith((".yaml", ".yml")):
        raise RuleError("Name the adventure's file, as in :: adventure mine.yaml")
    if not (folder / name).is_file():
        offer = did_you_mean(name, [each.name for each in folder.glob("*.y*ml")])
        raise RuleError(f"There is no file {quoted(name)} beside this page. {offer}")
    return folder / name


def _worked_out(project: Project, file: Path) -> tuple[str, dict[str, Any]]:
    written, tool_id = read_adventure(project, file)

    def work_out() -> str:
        adventure = scene, sheets = prepared(project.book_with(tool_id), written)
        links = {"opening": adventure.fragment(), "afresh": adventure.fragment(afresh=True)}
        if len(links["afresh"]) > LONGEST_LINK:
            raise written.mistake(f"Its scene is past a link's limit of {LONGEST_LINK:,} characters. Split it in two.")
        parts = {each.state.name: each for each in sheets} | {SCENE: scene}
        briefs = {part: brief_html(save, slug(f"{scene.state.name} {part}")) for part, save in parts.items()}
        return json.dumps({"links": links, "briefs": briefs})

    return tool_id, project.remembered(tool_id, json.dumps(["adventure", written.value]), work_out)
