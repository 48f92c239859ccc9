"""The starter's rules file, played on the tutorial's page."""

import re

from playwright.sync_api import expect

from site_tests.support.hosting import ROOT, STARTER


def test_the_tutorial_shows_the_whole_rules_file_in_whole_parts():
    lines = (STARTER / "no-python/rules/lantern.yaml").read_text("utf-8").splitlines()
    ranges = re.findall(r"lantern\.yaml:(\d+):?(\d*)", (ROOT / "docs/manual/index.md").read_text("utf-8"))
    parts = [lines[int(first) - 1 : int(last) if last else None] for first, last in ranges]
    assert [part[0].partition(":")[0] for part in parts] == ["title", "sheets", "encounters"]
    assert [line for part in parts for line in part if line] == [line for line in lines[1:] if line]


def test_a_visitor_rolls_a_delver_and_fights_with_them(reader):
    expect(reader.tool("lantern.force", "manual/").fill(roll=9).headline).to_have_text("It opens")
    sheet = reader.tool("lantern.delver").press("Roll a new one").fill(name="Ada", health=20, wits=0).press("Dread 2")
    expect(sheet.element.get_by_label("Dread 2", exact=True)).to_have_attribute("aria-pressed", "true")

    reader.page.locator(".rb-meeting").get_by_text("Start the fight").click()
    fight = reader.widget("lantern.fight")
    expect(fight.latest).to_contain_text("Ore wight")
    # A reload must not bring the foes a second time.
    reader.page.wait_for_url(re.compile(r"manual/$"))
    fight.settled().press("Roll initiative")
    # The party wins a tie.
    fight.fill({fight.element.get_by_label("Ada: your d6", exact=True).get_attribute("name"): 6})
    fight.submit().press("Play mode").act("Strike", roll=1)
    expect(fight.latest).to_contain_text("A miss")
    fight.act("Maul", roll=12, damage=4).act("End session").press("Leave")
    expect(reader.reload("lantern.delver").element.locator(".rb-answer")).to_contain_text("Health 16 of 20")
