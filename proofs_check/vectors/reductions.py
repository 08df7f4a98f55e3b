"""Both reductions, run on given random choices with an inner learner that is always right."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from learner import Oracle, Polynomial, Source
from learner.boxes import Box
from learner.paper import bounds, reduce_degree, reduce_variables
from learner.points import Bits, cube, indicator
from learner.randomness import Chance
from proofs_check.vectors.algebra import F, N
from proofs_check.vectors.samples import Dice, SymPyRing, small_polynomials
from proofs_check.vectors.topic import Topic, Vector, agreed, many, maybe, one

# At this δ a reduction makes one attempt, as in the paper.
_ONE_ATTEMPT = 1 / 3


class _Given(Source):
    def __init__(self, draws: Sequence[Any]) -> None:
        self._draws = iter(draws)

    def bits(self, p: Chance, *shape: int) -> Any:
        return next(self._draws)

    def below(self, bound: int, count: int) -> Any:
        return next(self._draws)


class _Interpolator:
    """An exact learner that keeps what it learned."""

    def __init__(self) -> None:
        self.learned: list[Polynomial] = []

    def __call__(self, f: Box, /, **_: Any) -> Polynomial:
        self.learned.append(Polynomial.from_truth_table(f.ask_many(cube(f.n))))
        return self.learned[-1]


def _projection(name: str, n: int, f: Polynomial, epsilon: Fraction, p: Fraction, kept: list[Bits]) -> Vector:
    inner, ring, sparsity = _Interpolator(), SymPyRing(n), f.sparsity
    result = reduce_degree(
        Oracle.of(f, n), inner, sparsity=sparsity, epsilon=float(epsilon), delta=_ONE_ATTEMPT, p=float(p),
        source=_Given(kept),
    )  # fmt: skip
    zeroed = [[(x, 0) for x, keep in zip(ring.variables, mask, strict=True) if not keep] for mask in kept]
    projections = [ring.back(ring.of(f).subs(zeros)) for zeros in zeroed]
    small = {term for h in projections for term in h.monomials if 2 ** len(term) <= sparsity / epsilon}
    output = {
        "projections": agreed(inner.learned, projections, f"the projections of {name}"),
        "result": agreed(result, Polynomial(small), f"the union for {name}"),
    }
    return name, {"n": n, "f": f, "sparsity": sparsity, "epsilon": epsilon, "p": p, "kept": kept}, output


def _projections() -> Iterator[Vector]:
    dice, epsilon, p = Dice(3), Fraction(1, 4), Fraction(3, 4)
    for name, n, f in small_polynomials():
        if f:
            kept = [dice.point(n, 0.75) for _ in range(bounds.projection_count(f.sparsity, 0.25, 0.75))]
            yield _projection(name, n, f, epsilon, p, kept)
            without_x0 = [mask & indicator(range(1, n), n) for mask in kept]
            yield _projection(f"{name}-x0-never-kept", n, f, epsilon, p, without_x0)


def _hash(name: str, n: int, f: Polynomial, phi: list[int]) -> Vector:
    inner, degree, sparsity = _Interpolator(), max(f.degree, 1), f.sparsity
    # `learner` numbers the buckets by first use, where the vector keeps the numbers that were drawn.
    buckets, ring = list(dict.fromkeys(phi)), SymPyRing(n)
    source = _Given([[*map(buckets.index, phi)]])
    result = reduce_variables(
        Oracle.of(f, n), inner, degree=degree, sparsity=sparsity, delta=_ONE_ATTEMPT, source=source
    )
    substitution = [(x, ring.variables[buckets.index(bucket)]) for x, bucket in zip(ring.variables, phi, strict=True)]
    hashed = agreed(inner.learned[0], ring.back(ring.of(f).compose(substitution)), f"the hash of {name}")
    separates = len({phi[i] for i in f.variables}) == len(f.variables)
    output = {
        "hashed": Polynomial([buckets[i] for i in monomial] for monomial in hashed.monomials),
        "result": agreed(result, f, f"the lift of {name}") if separates else None,
    }
    return name, {"n": n, "f": f, "degree": degree, "sparsity": sparsity, "phi": phi}, output


def _hashes() -> Iterator[Vector]:
    dice = Dice(4)
    for name, width, shape in small_polynomials():
        if f := Polynomial([i + 2 for i in monomial] for monomial in shape.monomials):
            n, buckets = width + 4, bounds.hash_range(f.degree, f.sparsity)
            phi = [dice.below(buckets) for _ in range(n)]
            yield _hash(name, n, f, phi)
            # Irrelevant variables from both sides join the relevant ones, so that Lemma 7 has to tell them apart.
            yield _hash(f"{name}-crowded", n, f, [phi[i % width] for i in range(n)])
            if len(f.variables) > 1:
                first, second = f.variables[:2]
                yield _hash(f"{name}-colliding", n, f, [phi[first if i == second else i] for i in range(n)])


LEMMA_6 = Topic(
    "lemma-6",
    "One attempt of the first reduction, with given zero projections and an inner learner that is always right.",
    {
        "n": N,
        "f": F,
        "sparsity": one("natural", "s."),
        "epsilon": one("fraction", "ε."),
        "p": one("fraction", "The probability of keeping a variable, which fixes the number of projections."),
        "kept": many("point", "For each projection, 1 at the variables that it keeps."),
    },
    {
        "projections": many("polynomial", "f with the other variables set to 0."),
        "result": one("polynomial", "The union of their monomials of size at most log(s/ε)."),
    },
    _projections,
)
LEMMA_9 = Topic(
    "lemma-9",
    "One attempt of the second reduction, with a given hash and an inner learner that is always right.",
    {
        "n": N,
        "f": F,
        "degree": one("natural", "d."),
        "sparsity": one("natural", "s."),
        "phi": many("natural", "The bucket of each variable, from 0 to (2ds)² − 1."),
    },
    {
        "hashed": one("polynomial", "F: f with each variable replaced by its bucket."),
        "result": maybe("polynomial", "The lift of F. null where relevant variables collide and any answer will do."),
    },
    _hashes,
)
