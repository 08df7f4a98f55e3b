"""The literal learner (Lemma 7)."""

import numpy as np

from learner.boxes import Box
from learner.paper.bounds import literal_queries
from learner.points import from_row
from learner.polynomial import Polynomial


def learn_literal(f: Box) -> Polynomial:
    """Learn f in one round, if it is a constant, a variable, or a variable plus 1.

    The first point is all zeros and shows the constant term. In the others, xi spells i + 1 in binary.
    """
    codes = np.arange(1, f.n + 1) << 1
    answers = f.ask_many((codes >> np.arange(literal_queries(f.n))[:, None] & 1).astype(np.uint8))
    code = from_row(answers[1:] ^ answers[0])
    constant = Polynomial([()] if answers[0] else [])
    return constant + Polynomial([(code - 1,)]) if 1 <= code <= f.n else constant
