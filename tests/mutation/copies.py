"""Running the gate on a copy of the source in which one file has been changed."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def gate_on_changed_copy(file, source, *arguments, timeout=1800):
    """The finished process, and its JSON report, or None if the gate could not even start."""
    with tempfile.TemporaryDirectory() as folder:
        copy, report = Path(folder), Path(folder, "report.json")
        for package in ("learner", "specs", "proofs_check"):
            shutil.copytree(ROOT / package, copy / package)
        (copy / file).write_text(source, encoding="utf-8")
        shutil.rmtree((copy / file).parent / "__pycache__", ignore_errors=True)
        options = ["--profile", "quick", "--fail-fast", "--jobs", "1", "--json", str(report)]
        done = subprocess.run(
            [sys.executable, "-m", "proofs_check", *arguments, *options],
            cwd=copy,
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        if not report.exists():
            return done, None
        results = json.loads(report.read_text(encoding="utf-8"))
        assert Path(results["learner"]["path"]).samefile(copy / "learner")
        return done, results
