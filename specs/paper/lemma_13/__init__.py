"""Lemma 13: a needle in a haystack."""

import math
from fractions import Fraction

from learner.paper import adversary, lower_bounds
from learner.paper.lower_bounds import needle_count, needle_width, subset_count
from learner.paper.rounding import ln_above, ln_below
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee
from specs.guarantees.learners import Chances, Strategies, learns
from specs.paper.hard_classes import GREEDY_TASKS, with_greedy_learner
from specs.paper.lemma_13.errata import ERRATA
from specs.paper.lemma_13.steps import STEPS
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.verdicts import Case

CLAIM = Claim(
    id="lemma-13",
    title="Learning needs a power of s/ε queries",
    place="Section 4, Lemma 13",
    says="Let k = log(1/ε) − 1 ≤ n, and let C hold the polynomials that are 1 at a single setting of k variables, "
    "one with at most log s zeros. They lie in P(n, k, s), and a learner of that class which is ε-close with "
    "probability 1 − δ needs (1−δ)|C| − 1 queries. For ε = 1/s^β that is the printed power of s/ε, up to a "
    "factor log(1/ε).",
    latex=[
        r"q \geq (1-\delta)\,|C| - 1, \quad |C| = \sum_{i \leq \log s} \binom{\log(1/\epsilon) - 1}{i}",
        r"|C| = \tilde{\Omega}\left((s/\epsilon)^{\beta H_2(\min(1/\beta,\, 1/2))/(\beta+1)}\right)",
    ],
    conditions=["n ≥ log(1/ε) − 1", "Ω is read as Ω̃"],
    uses=["lemma-1", "lemma-12"],
    covers=[lower_bounds, adversary],
    parts=[*STEPS],
    beside=["The Ω̃ of the statement, which `many-needles` and `powers` write out."],
    errata=ERRATA,
)


def _any_width(n: int, epsilon: float) -> int:
    return n


def _half_the_zeros(width: int, sparsity: int) -> int:
    return subset_count(width, (sparsity.bit_length() - 1) // 2)


_TOO_THIN = Control("needles too thin to matter at ε", needle_width=_any_width)
_TOO_FEW = Control("half as many zeros", needle_count=_half_the_zeros)


@CLAIM.statement(
    guarantee(needle_width, exhaustive(GREEDY_TASKS, (2, 3, 3)), built=with_greedy_learner, too_strong=_TOO_THIN),
    control=_TOO_THIN,
    reference_only=True,
)
def any_learner(
    n: int,
    epsilon: float,
    result: int,
    *,
    strategies: Strategies,
    chances: Chances,
    sparsity: int,
    budget: int,
    delta: Fraction,
) -> Guarantee:
    """With the code's k, any learner of P(n, k, s), randomised and adaptive or not, needs (1−δ)|C| − 1 queries. That k
    is n, or else at least log(1/ε) − 1.
    """
    is_largest = result == n or Fraction(1, 2) ** result <= 2 * Fraction(epsilon)
    are_enough = budget + 1 >= (1 - delta) * needle_count(result, sparsity)
    is_met = are_enough or not learns(strategies, chances, n, result, sparsity, budget, Fraction(epsilon), delta)
    return Guarantee(given=0 < epsilon < 1 and sparsity >= 1 and budget >= 0, always=is_largest and is_met)


def _with_exponents(case: Case, seed: int) -> Case:
    zeros = Fraction(case["thirds"], 3)
    bits = zeros * Fraction(case["beta"])
    return {"width": math.ceil(bits) - 1, "sparsity": 1 << math.floor(zeros), "bits": bits, "zeros": zeros}


@CLAIM.statement(
    guarantee(
        needle_count,
        exhaustive(grid(thirds=From(1), beta=(2, 3.5, 10)), (24, 120, 400)),
        built=_with_exponents,
        too_strong=_TOO_FEW,
    ),
    control=_TOO_FEW,
    reference_only=True,
)
def many_needles(width: int, sparsity: int, result: int, *, bits: Fraction, zeros: Fraction) -> Guarantee:
    """|C|·(k + 2)²/r ≥ 2^(b·H(r/b)), for all real 0 < r < b ≤ k + 1 with r ≤ log s. So it holds at b = log(1/ε) and
    r = min(log s, b/2), whether or not s and 1/ε are powers of two.
    """
    # The proof holds for any rounding in these directions, and so for none.
    entropy = zeros * ln_below(bits / zeros) + (bits - zeros) * ln_below(bits / (bits - zeros))
    return Guarantee(
        given=width >= 0 and sparsity >= 1 and 0 < zeros < bits <= width + 1 and zeros < sparsity.bit_length(),
        always=entropy <= ln_above(result * (width + 2) * (width + 2) / zeros),
    )
