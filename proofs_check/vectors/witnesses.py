"""Lemmas 2, 7 and 8, against SymPy."""

from collections.abc import Iterator

from learner import Polynomial
from learner.paper import learn_literal, relevance_witness
from learner.paper.bounds import floor_log
from learner.points import cube, from_row, support
from proofs_check.vectors.algebra import F, N
from proofs_check.vectors.samples import SymPyRing, small_polynomials
from proofs_check.vectors.topic import Topic, Vector, agreed, many, one
from specs.recording import recorded


def _heavy_points() -> Iterator[Vector]:
    for name, n, f in small_polynomials():
        if f:
            ring, zeros = SymPyRing(n), floor_log(f.sparsity)
            heavy = [point for point in cube(n) if n - len(support(point)) <= zeros]
            points = [point for point in heavy if f.at(from_row(point))]
            others = [x for x in cube(n) if 2 ** (n - len(support(x))) <= f.sparsity and ring.value(ring.of(f), x)]
            agreed([*map(support, points)], [*map(support, others)], f"the witnesses of {name}")
            yield name, {"n": n, "f": f}, {"zeros": zeros, "witnesses": points}


def _literal(n: int, f: Polynomial) -> Vector:
    (box, batches), ring = recorded(f, n), SymPyRing(n)
    learned = learn_literal(box)
    asked = [point for batch in batches for point in batch]
    answers = [ring.value(ring.of(f), point) for point in asked]
    name = f"n{n}-{str(f).replace(' ', '')}"
    return name, {"n": n, "queries": asked, "answers": answers}, {"literal": agreed(learned, f, name)}


def _literals() -> Iterator[Vector]:
    for n in (1, 2, 3, 4, 7, 8, 64, 65):
        variables = range(n) if n <= 8 else (0, 31, 32, n - 2, n - 1)
        for f in (Polynomial(), *(Polynomial([(i,)]) for i in variables)):
            yield _literal(n, f)
            yield _literal(n, f + Polynomial([()]))


def _relevance() -> Iterator[Vector]:
    for name, n, f in small_polynomials():
        ring = SymPyRing(n)
        for variable in range(n):
            lower = [point for point in cube(n) if not point[variable]]
            points = [a for a in lower if f.at(from_row(a)) != f.at(from_row(a) | 1 << variable)]
            slope = ring.of(f).diff(ring.variables[variable])
            what = f"the witnesses for x{variable} in {name}"
            agreed([*map(support, points)], [support(a) for a in lower if ring.value(slope, a)], what)
            fewest = min((len(support(a)) for a in points), default=0)
            lightest = [a for a in points if len(support(a)) == fewest]
            found = relevance_witness(f, variable, n)
            agreed(found and support(found[0]), min(map(support, lightest), default=None), what)
            output = {"relevant": bool(found), "witnesses": points, "lightest": lightest}
            yield f"{name}-x{variable}", {"n": n, "f": f, "variable": variable}, output


LEMMA_2 = Topic(
    "lemma-2",
    "A non-zero polynomial with s monomials is 1 at some point with at most ⌊log s⌋ zeros.",
    {"n": N, "f": F},
    {
        "zeros": one("natural", "⌊log s⌋, where s is the number of monomials of f."),
        "witnesses": many("point", "Every point with at most that many zeros where f is 1. Any one is right."),
    },
    _heavy_points,
)
LEMMA_7 = Topic(
    "lemma-7",
    "Decoding a constant, a variable or a negated variable. The paper leaves the queries open, so they are given.",
    {
        "n": N,
        "queries": many("point", "All zeros, and then points down which xi spells i + 1 in binary, low bit first."),
        "answers": many("bit", "The box at each query."),
    },
    {"literal": one("polynomial", "The only member of the class that gives these answers.")},
    _literals,
)
LEMMA_8 = Topic(
    "lemma-8",
    "Two points that differ in one variable only, and at which f differs.",
    {"n": N, "f": F, "variable": one("natural", "The index j of that variable.")},
    {
        "relevant": one("boolean", "Whether there are such points."),
        "witnesses": many("point", "Every point with xj = 0 where setting xj changes f. Any one is right."),
        "lightest": many("point", "Those with the fewest ones, which are what the lemma's proof can give."),
    },
    _relevance,
)
