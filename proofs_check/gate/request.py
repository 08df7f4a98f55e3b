"""What a run of the gate was asked to do. It is plain data, so that any process can do a part of it."""

import hashlib
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import learner
from learner.cli.loading import load_function
from specs.checks import Profile


@dataclass(frozen=True)
class Request:
    profile: Profile = "default"
    seed: int = 0
    files: tuple[str, ...] = ()
    implementations: tuple[tuple[str, str], ...] = ()  # (procedure, MODULE:FUNCTION)
    replay: str | None = None
    hold_costs: bool = False

    def command(self, entry_id: str, case: str) -> str:
        """The command that repeats one failure."""
        words = ["proofs-check", *self.files, entry_id]
        words += [word for name, spec in self.implementations for word in ("--impl", f"{name}={spec}")]
        words += ["--replay", case] if case else ["--profile", self.profile, "--seed", str(self.seed)]
        return shlex.join(words + ["--hold-costs"] * self.hold_costs)


@cache
def loaded(implementations: tuple[tuple[str, str], ...]) -> dict[str, Callable[..., Any]]:
    return {name: load_function(spec) for name, spec in implementations}


@cache
def checked_learner() -> dict[str, str]:
    """Which `learner` this process checks. The digest covers its source, the claims and the engines."""
    folder, digest = Path(learner.__file__).resolve().parent, hashlib.sha256()
    for package in ("learner", "specs", "proofs_check"):
        for file in sorted((folder.parent / package).rglob("*.py")):
            digest.update(file.read_bytes())
    return {"path": str(folder), "version": learner.__version__, "sha256": digest.hexdigest()}
