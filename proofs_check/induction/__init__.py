"""Proofs for every n, checked by a small kernel. docs/proofs.md describes it and how to add a proof."""

import importlib
import pkgutil
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from proofs_check.induction import results
from proofs_check.induction.claim import CLAIM
from proofs_check.induction.engine import write_obligations
from proofs_check.induction.goals import Induction

__all__ = ["CHECKS", "CLAIM", "export"]

CHECKS: Mapping[str, Sequence[Induction]] = {
    check.part: [check]
    for result in pkgutil.iter_modules(results.__path__, f"{results.__name__}.")
    for check in vars(importlib.import_module(result.name)).values()
    if isinstance(check, Induction)
}


def export(folder: str | PathLike[str]) -> list[Path]:
    """Write a folder for each proved part, with every obligation that it rests on as a standalone SMT-LIB file."""
    return write_obligations([check for checks in CHECKS.values() for check in checks], Path(folder))
