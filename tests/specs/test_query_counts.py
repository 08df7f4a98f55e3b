import json
from statistics import fmean, stdev

import pytest

from specs.library import query_counts
from specs.verdicts import Refuted
from tests.mutation.changed_copy import ChangedCopy


@pytest.mark.parametrize("name", query_counts.WORKLOADS)
def test_other_draws_stay_well_within_the_allowed_growth(name):
    workload = query_counts.WORKLOADS[name]
    counts = [count for batch in (1, 2, 3) for count in workload.queries(batch * workload.seeds)]
    assert stdev(counts) / workload.seeds**0.5 < 0.008 * fmean(counts)
    assert fmean(counts) < 1.04 * query_counts.read_baseline()[name]


def test_growth_names_the_command_that_accepts_it(tmp_path):
    path = tmp_path / "baseline.json"
    path.write_text('{"format": 1, "mean_queries": {"compare": 100.0}}')
    with pytest.raises(Refuted, match="proofs-check baseline"):
        query_counts.baseline("compare", baseline=lambda: query_counts.read_baseline(path))
    assert query_counts.accept(path)["compare"][0] == 100
    query_counts.baseline("compare", baseline=lambda: query_counts.read_baseline(path))


def test_a_later_format_is_refused(tmp_path):
    path = tmp_path / "baseline.json"
    path.write_text(json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="format 2"):
        query_counts.read_baseline(path)


@pytest.mark.parametrize(("options", "status"), [((), 0), (("--hold-costs",), 1)])
def test_growth_is_reported_and_fails_only_where_costs_are_held(options, status, tmp_path):
    lower = json.dumps({"format": 1, "mean_queries": dict.fromkeys(query_counts.WORKLOADS, 1.0)})
    copy = ChangedCopy(tmp_path, "specs/library/query_baseline.json", lower)
    done = copy.gate("query-counts", *options, "--json", "r.json", "--html", "r.html", "--junit", "r.xml")
    assert done.returncode == status, done.stdout + done.stderr
    assert "the mean grew by" in done.stdout
    (check,) = json.loads((tmp_path / "r.json").read_text())["claims"][0]["checks"]
    assert check["outcome"] == ("refuted" if status else "departed")
