"""The literal learner (Lemma 7)."""

from learner.boxes import Box
from learner.paper.bounds import literal_queries
from learner.paper.searches import ask_digits
from learner.polynomial import Polynomial


def learn_literal(f: Box) -> Polynomial:
    """Learn f in one round, if it is a constant, a variable, or a variable plus 1.

    Over the points, xi spells 2(i + 1) in binary. So the first point is all zeros, and shows the constant term.
    """
    places = literal_queries(f.n)
    answers = ask_digits(f, places)
    is_negated = answers % 2 == 1
    code = (1 << places) - 1 - answers if is_negated else answers
    i = code // 2 - 1
    constant = Polynomial([()]) if is_negated else Polynomial()
    return constant + Polynomial([(i,)]) if 0 <= i < f.n else constant
