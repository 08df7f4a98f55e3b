"""Theorem 4's learner as it runs: the two reductions composed, and no variable searched for twice."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source, paper
from learner.boxes import Box
from learner.paper import bounds, composed, hashing, search
from learner.paper.search import KnownVariables
from learner.points import cube, indicator, support
from learner.polynomial import Monomial
from specs import formulas
from specs.checks import ByProfile, Control, Exhaustive, Rate, Sampled
from specs.claim import Erratum, Part
from specs.exponents import best_eta
from specs.recording import RecordingSource
from specs.stand_ins import altered, interpolate
from specs.strategies import polynomials, seeds
from specs.verdicts import Case, premise, require

Procedure = Callable[..., Any]
N = 6


def density_is_best(sparsity: int, beta: int, *, eta_of: Callable[[float], float] = best_eta) -> None:
    p = bounds.zero_projection_density(sparsity, max(sparsity, 2) ** -beta)
    eta = -math.log2(p) * (beta + 1)
    require(abs(eta - eta_of(beta)) <= 0.001, f"η is {eta:.4f}, and the best is {eta_of(beta):.4f}")


def exponents(size: int) -> Iterator[Case]:
    return ({"sparsity": s, "beta": beta} for s, beta in product((1, 2, 3, 16), range(1, size + 1)))


def composes_the_reductions(
    f: Polynomial,
    sparsity: int,
    epsilon: float,
    delta: float,
    seed: int,
    *,
    learn_by_reductions: Procedure = paper.learn_by_reductions,
) -> None:
    premise(f.sparsity <= sparsity)
    source, found, calls = RecordingSource(seed), set[Monomial](), []

    def inner(box: Box, **asked: Any) -> Polynomial:
        calls.append(asked)
        return Polynomial.from_truth_table(box.ask_many(cube(box.n)))

    h = learn_by_reductions(
        Oracle.of(f, N), sparsity=sparsity, epsilon=epsilon, delta=delta, source=source, found=found, inner=inner
    )
    p = bounds.zero_projection_density(sparsity, epsilon)
    w, degree = bounds.projection_count(sparsity, epsilon, p), bounds.projection_degree(sparsity, epsilon, p)
    attempts, hashes = bounds.majority_runs(delta), bounds.majority_runs(1 / (16 * w))
    require([draw.p for draw in source.draws] == [p] * attempts * w, f"it did not draw {attempts}·{w} projections")
    ranges = [bound for bound, _ in source.integers]
    require(ranges == [(2 * degree * sparsity) ** 2] * attempts * w * hashes, f"not {hashes} hashes for each")
    promised = {"degree": degree, "sparsity": sparsity, "delta": 1 / 16, "source": source}
    require(calls == [promised] * len(ranges), "Lemma 11 is not given D, s and 1/16 once for each hash")

    if all(len({phi[j] for j in f.variables}) == len(f.variables) for _, phi in source.integers):
        kept = [{term for term in f.monomials if draw.bits[list(term)].all()} for draw in source.draws]
        require(found == set().union(*kept), "`found` is not what the projections keep")
        small = formulas.value(formulas.SMALL_DEGREE, s=sparsity, epsilon=epsilon)
        unions = [set().union(*kept[start : start + w]) for start in range(0, len(kept), w)]
        results = [Polynomial(term for term in union if len(term) <= small) for union in unions]
        require(results.count(h) == max(map(results.count, results)), f"{h} is not the commonest result")


def search_makes_progress(
    f: Polynomial,
    limit: int,
    calls: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...],
    *,
    memory: Callable[[int], KnownVariables] = KnownVariables,
) -> None:
    variables = memory(limit)
    for members, ones in calls:
        box, a, before = Oracle.of(f, N), indicator(set(ones) - set(members), N), set(variables.known)
        variable = variables.locate(box, a, members)
        gained = variables.known - before
        require(variable is None or variable in set(members) & set(f.variables), f"x{variable} is not relevant")
        require(gained == {variable} - before - {None} and len(variables.known) <= limit, f"it keeps {gained}")

        # f with the variables outside the box fixed as in a
        inside = Polynomial(set(term) & set(members) for term in f.monomials if set(term) <= {*members, *ones})
        is_literal = len(inside.variables) == 1
        if is_literal and (inside.variables[0] in before or len(before) < limit):
            require(variable == inside.variables[0], f"f is {inside} on the box, and it names {variable}")
        old = len(before & set(members))
        new = len(members) - old
        most = 3 + math.ceil(math.log2(max(old, 1)))
        if gained:
            most = 3 + bounds.literal_queries(new) + 1 + (0 if is_literal else math.ceil(math.log2(new)))
        require(box.queries <= most, f"it took {box.queries} queries, and {most} are enough")


def search_without_memory(f: Box, *, inner: Procedure, epsilon: float, **asked: Any) -> Polynomial:
    """Lemmas 6 and 9 composed as they stand."""

    def learn_projection(g: Box, **given: Any) -> Polynomial:
        return paper.reduce_variables(g, inner, **given)

    p = bounds.zero_projection_density(asked["sparsity"], epsilon)
    return paper.reduce_degree(f, learn_projection, epsilon=epsilon, p=p, **asked)


def searching(learner: Procedure, n: int, seed: int) -> tuple[int, list[int]]:
    """The queries spent on finding which variable the box is, and the size of its hash box at each sighting.

    The stand-in for Lemma 11 reads F off the recorded draws and asks nothing.
    """
    box, source, box_sizes = Oracle.of(Polynomial([(n - 1,)]), n), RecordingSource(seed), []

    def inner(hashed: Box, **_: Any) -> Polynomial:
        phi = source.integers.pop()[1]
        if not source.draws[-1].bits[-1]:
            return Polynomial()
        box_sizes.append(phi.count(phi[-1]))
        return Polynomial([(list(dict.fromkeys(phi)).index(phi[-1]),)])

    learner(box, sparsity=1, epsilon=1 / 2, delta=1 / 3, source=source, inner=inner)
    return box.queries, box_sizes


def log_n_is_paid_once(n: int, seed: int, *, learn_by_reductions: Procedure = paper.learn_by_reductions) -> None:
    queries, box_sizes = searching(learn_by_reductions, n, seed)
    premise(box_sizes)
    enough = 3 * len(box_sizes) + bounds.literal_queries(box_sizes[0]) + 1
    require(queries <= enough, f"{len(box_sizes)} sightings took {queries} queries, above {enough}")


def is_close(
    f: Polynomial, delta: float, seed: int, *, learn_by_reductions: Procedure = paper.learn_by_reductions
) -> bool:
    h = learn_by_reductions(
        Oracle.of(f, 4), sparsity=f.sparsity, epsilon=0.2, delta=delta, source=Source(seed), inner=interpolate
    )
    return bool(h.sparsity <= f.sparsity and h.distance(f) <= 0.2)


def named_variable_is_relevant(printed: bool) -> None:
    f, members = Polynomial([(2, 4)]), tuple(range(5))
    locate = hashing.locate_variable if printed else KnownVariables(2).locate
    variable = locate(Oracle.of(f, 5), indicator((), 5), members)
    require(variable in f.variables, f"if x0 to x4 share a box and f = {f}, Lemma 7 names x{variable}")


SUBSETS = st.integers(1, 2**N - 1).map(lambda point: support(cube(N)[point]))

PARTS = [
    Part(
        "run-density",
        "The code's p is 2^(−η/(β+1)) for an η within 0.001 of the best. At s = 1 it takes the p of s = 2.",
        [
            Exhaustive(
                density_is_best,
                cases=exponents,
                size=ByProfile(4, 12, 40),
                scope="s = 1, 2, 3 and 16, whole β ≤ {size}",
                control=Control("η = 1", eta_of=lambda _: 1),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-composition",
        "The code runs Lemma 11 inside Lemma 9 inside Lemma 6. If each hash separates, it returns the small "
        "monomials that some projection keeps, by a majority of attempts where δ < 3/16.",
        [
            Sampled(
                composes_the_reductions,
                given={
                    "f": polynomials(N, sparsity=2),
                    "sparsity": st.just(2) | st.just(1),
                    "epsilon": st.sampled_from([1 / 2, 1 / 4]),
                    "delta": st.sampled_from([1 / 3, 0.1]),
                    "seed": seeds,
                },
                examples=ByProfile(12, 60, 600),
                scope="n = 6, s ≤ 2, ε ≥ 1/4, with an inner learner that is always right",
                control=Control(
                    "never repeated", learn_by_reductions=altered(paper.learn_by_reductions, delta=lambda _: 1 / 3)
                ),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-search",
        "On any box, locating names only a relevant variable, and the right one if the box holds a literal. "
        "Unless it adds a variable to the at most Ds known ones, its cost does not depend on the unknown ones.",
        [
            Sampled(
                search_makes_progress,
                given={
                    "f": polynomials(N, degree=3),
                    "limit": st.integers(1, N),
                    "calls": st.tuples(*[st.tuples(SUBSETS, SUBSETS)] * 8),
                },
                examples=ByProfile(80, 400, 4000),
                scope="n = 6, eight calls in a row",
                control=Control("room for one variable fewer", memory=lambda limit: KnownVariables(limit - 1)),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-one-search",
        "However many projections and hashes show a variable, the code searches for it once and then pays 3 "
        "queries each time.",
        [
            Sampled(
                log_n_is_paid_once,
                given={"n": st.sampled_from([10_000, 1000, 16]), "seed": seeds},
                examples=ByProfile(3, 15, 120),
                scope="the box is one variable among 16, 1,000 or 10,000; s = 1, ε = 1/2",
                control=Control("Lemmas 6 and 9 unchanged", learn_by_reductions=search_without_memory),
                reference_only=True,
            )
        ],
    ),
    Part(
        "run-success",
        "The result is proper and within ε of f, except with probability 3/16.",
        [
            Rate(
                is_close,
                cases=[{"f": Polynomial([(0,), (1, 3)]), "delta": 3 / 16}],
                trials=ByProfile(18, 100, 2000),
                scope="x0 + x1*x3 at ε = 1/5, with an inner learner that is always right",
                control=Control(
                    "one monomial", learn_by_reductions=altered(paper.learn_by_reductions, sparsity=lambda _: 1)
                ),
                reference_only=True,
            )
        ],
    ),
]
COVERS = [composed, search, bounds.zero_projection_density, bounds.relevant_limit]
ERRATA = [
    Erratum(
        place="Theorem 4's proof, the change to Lemma 9",
        kind="substance",
        printed="A variable that one search has found need not be searched for again, so there are Ds searches.",
        corrected="Some runs of Lemma 9 put two relevant variables in one box. Lemma 7 may then name an irrelevant "
        "one, which must not be remembered, and such searches are not among the Ds. Confirm each variable by a "
        "query, and bisect the box if that fails: then every search finds a new relevant variable.",
        consequence="The theorem survives, with a search of 2 log n + O(1) queries.",
        witness=named_variable_is_relevant,
        repair="theorem-4.run-search",
    )
]
