"""Hypothesis strategies that reach the hard cases, and the enumerations that exhaustive checks use."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, takewhile
from math import prod
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from learner import Polynomial
from learner.points import cube
from learner.polynomial import Monomial
from specs.stating.scopes import Axis, From, among, between, described, either, grid, scope_of
from specs.verdicts import Case

ZERO, ONE = Polynomial(), Polynomial([()])

seeds = described(st.integers(0, 2**32), "")
deltas = among(0.5, 1 / 3, 0.1, 0.01)
# Lengths on both sides of a machine word, where packed points go wrong.
lengths = either(between(1, 8), between(63, 65))


def subcube(ones: Monomial, zeros: Monomial) -> Polynomial:
    """x_I·∏(1 + x_j): 1 on a single subcube, which makes Lemmas 1 to 4 tight."""
    return prod((Polynomial([(), (j,)]) for j in zeros), start=Polynomial([ones]))


# Generators are asked for again at every draw, and Hypothesis is slow to build and validate one.
@cache
def monomials(n: int, degree: int) -> SearchStrategy[Monomial]:
    variables = st.integers(0, n - 1) | st.just(n - 1)
    return st.lists(variables, max_size=min(degree, n)).map(lambda drawn: tuple(sorted(set(drawn))))


@cache
def polynomials(n: int, degree: int | None = None, sparsity: int = 8) -> SearchStrategy[Polynomial]:
    """A polynomial within the bounds: a plain sum, a subcube, a chain of nested monomials, or a constant."""
    limits = f"s ≤ {sparsity}" if degree is None else f"d ≤ {degree}, s ≤ {sparsity}"
    return described(_polynomials(n, degree, sparsity), f"with n = {n}, {limits}")


_SHAPES = st.sampled_from(["sum", "sum", "sum", "subcube", "subcube", "chain", "constant"])


@cache
@st.composite
def _polynomials(draw: DrawFn, n: int, degree: int | None, sparsity: int) -> Polynomial:
    terms = monomials(n, n if degree is None else degree)
    match draw(_SHAPES):
        case "subcube":
            variables = draw(st.permutations(draw(terms)))
            zeros = draw(st.integers(0, min(len(variables), sparsity.bit_length() - 1)))
            return subcube(tuple(variables[zeros:]), tuple(variables[:zeros]))
        case "chain":
            variables = draw(st.permutations(draw(terms)))
            return Polynomial([variables[:size] for size in range(len(variables), -1, -1)][:sparsity])
        case "constant":
            return draw(st.sampled_from([ZERO, ONE]))
    return Polynomial(draw(st.sets(terms, min_size=1, max_size=sparsity)))


def targets(
    max_degree: int = 4, max_sparsity: int = 8, n: SearchStrategy[int] = lengths
) -> SearchStrategy[dict[str, Any]]:
    """A case for an `Instance`: f, n, degree, sparsity and seed. The promises are true, and often tight."""
    return described(
        _targets(max_degree, max_sparsity, n), lambda: f"n {scope_of(n)}, d ≤ {max_degree}, s ≤ {max_sparsity}"
    )


@st.composite
def _targets(draw: DrawFn, max_degree: int, max_sparsity: int, n: SearchStrategy[int]) -> dict[str, Any]:
    length = draw(n)
    f = draw(_polynomials(length, max_degree, max_sparsity))
    degree, sparsity = max(f.degree, 0), max(f.sparsity, 1)
    return {
        "f": f,
        "n": length,
        "degree": draw(st.just(degree) | st.integers(degree, max_degree)),
        "sparsity": draw(st.just(sparsity) | st.integers(sparsity, max_sparsity)),
        "seed": draw(seeds),
    }


def with_more(cases: SearchStrategy[dict[str, Any]], **more: SearchStrategy[Any]) -> SearchStrategy[dict[str, Any]]:
    joined = st.builds(dict.__or__, cases, st.fixed_dictionaries(more))
    return described(joined, lambda: ", ".join(filter(None, [scope_of(cases), scope_of(more)])))


def every_polynomial(n: int) -> Iterator[Polynomial]:
    """All 2^(2^n) of them, those with fewest monomials first."""
    terms = [term for size in range(n + 1) for term in combinations(range(n), size)]
    for sparsity in range(len(terms) + 1):
        yield from map(Polynomial, combinations(terms, sparsity))


def each_polynomial(sparsity: int | Axis | None = None) -> Axis:
    """For a grid: those in its n variables, with no more monomials than this, which may be `SIZE`."""

    def values(size: int, case: Case) -> Iterator[Polynomial]:
        most = size if isinstance(sparsity, Axis) else sparsity
        return takewhile(lambda f: most is None or f.sparsity <= most, every_polynomial(case["n"]))

    limit = "" if sparsity is None else f" with s ≤ {'{size}' if isinstance(sparsity, Axis) else sparsity}"
    return Axis(f"any polynomial{limit}", values)


each_point = Axis("any point", lambda _, case: map(tuple, cube(case["n"]).tolist()))
each_variable = Axis("any", lambda _, case: range(case["n"]))
EVERY_FUNCTION = grid(n=From(1), f=each_polynomial())
