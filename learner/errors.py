"""The ways in which a run can end without a result."""

from collections.abc import Sequence

from learner.polynomial import Polynomial


class RunError(Exception):
    """A run stopped early. `learn` and `check_sparsity` fill in how far it had come.

    `partial` is the polynomial found so far. No test has confirmed it.
    """

    queries: int = 0
    partial: Polynomial = Polynomial()
    seed: int | None = None


class PromiseError(RunError):
    """The answers prove the promised sparsity or degree false.

    `evidence` holds (point, answer) pairs that the proof rests on, those most open to doubt first.
    """

    evidence: Sequence[tuple[int, int]] = ()


class BudgetError(RunError):
    """The run needs more than `max_queries`."""


class OracleError(RunError):
    """The box raised, died, or gave an answer of the wrong kind. What it raised is the `__cause__`."""
