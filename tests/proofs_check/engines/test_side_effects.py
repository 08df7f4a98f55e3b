"""An engine leaves Ctrl-C to Python, takes no notice of the clock, and leaves nothing in the current folder."""

import os
import subprocess
import sys

import pytest
import z3

from proofs_check.engines.base import EngineSettings
from proofs_check.gate.catalogue import all_claims, select
from proofs_check.gate.judging import run_entry
from specs.kernel.solver import ask_z3


def passes(check):
    (entry,) = select(all_claims(), [check])
    return run_entry(entry, EngineSettings()).outcome == "passed"


ASKING_Z3 = {
    "circuits": lambda: passes("lemma-2.light-point:smt"),
    "reals": lambda: passes("theorem-2.exponent"),
    # Not a shipped proof, whose answers another test may have left in the cache.
    "kernel": lambda: ask_z3("(declare-const unseen Bool) (assert unseen)") == "sat",
}


@pytest.mark.parametrize("engine", ASKING_Z3)
def test_z3_is_limited_by_steps_alone_and_does_not_catch_ctrl_c(engine, monkeypatch):
    settings, set_options = [], z3.Solver.set

    def recording(solver, **options):
        settings.append(options)
        set_options(solver, **options)

    monkeypatch.setattr(z3.Solver, "set", recording)
    assert ASKING_Z3[engine]()
    assert settings
    assert all(each.keys() == {"rlimit", "ctrl_c"} and each["ctrl_c"] is False for each in settings)


def test_assert_conforms_leaves_nothing_behind(tmp_path):
    code = "from learner.paper import learn_literal as f; import proofs_check as p; p.assert_conforms(learn_literal=f)"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HYPOTHESIS")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


INTERRUPTED = """
import ctypes, signal, time, typer
from learner.cli import status

signal.signal(signal.SIGINT, signal.default_int_handler)

class Interrupting:
    def __del__(self):
        raise KeyboardInterrupt

    @classmethod
    def from_param(cls, value):
        raise KeyboardInterrupt

def in_a_finalizer():
    Interrupting()
    time.sleep(60)

def in_a_call_to_c():
    function = ctypes.CDLL(None).abs
    function.argtypes = [Interrupting]
    function(1)

app = typer.Typer()
app.command()({where})
status.run(app, "program", [])
"""


@pytest.mark.parametrize("where", ["in_a_finalizer", "in_a_call_to_c"])
def test_ctrl_c_in_the_bindings_of_a_solver_is_an_interruption(where):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED.format(where=where)], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "program: interrupted\n")
