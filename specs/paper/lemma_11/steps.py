"""Lemma 11's invariant and query bound, with the call of Test that the repair adds to each round."""

from fractions import Fraction

from learner.paper import bounds
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import HALF, d
from specs.paper.lemma_10.steps import FIND_MONOMIAL_DRAWS, L, T
from specs.stating.scopes import From, grid
from specs.stating.ways import bounded, exhaustive
from specs.support.stand_ins import altered
from specs.symbolic import Formulas, Given, Inequality, ceiling
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, every_point, implies

STEPS = Parts()


@STEPS.step(bounded((4, 6, 8)), control=Control("adding any other monomial", of_the_rest=False))
def invariant(f: Poly, h: Poly, grown: Poly, m: Point, *, of_the_rest: bool = True) -> Truth:
    """The loop invariant: adding a monomial of f + h keeps h a part of f, and takes just that one from f + h."""

    def is_part_of_f(g: Poly) -> Truth:
        return every_point(lambda term: implies(g.has(term), f.has(term)))

    grown_by_m = every_point(lambda term: (h + grown).has(term) == (term == m))
    rest_loses_m = every_point(lambda term: (f + grown).has(term) == (f + h).has(term) & (term != m))
    is_new = (f + h).has(m) == int(of_the_rest)
    return implies(is_part_of_f(h) & is_new & grown_by_m, is_part_of_f(grown) & rest_loses_m)


@STEPS.figure(
    exhaustive(grid(sparsity=From(1), delta=(0.5, 1e-30)), (20, 200, 2000)),
    control=Control("δ/s for each call", share=altered(bounds.exact_round_delta, lambda share: 2 * share)),
)
def rounds(sparsity: int, delta: float, *, share: Procedure = bounds.exact_round_delta) -> None:
    """Each call of Test and of FindMonomial is given δ/(2s)."""
    given = share(sparsity, delta)
    require(given == Fraction(delta) / (2 * sparsity), f"each is given {float(given):.3g}")


@STEPS.aside(Inequality, control=Control("a constant of 6", constant=6))
def order_of_draws(*, constant: int = 23) -> Formulas:
    """With T = 2^(dH) and L = ln(2ms/δ), each of the s rounds makes at most 23·T·d·L draws, so the added Test leaves
    the printed order as it is.
    """
    return Given(T >= 1, L >= HALF).then(ceiling(T * L) + FIND_MONOMIAL_DRAWS <= constant * T * d * L)
