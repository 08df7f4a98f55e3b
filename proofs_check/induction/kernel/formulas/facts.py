"""What is known of some real unknowns, and what Z3 derives from it. Trusted.

A logarithm or an exponential is an unknown, of which Z3 is told only this, for u, v > 0:

    ln uv = ln u + ln v,  ln e^t = t
    ln u < ln v exactly when u < v
    ln u < ln v + u/v − 1 unless u = v        (with u = 1, with v = 1, and where the statement hints)
    a constant lies in its enclosure by Arb

All of this only forgets: `unsat` is a proof, while a model is no more than a point worth trying.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import z3
from flint import fmpz

from proofs_check.induction.kernel.formulas.algebra import ONE, UNKNOWNS, ZERO, Ratio, constant
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import Value, ball, calculate, fraction

# Counted in Z3's own steps, so that a loaded machine gives the same verdict.
RESOURCE_LIMITS = (20_000, 400_000)
Point = tuple[Ratio, Ratio]  # u, and ln u


class Facts:
    """Each fact is a formula of SMT-LIB."""

    def __init__(self) -> None:
        self.known: list[str] = []
        self.unknowns: dict[str, Ratio] = {}  # by what they stand for
        self.wholes: list[str] = []
        self.signs: dict[str, int] = {}  # of irreducible polynomials
        self.logs: dict[str, Ratio] = {str(ONE): ZERO}
        self.exponentials: dict[str, Ratio] = {}  # u, by the name of the unknown ln u
        self.graph: list[Point] = []
        self.tangents: list[str] = []
        self.order: list[str] = []
        self.model: dict[str, Fraction] = {}  # the last that Z3 found

    def unknown(self, meaning: str, *, is_whole: bool = False) -> Ratio:
        if meaning not in self.unknowns:
            if len(self.unknowns) == len(UNKNOWNS):
                raise Undecided(f"the statement has more than {len(UNKNOWNS)} variables, logarithms and powers")
            x = self.unknowns[meaning] = UNKNOWNS[len(self.unknowns)]
            if is_whole:
                self.wholes.append(str(x.top))
                self.known.append(f"(or (= {x.top} 0.0) (>= {x.top} 1.0) (<= {x.top} (- 1.0)))")
        return self.unknowns[meaning]

    def compare(self, left: Ratio, sign: str, right: Ratio) -> str:
        """The denominator is cleared with its sign, or where that is not known, with its square."""
        gap = left - right
        cleared, (scale, factors) = Ratio(gap.top), Ratio(gap.bottom).factors()
        for factor, k in factors:
            cleared *= (constant(self.signs[str(factor)]) if str(factor) in self.signs else factor) ** (k % 2)
        return f"({sign} {(cleared * constant(1 if scale > 0 else -1)).numerator} 0.0)"

    def sign(self, factor: Ratio) -> int:
        """Of an irreducible polynomial: 1 or −1, or 0 if neither is shown."""
        if str(factor) not in self.signs:
            for sign, relation in ((1, ">"), (-1, "<")):
                if self.entails(self.compare(factor, relation, ZERO)):
                    return self.signs.setdefault(str(factor), sign)
        return self.signs.get(str(factor), 0)

    def is_nonzero(self, u: Ratio) -> bool:
        scale, factors = u.factors()
        unsigned = [factor for factor, k in factors if k > 0 and not self.sign(factor)]
        return scale != 0 and all(self.entails(f"(not {self.compare(factor, '=', ZERO)})") for factor in unsigned)

    def is_positive(self, u: Ratio) -> bool:
        scale, factors = u.factors()
        sign = scale * math.prod(self.sign(factor) ** abs(k) for factor, k in factors)
        return sign > 0 if sign else scale != 0 and self.entails(self.compare(u, ">", ZERO))

    def log(self, u: Ratio) -> Ratio:
        """For u > 0. It is split by the factors of u, so that equal products get equal logarithms."""
        if str(u) not in self.logs:
            scale, factors = u.factors()
            parts = [(constant(self.sign(factor)) * factor, k) for factor, k in factors]
            for whole, direction in ((abs(scale.numerator), 1), (scale.denominator, -1)):
                parts += [(constant(int(prime)), direction * int(k)) for prime, k in fmpz(whole).factor_smooth(8)]
            if any(part.value == 0 or str(part) == str(u) for part, _ in parts):
                logarithm = self.unknown(f"ln {u}")
                self.exponentials[str(logarithm.top)] = u
                if u.value is not None:
                    self.enclose(logarithm, calculate("log", u.value))
            else:
                logarithm = sum((constant(k) * self.log(part) for part, k in parts), ZERO)
            self._name_point(u, logarithm)
        return self.logs[str(u)]

    def exp(self, t: Ratio) -> Ratio:
        """A summand k·ln u becomes the factor u^k, and e^−t becomes 1/e^t."""
        product = ONE
        for k, names in t.summands() if t.bottom.is_one() else ():
            if k.denominator == 1 and abs(k) <= 64 and len(names) == 1 and (u := self.exponentials.get(names[0])):
                product, t = product * u ** int(k), t - constant(k) * self.log(u)
        if t.value == 0:
            return product
        direction = 1 if t.summands()[0][0] > 0 else -1
        power = self.unknown(f"exp {t * constant(direction)}")
        if str(power) not in self.logs:
            self.known.append(self.compare(power, ">", ZERO))
            self.signs[str(power)] = 1
            self._name_point(power, t * constant(direction))
        return product * power**direction

    def enclose(self, x: Ratio, value: Value) -> None:
        """Short fractions keep Z3's algebra cheap."""
        scaled = ball(value) * 10**6
        if abs(scaled) < 10**30:
            low, high = fraction(scaled.lower().floor().lower()), fraction(scaled.upper().ceil().upper())
            self.known += [self.compare(x, ">=", constant(low / 10**6)), self.compare(x, "<=", constant(high / 10**6))]

    def tangent(self, point: Point, touching: Point) -> str:
        (u, log_u), (v, log_v) = point, touching
        same = f"(and {self.compare(u, '=', v)} {self.compare(log_u, '=', log_v)})"
        return f"(or {self.compare(v * (log_u - log_v), '<', u - v)} {same})"

    def _ordered(self, first: Point, second: Point) -> str:
        (u, log_u), (v, log_v) = first, second
        less, more = (f"(= {self.compare(u, sign, v)} {self.compare(log_u, sign, log_v)})" for sign in "<>")
        return f"(and {less} {more})"

    def _name_point(self, u: Ratio, log_u: Ratio) -> None:
        self.logs[str(u)] = log_u
        point, one = (u, log_u), (ONE, ZERO)
        self.known.append(self._ordered(point, one))
        self.tangents += [self.tangent(point, one), self.tangent(one, point)]
        self.order += [self._ordered(point, other) for other in self.graph]
        self.graph.append(point)

    def entails(self, goal: str, limits: Sequence[int] = RESOURCE_LIMITS[:1]) -> bool:
        # Facts that a proof does not need can make it far slower, so the fewest are tried first.
        supplies = [[], self.tangents, self.order, self.tangents + self.order] if self.graph else [[]]
        problems = [[*self.known, *supply, f"(not {goal})"] for supply in supplies]
        for limit in limits:
            still_open = []
            for problem in problems:
                if (verdict := self._check(problem, limit, ("qfnra-nlsat", "smt"))) == z3.unsat:
                    return True
                still_open += [problem] * (verdict == z3.unknown)
            problems = still_open
        if not self.wholes or len(limits) == 1:
            return False
        in_wholes = [*self.known, *self.tangents, *(f"(is_int {name})" for name in self.wholes), f"(not {goal})"]
        return bool(self._check(in_wholes, limits[0], ("smt",)) == z3.unsat)

    def _check(self, problem: list[str], limit: int, tactics: Sequence[str]) -> Any:
        context = z3.Context()  # a resource limit repeats exactly only in a fresh one
        declared = [f"(declare-const {x.top} Real)" for x in self.unknowns.values()]
        assertions = z3.parse_smt2_string("".join(declared + [f"(assert {fact})" for fact in problem]), ctx=context)
        for tactic in tactics:
            solver = z3.Tactic(tactic, context).solver()
            solver.set(rlimit=limit, ctrl_c=False)
            solver.add(assertions)
            if (verdict := solver.check()) == z3.sat:
                for meaning, x in self.unknowns.items():
                    value = solver.model().eval(z3.Real(str(x.top), context), model_completion=True)
                    self.model[meaning] = (value.approx(20) if z3.is_algebraic_value(value) else value).as_fraction()
            if verdict != z3.unknown:
                break
        return verdict
