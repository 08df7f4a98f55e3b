from learner import Polynomial, paper
from learner.paper import bounds, lemma_07_learn_literal
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee
from specs.paper.cases import each_literal, literals
from specs.recording import recorded, rows
from specs.stating.scopes import From, among, between, either, grid
from specs.stating.ways import bounded, exhaustive, sampled
from specs.strategies import ZERO, targets
from specs.support.stand_ins import broken
from specs.verdicts import require
from specs.vocabulary import N, Poly, Truth, bit, every_variable, floor_log, implies, point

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
)

SOME_MEMBERS = sampled(literals(either(between(1, 5000), among(63, 64, 65, 255, 256, 257))))
SIGN_LOST = broken("the constant term dropped", paper.learn_literal, lambda h: Polynomial(h.monomials - {()}))
TOO_MANY = broken("x0*x1 added", paper.learn_literal, lambda h: h + Polynomial([(0, 1)]))


@CLAIM.statement(
    guarantee(paper.learn_literal, SOME_MEMBERS, sampled(targets(max_degree=2), control=TOO_MANY)),
    control=SIGN_LOST,
    reference_only=True,
)
def success(f: Polynomial, n: int, result: Polynomial) -> Guarantee:
    """From ⌊log n⌋ + 2 queries it returns a member of the class, and that is f if f is one."""
    return Guarantee(
        always=len(result.variables) <= 1,
        requires=len(f.variables) <= 1,
        likely=result == f,
        queries=n.bit_length() + 1,
    )


@CLAIM.statement(bounded((4, 6, 8)), control=Control("one point fewer", fewer_points=1))
def decoder(f: Poly, g: Poly, *, fewer_points: int = 0) -> Truth:
    """The points can be fixed in advance: two members of the class are equal if they agree at the origin, and at each
    point where xi is one binary digit of i + 1.
    """
    origin = point(lambda i: i < 0)
    answers_agree = (f(origin) == g(origin)) & every_variable(
        lambda b: implies(
            b <= floor_log(N) - fewer_points, f(point(lambda i: bit(i + 1, b))) == g(point(lambda i: bit(i + 1, b)))
        )
    )
    return implies(_is_member(f) & _is_member(g) & answers_agree, f == g)


def _is_member(f: Poly) -> Truth:
    return every_variable(lambda i: every_variable(lambda j: implies(f.mentions(i) & f.mentions(j), i == j)))


@CLAIM.step(SOME_MEMBERS, exhaustive(grid(n=From(1), f=each_literal), (17, 65, 260)), control=SIGN_LOST)
def learner(f: Polynomial, n: int, *, learn_literal: Procedure = paper.learn_literal) -> None:
    """The learner returns f, from at most ⌈log n⌉ + 2 queries that do not depend on the answers."""
    (box, asked), (zero, asked_of_zero) = recorded(f, n), recorded(ZERO, n)
    h = learn_literal(box)
    require(h == f, f"it returned {h}")
    require(box.queries <= (n - 1).bit_length() + 2, f"{box.queries} queries are more than ⌈log n⌉ + 2")
    learn_literal(zero)
    require(rows(asked) == rows(asked_of_zero), "its queries depend on the answers")
