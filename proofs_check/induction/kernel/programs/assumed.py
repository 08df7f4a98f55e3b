"""The words that draw or ask. Their guarantees are assumed, and the claim `words` runs their code against them."""

from fractions import Fraction

from learner import Polynomial
from learner.paper import searches
from learner.points import Bits
from learner.randomness import Chance
from specs.guarantees import Guarantee, contract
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


ASSUMED = {searches.find_one}
