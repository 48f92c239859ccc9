"""A rules file's sheet on paper."""

from site_tests.support.drivers import Widget, parse_html

RULES = """
title: Burrow
sheets:
  hero:
    fields:
      trade: {type: text}
      kin: {choices: [Mole, Vole]}
      hp: {min: 1, max: 30, default: 8, current: true}
      dread: {track: 3, default: 1}
      doom: {clock: 4}
      story: {type: notes}
      gear: {items: {wear: {track: 2}, lit: {type: switch}}}
    steps:
      load: 8 + hp
    example: {name: Wren, kin: Vole, gear: [{name: Lamp, wear: 1, lit: true}]}
"""


def on_paper(copy):
    page = parse_html(Widget("burrow.hero").send(paper=copy).response["paper"])
    return page, "".join("x" if "data-ticked" in each.attrs else "." for each in page.of_class("rb-tick"))


def test_every_field_has_its_place_even_if_it_is_empty(declare):
    declare(RULES)
    page, ticks = on_paper("whole")
    assert (
        page.text
        == "Burrow Hero Name Wren Trade Kin Mole Vole HP 8 / 8 Dread Doom Load 16 Gear Name Wear Lit Lamp Story"
    )
    assert ticks == ".x" + "x.." + "x.x" + "..."
    assert len(page.of_class("rb-clock")) == 1


def test_a_blank_has_no_values(declare):
    declare(RULES)
    page, ticks = on_paper("blank")
    assert page.text == "Burrow Hero Name Trade Kin Mole Vole HP / Dread Doom Load Gear Name Wear Lit Story"
    assert ticks == "." * 8
