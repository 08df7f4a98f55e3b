from dataclasses import replace

import pytest

from proofs_check.gate.catalogue import all_claims, select
from proofs_check.gate.judging import CheckResult
from proofs_check.gate.request import Request, checked_learner
from proofs_check.gate.results import GateResult
from specs.claim import Erratum


@pytest.fixture(scope="session")
def imagined_run():
    """A run that was never made: the chosen checks are proved, but for what `changes` says of an id or its start."""

    def imagine(names=(), changes=None, claims=None, **request):
        claims, request, results = claims or all_claims(), Request("quick", 1, **request), {}
        for entry in select(claims, names, dict(request.implementations)):
            strength = None if isinstance(entry.subject, Erratum) else "proved"
            result = CheckResult(entry.id, "passed", strength=strength, scope="a scope", witness="a witness")
            for start, change in (changes or {}).items():
                if entry.id.startswith(start) and "outcome" in change:
                    result = CheckResult(entry.id, **change)
                elif entry.id.startswith(start) and strength:
                    result = replace(result, **change)
            results[entry.id] = result
        return GateResult(request, checked_learner(), claims, results, [], 1.0)

    return imagine
