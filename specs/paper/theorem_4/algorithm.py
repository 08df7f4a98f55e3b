"""Theorem 4's learner as it runs: the two reductions composed."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper import bounds, known_variables, theorem_4_learn_by_reductions
from learner.paper.views import listening
from learner.points import cube
from learner.polynomial import Monomial
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Part
from specs.exponents import best_eta
from specs.recording import RecordingSource
from specs.stand_ins import altered, interpolate
from specs.strategies import polynomials, seeds
from specs.verdicts import Case, premise, require

N = 6


def density_is_best(sparsity: int, beta: int, *, eta_of: Callable[[float], float] = best_eta) -> None:
    p = bounds.zero_projection_density(sparsity, max(sparsity, 2) ** -beta)
    eta = -math.log2(p) * (beta + 1)
    require(abs(eta - eta_of(beta)) <= 0.00051, f"η is {eta:.4f}, and the best is {eta_of(beta):.4f}")
    require(math.isclose(eta, round(eta, 3)), f"η = {eta} is no multiple of 0.001")


def exponents(size: int) -> Iterator[Case]:
    return ({"sparsity": s, "beta": beta} for s, beta in product((1, 2, 3, 16), range(1, size + 1)))


def composes_the_reductions(
    f: Polynomial,
    sparsity: int,
    epsilon: float,
    delta: float,
    seed: int,
    *,
    learn_by_reductions: Procedure = paper.learn_by_reductions,
) -> None:
    premise(f.sparsity <= sparsity)
    source, found, calls = RecordingSource(seed), set[Monomial](), []

    def inner(box: Box, **asked: Any) -> Polynomial:
        calls.append(asked)
        return Polynomial.from_truth_table(box.ask_many(cube(box.n)))

    h = learn_by_reductions(
        listening(Oracle.of(f, N), found), sparsity=sparsity, epsilon=epsilon, delta=delta, source=source, inner=inner
    )
    p = bounds.zero_projection_density(sparsity, epsilon)
    w, degree = bounds.projection_count(sparsity, epsilon, p), bounds.projection_degree(sparsity, epsilon, p)
    attempts, hashes = bounds.majority_runs(delta), bounds.majority_runs(1 / (16 * w))
    require([draw.p for draw in source.draws] == [p] * attempts * w, f"it did not draw {attempts}·{w} projections")
    ranges = [bound for bound, _ in source.integers]
    require(ranges == [(2 * degree * sparsity) ** 2] * attempts * w * hashes, f"not {hashes} hashes for each")
    promised = {"degree": degree, "sparsity": sparsity, "delta": 1 / 16, "source": source}
    require(calls == [promised] * len(ranges), "Lemma 11 is not given D, s and 1/16 once for each hash")

    if all(len({phi[j] for j in f.variables}) == len(f.variables) for _, phi in source.integers):
        kept = [{term for term in f.monomials if draw.bits[list(term)].all()} for draw in source.draws]
        require(found == set().union(*kept), "`found` is not what the projections keep")
        small = formulas.value(formulas.SMALL_DEGREE, s=sparsity, epsilon=epsilon)
        unions = [set().union(*kept[start : start + w]) for start in range(0, len(kept), w)]
        results = [Polynomial(term for term in union if len(term) <= small) for union in unions]
        majority = [result for result in results if 2 * results.count(result) > len(results)]
        require(h in (majority or results), f"{h} is not the result of the majority")


def is_close(
    f: Polynomial, delta: float, seed: int, *, learn_by_reductions: Procedure = paper.learn_by_reductions
) -> bool:
    h = learn_by_reductions(
        Oracle.of(f, 4), sparsity=f.sparsity, epsilon=0.2, delta=delta, source=Source(seed), inner=interpolate
    )
    return bool(h.sparsity <= f.sparsity and h.distance(f) <= 0.2)


PARTS = [
    Part(
        "run-density",
        "The code's p is 2^(−η/(β+1)) for the best η, to three places. At s = 1 it takes the p of s = 2.",
        [
            Exhaustive(
                density_is_best,
                cases=exponents,
                size=ByProfile(4, 12, 40),
                scope="s = 1, 2, 3 and 16, whole β ≤ {size}",
                control=Control("η = 1", eta_of=lambda _: 1),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-composition",
        "With a stand-in for Lemma 11 that is always right, the code runs it inside Lemma 9 inside Lemma 6. If each "
        "hash separates, it returns the small monomials that some projection keeps, by a majority of attempts "
        "where δ < 3/16.",
        [
            Sampled(
                composes_the_reductions,
                given={
                    "f": polynomials(N, sparsity=2),
                    "sparsity": st.just(2) | st.just(1),
                    "epsilon": st.sampled_from([1 / 2, 1 / 4]),
                    "delta": st.sampled_from([1 / 3, 0.1]),
                    "seed": seeds,
                },
                examples=ByProfile(12, 60, 600),
                scope="n = 6, s ≤ 2, ε ≥ 1/4, with an inner learner that is always right",
                control=Control(
                    "never repeated", learn_by_reductions=altered(paper.learn_by_reductions, delta=lambda _: 1 / 3)
                ),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-success",
        "With a stand-in for Lemma 11 that is always right, the result is proper and within ε of f, except with "
        "probability 3/16.",
        [
            Rate(
                is_close,
                cases=[{"f": Polynomial([(0,), (1, 3)]), "delta": 3 / 16}],
                trials=ByProfile(18, 100, 2000),
                scope="x0 + x1*x3 at ε = 1/5, with an inner learner that is always right",
                control=Control(
                    "one monomial", learn_by_reductions=altered(paper.learn_by_reductions, sparsity=lambda _: 1)
                ),
                reference_only=True,
            )
        ],
    ),
]
COVERS = [theorem_4_learn_by_reductions, known_variables, bounds.zero_projection_density, bounds.relevant_limit]
