"""The values that a formula's variables take: generated for Hypothesis, and listed for Z3."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from learner import Polynomial
from learner.points import cube, support
from specs.kernel.statements.phrases import (
    Degree,
    Hash,
    Integer,
    NonNegative,
    Phrase,
    Point,
    Poly,
    Positive,
    Probability,
    Real,
    Sparsity,
    Variable,
)
from specs.strategies import polynomials
from specs.vocabulary.structure import in_range

# Quantifiers and probabilities run over the whole cube.
LARGEST_SAMPLED_N = 7
SAMPLED_SPARSITY = 8
LARGEST_SAMPLED = 100
SAMPLED_DENOMINATOR = 60
PROBABILITIES = tuple(map(Fraction, ["0", "1/4", "1/2", "3/4", "1"]))
_FRACTIONS = st.one_of([st.fractions(-top, top, max_denominator=SAMPLED_DENOMINATOR) for top in (2, LARGEST_SAMPLED)])


def groupings(n: int) -> list[tuple[int, ...]]:
    """One map for each partition of the variables, with buckets numbered by first use."""
    if n == 0:
        return [()]
    return [(*phi, bucket) for phi in groupings(n - 1) for bucket in range(max(phi, default=-1) + 2)]


def listed(sort: type[Phrase], n: int, probabilities: Sequence[Fraction]) -> Iterable[Any]:
    if sort is Hash:
        return groupings(n)
    ranges: dict[type[Phrase], range] = {Variable: range(n), Degree: range(n + 1), Sparsity: range(1, 2**n + 1)}
    return probabilities if sort is Probability else ranges[sort]


def describe_listed(name: str, sort: type[Phrase], probabilities: Sequence[Fraction]) -> str:
    return {
        Hash: f"every grouping {name}",
        Variable: f"every {name}",
        Degree: f"{name} ≤ n",
        Sparsity: f"{name} ≤ 2^n",
        Probability: f"{name} in {{{', '.join(map(str, probabilities))}}}",
    }[sort]


def admits(sort: type[Phrase], value: object, n: int) -> bool:
    """Whether a variable of this sort ranges over the value."""
    if sort is Poly:
        return isinstance(value, Polynomial) and all(j < n for j in value.variables)
    if sort is Point:
        return isinstance(value, str) and len(value) == n and set(value) <= set("01")
    if sort is Hash:
        return isinstance(value, tuple) and len(value) == n and all(admits(Variable, each, n) for each in value)
    return isinstance(value, int | Fraction) and in_range(sort, value, n)


def describe_cases(variables: Mapping[str, type[Phrase]], dense: bool) -> str:
    limits = [f"n ≤ {LARGEST_SAMPLED_N}"]
    if Poly in variables.values() and not dense:
        limits.append(f"at most {SAMPLED_SPARSITY} monomials")
    limits += [
        f"{name} a multiple of 1/{SAMPLED_DENOMINATOR}" for name, sort in variables.items() if sort is Probability
    ]
    unbounded = (Integer, Real, NonNegative, Positive)
    limits += [f"|{name}| ≤ {LARGEST_SAMPLED}" for name, sort in variables.items() if sort in unbounded]
    return ", ".join(limits)


def _any_polynomial(n: int) -> SearchStrategy[Polynomial]:
    kept = st.lists(st.booleans(), min_size=2**n, max_size=2**n)
    return kept.map(lambda flags: Polynomial(map(support, compress(cube(n), flags))))


@st.composite
def cases(draw: DrawFn, variables: Mapping[str, type[Phrase]], dense: bool = False) -> dict[str, Any]:
    """Values for `variables`. They lean towards the degrees, sizes and monomials of the polynomials drawn."""
    n = draw(st.integers(1, LARGEST_SAMPLED_N))
    sparse = polynomials(n, sparsity=SAMPLED_SPARSITY)
    polys = sparse | _any_polynomial(n) if dense else sparse
    drawn = {name: draw(polys) for name, sort in variables.items() if sort is Poly}
    terms = tuple(sorted({term for f in drawn.values() for term in f.monomials})) or ((),)
    sparsity = max([1, *(f.sparsity for f in drawn.values())])
    favoured: dict[type[Phrase], tuple[Any, ...]] = {
        Point: tuple("".join("01"[i in term] for i in range(n)) for term in terms),
        Degree: (max(map(len, terms)),),
        Sparsity: (sparsity,),
        Probability: (Fraction(1, 2),),
    }

    def value(sort: type[Phrase]) -> Any:
        return draw(st.sampled_from(favoured[sort]) if sort in favoured and draw(st.booleans()) else _values(n)[sort])

    return {"n": n} | drawn | {name: value(sort) for name, sort in variables.items() if sort is not Poly}


@cache
def _values(n: int) -> dict[type[Phrase], SearchStrategy[Any]]:
    return {
        Integer: st.integers(-LARGEST_SAMPLED, LARGEST_SAMPLED),
        Real: _FRACTIONS,
        NonNegative: _FRACTIONS.map(abs),
        Positive: _FRACTIONS.map(abs).filter(bool),
        Point: st.integers(0, 2**n - 1).map(lambda a: format(a, f"0{n}b")[::-1]),
        Hash: st.tuples(*[st.integers(0, n - 1)] * n) | st.permutations(range(n)).map(tuple),
        Variable: st.integers(0, n - 1),
        Degree: st.integers(0, n + 1),
        Sparsity: st.integers(1, 2**n + 1),
        Probability: st.integers(0, SAMPLED_DENOMINATOR).map(lambda k: Fraction(k, SAMPLED_DENOMINATOR)),
    }
