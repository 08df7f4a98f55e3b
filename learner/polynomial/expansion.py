"""Multiplying out a formula, within a limit that is checked before the work is done."""

from collections.abc import Iterable
from itertools import chain

from learner.polynomial.monomials import Monomial, WorkLimitError
from learner.polynomial.product import multiply

MAX_NESTING = 10_000
MAX_EXPANSION = 20_000_000  # in machine words: one for each variable of each monomial written,
_WORDS_PER_MONOMIAL = 8  # and this many for the monomial itself

Sum = set[Monomial]


class Expansion:
    """The arithmetic of one formula. Its operations use up their operands, so nesting copies nothing."""

    def __init__(self) -> None:
        self._words = 0

    def product(self, factors: list[Sum]) -> Sum:
        if len(factors) == 1:
            return factors[0]
        lone = {i for factor in factors if len(factor) == 1 for monomial in factor for i in monomial}
        sums = sorted((factor for factor in factors if len(factor) != 1), key=len)
        common = {tuple(sorted(lone))}
        if not sums:
            self._charge(max(len(lone) - len(factors), 0))  # only what was copied out of brackets
            return common
        self._charge_product([common, *sums])
        product = frozenset(common)
        for factor in sums:
            product = multiply(product, frozenset(factor))
        return set(product)

    def disjunction(self, operands: list[Sum]) -> Sum:
        return negated(self.product([negated(operand) for operand in operands]))

    def overlap(self, operands: list[Sum]) -> bool:
        """Whether two of them are 1 at one point. This leaves the operands as they are."""
        earlier: Sum = set()
        for operand in filter(None, operands):
            if self.product([set(earlier), set(operand)]):
                return True
            earlier ^= operand
        return False

    def _charge_product(self, factors: list[Sum]) -> None:
        """Count what multiplying from left to right can write at most, were nothing to cancel."""
        variables: set[int] = set()
        count, degree = 1, 0
        for factor in factors:
            variables.update(chain.from_iterable(factor))
            degree = min(degree + max(map(len, factor), default=0), len(variables))
            count *= len(factor)
            self._charge(count * (degree + _WORDS_PER_MONOMIAL))
            count = min(count, 1 << len(variables))

    def _charge(self, words: int) -> None:
        self._words += words
        if self._words > MAX_EXPANSION:
            raise WorkLimitError(
                f"multiplied out, the products up to here may pass the limit of {MAX_EXPANSION:,} words "
                f"({_WORDS_PER_MONOMIAL} for each monomial, and one for each of its variables)"
            )


def total(operands: Iterable[Sum]) -> Sum:
    *smaller, result = sorted(operands, key=len)
    for operand in smaller:
        result ^= operand
    return result


def negated(operand: Sum) -> Sum:
    operand ^= {()}
    return operand
