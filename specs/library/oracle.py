"""Every query count that this project reports is read from an Oracle, so the Oracle must count right."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from learner import BudgetError, Oracle, OracleError, Polynomial, learn
from learner.boxes import adapters, answers, oracle
from learner.points import Bits
from learner.running import start_run
from specs.checks import ByProfile, Control, Exhaustive
from specs.claim import Claim, Part
from specs.verdicts import Case, require

Meaning = Callable[[int], Any]  # a box as a function of the int whose bit i is xi
Opener = Callable[[str, Meaning, int], Oracle]

INTERFACES = ("tuple", "int", "batch")
SINGLE = -1  # in a plan, one call of `ask`; any other entry is the size of a batch


def _number(bits: Any) -> int:
    return sum(int(bit) << i for i, bit in enumerate(bits))


def _rows(points: list[int], n: int) -> Bits:
    return np.array([[point >> i & 1 for i in range(n)] for point in points], np.uint8).reshape(-1, n)


def open_box(interface: str, meaning: Meaning, n: int) -> Oracle:
    def batch(points: Bits) -> list[Any]:
        values = [meaning(_number(row)) for row in points.tolist()]
        points[:] = 0  # a batch box may spoil its argument
        return values

    if interface == "tuple":
        return Oracle.of(lambda x: meaning(_number(x)), n)
    return Oracle.from_int(meaning, n) if interface == "int" else Oracle.from_batch(batch, n)


def _raises(kind: type[Exception], action: Callable[..., object], *arguments: object) -> bool:
    try:
        action(*arguments)
    except kind:
        return True
    return False


def interfaces_agree(n: int, table: int, *, open_box: Opener = open_box) -> None:
    values = [table >> point & 1 for point in range(1 << n)]
    points = list(range(1 << n))
    oracles = {interface: open_box(interface, values.__getitem__, n) for interface in INTERFACES}
    oracles["Polynomial"] = Oracle.of(Polynomial.from_truth_table(values), n)
    for interface, box in oracles.items():
        rows = _rows(points, n)
        require([box.ask(point) for point in points] == values, f"`ask` is wrong on a {interface} box")
        require(box.ask_many(rows).tolist() == values, f"`ask_many` is wrong on a {interface} box")
        require((rows == _rows(points, n)).all(), f"a {interface} box changed the caller's points")


def counts_are_exact(interface: str, plan: tuple[int, ...], budget: int, *, open_box: Opener = open_box) -> None:
    calls: list[int] = []

    def meaning(point: int) -> int:
        calls.append(point)
        return 0

    box = open_box(interface, meaning, 2)
    box.max_queries = budget
    queries = rounds = 0
    for step in plan:
        size = abs(step)
        if step == SINGLE:
            refused = _raises(BudgetError, box.ask, 3)
        else:
            refused = _raises(BudgetError, box.ask_many, _rows([3] * size, 2))
        require(refused == (queries + size > budget), f"{size} more after {queries}: refused is {refused}")
        if size and not refused:
            queries, rounds = queries + size, rounds + 1
        require(len(calls) == queries, f"the box was called {len(calls)} times for {queries} queries")
        require((box.queries, box.rounds) == (queries, rounds), f"it counts {box.queries} in {box.rounds} rounds")


def only_bits_pass(interface: str, answer: Any, *, open_box: Opener = open_box) -> None:
    box = open_box(interface, lambda point: answer, 1)
    refusals = [_raises(OracleError, box.ask, 0), _raises(OracleError, box.ask_many, _rows([0, 1], 1))]
    require(refusals == [answer not in (0, 1)] * 2, f"refused singly and in a batch: {refusals}")


def runs_report_their_cost(budget: int, *, learn: Callable[..., Any] = learn) -> None:
    calls: list[object] = []

    def box(x: tuple[int, ...]) -> int:
        calls.append(x)
        return x[0] ^ x[2]

    try:
        reported = learn(box, n=6, degree=1, delta=0.25, seed=budget, max_queries=budget).queries
    except BudgetError as error:
        reported = error.queries
    require(reported == len(calls), f"the box was called {len(calls)} times, but {reported} are reported")
    require(len(calls) <= budget, f"the box was called {len(calls)} times")


def _functions(size: int) -> Iterator[Case]:
    return ({"n": n, "table": table} for n in range(1, size + 1) for table in range(1 << (1 << n)))


def _plans(size: int) -> Iterator[Case]:
    for plan in product((SINGLE, 0, 1, 2), repeat=size):
        for budget, interface in product(range(2 * size + 1), INTERFACES):
            yield {"interface": interface, "plan": plan, "budget": budget}


def _answers(size: int) -> Iterator[Case]:
    for answer, interface in product((None, 0.5, "a", (0, 1), *range(-size, size + 1), 256, 257), INTERFACES):
        yield {"interface": interface, "answer": answer}


def _reversed_variables(interface: str, meaning: Meaning, n: int) -> Oracle:
    return open_box(interface, lambda point: meaning(int(f"{point:0{n}b}"[::-1], 2)), n)


def _asking_twice(interface: str, meaning: Meaning, n: int) -> Oracle:
    return open_box(interface, lambda point: meaning(point) & meaning(point), n)


def _taking_truth(interface: str, meaning: Meaning, n: int) -> Oracle:
    return open_box(interface, lambda point: bool(meaning(point)), n)


def _one_query_over(box: Any, *, max_queries: int, **keywords: Any) -> Any:
    box((0,) * keywords["n"])
    return learn(box, max_queries=max_queries, **keywords)


CLAIM = Claim(
    id="oracle",
    title="The oracle counts every query",
    place="",
    says="An Oracle passes on the box's answers however the box is written, counts exactly the points that "
    "the box is asked, and never lets it be asked more than the budget.",
    latex=[r"\mathrm{queries} = \#\{\mathrm{points\ put\ to\ the\ box}\} \leq \mathrm{max\_queries}"],
    covers=[oracle, adapters, answers, start_run],
    parts=[
        Part(
            "interfaces",
            "Tuple, int, batch and Polynomial boxes give the same answers, singly and in a batch.",
            [
                Exhaustive(
                    interfaces_agree,
                    cases=_functions,
                    size=ByProfile(3, 3, 3),
                    scope="every function of n ≤ {size} variables, at every point; commands are not covered",
                    control=Control("x0 is the highest bit", open_box=_reversed_variables),
                )
            ],
        ),
        Part(
            "counts",
            "Queries and rounds are counted exactly, and a call is refused whole just if it exceeds the budget.",
            [
                Exhaustive(
                    counts_are_exact,
                    cases=_plans,
                    size=ByProfile(2, 3, 5),
                    scope="every sequence of {size} calls of up to 2 points, under every budget that matters",
                    control=Control("the box is asked twice for each query", open_box=_asking_twice),
                )
            ],
        ),
        Part(
            "answers",
            "An answer other than 0 or 1 is refused.",
            [
                Exhaustive(
                    only_bits_pass,
                    cases=_answers,
                    size=ByProfile(3, 30, 300),
                    scope="the integers from −{size} to {size}, 256, 257, None, 0.5, a letter and a pair of bits",
                    control=Control("any true value counts as 1", open_box=_taking_truth),
                )
            ],
        ),
        Part(
            "runs",
            "`learn` reports how often the box was called, whether it succeeds or runs out of budget.",
            [
                Exhaustive(
                    runs_report_their_cost,
                    cases=lambda size: ({"budget": budget} for budget in range(size + 1)),
                    size=ByProfile(24, 100, 500),
                    scope="x0 + x2 at n = 6, one seed under each budget up to {size}",
                    control=Control("one query goes uncounted", learn=_one_query_over),
                    reference_only=True,
                )
            ],
        ),
    ],
)
