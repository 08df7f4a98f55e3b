"""The `sparsepoly` command. This file loads nothing heavy, so that it is in charge from the first moment."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn


def main() -> NoReturn:
    with starting("sparsepoly"):
        from learner.cli import status
        from learner.cli.app import app
    gc.freeze()  # the libraries are no garbage, and looking through them would take a tenth of a short run
    status.run(app, "sparsepoly")


@contextmanager
def starting(name: str) -> Iterator[None]:
    """For a command's imports. An import that Ctrl-C breaks off may turn that into any error."""

    def leave(*_: object) -> NoReturn:
        with suppress(OSError):
            os.write(2, f"{name}: interrupted\n".encode())
        os._exit(130)

    if os.name != "posix":
        print(f"{name}: the command needs a POSIX system, such as Linux, macOS or WSL", file=sys.stderr)
        sys.exit(2)
    before = signal.getsignal(signal.SIGINT)
    if before != signal.SIG_IGN:
        signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
