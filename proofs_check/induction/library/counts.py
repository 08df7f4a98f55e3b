"""All that can be said of a count without knowing how it is spelled. So a lemma about one outlives a new spelling."""

from collections.abc import Iterator
from itertools import permutations

from proofs_check.induction.definitions import floor_log, power, two_to
from proofs_check.induction.library.analysis import (
    exp_is_positive,
    ln_keeps_order,
    ln_of_inverse,
    ln_of_product,
    power_is_positive,
    sign_of_ln,
)
from proofs_check.induction.library.digits import two_to_outgrows
from proofs_check.induction.library.numbers import logarithm_brackets
from proofs_check.induction.notation import ONE
from proofs_check.induction.script import Hint, algebra, unfold
from specs.kernel import rules
from specs.kernel.programs.words import exp2_above, ln_above, ln_below, power_below
from specs.kernel.rules import Theorem
from specs.kernel.terms import Choice, Function, Term

# What each rounded word rounds. That is the lower end of its range, or the upper.
EXACTLY = {each: each.body.arguments[0].arguments[0] for each in (ln_above, exp2_above)}
EXACTLY |= {each: each.body.arguments[1].arguments[1] for each in (ln_below, power_below)}


def spelled_out(*terms: Term, but: tuple[Term, ...] = ()) -> list[Theorem]:
    """The source of each count in these terms, the range of each rounded value, and the sign of what they round."""
    facts: list[Theorem] = []
    seen, pending = {term.text for term in but}, list(terms)[::-1]
    while pending:
        if (term := pending.pop()).text not in seen:
            seen.add(term.text)
            pending += term.arguments[::-1]
            if isinstance(term.head, Function) and term.head.name.startswith("code_"):
                facts.append(unfold(term))
                pending.append(facts[-1].statement)
            elif isinstance(term.head, Choice) and term.head in EXACTLY:
                given = dict(zip(term.head.parameters, term.arguments, strict=True))
                pending.append(exact := EXACTLY[term.head].substitute(given))
                facts.append(rules.instantiate(rules.choice(term.head), {**given, term.head.chosen: exact}))
            else:
                facts += _sign(term)
    return facts


def _sign(term: Term) -> Iterator[Theorem]:
    if term.head == "logarithm":
        yield sign_of_ln(y=term.arguments[0])
    elif term.head == "exponential":
        yield exp_is_positive(y=term.arguments[0])
    elif term.head is power.function:
        yield power_is_positive(r=term.arguments[0], k=term.arguments[1])
    elif term.head is floor_log.function:
        yield logarithm_brackets(s=term.arguments[0])
    elif term.head is two_to.function:
        yield two_to_outgrows(k=term.arguments[0])


def with_logarithm(term: Term, wanted: Term, but: tuple[Term, ...] = ()) -> Iterator[Theorem]:
    """The term spelled out, and how ln(wanted) stands to its other logarithms, in case the code spells it otherwise."""
    yield from (facts := spelled_out(term, but=but))
    found: dict[str, Term] = {}
    pending = [fact.statement for fact in facts]
    while pending:
        pending += (term := pending.pop()).arguments
        if term.head == "logarithm" and term.arguments[0].text != wanted.text:
            found[term.text] = term.arguments[0]
    for x in found.values():
        yield from (ln_keeps_order(y=wanted, z=x), ln_of_inverse(y=x), ln_keeps_order(y=wanted, z=ONE / x))
    for x, other in permutations(found.values(), 2):
        yield from (ln_of_product(y=x, z=other, w=wanted), ln_of_product(y=wanted, z=x, w=other))


def product_is_natural(i: Term, j: Term) -> Hint:
    return algebra(i >= 0, j >= 0, show=i * j >= 0, atoms=[i, j])


def scaled(low: Term, high: Term, factor: Term) -> Hint:
    """low·factor ≤ high·factor."""
    return product_is_natural(high - low, factor)
