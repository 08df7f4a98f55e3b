"""Reading what the command line names."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TypeVar

from learner.boxes import Oracle
from learner.loading import load_object
from learner.polynomial import Polynomial

T = TypeVar("T")


def read_polynomial(path: str) -> Polynomial:
    return read_file(path, Polynomial.parse)


def read_file(path: str, parse: Callable[[str], T]) -> T:
    """What a UTF-8 file holds, where - is standard input."""
    name = "standard input" if path == "-" else path
    content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    try:
        return parse(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{name} is not UTF-8 text") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


@contextmanager
def open_box(
    poly: str | None, python: str | None, command: str | None, n: int, timeout: float | None
) -> Iterator[Oracle]:
    if [poly, python, command].count(None) != 2:
        raise ValueError("give exactly one box: --poly FILE, --python FILE.py:FUNCTION or --exec COMMAND")
    if timeout is not None and command is None:
        raise ValueError("--timeout applies only to --exec")
    with _printing_to_stderr():
        if command is not None:
            oracle = Oracle.from_command(command, n, timeout=timeout)
        else:
            oracle = Oracle.of(load_object(str(python)) if poly is None else read_polynomial(poly), n)
        with oracle:
            yield oracle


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
