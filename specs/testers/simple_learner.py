"""The simple learner: its two searches, its limits, and its cap on any box."""

import math
from collections.abc import Callable
from functools import partial
from itertools import product

from learner import Oracle, Polynomial
from learner.points import cube, support
from learner.testers import bounds, learn_simply
from learner.testers.simple import find_variable, shrink
from specs.checks import Control
from specs.claim import Parts
from specs.stating.scopes import From, between, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import EVERY_FUNCTION, seeds
from specs.testers.instruments import AllOnes, Tour, Uniform, any_function, rejection, table_box
from specs.verdicts import premise, require

STEPS = Parts()


@STEPS.step(exhaustive(EVERY_FUNCTION, (3, 3, 3)), control=Control("one query fewer", spare=1))
def simple_variable(f: Polynomial, n: int, *, spare: int = 0) -> None:
    """Between a point where f is 0 and one above it where f is 1, the simple learner's binary search names a variable
    of a monomial that the upper point satisfies, in ⌈log n⌉ queries.
    """
    box, points = table_box(f, n), cube(n)
    values = f.evaluate(points)
    for low, high in product(points[values == 0], points[values == 1]):
        if (low <= high).all():
            before, found = box.queries, find_variable(box, low, high)
            # Fixing the other variables as in the two points leaves the monomials inside `high`.
            active = Polynomial(m for m in f.monomials if all(high[i] for i in m)).variables
            require(found in active and not low[found], f"x{found} does not change f from {low} to {high}")
            most = math.ceil(math.log2(int((high - low).sum()))) - spare
            require(box.queries - before <= most, f"the search from {low} to {high} asks more than {most}")


@STEPS.step(exhaustive(EVERY_FUNCTION, (3, 3, 3)), control=Control("s − 1 for s", understated=1))
def simple_step(f: Polynomial, n: int, *, understated: int = 0) -> None:
    """From any point where f is 1, clearing up to ⌊log(s+1)⌋ of the first deg f + 1 ones at a time ends at a monomial
    of f.
    """
    premise(f.sparsity > understated)
    box, points = table_box(f, n), cube(n)
    for ones in map(support, points[f.evaluate(points) == 1]):
        found: list[tuple[int, ...]] = []
        sparsity = f.sparsity - understated
        reason = rejection(lambda: found.append(shrink(box, ones, degree=f.degree, sparsity=sparsity)))  # noqa: B023
        require(not reason, f"from {ones}: {reason}")
        require(found[0] in f.monomials and set(found[0]) <= set(ones), f"{ones} shrinks to {found[0]}")


@STEPS.figure(exhaustive(EVERY_FUNCTION, (3, 3, 3)), control=Control("it rejects at s as well", excess=1))
def simple_result(f: Polynomial, n: int, *, excess: int = 0) -> None:
    """If its draws miss no point, the simple learner returns f when f is s-sparse, and rejects otherwise."""

    def run(sparsity: int) -> Polynomial:
        return learn_simply(table_box(f, n), sparsity=sparsity, epsilon=2**-n, delta=0.1, source=Tour())

    enough = max(f.sparsity, 1)
    require(not rejection(lambda: require(run(enough) == f, "the answer is not f")), "f is rejected")
    if f.sparsity > 1:
        require(bool(rejection(partial(run, f.sparsity - 1 + excess))), "f passes with too few monomials")


@STEPS.figure(
    exhaustive(grid(sparsity=From(1), epsilon=[1 / 4], delta=[1 / 4]), (3, 4, 8)),
    control=Control("one draw more", longer=1),
)
def simple_limits(sparsity: int, epsilon: float, delta: float, *, longer: int = 0) -> None:
    """The simple learner stops after N′ agreements, and rejects a monomial just if its degree is above D."""
    goal = sparsity, epsilon, delta
    stop, degree, limit = bounds.simple_draws(*goal), bounds.simple_degree(*goal), bounds.simple_variables(*goal)

    def accepts(box: Oracle) -> bool:
        run = partial(learn_simply, box, sparsity=sparsity, epsilon=epsilon, delta=delta, source=AllOnes())
        return not rejection(run)

    zero = Oracle.of(Polynomial(), 3)
    require(accepts(zero) and zero.queries == stop + longer, "0 is not accepted after exactly N′ draws")
    for size in {degree, degree + 1, limit, limit + 1}:
        accepted = accepts(Oracle.of(Polynomial([range(size)]), size))
        require(accepted == (size <= degree), f"a monomial of degree {size} gets the wrong verdict at D = {degree}")


@STEPS.step(
    sampled(f=any_function(6), sparsity=between(1, 8), seed=seeds),
    control=Control("a cap of N′", cap=lambda n, *goal: bounds.simple_draws(*goal)),
    reference_only=True,
)
def simple_cap(f: Polynomial, sparsity: int, seed: int, *, cap: Callable[..., int] = bounds.simple_queries) -> None:
    """On any box, sparse or not, the simple learner keeps to its cap and returns at most s monomials."""
    box = table_box(f, 6)

    def learn() -> None:
        h = learn_simply(box, sparsity=sparsity, epsilon=1 / 8, delta=1 / 4, source=Uniform(seed))
        require(h.sparsity <= sparsity, f"the answer {h} is not proper")

    rejection(learn)
    require(box.queries <= cap(6, sparsity, 1 / 8, 1 / 4), f"it makes {box.queries} queries")
