"""What is known of some real unknowns, and what Z3 derives from it.

A logarithm or an exponential is an unknown, of which Z3 is told only this, for u, v > 0:

    ln uv = ln u + ln v,  ln e^t = t
    ln u < ln v exactly when u < v
    ln u < ln v + u/v − 1 unless u = v        (with u = 1, with v = 1, and where the statement hints)
    a constant lies between two fractions

All of this only forgets, so a model is no more than a point worth trying.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

import z3
from flint import arb, fmpz

from proofs_check.induction.formulas import laws
from proofs_check.induction.formulas.algebra import (
    LETTERS,
    UNKNOWNS,
    Ratio,
    RingElement,
    as_term,
    from_fraction,
    summands,
)
from proofs_check.induction.formulas.constants import MARGIN, exp_at_least, exp_at_most
from proofs_check.induction.formulas.steps import (
    ORIGIN,
    ZERO,
    Derivation,
    Expression,
    LogPoint,
    Quotient,
    connected,
    constant,
    polynomial,
    signs_of_product,
)
from proofs_check.induction.library.analysis import ln_undoes_exp
from proofs_check.induction.notation import exp, floor, ln, real
from proofs_check.induction.script import from_facts
from specs.kernel.rules import Rejected, Theorem
from specs.kernel.solver import Effort, query
from specs.kernel.terms import Term, all_of
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import ball, fraction

# Counted in Z3's own steps, so that a loaded machine gives the same verdict.
RESOURCE_LIMITS = (20_000, 400_000)
_PLACES = 10**6  # short fractions keep Z3's algebra cheap


class SharedWork:
    """What all the cases of one proof share."""

    def __init__(self) -> None:
        self.meanings: dict[str, tuple[int, Term]] = {}  # of each unknown, in terms of earlier ones
        self.steps: list[Derivation] = []  # all that the proof may need
        self.last_met: Sequence[Term] = ()  # the last that Z3 found satisfiable

    def model(self) -> dict[str, Fraction]:
        """Of those, by the text of what each unknown stands for."""
        solver = z3.Tactic("qfnra-nlsat", context := z3.Context()).solver()
        solver.set(rlimit=RESOURCE_LIMITS[-1], ctrl_c=False)
        solver.from_string(query("a point", self.last_met))
        if not self.last_met or solver.check() != z3.sat:
            return {}
        letters = {text: z3.Real(LETTERS[place].text, context) for text, (place, _) in self.meanings.items()}
        values = {text: solver.model().eval(letter, model_completion=True) for text, letter in letters.items()}
        return {text: (x.approx(20) if z3.is_algebraic_value(x) else x).as_fraction() for text, x in values.items()}


class Facts:
    """Of one case."""

    def __init__(self, search: SharedWork) -> None:
        self.search = search
        self.known: list[Expression] = []
        self.wholes: dict[str, Expression] = {}
        self.signs: dict[str, int] = {}  # of irreducible polynomials
        self.points: dict[str, LogPoint] = {str(ORIGIN.u): ORIGIN}  # by u
        self.logarithms: dict[int, LogPoint] = {}  # by the number of the unknown ln u
        self.powers: set[str] = set()  # the unknowns e^t
        self.balls: dict[int, arb] = {}  # around the unknowns that are constants
        self.graph: list[LogPoint] = []
        self.tangents: list[Expression] = []
        self.order: list[Expression] = []

    def unknown(self, meaning: Term) -> Quotient:
        """A letter for the term. If that is an integer, Z3 is told so."""
        meanings, term = self.search.meanings, real(meaning)
        if term.text not in meanings and len(meanings) == len(UNKNOWNS):
            raise Undecided(f"the statement has more than {len(UNKNOWNS)} variables, logarithms and powers")
        place, _ = meanings.setdefault(term.text, (len(meanings), term))
        if meaning.sort == "Int" and term.text not in self.wholes:
            x = LETTERS[place]
            is_whole = Derivation(facts=lambda: [laws.is_whole(y=x, k=meaning)])
            self.wholes[term.text] = Expression(x == real(floor(x)), is_whole)
            self.known.append(Expression((x == 0) | (x >= 1) | (x <= -1), is_whole))
        return Quotient(term, Ratio(UNKNOWNS[place]))

    def compare(self, left: Quotient, sign: str, right: Quotient) -> Expression:
        """The denominator is cleared with its sign, or where that is not known, with its square."""
        gap = left if right is ZERO else left - right
        scale, factors = Ratio(gap.ratio.bottom).factors()
        signs = [constant(self.signs[str(f)]).ratio.top if str(f) in self.signs else f for f, k in factors if k % 2]
        signs += [constant(-1).ratio.top] * (scale < 0)
        term = Term(sign, (as_term(math.prod(signs, start=gap.ratio.top)), ZERO.term))
        if not factors:
            return Expression(term, gap)
        return Expression(term, gap.signs(top=False), facts=lambda: signs_of_product(gap.ratio.top, signs))

    def sign(self, factor: RingElement) -> int:
        """Of an irreducible polynomial: 1 or −1, or 0 if neither is shown."""
        if str(factor) not in self.signs:
            products = [(from_fraction(c), [UNKNOWNS[i] for i in places]) for c, places in summands(factor)]
            if all(c.leading_coefficient() > 0 and all(self.signs.get(str(x)) == 1 for x in xs) for c, xs in products):
                self.search.steps += [Derivation(facts=partial(signs_of_product, *each)) for each in products]
                self.signs[str(factor)] = 1
            elif self.entails(Expression(as_term(factor) > 0)):
                self.signs[str(factor)] = 1
            elif self.entails(Expression(as_term(factor) < 0)):
                self.signs[str(factor)] = -1
        return self.signs.get(str(factor), 0)

    def is_nonzero(self, u: Quotient) -> bool:
        scale, factors = u.ratio.factors()
        unsigned = [factor for factor, k in factors if k > 0 and not self.sign(factor)]
        self.search.steps.append(u.signs())
        return scale != 0 and all(self.entails(Expression(as_term(factor) != 0)) for factor in unsigned)

    def is_positive(self, u: Quotient) -> bool:
        scale, factors = u.ratio.factors()
        if sign := scale * math.prod(self.sign(factor) ** abs(k) for factor, k in factors):
            self.search.steps.append(u.signs())
            return sign > 0
        return scale != 0 and self.entails(self.compare(ZERO, "<", u))

    def log(self, u: Quotient) -> LogPoint:
        """For u > 0. It is split by the factors of u, so that equal products get equal logarithms."""
        if str(u) not in self.points:
            scale, factors = u.ratio.factors()
            parts = [(polynomial(self.sign(factor) * factor), k) for factor, k in factors]
            for whole, direction in ((abs(scale.numerator), 1), (scale.denominator, -1)):
                parts += [(constant(int(prime)), direction * int(k)) for prime, k in fmpz(whole).factor_smooth(8)]
            if any(part.ratio.value == 0 or str(part) == str(u) for part, _ in parts):
                lowest = u.in_lowest_terms()
                point = LogPoint(lowest, self.unknown(ln(lowest.term)))
                self.logarithms[_place(point.log)] = point
                self._enclose(point, point.u)
            else:
                point = ORIGIN
                for part, k in parts:
                    point = point.times_power(self.log(part), k)
            self._name(point.in_lowest_terms())
        point = self.points[str(u)]
        return point if point.u.term.text == u.term.text else point.at(u, point.log)

    def exp(self, t: Quotient) -> Quotient:
        """A summand k·ln u becomes the factor u^k, and e^−t becomes 1/e^t."""
        product = ORIGIN
        for k, places in summands(t.ratio.top) if t.ratio.bottom.is_one() else ():
            if k.denominator == 1 and abs(k) <= 64 and len(places) == 1 and places[0] in self.logarithms:
                product = product.times_power(self.logarithms[places[0]], int(k))
        if (rest := t if product is ORIGIN else t - product.log).ratio.value != 0:
            direction = 1 if summands(rest.ratio.top)[0][0] > 0 else -1
            exponent = (rest if direction == 1 else ZERO - rest).in_lowest_terms()
            power = self.unknown(exp(exponent.term))
            if str(power) not in self.points:
                point = LogPoint(power, exponent, facts=lambda: [ln_undoes_exp(y=exponent.term)])
                self.known.append(Expression(as_term(power.ratio.top) > 0, point))
                self.signs[str(power.ratio.top)] = 1
                self.powers.add(str(power.ratio.top))
                self._enclose(point, point.log)
                self._name(point)
            product = product.times_power(self.points[str(power)], direction)
        same = product.at(product.u, t)
        return product.u.as_(exp(t.term), same, facts=lambda: [laws.is_the_exponential(y=same.u.term, r=t.term)])

    def around(self, x: Quotient) -> arb | None:
        """A ball around it, if it is a constant."""
        parts = [summands(x.ratio.top), summands(x.ratio.bottom)]
        if any(place not in self.balls for part in parts for _, places in part for place in places):
            return None
        top, bottom = (
            sum((math.prod(map(self.balls.__getitem__, i), start=ball(c)) for c, i in part), arb()) for part in parts
        )
        return top / bottom if (top / bottom).is_finite() else None

    def _enclose(self, point: LogPoint, given: Quotient) -> None:
        """If one side of the point is a constant, the other is an unknown between two fractions."""
        around, is_logarithm = self.around(given), given is point.u
        if around is None or not (around > 2.0**-1000 and around < 2.0**1000 if is_logarithm else abs(around) < 55):
            return
        wanted, ends = point.log if is_logarithm else point.u, []
        for side in (-1, 1):
            end = given.ratio.value or _outwards(around, side)
            if is_logarithm and end <= 0:
                return
            nudged = ball(end).log() + ball(side * MARGIN) if is_logarithm else ball(end + side * MARGIN).exp()
            ends.append(found := _outwards(nudged, side))
            y, u = (found, end) if is_logarithm else (end, found)
            bound = exp_at_most if (side < 0) == is_logarithm else exp_at_least
            pairs = [(given, constant(end))[::side], (wanted, constant(found))[::side]]
            law = Derivation(point, facts=partial(_beside, point, bound, y, u))
            premise, conclusion = (self.compare(small, "<=", large) for small, large in pairs)
            known = conclusion if given.ratio.value else connected("=>", premise, conclusion)
            self.known.append(Expression(known.term, known, premise, law))
        self.balls[_place(wanted)] = ball(ends[0]).union(ball(ends[1]))
        if given.ratio.value and ends[0] > 0:
            self.signs[str(wanted.ratio.top)] = 1

    def tangent(self, point: LogPoint, touching: LogPoint) -> Expression:
        below = self.compare(touching.u * (point.log - touching.log), "<", point.u - touching.u)
        same = connected("and", self.compare(point.u, "=", touching.u), self.compare(point.log, "=", touching.log))
        either = connected("or", below, same)
        return Expression(
            either.term, either, point, touching, facts=lambda: [laws.below_its_tangent(**point.beside(touching))]
        )

    def _ordered(self, first: LogPoint, second: LogPoint) -> Expression:
        sides = [(first.u, second.u), (first.log, second.log)]
        alike = (connected("=", *(self.compare(x, sign, y) for x, y in sides)) for sign in ("<", "<="))
        both = connected("and", *alike)
        return Expression(both.term, both, in_order(first, second))

    def _name(self, point: LogPoint) -> None:
        self.points[str(point.u)] = point
        self.known.append(self._ordered(point, ORIGIN))
        self.graph.append(point)

    def _supplies(self) -> Iterator[list[Expression]]:
        """Facts that a proof does not need can make it far slower, so the fewest come first."""
        yield []
        for point in self.graph[len(self.tangents) // 2 :]:
            self.tangents += [self.tangent(point, ORIGIN), self.tangent(ORIGIN, point)]
        if self.tangents:
            yield self.tangents
        pairs = [(point, other) for place, point in enumerate(self.graph) for other in self.graph[:place]]
        self.order += [self._ordered(*pair) for pair in pairs[len(self.order) :]]
        if self.order:
            yield from (self.order, self.tangents + self.order)

    def entails(self, goal: Expression, limits: Sequence[int] = RESOURCE_LIMITS[:1]) -> bool:
        problems: Iterable[list[Expression]] = ([*self.known, *supply] for supply in self._supplies())
        for limit in limits:
            still_open = []
            for problem in problems:
                if (verdict := self._shown(problem, goal, limit)) == "unsat":
                    return True
                still_open += [problem] * (verdict == "unknown")
            problems = still_open
        if not self.wholes or len(limits) == 1:
            return False
        return self._shown([*self.known, *self.tangents, *self.wholes.values()], goal, limits[0], ("smt",)) == "unsat"

    def _shown(
        self, known: Sequence[Expression], goal: Expression, limit: int, tactics: Sequence[str] = ("qfnra-nlsat", "smt")
    ) -> str:
        premises = [each.term for each in known]
        for tactic in tactics:
            try:
                theorem = from_facts([], *premises, show=goal.term, effort=Effort(tactic, limit))
            except Rejected as rejected:
                if str(rejected).endswith("says sat"):
                    self.search.last_met = [all_of(premises), ~goal.term]
                    return "sat"
            else:
                self.search.steps.append(Derivation(*known, goal, facts=lambda theorem=theorem: [theorem]))  # type: ignore[misc]
                return "unsat"
        return "unknown"


def in_order(first: LogPoint, second: LogPoint) -> Derivation:
    return Derivation(first, second, facts=lambda: [laws.points_are_in_order(**first.beside(second))])


def _beside(point: LogPoint, bound: Callable[[Fraction, Fraction], Theorem], y: Fraction, u: Fraction) -> list[Theorem]:
    return [bound(y, u), laws.beside_a_constant(y=point.u.term, r=point.log.term, z=y)]


def _place(unknown: Quotient) -> int:
    return UNKNOWNS.index(unknown.ratio.top)


def _outwards(around: arb, side: int) -> Fraction:
    end = fraction(around.upper() if side > 0 else around.lower())
    return side * Fraction(math.ceil(side * end * _PLACES), _PLACES)
