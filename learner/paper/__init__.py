"""The algorithms of the paper, step for step, with its printed constants."""

from learner.paper.adversary import defeat
from learner.paper.algorithms import ALGORITHMS
from learner.paper.composed import learn_by_reductions
from learner.paper.difference import find_difference
from learner.paper.exact import learn_exactly
from learner.paper.hashing import reduce_variables
from learner.paper.literal import learn_literal
from learner.paper.lower_bounds import LowDegree, Needles, counting_bound
from learner.paper.monomial import find_monomial
from learner.paper.projection import reduce_degree
from learner.paper.relevance import relevance_witness
from learner.paper.sampling import learn_poly
from learner.paper.small_beta import learn_small_beta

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
