from playwright.sync_api import expect

from site_tests.support.authoring import write
from site_tests.support.hosting import run

NOTES = {
    "Road.md": "Ask at the [[Old Mill]] first. The sky is `dice: [[Old Mill^sky]]`.",
    "Places/Old Mill.md": "The wheel has stopped.\n\n| dice: d4 | Sky |\n|--|--|\n| 1-2 | Fog |\n| 3-4 | Hail |\n^sky",
}


def test_a_built_vault_rolls_and_previews_under_any_address_without_python(host, visit, tmp_path):
    write(tmp_path / "notes", NOTES)
    built = run("rulebook_macros", "build", tmp_path / "notes", "--out", tmp_path / "site")
    assert built.returncode == 0, built.stderr
    host.sites["/vault/"] = tmp_path / "site"
    reader = visit(f"{host.origin}/vault/", has_touch=True)
    page = reader.open("Road/").page
    page.get_by_role("button", name="Sky").tap()
    expect(page.get_by_text("Fog", exact=True).or_(page.get_by_text("Hail", exact=True)).first).to_be_visible()
    page.locator("article").get_by_role("link", name="Old Mill").hover()
    expect(page.get_by_text("The wheel has stopped.")).to_be_visible()
    assert reader.runtimes == []
