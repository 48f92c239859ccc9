"""Run by .ci/run under Python 3.14, as the Pages workflow builds."""

from playwright.sync_api import expect

from site_tests.support.hosting import run


def test_a_site_compiled_by_pyodide_build_answers_in_the_browser(host, visit, tmp_path):
    url = f"{host.origin}/compiled/"
    built = run(
        "mkdocs", "build", "--strict", "-d", tmp_path / "site", SITE_URL=url, RULEBOOK_CACHE=str(tmp_path / "cache")
    )
    assert built.returncode == 0, built.stderr
    assert "Compiling for the browser with pyodide-build: library, core" in built.stderr
    host.sites["/compiled/"] = tmp_path / "site"
    area = visit(url).tool("matrix.node_area", "rulebooks/matrix/nodes/").fill(colour="red", rating=7)
    expect(area.headline).to_have_text("28 squares")
