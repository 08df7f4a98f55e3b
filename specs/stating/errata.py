"""Where the paper is wrong as printed, and how much that matters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, get_args

from specs.verdicts import Refuted, require

Slip = Literal["substance", "gap", "convention", "rounding", "typo", "transcription"]
SLIPS: dict[Slip, str] = {
    "substance": "false on the reading most favourable to the author",
    "gap": "the printed proof does not show the statement, and nothing refutes it",
    "convention": "true with a condition that the field leaves unsaid, such as large n",
    "rounding": "the last decimal of a constant",
    "typo": "what is meant is plain from the page",
    "transcription": "may be damage in our copy of the paper",
}
Reach = Literal[
    "result",  # the bound that a theorem or the abstract asserts, or its range
    "lemma",  # a lemma, or a side remark such as a term of lower order
    "proof",  # a line of a proof, whose statement stands as printed
]
Standing = Literal["holds", "gap", "repaired", "false"]


@dataclass(frozen=True, kw_only=True)
class Erratum:
    """One slip. It is filed once, under the claim where it arises, however often the paper repeats it.

    `witness(printed)` calls `require` on one concrete instance. With printed=True it states the printed version (for a
    gap, what the proof would need) and must fail, and the reason that it gives is the witness shown. With
    printed=False it states the correction and must pass.
    """

    place: str
    kind: Slip
    printed: str
    corrected: str
    consequence: str = "None."
    affects: Reach = "lemma"  # it says something only of an error
    also: Sequence[str] = ()  # the ids of other claims whose printed statement has the same slip
    witness: Callable[[bool], None] | None = None
    repair: str | None = None  # the id of the part that checks the correction; None if nothing can replace it

    @property
    def is_error(self) -> bool:
        """Whether it takes mathematics to mend, and not only a kind reading."""
        return self.kind in ("substance", "gap")

    @property
    def matters(self) -> bool:
        """Whether someone who cites a statement of the paper needs to know of it."""
        return self.is_error and self.affects != "proof"

    @property
    def owes_witness(self) -> bool:
        return self.kind in ("substance", "rounding")

    @property
    def rank(self) -> tuple[bool, int, int]:
        """A sort key that puts the gravest first."""
        return not self.is_error, self.is_error and get_args(Reach).index(self.affects), get_args(Slip).index(self.kind)


def _slip(kind: Slip, place: str, printed: str, corrected: str, consequence: str = "None.", **more: Any) -> Erratum:
    return Erratum(place=place, kind=kind, printed=printed, corrected=corrected, consequence=consequence, **more)


typo, transcription = partial(_slip, "typo"), partial(_slip, "transcription")


def each_of(*witnesses: Callable[[bool], None]) -> Callable[[bool], None]:
    """The witness of a slip that stands in several places. The printed version must fail in every one."""

    def witness(printed: bool) -> None:
        reasons = []
        for place in witnesses:
            try:
                place(printed)
            except Refuted as refuted:
                reasons.append(str(refuted))
        require(len(reasons) < (len(witnesses) if printed else 1), "; ".join(reasons))

    return witness


def standing(errata: Iterable[Erratum]) -> Standing:
    """What these errata leave of a statement as it is printed."""
    grave = [erratum for erratum in errata if erratum.matters]
    if errors := [erratum for erratum in grave if erratum.kind == "substance"]:
        return "repaired" if all(erratum.repair for erratum in errors) else "false"
    return "gap" if grave else "holds"
