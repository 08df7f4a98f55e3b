"""The paper's checks accept a right procedure that makes other choices, and refute one that is wrong on one shape."""

import math
from collections import Counter
from functools import partial

import numpy as np
import pytest

import learner
from learner import Polynomial, Source, paper
from learner.paper import bounds
from learner.paper.lemma_09_reduce_variables import locate_variable, reduce_variables_once
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.monomials import union, up_to
from learner.paper.selection import by_selection
from learner.paper.theorem_6_learn_small_beta import learn_small_beta_once
from learner.paper.views import restricted
from learner.points import from_row, support
from proofs_check import assert_conforms
from proofs_check.engines.base import EngineSettings
from proofs_check.gate.catalogue import all_claims, select
from proofs_check.gate.judging import run_entry
from specs.support.stand_ins import Skewed, altered


def literal_by_all_ones(f):
    """Tell a constant by the all-ones point, and spell i itself."""
    digits = np.arange(f.n) >> np.arange((f.n - 1).bit_length())[:, None] & 1
    answers = f.ask_many(np.vstack([np.zeros(f.n), np.ones(f.n), digits]).astype(np.uint8))
    variable = [(from_row(answers[2:] ^ answers[0]),)] if answers[0] != answers[1] else []
    return Polynomial([()] * int(answers[0]) + variable)


def degree_0_as_1(procedure):
    return altered(procedure, degree=lambda d: max(d, 1))


def floored(procedure):
    return altered(procedure, delta=lambda x: max(x, 0.01))


def figure_2(f, *, degree, sparsity, delta, source, density=None, share=1):
    a, promises = np.ones(f.n, np.uint8), {"degree": degree, "sparsity": sparsity}
    for _ in range(math.ceil(share * bounds.monomial_rounds(f.n, degree, delta))):
        b = a & source.bits(density or bounds.monomial_density(degree), f.n)
        if paper.find_difference(restricted(f, b), **promises, delta=1 / 2, source=source) is not None:
            a = b
    return support(a)


def no_constant(procedure):
    return altered(procedure, lambda h: Polynomial(h.monomials - {()}))


def no_projection(f, inner, *, sparsity, delta, source, **_):
    h = inner(f, degree=f.n, sparsity=sparsity, delta=delta, source=source)
    return h if h.sparsity <= sparsity else Polynomial()


def no_witness(f, a, members):
    return locate_variable(f, np.zeros_like(a), members)


def most_common(attempt, delta):
    """By Chernoff's bound, with more runs than ours."""
    runs = 1 if delta >= 3 / 16 else math.ceil(4.1 * math.log(1 / delta))
    return Counter(attempt() for _ in range(runs)).most_common(1)[0][0]


def lemma_6(f, inner, *, sparsity, epsilon, delta, p, source, share=1):
    """It draws all projections first, and learns a repeated one only once."""
    w, degree = bounds.projection_count(sparsity, epsilon, p), bounds.projection_degree(sparsity, epsilon, p)

    def attempt():
        h = Polynomial()
        for z in np.unique(source.bits(p, math.ceil(share * w), f.n), axis=0):
            part = inner(restricted(f, z), degree=degree, sparsity=sparsity, delta=1 / (16 * w), source=source)
            h = union(h, up_to(part, bounds.small_degree(sparsity, epsilon)))
        return h if h.sparsity <= sparsity else Polynomial()

    return most_common(attempt, delta)


def lemma_9(f, inner, *, degree, sparsity, delta, source):
    """It hashes only where there are more variables than buckets."""
    promises = {"degree": degree, "sparsity": sparsity, "source": source}
    if f.n <= bounds.hash_range(degree, sparsity):
        return inner(f, delta=delta, **promises)
    return most_common(lambda: reduce_variables_once(f, inner, locate=locate_variable, **promises), delta)


def theorem_4(f, *, sparsity, epsilon, delta, source, share=1):
    inner = partial(lemma_9, inner=paper.learn_exactly)
    return lemma_6(f, inner, sparsity=sparsity, epsilon=epsilon, delta=delta, p=0.75, source=source, share=share)


def selecting(once, failure, aim=1):
    """It seeds a generator of its own for each attempt. With a larger `aim` an attempt draws too few points."""

    def selected(f, *, sparsity, epsilon, delta, source):
        def attempt(epsilon):
            return once(f, sparsity=sparsity, epsilon=min(aim * epsilon, 0.45), source=Source(*source.below(2**32, 1)))

        return by_selection(f, attempt, failure=failure, epsilon=epsilon, delta=delta, source=source)

    return selected


def few_buckets(f, inner, *, degree, sparsity, source, **asked):
    skewed = Skewed(source, bound=(degree * sparsity) ** 2 + 1)
    return paper.reduce_variables(f, inner, degree=degree, sparsity=sparsity, source=skewed, **asked)


@pytest.mark.parametrize(
    ("name", "procedure"),
    [
        ("reduce_degree", lemma_6),
        ("reduce_variables", lemma_9),
        ("learn_by_reductions", theorem_4),
        ("learn_poly", selecting(learn_poly_once, 1 / 16)),
        ("learn_small_beta", selecting(learn_small_beta_once, 5 / 32)),
        ("learn_literal", literal_by_all_ones),
        ("find_monomial", figure_2),
        ("find_difference", degree_0_as_1(paper.find_difference)),
        ("find_monomial", degree_0_as_1(paper.find_monomial)),
        ("learn_exactly", degree_0_as_1(paper.learn_exactly)),
    ],
)
def test_right(name, procedure):
    assert_conforms(**{name: procedure})


@pytest.mark.parametrize(
    ("name", "procedure"),
    [
        ("find_difference", lambda f, g=None, **asked: g and paper.find_difference(f, g, **asked)),
        ("find_monomial", altered(paper.find_monomial, lambda term: term or (0,))),
        ("find_monomial", altered(paper.find_monomial, degree=lambda d: min(d, 1))),
        ("find_difference", floored(paper.find_difference)),
        ("find_difference", altered(paper.find_difference, delta=lambda x: float(x) ** 0.75)),
        ("find_monomial", partial(figure_2, density=1 / 2)),
        ("find_monomial", partial(figure_2, share=1 / 2)),
        ("learn_exactly", floored(paper.learn_exactly)),
        ("learn_poly", altered(paper.learn_poly, delta=lambda _: 1 / 16)),
        ("learn_exactly", no_constant(paper.learn_exactly)),
        ("learn_exactly", altered(paper.learn_exactly, sparsity=lambda s: max(s - 1, 1))),
        ("learn_exactly", altered(paper.learn_exactly, lambda h: Polynomial([i % 64 for i in m] for m in h.monomials))),
        ("reduce_degree", no_constant(paper.reduce_degree)),
        ("reduce_degree", no_projection),
        ("reduce_variables", lambda f, inner, **asked: inner(f, **asked)),
        ("reduce_variables", lambda f, inner, **asked: paper.reduce_variables(f, inner, **asked, locate=no_witness)),
    ],
)
def test_wrong(name, procedure):
    with pytest.raises(AssertionError, match="refuted"):
        assert_conforms(**{name: procedure})


def outcomes(name, procedure, engine):
    chosen = [entry for entry in select(all_claims(), [], [name]) if entry.subject.engine == engine]
    return {run_entry(entry, EngineSettings("quick"), {name: procedure}).outcome for entry in chosen}


@pytest.mark.parametrize(
    "name", ["reduce_degree", "reduce_variables", "learn_by_reductions", "learn_poly", "learn_small_beta"]
)
def test_an_ignored_delta_leaves_blind_spots(name):
    assert "refuted" in outcomes(name, altered(getattr(paper, name), delta=lambda _: 1 / 5), "blind-spots")


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("find_difference", 1e-60),
        ("find_monomial", 1e-6),
        ("learn_exactly", 1e-60),
        ("reduce_degree", 1e-6),
        ("reduce_variables", 1e-4),
        ("learn_by_reductions", 1e-4),
        ("learn_poly", 1e-3),
        ("learn_small_beta", 1e-30),
    ],
)
def test_bad_luck_shows_the_floors_that_the_manual_lists(name, floor):
    assert outcomes(name, altered(getattr(paper, name), delta=lambda x: max(x, floor)), "bad-luck") == {"refuted"}


@pytest.mark.parametrize(
    ("name", "procedure", "engine"),
    [
        ("reduce_degree", partial(lemma_6, share=1 / 2), "statistical"),
        ("reduce_variables", few_buckets, "statistical"),
        ("learn_by_reductions", partial(theorem_4, share=1 / 5), "blind-spots"),
        ("learn_poly", selecting(learn_poly_once, 1 / 16, aim=4), "blind-spots"),
        ("learn_small_beta", selecting(learn_small_beta_once, 5 / 32, aim=12), "blind-spots"),
    ],
)
def test_too_few_draws_in_an_attempt(name, procedure, engine):
    assert "refuted" in outcomes(name, procedure, engine)


@pytest.mark.parametrize("name", ["learn", "check_sparsity"])
def test_an_ignored_delta_in_a_whole_run_leaves_blind_spots(name):
    assert "refuted" in outcomes(name, altered(getattr(learner, name), delta=lambda _: 1 / 3), "blind-spots")


@pytest.mark.parametrize("name", ["learn", "check_sparsity"])
def test_so_does_a_floored_one(name):
    assert "refuted" in outcomes(name, floored(getattr(learner, name)), "blind-spots")


def test_each_needle_of_a_learner_keeps_the_promises_and_makes_0_a_wrong_answer():
    learners = ["learn_exactly", "reduce_degree", "reduce_variables", "learn_by_reductions", "learn_poly"]
    audits = [entry.subject for entry in select(all_claims(), [], [*learners, "learn_small_beta"])]
    cases = [case for check in audits if check.engine == "blind-spots" for case in check.cases]
    assert len(cases) >= 6
    for case in cases:
        g = case["needle"].on(list(range(case["needle"].ones + case["needle"].zeros)))
        assert g.sparsity <= case["sparsity"]
        assert g.degree <= case["degree"] if "degree" in case else g.distance(Polynomial()) > case["epsilon"]
