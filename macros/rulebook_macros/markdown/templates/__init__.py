"""The HTML that directives and tables put on a page."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules_core.api.language import tr

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["tr"] = tr


def render(template: str, **context: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(context)
