"""The list of every tool and its page, from which the launcher makes its tiles."""

from ..markdown.pages import Pages

# Scenes and sheets come first, since a session starts with those.
_KINDS = ("tracker", "sheet", "calculator")


def tool_list(pages: Pages) -> list[dict[str, object]]:
    """A tool that is on no page is left out, and so is one whose page keeps its words to itself."""
    private = {pages.address(path) for path in pages.paths if pages.is_locked(path)}
    books: list[dict[str, object]] = []
    for book in map(pages.project.book, pages.project.books):
        tools = []
        for tool in (each for kind in _KINDS for each in book.tools.values() if each.kind == kind):
            anywhere = pages.homes.get(book.id) if tool.kind == "calculator" else None
            address = pages.homes.get(book.id_of(tool), anywhere)
            if address is not None and address not in private:
                tools.append({"id": book.id_of(tool), "title": tool.title, "kind": tool.kind, "address": address})
        books += [{"id": book.id, "title": book.title, "tools": tools}] if tools else []
    return books
