"""What the reductions and the majority vote ask of the procedures that they are given."""

from learner import Polynomial
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import Attempt
from learner.randomness import Chance
from specs.guarantees import Guarantee, interface, is_part, within

# The n, degree, sparsity and δ of a call.
Asked = tuple[int, int, int, Chance]


@interface(ExactLearner)
def exact_learner(
    f: Polynomial, n: int, degree: int, sparsity: int, delta: Chance, result: Polynomial, *, asked: Asked, most: int
) -> Guarantee:
    """Asked just so, it learns f except with probability δ, in `most` queries."""
    return Guarantee(
        given=(n, degree, sparsity, delta) == asked,
        requires=within(f, degree, sparsity),
        likely=result == f,
        except_with=delta,
        queries=most,
    )


@interface(ExactLearner, remembers=True)
def learner_of_parts(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: Chance,
    result: Polynomial,
    *,
    asked: Asked,
    most: int,
    whole: Polynomial,
) -> Guarantee:
    """The same, for as long as each f has been a part of `whole`. So it may remember variables between calls."""
    return Guarantee(
        given=(n, degree, sparsity, delta) == asked,
        requires=within(f, degree, sparsity) and is_part(f, whole),
        likely=result == f,
        except_with=delta,
        queries=most,
    )


@interface(Attempt, remembers=True)
def attempt_at(
    result: Polynomial, *, right: Polynomial, promised: bool, failure: Chance, degree: int, sparsity: int, most: int
) -> Guarantee:
    """It returns a member of P(n, d, s) in `most` queries, and under some promise it is `right` but for `failure`."""
    return Guarantee(
        always=within(result, degree, sparsity),
        requires=promised,
        likely=result == right,
        except_with=failure,
        queries=most,
    )
