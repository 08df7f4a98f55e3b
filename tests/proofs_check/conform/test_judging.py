"""The parts of `conform` that need no program: its cases, its distances and its statistics."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from learner import Polynomial, Source
from learner.points import cube
from learner.polynomial import WorkLimitError
from learner.protocol import TaskKind, TaskLine
from proofs_check.conform.cases import Family, Selection, catalogue
from proofs_check.conform.distance import compare, estimate, farness
from proofs_check.conform.evidence import RETRIES_FALSE_ALARM, SequentialTest, suspect_rate
from proofs_check.conform.judge import Finding, Problem, judge
from proofs_check.conform.run import EFFORT
from proofs_check.conform.shrink import shrink
from proofs_check.conform.targets import sparse, symmetric

CASES = catalogue()


def test_names_are_unique():
    assert [name for name, count in Counter(case.name for case in CASES).items() if count > 1] == []


def test_every_target_keeps_the_promise_of_its_line():
    rng = Random()
    for case in CASES:
        for _ in range(10):
            target = case.draw(rng, case.request)
            assert Problem(case.request, target).broken_promise() is None, (case.name, target)
            if case.request.kind is TaskKind.CHECK_SPARSITY:
                assert (target.sparsity > case.request.sparsity) == (case.family is Family.FAR)


@pytest.mark.parametrize("large", [False, True])
def test_no_line_gives_its_family_away(large):
    lines = defaultdict(Counter)
    for case in CASES:
        if (large or not case.large) and not case.needle:  # the needles stand in for other targets
            lines[case.request][case.family] += case.trials
    for line, families in lines.items():
        if line.kind is TaskKind.CHECK_SPARSITY:
            assert 2 * families[Family.FAR] == families.total()
        else:
            assert families[Family.RANDOM] < families.total()
            assert families[Family.RANDOM]


def test_the_tightest_caps_leave_cases_of_every_task():
    tiny = Selection(max_n=8, max_sparsity=2, max_degree=2, min_epsilon=0.2)
    chosen = [case.request for case in CASES if tiny.admits(case)]
    assert {line.kind for line in chosen} == set(TaskKind)
    assert all(line.n <= 8 and line.sparsity <= 2 and (line.degree or 0) <= 2 for line in chosen)


@pytest.mark.parametrize("sparsity", [1, 2, 3])
def test_farness_is_the_distance_to_the_nearest_rival_even_with_a_variable_to_spare(sparsity):
    monomials = [row.nonzero()[0].tolist() for row in cube(4)]
    rivals = [Polynomial(chosen) for size in range(sparsity + 1) for chosen in combinations(monomials, size)]
    tables = [rival.evaluate(cube(4)) for rival in rivals]
    for values in cube(8)[::5]:
        target = Polynomial.from_truth_table(values)
        table = target.evaluate(cube(4))
        assert farness(target, sparsity) == Fraction(min(int((table ^ other).sum()) for other in tables), 16)


def test_the_bound_for_wide_targets_is_below_the_true_distance(monkeypatch):
    rng = Random(0)
    targets = [sparse(rng, TaskLine(TaskKind.LEARN, 5, 7, 0.1, 5)) for _ in range(200)]
    exact = [farness(target, 2) for target in targets]
    monkeypatch.setattr("proofs_check.conform.distance._MOST_RIVALS", 0)
    bounds = [farness(target, 2) for target in targets]
    assert all(bound <= true and bool(bound) == bool(true) for bound, true in zip(bounds, exact, strict=True))
    assert any(0 < bound == true for bound, true in zip(bounds, exact, strict=True))


@pytest.mark.parametrize(("epsilon", "verdict"), [(0.125, Finding.PASSED), (0.124, Finding.WRONG)])
def test_a_distance_of_exactly_epsilon_passes(epsilon, verdict):
    problem = Problem(TaskLine(TaskKind.LEARN, 3, 1, epsilon), Polynomial.parse("x0*x1*x2"))
    assert judge(problem, Polynomial(), Source(0)).verdict is verdict


def test_a_distance_above_epsilon_by_less_than_a_float_can_hold_fails():
    target = Polynomial([(0, 1), range(2, 100)])
    assert (
        judge(Problem(TaskLine(TaskKind.LEARN, 100, 2, 0.25), target), Polynomial(), Source(0)).verdict is Finding.WRONG
    )


def test_a_promised_degree_demands_equality():
    problem = Problem(TaskLine(TaskKind.LEARN, 3, 1, 0.5, degree=3), Polynomial.parse("x0*x1*x2"))
    assert judge(problem, Polynomial(), Source(0)).verdict is Finding.WRONG


@pytest.mark.parametrize(
    ("text", "epsilon", "close", "basis"),
    [
        ("x0*x1*x2*x3 + x2*x3*x4*x5", 0.125, True, "bounded"),
        ("x0*x1*x2*x3 + x2*x3*x4*x5", 0.06, False, "bounded"),
        # Its distance is 3/32.
        ("x0*x1*x2*x3 + x2*x3*x4*x5", 3 / 32, True, "sampled"),
        ("x0*x1*x2*x3 + x2*x3*x4*x5", 0.08, False, "sampled"),
    ],
)
def test_a_distance_is_bounded_or_else_sampled(text, epsilon, close, basis):
    comparison = estimate(Polynomial.parse(text), epsilon, Source())
    assert (comparison.close, comparison.basis) == (close, basis)


def test_a_distance_too_dear_to_count_is_still_judged():
    rng = Random(0)
    tangle = Polynomial(rng.sample(range(200), 4) for _ in range(400))
    with pytest.raises(WorkLimitError):
        tangle.distance(Polynomial())
    comparison = compare(tangle, Polynomial(), 0.3, Source())
    assert (comparison.close, comparison.basis) == (False, "sampled")


def chance_of_conviction(test, rate):
    """Exactly, by following every path from the first try to its end, which all must reach."""
    alive, convicted, tries = {0: 1.0}, 0.0, 0
    while alive:
        tries, before, alive = tries + 1, alive, defaultdict(float)
        for failures, chance in before.items():
            if test.convicts(failures + 1, tries):
                convicted += chance * rate
            else:
                alive[failures + 1] += chance * rate
            # A first try that succeeds is not followed up.
            if failures and not test.clears(failures, tries):
                alive[failures] += chance * (1 - rate)
    return convicted


@pytest.mark.parametrize("delta", [1e-6, 0.01, 1 / 3])
def test_retries_keep_both_of_their_error_bounds(delta):
    test = SequentialTest(delta, suspect_rate(delta, EFFORT["quick"].odds), false_alarm=1e-9)
    assert chance_of_conviction(test, delta) <= 1e-9
    assert chance_of_conviction(test, test.suspect) >= 0.99 * test.suspect
    assert chance_of_conviction(test, 1) == 1


def test_the_quick_profile_all_but_surely_catches_floor_log_s():
    (case,) = (case for case in CASES if case.name == "find-difference/hard/lemma-13-n16-s4-d6")
    first_tries = sum(other.trials for other in CASES if not other.large)
    test = SequentialTest(0.01, suspect_rate(0.01, EFFORT["quick"].odds), RETRIES_FALSE_ALARM / first_tries)
    assert (1 - chance_of_conviction(test, 0.095)) ** case.trials < 1e-6


def test_shrinking_keeps_the_promise_and_ends_at_a_minimum():
    tried = []

    def is_far(problem):
        tried.append(problem)
        return problem.target.sparsity > problem.request.sparsity

    smallest = shrink(Problem(TaskLine(TaskKind.CHECK_SPARSITY, 300, 4, 0.01), symmetric(50, 1)), is_far)
    assert (smallest.request.n, smallest.request.sparsity, str(smallest.target)) == (1, 1, "x0 + 1")
    assert not any(problem.broken_promise() for problem in tried)


@pytest.mark.parametrize("case", [case for case in CASES if case.needle], ids=lambda case: case.name)
def test_a_target_plus_any_needle_keeps_the_promise_and_needs_another_answer(case):
    rng, request = Random(0), case.request
    for _ in range(20):
        box, places = case.draw(rng, request), rng.sample(range(request.n), case.needle.ones + case.needle.zeros)
        reply = {TaskKind.LEARN: box, TaskKind.CHECK_SPARSITY: True, TaskKind.FIND_DIFFERENCE: None}[request.kind]
        rival = Problem(request, box + case.needle.on(places))
        assert rival.broken_promise() is None
        assert judge(Problem(request, box), reply, Source(0)).verdict is Finding.PASSED
        assert judge(rival, reply, Source(0)).verdict is Finding.WRONG
