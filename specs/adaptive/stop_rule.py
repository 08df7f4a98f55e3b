"""The test on which the default learner stops."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from learner import Oracle, Polynomial, Source
from learner.adaptive import Memory, comparing, loop, stop
from learner.points import Bits, batch_limit, cube
from learner.task import Guarantee, Task
from specs.adaptive.boxes import PROMISED, Proposing, flipping
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.formulas import d, delta, epsilon, log2, p, value
from specs.recording import RecordingSource, recorded
from specs.recording import rows as points_in
from specs.scopes import From, grid
from specs.stand_ins import altered
from specs.strategies import ONE, ZERO, deltas, every_polynomial
from specs.symbolic import Eq, Expr, Formulas, Identity, Max, Min, Rational, Sum, floor, log, oo, symbols
from specs.verdicts import Case, premise, require
from specs.vocabulary.concrete import probability
from specs.ways import exhaustive, rate, sampled

CLAIM = Claim(
    id="stop-rule",
    title="The default learner stops on a bad hypothesis with probability below δ",
    place="",
    says="The j-th hypothesis is tested on fresh answers at fresh points, so many that a bad one passes with "
    "probability at most δ/(j(j+1)). Bad means that some output differs from the box where a degree is promised, and "
    "otherwise that it is more than ε from it. This holds under the promised noise, and with none promised, if all "
    "answers flip independently at one rate below 1/2.",
    latex=[r"(1 - c)^{m_j} \leq \frac{\delta}{j(j+1)}, \qquad \sum_{j \geq 1} \frac{\delta}{j(j+1)} = \delta"],
    uses=["lemma-1", "lemma-3", "smallest-monomial"],
    covers=[stop, loop, comparing],
    argued_only=["That the source's draws are independent, and the union bound over the tests of a run."],
)

j, S = symbols("j S", positive=True, integer=True)
ones, zeros, miss = symbols("ones zeros miss", nonnegative=True)
RISK = delta / (j * (j + 1))
# What is promised of the answers, and a rate at which the box may then flip them.
ANSWERS: list[tuple[dict[str, Any], Fraction]] = [
    ({"repeatable": True}, Fraction(0)),
    *(({}, Fraction(percent, 100)) for percent in (0, 1, 25, 49)),
    *(({"noise": noise}, Fraction(noise)) for noise in (0.05, 0.3)),
]


def _fewer(name: str, twentieths: int) -> Procedure:
    return altered(stop.plan_stop_test, lambda test: replace(test, **{name: getattr(test, name) * twentieths // 20}))


def _padded(size: int) -> Iterator[Case]:
    """f + h is any polynomial in {size} variables, alone or times 24 more; δ = 1/100; seven kinds of noise"""
    return ({"core": core, "n": size, "padding": padding} for core in every_polynomial(size) for padding in (0, 24))


@CLAIM.statement(
    exhaustive(_padded, (2, 3, 3)),
    control=Control("one draw in 20 left out", plan=_fewer("uniform", 19)),
    reference_only=True,
)
def rows(core: Polynomial, n: int, padding: int, *, plan: Procedure = stop.plan_stop_test) -> None:
    """Under each row, the exact probability that a bad hypothesis passes the first test is at most δ/2.

    f + h is `core` times `padding` more variables, and half of its monomials are in h.
    """
    premise(bool(core))
    degree, size = core.degree + padding, core.sparsity // 2

    def wrong(density: Fraction) -> Fraction:
        return probability(core, n, density) * density**padding

    # The last degree is a false promise, beside which ε is wanted.
    for (answers, flips), sparsity, promised in product(ANSWERS, (None, core.sparsity - size), (None, degree, 0)):
        task = Task(100, sparsity, promised, float(wrong(stop.HALF)) * 0.999, 0.01, hedged=promised == 0, **answers)
        test, passes = plan(task, size, 1), 1.0
        for chance, draws in ((wrong(test.density), test.biased), (wrong(stop.HALF), test.uniform)):
            caught = chance * (1 - 2 * flips) + (0 if task.noise else flips)
            passes *= 0**draws if caught == 1 else math.exp(draws * math.log1p(-caught))
        require(passes <= 0.005, f"for {task} and flips at {flips}, h passes with probability {passes:.3g}")


@CLAIM.statement(
    exhaustive(grid(n=From(1), delta=(0.5, 0.01, 1e-12)), (9, 12, 14)),
    control=Control("half the sweeps", plan=_fewer("sweeps", 10)),
    reference_only=True,
)
def sweeps(n: int, delta: float, *, plan: Procedure = stop.plan_stop_test) -> None:
    """A hypothesis that is wrong at one point passes the first test on the whole cube with probability at most δ/2."""
    for answers, flips in [*ANSWERS, ({}, Fraction(1, 2**n))]:  # the last is the worst rate
        test = plan(task := Task(n, None, None, 0, delta, **answers), 0, 1)
        once = 2 * float(flips) if task.noise else float(flips) * float(1 - flips) ** (2**n - 1)
        require(once**test.sweeps <= test.guarantee.delta / 2, f"for {task}, {test.sweeps} sweeps are too few")
        require(test.guarantee == Guarantee(0, 0 if task.repeatable else delta), f"it concludes '{test.guarantee}'")


@CLAIM.statement(Identity, control=Control("δ/2^(j−1) for the j-th", risk=delta / 2 ** (j - 1)))
def spending(*, risk: Expr = RISK) -> Formulas:
    """The risks of all the tests add up to δ."""
    return Eq(Sum(risk, (j, 1, oo)), delta)


@CLAIM.statement(
    exhaustive(grid(sparsity=(None, 0, 1, 2, 3), degree=(None, 0, 1, 2, 3))),
    control=Control("the degree is not checked", seen=lambda task: replace(task, degree=None)),
    reference_only=True,
)
def proper(sparsity: int | None, degree: int | None, *, seen: Procedure = lambda task: task) -> None:
    """A hypothesis with an output that breaks a promise is never tested, since the bounds would not hold for it."""
    h, task = {0: ZERO, 1: Polynomial([(0, 1), (2,)])}, Task(3, sparsity, degree, 0.1, 0.1)
    f = Memory(Oracle.of(lambda x: (0, h[1](x)), 3), task)
    try:
        loop.propose_and_test(Proposing(h), f, seen(task), Source(0))
        refused = False
    except ValueError:
        refused = True
    require(refused == (sparsity in (0, 1) or degree in (0, 1)), f"{h[1]} was {'' if refused else 'not '}refused")


def _table(size: int) -> Iterator[Case]:
    """d ≤ {size} or eight values of ε, ten pairs of s and |h|, the first three tests"""
    promises = [(None, 3), (0, 0), (1, 0), (2, 1), (2, 2), (4, 3), (5, 2), (4, 4), (16, 15), (16, 16)]
    goals: list[tuple[int | None, float]] = [(degree, 0.1) for degree in range(size + 1)]
    goals += [(None, accuracy) for accuracy in (0.999, 0.6, 0.25, 0.001, 2**-10, 2**-14, 2**-30, 1e-14)]
    for (sparsity, held), (degree, accuracy), (n, attempt) in product(promises, goals, [(64, 1), (9, 2), (64, 3)]):
        yield {"n": n, "sparsity": sparsity, "size": held, "degree": degree, "epsilon": accuracy, "attempt": attempt}


def _cheapest_row(task: Task, size: int, attempt: int) -> tuple[Fraction, Fraction, Guarantee]:
    """The number of draws before it is rounded up, their density, and what is concluded."""

    def draws(chance: Fraction) -> Fraction:
        return value(log(RISK) / log(miss), miss=1 - min(chance, stop.HALF), delta=task.delta, j=attempt)

    def row(kept: Fraction | int, cleared: Fraction | int) -> tuple[Fraction, Fraction]:
        density = value(Max(Rational(1, 2), ones / Max(ones + zeros, 1)), ones=kept, zeros=cleared)
        return draws(value(p**ones * (1 - p) ** zeros, p=density, ones=kept, zeros=cleared)), density

    total = None if task.sparsity is None else max(task.sparsity + size, 1)
    if task.degree is not None:
        degree = min(task.degree, task.n)
        cleared = degree if total is None else value(Min(d, floor(log2(S))), d=degree, S=total)
        count, density = row(degree - cleared, cleared)
        # At density 1/2, Lemma 1 gives the same bound whatever the sparsity.
        return count, density, Guarantee(0, task.delta, task.sparsity if 2 * density > 1 else None, task.degree)
    uniform = draws(Fraction(task.epsilon))
    if total is not None:
        smallest = value(-floor(-log2(S / epsilon)) - 1, S=total, epsilon=task.epsilon)
        count, density = row(smallest, value(floor(log2(S)), S=total))
        if math.ceil(count) < math.ceil(uniform):
            return count, density, Guarantee(task.epsilon, task.delta, task.sparsity)
    return uniform, stop.HALF, Guarantee(task.epsilon, task.delta)


@CLAIM.step(
    exhaustive(_table, (12, 24, 40)),
    control=Control("S = s, without |h|", plan=lambda task, _, attempt: stop.plan_stop_test(task, 0, attempt)),
    reference_only=True,
)
def table(
    n: int,
    sparsity: int | None,
    size: int,
    degree: int | None,
    epsilon: float,
    attempt: int,
    *,
    plan: Procedure = stop.plan_stop_test,
) -> None:
    """Each test has the density, the number of draws and the conclusion of the cheapest row that applies."""
    task = Task(n, sparsity, degree, epsilon, 0.01)
    test, (count, density, guarantee) = plan(task, size, attempt), _cheapest_row(task, size, attempt)
    if math.ceil(count) >= plan(replace(task, epsilon=0), size, attempt).draws:
        require(test.sweeps > 0, f"{test} is planned, not the whole cube")
        return
    most = math.ceil(count * (1 + Fraction(1, 10**11)))  # logarithms are rounded
    require(count <= test.draws <= most, f"{test.draws} draws are planned where the table gives {float(count):.2f}")
    require(math.isclose(test.density, density), f"the density is {test.density}, not {float(density)}")
    require(test.guarantee == guarantee, f"the test concludes '{test.guarantee}', not '{guarantee}'")


@CLAIM.aside(
    sampled(PROMISED, delta=deltas),
    control=Control("remembered answers count", trust_answers=True),
    reference_only=True,
)
def draws(
    f: Polynomial,
    n: int,
    degree: int | None,
    sparsity: int | None,
    seed: int,
    delta: float,
    *,
    trust_answers: bool = False,
) -> None:
    """A test passes only if the box itself agrees at each planned draw, and fails only where h is wrong."""
    task = Task(n, sparsity, degree, 0.02, delta, trust_answers=trust_answers)
    (box, asked), source = recorded(f, n), RecordingSource(seed)
    memory = Memory(box, task)
    lacking = Polynomial(sorted(f.monomials, key=lambda monomial: (len(monomial), monomial))[:-1])
    for attempt, h in enumerate([f, lacking, ZERO, f], 1):
        del asked[:], source.draws[:]
        wrong = stop.run_stop_test(memory, {0: h}, test := stop.plan_stop_test(task, h.sparsity, attempt), source)
        require({draw.p for draw in source.draws} <= {test.density}, f"the density is not {test.density}")
        drawn = np.concatenate([draw.bits for draw in source.draws] or [cube(n)] * test.sweeps)
        if wrong is None:
            require(len(drawn) == test.draws, f"{h} passed on {len(drawn)} draws, not {test.draws}")
            require(Counter(points_in([drawn])) <= Counter(points_in(asked)), "the box was not asked at every draw")
            require(not (f + h).evaluate(drawn).any(), f"{h} passed, although it is wrong at a draw")
        else:
            require(len(wrong) > 0 and (f + h).evaluate(wrong).all(), "h is right at a point that was returned")


@CLAIM.aside(
    exhaustive(grid(n=(1, 2, 3, 18), count=(1, 2))),
    control=Control("a sweep fewer", compare=lambda f, h, count: comparing.wrong_on_cube(f, h, count - 1)),
    reference_only=True,
)
def cube_(n: int, count: int, *, compare: Procedure = comparing.wrong_on_cube) -> None:
    """Each sweep asks the box at every point, also where that takes several batches."""
    times = np.zeros(2**n, np.intp)

    def box(points: Bits) -> Bits:
        require(len(points) <= 2 * batch_limit(n), "a batch is far over the limit")
        np.add.at(times, points @ (1 << np.arange(n)), 1)
        return np.zeros(len(points), np.uint8)

    compare(Memory(Oracle.from_batch(box, n), Task(n, None, None, 0, 0.1)), {0: ZERO}, count)
    require(times.min() >= count, f"{count} sweeps asked some point {times.min()} times")


@CLAIM.aside(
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
