"""The reading of a formula over the reals. Reading a term proves that it has a value, or is Undecided. Trusted.

Where a Min, a Max or a guard can go both ways, the proof splits into the two cases.
"""

import operator
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import partial

from proofs_check.induction.kernel.formulas.algebra import ONE, ZERO, Ratio, constant
from proofs_check.induction.kernel.formulas.facts import RESOURCE_LIMITS, Facts
from specs.symbolic import Given
from specs.verdicts import Undecided
from specs.vocabulary.analysis import floor, log2
from specs.vocabulary.arithmetic import Undefined
from specs.vocabulary.intervals import Enclosure
from specs.vocabulary.ranges import is_evidently_whole, is_whole, limits
from specs.vocabulary.terms import Number, Term, Truth, extreme, if_else
from specs.vocabulary.text import text

LARGEST_DEGREE = 64
_RING = {"plus": operator.add, "minus": operator.sub, "times": operator.mul}
_CONNECTIVES = {"and": "and", "or": "or", "implies": "=>"}
_COMPARISONS = {"at_most": "<=", "equal": "="}


class NotShown(Undecided):
    """`suspect` holds the values of the variables in the last model that Z3 found."""

    def __init__(self, reason: str, suspect: dict[str, Fraction]) -> None:
        super().__init__(reason)
        self.suspect = suspect


class NoValue(Undecided):
    """A term may have none."""


class _Split(Exception):
    """Holds a condition that can go both ways."""


def prove(given: Given) -> None:
    """Raises NotShown unless the conclusions follow."""
    premises = [*(limit for variable in given.variables for limit in limits(variable)), *given.premises]
    _take_steps(
        _Reals(),
        [
            *(partial(_Reals.assume, premise=premise) for premise in premises),
            *(partial(_Reals.recall_tangent, pair=pair) for pair in given.tangents),
            *(partial(_Reals.conclude, conclusion=conclusion) for conclusion in given.conclusions),
        ],
    )


def _take_steps(reals: "_Reals", steps: Sequence[Callable[["_Reals"], None]]) -> None:
    for index, step in enumerate(steps):
        try:
            step(reals)
        except _Split as split:
            for holds in (True, False):
                _take_steps(reals.supposing(split.args[0], holds), steps[index:])
            return
        except (Undecided, Undefined) as failure:
            suspect = dict(reals.model)
            if not (reals.decided and reals.entails("false")):  # unless this case cannot arise
                raise NotShown(str(failure), suspect) from failure
            return


class _Reals(Facts):
    def __init__(self) -> None:
        super().__init__()
        self.decided: dict[str, bool] = {}
        self.numbers: dict[int, tuple[Term, Ratio]] = {}

    def supposing(self, condition: str, holds: bool) -> "_Reals":
        case = _Reals()
        vars(case).update({name: copy(value) for name, value in vars(self).items()})
        case.known.append(condition if holds else f"(not {condition})")
        case.decided[condition] = holds
        return case

    def assume(self, premise: Truth) -> None:
        self.known.append(self._formula(premise))

    def recall_tangent(self, pair: tuple[Number, Number]) -> None:
        point, touching = ((self._number(u), self._log(u)) for u in pair)
        self.known.append(self.tangent(point, touching))

    def conclude(self, conclusion: Truth) -> None:
        forms = [self._formula(conclusion)]
        plain = conclusion.args[0] if conclusion.op == "not" else conclusion
        if plain.op in _COMPARISONS and isinstance(plain.args[0], Number):
            sides = [self._number(side) for side in plain.args]
            if any(map(self._has_a_power, sides)) and all(map(self.is_positive, sides)):
                logged = self.compare(self.log(sides[0]), _COMPARISONS[plain.op], self.log(sides[1]))
                forms.append(logged if plain is conclusion else f"(not {logged})")
        # The forms are equivalent, so any one of them gives all.
        if not self.entails(f"(or false {' '.join(forms)})", RESOURCE_LIMITS):
            raise Undecided(f"Z3 does not prove {text(conclusion)}")
        self.known += forms

    def _has_a_power(self, side: Ratio) -> bool:
        powers = {str(x) for meaning, x in self.unknowns.items() if meaning.startswith("exp ")}
        return any(str(factor) in powers for factor, _ in side.factors()[1])

    def _decide(self, condition: str) -> bool:
        if condition not in self.decided:
            holds = self.entails(condition)
            if not (holds or self.entails(f"(not {condition})")):
                raise _Split(condition)
            self.decided[condition] = holds
        return self.decided[condition]

    def _formula(self, relation: Term) -> str:
        match relation.op, relation.args:
            case "constant", (value,):
                return "true" if value else "false"
            case "not", (x,):
                return f"(not {self._formula(x)})"
            case op, (Number() as x, y) if op in _COMPARISONS:
                return self.compare(self._number(x), _COMPARISONS[op], self._number(y))
            case "equal", (x, y):
                return f"(= {self._formula(x)} {self._formula(y)})"
            case op, (x, y) if op in _CONNECTIVES:
                first = self._formula(x)
                try:
                    return f"({_CONNECTIVES[op]} {first} {self._formula(y)})"
                except Undecided:
                    if self._decide(first) != (op == "or"):  # then the first operand does not guard the second
                        raise
                    return "false" if op == "and" else "true"
        raise Undecided(f"Z3 cannot read {relation.op}")

    def _number(self, term: Number) -> Ratio:
        if id(term) not in self.numbers:
            value = self._translate(term)
            if term.op in ("exp", "power", "log") and not term.free and value.value is None:
                self.enclose(value, Enclosure({}).of(term))
            self.numbers[id(term)] = term, value  # holding the term keeps its id from being reused
        return self.numbers[id(term)][1]

    def _translate(self, term: Number) -> Ratio:
        match term.op, term.args:
            case "constant", (value,):
                return constant(value)
            case "variable", (name,):
                return self.unknown(f"variable {name}", is_whole=is_whole(term))
            case op, (x, y) if op in _RING:
                result: Ratio = _RING[op](self._number(x), self._number(y))
                return result
            case "over", (x, y):
                return self._number(x) * self._whole_power(y, -1)
            case "power", (x, y):
                return self._power(x, y)
            case "log", (x,):
                return self._log(x)
            case "exp", (x,):
                return self.exp(self._number(x))
            case "if_else", (condition, x, y):
                # Where the two sides of a Min or Max are equal either will do, which saves a case.
                if extreme(term) and self.entails(self._formula(condition.args[0] >= condition.args[1])):
                    return self._number(y)
                return self._number(x if self._decide(self._formula(condition)) else y)
            case "floor", (x,):
                return self._floor(self._number(x))
            case "floor_log", (x,) if is_evidently_whole(x):
                return self._number(if_else(x > 0, floor(log2(x)), -1))
        raise Undecided(f"Z3 cannot read {text(term)}")

    def _log(self, x: Number) -> Ratio:
        if not self.is_positive(self._number(x)):
            raise NoValue(f"the premises do not show that {text(x)} > 0")
        return self.log(self._number(x))

    def _whole_power(self, x: Number, k: int) -> Ratio:
        if k < 0 and not self.is_nonzero(self._number(x)):
            raise NoValue(f"the premises do not show that {text(x)} ≠ 0")
        return self._number(x) ** k

    def _power(self, x: Number, y: Number) -> Ratio:
        base, t = self._number(x), self._number(y)
        if t.value is not None and t.value.denominator == 1 and abs(t.value) <= LARGEST_DEGREE:
            return self._whole_power(x, int(t.value))
        if self.is_positive(base) or not self._decide(self.compare(base, "=", ZERO)):
            if is_evidently_whole(y) and not self._decide(self.compare(base, ">", ZERO)):
                return self.unknown(f"power {base} {t}")  # of a negative number: it has a value, and no more is known
            return self.exp(t * self._log(x))
        if not self.entails(self.compare(t, ">=", ZERO)):
            raise NoValue(f"the premises do not show that {text(x)} ≠ 0")
        return ONE if self._decide(self.compare(t, "=", ZERO)) else ZERO

    def _floor(self, x: Ratio) -> Ratio:
        k = self.unknown(f"floor {x}", is_whole=True)
        self.known += [self.compare(k, "<=", x), self.compare(x, "<", k + ONE)]
        return k
