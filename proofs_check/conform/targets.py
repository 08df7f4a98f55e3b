"""Ways to draw a hidden target for a task line. Each puts its variables in random places."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from random import Random

from learner import Polynomial, Source
from learner.paper.lower_bounds import LowDegree, Needles
from learner.protocol import TaskKind, TaskLine
from specs.support.ciphers import Cipher

TargetMaker = Callable[[Random, TaskLine], Polynomial]

_WORD_EDGES = (0, 7, 8, 31, 32, 63, 64, 127, 128, 255, 256)


def renamed(polynomial: Polynomial, names: Mapping[int, int]) -> Polynomial:
    return Polynomial([names.get(i, i) for i in monomial] for monomial in polynomial.monomials)


def compacted(polynomial: Polynomial) -> Polynomial:
    """The same function of x0, x1, …, with no variable left unused."""
    return renamed(polynomial, {variable: i for i, variable in enumerate(polynomial.variables)})


def _scattered(polynomial: Polynomial, rng: Random, n: int) -> Polynomial:
    places = rng.sample(range(n), len(polynomial.variables))
    return renamed(polynomial, dict(zip(polynomial.variables, places, strict=True)))


def _width(request: TaskLine) -> int:
    """The size of the largest monomial that an answer may not leave out."""
    if request.degree is not None:
        return request.degree
    return Needles.hard_for(request.n, request.sparsity, request.epsilon or 0).width


def any_of(*shapes: str | Polynomial) -> TargetMaker:
    choices = [Polynomial.parse(shape) if isinstance(shape, str) else shape for shape in shapes]
    return lambda rng, request: _scattered(rng.choice(choices), rng, request.n)


def published(ciphers: Sequence[Cipher]) -> TargetMaker:
    return any_of(*(cipher.polynomial for cipher in ciphers if cipher.polynomial))


def first_and_last(rng: Random, request: TaskLine) -> Polynomial:
    return Polynomial([(0,), (request.n - 1,)])


def sparse(rng: Random, request: TaskLine) -> Polynomial:
    """Up to s monomials. With no degree promised, some are large enough to be left out."""
    largest = min(request.n, _width(request) + (3 if request.degree is None else 0))
    count = rng.choice([request.capacity, rng.randint(1, request.capacity)])
    return Polynomial({frozenset(rng.sample(range(request.n), rng.randint(0, largest))) for _ in range(count)})


def nested(rng: Random, request: TaskLine) -> Polynomial:
    """Each monomial divides the next, so their values cancel in pairs."""
    chain = rng.sample(range(request.n), _width(request))
    sizes = rng.sample(range(len(chain) + 1), min(request.capacity, len(chain) + 1))
    return Polynomial(chain[:size] for size in sizes)


def product(rng: Random, request: TaskLine) -> Polynomial:
    """A product of short sums in few variables, in whose expansion some terms cancel."""
    pool = [(), *((variable,) for variable in rng.sample(range(request.n), _width(request)))]
    while True:
        sums = [Polynomial(rng.sample(pool, rng.randint(2, 3))) for _ in range(rng.randint(2, 4))]
        result = math.prod(sums, start=Polynomial([()]))
        if 1 < result.sparsity <= min(request.capacity, math.prod(part.sparsity for part in sums) - 2):
            return result


def low_degree(rng: Random, request: TaskLine) -> Polynomial:
    """Lemma 12's class, whose members take the most bits to name."""
    return LowDegree(request.n, request.sparsity, _width(request)).draw(Source(rng.getrandbits(64)))


def needle(rng: Random, request: TaskLine) -> Polynomial:
    """Lemma 13's class, with as many zeros as s allows. Lemmas 2 to 4 are tight on it."""
    needles = Needles(request.n, request.capacity, _width(request))
    zeros = tuple(range(min(needles.most_zeros, needles.width)))
    return _scattered(needles.member(zeros), rng, request.n)


def last_monomial(rng: Random, request: TaskLine) -> Polynomial:
    """Easy monomials, and one that is only just too likely to leave out."""
    variables = rng.sample(range(request.n), _width(request) + request.sparsity - 1)
    return Polynomial([variables[: _width(request)], *([i] for i in variables[_width(request) :])])


def decoy(rng: Random, request: TaskLine) -> Polynomial:
    """A monomial times "these k variables are equal". Where all are 1, only clearing all k keeps the value.

    It has 2^k − 1 monomials, so a search that clears too few ones at a time stops at a monomial that is not there.
    """
    k = (request.capacity + 1).bit_length() - 1
    variables = rng.sample(range(request.n), _width(request) + 1)
    equal, stem = variables[:k], variables[k:]
    return Polynomial([*stem, *part] for size in range(k) for part in combinations(equal, size))


def faint(rng: Random, request: TaskLine) -> Polynomial:
    """Monomials that may be left out, but which a sample often hits."""
    return Polynomial(rng.sample(range(request.n), _width(request) + 1 + i) for i in range(request.sparsity))


def huge(rng: Random, request: TaskLine) -> Polynomial:
    """Monomials as large as the line allows, beside small ones."""
    largest = request.n if request.degree is None else request.degree
    sizes = [largest, 2, largest // 2, 1][: request.sparsity]
    return Polynomial(rng.sample(range(request.n), size) for size in sizes)


def huge_twins(rng: Random, request: TaskLine) -> Polynomial:
    """Two huge monomials that differ in one variable, so that they cancel at the point of all ones."""
    first, second, *shared = rng.sample(range(request.n), (request.degree or request.n // 2) + 1)
    return Polynomial([[first, *shared], [second, *shared], [first]][: request.capacity])


def across_words(rng: Random, request: TaskLine) -> Polynomial:
    """The last variable, and those on both sides of each boundary between machine words."""
    last = request.n - 1
    edges = [i for i in _WORD_EDGES if i < last]
    others = ({rng.choice(edges), rng.randrange(last)} for _ in range(request.sparsity - 2))
    if request.kind is TaskKind.FIND_MONOMIAL:
        return Polynomial([[last, rng.choice(edges)], [last, *edges[-2:]]])
    return Polynomial([[last], [last, edges[-1]], *others])


def last_without_first(rng: Random, request: TaskLine) -> Polynomial:
    """For n = 2^k + 1, a program that cuts a point short or repeats a random word along it sees only 0."""
    return Polynomial([[request.n - 1], [0, request.n - 1]])


def symmetric(variables: int, degree: int) -> Polynomial:
    """The sum of all monomials of one size. Size 1 gives parity."""
    return Polynomial(combinations(range(variables), degree))


def inner_product(pairs: int) -> Polynomial:
    return Polynomial((2 * i, 2 * i + 1) for i in range(pairs))


def sparse_part(far: TargetMaker) -> TargetMaker:
    """s of a far target's monomials: the sparse box most easily mistaken for it."""
    return lambda rng, request: Polynomial(rng.sample(sorted(far(rng, request).monomials), request.sparsity))
