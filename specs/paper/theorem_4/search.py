"""Theorem 4's change to Lemma 9: no variable is searched for twice."""

from collections.abc import Iterator
from itertools import product

from hypothesis import strategies as st

from learner import Oracle, Polynomial
from learner.paper import known_variables, lemma_09_reduce_variables, searches
from learner.paper.buckets import NO_VARIABLE
from learner.paper.budget import recall_queries, search_queries
from learner.paper.known_variables import KnownVariables
from learner.points import Bits, all_ones, cube, indicator, support
from learner.polynomial import Monomial
from specs.checks import Control, Procedure
from specs.claim import Erratum, Parts
from specs.guarantees import Guarantee, Memory, contract
from specs.guarantees.interfaces import locator
from specs.stating.scopes import between, described
from specs.stating.ways import exhaustive, sampled
from specs.strategies import every_polynomial, polynomials
from specs.verdicts import Case, require

PARTS = Parts()
N = 6
SUBSETS = st.integers(1, 2**N - 1).map(lambda point: support(cube(N)[point]))


def _remembers(self: KnownVariables, n: int, *, whole: Polynomial, limit: int) -> Memory:
    """There is room for each variable of `whole`, and a search is paid for in advance for each free place."""
    known, variables = support(self.known), indicator(whole.variables, n)
    return Memory(
        always=self.limit == limit and len(known) <= limit,
        intact=support(self.known & variables) == known and len(whole.variables) <= limit,
        credit=(limit - len(known)) * search_queries(max(n, 1)),
    )


@contract(KnownVariables.locate, memory=_remembers)
def recalls(f: Polynomial, n: int, a: Bits, members: Bits, result: int, *, whole: Polynomial, limit: int) -> Guarantee:
    """It is a way to locate for Lemma 9. Beyond its credit, its cost does not grow with n."""
    return locator(f, n, a, members, result, whole=whole, most=recall_queries(max(limit, 0)))


def _finds_a_variable(f: Polynomial, a: Bits, at_a: int, members: Bits, result: int, most: int) -> Guarantee:
    return Guarantee(
        given=at_a == f(a) and at_a != f(a | members),
        always=result in support(members) and result in f.variables,
        queries=most,
    )


@contract(known_variables.search)
def confirms(f: Polynomial, n: int, a: Bits, at_a: int, members: Bits, result: int) -> Guarantee:
    return _finds_a_variable(f, a, at_a, members, result, search_queries(max(n, 1)))


@contract(searches.bisect)
def bisects(f: Polynomial, a: Bits, at_a: int, members: Bits, result: int) -> Guarantee:
    return _finds_a_variable(f, a, at_a, members, result, max(len(support(members)) - 1, 0).bit_length())


def _memory(limit: int, n: int = N) -> KnownVariables:
    return KnownVariables(limit, indicator((), n))


def _small_buckets(size: int) -> Iterator[Case]:
    """every f with n = 3 and at most {size} monomials, through every bucket and setting in a row, and every monomial
    with n = 6 in one bucket
    """
    subsets = [support(a) for a in cube(3)]
    tour = [(bucket, ones) for bucket, ones in product(subsets[1:], subsets) if set(bucket).isdisjoint(ones)]
    # A bucket with a spare variable, and one in which a known variable may be idle beside a new one.
    openings: list[list[tuple[Monomial, Monomial]]] = [[((0, 1, 2, 3), ())] * 2, [((0,), (2,)), ((0, 1), ())]]
    for f, opening in product(every_polynomial(3), openings):
        if f.sparsity <= size:
            yield {"f": f, "limit": 3, "calls": (*opening, *tour)}
    for a in cube(N):
        yield {"f": Polynomial([support(a)]), "limit": N, "calls": ((tuple(range(N)), ()),) * 3}


@PARTS.step(
    sampled(
        f=polynomials(N, degree=3),
        limit=between(1, N),
        calls=described(st.tuples(*[st.tuples(SUBSETS, SUBSETS)] * 8), "eight in a row"),
        examples=(80, 400, 4000),
    ),
    exhaustive(_small_buckets, (3, 8, 8)),
    control=Control("room for one variable fewer", memory=lambda limit: _memory(limit - 1)),
    reference_only=True,
)
def run_search(
    f: Polynomial, limit: int, calls: tuple[tuple[Monomial, Monomial], ...], *, memory: Procedure = _memory
) -> None:
    """On any box, locating names only a relevant variable, and the right one if the bucket holds a literal."""
    variables = memory(limit)
    for members, ones in calls:
        box, a, before = Oracle.of(f, N), indicator(set(ones) - set(members), N), set(support(variables.known))
        variable = variables.locate(box, a, indicator(members, N))
        gained = set(support(variables.known)) - before
        require(variable == NO_VARIABLE or variable in set(members) & set(f.variables), f"x{variable} is not relevant")
        require(gained == {variable} - before - {NO_VARIABLE} and len(before | gained) <= limit, f"it keeps {gained}")

        # f with the variables outside the bucket fixed as in a
        inside = Polynomial(set(term) & set(members) for term in f.monomials if set(term) <= {*members, *ones})
        is_literal = len(inside.variables) == 1
        if is_literal and (inside.variables[0] in before or len(before) < limit):
            require(variable == inside.variables[0], f"f is {inside} on the bucket, and it names {variable}")


def named_variable_is_relevant(printed: bool) -> None:
    f = Polynomial([(2, 4)])
    locate = lemma_09_reduce_variables.locate_variable if printed else _memory(2, 5).locate
    variable = locate(Oracle.of(f, 5), indicator((), 5), all_ones(5))
    require(variable in f.variables, f"if x0 to x4 share a bucket and f = {f}, Lemma 7 names x{variable}")


ERRATA = [
    Erratum(
        place="Theorem 4's proof, the change to Lemma 9",
        kind="gap",
        affects="proof",
        printed="A variable that one search has found need not be searched for again, so there are Ds searches.",
        corrected="Some runs of Lemma 9 put two relevant variables in one bucket. Lemma 7 may then name an irrelevant "
        "one, which must not be remembered, and such searches are not among the Ds. Confirm each variable by a "
        "query, and bisect the bucket if that fails: then every search finds a new relevant variable.",
        consequence="The theorem survives, with a search of 2 log n + O(1) queries.",
        witness=named_variable_is_relevant,
        repair="theorem-4.run-search",
    )
]
