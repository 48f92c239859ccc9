"""The YAML blocks of Fantasy Statblocks and Initiative Tracker."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import yaml

from rules_core.api.errors import RuleError
from rules_core.api.words import capitalised, signed

from ..sources.privacy import without_comments
from .syntax.obsidian import WIKILINK, link_parts

MOST_VALUES = 5_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SCORES = {
    **dict.fromkeys(("stats", "abilityMods"), "strength dexterity constitution intelligence wisdom charisma"),
    "fage_stats": "accuracy communication constitution dexterity fighting intelligence perception strength willpower",
}
_RENAMED = {"skillsaves": "skills", "ac_class": "armor"}
# The codes of the plugin that draws Pathfinder's actions.
ACTIONS = {"pf2:0": "◇", "pf2:1": "◆", "pf2:2": "◆◆", "pf2:3": "◆◆◆", "pf2:r": "↺"}
_BASES = ("monster", "creature", "extends")
_UNSHOWN = {
    *("layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render", "bestiary", "export"),
    *("statblock", "statblock-link", "note", "path", "mtime", "tags", "tag", "aliases", "alias", "cssclass"),
    *("cssclasses", "obsidianuimode", "publish", "dg-publish", "modifier", "token", *_BASES),
}


def block_fields(text: str) -> list[dict[str, Any]]:
    """Those of each document in a block. A RuleError says that there are none."""
    # Text that was pasted from a web page is indented with spaces that YAML does not know.
    text = without_comments(text).replace("\xa0", " ")
    try:
        # Thousands of brackets, one within another, would overflow the parser's stack.
        documents = list(yaml.load_all(text, _LOADER)) if text.count("[") < 2000 else []
    except yaml.YAMLError:
        documents = []
    if not (found := [plain(each) for each in documents if isinstance(each, dict)]):
        raise RuleError("It is not YAML.")
    return found


def plain(value: Any) -> Any:
    """Whole numbers become numbers, and a link that YAML took for a list is a link again."""
    left = MOST_VALUES

    def read(value: Any, depth: int) -> Any:
        nonlocal left
        if (left := left - 1) < 0 or depth > 12:
            raise RuleError("It is too large.")
        if isinstance(value, dict):
            return {str(key): read(each, depth + 1) for key, each in value.items()}
        if isinstance(value, list):
            is_link = len(value) == 1 and isinstance(value[0], list) and [type(each) for each in value[0]] == [str]
            return f"[[{value[0][0]}]]" if is_link else [read(each, depth + 1) for each in value]
        text = "" if value is None else str(value)
        return int(text) if re.fullmatch(r"-?(?:0|[1-9][0-9]{0,8})", text) else text

    return read(value, 0)


def bases_of(fields: Mapping[str, Any]) -> list[str]:
    """The creatures that it is made from."""
    values = (fields[key] for key in _BASES if fields.get(key))
    return [unlinked(each) for value in values for each in (value if isinstance(value, list) else [value])]


def unlinked(value: object) -> str:
    return WIKILINK.sub(lambda link: link_parts(link[2])["note"].rpartition("/")[2], str(value)).strip()


def extended(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A key that ends in + adds to a list, and one that ends in - takes from it."""
    fields = dict(base)
    for key, value in own.items():
        name, held = key.rstrip("+-"), fields.get(key.rstrip("+-"))
        if name == key or not (isinstance(value, list) and isinstance(held, list)):
            fields |= {} if key.endswith("-") else {name: value}
        else:
            names = list(map(_name_of, value))
            kept = [each for each in held if _name_of(each) not in names]
            fields[name] = kept + value * key.endswith("+")
    return fields


def _name_of(value: Any) -> Any:
    return part.get("name") if isinstance(part := _part(value), dict) else part


def _part(value: Any) -> Any:
    is_pair = isinstance(value, list) and len(value) > 1 and isinstance(value[0], str)
    return {"name": value[0], "desc": ", ".join(map(str, value[1:]))} if is_pair else value


def creature(fields: Mapping[str, Any], words: Callable[[str], str]) -> dict[str, Any]:
    """The fields that a reader is shown, as a collection has them. `words` is given each text."""

    def shown(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {key: shown(each, key) for key, each in value.items() if each not in ("", [], "null")}
        if isinstance(value, list):
            return [shown(_part(each)) for each in value]
        if not isinstance(value, str):
            return value
        # A name is never read as Markdown.
        return re.sub(r"\[([^]]*)\]\(.*?\)|\*+|__|`", r"\1", words(value)) if key == "name" else words(value)

    entry: dict[str, Any] = {}
    for key, value in _unpacked({key: each for key, each in fields.items() if key.lower() not in _UNSHOWN}).items():
        if key in ("saves", "skillsaves") and isinstance(value, dict | list):
            value = _bonuses(value)
        if key in _SCORES and isinstance(value, list) and len(value) == len(_SCORES[key].split()):
            scores = (signed(each) if key == "abilityMods" and isinstance(each, int) else each for each in value)
            entry |= dict(zip(_SCORES[key].split(), scores, strict=True))
        elif isinstance(value, list) and value and all(_is_labelled(each) for each in value):
            lines = [each if isinstance(each, str) else _labelled(*next(iter(each.items()))) for each in value]
            entry[_RENAMED.get(key, key)] = lines if key == "spells" else ", ".join(lines)
        else:
            entry[_RENAMED.get(key, key)] = value
    return dict(shown(entry))


def _unpacked(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Some layouts number their fields, or wrap a lone line in a list, only to place it on the page."""
    unpacked: dict[str, Any] = {}
    for key, value in fields.items():
        value = [each for each in value if each != {"name": ""}] if isinstance(value, list) else value
        line = value[0] if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict) else {}
        name = str(line.get("name", "")).lower()
        if re.fullmatch(r"(?:trait|rare)_\d+", key):
            unpacked["keywords"] = ", ".join(filter(None, [unpacked.get("keywords"), str(value)]))
        elif re.fullmatch("abilities_(?:top|mid|bot)", key) and isinstance(value, list):
            unpacked["abilities"] = [*unpacked.get("abilities", ()), *value]
        elif line.keys() == {"name", "desc"} and name in (key, "ac", "hp"):
            # The number itself has a field of its own.
            words = re.sub(rf"^{re.escape(str(fields.get(name)))}\b[;, ]*", "", str(line["desc"]))
            unpacked["defences" if name == "ac" else key] = words
        else:
            unpacked[key] = value
    return unpacked


def _bonuses(value: dict[str, Any] | list[Any]) -> list[Any]:
    """They are written as one mapping, or as a list of mappings, or as a list of traits."""
    if isinstance(value, dict):
        return [{name: bonus} for name, bonus in value.items()]
    return [{it["name"]: it["desc"]} if isinstance(it, dict) and it.keys() == {"name", "desc"} else it for it in value]


def _is_labelled(value: Any) -> bool:
    is_pair = isinstance(value, dict) and len(value) == 1 and "name" not in value and "desc" not in value
    return isinstance(value, str) or (is_pair and not isinstance(next(iter(value.values())), dict | list))


def _labelled(label: str, value: Any) -> str:
    is_bonus = re.fullmatch(r"[-+]?\d+", str(value))
    return f"{capitalised(label)} {signed(int(value))}" if is_bonus else f"{capitalised(label)}: {value}"


def foes_in(fields: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """How many of which creature, and whatever the encounter changes about them."""
    creatures = fields.get("creatures") or []
    for each in creatures if isinstance(creatures, list) else [creatures]:
        count = "1"
        if isinstance(each, dict) and len(each) == 1 and re.fullmatch(r"[-+\dd ]+", key := next(iter(each))):
            count, each = key, each[key]
        if isinstance(each, dict):
            name = each.get("creature") or each.get("name", "")
            changes = [f"{key} {value}" for key, value in each.items() if key != "creature"]
        elif isinstance(each, list):
            name, *changes = (*each[0], *each[1:]) if each and each[0] and isinstance(each[0], list) else each or [""]
        else:
            name, *changes = re.split(r",(?![^[]*\]\])", str(each))
        yield count.strip(), unlinked(name), ", ".join(str(each).strip() for each in changes)
