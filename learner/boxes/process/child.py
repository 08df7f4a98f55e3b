"""A child process that exchanges lines with us, and that can neither hang us nor fill our memory."""

import logging
import math
import os
import secrets
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from selectors import EVENT_READ, EVENT_WRITE
from typing import NoReturn, Self

from learner.boxes.process import family

MAX_LINE = 1 << 25
MAX_BACKLOG = 1 << 25  # bytes sent that the program has not read
MAX_STDERR = 1 << 27  # bytes of standard error during one wait for a line

_CHUNK = 1 << 16
_TAIL = 4096
_TICK = 0.1  # seconds of waiting between two looks at the program's state
_HINT_AFTER = 30
_AWAKE = 2e-4  # seconds


class Fault(StrEnum):
    ENDED = "ended"
    TIMEOUT = "timeout"
    UNFLUSHED = "unflushed output"
    LONG_LINE = "endless line"
    FLOOD = "flood on standard error"
    NOT_READING = "not reading"


class ProcessError(Exception):
    """The program broke off the exchange. It has been killed."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


@dataclass(frozen=True)
class Ending:
    status: int | None  # negative for a signal; None if it had to be killed
    strays: int  # processes that outlived it, now killed


class Process:
    """A running program. `timeout` is how many seconds one `read` may wait.

    A program that cannot be started is a ValueError.
    """

    def __init__(self, argv: Sequence[str | os.PathLike[str]], timeout: float | None = None) -> None:
        pipe, self._mark = subprocess.PIPE, f"SPARSEPOLY_CHILD_{secrets.token_hex(8)}"
        environment = os.environ | {self._mark: "1"}  # by which a daemon that it starts is still known as its own
        try:
            # In a session of its own it misses Ctrl-C, and can be killed with all its children.
            child = subprocess.Popen(
                argv, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
            )
        except OSError as error:
            raise ValueError(f"cannot run {os.fspath(argv[0])}: {error.strerror}") from None
        assert child.stdin and child.stdout and child.stderr  # noqa: PT018
        self._child = child
        self._streams = (child.stdin, child.stdout, child.stderr)
        self._input, self._output, self._errors = descriptors = [stream.fileno() for stream in self._streams]
        self._pipes = [family.pipe_name(descriptor) for descriptor in descriptors]
        os.set_blocking(self._input, False)
        self._selector = selectors.DefaultSelector()
        for descriptor in descriptors:  # its input becomes "readable" when the program closes it
            self._selector.register(descriptor, EVENT_READ)
        self._timeout = math.inf if timeout is None else timeout
        self._backlog = bytearray()
        self._unread = bytearray()
        self._tail = b""
        self._output_ended = self._has_spoken = False
        self._threads: list[str] | None = None
        self._ending: Ending | None = None
        self.stderr_size = 0

    @property
    def stderr_tail(self) -> str:
        return self._tail.decode(errors="replace")

    def send(self, data: bytes) -> None:
        """Never waits: what the pipe does not take now is written during `read`."""
        if len(self._backlog) > MAX_BACKLOG:
            self._fail(Fault.NOT_READING, f"keeps writing, and has left {MAX_BACKLOG >> 20} MiB of input unread")
        if self._backlog:
            self._backlog += data
            self._write_backlog()
        elif (written := self._write(data)) < len(data):
            self._backlog += memoryview(data)[written:]
            self._selector.modify(self._input, EVENT_READ | EVENT_WRITE)

    def read(self, deadline: float = math.inf) -> list[bytes]:
        """All the whole lines that have arrived, at least one, without their newlines.

        `deadline` is a reading of `time.monotonic`, and applies beside the timeout.
        """
        start = now = time.monotonic()
        deadline = min(deadline, start + self._timeout)
        stderr_before, next_look = self.stderr_size, start + _TICK
        while True:
            chunk = self._exchange(min(_TICK, max(0, deadline - now)))
            if b"\n" in chunk:
                *lines, rest = chunk.split(b"\n")
                lines[0] = bytes(self._unread) + lines[0]
                self._unread[:] = rest
                self._has_spoken = True
                return lines
            self._unread += chunk
            if len(self._unread) > MAX_LINE:
                self._fail(Fault.LONG_LINE, f"wrote a line of more than {MAX_LINE >> 20} MiB")
            if self._output_ended:
                self._report_end()
            now, noise = time.monotonic(), self.stderr_size - stderr_before
            if noise > MAX_STDERR or (now >= deadline and noise > 1 << 20):
                self._fail(Fault.FLOOD, f"flooded standard error with {noise >> 20} MiB and wrote no line")
            if now >= deadline:
                self._fail(Fault.TIMEOUT, f"wrote no line within {deadline - start:.3g} s; {self._advice()}")
            if now >= next_look and not chunk:
                self._look(now - start)
                next_look = now + _TICK

    def terminate(self) -> None:
        """Ask it to stop now, without working through the input that it has."""
        if self._ending is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGTERM)

    def close(self, grace: float = 1.0) -> Ending:
        """End its input, allow it `grace` seconds to exit, and kill whatever is left."""
        if self._ending is None:
            try:
                self._end_input()
                self._await_exit(grace)
            finally:
                self._ending = self._kill()
        return self._ending

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(self, seconds: float) -> bytes:
        """Wait until some stream is ready and serve each that is. Returns what came on standard output."""
        chunk = b""
        for key, events in self._ready(seconds):
            descriptor = key.fd
            if events == EVENT_WRITE:
                self._write_backlog()
            elif descriptor == self._input:
                self._end_input()
            elif not (data := os.read(descriptor, _CHUNK)):
                self._selector.unregister(descriptor)
                self._output_ended |= descriptor == self._output
            elif descriptor == self._output:
                chunk = data
            else:
                self.stderr_size += len(data)
                self._tail = (self._tail + data)[-_TAIL:]
        return chunk

    def _ready(self, seconds: float) -> list[tuple[selectors.SelectorKey, int]]:
        """To wake a sleeping core takes longer than many programs take to answer, so look for a moment first."""
        awake_until = time.monotonic() + min(seconds, _AWAKE)
        while time.monotonic() < awake_until:
            if ready := self._selector.select(0):
                return ready
            os.sched_yield()  # the program may be waiting for this very core
        return self._selector.select(seconds)

    def _write(self, data: bytes | bytearray) -> int:
        try:
            return len(data) if self._streams[0].closed else os.write(self._input, data)
        except BlockingIOError:
            return 0
        except BrokenPipeError:
            return len(data)  # `read` reports this, after whatever the program wrote first

    def _write_backlog(self) -> None:
        del self._backlog[: self._write(self._backlog)]
        if not self._backlog:
            self._selector.modify(self._input, EVENT_READ)

    def _end_input(self) -> None:
        if not self._streams[0].closed:
            self._backlog.clear()
            self._selector.unregister(self._input)
            self._streams[0].close()

    def _look(self, waited: float) -> None:
        """Fail if no line can ever come."""
        if self._child.poll() is not None:
            if all(key.fd != self._output for key, _ in self._selector.select(0)):
                self._report_end()
            return
        if self._streams[0].closed and waited > 1:
            self._fail(Fault.NOT_READING, "closed its standard input")
        pids = family.members(self._child.pid, self._pipes, self._mark)
        before, self._threads = self._threads, family.waiting_for_input(pids, self._pipes[0])
        if before and before == self._threads:
            self._fail(Fault.UNFLUSHED, f"waits for input while we wait for its output; {self._advice()}")
        if waited > _HINT_AFTER and not self._has_spoken and self._timeout == math.inf:
            self._has_spoken = True
            logging.getLogger(__name__).warning("Still waiting for the program's first line; %s", self._advice())

    def _advice(self) -> str:
        if self._unread:
            return f"its line {bytes(self._unread[:40]).decode(errors='replace')!r} lacks a newline"
        return "does it flush standard output after each line?"

    def _await_exit(self, seconds: float) -> None:
        deadline, pause = time.monotonic() + seconds, 0.001
        while self._child.poll() is None and time.monotonic() < deadline:
            self._exchange(pause)
            pause = min(2 * pause, 0.02)

    def _report_end(self) -> NoReturn:
        self._await_exit(1)
        self._exchange(0)
        ending = self.close(0)
        if ending.status is None:
            what = "closed its standard output"
        elif ending.status < 0:
            what = f"was killed by signal {-ending.status} ({signal.strsignal(-ending.status)})"
        else:
            what = f"exited early with status {ending.status}"
        if ending.strays:
            what += ", and left a child running"
        if self._unread:
            what += f"; {self._advice()}"
        if last_words := self.stderr_tail.strip().rpartition("\n")[2]:
            what += f"; its standard error ended with {last_words[-200:]!r}"
        self._fail(Fault.ENDED, what)

    def _fail(self, fault: Fault, what: str) -> NoReturn:
        self._ending = self._ending or self._kill()
        raise ProcessError(fault, f"the program {what}")

    def _kill(self) -> Ending:
        status, leader = self._child.poll(), self._child.pid
        others = [pid for pid in family.members(leader, self._pipes, self._mark) if pid != leader]
        for target in (-leader, *others):
            with suppress(ProcessLookupError, PermissionError):
                os.kill(target, signal.SIGKILL)
        self._child.wait()
        self._selector.close()
        for stream in self._streams:
            stream.close()
        return Ending(status, strays=0 if status is None else len(others))
