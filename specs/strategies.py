"""Hypothesis strategies that reach the hard cases, and the enumerations that exhaustive checks use."""

from collections.abc import Iterator
from itertools import combinations
from math import prod
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from learner import Polynomial
from learner.polynomial import Monomial

ZERO, ONE = Polynomial(), Polynomial([()])

seeds = st.integers(0, 2**32)
deltas = st.sampled_from([0.5, 1 / 3, 0.1, 0.01])
# Lengths on both sides of a machine word, where packed points go wrong.
lengths = st.integers(1, 8) | st.sampled_from([63, 64, 65])


def subcube(ones: Monomial, zeros: Monomial) -> Polynomial:
    """x_I·∏(1 + x_j): 1 on a single subcube, which makes Lemmas 1 to 4 tight."""
    return prod((Polynomial([(), (j,)]) for j in zeros), start=Polynomial([ones]))


def monomials(n: int, degree: int) -> SearchStrategy[Monomial]:
    variables = st.integers(0, n - 1) | st.just(n - 1)
    return st.lists(variables, max_size=min(degree, n)).map(lambda drawn: tuple(sorted(set(drawn))))


@st.composite
def polynomials(draw: DrawFn, n: int, degree: int | None = None, sparsity: int = 8) -> Polynomial:
    """A polynomial within the bounds: a plain sum, a subcube, a chain of nested monomials, or a constant."""
    terms = monomials(n, n if degree is None else degree)
    match draw(st.sampled_from(["sum", "sum", "sum", "subcube", "subcube", "chain", "constant"])):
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


@st.composite
def targets(
    draw: DrawFn, max_degree: int = 4, max_sparsity: int = 8, n: SearchStrategy[int] = lengths
) -> dict[str, Any]:
    """A case with the keys f, n, degree, sparsity and seed. The promises are true, and often tight."""
    length = draw(n)
    f = draw(polynomials(length, max_degree, max_sparsity))
    degree, sparsity = max(f.degree, 0), max(f.sparsity, 1)
    return {
        "f": f,
        "n": length,
        "degree": draw(st.just(degree) | st.integers(degree, max_degree)),
        "sparsity": draw(st.just(sparsity) | st.integers(sparsity, max_sparsity)),
        "seed": draw(seeds),
    }


def with_more(cases: SearchStrategy[dict[str, Any]], **more: SearchStrategy[Any]) -> SearchStrategy[dict[str, Any]]:
    return st.builds(dict.__or__, cases, st.fixed_dictionaries(more))


def every_polynomial(n: int) -> Iterator[Polynomial]:
    """All 2^(2^n) of them, those with fewest monomials first."""
    terms = [term for size in range(n + 1) for term in combinations(range(n), size)]
    for sparsity in range(len(terms) + 1):
        yield from map(Polynomial, combinations(terms, sparsity))


def every_target(n: int, max_sparsity: int | None = None) -> Iterator[dict[str, Any]]:
    """Each polynomial on 1 to n variables, as a case with the keys f, n, degree and sparsity, promised tightly."""
    for length in range(1, n + 1):
        for f in every_polynomial(length):
            if max_sparsity is not None and f.sparsity > max_sparsity:
                break
            yield {"f": f, "n": length, "degree": max(f.degree, 0), "sparsity": max(f.sparsity, 1)}
