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
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from learner.boxes.answers import FROM_DIGITS, TO_DIGITS, Answer
from learner.boxes.log_index import Index
from learner.errors import MismatchError, RunError

FORMAT = 1

_MAGIC = b"sparsepoly-log format="
_LONGEST_HEADER = 1 << 13
_HEADER = re.compile(rb"sparsepoly-log format=(\d+)(?: n=(\d+) seed=(\d+))?.*\n")
_RUN = re.compile(rb"run seed=(\d+) (.*?)\s*")
_ANSWER = re.compile(rb"(0|[1-9a-f][0-9a-f]*) ([01]+)\s*")


class Log:
    """An open log. It tells only of the `lines` answers that were there when it was opened.

    A `noisy` box has many answers at a point. A run then gets each of its own once, in the order that they came.
    """

    def __init__(self, path: Path, n: int, *, noisy: bool = False) -> None:
        self.path, self._place = path, path.absolute()  # the box may change the current folder
        self.lines = 0
        self.width: int | None = None
        self._n, self._noisy = n, noisy
        self._seed: int | None = None
        self._runs: list[tuple[int, bytes, int, int]] = []  # seed, settings, and the answers and bytes above
        self._intact = 0  # the length of the whole lines
        self._lines_above = self._bytes_above = 0  # of this run
        self._used: Counter[bytes] = Counter()
        if os.name != "posix":
            raise ValueError("a log needs a POSIX system, such as Linux, macOS or WSL")
        if path.exists() and not path.is_file():
            raise ValueError(f"the log {path} is not a regular file")
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise ValueError(f"cannot open the log {path}: {error.strerror}") from None
        _OPEN.add(self)
        self._index = Index(self._file.fileno())
        try:
            self._lock()
            self._read()
        except BaseException:
            self.close()
            raise

    def seed_for(self, settings: Mapping[str, object]) -> int | None:
        """The seed of the last run with these settings, or else the log's own."""
        return next((seed for seed, *_ in reversed(self._runs_with(settings))), self._seed)

    def begin(self, seed: int, settings: Mapping[str, object]) -> int:
        """Start or resume a run, and return its stream. The file is not changed before this."""
        self._file.truncate(self._intact)
        if not self._intact:
            self._append(b"%b%d n=%d seed=%d\n" % (_MAGIC, FORMAT, self._n, seed))
        self._append(b"run seed=%d %b\n" % (seed, _written(settings)))
        starts = (run[2:] for run in self._runs_with(settings) if run[0] == seed)
        self._lines_above, self._bytes_above = next(starts, (self.lines, self._intact))
        return self._lines_above

    def earlier(self) -> Iterator[tuple[int, Answer]]:
        """The answers that this run may build on."""
        return islice(self.entries(), self._lines_above)

    def entries(self) -> Iterator[tuple[int, Answer]]:
        with self._place.open("rb") as lines:
            for answer in islice(filter(None, map(_ANSWER.fullmatch, lines)), self.lines):
                yield int(answer[1], 16), answer[2].translate(FROM_DIGITS)

    def has(self, point: int) -> bool:
        return bool(self._find(b"%x" % point))

    def recall(self, point: int) -> Answer | None:
        """An answer that saves asking the box, if there is one."""
        found = self._find(key := b"%x" % point)
        if self._noisy:
            found = [entry for entry in found if entry[0] >= self._bytes_above][self._used[key] :][:1]
            self._used.update([key] * len(found))
        if len({digits for _, digits in found}) != 1:
            return None
        return found[0][1].translate(FROM_DIGITS)

    def contradicts_itself(self) -> bool:
        return any(len({digits for _, digits in self._find(key)}) > 1 for key in self._index.likely_repeats(self._n))

    def record(self, points: Iterable[int], answers: Iterable[Answer]) -> None:
        """Keep answers that the box has just given, unless one of them shows that the log is of another box."""
        self._append(b"".join([self._line(*entry) for entry in zip(points, answers, strict=True)]))

    def record_one(self, point: int, answer: Answer) -> None:
        self._append(self._line(point, answer))

    def close(self) -> None:
        import fcntl

        with suppress(OSError, ValueError):  # `_append` has reported it
            fcntl.flock(self._file, fcntl.LOCK_UN)
        with suppress(OSError, ValueError):
            self._file.close()

    def _line(self, point: int, answer: Answer) -> bytes:
        """Empty if the log has it already."""
        digits = answer.translate(TO_DIGITS)
        return b"" if self.lines and self._repeats(b"%x" % point, digits) else b"%x %b\n" % (point, digits)

    def _repeats(self, key: bytes, digits: bytes) -> bool:
        if len(digits) != self.width:
            raise MismatchError(
                f"the log {self.path} is of another box: its answers have length {self.width}, not {len(digits)}"
            )
        found = self._find(key)
        if self._noisy:
            self._used.update([key] * bool(found))  # in a resumed run, this answer takes the place of a logged one
            return False
        if found and all(logged != digits for _, logged in found):
            raise MismatchError(
                f"the log {self.path} is of another box, or this box is not deterministic: they disagree at the "
                f"point of the line that begins {key[:64].decode()}; start a new log if the box has changed, or "
                "delete that line if it holds a wrong answer"
            )
        return bool(found)

    def _find(self, key: bytes) -> list[tuple[int, bytes]]:
        return self._index.find(key, self.width or 0)

    def _runs_with(self, settings: Mapping[str, object]) -> list[tuple[int, bytes, int, int]]:
        # A box with one output has the same runs whether or not they name it.
        ignored = b" output=0" if self.width in (None, 1) else b""
        return [run for run in self._runs if run[1].replace(ignored, b"") == _written(settings).replace(ignored, b"")]

    def _append(self, lines: bytes) -> None:
        try:
            while lines:  # past the buffer, since flushing that takes a second call to the system
                lines = lines[os.write(self._file.fileno(), lines) :]
        except OSError as error:
            raise RunError(f"cannot write to the log {self.path}: {error.strerror}") from None

    def _lock(self) -> None:
        import fcntl

        try:
            # A lockf lock would let in other threads, and would go when the box closed the same file.
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"the log {self.path} is in use by another run") from None

    def _read(self) -> None:
        self._file.seek(0)
        self._read_header()
        for number, line in enumerate(self._file, 2):
            if not line.endswith(b"\n"):
                break  # the run was killed while writing it
            if (answer := _ANSWER.fullmatch(line)) and self._fits(*answer.groups()):
                self._index.add(answer[1], self._intact)
                self.lines += 1
            elif run := _RUN.fullmatch(line):
                self._runs.append((int(run[1]), run[2], self.lines, self._intact))
            elif line.strip():
                raise ValueError(f"line {number} of the log {self.path} is damaged")
            self._intact += len(line)
        self._index.sort()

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

    def _fits(self, key: bytes, digits: bytes) -> bool:
        self.width = self.width or len(digits)
        return len(digits) == self.width and not (4 * len(key) > self._n and int(key, 16) >> self._n)


def _written(settings: Mapping[str, object]) -> bytes:
    return " ".join(f"{name}={value}" for name, value in settings.items() if value is not None).encode()


def _drop_inherited_logs() -> None:
    """A process that the box forks would otherwise hold the lock after its parent was killed."""
    for log in _OPEN:
        log._file.raw.close()


_OPEN: weakref.WeakSet[Log] = weakref.WeakSet()
if os.name == "posix":
    os.register_at_fork(after_in_child=_drop_inherited_logs)
