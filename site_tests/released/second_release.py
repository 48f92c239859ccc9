"""Run inside a checkout of the second release. Plays it, and prints what it stored."""

import json
import random
import sys

from site_tests.drivers import Widget, tools_of_kind

from site_tests.games.test_every_tool import any_value

chance = random.Random(1)


def played_at_random(tool_id):
    scene = Widget(tool_id).do("copy").do("watch")
    for step in range(1, 51):
        actions = {}
        for _, key in scene.buttons:
            actions.setdefault(key.partition("{")[0], []).append(key)
        actions = [keys for name, keys in actions.items() if step > 40 or not name.startswith("remove")]
        if actions:
            scene.send({"type": "press", "key": chance.choice(chance.choice(actions))})
        for form in scene.page.of_class("rb-action"):
            names = sorted({element.attrs["name"] for element in form.having("name")})
            values = {name: any_value(form, name, chance) for name in names if chance.random() < 0.15}
            scene.send({"type": "edit", "scope": form.attrs["data-scope"], "values": values}).do("submit").do("cancel")
    scene.do("undo")
    return {"save": scene.saves[scene.ui["save"]], "link": scene.response["link"]}


def wounded(tracker, sheet_tool, add, on_sheet, wound, part, place, _):
    """A sheet with 1 wound, whose character takes 2 more. The saves before the session's end, and after."""
    sheet = Widget(sheet_tool).do("new").fill({"name": "Kev", on_sheet.rpartition(".")[2]: 1})
    scene = Widget(tracker, saves=sheet.saves).do("copy" if place else "new").press(add)
    (picker,) = {
        each.attrs.get("name") or each.parent.attrs["name"]
        for each in scene.page.having("value")
        if each.attrs["value"] == sheet.ui["save"]
    }
    scene.fill({picker: sheet.ui["save"]}).do("submit")
    if place:
        scene.tap(*place)
    scene.overrule(part.format("Kev"), **{wound.rpartition(".")[2]: 3})
    before, after = dict(scene.saves), scene.act("End session").saves
    return {"scene": scene.ui["save"], "sheet": sheet.ui["save"], "open": before, "ended": after}


played = {tool_id: played_at_random(tool_id) for tool_id, _ in tools_of_kind("tracker", "sheet")}
wounds = {book: wounded(*game) for book, game in json.loads(sys.argv[1]).items()}
print(json.dumps({"played": played, "wounded": wounds}))
