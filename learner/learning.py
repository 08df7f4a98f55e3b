"""`learn`: from a black box to its polynomials."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from learner import paper
from learner.adaptive import Memory, learn_adaptively
from learner.adaptive.learner import price_of_exactness
from learner.boxes import BlackBox
from learner.errors import PromiseError, RunError
from learner.hints import hints
from learner.paper.algorithms import PaperAlgorithm
from learner.polynomial import Polynomial
from learner.running import Run, start_run
from learner.settings import DELTA, MAX_QUERIES, Settings
from learner.task import ErrorBound, Learned, Task, assumptions, in_full


@dataclass(frozen=True)
class Result:
    """`polynomials` has one for each of the box's `outputs` that was learned, and `guarantee` holds for all at once.

    `queries` and `rounds` are what this run put to the box; `reused` more answers came from the log.
    `unfinished` says why any other output that was wanted has none. `notes` say what the result is not, and
    `hints` how the run could have been cheaper.
    """

    polynomials: tuple[Polynomial, ...]
    guarantee: ErrorBound
    queries: int
    rounds: int
    seed: int
    reused: int = 0
    outputs: tuple[int, ...] = (0,)
    unfinished: Mapping[int, RunError] = field(default_factory=dict, compare=False)
    notes: Sequence[str] = ()
    hints: Sequence[str] = field(default=(), compare=False)

    @property
    def is_single(self) -> bool:
        return len(self.polynomials) + len(self.unfinished) == 1

    @property
    def polynomial(self) -> Polynomial:
        if not self.is_single:
            raise ValueError("the result is of several outputs: read `polynomials`, or choose one with output")
        return self.polynomials[0]

    @property
    def remarks(self) -> list[str]:
        """The guarantee, and all else that a reader of the polynomials must know."""
        return [
            f"{'' if self.is_single else 'each output above: '}{self.guarantee}",
            *(f"output {output} is unfinished: {reason}" for output, reason in self.unfinished.items()),
            *self.notes,
        ]

    def labelled(self, write: Callable[[Polynomial], str] = str) -> list[str]:
        """A line for each polynomial. Of several, each ends in a comment that names its output."""
        labels = ("" if self.is_single else f"  # output {output}" for output in self.outputs)
        return [write(polynomial) + label for polynomial, label in zip(self.polynomials, labels, strict=True)]

    def __str__(self) -> str:
        return "\n".join([*self.labelled(), *self.remarks])


def learn(
    box: BlackBox,
    n: int | None = None,
    *,
    sparsity: int | None = None,
    degree: int | None = None,
    epsilon: float | None = None,
    delta: float = DELTA,
    noise: float = 0,
    output: int | Iterable[int] | None = None,
    outputs: int | None = None,
    seed: int | None = None,
    max_queries: int = MAX_QUERIES,
    round_cost: float = 0,
    jobs: int = 1,
    log: str | os.PathLike[str] | None = None,
    trust_answers: bool = False,
    progress: bool = True,
    algorithm: str = "adaptive",
) -> Result:
    """Find the polynomial over GF(2) that each output of a black box computes.

    Args:
        box: A function of a tuple of n ints, a Polynomial, or an Oracle.
        n: The number of variables. An Oracle knows its own.
        sparsity: A promise that no output has more monomials than this. Nor will the result.
        degree: A promise that no monomial has more variables than this. It makes the result exact.
        epsilon: The fraction of all inputs on which the result may differ from the box; by default 0.001. With 0
            the whole table is read. Given beside `degree`, it holds even if that promise is false.
        delta: The probability with which the guarantee may fail.
        noise: A promise that each answer is flipped independently with at most this probability.
        output: Which bit or bits to learn, from 0, when the box answers several. By default all.
        outputs: Says that the box answers with ints of so many bits, of which bit j is output j.
        seed: Fixes the queries and the result. By default it is the log's, or else fresh.
        max_queries: The box is never asked more points than this.
        round_cost: How many queries it is worth to save a round, that is one wait for a batch of answers.
        jobs: Over how many processes joblib spreads each batch; −1 is one for each core.
        log: A file that keeps every answer, so that a later run need not search again.
        trust_answers: Lets remembered and logged answers confirm the result, which then assumes that they are right.
        progress: Whether a long run shows its progress, which it does only on a terminal.
        algorithm: "adaptive", or the paper's "lemma-11", "lemma-14", "theorem-4" or "theorem-6".

    Raises:
        PromiseError: The answers prove `sparsity` or `degree` false, and no output is left to learn.
        BudgetError: The run needs more than `max_queries`, and no output could be confirmed.
        OracleError: The box raised, died, is noisier than promised, or gave an answer of the wrong kind.
        ValueError: An argument is bad, or the log belongs to another box.
    """
    settings = Settings.among(locals())
    if algorithm not in ALGORITHMS:
        raise ValueError(f"algorithm must be one of {', '.join(ALGORITHMS)}, not {algorithm!r}")
    with start_run(box, n, settings) as run:
        learned = ALGORITHMS[algorithm](run)
    meter, task = run.meter, run.task
    # An algorithm may well answer without asking, and then there is one output.
    chosen = meter.chosen if meter.queries or meter.reused else settings.output or (0,)
    for column, reason in learned.unfinished.items():
        vars(reason).update(queries=meter.queries, partial=Polynomial(run.found[column]), seed=run.seed)
    if learned.unfinished:  # the polynomials are then not numbered as the outputs are, which is easy to miss
        logging.getLogger("learner").warning("%d of %d outputs are unfinished", len(learned.unfinished), len(chosen))
    return Result(
        tuple(learned.polynomials.values()),
        replace(learned.guarantee, noise=task.noise, trust_answers=task.trust_answers),
        *(meter.queries, meter.rounds, run.seed, meter.reused),
        outputs=tuple(chosen[column] for column in learned.polynomials),
        unfinished={chosen[column]: reason for column, reason in learned.unfinished.items()},
        notes=tuple(learned.notes),
        hints=tuple(hints(run, learned)) if algorithm == "adaptive" else (),
    )


def _by_default(run: Run) -> Learned:
    try:
        learned = learn_adaptively(Memory(run.meter, run.task), run.source, run.found)
    except PromiseError as proof:
        _name_the_premises(proof, run.task)
        raise
    for reason in learned.unfinished.values():
        if isinstance(reason, PromiseError):
            _name_the_premises(reason, run.task)
    return learned


def _name_the_premises(proof: PromiseError, task: Task) -> None:
    risk = f"; noise fakes such answers with probability at most {in_full(task.delta)}" if task.noise else ""
    proof.args = (f"{proof}{risk}{assumptions(task.noise, task.trust_answers)}",)


def _by_the_paper(algorithm: PaperAlgorithm, run: Run) -> Learned:
    h, guarantee = algorithm(run.box, run.task, run.source, run.found[0])
    notes = []
    if h.degree < 1 and not guarantee.exact:
        price = price_of_exactness(run.task.n, run.task.repeatable)
        notes.append(f"the result is constant, but the box may differ at inputs too rare to meet; {price}")
    # These have no final test, which is what makes the default learner safe from a wrong answer.
    is_assumed = not run.meter.adapter.is_deterministic
    return Learned({0: h}, replace(guarantee, deterministic=is_assumed), notes=notes)


ALGORITHMS: dict[str, Callable[[Run], Learned]] = {
    "adaptive": _by_default,
    **{name: partial(_by_the_paper, algorithm) for name, algorithm in paper.ALGORITHMS.items()},
}
