from learner import Polynomial, paper
from learner.paper import lemma_08_relevance_witness
from learner.points import Bits, support
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee
from specs.paper.cases import at_a_variable
from specs.paper.errata import section_3
from specs.stating.scopes import grid
from specs.stating.ways import exhaustive, readings, sampled
from specs.strategies import EVERY_FUNCTION, each_variable, targets
from specs.support.stand_ins import broken
from specs.vocabulary import Point, Poly, Truth, Variable, every_point, implies

CLAIM = Claim(
    id="lemma-8",
    title="Witnesses that a variable is relevant",
    place="Lemma 8",
    says="A variable is relevant to f exactly when a monomial of f holds it. Write f = xj·f1 + f0. Flipping xj at a "
    "smallest monomial of f1 then changes f.",
    latex=[
        r"f = x_j f_1 + f_0,\ \ a \ \mathrm{a\ smallest\ monomial\ of}\ f_1 \ \Rightarrow\ f(a) \neq f(a \oplus e_j)"
    ],
    covers=[lemma_08_relevance_witness],
    beside=["The running time."],
    errata=section_3.LEMMA_8,
)


@CLAIM.statement(
    guarantee(
        paper.relevance_witness,
        sampled(at_a_variable(targets()), examples=(60, 500, 5000)),
        exhaustive(grid(EVERY_FUNCTION, variable=each_variable), (3, 3, 4)),
    ),
    control=broken(
        "all other variables set to 1",
        paper.relevance_witness,
        lambda pair: pair and (1 - (pair[0] ^ pair[1]), pair[1] | 1),
        witness={"f": Polynomial([(0,), (0, 1)]), "n": 2, "variable": 0},
    ),
)
def procedure(f: Polynomial, variable: int, n: int, result: tuple[Bits, Bits] | None) -> Guarantee:
    """It returns two points that differ at xj alone and give different values, or else no monomial of f holds xj."""
    return Guarantee(
        given=0 <= variable < n,
        always=variable not in f.variables if result is None else _is_witness(f, variable, result[0], result[1]),
    )


def _is_witness(f: Polynomial, variable: int, a: Bits, b: Bits) -> bool:
    return len(support(a ^ b)) == 1 and variable in support(a ^ b) and f(a) != f(b)


@CLAIM.statement(readings(up_to=(4, 6, 10)), control=Control("also if it does not change f", differs=False))
def converse(f: Poly, j: Variable, a: Point, *, differs: bool = True) -> Truth:
    """If flipping xj ever changes f, then a monomial of f holds xj."""
    return implies((f(a) != f(a.flipped(j))) == int(differs), f.mentions(j))


@CLAIM.step(
    readings(up_to=(4, 5, 9)),
    control=Control(
        "a monomial one larger than the smallest", {"n": 2, "f": Polynomial([(0,), (0, 1)]), "j": 0, "a": "01"}, slack=1
    ),
)
def witness(f: Poly, j: Variable, a: Point, *, slack: int = 0) -> Truth:
    """Flipping xj at a smallest monomial of f1 changes f."""
    f1 = f.cofactor(j)
    is_smallest = f1.has(a) & every_point(lambda m: implies(f1.has(m), a.weight <= m.weight + slack))
    return implies(is_smallest, f(a) != f(a.flipped(j)))
