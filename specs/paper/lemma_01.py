from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim
from specs.paper.errata import section_3
from specs.stating.ways import readings
from specs.vocabulary import Degree, Poly, Truth, implies

CLAIM = Claim(
    id="lemma-1",
    title="A low degree forces many ones",
    place="Lemma 1",
    says="A polynomial of degree at most d that is not 0 takes the value 1 on at least a 2^−d share of the cube.",
    latex=[r"f \neq 0,\ \deg f \leq d \ \Rightarrow\ \Pr_x[f(x) = 1] \geq 2^{-d}"],
    covers=[Polynomial],
    errata=section_3.LEMMA_1,
)


@CLAIM.statement(
    readings(up_to=(4, 5, 6)), control=Control("twice the bound", {"n": 1, "f": Polynomial([(0,)]), "d": 1}, factor=2)
)
def bound(f: Poly, d: Degree, *, factor: int = 1) -> Truth:
    """Pr[f = 1] ≥ 2^−d under the uniform distribution."""
    return implies(f.nonzero & (f.degree <= d), f.probability() >= factor / 2**d)
