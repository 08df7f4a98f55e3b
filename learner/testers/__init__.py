"""Testing whether a black box is a sparse polynomial. docs/tester-proofs.md has the steps and proofs."""

from learner.testers.asking import NotSparse
from learner.testers.checking import TESTERS, Verdict, check_sparsity
from learner.testers.compare import learn_and_compare
from learner.testers.learners import LEARNERS, Learner
from learner.testers.reduction import reduce_and_compare
from learner.testers.simple import learn_simply

__all__ = [
    "LEARNERS",
    "TESTERS",
    "Learner",
    "NotSparse",
    "Verdict",
    "check_sparsity",
    "learn_and_compare",
    "learn_simply",
    "reduce_and_compare",
]
