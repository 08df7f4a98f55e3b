"""The cost of each of the paper's learners, added up apart from `learner.paper.budget`."""

import math

from learner.paper import bounds
from learner.randomness import Chance


def stated_cost(algorithm: str, n: int, s: int, degree: int, epsilon: float, delta: float) -> tuple[int, float]:
    """The sums in docs/paper-algorithms.md, over the loop counts that the other claims pin."""

    def test(d: int, failure: Chance) -> int:
        return bounds.difference_draws(d, s, failure)

    def monomial(m: int, d: int, failure: Chance) -> tuple[int, float]:
        worst = bounds.monomial_rounds(m, d, failure) * test(d, bounds.MONOMIAL_TEST_DELTA)
        return worst, math.floor(worst * (1 - bounds.monomial_density(d))) if d else 0

    def exact(m: int, d: int, failure: float) -> tuple[int, float]:
        share = bounds.exact_round_delta(s, failure)
        check, (worst, easy) = test(d, share), monomial(m, d, share)
        return s * (check + worst), easy + (s > 1) * check

    def figure_3(m: int, accuracy: float) -> tuple[int, float]:
        d, draws = bounds.sample_degree(s, accuracy), bounds.sample_draws(s, accuracy)
        worst, easy = monomial(m, d, bounds.sample_delta(s))
        calls = s + (min(bounds.hit_limit(s) - 1, s * draws) if m > d else s)
        return s * draws + calls * worst, 2 * easy + (s > 1) * draws

    def attempt(accuracy: float) -> tuple[int, float]:
        if algorithm == "lemma-14":
            return figure_3(n, accuracy)
        m, d = bounds.wide_hash_range(s, accuracy), bounds.sample_degree(s, accuracy / 2)
        worst, easy = figure_3(min(n, m), accuracy / 2)
        naming = 2 * test(d, bounds.witness_delta(s, accuracy)) + bounds.literal_queries(n)
        return worst + min(n, d * s) * naming, easy

    if algorithm == "lemma-11":
        return exact(n, min(degree, n), delta)
    if algorithm == "theorem-4":
        p = bounds.zero_projection_density(s, epsilon)
        w, d = bounds.projection_count(s, epsilon, p), bounds.projection_degree(s, epsilon, p)
        runs, relevant = bounds.majority_runs(delta), min(n, d * s)
        hashes = w * bounds.majority_runs(bounds.projection_delta(w))
        worst, easy = exact(min(n, bounds.hash_range(d, s)), d, bounds.INNER_DELTA)
        search = bounds.literal_queries(n) + 1 + math.ceil(math.log2(n))
        return runs * (
            hashes * (worst + relevant * (3 + math.ceil(math.log2(relevant + 1)))) + relevant * search
        ), runs * hashes * p * easy
    failure = bounds.LEARN_POLY_FAILURE if algorithm == "lemma-14" else bounds.SMALL_BETA_FAILURE
    if delta >= failure:
        return attempt(epsilon)
    runs, (worst, easy) = bounds.selection_runs(delta, failure), attempt(epsilon / 2)
    sample = bounds.selection_draws(epsilon, bounds.selection_delta(delta, runs))
    return runs * worst + (runs - 1) * sample, easy + sample
