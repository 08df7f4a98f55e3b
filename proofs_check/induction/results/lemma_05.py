"""The core of Lemma 5: one draw at Test's density finds a difference often enough."""

from collections.abc import Iterator
from functools import partial

from learner import paper
from learner.paper import bounds, searches
from learner.paper.rounding import SLACK
from proofs_check.induction.definitions import floor_log, is_zero, power, probability, zero
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.library.analysis import misses_are_rare
from proofs_check.induction.library.counts import spelled_out, with_logarithm
from proofs_check.induction.library.numbers import is_dense, is_probability, logarithm_brackets
from proofs_check.induction.library.polynomials import only_equals_cancel, value_of_sum, zero_is_neutral, zero_vanishes
from proofs_check.induction.library.probability import probability_is_in_range
from proofs_check.induction.notation import ONE, d, f, g, k, ln, n, r, real, s, w, when, y, z
from proofs_check.induction.programs import At, Call, ProgramProof, code, proves_program
from proofs_check.induction.results.lemma_01 import different_polynomials_are_far
from proofs_check.induction.results.lemma_04 import lemma_4, zeros_of
from proofs_check.induction.script import Hint, Proof, algebra, lemma
from specs.guarantees import ROUNDING
from specs.kernel.programs.words import ln_above, power_below
from specs.kernel.terms import Term
from specs.paper.lemma_05 import CLAIM


@lemma
def density_is_dense(proof: Proof) -> None:
    proof.assume(w >= 0, z > 2 * w)
    proof.show(is_dense(1 - w / z))


@proves(CLAIM, "one-draw", f, g, d, s)
def one_draw(proof: ClaimProof) -> None:
    zeros = floor_log(s) + 1
    proof.using(logarithm_brackets())
    proof.case(
        "d > 2k: Lemma 4 at p = 1 − k/d",
        d > 2 * zeros,
        lemma_4(p=1 - real(zeros) / real(d)),
        density_is_dense(w=real(zeros), z=real(d)),
    )
    proof.otherwise("p = 1/2: Lemma 1", different_polynomials_are_far())


DRAWS = partial(code, bounds.difference_draws)
IN_RANGE = (d >= 0) & (s >= 1) & (r > 0) & (r < 1)


@lemma
def enough_draws(proof: Proof) -> None:
    """All that Test's proof needs of its two counts."""
    p, draws = code(bounds.difference_density, d, s), DRAWS(d, s, r)
    proof.assume(IN_RANGE)
    proof.show(
        is_dense(p),
        draws >= 0,
        real(draws) * (power(p, d - zeros_of(d, s)) * power(1 - p, zeros_of(d, s))) >= ln(ONE / r),
    )
    proof.using(*with_logarithm(proof.conclusion, ONE / r))


@lemma
def enough_tries(proof: Proof) -> None:
    """With a chance of y or more each."""
    missed = power(1 - w, k)
    proof.assume(y <= w, is_probability(w), k >= 0, r > 0, real(k) * y >= ln(ONE / r))
    proof.show(missed <= r)
    proof.using(misses_are_rare(y=w, w=ONE / r), algebra(r > 0, missed * (ONE / r) <= 1, show=missed <= r))
    proof.using(algebra(y <= w, real(k) >= 0, r > 0, show=(real(k) * y <= real(k) * w) & (ONE / r > 0)))


@proves_program(paper.find_difference, f=f, g=g, degree=d, sparsity=s, delta=r)
def find_difference(proof: ProgramProof) -> None:
    @proof.at_call(searches.find_one)
    def _(at: At) -> Call:
        """Where f = g, finding nothing is right."""
        return Call(stake=when(is_zero(at.arguments.f), 0, ONE))

    @proof.hints("range", "risk")
    def _(at: At) -> Iterator[Hint]:
        yield enough_draws()

    @proof.hints("always", "risk")
    def _(at: At) -> Iterator[Hint]:
        other = zero(n) if at.event("start").g is None else g
        yield from (zero_is_neutral(f=zero(n), g=f), only_equals_cancel(g=other), zero_vanishes)
        if (point := at.event(searches.find_one).result) is not None:
            yield value_of_sum(g=other, a=point)

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        other, call = zero(n) if at.event("start").g is None else g, at.arguments
        least = power(call.p, d - zeros_of(d, s)) * power(1 - call.p, zeros_of(d, s))
        yield from (lemma_4(g=other, p=call.p), probability_is_in_range)
        yield enough_tries(y=least, w=probability(call.f, n, call.p), k=call.draws)


@proves_program(bounds.difference_draws, degree=d, sparsity=s, delta=r)
def difference_draws(proof: ProgramProof) -> None:
    """Each of the two powers is rounded down by a share SLACK at most."""

    @proof.hints("always")
    def _(at: At) -> Iterator[Hint]:
        assert at.goal
        yield from spelled_out(at.goal.conclusion)
        p, zeros, log = code(bounds.difference_density, d, s), zeros_of(d, s), ln_above(ONE / r)
        low, lower = power_below(p, d - zeros), power_below(1 - p, zeros)
        kept, lost, least = power(p, d - zeros), power(1 - p, zeros), Term(1 - SLACK)
        close = (kept > 0, lost > 0, low >= least * kept, lower >= least * lost)
        yield algebra(*close, show=(low * lower >= least * least * (kept * lost)) & (kept * lost > 0))
        y, z = low * lower, kept * lost
        yield algebra(log >= 0, z > 0, y >= least * least * z, show=log / y <= log / z * Term(ROUNDING), atoms=[y, z])
