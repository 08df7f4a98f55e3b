import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import chain, repeat
from types import SimpleNamespace
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learner import Source, randomness
from specs.checks import Control
from specs.claim import Claim
from specs.stating.scopes import between, described, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.stand_ins import Skewed
from specs.verdicts import require

CLAIM = Claim(
    id="randomness",
    title="The random source is unbiased",
    place="",
    says="Each draw is a plain function of words of PCG64 that no other draw uses: a bit is one bit of a word, or a "
    "number compared with p, 32 digits at a time until they differ, and an integer is drawn by rejection. So draws "
    "are as uniform and independent as that stream.",
    latex=[r"\Pr[\mathrm{bit} = 1] = p"],
    covers=[randomness],
    argued_only=["That PCG64's stream behaves as independent uniform words."],
)
requests = described(
    st.lists(
        st.tuples(
            st.sampled_from([0.0, 0.5, 0.5, 0.75, 1.0]) | st.floats(0.01, 0.99),
            st.integers(0, 300),
            st.integers(1, 9) | st.sampled_from([10**14, 2**64, 2**64 + 1]),
        ),
        min_size=2,
        max_size=4,
    ).map(lambda drawn: [*drawn, (1 / 3, 300, 3)]),  # a density that coarse rounding would show in
    "up to 5, each of up to 600 bits and with a bound up to 2^64 + 1",
)


def fed(words: Iterable[int]) -> Source:
    """A source whose stream has these words, and then zeros."""
    source, stream = Source(0), chain(words, repeat(0))
    feed = SimpleNamespace(random_raw=lambda count: np.fromiter(stream, np.uint64, count))
    for name, held in vars(source).items():  # under whatever name it keeps the generator, or its method
        if isinstance(getattr(held, "__self__", held), np.random.PCG64):
            vars(source)[name] = feed.random_raw if callable(held) else feed
    return source


@cache
def places_of_fair_bits() -> list[int]:
    """Which bit of a word each of 64 fair bits is. Any order will do."""
    moved = [fed([1 << place]).bits(0.5, 64).nonzero()[0].tolist() for place in range(64)]
    require(sorted(moved) == [[i] for i in range(64)], "64 fair bits are not the 64 bits of one word")
    return [moved.index([i]) for i in range(64)]


@cache
def places_of_digits(width: int) -> tuple[int, list[int]]:
    """How many words a number below 2^width takes, and which of their bits each of its digits is. Any will do."""
    fed(zeros := iter([0] * 8)).below(1 << width, 1)
    size = 8 - len(list(zeros))
    alone = ([(1 << place >> 64 * i) % 2**64 for i in range(size)] for place in range(64 * size))
    worth, digits = [fed(words).below(1 << width, 1)[0] for words in alone], [1 << i for i in range(width)]
    require(sorted(filter(None, worth)) == digits, f"the {width} digits of a number are not so many bits of words")
    return size, list(map(worth.index, digits))


@CLAIM.statement(
    sampled(seed=seeds, stream=between(0, 3), requests=requests),
    control=Control("density 0.51", source=lambda *seed: Skewed(Source(*seed), p=0.51)),
    reference_only=True,
)
def stream(
    seed: int, stream: int, requests: list[tuple[float, int, int]], *, source: Callable[..., Any] = Source
) -> None:
    """The draws are those of an independent reading of the raw stream."""
    ours, word = source(seed, stream), np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(stream,))).random_raw
    places = places_of_fair_bits()

    def fresh(count: int, width: int) -> list[int]:
        """Numbers of `width` bits, cut from words that nothing has used."""
        words = sum(int(word()) << start for start in range(0, count * width, 64))
        return [words >> start & (1 << width) - 1 for start in range(0, count * width, width)]

    for p, count, bound in requests:
        if p == 0.5:
            expected = [whole >> place & 1 for whole in fresh(math.ceil(2 * count / 64), 64) for place in places]
        else:
            expected = [int(number < math.floor(p * 2**32)) for number in fresh(2 * count, 32)]
        drawn = ours.bits(p, count, 2)
        require(drawn.shape == (count, 2) and drawn.ravel().tolist() == expected[: 2 * count], f"bits({p}) is skewed")
        (size, digits), kept = places_of_digits((bound - 1).bit_length()), list[int]()
        while len(kept) < count:
            whole = sum(int(word()) << 64 * i for i in range(size))
            if (number := sum((whole >> place & 1) << i for i, place in enumerate(digits))) < bound:
                kept.append(number)
        require(ours.below(bound, count) == kept, f"below({bound}) is skewed")


@CLAIM.statement(
    exhaustive(grid(p=(Fraction(1, 3), Fraction(6, 7), Fraction(999, 1000)), equal=(0, 1, 2, 3), step=(-1, 1))),
    control=Control("p rounded to 32 digits", rounded=lambda p: Fraction(math.floor(p * 2**32), 2**32)),
    reference_only=True,
)
def ties(p: Fraction, equal: int, step: int, *, rounded: Callable[[Fraction], Fraction] = Fraction) -> None:
    """Where the stream begins with the very digits of p, the first 32 that differ decide."""
    digits = [math.floor(p * 2 ** (32 * (i + 1))) % 2**32 for i in range(equal + 1)]
    digits[-1] += step
    (bit,) = fed(digits).bits(rounded(p), 1)
    require(bool(bit) == (step < 0), f"a number just {'below' if step < 0 else 'above'} p gave {bit}")
