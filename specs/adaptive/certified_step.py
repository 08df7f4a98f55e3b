"""The step that the default learner falls back on when its guesses stall."""

from specs.checks import Control
from specs.claim import Claim, Part
from specs.vocabulary import Point, Poly, Sparsity, Truth, both_readings, every_point, floor_log, implies


def minimal(g: Poly, t: Sparsity, a: Point, *, spare: int = 1) -> Truth:
    def near(b: Point) -> Truth:
        return b.below(a) & (b != a) & (a.weight - b.weight <= floor_log(t + spare))

    return implies(
        (g.sparsity <= t) & g(a) & every_point(lambda b: implies(near(b), ~g(b))),
        every_point(lambda b: g.restricted(a).has(b) == (b == a)),
    )


CLAIM = Claim(
    id="certified-step",
    title="A certified step finds a true monomial",
    place="",
    says="If g has at most t monomials, is 1 at a, and is 0 wherever 1 to ⌊log(t+1)⌋ of the ones of a are "
    "cleared, then a is a monomial of g and no other lies below it.",
    latex=[
        r"g(a) = 1,\ \ g(b) = 0 \ (b < a,\ |a| - |b| \leq \lfloor \log (t+1) \rfloor) \ \Rightarrow \ g(a * x) = x^a"
    ],
    uses=["lemma-2"],
    parts=[
        Part(
            "minimal",
            "Under these premises, g(a∗x) is the single monomial a.",
            both_readings(minimal, control=Control("⌊log t⌋ ones cleared", spare=0)),
        ),
    ],
)
