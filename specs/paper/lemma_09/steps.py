"""The steps of Lemma 9's proof."""

from learner import Polynomial
from specs.checks import Control
from specs.claim import Parts
from specs.formulas import HASH_RANGE, d, s
from specs.stating.ways import bounded, readings
from specs.symbolic import Eq, Expr, Formulas, Given, Inequality, Rational, Symbol, symbols
from specs.vocabulary import Hash, Point, Poly, Truth, Variable, every_variable, implies, point, some_variable

STEPS = Parts()
m, ell = symbols("m ell", positive=True, integer=True)
product = Symbol("product", real=True)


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


@STEPS.step(
    readings(up_to=(4, 5, 6)),
    control=Control("any hash", {"n": 2, "f": Polynomial([(0, 1)]), "phi": (0, 0), "x": "10"}, any_hash=True),
)
def lift(f: Poly, phi: Hash, x: Point, *, any_hash: bool = False) -> Truth:
    """If φ separates the relevant variables, putting each in place of its bucket turns F back into f."""
    y = point(lambda bucket: some_variable(lambda j: (phi[j] == bucket) & f.mentions(j) & x[j]))
    is_lifted = hashed(f, phi, y) == f(x)
    return implies(assumed(separates(phi, f), any_hash), is_lifted)


@STEPS.step(bounded((4, 4, 6)), control=Control("any hash", any_hash=True))
def literal(f: Poly, phi: Hash, r: Variable, a: Point, x: Point, *, any_hash: bool = False) -> Truth:
    """If φ separates the relevant variables, then at a witness for a bucket, f on that bucket is a literal of its
    relevant variable.
    """
    is_witness = hashed(f, phi, a) != hashed(f, phi, a.flipped(phi[r]))
    pi = point(lambda j: ((phi[j] == phi[r]) & x[j]) | ((phi[j] != phi[r]) & a[phi[j]]))
    is_literal = implies(f.mentions(r) & is_witness, f(pi) == hashed(f, phi, a) ^ a[phi[r]] ^ x[r])
    return implies(assumed(separates(phi, f), any_hash), is_literal)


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
