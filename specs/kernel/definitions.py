"""What the statements mean. The claim `definitions` compares this with `learner.Polynomial`.

Here f = f0 + x0·f1, so f is f0 where x0 = 0, and f0 + f1 where x0 = 1.
"""

from specs.kernel.defining import defined
from specs.kernel.notation import *
from specs.kernel.terms import Term

# Numbers


@defined("Int", on=k)
def two_to(k: Term) -> Term:
    return when(k > 0, 2 * two_to(k - 1), 1)


@defined("Int", on=s)
def floor_log(s: Term) -> Term:
    """−1 at 0."""
    return when(s > 0, 1 + floor_log(s // 2), -1)


@defined("Real", on=k)
def power(r: Term, k: Term) -> Term:
    """r^k for k ≥ 0, with 0⁰ = 1."""
    return when(k > 0, r * power(r, k - 1), 1)


@defined("Int", on=k)
def shifted(s: Term, k: Term) -> Term:
    """s without its last k binary digits."""
    return when(k > 0, shifted(s, k - 1) // 2, s)


@defined("Int", on=n)
def choose(n: Term, k: Term) -> Term:
    """The binomial coefficient, by Pascal's rule."""
    return when(n > 0, choose(n - 1, k - 1) + choose(n - 1, k), when(k == 0, 1, 0))


@defined("Real", on=k)
def tail(j: Term, k: Term, p: Term) -> Term:
    """The chance that at least j of k trials come up, by conditioning on the first."""
    return when(k > 0, p * tail(j - 1, k - 1, p) + q * tail(j, k - 1, p), when(j <= 0, ONE, 0))


# Tables


@defined("Bool", on=T)
def fits(T: Term, n: Term) -> Term:
    """T forks on none but the n bits."""
    return when(forks(T), (n > 0) & fits(low(T), n - 1) & fits(high(T), n - 1), True)


@defined("Real", on=T)
def looked_up(T: Term, a: Term) -> Term:
    return when(forks(T), when(first(a), looked_up(high(T), rest(a)), looked_up(low(T), rest(a))), height(T))


@defined("Real", on=T)
def mean(T: Term, p: Term) -> Term:
    """Of T, at a point whose bits are each 1 with probability p."""
    return when(forks(T), q * mean(low(T), p) + p * mean(high(T), p), height(T))


# Points and monomials


@defined("Point", on=n)
def top(n: Term) -> Term:
    return when(n > 0, prefix(True, top(n - 1)), EMPTY)


@defined("Bool", on=a)
def is_point(a: Term, n: Term) -> Term:
    """a has n bits."""
    return when(has_bits(a), (n > 0) & is_point(rest(a), n - 1), n == 0)


@defined("Int", on=a)
def ones(a: Term) -> Term:
    return when(has_bits(a), when(first(a), 1, 0) + ones(rest(a)), 0)


@defined("Bool", on=a)
def entry(a: Term, j: Term) -> Term:
    return when(has_bits(a), when(j > 0, entry(rest(a), j - 1), first(a)), False)


@defined("Point", on=a)
def flipped(a: Term, j: Term) -> Term:
    """a with bit j changed."""
    changed = when(j > 0, prefix(first(a), flipped(rest(a), j - 1)), prefix(~first(a), rest(a)))
    return when(has_bits(a), changed, a)


@defined("Point", on=a)
def meet(a: Term, b: Term) -> Term:
    """a∗b."""
    return when(has_bits(a), prefix(first(a) & first(b), meet(rest(a), rest(b))), EMPTY)


def is_index(j: Term, n: Term) -> Term:
    return (j >= 0) & (j < n)


@defined("Int", on=phi)
def length(phi: Term) -> Term:
    """A hash is a list of whole numbers, which grows at its end."""
    return when(has_entries(phi), length(earlier(phi)) + 1, 0)


@defined("Int", on=phi)
def box(phi: Term, j: Term) -> Term:
    """Entry j, and −1 if there is none."""
    return when(has_entries(phi), when(j == length(earlier(phi)), latest(phi), box(earlier(phi), j)), -1)


@defined("Bool", on=k)
def hashes_into(phi: Term, k: Term, n: Term) -> Term:
    """φ sends each of the first k variables to one of n boxes."""
    return when(k > 0, is_index(box(phi, k - 1), n) & hashes_into(phi, k - 1, n), True)


# Polynomials


@defined("Bool", on=f)
def over(f: Term, n: Term) -> Term:
    """f is a polynomial in n variables."""
    return when(splits(f), (n > 0) & over(f0, n - 1) & over(f1, n - 1), n == 0)


@defined("Bool", on=f)
def value(f: Term, a: Term) -> Term:
    return when(splits(f), value(f0, rest(a)) ^ (first(a) & value(f1, rest(a))), bit(f))


@defined("Bool", on=f)
def has_monomial(f: Term, m: Term) -> Term:
    return when(splits(f), when(first(m), has_monomial(f1, rest(m)), has_monomial(f0, rest(m))), bit(f))


@defined("Int", on=f)
def sparsity(f: Term) -> Term:
    return when(splits(f), sparsity(f0) + sparsity(f1), when(bit(f), 1, 0))


def is_zero(f: Term) -> Term:
    return sparsity(f) == 0


@defined("Int", on=f)
def degree(f: Term) -> Term:
    """−1 for the zero polynomial."""
    raised = when(degree(f1) >= 0, degree(f1) + 1, -1)
    return when(splits(f), when(degree(f0) < raised, raised, degree(f0)), when(bit(f), 0, -1))


@defined("Bool", on=f)
def mentions(f: Term, j: Term) -> Term:
    """xj is in some monomial."""
    return when(splits(f), when(j > 0, mentions(f0, j - 1) | mentions(f1, j - 1), ~is_zero(f1)), False)


@defined("Poly", on=n)
def zero(n: Term) -> Term:
    return when(n > 0, node(zero(n - 1), zero(n - 1)), constant(False))


@defined("Poly", on=n)
def one(n: Term) -> Term:
    return when(n > 0, node(one(n - 1), zero(n - 1)), constant(True))


@defined("Poly", on=f)
def add(f: Term, g: Term) -> Term:
    return when(splits(f), node(add(f0, g0), add(f1, g1)), constant(bit(f) ^ bit(g)))


@defined("Poly", on=f)
def union(f: Term, g: Term) -> Term:
    """The sum of the monomials that either has."""
    return when(splits(f), node(union(f0, g0), union(f1, g1)), constant(bit(f) | bit(g)))


@defined("Poly", on=n)
def monomial(m: Term, n: Term) -> Term:
    """The polynomial whose only monomial is m."""
    others, nothing = monomial(rest(m), n - 1), zero(n - 1)
    return when(n > 0, when(first(m), node(nothing, others), node(others, nothing)), constant(True))


@defined("Poly", on=n)
def restricted(f: Term, a: Term, n: Term) -> Term:
    """f(a∗x)."""
    cofactor = when(first(a), restricted(f1, rest(a), n - 1), zero(n - 1))
    return when(n > 0, node(restricted(f0, rest(a), n - 1), cofactor), f)


@defined("Poly", on=f)
def truncated(f: Term, L: Term) -> Term:
    """The sum of the monomials that have at most L variables."""
    return when(splits(f), node(truncated(f0, L), truncated(f1, L - 1)), constant(bit(f) & (L >= 0)))


@defined("Poly", on=n)
def derivative(f: Term, j: Term, n: Term) -> Term:
    """The monomials that have xj, with xj taken out."""
    later = node(derivative(f0, j - 1, n - 1), derivative(f1, j - 1, n - 1))
    return when(n > 0, when(j > 0, later, node(f1, zero(n - 1))), constant(False))


@defined("Real", on=n)
def probability(f: Term, n: Term, p: Term) -> Term:
    """Pr[f = 1] when each of the n bits is 1 with probability p, by conditioning on x0."""
    conditioned = q * probability(f0, n - 1, p) + p * probability(add(f0, f1), n - 1, p)
    return when(n > 0, conditioned, when(bit(f), ONE, 0))
