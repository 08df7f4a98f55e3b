"""Construction, properties, sums and products."""

import operator
import pickle
from collections.abc import Callable, Iterator
from itertools import chain, combinations, product

import sympy
from hypothesis import strategies as st

from learner import Polynomial
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Part
from specs.library.polynomial.model import Listed, drawn, listings, model, require_same, times, with_calls
from specs.verdicts import Case, require

Operation = Callable[[Polynomial, Polynomial], Polynomial]
INDICES = st.integers(0, 5) | st.sampled_from([9, 10, 63, 64, 10**6, 999_999_999])


def follows_the_model(f: Listed, g: Listed, *, multiply: Operation = operator.mul) -> None:
    ours, other, expected = Polynomial(f), Polynomial(g), model(f)
    require_same(ours, expected, "Polynomial(f)")
    require_same(ours + other, expected ^ model(g), "f + g")
    require_same(multiply(ours, other), times(expected, model(g)), "f·g")
    require_same(0 + ours * 1, expected, "0 + f·1")
    require_same(0 * ours + 1, model([()]), "0·f + 1")
    require(ours.sparsity == len(expected) and bool(ours) == bool(expected), "the sparsity is wrong")
    require(ours.degree == max([-1, *map(len, expected)]), "the degree is wrong")
    require(ours.variables == tuple(sorted(frozenset().union(*expected))), "the variables are wrong")
    require((ours == other) == (expected == model(g)) and ours != f, "equality is wrong")
    require(len({ours, Polynomial(f[::-1]), pickle.loads(pickle.dumps(ours))}) == 1, "a copy of f differs from it")
    ordered = sorted((-len(monomial), sorted(monomial)) for monomial in expected)
    text = " + ".join("*".join(f"x{i}" for i in monomial) or "1" for _, monomial in ordered) or "0"
    require((str(ours), repr(ours)) == (text, f"Polynomial.parse('{text}')"), f"f is not printed as {text}")
    require_same(Polynomial.parse(text), expected, "f, printed and read back,")


def small_pairs(n: int) -> Iterator[Case]:
    monomials = [m for size in range(n + 1) for m in combinations(range(n), size)]
    every = [f for size in range(len(monomials) + 1) for f in combinations(monomials, size)]
    return ({"f": f, "g": g} for f, g in product(every, repeat=2))


def large_product(
    n: int, left: int, right: int, sizes: tuple[int, ...], path: str, passes: int, *, multiply: Operation = operator.mul
) -> None:
    variables = [i**4 for i in range(n)]
    f, g = drawn(variables, left, sizes), drawn(variables, right, sizes[::-1], seed=1)
    found, calls = with_calls(lambda: multiply(Polynomial(f), Polynomial(g)))
    require_same(found, times(model(f), model(g)), "f·g")
    require(calls[path] == passes, f"the case reaches {path} {calls[path]} times, not {passes}")


def large_products(size: int) -> Iterator[Case]:
    for n, left, right, sizes, path, passes in [
        (30, 10, 20, (0, 1, 2, 5), "_by_pairs", 1),
        (30, 3, 67, (0, 1, 2, 5), "_unions", 1),
        (3, 8, 8, (0, 1, 2, 3), "_by_pairs", 1),
        (7, 67, 3, (0, 1, 2, 3, 4), "_by_tables", 1),
        (13, 16, 16, (1, 2, 5), "_by_tables", 1),
        (13, 15, 17, (1, 2, 5), "_unions", 1),
        (40, 1, 250, (0, 3, 7, 8, 20), "_by_arrays", 1),
        (40, 250, 1, (9, 16, 2, 0), "_by_arrays", 1),
        (40, 16, 16, (1, 7, 8, 15, 16, 31, 32), "_unions", 16),  # four classes of size on each side
        (24, 30, 30, (0, 1, 2), "_unions", 1),
        (24, 257, 256, (2, 3), "_unions", 2),  # too many pairs for one pass
        (24, 256, 256, (2, 3), "_unions", 1),
    ][:size]:
        yield {"n": n, "left": left, "right": right, "sizes": sizes, "path": path, "passes": passes}


def agrees_with_sympy(f: Listed, g: Listed, *, multiply: Operation = operator.mul) -> None:
    symbols = sympy.symbols("x:4")
    left, right = (
        sympy.Poly(sum(sympy.prod(symbols[i] for i in monomial) for monomial in listed), *symbols, modulus=2)
        for listed in (f, g)
    )
    ours = multiply(Polynomial(f), Polynomial(g))
    for found, theirs in (Polynomial(f) + Polynomial(g), left + right), (ours, left * right):
        expected = model([i for i in range(4) if powers[i]] for powers, c in theirs.terms() if c)
        require_same(found, expected, "against SymPy, the sum or product")
        require_same(Polynomial.from_sympy(theirs), expected, "from_sympy")
    formula = sympy.Xor(*(sympy.And(*(symbols[i] for i in monomial)) for monomial in model(f)))
    require(Polynomial(f).to_sympy() == formula, f"to_sympy does not give {formula}")
    values = Polynomial(f).truth_table(4).tolist()
    require_same(Polynomial.from_sympy(sympy.logic.boolalg.ANFform(symbols[::-1], values)), model(f), "SymPy's ANF")


def _without_cancelling(f: Polynomial, g: Polynomial) -> Polynomial:
    return Polynomial({frozenset(chain(left, right)) for left in f.monomials for right in g.monomials})


_NO_CANCELLING = Control("a product whose equal terms do not cancel", multiply=_without_cancelling)
_WITH_OR = Control("f ∨ g for f·g", multiply=lambda f, g: f + g + f * g)

PARTS = [
    Part(
        "arithmetic",
        "Construction, +, ·, equality, degree, sparsity, variables and plain text are those of a set of monomials.",
        [
            Sampled(
                follows_the_model,
                given={"f": listings(INDICES), "g": listings(INDICES)},
                scope="up to 6 monomials of up to 4 indices, from 0 to the largest allowed",
                control=_WITH_OR,
            ),
            Exhaustive(
                follows_the_model,
                cases=small_pairs,
                size=ByProfile(2, 2, 3),
                scope="every pair in {size} variables",
                control=_NO_CANCELLING,
            ),
        ],
    ),
    Part(
        "large-products",
        "Each of the three ways to multiply gives the product, on both sides of the sizes at which they take over.",
        [
            Exhaustive(
                large_product,
                cases=large_products,
                size=ByProfile(11, 12, 12),
                scope="{size} fixed pairs of up to 40 variables",
                control=_NO_CANCELLING,
                reference_only=True,
            )
        ],
    ),
    Part(
        "sympy",
        "Sums, products, truth tables and both conversions agree with SymPy's own.",
        [
            Sampled(
                agrees_with_sympy,
                given={"f": listings(st.integers(0, 3)), "g": listings(st.integers(0, 3))},
                scope="4 variables, up to 6 monomials",
                examples=ByProfile(20, 100, 1000),
                control=_WITH_OR,
            )
        ],
    ),
]
