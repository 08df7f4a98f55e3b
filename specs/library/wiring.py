"""What stands between a user's call and a procedure that is proved: no proof reads it, and no run could be long
enough to show a floor on δ there. So each run is stopped at that procedure's door, and its arguments are read.
"""

import math
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import Any

from learner import Oracle, Source, arguments, check_sparsity, learn, learning, paper, running, settings
from learner.adaptive import Memory, learn_adaptively
from learner.adaptive.comparing import wrong_at_draws
from learner.adaptive.loop import propose_and_test
from learner.paper import algorithms
from learner.paper.searches import find_one, ones_among
from learner.task import ErrorBound, Learned, Task, in_full
from learner.testers import checking, reduce_and_compare, shortcut
from learner.testers.compare import propose_and_compare
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import grid, listed
from specs.stating.ways import exhaustive
from specs.strategies import ZERO
from specs.support.sizes import Along, UpTo
from specs.support.stand_ins import altered
from specs.verdicts import Undecided, require

CLAIM = Claim(
    id="wiring",
    title="What is asked for reaches the procedure that is checked",
    says="`learn` and `check_sparsity` run the procedures that the other claims speak of, with the promises that were "
    "made and with an ε and a δ that are no larger than those asked for. The draws that they add are enough.",
    latex=[r"\epsilon' \leq \epsilon, \quad \delta' \leq \delta, \quad (1 - \epsilon)^t \leq \delta"],
    covers=[learn, settings, running, algorithms, checking, shortcut],
)

GLUE = (learning, running, settings, arguments.probability)
UNLIMITED: dict[str, Any] = {"max_queries": 10**10_000, "seed": 0, "progress": False}
DRAWING = (find_one, ones_among, wrong_at_draws)
PROCEDURES: dict[str, Procedure] = {
    "lemma-11": paper.learn_exactly,
    "lemma-14": paper.learn_poly,
    "theorem-4": paper.learn_by_reductions,
    "theorem-6": paper.learn_small_beta,
}


def _doubled(function: Procedure) -> Procedure:
    return altered(function, delta=lambda delta: 2 * delta)


class _Reached(BaseException):
    """No handler in `learner` takes this for a fault of the box."""


def handed_to(
    procedures: tuple[Procedure, ...], run: Callable[[Oracle], object], n: int, *, outside: Procedure | None = None
) -> dict[str, Any]:
    """Stop a run on the zero box at its first call of one of these, and give the arguments. Nothing is patched."""
    codes, given = {each.__code__ for each in procedures}, dict[str, Any]()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or frame.f_code not in codes:
            return
        if not (outside and any(each.f_code is outside.__code__ for each, _ in traceback.walk_stack(frame))):
            given.update(frame.f_locals)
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
    if not given:
        raise Undecided(f"the run does not come to {' or '.join(each.__name__ for each in procedures)}")
    return given


def chance(odds: int) -> float:
    """Just below 1/(odds + 1), so that any rounding to fewer digits would raise it."""
    return float(Fraction(1, odds + 1)) * (1 - 2**-45)


def goal(sparsity: int, fine: int, sure: int) -> dict[str, Any]:
    return {"sparsity": sparsity, "epsilon": chance(fine), "delta": chance(sure)}


def require_as_asked(given: dict[str, Any], asked: dict[str, Any]) -> None:
    for name, value in asked.items():
        is_kept = given[name] == value
        if name in ("epsilon", "delta", "noise"):
            is_kept = given[name] >= value if name == "noise" else given[name] <= value
        require(is_kept, f"{name} = {value} is asked for, and {given[name]} is handed on")


_SIZES = {"n": UpTo(arguments.MAX_N), "sparsity": UpTo(10**12)}
_FAR_OUT = {"n": 2**16 + 1, "sparsity": 10**12, "fine": 10**30, "sure": 10**199}


@CLAIM.statement(
    exhaustive(grid(listed(_FAR_OUT | {"degree": 1025}, {}), algorithm=PROCEDURES)),
    exhaustive(Along(algorithms, **_SIZES, degree=UpTo(2**9), algorithm=("lemma-11",))),
    exhaustive(Along(algorithms, fine=UpTo(10**30), sure=UpTo(10**199), algorithm=("lemma-14",))),
    control=Control("δ is doubled", learn=_doubled(learn)),
    reference_only=True,
)
def paper_(
    algorithm: str,
    n: int = 9,
    sparsity: int = 2,
    degree: int = 2,
    fine: int = 3,
    sure: int = 3,
    *,
    learn: Procedure = learn,
) -> None:
    """Each of the paper's learners gets what was asked, where ε is about 1/`fine` and δ about 1/`sure`."""
    n, asked = max(n, degree), {**goal(sparsity, fine, sure), "degree": degree}
    del asked["epsilon" if algorithm == "lemma-11" else "degree"]
    given = handed_to((PROCEDURES[algorithm],), partial(learn, **asked, **UNLIMITED, algorithm=algorithm), n)
    require_as_asked({**given, "n": given["f"].n}, {**asked, "n": n})


@CLAIM.statement(
    exhaustive(grid(listed(_FAR_OUT | {"sure": 10**299}), degree=(None, 1, 100), quiet=(0, 2, 10**30))),
    exhaustive(
        Along(
            *GLUE,
            learn_adaptively,
            **_SIZES,
            degree=UpTo(2**9),
            fine=UpTo(10**299),
            sure=UpTo(10**299),
            quiet=UpTo(10**299, least=2),
        )
    ),
    control=Control("δ is doubled", learn=_doubled(learn)),
    reference_only=True,
)
def default(
    n: int = 9,
    sparsity: int = 2,
    degree: int | None = None,
    fine: int = 3,
    sure: int = 3,
    quiet: int = 0,
    *,
    learn: Procedure = learn,
) -> None:
    """So does the default learner's loop, with a noise of about 1/`quiet`. It is not told that a caller's function is
    deterministic.
    """
    n, asked = max(n, degree or 0), {**goal(sparsity, fine, sure), "degree": degree, "noise": quiet and chance(quiet)}
    given = handed_to((propose_and_test,), partial(learn, **asked, **UNLIMITED), n)
    for task in given["task"], given["f"].task:
        require_as_asked(vars(task), {**asked, "n": n, "hedged": degree is not None, "repeatable": False})
    require(not given["f"].is_trusted, "remembered answers are trusted")


@CLAIM.statement(
    exhaustive(grid(listed(_FAR_OUT), algorithm=("compare", "theorem-3"))),
    exhaustive(Along(checking, **_SIZES, fine=UpTo(10**30), sure=UpTo(10**30), algorithm=("compare", "theorem-3"))),
    control=Control("δ is doubled", check_sparsity=_doubled(check_sparsity)),
    reference_only=True,
)
def both_testers(
    algorithm: str,
    n: int = 9,
    sparsity: int = 2,
    fine: int = 3,
    sure: int = 3,
    *,
    check_sparsity: Procedure = check_sparsity,
) -> None:
    """So does each tester, and the shortcut of `compare`, whose learner gets δ/4."""
    asked = goal(sparsity, fine, sure)
    run = partial(check_sparsity, **asked, **UNLIMITED, algorithm=algorithm)
    require_as_asked(handed_to((propose_and_compare, reduce_and_compare), partial(run, learner="simple"), n), asked)
    if algorithm == "compare":
        require_as_asked(vars(handed_to((shortcut.try_shortcut,), run, n)["task"]), asked)
        within = handed_to((learn_adaptively,), run, n)["f"].task
        require_as_asked(vars(within), asked | {"delta": asked["delta"] / 4})


_OPENERS: dict[str, Callable[[], Oracle]] = {
    "tuple": lambda: Oracle.of(lambda _: 0, 1),
    "int": lambda: Oracle.from_int(lambda _: 0, 1),
    "batch": lambda: Oracle.from_batch(ZERO.evaluate, 1),
    "program": lambda: Oracle.from_command(["cat"], 1),
    "polynomial": lambda: Oracle.of(ZERO, 1),
    "table": lambda: Oracle.from_table([0, 0]),
}


@CLAIM.statement(
    exhaustive(grid(kind=_OPENERS, noise=(0, 1e-30), trust_answers=(False, True), logged=(None, 0, 1))),
    control=Control("answers are always trusted", trusts=lambda _: True),
    reference_only=True,
)
def premises(kind: str, noise: float, trust_answers: bool, logged: int | None, *, trusts: Procedure = bool) -> None:
    """Under every mix of options, a box is taken to be deterministic, and an earlier answer to be right, only where
    that is known, or is allowed and stated. A noisy box never is deterministic.
    """
    with TemporaryDirectory() as folder, _OPENERS[kind]() as box:
        path = None if logged is None else Path(folder, "log")
        if path and logged:
            path.write_text("sparsepoly-log format=1 n=1 seed=0\n0 0\n")
        chosen = settings.Settings(noise=noise, trust_answers=trusts(trust_answers), log=path, progress=False)
        with running.start_run(box, None, chosen) as run:
            task, is_trusted = run.task, Memory(run.meter, run.task).is_trusted
    is_known = kind in ("polynomial", "table") and not noise
    require(trust_answers or not task.trust_answers, "answers are trusted unasked")
    require(not task.repeatable or (not noise and (is_known or task.trust_answers)), "it is taken to be deterministic")
    require(not is_trusted or task.trust_answers or (is_known and not logged), "answers are trusted in silence")


@CLAIM.statement(exhaustive(listed({"runs": 12})), control=Control("a fixed seed", seed=0), reference_only=True)
def fresh_seeds(runs: int, *, seed: int | None = None) -> None:
    """Runs that are given no seed draw differently."""
    starts = set[bytes]()
    for _ in range(runs):
        with running.start_run(ZERO, 1, settings.Settings(seed=seed, progress=False)) as run:
            starts.add(run.source.bits(0.5, 128).tobytes())
    require(len(starts) >= runs - 1, f"they begin in {len(starts)} ways")  # one pair of seeds may be equal by chance


@CLAIM.statement(
    exhaustive(Along(in_full, sure=UpTo(10**299))),
    exhaustive(listed({"sure": 10**299}, {"sure": 1023}, {"sure": 10**6 + 2})),
    control=Control("three digits", write=lambda share: f"{share:.3g}"),
    reference_only=True,
)
def stated(sure: int, *, write: Procedure = in_full) -> None:
    """A chance that a result states is not rounded down."""
    for share in 1 / (sure + 1), chance(sure), 1 / (sure + 1) * (1 + 2**-45):
        require(float(Fraction(write(share))) >= share, f"{share} is written as {write(share)}")


@CLAIM.statement(
    exhaustive(grid(quiet=(0, 9), trust_answers=(False, True), degree=(None, 1), sparsity=(None, 1))),
    exhaustive(Along(learning, running, fine=UpTo(2**10), sure=UpTo(10**30), quiet=UpTo(10**30, least=9))),
    control=Control("δ is halved", learn=altered(learn, delta=lambda delta: delta / 2)),
    reference_only=True,
)
def reported(
    fine: int = 3,
    sure: int = 3,
    quiet: int = 0,
    trust_answers: bool = False,
    degree: int | None = None,
    sparsity: int | None = None,
    *,
    learn: Procedure = learn,
) -> None:
    """The result names the ε, the δ, the noise and the trust that its test was planned for."""
    asked = {"epsilon": chance(fine), "delta": chance(sure), "noise": quiet and chance(quiet)}
    options = {"trust_answers": trust_answers, "degree": degree, "sparsity": sparsity}
    bound = learn(Oracle.from_batch(ZERO.evaluate, 60), **asked, **options, **UNLIMITED).guarantee
    require(bound.trust_answers == trust_answers and bound.degree == degree, f"it says: {bound}")
    for name, value in asked.items():
        field = "epsilon_regardless" if name == "epsilon" and degree else name
        require(getattr(bound, field) == value and (not value or in_full(value) in str(bound)), f"it says: {bound}")


def _hedge(box: Oracle, epsilon: float, delta: float) -> object:
    return learn(box, sparsity=1, degree=1, epsilon=epsilon, delta=delta, **UNLIMITED, algorithm="lemma-11")


def _confirmation(box: Oracle, epsilon: float, delta: float) -> object:
    assuming = Learned({0: ZERO}, ErrorBound(epsilon, delta, sparsity=1))
    return shortcut.try_shortcut(box, Task(box.n, 1, None, epsilon, delta), Source(0), [], lambda *_: assuming)


@CLAIM.statement(
    exhaustive(grid(after=("lemma-11", "the shortcut"), fine=(10**30,), sure=(10**199,))),
    exhaustive(Along(algorithms, shortcut, fine=UpTo(10**30, least=2), after=("lemma-11", "the shortcut"))),
    control=Control("draws for twice the ε", factor=2),
    reference_only=True,
)
def added_draws(after: str, fine: int = 9, sure: int = 9, *, factor: int = 1) -> None:
    """The draws that check Lemma 11's result, where ε is given beside a degree, all miss a share ε with probability
    at most δ. Those that confirm the shortcut's answer do so with at most δ/4.
    """
    epsilon, delta = chance(fine), chance(sure)
    run, risk = (_hedge, delta) if after == "lemma-11" else (_confirmation, delta / 4)
    draws = handed_to(DRAWING, lambda box: run(box, factor * epsilon, delta), 8, outside=paper.learn_exactly)["draws"]
    needed = math.log(risk) / math.log1p(-epsilon)
    require(draws >= needed * (1 - 1e-12), f"it takes {draws:,} draws, and {needed:.4g} are needed")
