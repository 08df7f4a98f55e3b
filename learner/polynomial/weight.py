"""The exact share of points at which a polynomial is 1.

It is found through the bias, the mean of (−1)^f, which is a product over the parts of f that share no
variable. A part is solved by its truth table if it has few variables, by Dickson's form if it is quadratic,
and by inclusion and exclusion if it is short or narrow. Otherwise it is split on its busiest variable, until one of
these holds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from learner.points import from_row, indicator
from learner.polynomial.monomials import Monomial, Terms, WorkLimitError
from learner.polynomial.quadratic import quadratic_bias
from learner.polynomial.tables import to_table

WORK_LIMIT = 5_000_000  # a step is about the time that it takes to look at one variable of one monomial

_PRINTABLE_BITS = 14_284  # the longest power of two within Python's 4,300 digits
_STEPS_PER_BRANCH = 100
_TABLE_ENTRIES_PER_STEP = 256
_MASK_BITS_PER_STEP = 512
_SPLITS_PER_TABLE = 4  # a table is preferred while it costs no more than this many splits
_NARROW = 8  # up to 2^8 unions at a time, inclusion and exclusion costs no more than a split
_SHORT = 20  # and up to 2^20 of them fit in memory


class _Part(NamedTuple):
    monomials: list[Monomial]  # neighbours stand close together
    occurrences: dict[int, list[int]]  # for each variable, the places of its monomials, in order


class _LongFraction(Fraction):
    """Prints its denominator as a power of two, since Python refuses to print an int of thousands of digits."""

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/2**{self.denominator.bit_length() - 1}"

    def __repr__(self) -> str:
        return f"Fraction({str(self).replace('/', ', ')})"

    def __format__(self, specification: str) -> str:
        return super().__format__(specification) if specification else str(self)


def weight(monomials: Terms, work_limit: int) -> Fraction:
    is_quadratic = max(map(len, monomials), default=0) <= 2
    bias = quadratic_bias(monomials) if is_quadratic else _Search(work_limit, free=_size(monomials)).bias(monomials)
    share = (1 - bias) / 2
    return _LongFraction(share) if share.denominator.bit_length() > _PRINTABLE_BITS else share


class _Search:
    def __init__(self, work_limit: int, free: int) -> None:
        self._work_limit = work_limit
        self._steps = -free
        self._known: dict[Terms, Fraction] = {}

    def bias(self, monomials: Terms) -> Fraction:
        # The answer is `total` plus the weighted biases of what is pending. Taking the largest first lets
        # branches that meet again be merged, and only the lesser parts recurse, so the stack stays shallow.
        total = Fraction(0)
        pending = {_size(monomials): {monomials: Fraction(1)}}
        while pending:
            for terms, share in pending.pop(size := max(pending)).items():
                self._spend(size + _STEPS_PER_BRANCH)
                *lesser, part = sorted(_parts(terms), key=lambda part: len(part.monomials))
                for bias, count in Counter(map(self._remembered_bias, lesser)).items():
                    share *= bias**count
                if not share:
                    continue
                if (solved := self._solve(part)) is not None:
                    total += share * solved
                    continue
                for branch, chance in _split(part):
                    waiting = pending.setdefault(_size(branch), {})
                    waiting[branch] = waiting.get(branch, 0) + share * chance
        return total

    def _remembered_bias(self, part: _Part) -> Fraction:
        terms = frozenset(part.monomials)
        if terms not in self._known:
            solved = self._solve(part)
            self._known[terms] = self.bias(terms) if solved is None else solved
        return self._known[terms]

    def _solve(self, part: _Part) -> Fraction | None:
        """The bias, if a direct way is cheaper than splitting."""
        count, entries = len(part.monomials), 1 << len(part.occurrences)
        if count <= 1:
            return Fraction(entries - 2 * count, entries)
        if entries <= _SPLITS_PER_TABLE * _TABLE_ENTRIES_PER_STEP * _size(part.monomials):
            self._spend(entries // _TABLE_ENTRIES_PER_STEP)
            return Fraction(entries - 2 * to_table(part.monomials, list(part.occurrences)).bit_count(), entries)
        if max(map(len, part.monomials)) <= 2:
            self._spend(_size(part.monomials))
            return quadratic_bias(part.monomials, self._spend)
        # Each monomial may double the unions, while it takes about four cycles to double the splits.
        is_short = count <= _SHORT and count <= _NARROW + _cycles(part) // 4
        return self._by_inclusion(part, most_unions=1 << (count if is_short else _NARROW))

    def _by_inclusion(self, part: _Part, most_unions: int) -> Fraction | None:
        """Multiply out (−1)^f = ∏(1 − 2M), and sum over each variable once its last monomial is in."""
        k = len(part.occurrences)
        place = {variable: i for i, variable in enumerate(part.occurrences)}
        coefficients = {0: 1}
        for step, monomial in enumerate(part.monomials):
            self._spend(len(coefficients) * (2 + k // _MASK_BITS_PER_STEP))
            mask = from_row(indicator([place[i] for i in monomial], k))
            done = from_row(indicator([place[i] for i in monomial if part.occurrences[i][-1] == step], k))
            rest = ~done
            following: dict[int, int] = defaultdict(int)
            for union, coefficient in coefficients.items():
                following[union & rest] += coefficient << (done & ~union).bit_count()
                following[(union | mask) & rest] -= 2 * coefficient
            if len(following) > most_unions:
                return None
            coefficients = following
        return Fraction(coefficients[0], 1 << k)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._work_limit:
            raise WorkLimitError(
                f"the exact distance takes more than work_limit = {self._work_limit:,} steps; "
                "raise that, or compare the two polynomials at random points"
            )


def _size(monomials: Iterable[Monomial]) -> int:
    return sum(map(len, monomials))


def _parts(monomials: Terms) -> Iterator[_Part]:
    """The constant, and the summands that share no variable, each found breadth first."""
    yield _Part([()] if () in monomials else [], {})
    listed = sorted(filter(None, monomials))
    unvisited = defaultdict(list)
    for number, monomial in enumerate(listed):
        for variable in monomial:
            unvisited[variable].append(number)
    placed: set[int] = set()
    for first in range(len(listed)):
        part, queue = _Part([], defaultdict(list)), [first]
        for number in queue:
            if number not in placed:
                placed.add(number)
                for variable in listed[number]:
                    queue += unvisited.pop(variable, ())
                    part.occurrences[variable].append(len(part.monomials))
                part.monomials.append(listed[number])
        if part.monomials:
            yield part


def _cycles(part: _Part) -> int:
    """How many more ties hold the monomials together than would in a tree."""
    ties = set(map(tuple, part.occurrences.values()))
    return sum(len(tie) - 1 for tie in ties) - len(part.monomials) + 1


def _split(part: _Part) -> Iterator[tuple[Terms, Fraction]]:
    """Shannon's expansion on the busiest variable, together with those that occur exactly where it does."""
    touched = [part.monomials[place] for place in max(part.occurrences.values(), key=len)]
    block = set(touched[0]).intersection(*touched)
    all_set = Fraction(1, 1 << len(block))
    others = frozenset(part.monomials).difference(touched)
    yield others, 1 - all_set
    yield others ^ {tuple([i for i in monomial if i not in block]) for monomial in touched}, all_set
