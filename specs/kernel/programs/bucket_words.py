"""The words for sets of variables and for hashes. A set is a point, or like a monomial its ones in order."""

import operator

from learner import Polynomial, points
from learner.paper import buckets, monomials, views
from specs.guarantees import buckets as stated
from specs.kernel import sets_and_maps as defined
from specs.kernel.defining import symbol
from specs.kernel.definitions import (
    derivative,
    has_monomial,
    hashes_into,
    is_index,
    is_point,
    length,
    mentions,
    monomial,
    one,
    ones,
)
from specs.kernel.notation import f, j, m, n
from specs.kernel.programs.values import KINDS, Kind, Read, Value
from specs.kernel.programs.words import Site, plain, width, word
from specs.kernel.terms import Choice, Term

KINDS["hash"] = Kind("Hash", (buckets.Hash,))

plain(operator.or_, "point, point", "point", defined.join)
plain(operator.xor, "point, point", "point", defined.toggled)
plain(buckets.first_ones, "point, int", "point", defined.first_ones, needs=lambda a, k: k >= 0)
plain(buckets.size, "point", "int", ones)
plain(operator.contains, "monomial, int", "bool", defined.holds)
plain(operator.getitem, "monomial, int", "int", defined.nth_one, needs=lambda m, k: is_index(k, ones(m)))
plain(".variables", "polynomial", "monomial", defined.relevant)


def _only(site: Site, j: Value, n: Term) -> Term:
    site.need(is_index(j.term, n), "there is such a variable")
    return defined.unit(j.term, n)


@word(points.indicator, "monomial", "int")
def _(site: Site, m: Value, n: Value) -> Value:
    site.need(n.term == width(m), "the set is of n variables")
    return Value("point", m.term, m.n)


@word(points.indicator, "[int]", "int")
def _(site: Site, listed: list[Value], n: Value) -> Value:
    return Value("point", _only(site, listed[0], n.term), n.term)


@word(points.indicator, "()", "int")
def _(site: Site, nothing: Read, n: Value) -> Value:
    site.need(n.term >= 0, "a point has 0 bits or more")
    return Value("point", defined.unit(-1, n.term), n.term)


@word(Polynomial, "[()]")
def _(site: Site, listed: Read) -> Value:
    return Value("polynomial", one(site.n), site.n)


@word(Polynomial, "[(int)]")
def _(site: Site, listed: list[tuple[Value]]) -> Value:
    return Value("polynomial", monomial(_only(site, listed[0][0], site.n), site.n), site.n)


# Ties may be broken in any way, so all that is known of the other variables is that no fewer would do.
_COFACTOR, _FOR = derivative(f, j, n), (symbol(f), symbol(j), symbol(n))
_IS_LEAST = is_point(m, n) & has_monomial(_COFACTOR, m) & (ones(m) <= ones(defined.smallest(_COFACTOR)))
fewest_others = Choice("fewest_others", ("Poly", "Int", "Int"), "Point", _FOR, _IS_LEAST, symbol(m))


@word(monomials.smallest_with, "polynomial", "int")
def _(site: Site, f: Value, j: Value) -> Value:
    site.need((j.term >= 0) & mentions(f.term, j.term), "the variable occurs")
    others = fewest_others(f.term, j.term, width(f))
    return Value("monomial", defined.join(others, defined.unit(j.term, width(f))), f.n)


@word(views.freed, "box", "point", "monomial")
def _(site: Site, f: Value, a: Value, m: Value) -> Value:
    return Value("box", defined.freed(f.term, a.term, m.term), ones(m.term))


@word(stated.digit_values, "polynomial", "int", "int")
def _(site: Site, f: Value, n: Value, places: Value) -> Value:
    site.need(n.term == width(f), "the polynomial has n variables")
    return Value("int", defined.spelled(f.term, 0, places.term, n.term))


def _maps_into(phi: Term, n: Term, k: Term) -> Term:
    return (length(phi) == n) & hashes_into(phi, n, k)


plain(stated.maps_into, "hash, int, int", "bool", _maps_into)


@word(stated.keeps_apart, "hash", "monomial")
def _(site: Site, phi: Value, m: Value) -> Value:
    site.need(length(phi.term) == width(m), "each variable has a bucket")
    return Value("bool", defined.separates(phi.term, m.term, width(m)))


@word(operator.getitem, "point", "hash")
def _(site: Site, a: Value, phi: Value) -> Value:
    n = length(phi.term)
    site.need((n >= 1) & hashes_into(phi.term, n, width(a)), "the point gives each bucket a value")
    return Value("point", defined.spread(a.term, phi.term, 0, n), n)


@word(views.hashed, "box", "hash", "int")
def _(site: Site, f: Value, phi: Value, k: Value) -> Value:
    site.need((width(f) >= 1) & _maps_into(phi.term, width(f), k.term), "each variable has one of the buckets")
    return Value("box", defined.renamed(f.term, phi.term, 0, k.term), k.term)


@word(buckets.rename, "polynomial", "hash", "int")
def _(site: Site, f: Value, names: Value, n: Value) -> Value:
    site.need((n.term >= 0) & (length(names.term) == ones(defined.relevant(f.term))), "each variable has a name")
    return Value("polynomial", defined.renamed(defined.compacted(f.term), names.term, 0, n.term), n.term)
