"""A collection of 300 monsters. Number n is a Wolf if n is even, and its level is that of LEVELS at n modulo 5."""

from playwright.sync_api import expect

from site_tests.support.authoring import many_monsters


def names(page):
    return page.locator("rule-catalogue tbody tr:visible th")


def tick(page, field, value):
    fold = page.locator(".rb-facets details", has=page.locator(f'[name="{field}"]'))
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()
    fold.locator(f'[value="{value}"]').click()


def test_filters_combine_exactly_live_in_the_address_and_follow_back(climber):
    page, every = climber.open("monsters/").page, many_monsters()
    expect(names(page)).to_have_count(300)
    tick(page, "haunts.name", "Cave")
    tick(page, "level", "3")
    wanted = [each["name"] for each in every if each["level"] == 3 and {"name": "Cave"} in each["haunts"]]
    expect(names(page)).to_have_text(wanted)
    assert (len(wanted), page.url.partition("#")[2]) == (20, "monsters?haunts.name=Cave&level=3")
    expect(page.locator('label:has([value="30"])')).to_have_text("30 20")
    tick(page, "level", "1/4")
    expect(names(page)).to_have_count(40)
    page.go_back()
    expect(names(page)).to_have_text(wanted)
    page.reload()
    expect(names(page)).to_have_text(wanted)
    page.locator("rule-catalogue").get_by_role("button", name="Clear").click()
    page.get_by_role("searchbox").fill("cave 30")
    assert "Wolf 30" in names(page).all_inner_texts()
    expect(names(page)).to_have_count(21)

    for query, count in (("level=1/4..0,5", 120), ("level=..1/3", 60), ("level=3,30", 120), ("haunts.name=cave", 100)):
        page.evaluate(f"location.hash = 'monsters?{query}'")
        expect(page.locator(".rb-filter [role=status]")).to_have_text(f"{count} of 300 rows")
    page.evaluate("location.hash = 'monsters?levl=3&_sort=level'")
    expect(page.locator("rule-catalogue [role=alert]")).to_contain_text("no field “levl”")
    levels = page.locator("rule-catalogue tbody td:nth-child(2)").all_inner_texts()
    assert list(dict.fromkeys(levels)) == ["1/4", "1/2", "3", "4", "30"]
    assert climber.runtimes == []


def test_an_entry_opens_over_the_list_which_keeps_its_place(climber):
    page = climber.open("monsters/#monsters?level=4").page
    link = page.get_by_role("link", name="Élan 203")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    page.get_by_role("dialog").get_by_role("button", name="1d1 + 203").click()
    expect(page.locator(".rb-popup strong")).to_have_text("204")
    page.go_back()
    expect(page.locator(".rb-look-up")).to_have_count(0)
    assert (link.bounding_box()["y"], names(page).count()) == (top, 60)


def test_the_filtered_rows_can_be_drawn_from_pinned_and_printed(climber):
    climber.add_script("window.print = () => { window.printed = true }")
    page = climber.open("monsters/#monsters?_search=elan+29").page
    page.get_by_role("button", name="Random").click()
    expect(page.locator(".rb-look-up h1")).to_have_text("Élan 29")
    page.get_by_role("button", name="Back").click()
    page.get_by_role("searchbox").fill("wolf")
    page.get_by_role("button", name="Select").click()
    for name in ("Wolf 2", "Wolf 6"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_role("button", name="Pin to the GM screen").click()
    page.get_by_role("button", name="Print as cards").click()
    page.wait_for_function("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("h1:visible")).to_have_text(["Wolf 2", "Wolf 6"])
    page.emulate_media(media="screen")
    expect(climber.open("screen/").page.locator(".rb-pin [data-dice]")).to_have_text(["1d1 + 2", "1d1 + 6"])


def test_search_finds_an_entry_without_its_accents_and_in_another_script(visit, lab):
    page = visit(lab, search=True).open("").page
    page.locator('.md-header label[for="__search"]').first.click()
    for typed, title in (("elan 7", "Élan 7"), ("火蜥蜴", "赤い火蜥蜴"), ("ёж", "Ёж <b>")):
        page.locator(".md-search__input").fill(typed)
        expect(page.locator(".rb-hit h2").first).to_have_text(title)
        expect(page.locator(".rb-hit h2").get_by_text(title, exact=True)).to_have_count(1)
    page.locator(".rb-hit a").first.click()
    expect(page.locator("h1")).to_have_text("Ёж <b>")
    assert page.locator(".md-header b").count() == 0


def test_a_rule_in_the_browser_picks_from_the_same_entries(climber):
    brawl = climber.tool("cliff.brawl", "brawl/").press("Add a monster").fill({"kind.search": "wolf 12"})
    brawl.element.get_by_role("radio", name="Wolf 120").check()
    expect(brawl.settled().fill(initiative=5).submit().result).to_contain_text("121 hp")


def test_the_search_box_takes_a_field_with_its_number_and_a_word_of_a_description(climber):
    page = climber.open("monsters/").page
    # Of 300, those with n = 2 modulo 5 and 0 modulo 3. Every monster bites.
    for typed, count in (("level 3 cave", 20), ("bites level 30", 60)):
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator(".rb-filter [role=status]")).to_have_text(f"{count} of 300 rows")


def test_a_heading_that_the_browser_has_translated_still_sorts(climber):
    page = climber.open("monsters/").page
    heading = page.locator('[data-sort="level"]')
    heading.evaluate("(heading) => { heading.innerHTML = '<font><font>Stufe</font></font>'; }")
    heading.locator("font font").click()
    expect(page.locator("rule-catalogue tbody td:nth-child(2)").first).to_have_text("1/4")


def test_a_ticked_row_that_a_filter_hides_is_not_printed(climber):
    climber.add_script("window.print = () => { window.printed = true }")
    page = climber.open("monsters/").page
    page.get_by_role("button", name="Select").click()
    for name in ("Wolf 2", "Élan 3"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_role("searchbox").fill("wolf")
    expect(page.get_by_role("link", name="Élan 3", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Print as cards").click()
    page.wait_for_function("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("h1:visible")).to_have_text(["Wolf 2"])
