"""Which of an entry's fields are for readers. Only these reach a list, a preview or the search index."""

import re
from collections.abc import Callable, Collection
from typing import Any

from rules_core.api.words import slug

_ALWAYS_KEPT_BACK = {"id", "slug", "publish", "published", "draft", "private", "updated_at"}
_JEKYLL = {"layout", "parent", "grand_parent", "nav_order", "nav_exclude", "has_children", "permalink"}
_ADDRESS = re.compile(r"(?:/[\w.-]+){2,}/?|/[\w-]+\.[a-z]{2,4}")


def for_readers(value: Any, *, name: str = "") -> Any:
    """Without blanks, fields whose names start with _, and what a database or another site builder keeps for itself."""
    if isinstance(value, list):
        return list(map(for_readers, value))
    if not isinstance(value, dict):
        return value
    is_jekyll = value.get("layout") in ("default", "page", "post") or bool({"grand_parent", "nav_order"} & value.keys())
    own_names = {slug(str(each).rpartition("/")[2]) for each in (name, value.get("name"), value.get("url")) if each}

    def is_shown(key: str, item: object) -> bool:
        repeats_its_name = key.lower() in ("index", "key") and slug(str(item)) in own_names
        is_bookkeeping = key.lower() in _ALWAYS_KEPT_BACK or (is_jekyll and key in _JEKYLL) or repeats_its_name
        is_address = isinstance(item, str) and bool(_ADDRESS.fullmatch(item))
        return not (key.startswith("_") or is_bookkeeping or is_address or item in (None, "", [], {}))

    return {key: for_readers(item) for key, item in value.items() if is_shown(key, item)}


def with_values(value: Any, is_kept: Callable[[Any], bool]) -> Any:
    """Only the values that pass a test, and whatever holds them."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := with_values(item, is_kept)) not in (None, [], {})}
    if isinstance(value, list):
        return [kept for item in value if (kept := with_values(item, is_kept)) not in (None, [], {})]
    return value if is_kept(value) else None


def with_paths(value: Any, paths: Collection[str], above: str = "") -> Any:
    """Only what these paths, such as `attacks.name`, lead to."""
    if isinstance(value, list):
        return [with_paths(item, paths, above) for item in value]
    if not isinstance(value, dict):
        return value
    on_the_way = (key for key in value if any(f"{path}.".startswith(f"{above}{key}.") for path in paths))
    return {key: with_paths(value[key], paths, f"{above}{key}.") for key in on_the_way}
