"""What the words round some dice say about them. A button must never roll something other than its sentence says."""

import re
from collections.abc import Iterable

from ..expressions import Expression
from ..numbered import Pool

# How far from the dice any of these words are looked for.
NEAR = 120
# Thai, Chinese, Japanese and Korean put no space between dice and the words on either side.
UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"


def any_of(text: str) -> str:
    return f"(?:{'|'.join(text.split()).replace('_', ' ')})"


_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT = rf"(?:[1-9]|{'|'.join(_COUNTS)})"
_KEEP, _DROP = (
    any_of("keep tak(?:e|(?=ing)) us(?:e|(?=ing)) pick choos(?:e|(?=ing))"),
    any_of("dropp? discard remov(?:e|(?=ing)) ignor(?:e|(?=ing))"),
)
_HIGH, _LOW = any_of("highest higher largest larger greatest greater"), any_of("lowest lower smallest smaller lesser")
_CHOICE = re.compile(
    rf"(?P<twice> twice)?[,;.]? \(?(?:and )?(?:then )?(?:{_KEEP}|(?P<drop>{_DROP}))(?:ing)? (?:only )?(?:the )?"
    rf"(?:(?P<before>{_COUNT}) )?(?:(?P<high>{_HIGH})|{_LOW})(?: (?P<after>{_COUNT}))?"
    r"(?: (?:die|dice|rolls?|results?|values?|numbers?|one|scores?)){0,2}(?: of the two)?"
    r"(?= ?[.,;:!)]| (?:and|for|to|as) |\s*$)",
    re.IGNORECASE,
)
# In English, German, French, Spanish, Portuguese, Italian, Dutch, Swedish, Polish, Czech, Russian, Japanese
# and Chinese.
_EXTREME = re.compile(
    rf"(?<!\w)(?<!or )(?<!oder )(?<!ou )(?<!o )(?:"
    rf"(?:{_KEEP}|{_DROP})(?:s|ing)? (?:\w+ ){{0,3}}(?:{_HIGH}|{_LOW}|best|worst|better|worse|middle)\b"
    rf"|(?:{_HIGH}|{_LOW}|best|worst) (?:\w+ )?(?:die|dice|of|counts)\b"
    + "|"
    + any_of(
        r"höchst höhere niedrigst niedrigere bessere schlechtere plus_(?:haut|bas|élevé|faible|grand|petit) meilleur "
        r"más_(?:alt|baj) (?:el|o|los)_(?:mayor|maior|menor|mejor|peor) mais_(?:alt|baix) più_(?:alt|bass) hoogste "
        r"laagste högsta lägsta (?:naj|nej)?(?:wyższ|niższ|vyšš|nižš) "
        r"наи(?:больш|меньш) (?:больш|меньш|лучш|худш)(?:ий|ее|ую)"
    )
    + ")|高い方|低い方|大きい方|小さい方|最も[高低大小]|[最较較][高低大小]",
    re.IGNORECASE,
)
_NOT_A_SUM = re.compile(
    r"\b(?:re-?roll\w* (?:any |all )?(?:[0-9]+'?s|ones|results? of)"
    r"|count\w* (?:the |each |every )?(?:\w+ )?(?:success|hit|six|[0-9])"
    r"|as (?:the )?(?:tens|ones|digits)|(?:each|every|any) (?:die|[0-9]+\+?) (?:\w+ ){0,4}is a (?:success|hit))",
    re.IGNORECASE,
)
_WITH = any_of("with at mit avec con com")
_ONLY_SOMETIMES = r" (?:if|when|while|against|on)\b"
_ALTERED = re.compile(
    rf",? \(?(?:with (?:dis)?advantage(?!{_ONLY_SOMETIMES})"
    r"|exploding|halved|doubled|(?:divided|multiplied) by|keep|drop)\b",
    re.IGNORECASE,
)
_SIGNS_IN_WORDS = any_of(
    "plus minus times mal weniger geteilt_durch fois moins divisé_par más menos mais vezes più meno keer gånger razy "
    "krát плюс минус умножить_на"
)
# Arithmetic that goes on in words, or in signs that the notation does not have.
_ARITHMETIC = re.compile(
    rf"\s+{_SIGNS_IN_WORDS}\s+(?:[0-9]+(?![0-9dDwW]| \([0-9])|your|the|its|their|[A-Z]{{2}})"
    r"|\s*\(\s*[x×]\s*[0-9]|[,'’]000|\s*[(\[]\s*[-+−–]\s*[0-9]+\s*[)\]]|[—―](?:[0-9]|d[0-9])|\s*[·⋅∙]\s*[0-9]|•[0-9]"
)
_SENTENCE_END = re.compile(r"[.!?。](?:\s|$)|。|\n[-*]")
HARM = any_of(
    "damage dmg hp hit_points? points? wounds? mortal stress strain sanity bludgeoning piercing slashing acid cold "
    "fire force lightning necrotic poison psychic radiant thunder schaden dégâts daño"
)
_GOES_WITH_A_SUM = re.compile(rf"\s*(?:{HARM}|{any_of('and or if when for each per')})\b", re.IGNORECASE)
_DISTANCE = re.compile(
    r"""[- ]?(?:(?:ft|foot|feet|yards?|yd|m|meters?|metres?|squares?|radius|range)\b|['’"”])""", re.IGNORECASE
)
_PLACE = re.compile(
    r"(?<!\w)"
    + any_of(
        "room area hex map table figure section appendix door cell location zone level page chapter square corridor "
        "chamber building vitamin raum feld salle pièce sala stanza"
    )
    + r"s? \Z",
    re.IGNORECASE,
)
_POINTING = re.compile(r"(?<!\w)(?:in|into|at|from|see|towards?) \Z", re.IGNORECASE)
_LABEL = re.compile(r"(?<!\w)(?:[ABCEFG][0-9]{1,2}|D(?:[1579]|1[13-9]))(?!\w)")
_EXPLODING = re.compile(r"explo[dst]|open-ended", re.IGNORECASE)


def as_chosen(notation: str, roll: Expression, after: str) -> str | None:
    """The notation for dice that a plain phrase follows, such as "and keep the lower"."""
    choice = _CHOICE.match(after)
    if not choice:
        return None
    number = (choice["before"] or choice["after"] or "1").lower()
    count, keeps_high = _COUNTS.get(number) or int(number), bool(choice["high"]) != bool(choice["drop"])
    if choice["twice"]:
        return f"{'max' if keeps_high else 'min'}({notation}, {notation})" if count == 1 else None
    is_plain = re.fullmatch(r"[0-9]+[dDwW][0-9]+!?", notation) and isinstance(roll, Pool) and count < roll._count
    # "Keep the highest dice" does not say how many.
    if not is_plain or (number == "1" and re.search(r"(?:dice|rolls|results|values|numbers|scores)\b", choice[0])):
        return None
    return f"{notation}{'d' if choice['drop'] else 'k'}{'h' if choice['high'] else 'l'}{count}"


def chooses(text: str) -> str:
    """Any words that pick among dice, where a sum would add them all."""
    return match[0] if (match := _EXTREME.search(text)) else ""


def unrollable_words(roll: Expression, before: str, after: str) -> str:
    """Words of the same sentence that make something other than a sum of these dice."""
    if altered := _ALTERED.match(after):
        return altered[0].strip(", (")
    pools = [pool for pool in roll._leaves() if isinstance(pool, Pool)]
    is_handful = sum(pool._count for pool in pools) > 1 and all(len(pool._ranks) == pool._count for pool in pools)
    if not (is_handful or after.startswith(" twice")) or (
        _GOES_WITH_A_SUM.match(after) and re.match(rf"\s*{HARM}", after, re.IGNORECASE)
    ):
        return ""
    # Whatever follows other dice is about those.
    rest = re.split(r"\b[0-9]*[dDwW][0-9]", _SENTENCE_END.split(after)[0])[0]
    leading = re.search(rf"(?:{_HIGH}|{_LOW}|best|worst)(?: \w+)? (?:of|on|from) \Z", before, re.IGNORECASE)
    found = leading or _CHOICE.match(after) or _EXTREME.search(rest) or _NOT_A_SUM.search(rest)
    return found[0].strip(",;. (") if found else ""


def way_said(ways: Iterable[str], after: str) -> str | None:
    """The label that follows some dice, as in "d20 + 5 with advantage"."""
    said = (way for way in ways if re.match(rf"(?i),? \(?{_WITH} {re.escape(way)}\b(?!{_ONLY_SOMETIMES})", after))
    return next(said, None)


def goes_on(after: str) -> bool:
    return bool(_ARITHMETIC.match(after))


def ends_a_sum(after: str) -> bool:
    """Whether the word after a number shows that the number is part of the roll, as in "1d8 +2 damage"."""
    return bool(_GOES_WITH_A_SUM.match(after))


def is_distance(after: str) -> bool:
    return bool(_DISTANCE.match(after))


def is_a_name(written: str, before: str, after: str) -> bool:
    """Room D4 and a D20 Test are written like dice."""
    if not re.fullmatch("[dDW][0-9]+", written) or re.match(rf"\s*{HARM}\b", after, re.IGNORECASE):
        return False
    if written[0] != "D":
        return written[0] == "W" and bool(_PLACE.search(before))
    heads_a_line = not before.strip() and re.match(r"(?:[.:]| [-–—]) [A-Z][a-z]", after)
    in_a_title = re.match(r" [A-Z][a-z]", after) and not re.search(r"(?i)\b(?:roll|throw)\w* (?:an? )?\Z", before)
    is_pointed_at = _PLACE.search(before) or (_POINTING.search(before) and not re.match(r" [a-z]+s\b", after))
    return bool(heads_a_line or in_a_title or is_pointed_at or _LABEL.search(f"{before} {after}"))


def explodes(before: str, after: str) -> bool:
    """Whether an exclamation mark straight after dice is part of them, and not the end of a sentence."""
    if re.match(r"\s*(?:[-+−–×*/>≥=,;:.!]|x ?[0-9])| [a-zß-ÿа-я(]", after) and not re.match(r"\s+[-–] [A-Z]", after):
        return True
    if after[:1] == ")" and re.search(r"\([^()]*[-+−–×*,] ?\Z", before):
        return True
    start = re.split(r"[.?。]\s|(?<![0-9])!\s|[(\[]", before)[-1]
    stands_alone = not re.search(r"[^\W\d]{2}", re.sub("max|min", "", start)) and (
        not after.strip() or after[0] in ")]"
    )
    return stands_alone or bool(re.search(r"[dDwW][0-9]+!", start) or _EXPLODING.search(start))
