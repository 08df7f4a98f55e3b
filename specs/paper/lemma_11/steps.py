"""Lemma 11's invariant and query bound, with the call of Test that the repair adds to each round."""

from fractions import Fraction

from learner import Oracle, Polynomial, paper
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import HALF, d
from specs.instance import Instance
from specs.paper.lemma_10.steps import FIND_MONOMIAL_DRAWS, L, T
from specs.recording import RecordingSource, rows
from specs.stand_ins import altered
from specs.strategies import ZERO, deltas, targets
from specs.symbolic import Formulas, Given, Inequality, ceiling
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, every_point, implies
from specs.ways import bounded, sampled

STEPS = Parts()


@STEPS.step(bounded((4, 6, 8)), control=Control("adding any other monomial", of_the_rest=False))
def invariant(f: Poly, h: Poly, grown: Poly, m: Point, *, of_the_rest: bool = True) -> Truth:
    """The loop invariant: adding a monomial of f + h keeps h a part of f, and takes just that one from f + h."""

    def is_part_of_f(g: Poly) -> Truth:
        return every_point(lambda term: implies(g.has(term), f.has(term)))

    grown_by_m = every_point(lambda term: (h + grown).has(term) == (term == m))
    rest_loses_m = every_point(lambda term: (f + grown).has(term) == (f + h).has(term) & (term != m))
    return implies(is_part_of_f(h) & ((f + h).has(m) == of_the_rest) & grown_by_m, is_part_of_f(grown) & rest_loses_m)


@STEPS.figure(
    sampled(targets(2, 4), delta=deltas, examples=(15, 100, 1000)),
    control=Control("δ/s for each call", learn_exactly=altered(paper.learn_exactly, delta=lambda x: 2 * x)),
)
def rounds(run: Instance, *, learn_exactly: Procedure = paper.learn_exactly) -> None:
    """Each round of the code is Test and then FindMonomial on f + h, both at δ/(2s)."""
    by_hand, source = RecordingSource(run.seed), RecordingSource(run.seed)
    result = learn_exactly(run.box(), **run.asked("degree", "sparsity", "delta", source=source))
    h, asked = ZERO, run.asked("degree", "sparsity", source=by_hand)
    asked["delta"] = Fraction(run.delta) / (2 * run.sparsity)
    for _ in range(run.sparsity):
        if paper.find_difference(Oracle.of(run.f + h, run.n), **asked) is None:
            break
        h += Polynomial([paper.find_monomial(Oracle.of(run.f + h, run.n), **asked)])
    require(result == h, f"it returned {result}, and the rounds give {h}")
    same_draws = rows([draw.bits for draw in source.draws]) == rows([draw.bits for draw in by_hand.draws])
    require(same_draws, "its draws are not those of Test and FindMonomial at δ/(2s)")


@STEPS.aside(Inequality, control=Control("a constant of 6", constant=6))
def order_of_draws(*, constant: int = 23) -> Formulas:
    """With T = 2^(dH) and L = ln(2ms/δ), each of the s rounds makes at most 23·T·d·L draws, so the added Test leaves
    the printed order as it is.
    """
    return Given(T >= 1, L >= HALF).then(ceiling(T * L) + FIND_MONOMIAL_DRAWS <= constant * T * d * L)
