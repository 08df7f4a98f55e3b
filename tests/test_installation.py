"""The package works away from the checkout, also beside a user's own `specs/` and `learner.py`."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("needs git, and a clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_both_commands_work_once_installed(source, tmp_path):
    environment, work = tmp_path / "environment", tmp_path / "work"
    run(sys.executable, "-m", "venv", "--without-pip", environment, cwd=tmp_path)
    python = environment / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source(tmp_path), cwd=tmp_path)
    # The dependencies are borrowed from this environment. Its own .pth files, which lead to the checkout, are not read.
    (next(environment.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    (work / "specs").mkdir(parents=True)
    (work / "specs" / "__init__.py").write_text("raise SystemExit('the wrong specs')")
    (work / "learner.py").write_text("def box(x):\n    return x[0] & x[3] ^ x[7]\n")
    learned = run(
        environment / "bin" / "sparsepoly", "learn", "--python", "learner.py:box", "-n", "9", "--json", cwd=work
    )
    assert json.loads(learned)["polynomial"] == "x0*x3 + x7"
    gate = environment / "bin" / "proofs-check"
    run(gate, "lemma-2", "query-counts", "--profile", "quick", "--json", "r.json", "--html", "r.html", cwd=work)
    assert Path(json.loads((work / "r.json").read_text())["learner"]["path"]).is_relative_to(environment.resolve())


def test_importing_learner_loads_no_solver():
    program = "import sys, learner; print(sorted({'z3', 'hypothesis', 'sympy', 'specs'} & set(sys.modules)))"
    assert run(sys.executable, "-c", program, cwd=ROOT) == "[]\n"
