"""Tells an author what went wrong, and where, without a traceback through our code."""

import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path

from rules_core.api.errors import AuthorError, RuleError, did_you_mean


class BuildError(Exception):
    """A message that is ready to print. `field` is the input at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


@contextlib.contextmanager
def explained(root: Path, rules: Path, place: str, otherwise: str) -> Iterator[None]:
    """Turn anything raised inside into a BuildError that names `place` and the line in the author's own rules.

    `otherwise` stands in for that line when the error did not pass through those rules.
    """
    try:
        yield
    except BuildError:
        raise
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).is_relative_to(rules)]
        where = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else otherwise
        if isinstance(error, AuthorError | RuleError):
            where, cause = getattr(error, "where", "") or where, str(error)
        elif isinstance(error, SyntaxError):
            where, cause = f"{error.filename}:{error.lineno}", f"{type(error).__name__}: {error.msg}"
        else:
            cause = f"{type(error).__name__}: {error}{_nearest_name(error)}"
        message = ": ".join(filter(None, (place, where, cause)))
        raise BuildError(message.replace(f"{root}{Path('/')}", ""), getattr(error, "field", None)) from None


def _nearest_name(error: Exception) -> str:
    if isinstance(error, NameError) and error.name:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        offer = did_you_mean(error.name, [*frame.f_locals, *frame.f_globals])
    elif isinstance(error, AttributeError) and error.name:
        offer = did_you_mean(error.name, [name for name in dir(error.obj) if not name.startswith("_")])
    else:
        return ""
    return f". {offer}" if offer.startswith("Did") else ""
