"""The steps of Theorem 6's proof: the projection, the witnesses, the failure probabilities, and (9) to (14)."""

from specs.checks import Control
from specs.claim import Parts
from specs.exponents import LOG_RATIO, MONOMIAL_SEARCH, beta, log_s
from specs.formulas import HALF, d, entropy, epsilon, log2, s
from specs.stating.ways import bounded
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, Min, Rational, exp, log, oo, symbols
from specs.vocabulary import Point, Poly, Truth, Variable, implies

STEPS = Parts()

# L is log(2s/ε). The small monomials hold at most `held` = sL variables.
L, held, times = symbols("L held times", positive=True)
ell, m, calls = symbols("ell m calls", positive=True, integer=True)
CUT = log2(2 * s / epsilon)

LARGEST = LOG_RATIO + 4  # log(2s/ε) + 3, the largest size of a monomial of H
LOG_VARIABLES = log_s + log2(LARGEST)  # log v
LOG_DEGREE = 6 + log_s + log2(LOG_RATIO + 1) + log2((6 + log_s) * log(2))  # log d


@STEPS.step(Inequality, control=Control("1/65", failure=Rational(1, 65)))
def small_monomials(*, failure: Expr = HALF**6) -> Formulas:
    """With L = log(2s/ε), the projection loses one of sL variables with probability 1 − (1 − 1/(64sL))^(sL) ≤ 1/64."""
    kept = 1 - 1 / (64 * held)
    return [
        Given(epsilon <= 1).then(s * CUT >= 1),
        Given(held >= 1).then(kept**held >= 1 - failure, tangents=[(1, kept), (1 - failure, kept)]),
    ]


@STEPS.step(Inequality, control=Control("half of d", stretch=32))
def huge_monomials(*, stretch: int = 64) -> Formulas:
    """One of s monomials of size d = 64sL·ln(64s) or more survives it with probability at most 1/64."""
    dropped = 1 / (64 * s * L)
    size = times * stretch * s * L * log(64 * s)
    return Given(L >= 1, times >= 1).then(
        log(1 - dropped) <= -dropped,
        s * (1 - dropped) ** size <= Rational(1, 64),
        Eq(s * exp(-log(64 * s)), Rational(1, 64)),
    )


@STEPS.step(Inequality, control=Control("base e, as printed", base=exp(1)))
def display_9(*, base: Expr | int = 2) -> Formulas:
    """(9), repaired: s·2^−log(2s/ε) = ε/2."""
    return Given(epsilon <= 1).then(Eq(s * base**-CUT, epsilon / 2))


@STEPS.step(Inequality, control=Control("Lemma 9's m", buckets=4 * (d * s) ** 2))
def display_10(*, buckets: Expr = 16 * (d * s) ** 2) -> Formulas:
    """(10): for ℓ ≤ ds variables and m = 16(ds)², the birthday bound 1 − ℓ(ℓ−1)/(2m) is at least 1 − (ds)²/(2m) =
    31/32.
    """
    printed = 1 - (d * s) ** 2 / (2 * buckets)
    return Given(ell <= d * s).then(Eq(printed, Rational(31, 32)), 1 - ell * (ell - 1) / (2 * buckets) >= printed)


@STEPS.step(bounded(up_to=(4, 5, 5)), control=Control("not set to 0", cleared=False))
def run_flip(g: Poly, m: Point, i: Variable, a: Point, *, cleared: bool = True) -> Truth:
    """If M is a monomial of G that holds xi, then xi is relevant in G_M, and a witness of that, set to 0 outside M,
    shows that xi is relevant in G.
    """
    within, b = g.restricted(m), a * m if cleared else a
    is_witness = a[i] & (within(a) != within(a.flipped(i)))
    return implies(g.has(m) & m[i], within.mentions(i) & implies(is_witness, g(b) != g(b.flipped(i))))


@STEPS.step(Inequality, control=Control("each Test at 1/32", test_delta=Rational(1, 32)))
def display_11(*, test_delta: Expr = 1 / (32 * m)) -> Formulas:
    """The failures behind (9), (10) and (11), with at most m calls of Test at 1/(32m), leave 27/32 > 2/3."""
    projection, hashing, learning = 2 * Rational(1, 64), Rational(1, 32), Rational(1, 16)
    success = 1 - (projection + hashing + learning + calls * test_delta)
    return Given(calls <= m).then(success >= Rational(27, 32), success > Rational(2, 3))


@STEPS.aside(Identity, control=Control("log m = s", log_m=2**log_s))
def display_12(*, log_m: Expr = 4 + 2 * (LOG_DEGREE + log_s)) -> Formulas:
    """(12): for fixed β, halving ε moves β by o(1), and log m is (s/ε)^o(1).

    Lemma 14 runs at ε/2 = 1/s^(β + 1/log s), on m = 16(ds)² variables with d = 64sL·ln(64s).
    """
    return [
        Eq(Limit((beta * log_s + 1) / log_s, log_s, oo), beta),
        Eq(Limit(log2(log_m) / LOG_RATIO, log_s, oo), 0),
    ]


@STEPS.aside(Identity, control=Control("v = s²", log_variables=2 * log_s))
def display_13(*, log_variables: Expr = LOG_VARIABLES) -> Formulas:
    """(13): for fixed β, v is (s/ε)^(1/(β+1) + o(1)), Test's degree is (1 + o(1)) log(s/ε), and the argument of its H
    tends to 1/(β+1). These give the exponent in γ′.
    """
    share = 1 / (beta + 1)
    return [
        Eq(Limit(log_variables / LOG_RATIO, log_s, oo), share),
        Eq(Limit(LARGEST / LOG_RATIO, log_s, oo), 1),
        *(Eq(Limit(zeros / LARGEST, log_s, oo), share) for zeros in (log_s, log_s + 1)),
        Eq(share + entropy(Min(share, HALF)), MONOMIAL_SEARCH),
    ]


@STEPS.step(Inequality, control=Control("1 + 4/β", constant=1 + 4 / beta))
def display_14(*, constant: Expr = 1 + 5 / beta) -> Formulas:
    """(14): for s ≥ 2, v = (log(2s/ε) + 3)s is at most (1 + 5/β)·s·log(1/ε)."""
    return Given(log_s >= 1).then(constant * beta * log_s >= LARGEST)
