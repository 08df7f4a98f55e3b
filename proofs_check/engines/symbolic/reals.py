"""SymPy relations as polynomial problems for Z3.

A logarithm or a power becomes an unknown, of which Z3 is told only these facts, for u, v > 0:

    ln uv = ln u + ln v,  ln u^t = t ln u,  ln e = 1
    ln u < ln v exactly when u < v
    ln u < ln v + u/v − 1 unless u = v        (with u = 1, with v = 1, and where the statement hints)
    a constant lies in its interval enclosure

Of floors and ceilings it knows x − 1 < ⌊x⌋ ≤ x ≤ ⌈x⌉ < x + 1, and their sign. Integers are read as reals.
All of this only forgets: `unsat` is a proof, while a model is no more than a point worth trying.
"""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import sympy
import z3
from sympy import Expr, Rational, Symbol
from sympy.logic.boolalg import Boolean

from proofs_check.engines.symbolic.intervals import COMPARISONS, Enclosure, ends
from specs.verdicts import Undecided

Term = Any
RESOURCE_LIMITS = (20_000, 400_000)
DEADLINE_MS = 20_000


class Reals:
    """What is known under some premises. Reading a term proves that it is defined there, or is Undecided."""

    def __init__(self, premises: Iterable[Boolean]) -> None:
        self._context = z3.Context()
        self._facts: list[Term] = []
        self._terms: dict[Expr, Term] = {}
        self._logs: dict[Expr, Term] = {sympy.S.One: self._term(sympy.S.Zero)}
        self._graph: list[tuple[Term, Term]] = []  # the points (u, ln u) that have been named
        self._signs: list[Term] = []
        self._tangents: list[Term] = []
        self._order: list[Term] = []
        # The values of the symbols in the last model that Z3 found.
        self.suspect: dict[Symbol, Rational] = {}
        for premise in premises:
            self._facts.append(self._formula(premise))

    def recall_tangent(self, u: Expr, v: Expr) -> None:
        self._facts.append(_tangent((self._term(u), self._log(u)), (self._term(v), self._log(v))))

    def prove(self, relation: Boolean) -> bool:
        """Whether the relation follows. If it does, it is known from now on."""
        relation = relation.replace(lambda part: isinstance(part, sympy.Min | sympy.Max), self._branch)
        forms = [self._formula(relation)]
        sides = relation.args if isinstance(relation, sympy.Rel) else ()
        if any(map(_is_power_product, sides)) and all(map(self._is_positive, sides)):
            forms.append(COMPARISONS[relation.rel_op](*map(self._log, sides)))
        # The forms are equivalent, so any one of them gives all.
        proved = self._entails(z3.Or(forms), RESOURCE_LIMITS)
        if proved:
            self._facts += forms
        return proved

    def _branch(self, extreme: Expr) -> Expr:
        """The argument of a Min or Max that the premises select, if any: its logarithm can then be split."""
        value = self._term(extreme)
        return next((a for a in extreme.args if self._entails(value == self._term(a))), extreme)

    def _entails(self, goal: Term, limits: Sequence[int] = RESOURCE_LIMITS[:1]) -> bool:
        problem = z3.And(*self._facts, *self._signs, z3.Not(goal))
        # Facts that a proof does not need can make it far slower, so the fewest are tried first.
        supplies = [[], self._tangents, self._order, self._tangents + self._order] if self._graph else [[]]
        for limit in limits:
            unknown = []
            for supply in supplies:
                verdict = self._check(z3.And(problem, *supply), limit)
                if verdict == z3.unsat:
                    return True
                if verdict == z3.unknown:
                    unknown.append(supply)
            supplies = unknown
        return False

    def _name_point(self, u: Term, log_u: Term) -> None:
        point, one = (u, log_u), (self._term(sympy.S.One), self._term(sympy.S.Zero))
        self._signs.append(_ordered(point, one))
        self._tangents.append(z3.And(_tangent(point, one), _tangent(one, point)))
        self._order += [_ordered(point, other) for other in self._graph]
        self._graph.append(point)

    def _check(self, problem: Term, limit: int) -> z3.CheckSatResult:
        # A resource limit repeats exactly only in a fresh context.
        context = z3.Context()
        for tactic in ("qfnra-nlsat", "smt"):
            solver = z3.Tactic(tactic, context).solver()
            solver.set(rlimit=limit, timeout=DEADLINE_MS)
            solver.add(problem.translate(context))
            verdict = solver.check()
            if verdict == z3.sat:
                self.suspect = {
                    symbol: _rational(solver.model().eval(term.translate(context), model_completion=True))
                    for symbol, term in self._terms.items()
                    if isinstance(symbol, Symbol)
                }
            if verdict != z3.unknown:
                break
        return verdict

    def _is_positive(self, expression: Expr) -> bool:
        if expression in self._logs:
            return True
        if -expression in self._logs or expression.is_positive is False:
            return False
        return bool(expression.is_positive) or self._entails(self._term(expression) > 0)

    def _formula(self, relation: Boolean) -> Term:
        match relation:
            case sympy.true | sympy.false:
                return z3.BoolVal(bool(relation), self._context)
            case sympy.And() | sympy.Or():
                connective = z3.And if isinstance(relation, sympy.And) else z3.Or
                return connective([self._formula(part) for part in relation.args])
            case sympy.Rel():
                return COMPARISONS[relation.rel_op](self._term(relation.lhs), self._term(relation.rhs))
        raise Undecided(f"Z3 cannot read {relation}")

    def _term(self, expression: Expr) -> Term:
        if expression not in self._terms:
            self._terms[expression] = self._translate(expression)
        return self._terms[expression]

    def _translate(self, expression: Expr) -> Term:
        match expression:
            case Rational():
                return z3.RealVal(str(expression), self._context)
            case Symbol():
                return self._variable(expression)
            case sympy.Add():
                return reduce(operator.add, map(self._term, expression.args))
            case sympy.Mul():
                return reduce(operator.mul, map(self._term, expression.args))
            case sympy.log(args=(argument,)):
                return self._log(argument)
            case sympy.Pow(base=base, exp=sympy.Integer() as power):
                product = reduce(operator.mul, [self._term(base)] * abs(int(power)))
                if power < 0 and not (base.is_positive or self._entails(self._term(base) != 0)):
                    raise Undecided(f"the premises do not show that {base} ≠ 0")
                return product if power > 0 else 1 / product
            case sympy.Pow() | sympy.exp() | sympy.E:
                logarithm = self._log_of_power(expression)
                value = self._unknown(expression)
                self._facts.append(value > 0)
                self._logs[expression] = logarithm
                self._name_point(value, logarithm)
                return value
            case sympy.Abs(args=(argument,)):
                return z3.Abs(self._term(argument))
            case sympy.Min():
                return reduce(lambda a, b: z3.If(a < b, a, b), map(self._term, expression.args))
            case sympy.Max():
                return reduce(lambda a, b: z3.If(a > b, a, b), map(self._term, expression.args))
            case sympy.floor(args=(argument,)):
                return self._floor(self._term(argument))
            case sympy.ceiling(args=(argument,)):
                return -self._floor(-self._term(argument))
        raise Undecided(f"Z3 cannot read {expression}")

    def _variable(self, symbol: Symbol) -> Term:
        value = z3.FreshReal(symbol.name, self._context)
        if symbol.is_positive:
            self._facts.append(value >= 1 if symbol.is_integer else value > 0)
        elif symbol.is_nonnegative:
            self._facts.append(z3.Or(value == 0, value >= 1) if symbol.is_integer else value >= 0)
        return value

    def _floor(self, x: Term) -> Term:
        value = z3.FreshReal("floor", self._context)
        self._facts += [x - 1 < value, value <= x, (x >= 0) == (value >= 0), z3.Or(value >= 0, value <= -1)]
        return value

    def _unknown(self, expression: Expr) -> Term:
        value = z3.FreshReal("unknown", self._context)
        if not expression.free_symbols:
            # Short fractions keep Z3's algebra cheap.
            low, high = (end * 10**6 for end in ends(Enclosure({}).of(expression)))
            self._facts.append(value >= self._term(sympy.floor(low) / 10**6))
            self._facts.append(value <= self._term(sympy.ceiling(high) / 10**6))
        return value

    def _log(self, u: Expr) -> Term:
        if u not in self._logs:
            if not self._is_positive(u):
                raise Undecided(f"the premises do not show that {u} > 0")
            value = self._term(u)
            if u not in self._logs:  # reading a power names its logarithm
                self._logs[u] = self._log_of_factors(u)
                self._name_point(value, self._logs[u])
        return self._logs[u]

    def _log_of_power(self, power: Expr) -> Term:
        base, exponent = (power.base, power.exp) if power != sympy.E else (power, sympy.S.One)
        return self._term(exponent) if base == sympy.E else self._term(exponent) * self._log(base)

    def _log_of_factors(self, u: Expr) -> Term:
        """Split ln u, for u > 0, so that equal products get equal logarithms."""
        factors = []
        for factor, power in _factors(u):
            signed = next((f for f in (factor, -factor) if self._is_positive(f)), None)
            if signed is None or signed == u:
                return self._unknown(sympy.log(u, evaluate=False))
            factors.append((signed, power))
        return reduce(operator.add, (power * self._log(factor) for factor, power in factors))


def _factors(u: Expr) -> list[tuple[Expr, int]]:
    """Factors, with whole exponents, whose product is ±u."""
    if isinstance(u, Rational):
        return [(sympy.Integer(prime), power) for prime, power in sympy.factorrat(u, limit=100).items()]
    product = sympy.factor(u) if u.is_rational_function() and not u.has(sympy.Function) else u
    return [
        (factor.base, int(factor.exp)) if factor.is_Pow and factor.exp.is_Integer else (factor, 1)
        for factor in sympy.Mul.make_args(product)
    ]


def _is_power_product(side: Expr) -> bool:
    factors = sympy.Mul.make_args(side)
    return any(isinstance(f, sympy.Pow | sympy.exp) and not f.exp.is_Integer for f in factors)


def _ordered(first: tuple[Term, Term], second: tuple[Term, Term]) -> Term:
    (u, log_u), (v, log_v) = first, second
    return z3.And((u < v) == (log_u < log_v), (u > v) == (log_u > log_v))


def _tangent(point: tuple[Term, Term], touching: tuple[Term, Term]) -> Term:
    (u, log_u), (v, log_v) = point, touching
    return z3.Or(v * (log_u - log_v) < u - v, z3.And(u == v, log_u == log_v))


def _rational(value: Term) -> Rational:
    return Rational((value.approx(20) if z3.is_algebraic_value(value) else value).as_fraction())
