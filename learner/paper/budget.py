"""What each of the paper's learners may cost, from the counts that drive its loops."""

import math
from fractions import Fraction
from typing import NamedTuple

from learner.paper import bounds
from learner.randomness import Chance


class Cost(NamedTuple):
    # Every loop run to its limit. No run exceeds this, whatever the box answers.
    worst: int
    # The expected cost of the loops that run to their end when the box is a single variable.
    one_variable: int


def monomial_cost(n: int, degree: int, sparsity: int, delta: Chance) -> Cost:
    """Figure 2. Test runs to its end in each round that clears a variable of the monomial."""
    draws = bounds.difference_draws(degree, sparsity, bounds.MONOMIAL_TEST_DELTA)
    worst = bounds.monomial_rounds(n, degree, delta) * draws
    return Cost(worst, math.floor(worst * (1 - bounds.monomial_density(degree))) if degree else 0)


def exact_cost(n: int, sparsity: int, degree: int, delta: Chance) -> Cost:
    """Lemma 11."""
    share = bounds.exact_round_delta(sparsity, delta)
    test, monomial = (
        bounds.difference_draws(degree, sparsity, share),
        monomial_cost(n, degree, sparsity, share),
    )
    return Cost(sparsity * (test + monomial.worst), monomial.one_variable + (test if sparsity > 1 else 0))


def checked_cost(n: int, sparsity: int, degree: int, epsilon: Chance, delta: Chance) -> Cost:
    """Lemma 11, and the draws that check its result."""
    exact, draws = exact_cost(n, sparsity, degree, delta), bounds.check_draws(epsilon, delta)
    return Cost(exact.worst + draws, exact.one_variable + draws)


def search_queries(n: int) -> int:
    """One search of Theorem 4: Lemma 7, a query to confirm it, and a bisection if that fails."""
    return bounds.literal_queries(n) + 1 + (n - 1).bit_length()


def recall_queries(known: int) -> int:
    """A bucket of Theorem 4 that needs no search: three queries, and a bisection of its known variables."""
    return 3 + known.bit_length()


def reductions_cost(n: int, sparsity: int, epsilon: float, delta: float) -> Cost:
    """Theorem 4."""
    p = bounds.zero_projection_density(sparsity, epsilon)
    degree = bounds.projection_degree(sparsity, epsilon, p)
    projections = bounds.projection_count(sparsity, epsilon, p)
    hashes = projections * bounds.majority_runs(bounds.projection_delta(projections))
    exact = exact_cost(min(n, bounds.hash_range(degree, sparsity)), sparsity, degree, bounds.INNER_DELTA)
    relevant = bounds.relevant_limit(n, degree, sparsity)
    attempt = hashes * (exact.worst + relevant * recall_queries(relevant)) + relevant * search_queries(n)
    runs = bounds.majority_runs(delta)
    return Cost(runs * attempt, math.floor(runs * hashes * exact.one_variable * Fraction(p)))


def learn_poly_once_cost(n: int, sparsity: int, epsilon: Chance) -> Cost:
    """Figure 3."""
    degree, draws = bounds.sample_degree(sparsity, epsilon), bounds.sample_draws(sparsity, epsilon)
    monomial = monomial_cost(n, degree, sparsity, bounds.sample_delta(sparsity))
    # With so few variables, step 10 never sends a hit back.
    step_9 = sparsity if n <= degree else min(bounds.hit_limit(sparsity) - 1, sparsity * draws)
    return Cost(
        sparsity * draws + (step_9 + sparsity) * monomial.worst,
        2 * monomial.one_variable + (draws if sparsity > 1 else 0),
    )


def small_beta_once_cost(n: int, sparsity: int, epsilon: Chance) -> Cost:
    """The algorithm in the proof of Theorem 6."""
    half = Fraction(epsilon) / 2
    learning = learn_poly_once_cost(min(n, bounds.wide_hash_range(sparsity, epsilon)), sparsity, half)
    degree = bounds.sample_degree(sparsity, half)
    flip = 2 * bounds.difference_draws(degree, sparsity, bounds.witness_delta(sparsity, epsilon))
    naming = bounds.relevant_limit(n, degree, sparsity) * (flip + bounds.literal_queries(n))
    return Cost(learning.worst + naming, learning.one_variable)


def selection_cost(each: Cost, failure: Chance, epsilon: Chance, delta: Chance) -> Cost:
    """Of attempts that each cost so much, and of the samples that choose among them."""
    if delta >= failure:
        return each
    runs = bounds.selection_runs(delta, failure)
    draws = bounds.selection_draws(epsilon, bounds.selection_delta(delta, runs))
    return Cost(runs * each.worst + (runs - 1) * draws, each.one_variable + draws)


def learn_poly_cost(n: int, sparsity: int, epsilon: Chance, delta: Chance) -> Cost:
    """Lemma 14."""
    aim = bounds.selection_aim(epsilon, delta, bounds.LEARN_POLY_FAILURE)
    return selection_cost(learn_poly_once_cost(n, sparsity, aim), bounds.LEARN_POLY_FAILURE, epsilon, delta)


def small_beta_cost(n: int, sparsity: int, epsilon: Chance, delta: Chance) -> Cost:
    """Theorem 6."""
    aim = bounds.selection_aim(epsilon, delta, bounds.SMALL_BETA_FAILURE)
    return selection_cost(small_beta_once_cost(n, sparsity, aim), bounds.SMALL_BETA_FAILURE, epsilon, delta)


def small_beta_queries(n: int, sparsity: int, epsilon: float, delta: float) -> int:
    """The cap past which a tester may reject."""
    return small_beta_cost(n, sparsity, epsilon, delta).worst
