"""Both testers, as users call them. docs/tester-proofs.md has the proofs, and the files beside this one their steps."""

import hashlib
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from learner import Polynomial
from learner.testers import (
    Verdict,
    asking,
    blocks,
    bounds,
    check_sparsity,
    checking,
    compare,
    learners,
    reduction,
    shortcut,
    simple,
)
from specs.checks import Control
from specs.claim import Claim
from specs.stating.ways import rate
from specs.support.farness import distance_to_sparse
from specs.support.stand_ins import altered
from specs.testers import comparison, constants, literals, search, simple_learner

CLAIM = Claim(
    id="testers",
    title="The testers accept what is sparse and reject what is far",
    place="",
    says="`compare` and the reduction of `theorem-3` each accept a box with at most s monomials, and reject one that "
    "is ε-far from all of those, except with probability δ.",
    latex=[
        r"f \in \mathbb{P}_{n,s} \Rightarrow \Pr[\mathrm{reject}] \leq \delta",
        r"\mathrm{dist}(f, \mathbb{P}_{n,s}) \geq \epsilon \Rightarrow \Pr[\mathrm{accept}] \leq \delta",
    ],
    parts=[*constants.STEPS, *comparison.STEPS, *search.STEPS, *literals.STEPS, *simple_learner.STEPS],
    # Theorem 6's learner runs at a small δ by selection, and the shortcut of `compare` accepts on `learn`'s guarantee.
    uses=["compare", "lemma-2", "theorem-6", "selection", "adaptive"],
    covers=[asking, blocks, bounds, checking, compare, learners, reduction, shortcut, simple],
    argued_only=[
        "That the simple learner meets the contract of `compare`, that the shortcut keeps to its δ/2, and that the "
        "steps of the reduction add up, for every n and every box: the case analysis is in docs/tester-proofs.md.",
        "The Blum-Luby-Rubinfeld theorem, which the reduction uses.",
    ],
)


Tester = Callable[..., Verdict]
ALGORITHMS = ("compare", "theorem-3")
N, WIDTH = 40, 7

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


def _off_by(step: int) -> Tester:
    return altered(check_sparsity, sparsity=lambda sparsity: max(sparsity + step, 1))


_SPARSE = [Polynomial()] + [
    Polynomial(monomials)
    for monomials in [
        [(), (N - 1,), (0, 3)],
        [(0,), (0, 1), (0, 2), (0, 1, 2)],
        # Too large for the search to meet, and large enough that it only sometimes does.
        [(0,), tuple(range(1, 33)), (33, 34, 35, 36, 37)],
    ]
]


@CLAIM.statement(
    rate(*({"f": f, "algorithm": name, "delta": 0.05} for f in _SPARSE for name in ALGORITHMS), trials=(18, 80, 800)),
    control=Control("it allows s − 1 monomials", check_sparsity=_off_by(-1)),
)
def complete(
    f: Polynomial, algorithm: str, delta: float, seed: int, *, check_sparsity: Tester = check_sparsity, **how: str
) -> bool:
    """Both testers accept a box with at most s monomials, except with probability δ. Here n = 40 and ε = 1/4."""
    goal = {"sparsity": max(f.sparsity, 1), "epsilon": 1 / 4, "delta": delta}
    return check_sparsity(f, n=N, **goal, seed=seed, algorithm=algorithm, **how).accepted


@CLAIM.statement(
    rate(
        *({"box": box, "algorithm": name, "delta": 0.05} for box in reversed(FAR) for name in ALGORITHMS),
        trials=(18, 80, 800),
    ),
    control=Control("it allows s + 1 monomials", check_sparsity=_off_by(1)),
)
def sound(
    box: str, algorithm: str, delta: float, seed: int, *, check_sparsity: Tester = check_sparsity, **how: str
) -> bool:
    """Both testers reject a box that is ε-far from every s-sparse polynomial, except with probability δ.

    Each box has 7 of 40 variables, and ε is its exact distance.
    """
    f, sparsity, distance = far_function(box)
    goal = {"sparsity": sparsity, "epsilon": float(distance), "delta": delta}
    return not check_sparsity(f, n=N, **goal, seed=seed, algorithm=algorithm, **how).accepted


_NAMED = [
    {"box": box, "algorithm": name, "learner": learner, "delta": 0.05}
    for name, learner in [("compare", "simple"), ("compare", "theorem-6"), ("theorem-3", "theorem-6")]
    for box in ("a variable and a rare monomial", Polynomial([(0, 3)]))
]


@CLAIM.statement(rate(*_NAMED, trials=(9, 30, 200)), control=Control("it allows s + 1 monomials", tester=_off_by(1)))
def named_learners(
    box: str | Polynomial, algorithm: str, learner: str, delta: float, seed: int, *, tester: Tester = check_sparsity
) -> bool:
    """The same rates hold when a tester is given the simple learner alone, or the learner of Theorem 6."""
    if isinstance(box, str):
        return sound(box, algorithm, delta, seed, check_sparsity=tester, learner=learner)
    return complete(box, algorithm, delta, seed, check_sparsity=tester, learner=learner)
