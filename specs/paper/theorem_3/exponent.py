"""From the exact cost of the reduction to the bound that Theorem 3 prints."""

import math
from collections.abc import Iterator
from itertools import product

from learner.testers import LEARNERS
from learner.testers.bounds import reduction_queries
from specs.checks import ByProfile, Control, Exhaustive
from specs.claim import Erratum, Part
from specs.exponents import EARLIER_BOUND, GAMMA_PRIME, MONOMIAL_SEARCH, beta
from specs.formulas import log2, s, value
from specs.limits import limit
from specs.paper.theorem_4.exponent import LOG_E, envelope
from specs.paper.theorem_6.formulas import SEARCH_FROM_ONE
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, oo
from specs.verdicts import Case, require

BETAS = (1, 2, 3, 3.404, 4, 6)
DELTA = 1 / 3


def overhead_is_nearly_linear(beta: float, log_s: int, *, logs: int = 2) -> None:
    sparsity, epsilon, size = 2**log_s, 2 ** (-beta * log_s), (1 + beta) * log_s
    ratio = reduction_queries(sparsity, epsilon, DELTA, lambda *_: 0) / (sparsity / epsilon)
    require(ratio <= 30 * (size + 10) ** logs, f"the reduction costs {ratio:.0f}·s/ε")


def cost_has_the_exponent(beta: float, log_s: int, *, less: float = 0) -> None:
    sparsity, epsilon, size = 2**log_s, 2 ** (-beta * log_s), (1 + beta) * log_s
    queries = reduction_queries(sparsity, epsilon, DELTA, LEARNERS["theorem-6"].cap)
    excess = math.log2(queries) - (float(value(GAMMA_PRIME, beta=beta)) - less) * size
    require(excess <= 20 + 3 * math.log2(size + 10), f"it costs 2^{excess:.1f} times the power of s/ε")


def sizes(size: int) -> Iterator[Case]:
    steps = sorted({round(128 ** (step / size)) for step in range(size + 1)})
    return ({"beta": at, "log_s": log_s} for log_s, at in product(steps, BETAS))


def search_is_below_the_round_form(*, constant: Expr = 1 + LOG_E) -> Formulas:
    share = 1 / (beta + 1)
    return Given(beta >= 1).then(
        Eq(MONOMIAL_SEARCH, SEARCH_FROM_ONE),
        envelope(constant) >= SEARCH_FROM_ONE,
        envelope(constant) <= (log2(beta) + constant) / beta,
        tangents=[(1, 1 - share), (beta + 1, beta)],
    )


def one_constant_for_all_beta(printed: bool) -> None:
    # The constant that O(1/β) needs to cover the learner's exponent, which is (2+β)/(1+β) up to β = 1.
    needed = beta * (EARLIER_BOUND if printed else SEARCH_FROM_ONE) - log2(beta)
    values = ", ".join(f"{float(value(needed, beta=2.0**-k)):.1f}" for k in (2, 10, 40))
    require(
        math.isfinite(limit(needed, beta, 0 if printed else oo)),
        f"to cover γ′(β), the constant in O(1/β) must be {values} at β = 2⁻², 2⁻¹⁰, 2⁻⁴⁰, and this tends to ∞",
    )


def bound_in_epsilon(*, power: Expr = 1 + 1 / beta) -> Formulas:
    epsilon = s**-beta
    return Eq(s / epsilon, (1 / epsilon) ** power)


_GRID = f"δ = 1/3, β in {', '.join(map(str, BETAS))}, and up to {{size}} steps of s from 2 to 2^128"

PARTS = [
    Part(
        "overhead",
        "At δ = 1/3 and apart from its learner, the reduction makes at most 30·(s/ε)·(log(s/ε) + 10)² "
        "queries, whatever n is.",
        [
            Exhaustive(
                overhead_is_nearly_linear,
                control=Control("one logarithm fewer", logs=1),
                cases=sizes,
                size=ByProfile(3, 12, 100),
                scope=_GRID,
            )
        ],
    ),
    Part(
        "exponent",
        "With Theorem 6's learner, at δ = 1/3 and β from 1 to 6, it makes at most "
        "2^20·(s/ε)^γ′(β)·(log(s/ε) + 10)³ queries, whatever n is.",
        [
            Exhaustive(
                cost_has_the_exponent,
                control=Control("γ′ − 0.05", less=0.05),
                cases=sizes,
                size=ByProfile(3, 12, 100),
                scope=_GRID,
            )
        ],
    ),
    Part(
        "round-form",
        "For β ≥ 1, the term of γ′ that may exceed 1 is at most log β/β + (1 + log e)/β, the printed exponent. "
        "By theorem-6.threshold and theorem-6.decreasing it is below 1 from β = 3.404 on.",
        [Inequality(search_is_below_the_round_form, control=Control("2 for 1 + log e", constant=2))],
    ),
    Part(
        "in-terms-of-epsilon",
        "For ε = 1/s^β, s/ε is (1/ε)^(1+1/β), which is (1/ε)^(1/β) times the lower bound 1/ε.",
        [Identity(bound_in_epsilon, control=Control("the exponent 1 + β", power=1 + beta))],
    ),
]
ERRATA = [
    Erratum(
        place="Theorem 3, and Theorem 1 likewise",
        kind="gap",
        affects="result",
        also=["theorem-1"],
        printed="The bound holds for any ε = 1/s^β.",
        corrected="The proof gives it for fixed β ≥ 1, and with a larger constant in O(1/β) from any positive β on. "
        "Below 1 it gives Õ(s²/ε), and as β tends to 0 the printed exponent falls below that, whatever the "
        "constant. We do not know whether another algorithm meets it there.",
        consequence="Both results survive for β ≥ 1, which includes the ranges in the abstract.",
        witness=one_constant_for_all_beta,
        repair="theorem-3.round-form",
    )
]
