"""The step that the default learner falls back on when its guesses stall."""

from learner import Polynomial
from learner.adaptive import promises
from learner.points import cube, support
from specs.adaptive.boxes import residual
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive, readings
from specs.strategies import each_polynomial
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Sparsity, Truth, every_point, floor_log, implies

CLAIM = Claim(
    id="certified-step",
    title="A certified step finds a true monomial",
    says="If g has at most t monomials, is 1 at a, and is 0 wherever 1 to ⌊log(t+1)⌋ of the ones of a are "
    "cleared, then a is a monomial of g and no other lies below it.",
    latex=[
        r"g(a) = 1,\ \ g(b) = 0 \ (b < a,\ |a| - |b| \leq \lfloor \log (t+1) \rfloor) \ \Rightarrow \ g(a * x) = x^a"
    ],
    uses=["lemma-2"],
    covers=[promises.certify],
)


@CLAIM.statement(readings(), control=Control("⌊log t⌋ ones cleared", spare=0))
def minimal(g: Poly, t: Sparsity, a: Point, *, spare: int = 1) -> Truth:
    """Under these premises, g(a∗x) is the single monomial a."""

    def near(b: Point) -> Truth:
        return b.below(a) & (b != a) & (a.weight - b.weight <= floor_log(t + spare))

    return implies(
        (g.sparsity <= t) & g(a) & every_point(lambda b: implies(near(b), ~g(b))),
        every_point(lambda b: g.restricted(a).has(b) == (b == a)),
    )


@CLAIM.statement(
    exhaustive(grid(n=From(1), f=each_polynomial(4)), (3, 4, 4)),
    control=Control(
        "certifying as if one monomial were left",
        certify=lambda g, point, _: promises.certify(g, point, len(g.found) + 1),
    ),
    reference_only=True,
)
def code(f: Polynomial, n: int, *, certify: Procedure = promises.certify) -> None:
    """From any point where f + h is 1, with h part of f, the code reaches a monomial of f that h lacks."""
    g = residual(f, n)
    for known in sorted(f.monomials):
        rest = f + Polynomial(g.found)
        for point in filter(rest, cube(n)):
            monomial = support(certify(g, point, f.sparsity))
            require(monomial in rest.monomials, f"{monomial} was certified from {support(point)}, and {rest} lacks it")
        g.toggle(known)
