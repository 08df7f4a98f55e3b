"""Mutation testing of `learner`, judged by `proofs-check --profile quick` alone. Run it with `make mutate`.

A mutant meets only the checks that call the function that it is in, quickest first.
"""

import argparse
import random
import resource
import secrets
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import joblib

from proofs_check.catalogue import all_claims, select
from proofs_check.engines.base import Settings
from proofs_check.judging import run_entry
from tests.mutation.copies import ROOT, gate_on_changed_copy
from tests.mutation.mutants import AREAS, all_mutants

REQUIRED = 0.95
FATES = ("refuted", "crashed in a check", "survived, listed", "survived", "timed out", "import crash")
SURVIVORS = Path(__file__).with_name("survivors.toml")


def calls_of(entry_id):
    """How long a check takes, and the (file, first line) of each function of `learner` that it calls."""
    (entry,), called = select(all_claims(), [entry_id]), set()
    sys.settrace(lambda frame, *_: called.add(frame.f_code))
    result = run_entry(entry, Settings("quick"))
    sys.settrace(None)
    if result.outcome != "passed":
        raise SystemExit(f"the gate must be green before it can judge mutants:\n{result.summary}")
    ours = (code for code in called if Path(code.co_filename).is_relative_to(ROOT / "learner"))
    return result.seconds, entry_id, {(str(Path(c.co_filename).relative_to(ROOT)), c.co_firstlineno) for c in ours}


def fate_of(mutant, traced, listed):
    place = mutant.file, mutant.function_line
    # A constant may be read anywhere, so it meets every check that calls `learner`; its own file's come first.
    checks = [name for _, name, calls in traced if place in calls]
    if not checks:
        checks = [name for _, name, calls in traced if mutant.file in dict(calls)]
        checks += [name for _, name, calls in traced if calls and mutant.function_line is None]
    try:
        _, report = gate_on_changed_copy(
            mutant.file, mutant.source, *checks, "--seed", "0", "--deadline", "20", timeout=300
        )
    except subprocess.TimeoutExpired:
        return mutant, "timed out"
    if report is None:
        return mutant, "import crash"
    results = [each for claim in report["claims"] for each in claim["checks"] + claim["errata"]]
    match next((each for each in results if each.get("outcome", "passed") != "passed"), None):
        case None:
            return mutant, "survived, listed" if (mutant.file, *mutant.change) in listed else "survived"
        case {"outcome": "refuted"}:
            return mutant, "refuted"
        case {"reason": reason} if "deadline" in reason or "worker process died" in reason:
            return mutant, "timed out"
    return mutant, "crashed in a check"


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
    resource.setrlimit(resource.RLIMIT_AS, (6 << 30, 6 << 30))  # a mutant may ask for any amount of memory

    counts = Counter()
    pool = joblib.Parallel(options.jobs, backend="threading", return_as="generator_unordered")
    for mutant, fate in pool(joblib.delayed(fate_of)(mutant, traced, listed) for mutant in sample):
        counts.update([(mutant.area, fate), ("all", fate)])
        if counts.total() % 50 == 0:
            print(f"{counts.total() // 2} judged", file=sys.stderr, flush=True)
        if fate == "survived":
            print(f"survived at {mutant.file}:{mutant.line}", *mutant.change, sep="\n    ", flush=True)

    print(f"| Area | {' | '.join(FATES)} | killed |\n|{'---|' * (len(FATES) + 2)}")
    for area in (*AREAS, "all"):
        row = [counts[area, fate] for fate in FATES]
        share = sum(row[:2]) / max(1, sum(row[:4]))
        print(f"| {area} | {' | '.join(map(str, row))} | {share:.1%} |")
    raise SystemExit(share < REQUIRED or counts["all", "survived"] > 0)


if __name__ == "__main__":
    main()
