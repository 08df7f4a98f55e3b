"""`sparsepoly learn` and `check-sparsity`."""

from typing import Annotated

import typer

from learner import learning, testers
from learner.cli import options
from learner.cli.files import open_box
from learner.cli.results import cost_fields, cost_lines, monomial_lists, print_json, showing_partial
from learner.cli.status import Status
from learner.running import DELTA, EPSILON, MAX_QUERIES


def learn(
    *,
    poly: options.Poly = None,
    python: options.Python = None,
    command: options.Exec = None,
    n: options.N,
    sparsity: options.Sparsity = None,
    degree: options.Degree = None,
    epsilon: options.Epsilon = EPSILON,
    delta: options.Delta = DELTA,
    seed: options.Seed = None,
    max_queries: options.MaxQueries = MAX_QUERIES,
    output: options.Output = None,
    log: options.Log = None,
    timeout: options.Timeout = None,
    algorithm: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(learning.ALGORITHMS)}.")] = "adaptive",
    progress: options.Progress = True,
    as_json: options.Json = False,
) -> None:
    """Find the polynomial that a black box computes."""
    with showing_partial(as_json), open_box(poly, python, command, n, timeout) as box:
        result = learning.learn(
            box,
            sparsity=sparsity,
            degree=degree,
            epsilon=epsilon,
            delta=delta,
            seed=seed,
            max_queries=max_queries,
            output=output,
            log=log,
            progress=progress,
            algorithm=algorithm,
        )
    guarantee = result.guarantee
    if as_json:
        print_json(
            "learned",
            polynomial=str(result.polynomial),
            monomials=monomial_lists(result.polynomial),
            n=n,
            algorithm=algorithm,
            exact=guarantee.exact,
            epsilon=guarantee.epsilon,
            delta=guarantee.delta,
            premises={"sparsity": guarantee.sparsity, "degree": guarantee.degree},
            guarantee=str(guarantee),
            **cost_fields(result),
        )
    else:
        print(result.polynomial, f"# {guarantee}", cost_lines(result), sep="\n")


def check_sparsity(
    *,
    poly: options.Poly = None,
    python: options.Python = None,
    command: options.Exec = None,
    n: options.N,
    sparsity: Annotated[int, typer.Option("--sparsity", "-s", metavar="S", help="The most monomials allowed.")],
    epsilon: options.Epsilon = EPSILON,
    delta: options.Delta = DELTA,
    seed: options.Seed = None,
    max_queries: options.MaxQueries = MAX_QUERIES,
    output: options.Output = None,
    log: options.Log = None,
    timeout: options.Timeout = None,
    algorithm: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(testers.TESTERS)}.")] = "compare",
    learner: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"What the tester runs inside: {', '.join(testers.LEARNERS)}.")
    ] = None,
    progress: options.Progress = True,
    as_json: options.Json = False,
) -> None:
    """Accept a box with at most S monomials (status 0), or reject one that is far from that (status 1)."""
    with showing_partial(as_json, learning=False), open_box(poly, python, command, n, timeout) as box:
        verdict = testers.check_sparsity(
            box,
            sparsity=sparsity,
            epsilon=epsilon,
            delta=delta,
            seed=seed,
            max_queries=max_queries,
            output=output,
            log=log,
            progress=progress,
            algorithm=algorithm,
            learner=learner,
        )
    if as_json:
        print_json(
            "accepted" if verdict.accepted else "rejected",
            accepted=verdict.accepted,
            reason=verdict.reason,
            polynomial=None if verdict.polynomial is None else str(verdict.polynomial),
            n=n,
            algorithm=algorithm,
            sparsity=sparsity,
            epsilon=epsilon,
            delta=delta,
            **cost_fields(verdict),
        )
    else:
        print(verdict, cost_lines(verdict), sep="\n")
    raise typer.Exit(Status.YES if verdict.accepted else Status.NO)
