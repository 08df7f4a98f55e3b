"""Section 3's checks accept a right procedure that makes other choices, and refute one that is wrong on one shape."""

import math
from functools import partial

import numpy as np
import pytest

from learner import Polynomial, paper
from learner.paper import bounds
from learner.paper.views import restricted
from learner.points import from_row, support
from proofs_check import assert_conforms
from specs.support.stand_ins import altered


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
    return paper.lemma_09_reduce_variables.locate_variable(f, np.zeros_like(a), members)


@pytest.mark.parametrize(
    ("name", "procedure"),
    [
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
