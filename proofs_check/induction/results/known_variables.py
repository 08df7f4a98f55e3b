"""Theorem 4's searches: each finds a relevant variable that was not known, and is paid for by a free place."""

from collections.abc import Iterator

from learner.paper import budget, known_variables, searches
from learner.paper.known_variables import KnownVariables
from learner.paper.lemma_09_reduce_variables import locate_variable
from proofs_check.induction.definitions import (
    below,
    floor_log,
    join,
    meet,
    nth_one,
    ones,
    relevant,
    toggled,
    unit,
    value,
)
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.digits import logarithm_keeps_order
from proofs_check.induction.library.points import meet_is_greatest_lower_bound
from proofs_check.induction.library.relevance import culprit
from proofs_check.induction.library.sets import (
    a_subset_has_no_other_members,
    adding_a_member,
    first_ones_are_a_subset,
    inclusion_is_an_order,
    join_is_least_upper_bound,
    members_of_two_sets,
    nth_one_is_a_member,
    size_is_in_range,
    size_is_natural,
    sizes_of_two_sets,
    splitting_a_set,
    two_members_make_two,
    unit_has_one_member,
    unit_is_below_what_has_it,
)
from proofs_check.induction.library.variables import (
    a_change_shows_a_variable,
    a_part_mentions_no_more,
    relevant_are_those_mentioned,
)
from proofs_check.induction.notation import L, a, f, m, n, u, when
from proofs_check.induction.programs import At, Loop, ProgramProof, code, proves_program
from proofs_check.induction.script import Hint, algebra, unfold


@proves_program(searches.bisect, f=f, a=a, members=m)
def bisect(proof: ProgramProof) -> None:
    """Setting the members that are left still changes f, and each query halves them."""

    @proof.at_loop
    def _(at: At) -> Loop:
        point, left = at.carried
        changes = (value(f, point) == value(f, a)) & (value(f, join(point, left)) != value(f, a))
        return Loop(invariant=changes & below(left, m), credit=floor_log(ones(left) - 1) + 1, variant=ones(left))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (inclusion_is_an_order(a=m, b=m), a_change_shows_a_variable(b=m))
        point, left = at.carried
        found, size = culprit(f, point, join(point, left)), ones(left)
        yield from (a_change_shows_a_variable(a=point, b=left), logarithm_keeps_order(s=size - 1, t=size - 1))
        yield from (nth_one_is_a_member(a=left, k=0), two_members_make_two(a=left, i=found, j=nth_one(left, 0)))
        yield from (a_subset_has_no_other_members(a=left, b=m, j=found), relevant_are_those_mentioned(j=found))
        asked = at.event(searches.value).a
        half = asked.arguments[1]
        yield from (first_ones_are_a_subset(a=left, k=half.arguments[1]), splitting_a_set(a=point, b=half, m=left, x=m))
        yield from (unfold(floor_log(size - 1)), logarithm_keeps_order(s=ones(at.next[1]) - 1, t=(size - 1) // 2))


@proves_program(known_variables.search, f=f, a=a, members=m)
def search(proof: ProgramProof) -> None:
    """A variable that changes f by itself is relevant."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (a_change_shows_a_variable(b=m), size_is_in_range(a=m))
        yield from (logarithm_keeps_order(s=ones(m) - 1, t=n - 1), unfold(floor_log(0)))
        yield from spelled_out(code(budget.search_queries, when(n >= 1, n, 1)))
        j = at.event(locate_variable).result
        found = culprit(f, a, join(a, unit(j, n)))
        yield from (size_is_in_range(a=m, j=j), unit_has_one_member(i=j, j=found))
        yield from (a_change_shows_a_variable(b=unit(j, n)), relevant_are_those_mentioned(j=j))


@proves_program(KnownVariables.locate, f=f, a=a, members=m, whole=u, limit=L)
def locate(proof: ProgramProof) -> None:
    """A variable that is found is relevant, so one of `whole`; and while one of those is unknown, there is room."""

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        known, variables = at.event("start").self_known, relevant(u)
        old = meet(m, known)
        new = toggled(m, old)
        cost, room = code(budget.search_queries, when(n >= 1, n, 1)), L - ones(known)
        yield from (sizes_of_two_sets(a=m, b=known), meet_is_greatest_lower_bound(a=m, b=known), size_is_natural)
        yield from (splitting_a_set(b=old, x=m), sizes_of_two_sets(a=m, b=old), sizes_of_two_sets(b=old))
        yield from spelled_out(cost, code(budget.recall_queries, when(L >= 0, L, 0)))
        yield from (
            logarithm_keeps_order(s=0, t=L),
            logarithm_keeps_order(s=0, t=when(n >= 1, n, 1) - 1),
            unfold(floor_log(0)),
        )
        yield from (logarithm_keeps_order(s=ones(old) - 1, t=L), algebra(room >= 0, cost >= 0, show=room * cost >= 0))
        yield a_change_shows_a_variable(b=old)
        yield a_change_shows_a_variable(a=join(a, old), b=new)
        found = [culprit(f, join(a, old), join(join(a, old), new))]
        found += [at.event(each).result for each in (searches.bisect, known_variables.search) if at.has(each)]
        for j in found:
            yield from (members_of_two_sets(a=m, b=each, j=j) for each in (known, old, relevant(f)))
            yield from (relevant_are_those_mentioned(f=each, j=j) for each in (f, u))
            yield from (a_part_mentions_no_more(g=u, j=j), a_subset_has_no_other_members(a=known, b=variables, j=j))
        j = at.event(known_variables.search).result
        yield from (adding_a_member(a=known, i=j), size_is_in_range(a=new, j=j), unit_has_one_member(i=j))
        yield from (
            join_is_least_upper_bound(a=known, b=unit(j, n), m=variables),
            unit_is_below_what_has_it(a=variables, j=j),
        )
        after = L - ones(join(known, unit(j, n)))
        yield algebra(
            after == room - 1, after >= 0, cost >= 0, show=(after * cost == room * cost - cost) & (after * cost >= 0)
        )
