from fractions import Fraction

from learner import Polynomial, paper
from learner.paper import bounds, budget, lemma_11_learn_exactly
from learner.paper.budget import Cost
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, in_range, within
from specs.guarantees.audits import on_zero
from specs.paper.lemma_10.runs import SIZES, TOO_DEAR
from specs.paper.lemma_11.errata import ERRATA
from specs.paper.lemma_11.steps import STEPS
from specs.stating.ways import rate, sampled
from specs.strategies import ONE, deltas, subcube, targets
from specs.support.blind_spots import Needle
from specs.support.corners import CORNERS, ONCE
from specs.support.stand_ins import altered

CLAIM = Claim(
    id="lemma-11",
    title="Exact learning at a low degree",
    place="Lemma 11",
    says="A polynomial of degree at most d with at most s monomials is learned exactly and properly from Q queries, "
    "except with probability δ. The learner adds to h a monomial of f + h, found by FindMonomial, until Test "
    "sees no difference or h has s monomials.",
    latex=[
        r"Q = O\left(s\, d\; 2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)"
        r"\right)} \log \frac{ms}{\delta}\right)"
    ],
    uses=["lemma-5", "lemma-10"],
    covers=[lemma_11_learn_exactly, bounds.exact_round_delta],
    trusts=["words"],
    beside=["The running time."],
    parts=[*STEPS],
    errata=ERRATA,
)
TWO_OF_THREE = {"f": subcube((3,), (0,)), "n": 4, "sparsity": 3, "delta": 0.05}
ONE_ROUND = Control("one round", learn_exactly=altered(paper.learn_exactly, sparsity=lambda _: 1))
WRONG_CONSTANT = Control("1 added", learn_exactly=altered(paper.learn_exactly, lambda h: h + ONE))


@CLAIM.statement(
    guarantee(
        paper.learn_exactly,
        sampled(targets(2, 4), delta=deltas, examples=(20, 150, 1500)),
        rate(TWO_OF_THREE, trials=(40, 300, 6000), control=ONE_ROUND),
        rate(*CORNERS, trials=ONCE),
    ),
    on_zero(paper.learn_exactly, Needle(3, 3), degree=6, sparsity=8),
    control=WRONG_CONSTANT,
)
def success(f: Polynomial, n: int, degree: int, sparsity: int, delta: Chance, result: Polynomial) -> Guarantee:
    """The result is f except with probability δ. It always has at most s monomials, is 0 if f is, and takes no more
    queries than s rounds of Test and FindMonomial.
    """
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=result.sparsity <= sparsity and (f.sparsity > 0 or result.sparsity == 0),
        queries=budget.exact_cost(n, sparsity, degree, delta).worst,
        requires=within(f, degree, sparsity),
        likely=result == f,
        except_with=delta,
    )


@CLAIM.statement(
    guarantee(budget.exact_cost, SIZES),
    control=Control("a huge count", exact_cost=lambda *_: TOO_DEAR),
    reference_only=True,
)
def cost(n: int, sparsity: int, degree: int, delta: Chance, result: Cost) -> Guarantee:
    """That count is s runs of Test and of FindMonomial, each at δ/8s or more. With their costs, it is Q."""
    share = bounds.exact_round_delta(sparsity, delta)
    each = bounds.difference_draws(degree, sparsity, share) + budget.monomial_cost(n, degree, sparsity, share).worst
    return Guarantee(
        given=in_range(n, degree, sparsity, delta),
        always=share >= Fraction(delta) / (8 * sparsity) and result.worst <= sparsity * each,
    )
