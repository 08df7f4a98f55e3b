"""A reviewer's statement is tried where it is likely to fail, and is green only if it says something."""

import math
from fractions import Fraction

import pytest

from learner import Oracle, Polynomial, learn
from proofs_check.engines.base import EngineSettings
from proofs_check.gate import counterexamples
from proofs_check.gate.catalogue import entries
from proofs_check.gate.judging import run_entry
from proofs_check.gate.request import Request
from proofs_check.gate.run import run_gate
from specs.conjectures import conjecture
from specs.stating.ways import rate, sampled
from specs.strategies import every_polynomial, polynomials, seeds
from specs.verdicts import require
from specs.vocabulary import (
    Degree,
    Integer,
    N,
    Point,
    Poly,
    Positive,
    Probability,
    Real,
    Sparsity,
    Variable,
    bit,
    entropy,
    floor_log,
    implies,
    log,
    log2,
    minimum,
)
from specs.vocabulary.concrete import probability


def judged(statement, engine):
    (entry,) = (each for each in entries(conjecture("title")(statement)) if each.subject.engine == engine)
    return run_entry(entry, EngineSettings())


@pytest.mark.parametrize("least", [Fraction("0.45"), Fraction("0.499"), Fraction(1, 4)])
def test_z3_tries_a_density_just_inside_the_premise(least):
    def lemma_3(f: Poly, d: Degree, s: Sparsity, p: Probability):
        k = minimum(floor_log(s), d)
        return implies((p > least) & f.nonzero & f.within(d, s), f.probability(p) >= p ** (d - k) * (1 - p) ** k)

    assert judged(lemma_3, "smt").outcome == "refuted"


def test_hypothesis_reaches_more_monomials_than_z3_can():
    def sparse(f: Poly):
        return f.sparsity <= 16

    assert judged(sparse, "hypothesis").outcome == "refuted"


def inner_premise(f: Poly):
    return implies(f.nonzero, implies(f.sparsity < 1, f.degree == 77))


def wraps_around(a: Point, j: Variable):
    return implies(j == 0, a[j - 1] == a[N - 1])


def divides(f: Poly):
    return 1 / f.sparsity <= 1


def divides_with_a_guard(f: Poly):
    return implies(f.nonzero, divides(f))


@pytest.mark.parametrize("engine", ["hypothesis", "smt"])
@pytest.mark.parametrize(
    ("statement", "outcome", "reason"),
    [
        (inner_premise, "undecided", "premise"),
        (wraps_around, "undecided", "no variable -1"),
        (divides, "undecided", "f = 0: it divides by 0"),
        (divides_with_a_guard, "passed", ""),
    ],
)
def test_a_statement_that_says_nothing_does_not_pass(statement, outcome, reason, engine):
    result = judged(statement, engine)
    assert result.outcome == outcome
    assert reason in result.reason


@pytest.mark.parametrize(
    ("check", "case", "message"),
    [
        ("lemma-2.light-point:smt", {"n": 1, "f": Polynomial([(0,)])}, "must give n, f, s"),
        ("lemma-2.light-point:smt", {"n": 1, "f": Polynomial([(3,)]), "s": 1}, "not about f = x3"),
        ("lemma-3.bound:smt", {"n": 1, "f": Polynomial([(), (0,)]), "d": 2, "s": 2, "p": 2}, "not about p = 2"),
        ("lemma-7.learner:exhaustive", {"n": 1}, "does not fit"),
        ("lemma-7.learner:exhaustive", {"n": 1, "f": Polynomial(), "learn_literal": 0}, "cannot set learn_literal"),
    ],
)
def test_a_case_outside_the_statement_is_not_replayed(check, case, message):
    with pytest.raises(ValueError, match=message):
        run_gate(Request(replay=counterexamples.encode(case)), [check])


def results(statement, *ways):
    return [run_entry(entry, EngineSettings()) for entry in entries(conjecture("title", *ways)(statement))]


def square(d: Degree):
    return d**2 <= 100


def doubling(s: Sparsity):
    return floor_log(s) <= 100


def few_variables(j: Variable):
    return j < 5000


def square_beside_an_index(j: Variable, d: Degree):
    return square(d)


def far_out(x: Positive):
    return log2(x) <= 1000


def entropy_is_small(p: Probability):
    return entropy(p) <= 4 * p * (1 - p)


def negative(k: Integer, x: Real):
    return implies(x >= 0, k * x >= 0)


def low_degree(f: Poly):
    return f.degree <= 40


def few_monomials(f: Poly):
    return f.sparsity <= 500


def slack(f: Poly, d: Degree):
    return implies(f.degree <= d, d * d <= 100)


def often_one(f: Poly):
    return implies(f.nonzero, f.probability() >= 2**-7)


def not_too_rare(f: Poly):
    return implies(f.nonzero, f.probability() >= 0.0001)


def no_high_bit(s: Sparsity):
    return ~bit(s, 25)


def logarithmic(f: Poly):
    return implies(f.nonzero, log2(f.sparsity) <= 8)


@pytest.mark.parametrize(
    "statement",
    [
        square,
        doubling,
        few_variables,
        square_beside_an_index,
        far_out,
        entropy_is_small,
        negative,
        low_degree,
        few_monomials,
        slack,
        often_one,
        not_too_rare,
        no_high_bit,
        logarithmic,
    ],
)
def test_what_fails_only_at_large_sizes_is_refuted_by_a_case_that_replays(statement):
    entry = list(entries(conjecture("title")(statement)))[-1]
    result = run_entry(entry, EngineSettings())
    assert result.outcome == "refuted"
    case = counterexamples.decode(result.case)
    entry.subject.validate(case)
    assert run_entry(entry, EngineSettings(), replay=case).outcome == "refuted"


def test_a_counterexample_in_numbers_is_the_smallest():
    assert results(square)[0].counterexample == "n = 1, d = 11"


def large_premise(d: Degree):
    return implies(d >= 1000, d * d > 999 * d)


def unused_index(j: Variable, d: Degree):
    return d + 1 > d


def tangent(x: Positive):
    return log(x) <= x - 1


def entropy_is_at_most_one(p: Probability):
    return implies((p >= 0.01) & (p <= 0.4), entropy(p) <= 0.98)


def entropy_at_the_ends(p: Probability):
    return entropy(p) >= 0


def monotone(f: Poly, d: Degree):
    return implies(f.degree <= d, f.degree < d + 1)


def half_the_degree(f: Poly, d: Degree):
    return f.up_to(d / 2).degree <= d / 2


def exponential(d: Degree):
    return 2**d >= d + 1


def lemma_3_by_entropy(f: Poly, d: Degree, s: Sparsity):
    k = floor_log(s)
    fits = f.nonzero & f.within(d, s) & (d >= 2 * k) & (d > 0)
    return implies(fits, f.probability(1 - k / d) >= 2 ** (-entropy(k / d) * d))


@pytest.mark.parametrize(
    ("statement", "strength"),
    [
        (large_premise, "proved"),
        (unused_index, "proved"),
        (tangent, "proved"),
        (entropy_is_at_most_one, "proved"),
        (entropy_at_the_ends, "proved"),
        (monotone, "proved"),
        (exponential, "bounded"),
        (half_the_degree, "bounded"),
        (lemma_3_by_entropy, "sampled"),
    ],
)
def test_a_true_conjecture_says_how_far_it_was_checked(statement, strength):
    ran = results(statement)
    assert [each.reason for each in ran if each.outcome != "passed"] == []
    assert ran[-1].strength == strength
    assert ("not proved for all sizes" in ran[-1].scope) == (strength != "proved")


def beyond_every_point(x: Positive):
    return log(log(log(x + 3) + 3)) < 1000


def pole_at_ten():
    return 1 / (10 - N) + 1 > 1 / (10 - N)


@pytest.mark.parametrize("statement", [beyond_every_point, pole_at_ten])
def test_real_numbers_and_poles_are_not_passed_on_small_cases(statement):
    assert [each.outcome for each in results(statement)] == ["undecided"]


TINY, GROWN = 2**-60, 1 + 2**-60


def about_x(relation):
    def statement(x: Positive):
        return relation(x)

    return statement


@pytest.mark.parametrize(
    "relation",
    [
        lambda x: x * GROWN <= x,
        lambda x: x * (0.5 + TINY) <= x / 2,
        lambda x, eps=1e-20: x * (1 + eps) <= x,
        lambda x: x * sum(2**-i for i in range(1, 61)) >= x,
        lambda x: x * math.log2(2**64 - 1) >= 64 * x,
        lambda x: x * math.exp(-1000) <= 0,
    ],
)
def test_a_float_that_is_not_typed_in_place_is_refused(relation):
    with pytest.raises(TypeError, match="may have rounded"):
        conjecture("title")(about_x(relation))


@pytest.mark.parametrize(
    ("relation", "outcome"),
    [
        (lambda x: x * (1 + 2**-60) <= x, "refuted"),
        (lambda x: x * 0.99999999999999999999 >= x, "refuted"),
        (lambda x: implies(x <= 1 / 3, 3 * x < 1), "refuted"),
        (lambda x: implies(x <= 1 / 3, minimum(x, 0.5) * 3 <= 1), "passed"),
        (lambda x: 0.1 * x + 0.2 * x == x * 3 / 10, "passed"),
        (lambda x: Fraction(1, 3) ** (x / x) * 3 == 1, "passed"),
        (lambda x: x % 2 + 2 * (x // 2) == +x, "passed"),
    ],
)
def test_a_float_in_place_means_what_is_typed(relation, outcome):
    assert results(about_x(relation))[0].outcome == outcome


@pytest.mark.parametrize(
    ("relation", "message"),
    [
        (lambda x: implies(x <= 5, x not in {3, 4}), "bare True"),
        (lambda x: (x >= 0) & (math.log2(2**64 - 1) >= 64), "bare True"),
        (lambda x: True | (x >= 0), "bare True"),
        (lambda x: math.log(x) < x, "not from math"),
        (lambda x: 0 < x < 1, r"\(0 < p\) & \(p < 1\)"),
    ],
)
def test_what_python_would_decide_is_refused(relation, message):
    with pytest.raises(TypeError, match=message):
        conjecture("title")(about_x(relation))


def test_a_conjecture_keeps_the_values_that_it_was_stated_with():
    least = 1
    claim = conjecture("title")(about_x(lambda x: x >= least))
    least = 0
    assert [run_entry(entry, EngineSettings()).outcome for entry in entries(claim)] == ["refuted"]


def test_the_chance_of_a_one_is_the_same_beyond_the_cube():
    for f in every_polynomial(3):
        assert probability(f, 40, Fraction(2, 7)) == probability(f, 3, Fraction(2, 7))


def learned(f, seed):
    return learn(Oracle.of(f, 4), n=4, degree=4, seed=seed, delta=1e-9).polynomial


def is_learned(f, seed):
    return learned(f, seed) == f


def is_linear(f, seed):
    require(learned(f, seed).degree <= 1, "it is not linear")


def says_nothing(f, seed):
    assert learned(f, seed) == f


def returns_the_polynomial(f, seed):
    return learned(f, seed)


def returns_false_at_last(f, seed):
    require(f == f, "never")
    return False


@pytest.mark.parametrize(
    ("statement", "outcome", "reason"),
    [
        (is_learned, "passed", ""),
        (is_linear, "refuted", "not linear"),
        (returns_false_at_last, "refuted", "returned False"),
        (returns_the_polynomial, "undecided", "only True or False, not Polynomial"),
        (says_nothing, "undecided", "`require` is never called"),
    ],
)
def test_a_conjecture_about_an_algorithm(statement, outcome, reason):
    (result,) = results(statement, sampled(f=polynomials(4), seed=seeds, examples=(10, 10, 10)))
    assert result.outcome == outcome
    assert reason in result.reason


@pytest.mark.parametrize(("every", "outcome"), [(20, "passed"), (2, "refuted")])
def test_a_conjecture_about_a_rate(every, outcome):
    def succeeds(delta, seed):
        return seed % every != 0

    assert results(succeeds, rate({"delta": 0.1}, trials=(300, 300, 300)))[0].outcome == outcome


def runs_a_symbol(f: Poly):
    return learned(f, 0) == f


def reads_a_symbol(f: Poly):
    return len(f.monomials) >= 0


def requires_of_a_symbol(f: Poly):
    require(f.nonzero, "it is 0")


@pytest.mark.parametrize(
    ("statement", "ways", "message"),
    [
        (is_learned, [], "annotate f as .* runs an algorithm"),
        (runs_a_symbol, [], "symbols.* runs an algorithm"),
        (reads_a_symbol, [], "symbols.* runs an algorithm"),
        (requires_of_a_symbol, [], "symbols.* runs an algorithm"),
        (runs_a_symbol, [sampled(f=polynomials(4))], "f gets a real value"),
        (is_learned, [sampled(f=polynomials(4))], "missing .* 'seed'"),
        (is_learned, [polynomials(4)], "takes only sampled"),
        (is_learned, [rate({"f": Polynomial()}, trials=(9, 9, 9))], "needs a delta"),
    ],
)
def test_a_mistake_about_an_algorithm_gets_a_message_that_fits(statement, ways, message):
    with pytest.raises(TypeError, match=message):
        conjecture("title", *ways)(statement)
