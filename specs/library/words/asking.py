"""The batched searches, beside the loops that they stand for."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from learner import Oracle, Polynomial
from learner.arguments import MAX_N
from learner.paper import searches, views
from learner.points import Bits, batch_limit, growing_batches
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource, expectation
from specs.stating.scopes import From, among, between, grid, listed
from specs.stating.ways import exhaustive, sampled
from specs.strategies import each_point, each_polynomial, seeds
from specs.support.sizes import WIDTHS, log_uniform
from specs.support.stand_ins import altered
from specs.verdicts import require
from specs.vocabulary.concrete import probability

SEARCHES = Parts()
ENTRIES = 2**23  # the most bits that one case draws


class Scripted:
    """A box that answers 1 to the queries with these numbers, and keeps what it is asked."""

    def __init__(self, n: int, hits: Iterable[int]) -> None:
        self.n, self.hits, self.queries, self.batches = n, list(hits), 0, list[Bits]()

    def ask_many(self, points: Bits) -> Bits:
        self.batches.append(points.copy())
        self.queries += len(points)
        return np.isin(np.arange(self.queries - len(points), self.queries), self.hits).astype(np.uint8)

    def require_fresh(self, source: RecordingSource, p: Fraction, kept: Bits) -> Bits:
        """The points asked, which must be those drawn, at density p, where `kept` is 1."""
        asked, drawn = np.concatenate(self.batches), np.concatenate([draw.bits for draw in source.draws])
        require(all(draw.p == p for draw in source.draws), f"a draw did not have the density {p}")
        sides = (asked, drawn & kept) if drawn.shape[1] == self.n else (asked.compress(kept, axis=1), drawn)
        require(np.array_equal(*sides), "the points asked are not those drawn, once each")
        require(bool((asked <= kept).all()), "a variable that the view clears was set")
        return asked


LONG_RUNS = grid(n=[1], draws=(*WIDTHS, 2**22 + 1)) + listed(
    *({"n": n, "draws": 2 * batch_limit(n) + 1} for n in (*WIDTHS[-3:], MAX_N))
)


@SEARCHES.statement(
    sampled(
        n=log_uniform(MAX_N // 10),
        draws=log_uniform(10**6),
        hit=between(0, 4),
        p=among(Fraction(1, 2), Fraction(2, 3), Fraction(99, 100)),
        restricted=among(False, True),
        seed=seeds,
        examples=(20, 100, 1000),
    ),
    exhaustive(LONG_RUNS),
    control=Control(
        "one draw too few", find_one=lambda f, draws, *rest: searches.find_one(f, max(draws - 1, 1), *rest)
    ),
)
def find_one_(
    n: int,
    draws: int,
    hit: int = 4,
    p: Fraction = Fraction(1, 2),
    restricted: bool = False,
    seed: int = 0,
    *,
    find_one: Procedure = searches.find_one,
) -> None:
    """`find_one` asks fresh points of its density, never more than its count. It returns one where the box is 1, and
    None only after the whole count.
    """
    draws = min(draws, ENTRIES // n + 3)
    place = draws if hit == 4 else (draws - 1) * hit // 3  # from the first query to the last, or none
    box, source = Scripted(n, [place]), RecordingSource(seed)
    a = np.random.default_rng(seed).integers(2, size=n, dtype=np.uint8) | (not restricted)
    found = find_one(views.restricted(box, a) if restricted else box, draws, p, source)
    asked = box.require_fresh(source, p, a)
    require(len(asked) <= draws, f"it asked {len(asked):,} points, and may ask {draws:,}")
    if found is None:
        require(len(asked) == draws == place, f"it gave up after {len(asked):,} of {draws:,} points")
    else:
        require(place < len(asked) and np.array_equal(found & a, asked[place]), "the box is not 1 at its result")


@SEARCHES.statement(
    exhaustive(grid(n=(1, 2), f=each_polynomial(), a=each_point, draws=From(0), p=[Fraction(2, 3)]), (2, 3, 5)),
    control=Control("uniform draws", find_one=lambda f, draws, _, source: searches.find_one(f, draws, 0.5, source)),
)
def misses(
    n: int, f: Polynomial, a: tuple[int, ...], draws: int, p: Fraction, *, find_one: Procedure = searches.find_one
) -> None:
    """Over every outcome of its draws, `find_one` returns None with probability (1 − Pr[f = 1])^t."""
    view = views.restricted(Oracle.of(f, n), np.array(a, np.uint8))
    hit = probability(Polynomial(term for term in f.monomials if all(a[i] for i in term)), n, p)
    missed = expectation(lambda source: find_one(view, draws, p, source) is None)
    require(missed == (1 - hit) ** draws, f"it misses with probability {missed}, and one draw hits with {hit}")


@SEARCHES.statement(
    sampled(n=log_uniform(MAX_N // 10), draws=log_uniform(10**6), seed=seeds, examples=(12, 60, 600)),
    exhaustive(LONG_RUNS),
    exhaustive(listed({"n": 1, "draws": 2**16, "in_a_row": 2**16})),
    control=Control("the last one is lost", ones_among=altered(searches.ones_among, lambda ones: list(ones)[:-1])),
)
def ones_among_(
    n: int, draws: int, seed: int = 0, in_a_row: int = 1, *, ones_among: Procedure = searches.ones_among
) -> None:
    """`ones_among` asks its count of fresh uniform points and gives, in order, those where the box is 1."""
    draws = min(draws, ENTRIES // n + 3)
    scattered = np.random.default_rng(seed).integers(draws, size=min(300, draws // 2))
    hits = np.union1d(scattered, np.arange(draws - in_a_row, draws)).tolist()
    box, source = Scripted(n, hits), RecordingSource(seed)
    ones = list(ones_among(box, draws, source))
    asked = box.require_fresh(source, Fraction(1, 2), np.ones(n, np.uint8))
    require(len(asked) == draws and np.array_equal(ones, asked[hits]), f"it gave {len(ones)} of the {len(hits)} ones")


@SEARCHES.statement(
    sampled(n=log_uniform(MAX_N), batches=log_uniform(10**4), spare=between(0, 9)),
    exhaustive(grid(n=WIDTHS, batches=(0, 1, 2), spare=(0, 1))),
    control=Control("the last batch is lost", pace=altered(growing_batches, lambda sizes: list(sizes)[:-1])),
)
def batches_(n: int, batches: int, spare: int, *, pace: Procedure = growing_batches) -> None:
    """The batches of a loop add up to its count, however many it takes to keep each within memory."""
    total = batches * batch_limit(n) + spare
    sizes = list(pace(total, n))
    require(sum(sizes) == total and all(size > 0 for size in sizes), f"{total:,} draws become {sum(sizes):,}")
