"""What the words of the lower bounds mean.

A deterministic learner is a decision tree, node(label, branches). If it has two branches, it asks the point whose ones
are the label's variables, and takes the second on a 1. Otherwise the label is its answer. A randomised learner is a
list of such trees, node(first, others), with a list of their chances, fork(flat(first), others).
"""

from learner.paper.lower_bounds import subset_count
from specs.guarantees.learners import Chances, Strategies, learns
from specs.kernel import notation
from specs.kernel.defining import defined, symbol
from specs.kernel.definitions import add, choose, degree, over, probability, sparsity, value
from specs.kernel.notation import HALF, LETTERS, T, f, forks, halves, k, splits, when
from specs.kernel.programs.values import KINDS, TRUE, Kind, Value
from specs.kernel.programs.words import Site, plain, width, word
from specs.kernel.sets_and_maps import relevant
from specs.kernel.terms import Choice, Term

KINDS["strategies"] = Kind("Poly", (Strategies,), lambda *_: TRUE)
KINDS["chances"] = Kind("RealTable", (Chances,))
_CHANCE, _CHANCES = notation.height(notation.low(T)), notation.high(T)


@defined("Int", on=k)
def subsets(n: Term, k: Term) -> Term:
    return when(k > 0, subsets(n, k - 1) + choose(n, k), when(k == 0, 1, 0))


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
    return over(f, n) & (degree(f) <= d) & (sparsity(f) <= s) & (success(g, T, f, n, k, y) < 1 - r)


_TASK = [LETTERS[name] for name in "gTndskyr"]
hardest = Choice("hardest", tuple(x.sort for x in _TASK), "Poly", (*map(symbol, _TASK),), defeats(f, *_TASK), symbol(f))
plain(subset_count, "int, int", "int", subsets, needs=lambda n, k: n >= 0)


@word(learns, "strategies", "chances", "int", "int", "int", "int", "fraction", "fraction")
def _(site: Site, *values: Value) -> Value:
    _, T, n, d, _, k, _, _ = task = [each.term for each in values]
    site.need((n == width(values[0])) & (d >= -1) & (k >= 0), "the learner has n variables, a degree and a budget")
    return Value("bool", adds_up_to(T, 1) & ~defeats(hardest(*task), *task))
