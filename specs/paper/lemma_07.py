from collections.abc import Callable, Iterator
from typing import Any

from hypothesis import strategies as st

from learner import Polynomial, paper
from learner.paper import bounds, lemma_07_learn_literal
from specs.checks import ByProfile, Control, Exhaustive, Sampled
from specs.claim import Claim, Part
from specs.recording import recorded, rows
from specs.stand_ins import altered
from specs.strategies import ONE, ZERO, targets
from specs.verdicts import Case, require
from specs.vocabulary import N, Poly, Truth, bit, every_variable, floor_log, implies, point
from specs.vocabulary.statements import BoundedFormula


def is_literal_or_constant(f: Poly) -> Truth:
    return every_variable(lambda i: every_variable(lambda j: implies(f.mentions(i) & f.mentions(j), i == j)))


def decoder(f: Poly, g: Poly, *, fewer_points: int = 0) -> Truth:
    origin = point(lambda i: i < 0)
    answers_agree = (f(origin) == g(origin)) & every_variable(
        lambda b: implies(
            b <= floor_log(N) - fewer_points, f(point(lambda i: bit(i + 1, b))) == g(point(lambda i: bit(i + 1, b)))
        )
    )
    return implies(is_literal_or_constant(f) & is_literal_or_constant(g) & answers_agree, f == g)


def learns_it(f: Polynomial, n: int, *, learn_literal: Callable[..., Any] = paper.learn_literal) -> None:
    (box, asked), (zero, asked_of_zero) = recorded(f, n), recorded(ZERO, n)
    h = learn_literal(box)
    require(h == f, f"it returned {h}")
    require(box.queries <= (n - 1).bit_length() + 2, f"{box.queries} queries are more than ⌈log n⌉ + 2")
    learn_literal(zero)
    require(rows(asked) == rows(asked_of_zero), "its queries depend on the answers")


def every_member(size: int) -> Iterator[Case]:
    for n in range(1, size + 1):
        for f in (ZERO, *(Polynomial([(i,)]) for i in range(n))):
            yield from ({"f": f, "n": n}, {"f": f + ONE, "n": n})


@st.composite
def members(draw: st.DrawFn) -> Case:
    n = draw(st.integers(1, 5000) | st.sampled_from([63, 64, 65, 255, 256, 257]))
    variable = draw(st.integers(0, n - 1) | st.just(n - 1))
    return {"f": Polynomial(draw(st.sets(st.sampled_from([(), (variable,)])))), "n": n}


def asks_as_modelled(
    f: Polynomial, n: int, *, learn_literal: Callable[..., Any] = paper.learn_literal, **_: object
) -> None:
    box, asked = recorded(f, n)
    h = learn_literal(box)
    spelled = [bytes((i + 1) >> b & 1 for i in range(n)) for b in range(n.bit_length())]
    require(rows(asked) == [bytes(n), *spelled], "it did not ask the points of the decoder")
    require(len(h.variables) <= 1 and all(i < n for i in h.variables), f"{h} is outside the class")


SIGN_LOST = Control(
    "the constant term dropped", learn_literal=altered(paper.learn_literal, lambda h: Polynomial(h.monomials - {()}))
)

CLAIM = Claim(
    id="lemma-7",
    title="Learning a literal",
    place="Lemma 7",
    says="A box that is a constant, a variable or a negated variable is learned exactly from ⌊log n⌋ + 2 queries that "
    "are fixed in advance.",
    latex=[r"C = \{0, 1, x_1, \ldots, x_n, \bar{x}_1, \ldots, \bar{x}_n\}: \quad q \leq \log n + 2"],
    uses=["lemma-2"],
    covers=[lemma_07_learn_literal, bounds.literal_queries],
    beside=["The running time."],
    parts=[
        Part(
            "decoder",
            "The finite core: two members of the class that agree at the origin, and at each point where xi is one "
            "binary digit of i + 1, are equal.",
            [BoundedFormula(decoder, up_to=ByProfile(4, 6, 8), control=Control("one point fewer", fewer_points=1))],
        ),
        Part(
            "points",
            "The code asks the ⌊log n⌋ + 2 points of the decoder, and returns a member of the class whatever the box.",
            [
                Sampled(
                    asks_as_modelled,
                    given=targets(max_degree=2),
                    scope="boxes with n ≤ 8 or 63 to 65, d ≤ 2, s ≤ 8",
                    control=Control(
                        "an index too high",
                        learn_literal=altered(paper.learn_literal, lambda h: h * Polynomial([(99,)])),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "learner",
            "The learner returns f, from at most ⌈log n⌉ + 2 queries that do not depend on the answers.",
            [
                Sampled(learns_it, given=members(), scope="n ≤ 5,000", control=SIGN_LOST),
                Exhaustive(
                    learns_it,
                    cases=every_member,
                    size=ByProfile(17, 65, 260),
                    scope="every member, n ≤ {size}",
                    control=SIGN_LOST,
                ),
            ],
        ),
    ],
)
