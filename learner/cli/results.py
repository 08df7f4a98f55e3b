"""Printing how a run ended. Whatever is not the polynomial is a comment, so the text can be read back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from learner.errors import BudgetError, OracleError, PromiseError, RunError
from learner.learning import Result
from learner.polynomial import Polynomial
from learner.testers import Verdict

FORMAT = 1

_OUTCOMES = {
    PromiseError: "promise-false",
    BudgetError: "over-budget",
    OracleError: "broken-box",
    KeyboardInterrupt: "interrupted",
    RunError: "error",
}
# A failed run on a box that is not sparse leaves a huge polynomial of no use.
_LARGEST_PARTIAL_SHOWN = 1000


def print_json(outcome: str, **fields: Any) -> None:
    print(json.dumps({"format": FORMAT, "outcome": outcome, **fields}))


def cost_fields(run: Result | Verdict) -> dict[str, int]:
    return {"queries": run.queries, "rounds": run.rounds, "reused": run.reused, "seed": run.seed}


def cost_lines(run: Result | Verdict) -> str:
    reused = f", and {run.reused:,} answers from the log" if run.reused else ""
    premise = "\n# this assumes that the box has not changed since the log was written" if run.reused else ""
    return f"# {run.queries:,} queries in {run.rounds:,} rounds{reused}; seed {run.seed}{premise}"


def monomial_lists(polynomial: Polynomial) -> list[tuple[int, ...]]:
    return sorted(polynomial.monomials, key=lambda monomial: (-len(monomial), monomial))


@contextmanager
def showing_partial(as_json: bool, *, learning: bool = True) -> Iterator[None]:
    """If the run stops early, print how far it had come. The caller reports why."""
    try:
        yield
    except (RunError, KeyboardInterrupt) as ending:
        # Ctrl-C may come before the run has begun.
        if hasattr(ending, "partial") and (learning or as_json):
            _print_partial(ending, as_json)
        raise


def _print_partial(ending: Any, as_json: bool) -> None:
    interrupted = isinstance(ending, KeyboardInterrupt)
    partial: Polynomial = ending.partial
    if as_json:
        print_json(
            next(outcome for kind, outcome in _OUTCOMES.items() if isinstance(ending, kind)),
            reason=str(ending) or "interrupted",
            unconfirmed=str(partial),
            queries=ending.queries,
            seed=ending.seed,
        )
    elif interrupted or (not isinstance(ending, PromiseError) and 0 < partial.sparsity <= _LARGEST_PARTIAL_SHOWN):
        print(f"# unconfirmed: the polynomial so far, after {ending.queries:,} queries; seed {ending.seed}")
        print(partial)
