import random
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, product

import numpy as np
import pytest

from learner import BudgetError, Oracle, OracleError, Polynomial, Source, learn
from learner.adaptive import Memory
from learner.adaptive.residual import Residual
from learner.adaptive.search.doubts import Doubts
from learner.adaptive.search.each import EachOutput
from learner.adaptive.search.swaps import Swaps, ledger, search
from learner.adaptive.search.swaps.ledger import Ledger
from learner.adaptive.search.swaps.ranking import candidates
from learner.adaptive.search.swaps.sets import keys_of, no_sets
from learner.boxes import Meter
from learner.points import from_support, subsets
from learner.task import Task
from specs.adaptive.boxes import flipping, glitching


def residual(f, n, known):
    memory = Memory(flipping([f], n, 0, 0), task := Task(n, None, None, 0.1, 0.1))
    memory.word(0)
    return Residual(memory.output(0), set(known)), task


def product_of_sums():
    """2,400 monomials, and over twice as many subsets of them."""
    source = random.Random(0)

    def factor(first):
        a, b = (Polynomial((i,) for i in range(start, start + count)) for start, count in ((first, 4), (first + 4, 5)))
        return a * b * Polynomial([(first + 9,), (first + 10, first + 11)])

    return factor(0) * (factor(12) + Polynomial(source.sample(list(subsets(range(24, 40), 2, 2)), 20)))


@pytest.mark.parametrize("seed", range(10))
def test_the_ledger_knows_the_residual_at_its_points_whoever_changes_the_hypothesis(seed):
    source, variables = random.Random(seed), [3, 90, 17, 4, 55, 8, 21]
    some = list(subsets(sorted(variables), 0, 5))
    f = Polynomial(source.sample(some, 30))
    g, _ = residual(f, 100, [(i,) for i in variables])
    book, names = Ledger(g, largest=4), sorted(variables)
    unasked, asked = source.sample(list(subsets(range(7), 3, 3)), 30), []
    while unasked:
        g.toggle_many(source.sample(some, source.randint(0, 5)))
        book.catch_up()
        batch, unasked = np.array(unasked[:5]), unasked[5:]
        assert book.are_new(keys_of(batch), 3).all()
        book.ask(batch)
        assert not book.are_new(keys_of(batch[:, ::-1]), 3).any()
        asked += (tuple(names[i] for i in point) for point in batch)
        expected = [point for point in asked if (f + Polynomial(g.found)).at(from_support(point))]
        assert [tuple(names[i] for i in point) for point in book.hits(3)] == expected
        if source.random() < 0.5:
            assert book.adopt_hits(3) == expected
        assert {tuple(names[i] for i in row) for row in book.monomials(3)} == {m for m in g.found if len(m) == 3}


def test_the_terms_that_a_product_lacks_are_ranked_first():
    terms = [(a, b, c) for a in range(4) for b in range(4, 9) for c in range(9, 12)]
    lacking = random.Random(0).sample(terms, 10)
    known = np.array([term for term in terms if term not in lacking] + [(0, 12, 13), (1, 2, 14)])
    ranked = [tuple(sorted(row)) for row in candidates(known, no_sets(2), 15).tolist()]
    assert set(ranked[:10]) == set(lacking)
    assert len(set(ranked)) == len(ranked)
    assert all(len(set(row)) == 3 for row in ranked)
    assert set(ranked).isdisjoint(map(tuple, known.tolist()))


def test_a_union_of_three_monomials_does_not_breed():
    f = Polynomial((a, b, c) for a in range(6) for b in range(6, 12) for c in range(12, 15))
    unions = [(a, b, 12, 13, 14) for a in range(6) for b in range(6, 12) if (a + b) % 3]
    g, task = residual(f, 15, unions)
    swaps = Swaps(g, task, Doubts(g.f))
    for union in unions * 3:
        swaps.observe(union, 20)
    while swaps.step():
        pass
    assert g.found & f.monomials
    assert len(g.found - f.monomials) <= len(unions)


def below_wrong_guesses(seed):
    """An odd number of variables from each of six sums makes their product 1, and no facet does."""
    sums = [range(4 * k, 4 * k + 4) for k in range(6)]
    odd = [tuple(chain(*parts, [20])) for parts in product(*(combinations(each, 3) for each in sums[:5]))]
    g, task = residual(Polynomial(product(*sums)), 24, guesses := random.Random(seed).sample(odd, 64))
    swaps = Swaps(g, task, Doubts(g.f))
    for monomial in guesses:
        swaps.observe(monomial, 20)
    return g, swaps


@pytest.mark.parametrize("seed", range(3))
def test_a_step_below_large_wrong_guesses_soon_cuts_its_losses(monkeypatch, seed):
    monkeypatch.setattr(search, "_LONGEST_STEP", 10**6)
    g, swaps = below_wrong_guesses(seed)
    while swaps.step():
        pass
    assert 1000 <= g.f.questions <= 4000
    assert g.samples.lightest_hit().bit_count() < 16


def test_a_step_that_loses_nothing_ends_too_so_that_growth_gets_its_turn(monkeypatch):
    monkeypatch.setattr(Swaps, "_loss", lambda *_: 0)
    g, swaps = below_wrong_guesses(0)
    assert swaps.step()
    assert swaps.step()
    assert 1000 <= g.f.questions <= 4000


def test_no_batch_of_swaps_is_a_large_share_of_the_budget():
    f, sizes = product_of_sums(), []
    box = Oracle.from_batch(lambda points: sizes.append(len(points)) or f.evaluate(points), 60)
    memory = Memory(Meter(box.adapter, max_queries=3200), Task(60, None, None, 0.1, 0.1))
    memory.word(0)
    book = Ledger(Residual(memory.output(0), {(i,) for i in range(20)}), largest=3)
    book.catch_up()
    book.ask(np.array(list(subsets(range(20), 3, 3))))
    assert sum(sizes) >= 1140
    assert max(sizes) <= 110


@pytest.mark.parametrize("round_cost", [0, 100])
def test_a_product_of_sums_costs_less_than_by_single_steps(monkeypatch, round_cost):
    f = product_of_sums()

    def cost():
        result = learn(f, 60, degree=f.degree, delta=1e-6, round_cost=round_cost, seed=0)
        assert result.polynomial == f
        return result.queries + round_cost * result.rounds

    ours = cost()
    monkeypatch.setattr(Swaps, "step", lambda _: False)
    assert ours <= 0.7 * cost()


def test_variables_past_the_limit_are_left_to_single_steps(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_VARIABLES", 30)
    f = product_of_sums()
    assert learn(f, 60, degree=f.degree, seed=0).polynomial == f


def test_a_product_of_sums_can_be_learned_in_instalments(tmp_path):
    f = product_of_sums()
    box = Oracle.from_batch(f.evaluate, 60)
    run = partial(learn, box, degree=f.degree, delta=1e-4, seed=0)
    for _ in range(run().queries // 4000 + 2):
        with suppress(BudgetError):
            run(max_queries=4500, log=tmp_path / "log")
            break
    again = run(max_queries=4500, log=tmp_path / "log")
    assert again.polynomial == f
    assert again.queries <= 1.2 * learn(Polynomial([]), 60, degree=f.degree, delta=1e-4).queries


def test_one_wrong_answer_in_a_dense_output_is_reported_or_harmless():
    source = random.Random(0)
    a, b, c, d = (Polynomial(source.sample(list(subsets(range(i, i + 4), 0, 3)), 9)) for i in range(0, 16, 4))
    f = a * b * c + b * c * d + a * d

    def run(at):
        box = glitching(lambda points: f.evaluate(points)[:, None], 64, at)
        try:
            assert learn(box, seed=0).polynomial == f
        except OracleError as error:
            assert "not deterministic" in str(error)  # noqa: PT017
        return box.queries

    clean = run(-1)
    assert max(map(run, range(7, clean - 5000, (clean - 5000) // 25))) <= 3 * clean


def test_a_hypothesis_that_grows_from_a_wrong_answer_has_its_root_asked_again():
    f, root, task = product_of_sums(), (3, 25, 41), Task(60, None, None, 0.1, 0.1)
    memory = Memory(glitching(lambda points: f.evaluate(points)[:, None], 60, at=0), task)
    memory.word(from_support(root))
    above = {root + more for more in subsets(range(50, 58), 0, 8)}
    with pytest.raises(OracleError, match="not deterministic"):
        EachOutput(memory, task, Source(0), [above ^ f.monomials]).grow([], 0)
