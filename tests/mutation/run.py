"""Mutation testing of `learner`, judged by the gate's quick profile and the tests. Run it with `make mutate`.

A mutant meets only the checks that call the function that it is in, quickest first. The tests run only on
what survives those.
"""

import argparse
import random
import secrets
import sys
import tomllib
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import joblib

from proofs_check.engines.base import EngineSettings
from proofs_check.gate.catalogue import all_claims, select
from proofs_check.gate.judging import run_entry
from tests.mutation.mutants import AREAS, ROOT, all_mutants, source_of
from tests.mutation.trial import fate_of

REQUIRED = 0.95
KILLED = ("refuted", "undecided", "crashed in a check", "failed a test")
COLUMNS = (*KILLED, "survived, listed", "survived", "departed", "timed out", "import crash")
SURVIVORS = Path(__file__).with_name("survivors.toml")


def calls_of(entry_id):
    """How long a check takes, and the (file, first line) of each function of `learner` that it calls."""
    (entry,), called = select(all_claims(), [entry_id]), set()
    sys.settrace(lambda frame, *_: called.add(frame.f_code))
    result = run_entry(entry, EngineSettings("quick"))
    sys.settrace(None)
    if result.outcome != "passed":
        raise SystemExit(f"the gate must be green before it can judge mutants:\n{result.summary}")
    ours = (code for code in called if Path(code.co_filename).is_relative_to(ROOT / "learner"))
    return result.seconds, entry_id, {(str(Path(c.co_filename).relative_to(ROOT)), c.co_firstlineno) for c in ours}


def checks_for(mutant, traced):
    """A proof reads a function without calling it, so every mutant meets the proofs too."""
    proofs = [name for _, name, _ in traced if ":program" in name]
    return list(dict.fromkeys([*_callers(mutant, traced), *proofs]))


def _callers(mutant, traced):
    if checks := [name for _, name, calls in traced if (mutant.file, mutant.function_line) in calls]:
        return checks
    # A constant may be read anywhere, so it meets every check that calls `learner`; its own file's come first.
    own = [name for _, name, calls in traced if mutant.file in dict(calls)]
    return own + [name for _, name, calls in traced if calls and mutant.function_line is None]


def trial(mutant, checks):
    return mutant, fate_of(mutant, checks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=300, help="how many mutants to draw")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="of the sample")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("files", nargs="*", help="only the mutants in these files or folders")
    options = parser.parse_args()

    mutants = [mutant for mutant in all_mutants() if mutant.file.startswith(tuple(options.files or [""]))]
    sample = random.Random(options.seed).sample(mutants, min(options.sample, len(mutants)))
    print(f"{len(sample):,} of {len(mutants):,} mutants, drawn with seed {options.seed}", flush=True)
    listed = {
        (each["file"], each["from"], each["to"]) for each in tomllib.loads(SURVIVORS.read_text("utf-8"))["survivor"]
    }
    traced = sorted(
        joblib.Parallel(options.jobs)(joblib.delayed(calls_of)(each.id) for each in select(all_claims(), []))
    )

    unchanged = SimpleNamespace(file=sample[0].file, source=source_of(sample[0].file))
    if fate_of(unchanged, checks_for(sample[0], traced)) != "survived":
        raise SystemExit("the unchanged source does not survive its trial, so no kill would mean anything")

    counts = Counter()
    pool = joblib.Parallel(options.jobs, return_as="generator_unordered", batch_size=1)
    for mutant, fate in pool(joblib.delayed(trial)(mutant, checks_for(mutant, traced)) for mutant in sample):
        if fate == "survived" and (mutant.file, *mutant.change) in listed:
            fate = "survived, listed"
        counts.update([(mutant.area, fate), ("all", fate)])
        if counts.total() % 200 == 0:
            print(f"{counts.total() // 2} judged", file=sys.stderr, flush=True)
        if fate == "survived":
            print(f"survived at {mutant.file}:{mutant.line}", *mutant.change, sep="\n    ", flush=True)

    print(f"| Area | {' | '.join(COLUMNS)} | killed |\n|{'---|' * (len(COLUMNS) + 2)}")
    for area in (*AREAS, "all"):
        row = [counts[area, fate] for fate in COLUMNS]
        share = sum(row[: len(KILLED)]) / max(1, sum(row[:-3]))
        print(f"| {area} | {' | '.join(map(str, row))} | {share:.1%} |")
    raise SystemExit(share < REQUIRED or counts["all", "survived"] > 0)


if __name__ == "__main__":
    main()
