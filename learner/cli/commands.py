"""`sparsepoly learn` and `check-sparsity`."""

from typing import Annotated, Any

import typer

from learner import learning, testers
from learner.cli import options
from learner.cli.boxes import open_box
from learner.cli.notation import FormatOption
from learner.cli.results import cost_fields, cost_line, learned_fields, print_json, print_learned, showing_partial
from learner.cli.status import Status
from learner.errors import PromiseError
from learner.polynomial.text.formats import Format
from learner.settings import EPSILON


@options.of_a_run
def learn(
    box: dict[str, Any],
    run: dict[str, Any],
    *,
    sparsity: options.Sparsity = None,
    degree: options.Degree = None,
    exact: Annotated[bool, typer.Option("--exact", help="Read the whole table; the same as --epsilon 0.")] = False,
    noise: options.Noise = 0,
    algorithm: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(learning.ALGORITHMS)}.")] = "adaptive",
    form: FormatOption = Format.text,
    as_json: options.Json = False,
) -> None:
    """Find the polynomial that each output of a black box computes."""
    if exact:
        if run["epsilon"]:
            raise ValueError("--exact means --epsilon 0, so give one or the other")
        run["epsilon"] = 0
    if as_json and form != "text":
        raise ValueError("give --json or --format, not both")
    names = box["names"]
    with showing_partial(as_json, names), open_box(**box) as oracle:
        result = learning.learn(oracle, sparsity=sparsity, degree=degree, noise=noise, algorithm=algorithm, **run)
    if as_json:
        outcome = "partly-learned" if result.unfinished else "learned"
        print_json(outcome, **learned_fields(result, names), n=oracle.n, algorithm=algorithm, **cost_fields(result))
    else:
        print_learned(result, names, form, oracle.n)
    if result.unfinished:
        is_disproved = any(isinstance(reason, PromiseError) for reason in result.unfinished.values())
        raise typer.Exit(Status.NO if is_disproved else Status.UNDECIDED)


@options.of_a_run
def check_sparsity(
    box: dict[str, Any],
    run: dict[str, Any],
    *,
    sparsity: Annotated[int, typer.Option("--sparsity", "-s", metavar="S", help="The most monomials allowed.")],
    algorithm: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(testers.TESTERS)}.")] = "compare",
    learner: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"What the tester runs inside: {', '.join(testers.LEARNERS)}.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Accept a box with at most S monomials (status 0), or reject one that is far from that (status 1)."""
    run["epsilon"] = EPSILON if run["epsilon"] is None else run["epsilon"]
    names = box["names"]
    with showing_partial(as_json, names, learning=False), open_box(**box) as oracle:
        verdict = testers.check_sparsity(oracle, sparsity=sparsity, algorithm=algorithm, learner=learner, **run)
    if as_json:
        print_json(
            "accepted" if verdict.accepted else "rejected",
            accepted=verdict.accepted,
            reason=verdict.reason,
            polynomial=None if verdict.polynomial is None else verdict.polynomial.to_text(names),
            n=oracle.n,
            algorithm=algorithm,
            sparsity=sparsity,
            epsilon=run["epsilon"],
            delta=run["delta"],
            **cost_fields(verdict),
        )
    else:
        print(verdict, f"# {cost_line(verdict)}", sep="\n")
    raise typer.Exit(Status.YES if verdict.accepted else Status.NO)
