"""The three displays in Lemma 6's proof, and its sum of failure probabilities."""

from sympy import Eq, Expr, Max, Rational, exp, log, symbols

from specs.checks import Control
from specs.claim import Erratum, Part
from specs.formulas import PROJECTED_DEGREE, PROJECTIONS, SMALL_DEGREE, epsilon, log2, p, s
from specs.symbolic import Formulas, Given, Inequality

size, w = symbols("size w", positive=True)
SIXTEENTH = Rational(1, 16)


def large_monomials_matter_little(*, cut: Expr = SMALL_DEGREE) -> Formulas:
    return Given(epsilon <= 1, size >= cut).then(s * 2**-size <= epsilon)


def large_monomials_vanish(*, degree: Expr = PROJECTED_DEGREE) -> Formulas:
    union_bound = PROJECTIONS * s * p**degree
    log_s = Max(log2(s), 1)
    return [
        Given(p < 1, epsilon <= 1).then(Eq(union_bound, log(16 * s) / (64 * log_s))),
        Given().then(log(16 * s) / (64 * log_s) <= SIXTEENTH),
    ]


def small_monomials_survive(*, projections: Expr = PROJECTIONS) -> Formulas:
    survives = (epsilon / s) ** log2(1 / p)
    x = symbols("x", positive=True)
    return [
        Given(p < 1, epsilon < 1).then(Eq(p**SMALL_DEGREE, survives)),
        Given(p < 1, epsilon < 1).then(Eq(survives * projections, log(16 * s))),
        Given(x < 1, x * w >= log(16 * s)).then(s * (1 - x) ** w <= s * exp(-x * w)),
        Given(x < 1, x * w >= log(16 * s)).then(s * exp(-x * w) <= SIXTEENTH),
    ]


def failures_add_up(*, inner_delta: Expr = 1 / (16 * w)) -> Formulas:
    success = 1 - 2 * SIXTEENTH - w * inner_delta
    return Given().then(success >= Rational(13, 16), success > Rational(2, 3))


PARTS = [
    Part(
        "tail-sum",
        "s monomials of size log(s/ε) or more are together 1 with probability at most s·2^−log(s/ε) = ε.",
        [Inequality(large_monomials_matter_little, control=Control("one size less", cut=SMALL_DEGREE - 1))],
    ),
    Part(
        "first-sixteenth",
        "w·s·p^D = ln(16s)/(64 log s) ≤ 1/16, with w and D not rounded. At s = 1, log log s is read as 0.",
        [
            Inequality(
                large_monomials_vanish,
                control=Control("5 for the 6 in D", degree=PROJECTED_DEGREE - 1 / log2(1 / p)),
            )
        ],
    ),
    Part(
        "second-sixteenth",
        "x = p^log(s/ε) equals (ε/s)^log(1/p), so xw = ln(16s); and from that w on, s(1−x)^w ≤ s·e^(−xw) ≤ 1/16.",
        [Inequality(small_monomials_survive, control=Control("half of w", projections=PROJECTIONS / 2))],
    ),
    Part(
        "thirteen-sixteenths",
        "Two events of probability 1/16 and w runs that fail with 1/(16w) each leave 13/16 > 2/3.",
        [Inequality(failures_add_up, control=Control("each run fails with 1/16", inner_delta=SIXTEENTH))],
    ),
]
ERRATA = [
    Erratum(
        place="Lemma 6, the definition of D",
        kind="typo",
        printed="D contains log log s, which has no value at s = 1.",
        corrected="Read log log 1 as 0.",
        consequence="None: both bounds of 1/16 then hold for every s.",
        repair="lemma-6.first-sixteenth",
    )
]
