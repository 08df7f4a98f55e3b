"""More boxes with many outputs, for the default learner's benchmarks."""

from functools import reduce
from operator import and_, xor

from learner import Polynomial
from specs.support.ciphers import PRESENT_SBOX
from specs.support.circuits import Circuit, Wire, Wires, added, chi, rotated, words


def looked_up(table: list[int], word: Wires, one: Wire) -> Wires:
    columns = (Polynomial.from_truth_table([entry >> bit & 1 for entry in table]) for bit in range(len(word)))
    return [reduce(xor, (reduce(and_, (word[i] for i in term), one) for term in f.monomials)) for f in columns]


def present(rounds: int) -> Circuit:
    """Rounds of PRESENT, under round keys of zero."""

    def wiring(state: Wires, one: Wire) -> Wires:
        for _ in range(rounds):
            boxed = [wire for nibble in words(state, 4) for wire in looked_up(list(PRESENT_SBOX), nibble, one)]
            state = [wire for start in range(4) for wire in boxed[start::4]]
        return state

    return Circuit(64, wiring)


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


def aes_round(state: Wires, one: Wire) -> Wires:
    """Without its key."""

    def substituted(byte: Wires) -> Wires:
        square, inverse = byte, [one] + [one ^ one] * 7
        for _ in range(7):
            square = field_product(square, square, 0x1B)
            inverse = field_product(inverse, square, 0x1B)
        return added(*(rotated(inverse, turn) for turn in range(5)), byte_of(0x63))

    def byte_of(value: int) -> Wires:
        return [one if value >> i & 1 else one ^ one for i in range(8)]

    boxed = list(map(substituted, words(state, 8)))
    columns = [[boxed[(4 * column + 5 * row) % 16] for row in range(4)] for column in range(4)]
    return [
        wire
        for c in columns
        for row in range(4)
        for wire in added(
            field_product(added(c[row], c[row - 3]), byte_of(2), 0x1B), c[row - 3], c[row - 2], c[row - 1]
        )
    ]


def adder(bits: int, lanes: int = 1) -> Circuit:
    def wiring(inputs: Wires, one: Wire) -> Wires:
        outputs = []
        for lane in words(inputs, 2 * bits):
            carry = one ^ one
            for a, b in zip(*words(lane, bits), strict=True):
                outputs.append(a ^ b ^ carry)
                carry = a & b ^ (a ^ b) & carry
        return outputs

    return Circuit(2 * bits * lanes, wiring)


def barrel_shifter(inputs: Wires, one: Wire) -> Wires:
    word = inputs[:32]
    for place, select in enumerate(inputs[32:]):
        word = [old ^ (old ^ new) & select for old, new in zip(word, rotated(word, 1 << place), strict=True)]
    return word


XOODOO = Circuit(384, xoodoo_round)
AES = Circuit(128, aes_round)
FIELD_PRODUCT = Circuit(64, lambda inputs, one: field_product(inputs[:32], inputs[32:], 0x8D))
BARREL_SHIFTER = Circuit(37, barrel_shifter)
