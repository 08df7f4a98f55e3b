"""Steps 1 to 3 of the reduction: the blocks of a random partition that influence the box, and its core."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learner.boxes import Box
from learner.paper import searches
from learner.paper.views import View, freed, hashed
from learner.points import Bits, from_row, support, to_row
from learner.randomness import Source
from learner.testers.asking import NotSparse, growing, inconsistent

# Two variables share a block if they agree in each of these points. Like every point that is kept for long,
# they are ints, which take an eighth of the memory of rows.
Partition = Sequence[int]


@dataclass(frozen=True)
class Block:
    """The box is `value` at `anchor`, which is zero on `variables`, and some setting of these changes that."""

    variables: tuple[int, ...]
    anchor: int
    value: int


def draw_partition(n: int, bits: int, source: Source) -> Partition:
    return [from_row(source.bits(1 / 2, n)) for _ in range(bits)]


def find_blocks(f: Box, partition: Partition, *, limit: int, draws: int, source: Source) -> list[Block]:
    """Add blocks until setting all others to zero leaves f unchanged at `draws` points in a row."""
    blocks: list[Block] = []
    kept = np.zeros(f.n, np.uint8)
    while found := _disagreement(f, kept, draws, source):
        if len(blocks) == limit:
            raise NotSparse(f"more than {limit:,} groups of variables have a noticeable influence on the box")
        x, value = found
        blocks.append(isolate(f, partition, x, from_row(kept), value))
        kept[list(blocks[-1].variables)] = 1
    return blocks


def _disagreement(f: Box, kept: Bits, draws: int, source: Source) -> tuple[int, int] | None:
    """The first uniform x with f(x) ≠ f(x∧kept), and the latter value."""
    for size in growing(draws, f.n):
        points = source.bits(1 / 2, size, f.n)
        whole, projected = f.ask_many(np.concatenate([points, points & kept])).reshape(2, size)
        if (differ := whole != projected).any():
            return from_row(points[differ.argmax()]), int(projected[differ.argmax()])
    return None


def isolate(f: Box, partition: Partition, x: int, kept: int, value: int) -> Block:
    """One block outside `kept` that influences f, by binary search, given f(x∧kept) = `value` ≠ f(x)."""
    anchor, suspects = x & kept, (1 << f.n) - 1 - kept
    for half in partition:
        middle = anchor | x & suspects & half
        if searches.value(f, to_row(middle, f.n)) != value:
            suspects &= half
        else:
            anchor, suspects = middle, suspects & ~half
    if not x & suspects:
        raise inconsistent()
    return Block(support(to_row(suspects, f.n)), anchor, value)


def inside(f: Box, block: Block) -> Box:
    """g: the change in f when a block is set at its anchor. A negated variable thus reads as a plain one."""
    view = freed(f, to_row(block.anchor, f.n), block.variables)
    return View(view.n, lambda points: view.ask_many(points) ^ np.uint8(block.value))


def projection(f: Box, blocks: Sequence[Block]) -> Box:
    """f on the variables of the blocks, one block after another, with all other variables zero."""
    variables = [variable for block in blocks for variable in block.variables]
    return freed(f, np.zeros(f.n, np.uint8), variables)


def core(f: Box, blocks: Sequence[Block]) -> Box:
    """F: the projection with one input for each block, which sets all of its variables."""
    labels = [label for label, block in enumerate(blocks) for _ in block.variables]
    return hashed(projection(f, blocks), labels)
