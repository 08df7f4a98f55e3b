"""What Linux's /proc tells of a child and the processes that it started. Elsewhere it tells nothing."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

_PROC = Path("/proc")


def pipe_name(descriptor: int) -> str:
    """How /proc shows either end of this pipe."""
    return f"pipe:[{os.fstat(descriptor).st_ino}]"


def members(leader: int, pipes: Collection[str], mark: str) -> list[int]:
    """The live processes in the leader's session, and those that left it with its streams or its environment."""
    found = []
    for entry in _PROC.glob("[0-9]*"):
        with suppress(OSError):
            pid = int(entry.name)
            related = os.getsid(pid) == leader or any(_target(entry, fd) in pipes for fd in range(3))
            related = related or mark.encode() in (entry / "environ").read_bytes()
            state = related and (entry / "stat").read_bytes().rpartition(b") ")[2][:1]
            if state and state != b"Z" and pid != os.getpid():
                found.append(pid)
    return found


def waiting_for_input(pids: Collection[int], input_pipe: str) -> list[str] | None:
    """How long each thread has run, if one is reading `input_pipe` and nothing else could wake any of them.

    The threads are not seen at one instant, so only the same answer twice shows a deadlock.
    """
    reading, times = False, []
    try:
        for thread in (thread for pid in pids for thread in (_PROC / str(pid) / "task").iterdir()):
            place = (thread / "wchan").read_text()
            _, first, _, _, fourth, *_ = (thread / "syscall").read_text().split()
            if place.endswith("pipe_read") and (pipe := _target(thread, int(first, 16))).startswith("pipe:"):
                reading |= pipe == input_pipe
            elif place != "do_wait" and not ("futex" in place and fourth == "0x0"):  # a lock with no timeout
                return None
            times.append((thread / "schedstat").read_text())
    except (OSError, ValueError):
        return None
    return times if reading else None


def _target(process: Path, descriptor: int) -> str:
    try:
        return os.readlink(process / "fd" / str(descriptor))
    except OSError:
        return ""
