"""The bias of a polynomial of degree at most 2, by reducing it to Dickson's form.

With A, B and R free of u and v, uv + uA + vB + R = (u + B)(v + A) + AB + R. The two brackets are uniform and
independent of the rest, so their product halves the bias, and AB + R is a quadratic in two variables fewer.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import TypeVar

from learner.points import from_row, indicator, support, to_row
from learner.polynomial.monomials import Monomial

_FEW_PAIRS = 64  # while a step touches no more monomials than this, sets beat bit masks

Row = TypeVar("Row", set[int], int)  # the variables that one variable is multiplied by


def quadratic_bias(monomials: Iterable[Monomial], spend: Callable[[int], None] = lambda steps: None) -> Fraction:
    """The mean of (−1)^f. `spend` is told the cost of the dense part before that is begun."""
    rows: dict[int, set[int]] = defaultdict(set)
    rest = _Rest()
    for monomial in monomials:
        if len(monomial) == 2:
            rows[monomial[0]].add(monomial[1])
            rows[monomial[1]].add(monomial[0])
        elif monomial:
            rest.linear.add(monomial[0])
        else:
            rest.sign = -1
    for u in sorted(rows, key=lambda u: len(rows[u])):
        if row := rows.get(u):
            v = min(row, key=lambda v: len(rows[v]))
            if (len(row) - 1) * len(rows[v]) <= _FEW_PAIRS:
                rest.eliminate(rows, u, v, set)
    place = {u: i for i, u in enumerate(u for u, row in rows.items() if row)}
    if not rest.linear <= place.keys():
        return Fraction(0)
    k = len(place)
    spend(k * k // 2)
    rest.linear = {place[u] for u in rest.linear}
    masks = {i: from_row(indicator([place[v] for v in rows[u]], k)) for u, i in place.items()}
    for u in range(k):
        if mask := masks.get(u):
            rest.eliminate(masks, u, mask.bit_length() - 1, lambda mask: support(to_row(mask, k)))
    return Fraction(0 if rest.linear else rest.sign, 1 << rest.products)


class _Rest:
    """All of the polynomial but its monomials of degree 2, and how many products have been split off."""

    def __init__(self) -> None:
        self.linear: set[int] = set()
        self.sign = 1
        self.products = 0

    def eliminate(self, rows: dict[int, Row], u: int, v: int, members: Callable[[Row], Collection[int]]) -> None:
        has_u, has_v = u in self.linear, v in self.linear
        for row, other, partner, has_partner in (rows[u], rows[v], v, has_v), (rows[v], rows[u], u, has_u):
            variables = members(row)
            for w in variables:
                if w != partner:
                    rows[w] ^= other
            if has_partner:
                self.linear.symmetric_difference_update(variables)
        self.linear.symmetric_difference_update(members(rows.pop(u) & rows.pop(v)))  # in AB, w·w = w
        self.sign *= -1 if has_u and has_v else 1
        self.products += 1
