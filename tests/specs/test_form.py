"""The decorators that build a claim, the scopes that generators give, and `Instance`."""

import pytest
from hypothesis import strategies as st

from learner import Polynomial, paper
from proofs_check.engines.base import EngineSettings
from proofs_check.gate.catalogue import entries
from proofs_check.gate.judging import run_entry
from specs.checks import Control
from specs.claim import Claim, Parts
from specs.stating.instance import Instance
from specs.stating.scopes import (
    SIZE,
    From,
    among,
    as_run,
    between,
    first_of,
    grid,
    listed,
    rows_of,
    scope_of,
    scope_of_cases,
)
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import deltas, each_polynomial, each_variable, polynomials, seeds, targets
from specs.support.sizes import Along, UpTo
from specs.verdicts import require

STRICT = Control("strictly", margin=1)


def new_claim(**more):
    return Claim(id="mine", title="", place="", says="", latex=[], **more)


def test_a_function_gives_a_part_its_name_and_sentence_and_statements_come_first():
    steps = Parts()

    @steps.step(exhaustive(grid(k=From(0)), (3, 3, 3)), control=STRICT)
    def first_line(k, *, margin=0):
        """A square is
        never negative.

        This is a note for whoever reads the source.
        """
        require(k * k >= margin, "it is smaller")

    claim = new_claim(parts=[*steps])

    @claim.statement(sampled(k=between(0, 9)), exhaustive(listed({"k": 0})), control=STRICT)
    def class_(k, *, margin=0):
        """A cube grows."""
        require(k**3 >= k + margin, "it is smaller")

    assert [(part.name, part.role, part.says) for part in claim.parts] == [
        ("class", "statement", "A cube grows."),
        ("first-line", "step", "A square is never negative."),
    ]
    results = [run_entry(entry, EngineSettings("quick")) for entry in entries(claim)]
    assert [result.outcome for result in results] == ["passed"] * 3
    assert results[2].scope == "k from 0 to 3 (4 cases)"
    assert not new_claim().parts
    assert not list(Parts())


def test_a_statement_without_a_sentence_is_refused():
    with pytest.raises(TypeError, match="needs a docstring"):
        new_claim().statement(sampled(k=between(0, 1)), control=STRICT)(lambda k: None)


def test_a_generator_that_does_not_say_what_it_covers_is_refused():
    with pytest.raises(TypeError, match="does not say what it covers"):
        sampled(targets(n=st.integers(1, 3)))


def test_scopes_follow_the_generators():
    check = sampled(targets(2, 4), delta=deltas)(lambda: None, control=STRICT)
    assert check.scope == "n from 1 to 8 or from 63 to 65, d ≤ 2, s ≤ 4, δ in {0.5, 0.3333, 0.1, 0.01}"
    assert scope_of({"f": polynomials(6, 3), "seed": seeds, "p": among(0.5)}) == "f with n = 6, d ≤ 3, s ≤ 8, p = 0.5"
    cases = grid(sparsity=From(1), epsilon=(0.5, 0.25))
    assert cases.scope == "s from 1 to {size}, ε in {0.5, 0.25}"
    assert [tuple(case.values()) for case in cases(2)] == [(1, 0.5), (1, 0.25), (2, 0.5), (2, 0.25)]


def test_an_axis_may_depend_on_the_size_and_on_the_axes_before_it():
    cases = grid(n=From(1), f=each_polynomial(SIZE), variable=each_variable)
    assert cases.scope == "n from 1 to {size}, f any polynomial with s ≤ {size}, variable any"
    assert [(str(case["f"]), case["variable"]) for case in cases(1)] == [("0", 0), ("1", 0), ("x0", 0)]
    assert len(list(cases(2))) == 4 + (1 + 4 + 6) * 2


def test_enumerations_add_and_cross_with_their_scopes():
    cases = grid(first_of(*rows_of("n k", (1, 2), (3, 4))), delta=(0.5, 0.25)) + listed({"n": 9})
    assert cases.scope == "(the first {size} of: n = 1, k = 2; n = 3, k = 4), δ in {0.5, 0.25}; and n = 9"
    assert [tuple(case.values()) for case in cases(1)] == [(1, 2, 0.5), (1, 2, 0.25), (9,)]


def test_an_enumeration_of_ones_own_is_described_by_its_docstring():
    def squares(size):
        """the first {size} squares"""
        return ({"k": k * k} for k in range(size))

    assert exhaustive(squares)(lambda k: None, control=STRICT).scope == "the first {size} squares"


def test_an_instance_is_flat_data_for_replay_and_lets_another_implementation_in():
    claim, f = new_claim(), Polynomial.parse("x0*x2 + x1")

    @claim.statement(
        sampled(targets(2, 2), extra=among(7)), control=Control("nothing learned", learn_exactly=lambda *_, **__: f)
    )
    def learns(run: Instance, extra, *, learn_exactly=paper.learn_exactly):
        """It is learned."""
        h = learn_exactly(run.box(), **run.asked("degree", "sparsity"), delta=1e-12)
        require(extra == 7 and h == run.f, "it is not")

    (entry,) = entries(claim)
    assert entry.procedures == {"learn_exactly"}
    entry.subject.validate({"f": f, "n": 3, "extra": 7})
    assert run_entry(entry, EngineSettings("quick"), replay={"f": f, "extra": 7}).outcome == "passed"
    assert run_entry(entry, EngineSettings("quick"), replay={"f": f, "extra": 7, "sparsity": 1}).outcome == "refuted"
    with pytest.raises(ValueError, match="does not fit"):
        entry.subject.validate({"f": f, "extra": 7, "size": 1})


def test_a_way_may_have_a_control_of_its_own():
    own = Control("its own")
    check = rate({"delta": 0.5}, trials=(1, 1, 1), control=own)(lambda: True, control=STRICT)
    assert (check.control, check.scope) == (own, "δ = 0.5")


def test_listed_cases_are_described_as_a_grid_only_if_they_are_one():
    square = [{"n": n, "sparsity": s} for n in (1, 2) for s in (3, 4)]
    assert scope_of_cases(square) == "n in {1, 2}, s in {3, 4}"
    assert scope_of_cases(square[1:3]) == "n = 1, s = 4; n = 2, s = 3"


def test_a_scope_that_follows_the_code_gives_the_largest_size_that_ran():
    cases = Along(as_run, n=UpTo(10**6), k=UpTo(50))
    assert as_run(cases.scope, cases, 1).startswith("n ≤ 65,537, k ≤ 33: ")
    assert "66" not in cases.scope  # k cannot be that, and n is not tried there alone
