"""Lemma 6's proof: what a projection keeps, the three displays, and the sum of failure probabilities."""

from learner import Polynomial
from specs.checks import Control
from specs.claim import Parts
from specs.formulas import PROJECTED_DEGREE, PROJECTIONS, SMALL_DEGREE, epsilon, log2, p, s
from specs.stating.ways import readings
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Max, Rational, Symbol, exp, log, symbols
from specs.vocabulary import Degree, Point, Poly, Sparsity, Truth, implies

size, w = symbols("size w", positive=True)
SIXTEENTH = Rational(1, 16)

STEPS = Parts()


@STEPS.step(readings((4, 5, 6)), control=Control("those that it touches too", touched_too=True))
def projection(f: Poly, a: Point, m: Point, *, touched_too: bool = False) -> Truth:
    """A zero projection keeps exactly the monomials that it does not touch."""
    return f.restricted(a).has(m) == (f.has(m) if touched_too else f.has(m) & m.below(a))


@STEPS.step(
    readings(), control=Control("half the bound", {"n": 1, "f": Polynomial([(0,)]), "s": 1, "size": 0}, halvings=2)
)
def closeness(f: Poly, s: Sparsity, size: Degree, *, halvings: int = 1) -> Truth:
    """Leaving out the monomials larger than L changes f with probability at most s/2^(L+1)."""
    return implies(f.sparsity <= s, (f + f.up_to(size)).probability() <= s / 2 ** (size + halvings))


@STEPS.step(Inequality, control=Control("one size less", cut=SMALL_DEGREE - 1))
def tail_sum(*, cut: Expr = SMALL_DEGREE) -> Formulas:
    """s monomials of size log(s/ε) or more are together 1 with probability at most s·2^−log(s/ε) = ε."""
    return Given(epsilon <= 1, size >= cut).then(s * 2**-size <= epsilon)


@STEPS.step(Inequality, control=Control("5 for the 6 in D", degree=PROJECTED_DEGREE - 1 / log2(1 / p)))
def first_sixteenth(*, degree: Expr = PROJECTED_DEGREE) -> Formulas:
    """w·s·p^D = ln(16s)/(64 log s) ≤ 1/16, with w and D not rounded. At s = 1, log log s is read as 0."""
    union_bound = PROJECTIONS * s * p**degree
    log_s = Max(log2(s), 1)
    return [
        Given(p < 1, epsilon <= 1).then(Eq(union_bound, log(16 * s) / (64 * log_s))),
        Given().then(log(16 * s) / (64 * log_s) <= SIXTEENTH),
    ]


@STEPS.step(Inequality, control=Control("half of w", projections=PROJECTIONS / 2))
def second_sixteenth(*, projections: Expr = PROJECTIONS) -> Formulas:
    """x = p^log(s/ε) equals (ε/s)^log(1/p), so xw = ln(16s); and from that w on, s(1−x)^w ≤ s·e^(−xw) ≤ 1/16."""
    survives = (epsilon / s) ** log2(1 / p)
    x = Symbol("x", positive=True)
    return [
        Given(p < 1, epsilon < 1).then(Eq(p**SMALL_DEGREE, survives)),
        Given(p < 1, epsilon < 1).then(Eq(survives * projections, log(16 * s))),
        Given(x < 1, x * w >= log(16 * s)).then(s * (1 - x) ** w <= s * exp(-x * w)),
        Given(x < 1, x * w >= log(16 * s)).then(s * exp(-x * w) <= SIXTEENTH),
    ]


@STEPS.step(Inequality, control=Control("each run fails with 1/16", inner_delta=SIXTEENTH))
def thirteen_sixteenths(*, inner_delta: Expr = 1 / (16 * w)) -> Formulas:
    """Two events of probability 1/16 and w runs that fail with 1/(16w) each leave 13/16 > 2/3."""
    success = 1 - 2 * SIXTEENTH - w * inner_delta
    return Given().then(success >= Rational(13, 16), success > Rational(2, 3))
