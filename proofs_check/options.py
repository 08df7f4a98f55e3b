"""What the gate and `conform` have in common at the command line."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from learner.cli.status import Status


class ProfileName(StrEnum):
    QUICK = "quick"
    DEFAULT = "default"
    DEEP = "deep"


ProfileOption = Annotated[ProfileName, typer.Option(help="How many examples, and how large.")]
SeedOption = Annotated[int | None, typer.Option(metavar="K", min=0, help="Repeat a run's draws. Fresh by default.")]
JsonOption = Annotated[Path | None, typer.Option("--json", metavar="FILE", help="Write the results as JSON.")]
JUnitOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JUnit XML.")]


def make_room(*reports: Path | None) -> None:
    """Find out before the run, and not after it, that a report cannot be written."""
    for path in filter(None, reports):
        path.parent.mkdir(parents=True, exist_ok=True)
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.unlink()


def exit_with(*, passed: bool, refuted: bool) -> typer.Exit:
    """Only a refutation is a "no". Whatever else keeps a run from passing leaves it undecided."""
    return typer.Exit(Status.YES if passed else Status.NO if refuted else Status.UNDECIDED)
