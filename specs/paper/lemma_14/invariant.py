"""Why each round of LearnPoly adds a new monomial of f."""

from specs.checks import ByProfile, Control
from specs.claim import Part
from specs.vocabulary import (
    Degree,
    Point,
    Poly,
    Truth,
    both_readings,
    every_point,
    implies,
    some_point,
)
from specs.vocabulary.statements import BoundedFormula


def is_part_of(h: Poly, f: Poly) -> Truth:
    return every_point(lambda term: implies(h.has(term), f.has(term)))


def hit_leaves_a_monomial(rest: Poly, a: Point, *, smaller: int = 0) -> Truth:
    below = rest.restricted(a)
    return implies(rest(a), below.nonzero & (below.degree <= a.weight - smaller))


def round_adds_a_new_monomial(f: Poly, h: Poly, a: Point, m: Point, *, any_h: bool = False) -> Truth:
    is_found = (f + h).restricted(a).has(m)
    return implies(is_found if any_h else is_part_of(h, f) & is_found, f.has(m) & ~h.has(m))


def s_rounds_finish(f: Poly, h: Poly, *, short: int = 0) -> Truth:
    return implies(is_part_of(h, f) & (h.sparsity + short >= f.sparsity), h == f)


def large_monomials_are_seldom_hit(rest: Poly, hit: Poly, d: Degree, *, halved: int = 1) -> Truth:
    def satisfies_a_large_one(a: Point) -> Truth:
        return some_point(lambda m: (m.weight > d) & m.below(a) & rest.has(m))

    is_indicator = every_point(lambda a: hit(a) == satisfies_a_large_one(a))
    return implies(is_indicator, hit.probability() * 2 ** (d + halved) <= rest.sparsity)


PARTS = [
    Part(
        "hit",
        "Steps 7 to 11: if F(a) = 1, then F(a∗x) is not 0 and its degree is at most the weight of a.",
        both_readings(hit_leaves_a_monomial, control=Control("a degree below the weight", smaller=1), up_to=(4, 5, 6)),
    ),
    Part(
        "invariant",
        "Step 13: while h is a part of f, each monomial of (f + h)(a∗x) is one of f that h lacks.",
        [BoundedFormula(round_adds_a_new_monomial, up_to=ByProfile(4, 5, 6), control=Control("any h", any_h=True))],
    ),
    Part(
        "complete",
        "A part of f with as many monomials as f is f, so s rounds that each find one end with h = f.",
        [BoundedFormula(s_rounds_finish, up_to=ByProfile(4, 4, 4), control=Control("one round fewer", short=1))],
    ),
    Part(
        "large-monomials",
        "A uniform point satisfies one of s monomials larger than d with probability at most s·2^−(d+1).",
        [
            BoundedFormula(
                large_monomials_are_seldom_hit, up_to=ByProfile(4, 4, 4), control=Control("half of that", halved=2)
            )
        ],
    ),
]
