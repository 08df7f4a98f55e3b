"""The search with no patience for guesses."""

from hypothesis import given, settings

from learner import Oracle, Polynomial, Source
from learner.adaptive import Memory
from learner.adaptive.search.single import SingleSearch
from learner.points import cube
from learner.task import Task
from specs.strategies import polynomials, seeds

# Monomials that overlap and differ in size, on which a run of guesses often goes wrong.
MISLEADING = Polynomial([range(4, 9), (9,), *((10, 11, i) for i in range(12, 17))])


def ever_held(f, seed, patience):
    found, ever = set(), set()

    def box(point):
        ever.update(found)
        return f.at(point)

    task = Task(17, f.sparsity, f.degree, 0.1, 0.1)
    search = SingleSearch(Memory(Oracle.from_int(box, 17), task).output(0), task, Source(seed), found, patience)
    while search.work() and (wrong := found ^ f.monomials):
        search.correct(cube(17, sum(1 << i for i in min(wrong, key=len)), 1))
    return ever


@settings(deadline=None, database=None, max_examples=150)
@given(polynomials(4, sparsity=4), seeds)
def test_certified_steps_end_and_never_take_a_monomial_that_the_box_lacks(more, seed):
    f = MISLEADING + more
    assert ever_held(f, seed, patience=0) <= f.monomials


def test_guesses_do_take_one():
    assert any(ever_held(MISLEADING, seed, patience=None) - MISLEADING.monomials for seed in range(200))
