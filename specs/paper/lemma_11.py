from fractions import Fraction

from learner import Polynomial, paper
from learner.paper import bounds, budget, lemma_11_learn_exactly
from learner.paper.budget import Cost
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import HALF, d
from specs.guarantees import Guarantee, guarantee, in_range, within
from specs.paper import audits
from specs.paper.cases import SIZES
from specs.paper.errata import section_3
from specs.paper.lemma_10 import FIND_MONOMIAL_DRAWS, L, T
from specs.stating.scopes import From, grid
from specs.stating.ways import bounded, exhaustive, rate, sampled
from specs.strategies import ONE, deltas, subcube, targets
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import altered, broken
from specs.symbolic import Formulas, Given, Inequality, ceiling
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, every_point, implies

CLAIM = Claim(
    id="lemma-11",
    title="Exact learning at a low degree",
    place="Lemma 11",
    says="A polynomial of degree at most d with at most s monomials is learned exactly and properly from Q queries, "
    "except with probability δ. The learner adds to h a monomial of f + h, found by FindMonomial, until Test "
    "sees no difference or h has s monomials.",
    latex=[
        r"Q = O\left(s\, d\; 2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)"
        r"\right)} \log \frac{ms}{\delta}\right)"
    ],
    uses=["lemma-5", "lemma-10"],
    covers=[lemma_11_learn_exactly, bounds.exact_round_delta],
    beside=["The running time."],
    errata=section_3.LEMMA_11,
)

TWO_OF_THREE = {"f": subcube((3,), (0,)), "n": 4, "sparsity": 3, "delta": 0.05}
ONE_ROUND = broken("one round", paper.learn_exactly, sparsity=lambda _: 1)
WRONG_CONSTANT = broken("1 added", paper.learn_exactly, lambda h: h + ONE)


@CLAIM.statement(
    guarantee(
        paper.learn_exactly,
        sampled(targets(2, 4), delta=deltas, examples=(20, 150, 1500)),
        rate(TWO_OF_THREE, trials=(40, 300, 6000), control=ONE_ROUND),
        rate(*CORNERS, trials=ONCE),
    ),
    *audits.LEMMA_11,
    control=WRONG_CONSTANT,
)
def success(f: Polynomial, n: int, degree: int, sparsity: int, delta: Chance, result: Polynomial) -> Guarantee:
    """The result is f except with probability δ. It always has at most s monomials, is 0 if f is, and takes no more
    queries than s rounds of Test and FindMonomial.
    """
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=result.sparsity <= sparsity and (f.sparsity > 0 or result.sparsity == 0),
        queries=budget.exact_cost(n, sparsity, degree, delta).worst,
        requires=within(f, degree, sparsity),
        likely=result == f,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(budget.exact_cost, SIZES),
    control=broken("one query more", budget.exact_cost, lambda cost: cost._replace(worst=cost.worst + 1)),
    reference_only=True,
)
def cost(n: int, sparsity: int, degree: int, delta: Chance, result: Cost) -> Guarantee:
    """That count is s runs of Test and of FindMonomial, each at δ/8s or more. With their costs, it is Q."""
    share = bounds.exact_round_delta(sparsity, delta)
    each = bounds.difference_draws(degree, sparsity, share) + budget.monomial_cost(n, degree, sparsity, share).worst
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=share >= Fraction(delta) / (8 * sparsity) and result.worst <= sparsity * each,
    )


def is_part_of(h: Poly, f: Poly) -> Truth:
    return every_point(lambda term: implies(h.has(term), f.has(term)))


@CLAIM.step(bounded((4, 6, 8)), control=Control("adding any other monomial", of_the_rest=False))
def invariant(f: Poly, h: Poly, grown: Poly, m: Point, *, of_the_rest: bool = True) -> Truth:
    """The loop invariant: adding a monomial of f + h keeps h a part of f, and takes just that one from f + h."""
    grown_by_m = every_point(lambda term: (h + grown).has(term) == (term == m))
    rest_loses_m = every_point(lambda term: (f + grown).has(term) == (f + h).has(term) & (term != m))
    is_new = (f + h).has(m) == int(of_the_rest)
    return implies(is_part_of(h, f) & is_new & grown_by_m, is_part_of(grown, f) & rest_loses_m)


@CLAIM.figure(
    exhaustive(grid(sparsity=From(1), delta=(0.5, 1e-30)), (20, 200, 2000)),
    control=Control("δ/s for each call", share=altered(bounds.exact_round_delta, lambda share: 2 * share)),
)
def rounds(sparsity: int, delta: float, *, share: Procedure = bounds.exact_round_delta) -> None:
    """Each call of Test and of FindMonomial is given δ/(2s)."""
    given = share(sparsity, delta)
    require(given == Fraction(delta) / (2 * sparsity), f"each is given {float(given):.3g}")


@CLAIM.aside(Inequality, control=Control("a constant of 6", constant=6))
def order_of_draws(*, constant: int = 23) -> Formulas:
    """With T = 2^(dH) and L = ln(2ms/δ), each of the s rounds makes at most 23·T·d·L draws, so the added Test leaves
    the printed order as it is.
    """
    return Given(T >= 1, L >= HALF).then(ceiling(T * L) + FIND_MONOMIAL_DRAWS <= constant * T * d * L)
