"""Every query count that this project reports is read from an Oracle, so the Oracle must count right."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import product
from typing import Any

import joblib
import numpy as np

from learner import BudgetError, Oracle, Polynomial, learn, running, settings
from learner.boxes import adapters, answers, jobs, meter, oracle
from learner.boxes.process import child, command
from learner.points import Bits
from learner.running import start_run
from specs.checks import Control
from specs.claim import Claim
from specs.stating.scopes import Axis, From, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.scale_model import LARGE
from specs.support.sizes import Along, UpTo, log_uniform
from specs.verdicts import require

CLAIM = Claim(
    id="oracle",
    title="The oracle counts every query",
    says="An Oracle passes on the box's answers however the box is written, counts exactly the points that "
    "the box is asked, and never lets it be asked more than the budget.",
    latex=[r"\mathrm{queries} = \#\{\mathrm{points\ put\ to\ the\ box}\} \leq \mathrm{max\_queries}"],
    trusts=["polynomial"],
    covers=[meter, oracle, adapters, answers, jobs, command, start_run],
)

OnInts = Callable[[int], Any]  # a box as a function of the int whose bit i is xi
Opener = Callable[[str, OnInts, int], Oracle]

INTERFACES = ("tuple", "int", "batch")
SINGLE = -1  # in a plan, one call of `ask`; any other entry is the size of a batch
CALLS = (SINGLE, 0, 1, 2)


def _number(bits: Any) -> int:
    return int(bytes(bits)[::-1].translate(bytes.maketrans(b"\0\1", b"01")), 2)


def _rows(points: list[int], n: int) -> Bits:
    return np.array([[point >> i & 1 for i in range(n)] for point in points], np.uint8).reshape(-1, n)


def open_box(interface: str, meaning: OnInts, n: int) -> Oracle:
    def batch(points: Bits) -> list[Any]:
        values = [meaning(_number(row)) for row in points.tolist()]
        points[:] = 0  # a batch box may spoil its argument
        return values

    if interface == "tuple":
        return Oracle.of(lambda x: meaning(_number(x)), n)
    return Oracle.from_int(meaning, n) if interface == "int" else Oracle.from_batch(batch, n)


TABLES = Axis("any truth table", lambda _, case: range(1 << (1 << case["n"])))
PLANS = grid(
    plan=Axis(f"any {{size}} calls from {CALLS}", lambda size, _: product(CALLS, repeat=size)),
    budget=Axis("from 0 to the most that a plan asks", lambda size, _: range(max(CALLS) * size + 1)),
    interface=INTERFACES,
)


def _misreading(says: str, change: Callable[[OnInts, int, int], Any]) -> Control:
    return Control(says, open_box=lambda kind, meaning, n: open_box(kind, lambda x: change(meaning, x, n), n))


@CLAIM.statement(
    exhaustive(grid(n=From(1), table=TABLES), (3, 3, 3)),
    control=_misreading("x0 is the highest bit", lambda f, x, n: f(int(f"{x:0{n}b}"[::-1], 2))),
)
def interfaces(n: int, table: int, *, open_box: Opener = open_box) -> None:
    """Tuple, int, batch, table and Polynomial boxes give the same answers, singly and in a batch."""
    values = [table >> point & 1 for point in range(1 << n)]
    points = list(range(1 << n))
    oracles = {interface: open_box(interface, values.__getitem__, n) for interface in INTERFACES}
    oracles["Polynomial"] = Oracle.of(Polynomial.from_truth_table(values), n)
    oracles["table"] = Oracle.from_table(values)
    for interface, box in oracles.items():
        rows = _rows(points, n)
        require([box.ask(point) for point in points] == values, f"`ask` is wrong on a {interface} box")
        require(box.ask_many(rows).tolist() == values, f"`ask_many` is wrong on a {interface} box")
        require((rows == _rows(points, n)).all(), f"a {interface} box changed the caller's points")


@CLAIM.statement(
    sampled(n=log_uniform(10**5), seed=seeds, examples=(4, 40, 400)),
    exhaustive(Along(adapters, meter, n=UpTo(2**18), count=UpTo(2**13))),
    exhaustive(grid(n=(8, 17, 32, 63, 64))),
    control=Control("points of 63 bits", received=lambda point: point % 2**63),
)
def long_points(n: int = 9, count: int = 2, seed: int = 0, *, received: Callable[[int], int] = int) -> None:
    """At any n, a tuple, int or batch box is given the very points that are asked, and a table is read at them.
    Each is counted and gets its own answer, also if it stands twice in a batch.
    """
    rows = np.random.default_rng(seed).integers(2, size=(count + 2, n), dtype=np.uint8)
    rows[:2], given = 1, list[int]()
    points = list(map(_number, rows))

    def meaning(point: int) -> int:
        given.append(received(point))
        return point.bit_count() & 1

    for interface in INTERFACES:
        box, asked = open_box(interface, meaning, n), [*points, points[0], points[-1]]
        found = [*box.ask_many(rows).tolist(), box.ask(points[0]), box.ask(points[-1])]
        require(given == asked, f"a {interface} box is given other points")
        require(found == [point.bit_count() & 1 for point in asked], f"a {interface} box seems to give other answers")
        require(box.queries == len(asked), f"{len(asked):,} queries count as {box.queries:,}")
        require(list(map(_number, rows)) == points, f"a {interface} box changed the caller's points")
        given.clear()
    if n <= 17:
        values = np.zeros(2**n, np.bool_)
        values[points] = True
        box = Oracle.from_table(values.tolist())
        require(box.ask_many(rows).all() and all(map(box.ask, points)), "a table is read at other points")


@CLAIM.statement(
    exhaustive(Along(command, child, n=UpTo(2**17, least=LARGE), count=UpTo(2**17, least=LARGE))),
    exhaustive(Along(command, n=UpTo(LARGE), count=UpTo(LARGE))),
    control=Control("a program that swaps its digits", argv=("sed", "-u", "y/01/10/")),
)
def programs(n: int = 9, count: int = 3, *, argv: tuple[str, ...] = ("cat",)) -> None:
    """A program that answers with its own input gives back each point, singly and in a batch."""
    rows = np.random.default_rng(0).integers(2, size=(count, n), dtype=np.uint8)
    with Oracle.from_command(argv, n) as box:
        for some in rows, rows[:2]:
            require(np.array_equal(box.whole_answers(some), some), "a point gets another's answer")
        require(box.whole_answer(_number(rows[-1])) == bytes(rows[-1]), "a single point gets another answer")


class LastFirst(jobs.Jobs):
    """Jobs whose parts are done in the worst order."""

    def spread(self, points: Bits) -> Iterator[jobs.Slice]:
        return iter(sorted(super().spread(points), key=lambda part: -part.start))


class Unlabelled(LastFirst):
    def spread(self, points: Bits) -> Iterator[jobs.Slice]:
        return (part._replace(start=start) for start, part in enumerate(super().spread(points)))


@CLAIM.statement(
    exhaustive(Along(jobs.Jobs, count=UpTo(2**9, least=2), n=UpTo(2**9, least=9), interface=("batch",))),
    exhaustive(grid(interface=("int",), count=(2, 11))),
    control=Control("parts are taken as they come", kind=Unlabelled),
)
def spread(interface: str, count: int = 11, n: int = 9, *, kind: type[jobs.Jobs] = LastFirst) -> None:
    """Over three jobs, each point is asked and counted once and gets its own answer, whichever job is done first."""
    calls, rows = list[int](), _rows(points := [point << n - 9 for point in range(count)], n)

    def digits(point: int) -> list[int]:
        calls.append(point)
        return [point >> i & 1 for i in range(n)]

    adapter = open_box(interface, digits, n).adapter
    with joblib.parallel_config("threading"), closing(kind(adapter, 3)) as workers:
        box = meter.Meter(adapter, jobs=workers)
        require(np.array_equal(box.whole_answers(rows), rows), "a point gets another's answer")
    require(sorted(calls) == points and box.queries == count, f"it counts {box.queries} queries for {len(calls)} calls")


@CLAIM.statement(
    exhaustive(PLANS, (2, 3, 5)),
    control=_misreading("the box is asked twice for each query", lambda f, x, _: f(x) & f(x)),
)
def counts(interface: str, plan: tuple[int, ...], budget: int, *, open_box: Opener = open_box) -> None:
    """Queries and rounds are counted exactly, and a call is refused whole just if it exceeds the budget."""
    calls: list[int] = []

    def meaning(point: int) -> int:
        calls.append(point)
        return 0

    box = open_box(interface, meaning, 2)
    box.max_queries = budget
    queries = rounds = 0
    for step in plan:
        size = abs(step)
        refused = True
        with suppress(BudgetError):
            box.ask(3) if step == SINGLE else box.ask_many(_rows([3] * size, 2))
            refused = False
        require(refused == (queries + size > budget), f"{size} more after {queries}: refused is {refused}")
        if size and not refused:
            queries, rounds = queries + size, rounds + 1
        require(len(calls) == queries, f"the box was called {len(calls)} times for {queries} queries")
        require((box.queries, box.rounds) == (queries, rounds), f"it counts {box.queries} in {box.rounds} rounds")


@CLAIM.statement(
    exhaustive(Along(meter, running, settings, budget=UpTo(2**62, least=3))),
    control=Control("one query more is let through", spare=1),
)
def large_budgets(budget: int, *, spare: int = 0) -> None:
    """A run gets just the budget that was given, however large, and can spend it to the last query."""
    chosen = settings.Settings.among({"max_queries": budget + spare, "progress": False})
    with start_run(Polynomial(), 2, chosen) as run:
        run.meter.queries = budget - 2
        with suppress(BudgetError):
            run.meter.ask_many(_rows([0, 1, 2], 2))
        run.meter.ask_many(_rows([0, 1], 2)[: run.meter.left])
        with suppress(BudgetError):
            run.meter.ask(0)
        require(run.meter.queries == budget, f"it comes to {run.meter.queries:,} queries")


def _one_query_over(box: Any, *, max_queries: int, **keywords: Any) -> Any:
    box((0,) * keywords["n"])
    return learn(box, max_queries=max_queries, **keywords)


@CLAIM.statement(
    exhaustive(grid(budget=From(0)), (24, 100, 500)),
    control=Control("one query goes uncounted", learn=_one_query_over),
    reference_only=True,
)
def runs(budget: int, *, learn: Callable[..., Any] = learn) -> None:
    """`learn` reports how often the box was called, whether it succeeds or runs out of budget."""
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
