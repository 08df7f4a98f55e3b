"""Lemma 14: LearnPoly (Figure 3)."""

from learner import Polynomial, paper
from learner.paper import bounds, budget, lemma_14_learn_poly
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.randomness import Chance
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, is_part
from specs.guarantees.audits import on_zero
from specs.paper.lemma_14 import errata, steps
from specs.stating.ways import rate
from specs.strategies import ONE
from specs.support.blind_spots import Needle
from specs.support.stand_ins import altered

CLAIM = Claim(
    id="lemma-14",
    title="LearnPoly: sample, then shrink",
    place="Section 5, Lemma 14 and Figure 3",
    says="With probability at least 15/16, LearnPoly returns a part of an s-sparse f that is within ε of it, from Q "
    "queries. It draws uniform points until f + h is 1 at one, shrinks that point to a monomial by two calls of "
    "FindMonomial, and adds that to h.",
    latex=[
        r"Q = \tilde{O}(s/\epsilon) + (s/\epsilon)^{\frac{1}{\beta+1}"
        r" + H_2\left(\min\left(\frac{1}{\beta+1}, \frac{1}{2}\right)\right) + o_s(1)} \log m"
    ],
    uses=["lemma-10", "selection"],
    covers=[
        lemma_14_learn_poly,
        bounds.sample_draws,
        bounds.hit_limit,
        bounds.sample_degree,
        bounds.sample_delta,
    ],
    parts=[*steps.STEPS],
    trusts=["words"],
    beside=["That the proved count of queries is of the order Q.", "The running time."],
    errata=errata.ERRATA,
)
TWO_MONOMIALS = {"f": Polynomial([(0,), (1, 7)]), "epsilon": 0.2, "delta": 1 / 16}


@CLAIM.statement(
    guarantee(learn_poly_once, rate(TWO_MONOMIALS, trials=(8, 100, 2000))),
    control=Control("1 added", learn_poly_once=altered(learn_poly_once, lambda h: h + ONE)),
    reference_only=True,
)
def one_run(f: Polynomial, n: int, sparsity: int, epsilon: Chance, result: Polynomial) -> Guarantee:
    """Except with probability 1/16, Figure 3 returns a part of f that is within ε of it, with no monomial larger than
    log(s/ε) + 3. It always returns at most s monomials, within the count that `sparsepoly budget` prints.
    """
    is_small = result.degree <= bounds.sample_degree(sparsity, epsilon)
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1,
        always=result.sparsity <= sparsity,
        queries=budget.learn_poly_once_cost(n, sparsity, epsilon).worst,
        requires=f.sparsity <= sparsity,
        likely=is_part(result, f) and is_small and f.distance(result) <= epsilon,
        except_with=1 / 16,
    )


@CLAIM.statement(
    guarantee(paper.learn_poly, rate(TWO_MONOMIALS, trials=(8, 100, 2000), trials_of_theirs=14)),
    on_zero(paper.learn_poly, Needle(2, 1), sparsity=2, epsilon=0.12),
    control=Control("1 added", learn_poly=altered(paper.learn_poly, lambda h: h + ONE)),
)
def success(f: Polynomial, n: int, sparsity: int, epsilon: Chance, delta: Chance, result: Polynomial) -> Guarantee:
    """With selection among such runs, the result is within ε of f except with probability δ. It always has at most s
    monomials, and takes no more queries than `sparsepoly budget` prints.
    """
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < delta < 1,
        always=result.sparsity <= sparsity,
        queries=budget.learn_poly_cost(n, sparsity, epsilon, delta).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=delta,
    )
