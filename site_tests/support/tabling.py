"""Writes Markdown tables, and reads the plans that a page rolls them by."""

import json


def table(*rows):
    """A Markdown table from rows with semicolons between their cells. The first is its header."""
    lines = [f"| {row.replace(';', ' | ')} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0].split(";")), *lines[1:]]) + "\n"


def numbered(header, count, first=1):
    return table(header, *(f"{number};Thing {number}" for number in range(first, first + count)))


def plans(page):
    return [
        plan
        for holder in page.having("data-table-plans")
        for plan in json.loads(holder.attrs["data-table-plans"]).values()
    ]


def looked_up(listing, total):
    (row,) = [
        row
        for row in listing["rows"]
        if any((low is None or low <= total) and (high is None or total <= high) for low, high in row["totals"])
    ]
    return ";".join(part for result in row["results"] for part in result)
