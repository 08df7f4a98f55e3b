"""The code beside Figure 3."""

import math
from fractions import Fraction
from itertools import cycle
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.paper.lemma_14_learn_poly import learn_poly_once
from learner.paper.views import listening
from learner.points import cube, support
from learner.polynomial import Monomial
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.formulas import value
from specs.paper.lemma_14.formulas import HIT_LIMIT, SAMPLE_DEGREE, SAMPLE_DELTA, SAMPLE_DRAWS
from specs.recording import RecordingSource
from specs.stating.scopes import From, among, between, described, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import ONE, ZERO, polynomials, seeds
from specs.support.stand_ins import altered
from specs.verdicts import require

STEPS = Parts()
N = 6
EPSILONS = among(0.9, 1 / 2, 0.3, 1 / 4)
PADDINGS = described(st.tuples(*[st.integers(0, N)] * 3), f"of up to {N} variables")


def below(f: Polynomial, variables: Monomial) -> Polynomial:
    return Polynomial(monomial for monomial in f.monomials if set(monomial) <= set(variables))


def smallest_monomial(f: Box, **_: object) -> Monomial:
    """A FindMonomial that never fails."""
    return min(sorted(Polynomial.from_truth_table(f.ask_many(cube(f.n))).monomials), key=len, default=())


@STEPS.step(
    sampled(
        f=polynomials(N, sparsity=4),
        sparsity=between(1, 3),
        epsilon=EPSILONS,
        padding=PADDINGS,
        seed=seeds,
        examples=(30, 300, 3000),
    ),
    control=Control("twice ε", learn_poly_once=altered(learn_poly_once, epsilon=lambda x: min(2 * x, 0.95))),
    reference_only=True,
)
def steps(
    f: Polynomial,
    sparsity: int,
    epsilon: float,
    padding: tuple[int, ...],
    seed: int,
    *,
    learn_poly_once: Procedure = learn_poly_once,
) -> None:
    """The code draws, calls FindMonomial and stops as Figure 3 says, whatever a stand-in for FindMonomial answers.

    FindMonomial is replaced by one that leaves `padding` variables too many, so that step 10 goes both ways.
    """
    source, pads, log = RecordingSource(seed), cycle(padding), []
    found: set[Monomial] = set()
    degree = math.floor(value(SAMPLE_DEGREE, s=sparsity, epsilon=epsilon))
    draws = math.ceil(value(SAMPLE_DRAWS, s=sparsity, epsilon=epsilon))
    delta = Fraction(float(value(SAMPLE_DELTA, s=sparsity))).limit_denominator()
    promised = {"degree": degree, "sparsity": sparsity, "delta": delta}

    def find_monomial(box: Box, **asked: Any) -> Monomial:
        require(asked == promised | {"source": source}, f"FindMonomial is not given {promised}")
        answer = tuple(sorted({*smallest_monomial(box), *range(next(pads))}))
        log.append((Polynomial.from_truth_table(box.ask_many(cube(N))), answer))
        return answer

    result = learn_poly_once(
        listening(Oracle.of(f, N), found),
        sparsity=sparsity,
        epsilon=epsilon,
        source=source,
        find_monomial=find_monomial,
    )
    batches, calls, h, added = iter(source.draws), iter(log), ZERO, set()

    def call_below(variables: Monomial) -> Monomial:
        given, answer = next(calls, (None, ()))
        require(given == below(f + h, variables), f"FindMonomial is given {given}, not (f + h)(a∗x)")
        return answer

    def next_monomial() -> Monomial | None:
        drawn = 0
        while drawn < draws:
            batch = next(batches, None)
            require(batch is not None and batch.p == 1 / 2, f"a round gave up after {drawn} uniform points")
            assert batch is not None
            drawn += len(batch.bits)
            require(drawn <= draws, f"a round drew more than {draws} points")
            for a in batch.bits:
                if (f + h)(a) and len(candidate := call_below(support(a))) <= degree:
                    return call_below(candidate)
        return None

    for _ in range(sparsity):
        if (monomial := next_monomial()) is None:
            break
        h += Polynomial([monomial])
        added.add(monomial)
    require(next(batches, None) is None and next(calls, None) is None, "it went on after the figure stops")
    require(result == h and found == added, f"it returned {result}, and the figure gives {h}")


@STEPS.step(
    sampled(f=polynomials(N, sparsity=4), spare=between(0, 2), epsilon=EPSILONS, seed=seeds, examples=(8, 150, 1500)),
    control=Control("1 added", learn_poly_once=altered(learn_poly_once, lambda h: h + ONE)),
    reference_only=True,
)
def true_monomials(
    f: Polynomial, spare: int, epsilon: float, seed: int, *, learn_poly_once: Procedure = learn_poly_once
) -> None:
    """With a stand-in for FindMonomial that never fails, the result holds only monomials of f, of size at most log(s/ε)
    + 3.
    """
    sparsity = max(f.sparsity + spare, 1)
    h = learn_poly_once(
        Oracle.of(f, N), sparsity=sparsity, epsilon=epsilon, source=Source(seed), find_monomial=smallest_monomial
    )
    require(h.monomials <= f.monomials, f"{h} is not a part of f")
    require(h.degree <= value(SAMPLE_DEGREE, s=sparsity, epsilon=epsilon), f"{h} has a large monomial")


@STEPS.step(
    exhaustive(grid(sparsity=From(1)), (2, 4, 8)),
    control=Control("a looser s", learn_poly_once=altered(learn_poly_once, sparsity=lambda x: x + 1)),
    reference_only=True,
)
def hit_limit(sparsity: int, *, learn_poly_once: Procedure = learn_poly_once) -> None:
    """Step 8, with a stand-in for FindMonomial: over all rounds together, step 9 runs fewer than v times, and reaching
    v gives the result 0.

    All rounds but the last find a monomial at once. In the last, step 9 never shrinks its point.
    """
    n, answers = 20, list[Monomial]()

    def find_monomial(box: Box, **_: object) -> Monomial:
        round_ = len(answers) // 2
        answers.append((round_,) if round_ < sparsity - 1 else tuple(range(n)))
        return answers[-1]

    h = learn_poly_once(
        Oracle.of(ONE, n), sparsity=sparsity, epsilon=2**-10, source=Source(0), find_monomial=find_monomial
    )
    calls, limit = len(answers) - (sparsity - 1), value(HIT_LIMIT, s=sparsity)
    require(calls == math.floor(limit) and not h, f"step 9 ran {calls} times, v is {float(limit):.1f}, and h is {h}")
