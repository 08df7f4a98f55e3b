"""Inequalities about numbers, by the kernel. So a claim that is proved need not trust `kernel/formulas/`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from proofs_check.induction.definitions import power
from proofs_check.induction.kernel import rules
from proofs_check.induction.kernel.reading import UnboundedReading, letter_for
from proofs_check.induction.kernel.rules import Theorem
from proofs_check.induction.kernel.terms import Term, all_of, implies
from proofs_check.induction.library.analysis import (
    ln_keeps_order,
    ln_of_power,
    ln_of_product,
    ln_of_quotient,
    ln_undoes_exp,
    sign_of_ln,
)
from proofs_check.induction.script import PlainProof, unfold
from specs.checks import Check
from specs.claim import Claim
from specs.symbolic import Formulas, Inequality, implications
from specs.vocabulary import Number
from specs.vocabulary.ranges import variables_of


def logarithm_of(x: Term) -> Iterator[Theorem]:
    """ln x, by the way in which x is built."""
    yield sign_of_ln(y=x)
    parts = x.arguments
    if x.head == "*":
        yield ln_of_product(y=parts[0], z=parts[1], w=x)
    elif x.head == "/":
        yield ln_of_quotient(y=parts[0], z=parts[1])
    elif x.head == "exponential":
        yield ln_undoes_exp(y=parts[0])
        parts = ()
    elif x.head is power.function:
        yield from (ln_of_power(y=parts[0], k=parts[1]), unfold(power(parts[0], 0)))
        parts = parts[:1]
    elif x.head == "ite":
        parts = parts[1:]
    else:
        parts = ()
    for part in parts:
        yield from logarithm_of(part)


def by_logarithms(conclusion: Term) -> Iterator[Theorem]:
    """Each logarithm is taken apart, and so is that of both sides of a comparison of powers."""
    pending, seen = [conclusion], set()
    while pending:
        if (term := pending.pop()).text not in seen:
            seen.add(term.text)
            pending += term.arguments
            has_powers = power.function in term.symbols or "(exponential" in term.text
            if term.head == "logarithm":
                yield from logarithm_of(term.arguments[0])
            elif term.head in ("=", "<=") and term.arguments[0].sort == "Real" and has_powers:
                yield ln_keeps_order(y=term.arguments[0], z=term.arguments[1])
                yield from (fact for side in term.arguments for fact in logarithm_of(side))


def read(word: Number) -> Term:
    """A term of a formula, as the kernel has it."""
    return UnboundedReading().read(word, {x.args[0]: letter_for(x) for x in variables_of([word])})


@dataclass(frozen=True, kw_only=True)
class ByKernel(Check):
    """An `Inequality` of a claim, proved again from the kernel's three axioms of exp and ln."""

    engine = "induction"

    part: str
    symbolic: Inequality  # finds the counterexample when the proof fails
    hints: Callable[[Term], Iterable[Theorem]]  # for a conclusion

    def prove(self, statement: Callable[[], Formulas]) -> list[Theorem]:
        theorems = []
        for number, given in enumerate(implications(statement()), 1):
            for index, goal in enumerate(UnboundedReading().inequalities(given), 1):
                proof, shown = PlainProof(), all_of([*goal.has_value, goal.conclusion])
                proof.assume(*goal.premises)
                proof.show(shown)
                proof.using(*self.hints(shown))
                theorem = proof.check(f"{self.part} {number}.{index}")
                theorems.append(rules.showing(theorem, implies(all_of(goal.premises), shown)))
        return theorems


def by_kernel(claim: Claim, name: str, hints: Callable[[Term], Iterable[Theorem]] = by_logarithms) -> ByKernel:
    """The statement and its negative control are those of the part's own check."""
    (symbolic,) = (
        each for part in claim.parts if part.name == name for each in part.checks if isinstance(each, Inequality)
    )
    part = f"{claim.id}.{name}"
    return ByKernel(symbolic.statement, control=symbolic.control, part=part, symbolic=symbolic, hints=hints)
