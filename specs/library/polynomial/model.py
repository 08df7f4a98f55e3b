"""A polynomial as a plain set of sets, with each operation done by its definition."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_, xor

from hypothesis import strategies as st

from learner import Polynomial
from learner.points import subsets
from specs.stating.scopes import Axis, described, scope_of
from specs.verdicts import Case, require

Listed = tuple[tuple[int, ...], ...]  # monomials as a caller may list them: unsorted, and with repeats
Model = frozenset[frozenset[int]]


def model(monomials: Iterable[Iterable[int]]) -> Model:
    counts = Counter(map(frozenset, monomials))
    return frozenset(monomial for monomial in counts if counts[monomial] % 2)


def times(f: Model, g: Model) -> Model:
    return model(left | right for left in f for right in g)


def value(f: Model, ones: frozenset[int]) -> int:
    return sum(monomial <= ones for monomial in f) % 2


def table(f: Model, variables: Sequence[int]) -> int:
    """Bit i is the value where bit j of i is variables[j]. All points are evaluated side by side."""
    columns: dict[int, int] = {}
    length = 1
    for variable in variables:
        columns = {i: column | column << length for i, column in columns.items()}
        columns[variable] = (1 << length) - 1 << length
        length *= 2
    return reduce(xor, (reduce(and_, map(columns.__getitem__, monomial), (1 << length) - 1) for monomial in f), 0)


def share_of_ones(f: Model) -> Fraction:
    variables = sorted(frozenset().union(*f))
    return Fraction(table(f, variables).bit_count(), 2 ** len(variables))


def require_same(found: Polynomial, expected: Model, what: str) -> None:
    canonical = {tuple(sorted(monomial)) for monomial in expected}
    require(found.monomials == canonical, f"{what} is wrong at {sorted(found.monomials ^ canonical)[:3]}")


def listings(indices: st.SearchStrategy[int], sparsity: int = 6, degree: int = 4) -> st.SearchStrategy[Listed]:
    listed = st.lists(st.lists(indices, max_size=degree).map(tuple), max_size=sparsity).map(tuple)
    return described(listed, f"of up to {sparsity} monomials of up to {degree} indices {scope_of(indices)}")


def each_listing(degree: int | None = None) -> Axis:
    """For a grid: every polynomial in its n variables, of at most this degree."""

    def values(_: int, case: Case) -> Iterable[Listed]:
        n = case["n"]
        return subsets(list(subsets(range(n), 0, n if degree is None else degree)), 0, 2**n)

    return Axis("any polynomial" + ("" if degree is None else f" with d ≤ {degree}"), values)


def drawn(variables: Sequence[int], sparsity: int, sizes: Sequence[int], seed: int = 0) -> Listed:
    """Exactly `sparsity` different monomials, of the given sizes in turn as far as there are any left."""
    draw = random.Random(seed).random  # the one method whose stream Python keeps fixed
    found: dict[tuple[int, ...], None] = {}
    turn = 0
    while len(found) < sparsity:
        shuffled = sorted(variables, key=lambda _: draw())
        found[tuple(sorted(shuffled[: sizes[turn % len(sizes)]]))] = None
        turn += 1
    return tuple(found)


def sliding(n: int, sparsity: int, degree: int) -> Listed:
    """Runs of so many variables. The first ends at x(n−1), and each next one a place earlier."""
    return tuple(tuple(range(n - j - degree, n - j)) for j in range(sparsity))
