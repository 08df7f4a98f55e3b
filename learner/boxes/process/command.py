"""A box that is a program: it reads a point on a line, and writes its answer on a line."""

import os
import shlex
import weakref
from collections.abc import Iterator, Sequence
from functools import partial
from numbers import Real

from learner.boxes.adapters import Adapter
from learner.boxes.process.child import Process, ProcessError
from learner.errors import OracleError
from learner.points import Bits
from learner.protocol import quote, write_point, write_points

Argv = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class Command(Adapter):
    is_program = True

    def __init__(self, argv: Argv, n: int, timeout: float | None) -> None:
        if os.name != "posix":
            raise ValueError("a program as a box needs a POSIX system, such as Linux, macOS or WSL")
        argv = [argv] if isinstance(argv, os.PathLike) else argv
        try:
            self._argv = shlex.split(argv) if isinstance(argv, str) else list(argv)
        except ValueError as error:
            raise ValueError(f"cannot split the command {argv!r}: {str(error).lower()}") from None
        if not self._argv:
            raise ValueError("the command is empty")
        if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
        self.n, self.recipe = n, partial(Command, self._argv, n, timeout)
        self._timeout = timeout
        self._owed = 0
        self._start()

    def one(self, point: int) -> str:
        self._send(write_point(point, self.n), 1)
        return self._receive()[0]

    def many(self, points: Bits) -> Iterator[str]:
        self._send(write_points(points), len(points))
        while self._owed:
            yield from self._receive()

    def close(self) -> None:
        if self._owed:
            self._process.terminate()  # nobody would read its answers, and they may be expensive
        self._stop()

    def _start(self) -> None:
        self._process = Process(self._argv, self._timeout)
        self._stop = weakref.finalize(self, self._process.close)

    def _send(self, lines: bytes, count: int) -> None:
        if self._owed or not self._stop.alive:
            # After a query that was broken off, its late answers would be taken for the next one's.
            self.close()
            self._start()
        self._owed = count
        try:
            self._process.send(lines)
        except ProcessError as error:
            raise OracleError(str(error)) from None

    def _receive(self) -> list[str]:
        try:
            lines = self._process.read()
        except ProcessError as error:
            raise OracleError(str(error)) from None
        if len(lines) > self._owed:
            raise OracleError(
                f"the program wrote more lines than it was asked points, beginning with {quote(lines[0])}; "
                "anything but answers belongs on standard error"
            )
        self._owed -= len(lines)
        return [line.strip().decode(errors="replace") for line in lines]
