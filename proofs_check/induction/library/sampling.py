"""Sampling a polynomial: its truth table, and one step of Chernoff's bound."""

import math
from collections.abc import Iterator
from fractions import Fraction

from proofs_check.induction.definitions import add, fits, looked_up, mean, over, probability, value
from proofs_check.induction.library.analysis import exp_above_tangent, exp_adds, exp_is_positive, exp_of_zero
from proofs_check.induction.library.polynomials import (
    sum_is_polynomial,
    value_of_sum,
)
from proofs_check.induction.notation import ONE, a, bit, exp, f, f0, f1, flat, fork, n, p, r, rest, w, when, y, z
from proofs_check.induction.script import Hint, Proof, algebra, defined, lemma, unfold
from specs.kernel.terms import Term, implies


@defined("RealTable", on=n)
def truth_table(f: Term, n: Term) -> Term:
    return when(n > 0, fork(truth_table(f0, n - 1), truth_table(add(f0, f1), n - 1)), flat(when(bit(f), ONE, 0)))


@lemma
def entry_of_truth_table(proof: Proof) -> None:
    table = truth_table(f, n)
    proof.assume(over(f, n))
    proof.show(fits(table, n), looked_up(table, a) == when(value(f, a), ONE, 0))
    hypothesis = proof.induct(n)
    proof.using(*(hypothesis(f=half, a=rest(a), n=n - 1) for half in (f0, add(f0, f1))))
    proof.using(sum_is_polynomial(f=f0, g=f1, n=n - 1), value_of_sum(f=f0, g=f1, a=rest(a), n=n - 1))


@lemma
def mean_of_truth_table(proof: Proof) -> None:
    proof.show(mean(truth_table(f, n), p) == probability(f, n, p))
    hypothesis = proof.induct(n)
    proof.using(unfold(mean(truth_table(f, n), p)), *(hypothesis(f=half, n=n - 1) for half in (f0, add(f0, f1))))


def chernoff_stake(now: Term, gain: Term, drift: Term) -> Term:
    """What to bet on a hit, for the potential e^now to fall by e^drift in each round and rise by e^gain at a hit."""
    return exp(now - drift) * (exp(gain) - 1)


@lemma
def chernoff_step(proof: Proof) -> None:
    """That bet covers the next potential, if 1 + z bounds the mean factor. r is 1 at a hit, which has the chance p."""
    at_miss, at_hit, after = exp(y - z), exp(y - z + w), exp(y) + chernoff_stake(y, w, z) * (r - p)
    proof.assume(p * (exp(w) - 1) <= z)
    proof.show(implies(r == 0, after >= at_miss), implies(r == 1, after >= at_hit))
    proof.using(exp_adds(y - z, z), exp_adds(y - z, w), exp_above_tangent(z), exp_is_positive(y=y - z))
    known = (at_miss > 0, exp(y) == at_miss * exp(z), exp(z) >= 1 + z, at_hit == at_miss * exp(w))
    proof.using(algebra(*known, *proof.premises, show=proof.conclusion))


def exp_from_tangent(y: Fraction, squarings: int) -> Iterator[Hint]:
    """e^y ≥ (1 + y/k)^k for k = 2^squarings, and e^y·e^−y = 1."""
    part = y / 2**squarings
    low = 1 + part
    yield from (exp_above_tangent(part), exp_adds(y, -y), exp_of_zero())
    for _ in range(squarings):
        squared = Fraction(math.floor(low**2 * 10**6), 10**6)
        yield from (exp_adds(part, part), algebra(exp(part) >= low, show=exp(part) * exp(part) >= squared))
        part, low = 2 * part, squared
    yield algebra(exp(y) >= low, exp(y) * exp(-y) == 1, show=exp(-y) <= 1 / low)
