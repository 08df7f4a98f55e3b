"""From a constant confidence to 1 − δ, for Figure 3 and Theorem 6. The paper needs no such rule; `learn` does."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from hypothesis import strategies as st
from sympy import Expr, exp, log, symbols

from learner import Oracle, Polynomial, paper
from learner.paper import bounds
from learner.paper.selection import by_selection
from learner.points import Bits
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Sampled
from specs.claim import Part
from specs.formulas import delta, epsilon, value
from specs.paper.lemma_14.formulas import SAMPLE_DRAWS, SELECTION_DRAWS, SELECTION_RUNS, failure
from specs.recording import RecordingSource
from specs.stand_ins import altered
from specs.strategies import ZERO, seeds
from specs.symbolic import Formulas, Given, Inequality
from specs.verdicts import Case, require


def runs_and_draws(epsilon: float, delta: float, failure: float) -> tuple[int, int]:
    given = {"epsilon": epsilon, "delta": delta, "failure": failure}
    return math.ceil(value(SELECTION_RUNS, **given)), math.ceil(value(SELECTION_DRAWS, **given))


def keeps_the_first_that_passes(
    epsilon: float, delta: float, excess: tuple[int, ...], seed: int, *, by_selection: Procedure = by_selection
) -> None:
    """The box errs against attempt i on `excess[i]` points more than 3ε/4 of the sample allows."""
    runs, draws = runs_and_draws(epsilon, delta, 1 / 4)
    source, aims, asked = RecordingSource(seed), list[float](), list[int]()

    def attempt(epsilon: float) -> Polynomial:
        aims.append(epsilon)
        asked.append(0)
        return Polynomial([(len(aims),)])

    def answer(points: Bits) -> Bits:
        errors = math.floor(3 * epsilon * draws / 4) + excess[len(aims) - 1]
        asked[-1] += len(points)
        answers: Bits = points[:, len(aims)] ^ (np.arange(asked[-1] - len(points), asked[-1]) < errors)
        return answers

    box = Oracle.from_batch(answer, 8)
    h = by_selection(box, attempt, failure=1 / 4, epsilon=epsilon, delta=delta, source=source)
    if delta >= 1 / 4:
        require(aims == [epsilon] and not box.queries and h == Polynomial([(1,)]), "one attempt at ε is enough")
        return
    kept = next((i for i in range(runs - 1) if excess[i] <= 0), runs - 1)
    require(aims == [epsilon / 2] * (kept + 1) and h == Polynomial([(kept + 1,)]), f"attempt {kept + 1} is not kept")
    require(box.queries == min(kept + 1, runs - 1) * draws, f"the samples are {asked}, not {draws} each")
    fresh = sum(len(draw.bits) for draw in source.draws if draw.p == 1 / 2)
    require(fresh == box.queries, "the samples are not fresh uniform points")


def errors_fit_delta(epsilon: float, delta: float, failure: float, *, share: float = 1) -> None:
    runs = bounds.selection_runs(delta, failure)
    draws = math.ceil(share * bounds.selection_draws(epsilon, delta, runs))

    def passes(error: float) -> float:
        def log_chance(k: int) -> float:
            ways = math.lgamma(draws + 1) - math.lgamma(k + 1) - math.lgamma(draws - k + 1)
            return ways + k * math.log(error) + (draws - k) * math.log1p(-error)

        return math.fsum(math.exp(log_chance(k)) for k in range(math.floor(3 * epsilon * draws / 4) + 1))

    wrong = failure**runs + (runs - 1) * max(passes(epsilon), 1 - passes(epsilon / 2))
    require(wrong <= delta, f"{runs} attempts with samples of {draws} may go wrong with probability {wrong:.3g}")


def parameters(size: int) -> Iterator[Case]:
    accuracies = [0.9, *(3.0**-k for k in range(1, size + 1))]
    for accuracy, allowed, missed in product(accuracies, (0.06, 0.01, 1e-3, 1e-6), (1 / 16, 5 / 32)):
        yield {"epsilon": accuracy, "delta": allowed, "failure": missed}


def chernoff_fits_delta(*, constant: int = 32) -> Formulas:
    """Chernoff's bounds for a mean of εN or more falling by a quarter, and one of εN/2 rising by half."""
    runs, draws = symbols("runs draws", positive=True)
    enough: Expr = constant / epsilon * log(2 * runs / delta)
    return [
        Given(delta < 1, failure < 1, runs >= SELECTION_RUNS).then(failure**runs <= delta / 2),
        Given(delta < 1, runs >= 1, draws >= enough).then(
            runs * exp(-epsilon * draws / 32) <= delta / 2, runs * exp(-epsilon * draws / 20) <= delta / 2
        ),
    ]


def repeats_below_a_sixteenth(
    sparsity: int, epsilon: float, delta: float, *, learn_poly: Procedure = paper.learn_poly
) -> None:
    require_repeats(learn_poly, sparsity, epsilon, delta, failure=1 / 16, share=1)


def require_repeats(
    learner: Procedure, sparsity: int, epsilon: float, delta: float, failure: float, share: float
) -> None:
    """On the zero box an attempt at accuracy a is one round of Figure 3 at `share` of a, and its sample passes."""
    box = Oracle.of(ZERO, 3)
    h = learner(box, sparsity=sparsity, epsilon=epsilon, delta=delta, source=RecordingSource(0))
    aim, sample = (epsilon, 0) if delta >= failure else (epsilon / 2, runs_and_draws(epsilon, delta, failure)[1])
    expected = math.ceil(value(SAMPLE_DRAWS, s=sparsity, epsilon=share * aim)) + sample
    require(not h and box.queries == expected, f"the zero box took {box.queries} queries, not {expected}")


def confidences(size: int) -> Iterator[Case]:
    for sparsity, allowed in product(range(1, size + 1), (1 / 3, 5 / 32, 0.156, 1 / 16, 0.062, 1e-3, 1e-9)):
        yield {"sparsity": sparsity, "epsilon": 0.1, "delta": allowed}


PARTS = [
    Part(
        "selection",
        "With stand-ins for the attempts: "
        "below the confidence of one attempt, the code aims each attempt at ε/2, and keeps the first that errs on "
        "at most 3ε/4 of a fresh sample, or else the last.",
        [
            Sampled(
                keeps_the_first_that_passes,
                given={
                    "epsilon": st.sampled_from([1 / 2, 1 / 4, 0.3]),
                    "delta": st.sampled_from([0.2, 0.1, 0.01, 0.001, 0.24, 1 / 4, 1 / 3]),
                    "excess": st.tuples(*[st.sampled_from([1, 0, -1])] * 6),
                    "seed": seeds,
                },
                examples=ByProfile(50, 200, 1500),
                scope="stand-in attempts whose samples fall just beside the threshold; δ ≥ 0.001",
                control=Control("half as sure", by_selection=altered(by_selection, delta=lambda x: 2 * x)),
                reference_only=True,
            )
        ],
    ),
    Part(
        "selection-counts",
        "With R attempts and samples of N, all attempts miss with probability at most δ/2, and R of Chernoff's "
        "bounds e^(−εN/32) and e^(−εN/20) for a misleading sample make at most δ/2.",
        [Inequality(chernoff_fits_delta, control=Control("half the sample", constant=16))],
    ),
    Part(
        "selection-errors",
        "With the code's counts and binomial tails summed in full, the rule goes wrong with probability at most δ.",
        [
            Exhaustive(
                errors_fit_delta,
                cases=parameters,
                size=ByProfile(3, 6, 9),
                scope="ε = 0.9 and 3^−k for k ≤ {size}, four δ from 10^−6, attempts that miss with 1/16 or 5/32",
                control=Control("a quarter of the sample", share=1 / 4),
            )
        ],
    ),
    Part(
        "repeats",
        "learn_poly runs Figure 3 once if δ ≥ 1/16, and otherwise by that rule.",
        [
            Exhaustive(
                repeats_below_a_sixteenth,
                cases=confidences,
                size=ByProfile(2, 4, 16),
                scope="the zero box, s ≤ {size}, seven values of δ",
                control=Control("never repeated", learn_poly=altered(paper.learn_poly, delta=lambda _: 1 / 3)),
                reference_only=True,
            )
        ],
    ),
]
