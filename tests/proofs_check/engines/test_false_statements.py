"""Each engine gets generated statements with a known counterexample, and none of them may pass.

The counterexample is planted with fractions, mpmath or `Polynomial`, and never by the engine under test. A search for
it would hide an unsound prover, so the provers are also called alone.
"""

import operator
import random
from fractions import Fraction
from functools import partial

import mpmath
import numpy as np
import pytest
from hypothesis import strategies as st

from learner import Polynomial
from proofs_check.engines import run
from proofs_check.engines.base import EngineSettings
from proofs_check.engines.symbolic.regions import bisect
from proofs_check.induction import notation
from proofs_check.induction.formulas.reals import prove
from proofs_check.induction.goals import proves
from specs import symbolic, vocabulary
from specs.checks import ByProfile, Control, Exhaustive, Rate, Sampled
from specs.conjectures import conjecture
from specs.kernel.rules import Rejected
from specs.symbolic import Given, Identity, Inequality, Limit, Minimum, Numeric, Sum, Symbol, oo
from specs.verdicts import Refuted, Undecided, premise, require
from specs.vocabulary import Degree, N, Poly, Sparsity, number
from specs.vocabulary.statements import both_readings

UNUSED = Control("unused")
NOT_GREEN = (Refuted, Undecided)
seeds = pytest.mark.parametrize("seed", range(40))

# Each operation on terms, and on mpmath's numbers.
RATIONAL = [(each, each, 2) for each in (operator.add, operator.sub, operator.mul, operator.truediv)]
RATIONAL += [(symbolic.Min, min, 2), (symbolic.Max, max, 2), (abs, abs, 1)]
REAL = [*RATIONAL, (operator.pow, operator.pow, 2)]
REAL += [(getattr(symbolic, name), getattr(mpmath, name), 1) for name in ("log", "exp", "sqrt")]
# A value that is whole may come out of mpmath a hair to either side.
REAL += [(symbolic.floor, lambda x: mpmath.floor(x + 1e-70), 1)]
REAL += [(symbolic.ceiling, lambda x: mpmath.ceil(x - 1e-70), 1)]
SORTS = [{}, {"positive": True}, {"nonnegative": True}, {"integer": True}, {"positive": True, "integer": True}]


def expression(draws, leaves, operations, depth=3):
    """A term, and its value where each leaf has its own."""
    if not depth or draws.random() < 0.2:
        constant = draws.choice([1, 2, 3, 10])
        return draws.choice([*leaves, *leaves, (number(constant), mpmath.mpf(constant))])
    while True:
        on_terms, on_values, arity = draws.choice(operations)
        terms, values = zip(*(expression(draws, leaves, operations, depth - 1) for _ in range(arity)), strict=True)
        try:
            value = on_values(*values)
        except ZeroDivisionError:
            continue
        if isinstance(value, mpmath.mpf) and (value == 0 or 1e-9 < abs(value) < 100):
            return on_terms(*terms), value


def false_at(draws, point, operations):
    """A relation that fails at the point, by anything from a half to 10^-40."""
    with mpmath.workdps(100):
        leaves = [(x, mpmath.mpf(value.numerator) / value.denominator) for x, value in point]
        term, value = expression(draws, leaves, operations)
        near, margin = Fraction(int(value * 10**60), 10**60), Fraction(1, draws.choice([2, 1000, 10**9, 10**40]))
    return draws.choice([term <= near - margin, term > near + margin, abs(term - near) >= margin])


def false_implication(seed):
    draws, point, premises = random.Random(seed), [], []
    for name in "xy":
        sort = draws.choice(SORTS)
        least = 1 if "positive" in sort else 0 if "nonnegative" in sort else -3
        value = Fraction(draws.randint(least, 6), 1 if "integer" in sort else draws.choice([1, 3, 7]))
        x, width = Symbol(name, **sort), draws.choice([0, Fraction(1, 10**12), 1])
        point.append((x, value))
        premises += [x >= value - draws.choice([0, width]), x <= value + width]
    return Given(*premises).then(false_at(draws, point, REAL))


def check(kind, statement, **options):
    return run(kind(statement, control=UNUSED, **options), statement, EngineSettings())


@pytest.mark.parametrize("seed", range(150))
def test_z3_over_the_reals(seed):
    given = false_implication(seed)
    with pytest.raises(Undecided):
        prove(given)
    with pytest.raises(NOT_GREEN):
        check(Inequality, lambda: given)


@seeds
def test_intervals(seed, monkeypatch):
    monkeypatch.setattr("proofs_check.engines.symbolic.regions.MOST_SPLITS", 75)
    given = false_implication(seed)
    with pytest.raises(NOT_GREEN):
        check(Numeric, lambda: given)
    with pytest.raises(Undecided):
        bisect(given, lambda *_: None)


@seeds
def test_minima(seed):
    draws = random.Random(seed)
    x = Symbol("x", positive=True, integer=seed % 2 == 0)
    lowest_at, height = Fraction(draws.randint(8, 60), 7), draws.randint(1, 1000)
    least = height * (round(lowest_at) - lowest_at) ** 2 if seed % 2 == 0 else 0
    minimum, margin = Minimum(height * (x - lowest_at) ** 2, x, 1, 10), Fraction(1, 10 ** draws.randint(1, 12))
    for relation in (minimum >= least + margin, minimum <= least - margin):
        with pytest.raises(NOT_GREEN):
            check(Numeric, partial(Given().then, relation))


def generic_identity(draws):
    """One that SymPy would call true, and that fails at a special value of a."""
    a, x, k = Symbol("a", real=True), Symbol("x", positive=True), Symbol("k", nonnegative=True, integer=True)
    b, whole = Symbol("b", real=True), Symbol("a", nonnegative=True, integer=True)
    p, q, c = draws.randint(1, 9), draws.randint(-9, 9), draws.randint(2, 5)
    polynomials = [p * a - q, a * a - p * p, a * a - p, a + p + q, a - 37 * b - p, (a - p) * (a + c)]
    vanishing = draws.choice([*polynomials, 2**a - 32 * p, symbolic.log(a * a + 1)])
    return draws.choice(
        [
            Limit((vanishing * x + 1) / (vanishing * x + c), x, oo) == 1,
            Limit(vanishing**2 * x, x, oo) == oo,
            Limit(x ** -(vanishing**2), x, oo) == 0,
            vanishing / vanishing == 1,
            Given(a > 0).then(Limit(symbolic.log(x**a + x**p) / symbolic.log(x), x, oo) == p),
            Sum(c * (-1) ** k * symbolic.binomial(whole, k), (k, 0, whole)) == 0,
            Given(a > 0, 99 * a < 100 * p).then(Limit(symbolic.log(x**a + 9 * x**p, x), x, oo) == p),
            Sum(a**k, (k, 0, p)) == (a ** (p + 1) - 1) / (a - 1),
            Sum(c**k, (k, 0, symbolic.log(whole + 1, c))) == (c * (whole + 1) - 1) / (c - 1),
            Sum((a / p) ** k, (k, 0, oo)) == 1 / (1 - a / p),
        ]
    )


@pytest.mark.parametrize("seed", range(80))
def test_identities(seed):
    with pytest.raises(NOT_GREEN):
        check(Identity, lambda: generic_identity(random.Random(seed)))


def false_about_numbers(seed):
    """It fails only at one n and one s, which no small case has."""
    draws = random.Random(seed)
    n, value = Fraction(draws.randint(8, 40)), Fraction(draws.randint(200, 300))
    relation = false_at(draws, [(N, n), (Sparsity("variable", "s"), value)], RATIONAL)

    def statement(s: Sparsity):
        return (n != N) | (s != value) | relation

    return conjecture("false")(statement)


@seeds
def test_induction(seed):
    proof = proves(false_about_numbers(seed), "statement", notation.s)(lambda proof: None)
    with pytest.raises(Rejected):
        proof.prove(proof.statement)


def with_a_pole(draws, x, at):
    """True wherever it has a value, which it has not where x is `at`."""
    zero = draws.choice([x - at, at - x, x * x - at * at, draws.randint(2, 9) * (x - at)])
    term = draws.choice([1 / zero, zero / zero, 0 * zero**-2, symbolic.Min(1, 1 / zero)])
    return draws.choice([term == term, term < term + 1, (x != at + 1) & (term == term) | (x == at + 1)])


@seeds
def test_poles(seed):
    draws = random.Random(seed)
    at = draws.randint(8, 500)
    with pytest.raises(Undecided):
        prove(Given().then(with_a_pole(draws, Symbol("x", **draws.choice(SORTS)), at)))

    def statement(s: Sparsity):
        return with_a_pole(draws, draws.choice([s, N]), at)

    proof = proves(conjecture("no value")(statement), "statement", notation.s)(lambda proof: None)
    with pytest.raises(Rejected):
        proof.prove(proof.statement)


@seeds
def test_floors(seed):
    draws, x = random.Random(seed), Symbol("x")
    whole, share = draws.randint(-9, 9), Fraction(draws.randint(1, 6), 7)
    wrong = draws.choice([symbolic.floor(x) >= x, symbolic.ceiling(x) <= x, symbolic.floor(x) != whole])
    with pytest.raises(Undecided):
        prove(Given(x >= whole, x <= whole + share).then(wrong))


@seeds
def test_conjectures_about_numbers(seed):
    (all_sizes,) = false_about_numbers(seed).parts[0].checks
    with pytest.raises(NOT_GREEN):
        run(all_sizes, all_sizes.statement, EngineSettings())


@seeds
def test_z3_on_every_polynomial(seed):
    draws = random.Random(seed)
    g = Polynomial({tuple(j for j in range(3) if draws.random() < 0.5) for _ in range(draws.randint(0, 6))})
    cut, chance = draws.randint(0, 3), Fraction(sum(g((a & 1, a >> 1 & 1, a >> 2)) for a in range(8)), 8)
    low = sum(len(monomial) <= cut for monomial in g.monomials)

    def statement(f: Poly, d: Degree):
        is_like_g = (f.degree == g.degree) & (f.sparsity == g.sparsity) & (f.probability() == chance)
        return vocabulary.implies(is_like_g & (d == cut), f.up_to(d).sparsity != low)

    with pytest.raises(Refuted):
        run(both_readings(statement, control=UNUSED)[1], statement, EngineSettings(wants_smallest=False))


# Each is true in Python's eyes, though what it was meant to say is false.
SLIPS = [
    lambda holds: (each for each in [holds]),
    lambda holds: [holds],
    lambda holds: (holds, "a reason"),
    lambda holds: map(bool, [holds]),
    lambda holds: lambda: holds,
    lambda holds: str(holds),
    lambda holds: np.array([holds]).all,
    lambda holds: holds or 1,
    lambda holds: holds,
    np.bool_,
]
EVERY_CASE = {
    "exhaustive": partial(Exhaustive, cases=lambda size: ({"k": k} for k in range(size)), size=ByProfile(6, 6, 6)),
    "hypothesis": partial(Sampled, given={"k": st.integers(0, 5)}),
}


@pytest.mark.parametrize("engine", EVERY_CASE)
@pytest.mark.parametrize("seed", range(len(SLIPS)))
def test_statements_that_require(engine, seed):
    planted = random.Random(seed).randrange(6)

    def statement(k):
        require(k < 6, "a conclusion that holds")
        require(SLIPS[seed](k != planted), "the planted case")

    with pytest.raises(NOT_GREEN):
        check(EVERY_CASE[engine], statement, scope="")


@pytest.mark.parametrize("seed", range(len(SLIPS)))
def test_rates(seed):
    every = random.Random(seed).randint(2, 4)
    statement = lambda delta, seed, slip=SLIPS[seed]: slip(seed % every != 0)  # noqa: E731
    with pytest.raises(NOT_GREEN):
        check(Rate, statement, cases=[{"delta": 0.01}], trials=ByProfile(300, 300, 300), scope="")


def test_a_premise_takes_only_a_truth_value():
    with pytest.raises(Undecided, match=r"premise takes only True or False, not generator: write all"):
        premise(k < 0 for k in range(3))


@pytest.mark.parametrize("engine", EVERY_CASE)
def test_a_result_is_not_dropped(engine):
    def statement(k):
        require(k < 6, "a conclusion that holds")
        return k < 2

    with pytest.raises(Undecided, match="returns a bool, which nothing checks"):
        check(EVERY_CASE[engine], statement, scope="")
