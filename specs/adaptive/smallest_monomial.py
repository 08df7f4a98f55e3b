"""The bound that lets the stop test take fewer than 1/ε draws."""

from fractions import Fraction

from specs.checks import Control
from specs.claim import Claim
from specs.stating.ways import readings
from specs.vocabulary import Degree, Poly, Probability, Sparsity, Truth, floor_log, implies

CLAIM = Claim(
    id="smallest-monomial",
    title="A sparse polynomial with one small monomial is often 1",
    says="For 1/2 ≤ p ≤ 1, a polynomial with at most s monomials, one of them of at most L variables, is 1 "
    "under D_p with probability at least p^L (1−p)^⌊log s⌋, whatever its degree.",
    latex=[r"\Pr_{x \sim D_p}[f(x) = 1] \geq p^{L} (1-p)^{\lfloor \log s \rfloor}"],
)


@CLAIM.statement(readings(), control=Control("a bound 1% higher", slack=Fraction(101, 100)))
def bound(f: Poly, s: Sparsity, size: Degree, p: Probability, *, slack: Fraction = Fraction(1)) -> Truth:
    """With at most s monomials, one of size L or less, and p ≥ 1/2: Pr[f = 1] ≥ p^L (1−p)^⌊log s⌋."""
    return implies(
        (p >= Fraction(1, 2)) & (f.sparsity <= s) & f.up_to(size).nonzero,
        f.probability(p) >= slack * p**size * (1 - p) ** floor_log(s),
    )


@CLAIM.statement(readings(up_to=(3, 4, 4)), control=Control("a quarter of that probability", extra=3))
def far(f: Poly, s: Sparsity, size: Degree, *, extra: int = 1) -> Truth:
    """With at most s monomials and Pr[f = 1] > s/2^(L+1) at p = 1/2, some monomial has size L or less."""
    return implies((f.sparsity <= s) & (f.probability() * 2 ** (size + extra) > s), f.up_to(size).nonzero)
