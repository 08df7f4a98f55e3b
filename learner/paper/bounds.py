"""Each density and loop count of the paper, with the printed constants. Counts are rounded up.

The paper divides by the degree, so a degree of 0 is read as 1 where it does; that only widens the class.
"""

import math
from fractions import Fraction
from functools import lru_cache

# Either reduction loses 1/16 to its inner learner and 1/8 to its own random choices.
REDUCTION_FAILURE = 3 / 16
INNER_DELTA = 1 / 16


def floor_log(value: int) -> int:
    return value.bit_length() - 1


def entropy(x: float) -> float:
    return -sum(share * math.log2(share) for share in (x, 1 - x) if share)


@lru_cache(maxsize=64)  # FindMonomial asks in every round
def difference_density(degree: int, sparsity: int) -> float:
    """Figure 1, step 1."""
    return max(1 - (floor_log(sparsity) + 1) / max(degree, 1), 1 / 2)


@lru_cache(maxsize=64)
def difference_draws(degree: int, sparsity: int, delta: float) -> int:
    """Figure 1, step 2."""
    whole, rest = divmod(entropy(difference_density(degree, sparsity)) * degree, 1)
    return math.ceil(Fraction(math.exp2(rest) * -math.log(delta)) * (1 << int(whole)))  # may not fit a float


def monomial_rounds(n: int, degree: int, delta: float) -> int:
    """Figure 2, step 2."""
    return math.ceil(8 * max(degree, 1) * math.log(n / delta))


@lru_cache(maxsize=64)
def monomial_density(degree: int) -> float:
    """Figure 2, step 3."""
    return math.exp2(-1 / max(degree, 1))


# Figure 2, step 4.
MONOMIAL_TEST_DELTA = 1 / 2


def exact_round_delta(sparsity: int, delta: float) -> float:
    """Lemma 11 makes s calls of FindMonomial, and as repaired one call of Test before each."""
    return delta / (2 * sparsity)


def literal_queries(n: int) -> int:
    """Lemma 7: one query for the sign, and one for each bit of a number from 0 to n."""
    return 1 + n.bit_length()


def small_degree(sparsity: int, epsilon: float) -> int:
    """Lemma 6: monomials larger than this may be left out."""
    return floor_log(math.floor(sparsity / Fraction(epsilon)))


def projection_count(sparsity: int, epsilon: float, p: float) -> int:
    """Lemma 6's w."""
    return math.ceil(math.pow(sparsity / epsilon, -math.log2(p)) * math.log(16 * sparsity))


def projection_degree(sparsity: int, epsilon: float, p: float) -> int:
    """Lemma 6's D, reading log log 1 as 0. It grows where rounding w up would break w·s·p^D ≤ 1/16."""
    log_s, log_inverse_p = math.log2(sparsity), -math.log2(p)
    printed = math.log2(sparsity / epsilon) + (log_s + math.log2(max(log_s, 1)) + 6) / log_inverse_p
    needed = math.log2(16 * projection_count(sparsity, epsilon, p) * sparsity) / log_inverse_p
    return math.floor(max(printed, needed))


def hash_range(degree: int, sparsity: int) -> int:
    """Lemma 9's m."""
    return (2 * max(degree, 1) * sparsity) ** 2


def majority_runs(delta: float, failure: float = REDUCTION_FAILURE) -> int:
    """The fewest runs, each wrong with probability `failure`, whose majority errs with at most `delta`."""
    p = wrong = Fraction(failure)
    runs = 1
    while wrong > delta:
        # Two more runs overturn only a majority of one, and only if both side against it.
        majority = runs // 2 + 1
        wrong -= (1 - 2 * p) * math.comb(runs, majority) * (p * (1 - p)) ** majority
        runs += 2
    return runs


def zero_projection_density(sparsity: int, epsilon: float) -> float:
    """Theorem 4's p = 2^(−η/(β+1)), for the η that gives γ(β), to three places.

    β is undefined at s = 1. Any p is correct, so that case borrows the p of s = 2.
    """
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


def sample_draws(sparsity: int, epsilon: float) -> int:
    """Figure 3, step 4."""
    return math.ceil(8 / (7 * epsilon) * math.log(128 * sparsity))


def hit_limit(sparsity: int) -> int:
    """Figure 3, step 8: v."""
    return math.ceil(64 * sparsity * math.log(128 * sparsity))


def sample_degree(sparsity: int, epsilon: float) -> int:
    """Figure 3, steps 9 to 11: the largest whole size within log(s/ε) + 3."""
    return small_degree(sparsity, epsilon) + 3


def sample_delta(sparsity: int) -> float:
    """Figure 3, steps 9 and 11."""
    return 1 / (128 * sparsity)


def thinning_rate(sparsity: int, epsilon: float) -> float:
    """Theorem 6 sets each variable to 0 with this probability."""
    return 1 / (64 * sparsity * math.log2(2 * sparsity / epsilon))


def wide_hash_range(sparsity: int, epsilon: float) -> int:
    """Theorem 6's m = 16(ds)²."""
    degree = math.log(64 * sparsity) / thinning_rate(sparsity, epsilon)
    return math.ceil(16 * (degree * sparsity) ** 2)


def witness_delta(sparsity: int, epsilon: float) -> float:
    """Theorem 6's calls of Test."""
    return 1 / (32 * wide_hash_range(sparsity, epsilon))


def selection_runs(delta: float, failure: float) -> int:
    """The fewest runs that all fail with probability at most δ/2."""
    return math.ceil(math.log(delta / 2) / math.log(failure))


def selection_draws(epsilon: float, delta: float, runs: int) -> int:
    """Enough points to tell an error of ε/2 from one of ε, but with probability δ/(2·runs)."""
    return math.ceil(32 / epsilon * math.log(2 * runs / delta))
