"""The gate's own claims, one test for each check."""

import pytest

from proofs_check.engines.base import Settings
from proofs_check.engines.statistical import FALSE_ALARM
from proofs_check.gate.catalogue import all_claims, gaps, select
from proofs_check.gate.judging import run_entry
from specs.checks import Rate

ENTRIES = select(all_claims(), [])


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_check(entry):
    result = run_entry(entry, Settings("quick"))
    assert result.outcome == "passed", result.summary


def test_no_claim_lacks_a_check_that_it_owes():
    assert list(gaps(all_claims())) == []


def test_a_whole_run_raises_a_false_alarm_less_than_once_in_a_million():
    cases = sum(len(entry.subject.cases) for entry in ENTRIES if isinstance(entry.subject, Rate))
    assert 0 < cases * FALSE_ALARM < 1e-6
