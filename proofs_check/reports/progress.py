"""How far a run has come, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

_LINES = 5  # in a log, where a bar cannot be redrawn
_SHORT_RUN = 40


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int, int], None]]:
    """Yields a function to call after each piece of work, with how many are done, have failed, and are planned."""
    console = Console(stderr=True)
    is_live = sys.stderr.isatty() and not console.is_dumb_terminal
    columns = what, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "[red]{task.description}"
    bar = Progress(*columns, console=console, transient=True)
    with bar if is_live else nullcontext():
        task = bar.add_task("", total=None)

        def show(done: int, failed: int, planned: int) -> None:
            trouble = f"{failed} did not pass" if failed else ""
            bar.update(task, completed=done, total=planned, description=trouble)
            if not is_live and _SHORT_RUN < planned > done and done * _LINES % planned < _LINES:
                print(f"{what}: {done} of {planned}{trouble and ', '}{trouble}", file=sys.stderr, flush=True)

        yield show
