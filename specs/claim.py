"""A claim: one statement, split into parts that are checked, with what is only argued and what is misprinted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from specs.checks import Check


@dataclass(frozen=True)
class Part:
    """One statement, with the id `<claim>.<name>`.

    It is as strong as its strongest check, so each of its checks must be about all that `says` says.
    A finite core or a single step is a part of its own.
    """

    name: str
    says: str
    checks: Sequence[Check]


@dataclass(frozen=True, kw_only=True)
class Erratum:
    """A place where the paper is wrong as printed.

    `witness(printed)` calls `require` on one concrete instance. With printed=True it states the printed
    version and must fail, and the reason that it gives is the witness shown. With printed=False it states
    the correction and must pass. Only a typo, or damage in transcription, may go without one.
    """

    place: str
    kind: Literal["substance", "typo", "transcription"]
    printed: str
    corrected: str
    consequence: str  # whether the main results survive
    witness: Callable[[bool], None] | None = None
    repair: str | None = None  # the id of the part that checks the correction; None if nothing can replace it


@dataclass(frozen=True, kw_only=True)
class Claim:
    id: str
    title: str
    place: str  # where the paper states it; empty for a claim of our own
    says: str
    latex: Sequence[str]  # display lines, within what Matplotlib's mathtext can set
    parts: Sequence[Part]
    uses: Sequence[str] = ()  # ids of other claims
    covers: Sequence[object] = ()  # functions, classes and modules of `learner`
    argued_only: Sequence[str] = ()  # the steps that no machine checks
    errata: Sequence[Erratum] = ()

    @property
    def as_printed(self) -> Literal["holds", "repaired", "false"]:
        errors = [erratum for erratum in self.errata if erratum.kind == "substance"]
        if not errors:
            return "holds"
        return "repaired" if all(erratum.repair for erratum in errors) else "false"
