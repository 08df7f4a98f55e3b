"""Theorem 4's change to Lemma 9: no variable is searched for twice."""

from learner import Oracle, Polynomial
from learner.paper import known_variables, lemma_09_reduce_variables, searches
from learner.paper.budget import recall_queries, search_queries
from learner.paper.known_variables import KnownVariables
from learner.points import Bits, all_ones, indicator, support
from specs.claim import Erratum
from specs.guarantees import Guarantee, Remembered, contract
from specs.guarantees.interfaces import locator
from specs.verdicts import require


def _remembers(self: KnownVariables, n: int, *, whole: Polynomial, limit: int) -> Remembered:
    """There is room for each variable of `whole`, and a search is paid for in advance for each free place."""
    known, variables = support(self.known), indicator(whole.variables, n)
    return Remembered(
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


def named_variable_is_relevant(printed: bool) -> None:
    f = Polynomial([(2, 4)])
    locate = lemma_09_reduce_variables.locate_variable if printed else KnownVariables(2, indicator((), 5)).locate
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
        repair="theorem-4.success",
    )
]
