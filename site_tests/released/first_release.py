"""Run inside a checkout of the first release. Plays it at random, and prints what it answered and stored."""

import json
import random

from site_tests.drivers import Refused, Widget, answer, tools_of_kind

from site_tests.games.test_every_tool import any_value

chance = random.Random(1)


def typed_at_random(form, share):
    names = sorted({element.attrs["name"] for element in form.having("name")})
    return {name: any_value(form, name, chance) for name in names if chance.random() < share}


def answers(tool_id):
    (form,) = (each for each in Widget(tool_id).page.having("data-scope") if each.attrs["data-scope"] == "inputs")
    for attempt in range(12):
        inputs, seed = typed_at_random(form, 0.25 if attempt else 0), attempt if attempt % 2 else None
        try:
            yield {"inputs": inputs, "seed": seed, "values": answer(tool_id, seed=seed, **inputs)["values"]}
        except Refused:
            continue


def saves(tool_id, seed):
    scene = Widget(tool_id, seed=seed).do("copy")
    for step in range(1, 61):
        actions = {}
        for _, key in scene.buttons:
            actions.setdefault(key.partition("{")[0], []).append(key)
        actions = [keys for name, keys in actions.items() if step > 50 or not name.startswith("remove")]
        scene.send({"type": "press", "key": chance.choice(chance.choice(actions))})
        for form in scene.page.of_class("rb-action"):
            scene.send({"type": "edit", "scope": form.attrs["data-scope"], "values": typed_at_random(form, 0.15)})
            scene.do("submit").do("cancel")
        if step % 20 == 0:
            scene.do("undo")
            yield {"save": scene.saves[scene.ui["save"]], "link": scene.response["link"]}
            scene.do("redo")


record = {tool_id: list(answers(tool_id)) for tool_id, _ in tools_of_kind("calculator")}
record |= {tool_id: [*saves(tool_id, 1), *saves(tool_id, 2)] for tool_id, _ in tools_of_kind("tracker")}
print(json.dumps(record))
