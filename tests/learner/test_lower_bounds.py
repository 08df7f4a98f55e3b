"""The hard classes and the adversary, at sizes beyond the claims'."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import mpmath
import pytest
from mpmath import gammainc

from learner import Oracle, Polynomial, Source, learn
from learner.paper import ALGORITHMS, LowDegree, Needles, counting_bound, defeat
from learner.points import cube
from specs.paper.hard_classes import require_defeat
from specs.recording import every_outcome


def learner(algorithm, **arguments):
    return lambda box: learn(box, algorithm=algorithm, seed=0, max_queries=10**15, **arguments).polynomial


@pytest.mark.parametrize(
    ("n", "sparsity", "degree", "bits"), [(100, 16, 4, 307), (256, 256, 4, 5331), (10_000, 32, 8, 2794)]
)
def test_counting_bound(n, sparsity, degree, bits):
    assert math.floor(counting_bound(n, sparsity, degree)) == bits


def test_counting_bound_of_every_function_is_the_truth_table():
    assert counting_bound(20, 2**20) == 2**20
    assert 2**20 - 20 < counting_bound(20, 2**19) < 2**20


@pytest.mark.parametrize("hard", [LowDegree(3, 3, 2), Needles(6, 4, 5)])
def test_draws_are_uniform(hard):
    source = Source(0)
    counts = Counter(hard.draw(source) for _ in range(100 * hard.size))
    assert set(counts) == set(hard)
    chi_square = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert gammainc((hard.size - 1) / 2, chi_square / 2, regularized=True) > 1e-6


def test_draws_from_classes_too_large_to_list():
    f = LowDegree.hard_for(500, 20, 2**-10).draw(Source(0))
    assert (f.sparsity, f.degree) == (20, 8)
    g = Needles.hard_for(500, 64, 2**-30).draw(Source(0))
    assert (g.degree, g.sparsity <= 64) == (29, True)


@pytest.mark.parametrize("algorithm", ["adaptive", *ALGORITHMS])
@pytest.mark.parametrize(("family", "n", "sparsity", "epsilon"), [(LowDegree, 9, 2, 1 / 16), (Needles, 40, 8, 2**-16)])
def test_our_learners_are_defeated_below_the_bound(algorithm, family, n, sparsity, epsilon):
    hard = family.hard_for(n, sparsity, epsilon)
    ours = learner(algorithm, sparsity=sparsity, degree=15 if algorithm == "lemma-11" else None, epsilon=epsilon)
    result = defeat(ours, hard, max_queries=hard.queries_needed() - 1)
    assert 0 < result.queries < hard.queries_needed()
    assert result.target.sparsity <= sparsity
    assert result.hypothesis.distance(result.target) > epsilon


@pytest.mark.parametrize("algorithm", ["adaptive", "lemma-14", "theorem-6"])
def test_a_learner_that_stops_early_by_itself_repeats_its_mistake_on_the_target(algorithm):
    hard, hasty = Needles.hard_for(40, 8, 2**-20), learner(algorithm, sparsity=8, epsilon=1 / 4, delta=1 / 3)
    result = defeat(hasty, hard)
    assert result.queries < hard.queries_needed()
    assert hasty(Oracle.of(result.target, 40)) == result.hypothesis
    assert result.hypothesis.distance(result.target) > 2**-20


def test_the_default_learner_is_not_defeated_when_it_may_finish():
    assert defeat(learner("adaptive", sparsity=4, degree=7, delta=1e-6), Needles.hard_for(20, 4, 2**-8)) is None


def test_a_class_too_large_to_list_is_refused():
    with pytest.raises(ValueError, match="the adversary can list"):
        defeat(learner("adaptive"), LowDegree(100, 16, 4))


@pytest.mark.parametrize(
    ("n", "sparsity", "degree"),
    [
        *[(300, 5000, 2), (10**6, 1000, 5), (70_000, 5, 70_000), (14, 9000, 14), (2000, 40, 2000)],
        (66_000, 1, 33_000),  # the monomials are too many to count as well
        *[(300, 3 * 10**digits, 10) for digits in range(10, 18)],  # rounding is worth many queries
    ],
)
def test_a_huge_count_is_within_a_fifth_of_a_bit_of_its_largest_term(n, sparsity, degree):
    sizes = [degree] if degree > 10_000 else range(degree + 1)
    monomials = 2**n if degree == n else sum(math.comb(n, size) for size in sizes)
    size = min(sparsity, monomials // 2)
    with mpmath.workdps(100):
        largest = mpmath.log(math.comb(monomials, size) if size < 50 else mpmath.binomial(monomials, size), 2)
        assert abs(counting_bound(n, sparsity, degree) - largest) < 0.2 + largest / 10**14
        assert largest * (1 - 1e-12) - 1 < LowDegree(n, sparsity, degree).queries_needed() < largest + 1
    if monomials <= 2**20:
        assert counting_bound(n, monomials + 1, degree) == monomials


@pytest.mark.parametrize(
    "shape", [(1, 3, 1), (3, 2, 0), (2, 3, 2), (4, 3, 1), (3, 2, 2), *((n, 1, n - 2) for n in range(4, 8))]
)
def test_each_member_is_drawn_with_exactly_the_same_chance(shape):
    hard, chances = LowDegree(*shape), defaultdict(Fraction)
    for chance, member in every_outcome(hard.draw):
        chances[member] += chance
    assert chances == dict.fromkeys(hard, Fraction(1, hard.size))


@pytest.mark.parametrize(
    "hard",
    [
        *(LowDegree(*shape) for shape in product((1, 2, 3), (1, 2, 3), range(4))),
        *(Needles(4, *shape) for shape in product((1, 2, 3, 4), range(4))),
        *(Needles(9, sparsity, 9) for sparsity in (32, 64)),  # hundreds of members
    ],
)
def test_asked_every_point_twice_the_adversary_answers_as_one_member_and_claims_no_defeat(hard):
    tables = []

    def ask_everything_twice(box):
        tables.extend(Polynomial.from_truth_table(box.ask_many(cube(hard.n))) for _ in range(2))
        return tables[0]

    assert defeat(ask_everything_twice, hard) is None
    assert tables[0] == tables[1]
    assert tables[0] in set(hard)


def test_the_adversary_lists_up_to_two_to_the_eighteen_members():
    assert defeat(lambda _: Polynomial(), LowDegree(17, 18, 1)) is not None  # the 2^18 affine functions
    with pytest.raises(ValueError, match=r"2\^18"):
        defeat(lambda _: Polynomial(), LowDegree(18, 19, 1))


@pytest.mark.parametrize("algorithm", ["adaptive", *ALGORITHMS])
@pytest.mark.parametrize("sparsity", [2, 4])
@pytest.mark.parametrize(("family", "epsilon"), [(LowDegree, 1 / 8), (Needles, 1 / 32)])
def test_a_defeat_of_our_learners_replays_on_the_target(algorithm, sparsity, family, epsilon):
    hard = family.hard_for(8, sparsity, epsilon)
    degree = hard.degree if family is LowDegree else hard.width
    ours = learner(algorithm, sparsity=sparsity, degree=degree, epsilon=epsilon, delta=1 / 3)
    require_defeat(ours, hard, epsilon, hard.queries_needed() - 1)
