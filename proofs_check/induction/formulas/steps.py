"""Numbers in lowest terms, and points on the graph of ln. Each knows the facts that show it to be what it says.

The search makes far more of them than a proof needs, so the facts are made only when the proof is put together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from proofs_check.induction.formulas import laws
from proofs_check.induction.formulas.algebra import Ratio, RingElement, as_term, from_fraction
from proofs_check.induction.library.analysis import sign_of_ln
from specs.kernel.rules import Theorem
from specs.kernel.terms import Term

# A term among them is an identity of polynomials. All of those are proved in one go.
Premises = Iterable[Theorem | Term]


class Derivation:
    def __init__(self, *earlier: Derivation, facts: Callable[[], Premises] = tuple) -> None:
        self.earlier, self.facts = earlier, facts


def all_facts(steps: Sequence[Derivation]) -> Iterator[Theorem | Term]:
    pending, seen = list(steps), set()
    while pending:
        if (step := pending.pop()) not in seen:
            seen.add(step)
            pending += step.earlier
            yield from step.facts()


class Expression(Derivation):
    """A formula in the unknowns alone."""

    def __init__(self, term: Term, *earlier: Derivation, facts: Callable[[], Premises] = tuple) -> None:
        super().__init__(*earlier, facts=facts)
        self.term = term


def connected(operator: str, *parts: Expression) -> Expression:
    return Expression(Term(operator, tuple(part.term for part in parts)), *parts)


class Quotient(Derivation):
    """A term that equals this ratio, whose bottom is not 0."""

    def __init__(self, term: Term, ratio: Ratio, *earlier: Derivation, facts: Callable[[], Premises] = tuple) -> None:
        super().__init__(*earlier, facts=facts)
        self.term, self.ratio, self.is_literal = term, ratio, isinstance(term.head, Fraction)

    def __str__(self) -> str:
        return str(self.ratio)

    @property
    def parts(self) -> dict[str, Term]:
        return {"top": as_term(self.ratio.top), "bottom": as_term(self.ratio.bottom)}

    def combined(self, operator: str, other: Quotient) -> Quotient:
        """Whoever divides must have shown that the divisor is not 0."""
        operands = (self.ratio.top, self.ratio.bottom, other.ratio.top, other.ratio.bottom)
        ratio = Ratio(*laws.CROSSED[operator](*operands))

        def facts() -> Premises:
            terms = dict(zip(("y_top", "y_bottom", "z_top", "z_bottom"), map(as_term, operands), strict=True))
            (above, below), parts = laws.CROSSED[operator](*terms.values()), result.parts
            common = as_term(ratio.cancelled)
            yield from (parts["top"] * common == above, parts["bottom"] * common == below)
            yield laws.OF_FRACTIONS[operator](y=self.term, z=other.term, common=common, **terms, **parts)

        term = Term(operator, (self.term, other.term))
        # A solver sees by itself what is linear in the terms.
        factors = {"*": (self, other), "/": (other,)}.get(operator, ())
        is_linear = not factors or any(each.is_literal for each in factors)
        is_evident = is_linear and self.ratio.bottom.is_one() and other.ratio.bottom.is_one()
        result = Quotient(term, ratio, self, other, facts=tuple if is_evident else facts)
        result.is_literal = self.is_literal and other.is_literal
        return result

    def __add__(self, other: Quotient) -> Quotient:
        return self.combined("+", other)

    def __sub__(self, other: Quotient) -> Quotient:
        return self.combined("-", other)

    def __mul__(self, other: Quotient) -> Quotient:
        return self.combined("*", other)

    def __truediv__(self, other: Quotient) -> Quotient:
        return self.combined("/", other)

    def as_(self, term: Term, *earlier: Derivation, facts: Callable[[], Premises] = tuple) -> Quotient:
        """Another term, which these steps and facts show to be equal. Or conversely, one with the same ratio."""
        is_evident = self.ratio.bottom.is_one() or term.text == self.term.text
        same = Derivation(facts=lambda: [] if is_evident else [laws.same_fraction(y=self.term, z=term, **self.parts)])
        return Quotient(term, self.ratio, self, same, *earlier, facts=facts)

    def in_lowest_terms(self) -> Quotient:
        top, bottom = self.parts.values()
        if self.ratio.bottom.is_one():
            return self.as_(top)
        return self.as_(top / bottom, facts=lambda: [laws.is_the_quotient(y=self.term, **self.parts)])

    def signs(self, *, top: bool = True) -> Derivation:
        """Its sign, by those of its factors, or of its top and the factors of its bottom."""

        def facts() -> Premises:
            if not self.ratio.bottom.is_one():
                yield laws.signs_multiply(y=self.term, z=self.parts["bottom"], w=self.parts["top"])
            for whole in (self.ratio.bottom, self.ratio.top)[: 1 + top]:
                scale, factors = Ratio(whole).factors()
                yield from signs_of_product(from_fraction(scale), [f for f, k in factors for _ in range(k)])

        return Derivation(self, facts=facts)


def signs_of_product(product: RingElement, factors: Iterable[RingElement]) -> Premises:
    for factor in factors:
        if not (product.is_constant() or factor.is_constant()):
            y, z, w = map(as_term, (product, factor, product * factor))
            yield from (y * z == w, laws.signs_multiply(y=y, z=z, w=w))
        product *= factor


def polynomial(value: RingElement) -> Quotient:
    return Quotient(as_term(value), Ratio(value))


def constant(value: Fraction | int) -> Quotient:
    return polynomial(from_fraction(value))


ZERO, ONE = constant(0), constant(1)


class LogPoint(Derivation):
    """u > 0, and its logarithm."""

    def __init__(self, u: Quotient, log: Quotient, *earlier: Derivation, facts: Callable[[], Premises] = tuple) -> None:
        super().__init__(u, log, *earlier, facts=facts)
        self.u, self.log = u, log

    def beside(self, other: LogPoint) -> dict[str, Term]:
        """The two under the letters of the laws."""
        return {"y": self.u.term, "r": self.log.term, "z": other.u.term, "w": other.log.term}

    def __mul__(self, other: LogPoint) -> LogPoint:
        u, log = self.u * other.u, self.log + other.log
        return LogPoint(u, log, self, other, facts=lambda: [laws.points_multiply(**self.beside(other))])

    def __truediv__(self, other: LogPoint) -> LogPoint:
        u, log = self.u / other.u, self.log - other.log
        return LogPoint(u, log, self, other, facts=lambda: [laws.points_divide(**self.beside(other))])

    def times_power(self, other: LogPoint, k: int) -> LogPoint:
        if abs(k) <= 1:
            return self if k == 0 else self / other if k < 0 else other if self is ORIGIN else self * other
        half = int(k / 2)
        return self.times_power(other, k - 2 * half).times_power((other * other).in_lowest_terms(), half)

    def at(self, u: Quotient, log: Quotient) -> LogPoint:
        """The same point, under other terms for the same ratios."""
        same = (self, self.u.as_(u.term), self.log.as_(log.term))
        return LogPoint(u, log, *same, facts=lambda: [laws.equal_arguments(y=self.u.term, z=u.term)])

    def in_lowest_terms(self) -> LogPoint:
        return self.at(self.u.in_lowest_terms(), self.log.in_lowest_terms())


ORIGIN = LogPoint(ONE, ZERO, facts=lambda: [sign_of_ln(y=1)])
