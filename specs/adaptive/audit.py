"""`learn` and `check_sparsity` from the box's side, wired as users run them. Nothing here knows how they draw."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from learner import Oracle, Polynomial, check_sparsity, learn
from learner.points import Bits, to_row
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.recording import watched
from specs.stating.ways import audit
from specs.strategies import ZERO
from specs.support.blind_spots import Needle
from specs.support.stand_ins import broken
from specs.verdicts import Case

CLAIM = Claim(
    id="audit",
    title="Whole runs leave few blind spots",
    says="A needle is 1 only where a few variables have given values. A run on f that asks no such point would have "
    "gone alike on f plus the needle, and been wrong. So whatever the search, the memory and the log do, the share of "
    "needles that a run of learn or check_sparsity leaves unmet has a mean of at most δ.",
    latex=[r"\mathbf{E}\left[\Pr_g[g = 0 \ \mathrm{at\ every\ query}]\right] \leq \delta"],
    trusts=["oracle", "outputs", "log", "stop-rule"],
    covers=[learn, check_sparsity],
)

Watcher = Callable[[Bits], None]
RUNS = (16, 40, 200)
PAIRS = Polynomial((2 * i, 2 * i + 1) for i in range(8))
OUTPUTS = (Polynomial([(0,), (1, 2)]), Polynomial([(3,)]), Polynomial([(), (4, 5)]))
LAX = broken("δ = 1/2, whatever is asked", learn, delta=lambda _: 1 / 2)


def case(ones: int, zeros: int, n: int = 40, delta: float = 1e-4, **more: Any) -> Case:
    return {"n": n, "delta": delta, "needle": Needle(ones, zeros), **more}


@CLAIM.statement(
    audit(
        case(2, 3, degree=5, f=PAIRS),  # the search asks far more than the stop test needs, and none of it counts
        case(2, 3, degree=5, f=PAIRS, trust_answers=True),
        case(2, 2, degree=4, delta=1e-12),
        case(1, 2, degree=3, delta=1e-30),
        case(3, 3, degree=6, n=2**12 + 1, delta=1e-8),
        case(6, 2, degree=8, sparsity=4),
        case(3, 3, epsilon=1 / 65),
        case(10, 1, epsilon=1 / 2049, sparsity=2),
        case(3, 3, degree=1, epsilon=1 / 65),  # the needle breaks the promise
        case(3, 3, degree=1, epsilon=1 / 65, sparsity=1, algorithm="lemma-11"),
        case(2, 3, degree=5, noise=0.05),
        case(2, 3, degree=5, round_cost=1000),
        runs=RUNS,
    ),
    control=LAX,
)
def promises(
    n: int,
    delta: float,
    seed: int,
    watch: Watcher,
    f: Polynomial = ZERO,
    degree: int | None = None,
    sparsity: int | None = None,
    epsilon: float | None = None,
    noise: float = 0,
    round_cost: int = 0,
    trust_answers: bool = False,
    algorithm: str | None = None,
    *,
    learn: Procedure = learn,
) -> bool:
    """`learn` meets all but a share δ of the needles, under each kind of promise."""
    options = {"degree": degree, "sparsity": sparsity, "epsilon": epsilon, "noise": noise, "round_cost": round_cost}
    more = {"trust_answers": trust_answers, "algorithm": algorithm}
    given = {name: value for name, value in (options | more).items() if value}
    return bool(learn(watched(f, n, watch), **given, delta=delta, seed=seed, progress=False).polynomial == f)


# It keeps the points in a file, and answers with x0 + x1*x2, x3 and 1 + x4*x5.
PROGRAM = """import sys
with open(sys.argv[1], "w") as kept:
    for line in sys.stdin:
        x = list(map(int, line[:6]))
        print(line, end="", file=kept, flush=True)
        print(x[0] ^ x[1] & x[2], x[3], 1 ^ x[4] & x[5], sep="", flush=True)
"""


@contextmanager
def box_of(kind: str, n: int, watch: Watcher, folder: Path) -> Iterator[Oracle]:
    """One of each kind, with the three outputs."""

    def answer(points: Bits) -> Bits:
        watch(points)
        return np.stack([f.evaluate(points) for f in OUTPUTS], axis=1)

    if kind == "batch":
        yield Oracle.from_batch(answer, n)
    elif kind == "program":
        with Oracle.from_command([sys.executable, "-IS", "-c", PROGRAM, str(folder / "points")], n) as box:
            yield box
        watch(np.array([list(map(int, line)) for line in (folder / "points").read_text().split()], np.uint8))
    else:
        asked: list[Any] = []

        def one(point: Any) -> list[int]:
            asked.append(point)
            return [f.at(point) if kind == "int" else f(point) for f in OUTPUTS]

        yield Oracle.from_int(one, n) if kind == "int" else Oracle.of(one, n)
        watch(np.array([to_row(point, n) for point in asked] if kind == "int" else asked, np.uint8))


@CLAIM.statement(
    audit(
        case(1, 2, n=20, kind="tuple", output=(2,)),
        case(1, 2, n=20, kind="int", output=(2, 0)),
        case(1, 2, n=20, kind="batch", output=(1,)),
        case(1, 2, n=20, kind="batch", output=(0, 1, 2)),
        case(1, 2, n=20, kind="program", output=(1, 2)),
        case(1, 2, n=20, kind="batch", output=(0,), rerun=True),
        runs=RUNS,
    ),
    control=LAX,
    reference_only=True,
)
def boxes(
    n: int,
    delta: float,
    kind: str,
    output: tuple[int, ...],
    seed: int,
    watch: Watcher,
    rerun: bool = False,
    *,
    learn: Procedure = learn,
) -> bool:
    """With each kind of box and choice of outputs, `learn` returns those outputs and meets all but a share δ of the
    needles. On a rerun from a log, it meets them with what it asks the box anew.
    """
    with TemporaryDirectory() as name:
        asked = {"degree": 3, "delta": delta, "output": output, "seed": seed, "progress": False}
        if rerun:
            asked["log"] = Path(name, "log")
            with box_of(kind, n, lambda _: None, Path(name)) as box:
                learn(box, **asked)
        with box_of(kind, n, watch, Path(name)) as box:
            result = learn(box, **asked)
    return dict(zip(result.outputs, result.polynomials, strict=True)) == {j: OUTPUTS[j] for j in output}


@CLAIM.statement(
    audit(
        case(2, 3, f=Polynomial([(0, 1), (2,)]), sparsity=3, epsilon=1 / 33),
        case(2, 3, f=ZERO, sparsity=1, epsilon=1 / 33, delta=1e-12),
        case(0, 2, f=ZERO, sparsity=1, epsilon=0.24, algorithm="theorem-3"),
        runs=RUNS,
    ),
    control=Control("it accepts unasked", check_sparsity=lambda box, **asked: check_sparsity(ZERO, box.n, **asked)),
)
def check_sparsity_(
    n: int,
    delta: float,
    f: Polynomial,
    sparsity: int,
    epsilon: float,
    seed: int,
    watch: Watcher,
    algorithm: str | None = None,
    *,
    check_sparsity: Procedure = check_sparsity,
) -> bool:
    """`check_sparsity` accepts a sparse box, and meets all but a share δ of the needles that would make it ε-far.

    A needle with k zeros has the weight of its subcube, and is at least that far from any g with fewer than 2^k
    monomials: wherever g is 1 in the subcube, it is 1 at another setting of those k variables too. Here g = f + h.
    """
    asked = {
        "sparsity": sparsity,
        "epsilon": epsilon,
        "delta": delta,
        **({"algorithm": algorithm} if algorithm else {}),
    }
    return bool(check_sparsity(watched(f, n, watch), **asked, seed=seed, progress=False).accepted)
