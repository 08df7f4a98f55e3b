"""Logarithms and powers."""

from proofs_check.induction.definitions import floor_log, power, two_to
from proofs_check.induction.notation import HALF, i, k, p, q, r, real, s, w, y, z
from proofs_check.induction.script import Proof, defined, lemma, unfold
from specs.kernel.terms import Term


def is_dense(p: Term) -> Term:
    return (p >= HALF) & (p <= 1)


def is_probability(p: Term) -> Term:
    return (p >= 0) & (p <= 1)


@defined("Real", opaque=True)
def chance(p: Term, i: Term, k: Term) -> Term:
    """p^i q^k: the probability of i given ones and k given zeros."""
    return power(p, i) * power(q, k)


@lemma
def logarithm_brackets(proof: Proof) -> None:
    log = floor_log(s)
    proof.assume(s >= 1)
    proof.show(log >= 0, two_to(log) <= s, s < two_to(log + 1))
    hypothesis = proof.induct(s)
    proof.case("s = 1", s == 1, unfold(log), unfold(floor_log(s // 2)))
    proof.otherwise("halve s", unfold(log), hypothesis(s=s // 2))


@lemma
def logarithm_of_double(proof: Proof) -> None:
    proof.assume(s >= 1)
    proof.show(floor_log(2 * s) == floor_log(s) + 1)
    proof.using(unfold(floor_log(2 * s)))


@lemma
def power_is_probability(proof: Proof) -> None:
    proof.assume(is_probability(r))
    proof.show(is_probability(power(r, k)))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(r, k)), hypothesis(k=k - 1))


@lemma
def power_gives_up_a_factor(proof: Proof) -> None:
    proof.assume(k > 0)
    proof.show(z * power(r, k) == r * (z * power(r, k - 1)))
    proof.using(unfold(power(r, k)))


@lemma
def halves_undo_doublings(proof: Proof) -> None:
    proof.show(power(2, k) >= 1, power(2, k) * power(HALF, k) == 1)
    hypothesis = proof.induct(k)
    proof.using(unfold(power(2, k)), unfold(power(HALF, k)), hypothesis(k=k - 1))


@lemma
def chance_is_probability(proof: Proof) -> None:
    proof.assume(is_probability(p))
    proof.show(is_probability(chance(p, i, k)), pattern=chance(p, i, k))
    proof.using(unfold(chance(p, i, k)), power_is_probability(r=p, k=i), power_is_probability(r=q))


@lemma
def chance_of_another_one(proof: Proof) -> None:
    proof.assume(i > 0)
    proof.show(chance(p, i, k) == p * chance(p, i - 1, k))
    proof.using(unfold(chance(p, i, k)), unfold(chance(p, i - 1, k)))
    proof.using(power_gives_up_a_factor(z=power(q, k), r=p, k=i))


@lemma
def chance_of_another_zero(proof: Proof) -> None:
    proof.assume(k > 0)
    proof.show(chance(p, i, k) == q * chance(p, i, k - 1))
    proof.using(unfold(chance(p, i, k)), unfold(chance(p, i, k - 1)))
    proof.using(power_gives_up_a_factor(z=power(p, i), r=q))


# Solvers are erratic with products. With these steps spelled out, what is left of a proof is linear.


@lemma
def scaling_distributes(proof: Proof) -> None:
    proof.assume(w == y + z)
    proof.show(r * w == r * y + r * z)


@lemma
def scaling_keeps_triangles(proof: Proof) -> None:
    proof.assume(r >= 0, w <= y + z)
    proof.show(r * w <= r * y + r * z)
    proof.using(scaling_keeps_order(z=y + z))


@lemma
def scaling_keeps_order(proof: Proof) -> None:
    proof.assume(r >= 0, w <= z)
    proof.show(r * w <= r * z)


@lemma
def division_undoes_scaling(proof: Proof) -> None:
    proof.assume(r > 0)
    proof.show((w <= z / r) == (w * r <= z), (w >= z / r) == (w * r >= z))


@lemma
def two_to_is_a_power(proof: Proof) -> None:
    proof.show(real(two_to(k)) == power(2, k))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(2, k)), hypothesis(k=k - 1))
