"""JSON that comes from outside: stored, imported or carried in a link. Past its limits it is refused at once."""

import json
import re
import zlib
from binascii import a2b_base64, b2a_base64
from itertools import accumulate
from typing import Any

from ...api.errors import RuleError
from ...api.language import tr
from ...api.words import shown

LARGEST_STATE = 500_000
_LARGEST_BYTES = 4 * LARGEST_STATE
DEEPEST = 40


def dump(data: object) -> str:
    """Compact JSON on one line."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def parse(text: str, limit: int = LARGEST_STATE) -> Any:
    if len(text) > limit:
        raise RuleError(tr("It is past the limit of {limit} characters.", limit=shown(limit)))
    # Counted before parsing, because deep nesting overflows the browser's stack and takes Python with it.
    outside_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    if (
        max(accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", outside_strings)), default=0)
        > DEEPEST
    ):
        raise RuleError(tr("It is nested more than {limit} deep.", limit=DEEPEST))
    try:
        return json.loads(text)
    except ValueError:
        raise RuleError(tr("It is damaged or cut short.")) from None


def pack(text: str) -> str:
    """Text squeezed into characters that are safe in an address."""
    return (
        b2a_base64(zlib.compress(text.encode(errors="surrogatepass")), newline=False)
        .decode()
        .translate(str.maketrans("+/", "-_", "="))
    )


def unpack(packed: str) -> str:
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(a2b_base64(packed.translate(str.maketrans("-_", "+/")) + "=="), _LARGEST_BYTES + 1)
        if len(data) > _LARGEST_BYTES:
            raise RuleError(tr("It is past the limit of {limit} characters.", limit=shown(LARGEST_STATE)))
        if inflater.eof:
            return data.decode(errors="surrogatepass")
    except RuleError:
        raise
    except (ValueError, zlib.error):
        pass
    raise RuleError(tr("It is damaged or cut short."))
