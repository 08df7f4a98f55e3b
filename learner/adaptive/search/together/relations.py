"""From an output's expression in other outputs to its monomials, or to the news that it has too many."""

from collections.abc import Iterable, Sequence
from functools import reduce

from learner.adaptive.search.together.diagrams import Diagrams, Tangled
from learner.adaptive.search.together.equations import Product
from learner.polynomial import Monomial


class Relations:
    """It keeps the diagram of each output, so a chain may go on past those that are too large to list."""

    def __init__(self, n: int, found: Sequence[set[Monomial]]) -> None:
        self._n, self._found = n, found
        self._diagrams = Diagrams()
        self._outputs: dict[int, int] = {}
        self.oversized: set[int] = set()

    def expand(self, output: int, terms: Sequence[Product], most: int) -> set[Monomial] | None:
        """The monomials of a sum of terms. If there are more than `most`, the output is `oversized`."""
        if all(term[-1:] < (self._n,) for term in terms):
            return set(terms)
        if self._diagrams.is_half_full and not self.oversized:
            self._diagrams, self._outputs = Diagrams(), {}
        diagrams = self._diagrams
        try:
            # The outputs come first, so that new variables lie above theirs.
            factors = {i: self._factor(i) for i in sorted(set().union(*terms), reverse=True)}
            products = (reduce(diagrams.multiply, map(factors.__getitem__, term), 1) for term in terms)
            f = self._outputs[output] = reduce(diagrams.add, products, 0)
        except Tangled:
            return None
        if diagrams.sparsity(f) <= most:
            return set(diagrams.monomials(f))
        self.oversized.add(output)
        return None

    def forget(self, outputs: Iterable[int]) -> None:
        """The hypotheses of these outputs are wrong."""
        for output in outputs:
            self._outputs.pop(output, None)

    def _factor(self, index: int) -> int:
        if (output := index - self._n) < 0:
            return self._diagrams.of([(index,)])
        known = self._outputs.get(output)
        if known is None or not (
            output in self.oversized or self._diagrams.sparsity(known) == len(self._found[output])
        ):
            known = self._outputs[output] = self._diagrams.of(self._found[output])
        return known
