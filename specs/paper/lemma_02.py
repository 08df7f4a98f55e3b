from learner import Polynomial
from specs.checks import Control
from specs.claim import Claim
from specs.paper.errata import section_3
from specs.stating.ways import readings
from specs.strategies import subcube
from specs.vocabulary import N, Poly, Sparsity, Truth, floor_log, implies, some_point

CLAIM = Claim(
    id="lemma-2",
    title="A sparse polynomial is 1 near the top of the cube",
    place="Lemma 2",
    says="A polynomial with 1 to s monomials takes the value 1 at some point with at most ⌊log s⌋ zeros.",
    latex=[
        r"0 \neq f \in \mathbb{P}_{n,s} \ \Rightarrow\ "
        r"\exists a:\ \mathrm{wt}(a) \geq n - \lfloor \log s \rfloor,\ f(a) = 1"
    ],
    covers=[Polynomial],
    errata=section_3.LEMMA_2,
)


@CLAIM.statement(
    readings(up_to=(4, 5, 8)),
    control=Control("one zero fewer", {"n": 3, "f": subcube((0,), (1, 2)), "s": 4}, fewer_zeros=1),
)
def light_point(f: Poly, s: Sparsity, *, fewer_zeros: int = 0) -> Truth:
    """Some point with at most ⌊log s⌋ zeros gives 1."""
    zeros = floor_log(s) - fewer_zeros
    return implies(f.nonzero & (f.sparsity <= s), some_point(lambda a: (a.weight >= N - zeros) & f(a)))
