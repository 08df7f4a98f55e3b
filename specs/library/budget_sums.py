"""The cost of each of the paper's learners, added up apart from `learner.paper.budget`."""

import math

from learner.paper import bounds


def stated_cost(algorithm: str, n: int, s: int, degree: int, epsilon: float, delta: float) -> tuple[int, float]:
    """The sums in docs/paper-algorithms.md, over the loop counts that the other claims pin."""

    def test(d: int, failure: float) -> int:
        return bounds.difference_draws(d, s, failure)

    def monomial(m: int, d: int, failure: float) -> tuple[int, float]:
        worst = bounds.monomial_rounds(m, d, failure) * test(d, 1 / 2)
        return worst, math.floor(worst * (1 - 2 ** (-1 / d))) if d else 0

    def exact(m: int, d: int, failure: float) -> tuple[int, float]:
        check, (worst, easy) = test(d, failure / (2 * s)), monomial(m, d, failure / (2 * s))
        return s * (check + worst), easy + (s > 1) * check

    def figure_3(m: int, accuracy: float) -> tuple[int, float]:
        d, draws = bounds.sample_degree(s, accuracy), bounds.sample_draws(s, accuracy)
        worst, easy = monomial(m, d, 1 / (128 * s))
        calls = s + (min(bounds.hit_limit(s) - 1, s * draws) if m > d else s)
        return s * draws + calls * worst, 2 * easy + (s > 1) * draws

    def attempt(accuracy: float) -> tuple[int, float]:
        if algorithm == "lemma-14":
            return figure_3(n, accuracy)
        m, d = bounds.wide_hash_range(s, accuracy), bounds.sample_degree(s, accuracy / 2)
        worst, easy = figure_3(min(n, m), accuracy / 2)
        return worst + min(n, d * s) * (2 * test(d, 1 / (32 * m)) + bounds.literal_queries(n)), easy

    if algorithm == "lemma-11":
        return exact(n, min(degree, n), delta)
    if algorithm == "theorem-4":
        p = bounds.zero_projection_density(s, epsilon)
        w, d = bounds.projection_count(s, epsilon, p), bounds.projection_degree(s, epsilon, p)
        runs, hashes, relevant = bounds.majority_runs(delta), w * bounds.majority_runs(1 / (16 * w)), min(n, d * s)
        worst, easy = exact(min(n, (2 * d * s) ** 2), d, 1 / 16)
        search = bounds.literal_queries(n) + 1 + math.ceil(math.log2(n))
        return runs * (
            hashes * (worst + relevant * (3 + math.ceil(math.log2(relevant + 1)))) + relevant * search
        ), runs * hashes * p * easy
    failure = 1 / 16 if algorithm == "lemma-14" else 5 / 32
    if delta >= failure:
        return attempt(epsilon)
    runs, (worst, easy) = bounds.selection_runs(delta, failure), attempt(epsilon / 2)
    sample = bounds.selection_draws(epsilon, delta / (2 * runs))
    return runs * worst + (runs - 1) * sample, easy + sample
