from fractions import Fraction
from functools import partial
from typing import Any

from learner import Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds, buckets, lemma_09_reduce_variables
from learner.paper.bounds import INNER_DELTA, REDUCTION_FAILURE, hash_range, majority_runs
from learner.paper.buckets import NO_VARIABLE, Indices, draw_hash
from learner.paper.lemma_09_reduce_variables import reduce_variables_once
from learner.points import Bits, support
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import HASH_RANGE, d, s, value
from specs.guarantees import Guarantee, contract, guarantee, in_range, is_part, within
from specs.guarantees.interfaces import exact_learner, locator
from specs.guarantees.words import keeps_apart, maps_into
from specs.paper import audits
from specs.paper.cases import small_interpolate
from specs.paper.errata import section_3
from specs.recording import RecordingSource
from specs.stating.instance import Instance
from specs.stating.scopes import SIZE, From, grid
from specs.stating.ways import bounded, exhaustive, for_others, rate, readings, sampled
from specs.strategies import each_point, each_polynomial, targets
from specs.support.corners import ONCE, corner
from specs.support.stand_ins import Skewed, broken
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Rational, Symbol, symbols
from specs.verdicts import require
from specs.vocabulary import Hash, Point, Poly, Truth, Variable, every_variable, implies, point, some_variable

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
    covers=[lemma_09_reduce_variables, buckets.draw_hash, bounds.hash_range],
    beside=["The running time."],
    errata=section_3.LEMMA_9,
)

TWO_BUCKETS = broken("two buckets", paper.reduce_variables, source=lambda s: Skewed(s, bound=2))
WIDE, SMALL, CROWDED = (
    {**case, "whole": case["f"]}
    for case in (
        corner("x0 + x31 + x63 + x64", 65),
        corner("x1*x3 + x3 + 1", 4),
        corner(" + ".join(f"x{i}" for i in range(0, 300, 37)), 400),
    )
)


@CLAIM.statement(
    guarantee(
        paper.reduce_variables,
        rate({**WIDE, "delta": 0.1}, trials=(80, 600, 10_000), control=TWO_BUCKETS),
        rate(SMALL, trials=ONCE),
        for_others(rate({**CROWDED, "delta": 3 / 16}, trials=(700, 700, 10_000), control=TWO_BUCKETS)),
        # Other implementations run here too, and the paper fixes no constant of their counts.
        using={"inner": small_interpolate, "most": 10**9, "each": 10**9},
    ),
    *audits.LEMMA_9,
    control=broken("one bucket", paper.reduce_variables, source=lambda s: Skewed(s, bound=1)),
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
    guarantee(
        lemma_09_reduce_variables.locate_variable,
        exhaustive(grid(n=[3], f=each_polynomial(SIZE), a=each_point, members=each_point), (1, 3, 8)),
    ),
    control=Control("the first member", locate_variable=lambda f, a, members: (*support(members), NO_VARIABLE)[0]),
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


def separates(phi: Hash, f: Poly) -> Truth:
    return every_variable(
        lambda i: every_variable(lambda j: implies((i < j) & (phi[i] == phi[j]), ~(f.mentions(i) & f.mentions(j))))
    )


def hashed(f: Poly, phi: Hash, y: Point) -> Truth:
    """F(y)."""
    return f(point(lambda j: y[phi[j]]))


def assumed(premise: Truth, is_dropped: bool) -> Truth:
    """A control keeps the premise's shape, so that it is the kernel that rejects the proof, and not its script."""
    return premise | ~premise if is_dropped else premise


@CLAIM.step(
    readings(up_to=(4, 5, 6)),
    control=Control("any hash", {"n": 2, "f": Polynomial([(0, 1)]), "phi": (0, 0), "x": "10"}, any_hash=True),
)
def lift(f: Poly, phi: Hash, x: Point, *, any_hash: bool = False) -> Truth:
    """If φ separates the relevant variables, putting each in place of its bucket turns F back into f."""
    y = point(lambda bucket: some_variable(lambda j: (phi[j] == bucket) & f.mentions(j) & x[j]))
    is_lifted = hashed(f, phi, y) == f(x)
    return implies(assumed(separates(phi, f), any_hash), is_lifted)


@CLAIM.step(bounded((4, 4, 6)), control=Control("any hash", any_hash=True))
def literal(f: Poly, phi: Hash, r: Variable, a: Point, x: Point, *, any_hash: bool = False) -> Truth:
    """If φ separates the relevant variables, then at a witness for a bucket, f on that bucket is a literal of its
    relevant variable.
    """
    is_witness = hashed(f, phi, a) != hashed(f, phi, a.flipped(phi[r]))
    pi = point(lambda j: ((phi[j] == phi[r]) & x[j]) | ((phi[j] != phi[r]) & a[phi[j]]))
    is_literal = implies(f.mentions(r) & is_witness, f(pi) == hashed(f, phi, a) ^ a[phi[r]] ^ x[r])
    return implies(assumed(separates(phi, f), any_hash), is_literal)


m, ell = symbols("m ell", positive=True, integer=True)


@CLAIM.step(Inequality, control=Control("half the pairs", pairs=ell * (ell - 1) / 4))
def birthday(*, pairs: Expr = ell * (ell - 1) / 2) -> Formulas:
    """The base and the step of the induction for (1 − 1/m)⋯(1 − (ℓ−1)/m) ≥ 1 − ℓ(ℓ−1)/(2m), where ℓ ≤ m."""
    product = Symbol("product", real=True)
    return [
        Eq(pairs.subs(ell, 1), 0),
        Given(ell <= m, product >= 1 - pairs / m).then(product * (1 - ell / m) >= 1 - pairs.subs(ell, ell + 1) / m),
    ]


@CLAIM.step(Inequality, control=Control("m = 2(ds)²", buckets=HASH_RANGE / 2))
def seven_eighths(*, buckets: Expr = HASH_RANGE) -> Formulas:
    """For ℓ ≤ ds and m = (2ds)², 1 − ℓ(ℓ−1)/(2m) ≥ 7/8. Less the inner learner's 1/16, that exceeds 2/3."""
    separated = 1 - ell * (ell - 1) / (2 * buckets)
    return Given(ell <= d * s).then(
        ell <= buckets, separated >= Rational(7, 8), separated - Rational(1, 16) > Rational(2, 3)
    )


@CLAIM.figure(sampled(targets(2, 4), examples=(10, 100, 1000)), control=TWO_BUCKETS)
def calls(run: Instance, *, reduce_variables: Procedure = paper.reduce_variables) -> None:
    """The code draws one map into (2ds)² buckets, and gives its inner learner, here a stand-in, d, s and 1/16."""
    source, given = RecordingSource(run.seed), []

    def inner(_: Box, **asked: Any) -> Polynomial:
        given.append(asked)
        return Polynomial()

    asked = run.asked("degree", "sparsity", source=source)
    m = int(value(HASH_RANGE, d=max(run.degree, 1), s=run.sparsity))
    reduce_variables(run.box(), inner, delta=1 / 3, **asked)
    require([(bound, len(drawn)) for bound, drawn in source.integers] == [(m, run.n)], f"φ is not a map into {m}")
    require(given == [{**asked, "delta": 1 / 16}], "the inner learner was not given d, s and 1/16")


# What the reduction's helpers guarantee, for its proof.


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
def few_collide(n: int, buckets: int, result: Indices, *, members: Monomial) -> Guarantee:
    """The birthday bound: each pair of members shares a bucket with probability 1/m."""
    return Guarantee(
        given=buckets >= 1,
        always=maps_into(result, n, min(n, buckets)),
        likely=keeps_apart(result, members),
        except_with=Fraction(len(members) * (len(members) - 1), 2 * buckets),
    )
