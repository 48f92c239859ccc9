"""What an author means to keep: comments, drafts, and pages whose words must stay on them."""

import re
from collections.abc import Callable, Collection, Mapping

_CODE = r"^[ \t>]*(?P<fence>`{3,}|~{3,}).*?^[ \t>]*(?P=fence)[ \t]*$|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"
# Obsidian reads a %% that is never closed as a comment to the end. In 100%% or d%%, the signs belong to the number.
_COMMENT = r"<!--.*?(?:-->|\Z)|(?<![0-9%])(?<!\b[dDW])%%.*?(?:%%|\Z)"
_CODE_OR_COMMENT = re.compile(
    rf"{_CODE}|(?P<line>^[ \t]*)?(?P<comment>{_COMMENT})(?(line)(?P<end>[ \t]*\n)?)", re.MULTILINE | re.DOTALL
)
PRIVATE_TAG = re.compile(r"(?<!\S)#private(?![\w-])", re.IGNORECASE)
# Material's blog cuts an excerpt here, once the page is HTML.
EXCERPT_ENDS = "<!-- more -->"


def without_comments(text: str, *, kept: Collection[str] = (), keep_lines: bool = False) -> str:
    """A comment on lines of its own takes them along, unless they must stay to keep the others' numbers."""

    def cut(match: re.Match[str]) -> str:
        if not match["comment"] or match["comment"] in kept:
            return match[0]
        indent = "" if match["end"] else match["line"] or ""
        return indent + "\n" * (match[0].count("\n") if keep_lines else 0)

    return _CODE_OR_COMMENT.sub(cut, text) if "<!--" in text or "%%" in text else text


def _says(fields: Mapping[str, object], word: Callable[[str], bool], *names: str) -> bool:
    return any(str(name).lower() in names and word(str(value).lower()) for name, value in fields.items())


def is_withheld(fields: Mapping[str, object]) -> bool:
    """Whether front matter, or an entry's fields, say that it is not to be published."""
    is_draft = _says(fields, ("true", "yes").__contains__, "draft", "private")
    return is_draft or _says(fields, ("false", "no").__contains__, "publish", "published")


def is_locked(fields: Mapping[str, object]) -> bool:
    return bool(fields.get("password"))


def is_unsearchable(fields: Mapping[str, object]) -> bool:
    search = fields.get("search")
    return search == "exclude" or (isinstance(search, dict) and bool(search.get("exclude")))
