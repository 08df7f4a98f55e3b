import hashlib
import random
import zlib

import numpy as np
import pytest

from benchmarks.rounds import ascon, crc32, keccak, simon64, trivium
from learner import Source
from learner.points import from_row, to_row


def at(circuit, point):
    return from_row(circuit.evaluate(to_row(point, circuit.n)[None])[0])


def test_keccak_gives_sha3():
    block = b"abc\x06".ljust(135, b"\0") + b"\x80"
    state = at(keccak(1600, 24), int.from_bytes(block, "little"))
    assert state.to_bytes(200, "little")[:32] == hashlib.sha3_256(b"abc").digest()


def test_ascon_gives_the_published_first_state_of_its_hash():
    published = 0xEE9398AADB67F03D, 0x8BB21831C60F1002, 0xB48A92DB98D5DA62, 0x43189921B8F8E3E8, 0x348FA5C9D525E140
    assert at(ascon(12), 0x00400C0000000100) == sum(word << 64 * i for i, word in enumerate(published))


def test_simon_gives_the_published_ciphertext():
    def right(word, turns):
        return (word >> turns | word << 32 - turns) & 0xFFFFFFFF

    keys = [0x03020100, 0x0B0A0908, 0x13121110, 0x1B1A1918]
    for bit in "1101101110101100011001011110000001001000":
        mixed = right(keys[-1], 3) ^ keys[-3]
        keys.append(keys[-4] ^ 0xFFFFFFFC ^ int(bit) ^ mixed ^ right(mixed, 1))
    assert at(simon64(keys), 0x656B696C20646E75) == 0x44C8FC20B9DFA07A


def test_trivium_gives_the_published_key_stream():
    taps = sum(1 << cell - 1 for cell in (66, 93, 162, 177, 243, 288))
    stream = sum((at(trivium(1152 + i), 0) & taps).bit_count() % 2 << i for i in range(64))
    assert stream.to_bytes(8, "little").hex() == "fbe0bf265859051b"


def test_crc32_is_that_of_zlib():
    message = random.Random(0).randbytes(64)
    assert at(crc32(64), int.from_bytes(message, "little")) == zlib.crc32(message)


@pytest.mark.parametrize("circuit", [ascon(1), keccak(200, 1), simon64([1, 2, 3]), trivium(100), crc32(4)])
def test_a_circuit_agrees_with_its_polynomials(circuit):
    points = Source(0).bits(0.6, 100, circuit.n)
    assert np.array_equal(circuit.evaluate(points).T, [f.evaluate(points) for f in circuit.polynomials()])
