"""A proof for every n also shows that its statement has a value for every n."""

import pytest

from proofs_check.engines.base import EngineSettings
from proofs_check.gate.catalogue import all_claims, claims_in, select
from proofs_check.gate.judging import run_entry
from proofs_check.induction.goals import proves
from proofs_check.induction.notation import s
from proofs_check.induction.obligations import obligations
from specs.conjectures import conjecture
from specs.kernel.rules import Rejected
from specs.vocabulary import N, Sparsity, bit, every_variable, if_else, implies


def prove(body):
    def statement(s: Sparsity):
        return body(s)

    proof = proves(conjecture("a statement")(statement), "statement", s)(lambda proof: None)
    return proof.prove(statement)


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
    with pytest.raises(Rejected, match="has a value everywhere"):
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
    assert any("has a value everywhere" in title for title in obligations(prove(body)))


def test_a_power_that_may_not_be_whole_needs_a_positive_base():
    prove(lambda s: itself(2 ** (s / 2)))
    with pytest.raises(Rejected, match="has a value everywhere"):
        prove(lambda s: itself((1 - s) ** (s / 2)))


HEADER = """
from proofs_check.induction.goals import proves
from proofs_check.induction.notation import f
from specs.conjectures import conjecture
from specs.vocabulary import Poly

@conjecture("Low degree")
def low(f: Poly):
    return f.degree <= 7
"""


def test_a_proof_in_a_file_of_claims_runs_even_without_a_name(tmp_path):
    (file := tmp_path / "unnamed.py").write_text(f'{HEADER}\nproves(low, "statement", f)(lambda proof: None)')
    (proof,) = [entry for entry in select(claims_in(str(file)), []) if entry.subject.engine == "induction"]
    assert run_entry(proof, EngineSettings()).outcome == "refuted"


def test_a_proof_whose_claim_is_not_in_the_file_is_refused(tmp_path):
    lost = 'from specs.paper import lemma_02\nproves(lemma_02.CLAIM, "light-point", f)(lambda proof: None)'
    (file := tmp_path / "stray.py").write_text(f"{HEADER}\n{lost}")
    with pytest.raises(ValueError, match="has a proof of"):
        claims_in(str(file))


def test_a_conjecture_whose_name_is_bound_again_is_not_lost(tmp_path):
    (file := tmp_path / "twice.py").write_text(HEADER * 2)
    with pytest.raises(ValueError, match="two claims have the id low"):
        all_claims([str(file)])
