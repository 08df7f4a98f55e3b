"""Polynomials for the default learner's benchmarks."""

import random
from math import prod

from learner import Oracle, Polynomial

ONE = Polynomial([()])


def random_polynomial(n: int, sparsity: int, degree: int, source: random.Random) -> Polynomial:
    monomials: set[frozenset[int]] = set()
    while len(monomials) < sparsity:
        monomials.add(frozenset(source.sample(range(n), degree)))
    return Polynomial(monomials)


def int_box(f: Polynomial, n: int) -> Oracle:
    masks = [sum(1 << i for i in monomial) for monomial in f.monomials]
    return Oracle.from_int(lambda x: sum(x & mask == mask for mask in masks) % 2, n)


def _x(*variables: int) -> Polynomial:
    return Polynomial([variables])


def _sum(variables: range) -> Polynomial:
    return Polynomial((i,) for i in variables)


def _carry(bits: int, flip: Polynomial) -> Polynomial:
    """The carry out of a + b; with b's bits flipped, whether a > b."""
    carry = Polynomial()
    for i in range(bits):
        a, b = _x(i), _x(bits + i) + flip
        carry = a * b + (a + b) * carry
    return carry


def _simon(rounds: int) -> Polynomial:
    """Bit 0 of Simon64's state, under round keys of zero."""
    left, right = [_x(i) for i in range(32)], [_x(32 + i) for i in range(32)]
    for _ in range(rounds):
        left, right = [right[i] + left[i - 1] * left[i - 8] + left[i - 2] for i in range(32)], left
    return left[0]


def _multiplexer(bits: int) -> Polynomial:
    literals = [(ONE + _x(i), _x(i)) for i in range(bits)]
    return sum(
        (prod((literals[i][k >> i & 1] for i in range(bits)), start=_x(bits + k)) for k in range(1 << bits)),
        Polynomial(),
    )


# Each with its n. The search was not tuned on these: keep it so, since they show what a new box would cost.
UNTUNED = {
    "3 rounds of Simon64": (_simon(3), 64),
    "4 rounds of Simon64": (_simon(4), 64),
    "64-way multiplexer": (_multiplexer(6), 70),
    "inner product of 500 bits": (Polynomial((i, 500 + i) for i in range(500)), 1000),
    "sliding window of 24": (Polynomial(range(i, i + 24) for i in range(64)), 100),
    "size 20 times three negations": (prod((ONE + _x(j) for j in range(30, 33)), start=_x(*range(20))), 64),
}

# Each with its n. Their monomials overlap or cancel, so that a point seldom satisfies just one.
HARD_FAMILIES = {
    "product of four sums": (prod((_sum(range(4 * i, 4 * i + 4)) for i in range(4)), start=ONE), 64),
    "6-bit comparator": (_carry(6, ONE), 32),
    "equality of two bytes": (prod((ONE + _x(i) + _x(8 + i) for i in range(8)), start=ONE), 32),
    "10-bit carry": (_carry(10, Polynomial()), 32),
    "x_I·∏(1 + x_j)": (prod((ONE + _x(j) for j in range(5, 9)), start=_x(*range(5))), 64),
    "size 21, differing in one variable": (_x(*range(20)) * _sum(range(20, 26)), 100),
    "size 40 times a sum": (_x(*range(40)) * _sum(range(50, 54)), 100),
    "size 40 beside small ones": (_x(*range(10, 50)) + _x(0) + _x(1, 2) + _x(3, 4, 70), 100),
    "wide parity": (_sum(range(0, 1000, 2)), 1000),
}
