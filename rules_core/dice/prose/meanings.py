"""What an author says that their notation means, such as that d8+d8 keeps the higher die."""

import re
from collections.abc import Mapping

from ...api.errors import RuleError, quoted
from ..notation import MINUSES, parse
from .advantage import Ways
from .phrases import Match, Phrase

_ANY_NUMBER = "[NMXYZ]"
_DIE = r"d[0-9%f]"
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5E)}
# The letter that stands for a die, where that is not d or W.
_LETTERS = {"ru": "кдk", "uk": "кдk", "bg": "кд", "pl": "k", "cs": "k", "sk": "k", "hu": "k", "fi": "n"}
_LETTERS |= dict.fromkeys(("sv", "da", "nb", "nn", "no"), "t")


def meanings_in(language: str) -> dict[str, object]:
    return {f"N{letter}X": "NdX" for letter in _LETTERS.get(re.split("[-_]", language)[0].lower(), "")}


class Meanings:
    """Pairs of notation as it is written and as it is rolled. In both, N, M, X, Y and Z stand for any number.

    Notation that means False is not a roll. Whatever is not notation is a `Phrase`, and a mapping gives `Ways`.
    """

    def __init__(self, meanings: Mapping[str, object]) -> None:
        self._rules: list[tuple[str, re.Pattern[str], str | None]] = []
        self.setting = dict(meanings)
        self._letters, self._phrases, self._ways = "", list[Phrase](), list[Ways]()
        for written, meant in meanings.items():
            if meant == "NdX" and (other := re.fullmatch(r"N([^\W\ddDwW])X", str(written))):
                self._letters += other[1]
                continue
            if isinstance(meant, Mapping):
                self._ways.append(Ways(str(written), meant))
                continue
            if not (isinstance(written, str) and (meant is False or isinstance(meant, str))):
                raise RuleError(f"Give {quoted(str(written))} some notation as its meaning, or false.")
            if not _is_notation(written):
                self._phrases.append(Phrase(written, meant or None))
                continue
            if unknown := set(re.findall(_ANY_NUMBER, meant or "")) - set(written):
                raise RuleError(
                    f"The meaning of {quoted(written)} uses {min(unknown)}, which stands for nothing there."
                )
            parse(re.sub(_ANY_NUMBER, "6", meant or written))
            self._rules.append((written, _pattern(written), meant or None))

    def with_ways(self, ways: Mapping[str, object]) -> "Meanings":
        """An author who gives any ways of their own, even an empty set of them, has no others added."""
        return self if self._ways or not ways else Meanings({**ways, **self.setting})

    def may_have_phrases(self, html: str) -> bool:
        return any(phrase.may_be_in(html) for phrase in self._phrases)

    def phrases_in(self, text: str) -> list[Match]:
        """In order. Of two that overlap, the earlier wins, then the longer, and then 0d over Nd."""
        found = ((match, phrase.generality) for phrase in self._phrases for match in phrase.matches(text))
        matches: list[Match] = []
        for match, _ in sorted(found, key=lambda each: (each[0].start, -each[0].end, each[1])):
            if not matches or match.start >= matches[-1].end:
                matches.append(match)
        return matches

    def ways(self, notation: str) -> dict[str, str]:
        """What else a roll may be thrown as, by label."""
        return next(filter(None, (each.of(notation) for each in self._ways)), {})

    def respelled(self, text: str) -> str:
        """Text of the same length, with plain digits and signs, and d for any other letter that stands for a die."""
        text = text.translate(_FULL_WIDTH)
        letter = rf"(?i)(?<![^\W\d])[{self._letters}](?=[0-9])"
        return re.sub(letter, lambda found: "D" if found[0].isupper() else "d", text) if self._letters else text

    def names(self, written: str) -> bool:
        return any(pattern.fullmatch(_normal(written.lower())) for _, pattern, _ in self._rules)

    def of(self, written: str) -> str | None:
        """The notation to roll, or None for no roll. A RuleError says that a meaning fits only part of it."""
        normal = _normal(written.lower())
        for _, pattern, meant in self._rules:
            if match := pattern.fullmatch(normal):
                return meant and _filled(meant, match)
        meant_in_parts = self._in_parts(normal, normal)
        return written if meant_in_parts == normal else meant_in_parts

    def _in_parts(self, part: str, whole: str) -> str:
        for name, pattern, meant in self._rules:
            if meant and (match := pattern.search(part)):
                before, after = part[: match.start()], part[match.end() :]
                # d8+d8+d8 is not a pair and a spare die, nor is d8+d8*2 a pair that is doubled.
                if re.search("[-+*]", match[0]) and (
                    re.search(_DIE, whole.replace(match[0], "", 1)) or before[-1:] in ("-", "*") or after[:1] == "*"
                ):
                    raise RuleError(f"Only part of it is {quoted(name)}. Give the whole of it a meaning too.")
                return f"{self._in_parts(before, whole)}({_filled(meant, match)}){self._in_parts(after, whole)}"
        return part


def _is_notation(written: str) -> bool:
    try:
        return any(parse(re.sub(_ANY_NUMBER, "6", written))._leaves())
    except RuleError:
        return False


def _normal(notation: str) -> str:
    """One spelling for each expression: no spaces, lower case, and a count before every die."""
    text = re.sub(r"\s", "", re.sub(r"[A-LO-W]", lambda letter: letter[0].lower(), notation))
    text = re.sub(f"[{MINUSES}]", "-", re.sub("(?<!ma)[x×]", "*", text)).replace("w", "d").replace("≥", ">=")
    return re.sub(r"(?<![\w%!])d", "1d", text)


def _pattern(written: str) -> re.Pattern[str]:
    seen: set[str] = set()

    def number(letter: re.Match[str]) -> str:
        again = letter[0] in seen
        seen.add(letter[0])
        return f"(?P={letter[0]})" if again else f"(?P<{letter[0]}>[0-9]+)"

    return re.compile(rf"(?<![\w=]){re.sub(_ANY_NUMBER, number, re.escape(_normal(written)))}(?![\w!%>])")


def _filled(meant: str, match: re.Match[str]) -> str:
    return re.sub(_ANY_NUMBER, lambda letter: match[letter[0]], meant)
