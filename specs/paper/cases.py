"""What the paper's procedures are run on, where that would crowd a statement."""

from typing import Any

from hypothesis import strategies as st

from learner import Polynomial
from learner.boxes import Box
from specs.formulas import HASH_RANGE, value
from specs.stating.scopes import Axis, between, described, scope_of
from specs.stating.ways import sampled
from specs.strategies import ONE, ZERO, deltas, subcube
from specs.support.stand_ins import interpolate
from specs.verdicts import Case, require

SIZES = sampled(n=between(1, 10**9), degree=between(0, 50), sparsity=between(1, 1000), delta=deltas)


def pairs(cases: st.SearchStrategy[dict[str, Any]]) -> st.SearchStrategy[Case]:
    def with_a_part(case: dict[str, Any], shared: int) -> Case:
        return case | {"g": Polynomial(sorted(case["f"].monomials)[:shared]) or None}

    return described(st.builds(with_a_part, cases, between(0, 8)), f"{scope_of(cases)}, g a part of f or none")


def hardest_pair(n: int, degree: int, zeros: int) -> Case:
    """f + g is a subcube with 2s monomials, on which Lemma 4 is tight."""
    g = subcube(tuple(range(n - degree, n - zeros)), tuple(range(n - zeros, n - 1)))
    return {"f": g * Polynomial([(n - 1,)]), "g": g, "n": n, "degree": degree, "sparsity": g.sparsity, "delta": 0.01}


def literals(lengths: st.SearchStrategy[int]) -> st.SearchStrategy[Case]:
    @st.composite
    def member(draw: st.DrawFn) -> Case:
        n = draw(lengths)
        variable = draw(st.integers(0, n - 1) | st.just(n - 1))
        return {"f": Polynomial(draw(st.sets(st.sampled_from([(), (variable,)])))), "n": n}

    return described(member(), f"members with n {scope_of(lengths)}")


def _every_literal(_: int, case: Case) -> list[Polynomial]:
    return [f + sign for f in (ZERO, *(Polynomial([(i,)]) for i in range(case["n"]))) for sign in (ZERO, ONE)]


each_literal = Axis("any member", _every_literal)


def at_a_variable(cases: st.SearchStrategy[dict[str, Any]]) -> st.SearchStrategy[Case]:
    def with_one(case: Case) -> st.SearchStrategy[Case]:
        variables = st.integers(0, case["n"] - 1) | st.sampled_from([*case["f"].variables, 0])
        return variables.map(lambda j: {**case, "variable": j})

    return described(cases.flatmap(with_one), scope_of(cases))


def small_interpolate(box: Box, *, degree: int, sparsity: int, **_: object) -> Polynomial:
    """An inner learner that is always right, and takes no more variables than Lemma 9 gives it."""
    most = value(HASH_RANGE, d=max(degree, 1), s=sparsity)
    require(box.n <= most, f"the inner learner was given {box.n} variables, and (2ds)² is {most}")
    return interpolate(box, degree=degree)
