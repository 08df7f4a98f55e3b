"""How far an answer is from its target, and how far a target is from every sparse polynomial."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from learner import Polynomial, Source
from learner.polynomial import WorkLimitError
from proofs_check.binomial import upper_tail
from proofs_check.conform.targets import compacted
from specs.support.farness import distance_to_sparse

Basis = Literal["exact", "bounded", "sampled"]

# The chance that a sample condemns an answer within ε. A run judges far fewer than 10^7 answers.
SAMPLE_FALSE_ALARM = 1e-15
_SAMPLE_BATCH = 4096
_MOST_BATCHES = 256
_MOST_RIVALS = 50_000


@dataclass(frozen=True)
class Comparison:
    close: bool
    basis: Basis
    distance: str


def compare(answer: Polynomial, target: Polynomial, epsilon: float, source: Source) -> Comparison:
    """Whether the two are within `epsilon`, by the best method that is affordable."""
    try:
        distance = answer.distance(target)
    except WorkLimitError:
        return estimate(compacted(answer + target), epsilon, source)
    return Comparison(distance <= epsilon, "exact", show(distance))


def estimate(difference: Polynomial, epsilon: float, source: Source) -> Comparison:
    """Bound the share of points where a non-zero polynomial is 1, or else sample it."""
    sizes = [len(monomial) for monomial in difference.monomials]
    above = sum((Fraction(1, 2**size) for size in sizes), Fraction(0))
    if above <= epsilon:
        return Comparison(True, "bounded", f"at most {_rounded(above)}")
    below = _least_share(min(sizes), max(sizes), len(sizes))
    if below > epsilon:
        return Comparison(False, "bounded", f"at least {show(below)}")
    # About 10,000 hits are expected at distance ε, which resolves it to within a tenth.
    batches = min(math.ceil(10_000 / epsilon / _SAMPLE_BATCH), _MOST_BATCHES)
    n, draws = len(difference.variables), batches * _SAMPLE_BATCH
    hits = sum(int(difference.evaluate(source.bits(0.5, _SAMPLE_BATCH, n)).sum()) for _ in range(batches))
    close = upper_tail(hits, draws, epsilon) > SAMPLE_FALSE_ALARM
    return Comparison(close, "sampled", f"about {hits / draws:.3g} in {draws:,} points")


def show(share: Fraction) -> str:
    return str(share) if share.denominator <= 2**16 else _rounded(share)


def _rounded(share: Fraction) -> str:
    """Three digits, also of a share that is too small for a float."""
    return f"{float(share) if share > 1e-300 else Decimal(share.numerator) / share.denominator:.3g}"


def _least_share(smallest: int, degree: int, sparsity: int) -> Fraction:
    """Lemma 1, or the smallest-monomial lemma at p = 1/2, whichever says more."""
    return Fraction(1, 2 ** min(degree, smallest + sparsity.bit_length() - 1))


def farness(target: Polynomial, sparsity: int) -> Fraction:
    """A proved lower bound on the distance to every polynomial with at most `sparsity` monomials."""
    if target.sparsity <= sparsity:
        return Fraction(0)
    n = len(target.variables)
    if n <= 6 and math.comb(2**n, min(sparsity, 2**n // 2)) <= _MOST_RIVALS:
        return distance_to_sparse(target, sparsity)
    # A rival lacks one of the s + 1 smallest monomials, which is then a monomial of the difference.
    kept = sorted(map(len, target.monomials))[sparsity]
    return _least_share(kept, n, target.sparsity + sparsity)
