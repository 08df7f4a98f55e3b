"""What `learn` costs through each interface, beside the time that the box alone takes over the same queries.

The bare time replays the run's own calls: the same arguments for a Python box, and for a program the same
lines in the same rounds over plain pipes. Both sides of a program's cell include starting it.
"""

import random
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from measure import duration, median_seconds, print_table, run_sections

from learner import Oracle, learn
from learner.cli.loading import load_file
from learner.protocol import write_points

REPEATS = 3
SMALL, LARGE = {"n": 100, "sparsity": 16, "degree": 4}, {"n": 1000, "sparsity": 64, "degree": 6}
# Each with its options and its number of outputs.
CASES = {
    "n, s, d = 100, 16, 4": (SMALL, 1),
    "n, s, d = 1,000, 64, 6": (LARGE, 1),
    "the same, `round_cost=100`": (LARGE | {"round_cost": 100}, 1),
    "the same, `noise=0.05`": (LARGE | {"noise": 0.05}, 1),
    "100, 16, 4 with 32 outputs": (SMALL, 32),
    "n, s = 100, 16 at ε = 0.0001": ({"n": 100, "sparsity": 16, "epsilon": 1e-4}, 1),
    "n, s = 16, 16 at ε = 0": ({"n": 16, "sparsity": 16, "epsilon": 0}, 1),
    "100, 4, 3 by `lemma-11`": ({"n": 100, "sparsity": 4, "degree": 3, "algorithm": "lemma-11"}, 1),
}

# The same polynomials, written as a user would write them for each interface.
BOX = """
import random, sys, time
flips = random.Random(0)
def of_tuple(x): return {of_tuple}
def of_int(x): return {of_int}
def of_batch(x):
    import numpy as np
    return {of_batch}
if __name__ == "__main__":
    for line in sys.stdin:
        print({of_line}, flush=True)
"""


def write_box(path, outputs, n, sparsity, degree=4, noise=0, delay=0, **_):
    draw = random.Random(1)
    polynomials = [[draw.sample(range(n), degree) for _ in range(sparsity)] for _ in range(outputs)]

    def written(term, flip=f"(flips.random() < {noise})", wait=f"(time.sleep({delay}) or 0)"):
        sums = [" ^ ".join([*map(term, f), "0", *[flip] * bool(noise), *[wait] * bool(delay)]) for f in polynomials]
        return sums[0] if outputs == 1 else f"[{', '.join(sums)}]"

    def masked(monomial):
        mask = sum(1 << i for i in monomial)
        return f"(x & {mask:#x} == {mask:#x})"

    columns = written(
        lambda monomial: " & ".join(f"x[:, {i}]" for i in monomial),
        f"np.array([flips.random() < {noise} for _ in x])",
        f"(time.sleep({delay} * len(x)) or 0)",
    )
    answer = "of_int(int(line[-2::-1], 2))"
    path.write_text(
        BOX.format(
            of_tuple=written(lambda monomial: " & ".join(f"x[{i}]" for i in monomial)),
            of_int=written(masked),
            of_batch=columns if outputs == 1 else f"np.stack({columns}, 1)",
            of_line=answer if outputs == 1 else f"''.join(map(str, {answer}))",
        )
    )
    return load_file(path)


def seconds(action):
    return median_seconds(lambda _: action(), range(REPEATS))


def replay_to_program(argv, rounds):
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:

        def send(lines):
            program.stdin.write(lines)
            program.stdin.flush()

        for lines, count in rounds:
            if count < 1000:  # so many answers fit in the pipe
                send(lines)
            else:
                threading.Thread(target=send, args=(lines,)).start()
            for _ in range(count):
                program.stdout.readline()


def command_line(path, options):
    flags = (f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value)
    exact = ["--exact"] * (options.get("epsilon") == 0)
    return [sys.executable, "-m", "learner", "learn", "--seed=0", f"--python={path}:of_tuple", *flags, *exact]


def case_row(name, options, outputs, path):
    box, n = write_box(path, outputs, **options), options["n"]
    argv, log = [sys.executable, "-IS", str(path)], path.with_suffix(".log")

    def run(oracle, **more):
        box.flips.seed(0)
        log.unlink(missing_ok=True)
        with oracle:
            return learn(oracle, seed=0, progress=False, **options, **more)

    def arguments_of(make, function):
        arguments = []
        run(make(lambda x: arguments.append(x) or function(x), n))
        return arguments

    def python_times(make, function, **more):
        arguments = arguments_of(make, function)
        return seconds(lambda: run(make(function, n), **more)), seconds(lambda: list(map(function, arguments)))

    result = run(Oracle.from_batch(box.of_batch, n))
    rounds = [(write_points(points), len(points)) for points in arguments_of(Oracle.from_batch, box.of_batch)]
    times = [
        python_times(Oracle.of, box.of_tuple),
        python_times(Oracle.from_int, box.of_int),
        python_times(Oracle.from_batch, box.of_batch),
        (seconds(lambda: run(Oracle.from_command(argv, n))), seconds(lambda: replay_to_program(argv, rounds))),
        python_times(Oracle.of, box.of_tuple, log=log),
    ]
    cells = (f"{1e6 * (took - bare) / result.queries:.1f} ({took / bare:.1f}×)" for took, bare in times)
    command = seconds(lambda: subprocess.check_output(command_line(path, options)))
    return [name, f"{result.queries:,}", f"{result.rounds:,}", *cells, duration(command)]


def each() -> None:
    header = ["task", "queries", "rounds", "function", "int", "batch", "program", "function, with a log", "the command"]
    with tempfile.TemporaryDirectory() as folder:
        rows = (case_row(name, *CASES[name], Path(folder, f"box{i}.py")) for i, name in enumerate(CASES))
        print_table("Our µs for each query, and the time of a run over that of the bare box", header, rows)
    start_up = seconds(lambda: subprocess.check_output([sys.executable, "-m", "learner", "--version"]))
    floor = seconds(lambda: subprocess.check_output([sys.executable, "-c", "import numpy"]))
    print(f"The command starts in {duration(start_up)}, of which Python and NumPy take {duration(floor)}.\n")


def jobs() -> None:
    options = SMALL | {"round_cost": 100}

    def row(name, make):
        def run(count):
            with make() as oracle:
                return learn(oracle, seed=0, progress=False, jobs=count, **options)

        one, *more = (seconds(lambda count=count: run(count)) for count in (1, 2, 4))
        return [name, duration(one), *(f"{duration(took)} ({one / took:.2g}×)" for took in more)]

    def rows(folder):
        for delay, label in ((0, "at once"), (0.001, "in 1 ms")):
            box = write_box(path := Path(folder, f"box{len(label)}{bool(delay)}.py"), 1, delay=delay, **options)
            yield row(f"a function that answers {label}", lambda box=box: Oracle.of(box.of_tuple, 100))
            yield row(f"a batch box that answers {label}", lambda box=box: Oracle.from_batch(box.of_batch, 100))
            argv = [sys.executable, "-IS", str(path)]
            yield row(f"a program that answers {label}", lambda argv=argv: Oracle.from_command(argv, 100))

    with tempfile.TemporaryDirectory() as folder:
        print_table("With jobs, and the speed over that of one", ["box", "1 job", "2 jobs", "4 jobs"], rows(folder))


if __name__ == "__main__":
    run_sections(each, jobs)
