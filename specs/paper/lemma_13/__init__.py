"""Lemma 13: a needle in a haystack."""

import math
from collections.abc import Iterator

from learner.paper import Needles, adversary, lower_bounds
from specs.checks import Control
from specs.claim import Claim
from specs.paper.hard_classes import entropy_power, require_too_few
from specs.paper.lemma_13.errata import ERRATA
from specs.paper.lemma_13.steps import STEPS
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.verdicts import Case, require

CLAIM = Claim(
    id="lemma-13",
    title="Learning needs a power of s/ε queries",
    place="Section 4, Lemma 13",
    says="Let k = log(1/ε) − 1 ≤ n, and let C hold the polynomials that are 1 at a single setting of k variables, "
    "one with at most log s zeros. A learner that is ε-close with probability 1 − δ needs (1−δ)|C| − 1 queries "
    "on some member of C. For ε = 1/s^β that is the printed power of s/ε, up to a factor log(1/ε).",
    latex=[
        r"q \geq (1-\delta)\,|C| - 1, \quad |C| = \sum_{i \leq \log s} \binom{\log(1/\epsilon) - 1}{i}",
        r"|C| = \tilde{\Omega}\left((s/\epsilon)^{\beta H_2(\min(1/\beta,\, 1/2))/(\beta+1)}\right)",
    ],
    conditions=["n ≥ log(1/ε) − 1", "Ω is read as Ω̃"],
    uses=["lemma-1", "lemma-12"],
    covers=[lower_bounds, adversary],
    parts=[*STEPS],
    argued_only=[
        "Yao's principle, as in Lemma 12.",
        "For every k, that a deterministic learner names at most q + 1 members: its run on answers that are all 0 "
        "is also its run on every member that none of those q queries hits.",
        "The entropy estimate beyond the checked range, and where s or 1/ε is no power of two.",
    ],
    errata=ERRATA,
)


@CLAIM.statement(
    exhaustive(grid(width=From(2), sparsity=(2, 4)), (3, 4, 4)), control=Control("a bound one higher", shortfall=0)
)
def every_strategy(width: int, sparsity: int, *, shortfall: int = 1) -> None:
    """With fewer queries than the bound, no deterministic learner, adaptive or not, names a share 1 − δ of C, for δ = 0
    and 1/3. The width is k.
    """
    require_too_few(Needles(width, sparsity, width), shortfall)


def exponents(size: int) -> Iterator[Case]:
    """s ≤ 2/ε and 1/ε ≤ 2^{size}, both powers of two"""
    return ({"bits": bits, "r": r} for bits in range(2, size + 1) for r in range(1, bits + 2))


@CLAIM.statement(exhaustive(exponents, (40, 120, 250)), control=Control("no logarithm", power=0))
def entropy(bits: int, r: int, *, power: int = 1) -> None:
    """For s ≥ 2, |C| is the sum above, and at least (1/ε)^H(min(1/β, 1/2)) / (2·log(2/ε)). This includes β ≤ 1, where C
    is the whole cube and Lemma 12 is not needed.
    """
    size = Needles.hard_for(bits, 2**r, 2.0**-bits).size
    require(size == sum(math.comb(bits - 1, i) for i in range(r + 1)), f"the size is {size}")
    require(2 * (bits + 1) ** power * size >= entropy_power(bits, r), f"{size} members are too few")
