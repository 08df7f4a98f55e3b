import math
from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learner import Source, randomness
from specs.checks import Control
from specs.claim import Claim
from specs.scopes import between, described
from specs.stand_ins import Skewed
from specs.strategies import seeds
from specs.verdicts import require
from specs.ways import sampled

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


_REQUEST = st.tuples(
    st.sampled_from([0.0, 0.5, 0.5, 0.75, 1.0]) | st.floats(0.01, 0.99),
    st.integers(0, 300),
    st.integers(1, 9) | st.sampled_from([10**14, 2**64, 2**64 + 1]),
)
# The last has a density that coarse rounding would show in.
_REQUESTS = described(
    st.lists(_REQUEST, min_size=2, max_size=4).map(lambda drawn: [*drawn, (1 / 3, 300, 3)]),
    "up to 5, of up to 600 bits, and bounds up to 2^64 + 1",
)


@CLAIM.statement(
    sampled(seed=seeds, stream=between(0, 3), requests=_REQUESTS),
    control=Control("density 0.51", source=lambda *seed: Skewed(Source(*seed), p=0.51)),
    reference_only=True,
)
def stream(
    seed: int, stream: int, requests: list[tuple[float, int, int]], *, source: Callable[..., Any] = Source
) -> None:
    """The draws are those of an independent reading of the raw stream."""
    ours, word = source(seed, stream), np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(stream,))).random_raw

    def fresh(count: int, width: int) -> list[int]:
        """Numbers of `width` bits, cut from words that nothing has used."""
        words = sum(int(word()) << start for start in range(0, count * width, 64))
        return [words >> start & (1 << width) - 1 for start in range(0, count * width, width)]

    for p, count, bound in requests:
        if p == 0.5:
            expected = [octet >> place & 1 for octet in fresh(-(-2 * count // 8), 8) for place in range(7, -1, -1)]
        else:
            expected = [int(number < math.floor(p * 2**32)) for number in fresh(2 * count, 32)]
        drawn = ours.bits(p, count, 2)
        require(drawn.shape == (count, 2) and drawn.ravel().tolist() == expected[: 2 * count], f"bits({p}) is skewed")
        width, kept = (bound - 1).bit_length(), list[int]()
        while len(kept) < count:
            kept += [number for whole in fresh(1, width // 64 * 64 + 64) if (number := whole % 2**width) < bound]
        require(ours.below(bound, count) == kept, f"below({bound}) is skewed")
