"""The words that draw or ask. Their guarantees are assumed: `definitions.asking` and `stop-rule` check their code."""

from collections.abc import Callable
from fractions import Fraction

from learner import Polynomial
from learner.adaptive import comparing, sifting
from learner.adaptive.comparing import Hypothesis
from learner.adaptive.memory import Memory
from learner.adaptive.stop import StopTest
from learner.paper import searches
from learner.points import Batch, Bits
from learner.randomness import Chance
from specs.guarantees.words import digit_values, flip_rate, is_trusted, probability, promised_noise, worst
from specs.kernel.programs.guarantees import Guarantee, contract

HALF = Fraction(1, 2)
ASSUMED: set[Callable[..., object]] = {searches.find_one, searches.value, searches.three_values, searches.ask_digits}
ASSUMED |= {comparing.wrong_at_draws, comparing.wrong_on_cube, sifting.sift}


@contract(searches.find_one)
def one_among_draws(f: Polynomial, n: int, draws: int, p: Chance, result: Bits | None) -> Guarantee:
    """A point where f is 1, unless each of `draws` independent points of density p misses."""
    return Guarantee(
        given=n >= 1 and draws >= 0 and 0 <= p <= 1,
        always=result is None or f(result) == 1,
        likely=result is not None,
        except_with=(1 - probability(f, n, Fraction(p))) ** draws,
        queries=draws,
    )


@contract(searches.value)
def one_answer(f: Polynomial, a: Bits, result: int) -> Guarantee:
    return Guarantee(always=result == f(a), queries=1)


@contract(searches.three_values)
def three_answers(f: Polynomial, a: Bits, b: Bits, c: Bits, result: tuple[int, int, int]) -> Guarantee:
    return Guarantee(always=result == (f(a), f(b), f(c)), queries=3)


@contract(searches.ask_digits)
def answers_as_digits(f: Polynomial, n: int, places: int, result: int) -> Guarantee:
    return Guarantee(given=places >= 1, always=result == digit_values(f, n, places), queries=places)


# A box with several outputs and noise, and a hypothesis about some of those outputs


def worst_of_all(f: Memory, h: Hypothesis, n: int, p: Fraction) -> Fraction:
    """Every polynomial is within these bounds."""
    return worst(f, h, p, n, 1 << n)


def is_as_quiet_as_told(f: Memory) -> bool:
    """It flips no more than was promised, or with nothing promised at any rate below 1/2; if trusted, never."""
    flips, noise = flip_rate(f), promised_noise(f)
    within_promise = flips <= noise < HALF if noise > 0 else flips < HALF
    return flips >= 0 and noise >= 0 and within_promise and (flips == 0 or not is_trusted(f))


def draws_miss(noise: Fraction, flips: Fraction, wrong: Fraction, draws: int) -> Fraction:
    """At least the chance that no draw is reported, if one output is `wrong` at each with that probability.

    Under promised noise, the vote on a disagreement loses a true one with probability 2·noise at most.
    """
    reported = wrong * (1 - 2 * noise) if noise > 0 else wrong * (1 - flips) + (1 - wrong) * flips
    return (1 - reported) ** draws


def sweeps_miss(noise: Fraction, flips: Fraction, n: int, sweeps: int) -> Fraction:
    """The same for sweeps, if an output is wrong somewhere. With no vote, such a point must flip and no right one."""
    return (2 * noise if noise > 0 else flips * (1 - flips) ** ((1 << n) - 1)) ** sweeps


def is_found_out(f: Memory, h: Hypothesis, n: int, test: StopTest, risk: Fraction) -> bool:
    """Whether one of the three parts of the test misses the worst output of h with at most this risk."""
    noise, flips, distance = promised_noise(f), flip_rate(f), worst_of_all(f, h, n, HALF)
    biased = draws_miss(noise, flips, worst_of_all(f, h, n, test.density), test.biased) <= risk
    uniform = draws_miss(noise, flips, distance, test.uniform) <= risk
    return biased or uniform or (distance > 0 and sweeps_miss(noise, flips, n, test.sweeps) <= risk)


def is_surely_found_out(f: Memory, h: Hypothesis, n: int, sweeps: int) -> bool:
    return worst_of_all(f, h, n, HALF) > 0 and sweeps > 0 and flip_rate(f) == 0


def is_well_formed(test: StopTest) -> bool:
    return HALF <= test.density <= 1 and test.biased >= 0 and test.uniform >= 0 and test.sweeps >= 0


@contract(comparing.wrong_at_draws)
def among_draws(f: Memory, h: Hypothesis, n: int, p: Fraction, draws: int, result: Batch | None) -> Guarantee:
    """Each draw is independent, and is put to the box afresh."""
    return Guarantee(
        given=n >= 1 and draws >= 0 and 0 <= p <= 1,
        requires=is_as_quiet_as_told(f),
        likely=result is not None,
        except_with=draws_miss(promised_noise(f), flip_rate(f), worst_of_all(f, h, n, p), draws),
        queries=None,
        may_not_return=True,
    )


@contract(comparing.wrong_on_cube)
def on_the_cube(f: Memory, h: Hypothesis, n: int, sweeps: int, result: Batch | None) -> Guarantee:
    """Each sweep puts every point to the box afresh."""
    return Guarantee(
        given=n >= 1 and sweeps >= 0,
        always=result is not None or not is_surely_found_out(f, h, n, sweeps),
        requires=is_as_quiet_as_told(f) and worst_of_all(f, h, n, HALF) > 0,
        likely=result is not None,
        except_with=sweeps_miss(promised_noise(f), flip_rate(f), n, sweeps),
        queries=None,
        may_not_return=True,
    )


@contract(sifting.sift)
def sifted(f: Memory, h: Hypothesis, n: int, test: StopTest, result: Hypothesis, *, risk: Fraction) -> Guarantee:
    """Some outputs of h. Each takes the test as in the two words above, so the risks that one slips through add up."""
    is_smaller = comparing.most_monomials(result) <= comparing.most_monomials(h)
    is_lower = comparing.highest_degree(result) <= comparing.highest_degree(h)
    return Guarantee(
        given=n >= 1 and risk >= 0 and is_well_formed(test),
        always=is_smaller and is_lower and not is_surely_found_out(f, result, n, test.sweeps),
        requires=is_as_quiet_as_told(f),
        likely=not is_found_out(f, result, n, test, risk),
        except_with=max(comparing.output_count(h), 1) * risk,
        queries=None,
        may_not_return=True,
    )
