"""Each density and loop count of section 3, with the printed constants. Counts are rounded up.

The paper divides by the degree, so a degree of 0 is read as 1 where it does; that only widens the class.
"""

import math
from itertools import count

# Either reduction loses 1/16 to its inner learner and 1/8 to its own random choices.
REDUCTION_FAILURE = 3 / 16
INNER_DELTA = 1 / 16


def floor_log(value: int) -> int:
    return value.bit_length() - 1


def entropy(x: float) -> float:
    return -sum(share * math.log2(share) for share in (x, 1 - x) if share)


def difference_density(degree: int, sparsity: int) -> float:
    """Figure 1, step 1."""
    return max(1 - (floor_log(sparsity) + 1) / max(degree, 1), 1 / 2)


def difference_draws(degree: int, sparsity: int, delta: float) -> int:
    """Figure 1, step 2."""
    return math.ceil(2 ** (entropy(difference_density(degree, sparsity)) * degree) * -math.log(delta))


def monomial_rounds(n: int, degree: int, delta: float) -> int:
    """Figure 2, step 2."""
    return math.ceil(8 * max(degree, 1) * math.log(n / delta))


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
    return math.floor(math.log2(sparsity / epsilon))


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
    """The fewest runs, each wrong with probability `failure`, whose majority is wrong with at most `delta`."""
    wrong, total = failure.as_integer_ratio()
    allowed, of = delta.as_integer_ratio()

    def is_enough(runs: int) -> bool:
        lost = range(runs // 2 + 1, runs + 1)
        ways: int = sum(math.comb(runs, k) * wrong**k * (total - wrong) ** (runs - k) for k in lost)
        return bool(ways * of <= allowed * total**runs)

    return next(filter(is_enough, count(1, 2)))
