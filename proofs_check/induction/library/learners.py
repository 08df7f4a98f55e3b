"""What any learner can do on a family of targets: counting in a decision tree, and Yao's averaging.

u is a decision tree, g and T a randomised learner, and v a family, which is a list node(first, others). The learner
has k queries, y is ε and r is δ.
"""

from collections.abc import Iterator

from proofs_check.induction.definitions import add, degree, over, probability, relevant, sparsity, two_to, value
from proofs_check.induction.library.polynomials import (
    only_equals_cancel,
    sum_is_polynomial,
    sums_regroup,
    zero_is_neutral,
)
from proofs_check.induction.library.probability import triangle_inequality
from proofs_check.induction.notation import (
    HALF,
    T,
    a,
    d,
    f,
    forks,
    g,
    halves,
    height,
    high,
    i,
    j,
    k,
    low,
    n,
    r,
    real,
    s,
    splits,
    u,
    v,
    w,
    when,
    y,
    z,
)
from proofs_check.induction.script import Lemma, Proof, algebra, defined, lemma, symbol, unfold
from specs.kernel import rules
from specs.kernel.programs.lists import adds_up_to, defeats, succeeds, success
from specs.kernel.programs.words import hardest
from specs.kernel.rules import Theorem
from specs.kernel.terms import Choice, Term, implies

member, others = halves(v)
label, branches = halves(u)
after_zero, after_one = halves(branches)
tree, trees = halves(g)
weight = height(low(T))


def distance(f: Term, g: Term) -> Term:
    return probability(add(f, g), n, HALF)


@defined("Int", on=v)
def members(v: Term) -> Term:
    return when(splits(v), 1 + members(others), 0)


@defined("Bool", on=v)
def all_within(v: Term, n: Term, d: Term, s: Term) -> Term:
    is_within = over(member, n) & (degree(member) <= d) & (sparsity(member) <= s)
    return when(splits(v), is_within & all_within(others, n, d, s), True)


@defined("Bool", on=v)
def all_far_from(v: Term, f: Term, n: Term, y: Term) -> Term:
    return when(splits(v), over(member, n) & (distance(f, member) > 2 * y) & all_far_from(others, f, n, y), True)


@defined("Bool", on=v)
def far_apart(v: Term, n: Term, y: Term) -> Term:
    """Any two members are more than 2ε apart."""
    return when(splits(v), over(member, n) & all_far_from(others, member, n, y) & far_apart(others, n, y), True)


@defined("Int", on=v)
def ones_at(v: Term, a: Term) -> Term:
    return when(splits(v), when(value(member, a), 1, 0) + ones_at(others, a), 0)


@defined("Int", on=v)
def wins(u: Term, v: Term, n: Term, k: Term, y: Term) -> Term:
    """The members on which the tree succeeds."""
    return when(splits(v), when(succeeds(u, member, n, k, y), 1, 0) + wins(u, others, n, k, y), 0)


WINS = wins(u, v, n, k, y)


@lemma
def distance_is_a_metric(proof: Proof) -> None:
    proof.assume(over(f, n), over(g, n), over(u, n))
    proof.show(distance(f, g) <= distance(f, u) + distance(g, u))
    proof.using(triangle_inequality(f=add(f, u), g=add(g, u), p=HALF), sums_regroup(v=u), only_equals_cancel(f=u, g=u))
    proof.using(zero_is_neutral(f=add(u, u), g=add(f, g)), sum_is_polynomial(), sum_is_polynomial(f=u, g=u))
    proof.using(sum_is_polynomial(g=u), sum_is_polynomial(f=g, g=u))


@lemma
def an_answer_fits_one_member(proof: Proof) -> None:
    has_won = over(f, n) & all_far_from(v, f, n, y) & succeeds(u, f, n, k, y)
    proof.assume(~splits(branches))
    proof.show(implies(has_won, WINS == 0), implies(far_apart(v, n, y), WINS <= 1))
    hypothesis = proof.induct(v)
    proof.using(hypothesis(v=others), hypothesis(v=others, f=member), distance_is_a_metric(g=member, u=label))
    proof.using(unfold(succeeds(u, f, n, k, y)), unfold(succeeds(u, member, n, k, y)))


@lemma
def a_query_splits_the_family(proof: Proof) -> None:
    at_zero, at_one = (wins(branch, v, n, k - 1, y) for branch in (after_zero, after_one))
    proof.assume(splits(branches))
    proof.show(at_zero + at_one >= WINS, at_zero + ones_at(v, relevant(label)) >= WINS, implies(k <= 0, WINS == 0))
    hypothesis = proof.induct(v)
    proof.using(hypothesis(v=others), unfold(succeeds(u, member, n, k, y)))


@lemma
def each_answer_is_one_bit(proof: Proof) -> None:
    proof.assume(far_apart(v, n, y))
    proof.show(two_to(k) >= WINS)
    hypothesis = proof.induct(k)
    proof.show(proof.conclusion, two_to(k) >= 1)
    proof.using(hypothesis(u=after_zero, k=k - 1), hypothesis(u=after_one, k=k - 1))
    proof.using(an_answer_fits_one_member(), a_query_splits_the_family())


def _some(name: str, letters: tuple[Term, ...], chosen: Term, body: Term) -> Choice:
    sorts = tuple(each.sort for each in letters)
    return Choice(name, sorts, chosen.sort, tuple(map(symbol, letters)), body, symbol(chosen))


def _no_worse_than(choice: Choice, candidate: Term) -> Theorem:
    return rules.instantiate(rules.choice(choice), {choice.chosen: candidate})


# Each is a counterexample if there is one. So what holds of it holds of all.
shared_point = _some("shared_point", (v,), a, ones_at(v, a) > 1)
better_tree = _some("better_tree", (v, n, k, y, z), u, real(WINS) > z)


def are_disjoint(v: Term) -> Term:
    return ones_at(v, shared_point(v)) <= 1


@lemma
def each_query_finds_one_needle(proof: Proof) -> None:
    """All other members follow the branch for 0."""
    proof.assume(far_apart(v, n, y), are_disjoint(v), k >= 0)
    proof.show(k + 1 >= WINS)
    hypothesis = proof.induct(k)
    proof.using(hypothesis(u=after_zero, k=k - 1), _no_worse_than(shared_point, relevant(label)))
    proof.using(an_answer_fits_one_member(), a_query_splits_the_family())


@defined("Real", on=v)
def mean_wins(g: Term, T: Term, v: Term, n: Term, k: Term, y: Term) -> Term:
    return when(splits(v), success(g, T, member, n, k, y) + mean_wins(g, T, others, n, k, y), 0)


MEAN_WINS, MEAN_OF_REST = mean_wins(g, T, v, n, k, y), mean_wins(trees, high(T), v, n, k, y)
LEARNS = ~defeats(hardest(g, T, n, d, s, k, y, r), g, T, n, d, s, k, y, r)
NO_TREE_WINS_MORE = real(wins(better_tree(v, n, k, y, z), v, n, k, y)) <= z


@lemma
def sums_change_places(proof: Proof) -> None:
    now, before = real(wins(tree, v, n, k, y)), real(wins(tree, others, n, k, y))
    proof.show(when(forks(T), weight * now + MEAN_OF_REST, 0) == MEAN_WINS)
    hypothesis = proof.induct(v)
    proof.using(hypothesis(v=others), unfold(success(g, T, member, n, k, y)))
    proof.using(*(algebra(now == before + i, show=weight * now == weight * before + i * weight) for i in (0, 1)))
    proof.using(algebra(now == 0, show=weight * now == 0))


@lemma
def a_mean_is_at_most_the_best(proof: Proof) -> None:
    now = real(wins(tree, v, n, k, y))
    proof.assume(adds_up_to(T, w), NO_TREE_WINS_MORE)
    proof.show(w * z >= MEAN_WINS)
    hypothesis = proof.induct(T)
    proof.using(hypothesis(g=trees, T=high(T), w=w - weight), unfold(adds_up_to(T, w)))
    proof.using(sums_change_places(), _no_worse_than(better_tree, tree), algebra(w == 0, show=w * z == 0))
    proof.using(algebra(weight >= 0, now <= z, show=weight * now + (w - weight) * z <= w * z))


@lemma
def a_learner_wins_its_share(proof: Proof) -> None:
    now, before = real(members(v)), real(members(others))
    proof.assume(LEARNS, all_within(v, n, d, s))
    proof.show((1 - r) * now <= MEAN_WINS)
    hypothesis = proof.induct(v)
    proof.using(hypothesis(v=others), _no_worse_than(hardest, member), algebra(now == 0, show=(1 - r) * now == 0))
    proof.using(algebra(now == before + 1, show=(1 - r) * now == (1 - r) * before + 1 - r))


def lists_a_family(proof: Proof, family: Term, target: Term, size: Term, d: Term) -> None:
    """The statement and induction for a `family` of the first j targets, where `target` has the number i."""
    proof.assume(j >= 0, j <= size)
    is_far = implies((i >= j) & (i < size), all_far_from(family, target, n, y))
    proof.show(members(family) == j, all_within(family, n, d, s), far_apart(family, n, y), is_far)
    hypothesis = proof.induct(j)
    proof.using(hypothesis(j=j - 1), hypothesis(j=j - 1, i=j - 1))


def yao(family: Term, most: Term, bound: Lemma, **letters: Term) -> Iterator[Theorem]:
    """If by `bound` no tree wins on more than `most` members, then a learner needs most ≥ (1 − δ)·members."""
    yield bound(u=better_tree(family, n, k, y, real(most)), v=family)
    yield a_mean_is_at_most_the_best(v=family, w=1, z=real(most))
    yield a_learner_wins_its_share(v=family, **letters)
