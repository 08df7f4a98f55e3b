"""Binary digits."""

from proofs_check.induction.definitions import floor_log, is_index, shifted, two_to
from proofs_check.induction.library.numbers import logarithm_brackets
from proofs_check.induction.notation import k, n, s, t, when
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term


def digit(s: Term, k: Term) -> Term:
    return shifted(s, k) % 2 == 1


@lemma
def two_to_outgrows(proof: Proof) -> None:
    proof.show(two_to(k) > k, two_to(k) >= 1, pattern=two_to(k))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1))


@lemma
def shifts_commute(proof: Proof) -> None:
    proof.assume(k > 0)
    proof.show(shifted(s, k) == shifted(s // 2, k - 1))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1), unfold(shifted(s, 0)))


@lemma
def small_numbers_shift_to_zero(proof: Proof) -> None:
    proof.assume(s >= 0, s < two_to(k))
    proof.show(shifted(s, k) == 0)
    hypothesis = proof.induct(k)
    proof.using(hypothesis(s=s // 2, k=k - 1), shifts_commute())


@defined("Int", on=k)
def place_apart(s: Term, t: Term, k: Term) -> Term:
    """The highest place below k at which s and t differ."""
    return when(k > 0, when(digit(s, k - 1) != digit(t, k - 1), k - 1, place_apart(s, t, k - 1)), 0)


@lemma
def equal_shifts_hide_a_different_digit(proof: Proof) -> None:
    place = place_apart(s, t, k)
    proof.assume(s != t, shifted(s, k) == shifted(t, k))
    proof.show(is_index(place, k), digit(s, place) != digit(t, place))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1))


@lemma
def numbers_differ_in_a_digit(proof: Proof) -> None:
    places = floor_log(n) + 1
    place = place_apart(s, t, places)
    proof.assume(is_index(s, n + 1), is_index(t, n + 1), s != t)
    proof.show(is_index(place, n), place <= floor_log(n), digit(s, place) != digit(t, place))
    proof.using(logarithm_brackets(s=n), two_to_outgrows, equal_shifts_hide_a_different_digit(k=places))
    proof.using(small_numbers_shift_to_zero(k=places), small_numbers_shift_to_zero(s=t, k=places))


@lemma
def logarithm_keeps_order(proof: Proof) -> None:
    proof.assume(s <= t)
    proof.show(floor_log(s) >= -1, floor_log(s) <= floor_log(t))
    hypothesis = proof.induct(t)
    proof.using(hypothesis(s=s // 2, t=t // 2), hypothesis(s=0, t=t // 2), unfold(floor_log(s)), unfold(floor_log(t)))
    proof.using(unfold(floor_log(0)))
