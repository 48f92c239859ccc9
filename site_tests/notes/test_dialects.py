BREW = """\
```metadata
title: Fen
```
# Fen
{{note
##### Tides
Roll 1d6 {{color:red each}} dawn.
}}
{{pageNumber,auto}}
{{footnote PART 1}}
\\page
{{monster,frame
## Imp
**Armor Class** :: 12
**Hit Points** :: 7 (2d6)
:
}}
\\column
![imp](imp.png){position:absolute,top:0}
"""


def test_homebrewery_even_within_a_vault(vault):
    pages = vault({"fen.txt": BREW, "imp.png": "", "passwords.txt": "Not a brew."})
    assert set(pages) == {"index.md", "fen.md"}
    assert pages["fen.md"].text == "Fen Tides Roll 1d6 each dawn. Imp Armor Class 12 Hit Points 7 ( 2d6 )"
    assert [each.attrs["data-aside"] for each in pages["fen.md"].having("data-aside")] == ["note", "monster"]
    assert len(pages.tags("fen.md", "img")) == 1


def test_jekyll(folder):
    links = (
        "[a]({% link rules/war.md %}) [b]({{ site.baseurl }}/fight/#charge) [c]({{ '/rules/war.html' | relative_url }})"
    )
    pages = folder(
        {
            "_config.yml": "title: Fen\nexclude: [todo.md]",
            "index.md": f"# {{{{ site.title }}}}\n{{: .no_toc }}\n\n{links}{{: .btn }}\n\n{{% include tip.md %}}",
            "rules/war.md": "---\npermalink: /fight/\n---\n{% comment %}no{% endcomment %}\n## Charge",
            "_includes/tip.md": "{: .note }\nDuck.",
            "todo.md": "Later.",
        }
    )
    assert (set(pages), pages["index.md"].text) == ({"index.md", "rules/war.md"}, "Fen a b c Duck.")
    assert pages.links("index.md") == {"a": "rules/war/", "b": "rules/war/#charge", "c": "rules/war/"}
    assert (pages.project.name, pages.causes) == ("Fen", {})


def test_mdbook(folder):
    pages = folder(
        {
            "book.toml": '[book]\ntitle = "Fen"',
            "src/SUMMARY.md": "# Summary\n[Start](README.md)\n# Rules\n- [War](z.md)\n  - [Peace](a.md)\n- [Later]()",
            "src/README.md": "See [war](z.html#own).",
            "src/z.md": "# War\n## Charge {#own}\n{{#include bit.md:2}}",
            "src/a.md": "# Peace",
            "src/bit.md": "one\ntwo\nthree",
        }
    )
    assert pages.project.notebook.menu == [
        ("Start", "README.md", []),
        ("Rules", "", [("War", "z.md", [("Peace", "a.md", [])])]),
    ]
    assert (pages.links("README.md"), "bit.md" in pages) == ({"war": "z/#own"}, False)
    assert pages["z.md"].text.startswith("War Charge two Linked")


def test_containers(folder):
    pages = folder({"a.md": "::::card\nOuter\n:::tip[Hint]\nRoll d6.\n:::\n::::\n\n::: details\nHidden\n:::"})
    assert (pages["a.md"].text, len(pages.tags("a.md", "details"))) == ("A Outer Hint Roll d6 . Details Hidden", 1)
