import pytest

MILL = """\
---
aliases: [Old Mill]
---
The wheel has stopped. ^wheel

## Loft
Sacks of rye.

### Rafters
Bats.

## Cellar
- a barrel ^barrel
- a rat
"""


@pytest.mark.parametrize(
    ("written", "words", "address"),
    [
        ("[[Mill]]", "Mill", "../Places/Mill/"),
        ("[[mill|the mill]]", "the mill", "../Places/Mill/"),
        ("[[Places/Mill.md]]", "Mill", "../Places/Mill/"),
        ("[[Old Mill]]", "Old Mill", "../Places/Mill/"),
        ("[[Mill#Loft]]", "Mill › Loft", "../Places/Mill/#loft"),
        ("[[Mill#Loft#Rafters|up]]", "up", "../Places/Mill/#rafters"),
        ("[[Mill#^wheel|wheel]]", "wheel", "../Places/Mill/#block-wheel"),
        ("| a |\n|---|\n| [[Mill\\|there]] |", "there", "../Places/Mill/"),
        ("| a |\n|---|\n| [[Mill|there]] |", "there", "../Places/Mill/"),
        ("[there](Mill.md#Cellar)", "there", "../Places/Mill/#cellar"),
        ("[there](Old%20Mill)", "there", "../Places/Mill/"),
        ("[[Café (ruin)]]", "Café (ruin)", "../Caf%C3%A9%20%28ruin%29/"),
    ],
)
def test_a_link_finds_its_note(vault, written, words, address):
    pages = vault({"Start.md": written, "Places/Mill.md": MILL, "Café (ruin).md": "Ash."})
    assert pages.links("Start.md")[words] == address
    assert pages.causes == {}


def test_of_two_notes_with_one_name_the_nearer_is_meant(vault):
    pages = vault({"North/Start.md": "[[Inn]] [[South/Inn|far]]", "North/Inn.md": "a", "South/Inn.md": "b"})
    assert pages.links("North/Start.md") == {"Inn": "../../North/Inn/", "far": "../../South/Inn/"}


def test_only_an_address_with_its_scheme_links_itself(vault):
    pages = vault({"Start.md": "See notes.md and https://example.invalid/a_b_c."})
    assert pages.links("Start.md") == {"https://example.invalid/a_b_c": "https://example.invalid/a_b_c"}


def test_a_link_to_nothing_is_its_words(vault):
    pages = vault({"Start.md": "See [[Nowhere|the pit]] and `[[code]]`."})
    assert (pages["Start.md"].text, pages.links("Start.md")) == ("Start See the pit and [[code]] .", {})
    assert list(pages.causes) == ["[[Nowhere|the pit]]"]


@pytest.mark.parametrize(
    ("written", "shown", "left"),
    [
        ("![[Mill]]", ["wheel", "Bats", "rat"], ["aliases", "^"]),
        ("![[Mill#Loft]]", ["rye", "Bats"], ["wheel", "barrel"]),
        ("![[Mill#^wheel]]", ["wheel"], ["rye", "^"]),
        ("![[Mill#^barrel]]", ["barrel"], ["rat"]),
    ],
)
def test_an_embed_brings_in_just_its_part(vault, written, shown, left):
    text = vault({"Start.md": written, "Places/Mill.md": MILL})["Start.md"].text
    assert [each for each in (*shown, *left) if each in text] == shown


def test_an_embedded_note_keeps_its_links_pictures_and_dice(vault):
    files = {"a/b/Start.md": "![[Trap]]", "Trap.md": "[[Mill]] ![[pit.png|90x40]] 2d6", "Mill.md": "", "x/pit.png": ""}
    pages = vault(files)
    (picture,) = pages.tags("a/b/Start.md", "img")
    assert [picture.attrs[name] for name in ("src", "width", "height")] == ["../../../x/pit.png", "90", "40"]
    assert (pages.links("a/b/Start.md")["Mill"], pages.dice("a/b/Start.md")) == ("../../../Mill/", ["2d6"])


def test_a_circle_of_embeds_ends_and_a_swarm_of_them_is_cut_short(vault):
    swarm = {f"S{number}.md": f"![[S{number + 1}]]\n\n" * 30 for number in range(6)}
    pages = vault({"Egg.md": "yolk ![[Hen]]", "Hen.md": "feather ![[Egg]]", **swarm, "S6.md": "gnat " * 1000})
    assert [pages["Egg.md"].text.count(word) for word in ("yolk", "feather")] == [1, 1]
    assert len(pages["S1.md"].text) < 1_100_000


def test_callouts_fold_and_nest(vault):
    pages = vault({"A.md": "> [!faq]- Why *so*?\n> Because.\n> > [!TIP]+\n> > Run.\n\n> [!omen|wide] Crows"})
    outer, inner = pages.tags("A.md", "details")
    assert (inner.parent, "open" in outer.attrs, "open" in inner.attrs) == (outer, False, True)
    assert pages["A.md"].text == "A Why so ? Because. Tip Run. Crows"


def test_its_smaller_marks(vault):
    pages = vault({"A.md": "One ==lit== ~~gone~~\ntwo[^1] ^[aside] $5 or $6 #1\n- [x] done\n- [ ] not\n\n[^1]: Foot."})
    assert [each.text for each in pages.tags("A.md", "mark", "s")] == ["lit", "gone"]
    assert ["checked" in each.attrs for each in pages.tags("A.md", "input")] == [True, False]
    assert len(pages.tags("A.md", "br")) == 1
    assert "$5 or $6 #1" in pages["A.md"].text
    assert [each.text.split()[0] for each in pages["A.md"].of_class("footnote-item")] == ["Foot.", "aside"]


def test_a_vault_that_asks_for_strict_line_breaks_has_them(folder):
    assert folder({".obsidian/app.json": '{"strictLineBreaks": true}', "A.md": "one\ntwo"}).tags("A.md", "br") == []


def test_tags_backlinks_and_previews(vault):
    pages = vault({"Imp.md": "---\ntags: foe/small\n---\nIt bites.", "Den.md": "An [[Imp]] lives here. #place"})
    assert pages.links("Imp.md") == {"#foe/small": "../tags/#tag-foe-2f-small", "Den": "../Den/"}
    assert pages["tags.md"].text == "Tags foe Imp foe/small Imp place Den"
    assert [each.attrs["data-meaning"] for each in pages["Den.md"].having("data-meaning")] == ["It bites."]


def test_a_note_runs_no_script_and_fetches_nothing_from_another_host(vault):
    html = '<script>x()</script><img src="https://example.invalid/a.png" onerror="x()"><a href="javascript:x()">a</a>'
    pages = vault({"A.md": f'{html}\n\n![map](https://example.invalid/b.png)\n\n<iframe src="//example.invalid">'})
    attributes = [each.attrs for each in pages["A.md"].find_all(lambda each: each.tag != "h1") if each.attrs]
    assert (attributes, pages.tags("A.md", "script")) == ([{"href": "https://example.invalid/b.png"}], [])
