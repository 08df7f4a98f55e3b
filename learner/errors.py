"""The ways in which a run can end without a result."""

from collections.abc import Sequence

from learner.polynomial import Polynomial


class RunError(Exception):
    """A run stopped early. `learn` and `check_sparsity` fill in how far it had come.

    `partials` has the polynomial so far for each output, and `partial` the first. No test has confirmed them.
    """

    queries: int = 0
    partial: Polynomial = Polynomial()
    partials: Sequence[Polynomial] = ()
    seed: int | None = None


class PromiseError(RunError):
    """The answers prove the promised sparsity or degree false.

    `evidence` holds all the (point, answer) pairs that the proof rests on.
    """

    evidence: Sequence[tuple[int, int]] = ()


class BudgetError(RunError):
    """The run needs more than `max_queries`."""


class OracleError(RunError):
    """The box raised, died, or gave an answer of the wrong kind. What it raised is the `__cause__`."""


class MismatchError(ValueError):
    """The box's answers show that an argument or a log does not belong to it."""
