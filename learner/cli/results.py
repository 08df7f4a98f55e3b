"""Printing how a run ended. Whatever is not the polynomial is a comment, so the text can be read back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from learner.errors import BudgetError, OracleError, PromiseError, RunError
from learner.learning import Result
from learner.polynomial import format_system
from learner.polynomial.text.formats import COMMENT_MARKS, Format, ordered
from learner.polynomial.text.names import Names
from learner.testers import Verdict

FORMAT = 1

_OUTCOMES = {
    PromiseError: "promise-false",
    BudgetError: "over-budget",
    OracleError: "broken-box",
    KeyboardInterrupt: "interrupted",
    RunError: "error",
}
_PREMISES = ("sparsity", "degree", "noise", "trust_answers", "deterministic")
# A failed run on a box that is not sparse leaves a huge polynomial of no use.
_LARGEST_PARTIAL_SHOWN = 1000


def print_json(outcome: str, **fields: Any) -> None:
    print(json.dumps(_readable_anywhere({"format": FORMAT, "outcome": outcome, **fields})))


def _readable_anywhere(value: Any) -> Any:
    """JavaScript and jq round an integer from 2^53 on, so it is written as a string of digits."""
    if isinstance(value, dict):
        return {key: _readable_anywhere(each) for key, each in value.items()}
    return f"{Decimal(value):f}" if isinstance(value, int) and value >> 53 > 0 else value


def print_learned(result: Result, names: Names | None, form: Format, n: int) -> None:
    remarks = [*result.remarks, cost_line(result), *(f"hint: {hint}" for hint in result.hints)]
    if form == "text":
        lines = result.labelled(lambda polynomial: polynomial.to_text(names))
    else:
        try:
            lines = [format_system(result.polynomials, names, format=form, n=n)]
        except ValueError as error:  # the queries were paid for, so the result is printed all the same
            print_learned(result, names, Format.text, n)
            raise ValueError(f"{error}; the result was printed as text") from None
        if result.outputs != tuple(range(len(result.outputs))):
            remarks.insert(0, f"in order, these are the box's outputs {', '.join(map(str, result.outputs))}")
    print(*lines, *(f"{COMMENT_MARKS[form]} {line}" for remark in remarks for line in remark.splitlines()), sep="\n")


def learned_fields(result: Result, names: Names | None) -> dict[str, Any]:
    guarantee = result.guarantee
    texts = [polynomial.to_text(names) for polynomial in result.polynomials]
    monomials = [ordered(polynomial.monomials) for polynomial in result.polynomials]
    return {
        "polynomial": texts[0] if result.is_single else None,
        "monomials": monomials[0] if result.is_single else None,
        "outputs": result.outputs,
        "polynomials": texts,
        "output_monomials": monomials,
        "unfinished": [
            {"output": output, "outcome": _outcome(reason), "reason": str(reason)}
            for output, reason in result.unfinished.items()
        ],
        "exact": guarantee.exact,
        "epsilon": guarantee.epsilon,
        "epsilon_regardless": guarantee.epsilon_regardless,
        "delta": guarantee.delta,
        "premises": {name: getattr(guarantee, name) for name in _PREMISES},
        "guarantee": str(guarantee),
        "notes": result.notes,
        "hints": result.hints,
    }


def cost_fields(run: Result | Verdict) -> dict[str, int]:
    return {"queries": run.queries, "rounds": run.rounds, "reused": run.reused, "seed": run.seed}


def cost_line(run: Result | Verdict) -> str:
    reused = f", and {run.reused:,} answers from the log" if run.reused else ""
    return f"{run.queries:,} queries in {run.rounds:,} rounds{reused}; seed {run.seed}"


def _outcome(ending: BaseException) -> str:
    return next(outcome for kind, outcome in _OUTCOMES.items() if isinstance(ending, kind))


@contextmanager
def showing_partial(as_json: bool, names: Names | None, *, learning: bool = True) -> Iterator[None]:
    """If the run stops early, print how far it had come. The caller reports why."""
    try:
        yield
    except (RunError, KeyboardInterrupt) as ending:
        # Ctrl-C may come before the run has begun.
        if hasattr(ending, "partial") and (learning or as_json):
            _print_partial(ending, as_json, names)
        raise


def _print_partial(ending: Any, as_json: bool, names: Names | None) -> None:
    interrupted = isinstance(ending, KeyboardInterrupt)
    texts = (partial.to_text(names) for partial in ending.partials)
    size = sum(partial.sparsity for partial in ending.partials)
    if as_json:
        reason = str(ending) or "interrupted"
        print_json(
            _outcome(ending), reason=reason, unconfirmed="\n".join(texts), queries=ending.queries, seed=ending.seed
        )
    elif interrupted or (not isinstance(ending, PromiseError) and 0 < size <= _LARGEST_PARTIAL_SHOWN):
        what = "the polynomial" + "s" * (len(ending.partials) > 1)
        print(f"# unconfirmed: {what} so far, after {ending.queries:,} queries; seed {ending.seed}", *texts, sep="\n")
