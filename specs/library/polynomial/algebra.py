"""Sums, products, substitution and derivatives."""

import operator
from functools import reduce
from itertools import chain, product

from learner import Polynomial
from learner.polynomial import core
from learner.polynomial import product as multiplying
from learner.polynomial import substitution as substituting
from learner.polynomial.monomials import MAX_INDEX
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.library.polynomial.model import Listed, drawn, each_listing, listings, model, require_same, sliding, times
from specs.stating.scopes import SIZE, among, between, either, grid
from specs.stating.ways import exhaustive, sampled
from specs.support.sizes import Along, UpTo
from specs.verdicts import require

ALGEBRA = Parts()
_FEW = listings(between(0, 3))
_ANY = listings(either(between(0, 5), among(9, 10, 63, 64, 10**6, MAX_INDEX)))
_WITH_OR = Control("f ∨ g for f·g", multiply=operator.or_)
_NO_CANCELLING = Control(
    "a product whose equal terms do not cancel",
    multiply=lambda f, g: Polynomial({frozenset(chain(*pair)) for pair in product(f.monomials, g.monomials)}),
)


@ALGEBRA.statement(
    sampled(f=_ANY, g=_ANY),
    exhaustive(grid(n=SIZE, f=each_listing(), g=each_listing()), (2, 2, 3), control=_NO_CANCELLING),
    control=_WITH_OR,
)
def arithmetic(f: Listed, g: Listed, *, multiply: Procedure = operator.mul, **_: int) -> None:
    """Sums, products, Boolean operators, equality, degree, sparsity and variables are those of sets of monomials."""
    ours, other, expected = Polynomial(f), Polynomial(g), model(f)
    total, both = expected ^ model(g), times(expected, model(g))
    for what, found, meant in [
        ("Polynomial(f)", ours, expected),
        ("f + g", ours + other, total),
        ("f·g", multiply(ours, other), both),
        ("f ^ g", ours ^ other, total),
        ("f & g", ours & other, both),
        ("f | g", ours | other, total ^ both),
        ("~f", ~ours, expected ^ model([()])),
        ("0 + f·1", 0 + ours * 1, expected),
        ("0·f + 1", 0 * ours + 1, model([()])),
    ]:
        require_same(found, meant, what)
    require(ours.sparsity == len(expected) and bool(ours) == bool(expected), "the sparsity is wrong")
    require(ours.degree == max([-1, *map(len, expected)]), "the degree is wrong")
    require(ours.variables == tuple(sorted(frozenset().union(*expected))), "the variables are wrong")
    require((ours == other) == (expected == model(g)), "equality is wrong")


@ALGEBRA.statement(
    exhaustive(grid(n=(13, 40), left=(1, 16, 250), right=(16, 40), sizes=[(0, 1, 2, 5), (3, 7, 8, 20)])),
    control=_WITH_OR,
)
def large_products(
    n: int, left: int, right: int, sizes: tuple[int, ...], *, multiply: Procedure = operator.mul
) -> None:
    """So is the product of many monomials, whether they crowd a few variables or spread over many."""
    variables = [i**4 for i in range(n)]
    f, g = drawn(variables, left, sizes), drawn(variables, right, sizes[::-1], seed=1)
    require_same(multiply(Polynomial(f), Polynomial(g)), times(model(f), model(g)), "f·g")


@ALGEBRA.statement(exhaustive(grid(n=(2**8 + 1, 2**16 + 1))), control=_WITH_OR)
def wide_products(n: int, *, multiply: Procedure = operator.mul) -> None:
    """So is a product in which n variables occur."""
    f, g = ((0, n - 1),), tuple(tuple(range(first, n, 256)) for first in range(256))
    require_same(multiply(Polynomial(f), Polynomial(g)), times(model(f), model(g)), "f·g")


@ALGEBRA.statement(
    sampled(f=listings(between(0, 5), sparsity=12), g=_FEW, h=_FEW, bit=among(0, 1)),
    control=Control(
        "one variable after the other",
        substitute=lambda f, images: reduce(lambda f, i: f.substitute({i: images[i]}), images, f),
    ),
)
def substitution(f: Listed, g: Listed, h: Listed, bit: int, *, substitute: Procedure = Polynomial.substitute) -> None:
    """Substitution replaces each monomial by the product of the images of its variables."""
    constants = {4: model([()] * bit), 5: model([()])}
    for images in constants, {0: model(g), 1: model(h), 2: model([(0,)]), **constants}:
        factors = ([images.get(i, model([(i,)])) for i in monomial] for monomial in model(f))
        expected = model(chain.from_iterable(reduce(times, each, model([()])) for each in factors))
        found = substitute(Polynomial(f), {i: Polynomial(image) for i, image in images.items()})
        require_same(found, expected, "the substitution")


@ALGEBRA.statement(
    sampled(f=listings(between(0, 4), sparsity=12), cube=among((), (0,), (3, 1), (0, 1, 2), (2, 2))),
    control=Control("f at 1 alone", derivative=lambda f, *cube: f.substitute(dict.fromkeys(cube, 1))),
)
def derivative(f: Listed, cube: tuple[int, ...], *, derivative: Procedure = Polynomial.derivative) -> None:
    """The derivative by xi is f with xi = 0 plus f with xi = 1, and that by several is taken one after the other."""
    expected = model(f)
    for i in cube:
        expected = model([*(m for m in expected if i not in m), *(m - {i} for m in expected)])
    require_same(derivative(Polynomial(f), *cube), expected, "the derivative")


@ALGEBRA.statement(
    exhaustive(Along(core, multiplying, substituting, n=UpTo(MAX_INDEX), sparsity=UpTo(2**12), degree=UpTo(2**12))),
    control=_WITH_OR,
)
def long_operands(n: int = 1, sparsity: int = 3, degree: int = 2, *, multiply: Procedure = operator.mul) -> None:
    """All of these, and `str`, hold for many monomials, long ones and high indices. One variable matters to `==`."""
    n = max(n, sparsity + degree + 1)
    f, g = sliding(n - 1, sparsity, degree), ((0, n - 1), (n - 2,))
    arithmetic(f, g, multiply=multiply)
    for place in 0, -1:
        other = [*f]
        other[place] = (*f[place][:-1], n - 1)
        require(Polynomial(f) != Polynomial(other), "two polynomials that differ in one variable are equal")
    spelled = {"*".join(f"x{i}" for i in term) for term in f}
    require(set(str(Polynomial(f)).split(" + ")) == spelled, "its text has other monomials")
    images = {n - 2: Polynomial(g), n - 3: Polynomial([()])}
    put = model([(*(set(f[0]) - {n - 2, n - 3}), *term) for term in g] + [set(m) - {n - 3} for m in f[1:]])
    require_same(Polynomial(f).substitute(images), put, "the substitution")
    require_same(Polynomial(f).derivative(*f[-1]), model([()]), "the derivative")
