"""Why a tester rejects, and what each step of the simple learner costs."""

import math
from functools import partial
from itertools import product

import pytest

from learner import Oracle, Polynomial, PromiseError, Source
from learner.testers import Learner, NotSparse, bounds, learn_and_compare, learn_simply, reduce_and_compare
from learner.testers.simple import shrink
from specs.testers.instruments import AllOnes, partition_by, rejection, table_box

THREE = Polynomial.parse("x0 + x1 + x2")


@pytest.mark.parametrize(
    ("f", "labels", "epsilon", "because", "least"),
    [
        (Polynomial.parse("x0*x1"), (0, 0), 1 / 4, "not linear", 95),
        (Polynomial.parse("x0 + x1"), (0, 0), 1 / 4, "flipping", 95),
        (THREE, (0, 0, 0), 1 / 4, "AND", 95),
        # At either value of x2 the first block is one variable, but not the same one.
        (Polynomial.parse("x0*x2 + x1*x2 + x1"), (0, 0, 1), 1 / 4, "more than one variable", 95),
        # The first block is too close to x0 for step 4 to see. In a fifth of the runs another condition rejects first.
        (Polynomial([(0,), range(1, 13), range(2, 13), (13,)]), (0,) * 13 + (1,), 2**-9, "two readings", 60),
    ],
)
def test_each_condition_of_the_reduction_rejects_a_coarse_partition(f, labels, epsilon, because, least):
    box, partition = table_box(f, len(labels)), partition_by(labels)
    run = partial(reduce_and_compare, box, sparsity=3, epsilon=epsilon, delta=1 / 4, partition=partition)
    assert sum(because in str(rejection(partial(run, source=Source(seed)))) for seed in range(100)) >= least


@pytest.mark.parametrize(
    ("answer", "reason"), [(None, "^a proof$"), (THREE, "3 monomials"), (Polynomial.parse("x0 + x1"), "random points")]
)
def test_compare_says_how_its_learner_failed(answer, reason):
    def learn(f, **goal):
        if answer is None:
            raise PromiseError("a proof")
        return answer

    goal = {"sparsity": 2, "epsilon": 0.3, "delta": 0.1, "source": Source(0)}
    with pytest.raises(NotSparse, match=reason):
        learn_and_compare(Oracle.of(THREE, 5), **goal, learner=Learner(learn, lambda *_: 7))


def scanned(ones, sparsity):
    return sum(math.comb(ones, j) for j in range(1, sparsity + 1) if 2**j <= sparsity + 1)


@pytest.mark.parametrize("sparsity", [1, 2, 3, 4])
def test_what_the_simple_learner_pays_and_says_at_its_limits(sparsity):
    goal = sparsity, 1 / 4, 1 / 4
    stop, degree, limit = bounds.simple_draws(*goal), bounds.simple_degree(*goal), bounds.simple_variables(*goal)

    def on_a_monomial(size, n):
        box = Oracle.of(Polynomial([range(size)]), n)
        learn = partial(learn_simply, box, sparsity=sparsity, epsilon=1 / 4, delta=1 / 4, source=AllOnes())
        return rejection(learn), box.queries

    # A draw, two queries at x∧Y, two to name the variable, and one to find that it cannot be cleared.
    assert on_a_monomial(1, 4) == (None, 6 + stop)
    assert "variables" in on_a_monomial(limit + 1, limit + 1)[0]
    for size in {degree + 1, limit} if sparsity > 1 else ():
        reason, queries = on_a_monomial(size, size)
        assert "degree" in reason
        # Each variable costs a query, and a bisection of those not yet known.
        least, most = (sum(1 + way(math.log2(j)) for j in range(1, size + 1)) for way in (math.floor, math.ceil))
        assert least <= queries - 2 - scanned(degree + 1, sparsity) <= most


@pytest.mark.parametrize("sparsity", range(1, 17))
def test_shrinking_clears_each_small_set_of_the_first_ones_before_it_takes_a_monomial(sparsity):
    for size, degree in product(range(1, 7), range(6)):
        box = Oracle.of(Polynomial([range(size)]), size)
        reason = rejection(partial(shrink, box, tuple(range(size)), degree=degree, sparsity=sparsity))
        assert box.queries == scanned(min(size, degree + 1), sparsity)
        assert bool(reason) == (size > degree)
