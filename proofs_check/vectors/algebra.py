"""Arithmetic and evaluation, against SymPy."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from learner import Polynomial
from learner.points import cube, indicator
from proofs_check.vectors.samples import Dice, SymPyRing, small_polynomials
from proofs_check.vectors.topic import Topic, Vector, agreed, many, one
from specs.support.ciphers import GRAIN_128A, GRAIN_V1


def _pairs() -> Iterator[tuple[str, int, Polynomial, Polynomial]]:
    samples = list(small_polynomials())
    for (name, n, f), (other, m, g) in pairwise(samples):
        yield f"{name}-and-{other}", max(n, m), f, g
    for name, n, f in samples:
        yield f"{name}-and-itself", n, f, f
        yield f"{name}-and-its-negation", n, f, f + Polynomial([()])
    for edge in (32, 64, 128):
        f, g = Polynomial([(0, edge), (edge - 1,)]), Polynomial([(edge - 1, edge), (edge,), ()])
        yield f"across-{edge}", edge + 1, f, g


def _arithmetic() -> Iterator[Vector]:
    for name, n, f, g in _pairs():
        ring = SymPyRing(n)
        total = ring.of(f) + ring.of(g)
        used = sorted({*f.variables, *g.variables})
        points = [indicator((i for i, bit in zip(used, row, strict=True) if bit), n) for row in cube(len(used))]
        share = Fraction(sum(ring.value(total, point) for point in points), len(points))
        output = {
            "sum": agreed(f + g, ring.back(total), f"the sum of {name}"),
            "product": agreed(f * g, ring.back(ring.of(f) * ring.of(g)), f"the product of {name}"),
            "distance": agreed(f.distance(g), share, f"the distance of {name}"),
        }
        yield name, {"n": n, "f": f, "g": g}, output


def _evaluation() -> Iterator[Vector]:
    dice = Dice(2)
    samples = [(name, n, f, list(cube(n))) for name, n, f in small_polynomials()]
    wide = [(cipher.name, cipher.n, cipher.polynomial or Polynomial()) for cipher in (GRAIN_V1, GRAIN_128A)]
    for n in (31, 32, 33, 63, 64, 65, 129):
        wide.append((f"last-of-{n}", n, dice.polynomial(n, 4, 3) + Polynomial([(n - 1,), (0, n - 2)])))
    for name, n, f in wide:
        points = [indicator([n - 1], n), *(dice.point(n, p) for p in (0, 1, *[0.5] * 5, *[0.875] * 5))]
        samples.append((name, n, f, points))
    for name, n, f, points in samples:
        ring = SymPyRing(n)
        element = ring.of(f)
        values = [int(f.evaluate(point[None])[0]) for point in points]
        agreed(values, [ring.value(element, point) for point in points], f"the values of {name}")
        yield name, {"n": n, "f": f, "points": points}, {"values": values}


N = one("natural", "The number of variables.")
F = one("polynomial", "A polynomial in x0 … x(n−1).")

ARITHMETIC = Topic(
    "arithmetic",
    "Sums, products and distances over GF(2), where x·x = x.",
    {"n": N, "f": F, "g": F},
    {
        "sum": one("polynomial", "f + g."),
        "product": one("polynomial", "f·g."),
        "distance": one("fraction", "The share of all points where f and g differ."),
    },
    _arithmetic,
)
EVALUATION = Topic(
    "evaluation",
    "Values of polynomials, also at the boundaries of machine words.",
    {"n": N, "f": F, "points": many("point", "Where to evaluate f.")},
    {"values": many("bit", "f at each point.")},
    _evaluation,
)
