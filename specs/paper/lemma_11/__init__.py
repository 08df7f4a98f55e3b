from learner import paper
from learner.paper import bounds, lemma_11_learn_exactly
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.instance import Instance
from specs.paper.corners import CORNERS, ONCE
from specs.paper.lemma_10 import most_queries
from specs.paper.lemma_11.errata import ERRATA
from specs.paper.lemma_11.steps import STEPS
from specs.stand_ins import altered
from specs.strategies import ONE, deltas, subcube, targets
from specs.verdicts import require
from specs.ways import rate, sampled

CLAIM = Claim(
    id="lemma-11",
    title="Exact learning at a low degree",
    place="Lemma 11",
    says="Add to h a monomial of f + h, found by FindMonomial, until Test sees no difference or h has s monomials. "
    "With each call at δ/(2s), the result is f except with probability δ.",
    latex=[
        r"Q = O\left(s\, d\; 2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)"
        r"\right)} \log \frac{ms}{\delta}\right)"
    ],
    uses=["lemma-5", "lemma-10"],
    covers=[lemma_11_learn_exactly, bounds.exact_round_delta],
    argued_only=["The union bound over the 2s calls."],
    beside=["The running time."],
    parts=[*STEPS],
    errata=ERRATA,
)
ONE_ROUND = Control("one round", learn_exactly=altered(paper.learn_exactly, sparsity=lambda _: 1))
WRONG_CONSTANT = Control("1 added", learn_exactly=altered(paper.learn_exactly, lambda h: h + ONE))


@CLAIM.statement(
    rate({"f": subcube((3,), (0,)), "n": 4, "sparsity": 3, "delta": 0.05}, trials=(40, 300, 6000), control=ONE_ROUND),
    rate(*CORNERS, trials=ONCE),
    control=WRONG_CONSTANT,
)
def success(run: Instance, *, learn_exactly: Procedure = paper.learn_exactly) -> bool:
    """The result is f except with probability δ."""
    return bool(learn_exactly(run.box(), **run.asked("degree", "sparsity", "delta")) == run.f)


@CLAIM.statement(sampled(targets(2, 4), delta=deltas, examples=(20, 150, 1500)), control=WRONG_CONSTANT)
def one_sided(run: Instance, *, learn_exactly: Procedure = paper.learn_exactly) -> None:
    """The result has at most s monomials, is 0 if f is, and takes no more queries than s rounds."""
    box, share = run.box(), run.delta / (2 * run.sparsity)
    h = learn_exactly(box, **run.asked("degree", "sparsity", "delta"))
    require(h.sparsity <= run.sparsity, f"{h} has too many monomials")
    require(run.f.sparsity > 0 or not h, f"it returned {h} for the zero polynomial")
    test = formulas.test_draws(max(run.degree, 1), run.sparsity, share)
    most = run.sparsity * (test + most_queries(run.n, run.degree, run.sparsity, share))
    require(box.queries <= most, f"it made {box.queries} queries, and s rounds make at most {most}")
