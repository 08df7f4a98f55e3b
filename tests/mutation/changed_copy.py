"""A copy of the project with one file changed, in which the gate and the tests run as they do here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
_COPIED = ("learner", "specs", "proofs_check", "tests", "docs", "benchmarks")
# Python's own bytecode holds in a copy, and saves compiling it all again. That of pytest keeps the old paths.
_PYTEST_CACHES = shutil.ignore_patterns("*-pytest-*.pyc", "*.pyc.*")


class ChangedCopy:
    def __init__(self, folder, file, source):
        self.folder = Path(folder)
        for name in _COPIED:
            shutil.copytree(ROOT / name, self.folder / name, ignore=_PYTEST_CACHES)
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, self.folder)
        (self.folder / file).write_text(source, encoding="utf-8")

    def gate(self, *claims, to_the_end=False):
        stop = [] if to_the_end else ["--fail-fast"]
        return self._run("proofs_check", *claims, *stop, "--profile", "quick", "--jobs", "1")

    def tests(self, *paths):
        return self._run("pytest", "--exitfirst", "--quiet", *paths)

    def _run(self, module, *arguments):
        # The path leads the commands that a test starts to the copy too.
        environment = os.environ | {"PYTHONPATH": str(self.folder)}
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=1800)
