"""Numbered lists under a die, tables that are stacked or split, and tables that are rolled with a modifier."""

import pytest

from rulebook_macros.errors import BuildError
from site_tests.support.authoring import write
from site_tests.support.tabling import looked_up, numbered, plans, table


def items(count, mark="1."):
    return "\n\n" + "".join(f"{mark} Thing {number}\n" for number in range(1, count + 1))


def html_list(first, last):
    return f'\n\n<ol start="{first}">{"".join(f"<li>Thing {n}</li>" for n in range(first, last + 1))}</ol>\n\n'


def only_listing(page):
    ((listing,),) = [plan["listings"] for plan in plans(page)]
    return listing


LISTS = {
    "told to roll": ("Roll a d4:" + items(4), "d4", {1: "Thing 1", 4: "Thing 4"}),
    "in a longer paragraph": ("Each dawn, roll 1d6 for the sky. Ignore a repeat." + items(6), "1d6", {6: "Thing 6"}),
    "a heading": ("## Rumours (d8)\n\nThe inn is full of talk." + items(8), "d8", {8: "Thing 8"}),
    "a heading further up": ("## Names (d4)\n\n### Elves" + items(4), "d4", {2: "Thing 2"}),
    "a title": ("**d6 things in a drowned sailor's pocket**" + items(6), "d6", {6: "Thing 6"}),
    "a question": ("Who is at the door? (d4)" + items(4), "d4", {3: "Thing 3"}),
    "a die alone": ("1d4" + items(4), "1d4", {3: "Thing 3"}),
    "a callout": ('!!! note "Omens, d4"' + items(4, "    1."), "d4", {3: "Thing 3"}),
    "inside another list": ("- Mood (d4)" + items(4, "    1.")[1:], "d4", {3: "Thing 3"}),
    "two dice": ("Roll 2d4." + items(7), "2d4", {2: "Thing 1", 8: "Thing 7"}),
    "d66": ("## Trades (d66)" + items(36), "d66", {11: "Thing 1", 21: "Thing 7", 66: "Thing 36"}),
    "the higher of two": ("Roll 2d6 and take the higher." + items(6), "2d6kh1", {6: "Thing 6"}),
    "a modifier": ("Roll d4 + depth:" + items(9), "d4", {9: "Thing 9"}),
    "split": ("Roll d8." + html_list(1, 4) + "\\column" + html_list(5, 8), "d8", {4: "Thing 4", 5: "Thing 5"}),
    "declared beneath": (items(3, "-") + "\n{ data-roll }", "d3", {3: "Thing 3"}),
    "declared on the next line": (items(7) + "{ data-roll }", "d7", {7: "Thing 7"}),
    "declared on its heading": ('## A { data-roll="2d2" }' + items(3), "2d2", {2: "Thing 1", 4: "Thing 3"}),
    "declared by a name": ('Roll 2d2.\n\n<ul data-name="A"><li>a<li>b<li>c</ul>', "d3", {1: "a"}),
    "declared from its own start": (html_list(0, 3) + "{ data-roll }", "d4 − 1", {0: "Thing 0"}),
}


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_rolls_under_its_dice(convert, kind):
    text, dice, results = LISTS[kind]
    page = convert(text)
    assert {each.attrs["data-roll"] for each in page.having("data-roll") if each.tag in ("ol", "ul")} == {dice}
    assert {total: looked_up(only_listing(page), total) for total in results} == results
    assert len(page.having("data-roll-table")) == 1 and "data-" not in page.text


def test_each_item_shows_the_total_that_finds_it(convert):
    page = convert("Roll 2d3:\n\n2. a\n3. b\n4. c\n5. d\n6. e")
    assert [each.attrs["value"] for each in page.having("value")] == ["2", "3", "4", "5", "6"]


def test_any_of_sixty_six_declared_items_is_equally_likely(convert):
    listing = only_listing(convert(items(66, "-") + "\n{ data-roll }"))
    assert (listing["range"], {row["chance"] for row in listing["rows"]}) == ([1, 66], {"1.5%"})


@pytest.mark.parametrize(
    "text",
    [
        "## Rat gangs" + items(6),
        "Roll a d4:" + items(4, "-"),
        "Roll a d20." + items(4),
        "Roll 2d4." + items(8),
        "The trap deals 1d4 damage:" + items(4),
        "**Dagger** attack (d4)" + items(4),
        "Choose 1d4 of these:" + items(4),
        "Roll d4 for initiative." + items(4),
        "Roll a d4, and follow these steps:" + items(4),
        "Roll a d4 to see who starts. A round has four parts:" + items(4),
        "Roll a d4.\n\n1. Add your skill.\n2. Compare it with the target.\n3. A tie wins.\n4. A loss hurts.",
        "Roll a d3.\n\n1. The mice move.\n2. The cat moves.\n3. Finally, time passes.",
        "Roll a d4.\n\nThe town has four gates." + items(4),
        "## Fighter (d4)\n\nA fighter learns each of these talents as the years go by:" + items(4),
        "## Finds (d4)" + items(2, "-") + "\nAsk:" + items(4),
        "Roll a d4:" + items(4) + '{ data-roll="no" }',
        "---\nroll_tables: false\n---\n\nRoll a d4:" + items(4),
        items(2, "-") + "\n{name}",
    ],
    ids=lambda text: text[:40],
)
def test_a_list_of_steps_or_under_other_dice_stays_still(convert, text):
    assert convert(text).having("data-roll") == []


def test_check_reports_a_list_that_is_an_item_short_and_a_declared_one_fails(convert, rulebook):
    assert convert("Roll a d8:" + items(7)).having("data-roll") == []
    assert "docs/index.md:3: A table stays still. The text above it names d8, but it has 7" in rulebook("check")[1]
    with pytest.raises(BuildError, match=r"index.md:3: This list cannot be rolled.*d8 can roll 8"):
        convert(items(7) + '{ data-roll="d8" }')


def test_check_offers_to_roll_a_list_that_would_suit_a_die(convert, rulebook):
    convert("## Rat gangs" + items(6) + "\n## Gates" + items(5) + "\n## Steps" + items(6))
    assert "1 × A numbered list could be rolled, but no dice are named." in rulebook("check")[1]


def test_a_name_finds_a_list_on_any_page_and_a_table_keeps_its_own(book, convert):
    lists = "## Sky\n\nRoll d4:" + items(4) + "\n## Sea\n\nRoll d6:" + items(6) + "\n" + numbered("d8;X", 8)
    write(book, {"docs/sky.md": lists, "docs/pets.md": '<ul data-roll data-name="Pets"><li>1d4 cats<li>a dog</ul>'})
    page = convert(":: generator [[Sky]], [[Sea]] and [[Pets]]")
    assert {plan["name"]: plan["listings"][0]["dice"] for plan in plans(page)} == {"Sky": "d4", "X": "d8", "Pets": "d2"}


def test_a_rules_file_rolls_on_a_list(book, rulebook):
    rules = (
        "title: Sky\ncalculators:\n  sky:\n    title: Sky\n    inputs: {n: 3}\n    steps: {it: 'lookup([[Clouds]], n)'}"
    )
    write(book, {"docs/sky.md": "## Clouds (d4)" + items(4), "rules/sky.yaml": rules})
    assert "Thing 3" in "".join(rulebook("calc", "sky.sky")[1:])


FIRST = numbered("d8;X", 4)
D66 = [table("d66;X", *(f"{tens}1-{tens}6;R{tens}" for tens in half)) for half in ((1, 2, 3), (4, 5, 6))]
SPLIT = {
    "one after the other": (FIRST + "\n" + numbered("d8;X", 4, first=5), "d8", {4: "Thing 4", 8: "Thing 8"}),
    "over a page": (numbered(";", 4) + "\n\\page\n\n" + numbered(";", 4, first=5), "d8", {5: "Thing 5"}),
    "continued": (FIRST + "\n## Loot (continued)\n\n" + numbered("d8;X (cont.)", 4, 5), "d8", {5: "Thing 5"}),
    "round a paragraph": (FIRST + "\nThe rest are rare.\n\n" + numbered("d8;X", 4, 5), "d8", {5: "Thing 5"}),
    "with one header": (FIRST + "\n" + table("5-6;a", "7-8;b"), "d8", {1: "Thing 1", 6: "a"}),
    "in three": ("\n".join(numbered("d12;X", 4, first) for first in (1, 5, 9)), "d12", {12: "Thing 12"}),
    "along the top": (table("d4;1;2", "X;a;b") + "\n" + table("d4;3;4", "X;c;d"), "d4", {2: "b", 3: "c"}),
    "d66": ("\n".join(D66), "d66", {36: "R3", 41: "R4"}),
    "declared": (numbered("N;X", 3) + "\n" + numbered("N;X", 4, 4) + "{ data-roll }", "d7", {7: "Thing 7"}),
    "a second die for some rows": (
        table("d3;d4;X", "1;-;a", "2;1-3;b", ";4;c", "3;1;d", ";2-4;e"),
        "d3 × 10 + d4",
        {11: "a", 14: "a", 23: "b", 24: "c", 32: "e"},
    ),
    "a large second die": (table("d4;d12;X", "1-3;1-6;a", ";7-12;b", "4;;c"), "d4 × 100 + d12", {312: "b", 401: "c"}),
    "a row that cannot come up": (table("d4;X", "—;a", "1;b", "2-4;c"), "d4", {1: "b", 4: "c"}),
    "subheadings in one table": (table("d4;X", "Near;", "1;a", "2;b", "Far;", "3;c", "4;d"), "d4", {2: "b", 3: "c"}),
}


@pytest.mark.parametrize("kind", SPLIT)
def test_a_table_in_pieces_is_one_roll(convert, kind):
    text, dice, results = SPLIT[kind]
    page = convert(text)
    assert {each.attrs["data-roll"] for each in page.having("data-roll")} == {dice}
    assert {total: looked_up(only_listing(page), total) for total in results} == results


def test_a_later_half_counts_its_rows_on_from_the_first(convert):
    assert [row["key"][0] for row in only_listing(convert(SPLIT["in three"][0]))["rows"]][3:6] == [4, 6, 7]


@pytest.mark.parametrize(
    "second", [numbered("d8;Other", 4, 5), numbered("d8;X", 3, 6), numbered("d8;X", 4, 5) + '{ data-roll="no" }']
)
def test_tables_that_only_look_like_halves_are_not_joined(convert, second):
    assert plans(convert(f"{FIRST}\n{second}")) == []


@pytest.mark.parametrize(
    "rows",
    [
        ("d4;Hair", "1-3;a", "4;b", "**d6**;**Eyes**", "1;c", "2-6;d"),
        ("d4;Look", "**Hair**;", "1-3;a", "4;b", "**Eyes**;", "d6;Look", "1;c", "2-6;d"),
    ],
)
def test_tables_that_are_stacked_in_one_each_have_their_own_roll(convert, rows):
    (plan,) = plans(convert(table(*rows)))
    found = [(each["dice"], each["columns"], looked_up(each, 3)) for each in plan["listings"]]
    assert found == [("d4", ["Hair"], "a"), ("d6", ["Eyes"], "d")]


@pytest.mark.parametrize(
    ("text", "adds", "waits"),
    [
        ("Roll d6 + town size (1 to 6)\n\n" + numbered("d6+;X", 11, first=2), "+ town size", True),
        (numbered("d6 plus your level;X", 12, first=2), "+ your level", True),
        (numbered("d6 (+ depth);X", 9), "+ depth", False),
        ("Roll a d6 and add the threat to the result.\n\n" + numbered("d6;X", 9), "+ the threat", False),
        ("Roll 1d6, and add the threat.\n\n" + numbered(";", 8), "+ the threat", False),
        ("Roll d6, subtracting your wounds.\n\n" + numbered("Roll;X", 8, first=-3), "− your wounds", True),
        ("Roll d6 and add the find to your pack.\n\n" + numbered("d6;X", 6), "", False),
        (numbered("Total;X", 9, first=3) + '{ data-roll="d6 + rank" }', "+ rank", True),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_modifier_is_asked_for_and_awaited_if_the_dice_alone_can_miss_the_table(convert, text, adds, waits):
    listing = only_listing(convert(text))
    assert (listing["plan"]["faces"], listing["adds"], listing.get("needsModifier", False)) == (6, adds, waits)


def test_a_name_in_the_text_above_is_added_from_the_readers_sheet(convert):
    assert "named" in only_listing(convert("Roll 2d6 + CHA.\n\n" + table("2d6;X", "6-;a", "7+;b")))


@pytest.mark.parametrize(
    "text",
    [
        table("d6 + Size;X", "2-3;a", "5-12;b"),
        "Roll d20 + STR to climb.\n\n" + numbered("Roll;X", 6),
        "Roll d6 + STR to force the door. Behind it is one of these.\n\n" + numbered("Roll;X", 8),
    ],
)
def test_a_modifier_excuses_no_gap_and_no_other_roll(convert, text):
    assert plans(convert(text)) == []


def test_a_table_that_awaits_a_modifier_is_never_rolled_by_another(convert):
    rulers = "## Rulers\n\n" + numbered("d6 + Size;X", 11, first=2)
    town = next(
        each
        for each in plans(convert(f"{table('d2;Town', '1;a', '2;[[Rulers]]')}\n{rulers}"))
        if each["name"] == "Town"
    )
    assert list(town["listings"][0]["rows"][1]["results"][0][0]) == ["name", "link"]
    with pytest.raises(BuildError, match="“Rulers” needs a modifier"):
        convert(f":: generator [[Rulers]]\n\n{rulers}")
