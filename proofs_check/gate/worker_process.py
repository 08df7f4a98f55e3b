"""A process that runs entries of the gate, one at a time, until its input ends."""

import gc
import os
import pickle
import sys
from functools import cache

from proofs_check.engines.base import EngineSettings
from proofs_check.gate import counterexamples
from proofs_check.gate.catalogue import Entry, all_claims, select
from proofs_check.gate.judging import CheckResult, run_entry
from proofs_check.gate.request import Request, checked_learner, loaded


@cache
def _entries(files: tuple[str, ...]) -> dict[str, Entry]:
    return {entry.id: entry for entry in select(all_claims(files), [])}


def answer(entry_id: str, request: Request, digest: str) -> CheckResult:
    if checked_learner()["sha256"] != digest:
        return CheckResult(entry_id, "error", reason=f"the worker has other code, at {checked_learner()['path']}")
    replay = None if request.replay is None else counterexamples.decode(request.replay)
    settings = EngineSettings(request.profile, request.seed)
    return run_entry(_entries(request.files)[entry_id], settings, loaded(request.implementations), replay)


def serve() -> None:
    # The code under check may print or read; neither must touch the channel to the gate.
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as results:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(sys.stderr.fileno(), 1)
        while requests.peek(1):
            pickle.dump(answer(*pickle.load(requests)), results)
            results.flush()
            gc.collect()
            gc.freeze()  # what outlives its check is a module or a cache
