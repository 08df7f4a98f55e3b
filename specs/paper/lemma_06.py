import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper import bounds, lemma_06_reduce_degree, views
from learner.points import subsets
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Claim, Erratum, Part
from specs.paper.arithmetic import lemma_06 as arithmetic
from specs.recording import RecordingSource, expectation
from specs.stand_ins import Skewed, altered, interpolate
from specs.strategies import every_target, seeds, targets, with_more
from specs.verdicts import Case, require
from specs.vocabulary import Degree, Point, Poly, Sparsity, Truth, both_readings, implies


def projection_keeps(f: Poly, a: Point, m: Point, *, touched_too: bool = False) -> Truth:
    return f.restricted(a).has(m) == f.has(m) & (m.below(a) | touched_too)


def closeness(f: Poly, s: Sparsity, size: Degree, *, halvings: int = 1) -> Truth:
    return implies(f.sparsity <= s, (f + f.up_to(size)).probability() <= s / 2 ** (size + halvings))


def small_monomials(f: Polynomial, sparsity: int, epsilon: float) -> Polynomial:
    return Polynomial(term for term in f.monomials if 2 ** len(term) <= sparsity / Fraction(epsilon))


def projections(sparsity: int, epsilon: float, p: float) -> int:
    return math.ceil(formulas.value(formulas.PROJECTIONS, s=sparsity, epsilon=epsilon, p=p))


def takes_the_union(
    f: Polynomial,
    n: int,
    sparsity: int,
    epsilon: float,
    p: float,
    seed: int,
    *,
    reduce_degree: Procedure = paper.reduce_degree,
    **_: object,
) -> None:
    source, calls = RecordingSource(seed), []

    def inner(box: Box, **asked: Any) -> Polynomial:
        calls.append((interpolate(box, degree=n), asked))
        return calls[-1][0]

    h = reduce_degree(Oracle.of(f, n), inner, sparsity=sparsity, epsilon=epsilon, delta=1 / 3, p=p, source=source)
    w = projections(sparsity, epsilon, p)
    require([draw.p for draw in source.draws] == [p] * w, f"it did not draw {w} projections of density p")
    kept = [Polynomial(term for term in f.monomials if all(draw.bits[i] for i in term)) for draw in source.draws]
    promised = {"degree": bounds.projection_degree(sparsity, epsilon, p), "sparsity": sparsity, "source": source}
    expected = [(each, promised | {"delta": Fraction(1, 16 * w)}) for each in kept]
    require(calls == expected, "the inner learner was not given each projection, with D, s and 1/(16w)")
    union = small_monomials(Polynomial({term for each in kept for term in each.monomials}), sparsity, epsilon)
    require(h == union, f"it returned {h}, and the union of the small monomials of its projections is {union}")


def summed(f: Box, inner: Procedure, **asked: Any) -> Polynomial:
    """The reduction with the paper's "sum" read as addition, where a monomial that two projections keep cancels."""
    learned: list[Polynomial] = []

    def noted(box: Box, **promised: Any) -> Polynomial:
        learned.append(inner(box, **promised))
        return learned[-1]

    paper.reduce_degree(f, noted, **asked)
    return small_monomials(sum(learned, Polynomial()), asked["sparsity"], asked["epsilon"])


def least_degree(sparsity: int, epsilon: float, p: float) -> int:
    """The least D, from the printed one up, that rules out large monomials once w is rounded up."""
    least = math.floor(formulas.value(formulas.PROJECTED_DEGREE, s=sparsity, epsilon=epsilon, p=p))
    w = projections(sparsity, epsilon, p)
    while w * sparsity * Fraction(p) ** (least + 1) >= Fraction(1, 16):
        least += 1
    return least


def at_the_limiting_size(seed: int) -> Case:
    return {"f": Polynomial([(0, 1), (2, 3, 4)]), "n": 5, "sparsity": 2, "epsilon": 0.5, "p": 0.9, "seed": seed}


def counts_as_printed(sparsity: int, epsilon: float, p: float, *, degree: Procedure = bounds.projection_degree) -> None:
    w, d = bounds.projection_count(sparsity, epsilon, p), degree(sparsity, epsilon, p)
    require(w == projections(sparsity, epsilon, p), f"w = {w} is not the printed number, rounded up")
    least = least_degree(sparsity, epsilon, p)
    require(d == least, f"D = {d}, and the least from the printed D up that rules out large monomials is {least}")
    small = math.floor(formulas.value(formulas.SMALL_DEGREE, s=sparsity, epsilon=epsilon))
    require(bounds.small_degree(sparsity, epsilon) == small, f"the size kept is not ⌊log(s/ε)⌋ = {small}")


def parameters(size: int) -> Iterator[Case]:
    for sparsity, epsilon, p in product(range(1, size + 1), (0.9, 0.5, 0.1, 2**-10), (0.3, 0.55, 0.75, 0.9, 0.96)):
        yield {"sparsity": sparsity, "epsilon": epsilon, "p": p}


def stays_proper(
    f: Polynomial,
    n: int,
    sparsity: int,
    epsilon: float,
    p: float,
    seed: int,
    *,
    reduce_degree: Procedure = paper.reduce_degree,
    **_: object,
) -> None:
    asked = {"sparsity": sparsity, "epsilon": epsilon, "delta": 0.1, "p": p, "source": Source(seed)}
    h = reduce_degree(Oracle.of(f, n), interpolate, **asked)
    require(h.monomials <= f.monomials, f"{h} has a monomial that f has not")
    wrong = Polynomial([(), *((i,) for i in range(sparsity))])
    h = reduce_degree(Oracle.of(f, n + sparsity), lambda *_, **__: wrong, **asked)
    require(h.sparsity <= sparsity, f"after a wrong inner learner it returned {h}")


def asks_for_low_degree(
    sparsity: int, epsilon: float, p: float, *, reduce_degree: Procedure = paper.reduce_degree
) -> None:
    most = least_degree(sparsity, epsilon, p) + 1  # D may be rounded up

    def inner(_: Box, *, degree: int, **__: object) -> Polynomial:
        require(degree <= most, f"the inner learner was asked for degree {degree}, and D is at most {most}")
        return Polynomial()

    box = Oracle.of(Polynomial([range(most + 1)]), most + 1)
    reduce_degree(box, inner, sparsity=sparsity, epsilon=epsilon, delta=1 / 3, p=p, source=Source(0))


def exact_failure_rate(
    f: Polynomial, n: int, sparsity: int, *, reduce_degree: Procedure = paper.reduce_degree, **_: object
) -> None:
    epsilon, p, box = 0.25 * sparsity, 0.96, Oracle.of(f, n)
    small = small_monomials(f, sparsity, epsilon)
    asked = {"sparsity": sparsity, "epsilon": epsilon, "delta": 1 / 3, "p": p}
    failed = expectation(lambda source: reduce_degree(box, interpolate, **asked, source=source) != small)
    require(failed <= Fraction(1, 16), f"it fails with probability {float(failed):.4g}")

    def all_lost(terms: tuple[tuple[int, ...], ...]) -> Fraction:
        """That one projection keeps none of these monomials, by inclusion and exclusion."""
        return sum(
            ((-1) ** len(some) * Fraction(p) ** len(set().union(*some)) for some in subsets(terms, 0, len(terms))),
            Fraction(),
        )

    w = projections(sparsity, epsilon, p)
    expected = 1 - sum((-1) ** len(some) * all_lost(some) ** w for some in subsets(small.monomials, 0, sparsity))
    require(failed == expected, f"it fails with probability {float(failed):.4g}, not {float(expected):.4g}")


def is_close(
    f: Polynomial,
    n: int,
    sparsity: int,
    epsilon: float,
    p: float,
    delta: float,
    seed: int,
    *,
    reduce_degree: Procedure = paper.reduce_degree,
) -> bool:
    asked = {"sparsity": sparsity, "epsilon": epsilon, "delta": delta, "p": p}
    return bool(f.distance(reduce_degree(Oracle.of(f, n), interpolate, **asked, source=Source(seed))) <= epsilon)


GIVEN = with_more(
    targets(max_degree=6, max_sparsity=4, n=st.integers(1, 6)),
    epsilon=st.sampled_from([0.5, 0.25, 0.1]),
    p=st.sampled_from([0.75, 0.9]),
)
SCOPE = "n ≤ 6, s ≤ 4, with an inner learner that is always right"
THIN_PROJECTIONS = Control(
    "projections of density 1/8", reduce_degree=altered(paper.reduce_degree, source=lambda s: Skewed(s, p=1 / 8))
)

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
        views.restricted,
        bounds.projection_count,
        bounds.projection_degree,
        bounds.small_degree,
    ],
    argued_only=[
        "The union bound that joins the three events.",
        "The bound on the queries: w calls of the inner learner in each of the majority's runs.",
    ],
    beside=["The running time."],
    parts=[
        Part(
            "projection",
            "A zero projection keeps exactly the monomials that it does not touch.",
            both_readings(
                projection_keeps, control=Control("those that it touches too", touched_too=True), up_to=(4, 5, 6)
            ),
        ),
        Part(
            "closeness",
            "Leaving out the monomials larger than L changes f with probability at most s/2^(L+1).",
            both_readings(
                closeness,
                control=Control("half the bound", {"n": 1, "f": Polynomial([(0,)]), "s": 1, "size": 0}, halvings=2),
            ),
        ),
        Part(
            "union",
            "With a stand-in inner learner that is always right, the code learns w fresh projections as the lemma "
            "says, and returns the union of their small monomials.",
            [
                Sampled(
                    takes_the_union,
                    given=GIVEN,
                    scope=SCOPE,
                    control=Control("a sum for the union", reduce_degree=summed),
                    reference_only=True,
                ),
                Sampled(
                    takes_the_union,
                    given=st.builds(at_the_limiting_size, seeds),
                    examples=ByProfile(10, 30, 300),
                    scope="one monomial of size log(s/ε), and one larger by 1",
                    control=Control("a sum for the union", reduce_degree=summed),
                    reference_only=True,
                ),
            ],
        ),
        Part(
            "counts",
            "The code's w, D and log(s/ε) are the printed ones, with D raised only where rounding w needs it.",
            [
                Exhaustive(
                    counts_as_printed,
                    cases=parameters,
                    size=ByProfile(5, 32, 200),
                    scope="s ≤ {size}, four values of ε, five of p",
                    control=Control("D one lower", degree=altered(bounds.projection_degree, lambda d: d - 1)),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "proper",
            "With a right inner learner each monomial returned is one of f. With any, there are at most s.",
            [
                Sampled(
                    stays_proper,
                    given=GIVEN,
                    scope="n ≤ 6, s ≤ 4",
                    examples=ByProfile(15, 100, 1000),
                    control=Control(
                        "room for s + 1", reduce_degree=altered(paper.reduce_degree, sparsity=lambda s: s + 1)
                    ),
                )
            ],
        ),
        Part(
            "low-degree",
            "The inner learner is asked for no degree above D + 1, however high that of f is.",
            [
                Exhaustive(
                    asks_for_low_degree,
                    cases=lambda size: ({"sparsity": s, "epsilon": 0.25, "p": 0.75} for s in range(1, size + 1)),
                    size=ByProfile(3, 16, 64),
                    scope="one monomial of a higher degree; s ≤ {size}, ε = 1/4, p = 3/4",
                    control=Control("the D of √p", reduce_degree=altered(paper.reduce_degree, p=math.sqrt)),
                )
            ],
        ),
        Part(
            "exact-rate",
            "With a stand-in inner learner that is always right, and over every outcome of the projections, "
            "a small monomial is lost with just the probability of independent ones, which is at most 1/16.",
            [
                Exhaustive(
                    exact_failure_rate,
                    cases=lambda size: every_target(2, max_sparsity=size),
                    size=ByProfile(1, 2, 3),
                    scope="every f with n ≤ 2 and s ≤ {size}; ε = s/4, p = 0.96",
                    control=THIN_PROJECTIONS,
                    reference_only=True,
                )
            ],
        ),
        Part(
            "success",
            "With a stand-in inner learner that is always right, the result is within ε of f except "
            "with probability δ.",
            [
                Rate(
                    is_close,
                    cases=[
                        {
                            "f": Polynomial([(), (0, 1), (2, 3), (0, 1, 2, 3, 4)]),
                            "n": 5,
                            "sparsity": 4,
                            "epsilon": 0.2,
                            "p": 0.75,
                            "delta": 0.2,
                        }
                    ],
                    trials=ByProfile(60, 500, 10_000),
                    scope="one target, with an inner learner that is always right",
                    control=THIN_PROJECTIONS,
                )
            ],
        ),
        *arithmetic.PARTS,
    ],
    errata=[
        *arithmetic.ERRATA,
        Erratum(
            place="Proof of Lemma 6",
            kind="typo",
            printed="h is the sum of all the small monomials in all the hi.",
            corrected="h is the sum of the distinct small monomials: one that two projections keep must not cancel.",
            consequence="None: the rest of the proof reads it so.",
            repair="lemma-6.union",
        ),
    ],
)
