"""`sparsepoly budget`."""

import json
from decimal import Decimal

import pytest

from learner import Polynomial, learn
from learner.cli.app import app
from learner.cli.status import status_of


@pytest.fixture
def budget(capsys):
    def run(line):
        return status_of(app, "sparsepoly", ["budget", *line.split()]), *capsys.readouterr()

    return run


def test_a_real_run_lies_between_the_bounds(budget):
    status, out, _ = budget("-n 50 --sparsity 2 --degree 3 --epsilon 2^-5 --json")
    report = json.loads(out)
    assert (status, report["format"], report["epsilon"]) == (0, 1, 1 / 32)
    for algorithm, goal in [("lemma-11", "exact"), ("lemma-14", "approximate"), ("theorem-6", "approximate")]:
        f = Polynomial.parse("x0*x1*x2 + x49")
        queries = learn(f, 50, sparsity=2, degree=3, epsilon=1 / 32, algorithm=algorithm, seed=0).queries
        assert 0 < max(report["lower_bounds"][goal].values()) <= queries <= report["learners"][algorithm]["worst"]


def test_the_check_of_an_exact_result_is_in_the_worst_case(budget):
    report = json.loads(budget("-n 3 --sparsity 1 --degree 1 --epsilon 2^-12 --json")[1])
    queries = learn(Polynomial.parse("x1"), 3, sparsity=1, degree=1, epsilon=2**-12, algorithm="lemma-11").queries
    assert 2**12 < queries <= report["learners"]["lemma-11"]["worst"]


def test_text_shows_the_figures_of_the_json(budget):
    line = "-n 1000 --sparsity 8 --epsilon 1/1024"
    report, text = json.loads(budget(f"{line} --json")[1]), budget(line)[1]
    figures = [cost["worst"] for cost in report["learners"].values()]
    figures += [*report["theorem_3"].values(), *report["lower_bounds"]["approximate"].values()]
    assert all(f"{figure:,}" in text for figure in figures)
    assert "needs --degree" in text
    assert "lemma-11" not in report["learners"]
    assert "exact" not in report["lower_bounds"]


@pytest.mark.parametrize(
    "line",
    [
        "-n 1e7 --sparsity 1e50 --epsilon 1e-200 --delta 1e-200 --degree 10000000",
        "-n 1e6 --sparsity 2^40 --epsilon 2^-200 --degree 500000",
        "-n 1 --sparsity 1 --epsilon 0.99 --delta 0.99 --degree 0",
        "-n 3 --sparsity 100 --degree 50",
    ],
)
def test_extreme_parameters_keep_the_bounds_in_order(budget, line):
    assert budget(line)[0] == 0
    report = json.loads(budget(f"{line} --json")[1])
    for name, cost in report["learners"].items():
        floors = report["lower_bounds"]["exact" if name == "lemma-11" else "approximate"]
        counts = [*floors.values(), cost["one_variable"], cost["worst"]]
        assert all(0 <= Decimal(count) <= Decimal(cost["worst"]) for count in counts)
        # JavaScript would round a larger number, so that is written as a string.
        assert all(isinstance(count, int) == (Decimal(count) < 2**53) for count in counts)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("-n 0 --sparsity 2", "n must be"),
        ("-n 5 --sparsity 0", "sparsity must be"),
        ("-n 5 --sparsity 2 --epsilon 1", "epsilon must be"),
        ("-n 5 --sparsity 2 --delta nan", "delta must be"),
        ("-n 5 --sparsity 2 --degree -1", "degree must be"),
        ("-n 5 --sparsity 1e60", "sparsity up to"),
        ("-n 5 --sparsity 2 --epsilon 1e-300", "down to"),
    ],
)
def test_bad_input_names_its_cause(budget, line, cause):
    status, out, err = budget(line)
    assert (status, out) == (2, "")
    assert cause in err
