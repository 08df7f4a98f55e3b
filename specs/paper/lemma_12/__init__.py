"""Lemma 12: the counting bound."""

from learner.paper import LowDegree, adversary, lower_bounds
from specs.checks import Control
from specs.claim import Claim
from specs.paper.hard_classes import require_too_few
from specs.paper.lemma_12.errata import ERRATA
from specs.paper.lemma_12.steps import SMALL_CLASSES, STEPS
from specs.stating.ways import exhaustive
from specs.verdicts import premise

CLAIM = Claim(
    id="lemma-12",
    title="Learning needs s·log(1/ε)·log n queries",
    place="Section 4, Lemma 12",
    says="Let d be the largest integer with 2^−d > 2ε, and C the polynomials of degree at most d with at most s "
    "monomials. A learner that is ε-close with probability 1 − δ needs log((1−δ)|C|) queries on some member of C. "
    "For ε < 1/4 and n ≥ (ds)², that is Ω(s·log(1/ε)·log n).",
    latex=[
        r"q \geq \log\left((1-\delta)\,|C|\right), \quad \log|C| \geq s\left(d\log\frac{n}{d} - \log s\right)",
    ],
    conditions=["ε < 1/4", "n ≥ (ds)²"],
    uses=["lemma-1"],
    covers=[lower_bounds, adversary],
    parts=[*STEPS],
    argued_only=[
        "Yao's principle: a randomised learner is, for some value of its random bits, a deterministic one "
        "that is right on a share 1 − δ of the class.",
        "The triangle inequality, by which one answer is ε-close to at most one of two members more than 2ε apart.",
        "For every n, that q answers take at most 2^q values, and that the factors multiply to C(M, k) ≥ (M/k)^k.",
    ],
    errata=ERRATA,
)


@CLAIM.statement(exhaustive(SMALL_CLASSES, (2, 4, 8)), control=Control("a bound one higher", shortfall=0))
def every_strategy(n: int, sparsity: int, epsilon: float, *, shortfall: int = 1) -> None:
    """If C has 3 to 40 members, then with fewer queries than the bound no deterministic learner, adaptive or not, names
    a share 1 − δ of them, for δ = 0 and 1/3.
    """
    hard = LowDegree.hard_for(n, sparsity, epsilon)
    premise(2 < hard.size <= 40)
    require_too_few(hard, shortfall)
