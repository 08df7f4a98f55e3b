import math
from fractions import Fraction
from itertools import combinations

from learner.paper import LowDegree, adversary, counting_bound, lower_bounds
from learner.paper.lower_bounds import hard_degree, low_degree_count, subset_count
from specs.checks import Control
from specs.claim import Claim
from specs.formulas import HALF, d, log2, n, s
from specs.guarantees import Guarantee, guarantee
from specs.guarantees.words import Chances, Strategies, learns
from specs.paper.errata import section_4
from specs.paper.hard_classes import accuracies, against_greedy, defeats_greedy, require_too_few, subsets_of_at_most
from specs.stating.scopes import From, between, either, grid
from specs.stating.ways import exhaustive, readings, sampled
from specs.strategies import every_polynomial, seeds
from specs.symbolic import Expr, Formulas, Given, Inequality
from specs.verdicts import premise, require
from specs.vocabulary import Degree, Poly, Truth, implies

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
    beside=["The Ω of the statement, which `growth` writes out as (sd/2)·log n."],
    errata=section_4.LEMMA_12,
)


def _printed_degree(n: int, epsilon: float) -> int:
    return min(n, lower_bounds.largest_visible_degree(epsilon))


def _linear_count(n: int, sparsity: int, degree: int) -> int:
    return subset_count(n + 1, sparsity)


_TIED = {"n": 2, "sparsity": 1, "epsilon": 1 / 4, "budget": 1, "aim": 1, "delta": Fraction(1, 4)}
_AS_PRINTED = Control("the printed degree, with members just 2ε apart", _TIED, hard_degree=_printed_degree)
_LINEAR = Control("no monomial of degree above 1", low_degree_count=_linear_count)


@CLAIM.statement(against_greedy(hard_degree, too_strong=_AS_PRINTED), control=_AS_PRINTED, reference_only=True)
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
    """With the code's d, any learner of C, randomised and adaptive or not, needs q queries with 2^q ≥ (1−δ)|C|. No
    larger d up to n has 2^−d > 2ε.
    """
    is_largest = result == n or Fraction(1, 2) ** (result + 1) <= 2 * Fraction(epsilon)
    are_enough = 1 << budget >= (1 - delta) * low_degree_count(n, sparsity, result)
    is_met = are_enough or not learns(strategies, chances, n, result, sparsity, budget, Fraction(epsilon), delta)
    return Guarantee(given=0 < epsilon < 1 and budget >= 0, always=is_largest and is_met)


@CLAIM.statement(
    guarantee(
        low_degree_count,
        exhaustive(grid(sparsity=From(1), n=(1, 5, 64, 1000), degree=(1, 3, 10)), (4, 12, 40)),
        too_strong=_LINEAR,
    ),
    control=_LINEAR,
    reference_only=True,
)
def many_members(n: int, sparsity: int, degree: int, result: int) -> Guarantee:
    """log|C| ≥ s(d·log(n/d) − log s)."""
    return Guarantee(
        given=sparsity >= 1 and degree >= 1, always=result >= (Fraction(n, degree) ** degree / sparsity) ** sparsity
    )


@CLAIM.step(readings(up_to=(4, 4, 5)), control=Control("distance 2^(1−d)", margin=1))
def distance(f: Poly, g: Poly, d: Degree, *, margin: int = 0) -> Truth:
    """Two polynomials of degree at most d that differ are at distance 2^−d or more."""
    return implies((f.degree <= d) & (g.degree <= d) & (f != g), (f + g).probability() >= 2 ** (margin - d))


@CLAIM.step(readings(), control=Control("one fewer", fewer=1))
def monomials(f: Poly, d: Degree, *, fewer: int = 0) -> Truth:
    """At most C(n, 0) + … + C(n, d) monomials have size d or less."""
    return implies(f.degree <= d, f.sparsity <= subsets_of_at_most(d) - fewer)


SMALL_CLASSES = grid(n=(1, 2, 3), sparsity=From(1), epsilon=(0.6, 1 / 4, 0.2, 1 / 8, 0.1, 0.01))


@CLAIM.step(exhaustive(SMALL_CLASSES, (3, 5, 9)), control=Control("members only ε apart", apart=1))
def class_(n: int, sparsity: int, epsilon: float, *, apart: int = 2) -> None:
    """LowDegree lists C and gives its size, and its bound is the least q with 2^q ≥ (1−δ)|C|."""
    hard = LowDegree.hard_for(n, sparsity, epsilon)
    degree = max(size for size in range(-1, n + 1) if Fraction(2) ** -size > apart * epsilon or size < 0)
    members = {f for f in every_polynomial(n) if f.degree <= degree and f.sparsity <= sparsity}
    require(list(map(members.__contains__, hard)) == [True] * len(members), f"{hard} is not of degree {degree}")
    require(set(hard) == members and hard.size == len(members), f"{hard} has {len(members)} members")
    for f, g in combinations(list(hard)[-6:], 2):
        require(f.distance(g) > 2 * epsilon, f"{f} and {g} are within 2ε")
    for delta in (0, 1 / 4, 7 / 8):
        least = next(queries for queries in range(2**n + 1) if 2**queries >= (1 - delta) * len(members))
        require(hard.queries_needed(delta) == least, f"the bound at δ = {delta} is {least}")


@CLAIM.step(exhaustive(SMALL_CLASSES, (2, 4, 8)), control=Control("a bound one higher", shortfall=0))
def every_strategy(n: int, sparsity: int, epsilon: float, *, shortfall: int = 1) -> None:
    """If C has 3 to 40 members, then with fewer queries than `queries_needed` no deterministic learner, adaptive or
    not, names a share 1 − δ of them, for δ = 0 and 1/3.
    """
    hard = LowDegree.hard_for(n, sparsity, epsilon)
    premise(2 < hard.size <= 40)
    require_too_few(hard, shortfall)


@CLAIM.step(
    sampled(n=either(between(1, 8), between(1, 1000)), sparsity=between(1, 40), degree=between(0, 10)),
    control=Control("no constant term", lowest=1),
)
def size(n: int, sparsity: int, degree: int, *, lowest: int = 0) -> None:
    """counting_bound is log|C|."""
    monomials = sum(math.comb(n, size) for size in range(lowest, min(degree, n) + 1))
    bits = math.log2(sum(math.comb(monomials, size) for size in range(sparsity + 1)))
    computed = counting_bound(n, sparsity, degree)
    require(math.isclose(computed, bits, rel_tol=1e-9), f"the class has 2^{bits} members, not 2^{computed}")
    if degree >= n:
        require(counting_bound(n, sparsity) == computed, "no degree is not the same as degree n")


@CLAIM.step(Inequality, control=Control("all of d·log n", share=1))
def growth(*, share: Expr = HALF) -> Formulas:
    """For n ≥ (ds)², d·log(n/d) − log s ≥ (d/2)·log n."""
    return Given(log2(n) >= 2 * log2(d) + 2 * log2(s)).then(d * log2(n / d) - log2(s) >= share * d * log2(n))


@CLAIM.aside(
    sampled(n=between(1, 4), sparsity=between(1, 2), epsilon=accuracies, seed=seeds, examples=(20, 150, 1500)),
    control=Control("one query more", shortfall=0),
)
def adversary_(n: int, sparsity: int, epsilon: float, seed: int, *, shortfall: int = 1) -> None:
    """`defeat` finds a member on which a greedy learner that knows C fails, if it has fewer than log|C| queries."""
    defeats_greedy(LowDegree.hard_for(n, sparsity, epsilon), epsilon, seed, shortfall)
