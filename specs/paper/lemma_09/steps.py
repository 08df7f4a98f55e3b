"""The steps of Lemma 9's proof."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper.bounds import INNER_DELTA, REDUCTION_FAILURE, hash_range
from learner.paper.buckets import Hash as Buckets
from learner.paper.buckets import draw_hash
from learner.paper.lemma_09_reduce_variables import reduce_variables_once
from learner.polynomial import Monomial
from specs import formulas
from specs.buckets import keeps_apart, maps_into
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import HASH_RANGE, d, s
from specs.guarantees import Guarantee, contract, in_range, is_part, within
from specs.instance import Instance
from specs.interfaces import exact_learner, locator
from specs.recording import RecordingSource, expectation
from specs.scopes import described
from specs.stand_ins import Skewed, altered, interpolate
from specs.strategies import targets
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Rational, Symbol, symbols
from specs.verdicts import Case, require
from specs.vocabulary import Hash, Point, Poly, Truth, Variable, every_variable, implies, point, some_variable
from specs.ways import bounded, exhaustive, readings, sampled

STEPS = Parts()
ANY_HASH = Control("any hash", any_hash=True)
TWO_BUCKETS = Control(
    "two buckets", reduce_variables=altered(paper.reduce_variables, source=lambda s: Skewed(s, bound=2))
)
m, ell = symbols("m ell", positive=True, integer=True)
product = Symbol("product", real=True)


@contract(draw_hash)
def few_collide(n: int, buckets: int, result: Buckets, *, members: Monomial) -> Guarantee:
    """The birthday bound: each pair of members shares a bucket with probability 1/m."""
    return Guarantee(
        given=buckets >= 1,
        always=maps_into(result, n, min(n, buckets)),
        likely=keeps_apart(result, members),
        except_with=Fraction(len(members) * (len(members) - 1), 2 * buckets),
    )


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


def separates(phi: Hash, f: Poly) -> Truth:
    return every_variable(
        lambda i: every_variable(lambda j: implies((i < j) & (phi[i] == phi[j]), ~(f.mentions(i) & f.mentions(j))))
    )


def hashed(f: Poly, phi: Hash, y: Point) -> Truth:
    """F(y)."""
    return f(point(lambda j: y[phi[j]]))


@STEPS.step(readings(up_to=(4, 5, 6)), control=ANY_HASH)
def lift(f: Poly, phi: Hash, x: Point, *, any_hash: bool = False) -> Truth:
    """If φ separates the relevant variables, putting each in place of its bucket turns F back into f."""
    y = point(lambda bucket: some_variable(lambda j: (phi[j] == bucket) & f.mentions(j) & x[j]))
    is_lifted = hashed(f, phi, y) == f(x)
    return is_lifted if any_hash else implies(separates(phi, f), is_lifted)


@STEPS.step(bounded((4, 4, 6)), control=ANY_HASH)
def literal(f: Poly, phi: Hash, r: Variable, a: Point, x: Point, *, any_hash: bool = False) -> Truth:
    """If φ separates the relevant variables, then at a witness for a bucket, f on that bucket is a literal of its
    relevant variable.
    """
    is_witness = hashed(f, phi, a) != hashed(f, phi, a.flipped(phi[r]))
    pi = point(lambda j: ((phi[j] == phi[r]) & x[j]) | ((phi[j] != phi[r]) & a[phi[j]]))
    is_literal = implies(f.mentions(r) & is_witness, f(pi) == hashed(f, phi, a) ^ a[phi[r]] ^ x[r])
    return is_literal if any_hash else implies(separates(phi, f), is_literal)


@STEPS.step(Inequality, control=Control("half the pairs", pairs=ell * (ell - 1) / 4))
def birthday(*, pairs: Expr = ell * (ell - 1) / 2) -> Formulas:
    """The base and the step of the induction for (1 − 1/m)⋯(1 − (ℓ−1)/m) ≥ 1 − ℓ(ℓ−1)/(2m), where ℓ ≤ m."""
    return [
        Eq(pairs.subs(ell, 1), 0),
        Given(ell <= m, product >= 1 - pairs / m).then(product * (1 - ell / m) >= 1 - pairs.subs(ell, ell + 1) / m),
    ]


@STEPS.step(Inequality, control=Control("m = 2(ds)²", buckets=HASH_RANGE / 2))
def seven_eighths(*, buckets: Expr = HASH_RANGE) -> Formulas:
    """For ℓ ≤ ds and m = (2ds)², 1 − ℓ(ℓ−1)/(2m) ≥ 7/8. Less the inner learner's 1/16, that exceeds 2/3."""
    separated = 1 - ell * (ell - 1) / (2 * buckets)
    return Given(ell <= d * s).then(
        ell <= buckets, separated >= Rational(7, 8), separated - Rational(1, 16) > Rational(2, 3)
    )


def _buckets(degree: int, sparsity: int) -> int:
    return int(formulas.value(HASH_RANGE, d=max(degree, 1), s=sparsity))


def small_interpolate(box: Box, *, degree: int, sparsity: int, **_: object) -> Polynomial:
    """An inner learner that is always right, and takes no more variables than the lemma gives it."""
    most = _buckets(degree, sparsity)
    require(box.n <= most, f"the inner learner was given {box.n} variables, and (2ds)² is {most}")
    return interpolate(box, degree=degree)


@STEPS.step(sampled(targets(2, 4)), control=TWO_BUCKETS, reference_only=True)
def round_trip(run: Instance, *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    """With a stand-in inner learner that is always right, the code draws φ and learns F as the lemma says, and returns
    f whenever φ separates.
    """
    box, source, calls = run.box(), RecordingSource(run.seed), []

    def inner(hashed: Box, **asked: Any) -> Polynomial:
        calls.append((interpolate(hashed, **asked), asked, box.queries))
        return calls[-1][0]

    asked = run.asked("degree", "sparsity", source=source)
    h, m = reduce_variables(box, inner, delta=1 / 3, **asked), _buckets(run.degree, run.sparsity)
    require([(bound, len(drawn)) for bound, drawn in source.integers] == [(m, run.n)], f"φ is not a map into {m}")
    phi, (image, given, spent) = draw_hash(run.n, m, Source(run.seed)).tolist(), calls[0]
    require(image == Polynomial([phi[j] for j in term] for term in run.f.monomials), "F is not f under φ")
    require(given == {**asked, "delta": 1 / 16}, "the inner learner was not given d, s and 1/16")
    if len({phi[j] for j in run.f.variables}) == len(run.f.variables):
        require(h == run.f, f"φ separates the relevant variables, and it returned {h}")
    _require_few(box.queries - spent, run)


def _require_few(queries: int, run: Instance) -> None:
    require(queries <= run.degree * run.sparsity * (math.log2(run.n) + 2), f"the searches took {queries} queries")


@STEPS.step(
    sampled(targets(2, 4), terms=described(st.lists(st.lists(st.integers(0, 7), max_size=3), max_size=6), "")),
    control=Control("room for degree 3", reduce_variables=altered(paper.reduce_variables, degree=lambda _: 3)),
    reference_only=True,
)
def proper(run: Instance, terms: list[list[int]], *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    """Whatever the inner learner returns, the result is in the class and the searches stay within their bound."""

    def inner(hashed: Box, **_: Any) -> Polynomial:
        return Polynomial([i % hashed.n for i in term] for term in terms)

    box = run.box()
    h = reduce_variables(box, inner, delta=1 / 3, **run.asked("degree", "sparsity"))
    require(within(h, run.degree, run.sparsity), f"it returned {h}")
    _require_few(box.queries, run)


def _tiny(size: int) -> Iterator[Case]:
    """x1, x0*x1 and x0 + x1, for n from 2 to {size}"""
    for n in range(2, size + 1):
        yield from ({"f": Polynomial(terms), "n": n} for terms in ([(1,)], [(0, 1)], [(0,), (1,)]))


@STEPS.step(exhaustive(_tiny, (2, 3, 4)), control=TWO_BUCKETS, reference_only=True)
def exact_rate(f: Polynomial, n: int, *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    """With a stand-in inner learner that is always right, and over every φ, the code fails with just the probability
    of a collision, which is at most 1/8.
    """
    box, asked = Oracle.of(f, n), {"degree": f.degree, "sparsity": f.sparsity, "delta": 1 / 3}
    failed = expectation(lambda source: reduce_variables(box, interpolate, **asked, source=source) != f)
    m = _buckets(f.degree, f.sparsity)
    collision = 1 - Fraction(math.perm(m, len(f.variables)), m ** len(f.variables))
    require(failed == collision, f"it fails with probability {failed}, and φ collides with probability {collision}")
    require(failed <= Fraction(1, 8), f"it fails with probability {failed}")
