from collections.abc import Iterator

from hypothesis import strategies as st

from learner import Polynomial, paper
from learner.paper import lemma_08_relevance_witness
from learner.points import Bits, support
from specs.checks import Control
from specs.claim import Claim, Erratum
from specs.guarantees import Guarantee, guarantee
from specs.stating.scopes import described, scope_of
from specs.stating.ways import exhaustive, readings, sampled
from specs.strategies import every_target, targets
from specs.support.stand_ins import altered
from specs.verdicts import Case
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
    trusts=["words"],
    errata=[
        Erratum(
            place="Lemma 8",
            kind="typo",
            printed="f is in P(s), a class that is not defined.",
            corrected="f is in P(n, d, s).",
            consequence="None.",
        )
    ],
)


def _every_variable(size: int) -> Iterator[Case]:
    """every polynomial and variable, n ≤ {size}"""
    return ({**case, "variable": j} for case in every_target(size) for j in range(case["n"]))


def _at_a_variable(case: Case) -> st.SearchStrategy[Case]:
    variables = st.integers(0, case["n"] - 1) | st.sampled_from([*case["f"].variables, 0])
    return variables.map(lambda j: {**case, "variable": j})


@CLAIM.statement(
    guarantee(
        paper.relevance_witness,
        sampled(described(targets().flatmap(_at_a_variable), scope_of(targets())), examples=(60, 500, 5000)),
        exhaustive(_every_variable, (3, 3, 4)),
    ),
    control=Control(
        "all other variables set to 1",
        {"f": Polynomial([(0,), (0, 1)]), "n": 2, "variable": 0},
        relevance_witness=altered(
            paper.relevance_witness, lambda pair: pair and (1 - (pair[0] ^ pair[1]), pair[1] | 1)
        ),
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
