"""The step that the default learner falls back on when its guesses stall."""

from collections.abc import Callable
from functools import partial
from typing import Any

from learner import Oracle, Polynomial, Source
from learner.adaptive import learn_adaptively, promises
from learner.adaptive.memory import Memory
from learner.adaptive.residual import Residual
from learner.adaptive.search import Search
from learner.points import cube, support
from learner.task import Task
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Claim, Part
from specs.stand_ins import altered
from specs.strategies import ONE, every_target, targets
from specs.verdicts import require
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


def only_true_monomials(
    f: Polynomial, n: int, degree: int, sparsity: int, seed: int, *, algorithm: Callable[..., Any] = learn_adaptively
) -> None:
    search = partial(Search, patience=0)
    h, _ = algorithm(Oracle.of(f, n), Task(n, sparsity, degree, 0.1, 0.1), Source(seed), set(), search=search)
    require(h.monomials <= f.monomials, f"certified steps gave {h}")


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
            "A run of certified steps alone ends, with monomials of f and no others.",
            [
                Sampled(
                    only_true_monomials,
                    given=targets(),
                    scope="n ≤ 8 or 63 to 65, d ≤ 4, s ≤ 8",
                    control=Control(
                        "a run that adds the constant 1",
                        algorithm=altered(learn_adaptively, lambda run: (run[0] + ONE, run[1])),
                    ),
                    reference_only=True,
                )
            ],
        ),
    ],
)
