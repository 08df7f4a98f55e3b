"""One mutant against the gate's checks and, if it survives those, against the tests."""

import importlib
import linecache
import os
import resource
import subprocess
import sys
import tempfile
from importlib.machinery import SourceFileLoader

from tests.mutation.changed_copy import ROOT, ChangedCopy

FATES = ("departed", "refuted", "undecided", "crashed in a check", "survived", "timed out", "import crash")
CPU_SECONDS = 180  # over twice what the whole quick profile takes
MEMORY = 4 << 30
TESTS = ("tests/learner", "tests/specs")


def fate_of(mutant, checks):
    fate = _in_the_gate(mutant, checks)
    return _in_the_tests(mutant) if fate == "survived" else fate


def _in_the_tests(mutant):
    with tempfile.TemporaryDirectory() as folder:
        try:
            status = ChangedCopy(folder, mutant.file, mutant.source).tests(*TESTS).returncode
        except subprocess.TimeoutExpired:
            return "timed out"
    return {0: "survived", 1: "failed a test"}.get(status, "import crash" if status > 0 else "timed out")


def _in_the_gate(mutant, checks):
    """In a fork of this process, which has the slow libraries loaded already."""
    if not (child := os.fork()):
        fate = "timed out"  # running out of memory while reporting is the only way past the next line
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            fate = _judge(mutant, checks)
        finally:
            os._exit(FATES.index(fate))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return FATES[status] if status >= 0 else "timed out"


def _judge(mutant, checks):
    path, source, original = str(ROOT / mutant.file), mutant.source, SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        compile(source, path, "exec") if loader.path == path else original(loader, name)
    )
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)  # the proofs read the source
    for name in [name for name in sys.modules if name.partition(".")[0] in ("learner", "specs", "proofs_check")]:
        del sys.modules[name]
    try:
        catalogue, judging, departures = (
            importlib.import_module(f"proofs_check.gate.{name}") for name in ("catalogue", "judging", "departures")
        )
        claims = {claim.id: claim for claim in catalogue.all_claims()}
        entries = catalogue.select(list(claims.values()), checks)
    except Exception:
        return "import crash"
    fate = "survived"
    for entry in entries:
        result = judging.run_entry(entry, judging.EngineSettings("quick", wants_smallest=False))
        outcome = departures.with_departure(claims[entry.claim], result).outcome
        if outcome == "departed":
            fate = outcome
        elif outcome != "passed":
            return "timed out" if "MemoryError" in result.reason else outcome.replace("error", "crashed in a check")
    return fate
