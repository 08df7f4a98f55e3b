"""What each word means. A word is an operator or a function whose code the reader does not read.

A function is known by identity, not by its name. The claim `definitions` compares each meaning with the code.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

import numpy as np

from learner import Polynomial, points
from learner.adaptive import comparing
from learner.paper import bounds, buckets, lower_bounds, monomials, rounding, views
from specs.guarantees import words as stated
from specs.kernel import definitions as basic
from specs.kernel.definitions import add, hashes_into, is_index, length, ones
from specs.kernel.notation import HALF, LETTERS, defined, exp, floor, ln, symbol, when
from specs.kernel.programs import lists
from specs.kernel.programs.guarantees import Contract
from specs.kernel.programs.values import NUMBERS, TRUE, Read, of_kind
from specs.kernel.terms import Choice, Symbol, Term

a, b, d, f, g, i, j, k, m, n, p, r, s, u, v, y, z, T, phi = map(LETTERS.__getitem__, [*"abdfgijkmnprsuvyzT", "phi"])


class Meaning(NamedTuple):
    takes: Sequence[Sequence[str]]  # for each argument, the kinds that it may have
    letters: list[Symbol]  # which stand for the arguments in what follows
    result: Read
    needs: Term  # where it has a value
    facts: Term = TRUE  # of a count: what these contracts say of the counts with a loop in it
    uses: tuple[Contract, ...] = ()


WORDS: dict[object, list[Meaning]] = {}
_KINDS = {"number": NUMBERS, "exact": ("int", "fraction")}


def word(key: object, kinds: str, term: Term, needs: Term = TRUE, width: Term = n) -> None:
    """n is the number of variables of all the arguments that have one, or else of the procedure."""
    taken, _, gives = kinds.partition("-> ")
    named = [each.split() for each in taken.split(",") if each]
    letters = [symbol(LETTERS[letter]) for _, *names in named for letter in names]
    takes = [_KINDS.get(kind, (kind,)) for kind, *_ in named]
    result = None if gives == "None" else of_kind(gives, term, width)
    WORDS.setdefault(key, []).append(Meaning(takes, letters, result, needs))


def some(name: str, chosen: Term, body: Term, *letters: Term) -> Choice:
    """Any value of `chosen` for which the body holds. What the kernel proves of it holds whichever that is."""
    variables = tuple(map(symbol, letters))
    return Choice(name, tuple(each.sort for each in variables), chosen.sort, variables, body, symbol(chosen))


# Numbers. The first meaning that fits is taken, so an int stays an int. No word does arithmetic on a float.

for _sign, _holds in {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq}.items():
    word(f"_ {_sign} _", "int i, int j -> bool", _holds(i, j))
    word(f"_ {_sign} _", "number y, number z -> bool", _holds(y, z))
for _sign, _of in {"+": Term.__add__, "-": Term.__sub__, "*": Term.__mul__}.items():
    word(f"_ {_sign} _", "int i, int j -> int", _of(i, j))
    word(f"_ {_sign} _", "exact y, exact z -> fraction", _of(y, z))
for _extreme, _wins in {min: le, max: ge}.items():
    word(_extreme, "int i, int j -> int", when(_wins(i, j), i, j))
    word(_extreme, "fraction y, fraction z -> fraction", when(_wins(y, z), y, z))
    word(_extreme, "number y, number z -> float", when(_wins(y, z), y, z))
word("-_", "int i -> int", 0 - i)
word("-_", "fraction y -> fraction", 0 - y)
word("-_", "float y -> float", 0 - y)
word("_ // _", "int i, int j -> int", i // j, needs=j > 0)  # only then does SMT-LIB round as Python does
word("_ % _", "int i, int j -> int", i % j, needs=j > 0)
word("_ / _", "fraction y, exact z -> fraction", y / z, needs=z != 0)
word("_ / _", "int y, fraction z -> fraction", y / z, needs=z != 0)
word("_ ** _", "fraction r, int k -> fraction", basic.power(r, k), needs=k >= 0)
word("_ << _", "int i, int k -> int", i * basic.two_to(k), needs=k >= 0)
word("_.bit_length()", "int i -> int", basic.floor_log(i) + 1, needs=i >= 0)
word(Fraction, "exact y, exact z -> fraction", y / z, needs=z != 0)
word(Fraction, "number y -> fraction", y)
word(math.floor, "number y -> int", floor(y))
word(math.ceil, "number y -> int", 0 - floor(0 - y))
word(math.comb, "int i, int k -> int", basic.choose(i, k), needs=(i >= 0) & (k >= 0))
word(stated.binomial_tail, "int j, int k, fraction p -> fraction", basic.tail(j, k, p), needs=k >= 0)


@defined("Int", on=k)
def subsets(n: Term, k: Term) -> Term:
    return when(k > 0, subsets(n, k - 1) + basic.choose(n, k), when(k == 0, 1, 0))


def _rounded(name: str, exact: Term, *letters: Term) -> Choice:
    slack = Term(rounding.SLACK) * when(exact >= 0, exact, 0 - exact)
    low, high = (exact, exact + slack) if name.endswith("above") else (exact - slack, exact)
    return some(name, z, (low <= z) & (z <= high), *letters)


ln_above, ln_below = _rounded("ln_above", ln(y), y), _rounded("ln_below", ln(y), y)
exp2_above, power_below = _rounded("exp2_above", exp(y * ln(2)), y), _rounded("power_below", basic.power(y, k), y, k)
_cheapest = some("cheapest_density", z, TRUE, s, y)
word(rounding.ln_above, "number y -> fraction", ln_above(y), needs=y > 0)
word(rounding.ln_below, "number y -> fraction", ln_below(y), needs=y > 0)
word(rounding.exp2_above, "number y -> fraction", exp2_above(y))
word(rounding.power_below, "number y, int k -> fraction", power_below(y, k), needs=(y > 0) & (k >= 0))
word(lower_bounds.subset_count, "int i, int k -> int", subsets(i, k), needs=i >= 0)
word(bounds.cheapest_density, "int s, number y -> float", _cheapest(s, y), needs=(y > 0) & (y < 1))

# Points and monomials. Each is also the set of its ones. NumPy compares points entry by entry, so they have no ==.

word("_ & _", "point a, point b -> point", basic.meet(a, b))
word("_ | _", "point a, point b -> point", basic.join(a, b))
word("_ ^ _", "point a, point b -> point", basic.toggled(a, b))
word("_ == _", "monomial a, monomial b -> bool", a == b)
word("_ in _", "int j, monomial m -> bool", basic.holds(m, j))
word("_[_]", "monomial m, int k -> int", basic.nth_one(m, k), needs=is_index(k, ones(m)))
word(len, "monomial m -> int", ones(m))
word(buckets.size, "point a -> int", ones(a))
word(buckets.first_ones, "point a, int k -> point", basic.first_ones(a, k), needs=k >= 0)
word(points.support, "point a -> monomial", a)
word(points.all_ones, "int k -> point", basic.top(k), needs=k >= 0, width=k)
word(points.indicator, "monomial m, int k -> point", m, needs=k == n)
word(points.indicator, "[int] j, int k -> point", basic.unit(j, k), needs=is_index(j, k), width=k)
word(points.indicator, "(), int k -> point", basic.unit(-1, k), needs=k >= 0, width=k)

# Polynomials

word(Polynomial, "-> polynomial", basic.zero(n))
word(Polynomial, "[()] -> polynomial", basic.one(n))
word(Polynomial, "[(int)] j -> polynomial", basic.monomial(basic.unit(j, n), n), needs=is_index(j, n))
word(Polynomial, "[monomial] m -> polynomial", basic.monomial(m, n))
word("_ + _", "polynomial f, polynomial g -> polynomial", add(f, g))
word("_ == _", "polynomial f, polynomial g -> bool", f == g)
word("_(_)", "polynomial f, point a -> int", when(basic.value(f, a), 1, 0))
word("_.degree", "polynomial f -> int", basic.degree(f))
word("_.sparsity", "polynomial f -> int", basic.sparsity(f))
word("_.variables", "polynomial f -> monomial", basic.relevant(f))
word("_.monomials", "polynomial f -> monomials", f)
word("_ in _", "monomial m, monomials f -> bool", basic.has_monomial(f, m))
word("_.distance()", "polynomial f, polynomial g -> fraction", basic.probability(add(f, g), n, HALF))
word(monomials.union, "polynomial f, polynomial g -> polynomial", basic.union(f, g))
word(monomials.up_to, "polynomial f, int d -> polynomial", basic.truncated(f, d))
word(stated.part_below, "polynomial f, monomial m -> polynomial", basic.restricted(f, m, n))
word(stated.probability, "polynomial f, int k, fraction p -> fraction", basic.probability(f, k, p), needs=k == n)
word(stated.digit_values, "polynomial f, int k, int d -> int", basic.spelled(f, 0, d, k), needs=k == n)

# Ties may be broken in any way, so all that is known of the other variables is that no fewer would do.
_others = basic.derivative(f, j, n)
_is_least = basic.is_point(m, n) & basic.has_monomial(_others, m) & (ones(m) <= ones(basic.smallest(_others)))
fewest_others = some("fewest_others", m, _is_least, f, j, n)
_smallest = basic.join(fewest_others(f, j, n), basic.unit(j, n))
word(monomials.smallest_with, "polynomial f, int j -> monomial", _smallest, needs=(j >= 0) & basic.mentions(f, j))

# Hashes. Entry j is the bucket, or the new name, of xj.

_size, _variables = length(phi), basic.relevant(f)
_is_named, _compacted = _size == ones(_variables), basic.freed(f, _variables, _variables)  # f in those alone
_spread, _renamed = basic.spread(a, phi, 0, _size), basic.renamed(_compacted, phi, 0, k)
word(np.array, "list phi -> hash", phi)
word("_[_]", "point a, hash phi -> point", _spread, needs=(_size >= 1) & hashes_into(phi, _size, n), width=_size)
word(buckets.rename, "polynomial f, hash phi, int k -> polynomial", _renamed, needs=(k >= 0) & _is_named, width=k)
word(stated.maps_into, "hash phi, int i, int k -> bool", (_size == i) & hashes_into(phi, i, k))
word(stated.keeps_apart, "hash phi, monomial m -> bool", basic.separates(phi, m, n), needs=_size == n)

# Views. One query to a view is at most one query to each box that it is a view of.

_hashed, _has_buckets = basic.renamed(f, phi, 0, k), (_size == n) & hashes_into(phi, n, k)
word("_.n", "box f -> int", n)
word(views.plus, "box f, polynomial g -> box", add(f, g))
word(views.difference, "box f, box g -> box", add(f, g))
word(views.restricted, "box f, point a -> box", basic.restricted(f, a, n))
word(views.freed, "box f, point a, monomial m -> box", basic.freed(f, a, m), width=ones(m))
word(views.hashed, "box f, hash phi, int k -> box", _hashed, needs=(n >= 1) & _has_buckets, width=k)
word(views.report, "box f, polynomial g -> None", TRUE)

# Several outputs. Of the first four the kernel knows nothing, so a proof holds for every value of them.

flips, noise, _outputs = some("flips", z, TRUE, u), some("noise", z, TRUE, u), some("count", k, TRUE, u)
word(stated.flip_rate, "outputs u -> fraction", flips(u))
word(stated.promised_noise, "outputs u -> fraction", noise(u))
word(stated.is_trusted, "outputs u -> bool", some("trusted", Symbol("any", (), "Bool")(), TRUE, u)(u))
word(comparing.output_count, "hypothesis v -> int", _outputs(v))
word(comparing.most_monomials, "hypothesis v -> int", lists.most_monomials(v))
word(comparing.highest_degree, "hypothesis v -> int", lists.highest_degree(v))
word(stated.worst, "outputs u, hypothesis v, fraction p, int d, int s -> fraction", lists.worst(u, v, n, p, d, s))

# Any learner at all, for the lower bounds. It learns the class if even its hardest member does not defeat it.

_TASK = (g, T, n, d, s, k, y, r)
hardest = some("hardest", f, lists.defeats(f, *_TASK), *_TASK)
word(
    stated.learns,
    "strategies g, chances T, int i, int d, int s, int k, fraction y, fraction r -> bool",
    lists.adds_up_to(T, 1) & ~lists.defeats(hardest(*_TASK), *_TASK),
    needs=(i == n) & (d >= -1) & (k >= 0),
)
