"""Theorem 6's learner as it runs: project, hash, run LearnPoly, and name the variables."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from hypothesis import strategies as st
from sympy import log

from learner import BudgetError, Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper import bounds, theorem_6_learn_small_beta
from learner.paper.theorem_6_learn_small_beta import find_flip, learn_small_beta_once
from learner.paper.views import View, listening
from learner.points import cube, indicator, support
from learner.polynomial import Monomial
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Rate, Sampled
from specs.claim import Erratum, Part
from specs.formulas import log2, value
from specs.paper.lemma_14.confidence import confidences, require_repeats
from specs.recording import RecordingSource
from specs.stand_ins import Skewed, altered
from specs.strategies import ONE, ZERO, every_target, polynomials, seeds
from specs.verdicts import Case, premise, require
from specs.vocabulary import Point, Poly, Truth, Variable, implies
from specs.vocabulary.statements import BoundedFormula

N = 6

LOSS = 1 / (64 * formulas.s * log2(2 * formulas.s / formulas.epsilon))
RANGE = 16 * (log(64 * formulas.s) / LOSS * formulas.s) ** 2
DEGREE = log2(2 * formulas.s / formulas.epsilon) + 3


def witness_shows_a_flip(g: Poly, m: Point, i: Variable, a: Point, *, cleared: bool = True) -> Truth:
    within, b = g.restricted(m), a * m if cleared else a
    is_witness = a[i] & (within(a) != within(a.flipped(i)))
    return implies(g.has(m) & m[i], within.mentions(i) & implies(is_witness, g(b) != g(b.flipped(i))))


def has_the_printed_constants(
    sparsity: int, epsilon: float, excess: int, *, learn_small_beta_once: Procedure = learn_small_beta_once
) -> None:
    """LearnPoly claims one monomial of a box that is 0, so each call of Test runs to its end."""
    n, given = 12, {"s": sparsity, "epsilon": epsilon}
    box, source, calls = Oracle.of(ZERO, n), RecordingSource(0), []
    degree, m = math.floor(value(DEGREE, **given)), math.ceil(value(RANGE, **given))

    def inner(hashed: Box, **asked: Any) -> Polynomial:
        calls.append(asked)
        return Polynomial([range(degree + excess)])

    h = learn_small_beta_once(box, sparsity=sparsity, epsilon=epsilon, source=source, inner=inner)
    projection, *tests = source.draws
    require(math.isclose(1 - projection.p, value(LOSS, **given)), f"the projection has p = {projection.p}")
    require([(bound, len(phi)) for bound, phi in source.integers] == [(m, n)], f"not one map into {m} boxes")
    require(calls == [{"sparsity": sparsity, "epsilon": epsilon / 2, "source": source}], "LearnPoly is not at ε/2")
    draws = 0 if excess else degree * formulas.test_draws(degree, sparsity, 1 / (32 * m))
    require(sum(len(draw.bits) for draw in tests) == draws and box.queries == 2 * draws, f"not {draws} draws of Test")
    require(not h, f"it returned {h}, whose variables no query showed")


def parameters(size: int) -> Iterator[Case]:
    for sparsity, epsilon, excess in product(range(1, size + 1), (1 / 2, 0.1), (0, 1)):
        yield {"sparsity": sparsity, "epsilon": epsilon, "excess": excess}


def names_the_variables(
    f: Polynomial,
    boxes: int,
    learned: int,
    seed: int,
    *,
    learn_small_beta_once: Procedure = learn_small_beta_once,
) -> None:
    """The source is skewed so that variables are lost and boxes are shared. H is a part of G, as after LearnPoly."""
    source, images = RecordingSource(seed), []

    def inner(hashed: Box, **_: Any) -> Polynomial:
        images.append(Polynomial.from_truth_table(hashed.ask_many(cube(hashed.n))))
        return Polynomial(sorted(images[0].monomials)[:learned])

    h = learn_small_beta_once(
        Oracle.of(f, N), sparsity=4, epsilon=1 / 2, source=Skewed(source, p=3 / 4, bound=boxes), inner=inner
    )
    (projection, *tests), phi = source.draws, source.integers[0][1]
    g = Polynomial(term for term in f.monomials if projection.bits[list(term)].all())
    numbers = list(dict.fromkeys(phi))
    image = {term: tuple(sorted({numbers.index(phi[j]) for j in term})) for term in g.monomials}
    require(images == [Polynomial(image.values())], "LearnPoly is not given G")
    require(h.sparsity <= learned, f"{h} has more monomials than H")
    no_test_gave_up = sum(len(draw.bits) for draw in tests) < formulas.test_draws(7, 4, 1e-9)
    if len({phi[j] for j in g.variables}) == len(g.variables) and no_test_gave_up:
        expected = Polynomial(sorted(g.monomials, key=image.__getitem__)[:learned])
        require(h == expected, f"φ separates, and it returned {h}, not {expected}")


def flip_changes_the_box(f: Polynomial, n: int, *, find_flip: Procedure = find_flip) -> None:
    premise(f.degree > 0)
    promises = {"degree": f.degree, "sparsity": f.sparsity, "delta": 1e-9}
    for term in f.monomials:
        for i in term:
            a = find_flip(Oracle.of(f, n), term, i, **promises, source=Source(0))
            require(a is not None, f"it finds no point at which x{i} matters, given {Polynomial([term])}")
            require(f(a) != f(a ^ indicator([i], n)), f"flipping x{i} at {a} changes nothing")
            require(set(support(a)) <= set(term), f"{a} is not 0 outside {Polynomial([term])}")


def small_boxes(size: int) -> Iterator[Case]:
    return ({"f": case["f"], "n": case["n"]} for case in every_target(3, max_sparsity=size))


def repeats_when_needed(
    sparsity: int, epsilon: float, delta: float, *, learn_small_beta: Procedure = paper.learn_small_beta
) -> None:
    require_repeats(learn_small_beta, sparsity, epsilon, delta, failure=5 / 32, share=1 / 2)


def reports_what_it_finds(*, learn_small_beta: Procedure = paper.learn_small_beta) -> None:
    """φ puts x1 and x2 in one box, so only a search tells which of them f holds."""

    class Hashing(Source):
        def below(self, bound: int, count: int) -> list[int]:
            return [0, 1, 1, 2]

    def run(f: Polynomial, budget: int) -> tuple[Polynomial, int]:
        box, found = Oracle.of(f, 4), set[Monomial]()
        box.max_queries = budget
        with suppress(BudgetError):
            learn_small_beta(listening(box, found), sparsity=3, epsilon=0.9, delta=1 / 3, source=Hashing(0))
        return Polynomial(found), box.queries

    f = Polynomial([(2,), (3,)])
    whole, queries = run(f, 10**9)
    require(whole == f, f"a whole run reports {whole}")
    partial, _ = run(f, queries - 1)
    require(partial == Polynomial([(3,)]), f"one query short, it reports {partial}")


def is_close(
    f: Polynomial, n: int, delta: float, seed: int, *, learn_small_beta: Procedure = paper.learn_small_beta
) -> bool:
    h = learn_small_beta(Oracle.of(f, n), sparsity=f.sparsity, epsilon=0.4, delta=delta, source=Source(seed))
    return bool(h.sparsity <= f.sparsity and h.distance(f) <= 0.4)


def witness_serves_the_whole_box(printed: bool) -> None:
    g, monomial, point = Polynomial([(0,), (0, 1)]), indicator([0], 2), indicator([0, 1], 2)
    require(g(point & monomial) != g(point & monomial ^ monomial), "11 is no witness for G_M")
    a = point if printed else point & monomial
    require(g(a) != g(a ^ monomial), f"for G = {g} and M = x0, Test may return 11, where G is 0 with x0 and without")


PARTS = [
    Part(
        "run-flip",
        "If M is a monomial of G that holds xi, then xi is relevant in G_M, and a witness of that, set to 0 "
        "outside M, shows that xi is relevant in G.",
        [
            BoundedFormula(
                witness_shows_a_flip, up_to=ByProfile(4, 5, 5), control=Control("not set to 0", cleared=False)
            )
        ],
    ),
    Part(
        "run-witness",
        "For each variable of a monomial M of G, the code finds a point that is 0 outside M, and at which flipping "
        "that variable changes G.",
        [
            Exhaustive(
                flip_changes_the_box,
                cases=small_boxes,
                size=ByProfile(3, 8, 8),
                scope="every G with n ≤ 3 and at most {size} monomials, on one seed, at δ = 10^−9",
                control=Control(
                    "the point of all ones", find_flip=altered(find_flip, lambda a: a if a is None else a | 1)
                ),
            )
        ],
    ),
    Part(
        "run-constants",
        "With a stand-in for LearnPoly, the code uses the printed projection, hash range, accuracy ε/2 and Test at "
        "1/(32m). It drops a monomial larger than log(2s/ε) + 3, and one whose variables it cannot name.",
        [
            Exhaustive(
                has_the_printed_constants,
                cases=parameters,
                size=ByProfile(3, 4, 6),
                scope="s ≤ {size}, ε = 1/2 and 1/10",
                control=Control(
                    "ε halved twice", learn_small_beta_once=altered(learn_small_beta_once, epsilon=lambda x: x / 2)
                ),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-naming",
        "A stand-in for LearnPoly is given G, and returns a part H of it. If φ separates the relevant variables of g "
        "and no Test fails, H is turned into the same part of g.",
        [
            Sampled(
                names_the_variables,
                given={
                    "f": polynomials(N, degree=3, sparsity=4),
                    "boxes": st.sampled_from([3, 6, 12, 1000]),
                    "learned": st.just(4) | st.integers(0, 3),
                    "seed": seeds,
                },
                examples=ByProfile(80, 400, 4000),
                scope="n = 6, d ≤ 3, s ≤ 4, with coarse projections and hashes",
                control=Control("1 added", learn_small_beta_once=altered(learn_small_beta_once, lambda h: h + ONE)),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-repeats",
        "The code makes one attempt if δ ≥ 5/32, and otherwise selects as for Lemma 14.",
        [
            Exhaustive(
                repeats_when_needed,
                cases=confidences,
                size=ByProfile(2, 4, 16),
                scope="the zero box, s ≤ {size}, seven values of δ",
                control=Control(
                    "never repeated", learn_small_beta=altered(paper.learn_small_beta, delta=lambda _: 1 / 3)
                ),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-progress",
        "A run that is cut short reports the monomials so far whose variables each have a box to themselves, and a "
        "finished attempt reports all.",
        [
            Exhaustive(
                reports_what_it_finds,
                cases=lambda _: [{}],
                size=ByProfile(1, 1, 1),
                scope="x2 + x3 on one seed, where x2 shares its box",
                control=Control(
                    "no report",
                    learn_small_beta=lambda f, **asked: paper.learn_small_beta(View(f.n, f.ask_many), **asked),
                ),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-success",
        "The result is proper and within ε of f, except with probability 5/32.",
        [
            Rate(
                is_close,
                cases=[{"f": Polynomial([(0,), (1, 64)]), "n": 65, "delta": 5 / 32}],
                trials=ByProfile(16, 100, 2000),
                scope="x0 + x1*x64 at n = 65 and ε = 2/5",
                control=Control("nothing named", learn_small_beta=lambda *_, **__: ZERO),
            )
        ],
    ),
]
COVERS = [theorem_6_learn_small_beta, bounds.thinning_rate, bounds.wide_hash_range, bounds.witness_delta]
ERRATA = [
    Erratum(
        place="Theorem 6's proof, the call of Test",
        kind="convention",
        printed="Test(G_M, G′_M) gives two assignments that differ only in xi, and at which G differs.",
        corrected="The assignment is one for G_M, so it is 0 outside M, where G and G_M agree. Code must clear "
        "what Test draws there.",
        consequence="None.",
        witness=witness_serves_the_whole_box,
        repair="theorem-6.run-flip",
    ),
    Erratum(
        place="Theorem 6's proof, before (11)",
        kind="typo",
        printed="yi = xj if xi is a relevant variable of G.",
        corrected="Of H: only those have been searched for.",
        consequence="None.",
        repair="theorem-6.run-naming",
    ),
]
