"""The steps of Theorem 4's proof that lead from Lemmas 6, 9 and 11 to the two summands of (7)."""

from specs.checks import Control
from specs.claim import Parts
from specs.exponents import EARLIER_BOUND, LOG_RATIO, SHARE, TRADE_OFF, beta, eta, log_s
from specs.formulas import HALF, HASH_RANGE, PROJECTED_DEGREE, d, entropy, epsilon, log2, p, s
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, floor, log, oo

DENSITY = 2 ** (-eta / (beta + 1))

# Lemma 6's D at that density
DEGREE = (1 + 1 / eta) * LOG_RATIO + (beta + 1) / eta * (log2(log_s) + 6)

STEPS = Parts()


@STEPS.step(Inequality, control=Control("D > 8 log s + 8", times=8))
def large_degree(*, times: int = 2) -> Formulas:
    """For s ≥ 2 and p > 1/2, D > 2 log s + 2, so Lemma 11's min((⌊log s⌋+1)/D, 1/2) is its first term."""
    return Given(s >= 2, epsilon <= 1, p > HALF, p < 1).then(
        times * (log2(s) + 1) < PROJECTED_DEGREE, (floor(log2(s)) + 1) / PROJECTED_DEGREE < HALF
    )


@STEPS.step(Inequality, control=Control("p = 2^(−η/β)", density=2 ** (-eta / beta)))
def density(*, density: Expr = DENSITY) -> Formulas:
    """p = 2^(−η/(β+1)) exceeds 1/2, and makes D = (1 + 1/η) log(s/ε) + (β+1)(log log s + 6)/η."""
    degree = PROJECTED_DEGREE.subs({p: density, epsilon: s**-beta})
    return [
        Given(eta <= 1).then(density > HALF, Eq(log2(1 / density), eta / (beta + 1))),
        Given(s >= 2).then(Eq(degree, DEGREE.subs(log_s, log2(s)))),
    ]


@STEPS.step(Inequality, control=Control("D ≤ 6 log(1/ε)", constant=6))
def second_summand(*, constant: int = 30) -> Formulas:
    """For β ≥ 1, s ≥ 2 and η ≥ 1/2, D ≤ 30 log(1/ε), so Ds searches cost O(s log(1/ε) log n), as in (7)."""
    return Given(beta >= 1, log_s >= 1, eta >= HALF, eta <= 1).then(
        log2(log_s) + 6 <= 6 * log_s, constant * beta * log_s >= DEGREE
    )


@STEPS.aside(Identity, control=Control("D ~ log(s/ε)/η", stretch=1 / eta))
def first_summand(*, stretch: Expr = 1 + 1 / eta) -> Formulas:
    """As s grows, D/log(s/ε) tends to 1 + 1/η and (⌊log s⌋+1)/D to 1/((1 + 1/η)(β+1)). With these, the exponent of
    s·(s/ε)^log(1/p)·2^(DH) is the expression that γ minimises, as in (7).

    The logarithm of s·(s/ε)^log(1/p)·2^(D·H(z/D)), over log(s/ε). z lies between log s and log s + 1.
    """
    projections = (log_s + LOG_RATIO * log2(1 / DENSITY)) / LOG_RATIO
    return [
        Eq(Limit(DEGREE / LOG_RATIO, log_s, oo), stretch),
        *(Eq(Limit(zeros / DEGREE, log_s, oo), SHARE) for zeros in (log_s, log_s + 1)),
        Eq(projections + stretch * entropy(SHARE), TRADE_OFF),
    ]


@STEPS.step(Inequality, control=Control("s²/ε = (s/ε)²", earlier=2))
def powers(*, earlier: Expr = EARLIER_BOUND) -> Formulas:
    """With ε = 1/s^β: s²/ε = (s/ε)^((2+β)/(1+β)), and s·(s/ε)^log(1/p) = s^(1+log(1/p))/ε^log(1/p), which at the
    chosen p is (s/ε)^((η+1)/(β+1)).
    """
    ratio, loss = s / epsilon, log2(1 / p)
    equations = [
        Eq(s**2 / epsilon, ratio**earlier),
        Eq(s * ratio**loss, s ** (1 + loss) / epsilon**loss),
        Eq(s * ratio ** log2(1 / DENSITY), ratio ** ((eta + 1) / (beta + 1))),
    ]
    return [equation.subs(epsilon, s**-beta) for equation in equations]


@STEPS.aside(Identity, control=Control("the printed 1/β", coefficient=1 / beta))
def rate(*, coefficient: Expr = 1 / (1 + eta)) -> Formulas:
    """log s/D falls short of its limit by a factor 1 − (1 + o(1))·log log s/((1+η) log s), whatever β is."""
    shortfall = 1 - log_s / DEGREE / SHARE
    return Eq(Limit(shortfall * log_s / log2(log_s), log_s, oo), coefficient)


@STEPS.aside(Identity, control=Control("log n = s in place of log m", hashed=False))
def hidden_factors(*, hashed: bool = True) -> Formulas:
    """For fixed β, each factor that Õ hides in Q₁, Q₂ and Q₃ is (s/ε)^o(1).

    What Õ hides: D, the logarithm in Lemma 11, the ln(16s) in w, and Lemma 9's log(16w) repeats.
    """
    degree = 30 * beta * log_s
    log_m = log(HASH_RANGE.subs({d: degree, s: 2**log_s})) if hashed else 2**log_s
    log_16s = log(16) + log(2) * log_s
    log_16w = log(16) + eta * log(2) * log_s + log(log_16s)
    factors = (degree, log_m + log(2) + log_16s, log_16s, log_16w)
    return [Eq(Limit(log(factor) / LOG_RATIO, log_s, oo), 0) for factor in factors]
