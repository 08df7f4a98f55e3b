"""The step that the default learner falls back on when its guesses stall."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hypothesis import strategies as st

from learner import Oracle, Polynomial, Source
from learner.adaptive import learn_adaptively, promises
from learner.adaptive.memory import Memory
from learner.adaptive.residual import Residual
from learner.adaptive.search.single import Search
from learner.points import cube, support
from learner.polynomial import Monomial
from learner.task import Task
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Claim, Part
from specs.strategies import every_target, polynomials, seeds
from specs.verdicts import Case, require
from specs.vocabulary import Point, Poly, Sparsity, Truth, both_readings, every_point, floor_log, implies


def minimal(g: Poly, t: Sparsity, a: Point, *, spare: int = 1) -> Truth:
    def near(b: Point) -> Truth:
        return b.below(a) & (b != a) & (a.weight - b.weight <= floor_log(t + spare))

    return implies(
        (g.sparsity <= t) & g(a) & every_point(lambda b: implies(near(b), ~g(b))),
        every_point(lambda b: g.restricted(a).has(b) == (b == a)),
    )


def code_certifies(
    f: Polynomial, n: int, degree: int, sparsity: int, *, certify: Callable[..., Any] = promises.certify
) -> None:
    g = Residual(Memory(Oracle.of(f, n)), set())
    for known in sorted(f.monomials):
        rest = f + Polynomial(g.found)
        for point in filter(rest, cube(n)):
            monomial = support(certify(g, point, sparsity))
            require(monomial in rest.monomials, f"{monomial} was certified from {support(point)}, and {rest} lacks it")
        g.toggle(known)


def only_true_monomials(f: Polynomial, n: int, seed: int, *, patience: int | None = 0) -> None:
    # The result says little, since the stop test would confirm it anyway: h is watched all along.
    found: set[Monomial] = set()
    ever: set[Monomial] = set()

    def box(point: int) -> int:
        ever.update(found)
        return f.at(point)

    task, search = Task(n, f.sparsity, f.degree, 0.1, 0.1), partial(Search, patience=patience)
    learn_adaptively(Oracle.from_int(box, n), task, Source(seed), found, search=search)
    false = Polynomial((ever | found) - f.monomials)
    require(not false, f"certified steps took {false}")


def _misleading(f: Polynomial, seed: int) -> Case:
    """f beside monomials that overlap and differ in size, on which a run of guesses often goes wrong."""
    beside = Polynomial([range(4, 9), (9,), *((10, 11, i) for i in range(12, 17))])
    return {"f": f + beside, "n": 17, "seed": seed}


CLAIM = Claim(
    id="certified-step",
    title="A certified step finds a true monomial",
    place="",
    says="If g has at most t monomials, is 1 at a, and is 0 wherever 1 to ⌊log(t+1)⌋ of the ones of a are "
    "cleared, then a is a monomial of g and no other lies below it.",
    latex=[
        r"g(a) = 1,\ \ g(b) = 0 \ (b < a,\ |a| - |b| \leq \lfloor \log (t+1) \rfloor) \ \Rightarrow \ g(a * x) = x^a"
    ],
    uses=["lemma-2"],
    covers=[promises.certify],
    parts=[
        Part(
            "minimal",
            "Under these premises, g(a∗x) is the single monomial a.",
            both_readings(minimal, control=Control("⌊log t⌋ ones cleared", spare=0)),
        ),
        Part(
            "code",
            "From any point where f + h is 1, with h part of f, the code reaches a monomial of f that h lacks.",
            [
                Exhaustive(
                    code_certifies,
                    cases=lambda n: every_target(n, max_sparsity=4),
                    size=ByProfile(3, 4, 4),
                    scope="every f with n ≤ {size} and s ≤ 4, from every point",
                    control=Control(
                        "certifying as if one monomial were left",
                        certify=lambda g, point, _: promises.certify(g, point, len(g.found) + 1),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "run",
            "A run of certified steps alone ends, and h never holds a monomial that f lacks.",
            [
                Sampled(
                    only_true_monomials,
                    given=st.builds(_misleading, polynomials(4, sparsity=4), seeds),
                    scope="n = 17: up to 4 monomials in 4 variables, beside 7 that mislead a guess",
                    control=Control("steps that guess", patience=None),
                    reference_only=True,
                )
            ],
        ),
    ],
)
