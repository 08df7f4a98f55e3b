"""The search for a proof of a formula. It reads each term as a ratio, which needs a proof that the term has a value.

Where a Min, a Max or a guard can go both ways, it splits into the two cases.
"""

import math
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import partial

from proofs_check.induction.definitions import power
from proofs_check.induction.formulas import laws
from proofs_check.induction.formulas.algebra import LETTERS
from proofs_check.induction.formulas.facts import RESOURCE_LIMITS, Facts, SharedWork, in_order
from proofs_check.induction.formulas.steps import (
    ONE,
    ZERO,
    Derivation,
    Expression,
    Quotient,
    all_facts,
    connected,
    constant,
)
from proofs_check.induction.notation import floor, ln, real
from proofs_check.induction.script import concluded, from_facts, symbol, unfold
from specs.kernel import rules, terms
from specs.kernel.rules import Theorem
from specs.kernel.solver import Effort
from specs.kernel.statements import goals, phrases
from specs.kernel.statements.abbreviations import log2
from specs.kernel.statements.phrases import Amount, Number, Phrase, Truth, if_else, number
from specs.kernel.statements.reading import read
from specs.kernel.terms import all_of
from specs.symbolic import Given
from specs.verdicts import Undecided
from specs.vocabulary.arithmetic import fraction
from specs.vocabulary.structure import extreme, in_range, limits, variables_of
from specs.vocabulary.text import text

LARGEST_DEGREE = 64
_RING = {"plus": "+", "minus": "-", "times": "*"}
_CONNECTIVES = {"and": "and", "or": "or", "implies": "=>"}
_COMPARISONS = {"at_most": "<=", "equal": "="}
_FALSE = Expression(terms.Term(False))


class NotShown(Undecided):
    """`suspect` holds the values of the variables in the last model that Z3 found."""

    def __init__(self, reason: str, suspect: dict[str, Fraction]) -> None:
        super().__init__(reason)
        self.suspect = suspect


class NoValue(Undecided):
    """A term may have none."""


class _Split(Exception):
    """Holds a condition that can go both ways."""


def _term(word: Phrase) -> terms.Term:
    return read(word).term


def prove(given: Given) -> Theorem:
    """Raises NotShown unless the conclusions follow."""
    variables, search = variables_of(given), SharedWork()
    premises = [*(limit for x in variables for limit in limits(x)), *given.premises]
    _take_steps(
        _Reals(search, variables),
        [
            *(partial(_Reals.assume, premise=premise) for premise in premises),
            *(partial(_Reals.recall_tangent, pair=pair) for pair in given.tangents),
            *(partial(_Reals.conclude, conclusion=conclusion) for conclusion in given.conclusions),
        ],
    )
    try:
        return _put_together(search, goals.goal(given))
    except rules.Rejected as rejected:
        raise NotShown(f"the kernel does not accept the proof that was found ({rejected})", {}) from None


def _put_together(search: SharedWork, goal: terms.Term) -> Theorem:
    found = list(all_facts(search.steps))
    identities = {each.text: each for each in found if isinstance(each, terms.Term)}
    facts = list({each.statement.text: each for each in found if isinstance(each, Theorem)}.values())
    facts.append(from_facts([], show=all_of(list(identities.values())), effort=Effort("qfnra-nlsat")))
    meanings: dict[terms.Symbol, terms.Term] = {}
    for place, meaning in search.meanings.values():
        meanings[symbol(LETTERS[place])] = meaning.substitute(meanings)
    named = [LETTERS[place] == meaning for place, meaning in search.meanings.values()]
    return concluded(goal, rules.instantiate(from_facts(facts, *named, show=goal), meanings))


def _take_steps(reals: "_Reals", steps: Sequence[Callable[["_Reals"], None]]) -> None:
    for index, step in enumerate(steps):
        try:
            step(reals)
        except _Split as split:
            for holds in (True, False):
                _take_steps(reals.supposing(split.args[0], holds), steps[index:])
            return
        except Undecided as failure:
            met = reals.search.last_met
            if not (reals.decided and reals.entails(_FALSE)):  # unless this case cannot arise
                reals.search.last_met = met
                raise NotShown(str(failure), reals.suspect()) from failure
            return


class _Reals(Facts):
    def __init__(self, search: SharedWork, variables: Sequence[Number]) -> None:
        super().__init__(search)
        self.variables = variables
        self.decided: dict[str, bool] = {}
        self.numbers: dict[str, Quotient] = {}

    def supposing(self, condition: Expression, holds: bool) -> "_Reals":
        case = copy(self)
        vars(case).update(
            {name: copy(each) for name, each in vars(self).items() if isinstance(each, list | dict | set)}
        )
        case.known.append(condition if holds else connected("not", condition))
        case.decided[condition.term.text] = holds
        return case

    def suspect(self) -> dict[str, Fraction]:
        model, letters = self.search.model(), {x.args[0]: real(_term(x)).text for x in self.variables}
        return {name: model[letter] for name, letter in letters.items() if letter in model}

    def assume(self, premise: Truth) -> None:
        self.known.append(self._formula(premise))

    def recall_tangent(self, pair: tuple[Amount, Amount]) -> None:
        self.known.append(self.tangent(*(self.log(self._positive(number(u))) for u in pair)))

    def conclude(self, conclusion: Truth) -> None:
        forms = [goal := self._formula(conclusion)]
        plain = conclusion.args[0] if conclusion.op == "not" else conclusion
        if plain.op in _COMPARISONS and isinstance(plain.args[0], Number):
            sides = [self._number(side) for side in plain.args]
            if any(map(self._has_a_power, sides)) and all(map(self.is_positive, sides)):
                left, right = map(self.log, sides)
                logged = self.compare(left.log, _COMPARISONS[plain.op], right.log)
                forms.append(
                    Expression(logged.term if plain is conclusion else ~logged.term, logged, in_order(left, right))
                )
                goal = connected("or", *forms)  # the forms are equivalent, so either gives both
        if not self.entails(goal, RESOURCE_LIMITS):
            raise Undecided(f"Z3 does not prove {text(conclusion)}")
        self.known += forms

    def _has_a_power(self, side: Quotient) -> bool:
        return any(str(factor) in self.powers for factor, _ in side.ratio.factors()[1])

    def _decide(self, condition: Expression) -> bool:
        self.search.steps.append(condition)
        if condition.term.text not in self.decided:
            holds = self.entails(condition)
            if not (holds or self.entails(connected("not", condition))):
                raise _Split(condition)
            self.decided[condition.term.text] = holds
        return self.decided[condition.term.text]

    def _formula(self, relation: Phrase) -> Expression:
        self.search.steps.append(formula := self._relation(relation))
        return formula

    def _relation(self, relation: Phrase) -> Expression:
        match relation.op, relation.args:
            case "constant", (value,):
                return Expression(terms.Term(value))
            case "not", (x,):
                return connected("not", self._formula(x))
            case op, (Number() as x, y) if op in _COMPARISONS:
                compared = self.compare(self._number(x), _COMPARISONS[op], self._number(y))
                self._as_reals(_term(x), _term(y))
                return compared
            case "equal", (x, y):
                return connected("=", self._formula(x), self._formula(y))
            case op, (x, y) if op in _CONNECTIVES:
                first = self._formula(x)
                try:
                    return connected(_CONNECTIVES[op], first, self._formula(y))
                except Undecided:
                    if self._decide(first) != (op == "or"):  # then the first operand does not guard the second
                        raise
                    return Expression(terms.Term(op != "and"))
        raise Undecided(f"Z3 cannot read {relation.op}")

    def _as_reals(self, i: terms.Term, j: terms.Term) -> None:
        if i.sort == j.sort == "Int":
            self.search.steps.append(Derivation(facts=lambda: [laws.compares_as_reals(i=i, j=j, y=real(i), z=real(j))]))

    def _number(self, word: Number) -> Quotient:
        if (term := _term(word)).text not in self.numbers:
            self.numbers[term.text] = self._translate(word, term)
        return self.numbers[term.text]

    def _translate(self, word: Number, term: terms.Term) -> Quotient:
        """`term` is the kernel's reading of the word."""
        match word.op, word.args:
            case "constant", (value,):
                return constant(value)
            case "variable", _:
                unknown = self.unknown(term)
                if not in_range(type(word), 0):  # by its limits, which are the first premises
                    self.signs[str(unknown.ratio.top)] = 1
                return unknown
            case op, (x, y) if op in _RING:
                return self._number(x).combined(_RING[op], self._number(y))
            case "over", (x, y):
                return self._number(x) / self._nonzero(y)
            case "power", (x, y):
                return self._whole_power(x, y, term) if _term(y).sort == "Int" else self._power(x, y, term)
            case "log", (x,):
                return self._log(x)
            case "exp", (x,):
                return self.exp(self._number(x))
            case "if_else", (condition, x, y):
                # Where the two sides of a Min or Max are equal either will do, which saves a case.
                formula = self._formula(condition)
                is_second = extreme(word) and self.entails(self._formula(condition.args[0] >= condition.args[1]))
                branch = self._number(x if not is_second and self._decide(formula) else y)
                given = dict(zip(("case", "i", "j"), term.arguments, strict=True))
                return branch.as_(
                    real(term), facts=lambda: [laws.branches_as_reals(**given)] if term.sort == "Int" else []
                )
            case "floor", (x,):
                return self._floor(self._number(x))
            case "floor_log", (x,):
                spelled = self._number(if_else(x > 0, phrases.floor(log2(x)), -1))
                return spelled.as_(
                    real(term),
                    facts=lambda: [laws.floor_log_is_a_floor(s=_term(x), y=real(_term(x)))],
                )
        raise Undecided(f"Z3 cannot read {text(word)}")

    def _positive(self, x: Number) -> Quotient:
        if not self.is_positive(self._number(x)):
            raise NoValue(f"the premises do not show that {text(x)} > 0")
        return self._number(x)

    def _nonzero(self, x: Number) -> Quotient:
        if not self.is_nonzero(self._number(x)):
            raise NoValue(f"the premises do not show that {text(x)} ≠ 0")
        return self._number(x)

    def _log(self, x: Number) -> Quotient:
        point = self.log(self._positive(x))
        return point.log.as_(ln(point.u.term), point)

    def _is_zero(self, base: Quotient) -> bool:
        return not self.is_positive(base) and self._decide(self.compare(base, "=", ZERO))

    def _power_of_zero(self, x: Number, t: Quotient) -> Quotient:
        if not self.entails(self.compare(ZERO, "<=", t)):
            raise NoValue(f"the premises do not show that {text(x)} ≠ 0")
        return ONE if self._decide(self.compare(t, "=", ZERO)) else ZERO

    def _power(self, x: Number, y: Number, term: terms.Term) -> Quotient:
        t = self._number(y)
        return (self._power_of_zero(x, t) if self._is_zero(self._number(x)) else self.exp(t * self._log(x))).as_(
            term, t
        )

    def _whole_power(self, x: Number, y: Number, term: terms.Term) -> Quotient:
        base, t, k = self._number(x), self._number(y), _term(y)
        inverse, value = term.arguments[2].arguments[0], t.ratio.value
        self._as_reals(k, terms.Term(0))
        if value is not None and abs(value) <= LARGEST_DEGREE:
            self._as_reals(k, terms.Term(int(value)))
            factor, result = base if value >= 0 else (ONE / self._nonzero(x)).as_(inverse), ONE
            for count in range(int(abs(value)) + 1):
                call = power(factor.term, count)
                result = (factor * result if count else ONE).as_(call, facts=lambda call=call: [unfold(call)])  # type: ignore[misc]
            same = partial(laws.equal_exponents, i=k, j=int(value), y=base.term, z=inverse)
            return result.as_(term, base, t, facts=lambda: [same()])
        if self._is_zero(base):
            return self._power_of_zero(x, t).as_(term, facts=lambda: [laws.power_of_zero(y=base.term, k=k)])
        if not self._decide(self.compare(ZERO, "<", base)):
            return self.unknown(term)  # of a negative number: it has a value, and no more is known
        law = partial(laws.whole_power_is_an_exponential, y=base.term, z=inverse, k=k, w=t.term)
        return self.exp(t * self._log(x)).as_(term, facts=lambda: [law()])

    def _floor(self, x: Quotient) -> Quotient:
        if (around := self.around(x)) is not None:
            low = math.floor(fraction(around.mid()))
            if self.entails(
                connected("and", self.compare(constant(low), "<=", x), self.compare(x, "<", constant(low + 1)))
            ):
                return constant(low).as_(real(floor(x.term)), facts=lambda: [laws.floor_is_known(k=low, y=x.term)])
        lowest = x.in_lowest_terms()
        brackets = Derivation(lowest, facts=lambda: [laws.floor_brackets(y=x.term, z=lowest.term)])
        k = self.unknown(floor(lowest.term)).as_(real(floor(x.term)), brackets)
        self.known += [self.compare(k, "<=", x), self.compare(x, "<", k + ONE)]
        return k
