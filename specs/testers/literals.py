"""Steps 4 and 5 of the reduction, which reject only where a block holds several variables that matter."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial

import numpy as np

from learner import Polynomial
from learner.points import Bits, cube, from_row
from learner.testers.blocks import Block
from learner.testers.reduction import check_closeness, check_literal, literal_faults
from specs.checks import Control
from specs.claim import Parts
from specs.formulas import value
from specs.recording import expectation
from specs.stating.scopes import among, between, several
from specs.stating.ways import exhaustive, sampled
from specs.strategies import every_polynomial, seeds
from specs.testers.formulas import ETA
from specs.testers.instruments import Uniform, any_function, every_function, rejection, table_box
from specs.verdicts import Case, premise, require

STEPS = Parts()
_ANCHORS = several(between(0, 15), 2, 2)


@cache
def _triples(n: int) -> tuple[Bits, ...]:
    return tuple(np.hsplit(cube(3 * n), 3))


@STEPS.step(exhaustive(every_function, (3, 3, 4)), control=Control("without the third condition", conditions=2))
def literal_test(f: Polynomial, n: int, *, conditions: int = 3) -> None:
    """A round of the literal test never rejects a variable, and rejects a function farther than η = 3/40 from every
    variable with probability at least η.
    """
    faults = list(literal_faults(table_box(f, n), *_triples(n)).values())[:conditions]
    rejected = Fraction(int(np.any(faults, axis=0).sum()), 8**n)
    points = cube(n)
    distance = Fraction(int((points != f.evaluate(points)[:, None]).sum(axis=0).min()), 2**n)
    if not distance:
        require(not rejected, "a variable is rejected")
    elif distance > value(ETA):
        require(rejected >= value(ETA), f"at distance {distance} a round rejects with {rejected}")


@STEPS.step(
    sampled(f=any_function(3), rounds=between(1, 3), seed=seeds, examples=(60, 300, 3000)),
    control=Control("only one variable is flipped", flipped=0b001),
)
def literal_conditions(f: Polynomial, rounds: int, seed: int, *, flipped: int = 0b111) -> None:
    """The literal test rejects just when one of its R fresh triples breaks one of the three conditions."""
    source, g = Uniform(seed), f.evaluate(cube(3)).tolist()
    reason = rejection(partial(check_literal, table_box(f, 3), rounds=rounds, source=source))
    triples = [tuple(map(from_row, triple)) for triple in source.drawn[0].swapaxes(0, 1)]
    holds = all(
        g[x] ^ g[y] == g[x ^ y] and g[x] != g[x ^ flipped] and g[u] ^ g[u ^ (x & y)] == g[x] * g[y]
        for x, y, u in triples
    )
    require(len(triples) == rounds, f"it draws {len(triples)} triples")
    require(holds == (not reason), f"on {triples} it says: {reason}")


@STEPS.step(
    # Random functions now and then split no vote, which x0*x1 often does.
    sampled(f=among(Polynomial([(0, 1)])), anchors=among((0, 0)), votes=among(3), seed=seeds, examples=(40, 100, 1000)),
    sampled(f=any_function(4), anchors=_ANCHORS, votes=between(1, 3), seed=seeds, examples=(60, 300, 3000)),
    control=Control("the first vote decides", unanimous=False),
)
def closeness_conditions(
    f: Polynomial, anchors: Sequence[int], votes: int, seed: int, *, unanimous: bool = True
) -> None:
    """A round of the closeness test rejects just when the votes of a block differ, or f differs from its core at the
    values voted for.

    One round, on the blocks {x0, x1} and {x2}, with x3 outside both.
    """
    table, source = f.evaluate(cube(4)).tolist(), Uniform(seed)
    masks, shifts = (0b011, 0b100), (0, 2)
    first, second = (anchor & ~mask for anchor, mask in zip(anchors, masks, strict=True))
    blocks = [Block((0, 1), first, table[first]), Block((2,), second, table[second])]
    reason = rejection(partial(check_closeness, table_box(f, 4), blocks, rounds=1, votes=votes, source=source))

    x, z = (from_row(source.drawn[0][0]) | from_row(source.drawn[1][0]) << 2), 0
    for block, mask, shift, drawn in zip(blocks, masks, shifts, source.drawn[2:], strict=False):
        points = [block.anchor | from_row(v[0]) << shift for v in drawn]
        ballots = [table[point] ^ table[point ^ (x & mask)] for point in points]
        require(len(ballots) == votes, f"it takes {len(ballots)} votes")
        if unanimous and len(set(ballots)) > 1:
            require(bool(reason), f"at the votes {ballots} it says: {reason}")
            return
        z |= mask * ballots[0]
    require(bool(reason) == (table[x] != table[z]), f"at x = {x} with the votes {z} it says: {reason}")


def _three_variables(most: int) -> Iterator[Case]:
    """every function of 3 variables with at most {size} monomials, x2 among them, on every outcome of a round"""
    return ({"f": f} for f in every_polynomial(3) if f.sparsity <= most)


@STEPS.step(exhaustive(_three_variables, (3, 8, 8)), control=Control("twice as often", times=2))
def closeness_test(f: Polynomial, *, times: int = 1) -> None:
    """If each g is within ρ of a variable, a round of the closeness test rejects with probability at least the distance
    of f from its core at those variables, times 1 − Σ(2ρ)^t.

    One round with one vote, on the blocks {x0, x1} and {x2}, both anchored at 0.
    """
    table, box = f.evaluate(cube(3)).tolist(), table_box(f, 3)
    premise(table[0b100] != table[0])
    blocks = [Block((0, 1), 0, table[0]), Block((2,), 0, table[0])]
    run = partial(check_closeness, box, blocks, rounds=1, votes=1)
    rejected = expectation(lambda source: bool(rejection(partial(run, source=source))))
    for i in 0, 1:
        off = Fraction(sum(table[y] ^ table[0] != y >> i & 1 for y in range(4)), 4)
        far = Fraction(sum(table[x] != table[0b011 * (x >> i & 1) | x & 0b100] for x in range(8)), 8)
        require(rejected >= times * far * (1 - 2 * off), f"at distance {far} a round rejects with {rejected}")
