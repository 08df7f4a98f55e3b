"""The words in which the stop rule is written, beside the meanings that its proof assumes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from learner import Oracle, OracleError, Polynomial, Source
from learner.adaptive import Memory, comparing, loop, memory, noise, sifting, stop
from learner.points import Bits, batch_limit
from learner.task import Task
from specs.adaptive.boxes import flipping
from specs.adaptive.outputs import draws_miss, sweeps_miss
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.recording import RecordingSource, expectation, rows
from specs.stating.scopes import among, between, grid
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import ONE, ZERO, seeds
from specs.support.sizes import log_uniform
from specs.verdicts import Case, require

CLAIM = Claim(
    id="stop-rule",
    title="The words of the stop rule",
    place="",
    says="Unless answers are trusted, a hypothesis passes a comparison only if the box itself, asked anew, agrees "
    "with each of its outputs at every draw, or at every point of every sweep. Under noise ρ, a true disagreement is "
    "lost with probability at most 2ρ.",
    latex=[r"\Pr[\mathrm{pass}] \leq (1 - (1 - 2\rho) \Pr_p[f_j \neq h_j])^t"],
    trusts=["randomness", "oracle"],
    covers=[comparing, memory, noise, sifting],
)


def long_tests(_: int) -> Iterator[Case]:
    """several batches at n = 2^16 + 1; 2^17 + 1 draws; 1,025 outputs; 1,025 monomials"""
    yield {"n": 2**16 + 1, "count": 300}
    yield {"n": 30, "count": 2**17 + 1}
    yield from ({"n": 40, "count": 50, "outputs": 1025, "place": place} for place in (3, 4))
    yield from ({"n": 12, "count": 5000, "sparsity": 1025, "place": place} for place in (3, 4))


@CLAIM.statement(
    sampled(
        n=log_uniform(2**17),
        count=log_uniform(10**4),
        outputs=log_uniform(70),
        sparsity=log_uniform(30),
        place=between(0, 4),
        p=among(stop.HALF, Fraction(5, 6)),
        seed=seeds,
        examples=(20, 150, 1500),
    ),
    exhaustive(long_tests),
    control=Control("remembered answers count", trust_answers=True),
    reference_only=True,
)
def draws(
    n: int,
    count: int,
    outputs: int = 1,
    sparsity: int = 1,
    place: int = 4,
    p: Fraction = stop.HALF,
    seed: int = 0,
    *,
    trust_answers: bool = False,
) -> None:
    """A comparison on draws passes only if the box is asked anew at each of its count of them, whatever is
    remembered. It finds a single draw at which one output is wrong, and returns no point where all are right.
    """
    count, chance = min(count, 2**24 // n + 40), np.random.default_rng(seed)
    common = Polynomial({tuple(np.flatnonzero(chance.random(min(n, 12)) < 0.4).tolist()) for _ in range(sparsity)})
    h = {j: common + Polynomial([((n - 1 - j) % n,)]) for j in range(outputs)}
    asked, spoiled, odd_one = list[Bits](), list[Bits](), int(chance.integers(outputs))

    def box(points: Bits) -> Bits:
        asked.append(points.copy())
        answers = common.evaluate(points)[:, None] ^ points[:, (n - 1 - np.arange(outputs)) % n]
        for point in spoiled:
            answers[:, odd_one] ^= (points == point).all(axis=1)
        return answers

    def compared() -> tuple[Bits | None, Bits]:
        f = Memory(Oracle.from_batch(box, n), Task(n, None, None, 0.1, 0.1, trust_answers=trust_answers))
        f.answers(early)
        del asked[:]
        wrong = comparing.wrong_at_draws(f, h, p, count, source := RecordingSource(seed))
        require(all(draw.p == p for draw in source.draws), f"a draw did not have the density {p}")
        return wrong, np.concatenate([draw.bits for draw in source.draws])

    early = Source(seed).bits(p, min(count, 4), n)  # as if the search had met the test's first points
    wrong, drawn = compared()
    require(wrong is None and len(drawn) == count, f"a right hypothesis got {len(drawn)} of {count} draws")
    require(Counter(rows([drawn])) <= Counter(rows(asked)), "the box was not asked anew at every draw")
    if place < 4:
        spoiled.append(drawn[(count - 1) * place // 3])
        wrong, _ = compared()
        require(wrong is not None and bool((wrong == spoiled[0]).all()), "it does not return just the wrong point")


@CLAIM.statement(
    exhaustive(grid(n=(1, 2, 3, 18), count=(1, 2))),
    control=Control("a sweep fewer", compare=lambda f, h, count: comparing.wrong_on_cube(f, h, count - 1)),
    reference_only=True,
)
def cube_(n: int, count: int, *, compare: Procedure = comparing.wrong_on_cube) -> None:
    """Each sweep asks the box at every point, also where that takes several batches, and finds a single wrong one."""
    times = np.zeros(2**n, np.intp)

    def box(points: Bits) -> Bits:
        require(len(points) <= 2 * batch_limit(n), "a batch is far over the limit")
        np.add.at(times, points @ (1 << np.arange(n)), 1)
        return np.zeros(len(points), np.uint8)

    task = Task(n, None, None, 0, 0.1)
    compare(Memory(Oracle.from_batch(box, n), task), {0: ZERO}, count)
    require(times.min() >= count, f"{count} sweeps asked some point {times.min()} times")
    wrong = compare(Memory(Oracle.from_batch(box, n), task), {0: Polynomial([range(n)])}, count)
    require(wrong is not None and bool(wrong.all()), "it does not return just the wrong point")


@CLAIM.statement(
    rate(
        *({"noise": noise, "outputs": k, "delta": 2 * noise} for noise, k in ((0.05, 1), (0.2, 5))),
        trials=(300, 1000, 8000),
    ),
    control=Control("2.4 times the noise", factor=2.4),
    reference_only=True,
)
def noisy_draw(noise: float, outputs: int, delta: float, seed: int, *, factor: float = 1) -> bool:
    """Under noise ρ, a draw at which one output of h is wrong is reported except with probability 2ρ."""
    box = flipping([ZERO] * outputs, 20, noise * factor, seed)
    h = dict.fromkeys(range(outputs), ZERO) | {outputs - 1: ONE}
    f = Memory(box, Task(20, None, None, 0.1, 0.1, noise=noise))
    return comparing.wrong_at_draws(f, h, stop.HALF, 1, Source(seed)) is not None


@CLAIM.statement(
    sampled(
        n=among(4, 40),
        outputs=between(2, 9),
        attempt=between(1, 5),
        promise=among("nothing", "sparsity", "degree", "hedged"),
        seed=seeds,
        examples=(40, 200, 1000),
    ),
    control=Control("the risk is not shared", shares=lambda _: 1),
    reference_only=True,
)
def sifted(n: int, outputs: int, attempt: int, promise: str, seed: int, *, shares: Procedure = int) -> None:
    """Sifting k outputs keeps just those that pass the stop test alone, with δ/k, on the same draws."""
    sparsity, degree = 1 if promise == "sparsity" else None, 2 if promise in ("degree", "hedged") else None
    task = Task(n, sparsity, degree, 0.02, 0.1, outputs, hedged=promise == "hedged")
    # From right, through wrong at about one draw of a test, to plainly wrong.
    box = [ZERO, *(Polynomial([range(min(n, 11 - j))]) for j in range(1, outputs))]
    h, source = dict.fromkeys(range(outputs), ZERO), RecordingSource(seed)
    kept, guarantee = sifting.sift(Memory(flipping(box, n, 0, 0), task), h, task, attempt, source)
    test = stop.plan_stop_test(replace(task, delta=task.delta / shares(outputs)), 0, attempt)
    require(sum(len(draw.bits) for draw in source.draws) == test.biased + test.uniform, "the test has another size")
    for j in h:
        wrong = stop.run_stop_test(Memory(flipping(box, n, 0, 0), task), {j: ZERO}, test, Source(seed))
        require((j in kept) == (wrong is None), f"output {j} fares otherwise alone")
    alone = Memory(flipping(box, n, 0, 0), task), replace(task, delta=task.delta / outputs), Source(seed)
    _, proved = loop.propose_and_test(lambda: {0: ZERO}, lambda _: None, *alone)
    first = stop.plan_stop_test(alone[1], 0, 1)
    if (test.sweeps > 0, test.by_sparsity) == (first.sweeps > 0, first.by_sparsity):
        require(guarantee == replace(proved, delta=task.delta), f"it claims: {guarantee}")


@CLAIM.statement(
    exhaustive(grid(n=(1, 2), flips=(Fraction(0), Fraction(1, 4)), draws=(1, 2), sweeps=(0, 1))),
    control=Control("twice the draws are counted", miss=lambda *given: draws_miss(*given) ** 2),
    reference_only=True,
)
def passes(n: int, flips: Fraction, draws: int, sweeps: int, *, miss: Procedure = draws_miss) -> None:
    """Over every outcome of the draws and of the box's flips, a hypothesis that is wrong at one point passes with at
    most the probability that the proof assumes.
    """
    p, h, task = Fraction(2, 3), {0: Polynomial([range(n)])}, Task(n, None, None, 0.1, 0.1)

    def passed(source: Source) -> bool:
        def box(points: Bits) -> Bits:
            # Past the test's own points, the box is asked only to name its rate in an error.
            return source.bits(flips, len(points)) if len(points) <= 4 else np.zeros(len(points), np.uint8)

        with suppress(OracleError):
            f = Memory(Oracle.from_batch(box, n), task)
            wrong = comparing.wrong_on_cube(f, h, 1) if sweeps else comparing.wrong_at_draws(f, h, p, draws, source)
            return wrong is None
        return False

    assumed = sweeps_miss(Fraction(), flips, n, 1) if sweeps else miss(Fraction(), flips, p**n, draws)
    chance = expectation(passed)
    require(chance <= assumed, f"it passes with probability {chance}, and the proof assumes {assumed}")
