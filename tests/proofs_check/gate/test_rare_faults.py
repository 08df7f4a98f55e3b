"""Another implementation that fails rarely, or only at a large size, does not conform even at the quick profile."""

import math

import numpy as np
import pytest

from learner import learn, paper
from learner.paper import bounds
from proofs_check import assert_conforms
from specs.support.stand_ins import altered


def shrinking(density, share):
    def find_monomial(f, *, degree, sparsity, delta, source):
        a, d = np.ones(f.n, np.uint8), max(degree, 1)
        draws, p = bounds.difference_draws(degree, sparsity, 0.5), bounds.difference_density(degree, sparsity)
        for _ in range(math.ceil(share * 8 * d * math.log(f.n / delta))):
            b = a & source.bits(density(d), f.n)
            a = b if f.ask_many(b & source.bits(p, draws, f.n)).any() else a
        return tuple(a.nonzero()[0].tolist())

    return find_monomial


@pytest.mark.parametrize(
    ("name", "procedure", "cause"),
    [
        ("find_difference", altered(paper.find_difference, delta=lambda delta: max(delta, 0.01)), "needles unmet"),
        ("find_difference", altered(paper.find_difference, delta=lambda delta: float(delta) ** 0.75), "needles unmet"),
        ("learn", altered(learn, delta=lambda delta: max(delta, 0.01)), "needles unmet"),
        ("find_monomial", shrinking(lambda d: 0.5, 1), "n = 200"),
        ("find_monomial", shrinking(lambda d: 2 ** (-1 / d), 0.5), "n = 999"),
    ],
    ids=["Test floors δ", "3/4 of the draws", "learn floors δ", "p = 1/2", "half the rounds"],
)
def test_it_is_refuted(name, procedure, cause):
    with pytest.raises(AssertionError, match=cause):
        assert_conforms(**{name: procedure})


def test_the_same_procedure_with_the_printed_constants_conforms():
    assert_conforms(find_monomial=shrinking(lambda d: 2 ** (-1 / d), 1))
