import math
import random

import numpy as np
import pytest

from learner.adaptive.search.posterior import Posterior


def located(positions, weights, chances):
    """The positions that it finds, and how many questions that took."""
    posterior, found, asked = Posterior(weights, chances, 0.01), [], []
    for true in [*positions, len(weights)]:
        assert posterior.chances().sum() == pytest.approx(1)
        found.append(posterior.find_next(lambda cut, true=true: asked.append(cut) or cut <= true, 0, int))
        if found[-1] < len(weights):
            posterior.keep(found[-1])
    return found[:-1], len(asked)


@pytest.mark.parametrize("count", [1, 2, 9, 33, 500])
def test_any_monomial_is_found_however_unexpected(count):
    source = random.Random(count)
    for size in {0, 1, count // 2, count}:
        weights = np.sort([source.choice([1e-8, 1, 5, 1e4]) for _ in range(count)]).astype(float)
        positions = sorted(source.sample(range(count), size))
        assert located(positions, weights, [0, 0.1, 0, 0.9])[0] == positions


def test_an_expected_monomial_takes_little_more_than_its_bits():
    source = random.Random(0)
    runs = [located(sorted(source.sample(range(400), 6)), np.ones(400), [0] * 6 + [1])[1] for _ in range(200)]
    assert np.mean(runs) < 1.06 * np.log2(math.comb(400, 6))
