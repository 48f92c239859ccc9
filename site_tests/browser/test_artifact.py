from playwright.sync_api import expect


def test_the_quick_start_is_short_and_opens_its_last_step_on_the_page(reader):
    page = reader.open("rulebooks/artifact/quick-start/").page
    assert page.evaluate("document.documentElement.scrollHeight") <= 6 * 640
    page.get_by_text("Try step 5").first.click()
    scene = reader.widget("artifact.scene").settled()
    expect(scene.result).to_contain_text("Spend 2 successes on Crawler (Front)")
