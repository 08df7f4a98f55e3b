from functools import partial

from learner import Polynomial, paper
from learner.paper import bounds, lemma_06_reduce_degree
from learner.paper.monomials import up_to
from specs.claim import Claim
from specs.guarantees import Guarantee, contract, guarantee, within
from specs.guarantees.interfaces import Asked, exact_learner, learner_of_parts
from specs.paper.lemma_06 import runs
from specs.paper.lemma_06.errata import ERRATA
from specs.paper.lemma_06.steps import STEPS
from specs.stating.ways import rate

CLAIM = Claim(
    id="lemma-6",
    title="From any degree to a low one",
    place="Lemma 6",
    says="An exact proper learner for degree D that makes Q queries gives a proper learner for any degree, which "
    "makes q queries and is within ε of f except with probability δ. It learns w random zero projections of f, "
    "and collects their monomials of size at most log(s/ε).",
    latex=[
        r"q = O\left(w\, Q(D, 1/(16w)) \log(1/\delta)\right)",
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
    parts=[*STEPS, *runs.FIGURE],
    errata=ERRATA,
)


@CLAIM.statement(
    guarantee(paper.reduce_degree, rate(runs.SMALL_AND_LARGE, trials=(60, 500, 10_000)), using=runs.STAND_IN),
    control=runs.THIN_PROJECTIONS,
)
def success(
    f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, p: float, result: Polynomial, *, most: int
) -> Guarantee:
    """Given any exact learner for degree D, the result is the small monomials of f, and within ε of f, except with
    probability δ. It always has at most s monomials, and costs w calls of that learner in each run of the majority.
    Here w and D are the code's, which the checks beside this one compare with the printed ones.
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


def in_range(n: int, sparsity: int, epsilon: float, p: float) -> bool:
    return n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < p < 1


def asked(n: int, sparsity: int, epsilon: float, p: float) -> Asked:
    """Of the inner learner: D, s and 1/16w."""
    share = bounds.projection_delta(bounds.projection_count(sparsity, epsilon, p))
    return n, bounds.projection_degree(sparsity, epsilon, p), sparsity, share
