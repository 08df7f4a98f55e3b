"""More boxes with many outputs, for the default learner's benchmarks."""

import hashlib
import random
from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import and_, xor

import numpy as np
from rounds import Circuit, Wire, Wires, added, chi, constant, rotated, words

from learner import Polynomial
from learner.points import Bits, packed_rows
from specs.support.ciphers import PRESENT_SBOX

GIFT_SBOX = (1, 10, 4, 12, 6, 15, 3, 9, 2, 13, 11, 7, 5, 0, 8, 14)
SKINNY_SBOX = (12, 6, 9, 0, 1, 10, 2, 11, 3, 8, 5, 13, 4, 14, 7, 15)


def summed(f: Polynomial, inputs: Wires, one: Wire) -> Wire:
    return reduce(xor, (reduce(and_, (inputs[i] for i in term), one) for term in f.monomials), one ^ one)


def circuit_of(polynomials: Sequence[Polynomial], n: int) -> Circuit:
    return Circuit(n, lambda inputs, one: [summed(f, inputs, one) for f in polynomials])


@cache
def _columns(table: tuple[int, ...]) -> list[Polynomial]:
    return [
        Polynomial.from_truth_table([entry >> bit & 1 for entry in table]) for bit in range(max(table).bit_length())
    ]


def layer(table: tuple[int, ...], state: Wires, one: Wire) -> Wires:
    """One S-box side by side, as often as it fits."""
    return [summed(f, word, one) for word in words(state, len(table).bit_length() - 1) for f in _columns(table)]


def lanes(count: int, bits: int, function: Callable[[int, int], int]) -> Circuit:
    """A function of two words of so many bits, side by side."""
    table = tuple(function(a, b) for b in range(1 << bits) for a in range(1 << bits))
    return Circuit(2 * bits * count, lambda state, one: layer(table, state, one))


def keyed(state: Wires, turn: int, one: Wire) -> Wires:
    """With an arbitrary round key added, which makes the S-boxes of a layer differ."""
    return added(state, constant(pow(0x9E3779B97F4A7C15, turn + 1, 1 << 64), 64, one))


def present(rounds: int) -> Circuit:
    def wiring(state: Wires, one: Wire) -> Wires:
        for turn in range(rounds):
            boxed = layer(PRESENT_SBOX, keyed(state, turn, one), one)
            state = [wire for start in range(4) for wire in boxed[start::4]]
        return state

    return Circuit(64, wiring)


def gift(rounds: int) -> Circuit:
    """Rounds of GIFT-64."""
    places = [4 * (i // 16) + 16 * ((3 * (i % 16 // 4) + i) % 4) + i % 4 for i in range(64)]

    def wiring(state: Wires, one: Wire) -> Wires:
        for turn in range(rounds):
            moved = dict(zip(places, layer(GIFT_SBOX, keyed(state, turn, one), one), strict=True))
            state = [moved[i] for i in range(64)]
        return state

    return Circuit(64, wiring)


def skinny(rounds: int) -> Circuit:
    """Rounds of SKINNY-64."""

    def wiring(state: Wires, one: Wire) -> Wires:
        for turn in range(rounds):
            rows = words(layer(SKINNY_SBOX, keyed(state, turn, one), one), 16)
            a, b, c, d = (rotated(row, 4 * i) for i, row in enumerate(rows))
            state = added(a, c, d) + a + added(b, c) + added(a, c)
        return state

    return Circuit(64, wiring)


def gimli(rounds: int) -> Circuit:
    """Rounds of Gimli's SP-box on its four columns, without the swaps and constants."""

    def wiring(state: Wires, one: Wire) -> Wires:
        def product(a: Wires, b: Wires, shift: int) -> Wires:
            return shifted([u & v for u, v in zip(a, b, strict=True)], shift)

        def shifted(word: Wires, shift: int) -> Wires:
            return constant(0, shift, one) + word[:-shift]

        def mixed(column: Wires) -> Wires:
            x, y, z = map(rotated, words(column, 32), (24, 9, 0))
            either = added(shifted(added(x, z), 1), product(x, z, 1))
            return added(z, y, product(x, y, 3)) + added(y, x, either) + added(x, shifted(z, 1), product(y, z, 2))

        for _ in range(rounds):
            state = [wire for column in words(state, 96) for wire in mixed(column)]
        return state

    return Circuit(384, wiring)


def xoodoo_round(state: Wires, one: Wire) -> Wires:
    """Without its constant."""

    def shifted(plane: Wires, lanes: int, bits: int) -> Wires:
        return rotated([wire for lane in words(plane, 32) for wire in rotated(lane, bits)], 32 * lanes)

    parity = added(*words(state, 128))
    a, b, c = (added(plane, shifted(parity, 1, 5), shifted(parity, 1, 14)) for plane in words(state, 128))
    a, b, c = chi([a, shifted(b, 1, 0), shifted(c, 0, 11)])
    return a + shifted(b, 0, 1) + shifted(c, 2, 8)


def field_product(a: Wires, b: Wires, modulus: int) -> Wires:
    terms = []
    for bit in b:
        terms.append([wire & bit for wire in a])
        a = [wire ^ a[-1] if i and modulus >> i & 1 else wire for i, wire in enumerate(rotated(a, 1))]
    return added(*terms)


@cache
def _aes_sbox() -> tuple[int, ...]:
    def substituted(byte: int) -> int:
        square, inverse = constant(byte, 8, 1), constant(1, 8, 1)
        for _ in range(7):
            square = field_product(square, square, 0x1B)
            inverse = field_product(inverse, square, 0x1B)
        return sum(bit << i for i, bit in enumerate(added(*(rotated(inverse, turn) for turn in range(5))))) ^ 0x63

    return tuple(map(substituted, range(256)))


def aes_round(state: Wires, one: Wire) -> Wires:
    """Without its key."""
    boxed, two = words(layer(_aes_sbox(), state, one), 8), constant(2, 2, one)
    columns = [[boxed[(4 * column + 5 * row) % 16] for row in range(4)] for column in range(4)]
    return [
        wire
        for c in columns
        for row in range(4)
        for wire in added(field_product(added(c[row], c[row - 3]), two, 0x1B), c[row - 3], c[row - 2], c[row - 1])
    ]


def modular_sum(left: Wires, right: Wires, one: Wire) -> Wires:
    outputs, carry = [], one ^ one
    for a, b in zip(left, right, strict=True):
        outputs.append(a ^ b ^ carry)
        carry = a & b ^ (a ^ b) & carry
    return outputs


def speck_like(bits: int, count: int) -> Circuit:
    """A round of Speck on shorter words, side by side."""

    def wiring(state: Wires, one: Wire) -> Wires:
        outputs = []
        for x, y in (words(pair, bits) for pair in words(state, 2 * bits)):
            total = modular_sum(rotated(x, -3), y, one)
            outputs += total + added(rotated(y, 2), total)
        return outputs

    return Circuit(2 * bits * count, wiring)


def shift_register(cells: int, feedback: str, steps: int) -> Circuit:
    f = Polynomial.parse(feedback)

    def wiring(state: Wires, one: Wire) -> Wires:
        for _ in range(steps):
            state = [*state[1:], summed(f, state, one)]
        return state

    return Circuit(cells, wiring)


def multiplexer(selects: int, bits: int) -> Circuit:
    """One of 2^selects words."""

    def wiring(inputs: Wires, one: Wire) -> Wires:
        choices = words(inputs[selects:], bits)
        for select in inputs[:selects]:
            pairs = zip(choices[::2], choices[1::2], strict=True)
            choices = [[a ^ (a ^ b) & select for a, b in zip(*pair, strict=True)] for pair in pairs]
        return choices[0]

    return Circuit(selects + (bits << selects), wiring)


def address_hash(address: Wires, one: Wire) -> Wires:
    """Parities of address bits, as choose a bank or a cache slice, and two bits of logic over further parities."""
    source = random.Random(0)
    a, b, c, d, *plain = (reduce(xor, source.sample(address[6:], source.randint(2, 18))) for _ in range(10))
    return [*plain, plain[0] ^ a & b, plain[1] ^ (a ^ c ^ a & c) & d]


def sha256_logic(state: Wires, one: Wire) -> Wires:
    """Σ0 + Maj and Σ1 + Ch of SHA-256, added without carries."""
    a, b, c, e, f, g = words(state, 32)
    majority = [x & y ^ (x ^ y) & z for x, y, z in zip(a, b, c, strict=True)]
    choice = [z ^ (y ^ z) & x for x, y, z in zip(e, f, g, strict=True)]
    left, right = [rotated(a, -turn) for turn in (2, 13, 22)], [rotated(e, -turn) for turn in (6, 11, 25)]
    return added(majority, *left) + added(choice, *right)


def random_gates(n: int, outputs: int, depth: int) -> Circuit:
    """Layers of n random gates of two inputs: XOR, NAND and OR."""

    def wiring(wires: Wires, one: Wire) -> Wires:
        for gates in layers:
            pairs = [(kind, wires[i], wires[j]) for kind, i, j in gates]
            wires = [a ^ b if kind == 0 else a & b ^ one if kind == 1 else a ^ b ^ a & b for kind, a, b in pairs]
        return wires[:outputs]

    source = random.Random(0)
    layers = [[(source.randrange(3), *source.sample(range(n), 2)) for _ in range(n)] for _ in range(depth)]
    return Circuit(n, wiring)


def barrel_shifter(inputs: Wires, one: Wire) -> Wires:
    word = inputs[:32]
    for place, select in enumerate(inputs[32:]):
        word = [old ^ (old ^ new) & select for old, new in zip(word, rotated(word, 1 << place), strict=True)]
    return word


def logic_unit(inputs: Wires, one: Wire) -> Wires:
    """AND, OR or XOR of two words, or the negation of the first, as two more inputs choose."""
    a, b = words(inputs[:64], 32)
    choices = [
        [x & y for x, y in zip(a, b, strict=True)],
        [x ^ y ^ x & y for x, y in zip(a, b, strict=True)],
        added(a, b),
        added(a, [one] * 32),
    ]
    return multiplexer(2, 32).wiring(inputs[64:] + [wire for word in choices for wire in word], one)


def decoder(inputs: Wires, one: Wire) -> Wires:
    """Input 5 on one of 32 lines."""
    lines = [inputs[5]]
    for select in inputs[:5]:
        lines = [line ^ line & select for line in lines] + [line & select for line in lines]
    return lines


def hamming_corrector(word: Wires, one: Wire) -> Wires:
    """Corrects one error in 15 bits."""
    syndrome = [reduce(xor, (word[place - 1] for place in range(1, 16) if place >> bit & 1)) for bit in range(4)]
    return [word[place - 1] ^ reduce(and_, added(syndrome, constant(15 - place, 4, one))) for place in range(1, 16)]


def hash_bits(points: Bits, count: int) -> Bits:
    return np.array([list(hashlib.sha256(row).digest()[:count]) for row in packed_rows(points)], np.uint8) & 1


XOODOO = Circuit(384, xoodoo_round)
AES = Circuit(128, aes_round)
AES_SBOXES = Circuit(128, lambda state, one: layer(_aes_sbox(), state, one))
FIELD_PRODUCT = Circuit(64, lambda inputs, one: field_product(inputs[:32], inputs[32:], 0x8D))
BARREL_SHIFTER = Circuit(37, barrel_shifter)
