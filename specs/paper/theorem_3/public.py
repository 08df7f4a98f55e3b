"""`check_sparsity` as its users call it: the rates of both testers, their costs, and the verdict's fields."""

import hashlib
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from learner import BudgetError, Oracle, OracleError, Polynomial
from learner.testers import Learner, Verdict, check_sparsity
from specs.checks import ByProfile, Control, Exhaustive, Rate
from specs.claim import Part
from specs.library.budget_sums import stated_cost
from specs.paper.theorem_3 import formulas
from specs.stand_ins import altered
from specs.support.farness import distance_to_sparse
from specs.verdicts import Case, require

Tester = Callable[..., Verdict]
ALGORITHMS = ("compare", "theorem-3")
N, WIDTH = 40, 7
GOAL: dict[str, Any] = {"sparsity": 1, "epsilon": 1 / 64, "delta": 1 / 4}

# Functions of the first seven variables, and a sparsity from which each is far.
FAR: dict[str, tuple[Callable[[int], int], int]] = {
    "parity": (lambda x: x.bit_count() % 2, 2),
    "majority": (lambda x: x.bit_count() > 3, 2),
    "a hash bit": (lambda x: hashlib.sha256(bytes([x])).digest()[0] % 2, 2),
    "three disjoint monomials": (lambda x: sum(x & m == m for m in (0b11, 0b1100, 0b110000)) % 2, 2),
    "a variable and a rare monomial": (lambda x: x % 2 ^ (x & 0b11110 == 0b11110), 1),
}


@cache
def far_function(name: str) -> tuple[Polynomial, int, Fraction]:
    """f, s, and f's exact distance from the s-sparse polynomials."""
    function, sparsity = FAR[name]
    f = Polynomial.from_truth_table([int(function(x)) for x in range(1 << WIDTH)])
    return f, sparsity, distance_to_sparse(f, sparsity)


def sparse_is_accepted(
    f: Polynomial, algorithm: str, delta: float, seed: int, *, check_sparsity: Tester = check_sparsity, **how: str
) -> bool:
    goal = {"sparsity": max(f.sparsity, 1), "epsilon": 1 / 4, "delta": delta}
    return check_sparsity(f, n=N, **goal, seed=seed, algorithm=algorithm, **how).accepted


def far_is_rejected(
    box: str, algorithm: str, delta: float, seed: int, *, check_sparsity: Tester = check_sparsity, **how: str
) -> bool:
    f, sparsity, distance = far_function(box)
    goal = {"sparsity": sparsity, "epsilon": float(distance), "delta": delta}
    return not check_sparsity(f, n=N, **goal, seed=seed, algorithm=algorithm, **how).accepted


def named_learner_decides(
    box: str | Polynomial, algorithm: str, learner: str, delta: float, seed: int, *, tester: Tester = check_sparsity
) -> bool:
    if isinstance(box, str):
        return far_is_rejected(box, algorithm, delta, seed, check_sparsity=tester, learner=learner)
    return sparse_is_accepted(box, algorithm, delta, seed, check_sparsity=tester, learner=learner)


def _off_by(step: int) -> Tester:
    return altered(check_sparsity, sparsity=lambda sparsity: max(sparsity + step, 1))


def budget_never_decides(algorithm: str, learner: str | None, *, short: int = 1) -> None:
    def run(f: Polynomial, **more: Any) -> Verdict | BudgetError:
        box = Oracle.of(f, N)
        try:
            verdict = check_sparsity(box, **GOAL, seed=0, algorithm=algorithm, learner=learner, **more)
        except BudgetError as error:
            return error
        require((verdict.queries, verdict.seed) == (box.queries, 0), "the verdict misreports its run")
        require(bool(verdict) == verdict.accepted == str(verdict).startswith("accepted"), f"it prints {verdict}")
        return verdict

    f = Polynomial([(3,)])
    whole = run(f)
    require(isinstance(whole, Verdict) and whole.accepted, f"x3 gives {whole}")
    if learner:  # the default learner may plan by the budget
        require(run(f, max_queries=whole.queries) == whole, "a budget that is just enough changes the verdict")
        cut = run(f, max_queries=whole.queries - short)
        require(isinstance(cut, BudgetError), f"a budget that runs out gives {cut}")
    if learner == "theorem-6":  # it has a higher threshold of its own
        return

    if algorithm == "theorem-3":
        fewest = 2 * formulas.search_constants(**GOAL)[1]
    else:
        fewest = formulas.up(formulas.COMPARISON_DRAWS if learner else formulas.CONFIRMING_DRAWS, **GOAL)
    refused, begun = run(f, max_queries=fewest - 1), run(f, max_queries=fewest)
    require(isinstance(refused, BudgetError) and not refused.queries, "a hopeless run is begun")
    require(isinstance(begun, BudgetError) and begun.queries > 0, f"a budget of {fewest} gives {begun}")


def hopeless_learner_is_refused(algorithm: str, *, share: float = 1 / 2) -> None:
    """The box fails at once, so a run that begins is short."""
    n, epsilon, delta = (N, 1 / 16, 1 / 8) if algorithm == "compare" else (1, 1 / 32, 1 / 16)
    fewest = math.floor(share * stated_cost("theorem-6", n, 4, 0, epsilon, delta)[1])
    goal: dict[str, Any] = {"sparsity": 4, "epsilon": 1 / 4, "delta": 1 / 4, "algorithm": algorithm}
    for budget in fewest - 1, fewest:
        try:
            check_sparsity(lambda _: None, N, **goal, learner="theorem-6", max_queries=budget)
        except (BudgetError, OracleError) as error:
            is_refused = isinstance(error, BudgetError) and not error.queries and f"{fewest:,}" in str(error)
            require(is_refused == (budget < fewest), f"with {budget} queries, where {fewest} are needed: {error}")


def choices_are_followed(algorithm: str, *, answer: str = "x0") -> None:
    f, learner = Polynomial([(0,)]), Learner(lambda *_, **__: Polynomial.parse(answer), lambda *_: 0)
    verdict = check_sparsity(f, N, **GOAL, seed=0, algorithm=algorithm, learner=learner)
    require(verdict.accepted, f"with a learner that is right: {verdict}")
    require(verdict.polynomial == (f if algorithm == "compare" else None), f"it gives {verdict.polynomial}")
    learner = Learner(lambda *_, **__: Polynomial(), lambda *_: 0)
    verdict = check_sparsity(f, N, **GOAL, seed=0, algorithm=algorithm, learner=learner)
    require(not verdict and "proof" not in verdict.reason, f"with a learner that is wrong: {verdict}")
    require("at most 1 monomial is rejected with probability at most 0.25" in verdict.reason, str(verdict))
    if algorithm == "compare":
        proved = check_sparsity(Polynomial.parse("x0 + x1 + x2"), 3, sparsity=2, seed=0)
        require(proved.reason.endswith("this is a proof"), f"on a cube that it can read whole: {proved}")
        require("at most 2 monomials " in check_sparsity(f, 3, sparsity=2, seed=0).reason, "s = 2 is misreported")
        verdict = check_sparsity(f, 3, sparsity=1, epsilon=2**-30, seed=0)
        require(verdict.polynomial == f and verdict.queries <= 8, "by default it does not try the shortcut")


def settings(size: int) -> Iterator[Case]:
    for learner, algorithm in product([None, "simple", "theorem-6"][:size], ALGORITHMS):
        yield {"algorithm": algorithm, "learner": learner}


_SPARSE = [Polynomial()] + [
    Polynomial(monomials)
    for monomials in [
        [(), (N - 1,), (0, 3)],
        [(0,), (0, 1), (0, 2), (0, 1, 2)],
        # Too large for the search to meet, and large enough that it only sometimes does.
        [(0,), tuple(range(1, 33)), (33, 34, 35, 36, 37)],
    ]
]

PARTS = [
    Part(
        "complete",
        "Both testers accept a box with at most s monomials, except with probability δ.",
        [
            Rate(
                sparse_is_accepted,
                control=Control("it allows s − 1 monomials", check_sparsity=_off_by(-1)),
                cases=[{"f": f, "algorithm": name, "delta": 0.05} for f in _SPARSE for name in ALGORITHMS],
                trials=ByProfile(18, 80, 800),
                scope=f"four polynomials at n = {N} and ε = 1/4",
            )
        ],
    ),
    Part(
        "sound",
        "Both testers reject a box that is ε-far from every s-sparse polynomial, except with probability δ.",
        [
            Rate(
                far_is_rejected,
                control=Control("it allows s + 1 monomials", check_sparsity=_off_by(1)),
                cases=[{"box": box, "algorithm": name, "delta": 0.05} for box in reversed(FAR) for name in ALGORITHMS],
                trials=ByProfile(18, 80, 800),
                scope=f"{', '.join(FAR)}, each on at most {WIDTH} of {N} variables, with ε its exact distance",
            )
        ],
    ),
    Part(
        "named-learners",
        "The same rates hold when a tester is given the simple learner alone, or the learner of Theorem 6.",
        [
            Rate(
                named_learner_decides,
                control=Control("it allows s + 1 monomials", tester=_off_by(1)),
                cases=[
                    {"box": box, "algorithm": name, "learner": learner, "delta": 0.05}
                    for name, learner in [("compare", "simple"), ("compare", "theorem-6"), ("theorem-3", "theorem-6")]
                    for box in ("a variable and a rare monomial", Polynomial([(0, 3)]))
                ],
                trials=ByProfile(9, 30, 200),
                scope=f"one far box and one sparse box at s = 1 and n = {N}",
            )
        ],
    ),
    Part(
        "undecided",
        "Running out of `max_queries` gives no verdict, and a budget too small to accept any box is refused "
        "before the first query.",
        [
            Exhaustive(
                budget_never_decides,
                control=Control("a budget that is just enough runs out", short=0),
                cases=settings,
                size=ByProfile(2, 3, 3),
                scope="x3 on one seed, under both testers and {size} choices of learner",
            )
        ],
    ),
    Part(
        "hopeless-learner",
        "With Theorem 6's learner, a budget below half of what that pays for one variable is refused, with the "
        "figure, before the first query.",
        [
            Exhaustive(
                hopeless_learner_is_refused,
                control=Control("refused below all of it", share=1),
                cases=lambda _: ({"algorithm": name} for name in ALGORITHMS),
                size=ByProfile(1, 1, 1),
                scope="s = 4 and ε = δ = 1/4, under both testers, on both sides of the threshold",
                reference_only=True,
            )
        ],
    ),
    Part(
        "choices",
        "With a right and a wrong stand-in learner, each tester runs the one that it is given. By default `compare` "
        "tries its shortcut.",
        [
            Exhaustive(
                choices_are_followed,
                control=Control("the right learner is wrong too", answer="1"),
                cases=lambda _: ({"algorithm": name} for name in ALGORITHMS),
                size=ByProfile(1, 1, 1),
                scope="x0 on one seed, under both testers, with a right and a wrong stand-in learner",
            )
        ],
    ),
]
