"""Rows and choices whose names differ only in their signs."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import pytest

from rules_core import Field, Headline, Result, RuleError, Table, calculator
from rules_core.api.forms.decoding import pick
from rules_core.api.forms.fields import options_of
from rules_core.engine.forms.filling import FilledForm
from rules_core.render.rich_text import Page
from rules_core.render.tables import table_html
from site_tests.support.drivers import Widget, parse_html


@dataclass(frozen=True)
class Row:
    name: str
    price: int


ROWS = [Row(name, price) for price, name in enumerate(["Rope", "Torch +1", "Torch -1", "🔥", "🗡", "Rope"])]


def test_each_has_an_id_of_its_own_and_ids_that_never_clashed_stay():
    options = options_of(ROWS)
    assert [option.id for option in options] == ["rope", "torch_1", "torch_minus_1", "u1f525", "u1f5e1", "rope_2"]
    assert [pick(option.id, options) for option in options] == ROWS
    assert [pick(text, options).price for text in ("TORCH -1", "torch +1", "🗡")] == [2, 1, 4]
    with pytest.raises(RuleError, match="could be"):
        pick("torch 1", options)


def test_a_catalogue_gives_each_an_anchor_and_sorts_by_value():
    amounts = ["1/4", "1/2", "1½", "1,200 gp", "−3", "2d6"]
    table = Table(["Name", "Amount"], zip((row.name for row in ROWS), amounts, strict=True), catalogue=True)
    page = parse_html(table_html(table, Page("t", {}, None)))
    assert len({row.attrs["id"] for row in page.having("id")}) == len(ROWS)
    assert [float(cell.attrs["data-order"]) for cell in page.having("data-order")] == [0.25, 0.5, 1.5, 1200, -3]


def test_choices_may_be_a_partial():
    def cheaper(rows, most):
        return [row for row in rows if row.price <= most]

    @calculator("Shop")
    def shop(
        most: Annotated[int, Field("Most", min=0, max=9)] = 1,
        row: Annotated[Row, Field("Row", choices=partial(cheaper, ROWS))] = ROWS[0],
    ):
        return Result(Headline(row.price))

    assert FilledForm(shop.signature.inputs, {"most": "2", "row": "Torch -1"}, list).values["row"].price == 2


def test_an_overlong_list_of_ticks_is_refused_unread():
    fall = Widget("cliff.fall").fill(kit="x," * 5_000_000)
    assert fall.errors == ["That is too long: the limit is 5,000 characters."]
