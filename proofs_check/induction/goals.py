"""Proofs of claims. The goal is read from the claim's own statement, so a script cannot choose what it shows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, wraps
from typing import Any, cast

from proofs_check.induction.definitions import entry, is_index, is_point, power
from proofs_check.induction.notation import k, n, r
from proofs_check.induction.script import Changes, Proof, calls, concluded, lemma, symbol, unfold, without_vacuous_cases
from specs.checks import Check
from specs.claim import Claim, Part
from specs.kernel import rules
from specs.kernel.rules import Theorem
from specs.kernel.statements.goals import confirm, goal, truth_of
from specs.kernel.statements.phrases import Phrase
from specs.kernel.statements.reading import LIMITS, letter, read
from specs.kernel.terms import Choice, Function, Symbol, Term, all_of, implies
from specs.verdicts import Undecided
from specs.vocabulary.statements import BoundedFormula, FormulaCheck, formula

_INDEX = Symbol("index", (), "Int")()


class Quantifier:
    """One "some" or "every" of a claim."""

    def __init__(self, call: Term) -> None:
        name, body = _name(call).replace("exists", "witness"), cast(Function, call.head).body
        self._call, self._choice = call, next(cast(Choice, each) for each in body.symbols if each.name == name)
        # An example for "some", and a counterexample for "every", if there is one.
        self.witness = self._choice(*call.arguments)

    def body(self, value: Term) -> Term:
        return self._choice.body.substitute(self._given(value))

    def at(self, value: Term, *inner_values: Term) -> Iterator[Theorem]:
        """This quantifier at `value`, and those inside it at the further values."""
        yield unfold(self._call)
        yield rules.instantiate(rules.choice(self._choice), self._given(value))
        if inner_values:
            for inner in _quantifiers([self.body(value)]):
                yield from inner.at(*inner_values)

    def _given(self, value: Term) -> Changes:
        variables = (*self._choice.parameters, self._choice.chosen)
        return dict(zip(variables, (*self._call.arguments, value), strict=True))


def _name(call: Term) -> str:
    """The kernel calls the function of a quantifier exists_…, and that of a point table_…."""
    return cast(Function, call.head).name


def _quantifiers(terms: Sequence[Term]) -> list[Quantifier]:
    return [Quantifier(call) for call in calls(terms) if _name(call).startswith("exists_")]


@lemma
def power_is_nonzero(proof: Proof) -> None:
    proof.assume(r != 0)
    proof.show(power(r, k) != 0, pattern=power(r, k))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(r, k)), hypothesis(k=k - 1))


class ClaimProof(Proof):
    """A proof whose statement is given. Of the functions in it, only the quantifiers are unfolded."""

    def __init__(self, premises: Sequence[Term], conclusion: Term) -> None:
        super().__init__()
        self.assume(*premises)
        self.show(conclusion)
        self._tabulated = cache(self._tabulate)

    def quantifiers(self, *within: Term) -> list[Quantifier]:
        """The outermost ones, from left to right, in the statement or in the terms given."""
        return _quantifiers(within or [*self.premises, self.conclusion])

    def points(self, *within: Term) -> list[Term]:
        """Likewise the points that are given by their coordinates."""
        found = calls(within or [*self.premises, self.conclusion])
        return [call for call in found if _name(call).startswith("table_")]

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
        leading = table.body.arguments[1].arguments[0]
        stated = leading.substitute({count: count() - _INDEX})
        proof.assume(count() >= 0)
        proof.show(is_point(listed, count()), implies(is_index(_INDEX, count()), entry(listed, _INDEX) == stated))
        hypothesis = proof.induct(count())
        proof.using(hypothesis(**{count.name: count() - 1, "index": _INDEX - 1}))
        return proof.check(f"{table.name} lists its coordinates")

    def _unfolds(self, call: Term) -> bool:
        return _name(call).startswith("exists_")


@dataclass(frozen=True, kw_only=True)
class Induction(FormulaCheck):
    """A statement in the vocabulary, for every n. `letters` stand for its variables in `script`."""

    engine = "induction"

    part: str
    bounded: BoundedFormula  # finds the counterexample when a proof fails
    letters: Sequence[Term]
    script: Callable[[ClaimProof], None]

    def prove(self, statement: Callable[..., Any]) -> Theorem:
        said = truth_of(statement)
        stated = formula(wraps(statement)(lambda **_: said))  # the same phrases, so that each is read once
        renamed = self._renaming(stated.variables)
        whole, needs = read(said)
        ranges = [limit.substitute(renamed) for x in renamed if x in whole.symbols for limit in LIMITS[x]]
        premise, conclusion = (read(each).term.substitute(renamed) for each in (stated.premise, stated.conclusion))
        premises = [n >= 0, *ranges, premise]  # an induction on n starts at 0
        try:
            self.script(proof := ClaimProof(premises, conclusion))
        except ValueError as error:
            raise rules.Rejected(f"{self.part}: the script does not fit the statement: {error}") from error
        shown = []
        if needs:
            has_value = implies(all_of([n >= 1, *ranges]), all_of(needs).substitute(renamed))
            shown.append(proof.has_value(has_value, f"{self.part} has a value everywhere"))
            proof.using(*shown)
        shown.append(
            rules.showing(without_vacuous_cases(proof.check(self.part)), implies(all_of(premises), conclusion))
        )
        back = {symbol(ours): theirs() for theirs, ours in renamed.items()}
        return confirm(said, [concluded(goal(said), *(rules.instantiate(each, back) for each in shown))])[0]

    def _renaming(self, variables: Mapping[str, type[Phrase]]) -> Changes:
        """The script's letter for each of the kernel's."""
        theirs = [letter(kind, name) for name, kind in variables.items()]
        heads = {each.head for each in (*self.letters, n) if type(each.head) is Symbol}
        if [x.sort for x in theirs] != [x.sort for x in self.letters] or len(heads) != len(theirs) + 1:
            raise Undecided(f"the proof needs one letter for each of {', '.join(variables)}")
        return dict(zip(theirs, self.letters, strict=True))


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
