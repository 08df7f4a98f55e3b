"""The options that several commands share. The library checks their ranges."""

import inspect
import math
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from learner.cli.notation import NamesOption, SumOption, SystemOption, TableBaseOption, names_of
from learner.settings import DELTA, MAX_QUERIES

_BOX = "The box (give one)"


def parse_number(text: str | float) -> float:
    """0.001, 1e-3, 1/1024, 2^-10, 5%, and the like."""

    def power(term: str) -> float:
        base, raised, exponent = term.partition("^")
        return math.pow(float(base), float(exponent)) if raised else float(base)

    cleaned = re.sub(r"\^[({](.*)[)}]$", r"^\1", str(text).strip().replace("**", "^").replace("−", "-"))
    numerator, divided, denominator = re.sub("%$", "/100", cleaned).partition("/")
    try:
        number = power(numerator) / (power(denominator) if divided else 1)
    except (ValueError, ArithmeticError):
        raise typer.BadParameter(f"{text!r} is not a number like 0.001, 1e-3, 1/1024 or 2^-10") from None
    if not number and not re.fullmatch(r"[+-]?[0.]+(e.*)?", numerator):  # 0 has a meaning of its own
        raise typer.BadParameter(f"{text!r} is too small to be told from 0")
    return number


def parse_count(text: str | int) -> int:
    """1000000, 1e6 or 10^6."""
    with suppress(typer.BadParameter):
        if (number := parse_number(text)).is_integer():
            return int(number)
    raise typer.BadParameter(f"{text!r} is not a whole number like 1000000, 1e6 or 10^6")


Poly = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A file with a polynomial; - is standard input.", rich_help_panel=_BOX),
]
Table = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="A file with a lookup table, such as an S-box. It needs no -n.", rich_help_panel=_BOX
    ),
]
Python = Annotated[
    str | None,
    typer.Option(
        metavar="FILE.py:FUNCTION",
        help="A function of a tuple of n bits, or an Oracle. MODULE:FUNCTION works too.",
        rich_help_panel=_BOX,
    ),
]
Exec = Annotated[
    str | None,
    typer.Option(
        "--exec",
        metavar="COMMAND",
        help="A program that reads points and writes answers, one to a line.",
        rich_help_panel=_BOX,
    ),
]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="How long --exec may take over one answer.")]
_N = typer.Option("-n", "--n", parser=parse_count, metavar="N", help="The number of variables.")
N = Annotated[int, _N]
OptionalN = Annotated[int | None, _N]
Sparsity = Annotated[
    int | None, typer.Option("--sparsity", "-s", metavar="S", help="A promise of at most S monomials.")
]
Degree = Annotated[
    int | None,
    typer.Option("--degree", "-d", metavar="D", help="A promise of degree at most D; makes the result exact."),
]
Epsilon = Annotated[
    float | None,
    typer.Option(
        parser=parse_number,
        metavar="E",
        help="The fraction of inputs that may differ: 0.001 (the default), 1/1024, 2^-10.",
    ),
]
Noise = Annotated[
    float,
    typer.Option(parser=parse_number, metavar="R", help="A promise that each answer flips with probability at most R."),
]
Delta = Annotated[
    float, typer.Option(parser=parse_number, metavar="P", help="The probability of failure that is allowed.")
]
Seed = Annotated[int | None, typer.Option(metavar="K", help="Fixes the queries and the result.")]
MaxQueries = Annotated[
    int, typer.Option(parser=parse_count, metavar="Q", help="Never ask the box more points than this.")
]
Output = Annotated[
    list[int] | None,
    typer.Option(
        metavar="J", help="Which bit of each answer to use, from 0. `learn` takes several, and by default all."
    ),
]
Outputs = Annotated[
    int | None, typer.Option(metavar="K", help="The box answers with ints of K bits; bit j is output j.")
]
RoundCost = Annotated[
    int, typer.Option(parser=parse_count, metavar="Q", help="Waiting for one batch costs as much as Q queries.")
]
Jobs = Annotated[int, typer.Option(metavar="K", help="Spread each batch over K processes; -1 is one for each core.")]
TrustAnswers = Annotated[
    bool, typer.Option("--trust-answers", help="Let remembered and logged answers confirm the result.")
]
Log = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep every answer here, and reuse those already there.")
]
Progress = Annotated[bool, typer.Option(help="Show progress, if standard error is a terminal.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def _box(
    *,
    poly: Poly = None,
    system: SystemOption = False,
    summed: SumOption = False,
    table: Table = None,
    table_base: TableBaseOption = None,
    python: Python = None,
    command: Exec = None,
    n: OptionalN = None,
    names: NamesOption = None,
    outputs: Outputs = None,
    timeout: Timeout = None,
) -> None:
    """The keywords of `open_box`."""


def _run(
    *,
    epsilon: Epsilon = None,
    delta: Delta = DELTA,
    output: Output = None,
    outputs: Outputs = None,
    seed: Seed = None,
    max_queries: MaxQueries = MAX_QUERIES,
    round_cost: RoundCost = 0,
    jobs: Jobs = 1,
    log: Log = None,
    trust_answers: TrustAnswers = False,
    progress: Progress = True,
) -> None:
    """The keywords that `learn` and `check_sparsity` share."""


def of_a_run(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a box and of a run. It gets each group as a dict, ahead of its own options."""
    box, run, own = (inspect.signature(function).parameters for function in (_box, _run, command))
    own_options = dict(list(own.items())[2:])

    def gathering(**given: Any) -> None:
        box_keywords, run_keywords, others = (
            {name: given[name] for name in group} for group in (box, run, own_options)
        )
        box_keywords["names"] = names_of(given["names"], given["n"])
        command(box_keywords, run_keywords, **others)

    parameters = {**box, **own_options, **run}
    gathering.__name__, gathering.__doc__ = command.__name__, command.__doc__
    gathering.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    vars(gathering)["__signature__"] = inspect.Signature(list(parameters.values()))
    return gathering
