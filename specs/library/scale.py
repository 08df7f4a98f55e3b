"""No check can afford to go past a cap of a billion. But what a word means must not depend on the size of its batches,
caches or caps, so it is checked again with all such numbers made small.
"""

import importlib
import pkgutil
from collections.abc import Sequence
from functools import cache
from typing import Any

import learner
from learner import arguments
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import grid
from specs.stating.ways import exhaustive
from specs.support.scale_model import LARGE, SMALL, Cutoff, ScaleModel, cutoffs_in
from specs.verdicts import Refuted, Undecided, concludes, require

CLAIM = Claim(
    id="scale",
    title="The words hold when their large numbers are made small",
    says=f"Put {SMALL} for each number from {LARGE} to 2^62, and 1/{SMALL} for each from 1/{LARGE} down, in the code "
    "that a guarantee rests on and no proof reads. Then the words, the testers' steps and the wiring still pass their "
    "checks, at sizes on both sides of those numbers. A few stated limits are left as they are.",
    latex=[r"\mathrm{meaning}(\mathrm{word}_{K}) = \mathrm{meaning}(\mathrm{word}_{64})"],
    trusts=["words", "stop-rule", "outputs", "log", "false-promise", "wiring", "testers"],
)

# Where the checks stand that take their sizes from the code.
CHECKED = {
    "words": "specs.library.words",
    "randomness": "specs.library.randomness",
    "polynomial": "specs.library.polynomial",
    "oracle": "specs.library.oracle",
    "outputs": "specs.library.outputs",
    "log": "specs.library.log",
    "stop-rule": "specs.adaptive.stop_rule",
    "false-promise": "specs.adaptive.false_promise",
    "wiring": "specs.library.wiring",
    "testers": "specs.testers",
}

# A module that is not listed is shrunk, so a new one is too. So is a constant of these, where such a module uses it.
UNSHRUNK = (
    # No guarantee depends on these.
    *("adaptive.search", "adaptive.residual", "adaptive.dense", "adaptive.terms", "adaptive.samples", "hints"),
    # Those checks do not run these, or hardly.
    *("cli", "__main__", "reference", "polynomial.text", "polynomial.expansion"),
    *("polynomial.sympy_bridge", "paper.lower_bounds", "paper.adversary"),
    # These only compute numbers, and are proved or checked at any size.
    *("paper.bounds", "paper.budget", "paper.rounding", "testers.bounds"),
)
_BUDGET = "by default, more queries are refused"
# Numbers that a result does depend on, and why that is right. They go by value and by the module that uses them, so a
# change to one, or a use elsewhere, needs a new reason. Add only a limit past which the code refuses. A batch size or
# a cache size never belongs here: it would hide each fault that shows only after many batches or evictions.
MEANT: dict[str, dict[float, str]] = {
    "arguments": {10**7: "a larger n is refused", 1e-300: "a smaller chance is refused"},
    "paper.algorithms": {1e-200: "a smaller chance is refused"},
    "boxes.oracle": {10**7: "a larger n, or more outputs, is refused"},
    "settings": {10**7: "more outputs are refused", 10**8: _BUDGET, 10**18: "a larger round_cost is refused"},
    "learning": {10**8: _BUDGET},
    "testers.checking": {10**8: _BUDGET},
    "polynomial.core": {999_999_999: "a larger index is refused", 5_000_000: "more work is refused"},
    "polynomial.monomials": {999_999_999: "a larger index is refused"},
    "polynomial.weight": {5_000_000: "more work is refused"},
    "boxes.process.child": {2**25: "a longer line, or more unread input, is an error", 2**27: "so is a flood"},
    "boxes.log": {2**13: "a longer header is refused"},
    "boxes.log_index": {2**40 - 1: "a log has less than a terabyte"},
    "randomness": dict.fromkeys((2**32, 2**32 - 1, 2**53), "the radix in which a sampler may compare"),
    "testers.transcript": {2**23: "only the latest answers are asked again, as the manual says"},
}


@cache
def cutoffs() -> tuple[Cutoff, ...]:
    names = (found.name.partition(".")[2] for found in pkgutil.walk_packages(learner.__path__, "learner."))
    shrunk = (name for name in names if not f"{name}.".startswith(tuple(f"{each}." for each in UNSHRUNK)))
    return tuple(
        cutoff
        for name in shrunk
        for cutoff in cutoffs_in(importlib.import_module(f"learner.{name}"))
        if cutoff.value not in MEANT.get(name, {})
    )


@cache
def model_of(some: tuple[Cutoff, ...]) -> ScaleModel:
    return ScaleModel(some)


def first_fault(some: Sequence[Cutoff], claim: str, only: str | None = None) -> tuple[str, str] | None:
    """A part that fails in the model, and how."""
    with model_of(tuple(some)).imported():
        for part in importlib.import_module(CHECKED[claim]).CLAIM.parts:
            followed: list[Any] = [
                check for check in part.checks if hasattr(getattr(check, "cases", None), "in_scale_model")
            ]
            for check in followed if only in (None, part.name) else ():
                for case in check.cases.in_scale_model():
                    try:
                        concludes(check.statement, case)
                    except Exception as error:
                        return part.name, f"{claim}.{part.name} fails at {case}: {error}"
    return None


def to_blame(suspects: Sequence[Cutoff], claim: str, part: str) -> Sequence[Cutoff]:
    """Some that make the part fail, and none of which can be left out."""
    for half in (suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]) if len(suspects) > 1 else ():
        if first_fault(half, claim, part):
            return to_blame(half, claim, part)
    for suspect in tuple(suspects):
        if (others := [each for each in suspects if each is not suspect]) and first_fault(others, claim, part):
            suspects = others
    return suspects


def _the_largest_n() -> tuple[Cutoff, ...]:
    return tuple(each for each in cutoffs_in(arguments) if each.value == arguments.MAX_N)


@CLAIM.statement(
    exhaustive(grid(claim=CHECKED)),
    control=Control("the largest n is shrunk too", shrunk=_the_largest_n, failure=Refuted),
    reference_only=True,
)
def shrunk(claim: str, *, shrunk: Procedure = cutoffs, failure: type[Exception] = Undecided) -> None:
    """In the model, each check of this claim that follows the code passes, at sizes on both sides of 64.

    A failure refutes nothing, since it is the model that failed.
    """
    if fault := first_fault(shrunk(), claim):
        part, how = fault
        if first_fault((), claim, part):
            raise failure(f"even with no number made small, {how}")
        blamed = " and ".join(map(str, to_blame(shrunk(), claim, part)))
        raise failure(
            f"{how}, once the model shrinks {blamed}. So the code itself is likely to fail at larger sizes. Look for "
            f"the fault in the code that {claim}.{part} covers: the number may only bring it to light. A batch size "
            "or a cache size never belongs in MEANT (specs/library/scale.py), where it would hide the fault. Only a "
            "limit past which the code refuses does"
        )
    require(fault is None, "the model fails")
