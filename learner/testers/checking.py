"""`check_sparsity`: is a black box a sparse polynomial, or far from all of them?"""

import os
from contextlib import suppress
from dataclasses import dataclass

from learner.arguments import probability, whole_number
from learner.boxes import BlackBox, Box
from learner.errors import BudgetError
from learner.paper.algorithms import figure
from learner.polynomial import Polynomial
from learner.running import Run, start_run
from learner.settings import DELTA, EPSILON, MAX_QUERIES, Settings
from learner.task import assumptions, in_full
from learner.testers import bounds
from learner.testers.asking import Inconsistent, NotSparse
from learner.testers.compare import learn_and_compare
from learner.testers.learners import LEARNERS, SIMPLE, Learner
from learner.testers.reduction import reduce_and_compare
from learner.testers.shortcut import try_shortcut
from learner.testers.transcript import Transcript


@dataclass(frozen=True)
class Verdict:
    """True if the box was accepted. `reason` says why, and what may be concluded.

    `queries` and `rounds` are what this run put to the box; `reused` more answers came from the log.
    `polynomial` is the sparse polynomial that `compare` found close to the box, when it accepts.
    """

    accepted: bool
    reason: str
    queries: int
    rounds: int
    seed: int
    reused: int
    polynomial: Polynomial | None

    def __bool__(self) -> bool:
        return self.accepted

    def __str__(self) -> str:
        return f"{'accepted' if self.accepted else 'rejected'}: {self.reason}"


def check_sparsity(
    box: BlackBox,
    n: int | None = None,
    *,
    sparsity: int,
    epsilon: float = EPSILON,
    delta: float = DELTA,
    output: int | None = None,
    outputs: int | None = None,
    seed: int | None = None,
    max_queries: int = MAX_QUERIES,
    round_cost: float = 0,
    jobs: int = 1,
    log: str | os.PathLike[str] | None = None,
    trust_answers: bool = False,
    progress: bool = True,
    algorithm: str = "compare",
    learner: str | Learner | None = None,
) -> Verdict:
    """Accept a box with at most `sparsity` monomials; reject one that is far from every such polynomial.

    A box that is neither may get either verdict. The arguments not listed here are those of `learn`.

    Args:
        sparsity: The most monomials allowed. The constant 1 counts as one.
        epsilon: Two functions are far if they differ on at least this fraction of all inputs.
        delta: The probability with which the verdict may be wrong.
        algorithm: "compare", or "theorem-3", which asks far more but no more as n grows.
        learner: What the tester runs inside: "simple", "theorem-6", or a `Learner` of your own. By default
            it is the simple one, and `compare` first gives the default learner a try.

    Raises:
        BudgetError: The run needs more than `max_queries`, so the question is undecided.
        OracleError: The box raised, died, is not deterministic, or gave an answer of the wrong kind.
        ValueError: An argument is bad, or the log belongs to another box.
    """
    if algorithm not in TESTERS:
        raise ValueError(f"algorithm must be one of {', '.join(TESTERS)}, not {algorithm!r}")
    if not (learner is None or isinstance(learner, Learner) or learner in tuple(LEARNERS)):
        raise ValueError(f"learner must be one of {', '.join(LEARNERS)} or a Learner, not {learner!r}")
    sparsity, epsilon = whole_number("sparsity", sparsity, 1), probability("epsilon", epsilon)
    with start_run(box, n, Settings.among(locals())) as run:
        meter, task, delta = run.meter, run.task, run.task.delta
        # One wrong answer can make a sparse box look far from sparse, unless we know that there is none.
        f = run.box if task.repeatable and not task.trust_answers else Transcript(run.box)
        chosen = LEARNERS[learner] if isinstance(learner, str) else learner
        sparse = f"at most {sparsity:,} monomial{'s' * (sparsity > 1)}"
        try:
            polynomial = TESTERS[algorithm](run, f, sparsity, epsilon, delta, chosen)
        except Inconsistent:
            if isinstance(f, Transcript):
                with suppress(BudgetError):
                    f.confirm(meter, delta, in_full=True)  # which finds the point, and names a rate
            raise
        except NotSparse as evidence:
            if isinstance(f, Transcript) and not evidence.is_proof:
                f.confirm(meter, delta, in_full=not task.trust_answers)
            evidence.__traceback__ = None  # its frames refer to it, and that cycle would keep a program alive
            accepted, polynomial = False, None
            risk = f"a box with {sparse} is rejected with probability at most {in_full(delta)}"
            reason = f"{evidence}; {'this is a proof' if evidence.is_proof else risk}"
        else:
            accepted = True
            reason = (
                f"the box passed every test; one that differs on {in_full(epsilon)} of all inputs or more from "
                f"every polynomial with {sparse} passes with probability at most {in_full(delta)}"
            )
    reason += assumptions(0, task.trust_answers)
    return Verdict(accepted, reason, meter.queries, meter.rounds, run.seed, meter.reused, polynomial)


def _compare(run: Run, f: Box, sparsity: int, epsilon: float, delta: float, learner: Learner | None) -> Polynomial:
    if learner is None:
        # The default learner asks every point where that is cheaper than sampling.
        _refuse_hopeless(run, min(bounds.confirming_draws(epsilon, delta), 1 << f.n))
        h = try_shortcut(run.meter, run.task, run.source, run.found)
        if h is not None:
            return h
    else:
        _refuse_hopeless(run, bounds.comparison_draws(epsilon, delta))
        _refuse_hopeless(run, learner.fewest(f.n, sparsity, *bounds.learning_goal(epsilon, delta)))
    return learn_and_compare(
        f, sparsity=sparsity, epsilon=epsilon, delta=delta, source=run.source, learner=learner or SIMPLE
    )


def _theorem_3(run: Run, f: Box, sparsity: int, epsilon: float, delta: float, learner: Learner | None) -> None:
    _refuse_hopeless(run, 2 * bounds.block_draws(sparsity, epsilon, delta))
    if learner:  # the core has one variable at least
        _refuse_hopeless(run, learner.fewest(1, sparsity, *bounds.learning_goal(*bounds.core_goal(epsilon, delta))))
    reduce_and_compare(f, sparsity=sparsity, epsilon=epsilon, delta=delta, source=run.source, learner=learner or SIMPLE)


def _refuse_hopeless(run: Run, fewest: int) -> None:
    if fewest > run.box.left:
        raise BudgetError(
            f"accepting a box takes about {figure(fewest)} queries, more than max_queries = "
            f"{run.box.left:,}; raise max_queries or epsilon"
        )


TESTERS = {"compare": _compare, "theorem-3": _theorem_3}
