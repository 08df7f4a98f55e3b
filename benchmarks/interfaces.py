"""What `learn` costs through each interface, beside the time that the box alone takes over the same queries.

The bare time replays the run's own calls: the same arguments for a Python box, and for a program the same
lines in the same rounds over plain pipes. Both sides of a program's row include starting it.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from learner import Oracle, learn
from learner.cli.loading import load_file
from learner.protocol import write_points

REPEATS = 5
CASES = [
    {"n": 100, "sparsity": 16, "degree": 4},
    {"n": 1000, "sparsity": 64, "degree": 6},
    {"n": 100, "sparsity": 16, "epsilon": 1e-4},
    {"n": 100, "sparsity": 4, "degree": 3, "algorithm": "lemma-11"},
]

# One polynomial, written as a user would write it for each interface.
BOX = """
import sys
def of_tuple(x): return {of_tuple}
def of_int(x): return {of_int}
def of_batch(x): return {of_batch}
if __name__ == "__main__":
    for line in sys.stdin:
        print(of_int(int(line[-2::-1], 2)), flush=True)
"""


def write_box(path, n, sparsity, degree=4, **_):
    draw = random.Random(1)
    monomials = [draw.sample(range(n), degree) for _ in range(sparsity)]
    masks = [sum(1 << i for i in monomial) for monomial in monomials]
    path.write_text(
        BOX.format(
            of_tuple=" ^ ".join(" & ".join(f"x[{i}]" for i in monomial) for monomial in monomials),
            of_int=" ^ ".join(f"(x & {mask:#x} == {mask:#x})" for mask in masks) + " ^ 0",
            of_batch=" ^ ".join(" & ".join(f"x[:, {i}]" for i in monomial) for monomial in monomials),
        )
    )
    return load_file(path)


def seconds(action):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def arguments_of(make, function, case):
    arguments = []
    learn(make(lambda x: arguments.append(x) or function(x), case["n"]), seed=0, **case)
    return arguments


def replay_to_program(argv, rounds):
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:

        def send(lines):
            program.stdin.write(lines)
            program.stdin.flush()

        for lines, count in rounds:
            if count < 10_000:  # so many answers fit in the pipe
                send(lines)
            else:
                threading.Thread(target=send, args=(lines,)).start()
            for _ in range(count):
                program.stdout.readline()


def measure(case, path):
    """Yields the interface, its queries and rounds, and the seconds of `learn` and of the bare box."""
    box, n = write_box(path, **case), case["n"]
    argv = [sys.executable, "-IS", str(path)]
    rounds = [(write_points(points), len(points)) for points in arguments_of(Oracle.from_batch, box.of_batch, case)]
    bare = {"command": seconds(lambda: replay_to_program(argv, rounds))}
    makers = {"command": lambda: Oracle.from_command(argv, n)}
    for name, make, function in [
        ("function", Oracle.of, box.of_tuple),
        ("int", Oracle.from_int, box.of_int),
        ("batch", Oracle.from_batch, box.of_batch),
    ]:
        arguments = arguments_of(make, function, case)
        bare[name] = seconds(lambda function=function, arguments=arguments: list(map(function, arguments)))
        makers[name] = lambda make=make, function=function: make(function, n)

    def run(name, log=None):
        if log:
            log.unlink(missing_ok=True)
        with makers[name]() as oracle:
            return learn(oracle, seed=0, log=log, **case)

    for name, log in [
        *((name, None) for name in ("function", "int", "batch", "command")),
        ("function", path.with_suffix(".log")),
    ]:
        result = run(name, log)
        took = seconds(lambda name=name, log=log: run(name, log))
        yield name + ", with a log" * bool(log), result.queries, result.rounds, took, bare[name]

    command = [sys.executable, "-m", "learner", "learn", "--json", "--seed=0", f"--python={path}:of_tuple"]
    command += [f"--{name}={value}" for name, value in case.items()]
    report = json.loads(subprocess.check_output(command))
    took = seconds(lambda: subprocess.check_output(command))
    yield "`sparsepoly --python`", report["queries"], report["rounds"], took, bare["function"]


def main():
    print("| Task | Interface | Queries | Rounds | learn (ms) | Bare box (ms) | Ratio | Ours (µs a query) |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for number, case in enumerate(CASES):
            task = ", ".join(f"{name} {value}" for name, value in case.items())
            for interface, queries, rounds, took, bare in measure(case, Path(folder, f"box{number}.py")):
                print(
                    f"| {task} | {interface} | {queries:,} | {rounds:,} | {1e3 * took:,.1f} | {1e3 * bare:,.1f} "
                    f"| {took / bare:,.1f} | {1e6 * (took - bare) / queries:,.1f} |"
                )
    start_up = seconds(lambda: subprocess.check_output([sys.executable, "-m", "learner", "--version"]))
    floor = seconds(lambda: subprocess.check_output([sys.executable, "-c", "import numpy"]))
    print(f"\nThe command starts in {1e3 * start_up:.0f} ms, of which Python and NumPy take {1e3 * floor:.0f} ms.")


if __name__ == "__main__":
    main()
