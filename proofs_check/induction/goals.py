"""Proofs of claims. The goal is read from the claim's own statement, so a script cannot choose what it shows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, cast

from proofs_check.induction.definitions import entry, is_index, is_point, power
from proofs_check.induction.notation import k, r
from proofs_check.induction.script import Changes, Proof, calls, lemma, symbol, unfold, without_vacuous_cases
from specs.checks import Check
from specs.claim import Claim, Part
from specs.kernel import rules
from specs.kernel.rules import Theorem
from specs.kernel.statements.reading import Goal, UnboundedReading
from specs.kernel.terms import Function, Symbol, Term, all_of, implies
from specs.vocabulary.statements import BoundedFormula, FormulaCheck, formula

_INDEX = Symbol("index", (), "Int")()


class Quantifier:
    """One "some" or "every" of a claim."""

    def __init__(self, call: Term, reading: UnboundedReading) -> None:
        self._call, self._reading, self._choice = call, reading, reading.choices[call.head]
        # An example for "some", and a counterexample for "every", if there is one.
        self.witness = self._choice(*call.arguments)

    def body(self, value: Term) -> Term:
        return self._choice.body.substitute(self._given(value))

    def at(self, value: Term, *inner_values: Term) -> Iterator[Theorem]:
        """This quantifier at `value`, and those inside it at the further values."""
        yield unfold(self._call)
        yield rules.instantiate(rules.choice(self._choice), self._given(value))
        if inner_values:
            for inner in _quantifiers([self.body(value)], self._reading):
                yield from inner.at(*inner_values)

    def _given(self, value: Term) -> Changes:
        variables = (*self._choice.parameters, self._choice.chosen)
        return dict(zip(variables, (*self._call.arguments, value), strict=True))


def _quantifiers(terms: Sequence[Term], reading: UnboundedReading) -> list[Quantifier]:
    return [Quantifier(call, reading) for call in calls(terms) if call.head in reading.choices]


@lemma
def power_is_nonzero(proof: Proof) -> None:
    proof.assume(r != 0)
    proof.show(power(r, k) != 0, pattern=power(r, k))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(r, k)), hypothesis(k=k - 1))


class ClaimProof(Proof):
    """A proof whose statement is given. Of the functions in it, only the quantifiers are unfolded."""

    def __init__(self, goal: Goal, reading: UnboundedReading) -> None:
        super().__init__()
        self.assume(*goal.premises)
        self.show(goal.conclusion)
        self._reading = reading
        self._tabulated = cache(self._tabulate)

    def quantifiers(self, *within: Term) -> list[Quantifier]:
        """The outermost ones, from left to right, in the statement or in the terms given."""
        return _quantifiers(within or [*self.premises, self.conclusion], self._reading)

    def points(self, *within: Term) -> list[Term]:
        """Likewise the points that are given by their coordinates."""
        found = calls(within or [*self.premises, self.conclusion])
        return [call for call in found if call.head in self._reading.tables]

    def coordinate(self, point: Term, index: Term) -> Theorem:
        """Such a point has n bits, and the one at `index` is as the statement gives it."""
        table = cast(Function, point.head)
        given = dict(zip(table.parameters, point.arguments, strict=True))
        return rules.instantiate(self._tabulated(table), {**given, symbol(_INDEX): index})

    def has_value(self, needs: Term, name: str) -> Theorem:
        """Nothing divides by 0, or the like. The hints that are given for every case serve here too."""
        proof = Proof()
        proof.show(needs)
        proof.using(power_is_nonzero, *(hint for hint in self._shared if not isinstance(hint, Mapping)))
        return proof.check(name)

    def _tabulate(self, table: Function) -> Theorem:
        count, proof = table.parameters[0], Proof()
        listed = table(*(parameter() for parameter in table.parameters))
        stated = self._reading.tables[table].substitute({count: count() - _INDEX})
        proof.assume(count() >= 0)
        proof.show(is_point(listed, count()), implies(is_index(_INDEX, count()), entry(listed, _INDEX) == stated))
        hypothesis = proof.induct(count())
        proof.using(hypothesis(**{count.name: count() - 1, "index": _INDEX - 1}))
        return proof.check(f"{table.name} lists its coordinates")

    def _unfolds(self, call: Term) -> bool:
        return call.head in self._reading.choices


@dataclass(frozen=True, kw_only=True)
class Induction(FormulaCheck):
    """A statement in the vocabulary, for every n. `letters` stand for its variables in `script`."""

    engine = "induction"

    part: str
    bounded: BoundedFormula  # finds the counterexample when a proof fails
    letters: Sequence[Term]
    script: Callable[[ClaimProof], None]

    def prove(self, statement: Callable[..., Any]) -> Theorem:
        reading = UnboundedReading()
        goal = reading.goal(formula(statement), self.letters)
        try:
            self.script(proof := ClaimProof(goal, reading))
        except ValueError as error:
            raise rules.Rejected(f"{self.part}: the script does not fit the statement: {error}") from error
        if goal.has_value:
            proof.using(proof.has_value(all_of(goal.has_value), f"{self.part} has a value everywhere"))
        theorem = without_vacuous_cases(proof.check(self.part))
        return rules.showing(theorem, implies(all_of(goal.premises), goal.conclusion))


# Every proof that has been written, so that one in a user's file runs whatever name it has there.
WRITTEN: list[Induction] = []


def with_proofs(claim: Claim, proofs: Sequence[Induction]) -> Claim:
    """The claim with each of these proofs among the checks of the part that it proves."""

    def checks(part: Part) -> list[Check]:
        stated = {id(check) for check in part.checks}
        return [*part.checks, *(each for each in proofs if id(each.bounded) in stated and id(each) not in stated)]

    return replace(claim, parts=[replace(part, checks=checks(part)) for part in claim.parts])


def proves(claim: Claim, name: str, *letters: Term) -> Callable[[Callable[[ClaimProof], None]], Induction]:
    """The statement and its negative control are those of the part's bounded check."""
    checks = [check for part in claim.parts if part.name == name for check in part.checks]
    stated = [check for check in checks if isinstance(check, BoundedFormula)]
    if len(stated) != 1:
        raise ValueError(f"to be proved, {claim.id}.{name} needs exactly one statement in the vocabulary")
    (bounded,) = stated

    def record(script: Callable[[ClaimProof], None]) -> Induction:
        part = f"{claim.id}.{name}"
        proof = Induction(
            bounded.statement, control=bounded.control, bounded=bounded, part=part, letters=letters, script=script
        )
        WRITTEN.append(proof)
        return proof

    return record
