"""`sparsepoly budget`."""

from typing import Annotated

import typer

from learner.arguments import MAX_N, optional_number, probability, whole_number
from learner.cli import options
from learner.cli.columns import aligned
from learner.cli.results import print_json
from learner.paper import ALGORITHMS, LowDegree, Needles
from learner.paper.algorithms import figure
from learner.settings import DELTA, EPSILON
from learner.task import Task
from learner.testers import LEARNERS
from learner.testers.bounds import reduction_queries


def budget(
    *,
    n: options.N,
    sparsity: Annotated[
        int,
        typer.Option("--sparsity", "-s", parser=options.parse_count, metavar="S", help="At most S monomials."),
    ],
    degree: options.Degree = None,
    epsilon: options.Epsilon = None,
    delta: options.Delta = DELTA,
    as_json: options.Json = False,
) -> None:
    """Show the most queries that each of the paper's algorithms makes, and the fewest that any learner can."""
    hedged = degree is not None and epsilon is not None
    task = Task(
        whole_number("n", n, 1, MAX_N),
        whole_number("sparsity", sparsity, 1),
        optional_number("degree", degree, 0),
        epsilon := probability("epsilon", EPSILON if epsilon is None else epsilon),
        probability("delta", delta),
        hedged=hedged,
    )
    costs = {name: each.cost(task) for name, each in ALGORITHMS.items() if degree is not None or not each.exact}
    testers = {name: reduction_queries(sparsity, epsilon, delta, each.cap) for name, each in LEARNERS.items()}
    floors = {
        "approximate": _floors(LowDegree.hard_for(n, sparsity, epsilon), Needles.hard_for(n, sparsity, epsilon), delta)
    }
    if degree is not None:
        floors["exact"] = _floors(LowDegree(n, sparsity, degree), Needles(n, sparsity, min(n, degree)), delta)

    if as_json:
        learners = {name: cost._asdict() for name, cost in costs.items()}
        given = {"n": n, "sparsity": sparsity, "degree": degree, "epsilon": epsilon, "delta": delta}
        print_json("budget", **given, learners=learners, theorem_3=testers, lower_bounds=floors)
        return
    goals = {"approximate": "within ε", "exact": "exactly"}
    rows = [
        *((name, *map(figure, costs[name])) if name in costs else (name, "needs --degree", "") for name in ALGORITHMS),
        ("", "", ""),
        ("Tester", "at most", ""),
        *((f"theorem-3, learner {name}", figure(most), "") for name, most in testers.items()),
        ("", "", ""),
        ("Any learner", "at least", ""),
        *(
            (f"{goals[goal]}, by {lemma}", figure(least), "")
            for goal, bounds in floors.items()
            for lemma, least in bounds.items()
        ),
    ]
    header = ("Learner", "at most", "on one variable")
    print(aligned(header, rows, numbers=header[1:]))


def _floors(low_degree: LowDegree, needles: Needles, delta: float) -> dict[str, int]:
    return {"lemma-12": low_degree.queries_needed(delta), "lemma-13": needles.queries_needed(delta)}
