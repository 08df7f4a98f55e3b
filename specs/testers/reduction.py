"""The reduction: its search for blocks, its tests of literals and of closeness, and how these are joined."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.points import Bits, cube, from_row
from learner.testers import Learner, bounds, reduce_and_compare
from learner.testers.blocks import Block, core, find_blocks, inside, isolate
from learner.testers.reduction import check_closeness, check_literal, literal_faults
from specs.checks import Control
from specs.claim import Parts
from specs.formulas import value
from specs.recording import expectation
from specs.stating.scopes import SIZE, among, between, grid, several
from specs.stating.ways import exhaustive, sampled
from specs.strategies import EVERY_FUNCTION, each_polynomial, polynomials, seeds
from specs.testers.formulas import ETA
from specs.testers.instruments import GOALS, AllOnes, Uniform, any_function, partition_by, rejection, table_box
from specs.verdicts import premise, require

STEPS = Parts()

N = 8


@STEPS.figure(
    exhaustive(grid(EVERY_FUNCTION, bits=[2]), (2, 2, 3)), control=Control("the search skips a step", skipped=1)
)
def block_search(f: Polynomial, n: int, bits: int, *, skipped: int = 0) -> None:
    """From any x with f(x) ≠ f(x∧X), at most b queries find a block outside X, and an anchor below x and zero on
    that block, at which setting the block as in x changes f. This holds for every partition by b bits.
    """
    box, table = table_box(f, n), f.evaluate(cube(n)).tolist()
    for partition in product(range(1 << n), repeat=bits):
        labels = [tuple(half >> i & 1 for half in partition) for i in range(n)]
        classes = {sum(1 << i for i in range(n) if labels[i] == label) for label in labels}
        unions = {sum(chosen) for chosen in product(*((0, block) for block in classes))}
        for kept, x in product(unions, range(1 << n)):
            if table[x] != table[x & kept]:
                before, found = box.queries, isolate(box, partition[skipped:], x, kept, table[x & kept])
                block, anchor = sum(1 << i for i in found.variables), found.anchor
                where = f"from x = {x} with X = {kept} and the partition {partition}, it finds {found}"
                require(block in classes and not block & kept, f"{where}, which is no new block")
                require(not anchor & (block | ~x), f"{where}, whose anchor is not below x and off the block")
                require(table[anchor] == found.value != table[anchor | x & block], f"{where}, with no influence")
                require(box.queries - before <= len(partition), f"{where}, but not in b queries")


@cache
def _triples(n: int) -> tuple[Bits, ...]:
    return tuple(np.hsplit(cube(3 * n), 3))


@STEPS.step(exhaustive(EVERY_FUNCTION, (3, 3, 4)), control=Control("without the third condition", conditions=2))
def literal_test(f: Polynomial, n: int, *, conditions: int = 3) -> None:
    """A round of the literal test never rejects a variable, and rejects a function farther than η = 3/40 from every
    variable with probability at least η.
    """
    faults = list(literal_faults(table_box(f, n), *_triples(n)).values())[:conditions]
    rejected = Fraction(int(np.any(faults, axis=0).sum()), 8**n)
    points = cube(n)
    distance = Fraction(int((points != f.evaluate(points)[:, None]).sum(axis=0).min()), 2**n)
    if not distance:
        require(not rejected, "a variable is rejected")
    elif distance > value(ETA):
        require(rejected >= value(ETA), f"at distance {distance} a round rejects with {rejected}")


@STEPS.figure(
    sampled(f=any_function(3), rounds=between(1, 3), seed=seeds, examples=(60, 300, 3000)),
    control=Control("only one variable is flipped", flipped=0b001),
)
def literal_conditions(f: Polynomial, rounds: int, seed: int, *, flipped: int = 0b111) -> None:
    """The literal test rejects just when one of its R fresh triples breaks one of the three conditions."""
    source, g = Uniform(seed), f.evaluate(cube(3)).tolist()
    reason = rejection(partial(check_literal, table_box(f, 3), rounds=rounds, source=source))
    triples = [tuple(map(from_row, triple)) for triple in source.drawn[0].swapaxes(0, 1)]
    holds = all(
        g[x] ^ g[y] == g[x ^ y] and g[x] != g[x ^ flipped] and g[u] ^ g[u ^ (x & y)] == g[x] * g[y]
        for x, y, u in triples
    )
    require(len(triples) == rounds, f"it draws {len(triples)} triples")
    require(holds == (not reason), f"on {triples} it says: {reason}")


@STEPS.figure(
    # Random functions now and then split no vote, which x0*x1 often does.
    sampled(f=among(Polynomial([(0, 1)])), anchors=among((0, 0)), votes=among(3), seed=seeds, examples=(40, 100, 1000)),
    sampled(
        f=any_function(4),
        anchors=several(between(0, 15), 2, 2),
        votes=between(1, 3),
        seed=seeds,
        examples=(60, 300, 3000),
    ),
    control=Control("the first vote decides", unanimous=False),
)
def closeness_conditions(
    f: Polynomial, anchors: Sequence[int], votes: int, seed: int, *, unanimous: bool = True
) -> None:
    """A round of the closeness test rejects just when the votes of a block differ, or f differs from its core at the
    values voted for. The blocks are {x0, x1} and {x2}, with x3 outside both.
    """
    table, source = f.evaluate(cube(4)).tolist(), Uniform(seed)
    masks, shifts = (0b011, 0b100), (0, 2)
    first, second = (anchor & ~mask for anchor, mask in zip(anchors, masks, strict=True))
    blocks = [Block((0, 1), first, table[first]), Block((2,), second, table[second])]
    reason = rejection(partial(check_closeness, table_box(f, 4), blocks, rounds=1, votes=votes, source=source))

    x, z = (from_row(source.drawn[0][0]) | from_row(source.drawn[1][0]) << 2), 0
    for block, mask, shift, drawn in zip(blocks, masks, shifts, source.drawn[2:], strict=False):
        points = [block.anchor | from_row(v[0]) << shift for v in drawn]
        ballots = [table[point] ^ table[point ^ (x & mask)] for point in points]
        require(len(ballots) == votes, f"it takes {len(ballots)} votes")
        if unanimous and len(set(ballots)) > 1:
            require(bool(reason), f"at the votes {ballots} it says: {reason}")
            return
        z |= mask * ballots[0]
    require(bool(reason) == (table[x] != table[z]), f"at x = {x} with the votes {z} it says: {reason}")


@STEPS.step(exhaustive(grid(n=[3], f=each_polynomial(SIZE)), (3, 8, 8)), control=Control("twice as often", times=2))
def closeness_test(f: Polynomial, n: int, *, times: int = 1) -> None:
    """If each g is within ρ of a variable, a round of the closeness test rejects with probability at least the distance
    of f from its core at those variables, times 1 − Σ(2ρ)^t. This is over every outcome of one vote,
    on the blocks {x0, x1} and {x2}, both anchored at 0, where x2 matters.
    """
    table, box = f.truth_table(n).tolist(), table_box(f, n)
    premise(table[0b100] != table[0])
    blocks = [Block((0, 1), 0, table[0]), Block((2,), 0, table[0])]
    run = partial(check_closeness, box, blocks, rounds=1, votes=1)
    rejected = expectation(lambda source: bool(rejection(partial(run, source=source))))
    for i in 0, 1:
        off = Fraction(sum(table[y] ^ table[0] != y >> i & 1 for y in range(4)), 4)
        far = Fraction(sum(table[x] != table[0b011 * (x >> i & 1) | x & 0b100] for x in range(8)), 8)
        require(rejected >= times * far * (1 - 2 * off), f"at distance {far} a round rejects with {rejected}")


class Cleared(Uniform):
    """Draws with `zeros` zeros in each of some sets of variables."""

    def __init__(self, seed: int, sets: Sequence[Sequence[int]], zeros: int) -> None:
        super().__init__(seed)
        self.sets, self.zeros, self.choices = sets, zeros, np.random.default_rng(seed)

    def steer(self, drawn: Bits) -> Bits:
        for row, variables in product(drawn, self.sets):
            row[self.choices.permutation(variables)[: self.zeros]] = 0
        return drawn


@STEPS.figure(
    sampled(
        f=polynomials(N),
        degree=between(1, 4),
        labels=several(between(0, N - 1), N, N),
        seed=seeds,
        examples=(50, 300, 3000),
    ),
    control=Control("draws may satisfy a large monomial", zeros=0),
)
def sparse_core(f: Polynomial, degree: int, labels: Sequence[int], seed: int, *, zeros: int = 2) -> None:
    """If the partition separates the variables of the small monomials and d + 1 of each large one, and each draw of the
    search has two zeros among those d + 1, then steps 2 to 5 never reject, and the core is f with some variables set to
    zero and the others renamed.
    """
    small = set(Polynomial(m for m in f.monomials if len(m) <= degree).variables)
    marked = [sorted(m, key=small.__contains__)[: degree + 1] for m in sorted(f.monomials) if len(m) > degree]
    # The variables that the proof keeps apart get blocks of their own, and the others join any of these.
    apart = small.union(*marked)
    partition = partition_by([i if i in apart else label for i, label in enumerate(labels)])
    box, source = table_box(f, N), Source(seed)

    def reduce() -> None:
        blocks = find_blocks(box, partition, limit=len(small), draws=12, source=Cleared(seed, marked, zeros))
        if not blocks:
            return
        for block in blocks:
            check_literal(inside(box, block), rounds=8, source=source)
        check_closeness(box, blocks, rounds=15, votes=2, source=source)
        owners = [small.intersection(block.variables) for block in blocks]
        require(all(len(owner) == 1 for owner in owners), f"the blocks hold {owners} of the small monomials")
        place = {min(owner): i for i, owner in enumerate(owners)}
        renamed = Polynomial([place[i] for i in m] for m in f.monomials if set(m) <= set(place))
        points = cube(len(blocks))
        require((core(box, blocks).ask_many(points) == renamed.evaluate(points)).all(), "the core is not f's")

    reason = rejection(reduce)
    require(not reason, f"it is rejected: {reason}")


@STEPS.figure(exhaustive(GOALS, (2, 3, 3)), control=Control("one vote more", more_votes=1))
def reduction_steps(sparsity: int, epsilon: float, delta: float, *, more_votes: int = 0) -> None:
    """The reduction rejects past K blocks, makes the queries and the fresh uniform draws that N, R, L and t call
    for, and tests the core at ε/2 and δ/2.

    Under draws of all ones, a product of k variables in blocks of their own has a known cost.
    """
    goal: dict[str, Any] = {"sparsity": sparsity, "epsilon": epsilon, "delta": delta}
    limit, search = bounds.block_limit(**goal), bounds.block_draws(**goal)
    literal, closeness = bounds.literal_rounds(delta), bounds.closeness_rounds(epsilon, delta)
    compared, n = bounds.comparison_draws(epsilon / 2, delta / 2), limit + 2

    def conjunction(k: int) -> Polynomial:
        """Negated where s allows, so that f(x) and f(x∧X) disagree both ways round."""
        return Polynomial([range(k), ()][:sparsity])

    def learn(f: Box, **given: Any) -> Polynomial:
        wanted = {"sparsity": sparsity, "epsilon": epsilon / 8, "delta": delta / 4, "source": source}
        require(given == wanted, f"the learner is run with {given}")
        return conjunction(f.n)

    partition = partition_by(range(n))
    for k in 1, 2, limit, limit + 1:
        box, source = Oracle.of(conjunction(k), n), AllOnes()
        learner = Learner(learn, lambda *_: 0)
        reason = rejection(
            partial(reduce_and_compare, box, **goal, source=source, learner=learner, partition=partition)
        )
        require(bool(reason) == (k > limit), f"{k} blocks, where K = {limit}, give: {reason}")
        if k <= limit:
            votes = bounds.vote_count(k) + more_votes
            queries = 2 * (k + search) + k * (len(partition) + 6 * literal) + 2 * closeness * (k * votes + 1)
            # A binary search may skip a query whose answer it knows.
            require(0 <= queries + compared - box.queries <= k * len(partition), f"{k} blocks take {box.queries:,}")
            fresh = (k + search) * n + k * (3 * literal + closeness * (1 + votes) + compared)
            require(sum(drawn.size for drawn in source.drawn) == fresh, f"{k} blocks reuse or waste draws")
