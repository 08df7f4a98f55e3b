"""From an output's expression in other outputs to its monomials, or to the news that it has too many."""

from collections.abc import Iterable, Sequence
from functools import reduce

from learner.adaptive.search.together.diagrams import Diagrams, Tangled
from learner.adaptive.search.together.equations import Product
from learner.adaptive.search.together.sheet import Sheet, columns_of
from learner.points import to_row, to_rows
from learner.polynomial import Monomial
from learner.randomness import Source

# A wrong expression with more monomials than this costs far more to mend than to check.
_LARGE = 1000


class Relations:
    """It keeps the diagram of each output, so a chain may go on past those that are too large to list."""

    def __init__(self, sheet: Sheet, source: Source) -> None:
        self._sheet, self._source = sheet, source
        self._n, self._found = sheet.n, sheet.found
        self._diagrams = Diagrams()
        self._outputs: dict[int, int] = {}
        self.oversized: set[int] = set()

    def expand(self, output: int, terms: Sequence[Product], most: int) -> set[Monomial] | None:
        """The monomials of a sum of terms, unless the box refutes them. With over `most`, it is `oversized`."""
        if all(term[-1:] < (self._n,) for term in terms):
            return set(terms)
        if self._diagrams.is_half_full and not self.oversized:
            self._diagrams, self._outputs = Diagrams(), {}
        diagrams = self._diagrams
        try:
            # The outputs come first, so that new variables lie above theirs.
            factors = {i: self._factor(i) for i in sorted(set().union(*terms), reverse=True)}
            products = (reduce(diagrams.multiply, map(factors.__getitem__, term), 1) for term in terms)
            f = reduce(diagrams.add, products, 0)
        except Tangled:
            return None
        if diagrams.sparsity(f) > min(most, _LARGE) and not self._is_confirmed(output, f):
            return None
        self._outputs[output] = f
        if diagrams.sparsity(f) <= most:
            return set(diagrams.monomials(f))
        self.oversized.add(output)
        return None

    def forget(self, outputs: Iterable[int]) -> None:
        """The hypotheses of these outputs are wrong."""
        for output in outputs:
            self._outputs.pop(output, None)

    def _is_confirmed(self, output: int, f: int) -> bool:
        """Whether the box agrees with a diagram, also on both sides of a point at which each variable matters.

        Random points cannot tell a long carry chain from one that is cut short and has far fewer monomials.
        """
        sheet, diagrams = self._sheet, self._diagrams
        # The terms may hold of the box while the diagram does not, since it is built on other outputs' hypotheses.
        if sheet.errors_in(output, diagrams.values(f, sheet.columns, (1 << sheet.count) - 1)):
            return False
        witnesses = diagrams.witnesses(f, [1 + weight for weight in self._source.below(1 << 16, self._n)])
        points = to_rows(sorted({side for i, point in witnesses.items() for side in (point, point ^ 1 << i)}), self._n)
        claimed = to_row(diagrams.values(f, columns_of(points), (1 << len(points)) - 1), len(points))
        errors = points[sheet.f.settle(points)[:, output] != claimed]
        # Only these join the sheet. The others would make a chain's deepest variables look well tested for its copies.
        if len(errors):
            sheet.f.doubt(errors[:1])
            sheet.ask(errors, settled=len(errors), as_equations=False)
        return not len(errors)

    def _factor(self, index: int) -> int:
        if (output := index - self._n) < 0:
            return self._diagrams.of([(index,)])
        known = self._outputs.get(output)
        if known is None or not (
            output in self.oversized or self._diagrams.sparsity(known) == len(self._found[output])
        ):
            known = self._outputs[output] = self._diagrams.of(self._found[output])
        return known
