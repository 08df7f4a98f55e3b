"""Raising the confidence by selection. Here y is ε, r is δ, and an attempt fails with probability p."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from learner.paper import bounds
from learner.paper.selection import Approximation, by_selection, is_seldom_one
from proofs_check.induction.definitions import looked_up, mean, power, probability, sparsity
from proofs_check.induction.library.analysis import (
    exp_is_positive,
    exp_keeps_order,
    exp_of_zero,
    exp_undoes_ln,
    ln_of_inverse,
    ln_of_power,
    ln_of_product,
    sign_of_ln,
)
from proofs_check.induction.library.counts import product_is_natural, spelled_out, with_logarithm
from proofs_check.induction.library.numbers import power_is_probability
from proofs_check.induction.library.probability import probability_is_in_range
from proofs_check.induction.library.sampling import (
    chernoff_stake,
    chernoff_step,
    entry_of_truth_table,
    exp_from_tangent,
    mean_of_truth_table,
    truth_table,
)
from proofs_check.induction.library.shapes import leaves_early
from proofs_check.induction.notation import HALF, ONE, exp, f, k, ln, n, p, r, real, s, t, when, y
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, proves_program
from proofs_check.induction.script import Hint, Lemma, Proof, algebra, lemma, unfold
from specs.kernel.programs.words import ln_above, ln_below
from specs.kernel.terms import Function, Term, implies

# Chernoff's bounds: the exponent's rise at a hit, and its fall in each round as a share of ε.
FAR, NEAR = (Fraction(-7, 24), Fraction(-1, 4)), (Fraction(1, 4), Fraction(5, 32))


@lemma
def factors_of_a_hit(proof: Proof) -> None:
    proof.show(exp(FAR[0]) <= Fraction(3, 4), exp(NEAR[0]) <= Fraction(21, 16))
    proof.using(*exp_from_tangent(-FAR[0], 4), *exp_from_tangent(-NEAR[0], 1))


@lemma
def sample_is_large_enough(proof: Proof) -> None:
    draws = code(bounds.selection_draws, y, r)
    proof.assume(y > 0, r > 0, r < 1)
    proof.show(real(draws) >= 0, real(draws) * y >= 32 * (0 - ln(r)))
    proof.using(*with_logarithm(draws, ONE / r), ln_of_inverse(y=r), sign_of_ln(y=r))
    proof.using(algebra(y > 0, ln(r) < 0, real(draws) >= real(32) / y * (0 - ln(r)), show=proof.conclusion))


@proves_program(is_seldom_one, f=f, epsilon=y, delta=r)
def one_sample(proof: ProgramProof) -> None:
    draws, ones = code(bounds.selection_draws, y, r), probability(f, n, HALF)
    sides = [(ones > y, *FAR), (2 * ones <= y, *NEAR)]
    counting_hits(proof, sides, Fraction(3, 4) * (real(draws) * y), r, factors_of_a_hit)
    proof.hints()(lambda at: [sample_is_large_enough()])


def counting_hits(
    proof: ProgramProof, sides: Sequence[tuple[Term, Fraction, Fraction]], threshold: Term, risk: Term, factors: Lemma
) -> None:
    """The script of a loop that counts the ones of f among uniform points, and holds them against a threshold.

    It is Markov's inequality for an exponential of the hits, which falls with them if f is far from 0, and else rises.
    Each side says where it applies, with its two constants. `factors` bounds the exponential of each rise.
    """
    table = truth_table(f, n)

    def exponents(at: At) -> Iterator[tuple[Term, Term, Term, Term]]:
        (hits,) = at.carried
        for applies, gain, drift in sides:
            yield applies, gain * (real(hits) - threshold) + drift * (real(at.left) * y), real(gain), drift * y

    def stakes(at: At) -> list[Term]:
        return [when(applies, chernoff_stake(*terms), 0) for applies, *terms in exponents(at)]

    @proof.at_loop
    def _(at: At) -> Loop:
        far, near = (when(applies, exp(now), 0) for applies, now, _, _ in exponents(at))
        return Loop(risk=far + near, invariant=real(at.carried[0]) <= threshold if leaves_early(at) else Term(True))

    proof.at_draw(lambda at: [(stake, table) for stake in stakes(at)])

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        assert at.goal
        if at.has("draw"):
            hit, chance = looked_up(table, at.drawn), mean(table, HALF)
            yield from (entry_of_truth_table(a=at.drawn), mean_of_truth_table(p=HALF), factors())
            yield probability_is_in_range(p=HALF)
            for (_, now, gain, drift), stake in zip(exponents(at), stakes(at), strict=True):
                yield chernoff_step(y=now, w=gain, z=drift, r=hit, p=chance)
                for each in (real(0), chernoff_stake(now, gain, drift)):
                    yield algebra(stake == each, show=stake * (hit - chance) == each * (hit - chance), atoms=[each])
                if at.has("return"):  # it stops at a hit, with rounds to spare
                    yield from (exp_is_positive(y=now - drift + gain), exp_keeps_order(y=0, z=now - drift + gain))
                    yield from (exp_of_zero(), algebra(y > 0, real(at.left) >= 1, show=real(at.left) * y >= y))
        elif at.has("density"):
            yield entry_of_truth_table()
        else:
            yield from (exp_undoes_ln(risk), exp_of_zero())
            for each in exponentials_in(at.goal.conclusion):
                yield from (exp_is_positive(y=each), exp_keeps_order(y=0, z=each), exp_keeps_order(y=each, z=ln(risk)))


def exponentials_in(term: Term) -> Iterator[Term]:
    if term.head == "exponential":
        yield term.arguments[0]
    else:
        for argument in term.arguments:
            yield from exponentials_in(argument)


@lemma
def some_attempt_succeeds(proof: Proof) -> None:
    runs = code(bounds.selection_runs, r, p)
    odds, missed = real(2) / r, power(p, runs)
    above, below = ln_above(odds), ln_below(ONE / p)
    proof.assume(r > 0, r < 1, p > 0, p < 1)
    proof.show(runs >= 1, 2 * missed <= r)
    proof.using(*spelled_out(runs), ln_of_inverse(y=p), algebra(*proof.premises, show=(odds > 1) & (ONE / p > 1)))
    known = (real(runs) >= above / below, above >= ln(odds), ln(odds) > 0, below > 0, below <= 0 - ln(p))
    proof.using(algebra(*known, show=(real(runs) > 0) & (ln(odds) + real(runs) * ln(p) <= 0)))
    proof.using(ln_of_power(y=p, k=runs), ln_of_product(y=odds, z=missed, w=odds * missed), sign_of_ln(y=odds * missed))
    proof.using(algebra(r > 0, missed > 0, show=(odds * missed > 0) & implies(odds * missed <= 1, 2 * missed <= r)))


@lemma
def samples_share_a_half(proof: Proof) -> None:
    share = code(bounds.selection_delta, r, k)
    proof.assume(k >= 1, r > 0, r < 1)
    proof.show(share > 0, share < 1, 2 * (real(k) * share) <= r)
    proof.using(*spelled_out(share))


@lemma
def aim_is_close_enough(proof: Proof) -> None:
    aim = code(bounds.selection_aim, y, r, p)
    proof.assume(y > 0)
    proof.show(aim > 0, aim <= y, implies(r < p, 2 * aim <= y))
    proof.using(*spelled_out(aim))


@proves_program(by_selection, f=f, failure=p, epsilon=y, delta=r, sparsity=s, most=t)
def selection(proof: ProgramProof) -> None:
    """All the attempts that are left may miss, or one of their samples may mislead."""
    runs = code(bounds.selection_runs, r, p)
    share = code(bounds.selection_delta, r, runs)
    draws = code(bounds.selection_draws, y, share)

    proof.at_loop(lambda at: Loop(risk=power(p, at.left + 1) + real(at.left) * share, cost=t + draws))

    @proof.at_call(Approximation)
    def _(at: At) -> Call:
        return Call(stake=power(p, at.left)) if at.has("round") and not at.has("end of loop") else Call()

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield from (some_attempt_succeeds(), samples_share_a_half(k=runs), sample_is_large_enough(r=share))
        yield aim_is_close_enough()

    @proof.hints("queries")
    def _(at: At) -> Iterator[Hint]:
        yield product_is_natural(runs - 1, t + draws)

    @proof.hints("risk")
    def _(at: At) -> Iterator[Hint]:
        yield from (unfold(power(p, at.left + 1)), unfold(power(p, at.left)), power_is_probability(r=p, k=at.left))
        yield algebra(share > 0, real(at.left) >= 1, show=real(at.left) * share >= share)


def selecting(proof: ProgramProof, once: Callable[..., Any], failure: float) -> Term:
    """The script of a learner of s monomials that only selects among attempts, each with a cost of `once`.

    It gives the attempts' ε, at which the caller must show that their cost is not negative.
    """
    aim: Term = code(bounds.selection_aim, y, r, real(failure))
    ghosts = {"promised": sparsity(f) <= s, "sparsity": s, "most": code(once, n, s, aim).worst}
    proof.at_call(by_selection)(lambda at: Call(ghosts=ghosts))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        yield aim_is_close_enough(p=real(failure))
        if (queries := at.state.promise.queries) is not None and isinstance(queries.head, Function):
            yield unfold(queries)

    return aim
