"""Real black boxes: parts of published ciphers, each written from its definition."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from learner import Oracle, Polynomial


@dataclass(frozen=True)
class Cipher:
    """A function of n bits, given as an int whose bit i is xi, and its polynomial where that is short."""

    name: str
    credit: str
    n: int
    function: Callable[[int], int]
    sparsity: int
    degree: int
    polynomial: Polynomial | None = None

    def oracle(self) -> Oracle:
        return Oracle.from_int(self.function, self.n)


def grain_v1_feedback(state: int) -> int:
    """The feedback of the nonlinear register, without the bit that the linear register adds."""
    b = [state >> i & 1 for i in range(64)]
    linear = b[62] ^ b[60] ^ b[52] ^ b[45] ^ b[37] ^ b[33] ^ b[28] ^ b[21] ^ b[14] ^ b[9] ^ b[0]
    low, middle, high = b[15] & b[9], b[37] & b[33], b[63] & b[60]
    inner, outer = b[33] & b[28] & b[21], b[60] & b[52] & b[45]
    return (
        linear ^ low ^ middle ^ high ^ inner ^ outer
        ^ b[63] & b[45] & b[28] & b[9]
        ^ b[60] & b[52] & middle
        ^ high & b[21] & b[15]
        ^ b[63] & outer & b[37]
        ^ inner & low
        ^ b[52] & b[45] & b[37] & inner
    )  # fmt: skip


def grain_128a_feedback(state: int) -> int:
    """The feedback of the nonlinear register, without the bit that the linear register adds."""
    b = [state >> i & 1 for i in range(97)]
    return (
        b[0] ^ b[26] ^ b[56] ^ b[91] ^ b[96]
        ^ b[3] & b[67] ^ b[11] & b[13] ^ b[17] & b[18] ^ b[27] & b[59]
        ^ b[40] & b[48] ^ b[61] & b[65] ^ b[68] & b[84]
        ^ b[22] & b[24] & b[25] ^ b[70] & b[78] & b[82]
        ^ b[88] & b[92] & b[93] & b[95]
    )  # fmt: skip


PRESENT_SBOX = (12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2)


def present_bit(output: int, nibble: int) -> int:
    """One output bit of the S-box. Bit 0 is the least significant, on both sides."""
    return PRESENT_SBOX[nibble] >> output & 1


def trivium_cube_sum(cube: Sequence[int], updates: int, key: int) -> int:
    """The sum of the bit output after `updates` steps, over all values of the IV bits in `cube`.

    The other IV bits are 0. Each cell is an int with one bit for each IV, so all IVs run at once.
    """
    everywhere = (1 << (1 << len(cube))) - 1
    iv = [0] * 84
    for place, bit in enumerate(cube):
        # Runs of 2^place ones and zeros in turn.
        iv[bit] = everywhere // ((1 << (1 << place)) + 1)
    # The three registers grow at their ends, so cell k of a register is its item −k.
    a = [everywhere * (key >> i & 1) if i < 80 else 0 for i in reversed(range(93))]
    b = iv[::-1]
    c = [everywhere] * 3 + [0] * 108
    for _ in range(updates):
        into_b = a[-66] ^ a[-93] ^ a[-91] & a[-92] ^ b[-78]
        into_c = b[-69] ^ b[-84] ^ b[-82] & b[-83] ^ c[-87]
        a.append(c[-66] ^ c[-111] ^ c[-109] & c[-110] ^ a[-69])
        b.append(into_b)
        c.append(into_c)
    return (a[-66] ^ a[-93] ^ b[-69] ^ b[-84] ^ c[-66] ^ c[-111]).bit_count() % 2


_HITAG2_FIRST_LAYER = (
    ((1, 2, 4, 5), 0x2C79),
    ((7, 11, 13, 14), 0x6671),
    ((16, 20, 22, 25), 0x6671),
    ((27, 28, 30, 32), 0x6671),
    ((33, 42, 43, 45), 0x2C79),
)


def hitag2_filter(state: int) -> int:
    """Five tables of four state bits each, and a sixth table of their outputs."""
    selector = 0
    for place, (taps, table) in enumerate(_HITAG2_FIRST_LAYER):
        nibble = sum((state >> tap & 1) << i for i, tap in enumerate(taps))
        selector |= (table >> nibble & 1) << place
    return 0x7907287B >> selector & 1


def _published(name: str, credit: str, n: int, function: Callable[[int], int], text: str) -> Cipher:
    polynomial = Polynomial.parse(text)
    return Cipher(name, credit, n, function, polynomial.sparsity, polynomial.degree, polynomial)


GRAIN_V1 = _published(
    "grain-v1",
    "Grain v1 (Hell, Johansson and Meier), feedback of the nonlinear register",
    80,
    grain_v1_feedback,
    "x0 + x9 + x14 + x21 + x28 + x33 + x37 + x45 + x52 + x60 + x62 + x9*x15 + x33*x37 + x60*x63"
    " + x21*x28*x33 + x45*x52*x60 + x9*x28*x45*x63 + x15*x21*x60*x63 + x33*x37*x52*x60"
    " + x9*x15*x21*x28*x33 + x37*x45*x52*x60*x63 + x21*x28*x33*x37*x45*x52",
)
GRAIN_128A = _published(
    "grain-128a",
    "Grain-128a (Ågren, Hell, Johansson and Meier), feedback of the nonlinear register",
    128,
    grain_128a_feedback,
    "x0 + x26 + x56 + x91 + x96 + x3*x67 + x11*x13 + x17*x18 + x27*x59 + x40*x48 + x61*x65 + x68*x84"
    " + x22*x24*x25 + x70*x78*x82 + x88*x92*x93*x95",
)
PRESENT = tuple(
    _published(f"present-y{bit}", "PRESENT (Bogdanov et al.), S-box", 4, partial(present_bit, bit), text)
    for bit, text in enumerate(
        (
            "x0 + x2 + x3 + x1*x2",
            "x1 + x3 + x1*x3 + x2*x3 + x0*x1*x2 + x0*x1*x3 + x0*x2*x3",
            "1 + x2 + x3 + x0*x1 + x0*x3 + x1*x3 + x0*x1*x3 + x0*x2*x3",
            "1 + x0 + x1 + x3 + x1*x2 + x0*x1*x2 + x0*x1*x3 + x0*x2*x3",
        )
    )
)
TRIVIUM = tuple(
    _published(
        f"trivium-{updates}",
        "Dinur and Shamir's cube attack on Trivium (De Cannière and Preneel) with 672 rounds of set-up",
        80,
        partial(trivium_cube_sum, cube, updates),
        text,
    )
    for cube, updates, text in (
        ((2, 13, 20, 24, 37, 42, 43, 46, 53, 55, 57, 67), 675, "1 + x0 + x9 + x50"),
        ((2, 12, 17, 25, 37, 39, 46, 48, 54, 56, 65, 78), 673, "1 + x0 + x24"),
        ((3, 14, 21, 25, 38, 43, 44, 47, 54, 56, 58, 68), 674, "1 + x1 + x10 + x51"),
        ((3, 13, 18, 26, 38, 40, 47, 49, 55, 57, 66, 79), 672, "1 + x1 + x25"),
    )
)
HITAG2 = Cipher("hitag2", "Hitag2, output filter", 48, hitag2_filter, sparsity=12305, degree=12)

CIPHERS = {cipher.name: cipher for cipher in (GRAIN_V1, GRAIN_128A, *PRESENT, *TRIVIUM, HITAG2)}
