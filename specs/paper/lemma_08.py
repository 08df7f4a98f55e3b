from collections.abc import Callable
from typing import Any

from learner import Polynomial, paper
from learner.paper import lemma_08_relevance_witness
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Claim, Erratum, Part
from specs.stand_ins import altered
from specs.strategies import every_target, targets
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, Variable, both_readings, every_point, implies


def witness(f: Poly, j: Variable, a: Point, *, slack: int = 0) -> Truth:
    f1 = f.cofactor(j)
    is_smallest = f1.has(a) & every_point(lambda m: implies(f1.has(m), a.weight <= m.weight + slack))
    return implies(is_smallest, f(a) != f(a.flipped(j)))


def converse(f: Poly, j: Variable, a: Point, *, differs: bool = True) -> Truth:
    return implies((f(a) != f(a.flipped(j))) == differs, f.mentions(j))


def finds_witnesses(
    f: Polynomial, n: int, *, relevance_witness: Callable[..., Any] = paper.relevance_witness, **_: object
) -> None:
    for j in range(n):
        pair = relevance_witness(f, j, n)
        require((pair is not None) == any(j in term for term in f.monomials), f"the verdict on x{j} is wrong")
        if pair is not None:
            a, b = pair
            require([i for i in range(n) if a[i] != b[i]] == [j], f"the two points do not differ at x{j} alone")
            require(f(a) != f(b), f"f is the same at both points for x{j}")


ALL_OTHERS_SET = Control(
    "all other variables set to 1",
    {"f": Polynomial([(0,), (0, 1)]), "n": 2},
    relevance_witness=altered(paper.relevance_witness, lambda pair: pair and (1 - (pair[0] ^ pair[1]), pair[1] | 1)),
)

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
    parts=[
        Part(
            "witness",
            "Flipping xj at a smallest monomial of f1 changes f.",
            both_readings(
                witness,
                control=Control(
                    "a monomial one larger than the smallest",
                    {"n": 2, "f": Polynomial([(0,), (0, 1)]), "j": 0, "a": "01"},
                    slack=1,
                ),
                up_to=(4, 5, 9),
            ),
        ),
        Part(
            "converse",
            "If flipping xj ever changes f, then a monomial of f holds xj.",
            both_readings(converse, control=Control("also if it does not change f", differs=False), up_to=(4, 6, 10)),
        ),
        Part(
            "procedure",
            "The code decides relevance, and returns two points that differ at xj alone and give different values.",
            [
                Sampled(
                    finds_witnesses, given=targets(), scope="n ≤ 8 or 63 to 65, d ≤ 4, s ≤ 8", control=ALL_OTHERS_SET
                ),
                Exhaustive(
                    finds_witnesses,
                    cases=every_target,
                    size=ByProfile(3, 3, 4),
                    scope="every polynomial and variable, n ≤ {size}",
                    control=ALL_OTHERS_SET,
                ),
            ],
        ),
    ],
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
