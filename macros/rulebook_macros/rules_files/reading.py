"""A rules file's YAML, with the numbers that each of its bands spans."""

from functools import cached_property
from math import inf

from ..markdown.tables.keys import read_key
from ..sources.yaml_file import YamlFile


class RulesFile(YamlFile):
    @cached_property
    def bands(self) -> dict[str, list[list[int | None]]]:
        """The spans of each key that is one."""
        return {key: spans for key in self.keys if (spans := spans_of(key))}


def spans_of(key: str) -> list[list[int | None]]:
    return [[None if abs(end) == inf else int(end) for end in span] for span in read_key(key) or ()]
