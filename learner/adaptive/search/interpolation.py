"""Steps that find many monomials in one round, where there are too many to be worth finding singly."""

import math
from collections import Counter

import numpy as np

from learner.adaptive.residual import Residual
from learner.adaptive.subcubes import coefficients, flipped
from learner.points import from_row, subsets, support, to_row

_EQUATIONS = 1024


def solve_linear(g: Residual) -> None:
    """Take g to be linear. The samples are equations, and single variables are asked to make up the rank."""
    equations: dict[int, tuple[int, int]] = {}  # by their highest variable
    for slot in range(min(g.samples.count, _EQUATIONS)):
        row, value = g.samples.point(slot), g.samples.hits >> slot & 1
        while (pivot := row.bit_length() - 1) in equations:
            row, value = row ^ equations[pivot][0], value ^ equations[pivot][1]
        if row:
            equations[pivot] = row, value
    free = [(variable,) for variable in range(g.n) if variable not in equations]
    origin, constant = np.zeros(g.n, np.uint8), () in g.found
    answers = [answer for points in flipped(origin, free) for answer in g.f.ask_many(points).tolist()]
    for single, answer in zip(free, answers, strict=True):
        origin[single] = answer ^ constant ^ (single in g.found)
    solution = from_row(origin)
    for pivot, (row, value) in sorted(equations.items()):
        solution |= ((row & solution).bit_count() + value) % 2 << pivot
    g.toggle_many([(variable,) for variable in support(to_row(solution, g.n))])


def interpolate_if_dense(g: Residual, done: int, affordable: float) -> int:
    """Read off all small monomials in the variables of h, if h already has a fair share of them.

    Returns how many points that took, or else `done`, the figure for the last time.
    """
    variables = sorted(set().union(*g.found))
    sizes = Counter(map(len, g.found))
    best, best_points, points = 0, 0, 0
    for size in range(max(sizes) + 1):
        level = math.comb(len(variables), size)
        points += level
        if points - done > min(affordable, 24 * len(g.found)):
            break
        if sizes[size] >= max(8, level / 12):
            best, best_points = size, points
    if 2 ** len(variables) <= min(2 * best_points, done + affordable) and best < max(sizes):
        best = max(sizes)
        best_points = sum(math.comb(len(variables), size) for size in range(best + 1))
    if best_points <= done:
        return done
    true = coefficients(g.f, np.zeros(g.n, np.uint8), list(subsets(variables, 0, best)))
    g.toggle_many(sorted({monomial for monomial in g.found if len(monomial) <= best} ^ set(true)))
    return best_points
