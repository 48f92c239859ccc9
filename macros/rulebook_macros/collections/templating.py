"""An author's own layout for entries: a Jinja2 template that makes Markdown.

Each value waits behind a mark until that Markdown has been read, so nothing in the data can become part of the page's
own markup.
"""

import re
import traceback
from collections.abc import Callable
from typing import Any

from jinja2 import ChainableUndefined, Environment, FileSystemLoader, TemplateError, TemplateNotFound, Undefined
from jinja2.runtime import Context
from markdown import Markdown
from markupsafe import Markup, escape

from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.words import Amount, slug

from ..sources.privacy import without_comments
from .layout import brief, is_long, paragraphs, text_of
from .model import Collection, Listed
from .prose import Prose
from .showing import with_values

# The object replacement character, which is taken out of all data.
_MARK = re.compile("\ufffc([0-9]+)\ufffc")


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A field named `items` or `values` is a field, and not one of a mapping's methods."""
        return obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)


class OwnLayout:
    def __init__(self, collection: Collection, prose: Prose, markdown: Callable[[], Markdown]) -> None:
        assert collection.template
        self._collection, self._prose, self._file, self._markdown = collection, prose, collection.template, markdown()
        self._held: list[str] = []
        known = {
            "name",
            *(
                spell(part)
                for path in collection.paths
                for part in (path, path.rpartition(".")[2])
                for spell in (str, slug)
            ),
        }

        class Absent(ChainableUndefined):
            """An entry may lack a field, but a field that no entry has is a mistake."""

            def __init__(self, hint: Any = None, obj: Any = None, name: Any = None, **more: Any) -> None:
                if hint is None and isinstance(name, str) and name not in known:
                    raise RuleError(f"No entry has a field {quoted(name)}. {did_you_mean(name, sorted(known))}")
                super().__init__(hint or f"It has no field {quoted(str(name))}.", obj, name, **more)

        named = self._named = set[str]()

        class Noting(Context):
            def resolve_or_missing(self, key: str) -> Any:
                named.add(key)
                return super().resolve_or_missing(key)

        loader = FileSystemLoader(self._file.parent, encoding="utf-8-sig")
        self._environment = _Environment(loader=loader, undefined=Absent, finalize=self._hold, auto_reload=False)
        self._environment.context_class = Noting

    def _hold(self, value: object) -> str:
        if value is None or isinstance(value, Undefined):
            return ""
        is_prose = isinstance(value, list) and all(isinstance(each, str) for each in value) and is_long(value)
        text = paragraphs(value) if is_prose else brief(value, self._collection, "")  # type: ignore[arg-type]
        if _MARK.search(text):
            # This is what one of the template's own macros has made.
            return text
        self._held.append(text)
        return f"\ufffc{len(self._held) - 1}\ufffc"

    def shown(self, entry: Listed) -> dict[str, Any]:
        """The values that the template both names and prints. It may keep back any others, by any test."""
        self._filled(entry)
        printed = "\n".join(self._held).casefold()
        named = {key: value for key, value in entry.shown.items() if self._named & {key, slug(key), "entry"}}

        def is_printed(value: object) -> bool:
            spellings = {str(value), text_of(value), *([str(float(value.number))] if isinstance(value, Amount) else [])}
            return any(each.casefold() in printed for each in spellings)

        return dict(with_values(named, is_printed))

    def _filled(self, entry: Listed) -> str:
        self._held = []
        fields = {**{slug(key): value for key, value in entry.fields.items()}, **entry.fields}
        try:
            return self._environment.get_template(self._file.name).render(
                {**fields, "name": entry.name, "entry": entry.fields}
            )
        except TemplateNotFound as error:
            raise AuthorError(f"There is no template {quoted(str(error.name))}.", str(self._file)) from None
        except (TemplateError, ValueError, TypeError, LookupError, ArithmeticError) as error:
            lines = [
                each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(self._file)
            ]
            raise AuthorError(
                f"With the entry {quoted(entry.name)}: {error}", f"{self._file}:{lines[-1] if lines else 1}"
            ) from None

    def html(self, entry: Listed) -> Markup:
        html = self._markdown.reset().convert(without_comments(self._filled(entry)))
        html = re.sub("<[^>]*>", lambda tag: _MARK.sub(lambda mark: escape(self._held[int(mark[1])]), tag[0]), html)
        html = re.sub(f"<p>{_MARK.pattern}</p>", lambda mark: self._prose.block(self._held[int(mark[1])]), html)
        return Markup(_MARK.sub(lambda mark: self._prose.inline(self._held[int(mark[1])]), html))
