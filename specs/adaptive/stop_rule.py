"""The words in which the stop rule is written, beside the meanings that its proof assumes."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction

import numpy as np

from learner import BudgetError, Oracle, OracleError, Polynomial, Source
from learner.adaptive import Memory, comparing, memory, noise, sifting, stop
from learner.points import Bits, from_rows
from learner.task import Task
from specs.adaptive.boxes import flipping
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.kernel.outputs import draws_miss, sweeps_miss
from specs.recording import RecordingSource, expectation, rows
from specs.stating.scopes import among, between, grid, listed
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import ONE, ZERO, seeds
from specs.support.sizes import log_uniform
from specs.verdicts import require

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


LONG_TESTS = (
    listed({"n": 2**16 + 1, "count": 300}, {"n": 30, "count": 2**17 + 1}, {"n": 17, "count": 5000, "sparsity": 1025})
    + grid(n=[40], count=[50], outputs=[1025], place=(3, 4))
    + grid(n=[12], count=[5000], sparsity=[1025], place=(3, 4))
)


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
    exhaustive(LONG_TESTS),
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
        require(wrong is not None and set(rows([wrong])) == {spoiled[0].tobytes()}, "it misses the wrong point")


@CLAIM.statement(
    exhaustive(grid(n=(1, 2, 3, 18), count=(1, 2))),
    control=Control("a sweep fewer", compare=lambda f, h, count: comparing.wrong_on_cube(f, h, count - 1)),
    reference_only=True,
)
def cube_(n: int, count: int, *, compare: Procedure = comparing.wrong_on_cube) -> None:
    """Each sweep asks the box at every point, also where that takes several batches, and finds a single wrong one."""
    times = np.zeros(2**n, np.intp)

    def box(points: Bits) -> Bits:
        np.add.at(times, points @ (1 << np.arange(n)), 1)
        return np.zeros(len(points), np.uint8)

    task = Task(n, None, None, 0, 0.1)
    compare(Memory(Oracle.from_batch(box, n), task), {0: ZERO}, count)
    require(times.min() >= count, f"{count} sweeps asked some point {times.min()} times")
    wrong = compare(Memory(Oracle.from_batch(box, n), task), {0: Polynomial([range(n)])}, count)
    require(wrong is not None and set(rows([wrong])) == {b"\1" * n}, "it does not return just the wrong point")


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
    exhaustive(grid(noise=(1e-30, 0.01, 0.3, 0.49, 0.499), round_cost=(0, 1000))),
    control=Control("a right hypothesis", wrong=ZERO),
    reference_only=True,
)
def long_votes(noise: float, round_cost: int, *, wrong: Polynomial = ONE) -> None:
    """Whatever noise is promised, and so however long the vote, a draw at which every answer refutes h is reported."""
    f = Memory(flipping([ZERO], 20, 0, 0), Task(20, None, None, 0.1, 0.1, round_cost=round_cost, noise=noise))
    require(comparing.wrong_at_draws(f, {0: wrong}, stop.HALF, 1, Source(0)) is not None, "the draw is dismissed")


# Among so many points, two keys of 32 bits are likely to be equal.
CROWDS = grid(n=(255, 256, 257, 2**16 + 1), count=[20]) + listed({"n": 257, "count": 2**17})


@CLAIM.statement(
    exhaustive(CROWDS), control=Control("a point is cut short", asked=lambda x: x & (np.arange(x.shape[1]) < 256))
)
def remembers(n: int, count: int, *, asked: Procedure = np.asarray) -> None:
    """The memory gives each point its own answer, among random points and ones that differ in a single variable."""
    points = Source(0).bits(stop.HALF, count, n)
    points[1:5] = points[0]
    points[range(1, 5), telling := [0, n // 2, n - 2, n - 1]] ^= 1
    telling += range(1, 13)
    f = Memory(Oracle.from_batch(lambda x: x[:, telling], n), Task(n, None, None, 0.1, 0.1, repeatable=True))
    for some in points[:2], points, points[:20]:
        require(np.array_equal(f.answers(asked(some)), some[:, telling]), "a point gets another's answer")
    require([f.word(x) for x in points[:5]] == from_rows(points[:5, telling]), "one point gets another's answer")


@CLAIM.statement(
    sampled(
        n=among(4, 10),
        outputs=log_uniform(70),
        biased=between(0, 300),
        uniform=between(0, 300),
        sweeps=among(0, 1),
        seed=seeds,
        examples=(30, 200, 1000),
    ),
    control=Control("no uniform draws", sift=lambda f, h, test, s: sifting.sift(f, h, test._replace(uniform=0), s)),
    reference_only=True,
)
def sifted(
    n: int, outputs: int, biased: int, uniform: int, sweeps: int, seed: int, *, sift: Procedure = sifting.sift
) -> None:
    """Sifting keeps just those outputs that pass the same test alone, on the same draws, and changes none."""
    task, test = Task(n, None, None, 0.1, 0.1), stop.StopTest(n, Fraction(2, 3), biased, uniform, sweeps)
    h = {j: Polynomial([(j % n,)]) for j in range(outputs + 1)}
    # The first is right. The others range from plainly wrong to wrong at about one draw of a test.
    box = [h[0], *(h[j] + Polynomial([range(n - j % n)]) for j in range(1, outputs + 1))]

    def memory() -> Memory:
        return Memory(flipping(box, n, 0, 0), task)

    alone = {j: h[j] for j in h if stop.run_stop_test(memory(), {j: h[j]}, test, Source(seed)) is None}
    require(sift(memory(), h, test, Source(seed)) == alone, "an output fares otherwise alone")


@CLAIM.statement(
    exhaustive(grid(flips=(Fraction(0), Fraction(1, 4)), draws=(1, 2))),
    control=Control("the risks do not add up", shares=1),
    reference_only=True,
)
def slips_through(flips: Fraction, draws: int, *, shares: int = 2) -> None:
    """Over every outcome of the draws and of the box's flips, sifting keeps one of two wrong outputs with at most
    twice the probability that the proof assumes of each.
    """
    h, task = {0: Polynomial([(0,)]), 1: Polynomial([(0,), ()])}, Task(1, None, None, 0.1, 0.1)

    def keeps_one(source: Source) -> bool:
        with suppress(OracleError, BudgetError):
            sifting.sift(Memory(_zeros(1, 2, flips, source), task), h, stop.StopTest(1, uniform=draws), source)
            return True
        return False

    chance, assumed = expectation(keeps_one), shares * draws_miss(Fraction(), flips, stop.HALF, draws)
    require(chance <= assumed, f"it does with probability {chance}, and the proof assumes {assumed}")


def _zeros(n: int, outputs: int, flips: Fraction, source: Source) -> Oracle:
    """A box whose every output is 0, but for flips that are drawn from `source`."""

    def box(points: Bits) -> Bits:
        # Past a test's own points, the box is asked only to name its rate in an error.
        shape = len(points), outputs
        return source.bits(flips, *shape) if len(points) <= 4 else np.zeros(shape, np.uint8)

    return Oracle.from_batch(box, n)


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
        with suppress(OracleError):
            f = Memory(_zeros(n, 1, flips, source), task)
            wrong = comparing.wrong_on_cube(f, h, 1) if sweeps else comparing.wrong_at_draws(f, h, p, draws, source)
            return wrong is None
        return False

    assumed = sweeps_miss(Fraction(), flips, n, 1) if sweeps else miss(Fraction(), flips, p**n, draws)
    chance = expectation(passed)
    require(chance <= assumed, f"it passes with probability {chance}, and the proof assumes {assumed}")
