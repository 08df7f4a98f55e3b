"""A binomial coefficient is at least the exponential of its entropy, divided by the number of outcomes."""

from proofs_check.induction.definitions import choose, power, tail
from proofs_check.induction.library.analysis import (
    below_tangent,
    ln_of_power,
    ln_of_product,
    ln_of_quotient,
    sign_of_ln,
)
from proofs_check.induction.library.binomial import binomial_law, ends_of_the_tail, exactly, tail_falls
from proofs_check.induction.library.numbers import chance
from proofs_check.induction.notation import i, j, k, ln, p, q, real, w, when, y, z
from proofs_check.induction.script import Proof, algebra, defined, lemma, unfold
from specs.kernel.terms import Term, implies

# Of k trials, j is the likeliest number to come up.
IS_MODE = (p > 0, p < 1, k >= 0, j >= 0, real(j) <= real(k + 1) * p, real(k + 1) * p <= real(j + 1))


def _imbalance(hits: Term, trials: Term, y: Term, z: Term) -> Term:
    return (hits + 1) * q * z - (trials - hits) * p * y


@defined("Real", opaque=True)
def imbalance(i: Term, k: Term, p: Term, y: Term, z: Term) -> Term:
    """It is 0 if z stands to y as the chance of i + 1 hits in k trials does to that of i."""
    return _imbalance(real(i), real(k), y, z)


@lemma
def balance_survives_a_trial(proof: Proof) -> None:
    cases = [(1, 1, w, y), (0, 1, y, z), (0, 0, p * w + q * y, p * y + q * z)]
    lower, upper, mixed = (imbalance(i - less, k - fewer, p, *chances) for less, fewer, *chances in cases)
    proof.show(implies((lower == 0) & (upper == 0), mixed == 0))
    proof.using(*map(unfold, (lower, upper, mixed)))
    lower, upper, mixed = (_imbalance(real(i - less), real(k - fewer), *chances) for less, fewer, *chances in cases)
    proof.using(algebra(show=mixed == p * lower + q * upper))


@lemma
def ratio_of_neighbours(proof: Proof) -> None:
    gap = imbalance(i, k, p, exactly(i, k), exactly(i + 1, k))
    less, same, more = (exactly(each, k - 1) for each in (i - 1, i, i + 1))
    proof.assume(k >= 0)
    proof.show(gap == 0)
    hypothesis = proof.induct(k)
    proof.using(*(unfold(tail(each, k, p)) for each in (i, i + 1, i + 1 + 1)))
    proof.case("no trial", k == 0, unfold(gap))
    proof.otherwise(
        "condition on the first",
        hypothesis(k=k - 1),
        hypothesis(i=i - 1, k=k - 1),
        balance_survives_a_trial(w=less, y=same, z=more),
    )


@lemma
def balance_rises_to_the_mode(proof: Proof) -> None:
    up, down, mean = real(i + 1) * q, real(k - i) * p, real(k + 1) * p
    proof.assume(p > 0, p < 1, i >= 0, imbalance(i, k, p, y, z) == 0, y >= 0, z >= 0)
    proof.show(implies(real(i + 1) <= mean, y <= z), implies(mean <= real(i + 1), z <= y))
    proof.using(unfold(imbalance(i, k, p, y, z)))
    proof.using(algebra(p < 1, real(i) >= 0, show=(up > 0) & (down - up == mean - real(i + 1))))
    ordered = implies(up <= down, y <= z) & implies(down <= up, z <= y)
    proof.using(algebra(up > 0, y >= 0, up * z - down * y == 0, show=ordered, atoms=[up, down]))


@lemma
def the_mode_is_likeliest(proof: Proof) -> None:
    proof.assume(*IS_MODE, i >= 0)
    proof.show(exactly(i, k) <= exactly(j, k))
    hypothesis = proof.induct(when(i < j, j - i, i - j))
    proof.case("the mode", i == j)
    for name, applies, closer, lower in ("below it", i < j, i + 1, i), ("above it", Term(True), i - 1, i - 1):
        rises = balance_rises_to_the_mode(i=lower, y=exactly(lower, k), z=exactly(lower + 1, k))
        signs = (tail_falls(j=lower), tail_falls(j=lower + 1))
        proof.case(name, applies, hypothesis(i=closer), ratio_of_neighbours(i=lower), rises, *signs)


@lemma
def the_mode_has_its_share(proof: Proof) -> None:
    proof.assume(*IS_MODE, i >= 0)
    proof.show(1 - tail(i, k, p) <= real(i) * exactly(j, k))
    hypothesis = proof.induct(i)
    proof.using(hypothesis(i=i - 1), the_mode_is_likeliest(i=i - 1), ends_of_the_tail(j=0))


@lemma
def many_choices_at_the_mode(proof: Proof) -> None:
    """Here y is at least k + 1 times C(k, j)."""
    hits, misses, mass, ways = power(p, j), power(q, k - j), chance(p, j, k - j), real(choose(k, j))
    proof.assume(*IS_MODE, j <= k, y >= real(k + 1) * ways)
    proof.show(y > 0, ln(y) + real(j) * ln(p) + real(k - j) * ln(q) >= 0)
    proof.using(the_mode_has_its_share(i=k + 1), ends_of_the_tail(j=k + 1), binomial_law(), unfold(mass))
    known = (real(k + 1) * exactly(j, k) >= 1, exactly(j, k) == ways * mass, mass > 0, proof.premises[-1])
    proof.using(algebra(*known, show=(y > 0) & (y * mass >= 1), atoms=[exactly(j, k)]))
    proof.using(algebra(hits > 0, misses > 0, show=hits * misses > 0), sign_of_ln(y=y * mass))
    proof.using(ln_of_power(y=p, k=j), ln_of_power(y=q, k=k - j))
    proof.using(ln_of_product(y=hits, z=misses, w=mass), ln_of_product(z=mass, w=y * mass))


@lemma
def half_of_gibbs(proof: Proof) -> None:
    """At p and z, and at 1 − p and w − z, the right sides cancel."""
    proof.assume(p > 0, z > 0, w > 0)
    proof.show(w / z > 0, z * ln(w / z) + z * ln(p) <= p * w - z)
    proof.using(ln_of_quotient(y=w), ln_of_product(y=p, z=w, w=p * w), below_tangent(y=p * w))
    proof.using(algebra(p > 0, w > 0, show=p * w > 0))
    proof.using(algebra(z > 0, ln(w / z) + ln(p) <= p * w / z - 1, show=z * ln(w / z) + z * ln(p) <= p * w - z))
