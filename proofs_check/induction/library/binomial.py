"""The chance that at least j of k trials come up."""

from fractions import Fraction

from proofs_check.induction.definitions import choose, power, tail
from proofs_check.induction.library.analysis import ln_of_inverse, misses_are_rare, power_is_positive
from proofs_check.induction.library.numbers import chance, chance_of_another_one, chance_of_another_zero, is_probability
from proofs_check.induction.notation import ONE, j, k, ln, p, q, r, real, y, z
from proofs_check.induction.script import Proof, algebra, lemma, unfold
from specs.kernel.terms import Term, implies

THIRD, GROWTH, DECAY = Fraction(1, 3), Fraction(3, 2), Fraction(3, 4)


@lemma
def tail_falls(proof: Proof) -> None:
    less, same, more = (tail(each, k - 1, p) for each in (j - 1, j, j + 1))
    proof.assume(is_probability(p))
    proof.show(is_probability(tail(j, k, p)), tail(j + 1, k, p) <= tail(j, k, p))
    hypothesis = proof.induct(k)
    proof.using(unfold(tail(j, k, p)), unfold(tail(j + 1, k, p)))
    proof.case("no trial", k <= 0)
    ordered = (is_probability(p), is_probability(less), is_probability(same), same <= less, more <= same)
    mixed = p * less + q * same
    proof.otherwise(
        "condition on the first",
        hypothesis(j=j - 1, k=k - 1),
        hypothesis(k=k - 1),
        algebra(*ordered, show=is_probability(mixed) & (p * same + q * more <= mixed)),
    )


@lemma
def ends_of_the_tail(proof: Proof) -> None:
    proof.assume(k >= 0)
    proof.show(implies(j <= 0, tail(j, k, p) == 1), implies(j > k, tail(j, k, p) == 0))
    hypothesis = proof.induct(k)
    proof.using(unfold(tail(j, k, p)), hypothesis(k=k - 1), hypothesis(j=j - 1, k=k - 1))


@lemma
def choices_are_symmetric(proof: Proof) -> None:
    proof.assume(k >= 0)
    proof.show(choose(k, j) == choose(k, k - j), implies((j < 0) | (j > k), choose(k, j) == 0))
    hypothesis = proof.induct(k)
    proof.using(unfold(choose(k, j)), unfold(choose(k, k - j)), hypothesis(k=k - 1), hypothesis(j=j - 1, k=k - 1))


def exactly(j: Term, k: Term) -> Term:
    return tail(j, k, p) - tail(j + 1, k, p)


@lemma
def binomial_law(proof: Proof) -> None:
    mass = chance(p, j, k - j)
    proof.assume(k >= 0)
    proof.show(exactly(j, k) == real(choose(k, j)) * mass)
    hypothesis = proof.induct(k)
    proof.using(unfold(tail(j, k, p)), unfold(tail(j + 1, k, p)), unfold(choose(k, j)))
    proof.case("no trial", k == 0, unfold(mass), unfold(power(p, j)), unfold(power(q, k - j)))
    less, same, more = (tail(each, k - 1, p) for each in (j - 1, j, j + 1))
    up, down = real(choose(k - 1, j - 1)), real(choose(k - 1, j))
    after_up, after_down, ways = chance(p, j - 1, k - j), chance(p, j, k - 1 - j), real(choose(k, j))
    proof.otherwise(
        "Pascal's rule",
        *(hypothesis(j=each, k=k - 1) for each in (j - 1, j)),
        *(choices_are_symmetric(j=each, k=k - 1) for each in (j - 1, j)),
        chance_of_another_one(i=j, k=k - j),
        chance_of_another_zero(i=j, k=k - j),
        algebra(
            less - same == up * after_up,
            same - more == down * after_down,
            (up == 0) | (mass == p * after_up),
            (down == 0) | (mass == q * after_down),
            ways == up + down,
            show=(p * less + q * same) - (p * same + q * more) == ways * mass,
        ),
    )


@lemma
def power_of_product(proof: Proof) -> None:
    proof.show(power(y * z, k) == power(y, k) * power(z, k))
    hypothesis = proof.induct(k)
    both, one, other = (power(base, k - 1) for base in (y * z, y, z))
    proof.using(*(unfold(power(base, k)) for base in (y * z, y, z)))
    proof.case("no factor", k <= 0)
    proof.otherwise(
        "one more", hypothesis(k=k - 1), algebra(both == one * other, show=y * z * both == (y * one) * (z * other))
    )


@lemma
def two_more_trials(proof: Proof) -> None:
    """They overturn only a majority of one, and only if both side against it."""
    k = 2 * j - 1
    less, same, more = (tail(each, k, p) for each in (j - 1, j, j + 1))
    ways, both = real(choose(k, j)), power(p * q, j)
    narrow_loss, narrow_win = chance(p, j - 1, j), chance(p, j, j - 1)
    proof.assume(j >= 1)
    proof.show(tail(j + 1, k + 2, p) == same - (1 - 2 * p) * ways * both)
    proof.using(*map(unfold, (tail(j + 1, k + 2, p), tail(j, k + 1, p), tail(j + 1, k + 1, p), chance(p, j, j))))
    proof.using(
        binomial_law(j=j - 1, k=k), binomial_law(k=k), choices_are_symmetric(k=k), power_of_product(y=p, z=q, k=j)
    )
    proof.using(chance_of_another_one(i=j, k=j), chance_of_another_zero(i=j, k=j))
    after_one, after_none = tail(j, k + 1, p), tail(j + 1, k + 1, p)
    proof.using(
        algebra(
            after_one == p * less + q * same,
            after_none == p * same + q * more,
            less - same == ways * narrow_loss,
            same - more == ways * narrow_win,
            both == p * narrow_loss,
            both == q * narrow_win,
            show=p * after_one + q * after_none == same - (1 - 2 * p) * ways * both,
        )
    )


@lemma
def chernoff(proof: Proof) -> None:
    """Markov's inequality for 3 to the number that come up."""
    less, same, grown = tail(j - 1, k - 1, p), tail(j, k - 1, p), power(GROWTH, k - 1)
    here, before = power(THIRD, j), power(THIRD, j - 1)
    proof.assume(p >= 0, 4 * p <= 1)
    proof.show(power(GROWTH, k) >= 1, tail(j, k, p) <= here * power(GROWTH, k))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(GROWTH, k)), unfold(here), hypothesis(k=k - 1))
    proof.case("certain", j <= 0, tail_falls())
    proof.using(unfold(tail(j, k, p)), power_is_positive(r=THIRD, k=j - 1))
    proof.case("no trial", k <= 0)
    proof.otherwise(
        "condition on the first",
        hypothesis(j=j - 1, k=k - 1),
        algebra(
            *proof.premises,
            less <= before * grown,
            same <= here * grown,
            3 * here == before,
            before > 0,
            grown >= 1,
            power(GROWTH, k) == GROWTH * grown,
            show=p * less + q * same <= here * power(GROWTH, k),
        ),
    )


@lemma
def a_majority_is_rare(proof: Proof) -> None:
    bound = power(THIRD, j) * power(GROWTH, 2 * j)
    proof.assume(j >= 0)
    proof.show(bound == power(DECAY, j))
    hypothesis = proof.induct(j)
    proof.using(*map(unfold, (power(THIRD, j), power(GROWTH, 2 * j), power(GROWTH, 2 * j - 1), power(DECAY, j))))
    proof.using(hypothesis(j=j - 1))


@lemma
def few_votes_are_enough(proof: Proof) -> None:
    """If j of 2j − 1 trials come up with a chance above r, then j < 4 ln(1/r)."""
    lost, thirds, odd = tail(j, 2 * j - 1, p), power(THIRD, j), power(GROWTH, 2 * j - 1)
    proof.assume(p >= 0, 4 * p <= 1, j >= 1, r > 0, lost > r)
    proof.show(real(j) < 4 * ln(ONE / r))
    proof.using(
        chernoff(k=2 * j - 1), a_majority_is_rare(), unfold(power(GROWTH, 2 * j)), power_is_positive(r=THIRD, k=j)
    )
    proof.using(misses_are_rare(y=1 - DECAY, k=j, w=ONE / r), ln_of_inverse(y=r))
    proof.using(
        algebra(
            thirds > 0,
            odd >= 1,
            power(GROWTH, 2 * j) == GROWTH * odd,
            show=thirds * odd <= thirds * power(GROWTH, 2 * j),
        )
    )
    proof.using(algebra(r > 0, power(DECAY, j) * (ONE / r) <= 1, show=power(DECAY, j) <= r))
