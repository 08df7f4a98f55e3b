from fractions import Fraction
from functools import partial

from learner import Polynomial, paper
from learner.paper import bounds, buckets, lemma_09_reduce_variables
from learner.paper.bounds import INNER_DELTA, REDUCTION_FAILURE, hash_range, majority_runs
from learner.paper.buckets import Hash as Buckets
from learner.paper.buckets import draw_hash
from learner.paper.lemma_09_reduce_variables import reduce_variables_once
from learner.points import Bits
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, contract, guarantee, in_range, is_part, within
from specs.guarantees.buckets import keeps_apart, maps_into
from specs.guarantees.interfaces import exact_learner, locator
from specs.paper.lemma_09 import runs
from specs.paper.lemma_09.errata import ERRATA
from specs.paper.lemma_09.steps import STEPS
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive, rate
from specs.support.corners import ONCE

CLAIM = Claim(
    id="lemma-9",
    title="From many variables to few",
    place="Lemma 9",
    says="An exact proper learner for (2ds)² variables that makes Q queries gives one for n variables, which makes q "
    "queries and fails with probability at most δ. It hashes the variables at random into buckets, learns the "
    "hashed polynomial F, and finds the one relevant variable in each relevant bucket by Lemma 7.",
    latex=[
        r"q = O\left((Q(d, 1/16) + d s \log n) \log(1/\delta)\right)",
        r"\phi: [n] \to [m],\ m = (2ds)^2, \qquad F(y) = f(y_{\phi(1)}, \ldots, y_{\phi(n)})",
    ],
    uses=["lemma-7", "lemma-8", "majority"],
    trusts=["words"],
    covers=[lemma_09_reduce_variables, buckets.draw_hash, bounds.hash_range],
    beside=["The running time."],
    parts=[*STEPS, *runs.FIGURE],
    errata=ERRATA,
)


@CLAIM.statement(
    guarantee(
        paper.reduce_variables,
        rate({**runs.WIDE, "delta": 0.1}, trials=(80, 600, 10_000), control=runs.TWO_BUCKETS),
        rate(runs.SMALL, trials=ONCE),
        # Other implementations run here too, and the paper fixes no constant of their counts.
        using={"inner": runs.small_interpolate, "most": 10**9, "each": 10**9},
    ),
    control=runs.ONE_BUCKET,
)
def success(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: Chance,
    result: Polynomial,
    *,
    most: int,
    each: int,
    whole: Polynomial,
) -> Guarantee:
    """Given any exact learner for at most (2ds)² variables, and any way to locate a bucket's variable, the result is in
    the class, and is f except with probability δ. Each run of the majority learns once and locates at most ds times.
    """
    asked = (min(n, hash_range(degree, sparsity)), degree, sparsity, INNER_DELTA)
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and most >= 0 and each >= 0,
        calls={
            "inner": partial(exact_learner, asked=asked, most=most),
            "locate": partial(locator, whole=whole, most=each),
        },
        always=within(result, degree, sparsity),
        queries=majority_runs(delta) * (most + min(n, degree * sparsity) * each),
        requires=within(f, degree, sparsity) and is_part(f, whole),  # `whole` may be f itself
        likely=result == f,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(lemma_09_reduce_variables.locate_variable, exhaustive(runs.every_bucket, (1, 3, 8))),
    control=Control("the first member", locate_variable=lambda f, a, members: int(members.argmax())),
    reference_only=True,
)
def search(f: Polynomial, n: int, a: Bits, members: Bits, result: int) -> Guarantee:
    """Lemma 7 is a way to locate a bucket's variable, in ⌊log n⌋ + 2 queries."""
    return locator(f, n, a, members, result, whole=f, most=n.bit_length() + 1)


@CLAIM.statement(
    guarantee(hash_range, exhaustive(grid(degree=From(0), sparsity=(1, 2, 1000)), (3, 10, 100))),
    control=Control("(3ds)²", hash_range=lambda degree, sparsity: (3 * degree * sparsity) ** 2),
    reference_only=True,
)
def few_buckets(degree: int, sparsity: int, result: int) -> Guarantee:
    """The inner learner is given at most (2ds)² variables, where d = 0 is read as 1."""
    return Guarantee(given=degree >= 0 and sparsity >= 1, always=result <= (2 * max(degree, 1) * sparsity) ** 2)


@contract(reduce_variables_once)
def algorithm_b(
    f: Polynomial, n: int, degree: int, sparsity: int, result: Polynomial, *, most: int, each: int, whole: Polynomial
) -> Guarantee:
    """One run of the majority."""
    asked = (min(n, hash_range(degree, sparsity)), degree, sparsity, INNER_DELTA)
    return Guarantee(
        given=in_range(n, degree, sparsity, INNER_DELTA) and most >= 0 and each >= 0,
        calls={
            "inner": partial(exact_learner, asked=asked, most=most),
            "locate": partial(locator, whole=whole, most=each),
        },
        always=within(result, degree, sparsity),
        queries=most + min(n, degree * sparsity) * each,
        requires=within(f, degree, sparsity) and is_part(f, whole),
        likely=result == f,
        except_with=REDUCTION_FAILURE,
    )


@contract(draw_hash)
def few_collide(n: int, buckets: int, result: Buckets, *, members: Monomial) -> Guarantee:
    """The birthday bound: each pair of members shares a bucket with probability 1/m."""
    return Guarantee(
        given=buckets >= 1,
        always=maps_into(result, n, min(n, buckets)),
        likely=keeps_apart(result, members),
        except_with=Fraction(len(members) * (len(members) - 1), 2 * buckets),
    )
