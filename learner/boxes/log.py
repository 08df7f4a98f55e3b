"""The query log: a text file that keeps every answer as it arrives.

    sparsepoly-log format=1 n=8 seed=7
    run seed=7 algorithm=adaptive epsilon=0.001 delta=0.01 output=0
    9 101

An answer line is a point in hexadecimal (bit i is xi) and the whole answer. Lines are only ever appended.

A run may build on the answers above its first line, and their count is the number of its random stream. So
streams with lower numbers chose them, and no test is ever passed on points that shaped the polynomial under
test. The answers below only save the run from asking again, so a resumed run retraces its steps.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from learner.errors import RunError

FORMAT = 1

_MAGIC = b"sparsepoly-log format="
_LONGEST_HEADER = 1 << 13
_HEADER = re.compile(rb"sparsepoly-log format=(\d+)(?: n=(\d+) seed=(\d+))?.*\n")
_RUN = re.compile(rb"run seed=(\d+) (.*?)\s*")
_ANSWER = re.compile(rb"(0|[1-9a-f][0-9a-f]*) ([01]+)\s*")


def key(point: int) -> bytes:
    """A point as the log writes it. It also makes a better key than the int: 1 << i has only 61 hashes."""
    return b"%x" % point


class Log:
    """An open log. The file is not changed until `begin`."""

    def __init__(self, path: Path, n: int) -> None:
        self.path = path
        self.answers: dict[bytes, str] = {}  # those that were there when it was opened, oldest first
        self.lines = 0
        self.width: int | None = None
        self._n = n
        self._seed: int | None = None
        self._runs: dict[tuple[int, bytes], int] = {}  # (seed, settings) → how many answers came before
        self._latest_seed: dict[bytes, int] = {}
        self._intact = 0  # the length of the whole lines
        if path.exists() and not path.is_file():
            raise ValueError(f"the log {path} is not a regular file")
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise ValueError(f"cannot open the log {path}: {error.strerror}") from None
        try:
            self._lock()
            self._read()
        except BaseException:
            self.close()
            raise

    def seed_for(self, settings: Mapping[str, object]) -> int | None:
        """The seed of the last run with these settings, or else the log's own."""
        return self._latest_seed.get(_written(settings), self._seed)

    def begin(self, seed: int, settings: Mapping[str, object]) -> tuple[int, list[tuple[int, str]]]:
        """Start or resume a run. Returns its stream, and the answers that it may build on."""
        run = (seed, _written(settings))
        self._file.truncate(self._intact)
        if not self._intact:
            self.append(b"%b%d n=%d seed=%d\n" % (_MAGIC, FORMAT, self._n, seed))
        self.append(b"run seed=%d %b\n" % run)
        count = self._runs.get(run, len(self.answers))
        return count, [(int(point, 16), answer) for point, answer in islice(self.answers.items(), count)]

    def append(self, lines: bytes) -> None:
        try:
            self._file.write(lines)
            self._file.flush()
        except OSError as error:
            raise RunError(f"cannot write to the log {self.path}: {error.strerror}") from None

    def close(self) -> None:
        with suppress(OSError):  # `append` has reported it
            self._file.close()

    def _lock(self) -> None:
        try:
            # Unlike flock, this lock does not live on in processes that the box forks.
            os.lockf(self._file.fileno(), os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            raise ValueError(f"the log {self.path} is in use by another run") from None

    def _read(self) -> None:
        self._file.seek(0)
        self._read_header()
        for number, line in enumerate(self._file, 2):
            if not line.endswith(b"\n"):
                break  # the run was killed while writing it
            if answer := _ANSWER.fullmatch(line):
                self._add(answer[1], answer[2].decode(), number)
            elif run := _RUN.fullmatch(line):
                self._runs.setdefault((int(run[1]), run[2]), len(self.answers))
                self._latest_seed[run[2]] = int(run[1])
            elif line.strip():
                raise ValueError(f"line {number} of the log {self.path} is damaged")
            self._intact += len(line)

    def _read_header(self) -> None:
        line = self._file.readline(_LONGEST_HEADER)
        if _MAGIC.startswith(line) or re.fullmatch(_MAGIC + rb"[0-9 a-z=]*", line):
            return  # empty, or killed while writing this line
        header = _HEADER.fullmatch(line)
        if header and int(header[1]) > FORMAT:
            raise ValueError(f"the log {self.path} has format {int(header[1])}, which needs a later sparsepoly")
        if not header or not header[2]:
            raise ValueError(f"{self.path} is not a query log, and has been left as it is")
        if int(header[2]) != self._n:
            raise ValueError(f"the log {self.path} is of a box with n = {int(header[2])}, not {self._n}")
        self._seed, self._intact = int(header[3]), len(line)

    def _add(self, point: bytes, answer: str, number: int) -> None:
        self.width = self.width or len(answer)
        if len(answer) != self.width or (4 * len(point) > self._n and int(point, 16) >> self._n):
            raise ValueError(f"line {number} of the log {self.path} is damaged")
        if self.answers.setdefault(point, answer) != answer:
            raise ValueError(
                f"line {number} of the log {self.path} contradicts an earlier answer: "
                "its box was not deterministic, so start a new log"
            )
        self.lines += 1


def _written(settings: Mapping[str, object]) -> bytes:
    return " ".join(f"{name}={value}" for name, value in settings.items() if value is not None).encode()
