"""The list of every tool and its page, from which the launcher makes its tiles."""

from ..markdown.pages import Pages

# Scenes and sheets come first, since a session starts with those.
_KINDS = ("tracker", "sheet", "calculator")


def tool_list(pages: Pages) -> list[dict[str, object]]:
    """A tool is listed only if it is on a page that is neither locked nor kept from search."""
    private = {pages.address(path) for path in pages.paths if pages.keeps_its_words(path)}
    homes = {name: address for name, address in pages.homes.items() if address not in private}
    books: list[dict[str, object]] = []
    for book in map(pages.project.book, pages.project.books):
        tools = []
        for tool in (each for kind in _KINDS for each in book.tools.values() if each.kind == kind):
            places = (book.id_of(tool), book.id) if tool.kind == "calculator" else (book.id_of(tool),)
            address = next((homes[place] for place in places if place in homes), None)
            if address is not None:
                tools.append({"id": book.id_of(tool), "title": tool.title, "kind": tool.kind, "address": address})
        books += [{"id": book.id, "title": book.title, "tools": tools}] if tools else []
    return books
