"""Each density and loop count of the paper, with the printed constants. Counts are rounded up.

The paper divides by the degree, so a degree of 0 is read as 1 where it does; that only widens the class.
What a proof reads is worked out in fractions, since a float could round the wrong way.
"""

import math
from fractions import Fraction
from functools import lru_cache

from learner.paper.rounding import exp2_above, ln_above, ln_below, power_below
from learner.randomness import Chance

# Either reduction loses 1/16 to its inner learner and 1/8 to its own random choices.
REDUCTION_FAILURE = 3 / 16
INNER_DELTA = 1 / 16


def floor_log(value: int) -> int:
    return value.bit_length() - 1


def entropy(x: float) -> float:
    return -sum(share * math.log2(share) for share in (x, 1 - x) if share)


def log_above(x: Fraction) -> Fraction:
    """At least log x to base 2, for x ≥ 1."""
    return ln_above(x) / ln_below(2)


@lru_cache(maxsize=64)  # FindMonomial asks in every round
def difference_density(degree: int, sparsity: int) -> Fraction:
    """Figure 1, step 1."""
    return max(1 - Fraction(floor_log(sparsity) + 1, max(degree, 1)), Fraction(1, 2))


@lru_cache(maxsize=64)
def difference_draws(degree: int, sparsity: int, delta: Chance) -> int:
    """Figure 1, step 2. Its 2^(d·H) is the inverse of Lemma 4's chance at this density."""
    p, zeros = difference_density(degree, sparsity), min(floor_log(sparsity) + 1, degree)
    chance = power_below(p, degree - zeros) * power_below(1 - p, zeros)
    return math.ceil(ln_above(1 / Fraction(delta)) / chance)


def monomial_rounds(n: int, degree: int, delta: Chance) -> int:
    """Figure 2, step 2."""
    return math.ceil(8 * max(degree, 1) * ln_above(n / Fraction(delta)))


@lru_cache(maxsize=64)
def monomial_density(degree: int) -> Fraction:
    """Figure 2, step 3. The proof needs 2^(−1/d) ≤ 1 − 1/2d, which rounding up must not undo."""
    share = Fraction(1, max(degree, 1))
    return min(exp2_above(-share), 1 - share / 2)


# Figure 2, step 4.
MONOMIAL_TEST_DELTA = 1 / 2


def exact_round_delta(sparsity: int, delta: Chance) -> Fraction:
    """Lemma 11 makes s calls of FindMonomial, and as repaired one call of Test before each."""
    return Fraction(delta) / (2 * sparsity)


def check_draws(epsilon: Chance, delta: Chance) -> int:
    """Enough uniform points that all miss a share ε with probability at most δ."""
    return math.ceil(ln_above(1 / Fraction(delta)) / Fraction(epsilon))


def literal_queries(n: int) -> int:
    """Lemma 7: one query for the sign, and one for each bit of a number from 0 to n."""
    return 1 + n.bit_length()


def small_degree(sparsity: int, epsilon: Chance) -> int:
    """Lemma 6: monomials larger than this may be left out."""
    return floor_log(math.floor(sparsity / Fraction(epsilon)))


def projection_count(sparsity: int, epsilon: float, p: float) -> int:
    """Lemma 6's w."""
    exponent = log_above(sparsity / Fraction(epsilon)) * log_above(1 / Fraction(p))
    return math.ceil(exp2_above(exponent) * ln_above(16 * sparsity))


def projection_degree(sparsity: int, epsilon: float, p: float) -> int:
    """Lemma 6's D, reading log log 1 as 0. It grows where rounding w up would break w·s·p^D ≤ 1/16."""
    log_s, ln_inverse_p = log_above(Fraction(sparsity)), ln_below(1 / Fraction(p))
    spare = log_s + log_above(max(log_s, Fraction(1))) + 6
    printed = log_above(sparsity / Fraction(epsilon)) + spare * ln_above(2) / ln_inverse_p
    needed = ln_above(16 * projection_count(sparsity, epsilon, p) * sparsity) / ln_inverse_p
    return math.floor(max(printed, needed))


def projection_delta(projections: int) -> Fraction:
    """Lemma 6's 1/16w."""
    return Fraction(INNER_DELTA) / projections


def hash_range(degree: int, sparsity: int) -> int:
    """Lemma 9's m."""
    return (2 * max(degree, 1) * sparsity) ** 2


def majority_runs(delta: Chance, failure: float = REDUCTION_FAILURE) -> int:
    """The fewest runs, each wrong with probability `failure`, whose majority errs with at most `delta`."""
    p = Fraction(failure)
    wrong = p
    runs = 1
    while wrong > delta:
        # Two more runs overturn only a majority of one, and only if both side against it.
        majority = runs // 2 + 1
        wrong -= (1 - 2 * p) * math.comb(runs, majority) * (p * (1 - p)) ** majority
        runs += 2
    return runs


def zero_projection_density(sparsity: int, epsilon: float) -> float:
    """Theorem 4's p. Any p strictly between 0 and 1 is correct, so its proof needs only these limits."""
    return min(max(cheapest_density(sparsity, epsilon), 1 / 2), 0.999_999_999)


@lru_cache(maxsize=64)  # each attempt asks
def cheapest_density(sparsity: int, epsilon: float) -> float:
    """2^(−η/(β+1)), for the η that gives γ(β), to three places. β is undefined at s = 1, which borrows from s = 2."""
    log_s = math.log2(max(sparsity, 2))
    share = log_s / (log_s - math.log2(epsilon))  # 1/(β+1)

    def exponent(eta: float) -> float:
        stretch = 1 + 1 / eta
        return eta * share + stretch * entropy(share / stretch)  # without the term that η does not change

    return math.exp2(-share * min((step / 1000 for step in range(1, 1001)), key=exponent))


def relevant_limit(n: int, degree: int, sparsity: int) -> int:
    """The most variables that s monomials of this degree can hold."""
    return min(n, degree * sparsity)


# Lemma 14, and the last sum in the proof of Theorem 6.
LEARN_POLY_FAILURE = 1 / 16
SMALL_BETA_FAILURE = 5 / 32


def sample_draws(sparsity: int, epsilon: Chance) -> int:
    """Figure 3, step 4."""
    return math.ceil(8 / (7 * Fraction(epsilon)) * ln_above(128 * sparsity))


def hit_limit(sparsity: int) -> int:
    """Figure 3, step 8: v."""
    return math.ceil(64 * sparsity * ln_above(128 * sparsity))


def sample_degree(sparsity: int, epsilon: Chance) -> int:
    """Figure 3, steps 9 to 11: the largest whole size within log(s/ε) + 3."""
    return small_degree(sparsity, epsilon) + 3


def sample_delta(sparsity: int) -> Fraction:
    """Figure 3, steps 9 and 11."""
    return Fraction(1, 128 * sparsity)


def thinning_rate(sparsity: int, epsilon: Chance) -> Fraction:
    """Theorem 6 sets each variable to 0 with this probability."""
    return 1 / (64 * sparsity * log_above(2 * sparsity / Fraction(epsilon)))


def wide_hash_range(sparsity: int, epsilon: Chance) -> int:
    """Theorem 6's m = 16(ds)²."""
    degree = ln_above(64 * sparsity) / thinning_rate(sparsity, epsilon)
    return math.ceil(16 * (degree * sparsity) ** 2)


def witness_delta(sparsity: int, epsilon: Chance) -> Fraction:
    """Theorem 6's calls of Test."""
    return Fraction(1, 32 * wide_hash_range(sparsity, epsilon))


def selection_aim(epsilon: Chance, delta: Chance, failure: Chance) -> Fraction:
    """The accuracy of each attempt. Where one is not sure enough, a sample needs a gap to tell good from bad."""
    return Fraction(epsilon) / 2 if delta < failure else Fraction(epsilon)


def selection_runs(delta: Chance, failure: Chance) -> int:
    """Enough runs that all fail with probability at most δ/2."""
    return math.ceil(ln_above(2 / Fraction(delta)) / ln_below(1 / Fraction(failure)))


def selection_delta(delta: Chance, runs: int) -> Fraction:
    """The samples share the other half of δ."""
    return Fraction(delta) / (2 * runs)


def selection_draws(epsilon: Chance, delta: Chance) -> int:
    """Enough points to tell an error of ε/2 from one of ε, except with probability δ."""
    return math.ceil(32 / Fraction(epsilon) * ln_above(1 / Fraction(delta)))
