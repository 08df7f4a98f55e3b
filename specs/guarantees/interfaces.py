"""What the reductions, the majority vote and selection ask of the procedures that they are given."""

from learner import Polynomial
from learner.paper.buckets import NO_VARIABLE
from learner.paper.lemma_09_reduce_variables import Locate
from learner.paper.lemma_11_learn_exactly import ExactLearner
from learner.paper.majority import Attempt
from learner.paper.selection import Approximation
from learner.points import Bits, indicator, support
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


@interface(Approximation)
def approximation(
    epsilon: Chance,
    result: Polynomial,
    *,
    target: Polynomial,
    aim: Chance,
    promised: bool,
    failure: Chance,
    sparsity: int,
    most: int,
) -> Guarantee:
    """It returns at most s monomials in `most` queries, and under some promise meets its aim but for `failure`."""
    return Guarantee(
        given=epsilon == aim,
        always=result.sparsity <= sparsity,
        requires=promised,
        likely=target.distance(result) <= aim,
        except_with=failure,
        queries=most,
    )


@interface(Locate, remembers=True)
def locator(f: Polynomial, n: int, a: Bits, members: Bits, result: int, *, whole: Polynomial, most: int) -> Guarantee:
    """If setting the members to 1 changes f(a) and only one of them is relevant, it names that one.

    It need do so only for as long as each f has been a part of `whole`. So it may remember variables between calls.
    """
    suspects = support(members & indicator(f.variables, n))
    return Guarantee(
        always=result == NO_VARIABLE or result in support(members),
        requires=is_part(f, whole),
        likely=len(suspects) > 1 or f(a) == f(a | members) or result in suspects,
        queries=most,
    )
