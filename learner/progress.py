"""A line on the terminal that shows how far a long run has come. It is drawn by a thread of its own."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

_QUIET_SECONDS = 0.5
_REFRESH_SECONDS = 0.1


@contextmanager
def showing_progress(describe: Callable[[], str]) -> Iterator[None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    finished = threading.Event()
    display = threading.Thread(target=_display, args=(describe, finished), daemon=True)
    display.start()
    try:
        yield
    finally:
        finished.set()
        display.join()


def _display(describe: Callable[[], str], finished: threading.Event) -> None:
    start = monotonic()
    if finished.wait(_QUIET_SECONDS):
        return
    # Imported late, so that a short run never pays for it.
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner

    spinner = Spinner("dots")
    # What the box prints goes above the line, unless it was headed for a pipe.
    with Live(
        spinner,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as live:
        while not finished.wait(_REFRESH_SECONDS):
            spinner.update(text=f"{describe()}, {timedelta(seconds=int(monotonic() - start))}")
            live.refresh()
