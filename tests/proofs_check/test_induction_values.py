"""A proof for every n also shows that its statement has a value for every n."""

import pytest

from proofs_check.engines.base import Settings, run
from proofs_check.induction.goals import proves
from proofs_check.induction.notation import s
from specs.conjectures import conjecture
from specs.verdicts import Undecided
from specs.vocabulary import N, Sparsity, bit, every_variable, if_else, implies


def prove(body):
    def statement(s: Sparsity):
        return body(s)

    proof = proves(conjecture("a statement")(statement), "statement", s)(lambda proof: None)
    return run(proof, statement, Settings())


def itself(term):
    return term == term


@pytest.mark.parametrize(
    "body",
    [
        lambda s: itself(1 / (10 - N)),
        lambda s: itself((100 - s) ** -1),
        lambda s: itself(bit(s, 10 - N)),
        lambda s: implies(1 / (10 - N) > 0, s >= 1),
        lambda s: every_variable(lambda j: itself(1 / (j - 10))),
        lambda s: (N != 10) | itself(1 / (10 - N)),
        lambda s: itself(if_else(N != 10, 0, 1 / (10 - N))),
    ],
)
def test_a_statement_without_a_value_somewhere_is_not_proved(body):
    with pytest.raises(Undecided, match="has a value everywhere"):
        prove(body)


@pytest.mark.parametrize(
    "body",
    [
        lambda s: itself(1 / s + 1 / N),
        lambda s: implies(N != 10, itself(1 / (10 - N))),
        lambda s: every_variable(lambda j: itself(1 / (N - j))),
        lambda s: (N == 10) | itself(1 / (10 - N)),
        lambda s: itself(if_else(N == 10, 0, 1 / (10 - N))),
    ],
)
def test_a_guard_gives_it_a_value(body):
    assert prove(body).strength == "proved"


def test_a_power_that_may_not_be_whole_is_not_proved():
    with pytest.raises(Undecided, match="whole numbers"):
        prove(lambda s: itself(2 ** (s / 2)))
