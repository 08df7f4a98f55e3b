"""The proofs of a false promise, at the sizes that their code names. A true promise is never rejected there either."""

from contextlib import suppress
from typing import Any

import numpy as np

from learner import Oracle, Polynomial, PromiseError, Source
from learner.adaptive import Memory, learn_adaptively, promises, subcubes, supervisor
from learner.points import from_rows, indicator, subsets, support
from learner.task import Task
from specs.adaptive.boxes import Proposing, residual
from specs.checks import Control, Procedure
from specs.claim import Parts
from specs.stating.scopes import listed
from specs.stating.ways import exhaustive
from specs.support.sizes import Along, UpTo
from specs.support.stand_ins import broken
from specs.support.watching import Watched, is_among, times_needed
from specs.verdicts import require

LARGE_PROOFS = Parts()


def tied(variables: range) -> Polynomial:
    """1 where these all agree. From all ones, it takes clearing every one of them to come to another 1."""
    return Polynomial(subsets(variables, 0, len(variables) - 1))


@LARGE_PROOFS.step(
    exhaustive(
        Along(promises.certify, promises.lower_or_disprove_degree, n=UpTo(2**17), depth=UpTo(9), ones=UpTo(2**9))
    ),
    exhaustive(listed({"depth": 11})),
    control=Control("half the sparsity", certify=lambda g, point, s: promises.certify(g, point, (s + 1) // 2)),
    reference_only=True,
)
def deep_steps(n: int = 1, depth: int = 1, ones: int = 1, *, certify: Procedure = promises.certify) -> None:
    """A step down clears as many variables at once as the promise calls for, and looks at all ones. The box is a
    product of some `ones`, where the last `depth` variables agree.
    """
    n = max(n, ones + depth)
    last = range(n - depth, n)
    f, top = Polynomial([range(ones)]) * tied(last), indicator([*range(ones), *last], n)
    found = support(certify(residual(f, n), top, f.sparsity))
    require(found in f.monomials, f"it certifies a monomial of {len(found)} variables that the box lacks")
    if ones == 1:
        try:
            lower = promises.lower_or_disprove_degree(residual(f, n), top, f.degree)
        except PromiseError:
            lower = top
        require(f(lower) == 1 and lower.sum() < top.sum(), "a true promise of degree is rejected")


@LARGE_PROOFS.step(
    exhaustive(Along(subcubes, n=UpTo(2**17), dimension=UpTo(9), singles=UpTo(2**11))),
    exhaustive(listed({"dimension": 13})),
    control=broken("the last is lost", subcubes.coefficients, lambda found: found[:-1]),
    reference_only=True,
)
def large_families(
    n: int = 1, dimension: int = 2, singles: int = 1, *, coefficients: Procedure = subcubes.coefficients
) -> None:
    """The coefficients on a large subcube, and on many small ones, are the box's. Its first variable is fixed at 1."""
    n = max(n, dimension + singles + 1)
    family = [*subsets(range(n - dimension, n), 0, dimension), *((i,) for i in range(1, singles + 1))]
    true = {*family[:: len(family) // 9 + 1], family[2**dimension - 1], family[-1]}
    f = Polynomial((0, *term) for term in true)
    require(set(coefficients(Oracle.of(f, n), indicator([0], n), family)) == true, "it finds other monomials")


@LARGE_PROOFS.step(
    exhaustive(Along(promises.disprove_sparsity, n=UpTo(2**17), sparsity=UpTo(2**8 + 1), degree=UpTo(2**9))),
    control=Control("s monomials taken as proof", fewer=1),
    reference_only=True,
)
def one_too_many(n: int = 1, sparsity: int = 3, degree: int = 1, *, fewer: int = 0) -> None:
    """A box with s monomials is not found to have more, where h is that box plus one more monomial."""
    n = max(n, degree + sparsity + 1)
    terms = [(*range(degree - 1), n - 1 - j) for j in range(sparsity + 1)]
    for step in promises.disprove_sparsity, promises.disprove_by_rank:
        is_rejected = True
        with suppress(PromiseError):
            step(residual(Polynomial(terms[1 - fewer :]), n, Polynomial(terms)), sparsity)
            is_rejected = False
        require(not is_rejected, f"`{step.__name__}` rejects a true promise")


@LARGE_PROOFS.step(
    exhaustive(Along(supervisor, n=UpTo(2**14, least=30), count=UpTo(2**12), sure=UpTo(10**299))),
    exhaustive(listed({"sure": 10**299})),
    control=Control("answers are trusted", trust_answers=True),
    reference_only=True,
)
def repeated(n: int = 30, count: int = 40, sure: int = 9, *, trust_answers: bool = False) -> None:
    """A proof stands only once the box has repeated all of its evidence, so often that one flip would recur each time
    with probability 1/`sure` at most.
    """
    box, points = Watched(n, lambda x: np.zeros(len(x), np.uint8)), Source(0).bits(0.5, count, n)
    task = Task(n, None, 1, 0.1, 1 / (sure + 1), trust_answers=trust_answers, repeatable=trust_answers)
    f, proof = Memory(Oracle.from_batch(box.ask_many, n), task), PromiseError("a stand-in for a proof")
    proof.evidence = [(point, 0) for point in from_rows(points)]
    f.answers(points)
    box.batches.clear()

    def search(*_: object) -> Any:
        return Proposing([proof])

    with suppress(PromiseError):
        learn_adaptively(f, Source(0), [], search=search)
    times = times_needed(count, sure + 1)
    require(is_among(np.tile(points, (times, 1)), box.points), f"some point is not asked {times} times more")
