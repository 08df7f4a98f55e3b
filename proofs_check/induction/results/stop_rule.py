"""The default learner's guarantee, from the source of its loop and its stop rule.

The proof has two layers. The plan makes enough draws for the least chance that its row of the table assumes. And a
hypothesis of which the guarantee would be false has an output that is wrong with at least that chance.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from learner.adaptive import Memory, comparing, loop, sifting, stop
from learner.adaptive.comparing import Hypothesis
from learner.adaptive.stop import StopTest
from learner.points import Batch
from learner.task import Task
from proofs_check.induction.definitions import floor_log, power, two_to
from proofs_check.induction.library.analysis import (
    exp_keeps_order,
    exp_undoes_ln,
    ln_of_inverse,
    power_keeps_order,
    power_of_exp,
    powers_fall,
)
from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.numbers import (
    halves_undo_doublings,
    is_dense,
    is_probability,
    logarithm_brackets,
    power_is_probability,
    two_to_is_a_power,
)
from proofs_check.induction.library.outputs import (
    few_monomials_show,
    low_degree_and_few_monomials_show,
    low_degree_shows,
    worst_is_probability,
    worst_of_all,
    worst_of_some,
)
from proofs_check.induction.notation import HALF, ONE, ceiling, i, j, k, ln, n, p, q, r, real, u, v, w, when, y, z
from proofs_check.induction.programs import At, Call, Loop, ProgramProof, code, proves_program
from proofs_check.induction.script import Hint, Proof, algebra, calls, lemma, unfold
from specs.adaptive.any_search import is_in_range
from specs.guarantees import Guarantee, contract
from specs.kernel.programs import words
from specs.kernel.programs.assumed import (
    draws_miss,
    is_as_quiet_as_told,
    is_found_out,
    is_surely_found_out,
    is_well_formed,
    sweeps_miss,
)
from specs.kernel.terms import Term, all_of

# What the plan and the test promise to the loop.


def at_most_missed(noise: Fraction, most: Fraction, least: Fraction, draws: int) -> Fraction:
    """`draws_miss` at its worst, for an output that is wrong with chance `least`. Flips may cap a chance at `most`."""
    return (1 - min(least, most) * (1 - 2 * noise)) ** draws


def is_enough(task: Task, least: Fraction, draws: int, risk: Fraction) -> bool:
    most = Fraction(1) if task.repeatable else stop.HALF
    return least >= 0 and at_most_missed(Fraction(task.noise), most, least, draws) <= risk


def sampling_is_enough(task: Task, size: int, test: StopTest, risk: Fraction) -> bool:
    p, total = test.density, max((0 if task.sparsity is None else task.sparsity) + size, 1)
    zeros, is_close = total.bit_length() - 1, is_enough(task, Fraction(task.epsilon), test.uniform, risk)
    if task.degree is None:
        if not test.by_sparsity:
            return is_close
        ones = (math.ceil(total / Fraction(task.epsilon)) - 1).bit_length() - 1
        return is_enough(task, p**ones * (1 - p) ** zeros, test.biased, risk)
    d = min(task.degree, task.n)
    if not test.by_sparsity:
        return (is_close or not task.hedged) and p == stop.HALF and is_enough(task, stop.HALF**d, test.biased, risk)
    return (
        (is_close or not task.hedged)
        and zeros <= d
        and is_enough(task, p ** (d - zeros) * (1 - p) ** zeros, test.biased, risk)
    )


def plan_is_enough(task: Task, size: int, test: StopTest, risk: Fraction, flips: Fraction) -> bool:
    if test.sweeps == 0:
        is_promised = task.sparsity is not None or not test.by_sparsity
        return is_promised and task.epsilon > 0 and sampling_is_enough(task, size, test, risk)
    return (
        task.repeatable or not 0 <= flips <= 1 or sweeps_miss(Fraction(task.noise), flips, task.n, test.sweeps) <= risk
    )


@contract(stop.plan_stop_test)
def planned(task: Task, size: int, attempt: int, shares: int, result: StopTest, *, flips: Fraction) -> Guarantee:
    risk = stop.risk_of(task.delta, attempt, shares)
    return Guarantee(
        given=is_in_range(task) and attempt >= 1 and shares >= 1,
        always=is_well_formed(result) and plan_is_enough(task, size, result, risk, flips),
    )


@contract(stop.run_stop_test)
def tested(f: Memory, h: Hypothesis, n: int, test: StopTest, result: Batch | None, *, risk: Fraction) -> Guarantee:
    """It finds something except with any `risk` for which one of its three parts is enough."""
    return Guarantee(
        given=n >= 1 and risk >= 0 and is_well_formed(test),
        always=result is not None or not is_surely_found_out(f, h, n, test.sweeps),
        requires=is_as_quiet_as_told(f) and is_found_out(f, h, n, test, risk),
        likely=result is not None,
        except_with=risk,
        queries=None,
        may_not_return=True,
    )


# The counts

AT_MOST_MISSED, DRAWS_MISS = (partial(code, each) for each in (at_most_missed, draws_miss))


def _calls_of(count: Callable[..., object], terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if getattr(term.head, "name", "") == f"code_{count.__name__}_1"]


@lemma
def risks_add_up(proof: Proof) -> None:
    risk = code(stop.risk_of, r, j, 1)
    proof.assume(r > 0, r < 1, j >= 1)
    proof.show(risk > 0, risk < 1, r / real(j) - risk >= r / real(j + 1), r / real(j + 1) > 0)
    proof.using(*spelled_out(risk))


@lemma
def shares_add_up(proof: Proof) -> None:
    share, risk = code(stop.risk_of, r, j, i), code(stop.risk_of, r, j, 1)
    proof.assume(r > 0, r < 1, j >= 1, i >= 1)
    proof.show(share > 0, real(i) * share <= risk)
    proof.using(*spelled_out(share, risk))


@lemma
def share_is_a_chance(proof: Proof) -> None:
    share = code(stop.risk_of, r, j, i)
    proof.assume(r > 0, r < 1, j >= 1, i >= 1)
    proof.show(share > 0, share < 1)
    proof.using(risks_add_up(), shares_add_up(), algebra(share > 0, real(i) >= 1, show=share <= real(i) * share))


@lemma
def tries_are_enough(proof: Proof) -> None:
    tries = code(stop._tries, y, r)
    proof.assume(y >= 0, y < 1, r > 0, r < 1)
    proof.show(tries >= 1, power(y, tries) <= r)
    proof.using(*spelled_out(tries))
    proof.case("no try misses", y == 0, unfold(power(y, tries)))
    proof.otherwise("by logarithms", misses_by_logarithms(k=tries))


@lemma
def misses_by_logarithms(proof: Proof) -> None:
    gain, wanted = ln(ONE / y), ln(ONE / r)
    proof.assume(y > 0, r > 0, k >= 0, real(k) * gain >= wanted)
    proof.show(power(y, k) <= r)
    proof.using(ln_of_inverse(), ln_of_inverse(y=r), exp_undoes_ln(y), exp_undoes_ln(r), power_of_exp(y=ln(y)))
    proof.using(exp_keeps_order(y=real(k) * ln(y), z=ln(r)))


@lemma
def lone_flip_is_rare(proof: Proof) -> None:
    """That just one given point of k + 1 flips, or none, are disjoint events."""
    before = power(q, k - 1)
    proof.assume(is_probability(p), k >= 0)
    proof.show(power(q, k) >= 0, power(q, k) * (1 + real(k) * p) <= 1)
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1), unfold(power(q, k)))
    known = (is_probability(p), real(k) >= 1, before >= 0, before * (1 + real(k - 1) * p) <= 1)
    proof.using(algebra(*known, show=(q * before >= 0) & (q * before * (1 + real(k) * p) <= 1)))


@lemma
def a_sweep_seldom_misses(proof: Proof) -> None:
    points, others = real(two_to(n)), power(q, two_to(n) - 1)
    proof.assume(is_probability(p), k <= n)
    proof.show(p * others >= 0, p * others <= power(HALF, n), power(HALF, n) <= power(HALF, k))
    proof.using(lone_flip_is_rare(k=two_to(n) - 1), two_to_is_a_power(k=n), halves_undo_doublings(k=n))
    known = (is_probability(p), others >= 0, points >= 1, others * (1 + (points - 1) * p) <= 1)
    show = (p * others >= 0) & (p * others <= power(HALF, n))
    proof.using(algebra(*known, points * power(HALF, n) == 1, show=show), powers_fall(p=HALF, i=k, k=n))


@lemma
def flips_only_help(proof: Proof) -> None:
    """With noise r, flips p and a cap z, an output that is wrong with chance w ≥ y is missed no more than planned."""
    missed, planned = DRAWS_MISS(r, p, w, k), AT_MOST_MISSED(r, z, y, k)
    proof.assume(r >= 0, r < HALF, p >= 0, p < HALF, (z == HALF) | ((z == 1) & (p == 0)), y >= 0, y <= w, w <= 1)
    proof.show(missed <= planned)
    proof.using(unfold(missed), unfold(planned))
    shown, voted, flipped = when(y <= z, y, z), w * (1 - 2 * r), w * q + (1 - w) * p
    reported, least = when(r > 0, voted, flipped), shown * (1 - 2 * r)
    proof.using(algebra(r >= 0, r < HALF, shown >= 0, shown <= w, w <= 1, show=(least <= voted) & (voted <= 1)))
    in_range = (p >= 0, p < HALF, shown >= 0, shown <= w, w <= 1, (shown <= HALF) | (p == 0), r == 0)
    proof.using(algebra(*in_range, show=(least <= flipped) & (flipped <= 1)))
    proof.using(power_keeps_order(r=1 - reported, p=1 - least))


@lemma
def density_suits(proof: Proof) -> None:
    p, least = code(stop._density, i, k), code(stop._chance, i, k)
    kept, lost = power(p, i), power(1 - p, k)
    proof.assume(i >= 0, k >= 0)
    proof.show(is_dense(p), least > 0, least <= 1, least == kept * lost)
    proof.using(*spelled_out(least), unfold(lost), power_is_probability(r=p, k=i), power_is_probability(r=1 - p))
    proof.using(algebra(kept > 0, kept <= 1, lost > 0, lost <= 1, show=(kept * lost > 0) & (kept * lost <= 1)))


@lemma
def halves_shrink(proof: Proof) -> None:
    proof.show(power(HALF, k) > 0, power(HALF, k) <= when(k > 0, HALF, 1))
    hypothesis = proof.induct(k)
    proof.using(unfold(power(HALF, k)), hypothesis(k=k - 1))


@proves_program(stop.plan_stop_test, size=k, attempt=j, shares=i, flips=p)
def plan_stop_test(proof: ProgramProof) -> None:
    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        assert at.goal
        task, within = at.event("start").task, calls([at.goal.conclusion])
        tries, chances = _calls_of(stop._tries, within), _calls_of(stop._chance, within)
        known = (*tries, *chances, *(code(stop._density, *each.arguments) for each in chances))
        inner = [argument for each in known for argument in each.arguments]
        yield share_is_a_chance(r=task.delta)
        yield from spelled_out(at.goal.conclusion, *inner, but=(*known, code(stop.risk_of, task.delta, j, i)))
        yield from (tries_are_enough(y=each.arguments[0], r=each.arguments[1]) for each in tries)
        if at.goal.about == "always":  # more draws than those miss even less
            test = at.event("return").result
            for each, draws in product(tries, (test.biased, test.uniform)):
                yield powers_fall(p=each.arguments[0], i=each, k=draws)
        yield from (density_suits(i=each.arguments[0], k=each.arguments[1]) for each in chances)
        for each in within:
            if each.head is power.function and each.arguments[0].text == HALF.text:
                yield halves_shrink(k=each.arguments[1])
                if at.goal.about == "always":
                    yield a_sweep_seldom_misses(n=task.n, k=each.arguments[1])
                    sweeps, lone = at.event("return").result.sweeps, p * power(q, two_to(task.n) - 1)
                    yield power_keeps_order(r=lone, p=each, k=sweeps)


@proves_program(stop.run_stop_test, f=u, h=v, risk=r)
def run_stop_test(proof: ProgramProof) -> None:
    """All is staked on each part that is enough, unless an earlier one was."""

    def is_enough(density: Term, draws: Term) -> Term:
        missed: Term = DRAWS_MISS(words.noise(u), words.flips(u), worst_of_all(density), draws)
        return missed <= r

    def stake(at: At, *is_chosen: Term) -> Call:
        return Call(stake=when(all_of([~is_enough(*part) for part in done(at)] + list(is_chosen)), ONE, 0))

    def done(at: At) -> list[tuple[Term, Term]]:
        return [(each.arguments.p, each.arguments.draws) for each in at.each(comparing.wrong_at_draws)]

    proof.at_call(comparing.wrong_at_draws)(lambda at: stake(at, is_enough(at.arguments.p, at.arguments.draws)))
    proof.at_call(comparing.wrong_on_cube)(stake)


@proves_program(loop.propose_and_test, f=u)
def propose_and_test(proof: ProgramProof) -> None:
    """Before the j-th test, δ/j is left to spend."""

    def risk(at: At) -> Any:
        return code(stop.risk_of, at.event("start").task.delta, *at.carried, at.event(stop.plan_stop_test).shares)

    @proof.at_loop
    def _(at: At) -> Loop:
        (attempt,) = at.carried
        return Loop(invariant=attempt >= 1, risk=at.event("start").task.delta / real(attempt))

    proof.at_call(stop.plan_stop_test)(lambda at: Call(ghosts={"flips": words.flips(u)}))
    for tests in (stop.run_stop_test, sifting.sift):
        proof.at_call(tests)(lambda at: Call(ghosts={"risk": risk(at)}))

    @proof.hints()
    def _(at: At) -> Iterator[Hint]:
        spent = {"r": at.event("start").task.delta, "j": at.carried[0]}
        yield risks_add_up(**spent)
        yield shares_add_up(**spent, i=at.event(stop.plan_stop_test).shares)

    @proof.hints("always", "risk")
    def _(at: At) -> Iterator[Hint]:
        (h, said), task, plan = at.event("return").result, at.event("start").task, at.event(stop.plan_stop_test)
        test = plan.result
        premises = {"v": h, "d": n if said.degree is None else said.degree}
        premises["s"] = two_to(n) if said.sparsity is None else said.sparsity
        yield from (worst_of_some(**premises), worst_is_probability)
        if at.goal and at.goal.about == "always":
            return
        if said.sparsity is not None:
            total = when((size := task.sparsity + plan.size) >= 1, size, 1)
            sparse = {**premises, "p": test.density, "t": total}
            if said.degree is None:
                share = ceiling(real(total) / task.epsilon) - 1
                yield from (
                    logarithm_brackets(s=share),
                    few_monomials_show(**sparse, y=task.epsilon, L=floor_log(share)),
                )
            else:
                yield low_degree_and_few_monomials_show(**sparse)
        elif said.degree is not None:
            yield low_degree_shows(**premises)
        for planned in _calls_of(at_most_missed, calls(at.state.facts)):
            noise, most, least, draws = planned.arguments
            density = test.density if draws.text == test.biased.text else HALF
            yield flips_only_help(r=noise, p=words.flips(u), z=most, y=least, w=worst_of_all(density, v=h), k=draws)
