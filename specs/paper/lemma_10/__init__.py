from learner import Polynomial, paper
from learner.paper import bounds, lemma_10_find_monomial
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Claim, Erratum
from specs.instance import Instance
from specs.paper.corners import CORNERS, ONCE
from specs.paper.lemma_10.figure import FIGURE
from specs.paper.lemma_10.steps import DENSE_DRAWS, STEPS
from specs.stand_ins import altered
from specs.strategies import deltas, targets
from specs.verdicts import premise, require
from specs.ways import rate, sampled

CLAIM = Claim(
    id="lemma-10",
    title="FindMonomial finds a monomial",
    place="Lemma 10, Figure 2",
    says="For f ≠ 0 of degree at most d with at most s monomials, FindMonomial runs Test t times at δ = 1/2. What it "
    "returns always holds a monomial of f, and is one except with probability δ.",
    latex=[
        r"t = \left\lceil 8 d \ln \frac{m}{\delta} \right\rceil",
        r"\mathbf{E}[X_{i+1} \mid X_i] \leq \left(1 - \frac{1}{8d}\right) X_i",
    ],
    uses=["lemma-5"],
    covers=[lemma_10_find_monomial, bounds.monomial_rounds, bounds.monomial_density],
    argued_only=[
        "The first line of the drift, which follows with η, the chance that one smallest monomial survives, for η′.",
        "That the drift of one step, repeated, bounds the mean after t steps.",
        "Markov's inequality, by which a mean of X below δ makes X = 0 except with probability δ.",
    ],
    beside=["The running time."],
    parts=[*STEPS, *FIGURE],
    errata=[
        Erratum(
            place="Proof of Lemma 10, the third line of the drift",
            kind="typo",
            printed="= (1 − η′/(4d))",
            corrected="= (1 − η′/(4d))·Xi",
            consequence="None.",
            repair="lemma-10.drift-lines",
        ),
        Erratum(
            place="Figure 2",
            kind="typo",
            printed="FindMonomial(f, d, δ)",
            corrected="FindMonomial(f, d, s, δ): Test needs s.",
            consequence="None.",
        ),
        Erratum(
            place="Lemmas 10 and 11",
            kind="typo",
            printed="The running time is O(Qn).",
            corrected="O(Qm): there are m variables here.",
            consequence="None.",
        ),
    ],
)


@CLAIM.statement(
    rate({"f": Polynomial([(0, 64), (1, 64)]), "n": 65, "delta": 0.05}, trials=(50, 400, 10_000), control=DENSE_DRAWS),
    rate(*CORNERS, trials=ONCE),
    control=Control("x0 for the constant", find_monomial=altered(paper.find_monomial, lambda term: term or (0,))),
)
def success(run: Instance, *, find_monomial: Procedure = paper.find_monomial) -> bool:
    """The result is a monomial of f except with probability δ."""
    return tuple(sorted(find_monomial(run.box(), **run.asked("degree", "sparsity", "delta")))) in run.f.monomials


def most_queries(n: int, degree: int, sparsity: int, delta: float) -> int:
    """The figures divide by d, so an implementation may read a degree of 0 as 1."""
    return formulas.shrink_rounds(n, degree, delta) * formulas.test_draws(max(degree, 1), sparsity, 1 / 2)


@CLAIM.statement(
    sampled(targets(3, 4), delta=deltas, examples=(20, 150, 1500)),
    control=Control("a variable lost", find_monomial=altered(paper.find_monomial, lambda term: term[1:])),
)
def one_sided(run: Instance, *, find_monomial: Procedure = paper.find_monomial) -> None:
    """The result always holds a monomial of f, and takes no more queries than t runs of Test."""
    premise(run.f.sparsity > 0)
    box = run.box()
    found = set(find_monomial(box, **run.asked("degree", "sparsity", "delta")))
    require(any(found.issuperset(term) for term in run.f.monomials), f"{Polynomial([found])} holds no monomial of f")
    most = most_queries(run.n, run.degree, run.sparsity, run.delta)
    require(box.queries <= most, f"it made {box.queries} queries, and Figure 2 makes at most {most}")
