"""The steps of Lemma 9's proof."""

import math
from fractions import Fraction
from functools import partial
from typing import Any

from hypothesis import strategies as st

from learner import Polynomial, paper
from learner.boxes import Box
from learner.paper.bounds import INNER_DELTA, REDUCTION_FAILURE, hash_range
from learner.paper.buckets import Hash as Buckets
from learner.paper.buckets import draw_hash
from learner.paper.lemma_09_reduce_variables import reduce_variables_once
from learner.polynomial import Monomial
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import HASH_RANGE, d, s
from specs.guarantees import Guarantee, contract, in_range, is_part, within
from specs.guarantees.buckets import keeps_apart, maps_into
from specs.guarantees.interfaces import exact_learner, locator
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import described
from specs.stating.ways import bounded, readings, sampled
from specs.strategies import targets
from specs.support.stand_ins import Skewed, altered, interpolate
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Rational, Symbol, symbols
from specs.verdicts import require
from specs.vocabulary import Hash, Point, Poly, Truth, Variable, every_variable, implies, point, some_variable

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


@STEPS.figure(sampled(targets(2, 4), examples=(10, 100, 1000)), control=TWO_BUCKETS)
def calls(run: Instance, *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    """The code draws one map into (2ds)² buckets, and gives its inner learner, here a stand-in, d, s and 1/16."""
    source, given = RecordingSource(run.seed), []

    def inner(_: Box, **asked: Any) -> Polynomial:
        given.append(asked)
        return Polynomial()

    asked, m = run.asked("degree", "sparsity", source=source), _buckets(run.degree, run.sparsity)
    reduce_variables(run.box(), inner, delta=1 / 3, **asked)
    require([(bound, len(drawn)) for bound, drawn in source.integers] == [(m, run.n)], f"φ is not a map into {m}")
    require(given == [{**asked, "delta": 1 / 16}], "the inner learner was not given d, s and 1/16")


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
    most = run.degree * run.sparsity * (math.log2(run.n) + 2)
    require(box.queries <= most, f"the searches took {box.queries} queries")
