"""Theorem 4's change to Lemma 9: no variable is searched for twice."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, paper
from learner.boxes import Box
from learner.paper import bounds, lemma_09_reduce_variables
from learner.paper.known_variables import KnownVariables
from learner.points import cube, indicator, support
from learner.polynomial import Monomial
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Sampled
from specs.claim import Erratum, Part
from specs.recording import RecordingSource
from specs.strategies import every_polynomial, polynomials, seeds
from specs.verdicts import Case, premise, require

N = 6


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


def small_boxes(size: int) -> Iterator[Case]:
    subsets = [support(a) for a in cube(3)]
    tour = [(box, ones) for box, ones in product(subsets[1:], subsets) if set(box).isdisjoint(ones)]
    # A box with a spare variable, and one in which a known variable may be idle beside a new one.
    openings: list[list[tuple[Monomial, Monomial]]] = [[((0, 1, 2, 3), ())] * 2, [((0,), (2,)), ((0, 1), ())]]
    for f, opening in product(every_polynomial(3), openings):
        if f.sparsity <= size:
            yield {"f": f, "limit": 3, "calls": (*opening, *tour)}
    for a in cube(N):
        yield {"f": Polynomial([support(a)]), "limit": N, "calls": ((tuple(range(N)), ()),) * 3}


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
    premise(len(box_sizes) > 0)
    enough = 3 * len(box_sizes) + bounds.literal_queries(box_sizes[0]) + 1
    require(queries <= enough, f"{len(box_sizes)} sightings took {queries} queries, above {enough}")


def named_variable_is_relevant(printed: bool) -> None:
    f, members = Polynomial([(2, 4)]), tuple(range(5))
    locate = lemma_09_reduce_variables.locate_variable if printed else KnownVariables(2).locate
    variable = locate(Oracle.of(f, 5), indicator((), 5), members)
    require(variable in f.variables, f"if x0 to x4 share a box and f = {f}, Lemma 7 names x{variable}")


SUBSETS = st.integers(1, 2**N - 1).map(lambda point: support(cube(N)[point]))
LESS_ROOM = Control("room for one variable fewer", memory=lambda limit: KnownVariables(limit - 1))

PARTS = [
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
                control=LESS_ROOM,
                reference_only=True,
            ),
            Exhaustive(
                search_makes_progress,
                cases=small_boxes,
                size=ByProfile(3, 8, 8),
                scope="every f with n = 3 and at most {size} monomials, through every box and setting in a row, "
                "and every monomial with n = 6 in one box",
                control=LESS_ROOM,
                reference_only=True,
            ),
        ],
    ),
    Part(
        "run-one-search",
        "With a stand-in for Lemma 11 that is always right and asks nothing: however many projections and hashes "
        "show a variable, the code searches for it once and then pays 3 queries each time.",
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
]
ERRATA = [
    Erratum(
        place="Theorem 4's proof, the change to Lemma 9",
        kind="gap",
        affects="proof",
        printed="A variable that one search has found need not be searched for again, so there are Ds searches.",
        corrected="Some runs of Lemma 9 put two relevant variables in one box. Lemma 7 may then name an irrelevant "
        "one, which must not be remembered, and such searches are not among the Ds. Confirm each variable by a "
        "query, and bisect the box if that fails: then every search finds a new relevant variable.",
        consequence="The theorem survives, with a search of 2 log n + O(1) queries.",
        witness=named_variable_is_relevant,
        repair="theorem-4.run-search",
    )
]
