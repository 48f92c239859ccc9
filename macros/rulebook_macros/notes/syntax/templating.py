"""What Jekyll and mdBook do to a page's text before they read it as Markdown."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from markdown_it.common.normalize_url import normalizeLink

_LIQUID = re.compile(
    r"\{%-?\s*(?P<whole>raw|comment)\s*-?%\}(?P<inside>.*?)(?:\{%-?\s*end(?P=whole)\s*-?%\}|\Z)"
    r"|\{%-?\s*(?P<block>if|unless|for|case|capture)\b.*?\{%-?\s*end(?P=block)\s*-?%\}"
    r"|\{%-?\s*(?P<tag>\w+)\s*(?P<given>[^%]*?)\s*-?%\}"
    r"|\{\{-?\s*(?P<value>(?:site|page)\.[\w.]+|\"[^\"]*\"|'[^']*')\s*(?:\|[^{}]*)?-?\}\}",
    re.DOTALL,
)
_HELPER = re.compile(r"(?<!\\)\{\{\s*#(?P<name>\w+)\s+(?P<file>[^\s:}]+)(?::(?P<part>[^\s}]*))?[^}]*\}\}")
# Gives the text of a file that may be published, or None.
Include = Callable[[str], str | None]


def without_liquid(text: str, values: Mapping[str, Any], include: Include, unrun: list[str]) -> str:
    """Links, includes and plain values are filled in. Anything else is left out, and added to `unrun`."""

    def filled(match: re.Match[str]) -> str:
        tag, given, value = match["tag"], (match["given"] or "").strip("'\""), match["value"]
        if match["whole"]:
            return match["inside"] if match["whole"] == "raw" else ""
        if tag in ("link", "post_url"):
            return normalizeLink(f"/{given.lstrip('/')}" if tag == "link" else f"/_posts/{given}")
        if tag in ("highlight", "endhighlight"):
            return "```"
        if value and (value[0] in "'\"" or value in ("site.baseurl", "site.url") or value in values):
            return value[1:-1] if value[0] in "'\"" else "" if value.endswith("url") else str(values[value])
        name = f"/_includes/{given}" if tag == "include" else given
        if tag in ("include", "include_relative") and name.endswith(".md") and (text := include(name)) is not None:
            return text
        unrun.append(match[0].partition("\n")[0])
        return ""

    return _LIQUID.sub(filled, text) if "{" in text else text


def without_helpers(text: str, include: Include, unrun: list[str]) -> str:
    """mdBook includes a whole file, a range of its lines, or those between two anchors."""

    def filled(match: re.Match[str]) -> str:
        whole = include(match["file"]) if match["name"].endswith("include") else None
        if whole is None:
            unrun.extend([match[0]] * (match["name"] != "title"))
            return ""
        lines, part = whole.splitlines(), match["part"] or ":"
        if numbers := re.fullmatch(r"(\d{0,9})(:?)(\d{0,9})", part):
            first, colon, last = numbers.groups()
            lines = lines[int(first or 1) - 1 : int(last) if last else None if colon else int(first)]
        else:
            marks = [at for at, line in enumerate(lines) if re.search(rf"ANCHOR(_END)?: *{re.escape(part)}\b", line)]
            lines = lines[marks[0] : marks[-1]] if marks else []
        return "\n".join(line for line in lines if not re.search("ANCHOR(_END)?:", line))

    return _HELPER.sub(filled, text).replace("\\{{#", "{{#") if "{{" in text else text
