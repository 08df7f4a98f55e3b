"""What definitions and proofs are written with. Each letter has one sort throughout.

A polynomial in x0 … x(n−1) is a full binary tree of depth n: a constant, or f0 + x0·f1, where f0 and f1 are
polynomials in the remaining variables. A point is a list of bits, x0 first. A monomial is the point that is 1 on
its variables. A table gives each point a real number: it is a tree that forks on x0 first, and may end early.
"""

import inspect
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial

from specs.kernel.terms import Function, Operand, Sort, Symbol, Term, apply, lift

LETTERS: dict[str, Term] = {}


def _letters(sort: Sort, names: str) -> list[Term]:
    LETTERS.update({name: Symbol(name, (), sort)() for name in names.split()})
    return [LETTERS[name] for name in names.split()]


f, g, u, v = _letters("Poly", "f g u v")
a, b, m, x = _letters("Point", "a b m x")
d, i, j, k, L, n, s, t = _letters("Int", "d i j k L n s t")
p, r, w, y, z = _letters("Real", "p r w y z")
T, U = _letters("RealTable", "T U")
phi, psi = _letters("Hash", "phi psi")

q = 1 - p
HALF, ONE = Term(Fraction(1, 2)), Term(Fraction(1))
EMPTY, NO_BUCKETS = Term("empty"), Term("no_buckets")


def real(number: "Operand | float") -> Term:
    """The same number as a real. A sum or product of integers becomes one of reals, which steps of algebra can see."""
    term = lift(Fraction(number) if isinstance(number, float) else number)
    if term.sort == "Real":
        return term
    if type(term.head) is int:
        return Term(Fraction(term.head))
    return Term(term.head, tuple(map(real, term.arguments))) if term.head in ("+", "-", "*") else apply("to_real", term)


def exp(y: Operand) -> Term:
    return apply("exponential", real(y))


def ln(y: Operand) -> Term:
    return apply("logarithm", real(y))


def halves(f: Term) -> tuple[Term, Term]:
    return apply("without", f), apply("cofactor", f)


def _operators(*names: str) -> list[Callable[..., Term]]:
    return [partial(apply, name) for name in names]


when, floor = _operators("ite", "to_int")
# For each sort of tree: what makes one, what tells a node from a leaf, and what takes one apart.
constant, node, splits, bit = _operators("leaf", "node", "(_ is node)", "bit")
prefix, has_bits, first, rest = _operators("prefix", "(_ is prefix)", "first", "rest")
fork, forks, height, low, high = _operators("fork", "(_ is fork)", "height", "low", "high")
appended, has_entries, earlier, latest = _operators("appended", "(_ is appended)", "earlier", "latest")

f0, f1 = halves(f)
g0, g1 = halves(g)


class Definition:
    """A function, given by a Python function of letters that builds its body when that is first needed."""

    def __init__(self, body: Callable[..., Term], sort: Sort, on: Term | None) -> None:
        self._body, self._sort, self._on = body, sort, on
        self._itself: Symbol | None = None

    @cached_property
    def function(self) -> Function:
        name, letters = self._body.__name__, list(inspect.signature(self._body).parameters)
        parameters = tuple(symbol(LETTERS[letter]) for letter in letters)
        domain = tuple(parameter.sort for parameter in parameters)
        self._itself = itself = Symbol(name, domain, self._sort)
        try:
            body = self._body(*(LETTERS[letter] for letter in letters))
        finally:
            self._itself = None
        on = 0 if self._on is None else parameters.index(symbol(self._on))
        return Function(name, domain, self._sort, parameters, body, itself, on)

    def __call__(self, *arguments: Operand) -> Term:
        return (self._itself or self.function)(*arguments)


def defined(sort: Sort, *, on: Term | None = None) -> Callable[[Callable[..., Term]], Definition]:
    """Define a function by its body. Its parameters are letters, and recursion makes `on` smaller."""
    return lambda body: Definition(body, sort, on)


def symbol(letter: Term) -> Symbol:
    if not isinstance(letter.head, Symbol):
        raise ValueError(f"{letter} is not a letter")
    return letter.head
