"""Lists as terms: the outputs of a box, and the strategies of a learner. A list of trees is node(first, others)."""

from specs.kernel.definitions import add, degree, over, probability, relevant, sparsity, value
from specs.kernel.notation import HALF, T, defined, forks, halves, height, high, k, low, real, splits, u, v, when
from specs.kernel.terms import Term

# The outputs u are a list of polynomials. So is a hypothesis v, in the same order, with a bare constant in the place of
# an output that it says nothing of.

(target, targets), (guess, guesses) = halves(u), halves(v)


def _larger(one: Term, other: Term) -> Term:
    return when(one >= other, one, other)


@defined("Real", on=u)
def worst(u: Term, v: Term, n: Term, p: Term, d: Term, s: Term) -> Term:
    """The largest chance at density p that an output of v is wrong, among those where u is in P(n, d, s)."""
    counts = over(target, n) & over(guess, n) & (degree(target) <= d) & (sparsity(target) <= s)
    first = when(counts, probability(add(target, guess), n, p), 0)
    return when(splits(u) & splits(v), _larger(first, worst(targets, guesses, n, p, d, s)), real(0))


@defined("Int", on=v)
def most_monomials(v: Term) -> Term:
    return when(splits(v), _larger(sparsity(guess), most_monomials(guesses)), 0)


@defined("Int", on=v)
def highest_degree(v: Term) -> Term:
    return when(splits(v), _larger(degree(guess), highest_degree(guesses)), -1)


# A strategy is a decision tree, node(label, branches). If it has two branches, it asks the point whose ones are the
# label's variables, and takes the second on a 1. Otherwise the label is its answer. A randomised learner is a list g of
# such trees, with a list T of their chances, fork(flat(first), others).

_CHANCE, _CHANCES = height(low(T)), high(T)


@defined("Bool", on=k)
def succeeds(u: Term, f: Term, n: Term, k: Term, y: Term) -> Term:
    """On f, the tree u comes within k queries to an answer at distance y or less."""
    label, branches = halves(u)
    taken = when(value(f, relevant(label)), *reversed(halves(branches)))
    is_close = over(label, n) & (probability(add(f, label), n, HALF) <= y)
    return when(splits(branches), when(k > 0, succeeds(taken, f, n, k - 1, y), False), is_close)


@defined("Real", on=T)
def success(g: Term, T: Term, f: Term, n: Term, k: Term, y: Term) -> Term:
    tree, trees = halves(g)
    return when(forks(T), when(succeeds(tree, f, n, k, y), _CHANCE, 0) + success(trees, _CHANCES, f, n, k, y), 0)


@defined("Bool", on=T)
def adds_up_to(T: Term, w: Term) -> Term:
    return when(forks(T), (_CHANCE >= 0) & adds_up_to(_CHANCES, w - _CHANCE), w == 0)


def defeats(f: Term, g: Term, T: Term, n: Term, d: Term, s: Term, k: Term, y: Term, r: Term) -> Term:
    """f is in P(n, d, s), and the learner misses it with a chance above r."""
    return over(f, n) & (degree(f) <= d) & (sparsity(f) <= s) & (success(g, T, f, n, k, y) < 1 - r)
