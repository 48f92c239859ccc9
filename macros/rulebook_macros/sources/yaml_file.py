"""YAML as pairs of a line and a value. Every scalar stays text, so that `no`, `010` and `7-9` mean what they say."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from rules_core.api.errors import AuthorError, quoted

from .files import text_of

LARGEST_FILE = 500_000
MOST_VALUES = 50_000
DEEPEST = 30
_QUOTES = "Put quotes round a text or a formula that has a colon, or that starts with a sign or a bracket."
_SLIPS = {
    r" *\t": "Indent with spaces, not tabs.",
    r" *```": "Take out the lines of backticks, which belong in Markdown.",
    r" *\w+:[^\s/]": "Put a space after the colon.",
    r" *\w+ *=[^:]*$": "Write it as name: value, with a colon.",
    r" *\w+ *$": "Put a colon after the name.",
}


class YamlFile:
    """`keys` has every key, and `texts` every key and value."""

    def __init__(self, path: Path) -> None:
        self._path, self._left = path, MOST_VALUES
        self.keys: list[str] = []
        self.texts: set[str] = set()
        if path.stat().st_size > LARGEST_FILE:
            message = f"It is past the limit of {LARGEST_FILE:,} bytes. Move its long lists into collections."
            raise AuthorError(message, str(path))
        # Text that is copied from a web page is often indented with no-break spaces.
        self._text = text_of(path).lstrip("\ufeff").replace("\xa0", " ")
        try:
            self._check_depth()
            root = yaml.compose(self._text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            raise self._misread(error) from None
        except yaml.YAMLError as error:
            raise AuthorError(f"This is not YAML: {str(error).splitlines()[0]}.", str(path)) from None
        self.rules = [1, self._value(root, 0) if root else None]

    def _mistake(self, message: str, mark: Any) -> AuthorError:
        return AuthorError(message, f"{self._path}:{mark.line + 1}")

    def _misread(self, error: yaml.MarkedYAMLError) -> AuthorError:
        """YAML often notices a slip some lines after it was made."""
        began = re.search("flow|simple key|quoted scalar", str(error.context))
        mark: Any = error.context_mark if began else error.problem_mark
        lines = self._text.splitlines()[: mark.line + 1]
        above = max((at for at, line in enumerate(lines[:-1]) if line.partition("#")[0].strip()), default=mark.line)
        for at in (mark.line, above):
            for slip, advice in _SLIPS.items():
                if re.match(slip, "".join(lines[at : at + 1])):
                    return AuthorError(f"This line cannot be read. {advice}", f"{self._path}:{at + 1}")
        advice = "Close each brace, bracket and quote that you open." if began else "Line it up with its neighbours."
        return self._mistake(f"This line cannot be read: {error.problem}. {advice} {_QUOTES}", mark)

    def _check_depth(self) -> None:
        depth = 0
        for event in yaml.parse(self._text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST:
                raise self._mistake(f"It is past the limit of {DEEPEST} levels deep.", event.start_mark)

    def _value(self, node: yaml.Node, depth: int) -> Any:
        self._left -= 1
        if self._left < 0 or depth > DEEPEST:
            message = f"With its aliases, it is past the limit of {MOST_VALUES:,} values or {DEEPEST} levels."
            raise self._mistake(message, node.start_mark)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth)
        written = self._text[node.start_mark.index : node.end_mark.index]
        # YAML takes a table's name in double brackets for a list inside a list.
        if isinstance(node, yaml.SequenceNode) and not re.fullmatch(r"\[\[[^][]+\]\]", written):
            return [[each.start_mark.line + 1, self._value(each, depth + 1)] for each in node.value]
        self.texts.add(text := node.value if isinstance(node, yaml.ScalarNode) else written)
        return text if written else None

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._mistake(f"This is not a key. {_QUOTES}", key.start_mark)
            if key.value == "<<":
                merged |= {
                    name: pair for each in _mappings(value) for name, pair in self._value(each, depth + 1).items()
                }
                continue
            if key.value in own:
                message = f"{quoted(key.value)} is here twice; the other is at line {own[key.value][0]}. Remove one."
                raise self._mistake(message, key.start_mark)
            own[key.value] = [key.start_mark.line + 1, self._value(value, depth + 1)]
            self.texts.add(key.value)
            self.keys.append(key.value)
        return merged | own


def _mappings(node: yaml.Node) -> Iterator[yaml.Node]:
    nodes = reversed(node.value) if isinstance(node, yaml.SequenceNode) else [node]
    return (each for each in nodes if isinstance(each, yaml.MappingNode))
