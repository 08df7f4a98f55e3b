"""The algorithms of the paper, step for step, with its printed constants."""

from learner.paper.difference import find_difference
from learner.paper.exact import learn_exactly
from learner.paper.hashing import reduce_variables
from learner.paper.literal import learn_literal
from learner.paper.monomial import find_monomial
from learner.paper.projection import reduce_degree
from learner.paper.relevance import relevance_witness

__all__ = [
    "find_difference",
    "find_monomial",
    "learn_exactly",
    "learn_literal",
    "reduce_degree",
    "reduce_variables",
    "relevance_witness",
]
