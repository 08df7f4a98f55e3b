"""The algorithms of the paper, step for step, with its printed constants."""

from learner.paper.adversary import defeat
from learner.paper.algorithms import ALGORITHMS
from learner.paper.lemma_05_find_difference import find_difference
from learner.paper.lemma_06_reduce_degree import reduce_degree
from learner.paper.lemma_07_learn_literal import learn_literal
from learner.paper.lemma_08_relevance_witness import relevance_witness
from learner.paper.lemma_09_reduce_variables import reduce_variables
from learner.paper.lemma_10_find_monomial import find_monomial
from learner.paper.lemma_11_learn_exactly import learn_exactly
from learner.paper.lemma_14_learn_poly import learn_poly
from learner.paper.lower_bounds import LowDegree, Needles, counting_bound
from learner.paper.theorem_4_learn_by_reductions import learn_by_reductions
from learner.paper.theorem_6_learn_small_beta import learn_small_beta

__all__ = [
    "ALGORITHMS",
    "LowDegree",
    "Needles",
    "counting_bound",
    "defeat",
    "find_difference",
    "find_monomial",
    "learn_by_reductions",
    "learn_exactly",
    "learn_literal",
    "learn_poly",
    "learn_small_beta",
    "reduce_degree",
    "reduce_variables",
    "relevance_witness",
]
