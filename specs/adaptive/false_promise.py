"""The proofs by which the default learner rejects a promise."""

from collections.abc import Callable, Iterator
from typing import Any

from hypothesis import strategies as st

import learner
from learner import Oracle, Polynomial, PromiseError
from learner.adaptive import promises, subcubes
from learner.adaptive.memory import Memory
from learner.adaptive.residual import Residual
from learner.points import cube, support
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Claim, Part
from specs.stand_ins import altered
from specs.strategies import every_target, polynomials, seeds
from specs.verdicts import Case, require
from specs.vocabulary import Poly, Truth, Variable, both_readings, point

Procedure = Callable[..., Any]


def fixing_never_adds(f: Poly, j: Variable, *, lost: int = 0) -> Truth:
    at_zero = f.restricted(point(lambda i: i != j))
    at_one = at_zero + f.cofactor(j)
    return at_zero.within(f.degree, f.sparsity - lost) & at_one.within(f.degree, f.sparsity)


def require_evidence(f: Polynomial, error: promises.Disproof, sparsity: int | None, degree: int | None) -> None:
    shown, ones = set(error.monomials), set(error.ones)
    require(not ones & set().union(*shown), "a variable of the evidence is both fixed and free")
    fixed = Polynomial(set(monomial) - ones for monomial in f.monomials)
    require(shown <= fixed.monomials, f"with {error.ones} at 1 the box is {fixed}, which lacks some of {shown}")
    too_many = sparsity is not None and len(shown) > sparsity
    too_large = degree is not None and max(map(len, shown)) > degree
    require(too_many or too_large, f"{Polynomial(shown)} breaks no promise")


def degree_step(
    f: Polynomial, n: int, degree: int, sparsity: int, *, step: Procedure = promises.lower_or_disprove_degree
) -> None:
    g = Residual(Memory(Oracle.of(f, n)), set())
    for hit in filter(f, cube(n)):
        for promised in range(len(support(hit))):
            try:
                lower = step(g, hit, promised)
                require(f(lower) and set(support(lower)) < set(support(hit)), f"{lower} is no hit below {hit}")
            except promises.Disproof as error:
                require_evidence(f, error, None, promised)


def sparsity_step(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_sparsity) -> None:
    for promised in range(h.sparsity):
        g = Residual(Memory(Oracle.of(f, n)), set())
        for monomial in sorted(h.monomials):
            g.toggle(monomial)
        try:
            require(step(g, promised), "a subcube of so few variables was thought too dear")
            hit = g.samples.lightest_hit()
            require(hit is not None and f(hit) != h(hit), f"against s = {promised}, neither proof nor difference")
        except promises.Disproof as error:
            require_evidence(f, error, promised, None)


def pairs(size: int) -> Iterator[Case]:
    """Each f against itself and its neighbours in the enumeration, at distances 1 and 7."""
    cases = [case for case in every_target(size) if case["n"] == size]
    for index, case in enumerate(cases):
        for distance in (0, 1, 7):
            yield {"f": case["f"], "h": cases[index - distance]["f"], "n": size}


def rejects_only_false_promises(
    f: Polynomial, sparsity: int | None, degree: int | None, seed: int, *, learn: Procedure = learner.learn
) -> None:
    false = (sparsity is not None and f.sparsity > sparsity) or (degree is not None and f.degree > degree)
    try:
        h = learn(f, 6, sparsity=sparsity, degree=degree, seed=seed).polynomial
    except PromiseError as error:
        require(false, f"a true promise was rejected: {error}")
        if isinstance(error, promises.Disproof):
            require_evidence(f, error, sparsity, degree)
    else:
        require(sparsity is None or h.sparsity <= sparsity, f"{h} has more monomials than promised")
        require(degree is None or h.degree <= degree, f"{h} has a higher degree than promised")


CLAIM = Claim(
    id="false-promise",
    title="The default learner rejects a promise only with a proof",
    place="",
    says="Fixing variables never adds monomials or raises the degree. So a monomial of d+1 variables on a subcube "
    "refutes a promised degree d, and s+1 monomials on a subcube refute a promised sparsity s.",
    latex=[r"f \in P_{n,d,s} \ \Rightarrow \ f|_{x_j = b} \in P_{n,d,s}"],
    uses=["certified-step"],
    covers=[promises, subcubes],
    parts=[
        Part(
            "fixing",
            "Fixing a variable to 0 or to 1 raises neither the degree nor the number of monomials.",
            both_readings(
                fixing_never_adds, control=Control("fixing always loses a monomial", lost=1), up_to=(3, 4, 4)
            ),
        ),
        Part(
            "degree",
            "At a hit with more than d ones, the code finds a lower hit or a true monomial of d+1 variables on a "
            "subcube.",
            [
                Exhaustive(
                    degree_step,
                    cases=lambda n: every_target(n, max_sparsity=3),
                    size=ByProfile(3, 4, 4),
                    scope="every f with n ≤ {size} and s ≤ 3, h = 0, every hit and every d",
                    control=Control(
                        "a subcube of d variables",
                        step=lambda g, hit, degree: promises.lower_or_disprove_degree(g, hit, max(degree - 1, 0)),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "sparsity",
            "Given h with more than s monomials, the code finds s+1 true monomials on a subcube, or a hit.",
            [
                Exhaustive(
                    sparsity_step,
                    cases=pairs,
                    size=ByProfile(2, 3, 3),
                    scope="every f with n = {size}, three h for each, and every s",
                    control=Control(
                        "s monomials taken as proof", step=lambda g, s: promises.disprove_sparsity(g, max(s - 1, 0))
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "run",
            "Whatever is promised, `learn` returns a polynomial that keeps the promise, or the promise is false.",
            [
                Sampled(
                    rejects_only_false_promises,
                    given={
                        "f": polynomials(6),
                        "sparsity": st.none() | st.integers(1, 8),
                        "degree": st.none() | st.integers(0, 6),
                        "seed": seeds,
                    },
                    scope="n = 6, s ≤ 8, true and false promises",
                    control=Control(
                        "a learner that expects a constant", learn=altered(learner.learn, degree=lambda _: 0)
                    ),
                )
            ],
        ),
    ],
)
