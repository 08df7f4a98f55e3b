from fractions import Fraction
from operator import add, mul, sub, truediv

import mpmath
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs_check.engines import run
from proofs_check.engines.base import EngineSettings
from proofs_check.induction.formulas.reals import NotShown, prove
from specs.checks import Control
from specs.support.limits import limit, stays_bounded, to_sympy
from specs.symbolic import (
    Derivative,
    E,
    Eq,
    Given,
    Identity,
    Inequality,
    Limit,
    Max,
    Min,
    Minimum,
    Numeric,
    Rational,
    Sum,
    Symbol,
    below,
    binomial,
    ceiling,
    exp,
    floor,
    log,
    oo,
    rounds_to,
    sqrt,
    symbols,
)
from specs.verdicts import Refuted, Undecided
from specs.vocabulary import implies
from specs.vocabulary.arithmetic import Undefined, ball, calculate, fraction
from specs.vocabulary.enclosure import Enclosure

x, y = symbols("x y", positive=True)
t = Symbol("t", real=True)
k = Symbol("k", positive=True, integer=True)
d, s = symbols("d s", positive=True, integer=True)
i, n = symbols("i n", nonnegative=True, integer=True)
TINY = Rational(1, 10**30)


def check(kind, stated, **options):
    return run(kind(lambda: stated, control=Control("unused"), **options), lambda: stated, EngineSettings())


TRUE = [
    (Identity, Eq(log(x * y), log(x) + log(y))),
    (Identity, Eq(Derivative(x**x, x), x**x * (log(x) + 1))),
    (Inequality, Given(k > 2).then(k >= 3)),
    (Inequality, (t == 0) | (1 / t**2 > 0)),
    (Inequality, Given(t >= 0).then(Eq(sqrt(t) * sqrt(t), t))),
    (Numeric, log(2) < log(2) + TINY),
    (Numeric, rounds_to(Minimum(k + 10 / k, k, 1, 10), "6.333")),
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


@pytest.mark.parametrize(
    "stated",
    [
        Eq(Limit(log(x) / x, x, oo), 0),
        Eq(Limit(x / log(x), x, oo), oo),
        Eq(Limit(log(x), x, 0), -oo),
        Eq(Limit(y / x, x, 0, "-"), -oo),
        Eq(Sum(Rational(1, 2) ** k, (k, 1, oo)), 1),
        Eq(Sum((-1) ** i, (i, 0, n)), (1 + (-1) ** n) / 2),
        Eq(Sum(i, (i, 0, n)), n * (n + 1) / 2),
        Given(n >= 1).then(Eq(Sum((-1) ** i * binomial(n, i), (i, 0, n)), 0)),
    ],
)
def test_what_rests_on_sympy_is_only_computed(stated):
    assert check(Identity, stated).strength == "computed"


FALSE = [
    # SymPy folds these, or gives a generic answer that is wrong at a special value.
    (Inequality, Given(d <= s).then(1 / (d * s) >= Rational(1, 2))),
    (Inequality, Max(1 / (d * s), Rational(1, 2)) <= 1 / (d * s)),
    (Inequality, Given(t >= 0).then((t + 1 > 0) & (t != 1))),
    (Inequality, (-1) ** k >= 0),
    (Identity, Given(y > 1).then(Eq(Limit(log(x**y + x) / log(x), x, oo), 1))),
    (Identity, Eq(Sum((-1) ** i * binomial(n, i), (i, 0, n)), 0)),
    (Identity, Eq(Limit((t * x + 1) / (t * x + 2), x, oo), 1)),
    (Identity, Eq(Limit(((3 * t - 7) * x + 1) / ((3 * t - 7) * x + 2), x, oo), 1)),
    (Identity, Eq(Limit(((t - y) * x + 1) / ((t - y) * x + 2), x, oo), 1)),
    (Identity, Eq(Limit(log(x) / x, x, oo), TINY)),
    (Identity, Eq(Sum(Rational(1, 2) ** k, (k, 1, oo)), 1 + TINY)),
    *((kind, x * (1 + 2**-60) == x) for kind in (Identity, Inequality)),
    (Numeric, Given(x >= 1, x <= 2).then(x * (1 + 2**-60) <= x)),
    (Numeric, Given(t >= 0, t <= 1).then(floor(t) < 1)),
    (Numeric, exp(Rational(1, 2**40)) <= 1 + Rational(1, 2**40)),
    (Numeric, Minimum(k + 10 / k, k, 1, 10) < Rational("6.33")),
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


FIFTH_ON = n * (n - 1) * (n - 2) * (n - 3) * (n - 4) / 7
UNDECIDABLE = {
    "true, but beyond the facts": (Inequality, Given(x > 1).then(log(x) >= 2 * (x - 1) / (x + 1))),
    "false only far away": (Inequality, log(log(x + 2)) < 1000),
    "contradictory premises": (Inequality, Given(x < y, y < x).then(x > 1)),
    "premises that Z3 alone would accept": (Inequality, Given(log(x) > x / 2).then(x < x + y**2 * log(x))),
    "no integer meets the premises": (Inequality, Given(k > 1, k < 2).then(k < 3)),
    "a logarithm of what may be negative": (Inequality, log(1 - x) <= -x),
    "a division by what may be zero": (Inequality, (x**2 - 1) / (x - 1) >= 0),
    "a hint outside the domain": (Inequality, Given().then(log(x) <= x, tangents=[(1 - x, 1)])),
    "a word that Z3 cannot read": (Inequality, binomial(k, 1) <= k),
    "a quotient that would cancel": (Inequality, t / t >= 1),
    "an identity without a value at an irrational point": (Identity, Eq((2**t - 3) / (2**t - 3), 1)),
    "an identity that would cancel": (Identity, Eq(t / t, 1)),
    "a power of a logarithm that would cancel": (Inequality, Eq(exp(log(t)), t)),
    "a factor 0 beside no value": (Inequality, 0 * log(t) <= 1),
    "a slope where the formula has no value": (Inequality, Given(t < 0).then(Derivative(log(t), t) < 0)),
    "a sum whose end is not whole": (Identity, Eq(Sum(2**i, (i, 0, log(s, 2))), 2 * s - 1)),
    "a far summand without a value": (Identity, Eq(Sum((i - 700) / (i - 700), (i, 0, n)), n + 1)),
    "a parameter that sets a growth": (Identity, Given(y < 1).then(Eq(Limit(log(x**y + x) / log(x), x, oo), 1))),
    "an end that is seldom not whole": (Identity, Eq(Sum(1, (k, 1, FIFTH_ON)), FIFTH_ON)),
    "a coefficient with a transcendental root": (Identity, Eq(Limit(1 / ((y * exp(y) - 1) * x + 2), x, oo), 0)),
    "a series without a sum": (Identity, Eq(Sum((-1) ** i, (i, 0, oo)), Rational(1, 2))),
    "an inner premise that is never met": (Inequality, implies((t > 1) & (t < 0), t == 5)),
    "a range that comes after a pole": (Numeric, Given(1 / t > 0, t >= 1, t <= 2).then(t < 3)),
    "a sum that diverges": (Identity, Eq(Sum(y**i, (i, 0, oo)), 1 / (1 - y))),
    "a premise without a value": (Numeric, Given(k <= 4, 1 / (k - 3) > 0, k > 3).then(k > 0)),
    "no conclusion": (Inequality, Given(x < 1)),
    "nothing at all": (Identity, []),
    "an identity under false premises": (Identity, Given(x < y, y < x).then(Eq(log(x * y), log(x) + log(y)))),
    "a limit that does not exist": (Identity, Eq(Limit(x - floor(x), x, oo), 0)),
    "a gap below the precision": (Numeric, below(log(2), log(2) + TINY**4)),
    "no range": (Numeric, log(x) < x),
    "a pole in the range": (Numeric, Given(k <= 4).then(below(-1, 1 / (k - 3) ** 2))),
    "an empty range": (Numeric, Given(x >= 2, x <= 1).then(x < 3)),
    "a minimum across a pole": (Numeric, below(-9, Minimum(1 / (3 * x - 2) ** 2, x, Rational(1, 2), 1))),
}


@pytest.mark.parametrize(("kind", "stated"), UNDECIDABLE.values(), ids=UNDECIDABLE)
def test_does_not_pass_what_it_cannot_decide(kind, stated):
    with pytest.raises(Undecided):
        check(kind, stated)


@pytest.mark.parametrize("kind", [Identity, Inequality, Numeric])
@pytest.mark.parametrize(
    ("stated", "message"),
    [
        (True, "bare True"),
        (Given(True).then(x == x), "bare True"),
        (x + 1, "no relation"),
        (sympy.true, "from specs.symbolic instead"),
        (sympy.Symbol("x", positive=True) < 1, "from specs.symbolic instead"),
    ],
)
def test_refuses_what_was_decided_or_rounded_on_the_way(kind, stated, message):
    with pytest.raises(Undecided, match=message):
        check(kind, stated)


@pytest.mark.parametrize(
    "mix",
    [
        lambda: sympy.log(x),
        lambda: x + sympy.Rational(1, 2),
        lambda: sympy.Rational(1, 2) * x,
        lambda: below(sympy.Integer(1), x),
        lambda: Rational(sympy.S.Half),
        lambda: (x > 0) & sympy.true,
    ],
)
def test_no_object_of_sympy_enters_a_term(mix):
    """Even a constant may be what SymPy made of a formula, and nothing in it would show that."""
    with pytest.raises(TypeError, match=r"from specs\.symbolic instead"):
        mix()


def test_one_name_has_one_sort():
    with pytest.raises(TypeError, match="different sorts"):
        check(Inequality, Symbol("x", real=True) >= 0 * x)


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
    expected = "by Z3 over the reals, for all t; and for all integer k ≥ 2, x > 0 with x ≤ 6.218, k > x"
    assert check(Inequality, stated).scope.startswith(f"{expected}; ")
    scope = check(Identity, Eq(Limit(y / x, x, oo), 0)).scope
    assert scope.startswith("by SymPy, and numerically at ")
    assert scope.endswith("points, as x → ∞ (wherever no leading coefficient vanishes), for all y > 0")
    assert "t → 0 from above" in check(Identity, Eq(Limit(1 / t, t, 0), oo)).scope


def test_a_witness_takes_a_limit_only_at_particular_values():
    assert limit(log(x**2 + x) / log(x), x, oo) == 2
    assert stays_bounded(1 / x, x)
    assert not stays_bounded(log(x), x)
    with pytest.raises(TypeError, match="give y a value"):
        limit(log(x**y + x) / log(x), x, oo)


def test_a_limit_that_the_numbers_do_not_bear_out_is_undecided(monkeypatch):
    monkeypatch.setattr("specs.support.limits._limit", lambda *_: sympy.Integer(1))
    with pytest.raises(Undecided, match="do not bear that out"):
        limit(1 / x, x, oo)
    with pytest.raises(Undecided, match="do not bear out"):
        check(Identity, Eq(Limit(1 / x, x, oo), 1))


@pytest.mark.parametrize("places", [1, 20, 40, 53, 60, 120])
@pytest.mark.parametrize(("op", "start"), [("exp", 0), ("log", 1)])
def test_a_ball_holds_the_true_value(op, start, places):
    enclosure = calculate(op, start + Fraction(1, 2**places), bits=53)
    middle, radius = fraction(enclosure.mid()), fraction(enclosure.rad())
    with mpmath.workprec(1000):
        true = Fraction(int(getattr(mpmath, op)(start + mpmath.mpf(2) ** -places) * 2**900), 2**900)
    assert middle - radius <= true <= middle + radius


EXPRESSIONS = st.recursive(
    st.sampled_from([x, y, x, y, *map(Rational, ["1", "2", "1/2", "-1", "6"])]),
    lambda inner: st.one_of(
        st.builds(lambda f, a: f(a), st.sampled_from([log, exp, floor, ceiling, abs, sqrt]), inner),
        st.builds(lambda f, a, b: f(a, b), st.sampled_from([add, sub, mul, truediv, pow, Min]), inner, inner),
    ),
    max_leaves=5,
)
VALUES = st.sampled_from([Fraction(value) for value in ["1/3", "1", "3/2", "2"]])


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(EXPRESSIONS, VALUES, VALUES)
def test_intervals_and_z3_both_admit_the_true_value(expression, a, b):
    try:
        enclosure = ball(Enclosure({"x": a, "y": b}).of(expression))
    except Undefined:
        return
    if not (abs(enclosure) < 10**6 and enclosure.rad() < 1e-40):
        return
    middle = round(fraction(enclosure.mid()), 35)
    low, high = middle - Fraction(1, 10**30), middle + Fraction(1, 10**30)
    assert low <= to_sympy(expression, {"x": a, "y": b}).evalf(50) <= high
    with pytest.raises(NotShown):
        prove(Given(x == a, y == b).then((expression < low) | (expression > high)))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(EXPRESSIONS, EXPRESSIONS)
def test_the_kernel_accepts_each_proof_that_the_search_finds(one, other):
    try:
        prove(Given(one < other).then(one + one < other + other + x))
    except NotShown as failure:
        assert "the kernel" not in str(failure)  # noqa: PT017


@pytest.mark.parametrize(
    ("lie", "stated"),
    [
        (("Facts.is_nonzero", lambda *_: True), Eq(t / t, 1)),
        (("Facts.is_positive", lambda *_: True), Eq(exp(log(t)), t)),
        (("Facts.entails", lambda *_: True), log(x) <= 10),
        (("MARGIN", Fraction(-1, 100)), log(2) > Rational("0.7")),
    ],
)
def test_the_search_is_not_trusted(lie, stated, monkeypatch):
    monkeypatch.setattr(f"proofs_check.induction.formulas.facts.{lie[0]}", lie[1])
    with pytest.raises(NotShown, match="the kernel does not accept"):
        prove(Given().then(stated))
