"""A program that misbehaves in the way named by the argument. Its answer, 0, is right on the zero cases."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

manner, folder = sys.argv[1], Path(sys.argv[2])
(folder / f"{os.getpid()}.pid").touch()
out = open(1, "w", closefd=False)  # noqa: SIM115 (buffered, whatever the environment says)


def say(text):
    out.write(text + "\n")
    out.flush()


def start_a_child():
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(120)"])
    (folder / f"{child.pid}.pid").touch()


tried, sizes = set(), set()
for task in sys.stdin:
    n = int(dict(word.split("=") for word in task.split()[1:])["n"])
    sizes.add(n)
    query = "? " + "0" * n
    match manner:
        case "unflushed":
            out.write(query + "\n")
            sys.stdin.readline()
        case "silent":
            time.sleep(120)
        case "endless-queries":
            while True:
                say(query)
                sys.stdin.readline()
        case "endless-line":
            while True:
                out.write("1" * 65536)
        case "endless-stderr":
            while True:
                sys.stderr.write("x" * 65536)
        case "noisy":
            sys.stderr.write("x" * (3 << 20))
        case "burst":
            say("\n".join([query] * 100_000))
            assert all(sys.stdin.readline() == "0\n" for _ in range(100_000))
        case "exit":
            sys.exit("out of memory")
        case "stale" if len(sizes) > 1:
            sys.exit("the buffer has another size")
        case "wrong-then-skip" if task.startswith("find-difference"):
            say("! skip" if n in tried else "! " + "0" * n)
            tried.add(n)
            continue
        case "signal":
            os.kill(os.getpid(), signal.SIGKILL)
        case "child":
            start_a_child()
        case "child-then-exit":
            start_a_child()
            sys.exit()
        case "debug":
            say("starting \x1b[2J")
        case "short-point":
            say(query[:-1])
            sys.stdin.readline()
        case "late-skip":
            say(query)
            sys.stdin.readline()
    if manner in ("skip", "late-skip") or (manner == "skip-wide" and n > 1) or not task.startswith("learn"):
        say("! skip")
    else:
        say(
            {"empty": "! ", "wordy": "! 0" + "+0" * 2**20, "twice": "! 0\n! 0", "windows": "\r\n! 0 \r"}.get(
                manner, "! 0"
            )
        )
    if manner == "one-task":
        break

if manner == "lingers":
    time.sleep(120)
