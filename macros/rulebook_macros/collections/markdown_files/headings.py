"""Finds the entries of one Markdown file that has each under a heading."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile

from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.words import slug

from ...sources.directives import without_code
from ...sources.front_matter import FRONT_MATTER
from ...sources.privacy import PRIVATE_TAG, is_withheld, without_comments
from .plain import plain_markdown
from .stat_lines import STATS_HEADING, Fields, read_stats

_HEADING = re.compile(
    r"(?m)^(?P<quote>> ?)?(?P<marks>#{1,6})[ \t]+(?P<title>\S.*)|(?<![^\n]\n)^(?P<over>\w.*)\n(?P<rule>=+|-{2,})[ \t]*$"
)
_FLAG = re.compile(r"(?im)(?:^|\*\*|__)[-*_> ]*(draft|private|publish(?:ed)?)[*_: ]+(true|false|yes|no)\b(?! [a-z])")
_PART = re.compile(r"(?i)(?:\w+ )?(?:re)?actions|traits")


@dataclass(eq=False)
class Section:
    """A heading and its own text. `lines` count from 0, and an entry's `parts` are the sections that it takes in."""

    level: int
    title: str
    text: str
    lines: range
    above: list["Section"] = field(default_factory=list)
    # The headings that an entry is listed under.
    group: list["Section"] = field(default_factory=list)
    parts: list["Section"] = field(default_factory=list)

    @cached_property
    def stats(self) -> tuple[Fields, str]:
        return read_stats(plain_markdown(self.text))

    @cached_property
    def is_withheld(self) -> bool:
        is_marked = any(is_withheld({name: value}) for name, value in _FLAG.findall(self.text))
        return (
            is_marked
            or bool(PRIVATE_TAG.search(f"{self.title} {self.text}"))
            or any(each.is_withheld for each in self.above)
        )

    @property
    def prose(self) -> str:
        """Its text after the stat lines, with its parts under headings that start from the second level."""
        parts = [each for each in self.parts if not each.is_withheld]
        top = min((each.level for each in parts), default=0)
        texts = (f"{'#' * min(each.level - top + 2, 6)} {each.title}\n\n{plain_markdown(each.text)}" for each in parts)
        return "\n\n".join([self.stats[1], *texts])


class Chapter:
    """Only what is under the heading `key` is looked at. The `level` of the entries' headings is found, if it is 0."""

    def __init__(self, text: str, key: str = "", level: int = 0) -> None:
        self._sections = _sections(text)
        sections = _under(self._sections, key) if key else self._sections
        self._level = level or _usual_level(sections)
        self._repeated = {title for title, count in Counter(each.title for each in sections).items() if count > 1}
        self._usual_labels = _usual_labels([each for each in sections if each.level == self._level])
        self.entries = self._entries(sections)

    def _has_usual_stats(self, section: Section) -> bool:
        shared = len(self._usual_labels & section.stats[0].keys())
        return shared * 2 >= len(self._usual_labels) and shared >= (1 if section.level == self._level else 3)

    def _is_part(self, section: Section, entry: Section) -> bool:
        """Converted books are careless with levels, so a summoned creature or its Actions may stand beside a spell."""
        if section.level > (entry.level if self._usual_labels else self._level):
            return True
        is_usual = section.level >= self._level and (section.title in self._repeated or _PART.fullmatch(section.title))
        return bool(self._usual_labels and (is_usual or (section.stats[0] and section.title in entry.text)))

    def _is_in_place(self, section: Section, entry: Section | None) -> bool:
        """Among entries with no stats, one heading may have slipped to a level between theirs and their group's."""
        group = entry.group[-1].level if entry and entry.group else self._level
        has_slipped = not self._usual_labels and group < section.level < self._level and section.text.strip()
        return section.level == self._level or bool(has_slipped)

    def _entries(self, sections: list[Section]) -> list[Section]:
        entries: list[Section] = []
        entry: Section | None = None
        taken = set[Section]()
        for section in sections:
            has_stats = self._has_usual_stats(section)
            if entry and not has_stats and self._is_part(section, entry):
                entry.parts.append(section)
            elif entry := section if has_stats or self._is_in_place(section, entry) else None:
                # An entry or a part that stands above it is no group.
                section.group = entries[-1].group if section.above and section.above[-1] in taken else section.above
                entries.append(section)
            else:
                continue
            taken.add(section)
        # The rules that open a chapter may have headings of the same level, but none of those has stats.
        groups = {tuple(each.group) for each in entries if self._has_usual_stats(each) or not self._usual_labels}
        return [each for each in entries if tuple(each.group) in groups]

    def group_of(self, entry: Section) -> str:
        """The heading above an entry, unless every entry is under it."""
        return entry.group[-1].title if entry.group and entry.group[-1] not in self._shared else ""

    @cached_property
    def _shared(self) -> set[Section]:
        return {each for each in self._sections if all(each in entry.group for entry in self.entries)}

    def taken_lines(self) -> tuple[int, set[int]]:
        """Where the entries begin, and the lines of the entries, of drafts and of headings that head nothing else."""
        entries = [each for entry in self.entries for each in (entry, *entry.parts)]
        groups = {each for entry in self.entries for each in entry.group} - self._shared
        emptied = (each for each in groups if not each.text.strip())
        taken = (*entries, *emptied, *(each for each in self._sections if each.is_withheld))
        return min(each.lines.start for each in (*entries, *groups)), {line for each in taken for line in each.lines}


def _sections(source: str) -> list[Section]:
    text = FRONT_MATTER.sub(lambda front: "\n" * front[0].count("\n"), without_comments(source, keep_lines=True))
    lines, bare = text.split("\n"), without_code(text)
    headings, starts = [each for each in _HEADING.finditer(bare) if not STATS_HEADING.fullmatch(each[0])], [0]
    for before, heading in zip([0, *(each.start() for each in headings)], headings, strict=False):
        starts.append(starts[-1] + bare.count("\n", before, heading.start()))
    sections: list[Section] = []
    for heading, start, end in zip(headings, starts[1:], [*starts[2:], len(lines)], strict=False):
        level = len(heading["marks"]) if heading["marks"] else 1 if "=" in heading["rule"] else 2
        title = re.sub(r"\{:? *[#.].*\}|[ \t]#+\s*$|\*", "", heading["title"] or heading["over"]).strip(" _\t")
        own = "\n".join(lines[start + 1 + bool(heading["over"]) : end])
        above = [each for last in sections[-1:] for each in (*last.above, last) if each.level < level]
        sections.append(
            Section(level, title, re.sub("(?m)^> ?", "", own) if heading["quote"] else own, range(start, end), above)
        )
    return sections


def _under(sections: list[Section], key: str) -> list[Section]:
    """A heading of the same level ends the search, unless it has stat lines and so belongs to an entry."""
    top = next((each for each in sections if slug(each.title) == slug(key)), None)
    if not top:
        raise RuleError(f"It has no heading {quoted(key)}. {did_you_mean(key, (each.title for each in sections))}")
    later = sections[sections.index(top) + 1 :]
    return list(takewhile(lambda each: each.level > top.level or each.stats[0], later))


def _usual_level(sections: list[Section]) -> int:
    """That with most different headings over stats or text. Each level down needs three times as many to win."""
    counts = Counter(each.level for each in sections)
    levels = sorted(level for level, count in counts.items() if count > 1) or sorted(counts)[-1:]

    def weight(level: int) -> float:
        filled = {each.title: bool(each.stats[0]) for each in sections if each.level == level and each.text.strip()}
        return (len(filled) + 9 * sum(filled.values())) / 3.0 ** levels.index(level)

    with_text = {each.level for each in sections if each.text.strip()}
    weights = {level: weight(level) for level in levels}
    for level, deeper in pairwise(levels):
        titles = [each.title for each in sections if each.level == deeper]
        # Headings that come again and again, such as Description, are parts of entries with no text of their own.
        if level not in with_text and len(set(titles)) * 2 <= len(titles):
            weights[level] = weights[deeper] + 1
    return max(levels, key=weights.__getitem__, default=0)


def _usual_labels(sections: list[Section]) -> set[str]:
    """What most entries have, if most of these sections have stats at all."""
    stats = [each.stats[0] for each in sections if each.stats[0]]
    counts = Counter(label for fields in stats for label in fields)
    is_usual = len(stats) * 2 >= len({each.title for each in sections})
    return {label for label, count in counts.items() if is_usual and count * 2 >= len(stats)}
