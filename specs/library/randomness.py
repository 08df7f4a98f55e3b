"""The random source, judged by what comes out. Which words of the stream make which draw is its own affair."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, islice, repeat
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learner import Source, randomness
from learner.points import to_rows
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import between, grid, listed, reals
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.sizes import Along, UpTo
from specs.support.stand_ins import Skewed
from specs.verdicts import Refuted, Undecided, require

CLAIM = Claim(
    id="randomness",
    title="The random source is unbiased",
    says="Bits have the density, and integers the range, that is asked for, with no rounding. No draw depends on "
    "another, within a call, across calls, or across seeds and streams.",
    latex=[r"\Pr[\mathrm{bit} = 1] = p"],
    covers=[randomness],
    argued_only=["That PCG64's stream behaves as independent uniform words."],
)
Sources = Callable[..., Any]
# Each frequency is held to Hoeffding's bound at this chance. A deep run compares fewer than 10^8 of them.
FALSE_ALARM = 1e-17
SAMPLE = 2**13
RANDOM = -1  # in place of a byte of the stream


def leeway(trials: int) -> float:
    """How far a sum of so many independent terms, each within a range of 1, may be from its mean."""
    return math.sqrt(trials * math.log(2 / FALSE_ALARM) / 2)


def require_independent(bits: NDArray[np.uint8], p: float, what: str) -> None:
    require(abs(int(bits.sum()) - p * len(bits)) <= leeway(len(bits)), f"{what} are 1 in a share {bits.mean():.3f}")
    # At one lag, the products fall into two sets of independent terms.
    size = 1 << (2 * len(bits)).bit_length()
    sums = np.abs(np.fft.irfft(np.abs(np.fft.rfft(bits - p, size)) ** 2, size)[1 : len(bits)])
    allowed = 2 * max(p, 1 - p) * leeway(1) * np.sqrt(np.arange(len(bits) - 1, 0, -1))
    require(bool((sums <= allowed).all()), f"{what} depend on those {int((sums - allowed).argmax()) + 1:,} before")


@CLAIM.statement(
    exhaustive(Along(randomness, rows=UpTo(2**16 + 1), n=UpTo(2**16 + 1), p=(0.5, Fraction(3, 5)))),
    control=Control("density 0.55", source=lambda seed: Skewed(Source(seed), p=0.55)),
    reference_only=True,
)
def bits(p: float, rows: int = 1, n: int = 3, *, source: Sources = Source) -> None:
    """In calls of one shape, bits are 1 about as often as they should be, and agree with earlier ones no more."""
    ours = source(0)
    drawn = [ours.bits(p, rows, n) for _ in range(min(SAMPLE // (rows * n), 500) + 2)]
    require(all(each.shape == (rows, n) and each.dtype == np.uint8 for each in drawn), "the shape or type is wrong")
    require_independent(np.concatenate(drawn, axis=None), float(p), "the bits")


@CLAIM.statement(
    sampled(p=reals(0, 1), bound=between(1, 9), seed=seeds, examples=(12, 100, 1000)),
    control=Control("density 0.55", source=lambda seed: Skewed(Source(seed), p=0.55)),
    reference_only=True,
)
def in_turn(p: float, bound: int, seed: int, *, source: Sources = Source) -> None:
    """So it is where calls for fair bits, biased bits and integers take turns."""
    ours = source(seed)
    turns = [(ours.bits(0.5, 70), ours.bits(p, 1001), ours.below(bound, 70)) for _ in range(40)]
    fair, biased, integers = map(np.concatenate, zip(*turns, strict=True))
    require_independent(fair, 0.5, "the fair bits")
    require_independent(biased[:SAMPLE], p, "the biased bits")
    require(abs(biased.sum() - p * len(biased)) <= leeway(len(biased)), f"a share {biased.mean():.3f} of them is 1")
    for number in range(bound):
        require_independent((integers == number).view(np.uint8), 1 / bound, f"the places of {number}")


@CLAIM.statement(
    exhaustive(Along(randomness, quarter=UpTo(2**200), many=UpTo(2**16 + 1))),
    control=Control("a third of the range is lost", source=lambda seed: Skewed(Source(seed), bound=2**11)),
    reference_only=True,
)
def integers(quarter: int = 2**10, many: int = 2**11, *, source: Sources = Source) -> None:
    """Below three quarters of a power of two, where a remainder would favour the first third, integers fall evenly
    into the thirds. Their last digits are independent.
    """
    third, ours = 1 << (quarter - 1).bit_length(), source(0)
    for bound in {3 * third, 3 * max(third // 8, 1)}:
        drawn = [ours.below(bound, many) for _ in range(min(2**11 // many, 300) + 1)]
        numbers = list(chain.from_iterable(drawn))
        require({*map(len, drawn)} == {many} and min(numbers) >= 0 and max(numbers) < bound, "they are out of range")
        for part in range(3):
            inside = sum(3 * number // bound == part for number in numbers)
            is_even = abs(inside - len(numbers) / 3) <= leeway(len(numbers))
            require(is_even, f"{inside:,} of {len(numbers):,} integers below {bound:,} lie in one third")
        odd = np.array([number & 1 for number in numbers], np.uint8)
        require_independent(odd, bound // 2 / bound, f"the last digits of integers below {bound:,}")


@CLAIM.statement(
    exhaustive(grid(width=(20, 64, 192))),
    control=Control("the last digit repeats the first", read=lambda rows: np.c_[rows[:, :-1], rows[:, 0]]),
    reference_only=True,
)
def pairs(width: int, *, read: Procedure = np.asarray) -> None:
    """In rows of fair bits, and in the last digits of integers, each place is 1 about half the time, and agrees with
    each other place about half the time.
    """
    source, count = Source(0), 1000
    numbers = [number % 2**width for number in source.below(3 << width, count)]
    for what, rows in ("fair bits", source.bits(0.5, count, width)), ("digits", to_rows(numbers, width)):
        signs = 1.0 - 2.0 * np.c_[read(rows), np.zeros(count)]  # a place that agrees with the last column is 0
        excess = np.abs(np.triu(signs.T @ signs, 1)) / 2
        first, second = np.unravel_index(excess.argmax(), excess.shape)
        how = "is biased" if second == width else f"depends on place {second}"
        require(excess.max() <= leeway(count), f"of {width} {what}, place {first} {how}")


@CLAIM.statement(
    exhaustive(Along(randomness, seed=UpTo(2**200), stream=UpTo(2**200))),
    control=Control("the stream is ignored", source=lambda seed, _: Source(seed)),
    reference_only=True,
)
def streams(seed: int = 1, stream: int = 1, *, source: Sources = Source) -> None:
    """A seed and a stream fix the draws, and no change in either leaves them as they were."""
    seeds, numbers = ({0, k - 1, k, k + 1, 2 * k} for k in (seed, stream))
    starts = [source(each, number).bits(0.5, 128).tobytes() for each in seeds for number in numbers]
    require(len(set(starts)) == len(starts), "two of them begin alike")
    require(source(seed, stream).bits(0.5, 128).tobytes() in starts, "a source does not repeat")


class Endless(Exception):
    """A source keeps asking for words, as one does that rejects them."""


def fed(*octets: int, calls: int = 10**4) -> Source:
    """A source whose stream has the first of these bytes throughout its first call, and the last in all later ones."""
    source = Source(0)
    fill: Iterator[int] = islice(chain(octets, repeat(octets[-1])), calls)

    def words(size: int) -> NDArray[np.uint64]:
        if (octet := next(fill, None)) is None:
            raise Endless
        return real(size) if octet == RANDOM else np.full(8 * size, octet, np.uint8).view(np.uint64)

    real = np.random.PCG64(0).random_raw
    feed = SimpleNamespace(random_raw=words)
    held = [name for name, each in vars(source).items() if isinstance(getattr(each, "__self__", each), np.random.PCG64)]
    if not held:
        raise Undecided("a Source holds no PCG64, so this check cannot choose its stream")
    for name in held:  # under whatever name it keeps the generator, or its method
        vars(source)[name] = words if callable(vars(source)[name]) else feed
    return source


def _expect(holds: bool, otherwise: str, failure: type[Exception]) -> None:
    """An exact sampler of another kind could fail these checks, so they refute nothing."""
    if not holds:
        raise failure(f"the source is not shown to be exact: {otherwise}")
    require(holds, otherwise)


@CLAIM.statement(
    exhaustive(Along(randomness, digits=UpTo(1100, least=3), many=UpTo(2**24))),
    exhaustive(listed({"digits": 1100}, {"many": 2**22 + 1, "digits": 40})),
    control=Control("p as a float", rounded=float, failure=Refuted),
    reference_only=True,
)
def exact_bits(
    digits: int = 70, many: int = 3, *, rounded: Callable[..., Any] = Fraction, failure: type[Exception] = Undecided
) -> None:
    """A stream of one byte b spells the number b/255, however it is cut. Each bit tells whether that number is below
    p, where p is within 2^−digits of it. Bits that tie with p are settled independently.
    """

    def drawn(source: Source, p: Fraction) -> set[int]:
        try:
            bits = source.bits(rounded(p), many)
        except Endless:
            return set()
        return {int(bits.min()), int(bits.max())}

    half, step = Fraction(1, 2), Fraction(1, 2**digits)
    _expect(drawn(fed(0), half) ^ drawn(fed(255), half) == {0, 1}, "some fair bit ignores the stream", failure)
    flipped = 255 if drawn(fed(255), Fraction(1, 3)) == {1} else 0  # a source may count down from 1
    for octet, p in (0, step), (255, 1 - step), (0x5A, Fraction(0x5A, 255) + step), (0x5A, Fraction(0x5A, 255) - step):
        is_right = drawn(fed(octet ^ flipped), p) == {int(Fraction(octet, 255) < p)}
        _expect(is_right, f"it does not tell {octet}/255 from a density that is 2^−{digits} away", failure)
    if 128 < many <= 2**16:
        is_mixed = drawn(fed(0x5A ^ flipped, RANDOM), Fraction(0x5A, 255)) == {0, 1}
        _expect(is_mixed, "all bits that tie with p come out alike", failure)


@CLAIM.statement(
    exhaustive(Along(randomness, bound=UpTo(2**200), many=UpTo(2**12))),
    control=Control("a remainder", below=lambda source, *_: source.below(2**256, 1), failure=Refuted),
    reference_only=True,
)
def exact_integers(
    bound: int = 5, many: int = 1, *, below: Procedure = Source.below, failure: type[Exception] = Undecided
) -> None:
    """No fixed number of words gives an odd bound's integers equal chances. So the source asks for more without end,
    on a stream of zeros or on one of ones.
    """
    bound, endless = 2 * bound + 1, 0
    for octet in 0, 255:
        try:
            below(fed(octet, calls=4), bound, many)
        except Endless:
            endless += 1
    _expect(endless > 0, f"it rejects neither zeros nor ones for an integer below {bound:,}", failure)
