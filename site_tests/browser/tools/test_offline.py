"""With no network, and across a redeploy."""

import json
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_tests.support.authoring import edit, write_lab
from site_tests.support.hosting import build

KEPT = "This site is kept on your device, and works offline."


def kept(reader):
    expect(reader.page.locator(".rb-toast", has_text=KEPT)).to_be_visible(timeout=90_000)
    return reader


def test_after_one_use_every_page_tool_and_the_search_work_offline(visit, site, host):
    reader, before = visit(site, search=True, service_workers="allow"), len(host.requests)
    reader.tool("matrix.node_area", "rulebooks/matrix/nodes/").fill(rating=2)
    page = kept(reader).page
    assert [path for path, _, _ in host.requests[before:] if path.endswith("/live/relay.js")]
    page.get_by_label("Pins and house rules").click()
    page.locator(".rb:has(> .rb-marking + [tool='matrix.node_area'])").get_by_role("button", name="Pin").click()
    assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == site
    protocol = reader.context.new_cdp_session(page)
    app = protocol.send("Page.getAppManifest")
    assert (app["errors"], app["manifest"]["startUrl"], app["manifest"]["display"]) == ([], site, "kStandalone")
    assert "512x512" in [icon["sizes"] for icon in app["manifest"]["icons"]]
    protocol.send("Network.clearBrowserCache")
    host.faults["/some-repo/"] = "missing"
    reader.context.set_offline(True)

    expect(reader.tool("matrix.node_area", "screen/").fill(colour="red", rating=5).headline).to_have_text("20 squares")
    fortress = reader.tool("netrunning.fortress", "rulebooks/netrunning/fortresses").fill(cpus=4)
    expect(fortress.element).to_contain_text("120")
    folder = host.sites["/some-repo/"]
    pages = [path.parent.relative_to(folder).as_posix() + "/" for path in folder.rglob("index.html")]
    statuses = page.evaluate(
        "all => Promise.all(all.map(url => fetch(url).then(r => r.status)))", [site + each for each in pages]
    )
    assert set(statuses) == {200}
    page.locator('.md-header label[for="__search"]').first.click()
    page.locator(".md-search__input").press_sequentially("hellhound")
    expect(page.locator(".md-search-result__link").first).to_contain_text("Netrunning")


@pytest.fixture(scope="module")
def editions(host, tmp_path_factory):
    """Two builds of one site. In the second, a fall does a third of its height."""
    project = write_lab(tmp_path_factory.mktemp("editions"), monsters=3)
    url = f"{host.origin}/editions/"
    build(project, project / "first", url)
    edit(project / "rules/cliff/tools.py", "Halving.UP)) // 2", "Halving.UP)) // 3")
    for page in ("example", "tabs"):
        edit(project / f"docs/{page}.md", "expect: 20", "expect: 13")
    edit(project / "mkdocs.yml", "site_name:", "copyright: Second edition\nsite_name:")
    build(project, project / "second", url)
    return url, project / "first", project / "second"


@pytest.fixture
def first(host, editions):
    """The address of the first of them, which is small and so quick to keep."""
    url, host.sites["/editions/"], _ = editions
    return url


def test_dice_in_a_book_with_python_neither_start_nor_download_it(visit, host, first):
    host.requests.clear()
    reader = visit(first, service_workers="allow").open("")
    reader.page.get_by_role("button", name="2d6").tap()
    expect(reader.page.get_by_text("These pages and their dice now work offline")).to_be_visible()
    assert [path for path, _, _ in host.requests if "pyodide" in path or path.endswith(".bin")] == []
    reader.tool("cliff.fall", "fall/").fill(metres=3)
    expect(reader.page.get_by_text("This site is kept on your device")).to_be_visible()


def update(page):
    page.get_by_role("button", name="Update").click()
    expect(page.get_by_text("Second edition")).to_be_attached()


@pytest.mark.thorough
def test_an_update_is_offered_without_interrupting_and_keeps_saves_and_the_runtime(visit, host, editions):
    url, host.sites["/editions/"], second = editions
    reader = visit(url, service_workers="allow")
    reader.tool("cliff.ascent", "ascent/").act("Climb", die=4)
    page = kept(reader).page
    reader.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.sites["/editions/"] = second
    host.requests.clear()

    crag = page.get_by_role("row", name="Crag").locator("td").last
    expect(reader.open("table/").page.get_by_text("A new edition")).to_be_visible()
    expect(crag).to_have_text("50")
    expect(reader.tool("cliff.fall", "fall/").fill(metres=100).headline).to_have_text("50 damage")
    update(page)
    expect(reader.tool("cliff.fall").headline).to_have_text("33 damage")
    assert [path for path, _, _ in host.requests if "pyodide" in path or "/library-" in path] == []

    reader.context.set_offline(True)
    reader.open("table/")
    expect(crag).to_have_text("33")
    expect(reader.tool("cliff.ascent", "ascent/").headline).to_have_text("9 m up")


def test_an_update_goes_ahead_while_the_old_edition_waits_on_a_slow_download(visit, host, editions):
    url, host.sites["/editions/"], second = editions
    page = visit(url, service_workers="allow").open("").page
    page.get_by_role("button", name="2d6").tap()
    expect(page.get_by_text("work offline")).to_be_visible()
    host.sites["/editions/"] = second
    page.reload()
    expect(page.get_by_text("A new edition")).to_be_visible()
    host.faults["asm.wasm"] = slow = threading.Event()
    wasm = next(second.rglob("*asm.wasm.xz")).relative_to(second).as_posix()
    page.evaluate("path => void fetch(path).catch(() => {})", wasm)
    update(page)
    slow.set()


def test_a_new_page_never_uses_the_old_rules_that_are_still_running(visit, host, editions):
    url, host.sites["/editions/"], second = editions
    reader = visit(url)
    reader.tool("cliff.hold", "hold/")
    host.sites["/editions/"] = second
    reader.page.locator("article").get_by_role("link", name="Home").click()
    reader.page.get_by_role("link", name="a fall").click()
    fall = reader.widget("cliff.fall")
    fall.control("metres").fill("100")
    expect(fall.problem).to_contain_text("has been updated")
    fall.problem.get_by_role("button", name="Retry").click()
    expect(fall.settled().headline).to_have_text("33 damage")


@pytest.mark.thorough
def test_two_books_on_one_host_keep_their_saves_and_offline_copies_apart(visit, host, editions):
    _, host.sites["/editions/"], second = editions
    host.sites["/neighbour/"] = second
    reader = visit(host.origin + "/", service_workers="allow")
    for path, grip in (("neighbour/", 3), ("editions/", 9)):
        reader.tool("cliff.climber", f"{path}climber/").press("New").fill(name="Main", grip=grip)
        kept(reader)
    reader.widget("cliff.climber").press("Delete").press("Yes, delete it")
    host.sites["/editions/"] = second
    update(reader.open("editions/").page)
    host.faults["/neighbour/"] = "missing"
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    expect(reader.tool("cliff.climber", "neighbour/climber/").headline).to_have_text("Grip 3")


@pytest.mark.parametrize(("fault", "news"), [("moved", "This site has moved"), ("missing", "This site has gone")])
def test_readers_of_the_offline_copy_hear_that_the_site_has_moved_or_gone_and_can_take_their_saves(
    visit, host, first, fault, news
):
    reader = visit(first, service_workers="allow").open("")
    reader.page.evaluate("localStorage.setItem('rulebook:/editions/:save:cliff.ascent/1', 'mine')")
    reader.page.get_by_role("button", name="2d6").tap()
    expect(reader.page.get_by_text("work offline")).to_be_visible()
    ranged = "fetch('sitemap.xml', { headers: { Range: 'bytes=2-4' } }).then(async (r) => [r.status, await r.text()])"
    assert reader.page.evaluate(ranged) == [206, "xml"]
    host.faults["/editions/"] = fault
    expect(reader.open("").page.get_by_text(news)).to_be_visible()
    with reader.page.expect_download() as download:
        reader.page.get_by_role("button", name="Export my saves").click()
    assert json.loads(Path(download.value.path()).read_bytes())["entries"]["save:cliff.ascent/1"] == "mine"
    reader.problems[:] = [problem for problem in reader.problems if not problem.endswith("/elsewhere/")]


def test_keep_offline_says_when_it_fails_and_works_on_a_second_try(visit, host, first):
    reader = visit(first, service_workers="allow").open("saves/")
    host.faults["asm.wasm"] = "cut"
    keep, status = reader.page.get_by_role("button", name="Keep offline"), reader.page.locator("[data-offline]")
    keep.click()
    expect(status).to_contain_text("could not be kept")
    host.faults.clear()
    keep.click()
    expect(status).to_have_text(KEPT)


def test_a_page_comes_from_the_network_when_the_cache_rejects(visit, first):
    reader = visit(first, service_workers="allow").open("")
    reader.page.get_by_role("button", name="2d6").tap()
    expect(reader.page.get_by_text("work offline")).to_be_visible()
    (worker,) = reader.context.service_workers
    worker.evaluate("caches.match = caches.open = () => Promise.reject(new DOMException('', 'UnknownError')); 0")
    expect(reader.open("hold/").page.locator("h1")).to_have_text("Hold")
