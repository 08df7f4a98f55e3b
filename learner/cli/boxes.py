"""Opening the box that the command line names."""

import ctypes
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial

import numpy as np

from learner.boxes import Oracle
from learner.boxes.adapters import Adapter
from learner.cli.files import read_file
from learner.cli.loading import load_object
from learner.cli.notation import read_lookup_table, read_polynomials
from learner.polynomial import Polynomial
from learner.polynomial.text.names import Names


@contextmanager
def open_box(
    *,
    poly: str | None,
    system: bool,
    summed: bool,
    table: str | None,
    table_base: int | None,
    python: str | None,
    command: str | None,
    n: int | None,
    names: Names | None,
    outputs: int | None,
    timeout: float | None,
) -> Iterator[Oracle]:
    if [poly, table, python, command].count(None) != 3:
        raise ValueError("give exactly one box: --poly FILE, --table FILE, --python FILE.py:FUNCTION or --exec COMMAND")
    if timeout is not None and command is None:
        raise ValueError("--timeout applies only to --exec")
    if table_base is not None and table is None:
        raise ValueError("--table-base applies only to --table")
    if (system or summed) and poly is None:
        raise ValueError("--system and --sum apply only to --poly")
    n = len(names.all) if names else n
    with _printing_to_stderr():
        if table is not None:
            oracle = Oracle.from_table(read_file(table, partial(read_lookup_table, base=table_base)), outputs)
            if n not in (None, oracle.n):
                raise ValueError(f"the table has {oracle.n} variables, but {'--names lists' if names else '-n is'} {n}")
        elif n is None:
            raise ValueError("give the number of variables with -n, or list them with --names")
        elif command is not None:
            oracle = Oracle.from_command(command, n, timeout=timeout)
        elif poly is not None:
            polynomials = read_file(poly, partial(read_polynomials, names=names, n=None, system=system, summed=summed))
            oracle = _system_box(polynomials, n) if system else Oracle.of(polynomials[0], n)
        else:
            oracle = Oracle(_python_box(str(python), n))
        with oracle:
            yield oracle


def _system_box(polynomials: Sequence[Polynomial], n: int) -> Oracle:
    for polynomial in polynomials:
        Oracle.of(polynomial, n)  # which checks that the two agree
    oracle = Oracle.from_batch(lambda points: np.column_stack([f.evaluate(points) for f in polynomials]), n)
    oracle.adapter.is_deterministic = True
    return oracle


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
