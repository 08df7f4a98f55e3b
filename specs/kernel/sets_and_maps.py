"""What the words of the second reduction mean. Trusted. A point also stands for the set of its ones."""

from specs.kernel.defining import defined
from specs.kernel.definitions import add, box, entry, is_zero, one, ones, shifted, value, zero
from specs.kernel.notation import *
from specs.kernel.terms import Term

# Sets of variables


def holds(a: Term, j: Term) -> Term:
    return (j >= 0) & entry(a, j)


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


# Maps from the variables, of which the first is numbered i


@defined("Point", on=n)
def spread(a: Term, phi: Term, i: Term, n: Term) -> Term:
    """Each variable takes the value that a gives its bucket, or 0 if it has none."""
    return when(n > 0, prefix(holds(a, box(phi, i)), spread(a, phi, i + 1, n - 1)), EMPTY)


@defined("Int", on=n)
def occupant(phi: Term, m: Term, n: Term, t: Term) -> Term:
    """A member of m, among the first n variables, that lies in bucket t. It is −1 if there is none."""
    return when(n > 0, when(entry(m, n - 1) & (box(phi, n - 1) == t), n - 1, occupant(phi, m, n - 1, t)), -1)


@defined("Bool", on=n)
def separates(phi: Term, m: Term, n: Term) -> Term:
    """No two members of m, among the first n variables, share a bucket."""
    is_alone = ~entry(m, n - 1) | (occupant(phi, m, n - 1, box(phi, n - 1)) < 0)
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
    return when(splits(f), add(without, times(cofactor, box(phi, i), k)), when(bit(f), one(k), zero(k)))


# Polynomials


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


def compacted(f: Term) -> Term:
    """f as a polynomial in its relevant variables alone."""
    return freed(f, relevant(f), relevant(f))
