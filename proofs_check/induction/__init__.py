"""Proofs for every n, checked by a small kernel. docs/proofs.md describes it and how to add a proof."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from proofs_check.induction import results
from proofs_check.induction.claim import CLAIM
from proofs_check.induction.engine import KernelCheck, write_obligations
from proofs_check.induction.goals import Induction
from specs.claim import Claim

__all__ = ["CHECKS", "CLAIM", "export"]

CHECKS: Mapping[str, Sequence[Induction]] = {
    check.part: [check]
    for result in pkgutil.iter_modules(results.__path__, f"{results.__name__}.")
    for check in vars(importlib.import_module(result.name)).values()
    if isinstance(check, Induction)
}


def export(folder: str | PathLike[str], claims: Iterable[Claim]) -> list[Path]:
    """Write a folder for each proved part, with every obligation that it rests on as a standalone SMT-LIB file."""
    parts = {f"{claim.id}.{part.name}": part for claim in claims for part in claim.parts}
    proofs = {name: each for name, part in parts.items() for each in part.checks if isinstance(each, KernelCheck)}
    return write_obligations(proofs, Path(folder))
