import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper import bounds, lemma_09_reduce_variables, views
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Claim, Erratum, Part
from specs.paper.arithmetic import lemma_09 as arithmetic
from specs.paper.corners import corner, never_fails
from specs.recording import RecordingSource, expectation
from specs.stand_ins import Skewed, altered, interpolate
from specs.strategies import targets, with_more
from specs.verdicts import Case, require
from specs.vocabulary import (
    Hash,
    Point,
    Poly,
    Truth,
    Variable,
    both_readings,
    every_variable,
    implies,
    point,
    some_variable,
)
from specs.vocabulary.statements import BoundedFormula


def separates(phi: Hash, f: Poly) -> Truth:
    return every_variable(
        lambda i: every_variable(lambda j: implies((i < j) & (phi[i] == phi[j]), ~(f.mentions(i) & f.mentions(j))))
    )


def hashed(f: Poly, phi: Hash, y: Point) -> Truth:
    """F(y)."""
    return f(point(lambda j: y[phi[j]]))


def lifts_back(f: Poly, phi: Hash, x: Point, *, any_hash: bool = False) -> Truth:
    y = point(lambda box: some_variable(lambda j: (phi[j] == box) & f.mentions(j) & x[j]))
    return implies(separates(phi, f) | any_hash, hashed(f, phi, y) == f(x))


def box_is_a_literal(f: Poly, phi: Hash, r: Variable, a: Point, x: Point, *, any_hash: bool = False) -> Truth:
    is_witness = hashed(f, phi, a) != hashed(f, phi, a.flipped(phi[r]))
    pi = point(lambda j: ((phi[j] == phi[r]) & x[j]) | ((phi[j] != phi[r]) & a[phi[j]]))
    return implies(
        (separates(phi, f) | any_hash) & f.mentions(r) & is_witness, f(pi) == hashed(f, phi, a) ^ a[phi[r]] ^ x[r]
    )


def boxes(degree: int, sparsity: int) -> int:
    return int(formulas.value(formulas.HASH_RANGE, d=max(degree, 1), s=sparsity))


def round_trip(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    seed: int,
    *,
    reduce_variables: Procedure = paper.reduce_variables,
) -> None:
    oracle, source, calls = Oracle.of(f, n), RecordingSource(seed), []

    def inner(box: Box, **asked: Any) -> Polynomial:
        calls.append((interpolate(box, **asked), asked, oracle.queries))
        return calls[-1][0]

    h = reduce_variables(oracle, inner, degree=degree, sparsity=sparsity, delta=1 / 3, source=source)
    m = boxes(degree, sparsity)
    require(
        [(bound, len(phi)) for bound, phi in source.integers] == [(m, n)], f"it did not draw one map into {m} boxes"
    )
    phi, (image, asked, spent) = source.integers[0][1], calls[0]
    numbers = list(dict.fromkeys(phi))
    require(image == Polynomial([numbers.index(phi[j]) for j in term] for term in f.monomials), "F is not f under φ")
    promised = {"degree": degree, "sparsity": sparsity, "delta": 1 / 16, "source": source}
    require(asked == promised, "the inner learner was not given d, s and 1/16")
    if len({phi[j] for j in f.variables}) == len(f.variables):
        require(h == f, f"φ separates the relevant variables, and it returned {h}")
    searches = oracle.queries - spent
    require(searches <= degree * sparsity * (math.log2(n) + 2), f"the searches took {searches} queries")


def survives_wrong_inner(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    seed: int,
    terms: list[list[int]],
    *,
    reduce_variables: Procedure = paper.reduce_variables,
) -> None:
    def inner(box: Box, **_: Any) -> Polynomial:
        return Polynomial([i % box.n for i in term] for term in terms)

    oracle = Oracle.of(f, n)
    h = reduce_variables(oracle, inner, degree=degree, sparsity=sparsity, delta=1 / 3, source=Source(seed))
    require(h.degree <= degree and h.sparsity <= sparsity, f"it returned {h}")
    require(oracle.queries <= degree * sparsity * (math.log2(n) + 2), f"the searches took {oracle.queries} queries")


def exact_failure_rate(f: Polynomial, n: int, *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    box, asked = Oracle.of(f, n), {"degree": f.degree, "sparsity": f.sparsity, "delta": 1 / 3}
    failed = expectation(lambda source: reduce_variables(box, interpolate, **asked, source=source) != f)
    m = boxes(f.degree, f.sparsity)
    collision = 1 - Fraction(math.perm(m, len(f.variables)), m ** len(f.variables))
    require(failed == collision, f"it fails with probability {failed}, and φ collides with probability {collision}")
    require(failed <= Fraction(1, 8), f"it fails with probability {failed}")


def tiny_instances(size: int) -> Iterator[Case]:
    for n in range(2, size + 1):
        yield from ({"f": Polynomial(terms), "n": n} for terms in ([(1,)], [(0, 1)], [(0,), (1,)]))


def is_exact(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    reduce_variables: Procedure = paper.reduce_variables,
) -> bool:
    def inner(box: Box, **asked: Any) -> Polynomial:
        require(box.n <= m, f"the inner learner was given {box.n} variables, and (2ds)² is {m}")
        return interpolate(box, **asked)

    m, asked = boxes(degree, sparsity), {"degree": degree, "sparsity": sparsity, "delta": delta}
    return bool(reduce_variables(Oracle.of(f, n), inner, **asked, source=Source(seed)) == f)


ANY_HASH = Control("any hash", any_hash=True)
TWO_BOXES = Control("two boxes", reduce_variables=altered(paper.reduce_variables, source=lambda s: Skewed(s, bound=2)))
ONE_BOX = Control("one box", reduce_variables=altered(paper.reduce_variables, source=lambda s: Skewed(s, bound=1)))
GIVEN = targets(max_degree=2, max_sparsity=4)

CLAIM = Claim(
    id="lemma-9",
    title="From many variables to few",
    place="Lemma 9",
    says="Hash the variables at random into (2ds)² boxes, learn the hashed polynomial F, and find the one relevant "
    "variable in each relevant box by Lemma 7. With probability at least 7/8 no two relevant variables share a box, "
    "and then a right F gives f exactly, for at most ds·(log n + 2) further queries.",
    latex=[r"\phi: [n] \to [m],\ m = (2ds)^2, \qquad F(y) = f(y_{\phi(1)}, \ldots, y_{\phi(n)})"],
    uses=["lemma-7", "lemma-8", "majority"],
    covers=[lemma_09_reduce_variables, views.hashed, views.freed, bounds.hash_range],
    argued_only=[
        "That f has at most ds relevant variables, and that the base and the step of birthday give its bound.",
    ],
    beside=["The running time."],
    parts=[
        Part(
            "lift",
            "If φ separates the relevant variables, putting each in place of its box turns F back into f.",
            both_readings(lifts_back, control=ANY_HASH, up_to=(4, 5, 6)),
        ),
        Part(
            "literal",
            "If φ separates the relevant variables, then at a witness for a box, f on that box is a literal of its "
            "relevant variable.",
            [BoundedFormula(box_is_a_literal, control=ANY_HASH, up_to=ByProfile(4, 4, 6))],
        ),
        Part(
            "round-trip",
            "With a stand-in inner learner that is always right, the code draws φ and learns F as the lemma says, "
            "and returns f whenever φ separates.",
            [
                Sampled(
                    round_trip,
                    given=GIVEN,
                    scope="n ≤ 8 or 63 to 65, d ≤ 2, s ≤ 4, with an inner learner that is always right",
                    control=TWO_BOXES,
                    reference_only=True,
                )
            ],
        ),
        Part(
            "proper",
            "Whatever the inner learner returns, the result is in the class and the searches stay within their bound.",
            [
                Sampled(
                    survives_wrong_inner,
                    given=with_more(GIVEN, terms=st.lists(st.lists(st.integers(0, 7), max_size=3), max_size=6)),
                    scope="n ≤ 8 or 63 to 65, d ≤ 2, s ≤ 4",
                    control=Control(
                        "room for degree 3", reduce_variables=altered(paper.reduce_variables, degree=lambda _: 3)
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "exact-rate",
            "With a stand-in inner learner that is always right, and over every φ, the code fails with just "
            "the probability of a collision, which is at most 1/8.",
            [
                Exhaustive(
                    exact_failure_rate,
                    cases=tiny_instances,
                    size=ByProfile(2, 3, 4),
                    scope="x1, x0*x1 and x0 + x1, for n from 2 to {size}",
                    control=TWO_BOXES,
                    reference_only=True,
                )
            ],
        ),
        Part(
            "success",
            "A stand-in inner learner that is always right gets at most (2ds)² variables, "
            "and the result is f except with probability δ.",
            [
                Rate(
                    is_exact,
                    cases=[{**corner("x0 + x31 + x63 + x64", 65), "delta": 0.1}],
                    trials=ByProfile(80, 600, 10_000),
                    scope="one target with n = 65, and an inner learner that is always right",
                    control=TWO_BOXES,
                ),
                never_fails(is_exact, corner("x1*x3 + x3 + 1", 4), control=ONE_BOX),
            ],
        ),
        *arithmetic.PARTS,
    ],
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
