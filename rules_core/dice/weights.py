"""Arithmetic on distributions of whole numbers, each a mapping from a total to the number of ways to roll it."""

from math import comb

from ..api.errors import RuleError
from ..api.language import tr

Weights = dict[int, int]
MOST_STEPS = 3_000_000


class Work:
    """Counts what one question costs. Each step is paid for before it is taken, so a refusal is quick."""

    def __init__(self, limit: float = MOST_STEPS) -> None:
        self._left = limit

    def spend(self, steps: float, bits: float = 0) -> None:
        """Steps on long numbers cost more."""
        self._left -= int(steps * (1 + bits / 800))
        if self._left < 0:
            raise RuleError(tr("The exact odds of this roll are past the limit on work. Try fewer or smaller dice."))


def bits_of(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def clamped(weights: Weights, low: int, high: int) -> Weights:
    """Every total past a bound counts as that bound."""
    if low <= min(weights) and max(weights) <= high:
        return weights
    kept: Weights = {}
    for total, ways in weights.items():
        bounded = low if total < low else high if total > high else total
        kept[bounded] = kept.get(bounded, 0) + ways
    return kept


def added(one: Weights, other: Weights, work: Work) -> Weights:
    """The sum of two rolls."""
    bits, pairs = bits_of(one) + bits_of(other), len(one) * len(other)
    slots = max(one) - min(one) + max(other) - min(other) + 1
    if pairs < 4 * slots:
        work.spend(pairs * 2, bits)
        sums: Weights = {}
        for mine, my_ways in one.items():
            for theirs, their_ways in other.items():
                sums[mine + theirs] = sums.get(mine + theirs, 0) + my_ways * their_ways
        return sums
    # With each roll packed into one long number, a slot to a total, a single multiplication adds every pair.
    width = bits // 8 + 1
    work.spend(slots * 6 + (slots * width / 8) ** 1.585 / 8)
    return _unpacked(_packed(one, width) * _packed(other, width), width, min(one) + min(other))


def multiplied(one: Weights, other: Weights, work: Work) -> Weights:
    work.spend(len(one) * len(other) * 3, bits_of(one) + bits_of(other))
    products: Weights = {}
    for mine, my_ways in one.items():
        for theirs, their_ways in other.items():
            products[mine * theirs] = products.get(mine * theirs, 0) + my_ways * their_ways
    return products


def extreme(one: Weights, other: Weights, work: Work, *, highest: bool) -> Weights:
    """The higher or the lower of two rolls."""
    work.spend((len(one) + len(other)) * 6, bits_of(one) + bits_of(other))
    weights: Weights = {}
    mine = theirs = 0
    for total in sorted({*one, *other}, reverse=not highest):
        before = mine * theirs
        mine, theirs = mine + one.get(total, 0), theirs + other.get(total, 0)
        if ways := mine * theirs - before:
            weights[total] = ways
    return weights


def summed(die: Weights, count: int, high: int, work: Work) -> Weights:
    """The sum of `count` like dice. Totals past `high` need not be told apart."""
    low = min(die)
    if len(die) == max(die) - low + 1 and len(set(die.values())) == 1:
        return dict(enumerate(_fair_sums(len(die), count, work), low * count))
    span = min(max(die) * count, high) - low * count
    if count < 4 or span > len(die) ** 2 * count**2:
        sums = {0: 1}
        for left in reversed(range(count)):
            sums = added(sums, die, work)
            sums = clamped(sums, min(sums), high - low * left)
        return sums
    # J. C. P. Miller's recurrence for the power of a polynomial gives each sum's ways from those below it.
    work.spend(span * len(die) * (2 + bits_of(die) / 200), count * bits_of(die) / 2)
    steps, ways = sorted((face - low, each) for face, each in die.items() if face > low), [die[low] ** count]
    for total in range(1, span):
        terms = (((count + 1) * step - total) * each * ways[total - step] for step, each in steps if step <= total)
        ways.append(sum(terms) // (total * die[low]))
    ways.append(sum(die.values()) ** count - sum(ways))
    return {total: each for total, each in enumerate(ways, low * count) if each}


def _fair_sums(sides: int, count: int, work: Work) -> list[int]:
    """Each sum's ways follow from three earlier ones: differentiate ((1 − z^sides) / (1 − z))^count to see it."""
    span = count * (sides - 1)
    work.spend(span * 4, count * sides.bit_length())
    ways = [0] * sides + [1]
    for step in range(1, span // 2 + 1):
        near = (step - 1 + count) * ways[-1]
        far = (step - sides - count * sides) * ways[-sides] + (span - step + sides + 1) * ways[-sides - 1]
        ways.append((near + far) // step)
    rising = ways[sides:]
    return rising + rising[: span + 1 - len(rising)][::-1]


def kept_sum(die: Weights, count: int, ranks: range, work: Work) -> Weights:
    """The sum of some of `count` like dice, chosen by their `ranks` from the lowest."""
    falling = count - ranks.start < ranks.stop
    first, last = (count - ranks.stop, count - ranks.start) if falling else (ranks.start, ranks.stop)
    low, later = min(die), sum(die.values())
    width, slots = count * later.bit_length() // 8 + 1, len(ranks) * (max(die) - low) + 1
    work.spend(len(die) * last * (last + 3) // 2 * (8 + slots * width * (1 + width / 16) / 600) + slots * 4)

    # The faces are dealt in order, to as many dice as show each. `dealt[n]` packs the sums so far with n dice dealt.
    dealt, finished = [1] + [0] * (last - 1), 0
    for face in sorted(die, reverse=falling):
        ways, shift = die[face], (face - low) * width * 8
        later -= ways
        for done in reversed(range(last)):
            if sums := dealt[done]:
                left, counted = count - done, max(done, first)
                enough = (ways + later) ** left - later**left
                for showing in range(1, last - done):
                    choices = comb(left, showing) * ways**showing
                    dealt[done + showing] += sums * choices << shift * max(done + showing - counted, 0)
                    enough -= choices * later ** (left - showing)
                finished += sums * enough << shift * (last - counted)
    return _unpacked(finished, width, low * len(ranks))


def _packed(weights: Weights, width: int) -> int:
    slots = (weights.get(total, 0).to_bytes(width, "little") for total in range(min(weights), max(weights) + 1))
    return int.from_bytes(b"".join(slots), "little")


def _unpacked(packed: int, width: int, low: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    slots = (int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width))
    return {total: ways for total, ways in enumerate(slots, low) if ways}
