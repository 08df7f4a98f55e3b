"""LearnPoly (Figure 3, Lemma 14)."""

from collections.abc import Callable, Iterator

from learner.boxes import Box
from learner.paper.bounds import LEARN_POLY_FAILURE, hit_limit, sample_degree, sample_delta, sample_draws
from learner.paper.monomial import find_monomial
from learner.paper.selection import by_selection
from learner.paper.views import plus, restricted
from learner.points import Bits, growing_batches, indicator
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source


def learn_poly(
    f: Box,
    *,
    sparsity: int,
    epsilon: float,
    delta: float,
    source: Source,
    found: set[Monomial] | None = None,
) -> Polynomial:
    """At most s monomials within `epsilon` of an s-sparse f, except with probability `delta`."""

    def attempt(accuracy: float) -> Polynomial:
        return learn_poly_once(f, sparsity=sparsity, epsilon=accuracy, source=source, found=found)

    return by_selection(f, attempt, failure=LEARN_POLY_FAILURE, epsilon=epsilon, delta=delta, source=source)


def learn_poly_once(
    f: Box,
    *,
    sparsity: int,
    epsilon: float,
    source: Source,
    found: set[Monomial] | None = None,
    find_monomial: Callable[..., Monomial] = find_monomial,
) -> Polynomial:
    """Figure 3, which fails with probability at most 1/16. Each monomial is also added to `found`."""
    degree, delta = sample_degree(sparsity, epsilon), sample_delta(sparsity)

    def monomial_below(g: Box, a: Bits) -> Monomial:
        return find_monomial(restricted(g, a), degree=degree, sparsity=sparsity, delta=delta, source=source)

    h, hits = Polynomial(), 0  # step 1
    for _ in range(sparsity):  # step 2
        rest = plus(f, h)
        for a in _ones_among(sample_draws(sparsity, epsilon), rest, source):  # steps 3 to 7
            hits += 1  # step 8
            if hits >= hit_limit(sparsity):  # printed as "=", but v is never a whole number
                return Polynomial()
            candidate = monomial_below(rest, a)  # step 9
            if len(candidate) <= degree:  # step 10
                monomial = monomial_below(rest, indicator(candidate, f.n))  # step 11
                h += Polynomial([monomial])  # step 13
                if found is not None:
                    found.add(monomial)
                break  # step 12
        else:
            break  # step 14
    return h  # the figure has no output for when all s rounds find a monomial


def _ones_among(draws: int, f: Box, source: Source) -> Iterator[Bits]:
    """The points where f is 1, among this many uniform ones."""
    for size in growing_batches(draws, f.n):
        points = source.bits(1 / 2, size, f.n)
        yield from points[f.ask_many(points) == 1]
