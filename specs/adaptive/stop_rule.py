"""The words in which the stop rule is written, beside the meanings that its proof assumes."""

from collections import Counter
from contextlib import closing, suppress
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from learner import BudgetError, Oracle, OracleError, Polynomial, Source
from learner.adaptive import Memory, comparing, memory, noise, questions, sifting, stop
from learner.boxes import Meter
from learner.boxes.log import Log
from learner.points import Bits, batch_limit, from_rows
from learner.task import Task
from specs.adaptive.boxes import flipping
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.kernel.programs.assumed import draws_miss, sweeps_miss
from specs.recording import RecordingSource, expectation, rows
from specs.stating.scopes import among, grid, listed
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import ONE, ZERO, seeds
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.watching import Watched, require_asked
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
    covers=[comparing, memory, noise, questions, sifting],
)


COMPARING = (comparing, memory, questions)


class Nearly:
    """A box with the outputs of `h`, but for the points in `spoiled`, at each of which some are wrong.

    They are a common part plus a variable each, and h leaves out output 1 and lists the others from the last.
    """

    def __init__(self, n: int, outputs: int, sparsity: int = 1, degree: int = 1) -> None:
        self.n, self.columns = n, (n - 1 - np.arange(outputs + 1)) % n
        terms = ({i for i in range(min(n, 17)) if j >> i & 1} for j in range(sparsity - 1))
        self.common = Polynomial([*terms, range(max(n - 1 - degree, 0), n - 1)])
        chosen = (*range(outputs, 1, -1), 0)
        self.h = {j: self.common + Polynomial([(self.columns[j],)]) for j in chosen}
        self.box, self.spoiled = Watched(n, self.answers), list[tuple[Bits, list[int]]]()

    def answers(self, points: Bits) -> Bits:
        answers: Bits = self.common.evaluate(points)[:, None] ^ points.take(self.columns, axis=1)
        for point, outputs in self.spoiled:
            answers[np.ix_((points == point).all(axis=1), outputs)] ^= 1
        return answers

    def memory(self, **task: Any) -> Memory:
        return Memory(Oracle.from_batch(self.box.ask_many, self.n), Task(self.n, None, None, 0.1, 0.1, **task))

    def wrong_sets(self) -> list[list[int]]:
        """Each end alone, and then all, of which a sum or a parity could lose track."""
        outputs = list(self.h)
        return [outputs[:1], outputs[-1:], outputs] if len(outputs) > 1 else [outputs]


def require_just(point: Bits, found: Bits | None) -> None:
    require(found is not None and set(rows([found])) == {point.tobytes()}, "it does not return just the wrong point")


@CLAIM.statement(
    sampled(
        n=log_uniform(2**14),
        count=log_uniform(1000),
        outputs=log_uniform(20),
        sparsity=log_uniform(30),
        odds=among(1, 5),
        remembered=among(1, 4),
        seed=seeds,
        examples=(8, 150, 1500),
    ),
    exhaustive(
        Along(
            *COMPARING,
            n=UpTo(2**17),
            count=UpTo(2**16 + 1),
            outputs=UpTo(2**11),
            sparsity=UpTo(2**13),
            degree=UpTo(300),
            remembered=UpTo(2**16 + 1),
            round_cost=UpTo(10**18),
        )
    ),
    exhaustive(Along(comparing, odds=UpTo(10**400), quiet=UpTo(10**300, least=3))),
    exhaustive(
        listed(
            {"n": 2**16 + 1, "remembered": batch_limit(2**16 + 1) * 3 // 2},
            {"count": 2**16 + 1},
            {"outputs": 1025},
            {"n": 12, "count": 600, "sparsity": 120, "outputs": 66},
            {"n": 17, "count": 5000, "sparsity": 600},
        )
    ),
    control=Control("remembered answers count", trust_answers=True),
    reference_only=True,
)
def draws(
    n: int = 20,
    count: int = 18,
    outputs: int = 1,
    sparsity: int = 1,
    degree: int = 1,
    odds: int = 1,
    quiet: int = 0,
    remembered: int = 4,
    round_cost: int = 0,
    seed: int = 0,
    *,
    trust_answers: bool = False,
) -> None:
    """A comparison on draws passes only if the box is asked anew at each of its count of them, whatever is
    remembered. It finds a single draw at which h is wrong, and returns no point where all outputs are right.

    The density has these `odds`, and a noise of 1/`quiet` is promised.
    """
    n, count, p = max(n, degree + (degree > 1)), max(count, remembered), Fraction(odds, odds + 1)
    nearly, early = Nearly(n, outputs, sparsity, degree), Source(seed).bits(p, remembered, n)
    task = {"trust_answers": trust_answers, "round_cost": round_cost, "noise": quiet and 1 / quiet}

    def compared(f: Memory) -> Bits | None:
        return comparing.wrong_at_draws(f, nearly.h, p, count, Source(seed))

    f, source = nearly.memory(**task), RecordingSource(seed)
    f.answers(early)  # as if the search had met the test's first points
    nearly.box.batches.clear()
    require(comparing.wrong_at_draws(f, nearly.h, p, count, source) is None, "a right hypothesis fails")
    drawn = require_asked(source, nearly.box.points, p, count, as_often=True)
    # The next test has draws and a hypothesis of its own.
    del nearly.box.batches[:], source.draws[:]
    require(comparing.wrong_at_draws(f, nearly.h, p, few := min(count, 18), source) is None, "it fails a second test")
    require_asked(source, nearly.box.points, p, few, as_often=True)
    nearly.h[0] += 1
    require(comparing.wrong_at_draws(f, nearly.h, p, count, source) is not None, "a changed hypothesis passes")
    if count * n < 2**14:
        in_one_batch = nearly.memory(**task | {"round_cost": count, "repeatable": not quiet})
        require(compared(in_one_batch) is not None, "a hypothesis passes that is wrong at every draw")
    nearly.h[0] += 1
    for wrong_outputs in nearly.wrong_sets():
        nearly.spoiled = [(drawn[-1], wrong_outputs)]
        wrong = compared(nearly.memory(**task))
        require_just(drawn[-1], wrong)
    # Now the memory holds right answers at all draws, and the box has changed at one.
    with suppress(OracleError):
        nearly.spoiled = [(drawn[count // 2 if seed else -1], nearly.wrong_sets()[0])]
        require(compared(f) is not None, "what was remembered passes h")


@CLAIM.statement(
    exhaustive(Along(questions, n=UpTo(2**14, least=30), count=UpTo(2**11), outputs=UpTo(2**9), quiet=(0, 10))),
    control=Control("logged answers count", trust_answers=True),
    reference_only=True,
)
def logged(quiet: int, n: int = 30, count: int = 18, outputs: int = 2, *, trust_answers: bool = False) -> None:
    """So it does where a log holds the answers at all but the last draws, and only some outputs are chosen."""
    nearly = Nearly(n, outputs)
    task = Task(n, None, None, 0.1, 0.1, noise=quiet and 1 / quiet, trust_answers=trust_answers)
    adapter, h = Oracle.from_batch(nearly.box.ask_many, n).adapter, dict(enumerate(nearly.h.values()))
    with TemporaryDirectory() as folder:
        for draws in count, count + 2:
            with closing(Log(Path(folder, "log"), n, noisy=quiet > 0)) as log:
                log.begin(0, {})
                nearly.box.batches.clear()
                f, source = Memory(Meter(adapter, output=[*nearly.h], log=log), task), RecordingSource(0)
                require(comparing.wrong_at_draws(f, h, stop.HALF, draws, source) is None, "a right hypothesis fails")
    require_asked(source, nearly.box.points, stop.HALF, count + 2)


@CLAIM.statement(
    exhaustive(Along(comparing, outputs=UpTo(2**13), sparsity=UpTo(2**13), degree=UpTo(2**17))),
    control=Control("the first output's size", most=lambda h: next(iter(h.values())).sparsity),
    reference_only=True,
)
def sizes(outputs: int = 3, sparsity: int = 2, degree: int = 2, *, most: Procedure = comparing.most_monomials) -> None:
    """A test is planned for the number of outputs, and for the most monomials and the highest degree of any."""
    largest = Polynomial([range(degree), *((degree + j,) for j in range(sparsity - 1))])
    for place in {0, outputs - 1}:
        h = dict.fromkeys(range(outputs), ZERO) | {place: largest}
        found = comparing.output_count(h), most(h), comparing.highest_degree(h)
        require(found == (outputs, sparsity, degree), f"it finds {found}")


@CLAIM.statement(
    exhaustive(Along(comparing.evaluator, n=UpTo(26), outputs=UpTo(2**9))),
    control=Control("an output is left out", evaluator=lambda h, *rest: comparing.evaluator({0: h[0]}, *rest)),
    reference_only=True,
)
def long_tests(n: int = 5, outputs: int = 1, *, evaluator: Procedure = comparing.evaluator) -> None:
    """For a test so long that a table of h pays, the values that the box is compared with are still those of h."""
    h = {j: Polynomial([(0,), ((j + 1) % n, n - 1), ()]) for j in range(outputs)}
    points = Source(0).bits(stop.HALF, 40, n)
    expected = np.stack([polynomial.evaluate(points) for polynomial in h.values()], axis=1)
    require(np.array_equal(evaluator(h, n, 10**30)(points), expected), "it has other values")


@CLAIM.statement(
    exhaustive(Along(comparing, n=UpTo(12), count=UpTo(2**9), outputs=UpTo(2**9))),
    exhaustive(Along(comparing.swept, n=UpTo(21, least=9), count=(1,))),
    exhaustive(listed({"n": 18, "count": 1})),
    control=Control("a sweep fewer", compare=lambda f, h, count: comparing.wrong_on_cube(f, h, count - 1)),
    reference_only=True,
)
def cube_(n: int = 3, count: int = 2, outputs: int = 1, *, compare: Procedure = comparing.wrong_on_cube) -> None:
    """Each sweep asks the box at every point, also where that takes several batches, and finds a single wrong one."""
    nearly, top = Nearly(n, outputs), np.ones(n, np.uint8)
    require(compare(nearly.memory(), nearly.h, count) is None, "a right hypothesis fails")
    times = np.bincount(nearly.box.points @ (1 << np.arange(n)), minlength=2**n).min()
    require(times >= count, f"{count} sweeps asked some point {times} times")
    for wrong_outputs in nearly.wrong_sets():
        nearly.spoiled = [(top, wrong_outputs)]
        wrong = compare(nearly.memory(), nearly.h, count)
        require_just(top, wrong)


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
    exhaustive(
        Along(noise, comparing, lead=UpTo(2**15 + 1), round_cost=UpTo(10**18), count=UpTo(2**11), outputs=UpTo(2**9))
    ),
    exhaustive(listed({"lead": 1500}, {"lead": 1500, "round_cost": 1000}, {"lead": 40, "round_cost": 1000})),
    control=Control("more agree", agreeing=lambda first: 2 * first),
    reference_only=True,
)
def long_votes(
    lead: int = 4,
    round_cost: int = 0,
    count: int = 1,
    outputs: int = 1,
    *,
    agreeing: Procedure = lambda first: first // 2,
) -> None:
    """However much noise is promised, and so however long the vote, a disagreement stands unless as many answers at
    its point agree. Here a few refute h, half as many agree, and all later ones refute it. A vote needs about `lead`.
    """
    times, first = Counter[bytes](), min(lead // 2 + 1, 70)

    def box(points: Bits) -> Bits:
        answers = np.zeros((len(points), outputs), np.uint8)
        for row, key in enumerate(rows([points])):
            times[key] += 1
            answers[row, -1] = not first < times[key] <= first + agreeing(first)
        return answers

    rate = 1 / (1 + 1000 ** (1 / lead))
    f = Memory(Oracle.from_batch(box, 64), Task(64, None, None, 0.1, 0.1, round_cost=round_cost, noise=rate))
    with suppress(OracleError):
        wrong = comparing.wrong_at_draws(f, dict.fromkeys(range(outputs), ZERO), stop.HALF, count, Source(0))
        require(wrong is not None, "the draw is dismissed")


@CLAIM.statement(
    exhaustive(Along(*COMPARING, noise, count=UpTo(2**11), outputs=UpTo(2**9), sure=UpTo(10**300), quiet=(0, 10))),
    exhaustive(listed({"sure": 10**300, "quiet": 100}, {"sure": 10**300, "quiet": 3})),
    control=Control("the memory is believed", confirm=Memory.answers),
    reference_only=True,
)
def confirms(
    quiet: int, count: int = 2, outputs: int = 1, sure: int = 100, *, confirm: Procedure = Memory.confirm
) -> None:
    """The evidence that a promise is false is asked anew at each point. If all of it is still remembered, a change in
    its last bit is an error. Under a noise of 1/`quiet`, each bit gets a lead that noise reaches in any of them with
    probability 1/`sure` at most.
    """
    nearly, points, delta = Nearly(64, outputs), Source(0).bits(stop.HALF, count, 64), 1 / (sure + 1)
    f = Memory(Oracle.from_batch(nearly.box.ask_many, 64), Task(64, 1, 1, 0.1, delta, noise=quiet and 1 / quiet))
    f.answers(points)
    nearly.box.batches.clear()
    confirm(f, points)
    times = Counter(rows(nearly.box.batches))
    lead = min(times[key] for key in rows([points]))
    is_enough = (quiet - 1) ** lead >= count * (outputs + 1) * sure if quiet else lead > 0
    require(is_enough, f"some point is asked {lead} times")
    asked = nearly.box.queries
    f.answers(points)
    if not quiet and nearly.box.queries == asked:
        nearly.spoiled = [(points[-1], [outputs])]
        with suppress(OracleError):
            confirm(f, points)
            require(False, "a changed answer goes unnoticed")


@CLAIM.statement(
    exhaustive(Along(*COMPARING, n=UpTo(2**20, least=16), count=UpTo(2**17, least=5), outputs=UpTo(2**13))),
    # Among so many, two keys of 32 bits are likely to be equal.
    exhaustive(listed({"n": 257, "count": 2**17})),
    control=Control("a point is cut short", asked=lambda x: x & (np.arange(x.shape[1]) < 256)),
)
def remembers(n: int = 20, count: int = 9, outputs: int = 16, *, asked: Procedure = np.asarray) -> None:
    """The memory gives each point its own answer, among random points and ones that differ in a single variable."""
    points = Source(0).bits(stop.HALF, count, n)
    points[1:5] = points[0]
    points[range(1, 5), telling := [n - 1, n - 2, n // 2, 0]] ^= 1
    telling = [*telling, *(j % n for j in range(1, outputs))][:outputs][::-1]
    f = Memory(Oracle.from_batch(lambda x: x[:, telling], n), Task(n, None, None, 0.1, 0.1, repeatable=True))
    for some in points[:2], points, np.concatenate([points[:20], points[-20:], points[:2] ^ 1, points[:2] ^ 1]):
        require(np.array_equal(f.answers(asked(some)), some[:, telling]), "a point gets another's answer")
    few: Bits = np.concatenate([points[:5], points[:5] ^ 1] * 2)
    require([f.word(x) for x in from_rows(few)] == from_rows(few[:, telling]), "one point gets another's answer")


@CLAIM.statement(
    exhaustive(Along(sifting, comparing, outputs=UpTo(2**9), biased=UpTo(2**13), uniform=UpTo(2**13), n=(40,))),
    exhaustive(Along(sifting, comparing, outputs=UpTo(2**9), sweeps=UpTo(65), n=(3,))),
    control=Control("no uniform draws", sift=lambda f, h, test, s: sifting.sift(f, h, test._replace(uniform=0), s)),
    reference_only=True,
)
def sifted(
    n: int, outputs: int = 3, biased: int = 18, uniform: int = 18, sweeps: int = 1, *, sift: Procedure = sifting.sift
) -> None:
    """Sifting asks the box anew at all the draws and sweeps of its test. It drops each output that is wrong at one of
    them, however many were dropped before, and keeps the others unchanged.
    """
    nearly, source = Nearly(n, outputs + 3), RecordingSource(0)
    test = stop.StopTest(n, Fraction(2, 3), biased, uniform, sweeps if n < 10 else 0)
    require(sift(nearly.memory(), nearly.h, test, source) == nearly.h, "a right output is dropped")
    asked, lasts = nearly.box.points, [np.ones(n, np.uint8)] * bool(test.sweeps)
    for p, count in (test.density, biased), (stop.HALF, uniform):
        lasts.append(require_asked(source, asked, p, count, as_often=True)[-1])
    require(len(asked) >= test.draws, f"it asks {len(asked):,} points of {test.draws:,}")
    right, *wrong = nearly.h
    early = [(asked[0], wrong[len(lasts) :])]
    nearly.spoiled = [*early, *((point, [j]) for point, j in zip(lasts, wrong, strict=False))]
    kept = sift(nearly.memory(), nearly.h, test, Source(0))
    require(kept == {right: nearly.h[right]}, f"it keeps the outputs {[*kept][:9]}, and only {right} is right")
    # One batch, at each point of which an output is wrong.
    nearly.spoiled, h = [], {right: nearly.h[right], 0: nearly.h[0] + 1}
    kept = sift(nearly.memory(round_cost=uniform, repeatable=True), h, stop.StopTest(n, uniform=uniform), Source(0))
    require([*kept] == [right], "it keeps an output that is wrong at every draw")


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
