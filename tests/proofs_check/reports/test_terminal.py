"""What a run prints."""

import pytest

from proofs_check.reports.progress import progress
from proofs_check.reports.terminal import print_claims

CRASH = {
    "outcome": "error",
    "reason": "Traceback (most recent call last):\n" + "  a frame\n" * 50 + "KeyError: 7",
    "counterexample": "n = 3",
}


@pytest.mark.parametrize("changes", [{}, {"": CRASH}], ids=["green", "all red"])
def test_a_whole_run_takes_one_line_for_each_claim_and_80_in_all(imagined_run, capsys, monkeypatch, changes):
    monkeypatch.setenv("COLUMNS", "80")
    gate = imagined_run(changes=changes)
    with progress("checks") as show:
        for done in range(len(gate.ran)):
            show(done + 1, 0, len(gate.ran))
    print_claims(gate, verbose=False)
    out, err = capsys.readouterr()
    lines = out.splitlines()
    assert [line.split()[0] for line in lines[1 : len(gate.claims) + 1]] == [each.claim.id for each in gate.claims]
    assert len(err.splitlines()) == 4
    assert len((out + err).splitlines()) <= 80
    if changes:
        assert out.count("error: KeyError: 7\n  counterexample: n = 3\n  replay: proofs-check ") == 5
        assert f"{len(gate.ran) - 5} more did not pass" in out


def test_verbose_shows_every_check_and_every_failure_in_full(imagined_run, capsys):
    gate = imagined_run(changes={"lemma-1": CRASH})
    print_claims(gate, verbose=True)
    out = capsys.readouterr().out
    assert out.count("a scope") == sum(bool(result.strength) for _, result in gate.ran)
    assert out.count(CRASH["reason"]) == len(gate.failures) > 5
