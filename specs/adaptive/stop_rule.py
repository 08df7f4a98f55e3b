"""The test on which the default learner stops."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source
from learner.adaptive import stop
from learner.points import batch_limit
from learner.task import Guarantee, Task
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Sampled
from specs.claim import Claim, Part
from specs.formulas import d, delta, epsilon, log2, p, value
from specs.recording import RecordingSource, as_drawn, recorded, rows
from specs.stand_ins import altered
from specs.strategies import ZERO, deltas, every_polynomial, targets, with_more
from specs.symbolic import Eq, Expr, Formulas, Identity, Max, Min, Rational, Sum, floor, log, oo, symbols
from specs.verdicts import Case, premise, require
from specs.vocabulary.concrete import probability

j, S = symbols("j S", positive=True, integer=True)
ones, zeros, chance = symbols("ones zeros chance", nonnegative=True)

RISK = delta / (j * (j + 1))
DRAWS = log(RISK) / log(1 - chance)
DENSITY = Max(Rational(1, 2), ones / Max(ones + zeros, 1))
CHANCE = p**ones * (1 - p) ** zeros
LEMMA_3_ZEROS = Min(d, floor(log2(S)))
SMALLEST_ZEROS = floor(log2(S))
SMALLEST_ONES = -floor(-log2(S / epsilon)) - 1


def cheapest_row(task: Task, size: int, attempt: int) -> tuple[Fraction, Fraction, Guarantee]:
    """The table: the number of draws before it is rounded up, their density, and what is concluded."""

    def draws(success: Fraction) -> Fraction:
        return Fraction(1) if success == 1 else value(DRAWS, chance=success, delta=task.delta, j=attempt)

    def row(kept: Fraction | int, cleared: Fraction | int) -> tuple[Fraction, Fraction]:
        density = as_drawn(value(DENSITY, ones=kept, zeros=cleared))
        return draws(value(CHANCE, p=density, ones=kept, zeros=cleared)), density

    total = None if task.sparsity is None else max(task.sparsity + size, 1)
    if task.degree is not None:
        degree = min(task.degree, task.n)
        cleared = degree if total is None else value(LEMMA_3_ZEROS, d=degree, S=total)
        count, density = row(degree - cleared, cleared)
        # At density 1/2, Lemma 1 gives the same bound whatever the sparsity.
        return count, density, Guarantee(0, task.delta, task.sparsity if 2 * density > 1 else None, task.degree)
    uniform = draws(Fraction(task.epsilon))
    if total is not None:
        count, density = row(value(SMALLEST_ONES, S=total, epsilon=task.epsilon), value(SMALLEST_ZEROS, S=total))
        if math.ceil(count) < math.ceil(uniform):
            return count, density, Guarantee(task.epsilon, task.delta, task.sparsity)
    return uniform, Fraction(1, 2), Guarantee(task.epsilon, task.delta)


def follows_the_table(
    n: int,
    sparsity: int | None,
    size: int,
    degree: int | None,
    epsilon: float,
    attempt: int,
    *,
    plan: Procedure = stop.plan_stop_test,
) -> None:
    task = Task(n, sparsity, degree, epsilon, 0.01)
    test, (count, density, guarantee) = plan(task, size, attempt), cheapest_row(task, size, attempt)
    if math.ceil(count) >= 2**n:
        require(test == stop.StopTest(None, 2**n, Guarantee(0, 0)), f"{test} is planned, not the whole cube")
        return
    # Unless one draw is certain, the code works in floats and may round up by one part in 10^11.
    most = 1 if count == 1 else math.ceil(count * (1 + Fraction(1, 10**11)))
    require(count <= test.draws <= most, f"{test.draws} draws are planned where the table gives {float(count):.2f}")
    require(test.density == density, f"the density is {test.density}, not {float(density)}")
    require(test.guarantee == guarantee, f"the test concludes '{test.guarantee}', not '{guarantee}'")


def table_cases(largest: int) -> Iterator[Case]:
    promises = [(None, 3), (0, 0), (1, 0), (2, 1), (2, 2), (4, 3), (5, 2), (4, 4), (16, 15), (16, 16)]
    goals: list[tuple[int | None, float]] = [(degree, 0.1) for degree in range(largest + 1)]
    goals += [(None, accuracy) for accuracy in (0.999, 0.6, 0.25, 0.001, 2**-10, 2**-14, 2**-30, 1e-14)]
    for (sparsity, size), (degree, accuracy), (n, attempt) in product(promises, goals, [(64, 1), (9, 2), (64, 3)]):
        yield {"n": n, "sparsity": sparsity, "size": size, "degree": degree, "epsilon": accuracy, "attempt": attempt}


def bad_hypothesis_rarely_passes(
    core: Polynomial, n: int, padding: int, *, plan: Procedure = stop.plan_stop_test
) -> None:
    """f + h is `core` times `padding` more variables, and half of its monomials are in h."""
    premise(core)
    degree, distance = core.degree + padding, probability(core, n, Fraction(1, 2)) / 2**padding
    size = core.sparsity // 2
    for sparsity, promised in product((None, core.sparsity - size), (None, degree)):
        test = plan(Task(100, sparsity, promised, float(distance) * 0.999, 0.01), size, 1)
        density = Fraction(test.density)
        caught = probability(core, n, density) * density**padding
        passes = 0 if caught == 1 else math.exp(test.draws * math.log1p(-caught))
        require(passes <= 0.005, f"with s = {sparsity} and d = {promised}, h passes with probability {passes:.3g}")


def padded_polynomials(n: int) -> Iterator[Case]:
    return ({"core": core, "n": n, "padding": padding} for core in every_polynomial(n) for padding in (0, 24))


def spending(*, risk: Expr = RISK) -> Formulas:
    return Eq(Sum(risk, (j, 1, oo)), delta)


def draws_afresh(
    f: Polynomial,
    n: int,
    degree: int | None,
    sparsity: int | None,
    seed: int,
    delta: float,
    *,
    rule: Procedure = stop.StopRule,
) -> None:
    task = Task(n, sparsity, degree, 0.02, delta)
    (box, asked), source = recorded(f, n), RecordingSource(seed)
    judge = rule(box, task, source).judge
    lacking = Polynomial(sorted(f.monomials, key=lambda monomial: (len(monomial), monomial))[:-1])
    for attempt, h in enumerate([f, lacking, ZERO, f], 1):
        del asked[:], source.draws[:]
        verdict, test = judge(h), stop.plan_stop_test(task, h.sparsity, attempt)
        points = rows(asked)
        if test.density is None:
            require(len(set(points)) == len(points) == 2**n, "the test did not ask every point once")
        else:
            require(points == rows([draw.bits for draw in source.draws]), "the points asked are not fresh draws")
            require({draw.p for draw in source.draws} == {test.density}, f"the density is not {test.density}")
            sizes = [len(batch) for batch in asked]
            growing = [16 * 4**i for i in range(len(sizes))]
            require(sizes[:-1] == growing[:-1] and sizes[-1] <= growing[-1], f"the batches had sizes {sizes}")
        every = np.concatenate(asked)
        wrong = every[(f + h).evaluate(every) == 1]
        if len(wrong):
            require(not isinstance(verdict, Guarantee), f"{h} passed, although it was seen to be wrong")
            require(rows([verdict]) == rows([wrong]), "the points returned are not those where h is wrong")
        else:
            require(verdict == test.guarantee, f"{h} was never wrong, and the verdict is {verdict}")
            require(len(points) == test.draws, f"{h} passed on {len(points)} draws, not {test.draws}")


def refuses_improper(sparsity: int | None, degree: int | None, *, rule: Procedure = stop.StopRule) -> None:
    h = Polynomial([(0, 1), (2,)])
    try:
        rule(Oracle.of(h, 3), Task(3, sparsity, degree, 0.1, 0.1), Source(0)).judge(h)
        refused = False
    except ValueError:
        refused = True
    require(refused == (sparsity in (0, 1) or degree in (0, 1)), f"{h} was {'' if refused else 'not '}refused")


def covers_the_cube(n: int, *, points: Procedure = stop.StopTest.points) -> None:
    batches = list(points(stop.StopTest(None, 2**n, Guarantee(0, 0)), n, Source(0)))
    require(all(0 < len(batch) <= batch_limit(n) for batch in batches), "a batch is empty or over the limit")
    numbers = np.concatenate([batch @ 2.0 ** np.arange(n) for batch in batches])
    require(np.array_equal(numbers, np.arange(2**n)), "the batches are not every point once")


def _forgetful(box: Oracle, task: Task, source: Source) -> Any:
    rule = stop.StopRule(box, task, source)
    rule.judge = lambda h: stop.StopRule(box, task, source).judge(h)  # type: ignore[method-assign]
    return rule


def _with_optional_promises(case: dict[str, Any], dropped: set[str]) -> dict[str, Any]:
    return case | dict.fromkeys(dropped)


# Targets with each choice of what is promised.
PROMISED = st.builds(_with_optional_promises, targets(max_degree=5), st.sets(st.sampled_from(["sparsity", "degree"])))

CLAIM = Claim(
    id="stop-rule",
    title="The default learner stops on a bad hypothesis with probability below δ",
    place="",
    says="The j-th hypothesis is tested on fresh points, so many that a bad one passes with probability at most "
    "δ/(j(j+1)). Bad means different from the box where a degree is promised, and otherwise more than ε from it.",
    latex=[r"(1 - c)^{m_j} \leq \frac{\delta}{j(j+1)}, \qquad \sum_{j \geq 1} \frac{\delta}{j(j+1)} = \delta"],
    uses=["lemma-1", "lemma-3", "smallest-monomial"],
    covers=[stop],
    argued_only=["That the source's draws are independent, and the union bound over the tests of a run."],
    parts=[
        Part(
            "table",
            "Each test has the density, the number of draws and the conclusion of the cheapest row that applies.",
            [
                Exhaustive(
                    follows_the_table,
                    cases=table_cases,
                    size=ByProfile(12, 24, 40),
                    scope="d ≤ {size} or eight values of ε, ten pairs of s and |h|, the first three tests",
                    control=Control(
                        "S = s, without |h|", plan=lambda task, _, attempt: stop.plan_stop_test(task, 0, attempt)
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "rows",
            "Under each row, the exact probability that a bad hypothesis passes the first test is at most δ/2.",
            [
                Exhaustive(
                    bad_hypothesis_rarely_passes,
                    cases=padded_polynomials,
                    size=ByProfile(2, 3, 3),
                    scope="f + h is any polynomial in {size} variables, alone or times 24 more; δ = 1/100",
                    control=Control(
                        "one draw in 20 left out",
                        plan=altered(stop.plan_stop_test, lambda test: replace(test, draws=test.draws * 19 // 20)),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "spending",
            "The risks of all the tests add up to δ.",
            [Identity(spending, control=Control("δ/2^(j−1) for the j-th", risk=delta / 2 ** (j - 1)))],
        ),
        Part(
            "draws",
            "A test asks only points that it draws itself, and passes only when all of the planned number agree.",
            [
                Sampled(
                    draws_afresh,
                    given=with_more(PROMISED, delta=deltas),
                    scope="four hypotheses in a row; n ≤ 8 or 63 to 65, d ≤ 5, s ≤ 8",
                    control=Control("every test spends δ/2", rule=_forgetful),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "proper",
            "A hypothesis that breaks a promise is never tested, since the bounds would not hold for it.",
            [
                Exhaustive(
                    refuses_improper,
                    cases=lambda size: (
                        {"sparsity": s, "degree": degree} for s, degree in product([None, *range(size + 1)], repeat=2)
                    ),
                    size=ByProfile(3, 3, 3),
                    scope="x0*x1 + x2 under every promise up to {size}",
                    control=Control(
                        "the degree is not checked",
                        rule=lambda box, task, source: stop.StopRule(box, replace(task, degree=None), source),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "cube",
            "Where the whole cube is cheaper than the draws, the test asks every point of it.",
            [
                Exhaustive(
                    covers_the_cube,
                    cases=lambda size: ({"n": n} for n in (1, 2, 3, size)),
                    size=ByProfile(18, 19, 20),
                    scope="n ≤ 3, and n = {size}, which takes several batches",
                    control=Control(
                        "all zeros left out",
                        points=altered(stop.StopTest.points, lambda batches: [batch[1:] for batch in batches]),
                    ),
                    reference_only=True,
                )
            ],
        ),
    ],
)
