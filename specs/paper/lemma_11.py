from typing import Any

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds, lemma_11_learn_exactly, views
from learner.polynomial import Monomial
from specs import formulas
from specs.checks import ByProfile, Control, Procedure, Rate, Sampled
from specs.claim import Claim, Erratum, Part
from specs.paper.arithmetic import lemma_11 as arithmetic
from specs.paper.corners import CORNERS, never_fails
from specs.paper.lemma_10 import most_queries
from specs.recording import RecordingSource, rows
from specs.stand_ins import altered
from specs.strategies import ONE, ZERO, deltas, subcube, targets, with_more
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, every_point, implies
from specs.vocabulary.statements import BoundedFormula


def invariant(f: Poly, h: Poly, grown: Poly, m: Point, *, of_the_rest: bool = True) -> Truth:
    def is_part_of_f(g: Poly) -> Truth:
        return every_point(lambda term: implies(g.has(term), f.has(term)))

    grown_by_m = every_point(lambda term: (h + grown).has(term) == (term == m))
    rest_loses_m = every_point(lambda term: (f + grown).has(term) == (f + h).has(term) & (term != m))
    return implies(is_part_of_f(h) & ((f + h).has(m) == of_the_rest) & grown_by_m, is_part_of_f(grown) & rest_loses_m)


def one_sided(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    learn_exactly: Procedure = paper.learn_exactly,
) -> None:
    box, share = Oracle.of(f, n), delta / (2 * sparsity)
    h = learn_exactly(box, degree=degree, sparsity=sparsity, delta=delta, source=Source(seed))
    require(h.sparsity <= sparsity, f"{h} has too many monomials")
    require(f or not h, f"it returned {h} for the zero polynomial")
    test = formulas.test_draws(max(degree, 1), sparsity, share)
    most = sparsity * (test + most_queries(n, degree, sparsity, share))
    require(box.queries <= most, f"it made {box.queries} queries, and s rounds make at most {most}")


def rounds_as_repaired(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    learn_exactly: Procedure = paper.learn_exactly,
) -> None:
    """Run Test and FindMonomial on f + h by hand, from the same seed."""
    found: set[Monomial] = set()
    ours, theirs = RecordingSource(seed), RecordingSource(seed)
    result = learn_exactly(
        views.listening(Oracle.of(f, n), found), degree=degree, sparsity=sparsity, delta=delta, source=theirs
    )
    h, asked = ZERO, dict[str, Any](degree=degree, sparsity=sparsity, delta=delta / (2 * sparsity), source=ours)
    for _ in range(sparsity):
        if paper.find_difference(Oracle.of(f + h, n), **asked) is None:
            break
        h += Polynomial([paper.find_monomial(Oracle.of(f + h, n), **asked)])
    require(result == h and found >= h.monomials, f"it returned {result}, and the rounds give {h}")
    same_draws = rows([draw.bits for draw in theirs.draws]) == rows([draw.bits for draw in ours.draws])
    require(same_draws, "its draws are not those of Test and FindMonomial at δ/(2s)")


def is_exact(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    learn_exactly: Procedure = paper.learn_exactly,
) -> bool:
    return bool(learn_exactly(Oracle.of(f, n), degree=degree, sparsity=sparsity, delta=delta, source=Source(seed)) == f)


def without_a_stop_rule(printed: bool) -> None:
    f, n, source = Polynomial([(0,)]), 2, Source(0)
    asked = dict[str, Any](degree=1, sparsity=2, delta=1e-12, source=source)
    if printed:
        h = ZERO
        for _ in range(2):
            h += Polynomial([paper.find_monomial(Oracle.of(f + h, n), **asked)])
    else:
        h = paper.learn_exactly(Oracle.of(f, n), **asked)
    require(h == f, f"for f = {f}, m = 2, d = 1 and s = 2, the second round runs on 0, and the result is {h}")


GIVEN = with_more(targets(max_degree=2, max_sparsity=4), delta=deltas)
SCOPE = "n ≤ 8 or 63 to 65, d ≤ 2, s ≤ 4"
WRONG_CONSTANT = Control("1 added", learn_exactly=altered(paper.learn_exactly, lambda h: h + ONE))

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
    covers=[lemma_11_learn_exactly, views.plus, bounds.exact_round_delta],
    argued_only=["The union bound over the 2s calls."],
    beside=["The running time."],
    parts=[
        Part(
            "invariant",
            "The loop invariant: adding a monomial of f + h keeps h a part of f, and takes just that one from f + h.",
            [
                BoundedFormula(
                    invariant, up_to=ByProfile(4, 6, 8), control=Control("adding any other monomial", of_the_rest=False)
                )
            ],
        ),
        Part(
            "one-sided",
            "The result has at most s monomials, is 0 if f is, and takes no more queries than s rounds.",
            [Sampled(one_sided, given=GIVEN, scope=SCOPE, examples=ByProfile(20, 150, 1500), control=WRONG_CONSTANT)],
        ),
        Part(
            "rounds",
            "Each round of the code is Test and then FindMonomial on f + h, both at δ/(2s).",
            [
                Sampled(
                    rounds_as_repaired,
                    given=GIVEN,
                    scope=SCOPE,
                    examples=ByProfile(15, 100, 1000),
                    control=Control(
                        "δ/s for each call", learn_exactly=altered(paper.learn_exactly, delta=lambda x: 2 * x)
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "success",
            "The result is f except with probability δ.",
            [
                Rate(
                    is_exact,
                    cases=[{"f": subcube((3,), (0,)), "n": 4, "degree": 2, "sparsity": 3, "delta": 0.05}],
                    trials=ByProfile(40, 300, 6000),
                    scope="x3·(1 + x0) with s = 3",
                    control=Control("one round", learn_exactly=altered(paper.learn_exactly, sparsity=lambda _: 1)),
                ),
                never_fails(is_exact, *CORNERS, control=WRONG_CONSTANT),
            ],
        ),
        *arithmetic.PARTS,
    ],
    errata=[
        Erratum(
            place="Proof of Lemma 11",
            kind="gap",
            affects="proof",
            printed="Each round runs FindMonomial on f + h at δ/s, with no rule for stopping.",
            corrected="Before each round, run Test on f + h and stop if it finds nothing; give each call δ/(2s). "
            "FindMonomial fails on 0, and f, or a projection of it, may have fewer than s monomials.",
            consequence="None: the bound on the queries is unchanged.",
            witness=without_a_stop_rule,
            repair="lemma-11.success",
        ),
        Erratum(
            place="Lemma 11",
            kind="transcription",
            printed="The exponent is H2(min((⌈log s⌉ + 1)/d, 1/2)).",
            corrected="It is d·H2(min((⌊log s⌋ + 1)/d, 1/2)), as in Lemma 10.",
            consequence="None.",
        ),
    ],
)
