"""Both testers, as users call them. docs/tester-proofs.md has the proofs, and the files beside this one their steps."""

import hashlib
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from learner import Polynomial, check_sparsity, testers
from learner.testers import asking, blocks, bounds, checking, compare, learners, shortcut, simple
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.ways import rate
from specs.support.farness import distance_to_sparse
from specs.support.stand_ins import altered, broken
from specs.testers import comparison, constants, reduction, simple_learner, sizes

CLAIM = Claim(
    id="testers",
    title="The testers accept what is sparse and reject what is far",
    says="`compare` and the reduction of `theorem-3` each accept a box with at most s monomials, and reject one that "
    "is ε-far from all of those, except with probability δ.",
    latex=[
        r"f \in \mathbb{P}_{n,s} \Rightarrow \Pr[\mathrm{reject}] \leq \delta",
        r"\mathrm{dist}(f, \mathbb{P}_{n,s}) \geq \epsilon \Rightarrow \Pr[\mathrm{accept}] \leq \delta",
    ],
    parts=[*constants.STEPS, *comparison.STEPS, *reduction.STEPS, *simple_learner.STEPS, *sizes.STEPS],
    # Theorem 6's learner runs at a small δ by selection, and the shortcut of `compare` accepts on `learn`'s guarantee.
    uses=["compare", "lemma-2", "theorem-6", "selection", "adaptive"],
    covers=[asking, blocks, bounds, checking, compare, learners, testers.reduction, shortcut, simple],
    argued_only=[
        "That the simple learner meets the contract of `compare`, that the shortcut keeps to its δ/2, and that the "
        "steps of the reduction add up, for every n and every box: the case analysis is in docs/tester-proofs.md.",
        "The Blum-Luby-Rubinfeld theorem, which the reduction uses.",
    ],
)


ALGORITHMS = ("compare", "theorem-3")
SPARSE = (
    Polynomial(),
    Polynomial([(), (39,), (0, 3)]),
    Polynomial([(0,), (0, 1), (0, 2), (0, 1, 2)]),
    # Too large for the search to meet, and large enough that it only sometimes does.
    Polynomial([(0,), range(1, 33), range(33, 38)]),
)
# Functions of the first seven variables, and a sparsity from which each is far.
FAR: dict[str, tuple[Callable[[int], int], int]] = {
    "parity": (lambda x: x.bit_count() % 2, 2),
    "majority": (lambda x: x.bit_count() > 3, 2),
    "a hash bit": (lambda x: hashlib.sha256(bytes([x])).digest()[0] % 2, 2),
    "three disjoint monomials": (lambda x: sum(x & m == m for m in (0b11, 0b1100, 0b110000)) % 2, 2),
    "a variable and a rare monomial": (lambda x: x % 2 ^ (x & 0b11110 == 0b11110), 1),
}
GOAL = {"n": 40, "delta": 0.05}


@cache
def far_function(name: str) -> tuple[Polynomial, int, Fraction]:
    """f, s, and f's exact distance from the s-sparse polynomials."""
    function, sparsity = FAR[name]
    f = Polynomial.from_truth_table([int(function(x)) for x in range(2**7)])
    return f, sparsity, distance_to_sparse(f, sparsity)


@CLAIM.statement(
    rate(
        *({"f": f, "algorithm": name, "epsilon": 1 / 4, **GOAL} for f in SPARSE for name in ALGORITHMS),
        trials=(18, 80, 800),
    ),
    control=broken("it allows s − 1 monomials", check_sparsity, sparsity=lambda s: max(s - 1, 1)),
)
def complete(f: Polynomial, *, check_sparsity: Procedure = check_sparsity, **asked: Any) -> bool:
    """Both testers accept a box with at most s monomials, except with probability δ."""
    return bool(check_sparsity(f, sparsity=max(f.sparsity, 1), **asked).accepted)


@CLAIM.statement(
    rate(
        *({"box": box, "algorithm": name, **GOAL} for box in reversed(FAR) for name in ALGORITHMS), trials=(18, 80, 800)
    ),
    control=broken("it allows s + 1 monomials", check_sparsity, sparsity=lambda s: s + 1),
)
def sound(box: str, *, check_sparsity: Procedure = check_sparsity, **asked: Any) -> bool:
    """Both testers reject a box that is ε-far from every s-sparse polynomial, except with probability δ.

    For each box, ε is its exact distance.
    """
    f, sparsity, distance = far_function(box)
    return not check_sparsity(f, sparsity=sparsity, epsilon=float(distance), **asked).accepted


_NAMED = [
    {**target, "algorithm": name, "learner": learner, **GOAL}
    for name, learner in [("compare", "simple"), ("compare", "theorem-6"), ("theorem-3", "theorem-6")]
    for target in ({"box": "a variable and a rare monomial"}, {"f": Polynomial([(0, 3)]), "epsilon": 1 / 4})
]


@CLAIM.statement(
    rate(*_NAMED, trials=(9, 30, 200)),
    control=Control("it allows s + 1 monomials", tester=altered(check_sparsity, sparsity=lambda s: s + 1)),
)
def named_learners(*, tester: Procedure = check_sparsity, **case: Any) -> bool:
    """The same rates hold when a tester is given the simple learner alone, or the learner of Theorem 6."""
    return sound(check_sparsity=tester, **case) if "box" in case else complete(check_sparsity=tester, **case)
