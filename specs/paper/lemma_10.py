import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

import numpy as np

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds, lemma_10_find_monomial, views
from learner.points import Bits, cube, indicator, support
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Claim, Erratum, Part
from specs.paper.arithmetic import lemma_10 as arithmetic
from specs.paper.corners import CORNERS, never_fails
from specs.recording import RecordingSource, expectation, recorded, rows
from specs.stand_ins import Skewed, altered
from specs.strategies import deltas, every_target, targets, with_more
from specs.verdicts import Case, premise, require
from specs.vocabulary import Point, Poly, Truth, both_readings, every_point, implies


def invariant(f: Poly, a: Point, m: Point, *, is_monomial: bool = True) -> Truth:
    return implies(f.restricted(a).has(m) == is_monomial, f.has(m))


def at_the_end(f: Poly, a: Point, *, excess: int = 0) -> Truth:
    g = f.restricted(a)
    nothing_smaller = every_point(lambda m: implies(g.has(m), m.weight >= a.weight - excess))
    return implies(g.nonzero & nothing_smaller, f.has(a))


def most_queries(n: int, degree: int, sparsity: int, delta: float) -> int:
    """The figures divide by d, so an implementation may read a degree of 0 as 1."""
    return formulas.shrink_rounds(n, degree, delta) * formulas.test_draws(max(degree, 1), sparsity, 1 / 2)


def one_sided(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    find_monomial: Procedure = paper.find_monomial,
) -> None:
    premise(f)
    box = Oracle.of(f, n)
    found = set(find_monomial(box, degree=degree, sparsity=sparsity, delta=delta, source=Source(seed)))
    require(any(found.issuperset(term) for term in f.monomials), f"{Polynomial([found])} holds no monomial of f")
    most = most_queries(n, degree, sparsity, delta)
    require(box.queries <= most, f"it made {box.queries} queries, and Figure 2 makes at most {most}")


def steps_as_printed(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    find_monomial: Procedure = paper.find_monomial,
) -> None:
    """Follow Figure 2 along the recorded draws: each b is one row, and Test's points come in batches."""
    (box, asked), source = recorded(f, n), RecordingSource(seed)
    found = find_monomial(box, degree=degree, sparsity=sparsity, delta=delta, source=source)
    groups = [list(group) for _, group in groupby(source.draws, lambda draw: draw.bits.ndim)]
    t, q = formulas.shrink_rounds(n, degree, delta), formulas.test_draws(degree, sparsity, 1 / 2)
    require(len(groups) == 2 * t, f"it took {len(groups) // 2} steps, not {t}")
    p_b, p_test = formulas.value(formulas.SHRINK_DENSITY, d=max(degree, 1)), formulas.test_density(degree, sparsity)
    a, expected = np.ones(n, np.uint8), []
    for (b, *others), test in zip(groups[::2], groups[1::2], strict=True):
        require(not others and math.isclose(b.p, p_b), "b was not drawn once, with density 2^(−1/d)")
        require(all(math.isclose(draw.p, p_test) for draw in test), "Test ran at another density")
        drawn = np.concatenate([draw.bits for draw in test])
        require(drawn.shape[1] == (a & b.bits).sum(), "Test did not draw a bit for each one of a∗b")
        expected.append(np.zeros((len(drawn), n), np.uint8))
        expected[-1][:, support(a & b.bits)] = drawn
        if f.evaluate(expected[-1]).any():
            a = a & b.bits
        else:
            require(len(expected[-1]) == q, f"Test gave up after {len(expected[-1])} draws, not {q}")
    require(rows(asked) == rows(expected), "the points asked are not those of f(b∗a∗x)")
    require(found == support(a), f"it returned {found}, and Figure 2 ends at {support(a)}")


def exact_drift(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    start: int,
    *,
    find_monomial: Procedure = paper.find_monomial,
) -> None:
    def excess(a: Bits) -> int:
        """X: the weight of a, less the size of the smallest monomial of f(a∗x)."""
        sizes = [len(term) for term in f.monomials if all(a[i] for i in term)]
        require(sizes, f"f(a∗x) has become 0 at a = {support(a)}")
        return int(a.sum()) - min(sizes)

    box, a = Oracle.of(f, n), cube(n)[start]
    premise(any(all(a[i] for i in term) for term in f.monomials) and excess(a))
    ones = support(a)

    def step(source: Source) -> Bits:
        """On the ones of a, with a δ so near their number that Figure 2 takes one step."""
        below = views.on_ones(box, a)
        kept = find_monomial(below, degree=degree, sparsity=sparsity, delta=0.99 * len(ones), source=source)
        return indicator((ones[i] for i in kept), n)

    mean = expectation(lambda source: excess(step(source)))
    limit = (1 - Fraction(1, 8 * max(degree, 1))) * excess(a)
    require(mean <= limit, f"X goes from {excess(a)} to a mean of {float(mean):.4f}, above {float(limit):.4f}")


def tiny_instances(size: int) -> Iterator[Case]:
    for case in every_target(size):
        if case["degree"] <= 2:
            yield from ({**case, "start": start} for start in range(2 ** case["n"]))


def finds_one(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    *,
    find_monomial: Procedure = paper.find_monomial,
) -> bool:
    found = find_monomial(Oracle.of(f, n), degree=degree, sparsity=sparsity, delta=delta, source=Source(seed))
    return tuple(sorted(found)) in f.monomials


GIVEN = with_more(targets(max_degree=3, max_sparsity=4), delta=deltas)
SCOPE = "n ≤ 8 or 63 to 65, d ≤ 3, s ≤ 4"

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
    covers=[lemma_10_find_monomial, views.on_ones, bounds.monomial_rounds, bounds.monomial_density],
    argued_only=[
        "The first line of the drift, which follows with η, the chance that one smallest monomial survives, for η′.",
        "That the drift of one step, repeated, bounds the mean after t steps.",
        "Markov's inequality, by which a mean of X below δ makes X = 0 except with probability δ.",
    ],
    beside=["The running time."],
    parts=[
        Part(
            "invariant",
            "The loop invariant: each monomial of f(a∗x) is a monomial of f.",
            both_readings(invariant, control=Control("each that is not one", is_monomial=False), up_to=(4, 5, 6)),
        ),
        Part(
            "end",
            "Once f(a∗x) is not 0 and has no monomial smaller than a, so that X = 0, a is a monomial of f.",
            both_readings(at_the_end, control=Control("already at X = 1", excess=1), up_to=(4, 5, 6)),
        ),
        Part(
            "one-sided",
            "The result always holds a monomial of f, and takes no more queries than t runs of Test.",
            [
                Sampled(
                    one_sided,
                    given=GIVEN,
                    scope=SCOPE,
                    examples=ByProfile(20, 150, 1500),
                    control=Control(
                        "a variable lost", find_monomial=altered(paper.find_monomial, lambda term: term[1:])
                    ),
                )
            ],
        ),
        Part(
            "steps",
            "The code draws, asks and decides as Figure 2 does, for t steps.",
            [
                Sampled(
                    steps_as_printed,
                    given=GIVEN,
                    scope=SCOPE,
                    examples=ByProfile(20, 150, 1500),
                    control=Control(
                        "1.9 times the δ", find_monomial=altered(paper.find_monomial, delta=lambda x: 1.9 * x)
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "exact-drift",
            "Over every outcome of one step, the mean of X falls by a factor of at least 1 − 1/(8d).",
            [
                Exhaustive(
                    exact_drift,
                    cases=tiny_instances,
                    size=ByProfile(2, 2, 3),
                    scope="every f of degree at most 2 and every a with X > 0, n ≤ {size}",
                    control=Control(
                        "draws of density 0.99",
                        find_monomial=altered(paper.find_monomial, source=lambda s: Skewed(s, p=0.99)),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "success",
            "The result is a monomial of f except with probability δ.",
            [
                Rate(
                    finds_one,
                    cases=[{"f": Polynomial([(0, 64), (1, 64)]), "n": 65, "degree": 2, "sparsity": 2, "delta": 0.05}],
                    trials=ByProfile(50, 400, 10_000),
                    scope="x64·(x0 + x1) with n = 65",
                    control=Control(
                        "draws of density 0.99",
                        find_monomial=altered(paper.find_monomial, source=lambda s: Skewed(s, p=0.99)),
                    ),
                ),
                never_fails(
                    finds_one,
                    *CORNERS,
                    control=Control(
                        "x0 for the constant", find_monomial=altered(paper.find_monomial, lambda term: term or (0,))
                    ),
                ),
            ],
        ),
        *arithmetic.PARTS,
    ],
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
