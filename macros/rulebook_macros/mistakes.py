"""Tells an author what went wrong, and where, without a traceback through our code."""

import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path

from rules_core.api.errors import AuthorError, RuleError


class BuildError(Exception):
    """A message that is ready to print. `field` is the input at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


@contextlib.contextmanager
def explained(root: Path, rules: Path, place: str = "") -> Iterator[None]:
    """Turn anything raised inside into a BuildError that names `place` and the line in the author's own rules."""
    try:
        yield
    except BuildError:
        raise
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).is_relative_to(rules)]
        where = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else ""
        if isinstance(error, AuthorError | RuleError):
            where, cause = getattr(error, "where", "") or where, str(error)
        elif isinstance(error, SyntaxError):
            where, cause = f"{error.filename}:{error.lineno}", f"{type(error).__name__}: {error.msg}"
        else:
            # This form carries Python's own "Did you mean", where the version has it.
            cause = "".join(traceback.TracebackException.from_exception(error).format_exception_only()).strip()
        message = ": ".join(filter(None, (place, where, cause)))
        raise BuildError(message.replace(f"{root}{Path('/')}", ""), getattr(error, "field", None)) from None
