"""What stands between a user's call and a procedure that is proved: no proof reads it, and no run could be long
enough to show a floor on δ there. So each run is stopped at that procedure's door, and its arguments are read.
"""

import math
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from learner import Oracle, Source, check_sparsity, learn, paper, running
from learner.adaptive.comparing import wrong_at_draws
from learner.adaptive.loop import propose_and_test
from learner.paper import algorithms
from learner.paper.searches import find_one, ones_among
from learner.task import ErrorBound, Learned, Task
from learner.testers import checking, reduce_and_compare, shortcut
from learner.testers.compare import propose_and_compare
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import grid, listed
from specs.stating.ways import exhaustive
from specs.strategies import ZERO
from specs.support.stand_ins import altered
from specs.verdicts import Undecided, require

CLAIM = Claim(
    id="wiring",
    title="What is asked for reaches the procedure that is checked",
    place="",
    says="`learn` and `check_sparsity` run the procedures that the other claims speak of, with the promises that were "
    "made and with an ε and a δ that are no larger than those asked for. The draws that they add are enough.",
    latex=[r"\epsilon' \leq \epsilon, \quad \delta' \leq \delta, \quad (1 - \epsilon)^t \leq \delta"],
    covers=[learn, running, algorithms, checking, shortcut],
)

N = 2**16 + 1
FAR_OUT = {"sparsity": 10**12, "epsilon": 1e-30, "delta": 1e-200}
UNLIMITED: dict[str, Any] = {"max_queries": 10**10_000, "seed": 0, "progress": False}
DRAWING = (find_one, ones_among, wrong_at_draws)
PROCEDURES: dict[str, Procedure] = {
    "lemma-11": paper.learn_exactly,
    "lemma-14": paper.learn_poly,
    "theorem-4": paper.learn_by_reductions,
    "theorem-6": paper.learn_small_beta,
}


def _floored(function: Procedure) -> Procedure:
    return altered(function, delta=lambda delta: max(delta, 1e-100))


class _Reached(BaseException):
    """No handler in `learner` takes this for a fault of the box."""


def handed_to(
    procedures: tuple[Procedure, ...], run: Callable[[Oracle], object], n: int, *, outside: Procedure | None = None
) -> dict[str, Any]:
    """Stop a run on the zero box at its first call of one of these, and give the arguments. Nothing is patched."""
    codes, arguments = {each.__code__ for each in procedures}, dict[str, Any]()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or frame.f_code not in codes:
            return
        if not (outside and any(each.f_code is outside.__code__ for each, _ in traceback.walk_stack(frame))):
            arguments.update(frame.f_locals)
            raise _Reached

    def zeros(points: Any) -> Any:
        if next(rounds, None) is None:  # or it could go on for years
            raise _Reached
        return ZERO.evaluate(points)

    box, rounds, before = Oracle.from_batch(zeros, n), iter(range(20)), sys.getprofile()
    box.max_queries = UNLIMITED["max_queries"]
    sys.setprofile(watch)
    try:
        with suppress(_Reached):
            run(box)
    finally:
        sys.setprofile(before)
    if not arguments:
        raise Undecided(f"the run does not come to {' or '.join(each.__name__ for each in procedures)}")
    return arguments


def require_as_asked(given: dict[str, Any], asked: dict[str, Any]) -> None:
    for name, value in asked.items():
        is_kept = given[name] <= value if name in ("epsilon", "delta") else given[name] == value
        require(is_kept, f"{name} = {value} is asked for, and {given[name]} is handed on")


@CLAIM.statement(
    exhaustive(grid(algorithm=PROCEDURES)),
    control=Control("a floor on δ", learn=_floored(learn)),
    reference_only=True,
)
def paper_(algorithm: str, *, learn: Procedure = learn) -> None:
    """Each of the paper's learners gets what was asked. Here s = 10^12, δ = 10^−200, and ε = 10^−30 or d = 1,025."""
    asked = {**FAR_OUT, "degree": 1025}
    del asked["epsilon" if algorithm == "lemma-11" else "degree"]
    given = handed_to((PROCEDURES[algorithm],), partial(learn, **asked, **UNLIMITED, algorithm=algorithm), N)
    require_as_asked({**given, "n": given["f"].n}, {**asked, "n": N})


@CLAIM.statement(
    exhaustive(listed({"degree": None, "noise": 0}, {"degree": 100, "noise": 0.499}, {"degree": 1, "noise": 1e-30})),
    control=Control("a floor on δ", learn=_floored(learn)),
    reference_only=True,
)
def default(degree: int | None, noise: float, *, learn: Procedure = learn) -> None:
    """So does the default learner's loop, which is not told that a caller's function is deterministic."""
    asked = {**FAR_OUT, "degree": degree, "noise": noise}
    task = handed_to((propose_and_test,), partial(learn, **asked, **UNLIMITED), N)["task"]
    require_as_asked(vars(task), {**asked, "n": N, "hedged": degree is not None, "repeatable": False})


@CLAIM.statement(
    exhaustive(grid(algorithm=("compare", "theorem-3"))),
    control=Control("a floor on δ", check_sparsity=_floored(check_sparsity)),
    reference_only=True,
)
def both_testers(algorithm: str, *, check_sparsity: Procedure = check_sparsity) -> None:
    """So does each tester, and the shortcut of `compare`."""
    run = partial(check_sparsity, **FAR_OUT, **UNLIMITED, algorithm=algorithm)
    require_as_asked(handed_to((propose_and_compare, reduce_and_compare), partial(run, learner="simple"), N), FAR_OUT)
    if algorithm == "compare":
        require_as_asked(vars(handed_to((shortcut.try_shortcut,), run, N)["task"]), FAR_OUT)


def _hedge(box: Oracle, epsilon: float, delta: float) -> object:
    return learn(box, sparsity=1, degree=1, epsilon=epsilon, delta=delta, **UNLIMITED, algorithm="lemma-11")


def _confirmation(box: Oracle, epsilon: float, delta: float) -> object:
    assuming = Learned({0: ZERO}, ErrorBound(epsilon, delta, sparsity=1))
    return shortcut.try_shortcut(box, Task(box.n, 1, None, epsilon, delta), Source(0), [], lambda *_: assuming)


@CLAIM.statement(
    exhaustive(grid(after=("lemma-11", "the shortcut"), epsilon=(1e-30,), delta=(1e-200,))),
    control=Control("draws for twice the ε", factor=2),
    reference_only=True,
)
def added_draws(after: str, epsilon: float, delta: float, *, factor: int = 1) -> None:
    """The draws that check Lemma 11's result, where ε is given beside a degree, all miss a share ε with probability
    at most δ. Those that confirm the shortcut's answer do so with at most δ/4.
    """
    run, risk = (_hedge, delta) if after == "lemma-11" else (_confirmation, delta / 4)
    draws = handed_to(DRAWING, lambda box: run(box, factor * epsilon, delta), 8, outside=paper.learn_exactly)["draws"]
    needed = math.log(risk) / math.log1p(-epsilon)
    require(draws >= needed * (1 - 1e-12), f"it takes {draws:,} draws, and {needed:.4g} are needed")
