"""The testers' steps at the sizes that their code names. No proof reads them."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from learner import Oracle, OracleError, Polynomial, Source
from learner.adaptive import subcubes
from learner.arguments import MAX_N
from learner.boxes import Box, repeats
from learner.paper.views import View
from learner.points import Bits, indicator, to_rows
from learner.testers import Learner, asking, blocks, bounds, checking, compare, reduction, simple, transcript
from learner.testers.blocks import Block
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.recording import RecordingSource
from specs.stating.scopes import listed
from specs.stating.ways import exhaustive
from specs.support.scale_model import LARGE
from specs.support.sizes import Along, UpTo
from specs.support.stand_ins import altered, broken
from specs.support.watching import Watched, is_among, require_asked, times_needed
from specs.testers.constants import counts
from specs.testers.instruments import AllOnes, partition_by, rejection
from specs.verdicts import require

STEPS = Parts()
HALF = Fraction(1, 2)
Step = Callable[[Box, Source], object]


def zeros(points: Bits) -> Bits:
    return np.zeros(len(points), np.uint8)


def flipped_once(n: int, function: Procedure, place: int) -> Watched:
    box: Watched = Watched(
        n, lambda points: function(points) ^ (np.arange(box.queries - len(points), box.queries) == place)
    )
    return box


class Counting(AllOnes):
    """It also counts the binary digits of the integers that are drawn."""

    digits = 0

    def below(self, bound: int, count: int) -> list[int]:
        self.digits += (bound.bit_length() - 1) * count
        return [bound - 1] * count


def require_in_full(step: Step, n: int, function: Procedure, *, queries: int, bits: int) -> None:
    """The step passes this box after so many queries and fresh uniform bits, and heeds even its last answers."""
    box, source = Watched(n, function), RecordingSource(0)
    require(not (reason := rejection(partial(step, box, source))), f"it rejects: {reason}")
    drawn = sum(draw.bits.size for draw in source.draws if draw.p == HALF)
    require(box.queries >= queries, f"it passes after {box.queries:,} queries, and its counts call for {queries:,}")
    require(drawn >= bits, f"it draws {drawn:,} uniform bits, and its counts call for {bits:,}")
    ends = np.cumsum(list(map(len, box.batches))).tolist()
    for place in {ends[-1] - 1, ends[-1] // 2, ends[max(len(ends) - 3, 0)] - 1}:
        spoiled = flipped_once(n, function, place)
        require(
            bool(rejection(partial(step, spoiled, Source(0)))), f"it overlooks answer {place + 1:,} of {ends[-1]:,}"
        )


@STEPS.figure(
    exhaustive(Along(reduction, n=UpTo(2**17, least=2), rounds=UpTo(2**17))),
    control=Control("a round fewer", check=altered(reduction.check_literal, rounds=lambda rounds: max(rounds - 1, 1))),
)
def all_literal_rounds(n: int = 20, rounds: int = 3, *, check: Procedure = reduction.check_literal) -> None:
    """The literal test takes all its rounds on fresh triples, and one wrong answer makes it reject."""

    def step(g: Box, source: Source) -> None:
        check(g, rounds=rounds, source=source)

    require_in_full(step, n, lambda points: points[:, -1], queries=6 * rounds, bits=3 * rounds * n)


@STEPS.figure(
    exhaustive(Along(reduction, blocks, width=UpTo(2**17, least=2), rounds=UpTo(2**17), votes=UpTo(65, 2))),
    exhaustive(Along(reduction, blocks, count=UpTo(2**9))),
    control=Control("a vote fewer", check=altered(reduction.check_closeness, votes=lambda votes: votes - 1)),
)
def all_closeness_rounds(
    width: int = 3, rounds: int = 4, votes: int = 2, count: int = 2, *, check: Procedure = reduction.check_closeness
) -> None:
    """So does the closeness test, with all its votes on each of `count` blocks. Here f is the sum of their last
    variables.
    """
    n = count * width + 1
    found = [Block(tuple(range(1 + j, n, count)), 0, 0) for j in reversed(range(count))]

    def step(f: Box, source: Source) -> None:
        check(f, found, rounds=rounds, votes=votes, source=source)

    def f(points: Bits) -> Any:
        return np.bitwise_xor.reduce(points[:, -count:], axis=1)

    require_in_full(step, n, f, queries=2 * rounds * (count * votes + 1), bits=rounds * (n - 1) * (votes + 1))


@STEPS.figure(
    exhaustive(Along(blocks, n=UpTo(2**17, 20), draws=UpTo(2**17), bits=UpTo(2**11))),
    control=broken("a draw fewer", blocks.find_blocks, draws=lambda draws: draws - 1),
)
def all_block_draws(n: int = 30, draws: int = 4, bits: int = 2, *, find_blocks: Procedure = blocks.find_blocks) -> None:
    """A partition is so many fresh uniform points. The search for blocks ends only after all its draws, and finds one
    where the box is 1 at the last of them alone.
    """
    partition = blocks.draw_partition(n, bits, source := RecordingSource(0))
    require_asked(source, to_rows(partition, n), HALF, bits, as_often=True)
    search, box, source = partial(find_blocks, limit=0, draws=draws), Watched(n, zeros), RecordingSource(0)
    require(not search(box, partition, source=source), "the box 0 has a block")
    needle = require_asked(source, box.points, HALF, draws)[-1]
    spoiled = Watched(n, lambda points: (points == needle).all(axis=1))
    require(bool(rejection(partial(search, spoiled, partition, source=Source(0)))), "it overlooks the last draw")


@STEPS.figure(
    exhaustive(Along(blocks, n=UpTo(2**17), count=UpTo(2**8), bits=UpTo(2**9))),
    control=Control("one block too few is allowed", short=1),
)
def all_blocks(n: int = 1, count: int = 2, bits: int = 0, *, short: int = 0) -> None:
    """The search finds each of `count` last variables in a block of its own, also if the first `bits` points of the
    partition tell none apart. The core of their product is a product, and all draws follow the last block.
    """
    n, draws = max(n, count + 1), 3
    labelled = [half << n - count for half in partition_by(range(1, count + 1))]
    box, found = Watched(n, lambda points: points[:, -count:].all(axis=1)), list[Block]()
    search = partial(blocks.find_blocks, box, [0] * bits + labelled, limit=count - short, draws=draws)
    source = AllOnes()
    require(not (reason := rejection(lambda: found.extend(search(source=source)))), f"it rejects: {reason}")
    require(sorted(block.variables for block in found) == [(i,) for i in range(n - count, n)], "it finds other blocks")
    require(sum(map(len, source.drawn)) >= count + draws, "the draws before a block count towards the end")
    points = np.concatenate([1 - np.eye(count, dtype=np.uint8), np.ones((1, count), np.uint8)])
    require(blocks.core(box, found).ask_many(points).tolist() == [0] * count + [1], "the core is another")
    for block in found[0], found[-1]:
        inside = blocks.inside(box, block).ask_many(np.array([[0], [1]], np.uint8))
        require(inside.tolist() == [0, 1], "a block does not act as its variable")


@STEPS.figure(
    exhaustive(Along(reduction, compare, asking, n=UpTo(2**12), sparsity=UpTo(10**6), fine=UpTo(2**11, least=2))),
    exhaustive(Along(reduction.reduce_and_compare, count=UpTo(2**10, least=2))),
    exhaustive(listed({"sure": 10**290}, {"sparsity": 10**12, "fine": 250, "sure": 10**30}, {"count": 500})),
    control=Control("δ is doubled", reduce=altered(reduction.reduce_and_compare, delta=lambda delta: 2 * delta)),
)
def all_steps(
    n: int = 2,
    count: int = 1,
    sparsity: int = 1,
    fine: int = 2,
    sure: int = 3,
    *,
    reduce: Procedure = reduction.reduce_and_compare,
) -> None:
    """On a product of `count` variables, the reduction gives each step its count, and its learner the goal that is
    due. Here ε = 1/`fine` and δ = 1/`sure`.
    """
    n, sparsity, epsilon, delta = n * count, max(sparsity, count), 1 / fine, 1 / sure
    goal: dict[str, Any] = {"sparsity": sparsity, "epsilon": epsilon, "delta": delta}

    def learn(_: Box, **given: Any) -> Polynomial:
        is_due = given["sparsity"] == sparsity and given["epsilon"] <= epsilon / 8 and given["delta"] <= delta / 4
        require(is_due, f"the learner is run with {given}")
        return Polynomial([range(count)])

    box, source = View(n, lambda points: points[:, -count:].min(axis=1)), Counting()
    partition = partition_by([i % count for i in range(n)]) if count > 1 else None
    run = partial(reduce, box, **goal, source=source, learner=Learner(learn, lambda *_: 0), partition=partition)
    require(not (reason := rejection(run)), f"it rejects: {reason}")
    search = count + bounds.block_draws(**goal) + (0 if partition else bounds.partition_bits(**goal))
    literal, closeness = bounds.literal_rounds(delta), bounds.closeness_rounds(epsilon, delta)
    compared = bounds.comparison_draws(epsilon / 2, delta / 2)
    needed = n * (search + 3 * literal + closeness * (bounds.vote_count(count) + 1)) + count * compared
    drawn = sum(each.size for each in source.drawn) + source.digits
    require(drawn >= needed, f"it accepts after {drawn:,} random bits, and its steps call for {needed:,}")


@STEPS.step(
    exhaustive(Along(compare, asking, sparsity=UpTo(10**50), fine=UpTo(10**290), sure=UpTo(10**290), cap=UpTo(2**62))),
    exhaustive(listed({"sparsity": 10**50, "fine": 10**290, "sure": 10**290, "cap": 2**62})),
    control=Control("a cap of one less", short=1),
)
def whole_cap(sparsity: int = 1, fine: int = 2, sure: int = 2, cap: int = 3, *, short: int = 0) -> None:
    """The learner of `compare` gets its goal, and may ask up to its cap, however large that is."""
    epsilon, delta, came = 1 / (fine + 1), 1 / (sure + 1), list[int]()

    def learn(f: Box, **given: Any) -> Polynomial:
        is_due = given["sparsity"] == sparsity and given["epsilon"] <= epsilon / 4 and given["delta"] <= delta / 2
        require(is_due, f"the learner is run with {given}")
        for count in cap - 1, 1, 1:
            f.ask_many(np.broadcast_to(np.uint8(0), (count, 1)))  # which takes no memory
        raise asking.NotSparse("it gives up")

    box = View(1, lambda points: came.append(len(points)) or points[:, 0])  # type: ignore[func-returns-value]
    goal: dict[str, Any] = {"sparsity": sparsity, "epsilon": epsilon, "delta": delta, "source": Source(0)}
    rejection(partial(compare.learn_and_compare, box, **goal, learner=Learner(learn, lambda *_: cap - short)))
    require(sum(came) == cap, f"it may ask {sum(came):,} points")


@STEPS.figure(
    exhaustive(Along(simple, asking, n=UpTo(2**17), sparsity=UpTo(257), fine=UpTo(2**17, 2))),
    exhaustive(Along(simple, degree=UpTo(255))),
    exhaustive(listed({"sure": 10**290})),
    control=Control("δ is doubled", learn=altered(simple.learn_simply, delta=lambda delta: 2 * delta)),
)
def simple_sizes(
    n: int = 1,
    sparsity: int = 2,
    degree: int = 1,
    fine: int = 2,
    sure: int = 4,
    *,
    learn: Procedure = simple.learn_simply,
) -> None:
    """The simple learner finds many monomials, or a long one, among the last variables. It then takes N′ draws."""
    n = max(n, sparsity + degree)
    f = Polynomial([*((n - 1 - j,) for j in range(sparsity - 1)), range(n - sparsity - degree + 1, n - sparsity + 1)])
    goal: dict[str, Any] = {"sparsity": sparsity, "epsilon": 1 / fine, "delta": 1 / max(sure, 2**degree)}
    source, found = Leading([indicator(term, n) for term in f.monomials]), list[Polynomial]()
    reason = rejection(lambda: found.append(learn(Watched(n, f.evaluate), **goal, source=source)))
    require(found == [f], f"it does not learn the box: {reason or 'its result is another'}")
    draws = sum(len(draw.bits) for draw in source.draws if draw.p == HALF)
    require(draws >= sparsity + bounds.simple_draws(**goal), f"it stops after {draws:,} draws")


class Leading(RecordingSource):
    """Each of its first calls draws only one of these points."""

    def __init__(self, points: list[Bits]) -> None:
        super().__init__(0)
        self._points = points

    def bits(self, p: Any, *shape: int) -> Bits:
        bits = super().bits(p, *shape)
        return np.broadcast_to(self._points.pop(), shape).copy() if self._points else bits


@STEPS.step(
    exhaustive(Along(simple, subcubes.descend, depth=UpTo(12), degree=UpTo(2**9), spare=UpTo(2**8))),
    exhaustive(listed({"depth": 12})),
    control=broken("half the sparsity", simple.shrink, sparsity=lambda sparsity: (sparsity + 1) // 2),
)
def long_descents(depth: int = 1, degree: int = 2, spare: int = 1, *, shrink: Procedure = simple.shrink) -> None:
    """From all ones, `shrink` comes down to a monomial, also where `depth` ones must be cleared at once, or many in
    turn. The box is a monomial times the 2^depth − 1 that are 1 where `depth` further variables all agree.
    """
    if depth > 1:
        degree = spare = 1
    n = degree + depth + spare

    def g(points: Bits) -> Any:
        tied = points[:, degree : degree + depth]
        return points[:, :degree].all(axis=1) & (tied == tied[:, :1]).all(axis=1)

    found = list[tuple[int, ...]]()
    promised = {"degree": degree + depth - 1, "sparsity": 2**depth - 1}
    reason = rejection(lambda: found.append(shrink(Watched(n, g), tuple(range(n)), **promised)))
    # Any set of the tied variables but the whole is a monomial too.
    is_monomial = found and {*range(degree)} <= {*found[0]} < {*range(degree + depth)}
    require(bool(is_monomial), f"it comes to no monomial: {reason or found[0]}")


@STEPS.figure(
    exhaustive(Along(transcript, repeats, n=UpTo(2**17), rows=UpTo(2**17), calls=UpTo(2**11), sure=UpTo(10**299))),
    exhaustive(listed({"sure": 10**299, "rows": 1, "calls": 1})),
    control=Control("only the last points", in_full=False),
)
def all_repeats(n: int = 20, rows: int = 3, calls: int = 2, sure: int = 2, *, in_full: bool = True) -> None:
    """Before a rejection, the box is asked again at all that a tester has asked, up to some megabytes. It is asked so
    often that one flip recurs each time with probability 1/`sure` at most, and a changed answer is an error.
    """
    box, points = Watched(n, zeros), Source(0).bits(HALF, calls, rows, n)
    meter = Oracle.from_batch(box.ask_many, n)
    kept = transcript.Transcript(meter)
    for batch in points:
        kept.ask_many(batch)
    box.batches.clear()
    kept.confirm(meter, 1 / (sure + 1), in_full=in_full)
    count, points = calls * rows, points.reshape(-1, n)
    times = times_needed(count, sure + 1)
    require(is_among(np.tile(points, (times, 1)), box.points), f"some point is not asked {times} times")
    for changed in points[0], points[-1]:
        box.function = lambda x, changed=changed: (x == changed).all(axis=1)
        with suppress(OracleError):
            kept.confirm(meter, 1 / 2, in_full=in_full)
            require(False, "a changed answer goes unnoticed")


@STEPS.figure(
    exhaustive(Along(checking, sure=UpTo(10**299, least=LARGE))),
    exhaustive(listed({"sure": 10**299})),
    control=broken("δ is ignored", checking.check_sparsity, delta=lambda _: 1 / 2),
)
def rejections_repeat(sure: int, *, check_sparsity: Procedure = checking.check_sparsity) -> None:
    """`check_sparsity` asks a caller's function so often before it rejects, with δ = 1/`sure`."""
    f, asked = Polynomial([(0,), (1,), (2,)]), {"sparsity": 1, "delta": 1 / sure, "seed": 0, "learner": "simple"}
    once = check_sparsity(f, 30, **asked, epsilon=1 / 4).queries
    verdict = check_sparsity(Oracle.from_batch(f.evaluate, 30), **asked, epsilon=1 / 4)
    needed = once * (1 + times_needed(once, sure))
    require(not verdict and verdict.queries >= needed, f"it rejects after {verdict.queries:,} of {needed:,} queries")


@STEPS.figure(
    exhaustive(
        Along(
            bounds,
            n=UpTo(MAX_N, LARGE),
            sparsity=UpTo(10**50, LARGE),
            fine=UpTo(10**200, LARGE),
            sure=UpTo(10**200, LARGE),
        )
    ),
    exhaustive(listed({"n": MAX_N}, {"sparsity": 10**15}, {"fine": 10**290}, {"sure": 10**290})),
    control=Control("half the δ is allowed", share=Fraction(1, 2)),
)
def far_counts(n: int = 9, sparsity: int = 1, fine: int = 2, sure: int = 2, *, share: Fraction | int = 1) -> None:
    """The testers' counts meet their conditions at extreme arguments too, where ε = 1/`fine` and δ = 1/`sure`."""
    counts(n, sparsity, 1 / fine, 1 / sure, share=share)
