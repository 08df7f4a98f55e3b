"""The default learner from end to end."""

from dataclasses import replace
from typing import Any

import learner
from learner import BudgetError, Oracle, Polynomial, Source
from learner.adaptive import learn_adaptively, loop, memory
from learner.adaptive.stop import StopRule, plan_stop_test
from learner.points import Bits
from learner.polynomial import Monomial
from learner.task import Guarantee, Task
from specs.adaptive.stop_rule import PROMISED
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Claim, Part
from specs.paper.corners import corner, never_fails
from specs.recording import recorded, rows
from specs.stand_ins import altered
from specs.strategies import ONE, ZERO, subcube
from specs.verdicts import Case, require


def proper(
    f: Polynomial, n: int, degree: int | None, sparsity: int | None, seed: int, *, learn: Procedure = learner.learn
) -> None:
    h = learn(f, n, sparsity=sparsity, degree=degree, epsilon=0.05, seed=seed).polynomial
    require(sparsity is None or h.sparsity <= sparsity, f"{h} has more monomials than promised")
    require(degree is None or h.degree <= degree, f"{h} has a higher degree than promised")
    require(all(variable < n for variable in h.variables), f"{h} has a variable that the box lacks")


def asks_once(
    f: Polynomial,
    n: int,
    degree: int | None,
    sparsity: int | None,
    seed: int,
    *,
    algorithm: Procedure = learn_adaptively,
) -> None:
    box, asked = recorded(f, n)
    algorithm(box, Task(n, sparsity, degree, 0.05, 0.01), Source(seed), set())
    points = rows(asked)
    require(len(set(points)) == len(points), f"{len(points) - len(set(points))} points were asked twice")


def accurate(
    f: Polynomial,
    n: int,
    degree: int | None,
    sparsity: int | None,
    epsilon: float,
    delta: float,
    seed: int,
    *,
    learn: Procedure = learner.learn,
) -> bool:
    h = learn(f, n, sparsity=sparsity, degree=degree, epsilon=epsilon, delta=delta, seed=seed).polynomial
    return bool(f.distance(h) <= (epsilon if degree is None else 0))


class Stubborn:
    """A useless search. It proposes 0 a dozen times, however often that is refuted, and only then f."""

    def __init__(self, f: Polynomial) -> None:
        self._proposals = iter([ZERO] * 12)
        self._f = f

    def propose(self) -> Polynomial:
        return next(self._proposals, self._f)

    def correct(self, points: Bits) -> None:
        pass


def survives_useless_search(
    f: Polynomial,
    n: int,
    degree: int | None,
    sparsity: int | None,
    epsilon: float,
    delta: float,
    seed: int,
    *,
    algorithm: Procedure = learn_adaptively,
) -> bool:
    task = Task(n, sparsity, degree, epsilon, delta)
    h, _ = algorithm(Oracle.of(f, n), task, Source(seed), set(), search=lambda *_: Stubborn(f))
    return bool(h == f)


def refuses_at_once(sparsity: int | None, degree: int | None, *, learn: Procedure = learner.learn) -> None:
    needed = plan_stop_test(Task(64, sparsity, degree, 2**-20, 0.01), sparsity or 0, 1).draws
    for budget in (needed - 1, needed):
        # The box fails at its first query, which tells a refusal from a start without paying for a run.
        try:
            learn(lambda _: None, 64, sparsity=sparsity, degree=degree, epsilon=2**-20, max_queries=budget)
        except (BudgetError, learner.OracleError) as error:
            refused = isinstance(error, BudgetError) and not error.queries
            require(refused == (budget < needed), f"a test of {needed} draws with a budget of {budget}: {error}")
        else:
            require(False, "a box that never answers was learned")


def _spendthrift(oracle: Oracle, task: Task, source: Source, _: object, search: Procedure) -> Any:
    proposer = search()
    while not isinstance(verdict := StopRule(oracle, task, source).judge(h := proposer.propose()), Guarantee):
        pass
    return h, verdict


def _learning_twice(box: Oracle, task: Task, source: Source, found: set[Monomial]) -> Any:
    learn_adaptively(box, task, source, set())
    return learn_adaptively(box, task, source, found)


def _case(f: Polynomial, degree: int | None, sparsity: int | None, epsilon: float, delta: float) -> Case:
    return {"f": f, "n": 24, "degree": degree, "sparsity": sparsity, "epsilon": epsilon, "delta": delta}


PLUS_ONE = Control(
    "1 added", learn=altered(learner.learn, lambda result: replace(result, polynomial=result.polynomial + ONE))
)
SHAPES = [
    {**corner("x63*x64 + x0 + 1", 65), "epsilon": 0.05, "degree": None},
    {**corner("x0*x1*x2*x3*x4*x5 + x6", 20), "epsilon": 0.05},
    {**corner("x0*x1 + x2*x3 + x4*x5 + x6*x7 + x8*x9 + x10", 20), "epsilon": 0.05, "degree": None, "sparsity": None},
]

CLAIM = Claim(
    id="adaptive",
    title="The default learner",
    place="",
    says="Except with probability δ, `learn` returns the box's polynomial if a degree is promised, and otherwise "
    "one within ε of it. The result keeps the promises. This holds whatever the search does.",
    latex=[r"\Pr\left[\,\Pr_x[f(x) \neq h(x)] > \epsilon\,\right] \leq \delta"],
    uses=["stop-rule", "false-promise", "certified-step"],
    covers=[loop, memory],
    argued_only=["That a run ends. Its number of queries is measured, and has no proved bound."],
    parts=[
        Part(
            "proper",
            "Under true promises, the run returns a polynomial that keeps them.",
            [
                Sampled(
                    proper,
                    given=PROMISED,
                    scope="n ≤ 8 or 63 to 65, d ≤ 5, s ≤ 8, with and without each promise",
                    control=Control(
                        "a stray monomial",
                        learn=altered(
                            learner.learn,
                            lambda result: replace(result, polynomial=result.polynomial + Polynomial([(99,)])),
                        ),
                    ),
                )
            ],
        ),
        Part(
            "accuracy",
            "The result is exact, or within ε where no degree is promised, except with probability δ.",
            [
                Rate(
                    accurate,
                    cases=[
                        _case(subcube((0, 1, 2), (22, 23)), 5, 4, 0.1, 0.01),
                        _case(subcube((0, 1), (22, 23)) + ONE, None, None, 0.05, 0.01),
                    ],
                    trials=ByProfile(40, 300, 3000),
                    scope="two subcubes at n = 24, with both promises and with none",
                    control=Control(
                        "a learner that drops a monomial",
                        learn=altered(
                            learner.learn,
                            lambda result: replace(
                                result, polynomial=Polynomial(sorted(result.polynomial.monomials)[1:])
                            ),
                        ),
                    ),
                ),
                never_fails(accurate, *SHAPES, control=PLUS_ONE),
            ],
        ),
        Part(
            "useless-search",
            "A search that keeps proposing a bad hypothesis gets it accepted with probability at most δ.",
            [
                Rate(
                    survives_useless_search,
                    cases=[
                        _case(subcube((0, 1), ()), 2, None, 0.1, 0.2),
                        _case(subcube((0, 1), ()), None, None, 0.249, 0.2),
                        _case(subcube((0, 1, 2, 3), (4,)), 5, 2, 0.1, 0.2),
                    ],
                    trials=ByProfile(150, 800, 8000),
                    scope="12 bad proposals in a row, on targets where Lemma 1, ε and Lemma 3 are tight",
                    control=Control("every test spends δ/2", algorithm=_spendthrift),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "once",
            "Neither the search nor the stop rule asks a point that was asked before.",
            [
                Sampled(
                    asks_once,
                    given=PROMISED,
                    scope="n ≤ 8 or 63 to 65, d ≤ 5, s ≤ 8",
                    control=Control("two runs that share no answers", algorithm=_learning_twice),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "refusal",
            "A run is refused before its first query just when a test for s monomials cannot fit the budget.",
            [
                Exhaustive(
                    refuses_at_once,
                    cases=lambda size: (
                        {"sparsity": s, "degree": d} for s in (None, *range(1, size + 1)) for d in (None, 12)
                    ),
                    size=ByProfile(4, 8, 32),
                    scope="s ≤ {size} or none, d = 12 or none, ε = 2^-20",
                    control=Control("twice the budget", learn=altered(learner.learn, max_queries=lambda m: 2 * m)),
                    reference_only=True,
                )
            ],
        ),
    ],
)
