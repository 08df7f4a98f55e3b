"""Where monomials overlap, the next ones lie beside those that are known.

The *closure* of some monomials is the family of all their subsets. A set is a candidate if most of its *facets*, which
lack one of its variables, are in the closure. Its coefficient costs one query once its subsets have been asked.
Sets are ints here, with a bit for each variable in the order of their appearance.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from learner.polynomial import Monomial

# Subsets of a larger monomial are too many to list.
_LARGEST = 24


@dataclass
class CandidateGroup:
    """Candidates of one size that miss equally many facets, each as a set and the variables that may join it."""

    waiting: deque[tuple[int, int]] = field(default_factory=deque)
    balance: float = 0  # the queries that asking them has saved


class Closure:
    def __init__(self, degree: int) -> None:
        self._degree = min(degree, _LARGEST)
        self.variables: list[int] = []
        self._bits: dict[int, int] = {}
        self._extensions = {0: 0}  # for each member, the variables that make it another member
        self._unlisted: list[int] = []
        self._kinds: defaultdict[tuple[int, int], CandidateGroup] = defaultdict(CandidateGroup)
        # For each set that was asked, the sum of the answers over the subsets of its first 0, 1, 2, … variables.
        self._sums: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self._extensions)

    def add(self, monomials: Iterable[Monomial], most: float) -> int:
        """Take in monomials, the smallest first, while the closure has at most so many members. Say how many wait."""
        self._unlisted += (self._as_set(monomial) for monomial in monomials if len(monomial) <= self._degree)
        self._unlisted.sort(key=int.bit_count, reverse=True)
        new: list[int] = []
        while self._unlisted and self._list(self._unlisted[-1], new, most):
            self._unlisted.pop()
        for member in new:
            self._propose_above(member)
        return len(self._unlisted)

    def plan(self, most: float, trial: float, *, is_bold: bool) -> dict[int, CandidateGroup]:
        """Up to `most` sets to ask, each after its subsets. No kind of candidate may lose more than `trial` queries.

        A bold plan also has candidates that miss half of their facets or more.
        """
        planned: dict[int, CandidateGroup] = {}
        for (missing, size), kind in sorted(self._kinds.items()):
            if 2 * missing >= size and not is_bold:
                continue
            before, waiting = len(planned), kind.waiting
            limit = min(most, before + kind.balance + trial + (0 if missing else len(self)))
            while waiting and len(planned) < limit:
                member, joining = waiting.popleft()
                while joining and self._plan(member | joining & -joining, kind, planned, limit):
                    joining &= joining - 1
                if joining:
                    waiting.appendleft((member, joining))
            if len(planned) > before:  # the best candidates come first, so old savings say little
                kind.balance = min(kind.balance, 0) - (len(planned) - before)
        return planned

    def coefficients(self, planned: Iterable[int], words: Sequence[int]) -> Iterator[int]:
        """From the answers of all outputs at the planned sets, their coefficients: Möbius's transform, set by set."""
        known = self._sums
        for subset, word in zip(planned, words, strict=True):
            known[subset] = [word, *(word := word ^ known[subset ^ bit][i] for i, bit in enumerate(_bits(subset)))]
            yield word

    def monomial(self, subset: int) -> Monomial:
        return tuple(sorted([self.variables[bit.bit_length() - 1] for bit in _bits(subset)]))

    def _as_set(self, monomial: Monomial) -> int:
        for variable in monomial:
            if variable not in self._bits:
                self._bits[variable] = 1 << len(self.variables)
                self.variables.append(variable)
        return sum(map(self._bits.__getitem__, monomial))

    def _list(self, subset: int, new: list[int], most: float) -> bool:
        extensions = self._extensions
        if subset not in extensions:
            bits = _bits(subset)
            for bit in bits:
                if subset ^ bit not in extensions and not self._list(subset ^ bit, new, most):
                    return False
            if len(extensions) >= most:
                return False
            for bit in bits:
                extensions[subset ^ bit] |= bit
            extensions[subset] = 0
            new.append(subset)
        return True

    def _propose_above(self, member: int) -> None:
        if (size := member.bit_count() + 1) > self._degree:
            return
        # Which variables would make a candidate that misses at most 0, 1, 2 and 3 facets.
        none = one = two = three = ~member
        for bit in _bits(member):
            has = self._extensions[member ^ bit]
            none, one, two, three = none & has, none | one & has, one | two & has, two | three & has
        fewer = 0
        for missing, joining in enumerate((none, one, two, three)[: max(size - 1, 1)]):
            if joining != fewer:
                self._kinds[missing, size].waiting.append((member, joining ^ fewer))
            fewer = joining

    def _plan(self, subset: int, kind: CandidateGroup, planned: dict[int, CandidateGroup], limit: float) -> bool:
        known = self._sums
        if subset not in known and subset not in planned:
            for bit in _bits(subset):
                if subset ^ bit not in known and not self._plan(subset ^ bit, kind, planned, limit):
                    return False
            if len(planned) >= limit:
                return False
            planned[subset] = kind
        return True


def _bits(subset: int) -> tuple[int, ...]:
    """The lowest first. They are looked up ten places at a time."""
    bits: tuple[int, ...] = ()
    while subset:
        bits += _near_bits(part := subset & (subset & -subset) * 1023)
        subset ^= part
    return bits


@lru_cache(maxsize=1 << 14)
def _near_bits(part: int) -> tuple[int, ...]:
    return tuple(1 << i for i in range((part & -part).bit_length() - 1, part.bit_length()) if part >> i & 1)
