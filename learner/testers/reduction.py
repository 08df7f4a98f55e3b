"""Theorem 3's tester: reduce the box to a core on few variables, and test the core.

The paper only cites this reduction. The steps here are our reconstruction, proved in docs/tester-proofs.md.
"""

from collections.abc import Sequence

import numpy as np

from learner.boxes import Box
from learner.points import Bits
from learner.polynomial import Polynomial
from learner.randomness import Source
from learner.testers import bounds
from learner.testers.asking import NotSparse, growing
from learner.testers.blocks import Block, Partition, core, draw_partition, find_blocks, inside, projection
from learner.testers.compare import learn_and_compare
from learner.testers.learners import SIMPLE, Learner

_NO_LITERAL = "the box does not act as one variable on a random group of its variables"


def reduce_and_compare(
    f: Box,
    *,
    sparsity: int,
    epsilon: float,
    delta: float,
    source: Source,
    learner: Learner = SIMPLE,
    partition: Partition | None = None,
) -> Polynomial | None:
    """Accept f by returning a sparse polynomial close to its core (None if it has none), or raise `NotSparse`.

    A far box is rejected under any `partition`. A sparse one is accepted under the default, a random one.
    """
    if partition is None:
        partition = draw_partition(f.n, bounds.partition_bits(sparsity, epsilon, delta), source)
    limit, draws = bounds.block_limit(sparsity, epsilon, delta), bounds.block_draws(sparsity, epsilon, delta)
    blocks = find_blocks(f, partition, limit=limit, draws=draws, source=source)
    if not blocks:
        return None
    for block in blocks:
        check_literal(inside(f, block), rounds=bounds.literal_rounds(delta), source=source)
    rounds, votes = bounds.closeness_rounds(epsilon, delta), bounds.vote_count(len(blocks))
    check_closeness(f, blocks, rounds=rounds, votes=votes, source=source)
    epsilon, delta = bounds.core_goal(epsilon, delta)
    return learn_and_compare(
        core(f, blocks), sparsity=sparsity, epsilon=epsilon, delta=delta, source=source, learner=learner
    )


def check_literal(g: Box, *, rounds: int, source: Source) -> None:
    """Step 4: g must behave like one of its variables."""
    x, y, u = source.bits(1 / 2, 3, rounds, g.n)
    for fault, failures in literal_faults(g, x, y, u).items():
        if failures.any():
            raise NotSparse(f"{_NO_LITERAL}: {fault}")


def literal_faults(g: Box, x: Bits, y: Bits, u: Bits) -> dict[str, Bits]:
    """For each condition of the literal test, the rows at which g breaks it."""
    points = np.concatenate([x, y, x ^ y, x ^ 1, u, u ^ (x & y)])
    at_x, at_y, at_sum, at_opposite, at_u, at_shifted = g.ask_many(points).reshape(6, len(x))
    return {
        "it is not linear": at_x ^ at_y ^ at_sum,
        "flipping all of them leaves it unchanged": at_x ^ at_opposite ^ np.uint8(1),
        "it does not commute with AND": at_u ^ at_shifted ^ (at_x & at_y),
    }


def check_closeness(f: Box, blocks: Sequence[Block], *, rounds: int, votes: int, source: Source) -> None:
    """Step 5: at random points, f must equal its core at the values that the blocks vote for."""
    projected, reduced = projection(f, blocks), core(f, blocks)
    for size in growing(rounds, projected.n):
        parts = [source.bits(1 / 2, size, len(block.variables)) for block in blocks]
        values = [_vote(inside(f, block), x, votes, source) for block, x in zip(blocks, parts, strict=True)]
        if (projected.ask_many(np.hstack(parts)) != reduced.ask_many(np.column_stack(values))).any():
            raise NotSparse("the box depends on more than one variable in some random group of variables")


def _vote(g: Box, points: Bits, votes: int, source: Source) -> Bits:
    """The value at each point of the variable that g is close to, read through random shifts."""
    shifts = source.bits(1 / 2, votes, *points.shape)
    answers = g.ask_many(np.concatenate([shifts, shifts ^ points]).reshape(-1, g.n)).reshape(2, votes, -1)
    ballots = answers[0] ^ answers[1]
    if (ballots != ballots[0]).any():
        raise NotSparse(f"{_NO_LITERAL}: two readings of it differ")
    agreed: Bits = ballots[0]
    return agreed
