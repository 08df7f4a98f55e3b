"""From exceptions to exit statuses: a mistake gets one line, and only a real "no" exits with 1."""

import ctypes
import errno
import io
import os
import signal
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import Any, NoReturn

import typer

import learner
from learner.cli.loading import UserCodeError
from learner.errors import OracleError, PromiseError, RunError

# Typer has its own copy of Click's UsageError in some releases, and exports it in none.
_UsageError: Any = typer.BadParameter.__base__
_OUR_FRAMES = (f"{Path(learner.__file__).parent}{os.sep}", "<frozen importlib", f"{Path(os.__file__).parent}/importlib")


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


def run(app: typer.Typer, name: str, arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a Typer app as the whole program. Its commands say "no" by raising `typer.Exit(Status.NO)`."""
    # Being told to stop is treated as Ctrl-C, so that child processes are ended and partial results shown.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    has_output = sys.stdout is not None
    _prepare_streams()
    if not has_output:
        print(f"{name}: standard output is closed", file=sys.stderr)
        sys.exit(Status.BAD_INPUT)
    sys.unraisablehook = _interrupt_again
    sys.exit(status_of(app, name, sys.argv[1:] if arguments is None else arguments))


class _Unfailing(io.FileIO):
    """For standard error. An error while reporting an error would end the program with status 1, which means "no"."""

    def write(self, data: Any, /) -> int:
        with suppress(OSError):
            return super().write(data) or len(data)
        return len(data)


def _prepare_streams() -> None:
    if (given := sys.__stderr__) and given is sys.stderr:
        buffer = io.BufferedWriter(_Unfailing(2, "w", closefd=False))
        sys.stderr = io.TextIOWrapper(buffer, given.encoding, "backslashreplace", line_buffering=True)
    for descriptor, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w"), ("stderr", "w"))):
        if getattr(sys, name) is None:
            # The next file to be opened would take its number. Reading this stand-in fails, as it should.
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, closefd=False))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What is saved must be UTF-8 to be read back. A terminal shows what it can.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")


def _interrupt_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that falls inside a finalizer, and Z3 has one for every object."""
    if unraisable.exc_type is KeyboardInterrupt:
        threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)).start()
    else:
        sys.__unraisablehook__(unraisable)


def status_of(app: typer.Typer, name: str, arguments: Sequence[str]) -> int:
    # Calling the app itself would exit with 1 on a closed pipe, and print a box around each mistake.
    command = typer.main.get_command(app)
    try:
        try:
            with command.make_context(name, list(arguments)) as context:
                command.invoke(context)
        finally:
            sys.stdout.flush()
    except typer.Exit as done:
        return done.exit_code
    except BaseException as error:
        status, message = _explain(error)
        if message:
            print(f"{name}: {message}", file=sys.stderr)
        return status
    return Status.YES


def _explain(error: BaseException) -> tuple[Status, str]:
    match error:
        case KeyboardInterrupt():
            return Status.INTERRUPTED, "interrupted"
        case ctypes.ArgumentError() if "KeyboardInterrupt" in str(error):  # while arguments went to Z3
            return _explain(KeyboardInterrupt())
        case PromiseError():
            return Status.NO, str(error)
        case RunError() | UserCodeError():
            if error.__cause__ and isinstance(error, OracleError | UserCodeError):
                _print_users_traceback(error.__cause__)
            return Status.UNDECIDED, str(error)
        case SystemExit(__context__=BrokenPipeError() as closed):  # how Rich meets a closed pipe
            return _explain(closed)
        case OSError(errno=errno.EPIPE | errno.ENOSPC | errno.EDQUOT | errno.EFBIG, filename=None):
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Status.UNDECIDED, "" if error.errno == errno.EPIPE else f"cannot write: {error.strerror}"
        case OSError(errno=errno.EBADF, filename=None):
            return Status.BAD_INPUT, "standard input or output is closed"
        case OSError(filename=filename) if filename:
            return Status.BAD_INPUT, f"{filename}: {error.strerror}"
        case ValueError():
            return Status.BAD_INPUT, str(error)
        case _ if isinstance(error, _UsageError):
            return Status.BAD_INPUT, error.format_message()
    traceback.print_exception(error)
    if not isinstance(error, Exception):  # such as asyncio's CancelledError, which nothing of ours raises
        return Status.UNDECIDED, f"stopped by {error!r}"
    return Status.UNDECIDED, "the error above is a fault of ours, and decides nothing"


def _print_users_traceback(error: BaseException) -> None:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_OUR_FRAMES):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
