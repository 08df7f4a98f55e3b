"""Lemma 14: LearnPoly (Figure 3)."""

from learner import Polynomial, paper
from learner.paper import bounds, lemma_14_learn_poly
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.instance import Instance
from specs.paper.lemma_14 import errata, figure, steps
from specs.stand_ins import altered
from specs.ways import rate

CLAIM = Claim(
    id="lemma-14",
    title="LearnPoly: sample, then shrink",
    place="Section 5, Lemma 14 and Figure 3",
    says="Draw uniform points until f + h is 1 at one, shrink that point to a monomial by two calls of FindMonomial, "
    "and add it to h. With probability at least 15/16 the result is a part of f that is within ε of it.",
    latex=[
        r"Q = \tilde{O}(s/\epsilon) + (s/\epsilon)^{\frac{1}{\beta+1}"
        r" + H_2\left(\min\left(\frac{1}{\beta+1}, \frac{1}{2}\right)\right) + o_s(1)} \log m"
    ],
    uses=["lemma-10"],
    covers=[
        lemma_14_learn_poly,
        bounds.sample_draws,
        bounds.hit_limit,
        bounds.sample_degree,
        bounds.sample_delta,
    ],
    parts=[*steps.STEPS, *figure.STEPS],
    argued_only=[
        "That the result is a part of f, which is sampled only with a stand-in for FindMonomial.",
        "That the checked numbers bound the events A₁ to A₄, at every size.",
        "The Chernoff bound for dependent trials, which the paper cites, and that it still applies once A₁ to A₃ "
        "are assumed not to occur.",
        "That the checked limits multiply out to Q, which uses the continuity of H.",
    ],
    beside=["The running time."],
    errata=errata.ERRATA,
)


@CLAIM.statement(
    rate({"f": Polynomial([(0,), (1, 7)]), "epsilon": 0.2, "delta": 1 / 16}, trials=(14, 100, 2000)),
    control=Control("one round", learn_poly=altered(paper.learn_poly, sparsity=lambda _: 1)),
)
def success(run: Instance, *, learn_poly: Procedure = paper.learn_poly) -> bool:
    """The result is proper and within ε of f, except with probability 1/16."""
    return run.is_close(learn_poly(run.box(), **run.asked("sparsity", "epsilon", "delta")))
