from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim, Erratum
from specs.stating.ways import readings
from specs.verdicts import require
from specs.vocabulary import Degree, Poly, Truth, implies


def zero_polynomial(printed: bool) -> None:
    f, d = Polynomial(), 1
    chance = f.distance(Polynomial())
    require((not printed and not f) or chance >= 2**-d, f"f = 0 has degree at most {d}, and Pr[f = 1] = {chance}")


CLAIM = Claim(
    id="lemma-1",
    title="A low degree forces many ones",
    place="Lemma 1",
    says="A polynomial of degree at most d that is not 0 takes the value 1 on at least a 2^−d share of the cube.",
    latex=[r"f \neq 0,\ \deg f \leq d \ \Rightarrow\ \Pr_x[f(x) = 1] \geq 2^{-d}"],
    covers=[Polynomial],
    errata=[
        Erratum(
            place="Lemma 1, and the definition before it",
            kind="convention",
            printed="The lemma is stated for every member of the class, which is defined by exactly s monomials. That "
            "admits f = 0 at s = 0, and at every s once it is read as at most s.",
            corrected="The class has at most s monomials, as the proofs use it, and the lemma needs f ≠ 0.",
            consequence="None: the lemma is only ever applied to polynomials that are not 0.",
            witness=zero_polynomial,
            repair="lemma-1.bound",
        )
    ],
)


@CLAIM.statement(
    readings(up_to=(4, 5, 6)), control=Control("twice the bound", {"n": 1, "f": Polynomial([(0,)]), "d": 1}, factor=2)
)
def bound(f: Poly, d: Degree, *, factor: int = 1) -> Truth:
    """Pr[f = 1] ≥ 2^−d under the uniform distribution."""
    return implies(f.nonzero & (f.degree <= d), f.probability() >= factor / 2**d)
