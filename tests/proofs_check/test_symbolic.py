from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import E, Eq, Limit, Max, Min, Rational, Sum, ceiling, exp, floor, log, oo, sqrt

import proofs_check.engines.symbolic  # noqa: F401
from proofs_check.engines.base import Settings, run
from proofs_check.engines.symbolic.intervals import Enclosure, Undefined, between, ends
from proofs_check.engines.symbolic.reals import Reals
from specs.checks import Control
from specs.symbolic import Given, Identity, Inequality, Minimum, Numeric, below, rounds_to
from specs.verdicts import Refuted, Undecided

x, y = sympy.symbols("x y", positive=True)
t = sympy.Symbol("t", real=True)
k = sympy.Symbol("k", positive=True, integer=True)
TINY = Rational(1, 10**30)


def check(kind, stated, **options):
    return run(kind(lambda: stated, control=Control("unused"), **options), lambda: stated, Settings())


TRUE = [
    (Identity, Eq(log(x * y), log(x) + log(y))),
    (Identity, Eq(Limit(log(x) / x, x, oo), 0)),
    (Identity, Eq(Limit(x / log(x), x, oo), oo)),
    (Identity, Eq(Sum(Rational(1, 2) ** k, (k, 1, oo)), 1)),
    (Inequality, log(x) <= x - 1),
    (Inequality, 1 + t <= exp(t)),
    (Inequality, Given(x < 1, y < 1).then((1 - x) ** (log(1 / y) / x) <= y)),
    (Inequality, Given(x < y).then(log(x) < log(y))),
    (Inequality, Given(x < 1).then(Eq(log(1 - x**2), log(1 - x) + log(1 + x)))),
    (Inequality, Eq((x * y) ** log(2), 2 ** log(x) * 2 ** log(y))),
    (Inequality, 2 * sqrt(x * y) <= x + y + 2 * sqrt(x * y) * Min(1, Max(x, 1))),
    (Inequality, [floor(x) <= x, ceiling(x) < x + 1, k**2 >= k]),
    (Inequality, Given(x > 1000, x < 1001).then(log(x) > 0)),
    (Inequality, Given(k >= 2).then((1 - 1 / (2 * k)) ** k >= Rational(1, 2), tangents=[
        (1, 1 - 1 / (2 * k)), (Rational(1, 2), 1 - 1 / (2 * k))])),
    (Inequality, Given(x >= 4).then(Eq(log(Min(x, 4)), 2 * log(2)))),
    (Numeric, rounds_to(log(2), "0.693")),
    (Numeric, rounds_to(Minimum(x * log(x), x, Rational(1, 10), 1), "-0.3679")),
    (Numeric, Given(x >= 1, x <= 10).then(log(x) < x / 2)),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "stated"), TRUE)
def test_proves(kind, stated):
    assert check(kind, stated).strength == "proved"


FALSE = [
    (Identity, Eq(log(x + y), log(x) + log(y))),
    (Identity, Eq(Limit(log(x) / x, x, oo), 1)),
    (Identity, Eq(Limit(x / log(x), x, oo), 1)),
    (Identity, Eq(Limit(x / log(x), x, oo), -oo)),
    (Identity, Eq(sqrt(t**2), t)),
    (Inequality, log(x) < x - 1),
    (Inequality, log(x) <= 10),
    (Inequality, Given(x < 1).then(x > 2).then(x < 2)),
    (Inequality, Given(x < 1, y < 1).then((1 - x) ** (log(1 / y) / x) <= y / 2)),
    (Inequality, (x - 12345) ** 2 > 1),
    (Inequality, [log(x) <= x, floor(x) >= x]),
    (Inequality, Given(x >= 3).then(Eq(log(Min(x, 4)), 2 * log(2)))),
    (Numeric, rounds_to(log(2), "0.694")),
    (Numeric, rounds_to(Minimum(x * log(x), x, Rational(1, 10), 1), "-0.3678")),
    (Numeric, Given(x >= 1, x <= 10).then(log(x) < x / E - Rational(1, 1000))),
    (Numeric, Given(k <= 100).then(Max(k - 77, 77 - k) > 0)),
]


@pytest.mark.parametrize(("kind", "stated"), FALSE)
def test_refutes(kind, stated):
    with pytest.raises(Refuted):
        check(kind, stated)


UNDECIDABLE = {
    "true, but beyond the facts": (Inequality, Given(x > 1).then(log(x) >= 2 * (x - 1) / (x + 1))),
    "false only far away": (Inequality, log(log(x + 2)) < 1000),
    "contradictory premises": (Inequality, Given(x < y, y < x).then(x > 1)),
    "premises that Z3 alone would accept": (Inequality, Given(log(x) > x / 2).then(x < x + y**2 * log(x))),
    "no integer meets the premises": (Inequality, Given(k > 1, k < 2).then(k < 3)),
    "a logarithm of what may be negative": (Inequality, log(1 - x) <= -x),
    "a division by what may be zero": (Inequality, (x**2 - 1) / (x - 1) >= 0),
    "a hint outside the domain": (Inequality, Given().then(log(x) <= x, tangents=[(1 - x, 1)])),
    "an unknown function": (Inequality, sympy.sin(x) <= x),
    "no conclusion": (Inequality, Given(x < 1)),
    "nothing at all": (Identity, []),
    "an identity under false premises": (Identity, Given(x < y, y < x).then(Eq(log(x * y), log(x) + log(y)))),
    "a limit that does not exist": (Identity, Eq(Limit(sympy.sin(x), x, oo), Limit(sympy.cos(x), x, oo))),
    "a gap below the precision": (Numeric, below(log(2), log(2) + TINY)),
    "no range": (Numeric, log(x) < x),
    "a pole in the range": (Numeric, Given(k <= 4).then(below(-1, 1 / (k - 3) ** 2))),
    "an empty range": (Numeric, Given(x >= 2, x <= 1).then(x < 3)),
    "a minimum across a pole": (Numeric, below(-9, Minimum(1 / (3 * x - 2) ** 2, x, Rational(1, 2), 1))),
}


@pytest.mark.parametrize(("kind", "stated"), UNDECIDABLE.values(), ids=UNDECIDABLE)
def test_does_not_pass_what_it_cannot_decide(kind, stated):
    with pytest.raises(Undecided):
        check(kind, stated)


@pytest.mark.parametrize("stated", [x == x, x < 0.5, x, x + 1])
def test_rejects_what_is_no_exact_relation(stated):
    with pytest.raises(TypeError):
        check(Inequality, stated)


def test_a_counterexample_meets_the_premises_and_fails():
    with pytest.raises(Refuted) as refuted:
        check(Inequality, Given(k >= 5, x < 1).then(k * x < 50))
    case = refuted.value.case
    assert case["k"].denominator == 1
    assert 0 < case["x"] < 1 < Fraction(50) <= case["k"] * case["x"]


def test_a_range_of_the_check_is_only_bounded():
    evidence = check(Numeric, log(x) < 5, over={x: (1, 100)})
    assert evidence.strength == "bounded"
    assert evidence.scope == "by interval arithmetic, for all x ≥ 1 with x ≤ 100"


def test_the_scope_names_every_premise_and_limit():
    stated = [Given(k >= 2, x <= Rational("6.218"), x < k).then(x < k + 1), t**2 + 1 > 2 * t - 1]
    expected = "by Z3 over the reals, for all t; and for all integer k ≥ 2, x > 0 with x ≤ 6.218, x < k"
    assert check(Inequality, stated).scope == expected
    expected = "by SymPy, as x → ∞ (wherever no leading coefficient vanishes), for all y > 0"
    assert check(Identity, Eq(Limit(y / x, x, oo), 0)).scope == expected


def test_intervals_take_no_credit_for_what_sympy_decided():
    with pytest.raises(TypeError):
        check(Numeric, log(2) < 1)


EXPRESSIONS = st.recursive(
    st.sampled_from([x, y, x, y, *map(Rational, ["1", "2", "1/2", "-1", "6"])]),
    lambda inner: st.one_of(
        st.builds(lambda f, a: f(a), st.sampled_from([log, exp, floor, ceiling, abs, sqrt]), inner),
        st.builds(lambda f, a, b: f(a, b), st.sampled_from([sympy.Add, sympy.Mul, sympy.Pow]), inner, inner),
    ),
    max_leaves=5,
)
VALUES = st.sampled_from([Rational(value) for value in ["1/3", "1", "3/2", "2"]])


def real_value(expression, point):
    """An enclosure of the value, or None where there is none."""
    try:
        return ends(Enclosure({symbol: between(v, v) for symbol, v in point.items()}).of(expression))
    except (Undefined, Undecided):
        return None


@settings(max_examples=150, deadline=None, derandomize=True)
@given(EXPRESSIONS, VALUES, VALUES)
def test_intervals_and_z3_both_admit_the_true_value(expression, a, b):
    point = {x: a, y: b}
    if (enclosure := real_value(expression, point)) is None or max(map(abs, enclosure)) > 10**6:
        return
    low, high = enclosure[0] - TINY, enclosure[1] + TINY
    assert low <= expression.subs(point).evalf(50) <= high
    try:
        proved = Reals([Eq(x, a), Eq(y, b)]).prove(below(expression, low) | below(high, expression))
    except Undecided:
        proved = False
    assert not proved


def test_the_scope_of_a_limit_gives_its_side_and_its_proviso():
    assert "t → 0 from above" in check(Identity, Eq(Limit(1 / t, t, 0), oo)).scope
    assert "no leading coefficient vanishes" in check(Identity, Eq(Limit((t * x + 1) / (t * x + 2), x, oo), 1)).scope
