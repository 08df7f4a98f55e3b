"""Where monomials overlap, the next ones lie beside those that are known.

The *closure* of some monomials is the family of all their subsets. A set is a candidate if most of its *facets*, which
lack one of its variables, are in the closure. Its coefficient costs one query once its subsets have been asked.
Sets are ints here, with a bit for each variable in the order of their appearance.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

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
        self._bit_of: dict[int, int] = {}
        self._variable_of: dict[int, int] = {}
        self._bits = BitsOfSets({0: ()})
        self._extensions = {0: 0}  # for each member, the variables that make it another member
        self._unlisted: list[int] = []
        self._kinds: defaultdict[tuple[int, int], CandidateGroup] = defaultdict(CandidateGroup)
        # For each set that was asked, the sum of the answers over the subsets of its first 0, 1, 2, … variables.
        self._sums: dict[int, tuple[int, ...]] = {}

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
        known = self._sums
        for (missing, size), kind in sorted(self._kinds.items()):
            if 2 * missing >= size and not is_bold:
                continue
            before, waiting = len(planned), kind.waiting
            limit = min(most, before + kind.balance + trial + (0 if missing else len(self)))
            while waiting and len(planned) < limit:
                member, joining = waiting.popleft()
                while joining:
                    subset = member | (bit := joining & -joining)
                    if subset not in known and subset not in planned and not self._plan(subset, kind, planned, limit):
                        break
                    joining ^= bit
                if joining:
                    waiting.appendleft((member, joining))
            if len(planned) > before:  # the best candidates come first, so old savings say little
                kind.balance = min(kind.balance, 0) - (len(planned) - before)
        return planned

    def coefficients(self, planned: Iterable[int], words: Sequence[int]) -> Iterator[int]:
        """From the answers of all outputs at the planned sets, their coefficients: Möbius's transform, set by set."""
        known, bits = self._sums, self._bits
        for subset, word in zip(planned, words, strict=True):
            sums = [word]
            for i, bit in enumerate(bits[subset]):
                word ^= known[subset ^ bit][i]
                sums.append(word)
            known[subset] = tuple(sums)  # which the garbage collector does not have to visit
            yield word

    def monomial(self, subset: int) -> Monomial:
        return tuple(sorted(map(self._variable_of.__getitem__, self._bits[subset])))

    def _as_set(self, monomial: Monomial) -> int:
        subset, bit_of = 0, self._bit_of
        for variable in monomial:
            if variable not in bit_of:
                bit = bit_of[variable] = 1 << len(self.variables)
                self._variable_of[bit] = variable
                self.variables.append(variable)
            subset |= bit_of[variable]
        return subset

    def _list(self, subset: int, new: list[int], most: float) -> bool:
        extensions = self._extensions
        if subset not in extensions:
            bits = self._bits[subset]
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
        none = one = two = three = (1 << len(self.variables)) - 1 ^ member
        extensions = self._extensions
        for bit in self._bits[member]:
            has = extensions[member ^ bit]
            three = two | three & has
            two = one | two & has
            one = none | one & has
            none &= has
        fewer = 0
        for missing, joining in enumerate((none, one, two, three)[: max(size - 1, 1)]):
            if joining != fewer:
                self._kinds[missing, size].waiting.append((member, joining ^ fewer))
            fewer = joining

    def _plan(self, subset: int, kind: CandidateGroup, planned: dict[int, CandidateGroup], limit: float) -> bool:
        """Plan a new set after its subsets, and say whether there was room."""
        known = self._sums
        for bit in self._bits[subset]:
            facet = subset ^ bit
            if facet not in known and facet not in planned and not self._plan(facet, kind, planned, limit):
                return False
        if len(planned) >= limit:
            return False
        planned[subset] = kind
        return True


class BitsOfSets(dict[int, tuple[int, ...]]):
    """The lowest first."""

    def __missing__(self, subset: int) -> tuple[int, ...]:
        highest = 1 << subset.bit_length() - 1
        bits = self[subset] = (*self[subset ^ highest], highest)
        return bits
