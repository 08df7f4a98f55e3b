"""Opening the box that the command line names."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial

from learner.boxes import Oracle
from learner.boxes.adapters import Adapter
from learner.cli.files import read_file, read_polynomial
from learner.cli.loading import load_object
from learner.cli.notation import read_lookup_table


@contextmanager
def open_box(
    *,
    poly: str | None,
    table: str | None,
    table_base: int | None,
    python: str | None,
    command: str | None,
    n: int | None,
    outputs: int | None,
    timeout: float | None,
) -> Iterator[Oracle]:
    if [poly, table, python, command].count(None) != 3:
        raise ValueError("give exactly one box: --poly FILE, --table FILE, --python FILE.py:FUNCTION or --exec COMMAND")
    if timeout is not None and command is None:
        raise ValueError("--timeout applies only to --exec")
    if table_base is not None and table is None:
        raise ValueError("--table-base applies only to --table")
    with _printing_to_stderr():
        if table is not None:
            oracle = Oracle.of(
                Oracle.from_table(read_file(table, partial(read_lookup_table, base=table_base)), outputs), n
            )
        elif n is None:
            raise ValueError("give the number of variables with -n")
        elif command is not None:
            oracle = Oracle.from_command(command, n, timeout=timeout)
        elif poly is not None:
            oracle = Oracle.of(read_polynomial(poly), n)
        else:
            oracle = Oracle(_python_box(str(python), n))
        with oracle:
            yield oracle


def _python_box(spec: str, n: int) -> Adapter:
    adapter = Oracle.of(load_object(spec), n).adapter
    # Another job loads the file for itself, so nothing in it has to be pickled.
    adapter.recipe = partial(_python_box, spec, n)
    return adapter


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Keep out of the result what the user's code prints, even from C or from a process that it starts."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        ctypes.CDLL(None).fflush(None)
        os.dup2(saved, 1)
        os.close(saved)
