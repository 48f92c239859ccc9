import pytest

from rulebook_macros.commands.folders import config_for
from rulebook_macros.compiler import STAND_IN, compile_site
from rulebook_macros.markdown.extension import PageExtension
from rulebook_macros.project import Project
from site_tests.support.authoring import write
from site_tests.support.drivers import parse_html

VAULT = {".obsidian/app.json": "{}"}


class Published(dict):
    """Each page's content, by its path. `causes` has what did not work, with the reason."""

    def __init__(self, folder):
        with config_for(folder) as config:
            self.project = project = Project.from_config(config)
            site, self.causes = compile_site(project), {}
            for path in project.notebook.pages:
                writer = site.writer(path)
                self[path] = parse_html(project.markdown(PageExtension(lambda _, it=writer: it)).convert(STAND_IN))
                self.causes |= {each.what: str(each.cause) for each in writer.text.findings if each.cause}

    def tags(self, path, *tags):
        return self[path].find_all(lambda each: each.tag in tags)

    def links(self, path):
        return {each.text: each.attrs["href"].removeprefix("./") for each in self.tags(path, "a")}

    def dice(self, path):
        return [each.text for each in self[path].of_class("rb-roll")]


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        write(tmp_path / "notes", files)
        return Published(tmp_path / "notes")

    return folder


@pytest.fixture
def vault(folder):
    return lambda files: folder(VAULT | files)
