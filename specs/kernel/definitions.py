"""What the statements mean. The claim `definitions` compares this with `learner.Polynomial`.

Here f = f0 + x0·f1, so f is f0 where x0 = 0, and f0 + f1 where x0 = 1.
"""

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


# Points. Each also stands for the set of its ones, and for their monomial.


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


def is_index(j: Term, n: Term) -> Term:
    return (j >= 0) & (j < n)


def holds(a: Term, j: Term) -> Term:
    return (j >= 0) & entry(a, j)


@defined("Point", on=a)
def flipped(a: Term, j: Term) -> Term:
    """a with bit j changed."""
    changed = when(j > 0, prefix(first(a), flipped(rest(a), j - 1)), prefix(~first(a), rest(a)))
    return when(has_bits(a), changed, a)


@defined("Point", on=a)
def meet(a: Term, b: Term) -> Term:
    """a∗b."""
    return when(has_bits(a), prefix(first(a) & first(b), meet(rest(a), rest(b))), EMPTY)


@defined("Point", on=a)
def join(a: Term, b: Term) -> Term:
    return when(has_bits(a), prefix(first(a) | first(b), join(rest(a), rest(b))), EMPTY)


@defined("Point", on=a)
def toggled(a: Term, b: Term) -> Term:
    return when(has_bits(a), prefix(first(a) ^ first(b), toggled(rest(a), rest(b))), EMPTY)


@defined("Point", on=n)
def unit(j: Term, n: Term) -> Term:
    """1 at j alone."""
    return when(n > 0, prefix(j == 0, unit(j - 1, n - 1)), EMPTY)


@defined("Point", on=a)
def first_ones(a: Term, k: Term) -> Term:
    """a with only its first k ones."""
    return when(has_bits(a), prefix(first(a) & (k > 0), first_ones(rest(a), when(first(a), k - 1, k))), EMPTY)


@defined("Int", on=a)
def nth_one(a: Term, k: Term) -> Term:
    """The place of the one that has k others before it."""
    return when(~has_bits(a) | (first(a) & (k <= 0)), 0, 1 + nth_one(rest(a), when(first(a), k - 1, k)))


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


@defined("Poly", on=f)
def freed(f: Term, a: Term, m: Term) -> Term:
    """f as a polynomial in the ones of m alone, with all other variables as in a."""
    without, cofactor = freed(f0, rest(a), rest(m)), freed(f1, rest(a), rest(m))
    fixed = when(first(a), add(without, cofactor), without)
    return when(splits(f), when(first(m), node(without, cofactor), fixed), f)


@defined("Point", on=f)
def smallest(f: Term) -> Term:
    """Of the monomials of least size, the first in dictionary order."""
    having = ~is_zero(f1) & (is_zero(f0) | (ones(smallest(f1)) < ones(smallest(f0))))
    return when(splits(f), when(having, prefix(True, smallest(f1)), prefix(False, smallest(f0))), EMPTY)


@defined("Point", on=f)
def relevant(f: Term) -> Term:
    """The variables that some monomial has."""
    return when(splits(f), prefix(~is_zero(f1), join(relevant(f0), relevant(f1))), EMPTY)


@defined("Point", on=n)
def digit_point(t: Term, i: Term, n: Term) -> Term:
    """xi is the binary digit of 2(i + 1) in place t."""
    return when(n > 0, prefix(shifted(2 * (i + 1), t) % 2 == 1, digit_point(t, i + 1, n - 1)), EMPTY)


@defined("Int", on=k)
def spelled(f: Term, t: Term, k: Term, n: Term) -> Term:
    """The number whose k digits are f's values at the points for places t, t + 1, …"""
    return when(k > 0, when(value(f, digit_point(t, 0, n)), 1, 0) + 2 * spelled(f, t + 1, k - 1, n), 0)


# Maps from the variables, of which the first is numbered i


@defined("Int", on=phi)
def length(phi: Term) -> Term:
    """A hash is a list of whole numbers, which grows at its end."""
    return when(has_entries(phi), length(earlier(phi)) + 1, 0)


@defined("Int", on=phi)
def bucket_of(phi: Term, j: Term) -> Term:
    """Entry j, and −1 if there is none."""
    return when(has_entries(phi), when(j == length(earlier(phi)), latest(phi), bucket_of(earlier(phi), j)), -1)


@defined("Bool", on=k)
def hashes_into(phi: Term, k: Term, n: Term) -> Term:
    """φ sends each of the first k variables to one of n buckets."""
    return when(k > 0, is_index(bucket_of(phi, k - 1), n) & hashes_into(phi, k - 1, n), True)


@defined("Point", on=n)
def spread(a: Term, phi: Term, i: Term, n: Term) -> Term:
    """Each variable takes the value that a gives its bucket, or 0 if it has none."""
    return when(n > 0, prefix(holds(a, bucket_of(phi, i)), spread(a, phi, i + 1, n - 1)), EMPTY)


@defined("Int", on=n)
def occupant(phi: Term, m: Term, n: Term, t: Term) -> Term:
    """A member of m, among the first n variables, that lies in bucket t. It is −1 if there is none."""
    return when(n > 0, when(entry(m, n - 1) & (bucket_of(phi, n - 1) == t), n - 1, occupant(phi, m, n - 1, t)), -1)


@defined("Bool", on=n)
def separates(phi: Term, m: Term, n: Term) -> Term:
    """No two members of m, among the first n variables, share a bucket."""
    is_alone = ~entry(m, n - 1) | (occupant(phi, m, n - 1, bucket_of(phi, n - 1)) < 0)
    return when(n > 0, is_alone & separates(phi, m, n - 1), True)


@defined("Poly", on=n)
def times(f: Term, j: Term, n: Term) -> Term:
    """xj·f, and 0 if there is no xj."""
    here = node(zero(n - 1), when(j == 0, add(f0, f1), zero(n - 1)))
    return when(n > 0, when(j > 0, node(times(f0, j - 1, n - 1), times(f1, j - 1, n - 1)), here), constant(False))


@defined("Poly", on=f)
def renamed(f: Term, phi: Term, i: Term, k: Term) -> Term:
    """f with each variable replaced by its bucket, in k variables."""
    without, cofactor = renamed(f0, phi, i + 1, k), renamed(f1, phi, i + 1, k)
    return when(splits(f), add(without, times(cofactor, bucket_of(phi, i), k)), when(bit(f), one(k), zero(k)))
