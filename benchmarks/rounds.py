"""Real black boxes with many outputs: rounds of published ciphers, each written from its definition.

A circuit takes its input wires and a wire that is always 1, and uses only ^ and &. So the same code runs on ints
that hold one bit for each point of a batch, and on polynomials, which gives the right answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor
from typing import Any

import numpy as np

from learner import Oracle, Polynomial
from learner.points import Bits, from_row, to_row

Wire = Any
Wires = list[Wire]


@dataclass(frozen=True)
class Circuit:
    n: int
    wiring: Callable[[Wires, Wire], Wires]

    def evaluate(self, points: Bits) -> Bits:
        inputs = [from_row(column) for column in points.T] if len(points) > 1 else points[0].tolist()
        outputs = self.wiring(inputs, (1 << len(points)) - 1)
        if len(points) == 1:
            return np.array([outputs], np.uint8)
        return np.array([to_row(wire, len(points)) for wire in outputs]).T

    def oracle(self) -> Oracle:
        return Oracle.from_batch(self.evaluate, self.n)

    def polynomials(self) -> tuple[Polynomial, ...]:
        return tuple(self.wiring([Polynomial([(i,)]) for i in range(self.n)], Polynomial([()])))


def words(wires: Wires, width: int) -> list[Wires]:
    """Bit 0 of a word is its least significant."""
    return [wires[start : start + width] for start in range(0, len(wires), width)]


def rotated(word: Wires, left: int) -> Wires:
    return [word[(i - left) % len(word)] for i in range(len(word))]


def added(*terms: Wires) -> Wires:
    return [reduce(xor, bits) for bits in zip(*terms, strict=True)]


def constant(value: int, width: int, one: Wire) -> Wires:
    return [one if value >> i & 1 else one ^ one for i in range(width)]


def chi(row: Sequence[Wires]) -> list[Wires]:
    """Each word plus the product of the negated next word and the one after it."""
    count = len(row)
    return [
        [a ^ c ^ b & c for a, b, c in zip(row[i], row[(i + 1) % count], row[(i + 2) % count], strict=True)]
        for i in range(count)
    ]


def ascon(rounds: int) -> Circuit:
    """The first rounds of the 12 in Ascon's permutation (Dobraunig, Eichlseder, Mendel and Schläffer)."""

    def wiring(state: Wires, one: Wire) -> Wires:
        for r in range(rounds):
            a, b, c, d, e = words(state, 64)
            a, b, c, d, e = chi([added(a, e), b, added(c, b, constant(0xF0 - 15 * r, 64, one)), d, added(e, d)])
            boxed = added(a, e), added(b, a), added(c, [one] * 64), added(d, c), e
            turns = (19, 28), (61, 39), (1, 6), (10, 17), (7, 41)
            mixed = (added(x, rotated(x, -u), rotated(x, -v)) for x, (u, v) in zip(boxed, turns, strict=True))
            state = [wire for word in mixed for wire in word]
        return state

    return Circuit(320, wiring)


def keccak(bits: int, rounds: int) -> Circuit:
    """The first rounds of Keccak-f (Bertoni, Daemen, Peeters and Van Assche). Lane x + 5y is at (x, y)."""
    width = bits // 25

    def wiring(state: Wires, one: Wire) -> Wires:
        register = 1
        for _ in range(rounds):
            lanes = words(state, width)
            columns = [added(*lanes[x::5]) for x in range(5)]
            effects = [added(columns[x - 1], rotated(columns[(x + 1) % 5], 1)) for x in range(5)]
            lanes = [added(lane, effects[i % 5]) for i, lane in enumerate(lanes)]
            moved, x, y = list(lanes), 1, 0
            for t in range(24):
                lane, x, y = lanes[x + 5 * y], y, (2 * x + 3 * y) % 5
                moved[x + 5 * y] = rotated(lane, (t + 1) * (t + 2) // 2)
            state = [wire for y in range(5) for lane in chi(moved[5 * y : 5 * y + 5]) for wire in lane]
            for j in range(7):
                if register & 1 and 1 << j <= width:
                    state[(1 << j) - 1] ^= one
                register = register << 1 ^ (register >> 7) * 0x171
        return state

    return Circuit(bits, wiring)


def simon64(round_keys: Sequence[int]) -> Circuit:
    """A round of Simon64 (Beaulieu et al.) for each key. The left word is the high one."""

    def wiring(state: Wires, one: Wire) -> Wires:
        right, left = words(state, 32)
        for key in round_keys:
            product = [a & b for a, b in zip(rotated(left, 1), rotated(left, 8), strict=True)]
            left, right = added(right, product, rotated(left, 2), constant(key, 32, one)), left
        return right + left

    return Circuit(64, wiring)


def trivium(rounds: int) -> Circuit:
    """The 288 cells of Trivium (De Cannière and Preneel), from 80 bits of key and then 80 of IV."""

    def wiring(inputs: Wires, one: Wire) -> Wires:
        # The three registers grow at their ends, so cell k of a register is its item −k.
        a = (inputs[:80] + constant(0, 13, one))[::-1]
        b = (inputs[80:] + constant(0, 4, one))[::-1]
        c = constant(7, 111, one)
        for _ in range(rounds):
            into_b = a[-66] ^ a[-93] ^ a[-91] & a[-92] ^ b[-78]
            into_c = b[-69] ^ b[-84] ^ b[-82] & b[-83] ^ c[-87]
            a.append(c[-66] ^ c[-111] ^ c[-109] & c[-110] ^ a[-69])
            b.append(into_b)
            c.append(into_c)
        return a[:-94:-1] + b[:-85:-1] + c[:-112:-1]

    return Circuit(160, wiring)


def crc32(length: int) -> Circuit:
    """The checksum of zlib, over so many bytes."""

    def wiring(message: Wires, one: Wire) -> Wires:
        register = [one] * 32
        for wire in message:
            feedback = register.pop(0) ^ wire
            register.append(one ^ one)
            register = [cell ^ feedback if 0xEDB88320 >> i & 1 else cell for i, cell in enumerate(register)]
        return added(register, [one] * 32)

    return Circuit(8 * length, wiring)
