"""How long the quick conformance profile takes, and how fast the runner answers queries."""

import subprocess
import sys
from pathlib import Path

from measure import duration, machine, median_seconds, print_table, timed

from learner import Polynomial, Source
from learner.protocol import TaskKind, TaskLine
from proofs_check.conform.judge import Finding, Problem
from proofs_check.conform.program import ProgramUnderTest
from specs.support.ciphers import GRAIN_V1

# Writes `rounds` blocks of `size` random points, and reads the answers after each block.
ASKER = """
import random, sys
rounds, size = map(int, sys.argv[1:])
block = "".join(f"? {random.getrandbits(100):0100b}\\n" for _ in range(size)).encode()
for task in sys.stdin.buffer:
    for _ in range(rounds):
        sys.stdout.buffer.write(block)
        sys.stdout.buffer.flush()
        sys.stdin.buffer.read(2 * size)
    print("! " + {target!r}, flush=True)
"""


def quick_profile(seed: int) -> None:
    scripts = Path(sys.executable).parent
    options = ["--profile", "quick", "--seed", str(seed)]
    command = [scripts / "proofs-check", "conform", *options, "--", scripts / "sparsepoly", "solve"]
    subprocess.run(command, check=True, capture_output=True)


def queries_a_second(target: Polynomial, rounds: int, size: int) -> float:
    script = ASKER.replace("{target!r}", repr(str(target)))
    program = ProgramUnderTest([sys.executable, "-c", script, str(rounds), str(size)], timeout=100)
    problem = Problem(TaskLine(TaskKind.LEARN, 100, target.sparsity, 0.01), target)
    try:
        program.run(problem, Source(0))  # The first task pays for starting the program.
        trial, seconds = timed(lambda: program.run(problem, Source(0)))
    finally:
        program.close()
    assert trial.verdict is Finding.PASSED
    return trial.queries / seconds


def main() -> None:
    print_table(
        f"`proofs-check conform --profile quick -- sparsepoly solve` ({machine()})",
        ["median of 3 seeds", "goal"],
        [(duration(median_seconds(quick_profile, range(3))), "about 10 s")],
    )
    assert GRAIN_V1.polynomial
    print_table(
        "The runner at n = 100, on Grain v1's 22 monomials",
        ["queries written before each read", "queries a second", "goal"],
        (
            (f"{size:,}", f"{queries_a_second(GRAIN_V1.polynomial, rounds, size):,.0f}", goal)
            for rounds, size, goal in ((10, 100_000, "200,000"), (500, 1000, "200,000"), (30_000, 1, ""))
        ),
    )


if __name__ == "__main__":
    main()
