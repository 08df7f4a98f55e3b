"""How long each profile of the gate takes. Name profiles to run only those."""

import subprocess
import sys

from measure import duration, machine, print_table, timed

GOALS = {"quick": "30 s", "default": "3 min", "deep": "30 min"}


def row(profile: str) -> list[str]:
    command = [sys.executable, "-m", "proofs_check", "--profile", profile]
    done, seconds = timed(lambda: subprocess.run(command, capture_output=True, text=True))
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    return [profile, duration(seconds), GOALS[profile]]


if __name__ == "__main__":
    print_table(f"The gate ({machine()})", ["profile", "time", "goal"], map(row, sys.argv[1:] or GOALS))
