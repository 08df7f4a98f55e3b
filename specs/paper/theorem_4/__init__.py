"""Theorem 4: the main learner, and its exponent γ."""

from functools import partial

from learner import Polynomial, paper
from learner.paper import bounds, budget, known_variables, theorem_4_learn_by_reductions
from learner.paper.monomials import up_to
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, contract, guarantee, within
from specs.guarantees.interfaces import exact_learner
from specs.paper.theorem_4 import errata, exponent, figure, proof, search
from specs.stating.scopes import among, between
from specs.stating.ways import sampled
from specs.strategies import targets

CLAIM = Claim(
    id="theorem-4",
    title="The main learner, its exact count, and γ",
    place="Theorem 4, section 3.3",
    says="Composing Lemmas 6, 9 and 11 learns an s-sparse polynomial properly, to within ε except with probability δ, "
    "within the count of queries that `sparsepoly budget` prints. The function γ is at most 4, decreases, beats the "
    "exponent of s²/ε from β = 4.923, and is below 1 from β = 6.219. That γ is the exponent of the count, at "
    "ε = 1/s^β, is asymptotic notation: it stands beside the claim, and is not proved.",
    latex=[
        r"\gamma(\beta) = \min_{0 < \eta \leq 1} \frac{\eta + 1}{\beta + 1}"
        r" + (1 + 1/\eta)\, H_2\left(\frac{1}{(1 + 1/\eta)(\beta + 1)}\right)",
        r"\mathrm{Not\ proved:}\quad q_U = (s/\epsilon)^{\gamma(\beta) + o_s(1)} + O(s \log(1/\epsilon) \log n)",
        r"\mathrm{Not\ proved:}\quad \gamma(\beta) = \frac{\log \beta}{\beta} + \frac{4.4126\ldots}{\beta}"
        r" - \Theta\left(\frac{\log \beta}{\beta^2}\right)",
    ],
    parts=[*exponent.ITEMS, *proof.STEPS, *figure.FIGURE],
    conditions=["in q_U, β ≥ 1 is fixed and s grows"],
    uses=["lemma-6", "lemma-9", "lemma-11", "majority"],
    trusts=["words"],
    covers=[theorem_4_learn_by_reductions, known_variables, bounds.zero_projection_density, bounds.relevant_limit],
    beside=[
        "That the proved count is of the order q_U. SymPy computes the limit of each factor, and it is only argued "
        "that these multiply out, by the continuity of H.",
        "The running time O(q·n).",
    ],
    errata=[*errata.ERRATA, *search.ERRATA],
)


@CLAIM.statement(
    guarantee(
        paper.learn_by_reductions,
        sampled(targets(2, 1, n=between(1, 4)), epsilon=among(0.9), delta=among(0.5), examples=(2, 6, 100)),
    ),
    control=Control("one query", queries=1),
    reference_only=True,
)
def success(f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, result: Polynomial) -> Guarantee:
    """The result is the small monomials of f, and within ε of f, except with probability δ. It always has at most s
    monomials, and takes no more queries than `sparsepoly budget` prints.
    """
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < delta < 1,
        always=result.sparsity <= sparsity,
        queries=budget.reductions_cost(n, sparsity, epsilon, delta).worst,
        requires=f.sparsity <= sparsity,
        likely=result == up_to(f, bounds.small_degree(sparsity, epsilon)) and f.distance(result) <= epsilon,
        except_with=delta,
    )


@contract(theorem_4_learn_by_reductions.learn_by_reductions_once)
def one_run(f: Polynomial, n: int, sparsity: int, epsilon: float, result: Polynomial, *, most: int) -> Guarantee:
    """Only the searches cost log n, and all of a run's projections share them."""
    p, small = bounds.zero_projection_density(sparsity, epsilon), bounds.small_degree(sparsity, epsilon)
    projections, degree = bounds.projection_count(sparsity, epsilon, p), bounds.projection_degree(sparsity, epsilon, p)
    hashes, relevant = bounds.majority_runs(bounds.projection_delta(projections)), min(n, degree * sparsity)
    asked = (min(n, bounds.hash_range(degree, sparsity)), degree, sparsity, bounds.INNER_DELTA)
    learning = projections * (hashes * (most + relevant * budget.recall_queries(relevant)))
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and most >= 0,
        calls={"inner": partial(exact_learner, asked=asked, most=most)},
        always=within(result, small, sparsity),
        queries=learning + relevant * budget.search_queries(n),
        requires=f.sparsity <= sparsity,
        likely=result == up_to(f, small),
        except_with=bounds.REDUCTION_FAILURE,
    )
