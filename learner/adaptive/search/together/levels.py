"""The coefficient of a monomial is the sum of the box over the points below it, and all outputs share those points."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

from learner.adaptive.memory import Memory
from learner.adaptive.search.parities import linear_terms
from learner.adaptive.search.portable import Floats
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.subcubes import flipped
from learner.points import Bits, batch_limit, cube, support
from learner.randomness import Source

TRIALS = 24
_LOW_DEGREE, _FLATS = 8, 8


def sample_levels(ask: Callable[[Bits], Bits], n: int, largest: int, source: Source) -> Floats:
    """For each size up to `largest` (the rows) and each output, about what share of all such monomials it has.

    An answer above 1 is unsure.
    """
    points = np.zeros((TRIALS, 1 << largest, n), np.uint8)
    for trial in points:
        trial[:, _random_variables(n, largest, source)] = cube(largest)
    answers = ask(points.reshape(-1, n)).reshape(TRIALS, 1 << largest, -1)
    # The first 2^k points of a cube are those below its first k variables.
    ends = [(1 << size) - 1 for size in range(largest + 1)]
    is_sure = np.maximum.accumulate(answers, 1)[:, ends] <= 1
    sums = np.bitwise_xor.accumulate(answers, 1)[:, ends] * is_sure
    # The trial with the most is left out, since one garbled answer would show in every output.
    shares: Floats = (sums.sum(0) - sums[sums.sum(2).argmax(0), np.arange(largest + 1)]) / np.maximum(
        is_sure.sum(0) - 1, 8
    )
    return shares


def read_level(sheet: Sheet, size: int, outputs: Sequence[int]) -> None:
    """Ask every point with so many ones. Once h is right below a point, g there is the point's own coefficient."""
    level = list(combinations(range(sheet.n), size))
    start = sheet.ask(
        np.concatenate(list(flipped(np.zeros(sheet.n, np.uint8), level))), settled=len(level), as_equations=False
    )
    for j in outputs:
        digits = reversed(f"{sheet.errors[j] >> start:b}")
        sheet.toggle(j, [monomial for monomial, digit in zip(level, digits, strict=False) if digit == "1"])


def decode_linear_level(sheet: Sheet, outputs: Sequence[int], source: Source) -> bool:
    """Read the first level of noisy outputs that seem to be linear, and say whether that worked."""
    f, constants = sheet.f, np.array([() in h for h in sheet.found], np.uint8)
    terms = linear_terms(lambda points: f.again(points) ^ constants, f.n, f.outputs, f.task.noise, source)
    if terms is None:
        return False
    for j in outputs:
        sheet.toggle(j, [(variable,) for variable in support(terms[:, j])])
    return True


def levels_suffice(sheet: Sheet, outputs: Sequence[int], source: Source) -> bool:
    """Whether what has been read holds at some random points."""
    start = sheet.ask(source.bits(1 / 2, 16, sheet.n))
    errors = {sheet.errors[j] >> start for j in sheet.wrong(outputs)}
    # Errors that are just one variable point to a wrong answer where that variable alone is 1.
    if suspects := [(variable,) for variable, column in enumerate(sheet.columns) if column >> start in errors]:
        sheet.f.doubt(next(flipped(np.zeros(sheet.n, np.uint8), suspects[:8])))
    return not errors


def far_from_sparse(f: Memory, most: int, degree: int | None, source: Source) -> list[int]:
    """The outputs, such as those of a hash, in which a sample shows several times `most` monomials of one size."""
    for size in range(2, min(9, degree or 9) + 1):
        if math.comb(f.n, size) >= 15 * most:
            return list(support(sample_levels(f.settle, f.n, size, source)[size] >= 1 / 4))
    return []


def of_low_degree(f: Memory, source: Source) -> list[int]:
    """The outputs that sum to 0 over some random flats of one dimension more than a low degree."""
    dimension, step = _LOW_DEGREE + 1, batch_limit(f.n)
    sums = np.zeros((_FLATS, f.outputs), np.uint8)
    for total in sums:
        base, directions = source.bits(1 / 2, 1, f.n), source.bits(1 / 2, dimension, f.n)
        for start in range(0, 1 << dimension, step):
            points: Bits = base ^ np.dot(cube(dimension, start, step), directions) & 1
            total ^= np.bitwise_xor.reduce(f.settle(points))
    return list(support(sums.max(0) == 0))


def _random_variables(n: int, count: int, source: Source) -> list[int]:
    variables: dict[int, None] = {}
    while len(variables) < count:
        variables[source.below(n, 1)[0]] = None
    return list(variables)
