import math
from collections.abc import Iterator
from itertools import product

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds, lemma_05_find_difference
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Claim, Erratum, Part
from specs.paper.arithmetic import lemma_05 as arithmetic
from specs.paper.corners import CORNERS, never_fails
from specs.paper.lemma_03 import HALF
from specs.recording import RecordingSource, expectation, recorded, rows
from specs.stand_ins import altered
from specs.strategies import ZERO, deltas, every_target, subcube, targets, with_more
from specs.verdicts import Case, premise, require
from specs.vocabulary import Degree, Poly, Sparsity, Truth, floor_log, if_else, implies
from specs.vocabulary.concrete import probability
from specs.vocabulary.statements import BoundedFormula


def boxes_for(f: Polynomial, g: Polynomial, n: int) -> list[Oracle]:
    """Test compares with 0 where it is given one box, as FindMonomial calls it."""
    return [Oracle.of(f, n), Oracle.of(g, n)] if g else [Oracle.of(f, n)]


def one_sided(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    seed: int,
    delta: float,
    shared: int,
    *,
    find_difference: Procedure = paper.find_difference,
) -> None:
    g = Polynomial(sorted(f.monomials)[:shared])
    boxes = boxes_for(f, g, n)
    point = find_difference(*boxes, degree=degree, sparsity=sparsity, delta=delta, source=Source(seed))
    require(point is None or f(point) != g(point), f"f and g = {g} agree at the point that Test returned")
    # The figure divides by d, so an implementation may read a degree of 0 as 1.
    most, made = formulas.test_draws(max(degree, 1), sparsity, delta), max(box.queries for box in boxes)
    require(made <= most, f"Test made {made} queries to a box, and the lemma allows {most}")


def draws_as_printed(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    seed: int,
    delta: float,
    *,
    find_difference: Procedure = paper.find_difference,
) -> None:
    (box, asked), source = recorded(f, n), RecordingSource(seed)
    point = find_difference(box, degree=degree, sparsity=sparsity, delta=delta, source=source)
    p, count = formulas.test_density(degree, sparsity), formulas.test_draws(degree, sparsity, delta)
    require(all(math.isclose(draw.p, p) for draw in source.draws), f"a draw did not have the density {float(p):.4g}")
    points = rows(asked)
    require(
        points == rows([draw.bits for draw in source.draws]), "the points asked are not the points drawn, once each"
    )
    first = next((row for row in points if f(row)), None)
    require(first == (None if point is None else bytes(point)), "Test did not return the first difference that it met")
    require(first is not None or len(points) == count, f"Test gave up after {len(points)} draws, not {count}")


def counts_as_printed(degree: int, sparsity: int, delta: float, *, count: Procedure = bounds.difference_draws) -> None:
    ours, printed = count(degree, sparsity, delta), formulas.test_draws(degree, sparsity, delta)
    require(ours == printed, f"Test draws {ours} points where Figure 1 draws {printed}")
    p = formulas.test_density(degree, sparsity)
    require(math.isclose(bounds.difference_density(degree, sparsity), p), f"the density is not {float(p):.4g}")


def parameters(size: int) -> Iterator[Case]:
    for degree, sparsity, delta in product(range(size + 1), (1, 2, 3, 4, 7, 8, 16, 100), (0.5, 0.01)):
        yield {"degree": degree, "sparsity": sparsity, "delta": delta}


def one_draw(f: Poly, g: Poly, d: Degree, s: Sparsity, *, extra_zeros: int = 1) -> Truth:
    k = floor_log(s) + extra_zeros
    p = if_else(d > 2 * k, 1 - k / d, HALF)
    chance = if_else(d > 2 * k, p ** (d - k) * (1 - p) ** k, 1 / 2**d)  # 2^(−d·H(min(k/d, 1/2)))
    return implies((f != g) & f.within(d, s) & g.within(d, s), (f + g).probability(p) >= chance)


def exact_miss_rate(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    *,
    find_difference: Procedure = paper.find_difference,
) -> None:
    premise(f)
    box = Oracle.of(f, n)
    missed = expectation(
        lambda source: find_difference(box, degree=degree, sparsity=sparsity, delta=delta, source=source) is None
    )
    require(missed <= delta, f"Test misses f with probability {missed}")
    hit = probability(f, n, bounds.difference_density(degree, sparsity))
    expected = (1 - hit) ** formulas.test_draws(degree, sparsity, delta)
    require(missed == expected, f"Test misses f with probability {missed}, and independent draws with {expected}")


def tiny_instances(size: int) -> Iterator[Case]:
    """The whole of Test on two variables, and on `size` variables a δ so large that it makes one draw."""
    yield from ({**case, "delta": 0.5} for case in every_target(2))
    yield from ({**case, "delta": 0.95} for case in every_target(size, max_sparsity=3))


def finds_it(
    f: Polynomial,
    n: int,
    degree: int,
    sparsity: int,
    delta: float,
    seed: int,
    g: Polynomial = ZERO,
    *,
    find_difference: Procedure = paper.find_difference,
) -> bool:
    boxes = boxes_for(f, g, n)
    point = find_difference(*boxes, degree=degree, sparsity=sparsity, delta=delta, source=Source(seed))
    return point is not None and f(point) != g(point)


def hardest_pair(n: int, degree: int, zeros: int, delta: float) -> Case:
    """f + g is a subcube with 2s monomials, on which Lemma 4 is tight."""
    free = tuple(range(n - degree, n - zeros))
    g = subcube(free, tuple(range(n - zeros, n - 1)))
    return {"f": g * Polynomial([(n - 1,)]), "g": g, "n": n, "degree": degree, "sparsity": g.sparsity, "delta": delta}


GIVEN = with_more(targets(max_degree=7), delta=deltas)
ONE_ZERO_FEWER = altered(paper.find_difference, sparsity=lambda s: max(1, s // 2))
BLIND = altered(paper.find_difference, lambda _: None)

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
    parts=[
        Part(
            "one-sided",
            "A point that Test returns is a difference, and it asks each box at most q points.",
            [
                Sampled(
                    one_sided,
                    given=with_more(GIVEN, shared=st.integers(0, 8)),
                    scope="n ≤ 8 or 63 to 65, d ≤ 7, s ≤ 8",
                    control=Control(
                        "twice the draws", find_difference=altered(paper.find_difference, delta=lambda x: x * x)
                    ),
                )
            ],
        ),
        Part(
            "draws",
            "Test asks fresh points of the printed density, and gives up only after q of them.",
            [
                Sampled(
                    draws_as_printed,
                    given=GIVEN,
                    scope="n ≤ 8 or 63 to 65, d ≤ 7, s ≤ 8",
                    control=Control("⌊log s⌋ for ⌊log s⌋ + 1", find_difference=ONE_ZERO_FEWER),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "counts",
            "The code's density and q are those of Figure 1, with q rounded up.",
            [
                Exhaustive(
                    counts_as_printed,
                    cases=parameters,
                    size=ByProfile(10, 24, 32),
                    scope="d ≤ {size}, eight values of s up to 100, δ of 1/2 and 1/100",
                    control=Control("q rounded down", count=altered(bounds.difference_draws, lambda q: q - 1)),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "one-draw",
            "The finite core. With k = ⌊log s⌋ + 1, one draw finds a difference with probability at least "
            "p^(d−k)·(1−p)^k at p = 1 − k/d if d > 2k, and otherwise at least 2^−d at p = 1/2.",
            [
                BoundedFormula(
                    one_draw, up_to=ByProfile(4, 4, 5), control=Control("⌊log s⌋ for ⌊log s⌋ + 1", extra_zeros=0)
                )
            ],
        ),
        Part(
            "exact-rate",
            "Over every outcome of its draws, Test misses with the probability of q independent draws, at most δ.",
            [
                Exhaustive(
                    exact_miss_rate,
                    cases=tiny_instances,
                    size=ByProfile(3, 4, 4),
                    scope="every f against 0: all of Test at n ≤ 2, δ = 1/2; one draw at n ≤ {size}, s ≤ 3",
                    control=Control(
                        "2 draws for ⌈2.77⌉",
                        {"f": Polynomial([(0, 1)]), "n": 2, "degree": 2, "sparsity": 1, "delta": 0.5},
                        find_difference=altered(paper.find_difference, delta=lambda _: math.exp(-0.49)),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "success",
            "Test finds a difference except with probability δ.",
            [
                Rate(
                    finds_it,
                    cases=[hardest_pair(16, 6, 3, 0.01), hardest_pair(65, 7, 2, 0.01)],
                    trials=ByProfile(800, 3000, 50_000),
                    scope="two pairs on which Lemma 4 is tight",
                    control=Control("⌊log s⌋ for ⌊log s⌋ + 1", find_difference=ONE_ZERO_FEWER),
                ),
                never_fails(finds_it, *CORNERS, control=Control("no difference seen", find_difference=BLIND)),
            ],
        ),
        *arithmetic.PARTS,
    ],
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
