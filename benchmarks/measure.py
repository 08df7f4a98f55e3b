"""What every benchmark shares: a way to time a call, and Markdown to print the result in.

A script in this folder, run as `python benchmarks/NAME.py`, imports it as `from measure import ...`.
"""

import gc
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def timed(call: Callable[[], T]) -> tuple[T, float]:
    """The result of one call, and the seconds that it took."""
    start = time.perf_counter()
    result = call()
    return result, time.perf_counter() - start


def median_seconds(call: Callable[[T], object], inputs: Iterable[T]) -> float:
    """The median time of `call`, which gets each input once, so that no cache can help it."""
    gc.collect()  # Garbage left by the previous contestant is not this one's cost.
    times = []
    for argument in inputs:
        start = time.perf_counter()
        result = call(argument)
        times.append(time.perf_counter() - start)
        del result
    return statistics.median(times)


def duration(seconds: float) -> str:
    """Three significant digits in a fitting unit: `12.3 ms`."""
    rounded = float(f"{seconds:.3g}")
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if rounded >= size:
            return f"{rounded / size:g} {unit}"
    return f"{rounded / 1e-9:g} ns"


def machine() -> str:
    hardware = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{hardware}, Python {platform.python_version()}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table under a heading, each row as soon as it is ready."""
    print(f"### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def run_sections(*sections: Callable[[], None]) -> None:
    """Run those that the command line names, or else all."""
    named = {section.__name__.replace("_", "-"): section for section in sections}
    if unknown := set(sys.argv[1:]) - set(named):
        sys.exit(f"there is no section {min(unknown)}; choose among {', '.join(named)}")
    print(machine(), end="\n\n")
    for name in sys.argv[1:] or named:
        named[name]()
