"""The host's Python and the browser's differ in word size and set order, and must still render the same."""

import pytest

from rulebook_macros.verify.trials import bound_inputs
from site_tests.support.drivers import SHIPPED, Widget, ask, book_with


def requests_for(book):
    switched = {name: list(ruling)[-1].id for name, ruling in book.rulings.items()}
    for tool in book.tools.values():
        common = {"op": "widget", "tool": book.id_of(tool), "seed": 2**47 + 5}
        yield {**common, "rulings": switched}
        if tool.kind in ("tracker", "sheet"):
            for _, key in Widget(book.id_of(tool)).buttons[:12]:
                yield {**common, "events": [{"type": "press", "key": key}, {"type": "do", "name": "submit"}]}
        else:
            trials = bound_inputs(tool)
            for typed in (trials[0], *trials[-3:]):
                yield {**common, "preset": typed}
                yield {**common, "preset": typed, "events": [{"type": "do", "name": "roll"}]}


@pytest.mark.parametrize("book_id", SHIPPED)
@pytest.mark.thorough
def test_every_tool_renders_the_same_in_the_browser(reader, host, book_id):
    requests = list(requests_for(book_with(book_id)))
    host.requests.clear()
    for request, theirs in zip(requests, reader.open("saves/").ask(requests, [book_id]), strict=True):
        ours = ask(**request)
        # A scene's link is compressed, and two builds of zlib may compress it differently.
        assert {**theirs, "link": ""} == {**ours, "link": ""}, request
    assert not any("python_stdlib.zip" in path for path, _, _ in host.requests)
