from learner import Oracle, Polynomial, paper
from learner.paper import bounds, lemma_05_find_difference
from specs import formulas
from specs.checks import Control, Procedure
from specs.claim import Claim, Erratum
from specs.instance import Instance
from specs.paper.corners import CORNERS, ONCE
from specs.paper.lemma_05.figure import FIGURE, ONE_ZERO_FEWER
from specs.paper.lemma_05.steps import STEPS
from specs.scopes import between
from specs.stand_ins import altered
from specs.strategies import ZERO, deltas, subcube, targets
from specs.verdicts import Case, require
from specs.ways import rate, sampled

CLAIM = Claim(
    id="lemma-5",
    title="Test finds a difference",
    place="Lemma 5, Figure 1",
    says="Given two boxes of degree at most d with at most s monomials, Test asks each at most q points. It never "
    "reports a difference that is not one, and if they differ it finds where, except with probability δ.",
    latex=[
        r"q = \left\lceil 2^{\,d\, H_2\left(\min\left(\frac{\lfloor \log s \rfloor + 1}{d}, \frac{1}{2}\right)\right)}"
        r" \ln \frac{1}{\delta} \right\rceil"
    ],
    uses=["lemma-4"],
    covers=[lemma_05_find_difference, bounds.difference_density, bounds.difference_draws],
    argued_only=["That one-draw and enough-draws together bound the failure for every n."],
    beside=["The running time."],
    parts=[*STEPS, *FIGURE],
    errata=[
        Erratum(
            place="Figure 1, steps 1 and 2",
            kind="transcription",
            printed="|log s| + 1",
            corrected="⌊log s⌋ + 1, as in the lemma.",
            consequence="None.",
        ),
        Erratum(
            place="Proof of Lemma 5, the display",
            kind="transcription",
            printed="The number of draws, in the exponent, is H2(…)·d·ln(1/δ).",
            corrected="It is 2^(H2(…)·d)·ln(1/δ), as in the lemma.",
            consequence="None.",
        ),
    ],
)


def boxes_for(run: Instance, g: Polynomial) -> list[Oracle]:
    """Test compares with 0 where it is given one box, as FindMonomial calls it."""
    return [run.box(), Oracle.of(g, run.n)] if g else [run.box()]


def hardest_pair(n: int, degree: int, zeros: int) -> Case:
    """f + g is a subcube with 2s monomials, on which Lemma 4 is tight."""
    g = subcube(tuple(range(n - degree, n - zeros)), tuple(range(n - zeros, n - 1)))
    return {"f": g * Polynomial([(n - 1,)]), "g": g, "n": n, "degree": degree, "sparsity": g.sparsity, "delta": 0.01}


@CLAIM.statement(
    rate(hardest_pair(16, 6, 3), hardest_pair(65, 7, 2), trials=(800, 3000, 50_000), control=ONE_ZERO_FEWER),
    rate(*CORNERS, trials=ONCE),
    control=Control("no difference seen", find_difference=altered(paper.find_difference, lambda _: None)),
)
def success(run: Instance, g: Polynomial = ZERO, *, find_difference: Procedure = paper.find_difference) -> bool:
    """Test finds a difference except with probability δ."""
    point = find_difference(*boxes_for(run, g), **run.asked("degree", "sparsity", "delta"))
    return point is not None and run.f(point) != g(point)


@CLAIM.statement(
    sampled(targets(max_degree=7), delta=deltas, shared=between(0, 8)),
    control=Control("twice the draws", find_difference=altered(paper.find_difference, delta=lambda x: x * x)),
)
def one_sided(run: Instance, shared: int, *, find_difference: Procedure = paper.find_difference) -> None:
    """A point that Test returns is a difference, and it asks each box at most q points."""
    g = Polynomial(sorted(run.f.monomials)[:shared])
    boxes = boxes_for(run, g)
    point = find_difference(*boxes, **run.asked("degree", "sparsity", "delta"))
    require(point is None or run.f(point) != g(point), f"f and g = {g} agree at the point that Test returned")
    # The figure divides by d, so an implementation may read a degree of 0 as 1.
    most, made = formulas.test_draws(max(run.degree, 1), run.sparsity, run.delta), max(box.queries for box in boxes)
    require(made <= most, f"Test made {made} queries to a box, and the lemma allows {most}")
