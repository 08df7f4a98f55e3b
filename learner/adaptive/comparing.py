"""The words that the stop rule is written in: comparing a hypothesis with the box.

Each time a point comes up at which some output of h is wrong, it is reported with probability at least 1 − 2·noise.
Remembered and logged answers may refute h, which is free and harmless, but they pass it only if they are trusted.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.noise import lead_needed, vote
from learner.points import Batch, Bits, batch_limit, cube, growing_batches
from learner.polynomial import Polynomial
from learner.polynomial.tables import MAX_TABLE_VARIABLES
from learner.randomness import Source

# A polynomial for each of some outputs.
Hypothesis = Mapping[int, Polynomial]

FIRST_BATCH = 16
GROWTH = 4
# How often noise may make a right hypothesis fail a test.
_FALSE_ALARM = 1e-3


def output_count(h: Hypothesis) -> int:
    return len(h)


def most_monomials(h: Hypothesis) -> int:
    return max((polynomial.sparsity for polynomial in h.values()), default=0)


def highest_degree(h: Hypothesis) -> int:
    return max((polynomial.degree for polynomial in h.values()), default=-1)


def wrong_at_draws(f: Memory, h: Hypothesis, p: Fraction, draws: int, source: Source) -> Batch | None:
    """Some points at which h is wrong, among `draws` independent ones of density p; or None."""
    return next((points for points, _ in refutations(f, h, drawn(f, p, draws, source), draws)), None)


def wrong_on_cube(f: Memory, h: Hypothesis, sweeps: int) -> Batch | None:
    """Some points at which h is wrong, in so many sweeps over all points; or None."""
    return next((points for points, _ in refutations(f, h, swept(f, h, sweeps), sweeps << f.n)), None)


def drawn(f: Memory, p: Fraction, draws: int, source: Source) -> Iterator[Bits]:
    sizes = growing_batches(draws, f.n, FIRST_BATCH + GROWTH * f.task.round_cost, GROWTH)
    return (source.bits(p, size, f.n) for size in sizes)


def swept(f: Memory, h: Hypothesis, sweeps: int) -> Iterator[Bits]:
    step = batch_limit(f.n + len(h))
    return (cube(f.n, start, step) for _ in range(sweeps) for start in range(0, 1 << f.n, step))


def evaluator(h: Hypothesis, n: int, count: int) -> Callable[[Bits], Bits]:
    """For `count` points in all: from a batch of them to a row for each, with a column for each output of h."""
    if n <= MAX_TABLE_VARIABLES and count * sum(each.sparsity for each in h.values()) > 16 * len(h) << max(n, 12):
        table = np.stack([polynomial.truth_table(n) for polynomial in h.values()], axis=1)
        return lambda points: table.take(points @ (1 << np.arange(n, dtype=np.int32)), 0)

    def evaluate(points: Bits) -> Bits:
        # Each polynomial reads a few columns, which is quicker where columns lie together.
        points = np.asfortranarray(points) if len(h) > 8 else points
        return np.stack([polynomial.evaluate(points) for polynomial in h.values()], axis=1)

    return evaluate


def refutations(f: Memory, h: Hypothesis, batches: Iterable[Bits], total: int) -> Iterator[tuple[Bits, list[int]]]:
    """For each batch that refutes some outputs, the points that do and those outputs. The rest are compared further."""
    outputs, task, values = list(h), f.task, evaluator(h, f.n, total)
    stands = np.ones(len(h), np.uint8)

    def among(points: Bits, answers: Bits, again: Callable[[Bits], Bits]) -> tuple[Bits, list[int]] | None:
        expected = values(points)
        differs = (answers[:, outputs] ^ expected) & stands
        if task.noise:
            # A disagreement is dismissed once as many answers agree. A true one is lost at the first answer with
            # probability ρ, and otherwise later with probability ρ/(1−ρ), by the gambler's ruin.
            high = lead_needed(task.noise, _FALSE_ALARM, total * len(h))
            upheld = vote(lambda rows: again(rows)[:, outputs], points, expected, differs, 0, high, task.round_cost)
            # Whether h is right there or not, a disagreement is made and dismissed with probability at most ρ.
            outvoted = np.zeros_like(answers)
            outvoted[:, outputs], differs = differs ^ upheld, upheld
            f.outvoted.note(outvoted)
        if not np.count_nonzero(differs):
            return None
        refuted = np.flatnonzero(differs.any(axis=0))
        stands[refuted] = 0
        return points[differs.any(axis=1)], [outputs[place] for place in refuted]

    unconfirmed = []
    for points in batches:
        answers, is_fresh = f.draw(points)
        if refutation := among(points, answers, f.again):
            yield refutation
        if not f.is_trusted:
            unconfirmed.append(np.packbits(points[~is_fresh], 1))
    packed = np.concatenate(unconfirmed) if unconfirmed else ()
    for start in range(0, len(packed), step := batch_limit(f.n + len(h))):
        points = np.unpackbits(packed[start : start + step], 1, f.n)
        if refutation := among(points, f.afresh(points), f.afresh):
            f.forget()  # what was logged passed h, and the box does not
            yield refutation
