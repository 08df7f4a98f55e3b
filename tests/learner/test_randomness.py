"""A seed must give the draws that it gave in earlier releases, or no stored log can be retraced."""

from fractions import Fraction

from learner import Source
from learner.points import from_row


def test_a_seed_gives_the_draws_that_it_always_has():
    source = Source(7, stream=3)
    assert from_row(source.bits(0.5, 70)) == 0x35DF9E81935E43CF32
    assert from_row(source.bits(Fraction(2, 3), 33)) == 0x1FAB3E9FF
    assert source.below(10**14, 2) == [68251658751989, 49203678369551]
