import math
from functools import partial

from learner import Oracle, Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds, lemma_06_reduce_degree
from learner.paper.monomials import up_to
from specs.checks import Control, Procedure
from specs.claim import Claim, Erratum
from specs.guarantees import Guarantee, contract, guarantee, within
from specs.guarantees.interfaces import Asked, exact_learner, learner_of_parts
from specs.paper.lemma_06.figure import FIGURE, RUNS, THIN_PROJECTIONS, least_degree
from specs.paper.lemma_06.steps import STEPS
from specs.stating.instance import Instance
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive, rate, sampled
from specs.support.stand_ins import altered, interpolate
from specs.verdicts import require

CLAIM = Claim(
    id="lemma-6",
    title="From any degree to a low one",
    place="Lemma 6",
    says="Take w random zero projections of f, learn each exactly as a polynomial of degree at most D, and collect the "
    "monomials of size at most log(s/ε). With probability at least 13/16 these are all the monomials of f of that "
    "size, and their sum is within ε of f. A majority of several runs makes the probability 1 − δ.",
    latex=[
        r"w = \left(\frac{s}{\epsilon}\right)^{\log(1/p)} \ln(16s)",
        r"D = \log\frac{s}{\epsilon} + \frac{\log s + \log\log s + 6}{\log(1/p)}",
    ],
    uses=["majority"],
    covers=[
        lemma_06_reduce_degree,
        bounds.projection_count,
        bounds.projection_degree,
        bounds.small_degree,
    ],
    trusts=["words"],
    beside=["The running time."],
    parts=[*STEPS, *FIGURE],
    errata=[
        Erratum(
            place="Lemma 6, the definition of D",
            kind="typo",
            printed="D contains log log s, which has no value at s = 1.",
            corrected="Read log log 1 as 0.",
            consequence="None: both bounds of 1/16 then hold for every s.",
            repair="lemma-6.first-sixteenth",
        ),
        Erratum(
            place="Proof of Lemma 6",
            kind="typo",
            printed="h is the sum of all the small monomials in all the hi.",
            corrected="h is the sum of the distinct small monomials: one that two projections keep must not cancel.",
            consequence="None: the rest of the proof reads it so.",
            repair="lemma-6.success",
        ),
    ],
)


# A stand-in that is always right, and never makes so many queries.
STAND_IN = {"inner": interpolate, "most": 10**6}
SMALL_AND_LARGE = {"f": Polynomial([(), (0, 1), (2, 3), range(5)]), "epsilon": 0.2, "p": 0.75, "delta": 0.2}


def in_range(n: int, sparsity: int, epsilon: float, p: float) -> bool:
    return n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < p < 1


def asked(n: int, sparsity: int, epsilon: float, p: float) -> Asked:
    """Of the inner learner: D, s and 1/16w."""
    share = bounds.projection_delta(bounds.projection_count(sparsity, epsilon, p))
    return n, bounds.projection_degree(sparsity, epsilon, p), sparsity, share


@CLAIM.statement(
    guarantee(paper.reduce_degree, rate(SMALL_AND_LARGE, trials=(60, 500, 10_000)), using=STAND_IN),
    control=THIN_PROJECTIONS,
)
def success(
    f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, p: float, result: Polynomial, *, most: int
) -> Guarantee:
    """Given any exact learner for degree D, the result is the small monomials of f, and within ε of f, except with
    probability δ. It always has at most s monomials, and costs w calls of that learner in each run of the majority.
    """
    small = up_to(f, bounds.small_degree(sparsity, epsilon))
    return Guarantee(
        given=in_range(n, sparsity, epsilon, p) and 0 < delta < 1 and most >= 0,
        calls={"inner": partial(exact_learner, asked=asked(n, sparsity, epsilon, p), most=most)},
        always=result.sparsity <= sparsity,
        queries=bounds.majority_runs(delta) * (bounds.projection_count(sparsity, epsilon, p) * most),
        requires=f.sparsity <= sparsity,
        likely=result == small and f.distance(result) <= epsilon,
        except_with=delta,
    )


@contract(lemma_06_reduce_degree.reduce_degree_once)
def one_run(
    f: Polynomial, n: int, sparsity: int, epsilon: float, p: float, result: Polynomial, *, most: int
) -> Guarantee:
    """The inner learner may remember, as Theorem 4's does. A projection of too high a degree then spoils it."""
    small, low = bounds.small_degree(sparsity, epsilon), up_to(f, bounds.projection_degree(sparsity, epsilon, p))
    return Guarantee(
        given=in_range(n, sparsity, epsilon, p) and most >= 0,
        calls={"inner": partial(learner_of_parts, asked=asked(n, sparsity, epsilon, p), most=most, whole=low)},
        keeps_promises=False,
        always=within(result, small, sparsity),
        queries=bounds.projection_count(sparsity, epsilon, p) * most,
        requires=f.sparsity <= sparsity,
        likely=result == up_to(f, small),
        except_with=bounds.REDUCTION_FAILURE,
    )


@CLAIM.step(
    sampled(RUNS, examples=(15, 100, 1000)),
    control=Control("room for s + 1", reduce_degree=altered(paper.reduce_degree, sparsity=lambda s: s + 1)),
)
def proper(run: Instance, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """With a right stand-in for the inner learner each monomial returned is one of f. With any, there are at most s."""
    asked = run.asked("sparsity", "epsilon") | {"delta": 0.1, "p": p}
    h = reduce_degree(run.box(), interpolate, **asked)
    require(h.monomials <= run.f.monomials, f"{h} has a monomial that f has not")
    wrong = Polynomial([(), *((i,) for i in range(run.sparsity))])
    h = reduce_degree(Oracle.of(run.f, run.n + run.sparsity), lambda *_, **__: wrong, **asked)
    require(h.sparsity <= run.sparsity, f"after a wrong inner learner it returned {h}")


@CLAIM.aside(
    exhaustive(grid(sparsity=From(1), epsilon=[0.25], p=[0.75]), (3, 16, 64)),
    control=Control("the D of √p", reduce_degree=altered(paper.reduce_degree, p=math.sqrt)),
)
def low_degree(sparsity: int, epsilon: float, p: float, *, reduce_degree: Procedure = paper.reduce_degree) -> None:
    """The inner learner is asked for no degree above D + 1, even if f is one monomial of a higher degree."""
    most = least_degree(sparsity, epsilon, p) + 1  # D may be rounded up

    def inner(_: Box, *, degree: int, **__: object) -> Polynomial:
        require(degree <= most, f"the inner learner was asked for degree {degree}, and D is at most {most}")
        return Polynomial()

    run = Instance.of(Polynomial([range(most + 1)]), sparsity=sparsity, epsilon=epsilon)
    reduce_degree(run.box(), inner, p=p, **run.asked("sparsity", "epsilon", "delta"))
