"""The words that draw or ask. Their guarantees are assumed, and `definitions.asking` runs their code against them."""

from fractions import Fraction

from learner import Polynomial
from learner.paper import searches
from learner.points import Bits
from learner.randomness import Chance
from specs.guarantees.buckets import digit_values
from specs.kernel.guarantees import Guarantee, Procedure, contract
from specs.vocabulary.concrete import probability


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


ASSUMED: set[Procedure] = {searches.find_one, searches.value, searches.three_values, searches.ask_digits}
