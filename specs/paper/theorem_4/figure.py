"""The code beside the proof of Theorem 4: the two reductions composed, at the best density."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from learner import Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds
from learner.points import cube
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.exponents import best_eta
from specs.instance import Instance
from specs.recording import RecordingSource
from specs.scopes import From, among, grid
from specs.stand_ins import altered
from specs.strategies import polynomials, seeds
from specs.verdicts import premise, require
from specs.ways import exhaustive, sampled

FIGURE = Parts()


@FIGURE.figure(
    exhaustive(grid(sparsity=(1, 2, 3, 16), beta=From(1)), (4, 12, 40)), control=Control("η = 1", eta_of=lambda _: 1)
)
def run_density(sparsity: int, beta: int, *, eta_of: Callable[[float], float] = best_eta) -> None:
    """The code's p is 2^(−η/(β+1)) for the best η, to three places. At s = 1 it takes the p of s = 2."""
    p = bounds.zero_projection_density(sparsity, max(sparsity, 2) ** -beta)
    eta = -math.log2(p) * (beta + 1)
    require(abs(eta - eta_of(beta)) <= 0.00051, f"η is {eta:.4f}, and the best is {eta_of(beta):.4f}")
    require(math.isclose(eta, round(eta, 3)), f"η = {eta} is no multiple of 0.001")


@FIGURE.figure(
    sampled(
        f=polynomials(6, sparsity=2),
        n=among(6),
        sparsity=among(2, 1),
        epsilon=among(1 / 2, 1 / 4),
        delta=among(1 / 3, 0.1),
        seed=seeds,
        examples=(12, 60, 600),
    ),
    control=Control("never repeated", learn_by_reductions=altered(paper.learn_by_reductions, delta=lambda _: 1 / 3)),
)
def run_composition(run: Instance, *, learn_by_reductions: Procedure = paper.learn_by_reductions) -> None:
    """With a stand-in for Lemma 11 that is always right, the code runs it inside Lemma 9 inside Lemma 6. If each hash
    separates, it returns the small monomials that some projection keeps, by a majority of attempts where δ < 3/16.
    """
    f, s, epsilon, source, calls = run.f, run.sparsity, run.epsilon, RecordingSource(run.seed), []
    premise(f.sparsity <= s)

    def inner(box: Box, **asked: Any) -> Polynomial:
        calls.append(asked)
        return Polynomial.from_truth_table(box.ask_many(cube(box.n)))

    h = learn_by_reductions(run.box(), inner=inner, **run.asked("sparsity", "epsilon", "delta", source=source))
    p = bounds.zero_projection_density(s, epsilon)
    w, degree = bounds.projection_count(s, epsilon, p), bounds.projection_degree(s, epsilon, p)
    attempts, hashes = bounds.majority_runs(run.delta), bounds.majority_runs(Fraction(1, 16 * w))
    require([draw.p for draw in source.draws] == [p] * attempts * w, f"it did not draw {attempts}·{w} projections")
    ranges = [bound for bound, _ in source.integers]
    require(ranges == [(2 * degree * s) ** 2] * attempts * w * hashes, f"not {hashes} hashes for each")
    promised = {"degree": degree, "sparsity": s, "delta": 1 / 16, "source": source}
    require(calls == [promised] * len(ranges), "Lemma 11 is not given D, s and 1/16 once for each hash")

    if all(len({phi[j] for j in f.variables}) == len(f.variables) for _, phi in source.integers):
        kept = [{term for term in f.monomials if draw.bits[list(term)].all()} for draw in source.draws]
        small = formulas.value(formulas.SMALL_DEGREE, s=s, epsilon=epsilon)
        unions = [set().union(*kept[start : start + w]) for start in range(0, len(kept), w)]
        results = [Polynomial(term for term in union if len(term) <= small) for union in unions]
        majority = [result for result in results if 2 * results.count(result) > len(results)]
        require(h in (majority or results), f"{h} is not the result of the majority")
