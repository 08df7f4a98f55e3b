"""exp, ln and powers, from the kernel's three axioms."""

from proofs_check.induction.definitions import power
from proofs_check.induction.library.numbers import is_probability, power_is_probability
from proofs_check.induction.notation import exp, i, k, ln, p, q, r, real, w, y, z
from proofs_check.induction.script import Proof, algebra, lemma, unfold
from specs.kernel.rules import Theorem, exponentials
from specs.kernel.terms import Operand, implies


def exp_adds(y: Operand, z: Operand) -> Theorem:
    return exponentials(real(y), real(z))[0]


def exp_above_tangent(y: Operand) -> Theorem:
    return exponentials(real(y), real(0))[1]


def exp_undoes_ln(y: Operand) -> Theorem:
    return exponentials(real(y), real(0))[2]


@lemma
def exp_of_zero(proof: Proof) -> None:
    proof.show(exp(0) == 1)
    proof.using(exp_adds(0, 0), exp_above_tangent(0))


@lemma
def exp_is_positive(proof: Proof) -> None:
    proof.show(exp(y) > 0)
    proof.using(exp_of_zero(), exp_adds(y, 0 - y), exp_above_tangent(y), exp_above_tangent(0 - y))
    proof.using(algebra(exp(y) * exp(0 - y) == 1, exp(0 - y) > 0, show=exp(y) > 0))


@lemma
def exp_grows(proof: Proof) -> None:
    proof.show(implies(y < z, exp(y) < exp(z)))
    proof.using(exp_adds(y, z - y), exp_above_tangent(z - y), exp_is_positive())
    proof.using(algebra(exp(y) > 0, exp(z - y) > 1, show=exp(y) < exp(y) * exp(z - y)))


@lemma
def exp_keeps_order(proof: Proof) -> None:
    proof.show((y <= z) == (exp(y) <= exp(z)), (y < z) == (exp(y) < exp(z)))
    proof.using(exp_grows(), exp_grows(y=z, z=y))


@lemma
def ln_keeps_order(proof: Proof) -> None:
    proof.assume(y > 0, z > 0)
    proof.show((y <= z) == (ln(y) <= ln(z)), (y < z) == (ln(y) < ln(z)))
    proof.using(exp_keeps_order(y=ln(y), z=ln(z)), exp_undoes_ln(y), exp_undoes_ln(z))


@lemma
def sign_of_ln(proof: Proof) -> None:
    proof.assume(y > 0)
    proof.show((y >= 1) == (ln(y) >= 0), (y > 1) == (ln(y) > 0))
    proof.using(exp_keeps_order(y=0, z=ln(y)), exp_undoes_ln(y), exp_of_zero())


@lemma
def ln_of_product(proof: Proof) -> None:
    proof.assume(y > 0, z > 0, w == y * z)
    proof.show(ln(w) == ln(y) + ln(z))
    proof.using(exp_undoes_ln(y), exp_undoes_ln(z), exp_undoes_ln(w), exp_adds(ln(y), ln(z)))
    proof.using(exp_keeps_order(y=ln(w), z=ln(y) + ln(z)), algebra(y > 0, z > 0, show=y * z > 0))


@lemma
def ln_of_inverse(proof: Proof) -> None:
    proof.assume(y > 0)
    proof.show(real(1) / y > 0, ln(real(1) / y) == 0 - ln(y))
    proof.using(ln_of_product(z=real(1) / y, w=1), sign_of_ln(y=1))


@lemma
def power_of_exp(proof: Proof) -> None:
    proof.assume(k >= 0)
    proof.show(power(exp(y), k) == exp(real(k) * y))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(exp(y), k)))
    proof.case("no factor", k == 0, exp_of_zero())
    proof.otherwise("one more", hypothesis(k=k - 1), exp_adds(y, real(k - 1) * y))


@lemma
def power_is_positive(proof: Proof) -> None:
    proof.assume(r > 0)
    proof.show(power(r, k) > 0)
    hypothesis = proof.induct(k)
    proof.using(unfold(power(r, k)), hypothesis(k=k - 1))


@lemma
def power_keeps_order(proof: Proof) -> None:
    lower, upper = power(r, k - 1), power(p, k - 1)
    proof.assume(r >= 0, r <= p)
    proof.show(power(r, k) >= 0, power(r, k) <= power(p, k))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(r, k)), unfold(power(p, k)), hypothesis(k=k - 1))
    proof.using(algebra(r >= 0, r <= p, lower >= 0, lower <= upper, show=(r * lower >= 0) & (r * lower <= p * upper)))


@lemma
def powers_fall(proof: Proof) -> None:
    before = power(p, k - 1)
    proof.assume(is_probability(p), i <= k)
    proof.show(power(p, k) <= power(p, i))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(p, k)), unfold(power(p, i)), hypothesis(k=k - 1), power_is_probability(r=p, k=k - 1))
    proof.using(algebra(p <= 1, before >= 0, show=p * before <= before))


@lemma
def bernoulli(proof: Proof) -> None:
    before, fewer = power(p, k - 1), real(k - 1)
    proof.assume(is_probability(p), k >= 0)
    proof.show(power(p, k) >= 1 - real(k) * q)
    hypothesis = proof.induct(k)
    proof.using(unfold(power(p, k)), hypothesis(k=k - 1))
    proof.using(algebra(is_probability(p), fewer >= 0, before >= 1 - fewer * q, show=p * before >= 1 - real(k) * q))


@lemma
def misses_are_rare(proof: Proof) -> None:
    """k tries, each with a chance y, all miss with probability 1/w at most, once ky ≥ ln w."""
    missed, bound = power(1 - y, k), exp(0 - ln(w))
    proof.assume(is_probability(y), k >= 0, w > 0, real(k) * y >= ln(w))
    proof.show(missed >= 0, missed * w <= 1)
    proof.using(exp_above_tangent(0 - y), power_keeps_order(r=1 - y, p=exp(0 - y)), power_of_exp(y=0 - y))
    proof.using(exp_keeps_order(y=real(k) * (0 - y), z=0 - ln(w)), exp_adds(0 - ln(w), ln(w)), exp_undoes_ln(w))
    proof.using(
        exp_of_zero(), algebra(missed <= bound, exp(ln(w)) == w, bound * exp(ln(w)) == 1, w > 0, show=missed * w <= 1)
    )


@lemma
def ln_of_power(proof: Proof) -> None:
    proof.assume(y > 0, k >= 0)
    proof.show(power(y, k) > 0, ln(power(y, k)) == real(k) * ln(y))
    proof.using(power_of_exp(y=ln(y)), exp_undoes_ln(y), exp_undoes_ln(power(y, k)), power_is_positive(r=y))
    proof.using(exp_keeps_order(y=ln(power(y, k)), z=real(k) * ln(y)))


@lemma
def ln_undoes_exp(proof: Proof) -> None:
    proof.show(exp(y) > 0, ln(exp(y)) == y)
    proof.using(exp_is_positive(), exp_undoes_ln(exp(y)), exp_keeps_order(z=ln(exp(y))))


@lemma
def ln_of_quotient(proof: Proof) -> None:
    proof.assume(y > 0, z > 0)
    proof.show(y / z > 0, ln(y / z) == ln(y) - ln(z))
    proof.using(algebra(y > 0, z > 0, show=(y / z > 0) & (y == y / z * z)), ln_of_product(y=y / z, w=y))


@lemma
def below_tangent(proof: Proof) -> None:
    proof.assume(y > 0, z > 0)
    proof.show(ln(y) <= ln(z) + y / z - 1)
    proof.using(ln_of_quotient(), exp_undoes_ln(y / z), exp_above_tangent(ln(y / z)))
