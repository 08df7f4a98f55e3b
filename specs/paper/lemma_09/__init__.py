from collections.abc import Iterator
from functools import partial
from itertools import product

from learner import Polynomial, paper
from learner.paper import bounds, buckets, lemma_09_reduce_variables
from learner.paper.bounds import INNER_DELTA, hash_range, majority_runs
from learner.points import Bits, cube
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim, Erratum
from specs.guarantees import Guarantee, guarantee, in_range, is_part, within
from specs.guarantees.interfaces import exact_learner, locator
from specs.paper.lemma_09.steps import STEPS, TWO_BUCKETS, small_interpolate
from specs.stating.ways import exhaustive, rate
from specs.strategies import every_polynomial
from specs.support.corners import ONCE, corner
from specs.support.stand_ins import Skewed, altered
from specs.verdicts import Case

CLAIM = Claim(
    id="lemma-9",
    title="From many variables to few",
    place="Lemma 9",
    says="Hash the variables at random into (2ds)² buckets, learn the hashed polynomial F, and find the one relevant "
    "variable in each relevant bucket by Lemma 7. With probability at least 7/8 no two relevant variables share a "
    "bucket, and then a right F gives f exactly, for at most ds·(log n + 2) further queries.",
    latex=[r"\phi: [n] \to [m],\ m = (2ds)^2, \qquad F(y) = f(y_{\phi(1)}, \ldots, y_{\phi(n)})"],
    uses=["lemma-7", "lemma-8", "majority"],
    trusts=["words"],
    covers=[lemma_09_reduce_variables, buckets.draw_hash, bounds.hash_range],
    beside=["The running time."],
    parts=[*STEPS],
    errata=[
        Erratum(
            place="Lemma 9",
            kind="typo",
            printed="q = (Q(d, 1/16) + ds log n) log(1/δ)",
            corrected="q is O(·) of this, as in Lemma 6: a search takes log n + O(1) queries, and a majority takes a "
            "constant times log(1/δ) runs.",
            consequence="None: the count is only used inside O(·).",
            repair="majority.runs",
        )
    ],
)
ONE_BUCKET = Control(
    "one bucket", reduce_variables=altered(paper.reduce_variables, source=lambda s: Skewed(s, bound=1))
)
WIDE, SMALL = corner("x0 + x31 + x63 + x64", 65), corner("x1*x3 + x3 + 1", 4)


@CLAIM.statement(
    guarantee(
        paper.reduce_variables,
        rate({**WIDE, "whole": WIDE["f"], "delta": 0.1}, trials=(80, 600, 10_000), control=TWO_BUCKETS),
        rate({**SMALL, "whole": SMALL["f"]}, trials=ONCE),
        # Other implementations run here too, and the paper fixes no constant of their counts.
        using={"inner": small_interpolate, "most": 10**9, "each": 10**9},
    ),
    control=ONE_BUCKET,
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


def _every_bucket(size: int) -> Iterator[Case]:
    """every polynomial with at most {size} monomials, bucket and point, n = 3"""
    points = [tuple(a) for a in cube(3).tolist()]
    for f, a, members in product(every_polynomial(3), points, points):
        if f.sparsity <= size:
            yield {"f": f, "n": 3, "a": a, "members": members}


@CLAIM.statement(
    guarantee(lemma_09_reduce_variables.locate_variable, exhaustive(_every_bucket, (1, 3, 8))),
    control=Control("the first member", locate_variable=lambda f, a, members: int(members.argmax())),
    reference_only=True,
)
def search(f: Polynomial, n: int, a: Bits, members: Bits, result: int) -> Guarantee:
    """Lemma 7 is a way to locate a bucket's variable, in ⌊log n⌋ + 2 queries."""
    return locator(f, n, a, members, result, whole=f, most=n.bit_length() + 1)
