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
from learner.cli.loading import load_object
from learner.cli.notation import read_lookup_table, read_polynomials
from learner.points import Bits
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
    with _printing_to_stderr():
        if table is not None:
            oracle = Oracle.from_table(read_lookup_table(table, table_base), outputs)
            if (n is not None or names) and (given := given_n(n, names)) != oracle.n:
                raise ValueError(
                    f"the table has {oracle.n} variables, but {'--names lists' if names else '-n is'} {given}"
                )
        elif command is not None:
            oracle = Oracle.from_command(command, given_n(n, names), timeout=timeout)
        elif poly is not None:
            n = given_n(n, names)
            polynomials = read_outputs(poly, n, names, system=system, summed=summed)
            oracle = _system_box(polynomials, n) if system else Oracle.of(polynomials[0], n)
        else:
            oracle = Oracle(_python_box(str(python), len(names.all) if names else n))
        with oracle:
            yield oracle


def given_n(n: int | None, names: Names | None) -> int:
    if names:
        return len(names.all)
    if n is None:
        raise ValueError("give the number of variables with -n, or list them with --names")
    return n


def read_outputs(path: str, n: int, names: Names | None, *, system: bool, summed: bool) -> Sequence[Polynomial]:
    """The polynomials of a file, as the outputs of a box on n variables."""
    polynomials = read_polynomials(path, names, system=system, summed=summed)
    for polynomial in polynomials:
        Oracle.of(polynomial, n)  # which checks that the two agree
    return polynomials


def values_of(outputs: Sequence[Polynomial], points: Bits) -> Bits:
    return np.column_stack([f.evaluate(points) for f in outputs])


def _system_box(outputs: Sequence[Polynomial], n: int) -> Oracle:
    oracle = Oracle.from_batch(partial(values_of, outputs), n)
    oracle.adapter.is_deterministic = True
    return oracle


def _python_box(spec: str, n: int | None) -> Adapter:
    box = load_object(spec)
    adapter = Oracle.of(box, n if isinstance(box, Oracle) else given_n(n, None)).adapter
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
