"""The letters that definitions and proofs are written with. Each letter has one sort throughout.

A polynomial in x0 … x(n−1) is a full binary tree of depth n: a constant, or f0 + x0·f1, where f0 and f1 are
polynomials in the remaining variables. A point is a list of bits, x0 first. A monomial is the point that is 1 on
its variables.
"""

from fractions import Fraction

from proofs_check.induction.terms import Operand, Sort, Symbol, Term, apply

LETTERS: dict[str, Term] = {}


def _letters(sort: Sort, names: str) -> list[Term]:
    LETTERS.update({name: Symbol(name, (), sort)() for name in names.split()})
    return [LETTERS[name] for name in names.split()]


f, g, u, v = _letters("Poly", "f g u v")
a, b, m, x = _letters("Point", "a b m x")
d, i, j, k, L, n, s, t = _letters("Int", "d i j k L n s t")
p, r, w, y, z = _letters("Real", "p r w y z")
(phi,) = _letters("Hash", "phi")

q = 1 - p
HALF, ONE = Term(Fraction(1, 2)), Term(Fraction(1))
EMPTY = Term("empty")


def when(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return apply("ite", condition, then, otherwise)


def real(integer: Term) -> Term:
    return apply("to_real", integer)


def constant(bit: Operand) -> Term:
    return apply("leaf", bit)


def node(without: Term, cofactor: Term) -> Term:
    return apply("node", without, cofactor)


def splits(f: Term) -> Term:
    """f has a first variable, so it is not a bare constant."""
    return apply("(_ is node)", f)


def bit(f: Term) -> Term:
    return apply("bit", f)


def halves(f: Term) -> tuple[Term, Term]:
    return apply("without", f), apply("cofactor", f)


def prefix(bit: Operand, a: Term) -> Term:
    return apply("prefix", bit, a)


def has_bits(a: Term) -> Term:
    return apply("(_ is prefix)", a)


def first(a: Term) -> Term:
    return apply("first", a)


def rest(a: Term) -> Term:
    return apply("rest", a)


def box(phi: Term, j: Term) -> Term:
    return apply("box", phi, j)


f0, f1 = halves(f)
g0, g1 = halves(g)
