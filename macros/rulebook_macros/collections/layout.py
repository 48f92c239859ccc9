"""An entry laid out with no help from its author: a stat block, then its prose, then its lists of named parts."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from markupsafe import Markup, escape

from rules_core.api.language import localised
from rules_core.api.words import shown

from . import stat_blocks
from .model import Collection, Listed
from .prose import Prose
from .showing import for_readers

_SHORT, _LONGEST_FACT = 80, 240
_PROSE = stat_blocks.PROSE
# Markup in a preview. A star between two numbers multiplies them, and an underscore inside a word is part of it.
_MARKUP = re.compile(
    r"(?m)(?<![\w)] )(?<![\w)])\*+|(?<! )\*+(?![\d(]|d\d)|(?<= )\*+(?! )|(?<!\w)_+|_+(?!\w)"
    r"|`|^#+ |\[\[|\]\]|^- |\[(?=[^]]*\]\()|\]\([^)]*\)"
)


def text_of(value: object) -> str:
    """A whole number of four digits may be a year, and so keeps its spelling."""
    if type(value) is str and re.fullmatch(r"-?[0-9]+\.[0-9]+", value):
        return localised(value)
    return shown(value) if isinstance(value, bool) or not isinstance(value, int) or abs(value) > 9999 else str(value)


def is_long(value: object) -> bool:
    if isinstance(value, dict):
        return any(is_long(item) or (key.lower() in _PROSE) for key, item in value.items())
    if isinstance(value, list):
        return any(map(is_long, value))
    return isinstance(value, str) and (len(value) > _SHORT or "\n" in value)


def _is_fact(key: str, value: object) -> bool:
    """A line of a stat block may be long, as a list of immunities is, so long as it is not several sentences."""
    is_one_line = isinstance(value, str) and len(value) <= _LONGEST_FACT and not re.search(r"\n|\w{3}\. [A-Z]", value)
    return key.lower() not in _PROSE and (is_one_line or not is_long(value))


def paragraphs(texts: list[str]) -> str:
    """A list of strings is paragraphs, apart from the rows of a table and the items of a list."""
    joined = ""
    for before, text in zip(["", *texts], texts, strict=False):
        runs_on = any(before.startswith(mark) and text.startswith(mark) for mark in ("|", "- ", "* "))
        joined += ("\n" if runs_on else "\n\n") + text
    return joined.strip()


def brief(value: object, collection: Collection, path: str) -> str:
    """Any short value as a few words. Something with a name goes by that, followed by whatever else it has."""
    if isinstance(value, list):
        items = [text for item in value if (text := shown(None) if item is None else brief(item, collection, path))]
        return ("; " if any("," in each for each in items) else ", ").join(items)
    if not isinstance(value, dict):
        return "" if value is None else text_of(value)
    fields = for_readers(value)
    # A type that only points to another field, as in {type: armor, armor: Chain}, gives way to it.
    if isinstance(kind := fields.get("type"), str) and kind != "type" and kind in fields:
        fields["type"] = fields.pop(kind)
    names = [key for key, item in fields.items() if key == "name" or (isinstance(item, dict) and [*item] == ["name"])]
    lead = [brief(fields.pop(key), collection, f"{path}.{key}") for key in (*names[:1], "value") if key in fields]

    def labelled(key: str, item: object) -> str:
        label, text = collection.label(f"{path}.{key}"), brief(item, collection, f"{path}.{key}")
        # Under Damage, "Damage dice" is just "dice".
        first, _, others = label.partition(" ")
        label = others if others and first.casefold() == collection.label(path).casefold() else label
        label = label if label.isupper() or not label.isascii() or key[:1].isupper() else label[:1].lower() + label[1:]
        return label if item is True else text if key == "type" else f"{label}{':' * key.isdigit()} {text}"

    rest = ", ".join(labelled(key, item) for key, item in fields.items())
    return " ".join([*lead, f"({rest})" if lead else rest]) if rest else " ".join(lead)


def _own_fields(entry: Listed, collection: Collection) -> dict[str, Any]:
    return {key: value for key, value in entry.shown.items() if key != collection.name_field and value != entry.name}


def summary(entry: Listed, collection: Collection, longest: int = 320) -> str:
    """What a preview says: the first few facts, and the start of the prose."""
    fields = _own_fields(entry, collection)
    facts = [
        f"{collection.label(key)}: {brief(value, collection, key)}"
        for key, value in list(fields.items())[:12]
        if not (is_long(value) or key.lower() in _PROSE or value is False)
    ]
    texts = (
        each
        for key, value in fields.items()
        if key.lower() in _PROSE
        for each in (value if isinstance(value, list) else [value])
    )
    prose = next((each for each in texts if isinstance(each, str)), "")
    words = " ".join(_MARKUP.sub("", " · ".join(filter(None, (*facts[: 5 if prose else 8], prose)))).split())
    return words if len(words) <= longest else words[:longest].rsplit(" ", 1)[0] + "…"


class Layout:
    def __init__(self, collection: Collection, prose: Prose) -> None:
        self._collection, self._prose = collection, prose

    def html(self, entry: Listed) -> Markup:
        fields = _own_fields(entry, self._collection)
        kind = Markup('<p class="rb-entry-kind">{}</p>').format(line) if (line := stat_blocks.kind_line(fields)) else ""
        scores = stat_blocks.scores_of(fields)
        # Whatever the data puts before the scores, such as armour and health, heads the block.
        leading = set(takewhile(lambda key: key not in scores.keys, fields))
        fields = stat_blocks.merged({key: value for key, value in fields.items() if key not in scores.keys})
        facts = {key: value for key, value in fields.items() if _is_fact(key, value)}
        block = Markup("").join(
            [
                self._facts({key: value for key, value in facts.items() if key in leading}, ""),
                self._scores(scores),
                self._facts({key: value for key, value in facts.items() if key not in leading}, ""),
            ]
        )
        framed = Markup('<div class="rb-entry-stats">{}</div>').format(block) if block else ""
        return Markup("").join([kind, framed, *self._sections(fields, "", 2)])

    def _scores(self, scores: stat_blocks.Scores) -> Markup:
        cells = Markup("")
        for key, value in scores.values.items():
            cells += Markup("<div><dt>{}</dt> <dd>{}</dd>").format(
                stat_blocks.score_name(key) or self._collection.label(key), text_of(value)
            )
            for field, numbers in scores.beneath.items():
                # A lone signed number under a score is plainly its modifier.
                label = "" if field in ("mod", "mods", "modifiers") else f"{self._collection.label(field)} "
                cells += Markup(" <dd>{}{}</dd>").format(label, text_of(numbers[key]))
            cells += Markup("</div> ")
        return Markup('<dl class="rb-entry-scores">{}</dl>').format(cells) if cells else cells

    def _facts(self, facts: dict[str, Any], above: str) -> Markup:
        pairs = Markup("").join(self._fact(above + key, value) for key, value in facts.items())
        return Markup('<dl class="rb-entry-facts">{}</dl>').format(pairs) if pairs else pairs

    def _record(self, fields: dict[str, Any], above: str, level: int) -> Iterator[Markup]:
        yield self._facts({key: value for key, value in fields.items() if _is_fact(key, value)}, above)
        yield from self._sections(fields, above, level)

    def _sections(self, fields: dict[str, Any], above: str, level: int) -> Iterator[Markup]:
        long = {key: value for key, value in fields.items() if not _is_fact(key, value)}
        # An entry's main text needs no heading, so long as it comes first.
        for place, key in enumerate(sorted(long, key=lambda key: key.lower() not in _PROSE)):
            if place or key.lower() not in _PROSE:
                yield Markup("<h{0}>{1}</h{0}>").format(min(level, 6), self._collection.label(above + key))
            yield from self._long(long[key], above + key, level + 1)

    def _fact(self, path: str, value: object) -> Markup:
        words = self._prose.inline(brief(value, self._collection, path))
        return Markup(f"<div><dt>{escape(self._collection.label(path))}</dt> <dd>{words}</dd></div> ")

    def _long(self, value: object, path: str, level: int) -> Iterator[Markup]:
        if isinstance(value, dict):
            yield from self._part(dict(value), path, level)
        elif isinstance(value, list) and not all(isinstance(each, str) for each in value):
            for item in value:
                yield from self._long(item, path, level)
        elif value is not None:
            yield self._prose.block(paragraphs(value) if isinstance(value, list) else text_of(value))

    def _part(self, fields: dict[str, Any], path: str, level: int) -> Iterator[Markup]:
        """A named part, such as a monster's attack, is a paragraph that starts with its name."""
        main = next((key for key in fields if key.lower() in _PROSE), None)
        if not (isinstance(fields.get("name"), str) and main):
            yield from self._record(fields, f"{path}.", level)
            return
        title, words = fields.pop("name").rstrip("."), fields.pop(main)
        if usage := stat_blocks.usage_of(fields.get("usage")):
            title = f"{title} ({usage})"
            del fields["usage"]
        fields = {key: value for key, value in fields.items() if not stat_blocks.is_restated(key, value, str(words))}
        name, text = (
            Markup("<strong><em>{}.</em></strong> ").format(title),
            Markup("").join(self._long(words, path, level)),
        )
        yield Markup("<p>") + name + text[3:] if text.startswith("<p>") else Markup("<p>{}</p>{}").format(name, text)
        if fields:
            yield Markup('<div class="rb-entry-part">{}</div>').format(
                Markup("").join(self._record(fields, f"{path}.", level))
            )
