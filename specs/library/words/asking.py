"""The batched searches, beside the loops that they stand for."""

from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learner import Oracle, Polynomial
from learner.arguments import MAX_N
from learner.paper import searches, views
from learner.points import batch_limit, growing_batches
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource, expectation
from specs.stating.scopes import From, among, between, described, grid, listed, scope_of
from specs.stating.ways import exhaustive, sampled
from specs.strategies import each_point, each_polynomial, seeds
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.stand_ins import altered, broken
from specs.support.watching import Watched, is_among, require_asked
from specs.verdicts import require
from specs.vocabulary.concrete import probability

SEARCHES = Parts()
SEVERAL_BATCHES = listed({"n": 2**16 + 1, "draws": batch_limit(2**16 + 1) + 6})


def affordable(draws: int, bits: int) -> st.SearchStrategy[dict[str, int]]:
    """Lengths and counts, of which not both are large: a case draws about so many bits at most."""
    n, count = log_uniform(10**5), log_uniform(draws)
    cases = st.builds(lambda n, count: {"n": n, "draws": min(count, bits // n + 3)}, n, count)
    return described(cases, f"{scope_of({'n': n, 'draws': count})} but at most {bits:,}/n + 3")


@SEARCHES.statement(
    sampled(
        affordable(draws=10**5, bits=2**19),
        odds=among(1, 2, 99),
        restricted=among(False, True),
        seed=seeds,
        examples=(12, 100, 1000),
    ),
    exhaustive(
        Along(searches.find_one, n=UpTo(2**20), draws=UpTo(2**20), odds=UpTo(10**400), restricted=(False, True))
    ),
    # Far more draws than a cube has points, at a density that leaves most of those undrawn.
    exhaustive(listed({"n": 4, "draws": 2**14, "odds": 99}) + SEVERAL_BATCHES),
    control=Control(
        "one draw too few", find_one=lambda f, draws, *rest: searches.find_one(f, max(draws - 1, 1), *rest)
    ),
)
def find_one_(
    n: int = 20,
    draws: int = 7,
    odds: int = 1,
    restricted: bool = False,
    seed: int = 0,
    *,
    find_one: Procedure = searches.find_one,
) -> None:
    """`find_one` asks fresh points of its density, never more than its count. It returns one where the box is 1, and
    None only if the box is 0 at the whole count of them.
    """
    p, chance = Fraction(odds, odds + 1), np.random.default_rng(seed)
    a = chance.integers(2, size=n, dtype=np.uint8) if restricted else np.ones(n, np.uint8)
    a[-1] = 1

    def search(box: Watched, source: RecordingSource) -> Any:
        found = find_one(views.restricted(box, a) if restricted else box, draws, p, source)
        require(box.queries <= draws, f"it asked {box.queries:,} points, and may ask {draws:,}")
        return found

    zero, source = Watched(n, lambda points: np.zeros(len(points), np.uint8)), RecordingSource(seed)
    require(search(zero, source) is None, "it finds a 1 of the box 0")
    asked = zero.points
    require(not restricted or bool((asked <= a).all()), "a variable that the view clears was set")
    free = np.count_nonzero(a)
    if free > 16 or source.draws or len(np.unique(asked, axis=0)) < 2**free:  # a small cube may be asked whole
        require_asked(source, asked, p, draws, a)
    places = {len(asked) - 1, *(chance.integers(len(asked), size=2) if n * draws <= 2**16 else ())}
    for needle in asked[list(places)]:
        found = search(Watched(n, lambda points, x=needle: (points == x).all(axis=1)), RecordingSource(seed))
        require(found is not None and np.array_equal(found & a, needle), "it does not return the box's only 1")


@SEARCHES.statement(
    exhaustive(grid(n=(1, 2), f=each_polynomial(), a=each_point, draws=From(0), p=[Fraction(2, 3)]), (2, 3, 5)),
    control=Control("uniform draws", find_one=lambda f, draws, _, source: searches.find_one(f, draws, 0.5, source)),
)
def misses(
    n: int, f: Polynomial, a: tuple[int, ...], draws: int, p: Fraction, *, find_one: Procedure = searches.find_one
) -> None:
    """Over every outcome of its draws, `find_one` returns None with probability (1 − Pr[f = 1])^t at most."""
    view = views.restricted(Oracle.of(f, n), np.array(a, np.uint8))
    hit = probability(Polynomial(term for term in f.monomials if all(a[i] for i in term)), n, p)
    missed = expectation(lambda source: find_one(view, draws, p, source) is None)
    require(missed <= (1 - hit) ** draws, f"it misses with probability {missed}, and one draw hits with {hit}")


@SEARCHES.statement(
    sampled(affordable(draws=10**4, bits=10**7), seed=seeds, examples=(8, 60, 600)),
    exhaustive(Along(searches.ones_among, n=UpTo(2**20), draws=UpTo(2**18))),
    exhaustive(listed({"n": 3, "draws": 2**12}) + SEVERAL_BATCHES),
    control=broken("the last one is lost", searches.ones_among, lambda ones: list(ones)[:-1]),
)
def ones_among_(n: int = 20, draws: int = 7, seed: int = 0, *, ones_among: Procedure = searches.ones_among) -> None:
    """`ones_among` asks its count of fresh uniform points and gives those where the box is 1, each as often as it
    was drawn.
    """
    box, source = Watched(n, lambda points: points[:, 0] | points[:, -1] | points[:, n // 2]), RecordingSource(seed)
    ones = np.array(list(ones_among(box, draws, source)), np.uint8).reshape(-1, n)
    require(box.queries <= draws, f"it asked {box.queries:,} points, and may ask {draws:,}")
    drawn = require_asked(source, box.points, Fraction(1, 2), draws)
    expected = drawn[box.function(drawn) == 1]
    require(len(ones) == len(expected) and is_among(expected, ones), f"it gave {len(ones)} of {len(expected)} ones")


@SEARCHES.statement(
    sampled(n=log_uniform(MAX_N), batches=log_uniform(10**4), spare=between(0, 9)),
    exhaustive(Along(growing_batches, n=UpTo(MAX_N), batches=UpTo(2**20), first=UpTo(10**19), spare=(0, 1))),
    control=Control("the last batch is lost", pace=altered(growing_batches, lambda sizes: list(sizes)[:-1])),
)
def batches_(
    n: int = 1, batches: int = 2, spare: int = 0, first: int = 4, *, pace: Procedure = growing_batches
) -> None:
    """The batches of a loop add up to its count, however many it takes to keep each within memory."""
    total = batches * batch_limit(n) + spare
    sizes = list(pace(total, n, first))
    require(sum(sizes) == total and min(sizes) > 0, f"{total:,} draws become {sum(sizes):,}")
